//! Finds units, weights and patterns by the names that the figures give them.

use crate::analysis::subject::{Quantity, Subject};
use crate::engine::{Lab, PatternSet};
use crate::project::BIAS;
use crate::{Error, Result};

impl Lab {
    /// "A", "hidden 2", "output" for a pool of one, or "item pine" where two pools share a label.
    pub(super) fn unit_named(&self, name: &str) -> Result<(String, usize)> {
        let found = self.run().model().network.pools.iter().find_map(|pool| {
            let rest = name.strip_prefix(&pool.name).and_then(|rest| rest.strip_prefix(' '));
            let labelled = pool.labels.iter().position(|label| label == name || Some(&label[..]) == rest);
            let numbered = rest.and_then(|rest| rest.parse::<usize>().ok()?.checked_sub(1));
            let only = (name == pool.name && pool.size() == 1).then_some(0);
            let unit = labelled.or(numbered).or(only).filter(|&unit| unit < pool.size())?;
            Some((pool.name.clone(), unit))
        });
        found.ok_or_else(|| Error::new("unit", format!("there is none named \"{name}\"")))
    }

    pub(super) fn pattern_named(&self, name: &str) -> Result<usize> {
        let found = self.patterns(PatternSet::Train).iter().position(|pattern| pattern.name == name);
        found.ok_or_else(|| Error::new("pattern", format!("there is none named \"{name}\"")))
    }

    pub(super) fn unit_subject(&self, kind: Quantity, unit: &str, pattern: &str) -> Result<Subject> {
        let (pool, unit) = self.unit_named(unit)?;
        Ok(Subject { kind, pool, unit, pattern: self.pattern_named(pattern)?, ..Subject::default() })
    }

    pub(super) fn weight_subject(&self, kind: Quantity, from: &str, to: &str) -> Result<Subject> {
        let (from, sender) = if from == BIAS { (BIAS.into(), 0) } else { self.unit_named(from)? };
        let (to, receiver) = self.unit_named(to)?;
        Ok(Subject { kind, from, to, receiver, sender, ..Subject::default() })
    }
}
