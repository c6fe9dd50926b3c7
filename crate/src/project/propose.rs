//! Networks and options that suit a set of patterns.
//!
//! Weds are summed over a batch, so the learning rate is divided by the batch's size.

use std::sync::Arc;

use super::scaling::is_binary;
use super::{
    Activation, BIAS, Batch, Measure, Network, Options, Order, Pattern, PerWeight, Pool, Project, Projection,
    Role, Scale, limits,
};
use crate::error::ensure;
use crate::{Error, Result};

/// Up to so many patterns are learned in one batch, as in the handbook.
const FEW: usize = 32;
/// About how many patterns one press of Run presents.
const TRIALS_PER_RUN: usize = 500_000;

impl Network {
    /// Each pool feeds the next, and all but the first have biases.
    pub fn layered(sizes: &[usize]) -> Self {
        let pool = |(index, &units): (usize, &usize)| match index {
            0 => Pool::new("input", Role::Input, units),
            _ if index + 1 == sizes.len() => Pool::new("output", Role::Output, units),
            1 => Pool::new("hidden", Role::Hidden, units),
            _ => Pool::new(&format!("hidden{index}"), Role::Hidden, units),
        };
        let pools: Vec<Pool> = sizes.iter().enumerate().map(pool).collect();
        let feed = |pair: &[Pool]| [BIAS, &pair[0].name].map(|from| Projection::new(from, &pair[1].name));
        Self { projections: pools.windows(2).flat_map(feed).collect(), pools }
    }

    /// Reads a short form such as `8-3-8` or `1:1:1`.
    pub fn from_short_form(text: &str) -> Result<Self> {
        let parts =
            text.split(|c: char| c.is_whitespace() || "-–−:,x×".contains(c)).filter(|p| !p.is_empty());
        let size = |part: &str| {
            let units = part.parse::<u32>().ok().filter(|&units| units > 0);
            let cause = || format!("\"{part}\" is not a number of units; write sizes such as 8-3-8");
            units.map(|units| units as usize).ok_or_else(|| Error::new("layers", cause()))
        };
        let sizes = parts.map(size).collect::<Result<Vec<_>>>()?;
        ensure!(sizes.len() >= 2, "layers", "give the inputs and the outputs at least, as in 2-1 or 8-3-8");
        limits::at_most("layers", sizes.len() as u64, limits::POOLS, "pools")?;
        Ok(Self::layered(&sizes))
    }
}

impl Project {
    /// A network of one hidden pool for patterns of these widths, with options that learn them.
    /// Patterns that mark sequences get a context pool.
    pub fn proposed(title: &str, (inputs, outputs): (usize, usize), patterns: Vec<Pattern>) -> Self {
        let least = if patterns.len() > FEW { 10 } else { 4 };
        let room = limits::WEIGHTS as usize / 2 / (inputs + outputs + 1);
        let hidden = (2 * inputs).max(outputs).clamp(least, 32).min(room).max(1);
        let mut network = Network::layered(&[inputs, hidden, outputs]);
        let targets = || patterns.iter().flat_map(|pattern| pattern.target.iter().flatten().copied());
        if !targets().all(|target| (0.0..=1.0).contains(&target)) {
            network.pools[1].activation = Some(Activation::Tanh);
            network.pools[2].activation = Some(Activation::Linear);
        }
        if patterns.iter().any(|pattern| pattern.start) {
            let context =
                Pool { copies: Some("hidden".into()), ..Pool::new("context", Role::Context, hidden) };
            network.pools.insert(1, context);
            network.projections.insert(2, Projection::new("context", "hidden"));
        }
        let mut project = Self { patterns: Arc::new(patterns), ..Self::new(title, network) };
        if project.needs_scaling() {
            project.set_scaling(true);
        }
        project.options = project.proposed_options();
        project.fit_to_targets();
        project
    }

    /// Lets linear outputs learn targets of any size as if they had been standardised: the biases start at
    /// the means, and the hidden pool's rate is divided by the largest variance.
    fn fit_to_targets(&mut self) {
        let network = Arc::make_mut(&mut self.network);
        if network.pools_of(Role::Output).all(|pool| pool.activation() != Activation::Linear) {
            return;
        }
        let scale = |unit: usize| Scale::of(self.patterns.iter().filter_map(move |p| p.target[unit]));
        let scales: Vec<Scale> = (0..network.units_of(Role::Output)).map(scale).collect();
        let spread = scales.iter().fold(1.0, |most: f64, scale| most.max(scale.spread));
        for projection in &mut network.projections {
            if projection.to == "hidden" && spread > 2.0 {
                projection.lrate = Some(rounded(self.options.lrate / (spread * spread)));
            } else if projection.to == "output" && projection.from == BIAS {
                let means = scales.iter().map(|scale| vec![Some(scale.mean)]);
                projection.weights = Some(PerWeight::Each(means.collect()));
            }
        }
    }

    /// Whether nobody has chosen options yet: they are as proposed, or the defaults of an empty project.
    pub fn follows_proposal(&self) -> bool {
        self.options == self.proposed_options()
            || (self.patterns.is_empty() && self.options == Options::default())
    }

    /// The project's options, with those that decide whether it learns chosen for its network and patterns.
    pub fn proposed_options(&self) -> Options {
        let (network, count) = (&self.network, self.patterns.len().max(1));
        let few = count <= FEW;
        let cee = self.check_cross_entropy().is_ok();
        let unbounded = |pool: &Pool| matches!(pool.activation(), Activation::Linear | Activation::Relu);
        let steep = network.pools_of(Role::Hidden).any(|pool| pool.activation() != Activation::Logistic);
        let gain = match (network.pools_of(Role::Output).any(unbounded), steep) {
            (true, _) => 0.05,
            (false, true) => 0.3,
            (false, false) if few => 2.0,
            (false, false) => 1.0,
        };
        // Many senders move a net input further in one step.
        let widest = network.pools.iter().filter(|pool| pool.role != Role::Output).map(Pool::size).max();
        let crowding = (widest.unwrap_or(1) as f64 / 16.0).max(1.0).sqrt();
        let batch = match count {
            ..=FEW => count.max(4),
            _ if count <= 1000 => 16,
            _ => 32,
        };
        let targets = self.patterns.iter().flat_map(|pattern| pattern.target.iter().flatten());
        Options {
            lrate: rounded(gain / crowding / batch as f64),
            momentum: 0.9,
            batch: if few { Batch::Epoch } else { Batch::Patterns(batch as u32) },
            order: if few { Order::Sequential } else { Order::Permuted },
            error: if cee { Measure::Cee } else { Measure::Sse },
            ecrit: if targets.copied().all(is_binary) { 0.04 } else { 0.0 },
            nepochs: rounded((TRIALS_PER_RUN / count).clamp(10, 1000) as f64) as u64,
            ..self.options
        }
    }
}

/// To two significant digits.
fn rounded(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
