//! The error over a grid of two weights, with all others held where they are.

use serde::Deserialize;
use tsify::Tsify;

use crate::Result;
use crate::analysis::spaced;
use crate::engine::kernels::{Lanes, numbers, numbers_mut};
use crate::engine::model::Model;
use crate::engine::probe::Probe;
use crate::engine::{Lab, PatternSet};
use crate::error::ensure;
use crate::project::{Measure, WeightRef, limits};

const LARGEST_SIZE: u64 = 4096;

/// A weight, and the range over which it varies.
#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "a weight with min and max")]
pub struct Axis {
    pub from: String,
    pub to: String,
    pub receiver: usize,
    pub sender: usize,
    pub min: f64,
    pub max: f64,
}

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with x, y and size")]
pub struct SurfaceRequest {
    pub x: Axis,
    pub y: Axis,
    pub size: usize,
}

/// The weights that an axis moves, and the values that it gives them.
struct Line {
    weights: Vec<usize>,
    values: Vec<f64>,
}

impl Lab {
    /// tss at `[row * size + column]`. Row 0 is `y.min`, and both ends of each axis are included.
    pub fn surface(&self, SurfaceRequest { x, y, size }: &SurfaceRequest) -> Result<Vec<f64>> {
        ensure!(*size >= 2, "size", "must be 2 or more");
        limits::at_most("size", *size as u64, LARGEST_SIZE, "points a side")?;
        let x = self.line(x, *size).map_err(|error| error.within("x"))?;
        let y = self.line(y, *size).map_err(|error| error.within("y"))?;
        ensure!(x.weights != y.weights, "y", "must be another weight than x, and not linked to it");
        Ok(match self.crowd_model() {
            Some(model) => self.measure_grid(&model, &x, &y),
            None => self.measure_grid(self.run().model(), &x, &y),
        })
    }

    fn line(&self, axis: &Axis, size: usize) -> Result<Line> {
        let Axis { from, to, receiver, sender, min, max } = axis.clone();
        let index = self.table().index(&WeightRef { from, to, receiver, sender })?;
        limits::number("min", min)?;
        limits::number("max", max)?;
        ensure!(min < max, "max", "must be above min");
        Ok(Line { weights: self.table().members(index).collect(), values: spaced(min, max, size) })
    }

    fn measure_grid<L: Lanes>(&self, model: &Model<L>, x: &Line, y: &Line) -> Vec<f64> {
        let examples = self.examples(PatternSet::Train);
        let mut probe = Probe::new(model, examples, 0..examples.count(), &self.run().state.options);
        let mut weights = model.pack(&self.run().weights());
        let mut errors = Vec::with_capacity(x.values.len() * y.values.len());
        for &height in &y.values {
            for &weight in &y.weights {
                numbers_mut(&mut weights)[model.slot(weight)..][..L::NETWORKS].fill(height);
            }
            for points in x.values.chunks(L::NETWORKS) {
                for &weight in &x.weights {
                    let slots = &mut numbers_mut(&mut weights)[model.slot(weight)..];
                    slots.iter_mut().zip(points).for_each(|(slot, point)| *slot = *point);
                }
                errors
                    .extend(numbers(&probe.total(&weights, Measure::Sse)).iter().take(points.len()).copied());
            }
        }
        errors
    }
}
