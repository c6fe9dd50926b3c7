//! The engine against results from outside it: the handbook, and a separate scalar implementation.

mod common;

use bp::engine::{PatternSet, Stopped};
use common::*;
use serde_json::{Value, json};

/// Everything in `expected` must be in `found`, numbers to 1e-9.
fn assert_covers(found: &Value, expected: &Value, path: &str) {
    match expected {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| assert_covers(&found[key], value, &format!("{path}.{key}")))
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{path}");
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| assert_covers(&found[index], item, &format!("{path}[{index}]")));
        }
        Value::Number(number) => {
            let gap = found.as_f64().map(|found| (found - number.as_f64().unwrap()).abs());
            assert!(gap.is_some_and(|gap| gap < 1e-9), "{path}: found {found}, expected {number}");
        }
        _ => assert_eq!(found, expected, "{path}"),
    }
}

#[test]
fn every_reference_case_matches() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../tests/data/cases.json")).unwrap();
    assert_eq!(cases.len(), 23);
    for case in cases {
        let mut lab = lab_of(&case["project"]);
        let train = lab.train(case["epochs"].as_u64().unwrap()).unwrap();
        let found = json!({ "train": train, "weights": lab.weights(), "test": lab.test(PatternSet::Train) });
        for (part, found) in found.as_object().unwrap() {
            assert_covers(found, &case[part], &format!("{}: {part}", case["name"]));
        }
    }
}

#[test]
fn xor_gives_the_handbooks_numbers() {
    let mut lab = preset_with("xor", json!({}));
    let before = lab.test(PatternSet::Train);
    assert_eq!(format!("{:.4}", before.tss), "1.0507");
    assert_eq!(format!("{:.3}", before.patterns[3].pools["output"].delta[0]), "-0.146");
    let report = lab.train(1000).unwrap();
    assert_eq!((report.progress.epoch, report.stopped), (289, Stopped::Ecrit));
}

#[test]
fn each_option_changes_the_epochs_that_xor_takes() {
    for (options, epochs) in [
        (json!({ "batch": 1 }), 298),
        (json!({ "error": "cee" }), 115),
        (json!({ "momentum": 0 }), 1840),
        (json!({ "lrate": 0.25 }), 461),
        (json!({ "wdecay": 0.0001 }), 324),
        (json!({ "wdecay": 0.001 }), 5000),
    ] {
        assert_eq!(
            preset_with("xor", options.clone()).train(5000).unwrap().progress.epoch,
            epochs,
            "{options}"
        );
    }
}

/// The wasm build must pass the same file, in `tests/api/bits.test.ts`. After a deliberate change to the
/// arithmetic, run with `UPDATE_BITS=1`. The starting weights and the orders must never change.
#[test]
fn seeds_give_the_pinned_bits() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/bits.json");
    let mut cases: Vec<Value> = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let updating = std::env::var_os("UPDATE_BITS").is_some();
    for case in &mut cases {
        let mut lab = lab_of(&case["project"]);
        let start = json!(lab.run().weights());
        let report = lab.train(case["epochs"].as_u64().unwrap()).unwrap().progress;
        let end = json!({ "tss": report.tss, "tce": report.tce, "gcor": report.gcor, "weights": lab.run().weights() });
        if updating {
            case["end"] = end.clone();
            case.as_object_mut().unwrap().entry("start").or_insert(start.clone());
        }
        assert_eq!((&start, &end), (&case["start"], &case["end"]));
    }
    if updating {
        let lines: Vec<String> = cases.iter().map(Value::to_string).collect();
        std::fs::write(path, format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
    }
}

#[test]
fn a_seed_gives_the_pinned_orders() {
    let mut lab = preset_with("xor", json!({ "order": "permuted" }));
    lab.newstart(7).unwrap();
    let mut next = || lab.step(bp::engine::Stride::Pattern).unwrap().progress.pattern.unwrap();
    assert_eq!([(); 12].map(|()| next()), [1, 2, 0, 3, 2, 3, 1, 0, 3, 2, 0, 1]);
}
