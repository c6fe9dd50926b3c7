//! Changes to the patterns: splices, and holding some out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::error::ensure;
use crate::project::{Pattern, Project, Role, name_patterns};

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

impl Project {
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
