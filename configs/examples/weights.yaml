version: 1
name: Example weights
weights:
  reading: 0.5
  math: 0.25
  code: 0.25
aggregate: standard
# English's share of a category under --aggregate english_eval or english_category.
english_weights:
  reading: 0.75
