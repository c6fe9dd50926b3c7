//! Numbers every weight of a network, in projection order and row by row, and resolves its constraints.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{BIAS, Matrix, Network, PerWeight, Projection, Sign, limits};
use crate::error::ensure;
use crate::{Error, Result};

/// Names one weight. Units are counted from 0, and the bias unit is sender 0.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, expecting = "an object with from, to, receiver and sender")]
pub struct WeightRef {
    pub from: String,
    pub to: String,
    pub receiver: usize,
    pub sender: usize,
}

/// One projection's place in the list of all weights.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Block {
    pub from: String,
    pub to: String,
    pub receivers: usize,
    pub senders: usize,
    pub offset: usize,
}

#[derive(Debug, Clone, Default)]
pub struct WeightTable {
    pub blocks: Vec<Block>,
    pub sign: Vec<Option<Sign>>,
    pub frozen: Vec<bool>,
    /// The first member of each weight's link group: itself, if it is not linked.
    pub group: Vec<u32>,
}

impl Block {
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.receivers * self.senders
    }

    pub fn index(&self, receiver: usize, sender: usize) -> usize {
        self.offset + receiver * self.senders + sender
    }

    /// Every (receiver, sender), in the order of the weights' numbers.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let senders = self.senders;
        (0..self.receivers).flat_map(move |receiver| (0..senders).map(move |sender| (receiver, sender)))
    }

    pub(super) fn check_shape<T>(&self, place: &str, rows: &[Vec<T>]) -> Result<()> {
        let Self { receivers, senders, .. } = *self;
        ensure!(
            rows.len() == receivers,
            "{place}",
            "expected {receivers} rows, one per receiver, found {}",
            rows.len()
        );
        for (index, row) in rows.iter().enumerate() {
            ensure!(
                row.len() == senders,
                "{place}[{index}]",
                "expected {senders} values, one per sender, found {}",
                row.len()
            );
        }
        Ok(())
    }

    /// The setting of each weight in turn.
    fn spread<'a, T>(
        &self,
        key: &str,
        setting: &'a Option<PerWeight<T>>,
    ) -> Result<impl Iterator<Item = Option<&'a T>> + use<'a, T>> {
        if let Some(PerWeight::Each(rows)) = setting {
            self.check_shape(key, rows)?;
        }
        Ok(self.pairs().map(move |(receiver, sender)| setting.as_ref()?.get(receiver, sender)))
    }
}

impl WeightTable {
    /// Checks the projections of a network whose pools are valid.
    pub(super) fn new(network: &Network) -> Result<Self> {
        let within = |index: usize| move |error: Error| error.within(&format!("projections[{index}]"));
        let mut table = Self::default();
        let mut count = 0;
        for (index, projection) in network.projections.iter().enumerate() {
            let block = table.next_block(network, projection, count as usize).map_err(within(index))?;
            count += block.receivers as u64 * block.senders as u64;
            limits::at_most("projections", count, limits::WEIGHTS, "weights")?;
            table.blocks.push(block);
        }
        let mut first_members = BTreeMap::new();
        for (index, projection) in network.projections.iter().enumerate() {
            table.add_constraints(projection, index).map_err(within(index))?;
            table.add_links(&network.projections, index, &mut first_members).map_err(within(index))?;
        }
        Ok(table)
    }

    fn next_block(&self, network: &Network, projection: &Projection, offset: usize) -> Result<Block> {
        let Projection { from, to, .. } = projection;
        let position = |key: &str, name: &str| {
            let position = network.pools.iter().position(|pool| pool.name == name);
            position.ok_or_else(|| Error::new(key, format!("there is no pool named \"{name}\"")))
        };
        let source = if from == BIAS { None } else { Some(position("from", from)?) };
        let target = position("to", to)?;
        ensure!(network.pools[target].role.computes(), "to", "\"{to}\" is not a hidden or output pool");
        ensure!(source < Some(target), "to", "\"{to}\" must come later than \"{from}\"");
        ensure!(self.block(from, to).is_err(), "to", "\"{from}\" already projects to \"{to}\"");
        let senders = source.map_or(1, |source| network.pools[source].size());
        Ok(Block {
            from: from.clone(),
            to: to.clone(),
            receivers: network.pools[target].size(),
            senders,
            offset,
        })
    }

