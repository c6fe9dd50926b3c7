//! Compares two settings on the same seeds, so that the luck of the start cancels.

use serde::Serialize;
use tsify::Tsify;

use super::batch::Record;
use super::statistics::sign_test;
use crate::Result;
use crate::error::ensure;

/// How many seeds favour each setting.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Contest {
    pub first: usize,
    pub second: usize,
    pub ties: usize,
    /// From the exact two-sided sign test.
    pub p: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Comparison {
    pub count: usize,
    /// Seeds solved under both settings.
    pub both: usize,
    pub neither: usize,
    /// Of those solved under both, how many found the same kind of solution.
    pub alike: usize,
    /// Solved under one setting only. Its p is McNemar's exact test.
    pub solved: Contest,
    /// Solved in fewer epochs. Any solved run beats an unsolved one, and two unsolved ones tie.
    pub sooner: Contest,
    /// Ended with the lower tss.
    pub lower: Contest,
}

/// Both lists are rows of a [`Batch`](super::Batch), for the same seeds in the same order.
pub fn compare(first: &[f64], second: &[f64]) -> Result<Comparison> {
    ensure!(first.len() == second.len(), "runs", "both settings need the same seeds");
    let count = |holds: &dyn Fn(&Record, &Record) -> bool| {
        Record::all(first).zip(Record::all(second)).filter(|(a, b)| holds(a, b)).count()
    };
    let total = count(&|_, _| true);
    let contest = |cost: fn(&Record) -> f64| {
        let (first, second) = (count(&|a, b| cost(a) < cost(b)), count(&|a, b| cost(b) < cost(a)));
        Contest { first, second, ties: total - first - second, p: sign_test(first, second) }
    };
    Ok(Comparison {
        count: total,
        both: count(&|a, b| a.solved() && b.solved()),
        neither: count(&|a, b| !a.solved() && !b.solved()),
        alike: count(&|a, b| a.solved() && b.solved() && a.kind == b.kind),
        solved: contest(|record| f64::from(u8::from(!record.solved()))),
        sooner: contest(Record::time),
        lower: contest(|record| record.ranked(record.tss)),
    })
}
