// One run of a set of jobs.

#pragma once

#include <optional>
#include <vector>

#include "evaluate/simulation/schedule.hpp"

namespace railwright {

/// What one job did in one run of the solver. Transfer time is linear in the size of the message,
/// so one run serves every size.
struct JobTrial {
  Schedule schedule;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> unjoined;  ///< As in Traffic.
  std::vector<Bottleneck> bottlenecks;
  Count equally_busy = 0;
  std::vector<double> flow_ns_per_byte;  ///< Of a pattern.

  [[nodiscard]] double time_us(Count bytes, double step_factor = 1) const {
    return schedule.time_us(static_cast<double>(bytes), step_factor);
  }
};

struct JobVariant {
  const Ranks* ranks = nullptr;
  Algorithm algorithm = Algorithm::ring;

  auto operator<=>(const JobVariant&) const = default;
};

/// Runs jobs at once.
std::vector<JobTrial> run_trial(const RoutedFabric& fabric, const TrafficRules& rules,
                                const std::vector<JobVariant>& variants, const Control& control);

/// Runs like groups at once, as one job that waits for the slowest at each stage.
JobTrial run_in_step(const RoutedFabric& fabric, const TrafficRules& rules,
                     const std::vector<Ranks>& groups, Algorithm algorithm, const Control& control);

}  // namespace railwright
