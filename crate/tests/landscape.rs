//! Surfaces, landmarks, paths and basins, against the handbook's two maps and against plain training.

use bp::analysis::landscape::LandscapeRequest;
use bp::analysis::landscape::basins::place;
use bp::analysis::landscape::descent::Motion;
use bp::analysis::landscape::landmarks::{Landmark, LandmarkKind};
use bp::analysis::spaced;
use bp::engine::PatternSet;
use bp::project::{Batch, Measure, Options, Order, WeightRef};
use bp::{Lab, preset};
use serde_json::{Value, json};

fn open(name: &str) -> Lab {
    Lab::new(preset(name).unwrap()).unwrap()
}

/// The first weight that is not a bias, and the last.
fn axes(lab: &Lab) -> [WeightRef; 2] {
    let blocks: Vec<_> = lab.table().blocks.iter().filter(|block| block.from != "bias").collect();
    let (first, last) = (blocks[0], blocks[blocks.len() - 1]);
    [(first, 0, 0), (last, last.receivers - 1, last.senders - 1)].map(|(block, receiver, sender)| WeightRef {
        from: block.from.clone(),
        to: block.to.clone(),
        receiver,
        sender,
    })
}

fn request(lab: &Lab, reach: f64, mut more: Value) -> LandscapeRequest {
    for (name, weight) in ["x", "y"].into_iter().zip(axes(lab)) {
        more[name] = json!(weight);
        (more[name]["min"], more[name]["max"]) = (json!(-reach), json!(reach));
    }
    serde_json::from_value(more).unwrap()
}

fn moved(lab: &Lab, point: [f64; 2]) -> Lab {
    let mut there = lab.clone();
    axes(lab).iter().zip(point).for_each(|(weight, value)| there.set_weight(weight, value).unwrap());
    there
}

fn grid(reach: f64, size: usize) -> Vec<[f64; 2]> {
    let values = spaced(-reach, reach, size);
    values.iter().flat_map(|&y| values.iter().map(move |&x| [x, y])).collect()
}

