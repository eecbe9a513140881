// One design in the figures that designs are compared on.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "evaluate/cost/prices.hpp"
#include "evaluate/resilience/analysis.hpp"
#include "evaluate/training/training.hpp"
#include "model/figures/summary.hpp"
#include "support/files/yaml_value.hpp"
#include "support/json.hpp"

namespace railwright {

/// What designs are ranked and constrained on. Counts are of all four fabrics, and bandwidth and
/// failures are of the compute fabric.
struct Metrics {
  Summary summary;
  std::optional<Costs> costs;
  std::map<std::string, Count> unpriced;  ///< The quantity of each part that the costs leave out.
  Bisection bisection;
  double gpu_gbps =
      0;  ///< From each GPU to any other, all at once. 0 where the rails are not joined.
  double oversubscription = 1;
  std::optional<double> core_oversubscription;  ///< At the spines, where there are cores.
  Impact switch_failure;
  std::optional<Ownership> ownership;
  std::optional<OwnTraining> training;  ///< Where the design has a workload, once it is predicted.

  /// 0 where the workload cannot run.
  [[nodiscard]] double tokens_per_s() const {
    return training && training->training ? training->training->tokens_per_s() : 0;
  }
  /// What designs are ranked on: the cost of ownership, or else the bill's, for a steady token a
  /// second. Absent without prices or a workload that runs.
  [[nodiscard]] std::optional<double> cost_for_speed() const;
};

/// The size at which scorecards predict collectives.
constexpr Count scorecard_bytes = Count{8} << 30U;

/// One design in figures. It outlives the design.
struct Scorecard {
  std::string name;
  // The spec that gives this design again. They are left for the caller, who knows it.
  YamlValue spec;
  Json spec_json;
  std::vector<KeyChange> changes;  ///< What a search set in the spec that it was given.
  Metrics metrics;

  // Of the compute fabric.
  std::string platform;
  Protocol protocol = Protocol::infiniband;
  std::string leaf;
  Layout layout = Layout::rail_optimized;
  int planes = 1;
  MediaPolicy media = MediaPolicy::any;
  Count adapters = 0;
  std::array<Count, 3> tiers{};  ///< Leaves, spines, and all above those.

  bool predicted = false;  ///< Whether the fields of this group are set.
  int max_switch_hops = 0;
  std::optional<double> latency_ns;
  std::string routing;
  std::optional<double> all_reduce_gb_s;  ///< Bus bandwidth; empty where it cannot be predicted.
  std::optional<double> alltoall_gb_s;
  /// The slowest all_reduce of so many interleaved groups that run at once, as a training run's do.
  std::optional<double> strided_gb_s;
  int strided_groups = 0;
  std::string worst_failure;  ///< Of any single thing but a whole plane, by its name for --fail.
  Impact worst_impact;

  Count cables = 0;
  std::vector<std::string> warnings;  ///< Their codes.
  bool power_is_estimated = false;  ///< The catalog lacks a rating that the network's power needs.
};

Scorecard score(const Design& design, std::string name, const Control& control = {});

/// The same without a name or what is predicted, which costs more than making the design.
Scorecard brief_score(const Design& design);

/// Predicts the design's workload, if it has one.
void add_training(const Design& design, const Control& control, Scorecard& card);

}  // namespace railwright
