# The language models that train predicts, with the dimensions of their published configurations.
format: 1
sources:
  model-configs:
    grade: second-hand
    title: The config.json that the model's maker publishes. The parameters that it gives match the published count
  llm-foundry:
    grade: vendor
    title: MosaicML's configurations and benchmarks of MPT
    url: https://github.com/mosaicml/llm-foundry

models:
  llama3-8b:
    name: Llama 3 8B
    aliases: [llama3.1-8b]
    layers: 32
    hidden: 4096
    heads: 32
    kv_heads: 8
    feed_forward: 14336
    vocabulary: 128256
    source: model-configs
  llama3-70b:
    extends: llama3-8b
    name: Llama 3 70B
    aliases: [llama3.1-70b, llama3.3-70b]
    layers: 80
    hidden: 8192
    heads: 64
    feed_forward: 28672
    source: model-configs
  llama3-405b:
    extends: llama3-8b
    name: Llama 3 405B
    aliases: [llama3.1-405b]
    layers: 126
    hidden: 16384
    heads: 128
    feed_forward: 53248
    source: model-configs
  mixtral-8x7b:
    name: Mixtral 8x7B
    layers: 32
    hidden: 4096
    heads: 32
    kv_heads: 8
    experts: 8
    active_experts: 2
    expert_width: 14336
    vocabulary: 32000
    source: model-configs
  mixtral-8x22b:
    extends: mixtral-8x7b
    name: Mixtral 8x22B
    layers: 56
    hidden: 6144
    heads: 48
    expert_width: 16384
    source: model-configs
  qwen3-32b:
    name: Qwen3 32B
    layers: 64
    hidden: 5120
    heads: 64
    kv_heads: 8
    head_size: 128
    feed_forward: 25600
    vocabulary: 151936
    source: model-configs
  qwen3-30b:
    name: Qwen3 30B-A3B
    layers: 48
    hidden: 2048
    heads: 32
    kv_heads: 4
    head_size: 128
    experts: 128
    active_experts: 8
    expert_width: 768
    vocabulary: 151936
    source: model-configs
  qwen3-235b:
    extends: qwen3-30b
    name: Qwen3 235B-A22B
    layers: 94
    hidden: 4096
    heads: 64
    expert_width: 1536
    source: model-configs
  deepseek-v3:
    name: DeepSeek-V3
    layers: 61
    prediction_layers: 1
    hidden: 7168
    heads: 128
    head_size: 192
    value_size: 128
    rotary_size: 64
    query_rank: 1536
    kv_rank: 512
    dense_layers: 3
    feed_forward: 18432
    experts: 256
    active_experts: 8
    expert_width: 2048
    shared_width: 2048
    vocabulary: 129280
    source: model-configs
  kimi-k2:
    extends: deepseek-v3
    name: Kimi K2
    prediction_layers: 0
    heads: 64
    dense_layers: 1
    experts: 384
    vocabulary: 163840
    source: model-configs
  gpt-oss-120b:
    name: gpt-oss 120B
    layers: 36
    hidden: 2880
    heads: 64
    kv_heads: 8
    head_size: 64
    window: 128
    window_layers: 18
    experts: 128
    active_experts: 4
    expert_width: 2880
    vocabulary: 201088
    source: model-configs
  gpt-neox-20b:
    name: GPT-NeoX 20B
    layers: 44
    hidden: 6144
    heads: 64
    feed_forward: 24576
    gated: false
    vocabulary: 50432
    source: model-configs
  mpt-7b:
    name: MPT 7B
    layers: 32
    hidden: 4096
    heads: 32
    feed_forward: 16384
    gated: false
    tied: true
    vocabulary: 50368
    source: llm-foundry
  mpt-13b:
    extends: mpt-7b
    name: MPT 13B
    layers: 40
    hidden: 5120
    heads: 40
    feed_forward: 20480
    source: llm-foundry
  mpt-30b:
    extends: mpt-7b
    name: MPT 30B
    layers: 48
    hidden: 7168
    heads: 56
    feed_forward: 28672
    source: llm-foundry
  mpt-70b:
    extends: mpt-7b
    name: MPT 70B
    layers: 80
    hidden: 8192
    heads: 64
    feed_forward: 32768
    source: llm-foundry
