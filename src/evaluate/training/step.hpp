// What one step of training computes and exchanges, and how long that takes.

#pragma once

#include <array>
#include <vector>

#include "evaluate/simulation/simulate.hpp"
#include "evaluate/training/memory.hpp"

namespace railwright {

/// What a step's time goes to. Those from `tensor` to `data` are waits for an exchange.
enum class StepCause : std::uint8_t {
  compute,
  recompute,
  bubble,
  tensor,
  context,
  expert,
  pipeline,
  sharding,
  data,
  optimizer,
  stragglers,
};
template <>
const std::vector<std::string>& names_of<StepCause>();

/// A collective that every group of one kind runs at the same time, many times in a step.
struct Exchange {
  StepCause cause = StepCause::tensor;
  /// An all_gather also stands for the reduce_scatters, which are the same flows backwards.
  Operation operation = Operation::all_gather;
  RankGroups groups;
  double bytes = 0;  ///< Of one call, as nccl-tests counts them.
  double calls = 0;  ///< In a step, on the slowest rank.
  int copies = 1;    ///< Of each token in an alltoall. Those for one domain cross the fabric once.

  // A FabricTimer sets these.
  double call_s = 0;
  bool crosses_fabric = false;

  /// What one GPU sends in a step.
  [[nodiscard]] double sent_bytes() const {
    return calls * bytes * bus_factor(operation, groups.size);
  }
};

/// The work of the slowest rank of a pipeline.
struct StepWork {
  StepWork(const TrainingRun& run, const ParallelLayout& given, const LayerShare& layer,
           const GpuMemory& memory);

  ParallelLayout layout;
  double micro_batches;
  /// For how many micro-batches' time a rank waits while the pipeline fills and drains.
  double bubble = 0;
  // For one micro-batch.
  double compute_s = 0;
  double recompute_s = 0;
  double attention_s = 0;

  double optimizer_s = 0;
  std::vector<Exchange> exchanges;
};

struct StepTime {
  std::array<double, 11> by_cause{};  ///< In seconds, by StepCause.

  [[nodiscard]] double& operator[](StepCause cause) { return by_cause.at(index_of(cause)); }
  [[nodiscard]] double operator[](StepCause cause) const { return by_cause.at(index_of(cause)); }
  [[nodiscard]] double total() const;
};

/// Overlaps the timed exchanges with the arithmetic, as frameworks do.
StepTime time_step(const TrainingConstants& constants, const StepWork& work);

}  // namespace railwright
