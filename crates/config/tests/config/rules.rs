//! What an eval set makes of a catalogue.

use super::*;

fn required(set: &str) -> Vec<String> {
    let rules = rules(&format!("mode: fixed\n{set}")).unwrap();
    assert!(rules.is_fixed());
    let wording = rules.requirements().iter().map(|required| match required.shots {
        Some(shots) => format!("{} {} at {shots}", required.eval, required.task),
        None => format!("{} {}", required.eval, required.task),
    });
    wording.collect()
}

#[test]
fn an_entry_requires_its_selected_known_tasks_sorted() {
    assert_eq!(
        required("evals: [{name: prose}, {name: trivia}]"),
        ["2 prose", "0 trivia:sv-fi", "0 trivia_en", "0 trivia_sv"]
    );
}

#[test]
fn variants_keep_their_order_and_pins() {
    assert_eq!(
        required(
            "evals: [{name: trivia, variants: [{task: trivia_sv, n_shot: 5}, {task: trivia_en}]}]"
        ),
        ["0 trivia_sv at 5", "0 trivia_en"]
    );
    assert_eq!(
        required(
            "evals: [{name: prose, variants: [{task: prose, n_shot: 1}, {task: prose, n_shot: 0}]}]"
        ),
        ["2 prose at 1", "2 prose at 0"]
    );
}

#[test]
fn either_end_excludes_a_translation() {
    assert_eq!(required("evals: [{name: trivia, exclude_languages: [swe_Latn]}]"), ["0 trivia_en"]);
    assert_eq!(
        required("exclude_languages: [fin_Latn]\nevals: [{name: trivia}]"),
        ["0 trivia_en", "0 trivia_sv"]
    );
}

#[test]
fn exclusions_may_empty_an_entry_or_touch_none() {
    assert!(
        required("evals: [{name: ladder, exclude_languages: [eng_Latn, fin_Latn]}]").is_empty()
    );
    assert_eq!(required("exclude_languages: [swe_Latn]\nevals: [{name: prose}]"), ["2 prose"]);
}

#[test]
fn overrides_change_the_rules_and_not_the_catalogue() {
    let set = "mode: fixed\nevals:\n- name: trivia\n  metric: f1\n  metric_filter: ''\n  shots: 0\n  \
               variants: [{task: trivia_en, n_shot: 0}]";
    let rules = rules(set).unwrap().with_profile(Profile::equal(["Facts", "Facts"]));
    let trivia = &rules.evals()[0];
    assert_eq!((&*trivia.metrics[0], &*trivia.filter, trivia.shots), ("f1", "", Some(0)));
    assert_eq!(rules.catalogue().evals()[0].shots, Some(5));
    assert_eq!(rules.profile().weights["Facts"], 1.0);
}

#[test]
fn an_available_set_admits_all_but_its_exclusions() {
    let rules = rules("mode: available\nexclude: [prose]\nexclude_languages: [swe_Latn]").unwrap();
    assert!(!rules.is_fixed() && rules.requirements().is_empty());
    assert!(rules.admits(0, "trivia_en") && rules.admits(3, "exams_law"));
    assert!(!rules.admits(2, "prose") && !rules.admits(0, "trivia:sv-fi"));
}
