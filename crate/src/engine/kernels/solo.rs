//! One network: a cell holds two neighbouring units, and a pool of odd size ends in a lane of padding.

use super::products::{for_each_strip, row_at, strip};
use super::{Cell, Lanes, Quick, numbers};
use crate::engine::wiring::Link;

#[derive(Debug, Clone)]
pub struct Solo;

impl Lanes for Solo {
    const NETWORKS: usize = 1;
    /// The same number in both lanes.
    type PerNetwork = [Cell; 1];
    type Picks = [u32; 1];

    #[inline(always)]
    fn broadcast(pool: &[Cell], sender: usize, _: usize) -> Cell {
        Cell::splat(*numbers(pool).at(sender))
    }

    #[inline(always)]
    fn load(pool: &mut [Cell], table: &[Cell], width: usize, &[pick]: &[u32; 1]) {
        // A loop, because `copy_from_slice` is a costly call in wasm.
        for cell in 0..pool.len() {
            *pool.at_mut(cell) = *table.at(pick as usize * width + cell);
        }
    }

    #[inline(always)]
    fn backward(link: &Link, weights: &[Cell], delta: &[Cell], back: &mut [Cell], trials: usize) {
        let link = &{ *link };
        for_each_strip!(Self, link, |offset, WIDTH| {
            let adds = !link.starts_back || offset > 0;
            for trial in 0..trials {
                let delta = *strip::<WIDTH>(delta, link.to.start(trial) + offset);
                for cell in 0..link.from.cells {
                    let row = row_at::<WIDTH>(link, offset, 2 * cell);
                    let first = dot(strip(weights, row), &delta);
                    let has_second = 2 * cell + 1 < link.from.units;
                    let second =
                        if has_second { dot(strip(weights, row + WIDTH), &delta) } else { Cell::ZERO };
                    let both = first.interleave_low(second) + first.interleave_high(second);
                    let back = back.at_mut(link.from.start(trial) + cell);
                    *back = if adds { *back + both } else { both };
                }
            }
        });
    }

    #[inline(always)]
    fn reduce(
        cells: usize,
        start: Cell,
        term: impl Fn(usize) -> Cell,
        combine: impl Fn(Cell, Cell) -> Cell,
    ) -> [Cell; 1] {
        let mut total = start;
        for cell in 0..cells {
            total = combine(total, term(cell));
        }
        [combine(total.interleave_low(total), total.interleave_high(total))]
    }

    #[inline(always)]
    fn occupied(units: usize, cell: usize) -> Cell {
        Cell::from_array([0.0, 1.0]).simd_lt(Cell::splat((units - 2 * cell) as f64))
    }
}

#[inline(always)]
fn dot<const WIDTH: usize>(row: &[Cell; WIDTH], delta: &[Cell; WIDTH]) -> Cell {
    let mut sum = row[0] * delta[0];
    for k in 1..WIDTH {
        sum += row[k] * delta[k];
    }
    sum
}
