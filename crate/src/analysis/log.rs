//! Any weight or value of a unit over the course of a run, recovered by replaying its history.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::subject::{Notation, Quantity, Subject};
use crate::Result;
use crate::bulk::{Float64Array, Uint32Array};
use crate::engine::kernels::numbers;
use crate::engine::{Lab, PatternSet, Position, Stride};
use crate::error::ensure;
use crate::project::limits;

const MOST_SUBJECTS: u64 = 16;
const MOST_ROWS: u64 = 100_000;
/// Without `every`, rows are spaced to give no more than this many, for no more than this much work.
const USUAL_ROWS: u64 = 1000;
const USUAL_WORK: u64 = 1 << 28;

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with subjects and by")]
pub struct LogRequest {
    pub subjects: Vec<Subject>,
    /// By epoch, each subject is tested with its own pattern. By pattern, with the one about to be presented.
    pub by: Stride,
    #[serde(default)]
    pub notation: Notation,
    /// The first epoch. By default the log begins with the run, or by pattern as early as it quickly can.
    #[serde(default)]
    pub from: Option<u64>,
    /// The last epoch. By default the log ends with the run.
    #[serde(default)]
    pub to: Option<u64>,
    /// A row every so many epochs or patterns.
    #[serde(default)]
    pub every: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Log {
    pub every: u64,
    /// The epochs complete at each row; by pattern, with the fraction of the next.
    pub epoch: Float64Array,
    /// By pattern, the one that each row was about to learn from.
    pub pattern: Uint32Array,
    /// A column per subject.
    pub values: Vec<Float64Array>,
}

impl Lab {
    pub fn log(&self, request: &LogRequest) -> Result<Log> {
        limits::at_most("subjects", request.subjects.len() as u64, MOST_SUBJECTS, "subjects")?;
        self.check_pattern(PatternSet::Train, 0)?;
        for (index, subject) in request.subjects.iter().enumerate() {
            self.check_subject(subject).map_err(|error| error.within(&format!("subjects[{index}]")))?;
            let loggable = subject.kind.is_of_trial() || subject.kind == Quantity::Weight;
            ensure!(
                loggable,
                "subjects[{index}].kind",
                "only weights and the values of a trial can be logged"
            );
        }
        let (moments, every) = self.moments(request)?;
        let mut past = self.clone();
        let (mut patterns, mut values) =
            (Vec::new(), vec![Vec::with_capacity(moments.len()); request.subjects.len()]);
        for &moment in &moments {
            past.seek_to(moment)?;
            let upcoming = (request.by == Stride::Pattern).then(|| past.upcoming_pattern());
            patterns.extend(upcoming.map(|pattern| pattern as u32));
            for (subject, column) in request.subjects.iter().zip(&mut values) {
                let value = if subject.kind == Quantity::Weight {
                    let slot = past.run().model().slot(past.table().index(&subject.weight())?);
                    Some(numbers(&past.run().state.memory.parameters.weights)[slot])
                } else {
                    let (set, pattern) =
                        upcoming.map_or((subject.set, subject.pattern), |next| (PatternSet::Train, next));
                    subject.value_in(&past.trial(set, pattern)?)
                };
                column.push(subject.sign(request.notation) * value.unwrap_or(f64::NAN) + 0.0);
            }
        }
        let per_epoch = self.run().patterns() as f64;
        Ok(Log {
            every,
            epoch: moments.iter().map(|at| at.epoch as f64 + at.presented as f64 / per_epoch).collect(),
            pattern: patterns.into(),
            values: values.into_iter().map(Into::into).collect(),
        })
    }

    /// The moments of the rows, the last one included, and the spacing between them.
    fn moments(&self, &LogRequest { by, from, to, every, .. }: &LogRequest) -> Result<(Vec<Position>, u64)> {
        let ((origin, end), patterns) = (self.span(), self.run().patterns());
        let by_pattern = by == Stride::Pattern;
        let last = if by_pattern { end } else { Position::after(end.epoch) };
        let last = to.map_or(last, |to| last.min(Position::after(to)));
        let usual_from =
            if by_pattern { last.epoch.saturating_sub((USUAL_ROWS / 5 / patterns as u64).max(1)) } else { 0 };
        let first =
            Position::after(from.unwrap_or(usual_from).max(origin.epoch + u64::from(origin.presented > 0)));
        ensure!(first <= last, "from", "must not be after epoch {}", last.epoch);
        ensure!(every != Some(0), "every", "must be 1 or more");

        let trials =
            (last.epoch - first.epoch).saturating_mul(patterns as u64).saturating_add(last.presented as u64);
        let unit = if by_pattern { 1 } else { patterns as u64 };
        let spread = (trials / unit).div_ceil(USUAL_ROWS).max(1);
        let every =
            every.unwrap_or(if by_pattern || trials.saturating_mul(self.run().trial_work()) <= USUAL_WORK {
                spread
            } else {
                // Rows that fall on checkpoints need no replay.
                spread.next_multiple_of(self.checkpoint_spacing())
            });
        let stride = every.saturating_mul(unit);
        limits::at_most("every", trials / stride + 1, MOST_ROWS, "rows")?;
        let anchor = if by_pattern { first } else { Position::after(first.epoch - first.epoch % every) };
        let between = (1..)
            .map(|row: u64| anchor.plus(row.saturating_mul(stride), patterns))
            .take_while(|&at| at < last);
        Ok(([first].into_iter().chain(between).chain((first < last).then_some(last)).collect(), every))
    }
}
