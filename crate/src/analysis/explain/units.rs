//! The arithmetic of one trial: net inputs, activations, errors, deltas and pss.

use super::{Explainer, Operation, Rule, Term};
use crate::Result;
use crate::analysis::subject::Quantity::{Act, Delta, Net, Target, Weight};
use crate::analysis::subject::{Quantity, Subject};
use crate::project::{Activation, BIAS, Measure, Pool, Role};

impl Explainer<'_> {
    fn pool(&self, unit: &Subject) -> &Pool {
        self.lab.run().model().network.pool(&unit.pool).expect("subjects are checked on the way in")
    }

    /// Another quantity of the same unit.
    fn own(&self, unit: &Subject, kind: Quantity) -> Term {
        self.leaf(Subject { kind, ..unit.clone() })
    }

    /// Σ w_ij a_j + bias, or Σ w_ij y_j − θ.
    pub(super) fn net(&self, unit: &Subject) -> Term {
        let table = self.lab.table();
        let weight = |index: usize| self.leaf(unit.of_weight(Weight, table.weight(index)));
        let (mut indices, mut products, mut bias) = (Vec::new(), Vec::new(), None);
        for block in table.blocks.iter().filter(|block| block.to == unit.pool) {
            let first = block.index(unit.unit, 0);
            if block.from == BIAS {
                bias = Some(if self.in_deltas() { weight(first) } else { weight(first).negated() });
                continue;
            }
            for (index, act) in (first..).zip(&self.trial().pools[&block.from].act) {
                indices.push(index);
                products.push(self.weights[index] * act);
            }
        }
        let mut terms = Term::largest(&products, &|at| {
            let place = table.weight(indices[at]);
            weight(indices[at]).times(self.leaf(unit.of_unit(Act, &place.from, place.sender)))
        });
        terms.extend(bias);
        Term::sum(terms)
    }

    pub(super) fn act(&self, unit: &Subject) -> Result<(Rule, Term)> {
        let pool = self.pool(unit);
        match pool.role {
            Role::Input => return Ok((Rule::Given, self.leaf(unit.clone()))),
            Role::Context => return self.context(unit, pool),
            Role::Hidden | Role::Output => {}
        }
        let (net, one) = (self.own(unit, Net), || Term::constant(1.0));
        Ok(match pool.activation() {
            Activation::Logistic => (Rule::Logistic, one().over(Term::sum(vec![one(), net.negated().exp()]))),
            Activation::Linear => (Rule::Linear, net),
            Activation::Tanh => (Rule::Tanh, net.tanh()),
            Activation::Relu => (Rule::Relu, net.rectified()),
            Activation::Threshold => (Rule::Threshold, net.step()),
            Activation::Softmax => (Rule::Softmax, self.softmax(unit)),
        })
    }

    fn softmax(&self, unit: &Subject) -> Term {
        let nets = &self.trial().pools[&unit.pool].net;
        let top = nets.iter().fold(f64::NEG_INFINITY, |top, &net| top.max(net));
        let power = |other: usize| {
            let net = self.leaf(unit.of_unit(Net, &unit.pool, other));
            // Plain powers are easier to follow, as long as they stay in range.
            if top.abs() < 300.0 { net } else { net.minus(Term::number(Operation::Top, top)) }.exp()
        };
        let powers: Vec<f64> = (0..nets.len()).map(|other| power(other).value).collect();
        power(unit.unit).over(Term::sum(Term::largest(&powers, &power)))
    }

    /// mu · context + the copied pool's activation, both from the pattern before.
    fn context(&self, unit: &Subject, pool: &Pool) -> Result<(Rule, Term)> {
        if self.lab.examples(unit.set).starts[unit.pattern] {
            return Ok((Rule::Cleared, self.leaf(unit.clone())));
        }
        let before = self.lab.trial(unit.set, unit.pattern - 1)?;
        let earlier = |name: &str| {
            let subject = Subject { pattern: unit.pattern - 1, ..unit.of_unit(Act, name, unit.unit) };
            Term::number(Operation::Earlier, before.pools[name].act[unit.unit]).about(subject)
        };
        let kept = Term::number(Operation::Mu, pool.mu.unwrap_or_default()).times(earlier(&pool.name));
        Ok((
            Rule::Context,
            Term::sum([kept].into_iter().chain(pool.copies.as_deref().map(earlier)).collect()),
        ))
    }

    /// t − a, or y − O. `None` where the unit has no target.
    fn miss(&self, unit: &Subject, act: Term) -> Option<Term> {
        self.trial().pools[&unit.pool].target.get(unit.unit).copied().flatten()?;
        let target = self.own(unit, Target);
        Some(if self.in_deltas() { target.minus(act) } else { act.minus(target) })
    }

    /// The terms of Σ δ_i w_ij, over everything that the unit projects to.
    fn back(&self, unit: &Subject) -> Vec<Term> {
        let (table, sign) =
            (self.lab.table(), Subject { kind: Delta, ..Subject::default() }.sign(self.notation));
        let (mut indices, mut products) = (Vec::new(), Vec::new());
        for block in table.blocks.iter().filter(|block| block.from == unit.pool) {
            for (receiver, delta) in self.trial().pools[&block.to].delta.iter().enumerate() {
                indices.push(block.index(receiver, unit.unit));
                products.push(sign * delta * self.weights[block.index(receiver, unit.unit)]);
            }
        }
        Term::largest(&products, &|at| {
            let place = table.weight(indices[at]);
            self.leaf(unit.of_unit(Delta, &place.to, place.receiver))
                .times(self.leaf(unit.of_weight(Weight, place)))
        })
    }

    pub(super) fn error(&self, unit: &Subject) -> (Rule, Term) {
        let rule = if self.pool(unit).role == Role::Output { Rule::OutputError } else { Rule::HiddenError };
        (rule, Term::sum(self.miss(unit, self.own(unit, Act)).into_iter().chain(self.back(unit)).collect()))
    }

    /// f′, with flatspot for a hidden unit.
    fn slope(&self, unit: &Subject) -> Term {
        let (pool, act) = (self.pool(unit), self.own(unit, Act));
        let slope = match pool.activation() {
            Activation::Logistic | Activation::Softmax => {
                let complement = Term { op: Operation::Complement, value: 1.0 - act.value, ..act.clone() };
                act.times(complement)
            }
            Activation::Tanh => Term::constant(1.0).minus(act.squared()),
            Activation::Relu => self.own(unit, Net).step(),
            Activation::Linear | Activation::Threshold => Term::constant(1.0),
        };
        let flatspot = self.lab.run().state.options.flatspot;
        if pool.role == Role::Hidden && flatspot > 0.0 {
            return Term::sum(vec![slope, Term::number(Operation::Flatspot, flatspot)]);
        }
        slope
    }

    pub(super) fn delta(&self, unit: &Subject) -> (Rule, Term) {
        let (pool, act) = (self.pool(unit), self.own(unit, Act));
        match (pool.role, pool.activation(), self.lab.run().state.options.error) {
            (Role::Hidden, ..) => (Rule::HiddenDelta, self.error(unit).1.times(self.slope(unit))),
            (.., Measure::Sse) => (Rule::OutputDelta, self.error(unit).1.times(self.slope(unit))),
            (_, Activation::Softmax, _) => {
                let total = self.trial().pools[&unit.pool].target.iter().flatten().sum();
                let expected = act.times(Term::number(Operation::TargetSum, total));
                (Rule::SoftmaxDelta, Term::sum(self.miss(unit, expected).into_iter().collect()))
            }
            _ => {
                let back = Some(self.back(unit)).filter(|terms| !terms.is_empty());
                let back = back.map(|terms| Term::sum(terms).times(self.slope(unit)));
                (Rule::CrossEntropyDelta, Term::sum(self.miss(unit, act).into_iter().chain(back).collect()))
            }
        }
    }

    pub(super) fn pss(&self, trial: &Subject) -> Term {
        let outputs = self.lab.run().model().network.pools_of(Role::Output);
        let units =
            outputs.flat_map(|pool| (0..pool.size()).map(|unit| trial.of_unit(Act, &pool.name, unit)));
        let squares: Vec<Term> =
            units.filter_map(|unit| self.miss(&unit, self.own(&unit, Act))).map(Term::squared).collect();
        let values: Vec<f64> = squares.iter().map(|square| square.value).collect();
        Term::sum(Term::largest(&values, &|at| squares[at].clone()))
    }
}
