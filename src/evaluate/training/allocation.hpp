// The GPUs that a training job may use, and the order of its ranks on them.

#pragma once

#include <map>
#include <vector>

#include "evaluate/simulation/routed_fabric.hpp"
#include "evaluate/simulation/simulate.hpp"
#include "evaluate/training/layout.hpp"

namespace railwright {

/// Its GPUs are those of one RoutedFabric.
struct GpuAllocation {
  std::vector<std::vector<std::uint32_t>> domains;  ///< In the order of the nodes.
  std::map<Count, Count> domain_sizes;              ///< How many domains have each size.
  Count gpus = 0;                                   ///< How many of them the job has.
  Count node_gpus = 1;
  Count drained_nodes = 0;  ///< Left out, for having lost their power, their storage or a rail.
  Count parted_nodes = 0;   ///< Left out, for having no path to the others.
  /// Whether its size was nobody's choice, so that a layout need not use all of it.
  bool is_loose = false;

  /// The run of neighbouring ranks that is never split between domains. It is the longest that
  /// leaves enough GPUs, and holds whole tensor and expert groups if any does.
  [[nodiscard]] Count block_for(const ParallelLayout& layout) const;

  /// The GPU of each rank: the domains in order, each with as many whole blocks as it holds.
  [[nodiscard]] std::vector<std::uint32_t> place(Count ranks, Count block) const;
};

/// What a workload's `job` names: the group that it runs on, and its nodes or their count.
struct TrainingJob {
  TrainingJob(const Design& design, const std::string& text);

  GroupId group;  ///< Without a list of nodes, the one whose like nodes have the most FLOPS.
  Job listed;
  std::optional<Count> nodes;
};

/// Of a fabric that has fallen apart, it takes the largest part. Refuses a job that the group's
/// nodes cannot hold, or of which none is left.
GpuAllocation allocate_gpus(const RoutedFabric& fabric, const Outage& outage,
                            const TrainingJob& job);

/// The platform's facts. A pack that is older than its GPU's rates takes the built-in ones.
PlatformFacts rated_platform(const Design& design, const NodeGroup& group);

}  // namespace railwright
