//! Each preset, run once as it comes, does what its summary says.

use bp::engine::many::{Runs, Start};
use bp::engine::random::starting_weights;
use bp::engine::{PatternSet, Report, Stopped};
use bp::project::preset_names;
use bp::{Lab, preset};

fn run(name: &str) -> (Lab, Report) {
    let mut lab = Lab::new(preset(name).unwrap()).unwrap();
    let report = lab.train(lab.milestone()).unwrap();
    (lab, report)
}

fn weights(lab: &Lab, from: &str, to: &str) -> Vec<Vec<f64>> {
    lab.weights().into_iter().find(|matrix| matrix.from == from && matrix.to == to).unwrap().weights
}

/// Each held-out pattern's outputs, and its targets.
fn held_out(lab: &Lab) -> Vec<(Vec<f64>, Vec<f64>)> {
    let (outputs, patterns) = (lab.outputs(PatternSet::Test).outputs, lab.patterns(PatternSet::Test));
    let targets = patterns.iter().map(|pattern| pattern.target.iter().flatten().copied().collect());
    outputs.chunks(patterns[0].target.len()).map(<[f64]>::to_vec).zip(targets).collect()
}

/// The share of held-out patterns with every output on the right side of one half.
fn share_right(lab: &Lab) -> f64 {
    let tests = held_out(lab);
    let right =
        tests.iter().filter(|(acts, targets)| acts.iter().zip(targets).all(|(a, t)| (a - t).abs() < 0.5));
    right.count() as f64 / tests.len() as f64
}

fn share_solved(name: &str, count: usize) -> f64 {
    let project = preset(name).unwrap();
    let lab = Lab::new(project.clone()).unwrap();
    let options = project.options;
    let start = |run: usize| {
        let seed = run as u64 + 1;
        Start { seed, weights: starting_weights(&project.network, lab.table(), &[], seed, options.wrange) }
    };
    let mut solved = 0;
    let runs = Runs { count, options, epochs: options.nepochs, marks: &[], start: &start };
    lab.train_many(&runs, &mut |_, outcome| solved += usize::from(outcome.stopped == Stopped::Ecrit))
        .unwrap();
    solved as f64 / count as f64
}

#[test]
fn the_index_lists_every_preset_under_its_own_title() {
    let index: Vec<serde_json::Value> = serde_json::from_str(include_str!("../presets/index.json")).unwrap();
    assert_eq!(index.len(), preset_names().count());
    for (entry, name) in index.iter().zip(preset_names()) {
        assert_eq!(entry["name"], name);
        assert_eq!(entry["title"], preset(name).unwrap().title.as_str());
    }
}

#[test]
fn the_solvable_problems_reach_their_criterion_in_one_run() {
    let names = "xor-direct parity symmetry addition negation t-c encoder-424 encoder-838 spirals shift-register jordan";
    for name in names.split(' ') {
        assert_eq!(run(name).1.stopped, Stopped::Ecrit, "{name}");
    }
}

#[test]
fn the_perceptron_learns_or_and_and_but_never_xor() {
    for (name, epoch, expected, bias) in
        [("perceptron-or", 4, [1.0, 1.0], 0.0), ("perceptron-and", 6, [2.0, 1.0], -2.0)]
    {
        let (lab, report) = run(name);
        assert_eq!((report.progress.epoch, report.progress.tss), (epoch, Some(0.0)));
        assert_eq!(weights(&lab, "input", "output"), [expected]);
        assert_eq!(weights(&lab, "bias", "output"), [[bias]]);
    }
    assert_eq!(run("perceptron-xor").0.train(1000).unwrap().stopped, Stopped::Epochs);
}

#[test]
fn or_settles_at_the_bottom_of_its_bowl() {
    let (lab, _) = run("or");
    assert!(weights(&lab, "input", "output")[0].iter().all(|weight| (weight - 2.0 / 3.0).abs() < 0.01));
}

#[test]
fn one_bit_is_copied_only_with_biases() {
    assert_eq!(run("1-1-1-bias").0.train(20_000).unwrap().stopped, Stopped::Ecrit);
    assert!(run("1-1-1").0.train(20_000).unwrap().progress.tss.unwrap() > 0.25);
}

#[test]
fn symmetry_finds_mirrored_weights_of_one_two_and_four() {
    for row in weights(&run("symmetry").0, "input", "hidden") {
        for (weight, ratio) in row.iter().zip([1.0, 2.0, 4.0, -4.0, -2.0, -1.0]) {
            assert!((weight / row[0] - ratio).abs() < 0.1, "{row:?}");
        }
    }
}

#[test]
fn one_shared_field_tells_t_from_c_in_places_it_never_saw() {
    let (lab, _) = run("t-c");
    let mut distinct: Vec<f64> = weights(&lab, "retina", "hidden").concat();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    assert_eq!(distinct.len(), 9 + 1, "nine weights, and zero outside the field");
    assert_eq!(share_right(&lab), 1.0);
}

#[test]
fn the_plane_and_the_digits_generalise() {
    for name in ["circle", "spirals", "digits"] {
        let share = share_right(&run(name).0);
        assert!(share >= 0.95, "{name}: {share}");
    }
}

#[test]
fn no_held_out_digit_is_trained_on() {
    let project = preset("digits").unwrap();
    assert_eq!(project.patterns.len() + project.test_patterns.len(), 1797);
    assert!(project.test_patterns.iter().all(|test| project.patterns.iter().all(|p| p.input != test.input)));
}

#[test]
fn the_semantic_network_learns_its_facts_with_frozen_biases() {
    let (lab, report) = run("semantic");
    assert!(report.progress.tss.unwrap() < 2.5);
    assert_eq!(weights(&lab, "bias", "attribute"), [[-2.0]; 36]);
}

#[test]
fn the_shift_register_moves_each_bit_one_place_a_step() {
    for (receiver, row) in weights(&run("shift-register").0, "input", "hidden").iter().enumerate() {
        for (sender, weight) in row.iter().enumerate() {
            assert!(if (sender + 1) % 3 == receiver { *weight > 5.0 } else { weight.abs() < 2.0 });
        }
    }
}

#[test]
fn elman_predicts_every_vowel_and_knows_when_a_consonant_is_due() {
    for (acts, targets) in held_out(&run("elman").0) {
        match targets.iter().position(|&target| target == 1.0).unwrap() {
            vowel @ 3.. => assert!(acts[vowel] > 0.9),
            _ => assert!(acts[..3].iter().sum::<f64>() > 0.9 && acts.iter().all(|&act| act < 0.6)),
        }
    }
}

#[test]
fn the_networks_in_time_solve_as_often_as_the_course_says() {
    for (name, expected) in [("shift-register", 0.98), ("jordan", 0.63)] {
        let share = share_solved(name, 1000);
        assert!((share - expected).abs() <= 0.04, "{name}: {share}");
    }
}
