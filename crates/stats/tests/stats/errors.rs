use proptest::prelude::*;
use quickdash_stats::{
    ErrorSource, Evidence, Term, Variance, Verdict, is_proportion, judge, leaf_error, variance,
};

use crate::{assert_near, seeded};

const HALF_OF_30: Evidence = Evidence {
    value: 50.0,
    scale: Some(100.0),
    reported: None,
    samples: Some(30),
    proportion: true,
};

fn term([eval, language, task]: [u32; 3], weight: f64, error: Option<f64>) -> Term {
    Term { eval, language, task, weight, error }
}

#[test]
fn proportions_are_known_by_name() {
    for metric in ["acc", "acc_norm", "strict_acc", "Accuracy", "exact_match", "em", "py_pass@1"] {
        assert!(is_proportion(metric), "{metric}");
    }
    for metric in ["f1", "bleu", "accept_rate", "macc", "empathy", "pass", ""] {
        assert!(!is_proportion(metric), "{metric}");
    }
}

#[test]
fn a_proportion_gets_at_least_the_error_of_its_items() {
    // 100 × √(0.25 / 33.84)
    let (error, source) = leaf_error(Evidence { reported: Some(0.4), ..HALF_OF_30 });
    assert_near(error, 8.595);
    assert_eq!(source, ErrorSource::Items);
    let larger = leaf_error(Evidence { reported: Some(9.0), ..HALF_OF_30 });
    assert_eq!(larger, (Some(9.0), ErrorSource::Reported));
}

#[test]
fn no_value_has_an_error_of_zero() {
    for value in [0.0, 100.0, -20.0, 130.0] {
        // 100 × √(0.05676 × 0.94324 / 33.84)
        assert_near(leaf_error(Evidence { value, reported: Some(0.0), ..HALF_OF_30 }).0, 3.9774);
    }
}

#[test]
fn other_metrics_keep_their_error_or_get_a_bound_or_none() {
    let bleu = Evidence { proportion: false, ..HALF_OF_30 };
    assert_eq!(
        leaf_error(Evidence { reported: Some(0.4), ..bleu }),
        (Some(0.4), ErrorSource::Reported)
    );
    for reported in [None, Some(0.0), Some(-1.0), Some(f64::NAN)] {
        let bleu = Evidence { reported, ..bleu };
        assert_eq!(leaf_error(bleu), (leaf_error(HALF_OF_30).0, ErrorSource::UpperBound));
        assert_eq!(leaf_error(Evidence { scale: None, ..bleu }), (None, ErrorSource::Unknown));
        assert_eq!(leaf_error(Evidence { samples: None, ..bleu }), (None, ErrorSource::Unknown));
    }
}

#[test]
fn four_languages_and_one_task() {
    let mut terms: Vec<Term> = (0..4).map(|n| term([0, n, n], 0.125, Some(2.0))).collect();
    terms.push(term([1, 0, 4], 0.5, Some(3.0)));
    let gap = Variance::of_gap(variance(&terms, None), variance(&terms, None));
    assert_near(gap.uncertainty().se_independent, 2.236);
    assert_near(gap.uncertainty().se_cautious, 2.5495);
    for sign in [1.0, -1.0] {
        let judgement = judge(Some(sign * 4.7), gap);
        assert_eq!(judgement.verdict, Verdict::DependsOnCorrelation);
        assert_near(judgement.break_even_correlation, 0.5);
        assert_near(judgement.detectable_gap, 7.1386);
        assert_near(judgement.interval.map(|[low, _]| low), sign * 4.7 - 4.997);
        assert_eq!(judge(Some(sign * 5.0), gap).verdict, Verdict::Clear);
        assert_eq!(judge(Some(sign * 5.0), gap).break_even_correlation, None);
        assert_eq!(judge(Some(sign * 4.38), gap).verdict, Verdict::Unresolved);
    }
    assert_eq!(judge(None, gap).verdict, Verdict::Unknown);
}

#[test]
fn a_tasks_metrics_add_and_a_languages_subjects_do_not() {
    // Language 0 has subjects of error 1 + 2 and 4, so 5 in all; language 1 adds 2.
    let leaves = [([0, 0, 0], 4.0), ([0, 0, 0], 8.0), ([0, 0, 1], 16.0), ([0, 1, 2], 8.0)];
    let terms = leaves.map(|(ids, error)| term(ids, 0.25, Some(error)));
    let expected = Variance { independent: 25.0, cautious: 49.0, known_weight: 1.0 };
    assert_eq!(variance(&terms, None), expected);
}

#[test]
fn an_unknown_error_is_the_largest_known_one() {
    let terms = [
        term([0, 0, 0], 0.25, Some(4.0)),
        term([1, 0, 1], 0.25, Some(8.0)),
        term([2, 0, 2], 0.5, None),
    ];
    let expected = Variance { independent: 21.0, cautious: 21.0, known_weight: 0.5 };
    assert_eq!(variance(&terms, None), expected);
    assert_eq!(variance(&terms[2..], Some(8.0)).cautious, 16.0);
}

#[test]
fn errors_need_half_of_the_weight() {
    let known = |known_weight| Variance { independent: 1.0, cautious: 4.0, known_weight };
    assert_eq!(known(0.499_999_999_9).uncertainty().se_cautious, Some(2.0));
    assert_eq!(known(0.49).uncertainty().se_independent, None);
    let gap = Variance::of_gap(known(1.0), known(0.49));
    assert_eq!(judge(Some(99.0), gap).verdict, Verdict::Unknown);
    assert_eq!(variance(&[], None).uncertainty().margin, None);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_cautious_error_lies_between_no_correlation_and_full_correlation(
        mut leaves in prop::collection::vec(([0..3u32, 0..3, 0..3], 0.0..1.0, 0.1..9.0), 1..20),
    ) {
        leaves.sort_by_key(|leaf| leaf.0);
        let terms: Vec<Term> = leaves.iter().map(|&(ids, w, e)| term(ids, w, Some(e))).collect();
        let Variance { independent, cautious, .. } = variance(&terms, None);
        let errors = || leaves.iter().map(|&(_, weight, error): &(_, f64, f64)| weight * error);
        prop_assert!((independent - errors().map(|u| u * u).sum::<f64>()).abs() < 1e-9);
        prop_assert!(independent <= cautious && cautious.sqrt() <= errors().sum::<f64>() + 1e-9);
    }
}
