//! The rules for pools, patterns and options. Those for projections are in `weight_table`.

use super::{
    Activation, BIAS, FORMAT, Measure, Network, Options, Pattern, Pool, Project, Role, WeightTable,
    check_format, limits,
};
use crate::Result;
use crate::error::ensure;

impl Project {
    /// Checks the whole document, and returns the table of its weights.
    pub fn validate(&self) -> Result<WeightTable> {
        check_format(self.format, FORMAT)?;
        check_pools(&self.network).map_err(|error| error.within("network"))?;
        let width = self.network.units_of(Role::Input) + self.network.units_of(Role::Output);
        limits::pattern_values("patterns", self.patterns.len() + self.test_patterns.len(), width)?;
        let table = WeightTable::new(&self.network).map_err(|error| error.within("network"))?;
        for (set, index, pattern) in self.all_patterns() {
            check_pattern(&self.network, pattern)
                .map_err(|error| error.within(&format!("{set}[{index}]")))?;
        }
        self.check_options(&self.options)?;
        self.check_start(&table)?;
        Ok(table)
    }

    /// Checks that these options could replace the project's own.
    pub fn check_options(&self, options: &Options) -> Result<()> {
        options.check_ranges().map_err(|error| error.within("options"))?;
        match options.error {
            Measure::Cee => self.check_cross_entropy(),
            Measure::Sse => {
                for Pool { name, activation, .. } in &self.network.pools {
                    let softmax = *activation == Some(Activation::Softmax);
                    ensure!(!softmax, "options.error", "the softmax pool \"{name}\" needs \"cee\"");
                }
                Ok(())
            }
        }
    }

    /// Succeeds where cross-entropy is defined.
    pub fn check_cross_entropy(&self) -> Result<()> {
        for pool in self.network.pools_of(Role::Output) {
            ensure!(
                matches!(pool.activation(), Activation::Logistic | Activation::Softmax),
                "options.error",
                "\"cee\" needs logistic or softmax outputs, which \"{}\" does not have",
                pool.name
            );
        }
        for (set, index, pattern) in self.all_patterns() {
            ensure!(
                pattern.target.iter().flatten().all(|target| (0.0..=1.0).contains(target)),
                "options.error",
                "\"cee\" needs targets between 0 and 1, but {set}[{index}].target has one outside"
            );
        }
        Ok(())
    }

    /// Checks the seed and the loaded starting weights.
    pub(crate) fn check_start(&self, table: &WeightTable) -> Result<()> {
        ensure!(self.seed <= limits::WHOLE_NUMBER, "seed", "must be below 2^53");
        for (index, matrix) in self.start.iter().enumerate() {
            let place = format!("start[{index}]");
            let block = table.block(&matrix.from, &matrix.to).map_err(|error| error.within(&place))?;
            let repeated = self.start[..index].iter().any(|m| m.from == matrix.from && m.to == matrix.to);
            ensure!(!repeated, "{place}", "an earlier entry already gives these weights");
            let place = format!("{place}.weights");
            block.check_shape(&place, &matrix.weights)?;
            matrix.weights.iter().flatten().try_for_each(|&weight| limits::number(&place, weight))?;
        }
        Ok(())
    }

    fn all_patterns(&self) -> impl Iterator<Item = (&'static str, usize, &Pattern)> {
        [("patterns", &self.patterns), ("testPatterns", &self.test_patterns)]
            .into_iter()
            .flat_map(|(set, patterns)| patterns.iter().enumerate().map(move |(index, p)| (set, index, p)))
    }
}

