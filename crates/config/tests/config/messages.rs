//! Every refusal, beside the mistake that causes it. The snapshots are meant to be read.

use quickdash_config::{AggregatedMetrics, ConfigKind};
use quickdash_model::text::printable;

use super::*;

fn message<T>(mistake: &str, result: Result<T, Error>) -> String {
    let Err(error) = result else { panic!("accepted: {mistake}") };
    format!("# {}\n{error}\n\n", printable(mistake))
}

/// The messages for `text` under each replacement.
fn after<T>(text: &str, load: fn(String) -> Result<T, Error>, edits: &[(&str, &str)]) -> String {
    let one = |(from, to): &(&str, &str)| {
        message(&format!("{from} => {to}"), load(edited(text, from, to)))
    };
    edits.iter().map(one).collect()
}

fn of_catalogue(edits: &[(&str, &str)]) -> String {
    after(CATALOGUE, |text| Catalogue::from_yaml("catalogue.yaml", text), edits)
}

#[test]
fn syntax() {
    insta::assert_snapshot!(of_catalogue(&[
        ("    metric: acc", "\tmetric: acc"),
        ("    metric: acc", "     metric: acc"),
        ("    metric: acc", "   metric: acc"),
        ("metric: acc", "metric:acc"),
        ("metric: acc", "metric:\u{a0}acc"),
        ("metric: acc", "metric： acc"),
        ("metric: acc", "metric: a\u{1b}cc"),
        ("- name: trivia", "-name: trivia"),
        ("{scale: 1}", "{scale:1}"),
        ("{scale: 1}", "{scale: 1"),
        ("'ladder_.+'", r#""ladder_\d""#),
        ("'ladder_.+'", "ladder_[a-z]+"),
        ("'ladder_.+'", "*_ladder"),
        ("The questions", "Note: the questions"),
        ("The questions", "!The questions"),
        ("The questions", "\"The questions"),
        ("version: 1", "```yaml\nversion: 1"),
        ("ignore:", "---\nignore:"),
        ("shots: 5", "<<: 5"),
        ("[Invented.]", "[&a x, &a y, &b z, *a]"),
    ]));
}

#[test]
fn keys_and_types() {
    insta::assert_snapshot!(of_catalogue(&[
        ("version: 1", "version: 2"),
        ("version: 1\n", ""),
        ("name: Test catalogue", "name: 2025"),
        ("[Invented.]", "Invented."),
        ("category: Facts", "categroy: Facts"),
        ("metric_filter: none", "metric_filter: null"),
        ("shots: 5", "shots: 5\n    shots: 0"),
        ("shots: 5", "shots: '5'"),
        ("shots: 5", "shots: 2.5"),
        ("shots: 5", "shot: 5\n    selcet: {}\n    pool: sample"),
        ("shots: 5", "languages: []"),
        ("min: 0.25", "min: .nan"),
        ("min: 0.25", "min: 1/4"),
        ("clip: false", "clip: 0"),
        ("{name: prose}", "prose"),
        ("languages:", "evals_dir: evals\nlanguages:"),
    ]));
}

#[test]
fn catalogue_rules() {
    insta::assert_snapshot!(of_catalogue(&[
        ("name: ladder", "name: trivia"),
        ("category: Facts", "category: ' '"),
        ("{name: prose}", "{name: prose, regex: prose}"),
        ("'ladder_.+'", "'ladder_(.+'"),
        ("'ladder_.+'", "'(?!x)ladder_.+'"),
        ("'exams_.+'", "'.+_en'"),
        ("{name: prose}", "{name: prose_draft}"),
        ("[bits_per_byte, loss]", "[loss, loss]"),
        ("[bits_per_byte, loss]", "[]"),
        ("{scale: 1}", "{scale: 0}"),
        ("{scale: 1}", "{scale: 1, best: 1}"),
        ("worst: 2", "worst: 0.5"),
        ("clip: false", "min: 0.1"),
        ("sampling: reported", "sampling: items"),
        ("min: 0.25", "min: 25"),
        ("min: 0.25", "min: 0.5, max: 0.5"),
        ("https://example", "example"),
        ("expected_samples: 1200", "expected_samples: 0"),
        ("    aggregation:", "    pool: samples\n    aggregation:"),
        ("relative_weight: 3", "relative_weight: -3"),
        ("name: hard", "name: easy"),
        (", ladder_fi_hard", ""),
        ("ladder_fi_hard", "ladder_fi_mid"),
        ("trivia_sv_art", "trivia_en"),
        ("language: swe_Latn", "language: sv"),
        ("language: swe_Latn", "language: mul"),
        ("scope: single, ", ""),
        ("scope: translation", "scope: single"),
        ("reason: Unfinished.", "reason: ''"),
    ]));
}

#[test]
fn per_eval_files() {
    let load = |text: String| {
        let other = EVAL_FILE.replace("bridge", "tunnel");
        let files = [("evals/a.yaml", other.as_bytes()), ("evals/b.yaml", text.as_bytes())];
        Catalogue::from_files(("manifest.yaml", MANIFEST.as_bytes()), &files)
    };
    insta::assert_snapshot!(after(
        EVAL_FILE,
        load,
        &[
            ("name: bridge", "name: tunnel"),
            ("[bridge_et]", "[ferry_et]"),
            ("[bridge_et]", "[tunnel_et]"),
            ("https://", "file://"),
            (", target_language: ekk_Latn", ""),
        ]
    ));
}

#[test]
fn profiles() {
    insta::assert_snapshot!(after(
        PROFILE,
        |text| Profile::from_yaml("weights.yaml", text),
        &[
            ("0.75", "0.7"),
            ("0.75", "75%"),
            ("0.75, Logic: 0.25", "1.25, Logic: -0.25"),
            ("Logic", "Facts"),
            ("}", "}\nenglish_weights: {Fact: 0.5, Logic: 50}"),
        ]
    ));
}

#[test]
fn eval_sets() {
    let sets = [
        "mode: availabel\nexclude: [prose]",
        "mode: available\nevals: [{name: prose}]",
        "mode: available\nexclude: [porse]\nexclude_languages: [swe_latn]",
        "mode: available\nexclude:",
        "mode: fixed",
        "mode: fixed\nexclude: [prose]\nevals: []",
        "mode: fixed\nevals: [prose]",
        "mode: fixed\nevals:\n- name: prose\n- name: prose",
        "mode: fixed\nevals:\n- name: exams\n- {name: ladder, exclude_languages: [swe_Latn]}",
        "mode: fixed\nevals:\n- name: trivia\n  variants:\n  - task: trivia_sv_art\n  - {task: trivia_en, n_shot: 0}",
        "mode: fixed\nevals:\n- name: prose\n  variants:\n  - task: prose\n  - {task: prose, n_shot: 0}",
        "mode: fixed\nevals:\n- name: ladder\n  variants:\n  - {task: ladder_en_easy, n_shot: 1}\n  - {task: ladder_en_hard, n_shot: 2}",
    ];
    insta::assert_snapshot!(sets.map(|set| message(set, rules(set))).concat());
}

#[test]
fn aggregated_metrics() {
    let load = |text| AggregatedMetrics::from_yaml("metrics.yaml", text);
    let printed = "-name:\"sums\"\nmethod: average\nmetrics:\n-data_name:\"addition\"\n";
    let edits = after(
        METRICS,
        load,
        &[
            ("- name: sums", "-name: sums"),
            ("- data_name: addition", "-data_name: addition"),
            ("name: errors", "name: sums"),
            ("metric_names: [acc, f1]", "metric_name: acc"),
            ("[acc, f1]", "[acc, acc]"),
            ("weight: 2", "weight: -2"),
            ("n_shot: 3", "n_shot: few"),
        ],
    );
    insta::assert_snapshot!(message(printed, load(printed.into())) + &edits);
}

#[test]
fn whole_files() {
    let mut dictionary = json(&catalogue());
    dictionary["evals"][1]["score"]["scale"] = "100".into();
    let messages = [
        message("an empty file", Profile::from_yaml("weights.yaml", "# to do\n")),
        message("Latin-1", Profile::from_yaml("weights.yaml", b"version: 1\nname: Caf\xe9")),
        message("UTF-16 with no mark", Profile::from_yaml("weights.yaml", b"v\0e\0r\0")),
        message("a set as weights", Profile::from_yaml("set.yaml", SET)),
        message("one eval as a catalogue", Catalogue::from_yaml("bridge.yaml", EVAL_FILE)),
        message("a manifest alone", Catalogue::from_yaml("manifest.yaml", MANIFEST)),
        message(
            "an empty folder",
            Catalogue::from_files(("manifest.yaml", MANIFEST.as_bytes()), &[]),
        ),
        message("results", ConfigKind::check("scores.csv", "model,task,value\na,b,1\n")),
        message("a dictionary", Catalogue::from_json("catalogue", &dictionary)),
    ];
    insta::assert_snapshot!(messages.concat());
}