    fn add_constraints(&mut self, projection: &Projection, index: usize) -> Result<()> {
        let block = &self.blocks[index];
        block
            .spread("weights", &projection.weights)?
            .flatten()
            .try_for_each(|&w| limits::number("weights", w))?;
        let lrate = projection.lrate.unwrap_or_default();
        limits::number("lrate", lrate)?;
        ensure!(lrate >= 0.0, "lrate", "must be 0 or more");
        self.sign.extend(block.spread("sign", &projection.sign)?.map(Option::<&Sign>::copied));
        self.frozen.extend(block.spread("frozen", &projection.frozen)?.map(|frozen| frozen == Some(&true)));
        Ok(())
    }

    /// `first_members` maps each link name to the projection and the weight where it first stood.
    fn add_links<'a>(
        &mut self,
        projections: &'a [Projection],
        index: usize,
        first_members: &mut BTreeMap<&'a str, (usize, usize)>,
    ) -> Result<()> {
        let (block, projection) = (&self.blocks[index], &projections[index]);
        let shares_matrix = |projection: &Projection| matches!(projection.link, Some(PerWeight::All(_)));
        for (weight, name) in block.range().zip(block.spread("link", &projection.link)?) {
            let Some(name) = name else {
                self.group.push(weight as u32);
                continue;
            };
            let (home, mut first) = *first_members.entry(name).or_insert((index, weight));
            ensure!(
                shares_matrix(projection) == shares_matrix(&projections[home]),
                "link",
                "\"{name}\" names both a whole projection and single weights"
            );
            if shares_matrix(projection) {
                let shape = |block: &Block| (block.receivers, block.senders);
                ensure!(
                    shape(block) == shape(&self.blocks[home]),
                    "link",
                    "the projections linked as \"{name}\" differ in shape"
                );
                first += weight - block.offset;
            }
            for (key, agrees) in [
                ("sign", self.sign[first] == self.sign[weight]),
                ("frozen", self.frozen[first] == self.frozen[weight]),
                ("lrate", projections[home].lrate == projection.lrate),
            ] {
                ensure!(agrees, "link", "the weights linked as \"{name}\" must agree on {key}");
            }
            self.group.push(first as u32);
        }
        Ok(())
    }

    /// The number of weights.
    pub fn count(&self) -> usize {
        self.group.len()
    }

    pub fn block(&self, from: &str, to: &str) -> Result<&Block> {
        let block = self.blocks.iter().find(|block| block.from == from && block.to == to);
        block.ok_or_else(|| Error::new("from", format!("there is no projection from \"{from}\" to \"{to}\"")))
    }

    /// The number of a weight.
    pub fn index(&self, weight: &WeightRef) -> Result<usize> {
        let block = self.block(&weight.from, &weight.to)?;
        for (key, unit, pool, units) in [
            ("receiver", weight.receiver, &block.to, block.receivers),
            ("sender", weight.sender, &block.from, block.senders),
        ] {
            ensure!(unit < units, "{key}", "\"{pool}\" has no unit {unit}; its units are 0 to {}", units - 1);
        }
        Ok(block.index(weight.receiver, weight.sender))
    }

    /// The weight that has this number.
    pub fn weight(&self, index: usize) -> WeightRef {
        let block = &self.blocks[self.blocks.partition_point(|block| block.offset <= index) - 1];
        let (receiver, sender) =
            ((index - block.offset) / block.senders, (index - block.offset) % block.senders);
        WeightRef { from: block.from.clone(), to: block.to.clone(), receiver, sender }
    }

    /// The numbers of a weight and of all that are linked to it.
    pub fn members(&self, index: usize) -> impl Iterator<Item = usize> {
        let first = self.group[index];
        (first as usize..self.count()).filter(move |&other| self.group[other] == first)
    }

    /// The nearest value that a weight's sign allows. Adding zero turns −0 into 0.
    pub fn clip(&self, index: usize, value: f64) -> f64 {
        let (low, high) = Sign::bounds(self.sign[index]);
        value.clamp(low, high) + 0.0
    }

    /// Cuts a list of all weights into one matrix per projection.
    pub fn matrices(&self, values: &[f64]) -> Vec<Matrix> {
        let matrix = |block: &Block| Matrix {
            from: block.from.clone(),
            to: block.to.clone(),
            weights: values[block.range()].chunks(block.senders).map(<[f64]>::to_vec).collect(),
        };
        self.blocks.iter().map(matrix).collect()
    }
}
