# A profile for multilingual base models. Categories without results are left out and the
# others rescaled, so it fits any drafted catalogue too.
version: 1
name: Multilingual base model
weights:
  knowledge: 0.14
  reasoning: 0.14
  commonsense: 0.14
  reading: 0.14
  math: 0.14
  code: 0.14
  language: 0.06
  translation: 0.06
  instruction: 0.04
aggregate: standard
# English's share of a category under --aggregate english_eval or english_category.
english_weights:
  knowledge: 0.5
  reasoning: 0.5
  commonsense: 0.5
  reading: 0.5
  math: 0.5
  language: 0.5
  translation: 0.5
