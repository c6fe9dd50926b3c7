//! `.wts`: each receiver's incoming weights in unit order, then a bias for every unit, inputs too.

use std::ops::Range;

use super::net::{DOT, FIXED, Net};
use crate::Result;
use crate::error::ensure;
use crate::formats::text::{Text, written};
use crate::project::{BIAS, Block, Matrix, Network, WeightTable, limits};

/// Where each number stands in the file.
struct Places {
    /// Each unit's senders, and the place of its weight from the first.
    rows: Vec<(Range<usize>, usize)>,
    biases: usize,
}

pub struct Loaded {
    places: Places,
    numbers: Vec<f64>,
}

impl Places {
    fn new(senders: impl Iterator<Item = Range<usize>>) -> Self {
        let mut places = Self { rows: Vec::new(), biases: 0 };
        for senders in senders {
            let next = places.biases.saturating_add(senders.len());
            places.rows.push((senders, std::mem::replace(&mut places.biases, next)));
        }
        places
    }

    /// A unit receives from one unbroken run of units, from its first sender to its last.
    fn of(network: &Network) -> Self {
        let run = |to: &str| {
            let senders = network.projections.iter().filter(|p| p.to == to && p.from != BIAS);
            let runs = senders.map(|projection| units_of(network, &projection.from));
            runs.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
        };
        Self::new(network.pools.iter().flat_map(|pool| std::iter::repeat_n(run(&pool.name), pool.size())))
    }

    fn count(&self) -> usize {
        self.biases.saturating_add(self.rows.len())
    }

    /// No sender means the bias.
    fn get(&self, receiver: usize, sender: Option<usize>) -> Option<usize> {
        let (senders, first) = &self.rows[receiver];
        sender
            .map_or(Some(self.biases + receiver), |s| senders.contains(&s).then(|| first + s - senders.start))
    }

    /// The place of each of a network's weights, in the order of its table.
    fn of_weights(&self, network: &Network, table: &WeightTable) -> Vec<usize> {
        let places = |block: &Block| {
            let to = units_of(network, &block.to).start;
            let from = (block.from != BIAS).then(|| units_of(network, &block.from).start);
            block
                .pairs()
                .filter_map(move |(receiver, sender)| self.get(to + receiver, from.map(|from| from + sender)))
        };
        table.blocks.iter().flat_map(places).collect()
    }
}

fn units_of(network: &Network, name: &str) -> Range<usize> {
    let first: usize =
        network.pools.iter().take_while(|pool| pool.name != name).map(|pool| pool.size()).sum();
    first..first + network.pool(name).map_or(0, |pool| pool.size())
}

impl Loaded {
    /// Reads the numbers for these places, or for a full matrix of the same units.
    fn read(text: &Text, mut places: Places) -> Result<Self> {
        let (name, found, units) = (text.name, text.words().count(), places.rows.len());
        if found != places.count() && found as u64 == units as u64 * (units as u64 + 1) {
            places = Places::new((0..units).map(|_| 0..units));
        }
        text.words().take(places.count()).try_for_each(|word| text.number(word).map(drop))?;
        let weights = places.biases;
        ensure!(
            found == places.count(),
            "{name}",
            "expected {weights} weights and {units} biases, found {found} numbers"
        );
        Ok(Self { places, numbers: text.words().map(|word| text.number(word)).collect::<Result<_>>()? })
    }

    pub fn get(&self, receiver: usize, sender: Option<usize>) -> f64 {
        self.places.get(receiver, sender).map_or(0.0, |place| self.numbers[place])
    }

    /// Refuses a number other than 0 that no weight takes.
    fn check_gaps(&self, text: &Text, taken: impl Iterator<Item = usize>, clamped: usize) -> Result<()> {
        let mut left = self.numbers.clone();
        taken.chain(self.places.biases..self.places.biases + clamped).for_each(|place| left[place] = 0.0);
        match text.words().zip(left).find(|(_, number)| *number != 0.0) {
            Some(((line, word), _)) => {
                Err(text.fault(line, format!("the network has no weight here to take {word}")))
            }
            None => Ok(()),
        }
    }
}

/// The weights for a `.net`. A dot that has a weight other than 0 becomes a frozen connection.
pub fn read_for(text: &Text, net: &mut Net) -> Result<Loaded> {
    let loaded = Loaded::read(text, Places::new(net.rows.iter().map(|row| row.senders())))?;
    let cells = net
        .rows
        .iter()
        .enumerate()
        .flat_map(|(unit, row)| row.senders().map(Some).chain([None]).map(move |s| (unit, s)));
    loaded.check_gaps(text, cells.filter_map(|(unit, sender)| loaded.places.get(unit, sender)), 0)?;
    for (unit, (row, bias)) in net.rows.iter_mut().zip(&mut net.biases).enumerate().skip(net.inputs) {
        for (sender, letter) in row.senders().map(Some).zip(&mut row.letters).chain([(None, bias)]) {
            if *letter == DOT && loaded.get(unit, sender) != 0.0 {
                *letter = FIXED;
            }
        }
    }
    Ok(loaded)
}

/// The weights for one of the lab's own networks.
pub fn read(text: &Text, network: &Network, table: &WeightTable) -> Result<Vec<Matrix>> {
    let loaded = Loaded::read(text, Places::of(network))?;
    let places = loaded.places.of_weights(network, table);
    let clamped = network.pools.iter().filter(|pool| !pool.role.computes()).map(|pool| pool.size()).sum();
    loaded.check_gaps(text, places.iter().copied(), clamped)?;
    Ok(table.matrices(&places.iter().map(|&place| loaded.numbers[place]).collect::<Vec<_>>()))
}

pub fn write(network: &Network, table: &WeightTable, weights: &[f64]) -> Result<String> {
    let places = Places::of(network);
    limits::at_most("wts", places.count() as u64, limits::PATTERN_VALUES, "numbers")?;
    let mut numbers = vec![0.0; places.count()];
    places
        .of_weights(network, table)
        .into_iter()
        .zip(weights)
        .for_each(|(place, &weight)| numbers[place] = weight);
    Ok(numbers.into_iter().map(|number| written(number) + "\n").collect())
}
