use bp::analysis::experiment::logic::Expr;
use bp::engine::PatternSet;
use bp::formats::logic::Expression;
use bp::project::Measure;

use super::*;

fn trained(name: &str) -> Lab {
    let mut lab = preset(name);
    lab.train(40).unwrap();
    lab
}

fn matrix(lab: &Lab, from: &str, to: &str) -> Vec<Vec<f64>> {
    lab.weights().into_iter().find(|matrix| matrix.from == from && matrix.to == to).unwrap().weights
}

fn pool(name: &str, pool: Value) -> Value {
    json!({ "setPool": { "name": name, "pool": pool } })
}

#[test]
fn resizing_and_renaming_keep_the_weights_that_remain() {
    let lab = trained("xor");
    let wider =
        edit(&lab, pool("hidden", json!({ "name": "middle", "role": "hidden", "units": 3 }))).unwrap();
    assert_eq!(matrix(&wider, "input", "middle")[..2], matrix(&lab, "input", "hidden"));
    assert_eq!(matrix(&wider, "middle", "output")[0][..2], matrix(&lab, "hidden", "output")[0]);
    assert_ne!(matrix(&wider, "middle", "output")[0][2], 0.0);
    assert_eq!(wider.options(), lab.options());

    let input = json!({ "name": "in", "role": "input", "units": 3, "labels": ["A", "B"] });
    let project = edit(&lab, pool("input", input)).unwrap().project();
    assert_eq!(project.network.pools[0].labels, ["A", "B", "in 3"]);
    assert_eq!(project.patterns[3].input, [1.0, 1.0, 0.0]);
    assert_eq!(edit(&lab, json!({ "title": "Mine" })).unwrap().progress(), lab.progress());
}

#[test]
fn pools_are_added_connected_and_removed_bridged() {
    let mut lab = trained("xor");
    let before = lab.weights();
    for role in ["hidden", "context", "input", "output"] {
        lab = edit(&lab, json!({ "addPool": role })).unwrap();
    }
    assert_eq!(
        pools(&lab.project()),
        "input 2, input2 1, context 2, hidden 2, hidden2 2, output 1, output2 1"
    );
    lab = edit(&lab, pool("hidden", json!({ "name": "hidden", "role": "hidden", "units": 5 }))).unwrap();
    assert_eq!(lab.project().network.pool("context").unwrap().units, 5);
    lab = edit(&lab, pool("hidden", json!({ "name": "hidden", "role": "hidden", "units": 2 }))).unwrap();
    refused(edit(&lab, json!({ "removePool": "hidden" })), "\"context\" copies \"hidden\"");
    for name in ["output2", "input2", "context", "hidden2"] {
        lab = edit(&lab, json!({ "removePool": name })).unwrap();
    }
    assert_eq!((lab.weights(), lab.project().patterns), (before, preset("xor").project().patterns));
    let direct = edit(&lab, json!({ "removePool": "hidden" })).unwrap();
    assert!(direct.project().network.projection("input", "output").is_some());
}

#[test]
fn illegal_edits_are_explained() {
    let lab = preset("xor");
    for (change, wanted) in [
        (json!({ "setProjection": { "from": "output", "to": "hidden" } }), "must come later"),
        (json!({ "removePool": "input" }), "needs an input pool"),
        (pool("hidden", json!({ "name": "output", "role": "hidden", "units": 2 })), "two pools are named"),
        (pool("input", json!({ "name": "input", "role": "input", "units": u64::MAX })), "over the limit"),
        (json!({ "layers": "2000-2000-2000" }), "over the limit of 2,000,000"),
        (json!({ "layers": "8-three-8" }), "\"three\" is not a number of units"),
        (json!({ "unfold": { "pool": "hidden", "steps": 99, "feed": "every" } }), "over the limit of 64"),
        (json!({ "unfold": { "pool": "output", "steps": 2, "feed": "state" } }), "a starting state needs"),
    ] {
        refused(edit(&lab, change), wanted);
    }
}

#[test]
fn the_short_form_makes_a_layered_network() {
    let lab = edit(&preset("xor"), json!({ "layers": "8-3-5-8" })).unwrap();
    assert_eq!(pools(&lab.project()), "input 8, hidden 3, hidden2 5, output 8");
    assert_eq!(lab.table().count(), 9 * 3 + 4 * 5 + 6 * 8);
}

