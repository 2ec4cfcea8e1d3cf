//! Scores, compares and ranks language models from their benchmark results.
