//! Raw metrics side by side, and aggregated metrics over them. Nothing is normalised.

mod cells;
mod combine;
mod details;
mod participation;
mod plan;
mod report;
mod runs;
mod scope;
mod sources;
mod survey;
#[cfg(test)]
mod tests;

use quickdash_config::AggregatedMetrics;
use quickdash_model::{Error, Measurements};
use quickdash_select::Duplicates;

pub use report::{
    Aggregate, AggregateValue, Aggregation, Column, Participants, Participation, Spread, Standing,
};
pub use runs::{Run, RunUsed, runs};
pub use sources::{Source, sources};

use cells::Table;
use plan::Plan;
use scope::Scope;
use sources::Sources;
use survey::Survey;

/// What [`aggregate`] compares. By default, every raw metric of every model, with repeats averaged.
#[derive(Clone, Debug)]
pub struct AggregateOptions {
    /// The aggregated metrics. Without them, every dataset and metric is a column.
    pub metrics: Option<AggregatedMetrics>,
    /// Datasets to leave out, with the aggregated metrics that use them. `*` and `?` match.
    pub exclude_datasets: Vec<String>,
    /// If not empty, only the models that match one of these globs. Unlike with
    /// [`Measurements::keep_models`], a dataset that only the others have is missing, not unknown.
    pub models: Vec<String>,
    /// If not empty, only the runs whose label, name or file matches one of these globs.
    pub runs: Vec<String>,
    /// What to do with a model's repeated results.
    pub duplicates: Duplicates,
    /// If given, only the runs with these [`RunUsed::id`]s.
    pub only_runs: Option<Vec<String>>,
    /// If given, only the models with exactly these names.
    pub only_models: Option<Vec<String>>,
    /// If given, the results' other datasets are excluded.
    pub only_datasets: Option<Vec<String>>,
}

impl Default for AggregateOptions {
    fn default() -> Self {
        Self {
            metrics: None,
            exclude_datasets: Vec::new(),
            models: Vec::new(),
            runs: Vec::new(),
            duplicates: Duplicates::Mean,
            only_runs: None,
            only_models: None,
            only_datasets: None,
        }
    }
}

/// Compares models on their values as recorded, and on the aggregated metrics of `options`.
///
/// # Errors
/// If a dataset, metric, method, model or run is unknown; if an entry of an aggregated metric meets
/// several filters or shot counts; if a result is repeated under [`Duplicates::Error`]; or if the
/// table would be too large.
pub fn aggregate(results: &Measurements, options: &AggregateOptions) -> Result<Aggregation, Error> {
    let sources = Sources::new(results.keys());
    let scope = Scope::new(results, options)?;
    let survey = Survey::new(&sources, &scope);
    let plan = Plan::new(options.metrics.as_ref(), &sources, &scope, &survey)?;
    let mut table = Table::read(&sources, &scope, &survey, &plan.columns, options.duplicates)?;

    let models: Vec<_> = scope.models.iter().map(|model| model.name().clone()).collect();
    let mut diagnostics = scope.notices();
    diagnostics.append(&mut table.diagnostics);
    diagnostics.extend(survey.diagnostics(&sources, &plan.columns));
    let details = details::columns(table, &plan, &sources, &survey);
    let aggregates = combine::aggregates(&plan.recipes, &details, &models, &mut diagnostics);
    Ok(Aggregation {
        overall: combine::overall(&aggregates, &models),
        participation: participation::count(&details, &aggregates, &models),
        runs: scope.runs_used(),
        excluded: plan.excluded,
        duplicates: options.duplicates,
        models,
        aggregates,
        details,
        diagnostics,
    })
}
