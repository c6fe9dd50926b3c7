//! Sums up the runs of one setting as they arrive. Unsolved and diverged runs stay in the count.

use serde::Serialize;
use tsify::Tsify;

use super::batch::Record;
use super::fan::{Fan, FanTally};
use super::kinds::RUN_BITS;
use super::statistics::{Quantiles, Share, Sorted, rank};
use crate::Result;
use crate::engine::Stopped;
use crate::error::ensure;
use crate::project::limits;

const MOST_BINS: f64 = 50.0;
/// The histogram reaches at most this many times the upper quartile of the solved runs.
const TAIL: f64 = 4.0;
/// So many of the commonest kinds are listed for each way of stopping.
const MOST_KINDS: usize = 24;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Summary {
    pub count: usize,
    /// Runs that reached ecrit.
    pub solved: usize,
    /// Runs that used all their epochs.
    pub unsolved: usize,
    pub diverged: usize,
    /// The share of all runs that were solved.
    pub share: Share,
    /// Epochs to criterion.
    pub epochs: Quantiles,
    /// The median among the solved runs alone, which flatters a setting that often fails.
    #[serde(rename = "medianIfSolved")]
    pub median_if_solved: Option<f64>,
    /// The last epoch's tss.
    pub tss: Quantiles,
    /// The tss of the test patterns at the end, if there are any.
    pub test: Option<Quantiles>,
    pub histogram: Histogram,
    pub fan: Fan,
    /// Solutions, then failures, the commonest first.
    pub kinds: Vec<Kind>,
    /// How many runs are of kinds too rare to be listed.
    pub rare: usize,
}

/// Epochs to criterion. Bin n counts the runs solved after more than n × width epochs, up to (n + 1) × width.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Histogram {
    pub width: f64,
    pub counts: Vec<usize>,
    /// Runs solved after the last bin.
    pub later: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Kind {
    /// The index of its first run, which has its name.
    pub first: usize,
    pub count: usize,
    /// Of all runs.
    pub share: Share,
    pub epochs: Quantiles,
    pub tss: Quantiles,
}

pub struct Tally {
    records: Vec<Record>,
    fan: FanTally,
}

impl Tally {
    /// For runs of at most so many epochs.
    pub fn new(epochs: u64) -> Self {
        Self { records: Vec::new(), fan: FanTally::new(epochs) }
    }

    /// Takes a [`Batch`](super::Batch)'s numbers. Runs are numbered in the order in which they are added.
    pub fn add(&mut self, rows: &[f64], curves: &[f32]) -> Result<()> {
        let runs = Record::all(rows).count();
        limits::at_most("seeds", (self.records.len() + runs) as u64, limits::RUNS, "runs")?;
        ensure!(curves.len() == runs * self.fan.marks(), "curves", "they are for another number of epochs");
        self.records.extend(Record::all(rows));
        self.fan.add(curves);
        Ok(())
    }

    pub fn summary(&self) -> Summary {
        let records = &self.records;
        let mut counts = [0; 3];
        records.iter().for_each(|record| counts[record.stopped as usize] += 1);
        let stopped = |how: Stopped| counts[how as usize];
        let sorted = |value: fn(&Record) -> f64| Sorted::new(&mut records.iter().map(value));
        let (count, solved) = (records.len(), stopped(Stopped::Ecrit));
        let (times, kinds) = (sorted(Record::time), self.kinds());
        let tested = records.iter().any(|record| !record.test.is_nan());
        Summary {
            count,
            solved,
            unsolved: stopped(Stopped::Epochs),
            diverged: stopped(Stopped::Diverged),
            share: Share::new(solved, count),
            epochs: times.quantiles(),
            median_if_solved: times.at(rank(50, solved)),
            tss: sorted(|record| record.ranked(record.tss)).quantiles(),
            test: tested.then(|| sorted(|record| record.ranked(record.test)).quantiles()),
            histogram: Histogram::new(&times, solved),
            fan: self.fan.fan(count),
            rare: count - kinds.iter().map(|kind| kind.count).sum::<usize>(),
            kinds,
        }
    }

    fn kinds(&self) -> Vec<Kind> {
        let mut keys: Vec<u64> =
            self.records.iter().zip(0..).map(|(r, run)| r.kind << RUN_BITS | run).collect();
        keys.sort_unstable();
        let run_of = |key: &u64| (key % (1 << RUN_BITS)) as usize;
        let mut kinds = Vec::new();
        for how in [Stopped::Ecrit, Stopped::Epochs, Stopped::Diverged] {
            let mut commonest: Vec<&[u64]> = Vec::new();
            let order = |group: &[u64]| (usize::MAX - group.len(), run_of(&group[0]));
            for group in keys.chunk_by(|a, b| a >> RUN_BITS == b >> RUN_BITS) {
                if self.records[run_of(&group[0])].stopped == how {
                    commonest.insert(commonest.partition_point(|other| order(other) < order(group)), group);
                    commonest.truncate(MOST_KINDS);
                }
            }
            for group in commonest {
                let quantiles = |value: fn(&Record) -> f64| {
                    Sorted::new(&mut group.iter().map(|key| value(&self.records[run_of(key)]))).quantiles()
                };
                kinds.push(Kind {
                    first: run_of(&group[0]),
                    count: group.len(),
                    share: Share::new(group.len(), keys.len()),
                    epochs: quantiles(Record::time),
                    tss: quantiles(|record| record.ranked(record.tss)),
                });
            }
        }
        kinds
    }
}

impl Histogram {
    fn new(times: &Sorted, solved: usize) -> Self {
        let at = |rank: usize| times.at(rank).unwrap_or(0.0);
        let reach = at(solved).min(TAIL * at(rank(75, solved)));
        // Fewer runs get fewer bins. The width is 1, 2, 5, 10, 20…
        let bins = (3.0 * (solved as f64).sqrt()).clamp(12.0, MOST_BINS);
        let mut width = 1.0;
        for factor in [2.0, 2.5, 2.0].into_iter().cycle() {
            if width * bins >= reach {
                break;
            }
            width *= factor;
        }
        let within = |bins: usize| times.below(bins as f64 * width + 1.0);
        let bins = (reach / width).ceil() as usize;
        let counts = (0..bins).map(|bin| within(bin + 1) - within(bin)).collect();
        Self { width, counts, later: solved - within(bins) }
    }
}
