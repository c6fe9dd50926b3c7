//! Whatever is exported imports to the same thing, and nothing makes a reader or an edit panic.

use std::sync::Arc;

use bp::formats::Export;
use bp::project::Role;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::common::{lab_of, random_project, seeded};
use super::*;

/// Names that could be taken for something else. Spaces around a name are not kept.
fn awkward_name() -> impl Strategy<Value = String> {
    let known = [
        "=1+1",
        "'=x",
        "'",
        "-5",
        "007",
        "TRUE",
        "?",
        "Total",
        "name",
        "a,b;c",
        "say \"hi\"",
        "1,250",
        "é 茎",
    ];
    prop_oneof![select(known.to_vec()).prop_map(String::from), "[!-_a-~]{1,6}"]
}

fn awkward_number() -> impl Strategy<Value = f64> {
    prop_oneof![
        Just(1.125),
        Just(1e30),
        Just(-5e-324),
        -1e3..1e3,
        (-300..30).prop_map(|power| 10_f64.powi(power))
    ]
}

fn samples() -> Vec<Vec<(&'static str, String)>> {
    let export = |name: &'static str, format: Export| (name, preset("jordan").export(format).unwrap());
    vec![
        ["xor.net", "xor.pat", "xor.wts", "xor.str"].map(fixture).into(),
        ["counter.net", "counter.pat"].map(fixture).into(),
        vec![fixture("shapes.ex")],
        vec![export("a.csv", Export::PatternsCsv)],
        vec![("a.csv", "T\n\nid;x;input;kind\na;1,5;0 1;u\nb;−2;1 1;v\nc;3;1 0;u\nsum;4;;\n".into())],
        vec![("a.json", json!(preset("jordan").project()).to_string()), export("w.csv", Export::WeightsCsv)],
        vec![("a.json", preset("jordan").save()), export("a.wts", Export::Wts)],
    ]
}

const PIECES: [&str; 30] = [
    "",
    "\n",
    " ",
    ",",
    ";",
    "\t",
    "\"",
    "'",
    "-",
    ".",
    "%",
    "*",
    ":",
    "{",
    "[",
    "]",
    "?",
    "0",
    "-1",
    "7",
    "1999999",
    "99999999999999999999",
    "1e400",
    "NaN",
    "end",
    "é",
    "\u{FEFF}",
    "\0",
    "b:",
    "input:",
];

