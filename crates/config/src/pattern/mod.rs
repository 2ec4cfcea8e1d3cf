//! Matching task names, with the regex engine as the last resort.

mod index;
mod python;

use quickdash_model::text::quoted;
use regex_lite::{Regex, RegexBuilder};

use crate::document::{At, Report};
use crate::limits;
use crate::raw::RawMatch;
pub use index::PatternIndex;

/// A compiled `match` or `select`.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// What every matching name starts with.
    prefix: Box<str>,
    rest: Rest,
}

#[derive(Clone, Debug)]
enum Rest {
    /// The prefix is a `name`.
    Name,
    /// `.+`
    Something,
    /// The regex of the whole name.
    Regex(Regex),
}

impl Pattern {
    /// Compiles `raw`, or reports why not and returns a stand-in.
    pub fn check(raw: &RawMatch, at: At, report: &mut Report) -> Self {
        match (&raw.name, &raw.regex) {
            (Some(name), None) => {
                report.not_blank(at.key("name"), name);
                return Self { prefix: name.as_str().into(), rest: Rest::Name };
            }
            (None, Some(regex)) => match Self::from_regex(regex) {
                Ok(pattern) => {
                    report.not_blank(at.key("regex"), regex);
                    return pattern;
                }
                Err(why) => {
                    report.add(at.key("regex"), format_args!("in {}: {why}", quoted(regex)));
                }
            },
            _ => {
                report.add(at, "needs either `name` or `regex`");
            }
        }
        Self { prefix: "".into(), rest: Rest::Name }
    }

    fn from_regex(source: &str) -> Result<Self, String> {
        const BYTES_PER_CHARACTER: usize = 128;
        let translated = python::translate(source)?;
        let (prefix, tail) = literal_prefix(source);
        if tail == ".+" {
            return Ok(Self { prefix: prefix.into(), rest: Rest::Something });
        }
        let regex = RegexBuilder::new(&format!(r"\A(?:{})\z", translated.regex))
            .size_limit(limits::REGEX_BYTES + BYTES_PER_CHARACTER * source.len())
            .build()
            .map_err(|error| error.to_string())?;
        let prefix = if translated.has_outer_choice { "" } else { prefix };
        Ok(Self { prefix: prefix.into(), rest: Rest::Regex(regex) })
    }

    pub fn matches(&self, task: &str) -> bool {
        task.strip_prefix(&*self.prefix).is_some_and(|rest| match &self.rest {
            Rest::Name => rest.is_empty(),
            Rest::Something => !rest.is_empty() && !rest.contains('\n'),
            Rest::Regex(regex) => regex.is_match(task),
        })
    }

    /// The task, if it was given by `name`.
    pub fn name(&self) -> Option<&str> {
        matches!(self.rest, Rest::Name).then_some(&self.prefix)
    }
}

/// Splits a regex before the first character that is special or may be repeated.
fn literal_prefix(source: &str) -> (&str, &str) {
    let mut end = source.find(|c| r"\.+*?()|[]{}^$".contains(c)).unwrap_or(source.len());
    if source[end..].starts_with(['*', '?', '+', '{']) || source[end..].starts_with("(?#") {
        end = source[..end].char_indices().next_back().map_or(0, |(last, _)| last);
    }
    source.split_at(end)
}
