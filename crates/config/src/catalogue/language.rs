//! The language of a task.

use std::sync::Arc;

use quickdash_model::text::quoted;

use crate::document::{At, Report};
use crate::raw::{RawLanguage, RawLanguageDefaults, Scope};

/// The code of a pool of languages.
const MULTIPLE: &str = "mul";

/// What the catalogue says of a task's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LanguageEntry {
    /// The language.
    pub language: Language,
    /// A URL that supports it, or empty.
    pub evidence: String,
    /// A remark, or empty.
    pub note: String,
}

/// The language or languages of a task, as codes such as `fra_Latn`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// One language.
    Single(Arc<str>),
    /// Several in one result, under one of their codes or `mul`.
    Pooled(Arc<str>),
    /// From one into another.
    Translation {
        /// The language of the input.
        source: Arc<str>,
        /// The language of the output.
        target: Arc<str>,
    },
}

impl Language {
    /// The code, or `source → target`.
    pub fn label(&self) -> Arc<str> {
        match self {
            Self::Single(code) | Self::Pooled(code) => code.clone(),
            Self::Translation { source, target } => format!("{source} → {target}").into(),
        }
    }

    /// `single`, `pooled` or `translation`.
    pub fn scope(&self) -> &'static str {
        match self {
            Self::Single(_) => "single",
            Self::Pooled(_) => "pooled",
            Self::Translation { .. } => "translation",
        }
    }

    /// The language that the model answers in: the code, or a translation's target.
    pub fn output(&self) -> &Arc<str> {
        match self {
            Self::Single(code) | Self::Pooled(code) | Self::Translation { target: code, .. } => {
                code
            }
        }
    }

    /// The code, or both ends of a translation.
    pub(crate) fn codes(&self) -> impl Iterator<Item = &str> {
        let source = if let Self::Translation { source, .. } = self { Some(source) } else { None };
        source.into_iter().chain([self.output()]).map(|code| &**code)
    }
}

impl LanguageEntry {
    pub(super) fn check(raw: &RawLanguage, at: At, report: &mut Report) -> Self {
        report.not_empty(at.key("tasks"), &raw.tasks);
        if at.has("evidence") {
            check_evidence(&raw.evidence, at, report);
        }
        Self {
            language: language(raw, at, report)
                .unwrap_or_else(|| Language::Pooled(MULTIPLE.into())),
            evidence: raw.evidence.clone().unwrap_or_default(),
            note: raw.note.clone().unwrap_or_default(),
        }
    }
}

pub(super) fn check_evidence(evidence: &Option<String>, parent: At, report: &mut Report) {
    if let Some(url) = evidence.as_ref().filter(|url| !url.is_empty()) {
        report.url(parent.key("evidence"), url);
    }
}

/// Fills in what an entry of a per-eval file may leave out.
pub(super) fn complete(raw: &mut RawLanguage, defaults: Option<&RawLanguageDefaults>) {
    raw.scope = raw.scope.or(Some(implied_scope(raw)));
    if let Some(defaults) = defaults {
        raw.evidence = raw.evidence.take().or_else(|| defaults.evidence.clone());
        raw.note = raw.note.take().or_else(|| defaults.note.clone());
    }
}

fn implied_scope(raw: &RawLanguage) -> Scope {
    match raw.language.as_deref() {
        _ if raw.source_language.is_some() || raw.target_language.is_some() => Scope::Translation,
        Some(MULTIPLE) => Scope::Pooled,
        _ => Scope::Single,
    }
}

fn language(raw: &RawLanguage, at: At, report: &mut Report) -> Option<Language> {
    let Some(scope) = raw.scope else {
        report.add(at, "the key `scope` is missing").help(
            "add `scope: single`, `pooled` or `translation`; only per-eval files may omit it",
        );
        return None;
    };
    let mut code = |key: &str, code: &str| {
        if code == MULTIPLE && scope != Scope::Pooled {
            report.add(at.key(key), "`mul` is only for `scope: pooled`");
        }
        check_code(code, at.key(key), report);
        Arc::from(code)
    };
    let needs = match (scope, &raw.language, &raw.source_language, &raw.target_language) {
        (Scope::Single, Some(one), None, None) => {
            return Some(Language::Single(code("language", one)));
        }
        (Scope::Pooled, Some(one), None, None) => {
            return Some(Language::Pooled(code("language", one)));
        }
        (Scope::Translation, None, Some(source), Some(target)) => {
            let source = code("source_language", source);
            return Some(Language::Translation { source, target: code("target_language", target) });
        }
        (Scope::Translation, ..) => {
            "a translation takes `source_language` and `target_language`, and no `language`"
        }
        _ => "a single or pooled entry takes `language`, and no source or target",
    };
    report.add(at, needs);
    None
}

fn check_code(code: &str, at: At, report: &mut Report) {
    let is_lowercase = |letters: &[u8]| letters.iter().all(u8::is_ascii_lowercase);
    let is_code = matches!(code.as_bytes(), bytes @ [_, _, _, b'_', b'A'..=b'Z', _, _, _]
        if is_lowercase(&bytes[..3]) && is_lowercase(&bytes[5..]));
    if !is_code && code != MULTIPLE {
        report
            .add(at, format_args!("{} is not a language code", quoted(code)))
            .help("write the ISO 639-3 language and the ISO 15924 script, as in `fra_Latn`");
    }
}
