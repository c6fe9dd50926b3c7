//! Compares two settings on the same seeds, so that the luck of the start cancels.

use serde::Serialize;
use tsify::Tsify;

use super::batch::Record;
use super::statistics::sign_test;
use crate::Result;
use crate::error::ensure;

/// Errors that differ by less than this share of themselves are the same but for rounding.
const ROUNDING: f64 = 1e-9;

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
    let (mut both, mut alike) = (0, 0);
    // For each contest: the seeds that the first setting wins, those that the second wins, and the ties.
    let mut scores = [[0; 3]; 3];
    let costs = |run: &Record| [f64::from(u8::from(!run.solved())), run.time(), run.ranked(run.tss)];
    for (a, b) in Record::all(first).zip(Record::all(second)) {
        if a.solved() && b.solved() {
            both += 1;
            alike += usize::from(a.kind == b.kind);
        }
        for (score, (a, b)) in scores.iter_mut().zip(costs(&a).into_iter().zip(costs(&b))) {
            let is_tie = a == b || (a - b).abs() < ROUNDING * a.min(b);
            score[if is_tie { 2 } else { usize::from(b < a) }] += 1;
        }
    }
    let [solved, sooner, lower] =
        scores.map(|[first, second, ties]| Contest { first, second, ties, p: sign_test(first, second) });
    let count = solved.first + solved.second + solved.ties;
    Ok(Comparison { count, both, neither: solved.ties - both, alike, solved, sooner, lower })
}
