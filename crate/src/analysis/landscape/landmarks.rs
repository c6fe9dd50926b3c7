//! Minima, valleys and saddles.
//!
//! The grid is flooded from below. Each lake begins at a low point, and two lakes meet at a pass. Puddles
//! that the grid itself makes are ignored, and what remains is pinned down on the true surface.

use serde::Serialize;
use tsify::Tsify;

use super::request::LandscapeRequest;
use super::search::{Bounds, COMPASS, around, find_saddle, sink};
use super::terrain::{Gauge, Terrain};
use super::{Point, ascending, between, distance};
use crate::{Lab, Result};

/// A lake counts if it is deeper than this share of the way from the lowest error to the median.
const LEAST_DEPTH: f64 = 0.004;
const MOST_LAKES: usize = 6;
/// A valley is followed until the range is this many times as large.
const FAR: f64 = 64.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum LandmarkKind {
    Minimum,
    /// The error goes on falling as far as it was followed.
    Valley,
    /// A floor that is level in some direction.
    Flat,
    Saddle,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Landmark {
    pub kind: LandmarkKind,
    /// For a valley, where it leaves the range.
    pub x: f64,
    pub y: f64,
    /// For a valley, the error that it tends to.
    pub error: f64,
    /// The error at which it spills into another. A saddle has its own error here.
    pub rim: f64,
    /// The way that a valley runs, in radians from the x axis.
    pub heading: f64,
    /// Whether nothing found is lower.
    pub lowest: bool,
}

struct Lake {
    bottom: usize,
    /// Where it first meets another lake that counts.
    pass: Option<usize>,
}

/// The lakes that count, from the lowest, and the passes between them.
fn flood(errors: &[f64], order: &[usize], size: usize, least_depth: f64) -> (Vec<Lake>, Vec<usize>) {
    const DRY: usize = usize::MAX;
    // Each wet cell leads, in steps, to the bottom of its lake.
    let mut leads = vec![DRY; errors.len()];
    let mut spills = vec![None; errors.len()];
    let mut passes = Vec::new();
    for &cell in order {
        leads[cell] = cell;
        let mut own = cell;
        for [dx, dy] in COMPASS {
            let column = (cell % size).wrapping_add_signed(dx as isize);
            let row = (cell / size).wrapping_add_signed(dy as isize);
            if column >= size || row >= size || leads[row * size + column] == DRY {
                continue;
            }
            let mut other = row * size + column;
            while leads[other] != other {
                leads[other] = leads[leads[other]];
                other = leads[other];
            }
            if other == own {
                continue;
            }
            let (deep, shallow) = if errors[own] < errors[other] { (own, other) } else { (other, own) };
            if errors[cell] - errors[shallow] > least_depth {
                spills[shallow].get_or_insert(cell);
                spills[deep].get_or_insert(cell);
                passes.push(cell);
            }
            (leads[shallow], own) = (deep, deep);
        }
    }
    let counts = |cell: usize| spills[cell].is_some() || leads[cell] == cell;
    let lakes =
        order.iter().filter(|&&cell| counts(cell)).map(|&bottom| Lake { bottom, pass: spills[bottom] });
    (lakes.take(MOST_LAKES).collect(), passes)
}

struct Survey<'a> {
    gauge: Gauge<'a>,
    range: Bounds,
    cell: Point,
    rounds: usize,
    /// Errors this close are the same.
    tolerance: f64,
}

impl Survey<'_> {
    fn sink(&mut self, from: Point, factor: f64) -> (Point, f64) {
        sink(&mut self.gauge, from, self.cell, self.range.scaled(factor), self.rounds)
    }

    /// What lies at the bottom of a lake.
    fn sound(&mut self, bottom: Point, rim: f64) -> Landmark {
        let (inside, _) = self.sink(bottom, 1.0);
        let (beyond, _) = self.sink(inside, 1.5);
        let (end, error) = self.sink(beyond, FAR);
        let mut further = around(end, self.cell.map(|side| 16.0 * side)).to_vec();
        let leaves = !self.range.holds(end);
        if leaves {
            further.push(between(inside, end, 1.25));
        }
        let open = !self.range.scaled(0.99 * FAR).holds(end)
            || self.gauge.errors(&further).iter().any(|&beside| beside <= error + self.tolerance);
        let (kind, at) = match (open, leaves) {
            (false, _) => (LandmarkKind::Minimum, end),
            (true, true) => (LandmarkKind::Valley, inside),
            (true, false) => (LandmarkKind::Flat, end),
        };
        let heading = libm::atan2(beyond[1] - inside[1], beyond[0] - inside[0]);
        Landmark { heading, ..self.landmark(kind, at, error, rim) }
    }

    /// Drops the digits that a search cannot know, so that a saddle at the origin is exactly there.
    fn landmark(&self, kind: LandmarkKind, at: Point, error: f64, rim: f64) -> Landmark {
        let mut scale = 1.0;
        while scale * self.cell[0].min(self.cell[1]) < 1e5 {
            scale *= 10.0;
        }
        let [x, y] = at.map(|value| (value * scale).round() / scale + 0.0);
        Landmark { kind, x, y, error, rim: rim.max(error), heading: 0.0, lowest: false }
    }

    fn add(&self, found: &mut Vec<Landmark>, new: Landmark) {
        let is_near =
            |old: &Landmark| distance([old.x, old.y], [new.x, new.y]) < distance(self.cell, [0.0; 2]);
        if new.error.is_finite() && !found.iter().any(|old| old.kind == new.kind && is_near(old)) {
            found.push(new);
        }
    }
}

impl Lab {
    /// The landmarks of a surface, sought on a grid of `size`: low places first, then saddles.
    pub fn landmarks(&self, request: &LandscapeRequest) -> Result<Vec<Landmark>> {
        let (grid, terrain) = (request.grid()?, Terrain::new(self, request)?);
        crate::project::limits::at_most("size", grid.size as u64, 1024, "points a side")?;
        let mut gauge = terrain.gauge();
        let errors = gauge.whole(&grid);
        let order = ascending(&errors);
        let [least, median, most] = [0, order.len() / 2, order.len() - 1].map(|rank| errors[order[rank]]);
        let depth = (median - least).max(0.01 * (most - least).min(1.0));
        let mut found = Vec::new();
        if depth.is_nan() || depth <= 0.0 {
            return Ok(found);
        }
        let (lakes, passes) = flood(&errors, &order, grid.size, LEAST_DEPTH * depth);
        let mut survey = Survey {
            range: Bounds(grid.point(0), grid.point(errors.len() - 1)),
            cell: request.extent().map(|side| side / (grid.size - 1) as f64),
            rounds: 3 * grid.size,
            tolerance: 1e-10 * depth,
            gauge,
        };
        for Lake { bottom, pass } in lakes {
            let rim = pass.map_or(least + 0.2 * depth, |pass| errors[pass]);
            let landmark = survey.sound(grid.point(bottom), rim);
            survey.add(&mut found, landmark);
        }
        let floor = found.iter().fold(f64::INFINITY, |floor, landmark| floor.min(landmark.error));
        found.iter_mut().for_each(|landmark| landmark.lowest = landmark.error <= floor + 1e-6 * depth);
        for &pass in passes.iter().take(MOST_LAKES) {
            let saddle = find_saddle(&mut survey.gauge, grid.point(pass), survey.cell);
            if let Some(at) = saddle.filter(|&at| survey.range.holds(at)) {
                let error = survey.gauge.error(at);
                survey.add(&mut found, survey.landmark(LandmarkKind::Saddle, at, error, error));
            }
        }
        Ok(found)
    }
}
