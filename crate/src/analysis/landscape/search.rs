//! Pins down a minimum or a saddle from a point near it.

use super::terrain::Gauge;
use super::{Point, between, distance};

/// A square's sides and corners.
pub const COMPASS: [Point; 8] =
    [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]];

/// The lowest and the highest corner of a rectangle.
#[derive(Clone, Copy)]
pub struct Bounds(pub Point, pub Point);

impl Bounds {
    /// So many times as large, about the same centre.
    pub fn scaled(self, factor: f64) -> Self {
        let centre = between(self.0, self.1, 0.5);
        Self(between(centre, self.0, factor), between(centre, self.1, factor))
    }

    fn clamp(self, [x, y]: Point) -> Point {
        [x.max(self.0[0]).min(self.1[0]), y.max(self.0[1]).min(self.1[1])]
    }

    pub fn holds(self, point: Point) -> bool {
        self.clamp(point) == point
    }
}

pub fn around(centre: Point, step: Point) -> [Point; 8] {
    COMPASS.map(|[x, y]| [centre[0] + x * step[0], centre[1] + y * step[1]])
}

/// Pattern search (Hooke and Jeeves): try the compass points, and leaps along the recent way, which follow
/// a slanting valley. It needs no gradient, so it copes with kinks, steps and all but level ground.
pub fn sink(gauge: &mut Gauge, from: Point, cell: Point, bounds: Bounds, rounds: usize) -> (Point, f64) {
    let (mut at, mut lowest, mut scale) = (from, gauge.error(from), 1.0);
    let mut recent = [from; 4];
    for _ in 0..rounds {
        let mut tries = around(at, cell.map(|side| side * scale)).to_vec();
        tries.extend([1.25, 1.5, 2.0, 3.0].map(|leap| between(recent[0], at, leap)));
        tries.iter_mut().for_each(|point| *point = bounds.clamp(*point));
        let before = at;
        for (error, point) in gauge.errors(&tries).into_iter().zip(tries) {
            if error < lowest {
                (at, lowest) = (point, error);
            }
        }
        if at == before {
            scale *= 0.4;
        } else {
            scale *= 1.5;
            recent = [recent[1], recent[2], recent[3], before];
        }
        if scale < 1e-8 {
            break;
        }
    }
    (at, lowest)
}

/// Newton's method on the gradient. `None` unless it settles where the ground curves both up and down.
pub fn find_saddle(gauge: &mut Gauge, from: Point, cell: Point) -> Option<Point> {
    let (reach, nudge) = (distance(cell, [0.0; 2]), 1e-3 * cell[0].min(cell[1]));
    let mut at = from;
    for _ in 0..40 {
        let [gx, gy] = gauge.gradient(at);
        let (right, up) = (gauge.gradient([at[0] + nudge, at[1]]), gauge.gradient([at[0], at[1] + nudge]));
        let [xx, xy, yy] = [right[0] - gx, right[1] - gy, up[1] - gy].map(|change| change / nudge);
        let determinant = xx * yy - xy * xy;
        let next = [at[0] - (gx * yy - gy * xy) / determinant, at[1] - (gy * xx - gx * xy) / determinant];
        let length = distance(at, next);
        if length < 1e-6 * reach {
            return (determinant < 0.0).then_some(next);
        }
        at = between(at, next, (reach / length).min(1.0));
    }
    None
}
