//! What a contour map needs beside the surface: levels that show its features, and arrows.

use serde::Serialize;
use tsify::Tsify;

use super::ascending;
use super::request::{Goal, Grid, LandscapeRequest};
use super::terrain::Terrain;
use crate::bulk::Float64Array;
use crate::{Lab, Result};

/// How many bands lie below the highest landmark, and how many in all.
const BANDS_AMONG_LANDMARKS: usize = 10;
const BANDS: usize = 18;
const MOST_ARROWS: usize = 14;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Relief {
    /// As from `surface`.
    pub errors: Float64Array,
    /// Rising. A level surface has none.
    pub levels: Float64Array,
    /// Four numbers an arrow: x, y, ∂error/∂x and ∂error/∂y.
    pub arrows: Float64Array,
}

/// The number with the fewest digits within `slack` of a value.
fn roundest(value: f64, slack: f64) -> f64 {
    let near = |rounded: f64| (rounded - value).abs() <= slack;
    let mut unit = 1e30;
    while unit > 1.0 {
        if near((value / unit).round() * unit) {
            return (value / unit).round() * unit;
        }
        unit /= 10.0;
    }
    let mut scale = 1.0;
    for _ in 0..22 {
        if let Some(rounded) =
            [scale, 2.0 * scale].map(|by| (value * by).round() / by).into_iter().find(|&r| near(r))
        {
            return rounded;
        }
        scale *= 10.0;
    }
    value
}

/// Even levels would hide a shallow minimum. So each gap between two landmarks' errors gets the same number
/// of bands however narrow it is, and a contour goes through each saddle. Above the landmarks the levels
/// rise as squares, which spaces a bowl's rings evenly. A band that covers much of the map is then split.
fn levels(errors: &[f64], goals: &[Goal]) -> Vec<f64> {
    let sorted: Vec<f64> =
        ascending(errors).into_iter().map(|index| errors[index]).filter(|error| error.is_finite()).collect();
    let Some(&low) = sorted.first() else { return Vec::new() };
    let high = sorted[sorted.len() - 1 - sorted.len() / 200];
    let least_gap = 1e-4 * (high - low) + 1e-12 * high;
    if high - low <= least_gap {
        return Vec::new();
    }
    let mut anchors = vec![(low, false)];
    let heights: Vec<f64> = goals.iter().map(|goal| goal.error).collect();
    for Goal { error, rim, .. } in ascending(&heights).into_iter().map(|index| goals[index]) {
        if error > anchors[anchors.len() - 1].0 + 20.0 * least_gap && error < high {
            anchors.push((error, rim == error));
        }
    }
    let mut levels = Vec::new();
    let each = (BANDS_AMONG_LANDMARKS / (anchors.len() - 1).max(2)).max(2);
    for pair in anchors.windows(2) {
        let ((from, _), (to, is_saddle)) = (pair[0], pair[1]);
        let gap = (to - from) / each as f64;
        levels.push(roundest(from + 0.25 * gap, 0.1 * gap));
        levels.extend((1..each).map(|step| roundest(from + gap * step as f64, 0.35 * gap)));
        levels.extend(is_saddle.then(|| roundest(to, 1e-6 * gap)));
    }
    let base = anchors[anchors.len() - 1].0;
    let count = BANDS.saturating_sub(levels.len().max(4)).max(8);
    let unit = (high - base) / (count * count) as f64;
    levels.extend(
        (1..count).map(|step| roundest(base + unit * (step * step) as f64, 0.4 * unit * step as f64)),
    );

    let rank = |level: f64| sorted.partition_point(|&error| error < level);
    let mut band = 0;
    while band <= levels.len() && levels.len() < BANDS + 8 {
        let from = if band == 0 { low } else { levels[band - 1] };
        let to = levels.get(band).copied().unwrap_or(high);
        let middle = sorted[((rank(from) + rank(to)) / 2).min(sorted.len() - 1)];
        let room = (middle - from).min(to - middle);
        if rank(to).saturating_sub(rank(from)) > sorted.len() / 4 && room > least_gap {
            levels.insert(band, roundest(middle, 0.3 * room));
        } else {
            band += 1;
        }
    }
    levels
}

impl Lab {
    /// A surface with its contour levels, chosen from its values and the `landmarks` given, and its gradients.
    pub fn relief(&self, request: &LandscapeRequest) -> Result<Relief> {
        let (grid, terrain) = (request.grid()?, Terrain::new(self, request)?);
        crate::project::limits::at_most("size", grid.size as u64, 1024, "points a side")?;
        let mut gauge = terrain.gauge();
        let errors = gauge.whole(&grid);
        // Every second point of this grid is the middle of a cell.
        let count = (grid.size / 3).clamp(1, MOST_ARROWS);
        let Grid { xs, ys, .. } = Grid::new(&request.x, &request.y, 2 * count + 1);
        let mut arrows = Vec::new();
        for index in 0..count * count {
            let point = [xs[2 * (index % count) + 1], ys[2 * (index / count) + 1]];
            arrows.extend(point);
            arrows.extend(gauge.gradient(point));
        }
        let levels = levels(&errors, &request.goals()?);
        Ok(Relief { levels: levels.into(), errors: errors.into(), arrows: arrows.into() })
    }
}
