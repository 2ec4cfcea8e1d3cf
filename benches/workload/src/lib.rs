//! Seeded, invented workloads for Quickdash's benchmarks.