#[test]
fn a_projections_settings_touch_only_it_and_its_link() {
    let lab = trained("xor");
    let set = |lab: &Lab, projection: Value| edit(lab, json!({ "setProjection": projection })).unwrap();
    assert_eq!(
        set(&lab, json!({ "from": "input", "to": "hidden", "frozen": true })).weights(),
        lab.weights()
    );
    let declared = set(&lab, json!({ "from": "hidden", "to": "output", "weights": 0.25 }));
    assert_eq!(matrix(&declared, "hidden", "output"), [[0.25, 0.25]]);
    assert_eq!(declared.weights()[..3], lab.weights()[..3]);

    let register = preset("shift-register");
    let mut shared = register
        .project()
        .network
        .projection("input", &register.project().network.pools[1].name)
        .cloned()
        .unwrap();
    shared.lrate = Some(0.1);
    let rates = set(&register, json!(shared))
        .project()
        .network
        .projections
        .iter()
        .filter(|p| p.lrate == Some(0.1))
        .count();
    assert_eq!(rates, 2);

    let softmax = json!({ "name": "output", "role": "output", "units": 2, "activation": "softmax" });
    assert_eq!(edit(&lab, pool("output", softmax)).unwrap().options().error, Measure::Cee);
}

#[test]
fn unfolding_a_pool_with_its_input_as_the_state_makes_a_shift_register() {
    let flat = edit(&preset("shift-register"), json!({ "layers": "3-3" })).unwrap();
    let mut lab =
        edit(&flat, json!({ "unfold": { "pool": "output", "steps": 2, "feed": "state" } })).unwrap();
    assert_eq!(pools(&lab.project()), "input 3, output t1 3, output 3");
    assert_eq!(matrix(&lab, "output t1", "output"), matrix(&flat, "input", "output"));
    assert!(lab.train(1000).unwrap().progress.tss.unwrap() < 0.04);
    assert_eq!(matrix(&lab, "input", "output t1"), matrix(&lab, "output t1", "output"));
    assert_eq!(matrix(&lab, "bias", "output t1"), matrix(&lab, "bias", "output"));
    for (feed, weights) in [("every", 3 * 6 + 2 * 4 + 3), ("first", 3 * 2 + 4 + 2 * 4 + 3)] {
        let unfolded =
            edit(&preset("xor"), json!({ "unfold": { "pool": "hidden", "steps": 3, "feed": feed } }));
        assert_eq!(unfolded.unwrap().table().count(), weights);
    }
}

#[test]
fn an_unfolded_context_network_computes_what_the_folded_one_does() {
    let text = "x,y,sequence start\n1,0,1\n0,1,0\n1,1,0\n0,0,1\n0,1,0\n1,0,0\n";
    let mut folded = Lab::new(read("a.csv", text).unwrap()).unwrap();
    folded.train(30).unwrap();
    let unfolded =
        edit(&folded, json!({ "unfold": { "pool": "hidden", "steps": 3, "feed": "sequence" } })).unwrap();
    assert_eq!(unfolded.project().patterns[1].input, [0.0, 0.0, 1.0]);
    let [before, after] = [&folded, &unfolded].map(|lab| lab.outputs(PatternSet::Train).outputs);
    assert!((before[2] - after[0]).abs() < 1e-12 && (before[5] - after[1]).abs() < 1e-12);
}

#[test]
fn expressions_fill_a_truth_table() {
    let table = |text: &str| edit(&preset("xor"), json!({ "truthTable": text })).map(|lab| lab.project());
    let column = |text: &str| {
        table(text).unwrap().patterns.iter().map(|p| p.target[0].unwrap().to_string()).collect::<String>()
    };
    for (text, expected) in [
        ("A xor B XOR C", "01101001"),
        ("a | b & !c", "00101111"),
        ("¬(A ∨ B)", "1000"),
        ("B -> A", "1011"),
        ("A => B => C", "11111101"),
        ("A == B", "1001"),
        ("A nand B", "1110"),
        ("x10 and not x9", "0100"),
        ("at least 2 of (A, B, C)", "00010111"),
    ] {
        assert_eq!(column(text), expected, "{text}");
    }
    assert_eq!(
        column("a^b^c^d^e^f^g^h^i"),
        (0..512_u32).map(|row| (row.count_ones() % 2).to_string()).collect::<String>()
    );
    let adder = table("carry = A and B, sum = A xor B").unwrap();
    assert_eq!(adder.network.pools[2].labels, ["carry", "sum"]);
    assert_eq!(json!(adder.patterns[3]), json!({ "name": "p11", "input": [1.0, 1.0], "target": [1.0, 0.0] }));
    refused(table("A and"), "expected a variable such as A, found the end");
    refused(table("A B"), "expected an operator");
    refused(table("(A or B"), "expected \")\"");
    refused(table("A or a"), "capital and small");
    refused(table(&"(".repeat(100_000)), "over the limit");
    refused(table("a^b^c^d^e^f^g^h^i^j^k^l^m^n^o^p^q"), "17 variables is over the limit of 16");
}

