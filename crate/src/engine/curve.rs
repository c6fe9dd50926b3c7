//! The learning curve, in bounded memory: when it is full, every second sample is merged into the next.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::run::State;
use crate::bulk::Float64Array;

const CAPACITY: usize = 2048;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub epoch: u64,
    pub tss: f64,
    /// The range of tss since the sample before, so that thinning hides no oscillation.
    pub low: f64,
    pub high: f64,
    pub tce: Option<f64>,
    pub gcor: Option<f64>,
    /// The tss of the test patterns.
    pub test: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    /// A sample is kept for each multiple of 2^halvings.
    halvings: u8,
    samples: Vec<Sample>,
    /// The latest epoch, if it is not such a multiple.
    open: Option<Sample>,
}

/// The curve as a column per measure, with NaN where it was not taken.
#[derive(Debug, Serialize, Tsify)]
pub struct CurveColumns {
    pub epoch: Float64Array,
    pub tss: Float64Array,
    /// The lowest tss since the sample before.
    pub low: Float64Array,
    pub high: Float64Array,
    pub tce: Float64Array,
    pub gcor: Float64Array,
    /// The tss of the test patterns.
    pub test: Float64Array,
}

impl Sample {
    /// Widens the range to cover an earlier sample that is being dropped.
    #[inline]
    fn absorb(&mut self, earlier: &Self) {
        self.low = if earlier.low < self.low { earlier.low } else { self.low };
        self.high = if earlier.high > self.high { earlier.high } else { self.high };
    }
}

impl Curve {
    pub const EMPTY: Self = Self { halvings: 0, samples: Vec::new(), open: None };

    /// Adds the epoch that has just ended. `test` is only called for an epoch that is kept.
    #[inline]
    pub fn record(&mut self, state: &State, test: impl FnOnce() -> Option<f64>) {
        let Some(tss) = state.tss() else { return };
        let (tce, gcor) = (state.tce(), state.memory.gcor);
        let mut sample = Sample { epoch: state.at.epoch, tss, low: tss, high: tss, tce, gcor, test: None };
        if let Some(earlier) = &self.open {
            sample.absorb(earlier);
        }
        if self.keeps(sample.epoch) {
            self.open = None;
            self.samples.push(Sample { test: test(), ..sample });
            self.thin_to(CAPACITY);
        } else {
            self.open = Some(sample);
        }
    }

    #[inline]
    fn keeps(&self, epoch: u64) -> bool {
        epoch.trailing_zeros() >= u32::from(self.halvings)
    }

    pub fn thin_to(&mut self, capacity: usize) {
        while self.samples.len() > capacity {
            self.halvings = self.halvings.saturating_add(1);
            let samples = std::mem::take(&mut self.samples);
            for mut sample in samples.into_iter().chain(self.open.take()) {
                if let Some(earlier) = self.open.take() {
                    sample.absorb(&earlier);
                }
                if self.keeps(sample.epoch) { self.samples.push(sample) } else { self.open = Some(sample) }
            }
        }
    }

    /// Forgets the epochs after `state`.
    pub fn cut(&mut self, state: &State) {
        let epoch = state.at.epoch;
        self.samples.retain(|sample| sample.epoch <= epoch);
        self.open.take_if(|open| open.epoch > epoch);
        // A short branch from a long run is drawn in as much detail as a fresh one.
        self.halvings =
            self.halvings.min((epoch / CAPACITY as u64).checked_ilog2().map_or(0, |log| log as u8 + 1));
        if state.at.presented == 0 && self.samples().last().is_none_or(|last| last.epoch < epoch) {
            self.record(state, || None);
        }
    }

    pub fn samples(&self) -> impl DoubleEndedIterator<Item = &Sample> {
        self.samples.iter().chain(&self.open)
    }

    /// Whether a curve from a file could have been recorded by a run that reached this epoch.
    pub fn fits(&self, epoch: u64) -> bool {
        self.samples.len() <= CAPACITY
            && self.samples().is_sorted_by(|a, b| a.epoch < b.epoch)
            && self.samples().all(|sample| (1..=epoch).contains(&sample.epoch))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.samples[..])
    }

    pub fn columns(&self) -> CurveColumns {
        let column = |value: fn(&Sample) -> Option<f64>| {
            self.samples().map(|s| value(s).unwrap_or(f64::NAN)).collect()
        };
        CurveColumns {
            epoch: column(|sample| Some(sample.epoch as f64)),
            tss: column(|sample| Some(sample.tss)),
            low: column(|sample| Some(sample.low)),
            high: column(|sample| Some(sample.high)),
            tce: column(|sample| sample.tce),
            gcor: column(|sample| sample.gcor),
            test: column(|sample| sample.test),
        }
    }
}
