//! Each diagnosis fires on a case built for it, and none on a healthy run.

mod common;

use bp::Lab;
use bp::analysis::diagnosis::Finding;
use common::*;
use serde_json::{Value, json};

fn findings_after(mut lab: Lab, epochs: u64) -> Vec<Finding> {
    lab.train(epochs).unwrap();
    let before = lab.save();
    let findings = lab.diagnose().unwrap().findings;
    assert_eq!(lab.save(), before);
    findings
}

fn xor_from(weights: [f64; 9]) -> Lab {
    let mut lab = preset_with("xor", json!({}));
    (0..9).for_each(|index| lab.set_weight(&lab.table().weight(index), weights[index]).unwrap());
    lab
}

fn one_layer(activation: &str, patterns: Value) -> Lab {
    let inputs = patterns[0]["input"].as_array().unwrap().len();
    lab_of(&json!({
        "network": {
            "pools": [{ "name": "in", "role": "input", "units": inputs }, { "name": "out", "role": "output", "units": 1, "activation": activation }],
            "projections": [{ "from": "bias", "to": "out" }, { "from": "in", "to": "out" }],
        },
        "patterns": patterns,
        "options": { "ecrit": 0.04, "lrate": 0.05 },
    }))
}

#[test]
fn the_healthy_xor_run_has_no_finding_at_any_epoch() {
    for options in [json!({}), json!({ "momentum": 0 }), json!({ "batch": 1 }), json!({ "ecrit": 0 })] {
        let mut lab = preset_with("xor", options);
        for _ in 0..289 {
            lab.train(1).unwrap();
            assert_eq!(lab.diagnose().unwrap().findings, []);
        }
    }
}

#[test]
fn divergence_is_seen_when_it_has_happened_and_before() {
    let stopped = findings_after(preset_with("xor", json!({ "wdecay": 3, "momentum": 0 })), 5000);
    assert!(matches!(stopped[..], [Finding::Divergence { epoch: Some(100), .. }]), "{stopped:?}");
    let early = findings_after(preset_with("or", json!({ "lrate": 0.67 })), 20);
    assert!(matches!(early[..], [Finding::Divergence { epoch: Some(3000..), .. }]), "{early:?}");
    let slow = findings_after(preset_with("or", json!({ "lrate": 0.6667 })), 20);
    assert!(matches!(slow[..], [Finding::Divergence { epoch: None, .. }]), "{slow:?}");
}

#[test]
fn oscillation_is_seen_in_tss_or_in_the_weights() {
    for options in [json!({ "lrate": 0.1, "momentum": 1 }), json!({ "lrate": 2.0 / 3.0 })] {
        let findings = findings_after(preset_with("or", options), 100);
        assert!(matches!(findings[..], [Finding::Oscillation { .. }]), "{findings:?}");
    }
}

#[test]
fn saturated_units_are_named() {
    let findings = findings_after(xor_from([20.0, 0.0, 1.0, 2.0, 0.1, 0.3, 25.0, 0.0, 0.0]), 100);
    let [Finding::Saturation { units, .. }] = &findings[..] else { panic!("{findings:?}") };
    assert_eq!(
        units.iter().map(|unit| (&unit.pool[..], unit.unit)).collect::<Vec<_>>(),
        [("hidden", 0), ("output", 0)]
    );
}

#[test]
fn equal_weights_give_identical_hidden_units() {
    let findings = findings_after(xor_from([0.3; 9]), 1000);
    assert!(matches!(&findings[..], [Finding::Twins { units }] if units.len() == 2), "{findings:?}");
}

#[test]
fn a_plateau_says_whether_other_starts_do_better() {
    let findings = findings_after(preset_with("1-1-1", json!({})), 2000);
    assert!(matches!(findings[..], [Finding::Plateau { solved: 0, tried: 8, .. }]), "{findings:?}");
    let trapped = xor_from([-1.0, 0.0, 4.0, -5.0, 5.0, 4.0, -1.0, 0.0, 0.0]);
    let stuck = (0..100).map(|seed| {
        let mut lab = trapped.clone();
        lab.newstart(seed).unwrap();
        findings_after(lab, 1000)
    });
    let stuck: Vec<Finding> = stuck.flatten().collect();
    assert!(stuck.iter().any(|finding| matches!(finding, Finding::Plateau { solved: 5.., .. })), "{stuck:?}");
}

#[test]
fn contradicting_patterns_are_listed_with_the_least_possible_tss() {
    let mut project = preset_json("xor");
    project["patterns"].as_array_mut().unwrap().push(json!({ "input": [0, 1], "target": [0] }));
    let mut lab = lab_of(&project);
    assert_eq!(
        findings_after(lab.clone(), 30),
        [Finding::Contradiction { patterns: vec![1, 4], floor: 0.5 }]
    );
    lab.train(5000).unwrap();
    let diagnosis = lab.diagnose().unwrap();
    let mut failing: Vec<usize> = diagnosis.failing.iter().map(|failure| failure.pattern).collect();
    failing.sort();
    assert_eq!((failing, diagnosis.failing_count), (vec![1, 4], 2));
}

#[test]
fn exactly_the_inseparable_functions_of_three_bits_are_called_so() {
    let inseparable = (0..256).filter(|table| {
        let row =
            |row: u32| json!({ "input": [row & 1, row >> 1 & 1, row >> 2], "target": [table >> row & 1] });
        let mut lab = one_layer("logistic", (0..8).map(row).collect());
        set(&mut lab, json!({ "lrate": 0 }));
        matches!(lab.diagnose().unwrap().findings[..], [Finding::Inseparable { .. }])
    });
    // 104 Boolean functions of three inputs are threshold functions.
    assert_eq!(inseparable.count(), 256 - 104);
}

#[test]
fn a_perceptron_on_xor_lists_the_four_patterns() {
    let findings = findings_after(one_layer("threshold", preset_json("xor")["patterns"].clone()), 50);
    assert!(
        matches!(&findings[..], [Finding::Inseparable { patterns, .. }] if patterns == &[0, 1, 2, 3]),
        "{findings:?}"
    );
}
