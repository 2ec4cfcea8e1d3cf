//! The reader's choice of raw or aggregated metrics, and the models' standing on it.

use std::sync::Arc;

use quickdash_dashboard::Contents;
use quickdash_engine::{AggregateOptions, Aggregation, Duplicates, Error, Run, Standing};
use serde::{Deserialize, Serialize};

use super::choices::Ticks;
use super::definitions::Configuration;
use super::warnings::{self, WarningGroup};

#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Choice {
    runs: Ticks,
    datasets: Ticks,
    models: Ticks,
    /// Null for raw metrics.
    configuration: Option<Configuration>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MetricsQuery {
    choice: Choice,
    duplicates: Option<Duplicates>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MetricsSummary {
    /// Best first.
    standings: Vec<Place>,
    /// The labels of the runs that count, newest first.
    runs: Vec<String>,
    raw_metrics: usize,
    aggregated_metrics: usize,
    /// The aggregated metrics that were left out with a dataset.
    excluded: Vec<Arc<str>>,
    warnings: Vec<WarningGroup>,
}

/// A model's standing by its mean place on the aggregated metrics. Without any, that mean is over
/// the raw metrics that it has, which is too rough to give a rank.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Place {
    model: Arc<str>,
    /// Its position in the report's models.
    #[serde(skip)]
    pub index: usize,
    rank: Option<usize>,
    mean_rank: Option<f64>,
    /// On how many metrics no model is better.
    wins: usize,
    /// On how many it has a value.
    present: usize,
}

pub fn aggregate(
    contents: &Contents,
    runs: &[Run],
    query: &MetricsQuery,
) -> Result<Aggregation, Error> {
    let (results, choice) = (&*contents.results, &query.choice);
    let configuration = choice.configuration.as_ref();
    let named = configuration.into_iter().flat_map(Configuration::datasets);
    let unticked = named.filter(|name| !choice.datasets.has(name));
    let unmeasured = unticked.filter(|name| results.keys().find_task(name).is_none());
    let options = AggregateOptions {
        metrics: configuration.map(Configuration::checked).transpose()?,
        exclude_datasets: unmeasured.map(str::to_owned).collect(),
        duplicates: query.duplicates.unwrap_or(contents.options.duplicates),
        only_runs: Some(choice.runs.among(runs.iter().map(|run| &run.run.id))),
        only_models: Some(choice.models.among(results.models().iter().map(|model| model.name()))),
        only_datasets: Some(choice.datasets.among(results.keys().tasks())),
        ..AggregateOptions::default()
    };
    quickdash_engine::aggregate(results, &options)
}

pub fn summary(report: &Aggregation) -> MetricsSummary {
    MetricsSummary {
        standings: standings(report),
        runs: report.runs.iter().map(|run| run.label.clone()).collect(),
        raw_metrics: report.details.len(),
        aggregated_metrics: report.aggregates.len(),
        excluded: report.excluded.clone(),
        warnings: warnings::grouped(&report.diagnostics),
    }
}

pub fn standings(report: &Aggregation) -> Vec<Place> {
    let place = |index: usize, standing: Option<&Standing>| {
        let ranks: Vec<u32> = match standing {
            Some(_) => report.aggregates.iter().filter_map(|a| a.models[index].rank).collect(),
            None => report.details.iter().filter_map(|column| column.ranks[index]).collect(),
        };
        Place {
            model: report.models[index].clone(),
            index,
            rank: standing.and_then(|standing| standing.rank),
            mean_rank: standing.map_or_else(|| mean(&ranks), |standing| standing.mean_rank),
            wins: ranks.iter().filter(|&&rank| rank == 1).count(),
            present: ranks.len(),
        }
    };
    if !report.overall.is_empty() {
        return report.overall.iter().map(|overall| place(overall.index, Some(overall))).collect();
    }
    let mut places: Vec<_> = (0..report.models.len()).map(|index| place(index, None)).collect();
    let order = |place: &Place| place.mean_rank.unwrap_or(f64::INFINITY);
    places.sort_by(|a, b| order(a).total_cmp(&order(b)));
    places
}

fn mean(ranks: &[u32]) -> Option<f64> {
    let total: f64 = ranks.iter().copied().map(f64::from).sum();
    (!ranks.is_empty()).then(|| total / ranks.len() as f64)
}
