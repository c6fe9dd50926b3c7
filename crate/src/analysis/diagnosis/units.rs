//! Units that have stopped pulling their weight.

use super::{Finding, MOST_LISTED, UnitRef};
use crate::engine::kernels::Solo;
use crate::engine::probe::Seen;
use crate::engine::trial::values_of;
use crate::engine::{Lab, PatternSet};
use crate::project::{Activation, Measure, Pool, Role};

/// A logistic unit has this slope at an activation of about 0.01 or 0.99.
const FLAT: f64 = 0.01;
/// Activations closer than this are the same.
const SAME: f64 = 1e-6;

impl Lab {
    /// Folds each unit of a pool over the training patterns. `values` gives a number per unit in a trial.
    fn fold_units<T: Clone>(
        &self,
        pool: &Pool,
        start: T,
        values: &dyn Fn(&Seen<Solo>) -> Vec<f64>,
        fold: &dyn Fn(&mut T, usize, f64),
    ) -> Vec<T> {
        let (examples, mut totals) = (self.examples(PatternSet::Train), vec![start; pool.size()]);
        self.run().sweep(examples, 0..examples.count(), false, &mut |seen| {
            totals.iter_mut().zip(values(&seen)).for_each(|(total, value)| fold(total, seen.pattern, value));
        });
        totals
    }

    /// Hidden units that are flat for every pattern, and outputs that are flat for one that they get wrong.
    pub(super) fn saturation(&self) -> Option<Finding> {
        let (model, options) = (self.run().model(), self.options());
        let (mut units, mut steepest) = (Vec::new(), 0.0_f64);
        for pool in model.network.pools.iter().filter(|pool| pool.role.computes()) {
            let span = model.layer(&pool.name).span;
            let slopes = |seen: &Seen<Solo>| seen.values(&seen.trials.slope, span);
            let slopes_where_wrong = |seen: &Seen<Solo>| {
                let [target, act] = [&seen.trials.target, &seen.trials.act]
                    .map(|of| values_of::<Solo>(of, span, seen.trial, 0));
                let misses = target.zip(act).map(|(target, act)| (target - act).abs());
                misses.zip(slopes(seen)).map(|(miss, slope)| if miss > 0.5 { slope } else { 1.0 }).collect()
            };
            let deciding = match pool.role {
                Role::Hidden => self.fold_units(pool, 0.0, &slopes, &|most, _, slope| {
                    *most = (slope + options.flatspot).max(*most)
                }),
                _ if options.error == Measure::Cee || pool.activation() == Activation::Softmax => continue,
                _ => self.fold_units(pool, 1.0, &slopes_where_wrong, &|least, _, slope| {
                    *least = slope.min(*least)
                }),
            };
            let flat: Vec<_> = deciding.into_iter().enumerate().filter(|(_, slope)| *slope < FLAT).collect();
            // A few idle units in a large pool explain nothing.
            if pool.role == Role::Output || 3 * flat.len() >= pool.size() {
                for (unit, slope) in flat {
                    units.push(UnitRef { pool: pool.name.clone(), unit });
                    steepest = steepest.max(slope);
                }
            }
        }
        let count = units.len();
        units.truncate(MOST_LISTED);
        (count > 0).then_some(Finding::Saturation { units, count, slope: steepest })
    }

    /// The first set of hidden units that respond alike. Units that never vary are left to `saturation`.
    pub(super) fn twins(&self) -> Option<Finding> {
        let model = self.run().model();
        model.network.pools_of(Role::Hidden).find_map(|pool| {
            let span = model.layer(&pool.name).span;
            // Sums of the activations with unrelated factors stand in for the whole list of them.
            let print = |sums: &mut [f64; 3], pattern: usize, act: f64| {
                let factor = |step: f64| ((pattern + 1) as f64 * step).fract();
                *sums = [
                    sums[0] + act * factor(0.618_033_988_75),
                    sums[1] + act * factor(0.754_877_666_25),
                    sums[2] + (act * (1.0 - act)).abs(),
                ];
            };
            let prints = self.fold_units(pool, [0.0; 3], &|seen| seen.values(&seen.trials.act, span), &print);
            let alike =
                |a: usize, b: usize| prints[a].iter().zip(&prints[b]).all(|(a, b)| (a - b).abs() < SAME);
            (0..pool.size()).filter(|&unit| prints[unit][2] > FLAT).take(1000).find_map(|first| {
                let same = (first..pool.size()).filter(|&unit| alike(first, unit)).take(MOST_LISTED);
                let units: Vec<_> = same.map(|unit| UnitRef { pool: pool.name.clone(), unit }).collect();
                (units.len() > 1).then_some(Finding::Twins { units })
            })
        })
    }
}
