# A whole catalogue in one file, for the invented results in examples/scores.csv.
version: 1
name: Example catalogue
evals:
  - name: belebele
    category: reading
    match: {regex: 'belebele_.+'}
    metric: acc
    metric_filter: none
    shots: 5
    score: {scale: 1}
    normalize:
      min: 0.25
      max: 1
      basis: uniform_choice
      note: Each question has four choices, so guessing scores 0.
  - name: gsm8k
    category: math
    match: {name: gsm8k}
    metric: exact_match
    metric_filter: strict-match
    shots: 5
    score: {scale: 1}
  - name: mbpp
    category: code
    match: {name: mbpp}
    metric: pass_at_1
    metric_filter: none
    shots: 3
    score: {scale: 1}
languages:
  - scope: single
    language: eng_Latn
    tasks: [belebele_eng_Latn, gsm8k, mbpp]
  - scope: single
    language: fra_Latn
    tasks: [belebele_fra_Latn]
