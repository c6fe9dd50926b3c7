//! Activation functions. Each returns a unit's activation and its slope f′.
//!
//! They are built from +, −, × and ÷ alone, which round the same way everywhere.

use std::f64::consts::LOG2_E;

use super::{Cell, clamp};

#[inline(always)]
pub fn logistic(net: Cell, constants: &Constants) -> (Cell, Cell) {
    logistics([net], constants)[0]
}

/// Several at once, which share the loads of the constants.
#[inline(always)]
pub fn logistics<const N: usize>(nets: [Cell; N], constants: &Constants) -> [(Cell, Cell); N] {
    let mut results = [(Cell::ZERO, Cell::ZERO); N];
    for (result, &Decay { even, odd, scale }) in results.iter_mut().zip(&Decay::of_each(nets, constants)) {
        let act = (even + odd) / ((even + odd) + scale * (even - odd));
        *result = (act, act * (constants.one - act));
    }
    results
}

#[inline(always)]
pub fn tanh(net: Cell, constants: &Constants) -> (Cell, Cell) {
    let Decay { even, odd, scale } = Decay::of(net.abs() + net.abs(), constants);
    // (1 − e^−2x) / (1 + e^−2x), grouped so that nothing cancels near zero.
    let (minus, plus) = (constants.one - scale, constants.one + scale);
    let act = ((even * minus + odd * plus) / (even * plus + odd * minus)).copysign(net);
    (act, constants.one - act * act)
}

#[inline(always)]
pub fn linear(net: Cell, constants: &Constants) -> (Cell, Cell) {
    (net, constants.one)
}

#[inline(always)]
pub fn relu(net: Cell, constants: &Constants) -> (Cell, Cell) {
    (net & !net.simd_le(Cell::ZERO), constants.one & net.simd_gt(Cell::ZERO))
}

/// The perceptron's unit. Its slope counts as 1.
#[inline(always)]
pub fn threshold(net: Cell, constants: &Constants) -> (Cell, Cell) {
    (constants.one & net.simd_gt(Cell::ZERO), constants.one)
}

/// e^−x, for x ≥ 0.
#[inline(always)]
pub fn decay(x: Cell, constants: &Constants) -> Cell {
    let Decay { even, odd, scale } = Decay::of(x, constants);
    scale * (even - odd) / (even + odd)
}

/// ln(1 + e^−|x|): what is left of a logistic unit's cross-entropy once the part linear in x is taken out.
#[inline(always)]
pub fn log_one_plus_decay(x: Cell, constants: &Constants) -> Cell {
    let Decay { even, odd, scale } = Decay::of(x.abs(), constants);
    // ln(1 + y) = 2 atanh(s) with s = y / (2 + y), which is at most 1/3.
    let numerator = scale * (even - odd);
    let s = numerator / ((even + odd) + (even + odd) + numerator);
    let square = s * s;
    let [highest, lower @ ..] = &constants.atanh;
    let tail = lower.iter().fold(*highest, |sum, coefficient| sum * square + *coefficient);
    s + s + s * square * tail
}

/// e^−x = scale · (even − odd) / (even + odd). Callers fold that division into one of their own.
#[derive(Clone, Copy, Default)]
struct Decay {
    even: Cell,
    odd: Cell,
    scale: Cell,
}

impl Decay {
    #[inline(always)]
    fn of(x: Cell, constants: &Constants) -> Self {
        Self::of_each([x], constants)[0]
    }

    #[inline(always)]
    fn of_each<const N: usize>(mut x: [Cell; N], c: &Constants) -> [Self; N] {
        let mut decays = [Self::default(); N];
        // x = k ln 2 + r with |r| ≤ ½ ln 2. The subtraction rounds k, and leaves 1023 − k in the low bits.
        for i in 0..N {
            x[i] = clamp(x[i], c.range[0], c.range[1]);
            decays[i].scale = c.rounder - x[i] * c.log2_e;
        }
        for i in 0..N {
            let k = c.rounder - decays[i].scale;
            x[i] = (x[i] - k * c.ln_2[0]) - k * c.ln_2[1];
        }
        for i in 0..N {
            let (r, square) = (x[i], x[i] * x[i]);
            let fourth = square * square;
            decays[i] = Self {
                even: (c.even[0] + c.even[1] * square) + fourth,
                odd: r * ((c.odd[0] + c.odd[1] * square) + c.odd[2] * fourth),
                scale: Cell::from_bits(decays[i].scale.to_bits() << 52_u32),
            };
        }
        decays
    }
}

/// Held in memory, because V8 rebuilds a literal vector from integers at every use.
#[derive(Debug, Clone)]
pub struct Constants {
    one: Cell,
    /// Keeps 2^−k a normal number.
    range: [Cell; 2],
    rounder: Cell,
    log2_e: Cell,
    /// Split so that k times the first part is exact (Cody and Waite).
    ln_2: [Cell; 2],
    /// odd / even approximates tanh(r / 2) to 1e-17, by interpolation at Chebyshev nodes.
    even: [Cell; 2],
    odd: [Cell; 3],
    /// A Chebyshev fit of (2 atanh(s) − 2s) / s³ in powers of s², highest first.
    atanh: [Cell; 10],
}

impl Default for Constants {
    fn default() -> Self {
        Self {
            one: Cell::ONE,
            range: [-700.0, 700.0].map(Cell::splat),
            rounder: Cell::splat((3_u64 << 51) as f64 + 1023.0),
            log2_e: Cell::splat(LOG2_E),
            ln_2: [0.6931471803691238, 1.9082149292705877e-10].map(Cell::splat),
            even: [1008.2754765741975, 112.02787531166878].map(Cell::splat),
            odd: [504.1377382870987, 14.002459465243199, 0.03331968103216272].map(Cell::splat),
            atanh: [
                0.1616404561194353,
                0.08800738486144674,
                0.12001072809590713,
                0.13314144209654935,
                0.15385570064958623,
                0.18181789436132859,
                0.22222222717427864,
                0.2857142856710876,
                0.40000000000014585,
                0.6666666666666666,
            ]
            .map(Cell::splat),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worst_ulps(ours: impl Fn(Cell, &Constants) -> Cell, exact: impl Fn(f64) -> f64) -> u64 {
        let constants = Constants::default();
        let xs =
            (-40_000..=40_000).flat_map(|step| [1e-12, 1.01e-3, 8.7e-3].map(|scale| f64::from(step) * scale));
        xs.map(|x| ours(Cell::splat(x), &constants).to_array()[0].to_bits().abs_diff(exact(x).to_bits()))
            .max()
            .unwrap()
    }

    #[test]
    fn functions_stay_within_a_few_ulp_of_libm() {
        let worst = [
            worst_ulps(|x, c| logistic(x, c).0, |x| 1.0 / (1.0 + libm::exp(-x))),
            worst_ulps(|x, c| tanh(x, c).0, libm::tanh),
            worst_ulps(|x, c| decay(x.abs(), c), |x| libm::exp(-x.abs())),
            worst_ulps(log_one_plus_decay, |x| libm::log1p(libm::exp(-x.abs()))),
        ];
        assert!(worst.iter().all(|&ulps| ulps <= 6), "{worst:?}");
    }

    #[test]
    fn the_logistic_is_exact_at_zero_saturates_and_keeps_nan() {
        let at = |x| logistic(Cell::splat(x), &Constants::default()).0.to_array()[0];
        assert_eq!((at(0.0), at(f64::INFINITY)), (0.5, 1.0));
        assert!((0.0..1e-300).contains(&at(f64::NEG_INFINITY)));
        assert!(at(f64::NAN).is_nan());
    }
}
