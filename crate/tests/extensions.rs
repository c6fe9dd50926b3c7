//! Cascaded, recurrent and sequential networks. Their solving rates over 1,000 seeds are in `presets.rs`.

mod common;

use bp::Lab;
use bp::analysis::cascade::{CascadeOptions, TimeCourseRequest, UnitRef};
use bp::analysis::timeline::TimelineRequest;
use bp::engine::PatternSet::Train;
use bp::engine::Stride;
use common::*;
use proptest::prelude::*;
use serde_json::{Value, json};

fn solved(name: &str) -> Lab {
    let mut lab = preset_with(name, json!({}));
    lab.train(1000).unwrap();
    lab
}

fn cycles(rate: f64, ncycles: u64) -> CascadeOptions {
    CascadeOptions { rate: Some(rate), ncycles: Some(ncycles), set: Train }
}

#[test]
fn the_reference_cascade_matches() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../tests/data/cases.json")).unwrap();
    let case = cases.iter().find(|case| case.get("cascade").is_some()).unwrap();
    let mut lab = lab_of(&case["project"]);
    lab.train(case["epochs"].as_u64().unwrap()).unwrap();
    let found = lab.cascade(3, &cycles(0.05, 100)).unwrap().0;
    let expected: Vec<[f64; 1]> = serde_json::from_value(case["cascade"]["output"].clone()).unwrap();
    assert_eq!(found.len(), expected.len());
    for (cycle, [act]) in found.iter().zip(expected) {
        assert!((cycle.pools["output"].act[0] - act).abs() < 1e-9);
    }
}

#[test]
fn xor_answers_11_wrongly_before_it_answers_rightly() {
    let request = TimeCourseRequest { ncycles: Some(100), ..Default::default() };
    let units = solved("xor").time_courses(&request).unwrap().0;
    let (none, both) = (&units[0].courses[0], &units[0].courses[3]);
    assert_eq!(format!("{:.3} {} {:.3}", both.act[both.peak], both.peak, both.act[100]), "0.581 26 0.126");
    let (up, down) = (both.crossing.unwrap(), both.relapse.unwrap());
    assert!(both.rising && (0..=100).all(|cycle| (both.act[cycle] >= 0.5) == (up..down).contains(&cycle)));
    assert_eq!((none.crossing, none.relapse), (None, None));
}

#[test]
fn a_unit_that_rests_above_the_threshold_crosses_downwards() {
    let lab = lab_of(&json!({
        "network": {
            "pools": [
                { "name": "in", "role": "input", "units": 1 },
                { "name": "out", "role": "output", "units": 1, "activation": "linear" },
            ],
            "projections": [{ "from": "bias", "to": "out", "weights": 1 }, { "from": "in", "to": "out", "weights": -1 }],
        },
        "patterns": [{ "input": [1], "target": [0] }],
        "options": { "crate": 0.5, "ncycles": 3 },
    }));
    let request = TimeCourseRequest { threshold: Some(0.3), ..Default::default() };
    let course = &lab.time_courses(&request).unwrap().0[0].courses[0];
    assert_eq!(course.act.0, [1.0, 0.5, 0.25, 0.125]);
    assert_eq!((course.rising, course.crossing, course.peak), (false, Some(2), 0));
}

#[test]
fn permuted_training_keeps_each_sequence_whole() {
    for name in ["jordan", "elman"] {
        let mut lab = preset_with(name, json!({ "order": "permuted" }));
        let starts = lab.examples(Train).starts.clone();
        let mut orders = Vec::new();
        for _ in 0..12 {
            let mut next = |_| lab.step(Stride::Pattern).unwrap().progress.pattern.unwrap();
            let order: Vec<usize> = (0..starts.len()).map(&mut next).collect();
            assert!((0..starts.len()).all(|pattern| order.contains(&pattern)));
            assert!(
                starts[order[0]] && order.windows(2).all(|pair| starts[pair[1]] || pair[1] == pair[0] + 1)
            );
            orders.push(order);
        }
        assert!(orders.iter().any(|order| *order != orders[0]), "{name} is never shuffled");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn at_rate_one_a_single_cycle_is_the_forward_pass(seed: u64) {
        let lab = lab_of(&random_project(seed, false));
        let pattern = lab.patterns(Train).len() - 1;
        let trial = lab.trial(Train, pattern).unwrap();
        for (name, pool) in &lab.cascade(pattern, &cycles(1.0, 1)).unwrap().0[1].pools.0 {
            prop_assert_eq!((&pool.net, &pool.act), (&trial.pools[name].net, &trial.pools[name].act));
        }
    }

    #[test]
    fn time_courses_are_the_cascade_of_each_pattern(seed: u64) {
        let lab = lab_of(&random_project(seed, false));
        let units = Some(vec![UnitRef { pool: "output0".into(), unit: 0 }]);
        let request = TimeCourseRequest { units, rate: Some(0.3), ncycles: Some(4), ..Default::default() };
        for course in &lab.time_courses(&request).unwrap().0[0].courses {
            let cascade = lab.cascade(course.pattern, &cycles(0.3, 4)).unwrap().0;
            let acts: Vec<f64> = cascade.iter().map(|cycle| cycle.pools["output0"].act[0]).collect();
            prop_assert_eq!(&course.act.0, &acts);
        }
    }
}

#[test]
fn a_context_holds_its_value_through_a_cascade() {
    let lab = solved("jordan");
    let trial = lab.trial(Train, 2).unwrap();
    let cascade = lab.cascade(2, &cycles(0.2, 300)).unwrap().0;
    assert!(cascade.iter().all(|cycle| cycle.pools["context"].act == trial.pools["context"].act));
    let settled = cascade[300].pools["output"].act.iter().zip(&trial.pools["output"].act);
    assert!(settled.into_iter().all(|(found, expected)| (found - expected).abs() < 1e-12));
}

#[test]
fn a_timeline_may_begin_in_the_middle_of_a_sequence() {
    let lab = solved("jordan");
    let timeline = lab.timeline(&TimelineRequest { first: 2, count: Some(99), set: Train }).unwrap();
    assert_eq!(timeline.pss.len(), 6);
    for (row, pattern) in (2..8).enumerate() {
        let trial = lab.trial(Train, pattern).unwrap();
        assert_eq!(timeline.pss[row], trial.pss);
        for (name, pool) in &timeline.pools.0 {
            assert_eq!(pool.act[4 * row..][..4], trial.pools[name].act);
        }
    }
}
