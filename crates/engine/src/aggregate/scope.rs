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
    options: &'a AggregateOptions,
    model_globs: Vec<WildMatch>,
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
        let model_globs = globs("model", &options.models, names, &mut problems);
        let excluded_datasets = exclude_datasets(results, options, &mut problems);
        problems.into_result()?;

        let is_chosen = |model: &&ModelResults| {
            is_wanted(&model_globs, model.name())
                && model.rows().iter().any(|row| chosen_runs[runs.of(row)])
        };
        let ticked = results.models().iter().zip(ticked).filter(|(_, ticked)| *ticked);
        let models = ticked.map(|(model, _)| model).filter(is_chosen).collect();
        Ok(Self { results, models, options, model_globs, runs, chosen_runs, excluded_datasets })
    }

    /// The warnings raised while reading, less those about models or datasets that are not shown.
    pub fn notices(&self) -> Vec<Diagnostic> {
        let named: BTreeSet<&str> = named_datasets(self.options).collect();
        let is_shown =
            |task: &&str| self.has_dataset(task) && (named.is_empty() || named.contains(task));
        let known = self.results.models();
        let matters = |notice: &&Diagnostic| {
            let (model, tasks) = (&notice.model, notice.tasks());
            // A model whose only run failed has a notice and no rows.
            let has_no_rows = known.binary_search_by_key(&model, ModelResults::name).is_err();
            (self.has_model(model) || (has_no_rows && is_wanted(&self.model_globs, model)))
                && (tasks.is_empty() || tasks.iter().any(is_shown))
        };
        self.results.notices().iter().filter(matters).cloned().collect()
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
    let mut matched = vec![false; runs.all.len()];
    for (alias, run) in aliases {
        matched[run] |= is_wanted(&globs, alias);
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
    let known = measured().chain(named_datasets(options));
    let globs = globs("dataset", &options.exclude_datasets, known.clone(), problems);
    excluded.extend(known.filter(|name| globs.iter().any(|glob| glob.matches(name))));
    excluded
}

fn named_datasets(options: &AggregateOptions) -> impl Iterator<Item = &str> + Clone {
    let defined = options.metrics.iter().flat_map(|file| &file.metrics);
    defined.flat_map(|metric| &metric.entries).map(|entry| &*entry.data_name)
}

fn is_wanted(globs: &[WildMatch], name: &str) -> bool {
    globs.is_empty() || globs.iter().any(|glob| glob.matches(name))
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
