//! Turns the numbered units of a `.net` into pools and projections.

use std::ops::Range;
use std::sync::Arc;

use super::context;
use super::net::{Constraint, DOT, FIXED, Net};
use super::script::Settings;
use super::wts;
use crate::formats::text::{Text, counted, quoted};
use crate::formats::{Found, Reading};
use crate::project::{BIAS, Matrix, Network, Pattern, PerWeight, Pool, Project, Projection, Role, limits};
use crate::{Error, Result};

const DEFAULT_MU: f64 = 0.5;

/// A `.net` with the patterns and weights that came beside it.
pub fn project(
    (text, mut net): (&Text, Net),
    mut found: Found,
    weights: Option<&Text>,
    settings: Settings,
    reading: &mut Reading,
) -> Result<Project> {
    let loaded = weights.map(|weights| wts::read_for(weights, &mut net)).transpose()?;
    let computed = computed_pools(text, &net)?;
    let copies = contexts(&net, &computed, &mut found, reading)?;

    let mut spans: Vec<(Range<usize>, Role)> = Vec::new();
    let mut next = 0;
    for units in copies.iter().map(|copy| copy.units.clone()).chain(std::iter::once(net.inputs..net.inputs)) {
        spans.extend([(next..units.start, Role::Input), (units.clone(), Role::Context)]);
        next = units.end;
    }
    spans.retain(|(units, _)| !units.is_empty());
    let clamped = spans.len();
    let role = |units: &Range<usize>| {
        if units.end + net.outputs > net.rows.len() { Role::Output } else { Role::Hidden }
    };
    spans.extend(computed.iter().map(|units| (units.clone(), role(units))));
    limits::at_most(text.name, spans.len() as u64, limits::POOLS, "pools")?;

    let mut network = Network { pools: Vec::new(), projections: Vec::new() };
    for (units, role) in &spans {
        network.pools.push(Pool::new(&network.unused_name(role.name()), *role, units.len()));
    }
    let names: Vec<String> = network.pools.iter().map(|pool| pool.name.clone()).collect();
    for (pool, copy) in network.pools.iter_mut().filter(|pool| pool.role == Role::Context).zip(&copies) {
        let (copied, mu) = (&names[clamped + copy.pool], settings.mu.unwrap_or(DEFAULT_MU));
        reading.note(format!(
            "The negative inputs became a context pool that copies \"{copied}\", with mu {mu}."
        ));
        (pool.copies, pool.mu) = (Some(copied.clone()), Some(mu));
    }

    let (mut start, mut count) = (Vec::new(), 0);
    for (to, (receivers, _)) in spans.iter().enumerate().skip(clamped) {
        let sources =
            spans[..to].iter().zip(&names).map(|((units, _), name)| (Some(units.clone()), name.as_str()));
        for (senders, from) in std::iter::once((None, BIAS)).chain(sources) {
            let connects = |receiver: usize| match &senders {
                Some(senders) => net.rows[receiver].connected().any(|sender| senders.contains(&sender)),
                None => net.biases[receiver] != DOT,
            };
            if !receivers.clone().any(connects) {
                continue;
            }
            let columns: Vec<Option<usize>> =
                senders.map_or(vec![None], |senders| senders.map(Some).collect());
            count += receivers.len() as u64 * columns.len() as u64;
            limits::at_most(text.name, count, limits::WEIGHTS, "weights")?;
            let letter = |receiver: usize, sender: Option<usize>| {
                sender.map_or(net.biases[receiver], |s| net.rows[receiver].letter(s))
            };
            let letters: Vec<Vec<u8>> =
                receivers.clone().map(|r| columns.iter().map(|&s| letter(r, s)).collect()).collect();
            network.projections.push(projection(&net, from, &names[to], &letters));
            if let Some(loaded) = &loaded {
                let weights =
                    receivers.clone().map(|r| columns.iter().map(|&s| loaded.get(r, s)).collect()).collect();
                start.push(Matrix { from: from.into(), to: names[to].clone(), weights });
            }
        }
    }
    let sizes: Vec<String> =
        network.pools.iter().map(|pool| format!("{} {}", pool.name, pool.units)).collect();
    reading.note(format!("The units of {} became these pools: {}.", text.name, sizes.join(", ")));
    Ok(Project {
        patterns: Arc::new(found.patterns),
        test_patterns: Arc::new(found.held_out),
        options: settings.options,
        start: Arc::new(start),
        ..Project::new("", network)
    })
}

