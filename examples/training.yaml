# 2,048 GPUs for training Llama 3 70B. The figures under cost only show the keys: give your own.
platform: dgx-h100
nodes: 256
site: {typical_load: 80%}
workload:
  model: llama3-70b
  batch: 2048
  sequence: 8192
  precision: fp8
  tokens: 15T
cost: {years: 4, pue: 1.3, energy_per_kwh: 0.1, utilization: 90%, rack_per_month: 1000}
