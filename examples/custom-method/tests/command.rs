//! The plugins, reached through the command that a three-line `main` gives.

use std::process::Command;

use serde_json::Value;

fn run(args: &[&str]) -> String {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let mut command = Command::new(env!("CARGO_BIN_EXE_quickdash-custom"));
    let output = command.current_dir(root).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn methods_lists_the_plugins_beside_the_built_in_ones() {
    let listing = run(&["methods"]);
    for name in ["equal_languages", "standard", "trimmed_mean", "average"] {
        assert!(listing.contains(name), "{listing}");
    }
}

#[test]
fn each_language_weighs_equally_however_many_evals_it_has() {
    let folder = tempfile::tempdir().unwrap();
    let catalogue = folder.path().join("catalogue.yaml");
    let example = include_str!("../../../configs/examples/catalogue.yaml");
    std::fs::write(
        &catalogue,
        example
            .replace("category: math", "category: reading")
            .replace("category: code", "category: reading"),
    )
    .unwrap();
    let catalogue = catalogue.to_str().unwrap();
    let json = run(&[
        "examples/scores.csv",
        "--catalogue",
        catalogue,
        "--aggregate",
        "equal_languages",
        "--format",
        "json",
    ]);
    let report: Value = serde_json::from_str(&json).unwrap();
    // English is (75 + 25 + 50) / 3 = 50 and French is 25.
    assert!((report["models"][0]["score"].as_f64().unwrap() - 37.5).abs() < 1e-9);
}

#[test]
fn the_trimmed_mean_drops_both_extremes() {
    let folder = tempfile::tempdir().unwrap();
    let metrics = folder.path().join("metrics.yaml");
    let yaml = "
- name: all
  method: trimmed_mean
  metrics:
    - {data_name: belebele_eng_Latn, metric_names: [acc]}
    - {data_name: belebele_fra_Latn, metric_names: [acc]}
    - {data_name: gsm8k, metric_names: [exact_match]}
    - {data_name: mbpp, metric_names: [pass_at_1]}
";
    std::fs::write(&metrics, yaml).unwrap();
    let json = run(&[
        "aggregate",
        "examples/scores.csv",
        "--metrics",
        metrics.to_str().unwrap(),
        "--format",
        "json",
    ]);
    let report: Value = serde_json::from_str(&json).unwrap();
    let models = report["aggregates"][0]["models"].as_array().unwrap();
    let a = models.iter().find(|model| model["model"] == "Example A").unwrap();
    assert_eq!(a["value"], (0.4375 + 0.5) / 2.0);
}
