use proptest::prelude::*;
use quickdash_stats::sensitivity;

use crate::{assert_near, seeded};

fn total(weights: &[f64], gaps: &[f64]) -> f64 {
    weights.iter().zip(gaps).map(|(weight, gap)| weight * gap).sum()
}

fn moved(from: &[f64], to: &[f64]) -> f64 {
    from.iter().zip(to).map(|(from, to)| (from - to).abs()).sum::<f64>() / 2.0
}

#[test]
fn four_categories_whichever_model_leads() {
    for sign in [1.0, -1.0] {
        let found = sensitivity(&[0.4, 0.3, 0.2, 0.1], &[2.0, 1.0, -1.0, -3.0].map(|d| sign * d));
        assert_near(found.least_move, 0.12);
        assert!(moved(&found.tie_weights.unwrap(), &[0.28, 0.3, 0.2, 0.22]) < 1e-12);
        assert_near(found.tie_weight[0], 1.0 / 7.0);
        assert_eq!(found.tie_weight[1], None);
        assert_near(found.tie_weight[2], 0.5);
        assert_near(found.tie_weight[3], 0.25);
    }
}

#[test]
fn a_leader_that_trails_nowhere_cannot_be_overtaken() {
    for last in [1.0, 0.0, -1e-15] {
        let found = sensitivity(&[0.5, 0.5], &[2.0, last]);
        assert_eq!((found.least_move, found.tie_weights), (None, None));
    }
    assert_eq!(sensitivity(&[0.5, 0.5], &[2.0, 2.0]).tie_weight, [None, None]);
    assert_eq!(sensitivity(&[], &[]).least_move, None);
}

#[test]
fn a_category_without_weight_takes_part() {
    let found = sensitivity(&[1.0, 0.0], &[1.0, -3.0]);
    assert_eq!(found.tie_weights, Some(vec![0.75, 0.25]));
    assert_eq!(found.tie_weight, [None, Some(0.25)]);
}

#[test]
fn a_tie_needs_no_move() {
    let found = sensitivity(&[0.5, 0.5], &[0.1 + 0.2, -0.3]);
    assert_eq!((found.least_move, found.tie_weights), (Some(0.0), Some(vec![0.5, 0.5])));
}

fn categories() -> impl Strategy<Value = (Vec<f64>, [f64; 4])> {
    let gap = || (-8..=8).prop_map(|halves| f64::from(halves) / 2.0);
    ([1..9, 0..9, 0..9, 0..9], [gap(), gap(), gap(), gap()]).prop_map(|(parts, gaps)| {
        let sum: i32 = parts.iter().sum();
        (parts.iter().map(|&part| f64::from(part) / f64::from(sum)).collect(), gaps)
    })
}

/// Every weighting of four categories in twentieths.
fn grid() -> impl Iterator<Item = [f64; 4]> {
    let cuts = (0..=20).flat_map(|a| (a..=20).flat_map(move |b| (b..=20).map(move |c| (a, b, c))));
    cuts.map(|(a, b, c)| [a, b - a, c - b, 20 - c].map(|part| f64::from(part) / 20.0))
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_least_move_ties_and_no_smaller_one_does((weights, gaps) in categories()) {
        let (found, lead) = (sensitivity(&weights, &gaps), total(&weights, &gaps));
        let Some((least, tied)) = found.least_move.zip(found.tie_weights) else {
            prop_assert!(grid().all(|other| total(&other, &gaps) * lead >= 0.0));
            return Ok(());
        };
        prop_assert!(total(&tied, &gaps).abs() < 1e-9);
        prop_assert!((tied.iter().sum::<f64>() - 1.0).abs() < 1e-9);
        prop_assert!(tied.iter().all(|&weight| weight >= 0.0));
        prop_assert!((moved(&weights, &tied) - least).abs() < 1e-9);
        for other in grid().filter(|other| moved(&weights, other) < least - 1e-9) {
            prop_assert!(total(&other, &gaps) * lead > 0.0);
        }
    }

    #[test]
    fn a_category_has_a_tie_weight_just_when_its_range_holds_a_tie((weights, gaps) in categories()) {
        let found = sensitivity(&weights, &gaps);
        for category in (0..4).filter(|&category| weights[category] < 1.0) {
            let gap_at = |own: f64| {
                let others = (1.0 - own) / (1.0 - weights[category]);
                let mut rescaled: Vec<f64> = weights.iter().map(|weight| weight * others).collect();
                rescaled[category] = own;
                total(&rescaled, &gaps)
            };
            match found.tie_weight[category] {
                Some(tie) => prop_assert!(gap_at(tie).abs() < 1e-9),
                None => prop_assert!(gap_at(0.0) * gap_at(1.0) > 1e-9),
            }
        }
    }
}
