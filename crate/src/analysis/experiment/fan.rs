//! Quantiles of the learning curves of any number of runs, in bounded memory.

use serde::Serialize;
use tsify::Tsify;

use super::batch::marks;
use super::statistics::{PERCENTS, rank};
use crate::bulk::Float32Array;

/// Values that differ only in so many last bits share a bin, which is then at most 1/64 of them wide.
const BLURRED_BITS: u32 = 17;
/// The curves of so many first runs are kept whole.
const SAMPLES: usize = 30;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Fan {
    pub epochs: Vec<f64>,
    /// The 5th, 25th, 50th, 75th and 95th percentile of tss over all runs, at each of those epochs.
    pub percentiles: Vec<Float32Array>,
    /// The curves of the first runs.
    pub samples: Vec<Float32Array>,
}

/// The bits of the largest value in a bin, and how many it holds.
type Bin = (u32, u32);

pub struct FanTally {
    marks: Vec<u64>,
    /// For each mark, the bins that are not empty, in rising order.
    bins: Vec<Vec<Bin>>,
    samples: Vec<Float32Array>,
}

impl FanTally {
    pub fn new(epochs: u64) -> Self {
        let marks = marks(epochs);
        Self { bins: vec![Vec::new(); marks.len()], marks, samples: Vec::new() }
    }

    pub fn marks(&self) -> usize {
        self.marks.len()
    }

    pub fn add(&mut self, curves: &[f32]) {
        for curve in curves.chunks(self.marks.len().max(1)) {
            if self.samples.len() < SAMPLES {
                self.samples.push(curve.to_vec().into());
            }
            for (bins, tss) in self.bins.iter_mut().zip(curve) {
                let bits = tss.to_bits();
                match bins.binary_search_by_key(&(bits >> BLURRED_BITS), |bin| bin.0 >> BLURRED_BITS) {
                    Ok(at) => bins[at] = (bins[at].0.max(bits), bins[at].1 + 1),
                    Err(at) => bins.insert(at, (bits, 1)),
                }
            }
        }
    }

    pub fn fan(&self, runs: usize) -> Fan {
        let percentile = |bins: &[Bin], percent: usize| {
            let mut seen = 0;
            let reaches = |bin: &&Bin| {
                seen += bin.1 as usize;
                seen >= rank(percent, runs)
            };
            bins.iter().find(reaches).map_or(f32::NAN, |bin| f32::from_bits(bin.0))
        };
        let curve = |&percent: &usize| self.bins.iter().map(|bins| percentile(bins, percent)).collect();
        Fan {
            epochs: self.marks.iter().map(|&mark| mark as f64).collect(),
            percentiles: PERCENTS.iter().map(curve).collect(),
            samples: self.samples.clone(),
        }
    }
}
