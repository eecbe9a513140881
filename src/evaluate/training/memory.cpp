// Counts the weights, states and activations on the ranks of a pipeline.

#include "evaluate/training/memory.hpp"

#include <algorithm>
#include <cmath>

namespace railwright {
namespace {

constexpr double weight_bytes = 2;
constexpr double optimizer_bytes = 12;

Count layers_on(const TrainingRun& run, Count pp, Count rank) {
  const StageLayers layers(run.model.trained_layers(), pp);
  return rank == pp - 1 ? layers.last : rank == 0 ? layers.first : layers.most;
}

/// The micro-batches whose activations a rank holds at once, under the schedule that alternates
/// forward and backward passes (Narayanan and others, 2021).
double in_flight(const TrainingRun& run, const ParallelLayout& layout, Count rank) {
  const Count later = layout.pp - rank - 1;
  const Count chunks = layout.vp == 1 ? later + 1 : (2 * later) + ((layout.vp - 1) * layout.pp) + 1;
  return std::min(quotient(chunks, layout.vp),
                  static_cast<double>(layout.micro_batches(run.batch)));
}

/// With `whole` of every `most` layers recomputed.
GpuMemory memory_on(const TrainingRun& run, const ParallelLayout& layout, const LayerShare& layer,
                    Count rank, double whole) {
  const RankWeights own = weights_on(run, layout, layer, rank);
  const double optimized = optimized_weights(layout, own);
  GpuMemory memory{.optimizer = optimizer_bytes * optimized};
  memory.weights = memory.gradients = weight_bytes * (own.dense + own.experts);
  if (layout.fsdp > 1) {
    // Two layers are gathered at a time, and one's gradients wait to be scattered.
    const double gathered = layer.parameters + layer.expert_parameters;
    memory.weights = weight_bytes * (optimized + (2 * gathered));
    memory.gradients = weight_bytes * (optimized + gathered);
  }
  const double kept = layout.recompute == Recompute::none
                          ? layer.kept_bytes
                          : std::lerp(layer.selective_bytes, layer.input_bytes, whole);
  memory.activations =
      (in_flight(run, layout, rank) * static_cast<double>(layers_on(run, layout.pp, rank)) * kept) +
      (layout.recompute == Recompute::none ? 0 : layer.kept_bytes) +
      (rank == layout.pp - 1 ? layer.logit_bytes : 0);
  return memory;
}

}  // namespace

RankWeights weights_on(const TrainingRun& run, const ParallelLayout& layout,
                       const LayerShare& layer, Count rank) {
  const auto layers = static_cast<double>(layers_on(run, layout.pp, rank));
  const int ends = (rank == 0 ? 1 : 0) + (rank == layout.pp - 1 ? 1 : 0);
  return {(layers * layer.parameters) +
              ((run.model.tied ? std::min(ends, 1) : ends) * layer.embedding_parameters),
          layers * layer.expert_parameters};
}

double optimized_weights(const ParallelLayout& layout, const RankWeights& weights) {
  const auto sharers = [&](const RankGroups& copies) {
    return static_cast<double>(layout.fsdp > 1 ? layout.shards_among(copies) : copies.size);
  };
  return (weights.dense / sharers(layout.replicas())) +
         (weights.experts / sharers(layout.expert_replicas()));
}

GpuMemory memory_of(const TrainingRun& run, const ParallelLayout& layout, const LayerShare& layer) {
  const Count most = ceil_div(run.model.trained_layers(), layout.pp);
  // Later ranks hold less than the second, but for the last, which has the logits.
  const auto fullest = [&](Count whole) {
    GpuMemory memory;
    for (const Count rank : {Count{0}, std::min<Count>(1, layout.pp - 1), layout.pp - 1}) {
      const GpuMemory own = memory_on(run, layout, layer, rank, quotient(whole, most));
      if (own.total() > memory.total()) memory = own;
    }
    memory.recomputed_layers = whole;
    return memory;
  };
  const auto overflows = [&](Count whole) { return fullest(whole).total() > run.usable_bytes; };
  if (layout.recompute == Recompute::none) return fullest(0);
  if (layout.recompute == Recompute::full || overflows(most)) return fullest(most);
  return fullest(overflows(0) ? largest_passing(0, most, 1, overflows) + 1 : 0);
}

}  // namespace railwright
