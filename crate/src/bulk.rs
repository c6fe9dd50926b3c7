//! Containers that reach JavaScript in the form it expects.

use std::ops::{Deref, Index};

use serde::{Serialize, Serializer};

/// Many numbers. They cross into JavaScript as a typed array (see `wasm`), and elsewhere as a list.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(not(target_arch = "wasm32"), derive(Serialize))]
pub struct Bulk<T>(pub Vec<T>);

// These have JavaScript's names, so that the generated types need no annotation.
pub type Float64Array = Bulk<f64>;
pub type Float32Array = Bulk<f32>;
pub type Uint32Array = Bulk<u32>;
pub type Uint8Array = Bulk<u8>;

impl<T> From<Vec<T>> for Bulk<T> {
    fn from(values: Vec<T>) -> Self {
        Self(values)
    }
}

impl<T> FromIterator<T> for Bulk<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> Deref for Bulk<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// Values under their names, in order. It becomes a plain object.
#[derive(Debug, Clone, PartialEq)]
pub struct ByName<T>(pub Vec<(String, T)>);

impl<T> Index<&str> for ByName<T> {
    type Output = T;

    fn index(&self, name: &str) -> &T {
        &self.0.iter().find(|(key, _)| key == name).expect("a known name").1
    }
}

impl<T: Serialize> Serialize for ByName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
