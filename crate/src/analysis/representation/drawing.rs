//! Turns pen strokes into an input that resembles the training patterns, and tests it.
//!
//! Scanned characters are normalised before a network sees them, so a drawing must be too. It is stretched
//! over the box that a typical pattern fills, and inked with the pen that uses a typical amount of ink.
//! Each pixel is then the inked share of its area.

use serde::Serialize;
use tsify::Tsify;

use super::classes::{Classes, outputs_of};
use super::sample::Sample;
use crate::bulk::Float64Array;
use crate::engine::examples::Examples;
use crate::engine::{Lab, PatternSet};
use crate::error::ensure;
use crate::project::{Pattern, Role, limits};
use crate::{Error, Result};

const MOST_POINTS: u64 = 4000;
const MOST_PIXELS: u64 = 4096;
const PATTERNS_MEASURED: usize = 200;
/// Each pixel is inked in this many steps along each side.
const DOTS: usize = 4;
/// A narrow drawing is widened by at most this factor, so that the wobble of a "1" stays a wobble.
const MOST_WIDENING: f64 = 1.1;
const MOST_HEIGHTENING: f64 = 4.0;
/// Pixels by which the pen's path stays inside the top and bottom of the box, to leave room for its width.
const INSET: f64 = 0.3;

#[derive(Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct DrawingTrial {
    /// What the network was shown.
    pub input: Float64Array,
    pub outputs: Float64Array,
    /// The class that it answers with, if the problem has classes.
    pub answer: Option<usize>,
}

/// The least and greatest x, then y.
type Bounds = [[f64; 2]; 2];
const NOWHERE: Bounds = [[f64::INFINITY, f64::NEG_INFINITY]; 2];

fn include(bounds: &mut Bounds, point: &[f64]) {
    for ([low, high], &at) in bounds.iter_mut().zip(point) {
        (*low, *high) = (low.min(at), high.max(at));
    }
}

/// The typical training pattern.
struct Hand {
    columns: usize,
    pixels: usize,
    paper: f64,
    black: f64,
    /// Around the centres of its dark pixels, which is about where the pen went.
    bounds: Bounds,
    /// In pixels of black.
    ink: f64,
}

impl Hand {
    fn of(sample: &Sample, columns: usize) -> Option<Self> {
        let mut range = NOWHERE;
        for at in 0..sample.len() {
            sample[at].input.iter().for_each(|&value| include(&mut range, &[value]));
        }
        let [paper, black] = range[0];
        let (mut sum, mut ink, mut count) = ([[0.0; 2]; 2], 0.0, 0.0);
        for at in 0..sample.len() {
            let (mut bounds, mut used) = (NOWHERE, 0.0);
            for (pixel, value) in sample[at].input.iter().enumerate() {
                let darkness = (value - paper) / (black - paper);
                used += darkness;
                if darkness > 0.5 {
                    include(&mut bounds, &[(pixel % columns) as f64 + 0.5, (pixel / columns) as f64 + 0.5]);
                }
            }
            if bounds != NOWHERE {
                sum.as_flattened_mut().iter_mut().zip(bounds.as_flattened()).for_each(|(sum, at)| *sum += at);
                (ink, count) = (ink + used, count + 1.0);
            }
        }
        let bounds = sum.map(|ends| ends.map(|end| end / count));
        (count > 0.0).then(|| Self {
            columns,
            pixels: sample[0].input.len(),
            paper,
            black,
            bounds,
            ink: ink / count,
        })
    }

    /// The strokes' straight pieces, stretched to the typical box with their weight on its midline.
    fn fit(&self, strokes: &[Vec<f64>]) -> Vec<[[f64; 2]; 2]> {
        let (mut pieces, mut drawn, mut length, mut moment) = (Vec::new(), NOWHERE, 0.0, 0.0);
        for stroke in strokes {
            for end in (0..stroke.len()).step_by(2) {
                let [from, to] = [end.saturating_sub(2), end].map(|at| [stroke[at], stroke[at + 1]]);
                let size = squared_gap(from, &[to, to]).sqrt();
                (length, moment) = (length + size, moment + size * (from[0] + to[0]) / 2.0);
                include(&mut drawn, &to);
                pieces.push([from, to]);
            }
        }
        let stretch = |axis: usize, inset: f64| {
            let [low, high] = self.bounds[axis];
            (high - low - 2.0 * inset).max(0.0) / (drawn[axis][1] - drawn[axis][0]).max(1e-30)
        };
        let (wide, tall) = (stretch(0, 0.0), stretch(1, INSET));
        let scale = [wide.min(MOST_WIDENING * tall), tall.min(MOST_HEIGHTENING * wide)];
        let middle = |[low, high]: [f64; 2]| (low + high) / 2.0;
        let centre = [if length > 0.0 { moment / length } else { middle(drawn[0]) }, middle(drawn[1])];
        for point in pieces.as_flattened_mut() {
            *point =
                [0, 1].map(|axis| middle(self.bounds[axis]) + (point[axis] - centre[axis]) * scale[axis]);
        }
        pieces
    }

