//! Problems to work by hand: one pattern forward, backward and into the weights.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::Serialize;
use tsify::Tsify;

use crate::Result;
use crate::engine::Lab;
use crate::error::ensure;
use crate::project::{BIAS, Options, Pattern, Project, Role};

const MOST_WEIGHTS: usize = 30;
const PATTERN: &str = "this pattern";

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Practice {
    /// The problem's lab, saved.
    pub saved: String,
    pub steps: Vec<PracticeStep>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct PracticeStep {
    pub formula: String,
    pub subject: crate::analysis::subject::Subject,
}

impl Lab {
    /// This network with round random weights, one random pattern and a random learning rate.
    pub fn practice(&self, seed: u64) -> Result<Practice> {
        let lab = self.practice_lab(seed)?;
        let step = |formula: String| {
            let subject = lab.evaluate(&formula)?.subject.unwrap_or_default();
            Ok(PracticeStep { formula, subject })
        };
        let steps = lab.practice_formulas(seed).into_iter().map(step).collect::<Result<_>>()?;
        Ok(Practice { saved: lab.save(), steps })
    }

    fn practice_lab(&self, seed: u64) -> Result<Self> {
        let (network, count) = (&self.run().model().network, self.table().count());
        ensure!(
            (1..=MOST_WEIGHTS).contains(&count),
            "practice",
            "the network may have 1 to {MOST_WEIGHTS} weights"
        );
        let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut pick = |choices: &[f64]| choices[(generator.next_u64() % choices.len() as u64) as usize];
        let sizes = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.5];
        let weights: Vec<f64> = (0..count).map(|_| pick(&sizes) * pick(&[1.0, -1.0])).collect();
        let pattern = Pattern {
            name: PATTERN.into(),
            input: (0..network.units_of(Role::Input)).map(|_| pick(&[1.0, 1.0, 0.5, -1.0])).collect(),
            target: (0..network.units_of(Role::Output)).map(|_| Some(pick(&[0.0, 1.0]))).collect(),
            ..Pattern::default()
        };
        Self::new(Project {
            patterns: Arc::new(vec![pattern]),
            test_patterns: Arc::default(),
            options: Options { lrate: pick(&[0.1, 0.2, 0.5, 1.0]), momentum: 0.0, ..Options::default() },
            start: Arc::new(self.table().matrices(&weights)),
            ..self.project()
        })
    }

    /// Every net input and activation, every delta, then the change of one weight in each projection.
    fn practice_formulas(&self, seed: u64) -> Vec<String> {
        let name =
            |pool: &str, unit: usize| if pool == BIAS { BIAS.into() } else { format!("{pool} {}", unit + 1) };
        let pools = || self.run().model().network.pools.iter().filter(|pool| pool.role.computes());
        let mut formulas = Vec::new();
        for (pool, kinds) in pools()
            .map(|pool| (pool, &["net", "act"][..]))
            .chain(pools().rev().map(|pool| (pool, &["delta"][..])))
        {
            for unit in 0..pool.size() {
                formulas.extend(
                    kinds.iter().map(|kind| format!("{kind}({}, {PATTERN})", name(&pool.name, unit))),
                );
            }
        }
        for block in self.table().blocks.iter().rev() {
            let weight = self.table().weight(block.offset + (seed % block.range().len() as u64) as usize);
            formulas.push(format!(
                "change({}, {})",
                name(&weight.from, weight.sender),
                name(&weight.to, weight.receiver)
            ));
        }
        formulas
    }
}
