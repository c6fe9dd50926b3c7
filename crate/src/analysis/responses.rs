//! What each unit of a two-input network computes, over the plane of its inputs.

use serde::Serialize;
use tsify::Tsify;

use super::spaced;
use crate::Result;
use crate::bulk::{ByName, Float32Array};
use crate::engine::examples::Examples;
use crate::engine::kernels::Solo;
use crate::engine::trial::values_of;
use crate::engine::{Lab, PatternSet};
use crate::error::ensure;
use crate::project::{Pattern, Role, limits};

/// The picture reaches this share of the patterns' range beyond them on each side.
const MARGIN: f64 = 0.2;

/// Laid out `[unit][row * size + column]`; row 0 is the lowest y.
#[derive(Debug, Serialize, Tsify)]
pub struct PoolResponses {
    pub act: Float32Array,
    pub net: Float32Array,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Responses {
    /// The range of the first input.
    pub x: (f64, f64),
    pub y: (f64, f64),
    pub size: usize,
    #[tsify(type = "Record<string, PoolResponses>")]
    pub pools: ByName<PoolResponses>,
}

impl Lab {
    /// `None` unless the network has exactly two inputs and no context.
    pub fn responses(&self, size: usize) -> Result<Option<Responses>> {
        let (project, model) = (self.project(), self.run().model());
        let network = &project.network;
        if network.units_of(Role::Input) != 2 || network.units_of(Role::Context) > 0 {
            return Ok(None);
        }
        ensure!(size >= 2, "size", "must be 2 or more");
        let units = (network.units_of(Role::Hidden) + network.units_of(Role::Output)) as u64;
        let values = (size as u64).saturating_pow(2).saturating_mul(units);
        limits::at_most("size", values, limits::PATTERN_VALUES, "values")?;

        let (x, y) = (self.input_range(0), self.input_range(1));
        let (xs, ys) = (spaced(x.0, x.1, size), spaced(y.0, y.1, size));
        let target = vec![None; network.units_of(Role::Output)];
        let point =
            |x: f64, y: f64| Pattern { input: vec![x, y], target: target.clone(), ..Pattern::default() };
        let grid: Vec<Pattern> = ys.iter().flat_map(|&y| xs.iter().map(move |&x| point(x, y))).collect();

        let layers = model.wiring().computed;
        let blank = |units: usize| Float32Array::from(vec![0.0; units * grid.len()]);
        let mut pools: Vec<_> = layers
            .iter()
            .map(|layer| PoolResponses { act: blank(layer.span.units), net: blank(layer.span.units) })
            .collect();
        self.run().sweep(&Examples::new(&project, &grid), 0..grid.len(), false, &mut |seen| {
            for (layer, pool) in layers.iter().zip(&mut pools) {
                for (picture, buffer) in
                    [(&mut pool.act, &seen.trials.act), (&mut pool.net, &seen.trials.net)]
                {
                    for (unit, value) in values_of::<Solo>(buffer, layer.span, seen.trial, 0).enumerate() {
                        picture.0[unit * grid.len() + seen.pattern] = value as f32;
                    }
                }
            }
        });
        let names = network.pools.iter().filter(|pool| pool.role.computes()).map(|pool| pool.name.clone());
        Ok(Some(Responses { x, y, size, pools: ByName(names.zip(pools).collect()) }))
    }

    fn input_range(&self, input: usize) -> (f64, f64) {
        let patterns = self.patterns(PatternSet::Train).iter().chain(self.patterns(PatternSet::Test));
        let values = patterns.map(|pattern| (pattern.input[input], pattern.input[input]));
        let (low, high) = values.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let margin = if high > low { MARGIN * (high - low) } else { low.abs().max(1.0) };
        (low - margin, high + margin)
    }
}
