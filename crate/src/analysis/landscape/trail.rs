//! A run's way through the weights, seen on a plane; and the plane that shows the most of it.

use serde::Serialize;
use tsify::Tsify;

use super::plane::Plane;
use super::request::LandscapeRequest;
use crate::analysis::principal::Principal;
use crate::bulk::Float64Array;
use crate::engine::PatternSet;
use crate::engine::examples::Examples;
use crate::engine::run::Run;
use crate::error::ensure;
use crate::{Lab, Result};

const MOST_MOMENTS: usize = 128;
/// The moments of a run hold about this many weights at most.
const MOST_VALUES: usize = 1 << 21;

/// Points along a run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Tsify)]
pub struct Trail {
    /// With a fraction in mid-epoch.
    pub epoch: Float64Array,
    pub x: Float64Array,
    pub y: Float64Array,
    /// A test of the network itself, which need not lie in the plane.
    pub tss: Float64Array,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct RunPlane {
    /// The weights that the run has come to.
    pub weights: Float64Array,
    pub epoch: u64,
    /// The run's two principal directions, of length 1.
    pub x: Float64Array,
    pub y: Float64Array,
    /// The share of the run's variance along each.
    pub shares: Vec<f64>,
}

impl Trail {
    pub(super) fn add(&mut self, plane: &Plane, run: &Run, examples: &Examples) {
        let (at, [x, y]) = (run.state.at, plane.project(&run.weights()));
        self.epoch.0.push(at.epoch as f64 + at.presented as f64 / run.patterns().max(1) as f64);
        self.x.0.push(x);
        self.y.0.push(y);
        self.tss.0.push(run.test_tss(examples).unwrap_or(f64::NAN));
    }
}

impl Lab {
    /// A copy, trained for so many more epochs.
    fn continued(&self, epochs: u64) -> Result<Self> {
        let mut lab = self.clone();
        if epochs > 0 {
            lab.train(epochs)?;
        }
        Ok(lab)
    }

    /// Replays the run up to the present. The stride doubles up to a power of two, so that the early epochs
    /// are seen closely and the later moments fall on the history's checkpoints.
    fn revisit(&self, visit: &mut dyn FnMut(&Run)) -> Result<()> {
        let (mut past, now) = (self.clone(), self.progress().epoch);
        let moments = (MOST_VALUES / self.table().count().max(1)).clamp(4, MOST_MOMENTS) as u64;
        let longest = now.div_ceil(moments).next_power_of_two();
        let mut epoch = self.span().0.epoch + u64::from(self.span().0.presented > 0);
        while epoch < now {
            past.seek(epoch)?;
            visit(past.run());
            let stride = (epoch * 16 / moments).next_power_of_two().min(longest);
            epoch = (epoch + 1).next_multiple_of(stride);
        }
        visit(self.run());
        Ok(())
    }

    /// The lab's own run, and `epochs` more if they are given, projected on a plane.
    pub fn trail(&self, request: &LandscapeRequest) -> Result<Trail> {
        let lab = self.continued(request.epochs.unwrap_or(0))?;
        let (plane, mut trail) = (Plane::new(&lab, request)?, Trail::default());
        lab.revisit(&mut |run| trail.add(&plane, run, lab.examples(PatternSet::Train)))?;
        Ok(trail)
    }

    /// The principal directions of the lab's own run, and of so many `epochs` more.
    pub fn run_plane(&self, epochs: u64) -> Result<RunPlane> {
        let width = self.table().count();
        ensure!(width >= 2, "network", "a plane needs two weights or more");
        let (lab, mut moments) = (self.continued(epochs)?, Vec::new());
        lab.revisit(&mut |run| moments.extend(run.weights()))?;
        let Principal { directions: [x, y], shares, .. } = Principal::of(&moments, width);
        let (weights, epoch) = (lab.run().weights().into(), lab.progress().epoch);
        Ok(RunPlane { weights, epoch, x: x.into(), y: y.into(), shares: shares.to_vec() })
    }
}
