//! The eval set, as far as it can be checked without a catalogue.

use std::sync::Arc;

use foldhash::HashMap;
use quickdash_model::Error;
use quickdash_model::text::quoted;

use crate::catalogue::check_metrics;
use crate::document::{At, Document, Report};
use crate::raw::{RawEvalSet, RawSetEntry, RawVariant, SetMode};

/// Which evals count. [`Rules::new`](crate::Rules::new) checks it against a catalogue.
#[derive(Clone, Debug)]
pub struct EvalSet {
    raw: Arc<RawEvalSet>,
    document: Document,
}

impl EvalSet {
    /// The set of everything that has results.
    pub fn available() -> Self {
        let set = serde_json::json!({"version": 1, "name": "Any available", "mode": "available"});
        Self::from_json("eval set", &set).expect("the built-in set is valid")
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.raw.name
    }

    pub(crate) fn from_document(document: &Document) -> Result<Self, Error> {
        let (at, mut report) = (document.root(), Report::default());
        let raw: RawEvalSet = report.decode(at);
        report.header(at, raw.version, &raw.name);
        check_mode(&raw, at, &mut report);
        report.distinct(at.key("exclude").each(raw.exclude.iter().flatten()));
        report.distinct(at.key("exclude_languages").each(raw.exclude_languages.iter().flatten()));
        let entries = || at.key("evals").each(raw.evals.iter().flatten());
        report.distinct(entries().map(|(entry, at)| (&entry.name, at.key("name"))));
        entries().for_each(|(entry, at)| check_entry(entry, at, &mut report));
        report.into_result()?;
        Ok(Self { raw: Arc::new(raw), document: document.clone() })
    }

    pub(crate) fn raw(&self) -> &RawEvalSet {
        &self.raw
    }

    pub(crate) fn root(&self) -> At<'_> {
        self.document.root()
    }
}

fn check_mode(raw: &RawEvalSet, at: At, report: &mut Report) {
    if !report.is_decoded(at.key("mode")) {
        return;
    }
    match (raw.mode, &raw.evals) {
        (SetMode::Available, None) => {}
        (SetMode::Available, Some(_)) => report
            .add(at.key("evals"), "cannot go with `mode: available`")
            .help("use `mode: fixed` to require these evals"),
        (SetMode::Fixed, None) => report
            .add(at, "the key `evals` is missing")
            .help("list the required evals, or use `mode: available`"),
        (SetMode::Fixed, Some(evals)) => report.not_empty(at.key("evals"), evals),
    }
    if raw.mode == SetMode::Fixed && raw.exclude.is_some() {
        report
            .add(at.key("exclude"), "cannot go with `mode: fixed`")
            .help("leave those evals out of `evals`");
    }
}

fn check_entry(entry: &RawSetEntry, at: At, report: &mut Report) {
    if let Some(metrics) = &entry.metric {
        check_metrics(metrics, at.key("metric"), report);
    }
    report.distinct(at.key("exclude_languages").each(entry.exclude_languages.iter().flatten()));
    if let Some(variants) = &entry.variants {
        report.not_empty(at.key("variants"), variants);
        check_repeats(variants, at.key("variants"), report);
    }
}

/// A task may be required at several pinned counts, but an unpinned variant covers them all.
fn check_repeats(variants: &[RawVariant], list: At, report: &mut Report) {
    let mut seen = HashMap::<&str, HashMap<Option<u32>, At>>::default();
    for (variant, at) in list.each(variants) {
        let counts = seen.entry(&variant.task).or_default();
        let earlier = match variant.n_shot {
            None => counts.values().next(),
            pinned => counts.get(&pinned).or(counts.get(&None)),
        };
        match earlier {
            Some(&earlier) => report.repeated(at, earlier, quoted(&variant.task)),
            None => drop(counts.insert(variant.n_shot, at)),
        }
    }
}
