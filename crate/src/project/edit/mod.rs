//! Changes to a project that keep the rest of it consistent.
//!
//! While a project is being edited, `start` holds the weights to keep. They follow renames and copies, and
//! may no longer fit their projections; `Lab::revised` lays what still fits over fresh weights.

mod network;
mod patterns;
mod unfold;

use std::sync::Arc;

pub use patterns::Splice;
pub use unfold::Feed;

use super::{
    Activation, BIAS, Measure, Network, Pattern, PerWeight, Pool, Project, Projection, Role, limits,
};
use crate::{Error, Result};

impl Project {
    /// Replaces the network. Each pattern keeps its values for the pools that keep their names, and has zeros
    /// for new units.
    pub fn set_network(&mut self, mut network: Network) -> Result<()> {
        check_outline(&network)?;
        let (inputs, outputs) = network.widths();
        limits::pattern_values("patterns", self.patterns.len() + self.test_patterns.len(), inputs + outputs)?;
        fit_settings(&mut network);
        let [input, target] = [Role::Input, Role::Output].map(|role| sources(&self.network, &network, role));
        let unmoved =
            |sources: &[Option<usize>], count: usize| sources.iter().copied().eq((0..count).map(Some));
        let before = self.network.widths();
        if !unmoved(&input, before.0) || !unmoved(&target, before.1) {
            let fit = |pattern: &Pattern| Pattern {
                name: pattern.name.clone(),
                input: input.iter().map(|at| at.map_or(0.0, |at| pattern.input[at])).collect(),
                target: target.iter().map(|at| at.map_or(Some(0.0), |at| pattern.target[at])).collect(),
                start: pattern.start,
            };
            for set in [&mut self.patterns, &mut self.test_patterns] {
                *set = Arc::new(set.iter().map(fit).collect());
            }
        }
        self.network = Arc::new(network);
        Ok(())
    }

    /// Switches the error measure where the network or the targets leave no choice.
    pub fn settle_error_measure(&mut self) {
        if self.network.pools.iter().any(|pool| pool.activation() == Activation::Softmax) {
            self.options.error = Measure::Cee;
        } else if self.check_cross_entropy().is_err() {
            self.options.error = Measure::Sse;
        }
    }

    /// Lets a projection's weights be drawn afresh.
    pub fn forget_weights(&mut self, from: &str, to: &str) {
        Arc::make_mut(&mut self.start).retain(|matrix| matrix.from != from || matrix.to != to);
    }
}

impl Network {
    fn position(&self, name: &str) -> Result<usize> {
        let position = self.pools.iter().position(|pool| pool.name == name);
        position.ok_or_else(|| Error::new("pool", format!("there is no pool named \"{name}\"")))
    }

    /// `stem`, with a number if a pool has that name already.
    pub fn unused_name(&self, stem: &str) -> String {
        let mut names =
            std::iter::once(stem.to_string()).chain((2..).map(|number| format!("{stem}{number}")));
        names.find(|name| self.pool(name).is_none()).unwrap_or_default()
    }

    pub fn projection(&self, from: &str, to: &str) -> Option<&Projection> {
        self.projections.iter().find(|projection| projection.from == from && projection.to == to)
    }

    /// The pools that project to this one.
    fn senders<'a>(&'a self, to: &'a str) -> impl Iterator<Item = &'a str> {
        self.projections.iter().filter(move |p| p.to == to && p.from != BIAS).map(|p| p.from.as_str())
    }
}

impl Pool {
    /// Makes the labels and the image's width fit the number of units.
    fn tidy(&mut self) {
        if !self.labels.is_empty() && self.units <= limits::UNITS {
            self.labels = (0..self.size()).map(|unit| self.unit_name(unit)).collect();
        }
        self.columns = self.columns.filter(|&columns| self.units.is_multiple_of(columns));
    }
}

/// Checks the pools, what connects to what, and the limits, before anything is made to fit them.
fn check_outline(network: &Network) -> Result<()> {
    let projections = network.projections.iter().map(|p| Projection::new(&p.from, &p.to)).collect();
    let mut outline = Project::new("", Network { pools: network.pools.clone(), projections });
    outline.settle_error_measure();
    outline.validate().map(drop)
}

/// Cuts or pads each matrix of settings to its projection's shape.
fn fit_settings(Network { pools, projections }: &mut Network) {
    fn fit<T: Clone>(setting: &mut Option<PerWeight<T>>, (receivers, senders): (usize, usize)) {
        if let Some(PerWeight::Each(rows)) = setting {
            rows.resize(receivers, Vec::new());
            rows.iter_mut().for_each(|row| row.resize(senders, None));
        }
    }
    let size = |name: &str| pools.iter().find(|pool| pool.name == name).map_or(1, Pool::size);
    for projection in projections {
        let shape = (size(&projection.to), size(&projection.from));
        fit(&mut projection.weights, shape);
        fit(&mut projection.sign, shape);
        fit(&mut projection.frozen, shape);
        fit(&mut projection.link, shape);
    }
}

/// For each unit of this role in the new network, its column in the old patterns. If no pool keeps its name,
/// the columns stay in their order.
fn sources(old: &Network, new: &Network, role: Role) -> Vec<Option<usize>> {
    let namesake = |pool: &Pool| old.pools_of(role).find(|other| other.name == pool.name);
    let padded = |columns: std::ops::Range<usize>, count: usize| {
        columns.map(Some).chain(std::iter::repeat(None)).take(count)
    };
    if new.units_of(role) == old.units_of(role) || new.pools_of(role).all(|pool| namesake(pool).is_none()) {
        return padded(0..old.units_of(role), new.units_of(role)).collect();
    }
    let columns = |pool: &Pool| padded(namesake(pool).map_or(0..0, |pool| old.columns_of(pool)), pool.size());
    new.pools_of(role).flat_map(columns).collect()
}
