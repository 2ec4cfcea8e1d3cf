//! Matching task names, with the regex engine as the last resort.

mod index;
mod outline;
mod python;

use quickdash_model::text::quoted;
use regex_lite::Regex;

use crate::document::{At, Report};
use crate::limits;
use crate::raw::RawMatch;
pub use index::PatternIndex;
use outline::{Middle, Outline, outlines};

/// A compiled `match` or `select`. The default matches nothing.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    outlines: Vec<Outline>,
    /// Compiled only if some outline has an unknown middle.
    regex: Option<Regex>,
}

impl Pattern {
    /// Compiles `raw`, or reports why not.
    pub fn check(raw: &RawMatch, at: At, report: &mut Report) -> Self {
        match (&raw.name, &raw.regex) {
            (Some(name), None) => {
                report.not_blank(at.key("name"), name);
                Self { outlines: vec![Outline::literal(name)], regex: None }
            }
            (None, Some(regex)) => {
                report.not_blank(at.key("regex"), regex);
                Self::from_regex(regex, &mut report.regex_bytes).unwrap_or_else(|why| {
                    report.add(at.key("regex"), format_args!("in {}: {why}", quoted(regex)));
                    Self::default()
                })
            }
            _ => {
                report.add(at, "needs either `name` or `regex`");
                Self::default()
            }
        }
    }

    fn from_regex(source: &str, spent: &mut usize) -> Result<Self, String> {
        if source.len() > limits::REGEX_LENGTH {
            return Err(format!("a regex may have {} KB", limits::REGEX_LENGTH >> 10));
        }
        let choice = python::parse(source)?;
        let outlines = outlines(&choice);
        let needs_engine = outlines.iter().any(|outline| outline.middle == Middle::Unknown);
        let engine_bytes = if needs_engine { choice.compiled_bytes() } else { 0 };
        let bytes = outlines.iter().map(Outline::bytes).fold(engine_bytes, usize::saturating_add);
        if bytes > limits::COMPILED_REGEX_BYTES - *spent {
            let limit = limits::COMPILED_REGEX_BYTES >> 20;
            return Err(format!("a catalogue's regexes may take {limit} MB once compiled"));
        }
        *spent += bytes;
        let regex = needs_engine.then(|| Regex::new(&format!(r"\A(?:{choice})\z")));
        Ok(Self { outlines, regex: regex.transpose().map_err(|error| error.to_string())? })
    }

    pub fn matches(&self, task: &str) -> bool {
        let fitting = self.outlines.iter().find(|outline| outline.fits(task));
        fitting.is_some_and(|outline| {
            outline.middle != Middle::Unknown
                || self.regex.as_ref().is_some_and(|regex| regex.is_match(task))
        })
    }
}
