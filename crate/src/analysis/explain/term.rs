//! Arithmetic as a tree, in which every node has its value.

use serde::Serialize;
use tsify::Tsify;

use crate::analysis::subject::Subject;

/// A longer sum shows its largest terms, and the rest as one.
pub const MOST_TERMS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    // Operations on `parts`.
    Sum,
    Product,
    Difference,
    Quotient,
    Negative,
    Square,
    Exp,
    Tanh,
    /// The greater of 0 and its part.
    Rectify,
    /// 1 if its part is above 0, else 0.
    Step,
    // Numbers.
    /// The number that `subject` names.
    Subject,
    Constant,
    /// One minus the activation that `subject` names.
    Complement,
    /// The sum of `count` terms that are too small to show.
    Rest,
    /// The wed of the `count` patterns of this batch that have already been presented.
    SoFar,
    /// What one copy of a linked weight, which `subject` names, adds to their wed.
    Copy,
    /// A softmax pool's largest net input, which is taken out of every power.
    Top,
    TargetSum,
    /// A context unit's value, or that of the unit it copies, at the pattern before.
    Earlier,
    Lrate,
    Momentum,
    Wdecay,
    Flatspot,
    Mu,
    LastChange,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Term {
    pub op: Operation,
    pub value: f64,
    pub parts: Vec<Term>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<Subject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<usize>,
}

impl Term {
    pub fn number(op: Operation, value: f64) -> Self {
        Self { op, value: value + 0.0, parts: Vec::new(), subject: None, count: None }
    }

    pub fn constant(value: f64) -> Self {
        Self::number(Operation::Constant, value)
    }

    pub fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub fn counting(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    fn of(op: Operation, value: f64, parts: Vec<Self>) -> Self {
        Self { parts, ..Self::number(op, value) }
    }

    pub fn sum(mut parts: Vec<Self>) -> Self {
        match parts.len() {
            0 => Self::constant(0.0),
            1 => parts.remove(0),
            _ => Self::of(Operation::Sum, parts.iter().map(|part| part.value).sum(), parts),
        }
    }

    /// The terms of a sum that may be long: the largest in their order, then the rest as one.
    /// `term` is only asked for those that are shown.
    pub fn largest(values: &[f64], term: &dyn Fn(usize) -> Self) -> Vec<Self> {
        let room = if values.len() <= MOST_TERMS { values.len() } else { MOST_TERMS - 1 };
        let shown = crate::analysis::largest(values, room);
        let rest =
            values.iter().enumerate().filter(|(index, _)| !shown.contains(index)).map(|(_, value)| value);
        let rest = (room < values.len())
            .then(|| Self::number(Operation::Rest, rest.sum()).counting(values.len() - room));
        (0..values.len()).filter(|index| shown.contains(index)).map(term).chain(rest).collect()
    }

    pub fn times(self, factor: Self) -> Self {
        let value = self.value * factor.value;
        let factors = |term: Self| if term.op == Operation::Product { term.parts } else { vec![term] };
        Self::of(Operation::Product, value, [factors(self), factors(factor)].concat())
    }

    pub fn minus(self, other: Self) -> Self {
        Self::of(Operation::Difference, self.value - other.value, vec![self, other])
    }

    pub fn over(self, other: Self) -> Self {
        Self::of(Operation::Quotient, self.value / other.value, vec![self, other])
    }

    pub fn negated(self) -> Self {
        Self::of(Operation::Negative, -self.value, vec![self])
    }

    pub fn squared(self) -> Self {
        Self::of(Operation::Square, self.value * self.value, vec![self])
    }

    pub fn exp(self) -> Self {
        Self::of(Operation::Exp, libm::exp(self.value), vec![self])
    }

    pub fn tanh(self) -> Self {
        Self::of(Operation::Tanh, libm::tanh(self.value), vec![self])
    }

    pub fn rectified(self) -> Self {
        Self::of(Operation::Rectify, self.value.max(0.0), vec![self])
    }

    pub fn step(self) -> Self {
        Self::of(Operation::Step, f64::from(u8::from(self.value > 0.0)), vec![self])
    }
}
