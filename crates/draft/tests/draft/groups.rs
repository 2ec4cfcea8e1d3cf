//! A group and its members never both count.

use crate::scored;

#[test]
fn the_total_counts_when_every_model_has_it() {
    for marks in
        [["members=mmlu_stem", "members=mmlu_anatomy,mmlu_astronomy"], ["group"; 2], [""; 2]]
    {
        let [total, section] = marks;
        let scored = scored(&format!(
            "m mmlu acc 0.625 {total}
             m mmlu_stem acc 0.625 {section}
             m mmlu_anatomy acc 0.5
             m mmlu_astronomy acc 0.7"
        ));
        assert_eq!((&*scored.tasks("m"), scored.warnings()), ("mmlu", vec![]));
    }
}

#[test]
fn members_count_when_one_model_has_only_them_and_give_the_total() {
    let scored = scored(
        "a mmlu acc 0.625 n=400
         a mmlu_anatomy acc 0.25 n=100
         a mmlu_astronomy acc 0.75 n=300
         b mmlu_anatomy acc 0.1 n=100
         b mmlu_astronomy acc 0.4 n=300",
    );
    assert_eq!(scored.tasks("a"), "mmlu_anatomy, mmlu_astronomy");
    assert_eq!([scored.evals("a"), scored.evals("b")], ["mmlu 50.0", "mmlu 10.0"]);
    assert!(scored.warnings().is_empty());
}

#[test]
fn a_model_with_only_the_total_keeps_it_beside_one_with_only_members() {
    let scored = scored("a mmlu acc 0.625 \n b mmlu_anatomy acc 0.25 \n b mmlu_virology acc 1");
    assert_eq!([scored.tasks("a"), scored.tasks("b")], ["mmlu", "mmlu_anatomy, mmlu_virology"]);
    assert_eq!((scored.draft.notes().len(), scored.warnings()), (1, vec![]));
}

#[test]
fn languages_count_and_not_their_total() {
    let scored = scored("m xcopa acc 0.7 \n m xcopa_et acc 0.6 \n m xcopa_it acc 0.8");
    assert_eq!(scored.tasks("m"), "xcopa_et, xcopa_it");
}

#[test]
fn an_english_original_is_no_total_of_its_translations() {
    let scored = scored("m hellaswag acc 0.7 \n m hellaswag_de acc 0.6 \n m hellaswag_fr acc 0.8");
    assert_eq!(scored.tasks("m"), "hellaswag_de, hellaswag, hellaswag_fr");
}

#[test]
fn a_group_of_different_benchmarks_stays_out() {
    for group in ["glue acc 0.7", "ours acc 0.7 members=rte,sst2", "ours acc 0.7 group"] {
        let scored = scored(&format!("m {group} \n m rte acc 0.6 \n m sst2 acc 0.8"));
        assert_eq!((&*scored.tasks("m"), scored.warnings()), ("sst2, rte", vec![]), "{group}");
    }
    assert_eq!(scored("m GLUE accuracy 0.7 \n m piqa acc 0.6").tasks("m"), "piqa, GLUE");
}

#[test]
fn an_unknown_group_is_one_eval_of_its_members() {
    for mark in ["members=quiz_art,quiz_law", "group", ""] {
        let scored =
            scored(&format!("m quiz acc 0.7 {mark} \n m quiz_art acc 0.6 \n m quiz_law acc 0.9"));
        assert_eq!([scored.evals("m"), scored.tasks("m")], ["quiz 75.0", "quiz_art, quiz_law"]);
    }
}

#[test]
fn a_value_outside_its_namesakes_is_not_their_mean() {
    let scored = scored("m quiz acc 0.9 \n m quiz_hard acc 0.2 \n m quiz_harder acc 0.1");
    assert_eq!(scored.tasks("m"), "quiz, quiz_hard, quiz_harder");
}

#[test]
fn nested_overlapping_and_circular_groups_count_each_task_once() {
    let scored = scored(
        "m top acc 0.5 members=middle,c
         m middle acc 0.5 members=top,a,b
         m another acc 0.5 members=a,d
         m a acc 0.5 \n m b acc 0.5 \n m c acc 0.5 \n m d acc 0.5",
    );
    assert_eq!(scored.tasks("m"), "d, a, b, c");
}

#[test]
fn a_marked_group_stays_out_even_where_its_name_reads_as_a_member() {
    let scored = scored("m gpqa acc 0.4 group \n m gpqa_main acc 0.3 \n m gpqa_diamond acc 0.5");
    assert_eq!(scored.tasks("m"), "gpqa_diamond, gpqa_main");
}
