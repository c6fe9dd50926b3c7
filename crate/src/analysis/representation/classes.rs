//! Reads a problem's targets as right and wrong answers, where they can be read so.

use crate::engine::kernels::Solo;
use crate::engine::probe::Seen;
use crate::engine::{Lab, PatternSet};
use crate::project::{Pattern, Role};

pub struct Classes {
    /// The value between "off" and "on", if targets take just two values.
    pub threshold: Option<f64>,
    /// Off and on for a lone output, or one name for each output if exactly one is always on. Otherwise empty.
    pub names: Vec<String>,
}

impl Classes {
    pub fn of(lab: &Lab) -> Self {
        let patterns = || lab.patterns(PatternSet::Train).iter().chain(lab.patterns(PatternSet::Test));
        let mut classes = Self { threshold: threshold(&mut patterns()), names: Vec::new() };
        let unmarked = |pattern: &Pattern| pattern.target.iter().all(Option::is_none);
        if classes.threshold.is_none() || !patterns().all(|p| unmarked(p) || classes.marked(p).is_some()) {
            return classes;
        }
        let network = &lab.run().model().network;
        for pool in network.pools_of(Role::Output) {
            for unit in 0..pool.size() {
                let label = pool.labels.get(unit).cloned();
                classes.names.push(label.unwrap_or_else(|| format!("{} {}", pool.name, unit + 1)));
            }
        }
        if let [name] = &classes.names[..] {
            let labelled = network.pools_of(Role::Output).all(|pool| !pool.labels.is_empty());
            classes.names = if labelled {
                vec![format!("not {name}"), name.clone()]
            } else {
                vec!["off".into(), "on".into()]
            };
        }
        classes
    }

    pub fn of_pattern(&self, pattern: &Pattern) -> Option<usize> {
        self.marked(pattern).filter(|_| !self.names.is_empty())
    }

    /// The class that the network answers with: a lone output's side of the threshold, or the most active.
    pub fn of_outputs(&self, outputs: &[f64]) -> Option<usize> {
        let threshold = self.threshold.filter(|_| !self.names.is_empty())?;
        Some(match outputs {
            [lone] => usize::from(*lone > threshold),
            _ => (0..outputs.len())
                .fold(0, |best, unit| if outputs[unit] > outputs[best] { unit } else { best }),
        })
    }

    fn marked(&self, pattern: &Pattern) -> Option<usize> {
        let on = |target: &Option<f64>| *target > self.threshold;
        match &pattern.target[..] {
            [lone] => lone.map(|_| usize::from(on(lone))),
            all => all.iter().position(on).filter(|first| !all[first + 1..].iter().any(on)),
        }
    }
}

fn threshold(patterns: &mut dyn Iterator<Item = &Pattern>) -> Option<f64> {
    let mut levels = Vec::new();
    for pattern in patterns {
        for &target in pattern.target.iter().flatten() {
            if !levels.contains(&target) {
                (levels.len() < 2).then(|| levels.push(target))?;
            }
        }
    }
    (levels.len() == 2).then(|| (levels[0] + levels[1]) / 2.0)
}

/// The activations of all output pools.
pub fn outputs_of(seen: &Seen<Solo>) -> Vec<f64> {
    let mut outputs = Vec::new();
    for layer in seen.model.wiring().outputs {
        outputs.extend_from_slice(&seen.values(&seen.trials.act, layer.span));
    }
    outputs
}
