//! Changes to the patterns: splices, truth tables, and holding some out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::error::ensure;
use crate::project::logic::{Expression, is_word};
use crate::project::{Network, Pattern, Project, Role, limits, name_patterns};

const MOST_VARIABLES: u64 = 16;
const MOST_EXPRESSIONS: u64 = 64;

/// Removes so many patterns at a place in a list, and inserts others there.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with at, remove and insert")]
pub struct Splice {
    pub at: usize,
    pub remove: usize,
    pub insert: Vec<Pattern>,
}

impl Splice {
    /// The shortest that turns one list into the other.
    pub fn between(old: &[Pattern], new: &[Pattern]) -> Self {
        let at = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let end = old[at..].iter().rev().zip(new[at..].iter().rev()).take_while(|(a, b)| a == b).count();
        Self { at, remove: old.len() - at - end, insert: new[at..new.len() - end].to_vec() }
    }

    pub fn apply(self, patterns: &mut Arc<Vec<Pattern>>) -> Result<()> {
        let (end, count) = (self.at.saturating_add(self.remove), patterns.len());
        ensure!(end <= count, "splice", "there are only {count} patterns");
        let patterns = Arc::make_mut(patterns);
        patterns.splice(self.at..end, self.insert);
        name_patterns(patterns);
        Ok(())
    }
}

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
        let parts = text.split([',', ';', '\n']).filter(|part| !part.trim().is_empty());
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

        let pattern = |row: usize| {
            let bit = |index: usize| row >> (count - 1 - index) & 1 == 1;
            let value_of = |name: &str| variables.iter().position(|&other| other == name).is_some_and(bit);
            Pattern {
                name: format!("p{row:0count$b}"),
                input: (0..count).map(|index| f64::from(bit(index))).collect(),
                target: expressions.iter().map(|e| Some(f64::from(e.evaluate(&value_of)))).collect(),
                start: false,
            }
        };
        self.patterns = Arc::new((0..1 << count).map(pattern).collect());
        Ok(())
    }

    /// Holds this share of all the patterns out for testing: whole sequences, the same share of each class,
    /// and the same ones every time.
    pub fn hold_out(&mut self, share: f64) -> Result<()> {
        ensure!((0.0..1.0).contains(&share), "holdOut", "must be a share from 0 to below 1, such as 0.2");
        let mut all = Arc::unwrap_or_clone(std::mem::take(&mut self.patterns));
        let mut tests = Arc::unwrap_or_clone(std::mem::take(&mut self.test_patterns));
        let sequential = self.network.units_of(Role::Context) > 0;
        if let Some(first) = tests.first_mut() {
            first.start |= sequential;
        }
        all.append(&mut tests);

        let groups: Vec<&[Pattern]> = all.chunk_by(|_, next| sequential && !next.start).collect();
        let class = |index: usize| groups[index][0].target.iter().position(|&target| target == Some(1.0));
        let scattered = |index: usize| (index as u32 + 1).wrapping_mul(0x9E37_79B9).swap_bytes();
        let mut order: Vec<usize> = (0..groups.len()).collect();
        order.sort_by_cached_key(|&index| (class(index), scattered(index)));
        let quota = |rank: usize| (rank as f64 * share + 1e-9) as usize;
        let mut held = vec![false; groups.len()];
        for (rank, &index) in order.iter().enumerate() {
            held[index] = quota(rank + 1) > quota(rank);
        }
        let set = |wanted: bool| {
            let chosen = groups.iter().zip(&held).filter(|(_, held)| **held == wanted);
            Arc::new(chosen.flat_map(|(group, _)| group.iter().cloned()).collect())
        };
        (self.patterns, self.test_patterns) = (set(false), set(true));
        Ok(())
    }
}
