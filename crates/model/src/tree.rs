//! The tree that explains a score.

use std::sync::Arc;

use serde::Serialize;

/// What a [`Node`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    /// The root.
    Model,
    /// A category of the profile.
    Category,
    /// Languages that the weighting mode treats together.
    LanguageGroup,
    /// A benchmark of the catalogue.
    Eval,
    /// A language, a translation pair, or `Unknown`.
    Language,
    /// The components of one language under one protocol.
    Protocol,
    /// A leaf of a component eval.
    Component,
    /// Any other leaf.
    Measurement,
}

/// One step of a score's calculation. Children's contributions sum to their parent's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Node {
    /// Unique within the tree, and the same for the same node of another model.
    pub id: String,
    /// What the node stands for.
    pub kind: NodeKind,
    /// Its display name.
    pub label: Arc<str>,
    /// In points. Unavailable at zero weight, except on a leaf.
    pub score: Option<f64>,
    /// Its share of its parent.
    pub weight: f64,
    /// Its share of the model's score.
    pub effective_weight: f64,
    /// The points that it adds to the model's score.
    pub contribution: f64,
    /// A component's configured weight.
    pub relative_weight: Option<f64>,
    /// A leaf's measurement.
    pub measurement_id: Option<String>,
    /// In calculation order.
    pub children: Vec<Node>,
}
