//! The matrix products that both kinds of lane share.
//!
//! A projection's receivers are cut into strips of [`STRIP`] cells, and each strip is stored sender by
//! sender. A kernel keeps one strip in registers while it streams through those rows.

use std::array::from_fn;

use super::{Cell, Lanes};
use crate::engine::wiring::Link;

pub const STRIP: usize = 4;

/// Three numbers per weight, in the same layout.
#[derive(Debug, Clone)]
pub struct Parameters {
    pub weights: Vec<Cell>,
    /// The last Δw, before clipping.
    pub changes: Vec<Cell>,
    /// Summed over the batch so far.
    pub weds: Vec<Cell>,
}

/// Runs the body for each strip of a link's receivers, with the strip's width as a constant.
macro_rules! for_each_strip {
    ($lanes:ty, $link:expr, |$offset:ident, $width:ident| $body:block) => {
        let mut $offset = 0;
        while $offset + $crate::engine::kernels::STRIP <= $link.to.cells {
            const $width: usize = $crate::engine::kernels::STRIP;
            $body
            $offset += $width;
        }
        // Only a single network leaves a narrower strip at the end.
        if <$lanes>::NETWORKS == 1 {
            match $link.to.cells - $offset {
                1 => { const $width: usize = 1; $body }
                2 => { const $width: usize = 2; $body }
                3 => { const $width: usize = 3; $body }
                _ => {}
            }
        }
    };
}
pub(super) use for_each_strip;

#[inline(always)]
pub(super) fn strip<const WIDTH: usize>(cells: &[Cell], at: usize) -> &[Cell; WIDTH] {
    &cells[at..at + WIDTH].as_chunks().0[0]
}

/// A row per sender, for the strip that begins `offset` cells into the receivers.
#[inline(always)]
pub(super) fn rows<'a, const WIDTH: usize>(
    link: &Link,
    cells: &'a [Cell],
    offset: usize,
) -> &'a [[Cell; WIDTH]] {
    &cells[link.at + offset * link.from.units..].as_chunks().0[..link.from.units]
}

#[inline(always)]
fn rows_mut<'a, const WIDTH: usize>(
    link: &Link,
    cells: &'a mut [Cell],
    offset: usize,
) -> &'a mut [[Cell; WIDTH]] {
    &mut cells[link.at + offset * link.from.units..].as_chunks_mut().0[..link.from.units]
}

#[inline(always)]
fn senders<'a, L: Lanes>(link: &Link, act: &'a [Cell], trial: usize) -> &'a [L::Unit] {
    &L::units(&act[link.from.start(trial)..])[..link.from.units]
}

/// Adds Σ w_ij a_j to `net`, sender by sender.
#[inline(always)]
pub fn forward<L: Lanes>(link: &Link, weights: &[Cell], act: &[Cell], net: &mut [Cell], trials: usize) {
    for_each_strip!(L, link, |offset, WIDTH| {
        let rows = rows::<WIDTH>(link, weights, offset);
        for pair in 0..trials / 2 {
            forward_tile::<L, WIDTH, 2>(link, rows, act, net, offset, 2 * pair);
        }
        if trials % 2 == 1 {
            forward_tile::<L, WIDTH, 1>(link, rows, act, net, offset, trials - 1);
        }
    });
}

#[inline(always)]
fn forward_tile<L: Lanes, const WIDTH: usize, const TRIALS: usize>(
    link: &Link,
    rows: &[[Cell; WIDTH]],
    act: &[Cell],
    net: &mut [Cell],
    offset: usize,
    first: usize,
) {
    let at = |trial: usize| link.to.start(first + trial) + offset;
    let mut sums = [[Cell::ZERO; WIDTH]; TRIALS];
    if link.from_bias {
        sums = [rows[0]; TRIALS];
    } else {
        let acts: [_; TRIALS] = from_fn(|trial| senders::<L>(link, act, first + trial));
        if !link.starts_net {
            sums = from_fn(|trial| *strip(net, at(trial)));
        }
        for (sender, row) in rows.iter().enumerate() {
            for trial in 0..TRIALS {
                for k in 0..WIDTH {
                    sums[trial][k] += row[k] * L::broadcast(&acts[trial][sender], k);
                }
            }
        }
    }
    for (trial, sums) in sums.into_iter().enumerate() {
        net[at(trial)..at(trial) + WIDTH].as_chunks_mut().0[0] = sums;
    }
}

/// Sums δ_i a_j over the trials, after the weds so far if `carry`, and hands each sum to `finish`
/// with its weight, change and wed.
#[inline(always)]
pub fn outer_products<L: Lanes>(
    link: &Link,
    (act, delta): (&[Cell], &[Cell]),
    trials: usize,
    parameters: &mut Parameters,
    carry: bool,
    finish: impl Fn(Cell, [&mut Cell; 3]) + Copy,
) {
    for_each_strip!(L, link, |offset, WIDTH| {
        let mut tile = OuterTile::<WIDTH> {
            link,
            act,
            delta,
            offset,
            trials,
            first_delta: *strip(delta, link.to.at + offset),
            weights: rows_mut(link, &mut parameters.weights, offset),
            changes: rows_mut(link, &mut parameters.changes, offset),
            weds: rows_mut(link, &mut parameters.weds, offset),
        };
        let first_act = senders::<L>(link, act, 0);
        let mut sender = 0;
        // Two senders at a time share the loads of δ, which pays only over several trials.
        while trials > 1 && sender + 2 <= link.from.units {
            tile.run::<L, 2>(first_act, sender, carry, finish);
            sender += 2;
        }
        for sender in sender..link.from.units {
            tile.run::<L, 1>(first_act, sender, carry, finish);
        }
    });
}

struct OuterTile<'a, const WIDTH: usize> {
    link: &'a Link,
    act: &'a [Cell],
    delta: &'a [Cell],
    offset: usize,
    trials: usize,
    first_delta: [Cell; WIDTH],
    weights: &'a mut [[Cell; WIDTH]],
    changes: &'a mut [[Cell; WIDTH]],
    weds: &'a mut [[Cell; WIDTH]],
}

impl<const WIDTH: usize> OuterTile<'_, WIDTH> {
    #[inline(always)]
    fn run<L: Lanes, const SENDERS: usize>(
        &mut self,
        first_act: &[L::Unit],
        sender: usize,
        carry: bool,
        finish: impl Fn(Cell, [&mut Cell; 3]),
    ) {
        let Self { link, offset, .. } = *self;
        let mut sums = [[Cell::ZERO; WIDTH]; SENDERS];
        for (row, sums) in sums.iter_mut().enumerate() {
            for (k, sum) in sums.iter_mut().enumerate() {
                let product = self.first_delta[k] * L::broadcast(&first_act[sender + row], k);
                *sum = if carry { self.weds[sender + row][k] + product } else { product };
            }
        }
        for trial in 1..self.trials {
            let delta = strip::<WIDTH>(self.delta, link.to.start(trial) + offset);
            let at = link.from.start(trial) * 2 / L::NETWORKS + sender;
            let acts = &L::units(self.act)[at..at + SENDERS];
            for row in 0..SENDERS {
                for k in 0..WIDTH {
                    sums[row][k] += delta[k] * L::broadcast(&acts[row], k);
                }
            }
        }
        for (row, sums) in sums.into_iter().enumerate() {
            let j = sender + row;
            let (weights, changes, weds) = (&mut self.weights[j], &mut self.changes[j], &mut self.weds[j]);
            for k in 0..WIDTH {
                finish(sums[k], [&mut weights[k], &mut changes[k], &mut weds[k]]);
            }
        }
    }
}
