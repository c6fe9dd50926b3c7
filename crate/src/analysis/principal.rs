//! The two principal directions of a cloud of points.
//!
//! Power iteration needs only passes over the points, so time and memory stay linear whether the cloud is
//! 50,000 patterns of a few units or a few moments of 100,000 weights. A full eigendecomposition would not.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const MOST_PASSES: usize = 200;
/// A direction has settled when a pass turns it by less than about 1e-6 radians.
const SETTLED: f64 = 1e-12;

#[derive(Debug, Clone, PartialEq)]
pub struct Principal {
    pub mean: Vec<f64>,
    /// Orthogonal unit vectors, each with its largest component positive. In one dimension the second is zero.
    pub directions: [Vec<f64>; 2],
    /// The share of the cloud's variance along each.
    pub shares: [f64; 2],
}

impl Principal {
    /// `points` holds one or more rows of `width` numbers.
    pub fn of(points: &[f64], width: usize) -> Self {
        let rows = || points.chunks_exact(width);
        let mut mean = vec![0.0; width];
        rows().for_each(|row| add_scaled(&mut mean, row, 1.0 / rows().len() as f64));
        let centred: Vec<f64> =
            rows().flat_map(|row| row.iter().zip(&mean).map(|(x, mean)| x - mean)).collect();
        let total = dot(&centred, &centred);
        let first = widest(&centred, total, &vec![0.0; width], 1);
        let second = if width > 1 { widest(&centred, total, &first, 2) } else { vec![0.0] };
        let share = |direction: &[f64]| {
            let along: f64 = centred.chunks_exact(width).map(|row| dot(row, direction).powi(2)).sum();
            if total > 0.0 { along / total } else { 0.0 }
        };
        Self { shares: [share(&first), share(&second)], directions: [first, second], mean }
    }

    /// A point's coordinates along the two directions, from the mean.
    pub fn project(&self, point: &[f64]) -> [f64; 2] {
        self.directions.each_ref().map(|direction| dot(point, direction) - dot(&self.mean, direction))
    }
}

/// The direction of greatest variance at right angles to `taken`. Where none has any, it is an arbitrary one.
fn widest(centred: &[f64], total: f64, taken: &[f64], seed: u64) -> Vec<f64> {
    let unit_beside = |mut vector: Vec<f64>, floor: f64| {
        let overlap = dot(&vector, taken);
        add_scaled(&mut vector, taken, -overlap);
        let length = dot(&vector, &vector).sqrt();
        (length > floor).then(|| vector.iter().map(|x| x / length).collect::<Vec<f64>>())
    };
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    let random = taken.iter().map(|_| f64::from(generator.next_u32() as i32)).collect();
    let mut direction = unit_beside(random, 0.0).unwrap_or_else(|| taken.to_vec());
    for _ in 0..MOST_PASSES {
        let mut stretched = vec![0.0; taken.len()];
        centred
            .chunks_exact(taken.len())
            .for_each(|row| add_scaled(&mut stretched, row, dot(row, &direction)));
        let Some(next) = unit_beside(stretched, total * 1e-14) else { break };
        let turn = 1.0 - dot(&next, &direction);
        direction = next;
        if turn < SETTLED {
            break;
        }
    }
    let largest = direction.iter().fold(0.0_f64, |most, &x| if x.abs() > most.abs() { x } else { most });
    direction.iter().map(|x| x * largest.signum()).collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn add_scaled(sum: &mut [f64], term: &[f64], factor: f64) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_axes_of_a_tilted_rectangle() {
        let corners = [(2.0, 1.0), (2.0, -1.0), (-2.0, 1.0), (-2.0, -1.0)];
        let points: Vec<f64> = corners.iter().flat_map(|(a, b)| [5.0 + 0.6 * a, 0.8 * a, *b]).collect();
        let principal = Principal::of(&points, 3);
        let [x, y] = principal.project(&points[..3]);
        for (found, expected) in [(principal.shares[0], 0.8), (principal.shares[1], 0.2), (x, 2.0), (y, 1.0)]
        {
            assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
        }
    }

    #[test]
    fn a_single_point_still_gets_two_directions_at_right_angles() {
        let Principal { directions: [first, second], shares, .. } = Principal::of(&[1.0, 2.0, 3.0], 3);
        assert_eq!(shares, [0.0, 0.0]);
        assert!(dot(&first, &second).abs() < 1e-12 && (dot(&second, &second) - 1.0).abs() < 1e-12);
    }
}
