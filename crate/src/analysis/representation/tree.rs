//! A dendrogram of rows, by average linkage of their Euclidean distances.

use kodama::{MethodChain, nnchain};
use serde::Serialize;
use tsify::Tsify;

use crate::Result;
use crate::bulk::Uint32Array;
use crate::error::ensure;

/// Joins two nodes. The rows are the first nodes, and each merge adds the next.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Merge {
    pub first: usize,
    pub second: usize,
    /// The mean distance from a row under one to a row under the other.
    pub height: f64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Dendrogram {
    /// From the lowest to the root.
    pub merges: Vec<Merge>,
    /// The rows, in an order in which no branches cross.
    pub order: Uint32Array,
}

impl Dendrogram {
    pub(super) fn new(act: &[f64], units: usize, earlier: &[f64]) -> Result<Self> {
        let count = act.len() / units;
        let mut leaves: Vec<Vec<u32>> = Vec::new();
        // Where each node's leaves stood, added up.
        let mut places: Vec<usize> = Vec::new();
        for row in 0..count {
            let place = earlier.iter().position(|&leaf| leaf == row as f64);
            ensure!(
                earlier.is_empty() || (earlier.len() == count && place.is_some()),
                "order",
                "expected that of an earlier answer for this pool and set"
            );
            places.push(place.unwrap_or(row));
            leaves.push(vec![row as u32]);
        }

        let mut distances = Vec::new();
        for (row, a) in act.chunks(units).enumerate() {
            for b in act.chunks(units).skip(row + 1) {
                distances.push(a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt());
            }
        }
        let mut merges = Vec::new();
        if count > 1 {
            for step in nnchain(&mut distances, count, MethodChain::Average).steps() {
                let (a, b) = (step.cluster1, step.cluster2);
                // The branch whose leaves stood earlier, on average, stays in front.
                let (first, second) =
                    if places[a] * leaves[b].len() <= places[b] * leaves[a].len() { (a, b) } else { (b, a) };
                places.push(places[a] + places[b]);
                leaves.push([&leaves[first][..], &leaves[second]].concat());
                merges.push(Merge { first, second, height: step.dissimilarity });
            }
        }
        Ok(Self { merges, order: leaves.pop().unwrap_or_default().into() })
    }
}
