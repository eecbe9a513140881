// The memory of the fullest GPU of a layout.

#pragma once

#include "evaluate/training/layer.hpp"

namespace railwright {

/// In bytes. Weights and gradients have 16 bits. The optimizer keeps three values of 32 bits for
/// each weight, divided among the GPUs that hold it.
struct GpuMemory {
  double weights = 0;
  double gradients = 0;
  double optimizer = 0;
  double activations = 0;
  Count recomputed_layers = 0;  ///< Of the most that a rank has, those worked out again whole.

  [[nodiscard]] double total() const { return weights + gradients + optimizer + activations; }
};

/// Under selective recomputation it takes as few whole layers as fit, or else all.
GpuMemory memory_of(const TrainingRun& run, const ParallelLayout& layout, const LayerShare& layer);

/// The weights that a rank of the pipeline works with, before any sharding.
struct RankWeights {
  double dense = 0;
  double experts = 0;  ///< Those that ep divides.
};
RankWeights weights_on(const TrainingRun& run, const ParallelLayout& layout,
                       const LayerShare& layer, Count rank);

/// The weights that the rank's optimizer updates.
double optimized_weights(const ParallelLayout& layout, const RankWeights& weights);

}  // namespace railwright
