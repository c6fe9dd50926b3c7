//! Standardising inputs. Patterns keep their own values, and the network sees (value − mean) / spread.

use std::sync::Arc;

use super::{Pattern, Project, Role, limits};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    pub mean: f64,
    pub spread: f64,
}

impl Scale {
    pub const NONE: Self = Self { mean: 0.0, spread: 1.0 };

    /// The mean and standard deviation. Values that are all the same get a spread of 1.
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let Some(first) = values.clone().next() else { return Self::NONE };
        let count = values.clone().count() as f64;
        let mean = first + values.clone().map(|value| value - first).sum::<f64>() / count;
        let spread = (values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt();
        Self { mean, spread: if spread > 0.0 { spread } else { 1.0 } }
    }

    pub fn apply(self, value: f64) -> f64 {
        ((value - self.mean) / self.spread).clamp(-limits::MAGNITUDE, limits::MAGNITUDE)
    }
}

fn column(patterns: &[Pattern], unit: usize) -> impl Iterator<Item = f64> + Clone {
    patterns.iter().map(move |pattern| pattern.input[unit])
}

pub(super) fn is_binary(value: f64) -> bool {
    value == 0.0 || value == 1.0
}

impl Project {
    /// A scale per input unit, from the training patterns alone. A unit that is only ever 0 or 1 is left as it is.
    pub fn input_scales(&self) -> Vec<Scale> {
        let scaled = self.network.pools_of(Role::Input).flat_map(|pool| vec![pool.scale; pool.size()]);
        let scale = |(unit, scaled): (usize, bool)| {
            let values = column(&self.patterns, unit);
            if scaled && !values.clone().all(is_binary) { Scale::of(values) } else { Scale::NONE }
        };
        scaled.enumerate().map(scale).collect()
    }

    pub fn set_scaling(&mut self, scale: bool) {
        let pools = &mut Arc::make_mut(&mut self.network).pools;
        pools.iter_mut().for_each(|pool| pool.scale = scale && pool.role == Role::Input);
    }

    /// Whether some input is too large, or varies too little, for small random weights to work on.
    pub fn needs_scaling(&self) -> bool {
        (0..self.network.units_of(Role::Input)).any(|unit| {
            let (low, high) = column(&self.patterns, unit)
                .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)));
            low < -2.0 || high > 2.0 || (low < high && high - low < 0.2)
        })
    }
}
