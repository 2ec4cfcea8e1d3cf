//! Choosing one metric, filter and shot count.

use crate::scored;

#[test]
fn the_preferred_metric_and_filter_count() {
    let scored = scored(
        "m piqa acc 0.6 \n m piqa acc_norm 0.75
         m mmlu acc 0.625 \n m mmlu acc_norm 0.3
         m gsm8k exact_match,strict-match 0.1 \n m gsm8k exact_match,flexible-extract 0.2
         m humaneval pass@10 0.9 \n m humaneval pass@1 0.4",
    );
    assert_eq!(scored.evals("m"), "humaneval 40.0, piqa 50.0, mmlu 50.0, gsm8k 20.0");
    assert!(scored.warnings().is_empty());
}

#[test]
fn the_metric_that_most_models_have_beats_the_preferred_one() {
    let scored = scored("a piqa acc 0.6 \n a piqa acc_norm 0.9 \n b piqa acc 0.7");
    assert_eq!([scored.evals("a"), scored.evals("b")], ["piqa 20.0", "piqa 40.0"]);
}

#[test]
fn the_commonest_shot_count_holds_for_every_model() {
    let scored = scored(
        "a gsm8k acc 0.1 shots=0 \n a gsm8k acc 0.5 shots=5
         b gsm8k acc 0.2 shots=0
         c gsm8k acc 0.6 shots=8",
    );
    assert_eq!(["a", "b", "c"].map(|model| scored.evals(model)), ["gsm8k 10.0", "gsm8k 20.0", ""]);
    assert_eq!(scored.warnings(), ["strict_shot_setting"]);
}

#[test]
fn mostly_unknown_shots_lose_no_result() {
    let scored = scored("a gsm8k acc 0.1 shots=? \n b gsm8k acc 0.2 shots=? \n c gsm8k acc 0.3");
    assert_eq!(["a", "b", "c"].map(|model| scored.tasks(model)), ["gsm8k"; 3]);
}

#[test]
fn subtasks_with_their_own_shot_counts_stay_one_eval() {
    let scored = scored("m bbh_snarks acc 0.25 shots=3 \n m bbh_navigate acc 0.75 shots=2");
    assert_eq!(scored.evals("m"), "bbh 50.0");
}

#[test]
fn subtasks_with_their_own_metrics_all_count() {
    let scored = scored("m bbh-snarks accuracy 0.25 \n m bbh-navigate score 0.75");
    assert_eq!(scored.evals("m"), "bbh 25.0, bbh (score) 75.0");
}

#[test]
fn variants_are_separate_evals_and_are_named() {
    let scored = scored("m gsm8k acc 0.25 \n m gsm8k_cot acc 0.75");
    assert_eq!(scored.evals("m"), "gsm8k 25.0, gsm8k_cot 75.0");
    assert!(scored.draft.notes()[1].ends_with("`gsm8k`."));
}
