//! Telling 0-1 from 0-100.

use crate::scored;

#[test]
fn a_small_percentage_stays_small_where_the_harness_is_known() {
    let scored = scored(
        "m gsm8k accuracy 0.5 harness=opencompass
         m squadv2 f1 0.5
         m coqa f1 0.5
         m wmt14-en-fr bleu 0.5",
    );
    assert_eq!(scored.evals("m"), "gsm8k 0.5, coqa 50.0, squad_v2 0.5, wmt 0.5");
}

#[test]
fn each_spreadsheet_has_its_own_scale() {
    let scored = scored(
        "a MMLU accuracy 62.5 harness=unknown file=percent
         a GSM8K accuracy 0.8 harness=unknown file=percent
         a PIQA accuracy 0.75 harness=unknown file=fractions
         a MBPP accuracy 0.8 harness=unknown file=fractions",
    );
    assert_eq!(scored.evals("a"), "mbpp 80.0, piqa 50.0, mmlu 50.0, gsm8k 0.8");
}

#[test]
fn percent_signs_and_zeros_suit_either_scale() {
    for plain in ["0.25", "25"] {
        let scored = scored(&format!(
            "a GSM8K acc 62.5% harness=unknown \n b GSM8K acc {plain} harness=unknown
             c GSM8K acc 0 harness=unknown"
        ));
        assert_eq!(
            ["a", "b", "c"].map(|m| scored.evals(m)),
            ["gsm8k 62.5", "gsm8k 25.0", "gsm8k 0.0"]
        );
    }
}

#[test]
fn one_task_on_two_scales_stays_out() {
    for (a, b) in [
        ("harness=unknown", "harness=unknown"),
        ("harness=unknown file=a", "harness=unknown file=b"),
        ("harness=lm-eval", "harness=opencompass"),
    ] {
        let scored = scored(&format!("a mmlu acc 0.6 {a} \n b mmlu acc 60 {b} \n a sciq acc 0.7"));
        assert_eq!(scored.tasks("a"), "sciq");
        assert!(scored.draft.notes()[1].contains("`mmlu` (values on both"));
    }
}

#[test]
fn a_value_on_no_scale_stays_out() {
    for value in ["150", "-0.1", "101%"] {
        let scored = scored(&format!("m piqa acc {value} \n m sciq acc 0.7"));
        assert!(scored.draft.notes()[1].contains("`piqa` (values outside"), "{value}");
    }
}

#[test]
fn a_correlation_needs_no_floor_and_may_be_negative() {
    let scored = scored(
        "m cola mcc -0.05 \n m swerec mcc 40%
         m mmlu-de mcc 30 harness=euroeval \n m mmlu-de accuracy 50 harness=euroeval",
    );
    assert_eq!(scored.evals("m"), "mmlu 30.0, cola 0.0, sentiment 40.0");
}

#[test]
fn tasks_that_harnesses_write_as_percentages_leave_the_fractions_beside_them_alone() {
    let table = |rows: &[&str]| {
        let rows: Vec<_> = rows.iter().map(|row| format!("m {row} harness=unknown")).collect();
        scored(&rows.join("\n")).evals("m")
    };
    assert_eq!(table(&["gsm8k em 0.4", "squadv2 f1 45"]), "gsm8k 40.0, squad_v2 45.0");
    assert_eq!(
        table(&["gsm8k em 0.4", "piqa acc 0.75", "ours f1 45", "ours em 30"]),
        "piqa 50.0, gsm8k 40.0, ours 30.0"
    );
    assert_eq!(table(&["gsm8k em 0.4", "ours em 30"]), "gsm8k 0.4, ours 30.0");
}

#[test]
fn a_metric_may_say_that_it_is_a_percentage() {
    assert_eq!(scored("m gsm8k Accuracy(%) 0.8 harness=unknown").evals("m"), "gsm8k 0.8");
}