/// Runs of hidden or output units at the same depth.
fn computed_pools(text: &Text, net: &Net) -> Result<Vec<Range<usize>>> {
    let (mut depths, mut pools) = (Vec::<usize>::new(), Vec::<Range<usize>>::new());
    for (unit, row) in net.rows.iter().enumerate() {
        if let Some(sender) = row.connected().find(|&sender| sender >= unit || unit < net.inputs) {
            let rule = if unit < net.inputs {
                "an input unit receives nothing"
            } else {
                "a unit may receive only from earlier units"
            };
            return Err(text.fault(row.line, format!("unit {unit} receives from unit {sender}, but {rule}")));
        }
        let depth =
            row.connected().map(|sender| depths[sender]).max().unwrap_or(0) + usize::from(unit >= net.inputs);
        match pools.last_mut() {
            _ if unit < net.inputs => {}
            Some(pool) if depths[unit - 1] == depth && unit + net.outputs != net.rows.len() => pool.end += 1,
            _ => pools.push(unit..unit + 1),
        }
        depths.push(depth);
    }
    Ok(pools)
}

/// Applies what negative numbers mean beside a `.net`, and returns the context pools among the inputs.
fn contexts(
    net: &Net,
    pools: &[Range<usize>],
    found: &mut Found,
    reading: &mut Reading,
) -> Result<Vec<context::Copy>> {
    let mut copies = Vec::new();
    if reading.choices.negatives.is_none() {
        let patterns: Vec<&Pattern> = found.patterns.iter().chain(&found.held_out).collect();
        copies = context::find(&patterns, net.inputs, pools).map_err(|(pattern, input)| {
            let place = format!("pattern {}, input {}", quoted(&pattern.name), input + 1);
            let cause = "beside a .net, a negative input copies a unit's last activation, but these do not \
                copy one whole pool and restart together; are they plain numbers?";
            reading.ask(Error::new(place, cause), "negatives", &[("numbers", "They are plain numbers")])
        })?;
    }
    let mut ignored = 0;
    for pattern in found.patterns.iter_mut().chain(&mut found.held_out) {
        context::strip(pattern, &copies);
        ignored +=
            pattern.target.iter_mut().filter_map(|target| target.take_if(|value| *value < 0.0)).count();
    }
    if ignored > 0 {
        reading.note(format!(
            "Beside a .net, a negative target means \"don't care\": {}.",
            counted(ignored, "target")
        ));
    }
    if !copies.is_empty() && found.patterns.first().is_some_and(|first| !first.start) {
        reading
            .note("The first pattern does not restart the context, but the lab restarts it at each epoch.");
    }
    Ok(copies)
}

fn projection(net: &Net, from: &str, to: &str, letters: &[Vec<u8>]) -> Projection {
    fn setting<T: Clone + PartialEq>(
        letters: &[Vec<u8>],
        of: &dyn Fn(u8) -> Option<T>,
        one: bool,
    ) -> Option<PerWeight<T>> {
        let first = of(letters[0][0]);
        if (one || first.is_none()) && letters.iter().flatten().all(|&letter| of(letter) == first) {
            return first.map(PerWeight::All);
        }
        Some(PerWeight::Each(letters.iter().map(|row| row.iter().copied().map(of).collect()).collect()))
    }
    let meaning = |letter: u8| -> Constraint {
        net.constraints.get(&letter.to_ascii_lowercase()).copied().unwrap_or_default()
    };
    let frozen = |letter: u8| letter == DOT || letter == FIXED || letter.is_ascii_uppercase();
    Projection {
        weights: setting(letters, &|letter| (!meaning(letter).random).then(|| meaning(letter).value), true),
        sign: setting(letters, &|letter| meaning(letter).sign.filter(|_| meaning(letter).random), true),
        frozen: setting(letters, &|letter| frozen(letter).then_some(true), true),
        // One name for a whole projection would share a matrix, where the letter shares a single value.
        link: setting(
            letters,
            &|letter| meaning(letter).linked.then(|| char::from(letter).to_string()),
            false,
        ),
        ..Projection::new(from, to)
    }
}
