// A training run, and the ways to divide it among GPUs.

#pragma once

#include <string>

#include "model/catalog/training.hpp"
#include "model/workload.hpp"
#include "support/diagnostics/message.hpp"

namespace railwright {

/// GPU makers count memory in these, and call them GB.
constexpr double gpu_gigabyte = 0x1p30;

/// What is trained, and on what kind of GPU.
struct TrainingRun {
  Transformer model;
  Count batch = 1;
  Count sequence = 1;
  Precision precision = Precision::bf16;

  TrainingConstants constants;
  double bf16_flops = 0;  ///< The dense peak.
  double peak_flops = 0;  ///< The same, at the run's precision.
  double memory_bytes_s = 0;
  double usable_bytes = 0;  ///< Of one GPU's memory.
};

/// Sets of ranks that exchange data: each has `size` members, `stride` apart.
struct RankGroups {
  Count stride = 1;
  Count size = 1;

  auto operator<=>(const RankGroups&) const = default;
};

/// Ranks are numbered with the tensor group innermost, then context, data and the pipeline. An
/// expert group is neighbouring ranks of one stage, whatever they are to attention.
struct ParallelLayout : Degrees<Count> {
  Count dp = 1;
  Recompute recompute = Recompute::none;

  [[nodiscard]] Count stage_gpus() const { return tp * cp * dp; }
  [[nodiscard]] Count gpus() const { return stage_gpus() * pp; }
  [[nodiscard]] Count micro_batches(Count batch) const { return batch / (dp * micro_batch); }

  /// The ranks that hold the same weights, and those that hold the same experts.
  [[nodiscard]] RankGroups replicas() const { return {tp, cp * dp}; }
  [[nodiscard]] RankGroups expert_replicas() const { return {ep, stage_gpus() / ep}; }
  /// How many of such replicas share one copy.
  [[nodiscard]] Count shards_among(const RankGroups& copies) const;
};

/// Why a layout cannot run, in the order in which that is tested.
enum class LayoutFault : std::uint8_t {
  heads,
  kv_heads,
  sequence,
  experts,
  stages,
  virtual_stages,
  gpus,
  batch,
  expert_groups,
  shards,
  micro_batches,
  memory,
  none,
};

/// The first rule of division that the layout breaks. It does not look at the GPUs or their memory.
LayoutFault division_fault(const TrainingRun& run, const ParallelLayout& layout);

/// The words for a fault of division, on a job of so many GPUs.
Message division_message(const TrainingRun& run, const ParallelLayout& layout, LayoutFault fault,
                         Count gpus);

/// "tp 8, pp 16, vp 4, dp 64, micro_batch 1": the degrees that divide anything.
std::string layout_text(const ParallelLayout& layout);

/// The layers on the ranks of a pipeline. Where they do not divide, the last rank and then the
/// first take one fewer, since those also hold the output layer and the embedding.
struct StageLayers {
  StageLayers(Count layers, Count pp);

  Count most;
  Count first;
  Count last;
};

}  // namespace railwright
