//! Quickdash's YAML files, validated and compiled into scoring rules.
