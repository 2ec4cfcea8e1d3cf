//! The YAML files that fit a suite.

use std::{fs, io, path::Path};

use crate::{
    names::{CATEGORIES, LEVELS},
    suite::{Eval, Layout, Suite, Task},
};

const MANIFEST: &str = "version: 1\nname: Invented catalogue\nevals_dir: evals\n";

pub fn write(suite: &Suite, dir: &Path) -> io::Result<()> {
    fs::create_dir_all(dir.join("evals"))?;
    for (number, eval) in suite.evals.iter().enumerate() {
        let text = [rules(eval), caveat(number), components(eval), languages(eval)].concat();
        fs::write(dir.join(format!("evals/{}.yaml", eval.name)), text)?;
    }
    fs::write(dir.join("catalogue.yaml"), MANIFEST)?;
    fs::write(dir.join("weights.yaml"), profile())?;
    fs::write(dir.join("eval-set.yaml"), eval_set(suite))?;
    fs::write(dir.join("metrics.yaml"), metrics(suite))
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

fn rules(Eval { name, category, layout, marking, floor, shots, .. }: &Eval) -> String {
    let matching = match layout {
        Layout::Single => format!("match:\n  name: {name}"),
        Layout::Languages(_) | Layout::Components(_) => format!("match:\n  regex: {name}_.+"),
        Layout::Translation(_) => format!("match:\n  regex: '{name}:.+'"),
        Layout::Subjects(_) => format!(
            "match:\n  regex: {name}(?:_.+)?\nselect:\n  regex: {name}(?:_[a-z]+_[A-Z][a-z]+)?"
        ),
    };
    let basis = if *floor > 0.0 { "uniform_choice" } else { "not_applicable" };
    format!(
        "name: {name}
category: {category}
{matching}
metric: {}
metric_filter: {}
shots: {shots}
score:
  scale: {}
normalize:
  min: {floor}
  max: 1
  basis: {basis}
  note: These rules were made up for a benchmark. The floor is what a model that answers at random
    would be expected to get, and it applies to every language of the eval alike.
  sources:
    - https://example.org/benchmarks/{name}/paper
    - https://example.org/harness/blob/0123456789abcdef0123456789abcdef01234567/tasks/{name}.yaml
",
        marking.metric, marking.filter, marking.scale,
    )
}

fn caveat(number: usize) -> String {
    let text = "warning: Some of its items may have been seen in training.\n";
    if number % 16 == 15 { text.into() } else { String::new() }
}

fn components(Eval { name, layout, .. }: &Eval) -> String {
    let Layout::Components(_) = layout else { return String::new() };
    let list = lines(LEVELS, |(level, weight)| {
        format!(
            "    - name: {level}
      match: {{regex: '{name}_.+_{level}'}}
      relative_weight: {weight}"
        )
    });
    format!("aggregation:\n  components:\n{list}")
}

fn languages(eval: &Eval) -> String {
    let together = |a: &Task, b: &Task| (a.source, a.language) == (b.source, b.language);
    let entries = lines(eval.tasks.chunk_by(together), |tasks| {
        let Task { language, source, .. } = tasks[0];
        let scope = match source {
            Some(source) => format!("source_language: {source}\n    target_language: {language}"),
            None => format!("language: {language}"),
        };
        let names: Vec<_> = tasks.iter().map(|task| format!("'{}'", task.name)).collect();
        format!("  - {scope}\n    tasks: [{}]", names.join(", "))
    });
    format!(
        "language_defaults:
  evidence: https://example.org/datasets/{}
  note: The language is that of the question, as the data set's card gives it.
languages:
{entries}",
        eval.name
    )
}

fn profile() -> String {
    let weights = [0.15, 0.15, 0.15, 0.15, 0.15, 0.1, 0.05, 0.05, 0.05];
    format!(
        "version: 1\nname: Invented profile\nweights:\n{}english_weights:\n{}",
        lines(CATEGORIES.iter().zip(weights), |(name, weight)| format!("  {name}: {weight}")),
        lines(CATEGORIES, |name| format!("  {name}: 0.5")),
    )
}

/// Like a real set, it passes over a few of the evals that were run.
fn eval_set(suite: &Suite) -> String {
    let chosen = suite.run().iter().enumerate().filter(|(number, _)| ![21, 30].contains(number));
    let evals = lines(chosen, |(_, eval)| format!("  - name: {}", eval.name));
    format!("version: 1\nname: Invented set\nmode: fixed\nevals:\n{evals}")
}

/// One aggregated metric a category, over its one-task evals.
fn metrics(suite: &Suite) -> String {
    let methods = ["average", "average", "median"].into_iter().cycle();
    let aggregates = CATEGORIES.into_iter().zip(methods).filter_map(|(category, method)| {
        let is_member = |eval: &&Eval| eval.category == category && eval.layout == Layout::Single;
        let members =
            lines(suite.run().iter().filter(is_member), |Eval { name, marking, .. }| {
                format!(
                    "    - data_name: {name}\n      metric_names: [{}]\n      filter: {}",
                    marking.metric, marking.filter
                )
            });
        let text = format!("- name: {category}\n  method: {method}\n  metrics:\n{members}");
        (!members.is_empty()).then_some(text)
    });
    aggregates.collect()
}
