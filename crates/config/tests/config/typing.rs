//! YAML as people save and type it gives the same config as a clean file.

use super::*;

#[track_caller]
fn assert_same(bytes: impl AsRef<[u8]>) {
    assert_eq!(json(&Catalogue::from_yaml("c.yaml", bytes).unwrap()), json(&catalogue()));
}

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
    ]
}

#[test]
fn encodings_and_line_ends_change_neither_values_nor_lines() {
    saved_forms(CATALOGUE).into_iter().for_each(assert_same);
    let broken = edited(&edited(CATALOGUE, "Test", "知识 𝄞"), "shots: 5", "shots: -5");
    for bytes in saved_forms(&broken) {
        let error = Catalogue::from_yaml("c.yaml", bytes).unwrap_err().to_string();
        assert!(error.starts_with("c.yaml:12: evals[0].shots"), "{error}");
    }
}

#[test]
fn document_marks_and_other_spellings_are_fine() {
    assert_same(format!("%YAML 1.1\n---\n{CATALOGUE}...\n"));
    assert_same(format!("{CATALOGUE}---\n"));
    assert_same(edited(CATALOGUE, "shots: 5", "shots: 5.0"));
    assert_same(edited(CATALOGUE, "clip: false", "clip: No"));
    assert_same(edited(CATALOGUE, "1200", "1_200"));
    assert_same(edited(CATALOGUE, "0.25", "25e-2"));
}

#[test]
fn json_is_read_as_python_writes_it() {
    assert_same(serde_json::to_string_pretty(&catalogue()).unwrap().replace("  ", "\t"));
    let text = r#"{"version":1,"name":"\ud83d\ude00","weights":{"a":1}}"#;
    assert_eq!(Profile::from_yaml("w.json", text).unwrap().name, "😀");
}

#[test]
fn own_keys_win_over_merged_ones_and_earlier_merges_over_later() {
    let text = "version: 1\nname: Merged\nlanguages: []\nevals:
- &a {name: a, match: {name: a}, category: A, metric: acc, metric_filter: none, score: {scale: 1}}
- &b {<<: *a, name: b, match: {name: b}, category: B, shots: 3}
- {name: c, <<: [*a, *b], match: {name: c}}";
    let catalogue = Catalogue::from_yaml("c.yaml", text).unwrap();
    let seen: Vec<_> =
        catalogue.evals().iter().map(|e| (&*e.name, &*e.category, e.shots)).collect();
    assert_eq!(seen, [("a", "A", None), ("b", "B", Some(3)), ("c", "A", Some(3))]);
}

#[test]
fn keys_are_text_whatever_they_look_like() {
    let text = "version: 1\nname: Odd\nweights: {1.10: 0.5, null: 0.25, true: 0.25}";
    let profile = Profile::from_yaml("w.yaml", text).unwrap();
    assert_eq!(profile.weights.keys().collect::<Vec<_>>(), ["1.10", "null", "true"]);
}

#[test]
fn punctuation_in_text_and_comments_is_harmless() {
    let intervals = "# scores lie in [0, 1)\n".repeat(1000);
    assert_same(format!("{intervals}{CATALOGUE}"));
    let anchored =
        edited(CATALOGUE, "metric: acc", "metric: &m acc # was: &m f1\n    # metric: &m em");
    assert_same(edited(&anchored, "metric: acc", "metric: *m"));
    let quoted = edited(CATALOGUE, "[Invented.]", "['Q: &a, *a', 'R: &a']");
    assert!(Catalogue::from_yaml("c.yaml", quoted).is_ok());
}
