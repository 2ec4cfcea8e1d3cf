//! Quickdash's weighting modes and aggregation methods, as plugins.