fn damage() -> impl Strategy<Value = Vec<(Index, Index, usize, &'static str)>> {
    prop::collection::vec((any::<Index>(), any::<Index>(), 0..12_usize, select(PIECES.to_vec())), 1..5)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn exported_patterns_import_to_the_same(
        seed: u64,
        names in prop::collection::vec(awkward_name(), 1..9),
        numbers in prop::collection::vec(awkward_number(), 1..9),
        held_out in 0..3_usize,
    ) {
        let mut project = lab_of(&random_project(seed, false)).project();
        for (index, pattern) in Arc::make_mut(&mut project.patterns).iter_mut().enumerate() {
            pattern.name = names[index % names.len()].clone();
            pattern.input[0] = numbers[index % numbers.len()];
        }
        project.test_patterns = Arc::new(project.patterns.iter().take(held_out).cloned().collect());
        let input = Arc::make_mut(&mut project.network).pools.iter_mut().find(|pool| pool.role == Role::Input).unwrap();
        input.labels = names.iter().cycle().take(input.size()).cloned().collect();
        let labels = input.labels.clone();
        let back = read("a.csv", Lab::new(project.clone()).unwrap().export(Export::PatternsCsv).unwrap()).unwrap();
        prop_assert_eq!((&back.patterns, &back.test_patterns), (&project.patterns, &project.test_patterns));
        prop_assert!(back.network.pools[0].labels.starts_with(&labels));

        for pattern in Arc::make_mut(&mut project.patterns) {
            (pattern.start, pattern.name) = (false, pattern.name.replace(' ', "_"));
            pattern.target.iter_mut().for_each(|target| *target = target.or(Some(0.0)));
        }
        let (inputs, outputs) = project.network.widths();
        let text = Lab::new(project.clone()).unwrap().export(Export::Pat).unwrap();
        let back = read_with(&[("a.pat", text)], json!({ "inputs": inputs, "outputs": outputs }));
        prop_assert_eq!(back.unwrap().patterns, project.patterns);
    }

    #[test]
    fn exported_weights_import_to_the_same(seed: u64, name in awkward_name()) {
        let lab = lab_of(&random_project(seed, false));
        let mut first = json!(lab.project().network.pools[0]);
        let old = std::mem::replace(&mut first["name"], json!(name));
        let mut lab = edit(&lab, json!({ "setPool": { "name": old, "pool": first } })).unwrap();
        let untrained = lab.clone();
        lab.train(2).unwrap();
        for (name, format) in [("a.wts", Export::Wts), ("a.csv", Export::WeightsCsv)] {
            let back = read_into(Some(&untrained), &[(name, lab.export(format).unwrap())], json!({})).0;
            prop_assert_eq!(Lab::new(back.unwrap()).unwrap().weights(), lab.weights());
        }
    }

    #[test]
    fn any_edit_is_made_or_refused(seed: u64, picks in prop::collection::vec(any::<[Index; 3]>(), 1..6)) {
        let mut lab = lab_of(&random_project(seed, false));
        for [kind, first, second] in picks {
            let project = lab.project();
            let (a, b) = (first.get(&project.network.pools), second.get(&project.network.pools));
            let mut changed = json!(a);
            (changed["units"], changed["name"]) = (json!(second.index(5)), json!(second.get(&[&a.name, &a.name, &b.name])));
            let edits = [
                json!({ "setPool": { "name": a.name, "pool": changed } }),
                json!({ "addPool": a.role }),
                json!({ "addPool": "context" }),
                json!({ "removePool": a.name }),
                json!({ "setProjection": { "from": a.name, "to": b.name, "link": "l", "weights": [[1.0]] } }),
                json!({ "setProjection": { "from": a.name, "to": b.name, "link": "l" } }),
                json!({ "unfold": { "pool": a.name, "steps": 2, "feed": second.get(&["state", "first", "every", "sequence"]) } }),
                json!({ "patterns": { "set": "train", "splice": { "at": first.index(9), "remove": second.index(9), "insert": [] } } }),
                json!({ "patterns": { "set": "train", "splice": { "at": 0, "remove": 0, "insert": [{ "input": [], "target": [] }] } } }),
                json!({ "paste": { "set": "test", "row": 0, "column": first.index(30), "text": "1\t0\n0\t?" } }),
                json!({ "layers": "3-2-3" }),
                json!({ "truthTable": "A and B, A or C" }),
                json!({ "holdOut": 0.5 }),
            ];
            lab = edit(&lab, kind.get(&edits).clone()).unwrap_or(lab);
            prop_assert!(lab.project().validate().is_ok());
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_files_give_a_valid_project_or_a_message(sample in select(samples()), damage in damage()) {
        let mut files: Vec<(&str, Vec<u8>)> = sample.into_iter().map(|(name, text)| (name, text.into())).collect();
        for (file, at, length, piece) in damage {
            let bytes = &mut file.get_mut(&mut files).1;
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length), piece.bytes());
        }
        let result = read_with(&files, json!({}));
        prop_assert!(result.map_or(true, |project| project.validate().is_ok()));
    }

    #[test]
    fn any_text_gives_a_valid_project_or_a_message(
        pieces in prop::collection::vec(select(PIECES.to_vec()), 0..24),
        bytes in prop::collection::vec(any::<u8>(), 0..24),
        first_row in select(vec![None, Some("header"), Some("pattern")]),
    ) {
        let (lab, text) = (preset("xor"), pieces.concat());
        for name in ["a.csv", "a.pat", "a.ex", "a.net", "a.wts", "a.str", "a.json"] {
            for content in [text.as_bytes(), &bytes] {
                let result = read_into(Some(&lab), &[(name, content)], json!({ "firstRow": first_row })).0;
                prop_assert!(result.map_or(true, |project| project.validate().is_ok()));
            }
        }
        let paste = json!({ "paste": { "set": "train", "row": 0, "column": bytes.len() % 5, "text": text } });
        for change in [paste, json!({ "document": text }), json!({ "truthTable": text }), json!({ "layers": text })] {
            prop_assert!(edit(&lab, change).map_or(true, |lab| lab.project().validate().is_ok()));
        }
    }
}
