//! Where a run is heading, found by training a copy of it further.

use super::Finding;
use crate::Result;
use crate::engine::many::{Runs, Start};
use crate::engine::random::starting_weights;
use crate::engine::{Lab, Stopped};
use crate::project::Options;

/// The copy trains this many epochs, or as many as the run has had, within about a tenth of a second's work.
const EPOCHS_AHEAD: u64 = 10_000;
const WORK_AHEAD: u64 = 1 << 26;
/// A shorter run shows no trend.
const FEWEST_EPOCHS: u64 = 40;
/// The last quarter of a run that makes headway has a tss below this share of the quarter before.
const HEADWAY: f64 = 0.98;
/// A tss that ranges over more than this share of its mean is not at rest.
const RESTLESS: f64 = 0.05;
const NEW_STARTS: usize = 8;

#[derive(Debug, PartialEq)]
pub enum Course {
    Solves,
    /// Or it is too early to say.
    Improves,
    Stalls,
    Troubled(Finding),
}

impl Lab {
    fn affordable_epochs(&self) -> u64 {
        WORK_AHEAD / (self.run().trial_work() * self.run().patterns() as u64)
    }

    pub(super) fn look_ahead(&self, criterion: f64) -> Result<(Self, Course)> {
        let mut ahead = self.clone();
        ahead.set_options(Options { ecrit: criterion, ..*self.options() })?;
        let epochs = self.progress().epoch.max(EPOCHS_AHEAD).min(self.affordable_epochs()).max(1);
        let report = ahead.train(epochs)?;
        let tss = report.progress.tss.unwrap_or_default();
        let course = match report.stopped {
            Stopped::Ecrit => Course::Solves,
            Stopped::Diverged => {
                Course::Troubled(Finding::Divergence { epoch: Some(report.progress.epoch), tss })
            }
            Stopped::Epochs => ahead.trend()?,
        };
        Ok((ahead, course))
    }

    /// Compares the last two quarters of the curve.
    fn trend(&self) -> Result<Course> {
        let end = self.progress().epoch;
        let quarter =
            |index: u64| self.curve().samples().filter(move |sample| (4 * sample.epoch - 1) / end == index);
        let mean =
            |index: u64| quarter(index).map(|sample| sample.tss).sum::<f64>() / quarter(index).count() as f64;
        let (earlier, later) = (mean(2), mean(3));
        let low = quarter(3).fold(f64::INFINITY, |low, sample| low.min(sample.low));
        let high = quarter(3).fold(0.0, |high: f64, sample| high.max(sample.high));
        let rises = quarter(3).zip(quarter(3).skip(1)).all(|(before, after)| after.tss > before.tss);
        Ok(if end < FEWEST_EPOCHS || later < HEADWAY * earlier {
            Course::Improves
        } else if rises && later > (1.0 + RESTLESS) * earlier {
            Course::Troubled(Finding::Divergence { epoch: None, tss: high })
        } else if high - low > RESTLESS * later || self.swings()? {
            Course::Troubled(Finding::Oscillation { low, high })
        } else {
            Course::Stalls
        })
    }

    /// Whether the weights jump one way and straight back, which a steady tss can hide.
    fn swings(&self) -> Result<bool> {
        let (start, mut copy) = (self.run().weights(), self.clone());
        let mut distance = || -> Result<f64> {
            copy.train(1)?;
            Ok(copy.run().weights().iter().zip(&start).fold(0.0, |most: f64, (a, b)| most.max((a - b).abs())))
        };
        let (there, back) = (distance()?, distance()?);
        Ok(there > 0.01 && back < 0.1 * there)
    }

    /// Tries other starts too: if they succeed, the trouble is where this run began.
    pub(super) fn plateau(&self, criterion: f64) -> Result<Finding> {
        let (project, progress) = (self.project(), self.progress());
        let options = Options { ecrit: criterion, ..project.options };
        let start = |run: usize| {
            let seed = project.seed + 1 + run as u64;
            Start {
                seed,
                weights: starting_weights(&project.network, self.table(), &[], seed, options.wrange),
            }
        };
        let tried =
            if progress.epoch.min(EPOCHS_AHEAD) <= self.affordable_epochs() / 4 { NEW_STARTS } else { 0 };
        let runs = Runs {
            count: tried,
            options,
            epochs: progress.epoch.min(EPOCHS_AHEAD),
            marks: &[],
            start: &start,
        };
        let mut solved = 0;
        self.train_many(&runs, &mut |_, outcome| solved += usize::from(outcome.stopped == Stopped::Ecrit))?;
        Ok(Finding::Plateau { epoch: progress.epoch, tss: progress.tss.unwrap_or_default(), solved, tried })
    }
}
