//! Marks a description of a unit or a network as logic, by truth table. A unit is on above 0.5.

use super::{Mark, Question, Verdict};
use crate::analysis::experiment::logic::{Expr, Literal, Table, holds, simplest, table_of};
use crate::analysis::experiment::solution::UnitLogic;
use crate::engine::{Lab, PatternSet};
use crate::error::ensure;
use crate::formats::logic::Expression;
use crate::{Error, Result};

/// The patterns of a binary problem, as the rows of truth tables.
struct Rows<'a> {
    lab: &'a Lab,
    names: &'a [String],
    inputs: Vec<(&'a str, Table)>,
    count: usize,
}

impl Lab {
    pub(super) fn mark_logic(&self, question: &Question, answer: &str) -> Result<Mark> {
        let solution =
            self.solution().ok_or_else(|| Error::new("logic", "the problem must be small and binary"))?;
        let rows = Rows::new(self, &solution.inputs);
        let (unit, hidden) = if question.answer == "network" {
            ensure!(solution.outputs.len() == 1, "logic", "the network must have one output");
            let tables = solution.hidden.iter().map(|unit| rows.cut(unit));
            (&solution.outputs[0], tables.filter(|&table| table != 0 && table != rows.all()).collect())
        } else {
            let (pool, unit) = self.unit_named(&question.answer)?;
            let mut units = solution.hidden.iter().chain(&solution.outputs);
            let found = units.find(|it| it.pool == pool && it.unit == unit);
            (found.ok_or_else(|| Error::new("logic", "an input computes nothing"))?, Vec::new())
        };
        let Some(model) = rows.describe(rows.cut(unit), &hidden) else {
            let remark = "These hidden units are too graded to be put as logic. Try another run.";
            return Ok(Mark::saying(Verdict::Unready, remark));
        };
        for known in &question.unlike {
            if rows.bracketed(known).is_ok_and(|tables| is_same_set(&tables, &hidden)) {
                let remark = format!("This run has the same hidden units as {known}. Find a different one.");
                return Ok(Mark::saying(Verdict::Unready, remark));
            }
        }
        let mark = rows.mark(answer, rows.cut(unit), &hidden).unwrap_or_else(|error| {
            Mark::saying(Verdict::Unreadable, format!("That cannot be read as logic: {}.", error.cause))
        });
        Ok(Mark { model: Some(model), ..mark })
    }
}

fn is_same_set(these: &[Table], those: &[Table]) -> bool {
    these.iter().all(|table| those.contains(table)) && those.iter().all(|table| these.contains(table))
}

/// Each literal, and its negation.
fn with_negations(literals: Vec<Literal>) -> Vec<Literal> {
    let negate = |it: &Literal| Literal { expr: it.expr.clone().negated(), table: !it.table };
    let negations: Vec<Literal> = literals.iter().map(negate).collect();
    literals.into_iter().chain(negations).collect()
}

impl<'a> Rows<'a> {
    fn new(lab: &'a Lab, names: &'a [String]) -> Self {
        let patterns = lab.patterns(PatternSet::Train);
        let table = |input: usize| table_of(patterns.len(), &|row| patterns[row].input[input] == 1.0);
        let inputs = names.iter().enumerate().map(|(input, name)| (&name[..], table(input))).collect();
        Self { lab, names, inputs, count: patterns.len() }
    }

    fn all(&self) -> Table {
        table_of(self.count, &|_| true)
    }

    fn cut(&self, unit: &UnitLogic) -> Table {
        table_of(self.count, &|row| unit.act[row] > 0.5)
    }

    fn table(&self, text: &str) -> Result<Table> {
        Expression::parse(text)?.table(&self.inputs, self.count)
    }

    /// The table of each part in square brackets.
    fn bracketed(&self, text: &str) -> Result<Vec<Table>> {
        let parts = text.split('[').skip(1).filter_map(|rest| rest.split_once(']'));
        parts.map(|(inside, _)| self.table(inside)).collect()
    }

    /// An expression for a table: in terms of the hidden units if there are any, else of the inputs.
    fn describe(&self, table: Table, hidden: &[Table]) -> Option<String> {
        let inputs =
            self.inputs.iter().enumerate().map(|(at, &(_, table))| Literal { expr: Expr::Input(at), table });
        let inputs = with_negations(inputs.collect());
        let express = |table: Table, literals: &[Literal]| simplest(table, self.all() & !table, literals);
        let unit =
            |&table: &Table| Some(Literal { expr: Expr::Unit(Box::new(express(table, &inputs)?)), table });
        let units = with_negations(hidden.iter().map(unit).collect::<Option<_>>()?);
        Some(express(table, if hidden.is_empty() { &inputs } else { &units })?.written(self.names))
    }

    fn mark(&self, answer: &str, wanted: Table, hidden: &[Table]) -> Result<Mark> {
        let table = self.table(answer)?;
        let wrong = |remark: String| Ok(Mark::saying(Verdict::Wrong, remark));
        if !hidden.is_empty() {
            let parts = self.bracketed(answer)?;
            if parts.is_empty() {
                return wrong("Put what each hidden unit computes in square brackets.".into());
            }
            if let Some(at) = parts.iter().position(|part| !hidden.contains(part)) {
                let opposite = hidden.contains(&(self.all() & !parts[at]));
                let advice = if opposite { " One computes its opposite." } else { "" };
                return wrong(format!("No hidden unit computes what is in bracket {}.{advice}", at + 1));
            }
            if table == wanted && !hidden_decide(&parts, wanted, self.count) {
                return wrong("Build the output from the hidden units, each in its own brackets.".into());
            }
        }
        let Some(row) = (0..self.count).find(|&row| holds(table ^ wanted, row)) else {
            return Ok(Mark::of(true));
        };
        let name = &self.lab.patterns(PatternSet::Train)[row].name;
        let (yours, its) = if holds(table, row) { ("true", "off") } else { ("false", "on") };
        let unit = if hidden.is_empty() { "unit" } else { "output" };
        wrong(format!("For {name} your expression is {yours}, but the {unit} is {its}."))
    }
}

/// Whether patterns that the parts cannot tell apart always have the same output.
fn hidden_decide(parts: &[Table], output: Table, rows: usize) -> bool {
    let differ = |table: Table, a: usize, b: usize| holds(table, a) != holds(table, b);
    (0..rows).all(|a| (0..a).all(|b| !differ(output, a, b) || parts.iter().any(|&part| differ(part, a, b))))
}
