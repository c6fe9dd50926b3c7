//! Each kind of bad project is refused, with its place and its cause.

mod common;

use bp::{Lab, Project};
use common::*;
use serde_json::{Value, json};

/// XOR without its start, with values put at some paths.
fn xor_with(changes: &[(&str, Value)]) -> bp::Result<Lab> {
    let mut project = preset_json("xor");
    project["start"] = json!([]);
    for (path, value) in changes {
        let slot = path.split('.').fold(&mut project, |parent, key| match key.parse::<usize>() {
            Ok(index) => &mut parent[index],
            Err(_) => &mut parent[key],
        });
        *slot = value.clone();
    }
    Lab::new(Project::from_json(&project.to_string())?)
}

fn assert_refused(changes: &[(&str, Value)], message: &str) {
    let error = xor_with(changes).err().map(|error| error.to_string());
    assert!(error.as_ref().is_some_and(|error| error.starts_with(message)), "{changes:?} gave {error:?}");
}

#[test]
#[rustfmt::skip]
fn one_wrong_value_is_named() {
    for (path, value, message) in [
        ("colour", json!(1), "colour: unknown field `colour`"),
        ("format", json!(2), "format: this was made by a newer bp lab"),
        ("seed", json!(-1), "seed: invalid value"),
        ("options.lrat", json!(1), "options.lrat: unknown field `lrat`"),
        ("options.lrate", json!(-1), "options.lrate: must be 0 or more"),
        ("options.batch", json!(0), "options.batch: must be \"epoch\", or 1 or more"),
        ("options.batch", json!(1.5), "options.batch: invalid type"),
        ("options.nepochs", json!(0), "options.nepochs: must be 1 or more"),
        ("network.pools.1.name", json!("input"), "network.pools[1].name: two pools are named \"input\""),
        ("network.pools.1.name", json!("bias"), "network.pools[1].name: \"bias\" is the built-in unit"),
        ("network.pools.1.units", json!(0), "network.pools[1].units: a pool needs at least one unit"),
        ("network.pools.1.units", json!(1_000_000), "network.projections: 3,000,000 weights is over the limit of 2,000,000"),
        ("network.pools.1.units", json!(u64::MAX), "network.pools: 18,446,744,073,709,551,615 units is over the limit"),
        ("network.pools.2.role", json!("input"), "network.pools[2].role: \"output\" is out of order"),
        ("network.pools.2.role", json!("hidden"), "network.pools: a network needs an output pool"),
        ("network.pools.0.labels", json!(["A"]), "network.pools[0].labels: expected 2 labels, found 1"),
        ("network.pools.1.activation", json!("threshold"), "network.pools[1].activation: threshold and softmax are for"),
        ("network.pools.2.activation", json!("softmax"), "network.pools[2].activation: softmax needs two units"),
        ("network.pools.1.mu", json!(0.5), "network.pools[1].mu: only a context pool has this"),
        ("network.projections.1.from", json!("inptu"), "network.projections[1].from: there is no pool named \"inptu\""),
        ("network.projections.1.from", json!("output"), "network.projections[1].to: \"hidden\" must come later"),
        ("network.projections.1.from", json!("bias"), "network.projections[1].to: \"bias\" already projects"),
        ("network.projections.0.to", json!("input"), "network.projections[0].to: \"input\" is not a hidden or output"),
        ("network.projections.1.weights", json!([[1, 2], [3]]), "network.projections[1].weights[1]: expected 2 values"),
        ("network.projections.1.weights", json!([[1, "2"]]), "network.projections[1].weights[0][1]: invalid type"),
        ("network.projections.1.sign", json!("up"), "network.projections[1].sign: unknown variant `up`"),
        ("patterns.1.input", json!([1]), "patterns[1].input: expected 2 values, found 1"),
        ("patterns.1.input.0", json!(null), "patterns[1].input[0]: invalid type: null"),
        ("patterns.1.target.0", json!(1e31), "patterns[1].target: must be a number between"),
        ("start", json!([{ "from": "input", "to": "output", "weights": [] }]), "start[0].from: there is no projection"),
        ("start", json!([{ "from": "bias", "to": "hidden", "weights": [[1]] }]), "start[0].weights: expected 2 rows"),
    ] {
        assert_refused(&[(path, value)], message);
    }
}

#[test]
fn cross_entropy_needs_suitable_outputs_and_targets() {
    let cee = ("options.error", json!("cee"));
    assert_refused(
        &[cee.clone(), ("network.pools.2.activation", json!("linear"))],
        "options.error: \"cee\" needs logistic",
    );
    assert_refused(
        &[cee, ("patterns.2.target.0", json!(-1))],
        "options.error: \"cee\" needs targets between 0 and 1, but patterns[2]",
    );
}

#[test]
fn linked_weights_must_agree() {
    let link =
        |index: usize| (["network.projections.0.link", "network.projections.1.link"][index], json!("w"));
    assert_refused(
        &[link(0), link(1)],
        "network.projections[1].link: the projections linked as \"w\" differ in shape",
    );
    let each = ("network.projections.0.link", json!([["w"], ["w"]]));
    assert_refused(&[each.clone(), link(1)], "network.projections[1].link: \"w\" names both");
    assert_refused(
        &[each, ("network.projections.0.frozen", json!([[true], [null]]))],
        "network.projections[0].link: the weights linked as \"w\" must agree on frozen",
    );
}

#[test]
fn a_project_without_patterns_loads_and_refuses_to_train() {
    let mut lab = Lab::load(&xor_with(&[("patterns", json!([]))]).unwrap().save()).unwrap();
    assert_eq!(lab.train(1).unwrap_err().to_string(), "patterns: there are none to train on");
    assert_eq!(lab.test(bp::engine::PatternSet::Train).tss, 0.0);
}

#[test]
fn starting_weights_honour_signs_declared_values_and_links() {
    let lab = xor_with(&[
        ("options.wrange", json!(4)),
        ("network.projections.0.sign", json!("negative")),
        ("network.projections.0.weights", json!([[null], [3]])),
        ("network.projections.1.link", json!([["a", null], [null, "a"]])),
        ("network.projections.3.sign", json!("positive")),
    ]);
    let (weights, plain) = (lab.unwrap().run().weights(), xor_with(&[]).unwrap().run().weights());
    let expected = [
        -(plain[0] + 0.5),
        0.0,
        plain[2],
        plain[3],
        plain[4],
        plain[2],
        plain[6],
        plain[7] + 0.5,
        plain[8] + 0.5,
    ];
    assert_eq!(weights, expected.map(|weight| 4.0 * weight));
}
