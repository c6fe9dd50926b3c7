//! Every unit's activation through a stretch of patterns, as a sequential network goes through them.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::cascade::MOST_ACTIVATIONS;
use crate::Result;
use crate::bulk::{ByName, Float64Array};
use crate::engine::{Lab, PatternSet};
use crate::project::{Role, limits};

#[derive(Debug, Clone, Copy, Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "an object such as { first: 0, count: 8 }")]
pub struct TimelineRequest {
    /// The patterns: `count` of them from `first`, by default all.
    pub first: usize,
    pub count: Option<usize>,
    pub set: PatternSet,
}

/// A row per pattern, a column per unit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct PoolTimeline {
    pub act: Float64Array,
    /// After tmax, with NaN for "don't care". Empty unless the pool is an output.
    pub target: Float64Array,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Timeline {
    pub first: usize,
    pub pss: Float64Array,
    #[tsify(type = "Record<string, PoolTimeline>")]
    pub pools: ByName<PoolTimeline>,
}

impl Lab {
    /// Tests patterns in order. The context is built up from the start of the first one's sequence.
    pub fn timeline(&self, &TimelineRequest { first, count, set }: &TimelineRequest) -> Result<Timeline> {
        let patterns = self.pattern_range(set, first, count)?;
        let model = self.run().model();
        let units: usize = model.network.pools.iter().map(|pool| pool.size()).sum();
        limits::at_most("count", patterns.len() as u64 * units as u64, MOST_ACTIVATIONS, "activations")?;
        let mut pools: Vec<_> =
            model.network.pools.iter().map(|pool| (pool.name.clone(), PoolTimeline::default())).collect();
        let mut pss = Vec::new();
        self.run().sweep(self.examples(set), patterns, false, &mut |seen| {
            pss.push(seen.pss());
            for ((_, pool), layer) in pools.iter_mut().zip(&model.layers[1..]) {
                pool.act.0.extend(seen.values(&seen.trials.act, layer.span));
                if layer.role == Role::Output {
                    pool.target.0.extend(seen.values(&seen.trials.target, layer.span));
                }
            }
        });
        Ok(Timeline { first, pss: pss.into(), pools: ByName(pools) })
    }

    /// `count` patterns from `first`, or as many as there are.
    pub(super) fn pattern_range(
        &self,
        set: PatternSet,
        first: usize,
        count: Option<usize>,
    ) -> Result<Range<usize>> {
        self.check_pattern(set, first)?;
        Ok(first..first + count.unwrap_or(usize::MAX).min(self.examples(set).count() - first))
    }
}
