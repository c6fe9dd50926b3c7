//! Batches of runs, and their statistics.

use bp::analysis::experiment::batch::marks;
use bp::analysis::experiment::statistics::{Share, sign_test};
use bp::analysis::experiment::{Batch, Record, Summary, Tally, compare};
use bp::engine::{PatternSet, Stopped};
use bp::project::Options;
use bp::{Lab, preset};

fn lab(name: &str, change: impl Fn(&mut Options)) -> Lab {
    let mut project = preset(name).unwrap();
    change(&mut project.options);
    Lab::new(project).unwrap()
}

fn seeds(count: u64) -> Vec<u64> {
    (1..=count).collect()
}

fn records(batch: &Batch) -> Vec<Record> {
    Record::all(&batch.rows).collect()
}

fn summary(batches: &[Batch], epochs: u64) -> Summary {
    let mut tally = Tally::new(epochs);
    batches.iter().for_each(|batch| tally.add(&batch.rows, &batch.curves).unwrap());
    tally.summary()
}

/// Rows of runs that were solved at these epochs, or never.
fn rows(times: &[Option<u64>]) -> Vec<f64> {
    let row = |time: &Option<u64>| {
        time.map_or([9e3, 0.5, f64::NAN, 0.0, 0.0], |t| [t as f64, 0.03, f64::NAN, 1.0, 1.0])
    };
    times.iter().flat_map(row).collect()
}

fn summary_of(times: &[Option<u64>]) -> Summary {
    let mut tally = Tally::new(0);
    tally.add(&rows(times), &[]).unwrap();
    tally.summary()
}

#[test]
fn each_run_has_the_bits_that_it_has_alone() {
    let diverging = lab("or", |options| options.lrate = 3.0);
    let labs = [
        ("xor", 400),
        ("encoder-424", 200),
        ("shift-register", 50),
        ("jordan", 30),
        ("circle", 3),
        ("elman", 2),
    ]
    .map(|(name, epochs)| (lab(name, |_| {}), epochs));
    for (mut lab, epochs) in labs.into_iter().chain([(diverging, 500)]) {
        let batch = lab.batch(&seeds(11), epochs).unwrap();
        for (seed, record) in (1..).zip(records(&batch)) {
            lab.newstart(seed).unwrap();
            let alone = lab.train(epochs).unwrap();
            assert_eq!((record.epoch, record.stopped), (alone.progress.epoch, alone.stopped));
            assert_eq!(Some(record.tss.to_bits()), alone.progress.tss.map(f64::to_bits));
            let test = lab.run().test_tss(lab.examples(PatternSet::Test));
            assert_eq!(Some(record.test).filter(|test| !test.is_nan()), test);
        }
    }
}

#[test]
fn the_summary_is_the_same_however_the_seeds_are_dealt() {
    let lab = lab("xor", |_| {});
    let dealt = |size| {
        let batches: Vec<Batch> = seeds(90).chunks(size).map(|some| lab.batch(some, 500).unwrap()).collect();
        summary(&batches, 500)
    };
    assert_eq!(dealt(1), dealt(90));
    assert_eq!(dealt(17), dealt(90));
}

#[test]
fn xor_is_solved_from_nine_starts_in_ten_in_eight_ways() {
    let batch = lab("xor", |_| {}).batch(&seeds(1000), 1000).unwrap();
    let summary = summary(std::slice::from_ref(&batch), 1000);
    assert!((0.88..=0.94).contains(&summary.share.value));
    for median in [summary.epochs.median, summary.median_if_solved] {
        assert!((275.0..=305.0).contains(&median.unwrap()));
    }
    let solutions: Vec<_> = summary.kinds.iter().filter(|kind| kind.epochs.median.is_some()).collect();
    let names: Vec<&str> = solutions.iter().map(|kind| batch.kinds[kind.first].as_str()).collect();
    assert_eq!(names.len(), 8);
    assert!(
        names.contains(&"[A OR B] AND NOT [A AND B]") && names.contains(&"[A AND NOT B] OR [B AND NOT A]")
    );
    assert!(solutions.is_sorted_by(|a, b| a.count >= b.count));
    for kind in &summary.kinds {
        assert_eq!(kind.count, batch.kinds.iter().filter(|name| **name == batch.kinds[kind.first]).count());
    }
    assert_eq!(summary.kinds.iter().map(|kind| kind.count).sum::<usize>(), 1000);
    assert!(batch.kinds.contains(&"Has not learned p01, p11".into()));
}

#[test]
fn the_fan_is_within_a_bin_of_the_percentiles_of_all_runs() {
    let batch = lab("xor", |_| {}).batch(&seeds(200), 600).unwrap();
    let fan = summary(std::slice::from_ref(&batch), 600).fan;
    assert_eq!((fan.epochs[0], fan.epochs.last()), (1.0, Some(&600.0)));
    for mark in 0..fan.epochs.len() {
        let mut values: Vec<f32> =
            batch.curves.iter().skip(mark).step_by(fan.epochs.len()).copied().collect();
        values.sort_by(f32::total_cmp);
        for (curve, rank) in fan.percentiles.iter().zip([10, 50, 100, 150, 190]) {
            assert!((1.0..=1.0 + 1.0 / 64.0).contains(&(curve[mark] / values[rank - 1])));
        }
    }
}

