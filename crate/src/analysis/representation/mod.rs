//! What a pool's units have come to stand for, and how well the network does on patterns it never saw.

pub mod accuracy;
mod classes;
pub mod drawing;
mod rows;
mod sample;
pub mod space;
pub mod tree;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::classes::Classes;
pub use self::rows::{Grouping, PatternRow};
use self::sample::Sample;
use self::space::PoolSpace;
use self::tree::Dendrogram;
use super::principal::add_scaled;
use crate::bulk::{Float64Array, Uint32Array};
use crate::engine::{Lab, PatternSet};
use crate::error::ensure;
use crate::project::limits;
use crate::{Error, Result};

// These keep one answer quick enough for every frame of a drag.
const MOST_UNITS: usize = 1024;
const MOST_POINTS: usize = 2000;
const MOST_VALUES: usize = 1 << 16;

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object such as { pool: \"hidden\" }")]
pub struct RepresentationRequest {
    pub pool: String,
    #[serde(default)]
    pub set: PatternSet,
    /// An earlier answer's `space.directions`. The axes are turned to resemble them.
    #[serde(default)]
    #[tsify(type = "ArrayLike<number>")]
    pub directions: Vec<f64>,
    /// Keeps those directions exactly.
    #[serde(default)]
    pub hold: bool,
    /// An earlier answer's `tree.order`. The leaves keep it as far as the tree allows.
    #[serde(default)]
    #[tsify(type = "ArrayLike<number>")]
    pub order: Vec<f64>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Representation {
    /// How many of the pool's units are covered: the first 1,024 at most.
    pub units: usize,
    /// The patterns that were tested: all of the set, or a sample of a large one.
    pub patterns: Uint32Array,
    /// The names of the classes, if each pattern belongs to one.
    pub classes: Vec<String>,
    /// Each tested pattern's class, or `classes.length` if it has none.
    pub class: Uint32Array,
    pub grouping: Grouping,
    pub rows: Vec<PatternRow>,
    /// Each row's mean activations, at `[row * units + unit]`.
    pub act: Float64Array,
    pub space: PoolSpace,
    pub tree: Dendrogram,
}

impl Lab {
    /// A hidden or output pool's activations: by pattern, in a plane and as a tree.
    pub fn representation(&self, request: &RepresentationRequest) -> Result<Representation> {
        let RepresentationRequest { pool: name, set, .. } = request;
        let model = self.run().model();
        let pool = model.network.pools.iter().position(|pool| pool.name == *name && pool.role.computes());
        let pool =
            pool.ok_or_else(|| Error::new("pool", format!("no hidden or output pool is named \"{name}\"")))?;
        ensure!(!self.patterns(*set).is_empty(), "set", "it has no patterns");
        let span = model.layers[pool + 1].span;
        let units = span.units.min(MOST_UNITS);

        let sample = Sample::new(self, *set, MOST_POINTS.min(MOST_VALUES / units));
        let mut points = Vec::new();
        sample.sweep(&mut |seen| points.extend_from_slice(&seen.values(&seen.trials.act, span)[..units]));
        ensure!(points.iter().all(|&act| limits::in_range(act)), "pool", "its activations are beyond ±1e30");

        let classes = Classes::of(self);
        let (grouping, groups) = rows::group(&model.network, pool, &sample, &classes);
        let mut act = vec![0.0; groups.len() * units];
        for (mean, members) in act.chunks_exact_mut(units).zip(&groups) {
            for member in members {
                add_scaled(mean, &points[member * units..][..units], 1.0 / members.len() as f64);
            }
        }
        let none = classes.names.len();
        Ok(Representation {
            units,
            class: (0..sample.len())
                .map(|at| classes.of_pattern(&sample[at]).unwrap_or(none) as u32)
                .collect(),
            rows: rows::describe(&model.network, pool, &sample, &classes, grouping, &groups),
            space: PoolSpace::new(&points, &act, units, &request.directions, request.hold)?,
            tree: Dendrogram::new(&act, units, &request.order)?,
            patterns: sample.picks.into(),
            classes: classes.names,
            grouping,
            act: act.into(),
        })
    }
}
