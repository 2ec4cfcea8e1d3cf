//! Sampling error, weight sensitivity and trends of weighted benchmark scores.
