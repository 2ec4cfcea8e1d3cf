//! The presets and the benchmark table that ship with Quickdash.