fn landmarks(lab: &Lab, reach: f64) -> (Vec<Landmark>, Value) {
    let found = lab.landmarks(&request(lab, reach, json!({ "size": 96 }))).unwrap();
    let rows = found.iter().map(|mark| json!([mark.x, mark.y, mark.error, mark.rim])).collect();
    (found, rows)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn a_surface_point_is_a_test_at_those_weights() {
    for name in ["or", "1-1-1", "xor", "encoder-424", "t-c", "jordan", "semantic"] {
        let lab = open(name);
        let surface = lab.surface(&request(&lab, 3.0, json!({ "size": 5 }))).unwrap();
        let second = lab.surface(&request(&lab, 3.0, json!({ "size": 5, "pattern": 1 }))).unwrap();
        for (index, point) in grid(3.0, 5).into_iter().enumerate() {
            let test = moved(&lab, point).test(PatternSet::Train);
            assert_eq!((surface[index], second[index]), (test.tss, test.patterns[1].pss), "{name}");
        }
        let tile = lab.surface(&request(&lab, 3.0, json!({ "size": 5, "first": 7, "count": 11 }))).unwrap();
        assert_eq!(tile, surface[7..18]);
        let most = lab.surface(&request(&lab, 3.0, json!({ "size": 5, "first": 2, "count": 21 }))).unwrap();
        assert_eq!(most, surface[2..23]);
    }
}

#[test]
fn a_basin_pixel_and_a_path_are_training_from_that_start() {
    for (name, batch) in
        [("1-1-1", Batch::Epoch), ("xor", Batch::Patterns(1)), ("encoder-424", Batch::Patterns(3))]
    {
        let mut lab = open(name);
        lab.set_options(Options { batch, order: Order::Permuted, ..*lab.options() }).unwrap();
        let basins = lab.basins(&request(&lab, 4.0, json!({ "size": 4, "epochs": 900 }))).unwrap();
        for (index, point) in grid(4.0, 4).into_iter().enumerate() {
            let trained = moved(&lab, point).train(900).unwrap().progress;
            let path = lab.descent(&request(&lab, 4.0, json!({ "at": point, "epochs": 900 }))).unwrap();
            assert_eq!((Some(basins.tss[index]), basins.epoch[index] as u64), (trained.tss, trained.epoch));
            assert_eq!((path.tss, path.epoch, path.place), (trained.tss, trained.epoch, basins.place[index]));
        }
    }
}

#[test]
fn or_is_a_bowl_that_is_stable_below_lrate_two_thirds() {
    let lab = open("or");
    let (found, rows) = landmarks(&lab, 2.5);
    let [Landmark { kind: LandmarkKind::Minimum, x, y, error, .. }] = found[..] else { panic!("{found:?}") };
    [(x, 2.0), (y, 2.0), (error, 1.0)]
        .into_iter()
        .for_each(|(it, thirds)| assert_near(it, thirds / 3.0, 1e-6));
    let path = |lrate: f64, epochs: u64, batch: Value| {
        let options = json!({ "lrate": lrate, "momentum": 0, "batch": batch });
        let more = json!({ "at": [-1, 0], "epochs": epochs, "options": options, "landmarks": rows });
        let path = lab.descent(&request(&lab, 2.5, more)).unwrap();
        (path.motion, path.place)
    };
    assert_eq!(path(0.66, 2000, json!("epoch")), (Motion::Settled, place::FIRST_LANDMARK));
    assert_eq!(path(0.66, 50, json!("epoch")).0, Motion::Swinging);
    assert_eq!(path(0.67, 20, json!("epoch")), (Motion::Growing, place::UPHILL));
    assert_eq!(path(0.67, 2000, json!("epoch")), (Motion::Growing, place::UPHILL));
    assert_eq!(path(5.0, 2000, json!("epoch")), (Motion::Diverged, place::UPHILL));
    assert_eq!(path(0.1, 2000, json!(1)), (Motion::Swinging, place::FIRST_LANDMARK));
}

#[test]
fn one_one_one_has_a_saddle_between_two_endless_valleys() {
    let lab = open("1-1-1");
    let (found, rows) = landmarks(&lab, 8.0);
    let [global, local, saddle] = found[..] else { panic!("{found:?}") };
    assert_eq!([global.kind, local.kind], [LandmarkKind::Valley; 2]);
    assert_eq!((saddle.kind, saddle.x, saddle.y, saddle.error), (LandmarkKind::Saddle, 0.0, 0.0, 0.5));
    assert!(global.lowest && !local.lowest);

    let path = |at: [f64; 2]| {
        lab.descent(&request(&lab, 8.0, json!({ "at": at, "epochs": 200_000, "landmarks": rows }))).unwrap()
    };
    let (up, down, still) = (path([1.0, 1.0]), path([-1.0, -1.0]), path([0.0, 0.0]));
    assert_near(*up.trail.y.last().unwrap(), 0.730, 5e-4);
    for (error, expected) in
        [(up.tss, 0.454), (Some(local.error), 0.454), (down.tss, 0.25), (Some(global.error), 0.25)]
    {
        assert_near(error.unwrap(), expected, 5e-4);
    }
    assert_eq!([down.place, up.place, still.place], [0, 1, 2].map(|index| place::FIRST_LANDMARK + index));
    assert_eq!((up.motion, still.motion, still.tss), (Motion::Creeping, Motion::Unmoved, Some(0.5)));

    let levels = lab.relief(&request(&lab, 8.0, json!({ "size": 80, "landmarks": rows }))).unwrap().levels;
    assert!(levels.is_sorted_by(|a, b| a < b) && levels.contains(&0.5), "{levels:?}");
    assert!(levels.iter().filter(|level| (0.455..0.5).contains(*level)).count() >= 4, "{levels:?}");
}

#[test]
fn about_48_percent_of_starts_find_the_global_minimum() {
    let lab = open("1-1-1");
    let more = json!({ "size": 48, "epochs": 2000, "landmarks": landmarks(&lab, 8.0).1 });
    let basins = lab.basins(&request(&lab, 8.0, more)).unwrap();
    assert_near(basins.tss.iter().filter(|&&tss| tss < 0.4).count() as f64 / 2304.0, 0.48, 0.01);
    assert!(basins.place.contains(&place::UNSETTLED));
    let timed = |(&place, time): (&u8, &f64)| (place >= place::SOLVED) == (1.0..=2000.0).contains(time);
    assert!(basins.place.iter().zip(basins.time.iter()).all(timed));
}

#[test]
fn a_step_goes_down_the_gradient_of_the_surface_with_its_decay() {
    let lab = open("xor");
    for (error, measure, factor) in [("sse", Measure::Sse, 0.5), ("cee", Measure::Cee, 1.0)] {
        let options = json!({ "lrate": 0.2, "wdecay": 0.03, "error": error });
        let more = json!({ "at": [1.5, -2], "size": 2, "epochs": 1, "decay": true, "options": options });
        let asked = LandscapeRequest { measure: Some(measure), ..request(&lab, 4.0, more) };
        let (reading, trail) = (lab.reading(&asked).unwrap(), lab.descent(&asked).unwrap().trail);
        assert_near(trail.x[1] - 1.5, -0.2 * factor * reading.total.gradient[0], 1e-8);
        assert_near(trail.y[1] + 2.0, -0.2 * factor * reading.total.gradient[1], 1e-8);
        assert_near(reading.parts.iter().map(|part| part.error).sum(), reading.total.error, 1e-12);
    }
}

#[test]
fn decay_ends_the_valleys() {
    let lab = open("1-1-1");
    let more = json!({ "size": 96, "decay": true, "options": { "wdecay": 0.0005 } });
    let found = lab.landmarks(&request(&lab, 8.0, more)).unwrap();
    let kinds: Vec<_> = found.iter().map(|mark| mark.kind).collect();
    assert_eq!(kinds, [LandmarkKind::Minimum, LandmarkKind::Minimum, LandmarkKind::Saddle]);
}

#[test]
fn a_confined_path_moves_only_its_two_weights() {
    let (biased, plain) = (open("1-1-1-bias"), open("1-1-1"));
    let path = |lab: &Lab, weights: Value, confined: bool| {
        let more = json!({ "at": [1, 1], "epochs": 3000, "weights": weights, "confined": confined });
        lab.descent(&request(lab, 8.0, more)).unwrap()
    };
    assert_eq!(path(&biased, json!([0, 0, 0, 0]), true).trail, path(&plain, json!([0, 0]), false).trail);
    assert_eq!(path(&biased, json!([0, 0, 0, 0]), false).motion, Motion::Solved);
}

#[test]
fn the_plane_of_a_run_goes_through_its_end() {
    let mut lab = open("xor");
    lab.train(1000).unwrap();
    let plane = lab.run_plane(0).unwrap();
    assert!(plane.shares[0] > plane.shares[1] && plane.shares[0] + plane.shares[1] > 0.95);
    let axis = |direction: &[f64]| json!({ "direction": direction, "min": -1, "max": 1 });
    let asked =
        serde_json::from_value(json!({ "x": axis(&plane.x), "y": axis(&plane.y), "size": 3 })).unwrap();
    let trail = lab.trail(&asked).unwrap();
    assert_eq!([trail.epoch.last(), trail.x.last(), trail.y.last()], [Some(&289.0), Some(&0.0), Some(&0.0)]);
    assert_near(trail.tss[0], 1.0507, 5e-5);
    assert_eq!(lab.surface(&asked).unwrap()[4], lab.test(PatternSet::Train).tss);
}
