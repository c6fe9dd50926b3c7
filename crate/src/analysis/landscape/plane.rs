//! A plane through the space of weights.

use super::Point;
use super::request::{Axis, LandscapeRequest, check_numbers, missing};
use crate::analysis::principal::dot;
use crate::error::ensure;
use crate::project::{Sign, WeightRef, WeightTable, limits};
use crate::{Lab, Result};

pub struct Plane {
    /// The weights at (0, 0).
    pub origin: Vec<f64>,
    /// The weights that vary over the plane.
    pub moving: Vec<Moving>,
    /// x·x, x·y and y·y of the two directions.
    products: [f64; 3],
}

pub struct Moving {
    pub weight: usize,
    origin: f64,
    /// How fast it changes with x, and with y.
    pub rates: Point,
    bounds: (f64, f64),
}

impl Moving {
    /// The weight at a point. One with a sign stops at 0, as it does in training.
    #[inline(always)]
    pub fn at(&self, [x, y]: Point) -> f64 {
        let (value, (low, high)) = (self.origin + x * self.rates[0] + y * self.rates[1], self.bounds);
        if value < low {
            low
        } else if value > high {
            high
        } else {
            value
        }
    }
}

impl Plane {
    pub fn new(lab: &Lab, request: &LandscapeRequest) -> Result<Self> {
        let table = lab.table();
        let mut origin = match &request.weights {
            Some(weights) => per_weight("weights", weights, table)?,
            None => lab.run().weights(),
        };
        origin.iter_mut().enumerate().for_each(|(weight, value)| *value = table.clip(weight, *value));
        let x = direction(&request.x, table, &mut origin).map_err(|error| error.within("x"))?;
        let y = direction(&request.y, table, &mut origin).map_err(|error| error.within("y"))?;
        let products @ [xx, xy, yy] = [dot(&x, &x), dot(&x, &y), dot(&y, &y)];
        ensure!(
            xy * xy < xx * yy * (1.0 - 1e-12),
            "y",
            "must be another weight or direction than x, and not linked to it"
        );
        let moving = (0..origin.len()).filter(|&weight| x[weight] != 0.0 || y[weight] != 0.0).map(|weight| {
            let bounds = Sign::bounds(table.sign[weight]);
            Moving { weight, origin: origin[weight], rates: [x[weight], y[weight]], bounds }
        });
        Ok(Self { moving: moving.collect(), origin, products })
    }

    pub fn weights(&self, point: Point) -> Vec<f64> {
        let mut weights = self.origin.clone();
        self.moving.iter().for_each(|moving| weights[moving.weight] = moving.at(point));
        weights
    }

    /// The nearest point of the plane.
    pub fn project(&self, weights: &[f64]) -> Point {
        let [along_x, along_y] = self.moving.iter().fold([0.0; 2], |[x, y], moving| {
            let offset = weights[moving.weight] - moving.origin;
            [x + offset * moving.rates[0], y + offset * moving.rates[1]]
        });
        let [xx, xy, yy] = self.products;
        let determinant = xx * yy - xy * xy;
        [(along_x * yy - along_y * xy) / determinant, (along_y * xx - along_x * xy) / determinant]
    }
}

/// A number for each weight. A link group takes its first member's.
fn per_weight(key: &str, values: &[f64], table: &WeightTable) -> Result<Vec<f64>> {
    check_numbers(key, values, table.count())?;
    Ok(table.group.iter().map(|&first| values[first as usize]).collect())
}

/// How fast each weight changes along an axis. A weight that is an axis is counted from 0.
fn direction(axis: &Axis, table: &WeightTable, origin: &mut [f64]) -> Result<Vec<f64>> {
    limits::number("min", axis.min)?;
    limits::number("max", axis.max)?;
    ensure!(axis.min < axis.max, "max", "must be above min");
    if let Some(direction) = &axis.direction {
        ensure!(axis.from.is_none(), "direction", "give a weight or a direction, and not both");
        ensure!(direction.iter().any(|&rate| rate != 0.0), "direction", "must not be all zeros");
        return per_weight("direction", direction, table);
    }
    let weight = WeightRef {
        from: axis.from.clone().ok_or_else(|| missing("from"))?,
        to: axis.to.clone().ok_or_else(|| missing("to"))?,
        receiver: axis.receiver.ok_or_else(|| missing("receiver"))?,
        sender: axis.sender.ok_or_else(|| missing("sender"))?,
    };
    let mut rates = vec![0.0; origin.len()];
    for member in table.members(table.index(&weight)?) {
        (origin[member], rates[member]) = (0.0, 1.0);
    }
    Ok(rates)
}
