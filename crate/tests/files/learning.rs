//! Proposed networks and options learn, in one press of Run.

use bp::engine::PatternSet;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

/// A table of so many rows, each made from its number and a source of numbers from −1 to 1.
fn table(rows: usize, row: impl Fn(usize, &mut dyn FnMut() -> f64) -> String) -> Lab {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let text: String =
        (0..rows).map(|index| row(index, &mut || rng.random_range(-1.0..1.0)) + "\n").collect();
    Lab::new(read("a.csv", text).unwrap()).unwrap()
}

/// The score after one Run from each seed, from the lowest up.
fn scores(mut lab: Lab, seeds: u64, score: fn(&Lab) -> f64) -> Vec<f64> {
    let run = |seed: u64| {
        lab.newstart(seed).unwrap();
        lab.train(lab.milestone()).unwrap();
        score(&lab)
    };
    let mut scores: Vec<f64> = (1..=seeds).map(run).collect();
    scores.sort_by(f64::total_cmp);
    scores
}

fn accuracy(lab: &Lab) -> f64 {
    lab.accuracy().train.unwrap().share
}

fn variance_explained(lab: &Lab) -> f64 {
    let scale = bp::project::Scale::of(lab.patterns(PatternSet::Train).iter().flat_map(|p| p.target[0]));
    1.0 - lab.outputs(PatternSet::Train).tss
        / lab.patterns(PatternSet::Train).len() as f64
        / scale.spread.powi(2)
}

#[test]
fn four_rows() {
    let lab = Lab::new(read("a.csv", "0,0,0\n0,1,1\n1,0,1\n1,1,0\n").unwrap()).unwrap();
    let scores = scores(lab, 50, accuracy);
    assert_eq!(scores[1], 1.0, "{scores:?}");
}

#[test]
fn parity_in_a_new_network() {
    let blank = Lab::new(Project::new("", bp::project::Network::layered(&[2, 4, 1]))).unwrap();
    let scores = scores(edit(&blank, json!({ "truthTable": "A xor B xor C" })).unwrap(), 50, accuracy);
    assert_eq!(scores[4], 1.0, "{scores:?}");
}

#[test]
fn unscaled_measurements_sorted_by_class() {
    let lab = table(150, |row, noise| {
        let class = (row / 50) as f64;
        let (mass, width) =
            (4000.0 + 500.0 * class + 400.0 * noise(), 0.02 - 0.001 * (class - 1.0).abs() + 0.0006 * noise());
        format!("{mass},{width},{},2024,kind{class}", 180.0 + 20.0 * noise())
    });
    let scores = scores(lab, 10, accuracy);
    assert!(scores[0] > 0.95, "{scores:?}");
}

#[test]
fn ten_thousand_rows() {
    let lab = table(10_000, |_, noise| {
        let (x, y) = (noise(), noise());
        format!("{},{},{}", 50.0 * x + 300.0, y / 100.0, if x * x + y * y < 0.6 { "in" } else { "out" })
    });
    let scores = scores(lab, 3, accuracy);
    assert!(scores[0] > 0.9, "{scores:?}");
}

#[test]
fn targets_of_any_size() {
    for (rows, size) in [(4, 10.0), (20, 1.0), (300, 1.0), (300, 250_000.0)] {
        let lab = table(rows, |_, noise| {
            let (x, y) = (noise(), noise());
            format!("{},{y},{}", 100.0 * x, size * (5.0 + 2.0 * x * x + y))
        });
        let scores = scores(lab, 5, variance_explained);
        assert!(scores[0] > 0.95, "{rows} rows of size {size}: {scores:?}");
    }
}

#[test]
fn the_presets_patterns_as_bare_tables() {
    for name in ["encoder-838", "symmetry", "circle", "digits"] {
        let text = preset(name).export(bp::formats::Export::PatternsCsv).unwrap();
        let scores = scores(Lab::new(read("a.csv", text).unwrap()).unwrap(), 1, accuracy);
        assert!(scores[0] > 0.95, "{name}: {scores:?}");
    }
}
