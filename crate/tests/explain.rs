//! Explanations and logs agree with the engine.

mod common;

use bp::Lab;
use bp::analysis::explain::{ExplainRequest, Explanation, Operation, Rule, Term};
use bp::analysis::log::LogRequest;
use bp::analysis::subject::{Notation, Quantity, Subject};
use bp::engine::{PatternSet, Position, Stride};
use common::*;
use proptest::prelude::*;
use serde_json::{Value, json};

/// Works a term out from its numbers alone, as a student would.
fn by_hand(term: &Term) -> f64 {
    let parts: Vec<f64> = term.parts.iter().map(by_hand).collect();
    let value = match term.op {
        Operation::Sum => parts.iter().sum(),
        Operation::Product => parts.iter().product(),
        Operation::Difference => parts[0] - parts[1],
        Operation::Quotient => parts[0] / parts[1],
        Operation::Negative => -parts[0],
        Operation::Square => parts[0].powi(2),
        Operation::Exp => parts[0].exp(),
        Operation::Tanh => parts[0].tanh(),
        Operation::Rectify => parts[0].max(0.0),
        Operation::Step => f64::from(u8::from(parts[0] > 0.0)),
        _ => term.value,
    };
    assert_close(term.value, value, term);
    value
}

fn assert_close(found: f64, expected: f64, what: impl std::fmt::Debug) {
    assert!(
        (found - expected).abs() <= 1e-11 * (1.0 + expected.abs()),
        "{found} is not {expected} in {what:?}"
    );
}

fn leaves(term: &Term) -> Vec<&Term> {
    if term.parts.is_empty() { vec![term] } else { term.parts.iter().flat_map(leaves).collect() }
}

fn explain(lab: &Lab, subject: &Subject, notation: Notation) -> Explanation {
    lab.explain(&ExplainRequest { subject: subject.clone(), notation }).unwrap()
}

fn subject(fields: Value) -> Subject {
    serde_json::from_value(fields).unwrap()
}

/// Some subjects of every kind.
fn subjects(lab: &Lab, pattern: usize) -> Vec<Subject> {
    use Quantity::*;
    let trial = Subject { pattern, ..Subject::default() };
    let mut all = vec![trial.clone(), Subject { kind: Pss, ..trial.clone() }];
    for pool in &lab.project().network.pools {
        all.extend([Net, Act, Error, Delta].map(|kind| trial.of_unit(kind, &pool.name, pool.size() - 1)));
    }
    for index in (0..lab.table().count()).step_by(lab.table().count() / 6 + 1) {
        all.extend([Share, Wed, Change].map(|kind| trial.of_weight(kind, lab.table().weight(index))));
    }
    all.retain(|subject| lab.check_subject(subject).is_ok());
    all
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_terms_reproduce_the_engines_value_in_both_notations(seed: u64, steps in 0..12_usize) {
        let mut lab = lab_of(&random_project(seed, false));
        for _ in 0..steps {
            lab.step(Stride::Pattern).unwrap();
        }
        let has_context = lab.project().network.pool("context").is_some();
        for subject in subjects(&lab, steps % lab.run().patterns()) {
            for notation in [Notation::Delta, Notation::Derivative] {
                let Explanation { term, value, rule, .. } = explain(&lab, &subject, notation);
                assert_close(by_hand(&term), value.unwrap(), (&subject, notation, &term));
                // Each term opens onto the same number. Training's context may be older than a test's.
                for leaf in leaves(&term).iter().filter(|leaf| leaf.op == Operation::Subject && !(has_context && rule == Rule::Wed)) {
                    assert_close(explain(&lab, leaf.subject.as_ref().unwrap(), notation).value.unwrap(), leaf.value, leaf);
                }
            }
        }
    }

    #[test]
    fn a_change_is_the_one_that_training_then_makes(seed: u64, steps in 0..12) {
        let mut lab = lab_of(&random_project(seed, false));
        for _ in 0..steps {
            lab.step(Stride::Pattern).unwrap();
        }
        let index = seed as usize % lab.table().count();
        let change = Subject::default().of_weight(Quantity::Change, lab.table().weight(index));
        let (before, outcome) = (lab.run().weights()[index], explain(&lab, &change, Notation::Delta).outcome);
        for _ in 0..lab.upcoming().unwrap().remaining {
            lab.step(Stride::Pattern).unwrap();
        }
        prop_assert_eq!(outcome.unwrap_or((before, before)), (before, lab.run().weights()[index]));
    }

    #[test]
    fn the_chain_of_factors_agrees_with_nudging_the_weight(seed: u64) {
        let project = random_project(seed, true);
        // A nudge can cross a relu's corner.
        prop_assume!(!project.to_string().contains("relu"));
        let lab = lab_of(&project);
        for subject in subjects(&lab, 0).iter().filter(|subject| subject.kind == Quantity::Share) {
            for notation in [Notation::Delta, Notation::Derivative] {
                let explanation = explain(&lab, subject, notation);
                prop_assert!(explanation.check.as_ref().unwrap().agrees, "{explanation:?}");
            }
        }
    }
}

