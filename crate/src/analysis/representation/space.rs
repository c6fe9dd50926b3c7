//! A pool's activations as points in a plane.

use serde::Serialize;
use tsify::Tsify;

use crate::Result;
use crate::analysis::principal::{Principal, add_scaled, dot};
use crate::bulk::Float64Array;
use crate::error::ensure;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct PoolSpace {
    /// x and y of each tested pattern, in turn. In a pool of one or two units they are the activations.
    pub points: Float64Array,
    /// Likewise for each row.
    pub rows: Float64Array,
    /// In a larger pool: the unit vector along x, then the one along y. Points are measured from their mean.
    pub directions: Float64Array,
    /// In a larger pool: the share of the variance along x, and along y.
    pub shares: Float64Array,
}

impl PoolSpace {
    pub(super) fn new(
        points: &[f64],
        rows: &[f64],
        units: usize,
        earlier: &[f64],
        hold: bool,
    ) -> Result<Self> {
        if units <= 2 {
            let direct = |all: &[f64]| in_plane(all, units, &|act| [act[0], *act.get(1).unwrap_or(&0.0)]);
            return Ok(Self { points: direct(points), rows: direct(rows), ..Self::default() });
        }
        let is_unit = |direction: &[f64]| (dot(direction, direction) - 1.0).abs() < 1e-6;
        ensure!(
            (earlier.is_empty() && !hold)
                || (earlier.len() == 2 * units && earlier.chunks(units).all(is_unit)),
            "directions",
            "expected those of an earlier answer for this pool"
        );
        let directions = if hold { earlier.to_vec() } else { facing(Principal::of(points, units), earlier) };

        let mut mean = vec![0.0; units];
        points.chunks(units).for_each(|act| add_scaled(&mut mean, act, units as f64 / points.len() as f64));
        let centred = |act: &[f64]| {
            let mut act = act.to_vec();
            add_scaled(&mut act, &mean, -1.0);
            act
        };
        let project = |act: &[f64]| {
            let act = centred(act);
            [dot(&act, &directions[..units]), dot(&act, &directions[units..])]
        };
        let total: f64 = points.chunks(units).map(centred).map(|act| dot(&act, &act)).sum();
        let (points, rows) = (in_plane(points, units, &project), in_plane(rows, units, &project));
        let share = |axis: usize| {
            let along: f64 = points.chunks(2).map(|point| point[axis] * point[axis]).sum();
            if total > 0.0 { along / total } else { 0.0 }
        };
        Ok(Self { shares: vec![share(0), share(1)].into(), points, rows, directions: directions.into() })
    }
}

fn in_plane(all: &[f64], units: usize, place: &dyn Fn(&[f64]) -> [f64; 2]) -> Float64Array {
    let mut places = Vec::new();
    all.chunks(units).for_each(|act| places.extend_from_slice(&place(act)));
    places.into()
}

/// The two components, in the order and with the signs that are nearest to the earlier directions.
fn facing(Principal { directions: [mut x, mut y], .. }: Principal, earlier: &[f64]) -> Vec<f64> {
    let (was_x, was_y) = earlier.split_at(earlier.len() / 2);
    if dot(&x, was_y).abs() + dot(&y, was_x).abs() > dot(&x, was_x).abs() + dot(&y, was_y).abs() {
        std::mem::swap(&mut x, &mut y);
    }
    for (direction, was) in [(&mut x, was_x), (&mut y, was_y)] {
        if dot(direction, was) < 0.0 {
            direction.iter_mut().for_each(|part| *part = -*part);
        }
    }
    x.extend_from_slice(&y);
    x
}
