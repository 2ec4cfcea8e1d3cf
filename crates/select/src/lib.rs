//! Decides which benchmark measurements count towards a Quickdash score.
