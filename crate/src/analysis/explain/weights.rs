//! The arithmetic of a weight: its chain of factors, its wed, and its next change.
//!
//! The update explained is the one that is still to come, so all its terms are the numbers on screen.

use serde::Serialize;
use tsify::Tsify;

use super::{Explainer, Explanation, Operation, Rule, Term};
use crate::Result;
use crate::analysis::subject::Quantity::{Act, Change, Delta, Wed, Weight};
use crate::analysis::subject::Subject;
use crate::engine::kernels::{Cell, Solo, numbers, numbers_mut};
use crate::engine::probe::{Probe, Seen};
use crate::engine::run::Run;
use crate::engine::update::Step;
use crate::engine::{Lab, PatternSet};
use crate::project::{BIAS, Measure};

/// How far a weight is nudged each way. It is large enough that the two errors can be told apart by eye.
const NUDGE: f64 = 1e-4;

/// A slope found by finite differences of one pattern's error: ½ pss, or pce.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Check {
    pub nudge: f64,
    /// The error with the weight, or the threshold, that much higher.
    pub above: f64,
    pub below: f64,
    /// The slope in the notation asked for, to compare with the chain's product.
    pub estimate: f64,
    pub agrees: bool,
}

/// What training will do next.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Upcoming {
    pub pattern: usize,
    /// How many patterns are still to be presented before the weights change, this one included.
    pub remaining: usize,
}

impl Lab {
    pub fn upcoming(&self) -> Result<Upcoming> {
        self.check_pattern(PatternSet::Train, 0)?;
        let remaining = self.run().batch().end - self.run().state.at.presented;
        Ok(Upcoming { pattern: self.clone().upcoming_pattern(), remaining })
    }
}

