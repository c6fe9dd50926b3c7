//! One network: a cell holds two neighbouring units, and a pool of odd size ends in a lane of padding.

use super::products::{for_each_strip, rows, strip};
use super::{Cell, Lanes, numbers};
use crate::engine::wiring::Link;

#[derive(Debug, Clone)]
pub struct Solo;

impl Lanes for Solo {
    const NETWORKS: usize = 1;
    type Unit = f64;
    /// The same number in both lanes.
    type PerNetwork = [Cell; 1];
    type Picks = [u32; 1];

    #[inline(always)]
    fn units(cells: &[Cell]) -> &[f64] {
        numbers(cells)
    }

    #[inline(always)]
    fn broadcast(sender: &f64, _: usize) -> Cell {
        Cell::splat(*sender)
    }

    #[inline(always)]
    fn load(pool: &mut [Cell], table: &[Cell], width: usize, &[pick]: &[u32; 1]) {
        let row = &table[pick as usize * width..][..pool.len()];
        // A loop, because `copy_from_slice` is a costly call in wasm.
        pool.iter_mut().zip(row).for_each(|(cell, value)| *cell = *value);
    }

    #[inline(always)]
    fn backward(link: &Link, weights: &[Cell], delta: &[Cell], back: &mut [Cell], trials: usize) {
        for_each_strip!(Self, link, |offset, WIDTH| {
            let (pairs, last) = rows::<WIDTH>(link, weights, offset).as_chunks::<2>();
            let adds = !link.starts_back || offset > 0;
            for trial in 0..trials {
                let delta = *strip::<WIDTH>(delta, link.to.start(trial) + offset);
                let dot = |row: &[Cell; WIDTH]| {
                    (1..WIDTH).fold(row[0] * delta[0], |sum, k| sum + row[k] * delta[k])
                };
                let store = |back: &mut Cell, first: Cell, second: Cell| {
                    let both = first.interleave_low(second) + first.interleave_high(second);
                    *back = if adds { *back + both } else { both };
                };
                let back = &mut back[link.from.of(trial)];
                for (back, [first, second]) in back.iter_mut().zip(pairs) {
                    store(back, dot(first), dot(second));
                }
                if let [row] = last {
                    store(&mut back[pairs.len()], dot(row), Cell::ZERO);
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
