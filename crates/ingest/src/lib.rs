//! Readers for the result files of language-model evaluation harnesses.
