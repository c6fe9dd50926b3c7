//! The arithmetic behind a number. Every term is read from the engine, and so is the result.

mod term;
mod units;
mod weights;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use term::{Operation, Term};
pub use weights::{Check, Upcoming};

use super::subject::{Notation, Quantity, Subject};
use crate::Result;
use crate::engine::Lab;
use crate::engine::testing::Trial;

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with a subject")]
pub struct ExplainRequest {
    pub subject: Subject,
    #[serde(default)]
    pub notation: Notation,
}

/// Which formula applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Rule {
    /// An input, a target or a weight: there is nothing below it.
    Given,
    Cleared,
    Context,
    Net,
    Logistic,
    Linear,
    Tanh,
    Relu,
    Threshold,
    Softmax,
    HiddenError,
    OutputError,
    HiddenDelta,
    OutputDelta,
    CrossEntropyDelta,
    SoftmaxDelta,
    Share,
    Wed,
    LinkedWed,
    Frozen,
    Change,
    Pss,
    Tss,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Explanation {
    pub rule: Rule,
    /// The engine's own value, in the notation asked for. `null` is a "don't care" target.
    pub value: Option<f64>,
    /// The formula with this network's numbers.
    pub term: Term,
    /// For a share of a wed: the same slope, by nudging the weight.
    pub check: Option<Check>,
    /// For a weight change: the weight before and after it, clipping included.
    pub outcome: Option<(f64, f64)>,
}

/// A lab, with one pattern on it, seen in one notation.
struct Explainer<'a> {
    lab: &'a Lab,
    notation: Notation,
    weights: Vec<f64>,
    trial: Option<Trial>,
}

impl Lab {
    pub fn explain(&self, ExplainRequest { subject, notation }: &ExplainRequest) -> Result<Explanation> {
        self.check_subject(subject).map_err(|error| error.within("subject"))?;
        let trial =
            subject.kind.is_of_trial().then(|| self.trial(subject.set, subject.pattern)).transpose()?;
        let explainer = Explainer { lab: self, notation: *notation, weights: self.run().weights(), trial };
        let (rule, term) = match subject.kind {
            Quantity::Weight | Quantity::Target => (Rule::Given, explainer.leaf(subject.clone())),
            Quantity::Net => (Rule::Net, explainer.net(subject)),
            Quantity::Act => explainer.act(subject)?,
            Quantity::Error => explainer.error(subject),
            Quantity::Delta => explainer.delta(subject),
            Quantity::Pss => (Rule::Pss, explainer.pss(subject)),
            Quantity::Tss => return Ok(explainer.tss(subject)),
            Quantity::Share => return Ok(explainer.share(subject)),
            Quantity::Wed | Quantity::Change => return Ok(explainer.next_update(subject)),
        };
        Ok(Explanation::new(rule, explainer.value(subject), term))
    }
}

impl Explanation {
    fn new(rule: Rule, value: Option<f64>, term: Term) -> Self {
        Self { rule, value: value.map(|value| value + 0.0), term, check: None, outcome: None }
    }
}

impl Explainer<'_> {
    fn in_deltas(&self) -> bool {
        self.notation == Notation::Delta
    }

    fn trial(&self) -> &Trial {
        self.trial.as_ref().expect("a quantity of a trial is explained with that trial")
    }

    /// A weight, or a number of the trial, in this notation.
    fn value(&self, subject: &Subject) -> Option<f64> {
        let value = match subject.kind {
            Quantity::Weight => self.weights[self.index(subject)],
            _ => subject.value_in(self.trial())?,
        };
        Some(subject.sign(self.notation) * value)
    }

    fn index(&self, weight: &Subject) -> usize {
        self.lab.table().index(&weight.weight()).expect("subjects are checked on the way in")
    }

    fn leaf(&self, subject: Subject) -> Term {
        Term::number(Operation::Subject, self.value(&subject).unwrap_or_default()).about(subject)
    }

    /// A term for a number that the engine gave in delta notation.
    fn known(&self, subject: Subject, value: f64) -> Term {
        Term::number(Operation::Subject, subject.sign(self.notation) * value).about(subject)
    }

    fn tss(&self, subject: &Subject) -> Explanation {
        let test = self.lab.outputs(subject.set);
        let pss = |pattern: usize| {
            self.known(Subject { kind: Quantity::Pss, pattern, ..subject.clone() }, test.pss[pattern])
        };
        Explanation::new(Rule::Tss, Some(test.tss), Term::sum(Term::largest(&test.pss, &pss)))
    }
}
