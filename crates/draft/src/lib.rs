//! Drafts a Quickdash catalogue from the results at hand.
