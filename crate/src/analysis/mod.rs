//! Ways of looking at a network and its training. All of them run the engine; none has a formula of its own.

pub mod cascade;
pub mod diagnosis;
pub mod experiment;
pub mod explain;
pub mod landscape;
pub mod log;
pub mod principal;
pub mod representation;
pub mod responses;
pub mod subject;
pub mod timeline;

/// Evenly spaced values, with both ends exact.
pub fn spaced(min: f64, max: f64, count: usize) -> Vec<f64> {
    let last = count - 1;
    (0..count)
        .map(|step| if step == last { max } else { min + (max - min) * step as f64 / last as f64 })
        .collect()
}

/// The indices of the `count` values that are largest in size, largest first.
pub fn largest(values: &[f64], count: usize) -> Vec<usize> {
    let mut best: Vec<usize> = Vec::with_capacity(count + 1);
    for (index, value) in values.iter().enumerate() {
        best.insert(best.partition_point(|&other| values[other].abs() >= value.abs()), index);
        best.truncate(count);
    }
    best
}
