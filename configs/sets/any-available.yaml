version: 1
name: Any available
mode: available
notes:
  - Every eval of the catalogue that has results counts. List names under `exclude` to drop some.
