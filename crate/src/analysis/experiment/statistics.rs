//! Shares, quantiles and the sign test.

use serde::Serialize;
use tsify::Tsify;

/// The normal quantile for 95% confidence.
const Z: f64 = 1.959_963_984_540_054;
/// The percentiles in [`Quantiles`].
pub const PERCENTS: [usize; 5] = [5, 25, 50, 75, 95];

/// A proportion, with its 95% Wilson score interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub struct Share {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Each is the least value that so many per cent of all runs do not exceed. It is `null` where that run is
/// censored: it was never solved, or it diverged.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Quantiles {
    pub p5: Option<f64>,
    pub p25: Option<f64>,
    pub median: Option<f64>,
    pub p75: Option<f64>,
    pub p95: Option<f64>,
}

impl Share {
    #[inline(never)]
    pub fn new(count: usize, total: usize) -> Self {
        let n = total.max(1) as f64;
        let value = count as f64 / n;
        let centre = value + Z * Z / (2.0 * n);
        let margin = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + Z * Z / n;
        Self {
            value,
            low: if count == 0 { 0.0 } else { (centre - margin) / scale },
            high: if count == total { 1.0 } else { (centre + margin) / scale },
        }
    }
}

/// Values of 0 or more, in rising order. Such numbers sort as their bits do, so one sort serves for all.
pub struct Sorted(Vec<u64>);

impl Sorted {
    pub fn new(values: &mut dyn Iterator<Item = f64>) -> Self {
        let mut bits: Vec<u64> = values.map(f64::to_bits).collect();
        bits.sort_unstable();
        Self(bits)
    }

    /// How many are below a limit.
    #[inline(never)]
    pub fn below(&self, limit: f64) -> usize {
        self.0.partition_point(|&bits| f64::from_bits(bits) < limit)
    }

    /// The value at a place counted from 1, unless it is censored.
    #[inline(never)]
    pub fn at(&self, rank: usize) -> Option<f64> {
        self.0.get(rank.checked_sub(1)?).map(|&bits| f64::from_bits(bits)).filter(|value| value.is_finite())
    }

    pub fn quantiles(&self) -> Quantiles {
        let [p5, p25, median, p75, p95] = PERCENTS.map(|percent| self.at(rank(percent, self.0.len())));
        Quantiles { p5, p25, median, p75, p95 }
    }
}

/// The place of a percentile among so many values, counted from 1.
pub fn rank(percent: usize, count: usize) -> usize {
    (percent * count).div_ceil(100)
}

/// The exact two-sided sign test: how often fair coins would split at least this unevenly.
#[inline(never)]
pub fn sign_test(first: usize, second: usize) -> f64 {
    let (tosses, fewer) = (first + second, first.min(second));
    // Binomial coefficients relative to the middle one, so that none overflows.
    let (mut ways, mut tail, mut total) = (1.0, 0.0, 0.0);
    for heads in (0..=tosses / 2).rev() {
        let both_sides = if 2 * heads == tosses { ways } else { 2.0 * ways };
        total += both_sides;
        tail += if heads <= fewer { both_sides } else { 0.0 };
        ways *= heads as f64 / (tosses - heads + 1) as f64;
    }
    tail / total
}
