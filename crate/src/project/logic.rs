//! Logic expressions as people type them: `A and not B`, `(x | y) & !z`, `A ⊕ B`.

use crate::error::ensure;
use crate::{Error, Result};

const MOST_TOKENS: usize = 500;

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
    Not(Box<Expression>),
    Binary([bool; 4], Box<[Expression; 2]>),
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
            Self::Constant(_) => Vec::new(),
            Self::Variable(name) => vec![name],
            Self::Not(inner) => inner.variables(),
            Self::Binary(_, sides) => sides.iter().flat_map(Self::variables).collect(),
        }
    }

    pub fn evaluate(&self, value_of: &dyn Fn(&str) -> bool) -> bool {
        match self {
            Self::Constant(value) => *value,
            Self::Variable(name) => value_of(name),
            Self::Not(inner) => !inner.evaluate(value_of),
            Self::Binary(table, sides) => {
                table[sides.iter().fold(0, |row, side| 2 * row + usize::from(side.evaluate(value_of)))]
            }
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

    fn operand(&mut self) -> Result<Expression> {
        if self.take(&NOT) {
            return Ok(Expression::Not(Box::new(self.operand()?)));
        }
        if self.take(&["("]) {
            let inner = self.level(0)?;
            return if self.take(&[")"]) { Ok(inner) } else { Err(self.expected("\")\"")) };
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
