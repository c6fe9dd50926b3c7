//! Ways of looking at a network and its training. All of them run the engine; none has a formula of its own.

pub mod experiment;
pub mod landscape;
pub mod principal;
pub mod representation;
pub mod responses;

/// Evenly spaced values, with both ends exact.
pub fn spaced(min: f64, max: f64, count: usize) -> Vec<f64> {
    let last = count - 1;
    (0..count)
        .map(|step| if step == last { max } else { min + (max - min) * step as f64 / last as f64 })
        .collect()
}
