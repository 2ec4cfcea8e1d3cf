version: 1
name: Example set
# Every eval that has results counts. With `mode: fixed`, a missing one is a warning.
mode: available