    fn write(&self, strokes: &[Vec<f64>]) -> Vec<f64> {
        let pieces = self.fit(strokes);
        let dots = DOTS * DOTS;
        let mut gaps = vec![f64::INFINITY; self.pixels * dots];
        for (index, gap) in gaps.iter_mut().enumerate() {
            let (pixel, dot) = (index / dots, index % dots);
            let along = |pixel: usize, dot: usize| pixel as f64 + (dot as f64 + 0.5) / DOTS as f64;
            let at = [along(pixel % self.columns, dot % DOTS), along(pixel / self.columns, dot / DOTS)];
            *gap = pieces.iter().fold(*gap, |gap, piece| gap.min(squared_gap(at, piece)));
        }
        let inked = |gaps: &[f64], radius: f64| {
            gaps.iter().filter(|&&gap| gap < radius * radius).count() as f64 / dots as f64
        };
        let (mut thin, mut thick) = (0.0, self.columns as f64 / 4.0);
        for _ in 0..12 {
            let radius = (thin + thick) / 2.0;
            *(if inked(&gaps, radius) < self.ink { &mut thin } else { &mut thick }) = radius;
        }
        gaps.chunks(dots).map(|pixel| self.paper + (self.black - self.paper) * inked(pixel, thick)).collect()
    }
}

fn squared_gap([x, y]: [f64; 2], [from, to]: &[[f64; 2]; 2]) -> f64 {
    let (x, y, across, down) = (x - from[0], y - from[1], to[0] - from[0], to[1] - from[1]);
    let along = ((x * across + y * down) / (across * across + down * down).max(1e-30)).clamp(0.0, 1.0);
    (x - along * across).powi(2) + (y - along * down).powi(2)
}

impl Lab {
    /// Each stroke lists x and y in turn, at any scale, with y growing downwards.
    pub fn read_drawing(&self, strokes: &[Vec<f64>]) -> Result<DrawingTrial> {
        let project = self.project();
        let grid = &project.network.pools[0];
        let alone = project.network.pools[1].role.computes() && grid.role == Role::Input;
        let columns = grid.columns.filter(|_| alone);
        let columns =
            columns.ok_or_else(|| Error::new("drawing", "the only input must be a pool with columns"))?;
        limits::at_most("drawing", grid.units, MOST_PIXELS, "pixels")?;
        let mut points = 0;
        for (index, stroke) in strokes.iter().enumerate() {
            let sound = stroke.len().is_multiple_of(2) && stroke.iter().all(|&at| limits::in_range(at));
            ensure!(sound, "strokes[{index}]", "expected x and y in turn, between -1e30 and 1e30");
            points += stroke.len() as u64 / 2;
        }
        limits::at_most("strokes", points, MOST_POINTS, "points")?;
        let hand = Hand::of(&Sample::new(self, PatternSet::Train, PATTERNS_MEASURED), columns as usize);
        let hand = hand.ok_or_else(|| Error::new("patterns", "none has a picture to imitate"))?;

        let target = vec![None; project.network.units_of(Role::Output)];
        let drawn = [Pattern { input: hand.write(strokes), target, ..Pattern::default() }];
        let mut outputs = Vec::new();
        self.run()
            .sweep(&Examples::new(&project, &drawn), 0..1, false, &mut |seen| outputs = outputs_of(&seen));
        let [Pattern { input, .. }] = drawn;
        Ok(DrawingTrial {
            input: input.into(),
            answer: Classes::of(self).of_outputs(&outputs),
            outputs: outputs.into(),
        })
    }
}