#[test]
fn an_expression_that_the_lab_writes_reads_back() {
    let [a, b, c] = [0, 1, 2].map(Expr::Input);
    let unit = Expr::Unit(Box::new(Expr::Or(vec![a.clone(), b.clone()])));
    let written = Expr::And(vec![unit, Expr::AtLeast(2, vec![a, b, c.negated()]).negated()]);
    let inputs = [("A", 0xF0), ("B", 0xCC), ("C", 0xAA)];
    let parsed = Expression::parse(&written.written(&inputs.map(|(name, _)| name.to_string()))).unwrap();
    assert_eq!(parsed.table(&inputs, 8), Ok(written.table(&inputs.map(|(_, table)| table), 8)));
}

#[test]
fn pasted_cells_overwrite_and_extend() {
    let lab = trained("xor");
    let paste = |row: usize, column: usize, text: &str| {
        edit(&lab, json!({ "paste": { "set": "train", "row": row, "column": column, "text": text } }))
    };
    let pasted = paste(3, 2, "0,5\t?\r\n−2\tTRUE\r\n").unwrap();
    let expected = json!([
        { "name": "p11", "input": [1.0, 0.5], "target": [null] },
        { "name": "p4", "input": [0.0, -2.0], "target": [1.0] },
    ]);
    assert_eq!((json!(pasted.project().patterns[3..]), pasted.weights()), (expected, lab.weights()));
    for text in ["x\ty\tz\n7\t8\t1\n", "p00\t7\t8\t1\n", "7 8 1\n", "7,8,1\n"] {
        assert_eq!(
            json!(paste(0, 0, text).unwrap().project().patterns[0]),
            json!({ "name": "p00", "input": [7.0, 8.0], "target": [1.0] })
        );
    }
    assert_eq!(paste(0, 1, "0,5\n1,5\n").unwrap().project().patterns[1].input, [1.5, 1.0]);
    assert_eq!(paste(0, 0, "first one\nsecond\n").unwrap().project().patterns[0].name, "first one");
    refused(paste(0, 0, "0 0 0\n1 1\n"), "line 2: expected 3 values, found 2");
    refused(paste(0, 1, "0\t1\nx\t1\n"), "row 2, column 1: \"x\" is not a number");
    refused(paste(0, 3, "0\t1\n"), "room for 1");
}

#[test]
fn options_follow_the_patterns_until_someone_chooses_them() {
    let text: String = (0..100).map(|row| format!("{row}\t0\t1\n")).collect();
    let paste = || json!({ "paste": { "set": "train", "row": 0, "column": 0, "text": text } });
    let mut blank = Lab::new(Project::new("", bp::project::Network::layered(&[2, 4, 1]))).unwrap();
    let project = edit(&blank, paste()).unwrap().project();
    assert!(project.network.pools[0].scale && project.options.lrate < 0.1);
    super::common::set(&mut blank, json!({ "lrate": 0.7 }));
    let chosen = edit(&blank, paste()).unwrap();
    assert_eq!(chosen.options().lrate, 0.7);
    assert_eq!(edit(&chosen, json!({ "proposeOptions": {} })).unwrap().project(), project);
}

#[test]
fn the_json_view_keeps_weights_and_places_errors_on_their_line() {
    let lab = trained("xor");
    let mut document = json!(lab.project());
    document.as_object_mut().unwrap().retain(|key, _| key != "start" && key != "patterns");
    let text = serde_json::to_string_pretty(&document).unwrap();
    let changed =
        edit(&lab, json!({ "document": text.replace("\"lrate\": 0.5", "\"lrate\": 0.1") })).unwrap();
    assert_eq!((changed.options().lrate, changed.weights()), (0.1, lab.weights()));
    assert_eq!(changed.project().patterns, lab.project().patterns);
    for (old, new, cause) in [
        ("\"units\": 1", "\"units\": 0", "at least one unit"),
        ("\"from\": \"hidden\"", "\"from\": \"hiden\"", "no pool named"),
        ("\"lrate\": 0.5", "\"lrate\": -1", "0 or more"),
        ("\"momentum\"", "\"momentun\"", "unknown field"),
        ("\"ecrit\": 0.04", "\"ecrit\": oops", "expected value"),
    ] {
        let line = text.lines().position(|line| line.contains(old)).unwrap() + 1;
        let message = edit(&lab, json!({ "document": text.replace(old, new) })).err().unwrap();
        assert!(message.starts_with(&format!("line {line}, ")) && message.contains(cause), "{message}");
    }
}
