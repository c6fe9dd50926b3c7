//! Which typed numbers count as right, and which common mistake gives a wrong one.
//!
//! Both come from working the number's own arithmetic again, as a person with a pencil might.

use serde::Serialize;
use tsify::Tsify;

use super::Measured;
use crate::analysis::explain::{ExplainRequest, Explanation, Operation, Term};
use crate::analysis::subject::{Notation, Quantity, Subject};
use crate::engine::Lab;
use crate::project::BIAS;

/// Every answer may be off by this share of itself.
const SLACK: f64 = 0.005;
/// Shortened operands excuse no more than this share.
const MOST_DRIFT: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Slip {
    Sign,
    /// The sign that the quantity has in the other notation.
    Notation,
    /// f′ left out.
    Slope,
    Bias,
    Double,
    Half,
    /// The net input, where the activation was asked for.
    Unsquashed,
    /// Within a fifth of the answer.
    Close,
}

type Cut = fn(f64) -> f64;

/// To two decimals, or to two significant digits where that keeps more.
fn shortened(value: f64, cut: Cut) -> f64 {
    let decimals = (1.0 - libm::log10(value.abs()).floor()).clamp(2.0, 300.0);
    let scale = libm::pow(10.0, decimals);
    cut(value * scale * (1.0 + 1e-12)) / scale
}

/// A term's value when its numbers are read by `read`.
fn rework(term: &Term, read: &dyn Fn(&Term) -> f64) -> f64 {
    let parts: Vec<f64> = term.parts.iter().map(|part| rework(part, read)).collect();
    match term.op {
        Operation::Sum => parts.iter().sum(),
        Operation::Product => parts.iter().product(),
        Operation::Difference => parts[0] - parts[1],
        Operation::Quotient => parts[0] / parts[1],
        Operation::Negative => -parts[0],
        Operation::Square => parts[0] * parts[0],
        Operation::Exp => libm::exp(parts[0]),
        Operation::Tanh => libm::tanh(parts[0]),
        Operation::Rectify => parts[0].max(0.0),
        Operation::Step => f64::from(parts[0] > 0.0),
        _ => read(term),
    }
}

fn kind_of(term: &Term) -> Option<Quantity> {
    term.subject.as_ref().filter(|_| term.op == Operation::Subject).map(|subject| subject.kind)
}

/// The results of working from figures that are rounded, or truncated as the handbook's are.
fn pencil_results(term: &Term) -> Vec<f64> {
    let ways: [Cut; 3] = [f64::trunc, f64::round, |value| value];
    let work = |weights: Cut, others: Cut| {
        rework(term, &|number| match (number.op, kind_of(number)) {
            (Operation::Complement, _) => 1.0 - shortened(1.0 - number.value, others),
            (_, Some(Quantity::Weight)) => shortened(number.value, weights),
            (_, Some(Quantity::Net | Quantity::Act)) => shortened(number.value, others),
            _ => number.value,
        })
    };
    ways.iter().flat_map(|&weights| ways.map(|others| work(weights, others))).collect()
}

/// Whether `typed` lies among the results, or those results shortened.
fn is_among(typed: f64, results: &[f64]) -> bool {
    let all = results.iter().flat_map(|&x| [x, shortened(x, f64::trunc), shortened(x, f64::round)]);
    let (low, high) =
        all.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)));
    let is_count = low == high && low.fract() == 0.0;
    let slack = if is_count { 0.0 } else { SLACK * typed.abs() } + 1e-12;
    low - slack <= typed && typed <= high + slack
}

pub(super) fn is_near(typed: f64, value: f64) -> bool {
    is_among(typed, &[value])
}

impl Measured {
    pub(super) fn accepts(&self, typed: f64) -> bool {
        let mut results = self.explanation.as_ref().map_or(Vec::new(), |it| pencil_results(&it.term));
        results.retain(|result| (result - self.value).abs() <= MOST_DRIFT * self.value.abs());
        results.push(self.value);
        is_among(typed, &results)
    }

    fn notation(&self) -> Notation {
        if self.derivative { Notation::Derivative } else { Notation::Delta }
    }

    /// The mistake that would give a wrong number, if a common one does.
    pub(super) fn slip(&self, lab: &Lab, typed: f64) -> Option<Slip> {
        if self.accepts(-typed) {
            let flips = self.subject.as_ref().is_some_and(|it| it.sign(Notation::Derivative) < 0.0);
            return Some(if flips { Slip::Notation } else { Slip::Sign });
        }
        let pencil = Pencil { lab, notation: self.notation() };
        let reworked = self.explanation.iter().flat_map(|it| pencil.slips(&it.term));
        let net = self.subject.as_ref().filter(|it| it.kind == Quantity::Act);
        let net =
            net.and_then(|it| pencil.explain(it, Quantity::Net)?.value).map(|net| (Slip::Unsquashed, net));
        let matches = |value: f64| is_near(typed, value) || (typed - value).abs() <= 0.03 * value.abs();
        let is_mistake = |value: f64| !self.accepts(value);
        let found = reworked.chain(net).find(|&(_, value)| is_mistake(value) && matches(value));
        found.map(|(slip, _)| slip).or_else(|| {
            let scaled = |factor: f64| self.accepts(typed / factor) || self.accepts(-typed / factor);
            let is_close = (typed - self.value).abs() < 0.2 * self.value.abs() && self.value.fract() != 0.0;
            let tests = [(Slip::Double, scaled(2.0)), (Slip::Half, scaled(0.5)), (Slip::Close, is_close)];
            tests.into_iter().find_map(|(slip, found)| found.then_some(slip))
        })
    }
}

/// Works arithmetic again with something left out.
struct Pencil<'a> {
    lab: &'a Lab,
    notation: Notation,
}

impl Pencil<'_> {
    fn explain(&self, subject: &Subject, kind: Quantity) -> Option<Explanation> {
        let subject = Subject { kind, ..subject.clone() };
        self.lab.explain(&ExplainRequest { subject, notation: self.notation }).ok()
    }

    fn slips(&self, term: &Term) -> [(Slip, f64); 4] {
        [
            (Slip::Bias, self.without_bias(term)),
            (Slip::Slope, self.without_slope(term, true, false)),
            (Slip::Slope, self.without_slope(term, false, true)),
            (Slip::Slope, self.without_slope(term, true, true)),
        ]
    }

    fn without_bias(&self, term: &Term) -> f64 {
        rework(term, &|number| match (&number.subject, kind_of(number)) {
            (Some(weight), Some(Quantity::Weight)) if weight.from == BIAS && !term.parts.is_empty() => 0.0,
            (Some(unit), Some(Quantity::Net)) => {
                self.explain(unit, Quantity::Net).map_or(number.value, |net| self.without_bias(&net.term))
            }
            _ => number.value,
        })
    }

    /// Leaves f′ out of the term's `own` factors, or out of the `deltas` that it is made from.
    fn without_slope(&self, term: &Term, own: bool, deltas: bool) -> f64 {
        rework(term, &|number| {
            let opened = |kind| self.explain(number.subject.as_ref()?, kind);
            let changed = match (number.op, kind_of(number)) {
                // In place of 1 − a, this cancels the a beside it.
                (Operation::Complement, _) if own => Some(1.0 / (1.0 - number.value)),
                (_, Some(Quantity::Delta)) if deltas => opened(Quantity::Error).and_then(|error| error.value),
                (_, Some(Quantity::Wed)) => {
                    opened(Quantity::Wed).map(|wed| self.without_slope(&wed.term, own, deltas))
                }
                _ => None,
            };
            changed.unwrap_or(number.value)
        })
    }
}
