//! A setting given once for a whole projection, or weight by weight.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
#[serde(untagged)]
pub enum PerWeight<T> {
    All(T),
    /// A row per receiver and a column per sender.
    Each(#[tsify(type = "(T | null)[][]")] Vec<Vec<Option<T>>>),
}

impl<T> PerWeight<T> {
    pub fn get(&self, receiver: usize, sender: usize) -> Option<&T> {
        match self {
            Self::All(value) => Some(value),
            Self::Each(rows) => rows[receiver][sender].as_ref(),
        }
    }
}

/// Written out, because a derived untagged enum hides where in a matrix the fault is.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for PerWeight<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor(PhantomData))
    }
}

struct Visitor<T>(PhantomData<T>);

macro_rules! one_for_all {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $kind) -> Result<Self::Value, E> {
            T::deserialize(value.into_deserializer()).map(PerWeight::All)
        }
    )*};
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
    type Value = PerWeight<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("one value, or a matrix with a row per receiver")
    }

    one_for_all!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_seq<A: de::SeqAccess<'de>>(self, rows: A) -> Result<Self::Value, A::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(rows)).map(PerWeight::Each)
    }
}
