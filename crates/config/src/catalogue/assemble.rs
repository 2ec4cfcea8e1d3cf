//! Brings a single file, or a manifest and its per-eval files, into one form.

use quickdash_model::text::quoted;
use quickdash_model::{Error, Problem, Problems};

use super::compile::{Places, compile};
use super::{Catalogue, language};
use crate::document::{At, Document, Report};
use crate::raw::{RawCatalogue, RawEval, RawLanguage};

impl Catalogue {
    /// Reads a manifest and its per-eval files, each given as a name and its bytes. The files are
    /// taken in name order.
    ///
    /// # Errors
    /// Everything that is wrong in any of the files.
    pub fn from_files(manifest: (&str, &[u8]), evals: &[(&str, &[u8])]) -> Result<Self, Error> {
        let mut evals = evals.to_vec();
        evals.sort_by_key(|(name, _)| *name);
        let evals = evals.iter().map(|(name, bytes)| Document::from_yaml(name, bytes));
        Self::from_manifest(&Document::from_yaml(manifest.0, manifest.1)?, evals.collect())
    }

    pub(crate) fn from_document(document: &Document) -> Result<Self, Error> {
        let (at, mut report) = (document.root(), Report::default());
        if at.has("evals_dir") && !at.has("evals") {
            let problem = Problem::new("this is a manifest, whose evals are in other files").help(
                "load it by its path or with its per-eval files, or give `evals` and `languages`",
            );
            return Err(problem.at(at.key("evals_dir").location()).into());
        }
        let raw: RawCatalogue = report.decode(at);
        if raw.evals_dir.is_some() {
            report.add(at.key("evals_dir"), "cannot go with `evals`");
        }
        match &raw.evals {
            Some(evals) => report.not_empty(at.key("evals"), evals),
            None => report
                .add(at, "the key `evals` is missing")
                .help("list the evals, or name their folder in `evals_dir`"),
        }
        require_languages(&raw.languages, at, &mut report);

        let mut places = Places::new(at);
        for (_, at) in at.key("evals").each(raw.evals.iter().flatten()) {
            for key in ["languages", "language_defaults"].into_iter().filter(|key| at.has(key)) {
                report
                    .add(at.key(key), "is only for per-eval files")
                    .help("use the catalogue's own `languages`");
            }
            places.evals.push(at);
        }
        let languages = at.key("languages").each(raw.languages.iter().flatten());
        places.languages = languages.map(|(_, at)| (at, None)).collect();
        report.header(at, raw.version, &raw.name);
        compile(raw, &places, report)
    }

    pub(crate) fn from_manifest(
        manifest: &Document,
        files: Vec<Result<Document, Error>>,
    ) -> Result<Self, Error> {
        let (at, mut report) = (manifest.root(), Report::default());
        let raw = decode_manifest(at, &mut report);
        if let (Some(folder), true) = (&raw.evals_dir, files.is_empty()) {
            report.add(
                at.key("evals_dir"),
                format_args!("{} has no .yaml or .yml file", quoted(folder)),
            );
        }
        let mut problems = Problems::default();
        let mut documents = Vec::new();
        for file in files {
            documents.extend(problems.absorb(file)?);
        }
        match problems.absorb(assemble(raw, at, &documents, report))? {
            Some(catalogue) if problems.is_empty() => Ok(catalogue),
            _ => Err(Error::Invalid(problems)),
        }
    }
}

/// Checks a manifest without its per-eval files.
pub fn check_manifest(document: &Document) -> Result<(), Error> {
    let mut report = Report::default();
    let raw = decode_manifest(document.root(), &mut report);
    assemble(raw, document.root(), &[], report).map(drop)
}

/// Checks a per-eval file without the others.
pub fn check_eval_file(document: &Document) -> Result<(), Error> {
    let files = std::slice::from_ref(document);
    assemble(RawCatalogue::default(), document.root(), files, Report::default()).map(drop)
}

fn decode_manifest(at: At, report: &mut Report) -> RawCatalogue {
    let raw: RawCatalogue = report.decode(at);
    report.header(at, raw.version, &raw.name);
    match &raw.evals_dir {
        Some(folder) => report.not_blank(at.key("evals_dir"), folder),
        None => {
            report.add(at, "the key `evals_dir` is missing").help("per-eval files need a manifest")
        }
    }
    for key in ["evals", "languages"].into_iter().filter(|key| at.has(key)) {
        report.add(at.key(key), "belongs in the per-eval files, not in a manifest");
    }
    raw
}

fn require_languages(languages: &Option<Vec<RawLanguage>>, at: At, report: &mut Report) {
    if languages.is_none() {
        report.add(at, "the key `languages` is missing").help("write `languages: []` to give none");
    }
}

fn assemble<'a>(
    manifest: RawCatalogue,
    at: At<'a>,
    files: &'a [Document],
    mut report: Report,
) -> Result<Catalogue, Error> {
    let (mut evals, mut languages, mut places) = (Vec::new(), Vec::new(), Places::new(at));
    for (owner, at) in files.iter().map(Document::root).enumerate() {
        let mut eval: RawEval = report.decode(at);
        require_languages(&eval.languages, at, &mut report);
        let defaults = eval.language_defaults.take();
        if let Some(defaults) = &defaults {
            language::check_evidence(&defaults.evidence, at.key("language_defaults"), &mut report);
        }
        for (mut entry, at) in at.key("languages").each(eval.languages.take().unwrap_or_default()) {
            language::complete(&mut entry, defaults.as_ref());
            languages.push(entry);
            places.languages.push((at, Some(owner)));
        }
        evals.push(eval);
        places.evals.push(at);
    }
    let (evals, languages) = (Some(evals), Some(languages));
    compile(RawCatalogue { evals_dir: None, evals, languages, ..manifest }, &places, report)
}