impl Explainer<'_> {
    /// What a weight multiplies: the sender's activation, 1 for a bias, or −1 for a threshold.
    fn sent(&self, weight: &Subject, act: impl Fn(Subject) -> Term) -> Term {
        if weight.from != BIAS {
            return act(weight.of_unit(Act, &weight.from, weight.sender));
        }
        Term::constant(if self.in_deltas() { 1.0 } else { -1.0 })
    }

    /// One pattern's δ_i a_j, with δ_i opened into its factors.
    pub(super) fn share(&self, weight: &Subject) -> Explanation {
        let (_, delta) = self.delta(&weight.of_unit(Delta, &weight.to, weight.receiver));
        let chain = delta.times(self.sent(weight, |act| self.leaf(act)));
        Explanation {
            check: Some(self.check(weight, chain.value)),
            ..Explanation::new(Rule::Share, self.value(weight), chain)
        }
    }

    /// Nudges this one weight, and leaves its linked copies and the context as they are, as the chain does.
    fn check(&self, weight: &Subject, chain: f64) -> Check {
        let run = self.lab.run();
        let (model, measure) = (run.model(), run.state.options.error);
        let direction = Subject { kind: Weight, ..weight.clone() }.sign(self.notation);
        let mut errors = [0.0; 2];
        run.sweep(self.lab.examples(weight.set), weight.pattern..weight.pattern + 1, false, &mut |seen| {
            errors = [NUDGE, -NUDGE].map(|nudge| {
                let (mut trials, mut weights) =
                    (seen.trials.clone(), run.state.memory.parameters.weights.clone());
                numbers_mut(&mut weights)[model.slot(self.index(weight))] += direction * nudge;
                trials.compute_output_any(model, &weights, 1);
                let nudged = Seen { trials: &trials, ..seen };
                if measure == Measure::Cee { nudged.pce() } else { nudged.pss() / 2.0 }
            });
        });
        let [above, below] = errors;
        let estimate = if self.in_deltas() { below - above } else { above - below } / (2.0 * NUDGE);
        let agrees = (estimate - chain).abs() <= 1e-4 * chain.abs() + 1e-9 * (1.0 + above.abs());
        Check { nudge: NUDGE, above, below, estimate, agrees }
    }

    /// The wed or the Δw of the next update. The engine's value comes from making that update on a copy.
    pub(super) fn next_update(&self, weight: &Subject) -> Explanation {
        let (run, index) = (self.lab.run(), self.index(weight));
        if self.lab.table().frozen[index] {
            return Explanation::new(Rule::Frozen, Some(0.0), Term::constant(0.0));
        }
        let mut next = run.clone();
        let batch = next.arrange()[run.state.at.presented..run.batch().end].to_vec();
        next.state.options.follow = true;
        next.advance(run.state.at.plus(batch.len() as u64, run.patterns()), &mut |_| false);

        let read = |cells: &[Cell], kind| {
            Subject { kind, ..weight.clone() }.sign(self.notation) * numbers(cells)[run.model().slot(index)]
        };
        let (before, after) = (&run.state.memory.parameters, &next.state.memory.parameters);
        let wed = next.state.memory.previous_weds.as_ref().map(|weds| read(weds, Wed));
        if weight.kind == Wed {
            let (rule, term) = self.wed(weight, run, &batch);
            return Explanation::new(rule, wed, term);
        }

        let projections = &run.model().network.projections;
        let projection = projections
            .iter()
            .find(|projection| projection.from == weight.from && projection.to == weight.to);
        let Step { lrate, momentum, wdecay } =
            Step::new(run.model(), &run.state.options, projection.and_then(|p| p.lrate));
        let wed = Term::number(Operation::Subject, wed.unwrap_or_default())
            .about(Subject { kind: Wed, ..weight.clone() });
        let descent = Term::number(Operation::Lrate, lrate).times(wed);
        let decay = Term::number(Operation::Wdecay, wdecay)
            .times(self.leaf(Subject { kind: Weight, ..weight.clone() }));
        let last = Term::number(Operation::LastChange, read(&before.changes, Change));
        let descent = if self.in_deltas() { descent } else { descent.negated() };
        let term = Term::sum(vec![
            descent,
            decay.negated(),
            Term::number(Operation::Momentum, momentum).times(last),
        ]);
        Explanation {
            outcome: Some((read(&before.weights, Weight) + 0.0, read(&after.weights, Weight) + 0.0)),
            ..Explanation::new(Rule::Change, Some(read(&after.changes, Change)), term)
        }
    }

    /// Σ δ_i a_j over the rest of the batch and over every linked copy, after what has been gathered so far.
    fn wed(&self, weight: &Subject, run: &Run, batch: &[[u32; 1]]) -> (Rule, Term) {
        let (model, table, memory) = (run.model(), self.lab.table(), &run.state.memory);
        let members: Vec<usize> = table.members(self.index(weight)).collect();
        let copies: Vec<Subject> =
            members.iter().map(|&member| weight.of_weight(Wed, table.weight(member))).collect();
        let sign = weight.sign(self.notation);

        // Each copy's δ and a, pattern by pattern; for linked weights, only their sums.
        let (mut factors, mut sums) = (Vec::new(), vec![0.0; copies.len()]);
        let examples = self.lab.examples(PatternSet::Train);
        let mut probe =
            Probe::<Solo>::new(model, examples, 0..0, &run.state.options).continuing(batch, &memory.context);
        let spans: Vec<_> =
            copies.iter().map(|copy| (model.layer(&copy.to).span, model.layer(&copy.from).span)).collect();
        probe.sweep(&memory.parameters.weights, true, &mut |Seen { trials, trial, .. }| {
            for ((copy, (to, from)), sum) in copies.iter().zip(&spans).zip(&mut sums) {
                let (delta, act) = (
                    numbers(&trials.delta[to.of(trial)])[copy.receiver],
                    numbers(&trials.act[from.of(trial)])[copy.sender],
                );
                *sum += delta * act;
                factors.extend((copies.len() == 1).then_some((delta, act)));
            }
        });
        let gathered: Vec<f64> =
            members.iter().map(|&member| numbers(&memory.parameters.weds)[model.slot(member)]).collect();

        if copies.len() > 1 {
            let totals: Vec<f64> =
                sums.iter().zip(&gathered).map(|(sum, gathered)| sign * (sum + gathered)).collect();
            let of_copy = |at: usize| Term::number(Operation::Copy, totals[at]).about(copies[at].clone());
            return (Rule::LinkedWed, Term::sum(Term::largest(&totals, &of_copy)));
        }
        let products: Vec<f64> = factors.iter().map(|(delta, act)| sign * delta * act).collect();
        let terms = Term::largest(&products, &|at| {
            let (delta, act) = factors[at];
            let trial = Subject { pattern: batch[at][0] as usize, set: PatternSet::Train, ..weight.clone() };
            self.known(trial.of_unit(Delta, &weight.to, weight.receiver), delta)
                .times(self.sent(&trial, |sender| self.known(sender, act)))
        });
        let presented = run.state.at.presented - run.batch().start;
        let so_far =
            (presented > 0).then(|| Term::number(Operation::SoFar, sign * gathered[0]).counting(presented));
        (Rule::Wed, Term::sum(so_far.into_iter().chain(terms).collect()))
    }
}
