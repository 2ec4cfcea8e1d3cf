//! Lower-is-better metrics, lists of metrics, pools, and tasks ignored on purpose.

use crate::fixture::{CATALOGUE, assert_near, job, warnings};

#[test]
fn best_and_worst_anchor_a_metric_that_falls() {
    let job = job(&["A loss 1 metric=bpb", "B loss 7 metric=bpb"]);
    let comparison = job.engine().compare("A", "B").unwrap();
    assert_eq!((comparison.a.score, comparison.b.score), (Some(75.0), Some(0.0)));
    assert_eq!(comparison.deltas()[0].raw_delta, -6.0);
    assert_eq!(comparison.a.measurements()[0].raw_score_100, None);
}

#[test]
fn each_listed_metric_is_a_unit() {
    let both = job(&["A rules 0.2 metric=prompt_acc", "A rules 0.4 metric=inst_acc"]);
    assert_near(both.score(), 30.0);
    assert_eq!(both.warnings(), [""; 0]);
    assert_eq!(job(&["A rules 0.2 metric=prompt_acc"]).warnings(), ["missing_scoring_field rules"]);
}

#[test]
fn a_pool_is_normalised_once() {
    // (0.1 × 100 + 0.8 × 300) / 400 = 0.625, halfway from 0.25 to 1. Clipping each part would give 55.
    let report = job(&["A pool_a 0.1 n=100", "A pool_b 0.8 n=300"]).analyze();
    assert_near(report.models[0].score.unwrap(), 50.0);
    let rows = report.models[0].measurements();
    assert_near(rows[0].score_100.unwrap(), -20.0);
    assert_near(rows[0].effective_weight, 0.25);
}

#[test]
fn when_a_pool_clips_every_leaf_takes_the_clipped_score() {
    let report = job(&["A pool_a 0.1 n=300", "A pool_b 0.4 n=100"]).analyze();
    assert!(report.models[0].measurements().iter().all(|row| row.score_100 == Some(0.0)));
}

#[test]
fn a_pool_needs_every_count_and_the_same_for_each_model() {
    assert_eq!(
        job(&["A pool_a 0.5 n=100", "A pool_b 0.5"]).warnings(),
        ["unpoolable_samples pool_a pool_b"]
    );
    let rows = [
        "A pool_a 1 n=100",
        "A pool_b 1 n=9",
        "A trivia 0.5",
        "B pool_a 0 n=100",
        "B pool_b 0 n=8",
        "B trivia 0.5",
    ];
    let comparison = job(&rows).engine().compare("A", "B").unwrap();
    assert_eq!(comparison.delta, Some(0.0));
    assert_eq!(warnings(&comparison.diagnostics), ["unpoolable_samples pool_a pool_b"]);
    assert!(
        comparison.diagnostics[0].message().ends_with("`pool_b` number 8 for `B` and 9 for `A`")
    );
}

#[test]
fn a_test_set_of_another_size_is_pointed_out() {
    let catalogue = CATALOGUE.replace("pool: samples", "pool: samples, expected_samples: 400");
    let warnings = |second| job(&["A pool_a 0.5 n=100", second]).catalogue(&catalogue).warnings();
    assert_eq!(warnings("A pool_b 0.5 n=300"), [""; 0]);
    assert_eq!(warnings("A pool_b 0.5 n=900"), ["unexpected_sample_count pool_a pool_b"]);
}

#[test]
fn an_ignored_task_raises_no_warning_and_the_audit_says_why() {
    let catalogue = format!("{CATALOGUE}ignore: [{{match: {{name: speed}}, reason: not a skill}}]");
    let report = job(&["A speed 91", "A trivia 0.5"]).catalogue(&catalogue).analyze();
    assert!(report.diagnostics.is_empty());
    assert!(report.models[0].measurements()[0].decision.ends_with("not a skill"));
}

#[test]
fn a_mode_that_splits_a_pool_still_clips_it_once() {
    let job = job(&["A pool_a 0.55 n=100", "A pool_fr 0.1 n=100"]);
    let job = job.profile("weights: {logic: 1}\nenglish_weights: {logic: 0.5}");
    assert_near(job.clone().mode("english_eval").score(), 10.0);
    assert_near(job.mode("english_category").score(), 10.0);
}

#[test]
fn a_diverged_value_is_clipped_or_refused_but_never_infinite() {
    let job = job(&["A loss 1e308 metric=bpb"]);
    assert_eq!(job.score(), 0.0);
    let unclipped = CATALOGUE.replace("worst: 2.5}", "worst: 2.5}, normalize: {clip: false}");
    assert!(
        job.catalogue(&unclipped)
            .error()
            .starts_with("results.csv:2: the value of `loss` is too far")
    );
}
