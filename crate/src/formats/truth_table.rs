//! Patterns from typed logic expressions.

use std::sync::Arc;

use super::logic::{Expression, is_word};
use crate::Result;
use crate::analysis::experiment::logic::{MOST_ROWS, Table, holds, table_of};
use crate::error::ensure;
use crate::project::{Network, Pattern, Project, Role, limits};

const MOST_VARIABLES: u64 = 16;
const MOST_EXPRESSIONS: u64 = 64;

/// `carry = A and B` gives its label; a bare expression has none.
fn labelled(text: &str) -> (&str, &str) {
    let named =
        |(label, rest): &(&str, &str)| label.trim().chars().all(is_word) && !rest.starts_with(['=', '>']);
    text.split_once('=').filter(named).map_or(("", text), |(label, rest)| (label.trim(), rest))
}

impl Project {
    /// Replaces the patterns by the truth table of some expressions, separated by commas, semicolons or lines.
    /// The variables, in alphabetical order, become the inputs, and each expression an output.
    pub fn fill_truth_table(&mut self, text: &str) -> Result<()> {
        let mut depth = 0;
        let separates = |c: char| {
            depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
            depth <= 0 && ",;\n".contains(c)
        };
        let parts = text.split(separates).filter(|part| !part.trim().is_empty());
        let (labels, sources): (Vec<&str>, Vec<&str>) = parts.map(labelled).unzip();
        limits::at_most("expression", sources.len() as u64, MOST_EXPRESSIONS, "expressions")?;
        let expressions = sources.into_iter().map(Expression::parse).collect::<Result<Vec<_>>>()?;
        let mut variables: Vec<&str> = expressions.iter().flat_map(Expression::variables).collect();
        variables.sort_by_key(|name| (name.trim_end_matches(char::is_numeric), name.len(), *name));
        variables.dedup();
        let count = variables.len();
        ensure!(count > 0, "expression", "it needs a variable, as in A xor B");
        limits::at_most("expression", count as u64, MOST_VARIABLES, "variables")?;
        for name in &variables {
            let twin = variables.iter().find(|other| *other != name && other.eq_ignore_ascii_case(name));
            ensure!(twin.is_none(), "expression", "{name} is written in both capital and small letters");
        }

        let mut network = Network::clone(&self.network);
        for (role, names) in [(Role::Input, &variables), (Role::Output, &labels)] {
            if network.pools_of(role).count() > 1 {
                let (units, wanted) = (network.units_of(role), names.len());
                ensure!(
                    units == wanted,
                    "expression",
                    "it needs {wanted} units where several pools have {units}"
                );
            } else if let Some(pool) = network.pools.iter_mut().find(|pool| pool.role == role) {
                (pool.units, pool.labels) = (names.len() as u64, Vec::new());
                if names.iter().any(|name| !name.is_empty()) {
                    let label = |(unit, name): (usize, &&str)| match *name {
                        "" => pool.unit_name(unit),
                        name => name.into(),
                    };
                    pool.labels = names.iter().enumerate().map(label).collect();
                }
            }
        }
        network.tidy();
        *self = self.without_patterns();
        self.set_network(network)?;

        let bit = |row: usize, variable: usize| row >> (count - 1 - variable) & 1 == 1;
        let mut patterns = Vec::with_capacity(1 << count);
        for first in (0..1 << count).step_by(MOST_ROWS) {
            let rows = MOST_ROWS.min(1 << count);
            let column = |variable: usize| table_of(rows, &|row| bit(first + row, variable));
            let inputs: Vec<(&str, Table)> = variables.iter().copied().zip((0..count).map(column)).collect();
            let outputs = expressions.iter().map(|e| e.table(&inputs, rows)).collect::<Result<Vec<_>>>()?;
            patterns.extend((0..rows).map(|row| Pattern {
                name: format!("p{:0count$b}", first + row),
                input: inputs.iter().map(|&(_, table)| f64::from(holds(table, row))).collect(),
                target: outputs.iter().map(|&table| Some(f64::from(holds(table, row)))).collect(),
                start: false,
            }));
        }
        self.patterns = Arc::new(patterns);
        Ok(())
    }
}