fn shown(explanation: &Explanation) -> String {
    let numbers: Vec<String> =
        leaves(&explanation.term).iter().map(|leaf| format!("{:.3}", leaf.value)).collect();
    format!("{} = {:.5}", numbers.join(" "), explanation.value.unwrap())
}

#[test]
fn the_exercises_deltas_read_as_in_the_handbook() {
    let lab = preset_with("xor", json!({}));
    let delta = |pool: &str, notation| {
        shown(&explain(&lab, &subject(json!({ "kind": "delta", "pool": pool, "pattern": 3 })), notation))
    };
    assert_eq!(delta("output", Notation::Delta), "0.000 0.620 0.620 0.380 = -0.14604");
    assert_eq!(delta("output", Notation::Derivative), "0.620 0.000 0.620 0.380 = 0.14604");
    assert_eq!(delta("hidden", Notation::Delta), "-0.146 0.272 0.647 0.353 = -0.00908");
}

#[test]
fn flatspot_shows_up_as_a_check_that_disagrees() {
    let share = subject(json!({ "kind": "share", "from": "input", "to": "hidden", "pattern": 3 }));
    assert!(
        !explain(&preset_with("xor", json!({ "flatspot": 0.1 })), &share, Notation::Delta)
            .check
            .unwrap()
            .agrees
    );
}

#[test]
fn a_long_sum_shows_its_largest_terms_the_rest_and_the_bias() {
    let weights: Vec<f64> = (0..30).map(|index| f64::from(index - 15)).collect();
    let lab = lab_of(&json!({
        "network": {
            "pools": [{ "name": "in", "role": "input", "units": 30 }, { "name": "out", "role": "output", "units": 1 }],
            "projections": [{ "from": "bias", "to": "out", "weights": 0.5 }, { "from": "in", "to": "out", "weights": [weights] }],
        },
        "patterns": [{ "input": vec![1; 30], "target": [1] }],
    }));
    let terms = explain(&lab, &subject(json!({ "kind": "net", "pool": "out" })), Notation::Delta).term.parts;
    assert_eq!(
        terms.iter().map(|term| term.value).collect::<Vec<_>>(),
        [-15.0, -14.0, -13.0, 13.0, 14.0, 0.0, 0.5]
    );
    assert_eq!((terms[5].op, terms[5].count), (Operation::Rest, Some(25)));
}

#[test]
fn the_last_update_can_be_revisited() {
    let mut lab = preset_with("xor", json!({ "batch": 3 }));
    assert_eq!(lab.before_last_update(), None);
    lab.train(2).unwrap();
    set(&mut lab, json!({ "batch": "epoch" }));
    lab.step(Stride::Pattern).unwrap();
    assert_eq!(lab.before_last_update(), Some(Position { epoch: 1, presented: 3 }));
}

fn log_request(fields: Value) -> LogRequest {
    let mut request = json!({ "subjects": [{ "kind": "weight", "from": "bias", "to": "output" }, { "kind": "delta", "pool": "hidden", "unit": 1, "pattern": 3 }] });
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    serde_json::from_value(request).unwrap()
}

#[test]
fn a_log_holds_what_the_lab_showed_at_the_time() {
    for (by, stride) in [("epoch", Stride::Epoch), ("pattern", Stride::Pattern)] {
        let mut lab = preset_with("xor", json!({ "batch": 1, "order": "permuted" }));
        let (mut weights, mut deltas) = (Vec::new(), Vec::new());
        for step in 0..=30 {
            if step == 12 {
                lab.set_weight(&lab.table().weight(6), 2.0).unwrap();
            }
            let pattern = if stride == Stride::Pattern { lab.upcoming().unwrap().pattern } else { 3 };
            weights.push(lab.run().weights()[6]);
            deltas.push(lab.trial(PatternSet::Train, pattern).unwrap().pools["hidden"].delta[1]);
            if step < 30 {
                lab.step(stride).unwrap();
            }
        }
        assert_eq!(
            lab.log(&log_request(json!({ "by": by }))).unwrap().values,
            [weights.into(), deltas.into()]
        );
    }
}

#[test]
fn a_long_log_is_thinned_and_keeps_both_ends() {
    let mut lab = preset_with("xor", json!({ "ecrit": 0 }));
    lab.train(1_000_003).unwrap();
    let log = lab.log(&log_request(json!({ "by": "epoch" }))).unwrap();
    assert!((100..=1001).contains(&log.epoch.len()));
    assert_eq!((log.epoch[0], log.epoch[1], log.epoch.last()), (0.0, log.every as f64, Some(&1_000_003.0)));
    let some = lab.log(&log_request(json!({ "by": "epoch", "from": 15, "to": 42, "every": 10 }))).unwrap();
    assert_eq!(some.epoch.0, [15.0, 20.0, 30.0, 40.0, 42.0]);
    let error = lab.log(&log_request(json!({ "by": "epoch", "every": 1 }))).unwrap_err();
    assert_eq!(error.to_string(), "every: 1,000,004 rows is over the limit of 100,000");
}
