# For the invented results in examples/runs:
#   quickdash aggregate examples/runs --metrics configs/examples/aggregated-metrics.yaml
- name: knowledge
  method: average
  metrics:
    - data_name: mmlu
      metric_names: [acc]
    - data_name: arc_easy
      metric_names: [acc, acc_norm]

- name: commonsense
  method: average
  metrics:
    - data_name: hellaswag
      metric_names: [acc_norm]
    - data_name: piqa
      metric_names: [acc_norm]

- name: math and code
  method: weighted_average
  metrics:
    - data_name: gsm8k
      metric_names: [exact_match]
      filter: strict-match # GSM8K is scored under two filters, so name one.
      weight: 2
    - data_name: humaneval
      metric_names: [pass@1]
      weight: 1
    - data_name: mbpp
      metric_names: [pass_at_1]
      weight: 1

- name: weakest language
  method: minimum
  metrics:
    - data_name: belebele_eng_Latn
      metric_names: [acc]
    - data_name: belebele_deu_Latn
      metric_names: [acc]
    - data_name: belebele_fin_Latn
      metric_names: [acc]
    - data_name: belebele_fra_Latn
      metric_names: [acc]
