# What predictions of training assume. A platform takes the entry for its gpu, or else any-gpu.
# docs/training-calibration.md sets the results beside the measured runs.
format: 1
sources:
  training-runs:
    grade: derived
    title: Fitted to published training runs, which the manual lists
  llama3-paper:
    grade: derived
    title: The Llama 3 Herd of Models, table 5. Its 419 stops of 16,384 H100 GPUs in 54 days, as yearly rates
    url: https://arxiv.org/abs/2407.21783
  hpn-paper:
    grade: derived
    title: Alibaba HPN (SIGCOMM 2024). Its monthly rates for links and leaf switches, as yearly ones
  huawei-optics:
    grade: second-hand
    title: Huawei's upper figure for the optical modules of AI clusters

training:
  any-gpu:
    name: Training on any other GPU
    best_multiply: 75%
    attention: 80%
    memory_efficiency: 85%
    reserved_gb: 4
    sustained: 84%
    activation_passes: 7
    kernel_us: 55
    expert_kernel_us: 385
    blocking_overlap: 76%
    background_overlap: 70%
    jitter: 1.5%
    source: training-runs
    sources: {best_multiply: unconfirmed, attention: unconfirmed, memory_efficiency: unconfirmed, reserved_gb: unconfirmed}
  training-h100:
    extends: any-gpu
    name: Training on H100
    gpu: H100
    calibrated: true
    best_multiply: 80%
    source: ml-engineering
  training-h200:
    extends: any-gpu
    name: Training on H200
    gpu: H200
    best_multiply: 80%
    source: ml-engineering
  training-b200:
    extends: any-gpu
    name: Training on B200
    gpu: B200
    calibrated: true
    best_multiply: 78%
    source: ml-engineering
  training-gb200:
    extends: any-gpu
    name: Training on GB200
    gpu: GB200
    calibrated: true
    best_multiply: 73%
    source: ml-engineering
  # Blackwell Ultra doubles the rate of attention's exponentials. Attention is taken to gain 35%.
  training-b300:
    extends: any-gpu
    name: Training on B300
    gpu: B300
    calibrated: true
    best_multiply: 79%
    attention: 108%
    source: ml-engineering
    sources: {attention: unconfirmed}
  training-gb300:
    extends: training-b300
    name: Training on GB300
    gpu: GB300
    best_multiply: 79%
    source: unconfirmed
  training-mi300x:
    extends: any-gpu
    name: Training on MI300X
    gpu: MI300X
    best_multiply: 51%
    source: ml-engineering
  training-mi325x:
    extends: any-gpu
    name: Training on MI325X
    gpu: MI325X
    best_multiply: 60%
    source: ml-engineering
  training-mi355x:
    extends: any-gpu
    name: Training on MI355X
    gpu: MI355X
    best_multiply: 63%  # The measured 1,565 TFLOPS over the peak of 2,500.
    source: derived

# Each rate is the share of such things that fail in a year. The first entry counts, so yours does.
failures:
  failure-rates:
    name: Published failure rates
    gpu: 9.1%
    host: 6.5%
    adapter: 0.29%
    link: 0.68%
    switch: 0.61%
    module: 0.4%
    restart: 5 min
    source: llama3-paper
    sources: {link: hpn-paper, switch: hpn-paper, module: huawei-optics, restart: unconfirmed}
