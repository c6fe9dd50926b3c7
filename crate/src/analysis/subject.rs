//! Names one of the lab's numbers, and reads it.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::engine::testing::Trial;
use crate::engine::{Lab, PatternSet};
use crate::error::ensure;
use crate::project::{BIAS, Role, WeightRef};
use crate::{Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Quantity {
    Net,
    Act,
    Target,
    Error,
    Delta,
    Weight,
    /// One pattern's share of a weight's wed: δ_i a_j.
    Share,
    /// A weight's wed at the next update.
    Wed,
    /// The next Δw.
    Change,
    Pss,
    /// The tss of a test.
    #[default]
    Tss,
}

/// The handbook's deltas, or the derivatives of E = ½ Σ (y − O)² with thresholds for biases.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    #[default]
    Delta,
    Derivative,
}

/// A unit's quantities take `pool` and `unit`; a weight's take `from`, `to`, `receiver` and `sender`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(
    deny_unknown_fields,
    expecting = "an object such as { kind: \"delta\", pool: \"output\", unit: 0, pattern: 3 }"
)]
pub struct Subject {
    pub kind: Quantity,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub pool: String,
    #[serde(default)]
    pub unit: usize,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub from: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub to: String,
    #[serde(default)]
    pub receiver: usize,
    #[serde(default)]
    pub sender: usize,
    #[serde(default)]
    pub pattern: usize,
    #[serde(default)]
    pub set: PatternSet,
}

impl Quantity {
    pub fn is_of_unit(self) -> bool {
        matches!(self, Self::Net | Self::Act | Self::Target | Self::Error | Self::Delta)
    }

    pub fn is_of_weight(self) -> bool {
        matches!(self, Self::Weight | Self::Share | Self::Wed | Self::Change)
    }

    pub fn is_of_trial(self) -> bool {
        self.is_of_unit() || matches!(self, Self::Share | Self::Pss)
    }
}

impl Subject {
    /// A quantity of a unit, in the same trial as this subject.
    pub fn of_unit(&self, kind: Quantity, pool: &str, unit: usize) -> Self {
        Self { kind, pool: pool.into(), unit, pattern: self.pattern, set: self.set, ..Self::default() }
    }

    /// A quantity of a weight, in the same trial as this subject.
    pub fn of_weight(&self, kind: Quantity, WeightRef { from, to, receiver, sender }: WeightRef) -> Self {
        Self { kind, from, to, receiver, sender, pattern: self.pattern, set: self.set, ..Self::default() }
    }

    pub fn weight(&self) -> WeightRef {
        WeightRef {
            from: self.from.clone(),
            to: self.to.clone(),
            receiver: self.receiver,
            sender: self.sender,
        }
    }

    /// What the engine's value is multiplied by in a notation: ∂E/∂x = −δ, ∂E/∂w = −wed and θ = −bias.
    pub fn sign(&self, notation: Notation) -> f64 {
        use Quantity::*;
        let is_slope = matches!(self.kind, Error | Delta | Share | Wed);
        let is_threshold = self.kind.is_of_weight() && self.from == BIAS;
        if notation == Notation::Derivative && is_slope != is_threshold { -1.0 } else { 1.0 }
    }

    /// The value in a trial, for a quantity that has one there. `None` is a "don't care" target.
    pub fn value_in(&self, trial: &Trial) -> Option<f64> {
        let pool = || &trial.pools[&self.pool];
        match self.kind {
            Quantity::Net => Some(pool().net[self.unit]),
            Quantity::Act => Some(pool().act[self.unit]),
            Quantity::Target => pool().target[self.unit],
            Quantity::Error => Some(pool().error[self.unit]),
            Quantity::Delta => Some(pool().delta[self.unit]),
            Quantity::Share => {
                let sent = if self.from == BIAS { 1.0 } else { trial.pools[&self.from].act[self.sender] };
                Some(trial.pools[&self.to].delta[self.receiver] * sent)
            }
            Quantity::Pss => Some(trial.pss),
            Quantity::Weight | Quantity::Wed | Quantity::Change | Quantity::Tss => None,
        }
    }
}

impl Lab {
    /// Checks that this lab has such a number.
    pub fn check_subject(&self, subject: &Subject) -> Result<()> {
        let Subject { kind, pool: name, unit, .. } = subject;
        if kind.is_of_weight() {
            self.table().index(&subject.weight())?;
        }
        if kind.is_of_unit() {
            let pool = self.run().model().network.pool(name);
            let pool =
                pool.ok_or_else(|| Error::new("pool", format!("there is no pool named \"{name}\"")))?;
            ensure!(*unit < pool.size(), "unit", "\"{name}\" has no unit {unit}");
            ensure!(
                *kind == Quantity::Act || pool.role.computes(),
                "kind",
                "\"{name}\" has only activations"
            );
            ensure!(
                *kind != Quantity::Target || pool.role == Role::Output,
                "kind",
                "\"{name}\" has no targets"
            );
        }
        match kind {
            Quantity::Wed | Quantity::Change => self.check_pattern(PatternSet::Train, 0),
            _ if kind.is_of_trial() => self.check_pattern(subject.set, subject.pattern),
            _ => Ok(()),
        }
    }
}
