//! Finds a short expression for a truth table.
//!
//! Each row's term is widened as far as it can be, then terms that others make needless are dropped: the
//! "expand" and "irredundant" steps of Espresso. For the full table of a threshold unit that is the minimum.

use super::{Expr, MOST_ROWS, Table, holds, insert_sorted};

/// Something that an expression may mention.
pub struct Literal {
    pub expr: Expr,
    pub table: Table,
}

/// Indices of literals.
type Term = Vec<usize>;

/// An expression that holds in the rows of `on` and in none of `off`; other rows do not matter. It uses the
/// literals as they are, never negated, and prefers the earlier ones. `None` if they do not suffice.
pub fn simplest(on: Table, off: Table, literals: &[Literal]) -> Option<Expr> {
    if on == 0 || off == 0 {
        return Some(Expr::Constant(on != 0));
    }
    let products = cover(on, off, &|literal| literals[literal].table, literals.len())?;
    let sums = cover(off, on, &|literal| !literals[literal].table, literals.len())?;
    let exprs = |term: &Term| term.iter().map(|&literal| literals[literal].expr.clone()).collect();
    let length = |terms: &[Term]| terms.iter().map(Vec::len).sum::<usize>();
    let (terms, is_sum) = if length(&sums) < length(&products) { (sums, false) } else { (products, true) };

    let used: Term = (0..literals.len()).filter(|at| terms.iter().any(|term| term.contains(at))).collect();
    if used.len() < length(&terms)
        && let Some(least) = quorum(on, off, &used, literals)
    {
        let parts = sorted(exprs(&used));
        return Some(match negated_inputs(&parts) {
            Some(inputs) => Expr::AtMost(inputs.len() - least, inputs),
            None => Expr::AtLeast(least, parts),
        });
    }
    Some(joined(terms.iter().map(|term| joined(exprs(term), !is_sum)).collect(), is_sum))
}

/// Conjunctions that between them hold in all of `on`, and never in `off`.
fn cover(on: Table, off: Table, table: &dyn Fn(usize) -> Table, literals: usize) -> Option<Vec<Term>> {
    let rows_of = |term: &Term| term.iter().fold(on | off, |rows, &literal| rows & table(literal));
    let covered = |terms: &[Term]| terms.iter().fold(0, |rows, term| rows | rows_of(term));
    let mut terms: Vec<Term> = Vec::new();
    let mut left = on;
    while left != 0 {
        let row = left.trailing_zeros() as usize;
        let mut term: Term = (0..literals).filter(|&literal| holds(table(literal), row)).collect();
        if rows_of(&term) & off != 0 {
            return None;
        }
        drop_needless(&mut term, &|term| rows_of(term) & off == 0);
        left &= !rows_of(&term);
        terms.push(term);
    }
    drop_needless(&mut terms, &|terms| covered(terms) == on);
    Some(terms)
}

/// Takes out each item, the last first, that the list is still good without.
#[inline(never)]
fn drop_needless<T>(items: &mut Vec<T>, is_good: &dyn Fn(&Vec<T>) -> bool) {
    for place in (0..items.len()).rev() {
        let item = items.remove(place);
        if !is_good(items) {
            items.insert(place, item);
        }
    }
}

/// How many of these literals must hold, if their count alone tells `on` from `off`.
fn quorum(on: Table, off: Table, used: &Term, literals: &[Literal]) -> Option<usize> {
    let counts = |rows: Table| {
        let count = |row| used.iter().filter(|&&literal| holds(literals[literal].table, row)).count();
        (0..MOST_ROWS).filter(move |&row| holds(rows, row)).map(count)
    };
    counts(on).min().filter(|&least| counts(off).all(|count| count < least))
}

fn sorted(parts: Vec<Expr>) -> Vec<Expr> {
    let mut list = Vec::new();
    parts.into_iter().for_each(|part| insert_sorted(&mut list, part));
    list
}

/// The inputs, if every part is NOT of one.
fn negated_inputs(parts: &[Expr]) -> Option<Vec<Expr>> {
    let mut inputs = Vec::new();
    for part in parts {
        let (Expr::Not(_), [Expr::Input(input)]) = (part, part.parts()) else { return None };
        inputs.push(Expr::Input(*input));
    }
    Some(inputs)
}

/// The OR of the parts, or their AND. `NOT A OR NOT B` becomes `NOT (A AND B)`, as people say it.
fn joined(parts: Vec<Expr>, is_or: bool) -> Expr {
    let mut parts = sorted(parts);
    if parts.len() == 1 {
        parts.remove(0)
    } else if let Some(inputs) = negated_inputs(&parts) {
        joined(inputs, !is_or).negated()
    } else if is_or {
        Expr::Or(parts)
    } else {
        Expr::And(parts)
    }
}
