//! The steps from results to a draft.

use std::collections::BTreeSet;
use std::sync::Arc;

use quickdash_config::Catalogue;
use quickdash_model::{Error, Measurements};

use crate::choose::{Chooser, Eval, name_apart};
use crate::metric::Metrics;
use crate::recognise::Recogniser;
use crate::table::Table;
use crate::{family, notes, scale, survey, yaml};

/// A catalogue made for some results, with the files that reproduce it.
#[derive(Clone, Debug)]
pub struct Draft {
    catalogue: Arc<Catalogue>,
    catalogue_yaml: String,
    weights_yaml: String,
    notes: Vec<String>,
}

impl Draft {
    /// The catalogue. It is [`Self::catalogue_yaml`] parsed, so the two cannot differ.
    pub fn catalogue(&self) -> Arc<Catalogue> {
        Arc::clone(&self.catalogue)
    }

    /// The catalogue as commented YAML.
    pub fn catalogue_yaml(&self) -> &str {
        &self.catalogue_yaml
    }

    /// A profile that weighs the catalogue's categories equally, as commented YAML.
    pub fn weights_yaml(&self) -> &str {
        &self.weights_yaml
    }

    /// An eval set that takes every available eval, as commented YAML.
    pub fn eval_set_yaml(&self) -> &str {
        yaml::EVAL_SET
    }

    /// Up to three lines for the user: that this is a draft, what stayed out and why, and which
    /// benchmarks count more than once.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }
}

/// Drafts a catalogue for `results`. The order of their files, models and rows does not matter.
///
/// # Errors
/// If no task has a metric that can be scored; the error says what was found.
pub fn draft(results: &Measurements) -> Result<Draft, Error> {
    let (table, tasks) = rayon::join(Table::built_in, || survey::survey(results));
    let recogniser = Recogniser::new(&table);
    let metrics = Metrics::new(&table, results.keys());
    let (families, mut left_out) = family::sort(results, &tasks, &recogniser);
    let readings = scale::read(results, &table, &metrics, &families);

    let chooser = Chooser { keys: results.keys(), metrics: &metrics, readings: &readings };
    let mut evals = Vec::new();
    for family in &families {
        chooser.choose(family, &mut evals, &mut left_out);
    }
    if evals.is_empty() {
        return Err(notes::nothing_scorable(&left_out).into());
    }
    name_apart(&mut evals);
    evals.sort_by(|a, b| a.category().cmp(b.category()));

    let categories: BTreeSet<&str> = evals.iter().map(Eval::category).collect();
    let catalogue_yaml = yaml::catalogue(&evals, &left_out);
    Ok(Draft {
        catalogue: Arc::new(Catalogue::from_yaml("drafted catalogue", &catalogue_yaml)?),
        catalogue_yaml,
        weights_yaml: yaml::weights(&categories),
        notes: notes::notes(&evals, categories.len(), &left_out),
    })
}
