//! How often the network is right, on the patterns that it trains on and on those held out.

use serde::Serialize;
use tsify::Tsify;

use super::classes::{Classes, outputs_of};
use super::rows::MOST_ROWS;
use super::sample::Sample;
use crate::bulk::{Float64Array, Uint32Array};
use crate::engine::{Lab, PatternSet};

const MOST_PATTERNS: usize = 10_000;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Score {
    /// How many patterns were tested: all of the set, or a sample of a large one.
    pub tested: usize,
    /// How many of them have a target.
    pub marked: usize,
    pub right: usize,
    pub share: f64,
    /// Counts, at `[target * classes.length + answer]`. Empty without classes, or with more than 64.
    pub confusion: Uint32Array,
    /// The first pattern counted in each of those cells.
    pub examples: Uint32Array,
}

#[derive(Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Accuracy {
    /// With classes, the most active output is the answer. Without, every output must be nearer its target.
    pub classes: Vec<String>,
    /// `null` if the set has no targets, or the project's take more than two values.
    pub train: Option<Score>,
    pub test: Option<Score>,
}

/// The learning curves per pattern, so that sets of different sizes can be compared.
#[derive(Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct TestCurve {
    pub epoch: Float64Array,
    pub train: Float64Array,
    pub test: Float64Array,
    /// The recorded epoch with the least error on the held-out patterns.
    pub best: Option<f64>,
}

impl Lab {
    pub fn accuracy(&self) -> Accuracy {
        let classes = Classes::of(self);
        let (train, test) = (self.score(PatternSet::Train, &classes), self.score(PatternSet::Test, &classes));
        Accuracy { classes: classes.names, train, test }
    }

    fn score(&self, set: PatternSet, classes: &Classes) -> Option<Score> {
        let threshold = classes.threshold?;
        let sample = Sample::new(self, set, MOST_PATTERNS);
        let count = classes.names.len();
        let cells = if count <= MOST_ROWS { count * count } else { 0 };
        let (mut confusion, mut examples) = (vec![0; cells], vec![0; cells]);
        let (mut marked, mut right) = (0, 0);
        sample.sweep(&mut |seen| {
            let (pattern, outputs) = (&sample[seen.pattern], outputs_of(&seen));
            if pattern.target.iter().all(Option::is_none) {
                return;
            }
            marked += 1;
            let Some((target, answer)) = classes.of_pattern(pattern).zip(classes.of_outputs(&outputs)) else {
                let agrees = |(act, target): (&f64, &Option<f64>)| {
                    target.is_none_or(|target| (*act > threshold) == (target > threshold))
                };
                right += usize::from(outputs.iter().zip(&pattern.target).all(agrees));
                return;
            };
            right += usize::from(target == answer);
            if cells > 0 {
                let cell = target * count + answer;
                if confusion[cell] == 0 {
                    examples[cell] = sample.picks[seen.pattern];
                }
                confusion[cell] += 1;
            }
        });
        (marked > 0).then(|| Score {
            tested: sample.len(),
            marked,
            right,
            share: right as f64 / marked as f64,
            confusion: confusion.into(),
            examples: examples.into(),
        })
    }

    pub fn test_curve(&self) -> TestCurve {
        let curve = self.curve().columns();
        let per_pattern = |totals: &[f64], set: PatternSet| {
            totals.iter().map(|total| total / self.patterns(set).len() as f64).collect()
        };
        let (mut least, mut best) = (f64::INFINITY, None);
        for (&epoch, &tss) in curve.epoch.iter().zip(curve.test.iter()) {
            if tss < least {
                (least, best) = (tss, Some(epoch));
            }
        }
        TestCurve {
            train: per_pattern(&curve.tss, PatternSet::Train),
            test: per_pattern(&curve.test, PatternSet::Test),
            epoch: curve.epoch,
            best,
        }
    }
}
