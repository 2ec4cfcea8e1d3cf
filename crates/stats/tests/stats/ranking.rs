use proptest::prelude::*;
use quickdash_stats::{rank_ranges, ranks};
use statrs::distribution::{ContinuousCDF, Normal};

use crate::seeded;

#[test]
fn equal_values_share_a_rank_and_missing_ones_have_none() {
    let values = [Some(0.3), None, Some(0.9), Some(0.1 + 0.2), Some(-1.0), Some(f64::NAN)];
    assert_eq!(ranks(&values, false), [Some(2), None, Some(1), Some(2), Some(4), None]);
    assert_eq!(ranks(&values, true), [Some(2), None, Some(4), Some(2), Some(1), None]);
}

#[test]
fn a_huge_value_does_not_blur_the_small_ones() {
    let perplexities = [Some(1e18), Some(3.000_001), Some(3.0)];
    assert_eq!(ranks(&perplexities, true), [Some(3), Some(2), Some(1)]);
}

#[test]
fn holm_lowers_the_bar_after_each_decision() {
    // Every gap has an error of 1. The bars are 2.24 for two open comparisons, then 1.96.
    let ranges = |scores: [f64; 3]| rank_ranges(&scores.map(|s| (s, Some(0.5_f64.sqrt()))));
    assert_eq!(ranges([0.0, 2.1, 2.2])[0], Some([1, 3]));
    assert_eq!(ranges([0.0, 2.1, 2.3]), [Some([3, 3]), Some([1, 3]), Some([1, 2])]);
}

#[test]
fn a_model_without_an_error_may_be_anywhere() {
    let ranges = rank_ranges(&[(90.0, Some(1.0)), (50.0, None), (10.0, Some(1.0))]);
    assert_eq!(ranges, [Some([1, 2]), None, Some([2, 3])]);
    assert_eq!(rank_ranges(&[(1.0, Some(1.0))]), [Some([1, 1])]);
    assert_eq!(rank_ranges(&[]), []);
}

/// Holm's procedure as the textbooks give it, on sorted p-values.
fn by_the_book(models: &[(f64, Option<f64>)], model: usize) -> Option<[usize; 2]> {
    let (score, error) = (models[model].0, models[model].1?);
    let others = models.iter().enumerate().filter(|(other, _)| *other != model);
    let mut tests: Vec<(f64, bool)> = others
        .map(|(_, &(other, other_error))| {
            let z = other_error.map_or(0.0, |e| (other - score).abs() / error.hypot(e));
            (2.0 * Normal::standard().sf(z), other > score)
        })
        .collect();
    tests.sort_by(|a, b| a.0.total_cmp(&b.0));
    let is_decided = |&k: &usize| tests[k].0 < 0.05 / (tests.len() - k) as f64;
    let decided = &tests[..(0..tests.len()).take_while(is_decided).count()];
    let better = decided.iter().filter(|test| test.1).count();
    Some([1 + better, models.len() - (decided.len() - better)])
}

fn models(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<(f64, Option<f64>)>> {
    let score = (0..300).prop_map(|tenths| f64::from(tenths) / 10.0);
    prop::collection::vec((score, prop::option::weighted(0.95, 0.05..3.0)), count)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn ranges_follow_the_textbook_and_hold_the_rank(
        models in prop_oneof![models(1..12), models(300..900)],
    ) {
        let ranges = rank_ranges(&models);
        let places = ranks(&models.iter().map(|model| Some(model.0)).collect::<Vec<_>>(), false);
        for model in (0..models.len()).step_by(1 + models.len() / 15) {
            prop_assert_eq!(ranges[model], by_the_book(&models, model));
            let place = places[model].unwrap();
            prop_assert!(ranges[model].is_none_or(|[best, worst]| (best..=worst).contains(&place)));
        }
    }
}
