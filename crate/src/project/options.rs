//! Training options, under the handbook's names.

use std::fmt;

use serde::de::{self, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tsify::Tsify;

use super::limits;
use crate::Result;
use crate::error::ensure;

const MOST_CYCLES: u64 = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, expecting = "an object of options")]
pub struct Options {
    pub lrate: f64,
    pub momentum: f64,
    pub wdecay: f64,
    /// The width of the range of random starting weights.
    pub wrange: f64,
    #[tsify(type = "\"epoch\" | number")]
    pub batch: Batch,
    pub order: Order,
    pub error: Measure,
    /// Training stops when tss falls below this.
    pub ecrit: f64,
    /// A run goes to the next multiple of this.
    pub nepochs: u64,
    /// Records gcor, and tce even under `"sse"`.
    pub follow: bool,
    /// Targets of exactly 1 and 0 become tmax and 1 − tmax.
    pub tmax: f64,
    /// Added to f′ of hidden units.
    pub flatspot: f64,
    /// The rate at which net inputs build up in cascade.
    #[serde(rename = "crate")]
    pub cascade_rate: f64,
    pub ncycles: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            lrate: 0.5,
            momentum: 0.9,
            wdecay: 0.0,
            wrange: 1.0,
            batch: Batch::Epoch,
            order: Order::Sequential,
            error: Measure::Sse,
            ecrit: 0.0,
            nepochs: 500,
            follow: false,
            tmax: 1.0,
            flatspot: 0.0,
            cascade_rate: 0.05,
            ncycles: 50,
        }
    }
}

impl Options {
    /// Checks each option by itself; `Project::check_options` also checks them against the network.
    pub(crate) fn check_ranges(&self) -> Result<()> {
        for (name, value) in [
            ("lrate", self.lrate),
            ("momentum", self.momentum),
            ("wdecay", self.wdecay),
            ("wrange", self.wrange),
            ("ecrit", self.ecrit),
            ("flatspot", self.flatspot),
        ] {
            limits::number(name, value)?;
            ensure!(value >= 0.0, "{name}", "must be 0 or more");
        }
        ensure!((0.0..=1.0).contains(&self.tmax), "tmax", "must be between 0 and 1");
        ensure!(
            self.cascade_rate > 0.0 && self.cascade_rate <= 1.0,
            "crate",
            "must be above 0, and 1 at most"
        );
        ensure!(self.batch != Batch::Patterns(0), "batch", "must be \"epoch\", or 1 or more");
        for (name, count, limit, things) in [
            ("nepochs", self.nepochs, limits::WHOLE_NUMBER, "epochs"),
            ("ncycles", self.ncycles, MOST_CYCLES, "cycles"),
        ] {
            ensure!(count > 0, "{name}", "must be 1 or more");
            limits::at_most(name, count, limit, things)?;
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Sequential,
    /// A fresh shuffle each epoch.
    Permuted,
}

/// The error measure: summed squared error or cross-entropy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Sse,
    Cee,
}

/// How many patterns are presented between two updates.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Batch {
    Epoch,
    Patterns(u32),
}

impl Batch {
    /// The size of a full batch in an epoch of so many patterns.
    pub fn size(self, patterns: usize) -> usize {
        match self {
            Self::Epoch => patterns,
            Self::Patterns(count) => patterns.min(count as usize),
        }
    }
}

impl Serialize for Batch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Epoch => serializer.serialize_str("epoch"),
            Self::Patterns(count) => serializer.serialize_u32(count),
        }
    }
}

impl<'de> Deserialize<'de> for Batch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BatchVisitor)
    }
}

struct BatchVisitor;

impl de::Visitor<'_> for BatchVisitor {
    type Value = Batch;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("\"epoch\" or a whole number of patterns")
    }

    fn visit_u64<E: de::Error>(self, count: u64) -> Result<Batch, E> {
        count
            .try_into()
            .map(Batch::Patterns)
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(count), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Batch, E> {
        if text == "epoch" { Ok(Batch::Epoch) } else { Err(E::invalid_value(Unexpected::Str(text), &self)) }
    }
}
