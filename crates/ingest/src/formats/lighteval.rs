//! lighteval, whose keys are `suite|task:subset|shots`, or lately `task:subset|shots`.

use quickdash_model::Problem;

use crate::harness::{Document, DocumentFormat, Score, scores};
use crate::json::Json;
use crate::model_name::ModelId;

pub(super) const FORMAT: DocumentFormat = DocumentFormat {
    name: "lighteval",
    recognises: |document| document.get("config_general").is_object(),
    first_keys: &["config_general"],
    is_complete: |_| false,
    read,
};

fn read(document: Document<'_>) -> Result<(), Problem> {
    let (general, configs) =
        (document.get("config_general").map(), document.get("config_tasks").map());
    let results = Some(document.get("results")).filter(|results| results.is_object());
    let results = results.ok_or_else(|| Problem::new("the lighteval file has no `results`"))?;
    let model = ModelId {
        id: general.get("model_name").text(),
        revision: general.get("model_config").get("revision").text(),
        ..ModelId::default()
    };
    // Its own times count from when the machine started.
    let mut run = document.run("lighteval", &model, "", Json::default());
    for (key, values) in results.members() {
        let with_shots =
            key.rsplit_once('|').and_then(|(task, n)| Some((task, Some(n.parse().ok()?))));
        let (task, shots) = with_shots.unwrap_or((&key, None));
        if task == "all" || task.ends_with(":_average") {
            continue;
        }
        // Early versions leave the shots out of this key.
        let config =
            if configs.get(&key).is_given() { configs.get(&key) } else { configs.get(task) };
        let config = config.map();
        let samples = config.get("effective_num_docs").count();
        let values = values.map();
        let scores = scores(task, &values).map(|score| {
            let higher_is_better = higher_is_better(config.get("metrics"), score.metric);
            Score { shots, samples, higher_is_better, ..score }
        });
        run.add_task(task, scores)?;
        let all = config.get("original_num_docs").count();
        run.note_limit(task, general.get("max_samples"), samples, all);
    }
    Ok(())
}

/// An entry of `metrics` describes one metric, or several by name.
fn higher_is_better(metrics: Json<'_>, name: &str) -> Option<bool> {
    metrics.items().find_map(|metric| {
        let stated = metric.get("higher_is_better");
        if metric.get("metric_name").text() == name {
            stated.flag()
        } else {
            stated.get(name).flag()
        }
    })
}
