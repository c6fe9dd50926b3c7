//! Formulas over a lab's numbers: `delta(hidden 1, p11)`, `solved and epoch < 100`. True is 1 and false is 0.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{check_length, typed_number};
use crate::analysis::explain::Explanation;
use crate::analysis::subject::Subject;
use crate::engine::Lab;
use crate::{Error, Result};

type Operator = (&'static str, fn(f64, f64) -> f64);

/// From the loosest to the tightest.
const LEVELS: [&[Operator]; 5] = [
    &[("or", |a, b| f64::from(is_true(a) || is_true(b)))],
    &[("and", |a, b| f64::from(is_true(a) && is_true(b)))],
    &[
        ("<=", |a, b| f64::from(a <= b)),
        (">=", |a, b| f64::from(a >= b)),
        ("<", |a, b| f64::from(a < b)),
        (">", |a, b| f64::from(a > b)),
        ("=", |a, b| f64::from((a - b).abs() <= 1e-9)),
    ],
    &[("+", |a, b| a + b), ("-", |a, b| a - b)],
    &[("*", |a, b| a * b), ("/", |a, b| a / b)],
];
const COMPARISONS: usize = 2;
const MOST_DEPTH: usize = 32;

#[derive(Debug, Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with a formula")]
pub struct MeasureRequest {
    pub formula: String,
    /// A script to perform first, on a copy.
    #[serde(default)]
    pub after: String,
}

/// A formula's value. If the formula is one quantity of a unit or weight, its arithmetic too.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Measured {
    /// NaN if it has not been measured.
    pub value: f64,
    pub subject: Option<Subject>,
    /// Whether it is in derivative notation.
    pub derivative: bool,
    pub explanation: Option<Explanation>,
}

impl Measured {
    pub(super) fn plain(value: f64) -> Self {
        Self { value, subject: None, derivative: false, explanation: None }
    }
}

pub(super) fn is_true(value: f64) -> bool {
    value.abs() > 0.0
}

impl Lab {
    pub fn measure(&self, MeasureRequest { formula, after }: &MeasureRequest) -> Result<Measured> {
        self.after(after)?.evaluate(formula)
    }

    pub(super) fn evaluate(&self, formula: &str) -> Result<Measured> {
        check_length("formula", formula)?;
        let mut reader = Reader { lab: self, rest: formula.trim(), depth: 0 };
        let measured = reader.level(0)?;
        if reader.rest.is_empty() { Ok(measured) } else { Err(reader.expected("an operator")) }
    }

    pub(super) fn satisfies(&self, condition: &str) -> Result<bool> {
        Ok(is_true(self.evaluate(condition)?.value))
    }
}

/// Evaluates as it reads.
struct Reader<'a> {
    lab: &'a Lab,
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        taken
    }

    fn expected(&self, what: &str) -> Error {
        let found = if self.rest.is_empty() { "the end".into() } else { format!("\"{}\"", self.rest) };
        Error::new("formula", format!("expected {what}, found {found}"))
    }

    fn close(&mut self) -> Result<()> {
        if self.take(")") { Ok(()) } else { Err(self.expected("\")\"")) }
    }

    fn level(&mut self, level: usize) -> Result<Measured> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.level(level + 1)?;
        while let Some((_, apply)) = operators.iter().find(|(token, _)| self.take(token)) {
            left = Measured::plain(apply(left.value, self.level(level + 1)?.value));
        }
        Ok(left)
    }

    fn nested(&mut self, level: usize) -> Result<f64> {
        crate::error::ensure!(self.depth < MOST_DEPTH, "formula", "it is nested over {MOST_DEPTH} deep");
        self.depth += 1;
        let value = self.level(level)?.value;
        self.depth -= 1;
        Ok(value)
    }

    fn operand(&mut self) -> Result<Measured> {
        let value = if self.take("-") {
            -self.nested(LEVELS.len())?
        } else if self.take("not ") {
            f64::from(!is_true(self.nested(COMPARISONS)?))
        } else if self.rest.starts_with('(') || self.rest.starts_with("abs(") {
            let absolute = self.take("abs");
            self.take("(");
            let inner = self.nested(0)?;
            self.close()?;
            if absolute { inner.abs() } else { inner }
        } else if self.rest.starts_with(char::is_alphabetic) {
            return self.quantity();
        } else {
            let digits = self.take_while(|c| c.is_ascii_digit() || c == '.');
            typed_number(digits).map_err(|_| self.expected("a number or a quantity"))?
        };
        Ok(Measured::plain(value))
    }

    fn quantity(&mut self) -> Result<Measured> {
        let name = self.take_while(|c| c.is_alphabetic() || c == '_');
        let mut arguments = Vec::new();
        if self.take("(") {
            arguments.extend(self.take_while(|c| c != ')').split(',').map(str::trim));
            self.close()?;
        }
        self.lab.quantity(name, &arguments)
    }
}
