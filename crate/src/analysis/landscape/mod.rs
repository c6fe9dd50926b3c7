//! Error surfaces over a plane of weights, and what descent does on them.
//!
//! A [`plane::Plane`] turns a point into weights, and a [`terrain::Terrain`] measures the error there with
//! the engine. Everything else is built on those two, so it works for any network.

pub mod basins;
mod columns;
pub mod descent;
pub mod landmarks;
mod plane;
pub mod reading;
pub mod relief;
mod request;
mod search;
mod terrain;
pub mod trail;

pub use request::{Axis, LandscapeRequest};

/// A place on the plane: x, then y.
pub type Point = [f64; 2];

fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

/// The point that is `share` of the way from one point to another.
fn between(from: Point, to: Point, share: f64) -> Point {
    [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]
}

/// The indices of some errors, from the lowest to the highest. A heap takes far less code than `sort`.
fn ascending(errors: &[f64]) -> Vec<usize> {
    let keys = errors.iter().enumerate().map(|(index, error)| (error.abs().to_bits(), index));
    let heap: std::collections::BinaryHeap<_> = keys.collect();
    heap.into_sorted_vec().into_iter().map(|(_, index)| index).collect()
}
