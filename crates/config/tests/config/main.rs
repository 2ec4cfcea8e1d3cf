//! The config crate as its users see it. All data here is invented.

mod catalogue;
#[cfg(feature = "fs")]
mod files;
mod limits;
mod messages;
mod patterns;
mod rules;
#[cfg(feature = "schema")]
mod schema;
mod typing;

use std::sync::Arc;

use quickdash_config::{Catalogue, EvalSet, Profile, Rules};
use quickdash_model::Error;

const CATALOGUE: &str = include_str!("fixtures/catalogue.yaml");
const MANIFEST: &str = "version: 1\nname: Split\nevals_dir: evals\n";
const EVAL_FILE: &str = include_str!("fixtures/bridge.yaml");
const PROFILE: &str = "version: 1\nname: Mine\nweights: {Facts: 0.75, Logic: 0.25}\n";
const SET: &str = "version: 1\nname: Core\nmode: fixed\nevals:\n  - name: trivia\n";
const METRICS: &str = "\
- name: sums
  metrics:
    - data_name: addition
      metric_names: [acc, f1]
- name: errors
  method: median
  lower_is_better: true
  metrics:
    - {data_name: speech, metric_names: [wer], weight: 2, filter: '', n_shot: unknown}
    - {data_name: speech, metric_names: [wer], n_shot: 3}
";

fn catalogue() -> Catalogue {
    Catalogue::from_yaml("catalogue.yaml", CATALOGUE).unwrap()
}

/// The rules of [`CATALOGUE`] under a set with these keys.
fn rules(set: &str) -> Result<Rules, Error> {
    let set = EvalSet::from_yaml("set.yaml", format!("version: 1\nname: Set\n{set}"))?;
    Rules::new(Arc::new(catalogue()), Profile::from_yaml("weights.yaml", PROFILE)?, set)
}

/// `text` with the first `from` replaced.
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} to replace");
    text.replacen(from, to, 1)
}

fn json(config: &impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(config).unwrap()
}
