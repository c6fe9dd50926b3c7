//! Where training ends, from every start on a grid.

use serde::Serialize;
use tsify::Tsify;

use super::request::{Goal, LandscapeRequest};
use super::terrain::{Gauge, Terrain};
use super::{Point, between, distance};
use crate::bulk::{Float64Array, Uint8Array};
use crate::engine::Stopped;
use crate::engine::many::{Outcome, Runs, Start};
use crate::{Lab, Result};

/// A run has arrived once its tss stays within this share of its last.
const ARRIVED: f64 = 0.02;

/// Where a run ended, as a number: one of these, or `FIRST_LANDMARK` plus the index of a landmark.
pub mod place {
    /// Still on a plateau, or on its way.
    pub const UNSETTLED: u8 = 0;
    /// It diverged, or ended higher than it began.
    pub const UPHILL: u8 = 1;
    /// It met ecrit, away from any landmark.
    pub const SOLVED: u8 = 2;
    pub const FIRST_LANDMARK: u8 = 3;
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Basins {
    /// The last epoch's. After divergence, the last sound epoch's, or NaN if there was none.
    pub tss: Float64Array,
    /// How many epochs were run.
    pub epoch: Float64Array,
    /// 0: still on a plateau or on its way; 1: uphill or diverged; 2: met ecrit; 3 + n: in landmark n.
    pub place: Uint8Array,
    /// About when it met ecrit or came to stay within 2% of its last tss. NaN for places 0 and 1.
    pub time: Float64Array,
}

/// Names the place where a run ended. Paths and basin maps share it, so they agree.
pub(super) struct Judge<'a> {
    terrain: &'a Terrain<'a>,
    gauge: Gauge<'a>,
    goals: Vec<Goal>,
}

impl<'a> Judge<'a> {
    pub fn new(terrain: &'a Terrain<'a>) -> Result<Self> {
        let mut goals = terrain.request.goals()?;
        // A run that leaves the plane is not among the plane's landmarks.
        goals.truncate(if terrain.holds_paths() { usize::from(u8::MAX - place::FIRST_LANDMARK) } else { 0 });
        Ok(Self { terrain, gauge: terrain.gauge_of(None), goals })
    }

    /// `tss` is the first and the last epoch's.
    pub fn place(&mut self, weights: &[f64], stopped: Stopped, tss: [f64; 2]) -> u8 {
        if stopped == Stopped::Diverged {
            return place::UPHILL;
        }
        match self.landmark(self.terrain.plane.project(weights)) {
            Some(index) => place::FIRST_LANDMARK + index as u8,
            None if stopped == Stopped::Ecrit => place::SOLVED,
            None if tss[1] > tss[0] * (1.0 + 1e-9) => place::UPHILL,
            None => place::UNSETTLED,
        }
    }

    /// A point is in a low place if it is at least halfway down from the rim. Of several such places, it
    /// is in the one that a straight walk reaches with the least climb.
    fn landmark(&mut self, end: Point) -> Option<usize> {
        let error = if self.goals.is_empty() { return None } else { self.gauge.error(end) };
        let mut best = (None, f64::INFINITY);
        for (index, goal) in self.goals.iter().enumerate() {
            let (depth, gap) = (goal.rim - goal.error, distance(end, goal.at));
            if depth == 0.0 && gap < 1e-6 {
                return Some(index);
            }
            if error < goal.error + 0.5 * depth && error > goal.error - 0.05 * depth {
                let walk: [Point; 8] =
                    std::array::from_fn(|step| between(end, goal.at, (step + 1) as f64 / 9.0));
                let climb = self.gauge.errors(&walk).into_iter().fold(error, f64::max) + 1e-9 * gap;
                if climb < best.1 {
                    best = (Some(index), climb);
                }
            }
        }
        best.0
    }
}

impl Lab {
    /// Trains from every point of a grid, laid out as in `surface`, with no momentum at the start.
    pub fn basins(&self, request: &LandscapeRequest) -> Result<Basins> {
        let (grid, epochs, terrain) = (request.grid()?, request.length()?, Terrain::new(self, request)?);
        let tile = request.tile(&grid)?;
        let mut judge = Judge::new(&terrain)?;
        let confined = request.confined.then(|| terrain.lab_at([0.0; 2], true)).transpose()?;
        let marks: Vec<u64> =
            std::iter::successors(Some(1), |&mark| (mark < epochs).then_some(mark + 1 + mark / 8)).collect();
        let start = |run: usize| Start {
            seed: self.run().seed,
            weights: terrain.plane.weights(grid.point(tile.start + run)),
        };
        let runs = Runs { count: tile.len(), options: terrain.options, epochs, marks: &marks, start: &start };
        let blank = || Float64Array::from(vec![f64::NAN; tile.len()]);
        let mut basins =
            Basins { tss: blank(), epoch: blank(), time: blank(), place: vec![0; tile.len()].into() };
        confined.as_ref().unwrap_or(self).train_many(&runs, &mut |run, outcome| {
            let Outcome { epoch, stopped, weights, marks: noted, tss, .. } = outcome;
            let tss = tss.unwrap_or(f64::NAN);
            let place = judge.place(&weights, stopped, [noted.first().copied().unwrap_or(tss), tss]);
            if place >= place::SOLVED {
                let last_away = noted.iter().rposition(|then| (then - tss).abs() > ARRIVED * tss);
                let arrival =
                    last_away.map_or(Some(&1), |mark| marks.get(mark + 1)).map_or(epoch, |&mark| mark);
                basins.time.0[run] =
                    if stopped == Stopped::Ecrit { epoch } else { arrival.min(epoch) } as f64;
            }
            (basins.tss.0[run], basins.epoch.0[run], basins.place.0[run]) = (tss, epoch as f64, place);
        })?;
        Ok(basins)
    }
}