#[test]
fn a_sampled_curve_is_the_run_s_own() {
    let mut lab = lab("xor", |_| {});
    let fan = summary(&[lab.batch(&[5], 1000).unwrap()], 1000).fan;
    lab.newstart(5).unwrap();
    lab.train(1000).unwrap();
    let tss = lab.curve().columns().tss;
    for (epoch, sampled) in fan.epochs.iter().zip(fan.samples[0].iter()) {
        assert_eq!(*sampled, tss[(*epoch as usize).min(tss.len()) - 1] as f32);
    }
}

#[test]
fn diverged_runs_are_counted_and_rank_last() {
    let batch = lab("or", |options| options.lrate = 3.0).batch(&seeds(20), 500).unwrap();
    assert!(records(&batch).iter().all(|record| record.stopped == Stopped::Diverged));
    let summary = summary(&[batch], 500);
    assert_eq!((summary.count, summary.diverged, summary.share.value), (20, 20, 0.0));
    assert_eq!((summary.epochs.p5, summary.tss.p5), (None, None));
    assert_eq!(summary.fan.percentiles[0].last(), Some(&f32::INFINITY));
}

#[test]
fn unsolved_runs_push_the_median_up_and_then_out_of_reach() {
    let summary = summary_of(&[Some(30), None, Some(10), None, Some(20)]);
    assert_eq!(
        (summary.epochs.p25, summary.epochs.median, summary.epochs.p75),
        (Some(20.0), Some(30.0), None)
    );
    assert_eq!(summary.median_if_solved, Some(20.0));
    assert_eq!(summary_of(&[Some(10), None, None]).epochs.median, None);
    assert_eq!(summary_of(&[]).epochs.median, None);
}

#[test]
fn the_histogram_holds_every_solved_run_and_sets_stragglers_apart() {
    let times: Vec<_> = (1..=100).chain([8000]).map(Some).chain([None]).collect();
    let histogram = summary_of(&times).histogram;
    assert_eq!((histogram.width, histogram.later), (20.0, 1));
    assert_eq!(histogram.counts[..6], [20, 20, 20, 20, 20, 0]);
}

#[test]
fn rare_kinds_are_counted_though_not_listed() {
    let rows: Vec<f64> = (0..100).flat_map(|kind| [5.0, 0.0, f64::NAN, 1.0, f64::from(kind)]).collect();
    let mut tally = Tally::new(0);
    tally.add(&rows, &[]).unwrap();
    let summary = tally.summary();
    assert_eq!((summary.kinds.len(), summary.rare, summary.kinds[23].first), (24, 76, 23));
}

#[test]
fn the_interval_is_wilson_s() {
    // Its ends are the proportions from which the observed share is exactly 1.96 standard errors away.
    for (count, total) in [(81, 263), (1, 29), (901, 1000)] {
        let Share { value, low, high } = Share::new(count, total);
        for end in [low, high] {
            assert!(
                ((value - end).abs() / (end * (1.0 - end) / total as f64).sqrt() - 1.959964).abs() < 1e-6
            );
        }
    }
    assert_eq!((Share::new(0, 20).low, Share::new(20, 20).high), (0.0, 1.0));
}

#[test]
fn the_sign_test_is_exact() {
    for (first, second, p) in
        [(0, 0, 1.0), (3, 3, 1.0), (2, 3, 1.0), (0, 5, 2.0 / 32.0), (8, 2, 112.0 / 1024.0)]
    {
        assert!((sign_test(first, second) - p).abs() < 1e-12);
    }
    assert!((sign_test(50_310, 49_690) - 0.05).abs() < 0.001);
    assert_eq!(sign_test(0, 100_000), 0.0);
}

#[test]
fn a_paired_comparison_counts_every_seed() {
    let first = rows(&[Some(10), Some(20), Some(30), Some(99), None, None]);
    let second = rows(&[Some(15), Some(20), Some(25), None, Some(5), None]);
    let paired = compare(&first, &second).unwrap();
    assert_eq!((paired.count, paired.both, paired.neither, paired.alike), (6, 3, 1, 3));
    assert_eq!((paired.solved.first, paired.solved.second), (1, 1));
    assert_eq!((paired.sooner.first, paired.sooner.second, paired.sooner.ties), (2, 2, 2));
    assert!(compare(&first, &second[5..]).is_err());
}

#[test]
fn errors_that_differ_only_by_rounding_tie() {
    let ends = |lrate| lab("or", |options| options.lrate = lrate).batch(&seeds(20), 1000).unwrap().rows;
    assert_eq!(compare(&ends(0.1), &ends(0.5)).unwrap().lower.ties, 20);
    assert_eq!(compare(&ends(0.1), &ends(3.0)).unwrap().lower.first, 20);
}

#[test]
fn marks_rise_to_the_last_epoch() {
    assert_eq!((marks(0), marks(1), marks(3)), (vec![], vec![1], vec![1, 2, 3]));
    for epochs in [1000, 999_999_937, (1 << 53) - 1] {
        assert!(marks(epochs).is_sorted_by(|a, b| a < b) && marks(epochs).last() == Some(&epochs));
    }
}

#[test]
fn too_many_runs_are_refused() {
    let error = lab("xor", |_| {}).batch(&seeds(100_001), 1_000_000).unwrap_err();
    assert_eq!(error.to_string(), "seeds: 100,001 runs is over the limit of 100,000");
}
