//! Aggregated metrics, as typed.

use serde::{Deserialize, Serialize};

use super::RawShots;

/// One figure made of several raw metrics.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RawAggregatedMetric {
    /// Unique in the file.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub name: String,
    /// How the members are combined. Default `average`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// Reverses rank and shading. Default false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_is_better: Option<bool>,
    /// The members.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub metrics: Vec<RawMetricEntry>,
}

/// Some metrics of one dataset.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RawMetricEntry {
    /// The dataset: a task of the results.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub data_name: String,
    /// The metrics; each is a member.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub metric_names: Vec<String>,
    /// The weight of each of these members, for methods that use one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub weight: Option<f64>,
    /// The filter, where the results have several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// The number of shots, where the results have several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub n_shot: Option<RawShots>,
}
