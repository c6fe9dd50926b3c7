//! Trains a share of an experiment's seeds. Each run equals `newstart(seed)` followed by `train(epochs)`.

use serde::Serialize;
use tsify::Tsify;

use super::kinds::{kind_name, kind_number};
use super::solution::Reader;
use crate::Result;
use crate::bulk::{Float32Array, Float64Array};
use crate::engine::kernels::{Crowd, Lanes, numbers};
use crate::engine::many::{Outcome, Runs, Start};
use crate::engine::probe::Probe;
use crate::engine::random::starting_weights;
use crate::engine::{Lab, PatternSet, Stopped};
use crate::error::ensure;
use crate::project::{Measure, Project, limits};

/// The most epochs at which a learning curve is sampled.
const MARKS: u64 = 80;
/// About how many weights one batch visits: a tenth of a second or less.
const BATCH_WORK: u64 = 100_000_000;
const LARGEST_BATCH: u64 = 1024;
const STOPS: [Stopped; 3] = [Stopped::Epochs, Stopped::Ecrit, Stopped::Diverged];

/// How one run ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Record {
    pub epoch: u64,
    /// NaN if no epoch was completed.
    pub tss: f64,
    /// The tss of the test patterns at the end; NaN if there are none.
    pub test: f64,
    pub stopped: Stopped,
    /// The same for runs that stopped for the same reason and have the same name.
    pub kind: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Batch {
    /// For each run: epoch, tss, test, stopped (0 epochs, 1 ecrit, 2 diverged) and the kind's number.
    pub rows: Float64Array,
    /// The name of each run's kind of solution or failure.
    pub kinds: Vec<String>,
    /// For each run, the tss at each mark. A solved run keeps its last tss, and a diverged one is infinite.
    pub curves: Float32Array,
}

impl Record {
    const WIDTH: usize = 5;

    pub fn all(rows: &[f64]) -> impl Iterator<Item = Self> {
        rows.as_chunks::<{ Self::WIDTH }>().0.iter().map(|&[epoch, tss, test, stopped, kind]| Self {
            epoch: epoch as u64,
            tss,
            test,
            stopped: STOPS[(stopped as usize).min(2)],
            kind: kind as u64,
        })
    }

    fn row(&self) -> [f64; Self::WIDTH] {
        let stopped = STOPS.iter().take_while(|&&stop| stop != self.stopped).count();
        [self.epoch as f64, self.tss, self.test, stopped as f64, self.kind as f64]
    }

    pub fn solved(&self) -> bool {
        self.stopped == Stopped::Ecrit
    }

    /// Epochs to criterion. An unsolved run is censored: it ranks after every solved one.
    pub fn time(&self) -> f64 {
        if self.solved() { self.epoch as f64 } else { f64::INFINITY }
    }

    /// One of its errors, for ranking: a diverged run comes last.
    pub fn ranked(&self, error: f64) -> f64 {
        if self.stopped == Stopped::Diverged || error.is_nan() { f64::INFINITY } else { error }
    }
}

/// The epochs at which curves are sampled: closer together early on, where most happens.
pub fn marks(epochs: u64) -> Vec<u64> {
    let mut marks = Vec::new();
    for step in 0..=MARKS {
        let mark = (epochs as f64 * ((step * step) as f64 / (MARKS * MARKS) as f64)) as u64;
        if mark.max(1) <= epochs && marks.last() != Some(&mark.max(1)) {
            marks.push(mark.max(1));
        }
    }
    marks
}

impl Lab {
    /// A lab with the network and options of `variant`, and this one's patterns.
    pub fn varied(&self, variant: Project) -> Result<Self> {
        let Project { patterns, test_patterns, .. } = self.project();
        Self::new(Project { patterns, test_patterns, ..variant })
    }

    /// How many runs make a short job that still fills the lanes.
    pub fn batch_size(&self, epochs: u64) -> Result<usize> {
        ensure!(self.run().patterns() > 0, "patterns", "there are none to train on");
        limits::at_most("epochs", epochs, limits::WHOLE_NUMBER, "epochs")?;
        let work = (self.run().trial_work() * self.run().patterns() as u64).saturating_mul(epochs.max(1));
        let size = (BATCH_WORK / work).clamp(1, LARGEST_BATCH) as usize;
        Ok(if size < Crowd::NETWORKS { size.min(2) } else { size - size % Crowd::NETWORKS })
    }

    /// Trains each seed with the current options. The lab itself is unchanged.
    pub fn batch(&self, seeds: &[u64], epochs: u64) -> Result<Batch> {
        limits::at_most("seeds", seeds.len() as u64, limits::RUNS, "runs")?;
        limits::at_most("epochs", epochs, limits::WHOLE_NUMBER, "epochs")?;
        ensure!(seeds.iter().all(|&seed| seed <= limits::WHOLE_NUMBER), "seeds", "must be below 2^53");
        let (model, options, marks) = (self.run().model(), *self.options(), marks(epochs));
        let start = |run: usize| Start {
            seed: seeds[run],
            weights: starting_weights(&model.network, &model.table, &[], seeds[run], options.wrange),
        };
        let (reader, tests) = (Reader::new(self), self.examples(PatternSet::Test));
        let mut tester = (tests.count() > 0).then(|| Probe::new(model, tests, 0..tests.count(), &options));

        let mut rows = vec![0.0; seeds.len() * Record::WIDTH];
        let mut kinds = vec![String::new(); seeds.len()];
        let mut curves = vec![0.0; seeds.len() * marks.len()];
        let runs = Runs { count: seeds.len(), options, epochs, marks: &marks, start: &start };
        self.train_many(&runs, &mut |run, outcome| {
            let Outcome { epoch, stopped, .. } = outcome;
            kinds[run] = kind_name(reader.as_ref(), &outcome, options.ecrit);
            let test = tester.as_mut().map(|probe| probe.total(&model.pack(&outcome.weights), Measure::Sse));
            let record = Record {
                epoch,
                tss: outcome.tss.unwrap_or(f64::NAN),
                test: test.map_or(f64::NAN, |test| numbers(&test)[0]),
                stopped,
                kind: kind_number(stopped, &kinds[run]),
            };
            rows[run * Record::WIDTH..][..Record::WIDTH].copy_from_slice(&record.row());
            for (mark, tss) in curves[run * marks.len()..][..marks.len()].iter_mut().enumerate() {
                *tss = outcome.marks.get(mark).copied().unwrap_or(record.ranked(record.tss)) as f32;
            }
        })?;
        Ok(Batch { rows: rows.into(), kinds, curves: curves.into() })
    }
}
