// The time of a step's exchanges: estimated for screening, or routed over the real links.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "evaluate/simulation/trial.hpp"
#include "evaluate/training/allocation.hpp"
#include "evaluate/training/step.hpp"

namespace railwright {

/// Many layouts share their groups, so it keeps what it has routed. All that it is given must
/// outlive it.
class FabricTimer {
 public:
  FabricTimer(const RoutedFabric& fabric, const GpuAllocation& allocation,
              const TrafficRules& rules, bool sharp, const Control& control);

  /// Times each exchange as on a fabric that never blocks. No link is looked at.
  void estimate(StepWork& work) const;

  /// The same, but with the routed time where that is known. Returns whether it is known for all.
  bool recall(StepWork& work) const;

  /// Routes every group of each exchange at once. A call with no path takes for ever.
  void route(StepWork& work);

  /// How a routed exchange runs.
  struct Route {
    Algorithm algorithm = Algorithm::ring;
    const JobTrial* trial = nullptr;  ///< Under ECMP, that of the median hash.
    double call_s = 0;
  };
  [[nodiscard]] Route route_of(const ParallelLayout& layout, const Exchange& exchange) const;

  /// The effort so far: the GPUs of all runs of the solver, added up.
  [[nodiscard]] Count routed_gpus() const { return routed_gpus_; }

 private:
  struct Pattern {
    Count ranks = 0;
    Count block = 0;
    Operation operation = Operation::all_gather;
    RankGroups groups;
    int copies = 1;

    auto operator<=>(const Pattern&) const = default;

    [[nodiscard]] Count members_in_domain() const;
    [[nodiscard]] double fabric_share() const;
  };
  struct Routed {
    bool crosses_fabric = false;
    std::map<Algorithm, std::vector<JobTrial>> trials;  ///< For each hash.
  };

  [[nodiscard]] static Pattern pattern_of(const ParallelLayout& layout, Count block,
                                          const Exchange& exchange);
  [[nodiscard]] double estimate_us(const Pattern& pattern, double bytes) const;
  [[nodiscard]] static Route fastest(const Routed& routed, double bytes);
  Routed solve(const Pattern& pattern);

  const RoutedFabric& fabric_;
  const GpuAllocation& allocation_;
  TrafficRules rules_;
  bool sharp_;
  const Control& control_;
  double scale_up_gb_s_ = 0;  ///< Out of one GPU.
  double endpoint_gb_s_ = 0;
  std::map<Pattern, Routed> routed_;
  Count routed_gpus_ = 0;
};

}  // namespace railwright
