//! Logic expressions as people type them: `A and not B`, `(x | y) & !z`, `A ⊕ B`. It also reads all
//! that the lab writes, such as `[A OR B] AND NOT AT LEAST 2 OF (A, B, C)`.

use std::ops::RangeInclusive;

use crate::analysis::experiment::logic::{Table, holds, table_of};
use crate::error::ensure;
use crate::{Error, Result};

const MOST_TOKENS: usize = 300;

/// An operator's spellings, and its value for 00, 01, 10 and 11.
type Operator = (&'static [&'static str], [bool; 4]);

/// From the loosest to the tightest.
const LEVELS: [&[Operator]; 5] = [
    &[(&["iff", "<->", "<=>", "==", "↔", "≡"], [true, false, false, true])],
    &[(&["implies", "->", "=>", "→"], [true, true, false, true])],
    &[(&["or", "||", "|", "+", "∨"], [false, true, true, true]), (&["nor"], [true, false, false, false])],
    &[(&["xor", "^", "!=", "⊕"], [false, true, true, false]), (&["xnor"], [true, false, false, true])],
    &[
        (&["and", "&&", "&", "*", "∧", "·"], [false, false, false, true]),
        (&["nand"], [true, true, true, false]),
    ],
];
/// The level whose chains group from the right.
const IMPLIES: usize = 1;
const NOT: [&str; 4] = ["not", "!", "~", "¬"];

#[derive(Debug, Clone, PartialEq)]
pub enum Expression {
    Constant(bool),
    Variable(String),
    Binary([bool; 4], Box<[Expression; 2]>),
    /// True if the number of true parts is in the range. NOT is a count of 0.
    Count(RangeInclusive<usize>, Vec<Expression>),
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self> {
        let tokens = tokens(text);
        ensure!(tokens.len() <= MOST_TOKENS, "expression", "it is over the limit of {MOST_TOKENS} symbols");
        let mut parser = Parser { rest: &tokens };
        let expression = parser.level(0)?;
        if parser.rest.is_empty() { Ok(expression) } else { Err(parser.expected("an operator such as and")) }
    }

    /// Every variable, as often as it appears.
    pub fn variables(&self) -> Vec<&str> {
        match self {
            Self::Variable(name) => vec![name],
            _ => self.parts().iter().flat_map(Self::variables).collect(),
        }
    }

    /// Its truth table over so many rows, given each variable's.
    pub fn table(&self, inputs: &[(&str, Table)], rows: usize) -> Result<Table> {
        let parts = self.parts().iter().map(|part| part.table(inputs, rows)).collect::<Result<Vec<_>>>()?;
        let count = |row: usize| parts.iter().filter(|&&part| holds(part, row)).count();
        Ok(match self {
            Self::Constant(value) => table_of(rows, &|_| *value),
            Self::Variable(name) => {
                let input = inputs.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
                input.ok_or_else(|| Error::new("expression", format!("there is no input named {name}")))?.1
            }
            Self::Binary(values, _) => table_of(rows, &|row| {
                values[2 * usize::from(holds(parts[0], row)) + usize::from(holds(parts[1], row))]
            }),
            Self::Count(allowed, _) => table_of(rows, &|row| allowed.contains(&count(row))),
        })
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Variable(_) => &[],
            Self::Binary(_, sides) => &sides[..],
            Self::Count(_, parts) => parts,
        }
    }
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn spellings() -> impl Iterator<Item = &'static str> {
    LEVELS.into_iter().flatten().flat_map(|(spellings, _)| spellings.iter().copied())
}

fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next().filter(|_| tokens.len() <= MOST_TOKENS) {
        let length = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            spellings().find(|symbol| rest.starts_with(symbol)).map_or(first.len_utf8(), str::len)
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

struct Parser<'a> {
    rest: &'a [&'a str],
}

impl Parser<'_> {
    fn take(&mut self, spellings: &[&str]) -> bool {
        let found =
            self.rest.first().is_some_and(|next| spellings.iter().any(|s| s.eq_ignore_ascii_case(next)));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn expected(&self, what: &str) -> Error {
        let found = self.rest.first().map_or("the end".into(), |token| format!("\"{token}\""));
        Error::new("expression", format!("expected {what}, found {found}"))
    }

    fn level(&mut self, level: usize) -> Result<Expression> {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.level(level + 1)?;
        while let Some((_, table)) = operators.iter().find(|(spellings, _)| self.take(spellings)) {
            let right = self.level(if level == IMPLIES { level } else { level + 1 })?;
            left = Expression::Binary(*table, Box::new([left, right]));
        }
        Ok(left)
    }

    fn require(&mut self, token: &str) -> Result<()> {
        if self.take(&[token]) { Ok(()) } else { Err(self.expected(&format!("\"{token}\""))) }
    }

    /// What follows "at" in `at least 2 of (A, B, C)`.
    fn count(&mut self) -> Result<Expression> {
        let least = self.take(&["least"]);
        if !least && !self.take(&["most"]) {
            return Err(self.expected("\"least\" or \"most\""));
        }
        let bound = self
            .rest
            .first()
            .and_then(|token| token.parse().ok())
            .ok_or_else(|| self.expected("a number"))?;
        self.rest = &self.rest[1..];
        self.require("of")?;
        self.require("(")?;
        let mut parts = vec![self.level(0)?];
        while self.take(&[","]) {
            parts.push(self.level(0)?);
        }
        self.require(")")?;
        Ok(Expression::Count(if least { bound..=usize::MAX } else { 0..=bound }, parts))
    }

    fn operand(&mut self) -> Result<Expression> {
        if self.take(&NOT) {
            return Ok(Expression::Count(0..=0, vec![self.operand()?]));
        }
        for (open, close) in [("(", ")"), ("[", "]")] {
            if self.take(&[open]) {
                let inner = self.level(0)?;
                return self.require(close).map(|()| inner);
            }
        }
        if self.take(&["at"]) {
            return self.count();
        }
        for (value, spellings) in [(false, ["0", "false"]), (true, ["1", "true"])] {
            if self.take(&spellings) {
                return Ok(Expression::Constant(value));
            }
        }
        match self.rest {
            [name, rest @ ..]
                if name.starts_with(char::is_alphabetic)
                    && !spellings().any(|s| s.eq_ignore_ascii_case(name)) =>
            {
                self.rest = rest;
                Ok(Expression::Variable((*name).into()))
            }
            _ => Err(self.expected("a variable such as A")),
        }
    }
}
