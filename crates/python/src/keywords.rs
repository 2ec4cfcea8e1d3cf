//! A call's keyword arguments, as the engine's options.

use std::str::FromStr;

use pyo3::prelude::*;
use quickdash_engine::{Code, Options, Policy, Problem};

use crate::boundary::{Outcome, wrong_type};

/// A dictionary of every option that the function has, by its name in Python.
#[derive(FromPyObject)]
pub(crate) struct Keywords<'py>(Bound<'py, PyAny>);

impl<'py> Keywords<'py> {
    fn get<T: FromPyObjectOwned<'py>>(&self, name: &str, expected: &str) -> Outcome<T> {
        let value = self.0.get_item(name)?;
        Ok(value.extract().map_err(|_| wrong_type(name, expected, &value))?)
    }

    pub(crate) fn text(&self, name: &str) -> Outcome<String> {
        self.get(name, "a string")
    }

    pub(crate) fn optional_text(&self, name: &str) -> Outcome<Option<String>> {
        self.get(name, "a string or None")
    }

    pub(crate) fn flag(&self, name: &str) -> Outcome<bool> {
        self.get(name, "True or False")
    }

    pub(crate) fn choice<T: FromStr<Err = Problem>>(&self, name: &str) -> Outcome<T> {
        Ok(self.text(name)?.parse()?)
    }

    /// One string or any number of them, unless the option is `None`.
    fn optional_texts(&self, name: &str) -> Outcome<Option<Vec<String>>> {
        if let Ok(one) = self.optional_text(name) {
            return Ok(one.map(|one| vec![one]));
        }
        let value = self.0.get_item(name)?;
        let refusal = |found| wrong_type(name, "a string or a list of strings", found);
        let items = value.try_iter().map_err(|_| refusal(&value))?.collect::<PyResult<Vec<_>>>()?;
        let texts = items.iter().map(|item| item.extract().map_err(|_| refusal(item)));
        Ok(Some(texts.collect::<Result<_, _>>()?))
    }

    pub(crate) fn texts(&self, name: &str) -> Outcome<Vec<String>> {
        Ok(self.optional_texts(name)?.unwrap_or_default())
    }

    /// Patterns that choose some of many. To the engine none means all, which an empty list does
    /// not mean to a caller.
    pub(crate) fn choosing(&self, name: &str) -> Outcome<Vec<String>> {
        match self.optional_texts(name)? {
            Some(patterns) if patterns.is_empty() => {
                let problem = Problem::new(format!("{name}: an empty list chooses nothing"));
                Err(problem.help("pass None to keep them all").into())
            }
            patterns => Ok(patterns.unwrap_or_default()),
        }
    }

    pub(crate) fn engine_options(&self) -> Outcome<Options> {
        Ok(Options {
            matching: self.choice("matching")?,
            duplicates: self.choice("duplicates")?,
            aggregate: self.optional_text("aggregate")?,
        })
    }

    /// The policy for diagnostics, and the codes that may pass it.
    pub(crate) fn policy(&self) -> Outcome<(Policy, Vec<Code>)> {
        let allowed: Result<_, _> = self.texts("allow")?.iter().map(|code| code.parse()).collect();
        Ok((self.choice("diagnostics")?, allowed?))
    }
}
