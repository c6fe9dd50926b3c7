use std::sync::Arc;

use bp::analysis::representation::{Grouping, Representation, RepresentationRequest};
use bp::engine::PatternSet;
use bp::project::Pattern;
use bp::{Lab, Project, preset};

fn trained(name: &str) -> Lab {
    let mut lab = Lab::new(preset(name).unwrap()).unwrap();
    lab.train(if name == "xor" { 1000 } else { lab.milestone() }).unwrap();
    lab
}

fn request(pool: &str) -> RepresentationRequest {
    RepresentationRequest { pool: pool.into(), ..Default::default() }
}

fn after(earlier: &Representation, pool: &str, hold: bool) -> RepresentationRequest {
    let order = earlier.tree.order.iter().map(|&row| f64::from(row)).collect();
    RepresentationRequest { directions: earlier.space.directions.to_vec(), order, hold, ..request(pool) }
}

fn names(found: &Representation) -> Vec<&str> {
    found.rows.iter().map(|row| row.name.as_str()).collect()
}

/// The height of the merge that joins exactly these two runs of rows, or 0 if the tree has none.
fn parting(found: &Representation, a: u32, b: u32) -> f64 {
    let mut leaves: Vec<u32> = (0..found.rows.len()).map(|row| 1 << row).collect();
    for merge in &found.tree.merges {
        let pair = [leaves[merge.first], leaves[merge.second]];
        if pair == [a, b] || pair == [b, a] {
            return merge.height;
        }
        leaves.push(pair[0] | pair[1]);
    }
    0.0
}

/// XOR's network with other patterns.
fn with_patterns(patterns: impl Iterator<Item = ([f64; 2], Option<f64>)>) -> Lab {
    let pattern = |(index, (input, target)): (usize, ([f64; 2], _))| Pattern {
        name: format!("p{index}"),
        input: input.to_vec(),
        target: vec![target],
        start: false,
    };
    let patterns = Arc::new(patterns.enumerate().map(pattern).collect());
    Lab::new(Project { patterns, ..preset("xor").unwrap() }).unwrap()
}

#[test]
fn two_hidden_units_are_plotted_directly() {
    let lab = trained("xor");
    let found = lab.representation(&request("hidden")).unwrap();
    let tested: Vec<f64> =
        lab.test(PatternSet::Train).patterns.iter().flat_map(|t| t.pools["hidden"].act.clone()).collect();
    assert_eq!(names(&found), ["p00", "p01", "p10", "p11"]);
    assert_eq!((&*found.act, &*found.space.points), (&tested[..], &tested[..]));
    assert_eq!(*found.class, [0, 1, 1, 0]);
}

#[test]
fn a_merge_stands_at_the_mean_distance_between_its_branches() {
    let found = trained("xor").representation(&request("hidden")).unwrap();
    let act = |row: usize| &found.act[2 * row..];
    let distance = |a: usize, b: usize| (act(a)[0] - act(b)[0]).hypot(act(a)[1] - act(b)[1]);
    assert!((parting(&found, 0b0010, 0b0100) - distance(1, 2)).abs() < 1e-12);
    assert!((parting(&found, 0b0110, 0b1000) - (distance(1, 3) + distance(2, 3)) / 2.0).abs() < 1e-12);
}

#[test]
fn plants_part_from_animals_before_birds_part_from_fish() {
    let mut lab = trained("semantic");
    let found = lab.representation(&request("representation")).unwrap();
    assert_eq!(names(&found), ["pine", "oak", "rose", "daisy", "robin", "canary", "sunfish", "salmon"]);
    assert_eq!(lab.representation(&request("hidden")).unwrap().rows.len(), 32);
    let mut parts_at = |a: u32, b: u32| {
        let apart = |epoch: &u64| {
            lab.seek(*epoch).unwrap();
            parting(&lab.representation(&request("representation")).unwrap(), a, b) > 0.7
        };
        (0..=1500).step_by(25).find(apart).expect("they part")
    };
    let kingdoms = parts_at(0x0f, 0xf0);
    let (trees_flowers, birds_fish) = (parts_at(0x03, 0x0c), parts_at(0x30, 0xc0));
    let robin_canary = parts_at(0x10, 0x20);
    assert!(kingdoms + 200 < birds_fish.min(trees_flowers), "{kingdoms} {birds_fish} {trees_flowers}");
    assert!(birds_fish + 200 < robin_canary);
}

#[test]
fn axes_and_leaves_follow_an_earlier_answer() {
    let lab = trained("semantic");
    let mut first = lab.representation(&request("representation")).unwrap();
    let points = first.space.points.clone();
    first.space.directions.0.rotate_left(8);
    first.space.directions.0[..8].iter_mut().for_each(|part| *part = -*part);
    first.tree.order.0.reverse();
    let next = lab.representation(&after(&first, "representation", false)).unwrap();
    assert_eq!(next.space.points[..2], [-points[1], points[0]]);
    assert_eq!(next.tree.order, first.tree.order);
}

#[test]
fn on_held_axes_points_move_no_further_than_the_activations_do() {
    let mut lab = trained("encoder-838");
    let last = lab.representation(&request("hidden")).unwrap();
    let distance = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>();
    let mut before = lab.representation(&after(&last, "hidden", true)).unwrap();
    assert_eq!(before.space.shares, last.space.shares);
    for epoch in (0..lab.progress().epoch).rev() {
        lab.seek(epoch).unwrap();
        let now = lab.representation(&after(&last, "hidden", true)).unwrap();
        assert!(distance(&now.space.points, &before.space.points) <= distance(&now.act, &before.act) + 1e-12);
        before = now;
    }
}

