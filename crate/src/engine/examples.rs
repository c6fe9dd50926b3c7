//! A set of patterns, packed for clamping. Inputs are scaled here, so that every view and export agrees.

use super::kernels::Cell;
use crate::project::{Network, Pattern, Project, Role};

/// A row per pattern, in which each pool is padded to whole cells.
#[derive(Debug, Default)]
pub struct Table {
    pub cells: Vec<Cell>,
    pub width: usize,
}

#[derive(Debug, Default)]
pub struct Examples {
    pub inputs: Table,
    /// NaN stands for "don't care".
    pub targets: Table,
    /// Whether each pattern begins a sequence. Without a context pool, every one does.
    pub starts: Vec<bool>,
    /// Whether cross-entropy is defined for the project.
    pub has_tce: bool,
}

impl Examples {
    pub fn new(project: &Project, patterns: &[Pattern]) -> Self {
        let network = &project.network;
        let independent = network.units_of(Role::Context) == 0;
        let scales = project.input_scales();
        Self {
            inputs: Table::new(network, Role::Input, patterns, &|pattern, unit| {
                scales[unit].apply(pattern.input[unit])
            }),
            targets: Table::new(network, Role::Output, patterns, &|pattern, unit| {
                pattern.target[unit].unwrap_or(f64::NAN)
            }),
            starts: patterns
                .iter()
                .enumerate()
                .map(|(index, p)| independent || index == 0 || p.start)
                .collect(),
            has_tce: project.check_cross_entropy().is_ok(),
        }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The first pattern of the sequence that holds this one.
    pub fn sequence_start(&self, pattern: usize) -> usize {
        self.starts.iter().take(pattern + 1).rposition(|&starts| starts).unwrap_or(0)
    }
}

impl Table {
    fn new(
        network: &Network,
        role: Role,
        patterns: &[Pattern],
        value: &dyn Fn(&Pattern, usize) -> f64,
    ) -> Self {
        let width = network.pools_of(role).map(|pool| pool.size().div_ceil(2)).sum();
        let mut cells = Vec::with_capacity(patterns.len() * width);
        for pattern in patterns {
            let mut first = 0;
            for pool in network.pools_of(role) {
                let end = first + pool.size();
                let lane = |unit: usize| if unit < end { value(pattern, unit) } else { f64::NAN };
                cells.extend(
                    (first..end).step_by(2).map(|unit| Cell::from_array([lane(unit), lane(unit + 1)])),
                );
                first = end;
            }
        }
        Self { cells, width }
    }
}
