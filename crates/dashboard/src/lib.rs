//! Writes Quickdash's offline dashboard page.
