//! What a test of the network reports.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::kernels::{Cell, Solo};
use super::probe::{Probe, Seen};
use super::run::Run;
use super::trial::values_of;
use super::wiring::{Layer, Span};
use super::{Lab, examples::Examples};
use crate::Result;
use crate::bulk::{ByName, Float64Array};
use crate::error::ensure;
use crate::project::{Measure, Role};

/// Which of a project's patterns.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum PatternSet {
    #[default]
    Train,
    Test,
}

/// One pool's units in one trial. A list is empty where it does not apply to the pool.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct PoolValues {
    pub net: Vec<f64>,
    pub act: Vec<f64>,
    /// f′
    pub slope: Vec<f64>,
    /// After tmax.
    #[tsify(type = "(number | null)[]")]
    pub target: Vec<Option<f64>>,
    /// t − a, plus the error that comes back from later pools.
    pub error: Vec<f64>,
    pub delta: Vec<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Trial {
    pub name: String,
    pub pss: f64,
    pub pce: Option<f64>,
    #[tsify(type = "Record<string, PoolValues>")]
    pub pools: ByName<PoolValues>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Test {
    pub tss: f64,
    pub tce: Option<f64>,
    pub patterns: Vec<Trial>,
}

/// A test in brief, for tables of many patterns.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Outputs {
    pub tss: f64,
    pub tce: Option<f64>,
    pub pss: Float64Array,
    /// A row per pattern, a column per output unit.
    pub outputs: Float64Array,
}

impl Seen<'_, Solo> {
    pub fn pss(&self) -> f64 {
        self.error(Measure::Sse)[0].to_array()[0]
    }

    pub fn pce(&self) -> f64 {
        self.error(Measure::Cee)[0].to_array()[0]
    }

    /// A pool's values, from any of the trials' buffers.
    pub fn values(&self, buffer: &[Cell], span: Span) -> Vec<f64> {
        values_of::<Solo>(buffer, span, self.trial, 0).collect()
    }

    fn pool(&self, &Layer { role, span, .. }: &Layer) -> PoolValues {
        let trials = self.trials;
        let mut pool = PoolValues { act: self.values(&trials.act, span), ..PoolValues::default() };
        if role.computes() {
            [pool.net, pool.slope, pool.error, pool.delta] =
                [&trials.net, &trials.slope, &trials.back, &trials.delta]
                    .map(|buffer| self.values(buffer, span));
        }
        if role == Role::Output {
            pool.target =
                self.values(&trials.target, span).into_iter().map(|t| (!t.is_nan()).then_some(t)).collect();
            for ((error, target), act) in pool.error.iter_mut().zip(&pool.target).zip(&pool.act) {
                *error += target.map_or(0.0, |target| target - act);
            }
        }
        pool
    }
}

impl Run {
    /// Tests patterns with the present weights.
    pub fn sweep(
        &self,
        examples: &Examples,
        patterns: Range<usize>,
        backward: bool,
        visit: &mut dyn FnMut(Seen<Solo>),
    ) {
        let mut probe = Probe::new(self.model(), examples, patterns, &self.state.options);
        probe.sweep(&self.state.memory.parameters.weights, backward, visit);
    }

    /// The tss of a test of these patterns, or `None` if there are none or it overflows.
    pub fn test_tss(&self, examples: &Examples) -> Option<f64> {
        let mut tss = (examples.count() > 0).then_some(0.0)?;
        self.sweep(examples, 0..examples.count(), false, &mut |seen| tss += seen.pss());
        tss.is_finite().then_some(tss)
    }
}

impl Lab {
    /// Tests every pattern. Input pools are left out, since the project holds their values.
    pub fn test(&self, set: PatternSet) -> Test {
        let patterns = self.trials(set, 0..self.examples(set).count(), false);
        Test {
            tss: patterns.iter().fold(0.0, |tss, trial| tss + trial.pss),
            tce: self
                .examples(set)
                .has_tce
                .then(|| patterns.iter().flat_map(|t| t.pce).fold(0.0, |a, b| a + b)),
            patterns,
        }
    }

    /// Tests one pattern, and reports every pool.
    pub fn trial(&self, set: PatternSet, pattern: usize) -> Result<Trial> {
        self.check_pattern(set, pattern)?;
        Ok(self.trials(set, pattern..pattern + 1, true).remove(0))
    }

    pub fn check_pattern(&self, set: PatternSet, pattern: usize) -> Result<()> {
        let count = self.examples(set).count();
        ensure!(
            pattern < count,
            "pattern",
            "there is no pattern {pattern}; there are {count}, counted from 0"
        );
        Ok(())
    }

    fn trials(&self, set: PatternSet, patterns: Range<usize>, with_inputs: bool) -> Vec<Trial> {
        let (examples, model) = (self.examples(set), self.run().model());
        let mut trials = Vec::with_capacity(patterns.len());
        self.run().sweep(examples, patterns, true, &mut |seen| {
            let pools = model.network.pools.iter().zip(&model.layers[1..]);
            let shown = pools.filter(|(pool, _)| with_inputs || pool.role != Role::Input);
            trials.push(Trial {
                name: self.patterns(set)[seen.pattern].name.clone(),
                pss: seen.pss(),
                pce: examples.has_tce.then(|| seen.pce()),
                pools: ByName(shown.map(|(pool, layer)| (pool.name.clone(), seen.pool(layer))).collect()),
            });
        });
        trials
    }

    pub fn outputs(&self, set: PatternSet) -> Outputs {
        let examples = self.examples(set);
        let (mut tss, mut tce) = (0.0, examples.has_tce.then_some(0.0));
        let (mut pss, mut outputs) = (Vec::with_capacity(examples.count()), Vec::new());
        self.run().sweep(examples, 0..examples.count(), false, &mut |seen| {
            pss.push(seen.pss());
            tss += pss[seen.pattern];
            tce = tce.map(|tce| tce + seen.pce());
            for layer in seen.model.wiring().outputs {
                outputs.extend(values_of::<Solo>(&seen.trials.act, layer.span, seen.trial, 0));
            }
        });
        Outputs { tss, tce, pss: pss.into(), outputs: outputs.into() }
    }
}
