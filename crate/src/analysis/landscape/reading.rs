//! Everything about one point of a surface.

use serde::Serialize;
use tsify::Tsify;

use super::Point;
use super::request::{Grid, LandscapeRequest};
use super::terrain::{Gauge, Terrain};
use crate::bulk::Float64Array;
use crate::engine::PatternSet;
use crate::engine::testing::{Outputs, Trial};
use crate::{Lab, Result};

/// Up to so many patterns each get a profile of their own.
const MOST_PARTS: usize = 4;

/// One surface at a point.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub error: f64,
    /// ∂error/∂x and ∂error/∂y.
    pub gradient: Float64Array,
    /// The error at `size` points along each axis, with the other held.
    pub along_x: Float64Array,
    pub along_y: Float64Array,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct SurfacePoint {
    pub weights: Float64Array,
    /// Of all patterns together.
    pub total: Profile,
    /// Of each pattern, if there are four or fewer. They add up to the total.
    pub parts: Vec<Profile>,
    pub outputs: Outputs,
    /// Of `pattern`, or of the last.
    pub trial: Trial,
}

fn profile(mut gauge: Gauge, grid: &Grid, at @ [x, y]: Point) -> Profile {
    let mut cross: Vec<Point> = grid.xs.iter().map(|&x| [x, y]).collect();
    cross.extend(grid.ys.iter().map(|&y| [x, y]));
    let mut along_x = gauge.errors(&cross);
    Profile {
        error: gauge.error(at),
        gradient: gauge.gradient(at).to_vec().into(),
        along_y: along_x.split_off(grid.size).into(),
        along_x: along_x.into(),
    }
}

impl Lab {
    pub fn reading(&self, request: &LandscapeRequest) -> Result<SurfacePoint> {
        let (grid, at, terrain) = (request.grid()?, request.point()?, Terrain::new(self, request)?);
        let (there, patterns) = (terrain.lab_at(at, false)?, self.run().patterns());
        let parts = 0..if patterns <= MOST_PARTS { patterns } else { 0 };
        Ok(SurfacePoint {
            trial: there.trial(PatternSet::Train, request.pattern.unwrap_or(patterns.saturating_sub(1)))?,
            weights: there.run().weights().into(),
            total: profile(terrain.gauge_of(None), &grid, at),
            parts: parts.map(|pattern| profile(terrain.gauge_of(Some(pattern)), &grid, at)).collect(),
            outputs: there.outputs(PatternSet::Train),
        })
    }
}
