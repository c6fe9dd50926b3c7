//! As many of a set's patterns as can be tested between two frames. The choice never varies.

use std::ops::Index;

use crate::engine::examples::Examples;
use crate::engine::kernels::Solo;
use crate::engine::probe::Seen;
use crate::engine::{Lab, PatternSet};
use crate::project::Pattern;

/// Weights visited, over all patterns.
const MOST_WORK: usize = 100_000_000;
const FEWEST: usize = 64;

pub struct Sample<'a> {
    lab: &'a Lab,
    set: PatternSet,
    /// Places in the set, rising.
    pub picks: Vec<u32>,
}

/// One index from each of `count` equal stretches. Its place in the stretch follows the golden ratio, so that
/// classes which come in turn are not missed.
pub fn spread(total: usize, count: usize) -> impl Iterator<Item = usize> {
    let edge = move |stretch: usize| (stretch as u64 * total as u64 / count as u64) as usize;
    (0..count).map(move |stretch| {
        let share = u64::from((stretch as u32).wrapping_mul(0x9E37_79B9));
        edge(stretch) + ((share * (edge(stretch + 1) - edge(stretch)) as u64) >> 32) as usize
    })
}

impl<'a> Sample<'a> {
    pub fn new(lab: &'a Lab, set: PatternSet, most: usize) -> Self {
        let total = lab.patterns(set).len();
        let count = most.min(MOST_WORK / lab.table().count().max(1)).max(FEWEST).min(total);
        // A context depends on the patterns before it, so sequences are taken from the start.
        let reach = if lab.run().model().contexts.is_empty() { total } else { count };
        Self { lab, set, picks: spread(reach, count).map(|pick| pick as u32).collect() }
    }

    pub fn len(&self) -> usize {
        self.picks.len()
    }

    /// Tests the patterns in order. `Seen::pattern` counts within the sample.
    pub fn sweep(&self, visit: &mut dyn FnMut(Seen<Solo>)) {
        let (lab, count) = (self.lab, self.len());
        match self.picks.last() {
            None => {}
            Some(&last) if last as usize + 1 == count => {
                lab.run().sweep(lab.examples(self.set), 0..count, false, visit);
            }
            Some(_) => {
                let patterns: Vec<Pattern> = (0..count).map(|at| self[at].clone()).collect();
                lab.run().sweep(&Examples::new(&lab.project(), &patterns), 0..count, false, visit);
            }
        }
    }
}

impl Index<usize> for Sample<'_> {
    type Output = Pattern;

    fn index(&self, at: usize) -> &Pattern {
        &self.lab.patterns(self.set)[self.picks[at] as usize]
    }
}
