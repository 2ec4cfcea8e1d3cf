//! The reader's choices about scoring, and the engine that follows from them.

use quickdash_dashboard::Contents;
use quickdash_engine::config::Profile;
use quickdash_engine::{Coverage, Duplicates, Engine, Error, Matching, Options};
use serde::Deserialize;
use serde_json::json;

use crate::views::weights::Shares;

/// What the reader has changed. Whatever is absent is as the page was written.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Scoring {
    pub profile: Option<String>,
    pub set: Option<String>,
    pub matching: Option<Matching>,
    pub duplicates: Option<Duplicates>,
    pub coverage: Option<Coverage>,
    pub mode: Option<String>,
    /// In place of the profile's category weights. A category that it lacks weighs 0.
    pub weights: Option<Shares>,
    /// In place of those of the profile's English shares that it names.
    pub english: Option<Shares>,
}

impl Scoring {
    /// The choices that decide which rows count, and so are dear to change.
    pub fn selection(&self) -> Self {
        Self { mode: None, weights: None, english: None, ..self.clone() }
    }

    /// The engine for [`Self::selection`].
    pub fn select(&self, contents: &Contents) -> Result<Engine, Error> {
        let config = contents.config(self.profile.as_deref(), self.set.as_deref())?;
        let engine = Engine::new(contents.results.clone(), &config, &self.options(contents))?;
        engine.reweighed(engine.rules().profile().clone())
    }

    /// `selected` under the reader's weights and mode.
    pub fn weigh(&self, contents: &Contents, selected: &Engine) -> Result<Engine, Error> {
        let mut profile = selected.rules().profile().clone();
        if let Some(weights) = &self.weights {
            profile.weights.values_mut().for_each(|weight| *weight = 0.0);
            profile.weights.extend(weights.clone());
        }
        profile.english_weights.extend(self.english.clone().unwrap_or_default());
        if let Some(mode) = self.mode.as_ref().or(contents.options.aggregate.as_ref()) {
            profile.aggregate.clone_from(mode);
        }
        // A link can hold anything, so its weights pass the checks that a file's would.
        selected.reweighed(Profile::from_json("weights", &json!(profile))?)
    }

    /// The options but for the mode, which goes into the profile.
    pub fn options(&self, contents: &Contents) -> Options {
        Options {
            matching: self.matching.unwrap_or(contents.options.matching),
            duplicates: self.duplicates.unwrap_or(contents.options.duplicates),
            aggregate: None,
        }
    }
}
