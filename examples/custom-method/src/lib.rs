//! An example of adding a method to Quickdash from outside.