#[test]
fn many_patterns_are_averaged_by_name_or_class() {
    let elman = trained("elman").representation(&request("hidden")).unwrap();
    assert_eq!((elman.grouping, elman.rows.len()), (Grouping::Name, 9));
    let digits = Lab::new(preset("digits").unwrap()).unwrap().representation(&request("hidden")).unwrap();
    assert_eq!((digits.grouping, names(&digits).concat().as_str()), (Grouping::Class, "0123456789"));
    assert_eq!(trained("jordan").representation(&request("hidden")).unwrap().rows.len(), 8);
}

#[test]
fn a_sample_of_a_large_set_has_both_classes_and_the_true_activations() {
    let lab = with_patterns((0..50_000).map(|at| ([f64::from(at) / 5e4, 1.0], Some(f64::from(at % 2)))));
    let found = lab.representation(&request("hidden")).unwrap();
    assert_eq!((found.grouping, found.patterns.len(), found.rows.len()), (Grouping::Sample, 2000, 24));
    assert!((900..1100).contains(&found.class.iter().sum::<u32>()));
    let trial = lab.trial(PatternSet::Train, found.patterns[1999] as usize).unwrap();
    assert_eq!(found.space.points[3998..], trial.pools["hidden"].act);
    assert_eq!(lab.accuracy().train.unwrap().tested, 10_000);
}

#[test]
fn one_pattern_is_a_tree_of_one_leaf() {
    let found = with_patterns([([0.0, 1.0], None)].into_iter()).representation(&request("output")).unwrap();
    assert_eq!((found.tree.merges.len(), &*found.tree.order), (0, &[0][..]));
}

#[test]
fn digits_are_confused_as_their_outputs_say() {
    let lab = trained("digits");
    let score = lab.accuracy().test.unwrap();
    let mut expected = vec![0; 100];
    for (acts, pattern) in
        lab.outputs(PatternSet::Test).outputs.chunks(10).zip(lab.patterns(PatternSet::Test))
    {
        let answer = (0..10).max_by(|&a, &b| acts[a].total_cmp(&acts[b])).unwrap();
        expected[10 * pattern.name[..1].parse::<usize>().unwrap() + answer] += 1;
    }
    assert_eq!(*score.confusion, expected);
    assert_eq!(score.right as u32, expected.iter().step_by(11).sum::<u32>());
    assert!(score.share >= 0.95);
}

#[test]
fn accuracy_needs_two_target_values_and_skips_patterns_without_any() {
    let score = |targets: [Option<f64>; 3]| {
        with_patterns(targets.into_iter().map(|target| ([0.0, 0.0], target))).accuracy().train
    };
    assert!(score([Some(0.0), Some(0.5), Some(1.0)]).is_none());
    let marked = score([Some(-1.0), None, Some(1.0)]).unwrap();
    assert_eq!((marked.marked, marked.right, &*marked.confusion), (2, 1, &[0, 1, 0, 1][..]));
    let addition = trained("addition").accuracy();
    assert_eq!((addition.classes.len(), addition.train.unwrap().right), (0, 16));
}

#[test]
fn ordinary_handwriting_is_read_at_any_size_and_slant() {
    let lab = trained("digits");
    let file: serde_json::Value =
        serde_json::from_str(include_str!("../../tests/data/representations-strokes.json")).unwrap();
    let digits: Vec<(usize, Vec<Vec<f64>>)> = serde_json::from_value(file["digits"].clone()).unwrap();
    let (mut wrong, mut count) = (Vec::new(), 0);
    for (index, (digit, strokes)) in digits.iter().enumerate() {
        for (wide, tall, slant) in
            [(1.0, 1.0, 0.0), (0.2, 0.3, 0.0), (4.0, 3.0, 0.0), (1.0, 1.0, 0.2), (1.0, 1.0, -0.1)]
        {
            let moved = |stroke: &Vec<f64>| {
                stroke
                    .chunks(2)
                    .flat_map(|p| [500.0 + wide * (p[0] - slant * p[1]), tall * p[1] - 40.0])
                    .collect()
            };
            let answer = lab.read_drawing(&strokes.iter().map(moved).collect::<Vec<_>>()).unwrap().answer;
            count += 1;
            if answer != Some(*digit) {
                wrong.push((index, digit, answer.unwrap()));
            }
        }
    }
    assert!(wrong.len() * 10 <= count, "{} of {count}: {wrong:?}", wrong.len());
}

#[test]
fn a_blank_page_a_dot_and_a_dash_give_sound_inputs() {
    let lab = Lab::new(preset("digits").unwrap()).unwrap();
    assert_eq!(*lab.read_drawing(&[]).unwrap().input, [0.0; 64]);
    for stroke in [vec![3.0, 3.0], vec![0.0, 1.0, 9.0, 1.0]] {
        let input = lab.read_drawing(&[stroke]).unwrap().input;
        assert!(input.iter().all(|pixel| (0.0..=1.0).contains(pixel)) && input.contains(&1.0));
    }
}
