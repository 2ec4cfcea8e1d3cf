//! An eval set, as typed.

use serde::{Deserialize, Serialize};

/// Which evals count.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RawEvalSet {
    /// The version of the format: 1.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1)))]
    pub version: u32,
    /// The name that reports show.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub name: String,
    /// Remarks for readers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Vec<String>>,
    /// Whether the set takes what is there or requires a list.
    pub mode: SetMode,
    /// With `mode: available`: the names of evals to leave out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclude: Option<Vec<String>>,
    /// Language codes to leave out of every eval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclude_languages: Option<Vec<String>>,
    /// With `mode: fixed`: the required evals.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub evals: Option<Vec<RawSetEntry>>,
}

/// How a set chooses its evals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum SetMode {
    /// Every eval that has results.
    Available,
    /// The listed evals; what is missing gets a warning.
    Fixed,
}

/// One required eval.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RawSetEntry {
    /// Its name in the catalogue.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub name: String,
    /// Replaces the catalogue's metric.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric: Option<super::OneOrMany>,
    /// Replaces the catalogue's filter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metric_filter: Option<String>,
    /// Replaces the catalogue's number of shots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shots: Option<u32>,
    /// Language codes to leave out of this eval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclude_languages: Option<Vec<String>>,
    /// The required tasks. Without it, every task that the catalogue knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub variants: Option<Vec<RawVariant>>,
}

/// One required task.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RawVariant {
    /// Its exact name.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub task: String,
    /// Pins the number of shots, also under relaxed matching.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub n_shot: Option<u32>,
}
