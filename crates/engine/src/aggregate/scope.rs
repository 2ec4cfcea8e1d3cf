//! The runs, models and datasets that the options choose.

use std::collections::{BTreeMap, BTreeSet};

use quickdash_model::text::quoted;
use quickdash_model::{Diagnostic, Error, Measurements, ModelResults, Problem, Problems, Row};
use wildmatch::WildMatch;

use super::AggregateOptions;
use super::runs::{RunUsed, Runs};

pub(super) struct Scope<'a> {
    pub results: &'a Measurements,
    /// The chosen models that have a row in a chosen run.
    pub models: Vec<&'a ModelResults>,
    /// The warnings raised while reading, less those about a model that was left out.
    pub notices: Vec<Diagnostic>,
    runs: Runs,
    chosen_runs: Vec<bool>,
    excluded_datasets: BTreeSet<&'a str>,
}

impl<'a> Scope<'a> {
    pub fn new(results: &'a Measurements, options: &'a AggregateOptions) -> Result<Self, Error> {
        let mut problems = Problems::default();
        let runs = Runs::new(results);
        let chosen_runs = choose_runs(results, &runs, options, &mut problems);
        let names = results.models().iter().map(|model| &**model.name());
        let ticked = ticked("model", names.clone(), options.only_models.as_deref(), &mut problems);
        let globs = globs("model", &options.models, names, &mut problems);
        let excluded_datasets = exclude_datasets(results, options, &mut problems);
        problems.into_result()?;

        let is_wanted = |name: &str| globs.is_empty() || globs.iter().any(|g| g.matches(name));
        let is_chosen = |model: &&ModelResults| {
            is_wanted(model.name()) && model.rows().iter().any(|row| chosen_runs[runs.of(row)])
        };
        let ticked = results.models().iter().zip(ticked).filter(|(_, ticked)| *ticked);
        let models = ticked.map(|(model, _)| model).filter(is_chosen).collect();
        let notices = Vec::new();
        let mut scope = Self { results, models, notices, runs, chosen_runs, excluded_datasets };
        // A model whose only run failed has a notice and no rows.
        let has_no_rows =
            |name| results.models().binary_search_by_key(&name, ModelResults::name).is_err();
        let notices = results.notices().iter().filter(|Diagnostic { model, .. }| {
            scope.has_model(model) || (has_no_rows(model) && is_wanted(model))
        });
        scope.notices = notices.cloned().collect();
        Ok(scope)
    }

    #[inline]
    pub fn has_run_of(&self, row: &Row) -> bool {
        self.chosen_runs[self.runs.of(row)]
    }

    pub fn has_model(&self, name: &str) -> bool {
        self.models.binary_search_by_key(&name, |model| model.name()).is_ok()
    }

    pub fn has_dataset(&self, name: &str) -> bool {
        !self.excluded_datasets.contains(name)
    }

    pub fn runs_used(&self) -> Vec<RunUsed> {
        let runs = self.runs.newest_first(&self.models).into_iter();
        runs.filter(|(position, _)| self.chosen_runs[*position]).map(|(_, run)| run).collect()
    }
}

fn choose_runs(
    results: &Measurements,
    runs: &Runs,
    options: &AggregateOptions,
    problems: &mut Problems,
) -> Vec<bool> {
    let aliases = results.origins().iter().zip(&runs.of_origin).flat_map(|(origin, &run)| {
        let file_name = origin.file.rsplit(['/', '\\']).next().unwrap_or_default();
        [runs.all[run].label.as_str(), &origin.file, file_name].map(|alias| (alias, run))
    });
    let globs = globs("run", &options.runs, aliases.clone().map(|(alias, _)| alias), problems);
    let mut matched = vec![globs.is_empty(); runs.all.len()];
    for (alias, run) in aliases {
        matched[run] |= globs.iter().any(|glob| glob.matches(alias));
    }
    let ids = runs.all.iter().map(|run| run.id.as_str());
    let ticked = ticked("run", ids, options.only_runs.as_deref(), problems);
    matched.into_iter().zip(ticked).map(|(matched, ticked)| matched && ticked).collect()
}

fn exclude_datasets<'a>(
    results: &'a Measurements,
    options: &'a AggregateOptions,
    problems: &mut Problems,
) -> BTreeSet<&'a str> {
    let measured = || results.keys().tasks().iter().map(|task| &**task);
    let ticked = ticked("dataset", measured(), options.only_datasets.as_deref(), problems);
    let mut excluded: BTreeSet<&str> =
        measured().zip(ticked).filter(|(_, ticked)| !ticked).map(|(name, _)| name).collect();

    // A dataset that nobody has run can be excluded too: that sets its aggregated metrics aside.
    let defined = options.metrics.iter().flat_map(|file| &file.metrics);
    let named = defined.flat_map(|metric| &metric.entries).map(|entry| &*entry.data_name);
    let known = measured().chain(named);
    let globs = globs("dataset", &options.exclude_datasets, known.clone(), problems);
    excluded.extend(known.filter(|name| globs.iter().any(|glob| glob.matches(name))));
    excluded
}

/// `patterns` compiled. Each must match one of `names`.
fn globs<'a>(
    kind: &str,
    patterns: &[String],
    names: impl Iterator<Item = &'a str> + Clone,
    problems: &mut Problems,
) -> Vec<WildMatch> {
    let compile = |pattern: &String| {
        let glob = WildMatch::new(pattern);
        if !names.clone().any(|name| glob.matches(name)) {
            problems.push(unknown(kind, pattern, names.clone()));
        }
        glob
    };
    patterns.iter().map(compile).collect()
}

/// Whether each of `names` is among `wanted`. With no such list, all are.
fn ticked<'a>(
    kind: &str,
    names: impl Iterator<Item = &'a str>,
    wanted: Option<&[String]>,
    problems: &mut Problems,
) -> Vec<bool> {
    let Some(wanted) = wanted else { return names.map(|_| true).collect() };
    let positions: BTreeMap<&str, usize> = names.zip(0..).collect();
    let mut ticked = vec![false; positions.len()];
    for name in wanted {
        match positions.get(name.as_str()) {
            Some(&position) => ticked[position] = true,
            None if problems.is_full() => break,
            None => problems.push(unknown(kind, name, positions.keys().copied())),
        }
    }
    ticked
}

pub(super) fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    Problem::new(format!("unknown {kind} {}", quoted(name))).suggest(name, known)
}
