# A catalogue with one file an eval. It fits examples/scores.csv and examples/runs.
version: 1
name: Starter catalogue
evals_dir: evals
