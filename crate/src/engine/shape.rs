//! Runs one body of code either over a wiring held in memory or over one known while compiling.
//!
//! In a network of a few units, finding the next pool costs more than its arithmetic. For the smallest
//! classic networks the wiring is therefore a constant, and the compiler turns the very same trial into
//! straight-line code.

use std::marker::PhantomData;

use super::kernels::Lanes;
use super::wiring::{BLOCK, Layer, Link, Wiring, lay_out};
use crate::project::{Activation, Role};

pub trait Shape {
    /// Whether the wiring is known while compiling.
    const FIXED: bool;

    /// The wiring to follow, for a model that has this one.
    fn wiring(actual: Wiring<'_>) -> Wiring<'_>;

    fn each<T>(items: &[T], visit: impl FnMut(&T));

    fn each_reversed<T>(items: &[T], visit: impl FnMut(&T));
}

/// Any network.
pub struct AnyShape;

impl Shape for AnyShape {
    const FIXED: bool = false;

    #[inline(always)]
    fn wiring(actual: Wiring<'_>) -> Wiring<'_> {
        actual
    }

    #[inline(always)]
    fn each<T>(items: &[T], mut visit: impl FnMut(&T)) {
        for item in items {
            visit(item);
        }
    }

    #[inline(always)]
    fn each_reversed<T>(items: &[T], mut visit: impl FnMut(&T)) {
        for item in items.iter().rev() {
            visit(item);
        }
    }
}

/// Logistic hidden and output pools with biases, each fed by the pool before.
pub struct Layered<L, const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize>(PhantomData<L>);

impl<L: Lanes, const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize>
    Layered<L, INPUTS, HIDDEN, OUTPUTS>
{
    const WIRING: Wiring<'static> = {
        let (layers, links) = &Self::PARTS;
        let (clamped, computed) = layers.split_at(1).1.split_at(1);
        Wiring { clamped, computed, outputs: computed.split_at(1).1, links }
    };

    const PARTS: ([Layer; 4], [Link; 4]) = {
        const fn layer(role: Role, units: usize) -> Layer {
            Layer::new(role, Activation::Logistic, units)
        }
        const fn link(from: usize, to: usize) -> Link {
            Link::new(from, to, None, true)
        }
        let mut layers = [
            layer(Role::Input, 1),
            layer(Role::Input, INPUTS),
            layer(Role::Hidden, HIDDEN),
            layer(Role::Output, OUTPUTS),
        ];
        let mut links = [link(0, 2), link(1, 2), link(0, 3), link(2, 3)];
        lay_out(&mut layers, &mut links, L::NETWORKS, BLOCK);
        (layers, links)
    };
}

/// No list in its wiring that a trial walks has more than two items.
impl<L: Lanes, const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize> Shape
    for Layered<L, INPUTS, HIDDEN, OUTPUTS>
{
    const FIXED: bool = true;

    #[inline(always)]
    fn wiring(_: Wiring<'_>) -> Wiring<'_> {
        Self::WIRING
    }

    #[inline(always)]
    fn each<T>(items: &[T], mut visit: impl FnMut(&T)) {
        visit(&items[0]);
        if let [_, second] = items {
            visit(second);
        }
    }

    #[inline(always)]
    fn each_reversed<T>(items: &[T], mut visit: impl FnMut(&T)) {
        if let [_, second] = items {
            visit(second);
        }
        visit(&items[0]);
    }
}