fn check_pools(network: &Network) -> Result<()> {
    limits::at_most("pools", network.pools.len() as u64, limits::POOLS, "pools")?;
    for (index, pool) in network.pools.iter().enumerate() {
        check_pool(network, &network.pools[..index], pool)
            .map_err(|error| error.within(&format!("pools[{index}]")))?;
    }
    let units = network.pools.iter().fold(0, |sum: u64, pool| sum.saturating_add(pool.units));
    limits::at_most("pools", units, limits::UNITS, "units")?;
    for (role, name) in [(Role::Input, "input"), (Role::Output, "output")] {
        ensure!(network.units_of(role) > 0, "pools", "a network needs an {name} pool");
    }
    Ok(())
}

fn check_pool(network: &Network, earlier: &[Pool], pool: &Pool) -> Result<()> {
    let Pool { name, units, .. } = pool;
    let stage = |role: Role| (role as u8).max(Role::Context as u8);
    ensure!(!name.is_empty(), "name", "a pool needs a name");
    ensure!(name != BIAS, "name", "\"bias\" is the built-in unit that is always 1");
    ensure!(earlier.iter().all(|other| other.name != *name), "name", "two pools are named \"{name}\"");
    ensure!(
        earlier.iter().all(|other| stage(other.role) <= stage(pool.role)),
        "role",
        "\"{name}\" is out of order: input and context pools come first, then hidden, then output"
    );
    ensure!(*units > 0, "units", "a pool needs at least one unit");
    let labels = pool.labels.len() as u64;
    ensure!(labels == 0 || labels == *units, "labels", "expected {units} labels, found {labels}");
    ensure!(pool.columns.is_none_or(|c| units.is_multiple_of(c)), "columns", "must divide the {units} units");
    ensure!(!pool.scale || pool.role == Role::Input, "scale", "only an input pool has this");
    check_activation(network, pool)?;
    check_context(network, pool)
}

fn check_activation(network: &Network, pool: &Pool) -> Result<()> {
    let Some(activation) = pool.activation else { return Ok(()) };
    ensure!(pool.role.computes(), "activation", "only hidden and output pools have one");
    let last = pool.role == Role::Output && network.projections.iter().all(|p| p.from != pool.name);
    ensure!(
        last || !matches!(activation, Activation::Threshold | Activation::Softmax),
        "activation",
        "threshold and softmax are for an output pool that projects nowhere"
    );
    ensure!(
        activation != Activation::Softmax || pool.units > 1,
        "activation",
        "softmax needs two units or more"
    );
    Ok(())
}

fn check_context(network: &Network, pool: &Pool) -> Result<()> {
    let is_context = pool.role == Role::Context;
    for (key, value) in [("mu", pool.mu), ("clearval", pool.clearval)] {
        ensure!(is_context || value.is_none(), "{key}", "only a context pool has this");
        limits::number(key, value.unwrap_or_default())?;
    }
    ensure!(is_context || pool.copies.is_none(), "copies", "only a context pool has this");
    let copied = pool.copies.as_ref().and_then(|name| network.pool(name));
    ensure!(
        !is_context || copied.is_some_and(|copied| copied.role.computes() && copied.units == pool.units),
        "copies",
        "must name a hidden or output pool of {} units",
        pool.units
    );
    Ok(())
}

fn check_pattern(network: &Network, pattern: &Pattern) -> Result<()> {
    for (key, role, found) in
        [("input", Role::Input, pattern.input.len()), ("target", Role::Output, pattern.target.len())]
    {
        let expected = network.units_of(role);
        ensure!(found == expected, "{key}", "expected {expected} values, found {found}");
    }
    pattern.input.iter().try_for_each(|&value| limits::number("input", value))?;
    pattern.target.iter().flatten().try_for_each(|&value| limits::number("target", value))?;
    let mut rest = pattern.target.as_slice();
    for pool in network.pools_of(Role::Output) {
        let targets;
        (targets, rest) = rest.split_at(pool.size());
        ensure!(
            pool.activation() != Activation::Softmax
                || targets.iter().all(|t| t.is_some() == targets[0].is_some()),
            "target",
            "the targets of the softmax pool \"{}\" must be all null or all numbers",
            pool.name
        );
    }
    Ok(())
}
