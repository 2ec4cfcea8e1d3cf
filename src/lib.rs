//! This package is the `quickdash` command. To embed Quickdash, depend on `quickdash-engine`.

/// Runs the manual's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
