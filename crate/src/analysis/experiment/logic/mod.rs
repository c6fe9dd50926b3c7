//! Logic expressions, their truth tables, and how they are written.

mod simplify;

pub use simplify::{Literal, simplest};

/// A truth table: bit n says whether something holds in pattern n.
pub type Table = u128;

pub const MOST_ROWS: usize = Table::BITS as usize;

/// The table of the rows for which `holds` does.
#[inline(never)]
pub fn table_of(rows: usize, holds: &dyn Fn(usize) -> bool) -> Table {
    (0..rows).rev().fold(0, |table, row| table << 1 | Table::from(holds(row)))
}

#[inline(never)]
pub fn holds(table: Table, row: usize) -> bool {
    table >> row & 1 == 1
}

/// The order of the variants is the order in which the parts of an expression are written.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expr {
    Constant(bool),
    Input(usize),
    /// What one hidden unit computes. It is written in square brackets.
    Unit(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    AtLeast(usize, Vec<Expr>),
    AtMost(usize, Vec<Expr>),
    Not(Box<Expr>),
}

impl Expr {
    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Input(_) => &[],
            Self::Unit(inner) | Self::Not(inner) => std::slice::from_ref(inner),
            Self::And(parts) | Self::Or(parts) | Self::AtLeast(_, parts) | Self::AtMost(_, parts) => parts,
        }
    }

    /// How many times an input is mentioned.
    pub fn size(&self) -> usize {
        usize::from(matches!(self, Self::Input(_))) + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// Its truth table, given that of each input.
    pub fn table(&self, inputs: &[Table], rows: usize) -> Table {
        let parts: Vec<Table> = self.parts().iter().map(|part| part.table(inputs, rows)).collect();
        table_of(rows, &|row| {
            let count = parts.iter().filter(|&&part| holds(part, row)).count();
            match self {
                Self::Constant(value) => *value,
                Self::Input(input) => holds(inputs[*input], row),
                Self::Unit(_) | Self::And(_) => count == parts.len(),
                Self::Or(_) => count > 0,
                Self::AtLeast(least, _) => count >= *least,
                Self::AtMost(most, _) => count <= *most,
                Self::Not(_) => count == 0,
            }
        })
    }

    /// In the handbook's style: `[A OR B] AND NOT [A AND B]`. NOT binds tightest, and any mixture of AND
    /// and OR has parentheses.
    pub fn written(&self, names: &[String]) -> String {
        let mut text = String::new();
        self.write(names, false, &mut text);
        text
    }

    fn write(&self, names: &[String], nested: bool, text: &mut String) {
        let (open, close) = if nested { ("(", ")") } else { ("", "") };
        let (open, between, close) = match self {
            Self::Constant(value) => (if *value { "TRUE" } else { "FALSE" }, "", ""),
            Self::Input(input) => (names[*input].as_str(), "", ""),
            Self::Unit(_) => ("[", "", "]"),
            Self::And(_) => (open, " AND ", close),
            Self::Or(_) => (open, " OR ", close),
            Self::AtLeast(count, _) | Self::AtMost(count, _) => {
                let bound = if matches!(self, Self::AtLeast(..)) { "LEAST" } else { "MOST" };
                text.push_str(&format!("AT {bound} {count} OF "));
                ("(", ", ", ")")
            }
            Self::Not(_) => ("NOT ", "", ""),
        };
        text.push_str(open);
        for (index, part) in self.parts().iter().enumerate() {
            text.push_str(if index > 0 { between } else { "" });
            part.write(names, !matches!(self, Self::Unit(_)), text);
        }
        text.push_str(close);
    }
}

/// Adds an expression to a sorted list, unless it is there already.
pub fn insert_sorted(list: &mut Vec<Expr>, expr: Expr) {
    if let Err(place) = list.binary_search(&expr) {
        list.insert(place, expr);
    }
}
