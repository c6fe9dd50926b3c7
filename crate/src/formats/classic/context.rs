//! Sequential networks. Beside a `.net`, an input of −k is "mu × my last value + the last activation of unit k",
//! and a 0 in that column restarts it.

use std::ops::Range;

use crate::project::Pattern;

/// Input units that hold the last activations of a pool.
pub struct Copy {
    pub units: Range<usize>,
    /// Its place among the pools that `find` was given.
    pub pool: usize,
}

/// The context pools among the inputs, or the first pattern and input that is negative without being part of one.
pub fn find<'a>(
    patterns: &[&'a Pattern],
    inputs: usize,
    pools: &[Range<usize>],
) -> Result<Vec<Copy>, (&'a Pattern, usize)> {
    let mut copies: Vec<Copy> = Vec::new();
    for input in 0..inputs {
        if copies.last().is_some_and(|copy| copy.units.contains(&input)) {
            continue;
        }
        let Some(&example) = patterns.iter().find(|pattern| pattern.input[input] < 0.0) else { continue };
        let pool = pools
            .iter()
            .position(|pool| pool.start as f64 == -example.input[input])
            .ok_or((example, input))?;
        let units = input..input + pools[pool].len();
        let leader = copies.first().map_or(input, |copy| copy.units.start);
        let fits = |pattern: &&Pattern| {
            let wanted = pools[pool]
                .clone()
                .map(|unit| if pattern.input[leader] == 0.0 { 0.0 } else { -(unit as f64) });
            pattern.input.get(units.clone()).is_some_and(|values| values.iter().copied().eq(wanted))
        };
        if !patterns.iter().all(fits) {
            return Err((example, input));
        }
        copies.push(Copy { units, pool });
    }
    Ok(copies)
}

/// Takes the context columns out of a pattern, and marks it if they restart there.
pub fn strip(pattern: &mut Pattern, copies: &[Copy]) {
    for Copy { units, .. } in copies.iter().rev() {
        pattern.start = pattern.input.drain(units.clone()).all(|value| value == 0.0);
    }
}
