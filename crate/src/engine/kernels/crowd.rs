//! Eight networks side by side: a strip of cells holds one unit of each.

use std::array::from_fn;

use super::products::{rows, strip};
use super::{Cell, Lanes, STRIP, numbers};
use crate::engine::wiring::Link;

const NETWORKS: usize = 2 * STRIP;
/// How many receivers a strip of a single network holds. Sums are grouped in the same way here.
const GROUP: usize = 2 * STRIP;

type Unit = [Cell; STRIP];

#[derive(Debug, Clone)]
pub struct Crowd;

impl Lanes for Crowd {
    const NETWORKS: usize = NETWORKS;
    type Unit = Unit;
    type PerNetwork = Unit;
    type Picks = [u32; NETWORKS];

    #[inline(always)]
    fn units(cells: &[Cell]) -> &[Unit] {
        cells.as_chunks().0
    }

    #[inline(always)]
    fn broadcast(sender: &Unit, k: usize) -> Cell {
        sender[k]
    }

    #[inline(always)]
    fn load(pool: &mut [Cell], table: &[Cell], width: usize, picks: &Self::Picks) {
        let units = pool.as_chunks_mut::<STRIP>().0;
        let count = units.len();
        let row = |network: usize| &numbers(&table[picks[network] as usize * width..])[..count];
        if picks.iter().fold(true, |same, pick| same & (*pick == picks[0])) {
            units.iter_mut().zip(row(0)).for_each(|(unit, value)| *unit = from_fn(|_| Cell::splat(*value)));
        } else {
            for k in 0..STRIP {
                for ((unit, first), second) in units.iter_mut().zip(row(2 * k)).zip(row(2 * k + 1)) {
                    unit[k] = Cell::from_array([*first, *second]);
                }
            }
        }
    }

    #[inline(always)]
    fn backward(link: &Link, weights: &[Cell], delta: &[Cell], back: &mut [Cell], trials: usize) {
        for first in (0..link.to.units).step_by(GROUP) {
            let receivers = GROUP.min(link.to.units - first);
            let adds = !link.starts_back || first > 0;
            for trial in 0..trials {
                for (sender, back) in
                    back[link.from.of(trial)].as_chunks_mut::<STRIP>().0.iter_mut().enumerate()
                {
                    let term = |cell: usize| {
                        let (offset, k) = (first * STRIP + cell / STRIP * STRIP, cell % STRIP);
                        let delta = strip::<STRIP>(delta, link.to.start(trial) + offset);
                        delta[k] * rows::<STRIP>(link, weights, offset)[sender][k]
                    };
                    let sum = super::sum::<Self>(receivers * STRIP, term);
                    *back = if adds { from_fn(|k| back[k] + sum[k]) } else { sum };
                }
            }
        }
    }

    #[inline(always)]
    fn reduce(
        cells: usize,
        start: Cell,
        term: impl Fn(usize) -> Cell,
        combine: impl Fn(Cell, Cell) -> Cell,
    ) -> Unit {
        let units = cells / STRIP;
        let (mut even, mut odd) = ([start; STRIP], [start; STRIP]);
        for unit in (0..units).step_by(2) {
            for (k, even) in even.iter_mut().enumerate() {
                *even = combine(*even, term(unit * STRIP + k));
            }
            if unit + 1 < units {
                for (k, odd) in odd.iter_mut().enumerate() {
                    *odd = combine(*odd, term((unit + 1) * STRIP + k));
                }
            }
        }
        from_fn(|k| combine(even[k], odd[k]))
    }

    #[inline(always)]
    fn occupied(_: usize, _: usize) -> Cell {
        !Cell::ZERO
    }
}
