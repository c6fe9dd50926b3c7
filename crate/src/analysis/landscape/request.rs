//! The one kind of request that every landscape method takes.

use serde::Deserialize;
use tsify::Tsify;

use super::Point;
use crate::analysis::spaced;
use crate::error::ensure;
use crate::project::{Measure, Options, limits};
use crate::{Error, Result};

const LARGEST_SIZE: u64 = 4096;

/// A weight, or a `direction` with a number for every weight, and the range over which it varies.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "a weight with min and max")]
pub struct Axis {
    #[serde(default)]
    pub from: Option<String>,
    #[serde(default)]
    pub to: Option<String>,
    #[serde(default)]
    pub receiver: Option<usize>,
    #[serde(default)]
    pub sender: Option<usize>,
    #[serde(default)]
    #[tsify(type = "ArrayLike<number>")]
    pub direction: Option<Vec<f64>>,
    pub min: f64,
    pub max: f64,
}

#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with x, y and size")]
pub struct LandscapeRequest {
    pub x: Axis,
    pub y: Axis,
    /// The grid's points a side.
    #[serde(default)]
    pub size: Option<usize>,
    /// A tile of the grid: `count` points from the `first`.
    #[serde(default)]
    pub first: usize,
    #[serde(default)]
    pub count: Option<usize>,
    /// The weights that the plane goes through, in place of the lab's.
    #[serde(default)]
    #[tsify(type = "ArrayLike<number>")]
    pub weights: Option<Vec<f64>>,
    /// In place of the lab's.
    #[serde(default)]
    pub options: Option<Options>,
    /// `"cee"` gives the surface of tce, and not of tss.
    #[serde(default)]
    pub measure: Option<Measure>,
    /// Gives the surface of one pattern's error.
    #[serde(default)]
    pub pattern: Option<usize>,
    /// Adds the penalty that weight decay descends.
    #[serde(default)]
    pub decay: bool,
    #[serde(default)]
    pub epochs: Option<u64>,
    /// The point to start from, or to read.
    #[serde(default)]
    #[tsify(type = "readonly [number, number]")]
    pub at: Option<Vec<f64>>,
    /// Lets only the two axes' weights learn.
    #[serde(default)]
    pub confined: bool,
    /// Landmarks of this surface. Each crosses as its x, y, error and rim.
    #[serde(default)]
    #[tsify(type = "readonly Landmark[]")]
    pub landmarks: Vec<Vec<f64>>,
}

/// A landmark, as a request gives it.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub at: Point,
    pub error: f64,
    pub rim: f64,
}

/// Evenly spaced points, row by row from the lowest y.
pub(super) struct Grid {
    pub size: usize,
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
}

impl Grid {
    pub fn new(x: &Axis, y: &Axis, size: usize) -> Self {
        Self { size, xs: spaced(x.min, x.max, size), ys: spaced(y.min, y.max, size) }
    }

    pub fn point(&self, index: usize) -> Point {
        [self.xs[index % self.size], self.ys[index / self.size]]
    }
}

pub(super) fn missing(key: &str) -> Error {
    Error::new(key, "is missing")
}

pub(super) fn check_numbers(key: &str, values: &[f64], count: usize) -> Result<()> {
    ensure!(values.len() == count, "{key}", "expected {count} numbers, found {}", values.len());
    values.iter().try_for_each(|&value| limits::number(key, value))
}

impl LandscapeRequest {
    pub(super) fn grid(&self) -> Result<Grid> {
        let size = self.size.ok_or_else(|| missing("size"))?;
        ensure!(size >= 2, "size", "must be 2 or more");
        limits::at_most("size", size as u64, LARGEST_SIZE, "points a side")?;
        Ok(Grid::new(&self.x, &self.y, size))
    }

    /// The points of the grid that are asked for.
    pub(super) fn tile(&self, grid: &Grid) -> Result<std::ops::Range<usize>> {
        let all = grid.size * grid.size;
        ensure!(self.first < all, "first", "the grid has {all} points, counted from 0");
        Ok(self.first..self.first.saturating_add(self.count.unwrap_or(all)).min(all))
    }

    pub(super) fn point(&self) -> Result<Point> {
        let at = self.at.as_ref().ok_or_else(|| missing("at"))?;
        check_numbers("at", at, 2)?;
        Ok([at[0], at[1]])
    }

    pub(super) fn length(&self) -> Result<u64> {
        let epochs = self.epochs.ok_or_else(|| missing("epochs"))?;
        ensure!(epochs > 0, "epochs", "must be 1 or more");
        limits::at_most("epochs", epochs, limits::WHOLE_NUMBER, "epochs")?;
        Ok(epochs)
    }

    pub(super) fn goals(&self) -> Result<Vec<Goal>> {
        let mut goals = Vec::new();
        for row in &self.landmarks {
            ensure!(row.len() == 4, "landmarks", "each needs x, y, error and rim");
            goals.push(Goal { at: [row[0], row[1]], error: row[2], rim: row[3] });
        }
        Ok(goals)
    }

    /// The width and the height of the range.
    pub(super) fn extent(&self) -> Point {
        [self.x.max - self.x.min, self.y.max - self.y.min]
    }
}
