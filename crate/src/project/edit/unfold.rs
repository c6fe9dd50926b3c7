//! Unfolding a recurrent pool in time: a copy of the pool for each step, all sharing their weights.

use std::sync::Arc;

use serde::Deserialize;
use tsify::Tsify;

use super::check_outline;
use crate::Result;
use crate::error::ensure;
use crate::project::{BIAS, Matrix, Network, Pattern, PerWeight, Pool, Project, Projection, Role, limits};

/// What the pools that feed a recurrent pool do once it is unfolded.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Feed {
    /// The one sender is the pool's own state at step 0, as in the shift register.
    State,
    /// They feed the first step only.
    First,
    /// They feed every step the same values.
    Every,
    /// Each step has inputs of its own, from consecutive patterns. It replaces the pool's context pool.
    Sequence,
}

fn at_step(name: &str, step: usize) -> String {
    format!("{name} t{step}")
}

impl Project {
    /// Replaces a pool by `steps` copies, each feeding the next. The last keeps the name and what it feeds.
    pub fn unfold(&mut self, name: &str, steps: usize, feed: Feed) -> Result<()> {
        let old = self.network.clone();
        let pool = &old.pools[old.position(name)?];
        ensure!(pool.role.computes(), "pool", "only a hidden or output pool can be unfolded");
        ensure!(steps >= 2, "steps", "must be 2 or more");
        limits::at_most("steps", steps as u64, limits::POOLS, "pools")?;
        let incoming = || old.projections.iter().filter(|projection| projection.to == name);
        ensure!(
            incoming().all(|p| p.link.is_none()),
            "pool",
            "the weights into \"{name}\" are linked already"
        );
        let state = state_of(&old, pool, feed)?;

        let mut network = Network::clone(&old);
        let step_name =
            |name: &str, step: usize| if step == steps { name.into() } else { at_step(name, step) };
        let at = old.position(name)?.min(old.pools.partition_point(|pool| pool.role != Role::Output));
        let copy = |step: usize| Pool { name: at_step(name, step), role: Role::Hidden, ..pool.clone() };
        network.pools.splice(at..at, (1..steps).map(copy));
        if feed == Feed::Sequence {
            network.pools.retain(|pool| Some(pool.name.as_str()) != state && pool.role != Role::Input);
            let inputs = (1..=steps).flat_map(|step| {
                old.pools_of(Role::Input).map(move |p| Pool { name: step_name(&p.name, step), ..p.clone() })
            });
            network.pools.splice(0..0, inputs);
        }

        network.projections.retain(|projection| projection.to != name);
        let mut kept = Vec::new();
        let mut connect = |original: &Projection, from: String, step: usize, link: Option<String>| {
            let to = step_name(name, step);
            kept.push((original.from.clone(), from.clone(), to.clone()));
            network.projections.push(Projection {
                from,
                to,
                link: link.map(PerWeight::All),
                ..original.clone()
            });
        };
        let fresh = Projection::default();
        let recurrent =
            incoming().find(|projection| Some(projection.from.as_str()) == state).unwrap_or(&fresh);
        for step in 1..=steps {
            for projection @ Projection { from, .. } in incoming() {
                let link = Some(format!("{from} to {name}"));
                match feed {
                    _ if from == BIAS => connect(projection, from.clone(), step, link),
                    Feed::Every => connect(projection, from.clone(), step, link),
                    Feed::First if step == 1 => connect(projection, from.clone(), step, None),
                    Feed::Sequence if projection != recurrent => {
                        connect(projection, step_name(from, step), step, link);
                    }
                    _ => {}
                }
            }
            let before = match state {
                _ if step > 1 => at_step(name, step - 1),
                Some(state) if feed == Feed::State => state.into(),
                _ => continue,
            };
            connect(recurrent, before, step, Some(format!("{name} to {name}")));
        }
        check_outline(&network)?;

        let copies = kept.into_iter().filter_map(|(original, from, to)| {
            let matrix = self.start.iter().find(|matrix| matrix.from == original && matrix.to == name)?;
            Some(Matrix { from, to, weights: matrix.weights.clone() })
        });
        self.start = Arc::new(self.start.iter().filter(|m| m.to != name).cloned().chain(copies).collect());
        if feed == Feed::Sequence {
            let (inputs, outputs) = network.widths();
            limits::pattern_values(
                "steps",
                self.patterns.len() + self.test_patterns.len(),
                inputs + outputs,
            )?;
            let had_patterns = !self.patterns.is_empty();
            for set in [&mut self.patterns, &mut self.test_patterns] {
                *set = Arc::new(windows(set, steps));
            }
            ensure!(
                !had_patterns || !self.patterns.is_empty(),
                "steps",
                "no sequence is {steps} patterns long"
            );
        }
        self.network = Arc::new(network);
        Ok(())
    }
}

/// The pool whose projection holds the recurrent weights, if the network has them already.
fn state_of<'a>(network: &'a Network, pool: &'a Pool, feed: Feed) -> Result<Option<&'a str>> {
    let name = &pool.name;
    let senders: Vec<&Pool> = network.senders(name).filter_map(|from| network.pool(from)).collect();
    match feed {
        Feed::First | Feed::Every => Ok(None),
        Feed::State => {
            let fits = matches!(senders[..], [only] if only.units == pool.units);
            ensure!(
                fits,
                "feed",
                "a starting state needs one pool of {} units to feed \"{name}\"",
                pool.units
            );
            Ok(Some(&senders[0].name))
        }
        Feed::Sequence => {
            let others: Vec<&Pool> = senders.into_iter().filter(|pool| pool.role != Role::Input).collect();
            let fits = matches!(others[..], [only] if only.copies.as_ref() == Some(name));
            ensure!(fits, "feed", "\"{name}\" must be fed by inputs and by one context pool that copies it");
            let Pool { name: context, mu, clearval, .. } = others[0];
            ensure!(
                [mu, clearval].iter().all(|value| value.unwrap_or(0.0) == 0.0),
                "feed",
                "only a context pool with mu 0 and clearval 0 unfolds exactly"
            );
            let alone = network.units_of(Role::Context) == pool.size()
                && network.projections.iter().all(|p| p.from != *context || p.to == *name);
            ensure!(alone, "feed", "\"{context}\" must be the only context pool, and feed only \"{name}\"");
            Ok(Some(context))
        }
    }
}

/// A pattern for each run of `steps` patterns within a sequence: all their inputs, and the last one's targets.
fn windows(patterns: &[Pattern], steps: usize) -> Vec<Pattern> {
    let joined = |run: &[Pattern]| Pattern {
        input: run.iter().flat_map(|pattern| &pattern.input).copied().collect(),
        start: false,
        ..run[steps - 1].clone()
    };
    patterns.windows(steps).filter(|run| run[1..].iter().all(|pattern| !pattern.start)).map(joined).collect()
}
