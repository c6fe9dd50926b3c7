//! Eight networks side by side: a strip of cells holds one unit of each.

// Loops over a constant range are the ones that the compiler reliably turns into registers.
#![allow(clippy::needless_range_loop)]

use super::products::{row_at, strip_mut};
use super::{Cell, Lanes, Quick, STRIP, numbers};
use crate::engine::wiring::Link;

const NETWORKS: usize = 2 * STRIP;
/// How many receivers a strip of a single network holds. Sums are grouped in the same way here.
const GROUP: usize = 2 * STRIP;

#[derive(Debug, Clone)]
pub struct Crowd;

impl Lanes for Crowd {
    const NETWORKS: usize = NETWORKS;
    type PerNetwork = [Cell; STRIP];
    type Picks = [u32; NETWORKS];

    #[inline(always)]
    fn broadcast(pool: &[Cell], sender: usize, k: usize) -> Cell {
        *pool.at(sender * STRIP + k)
    }

    #[inline(always)]
    fn load(pool: &mut [Cell], table: &[Cell], width: usize, picks: &Self::Picks) {
        let pairs: [u64; STRIP] = bytemuck::cast(*picks);
        let all_the_same =
            picks[0] == picks[1] && pairs[1] == pairs[0] && pairs[2] == pairs[0] && pairs[3] == pairs[0];
        for unit in 0..pool.len() / STRIP {
            let value = |network: usize| *numbers(table).at(picks[network] as usize * 2 * width + unit);
            let cells = strip_mut::<STRIP>(pool, unit * STRIP);
            if all_the_same {
                *cells = [Cell::splat(value(0)); STRIP];
            } else {
                for k in 0..STRIP {
                    cells[k] = Cell::from_array([value(2 * k), value(2 * k + 1)]);
                }
            }
        }
    }

    #[inline(always)]
    fn backward(link: &Link, weights: &[Cell], delta: &[Cell], back: &mut [Cell], trials: usize) {
        let link = &{ *link };
        for group in 0..link.to.units.div_ceil(GROUP) {
            let first = group * GROUP;
            let adds = !link.starts_back || group > 0;
            for trial in 0..trials {
                for sender in 0..link.from.units {
                    let sum = super::sum::<Self>(
                        GROUP.min(link.to.units - first) * STRIP,
                        #[inline(always)]
                        |cell| {
                            let (offset, k) = ((first + cell / STRIP) * STRIP, cell % STRIP);
                            *delta.at(link.to.start(trial) + offset + k)
                                * *weights.at(row_at::<STRIP>(link, offset, sender) + k)
                        },
                    );
                    let back = strip_mut::<STRIP>(back, link.from.start(trial) + sender * STRIP);
                    for k in 0..STRIP {
                        back[k] = if adds { back[k] + sum[k] } else { sum[k] };
                    }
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
    ) -> [Cell; STRIP] {
        let units = cells / STRIP;
        let (mut even, mut odd) = ([start; STRIP], [start; STRIP]);
        for pair in 0..units.div_ceil(2) {
            for k in 0..STRIP {
                even[k] = combine(even[k], term(2 * pair * STRIP + k));
            }
            if 2 * pair + 1 < units {
                for k in 0..STRIP {
                    odd[k] = combine(odd[k], term((2 * pair + 1) * STRIP + k));
                }
            }
        }
        for k in 0..STRIP {
            even[k] = combine(even[k], odd[k]);
        }
        even
    }

    #[inline(always)]
    fn occupied(_: usize, _: usize) -> Cell {
        !Cell::ZERO
    }
}
