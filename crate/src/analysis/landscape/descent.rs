//! One run of training from a point, and a verdict on how it ended.

use serde::Serialize;
use tsify::Tsify;

use super::basins::Judge;
use super::request::LandscapeRequest;
use super::terrain::Terrain;
use super::trail::Trail;
use crate::analysis::principal::{add_scaled, dot};
use crate::engine::{PatternSet, Position, Stopped};
use crate::error::ensure;
use crate::{Lab, Result};

/// Every update is kept for up to so many, and after that ever fewer.
const DETAIL: u64 = 400;
/// Each point kept costs a test, so a large network gets less detail: about this many weights visited.
const DETAIL_WORK: u64 = 1 << 24;

/// What a run was doing when it ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    /// The weights never changed.
    Unmoved,
    /// They have stopped changing.
    Settled,
    /// They still change, but tss hardly does.
    Creeping,
    Falling,
    /// They go to and fro, or round a cycle within each epoch.
    Swinging,
    Growing,
    /// It met ecrit.
    Solved,
    Diverged,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Descent {
    pub trail: Trail,
    /// As `train` reports them.
    pub epoch: u64,
    pub tss: Option<f64>,
    pub motion: Motion,
    /// As in a basin map.
    pub place: u8,
    /// How far the weights moved in the last epoch.
    pub speed: f64,
}

/// What is noted at the end of every epoch.
#[derive(Default)]
struct Log {
    first: f64,
    /// The highest tss in each quarter of the run.
    peaks: [f64; 4],
    /// The weights before each of the last two epochs.
    earlier: [Vec<f64>; 2],
}

fn difference(to: &[f64], from: &[f64]) -> Vec<f64> {
    let mut change = to.to_vec();
    add_scaled(&mut change, from, -1.0);
    change
}

fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

impl Log {
    /// `wobble` is how far the last update moved the weights.
    fn motion(&self, start: &[f64], end: &[f64], tss: f64, wobble: f64) -> Motion {
        let [before, last] = &self.earlier;
        let (step, previous) = (difference(end, last), difference(last, before));
        let [_, second, third, fourth] = self.peaks;
        let rest = 1e-7 * length(end).max(1.0);
        if fourth > 1.0001 * third && third > 1.0001 * second && tss > 0.99 * fourth {
            Motion::Growing
        } else if length(&step).max(wobble) <= rest {
            if start == end { Motion::Unmoved } else { Motion::Settled }
        } else if dot(&step, &previous) < 0.0 || (wobble > 1e-3 && wobble > 20.0 * length(&step)) {
            Motion::Swinging
        } else if tss < 0.99 * fourth.max(third) {
            Motion::Falling
        } else {
            Motion::Creeping
        }
    }
}

impl Lab {
    /// Trains from the point `at`, as a basin map does, and keeps the way.
    pub fn descent(&self, request: &LandscapeRequest) -> Result<Descent> {
        let (epochs, terrain) = (request.length()?, Terrain::new(self, request)?);
        let patterns = self.run().patterns();
        ensure!(patterns > 0, "patterns", "there are none to train on");
        let mut judge = Judge::new(&terrain)?;
        let origin = terrain.lab_at(request.point()?, request.confined)?;
        let (examples, batch) = (origin.examples(PatternSet::Train), terrain.options.batch.size(patterns));
        let detail = (DETAIL_WORK / (origin.run().trial_work() * patterns as u64)).clamp(8, DETAIL);
        let updates = patterns.div_ceil(batch) as u64;

        let (mut last, mut stopped) = (epochs, Stopped::Epochs);
        let (mut run, mut trail, mut log, mut wobble);
        loop {
            (run, trail, wobble) = (origin.run().clone(), Trail::default(), 0.0);
            log = Log { earlier: [run.weights(), run.weights()], ..Log::default() };
            trail.add(&terrain.plane, &run, examples);
            let mut ending = Stopped::Epochs;
            while ending == Stopped::Epochs && run.state.at.epoch < last {
                let (at, before) = (run.state.at, run.weights());
                let closing = last - at.epoch <= 2;
                if at.presented == 0 {
                    log.earlier.swap(0, 1);
                    log.earlier[1].clone_from(&before);
                }
                let goal = if (at.epoch + 1).saturating_mul(updates) <= 2 * detail
                    || (closing && updates < detail)
                {
                    at.plus(batch as u64, patterns).min(Position::after(at.epoch + 1))
                } else if closing {
                    Position::after(at.epoch + 1)
                } else {
                    // An odd stride keeps both sides of a swing.
                    Position::after((at.epoch + ((at.epoch / detail) | 1)).min(last - 2))
                };
                ending = run.advance(goal, &mut |run| {
                    let (epoch, tss) = (run.state.at.epoch, run.state.tss().unwrap_or_default());
                    log.first = if epoch == 1 { tss } else { log.first };
                    let peak = &mut log.peaks[3 - (4 * (last - epoch) / last) as usize];
                    *peak = peak.max(tss);
                    tss < terrain.options.ecrit
                });
                wobble = length(&difference(&run.weights(), &before));
                trail.add(&terrain.plane, &run, examples);
            }
            if ending != Stopped::Diverged {
                stopped = if stopped == Stopped::Diverged { stopped } else { ending };
                break;
            }
            // Go again, as far as the last sound epoch.
            (last, stopped) = (run.state.at.epoch, ending);
        }

        let (weights, tss) = (run.weights(), run.state.tss());
        let last_tss = tss.unwrap_or(f64::NAN);
        let place = judge.place(&weights, stopped, [log.first, last_tss]);
        let motion = match stopped {
            Stopped::Diverged => Motion::Diverged,
            Stopped::Ecrit => Motion::Solved,
            Stopped::Epochs => log.motion(&origin.run().weights(), &weights, last_tss, wobble),
        };
        let speed = length(&difference(&weights, &log.earlier[1]));
        Ok(Descent { trail, epoch: run.state.at.epoch, tss, motion, place, speed })
    }
}
