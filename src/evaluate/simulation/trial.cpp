// Solves the stages of jobs that run at once.

#include "evaluate/simulation/trial.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "evaluate/flows/solver.hpp"

namespace railwright {
namespace {

/// Up to this many flows, the rates are made fair again each time that one ends.
constexpr std::uint32_t max_exact_flows = 10'000;
constexpr double coarse_grain = 0.01;

/// Jobs whose flows have been routed and solved.
class SolvedJobs {
 public:
  SolvedJobs(const RoutedFabric& fabric, const TrafficRules& rules,
             const std::vector<JobVariant>& variants, const Control& control)
      : traffic_(fabric, rules) {
    for (const auto& [ranks, algorithm] : variants) {
      control.poll();
      trials.push_back({add_flows(*ranks, algorithm)});
      trials.back().unjoined = std::exchange(traffic_.unjoined, std::nullopt);
    }
    exact = traffic_.problem.flows() <= max_exact_flows;
    times = finish_times(traffic_.problem, exact ? 0 : coarse_grain, control);
    std::uint32_t flow = 0;
    for (JobTrial& trial : trials) {
      for (Stage& stage : trial.schedule.stages) {
        for (; flow < stage.end_flow; ++flow)
          stage.ns_per_byte = std::max(stage.ns_per_byte, times[flow]);
      }
    }
    const FlowProblem& problem = traffic_.problem;
    seen_by_.resize(problem.resources());
    whole_times_.resize(problem.resources());
    for (flow = 0; flow < problem.flows(); ++flow) {
      latest_ = std::max(latest_, times[flow]);
      for (const Demand& demand : problem.demands_of(flow))
        whole_times_[demand.resource] +=
            demand.weight * problem.sizes[flow] / problem.capacities[demand.resource];
    }
  }

  /// Names the busiest resources of those of these flows that end last.
  void name_bottlenecks(std::uint32_t first_flow, std::uint32_t end_flow, JobTrial& trial) {
    constexpr double alike = 0.99;
    constexpr std::size_t max_named = 3;
    if (first_flow == end_flow) return;
    const double last = *std::max_element(times.begin() + first_flow, times.begin() + end_flow);
    // A resource is no busier than with all that ever crosses it, which rules most of them out.
    std::vector<std::uint32_t> used;
    used.reserve(whole_times_.size());
    for (std::uint32_t flow = first_flow; flow < end_flow; ++flow) {
      if (times[flow] < alike * last) continue;
      for (const Demand& demand : traffic_.problem.demands_of(flow)) {
        if (std::exchange(seen_by_[demand.resource], end_flow) != end_flow)
          used.push_back(demand.resource);
      }
    }
    const auto bound = [&](std::uint32_t resource) { return whole_times_[resource]; };
    std::vector<std::pair<double, std::uint32_t>> busy;
    double most = busy_time(std::ranges::max(used, {}, bound), last);
    for (const std::uint32_t resource : used) {
      if (bound(resource) >= alike * most)
        most = std::max(most, busy.emplace_back(busy_time(resource, last), resource).first);
    }
    std::erase_if(busy, [&](const auto& one) { return one.first < alike * most; });
    trial.equally_busy = std::ssize(busy);
    const auto named = std::ranges::next(busy.begin(), max_named, busy.end());
    std::ranges::partial_sort(busy, named, {}, [&](const auto& one) {
      return std::pair(-static_cast<float>(one.first), traffic_.resources[one.second]);
    });
    for (const auto& [time, resource] : std::span(busy.begin(), named))
      trial.bottlenecks.push_back(
          {traffic_.name_of_resource(resource), std::min(1.0, time / last)});
  }

  std::vector<JobTrial> trials;
  std::vector<double> times;  ///< By flow.
  bool exact = true;

 private:
  struct Load {
    std::uint32_t flow = 0;
    float weight = 0;
  };

  Schedule add_flows(const Ranks& ranks, Algorithm algorithm) {
    if (is_ring_collective(ranks.operation)) return add_collective(traffic_, ranks, algorithm);
    if (ranks.operation == Operation::alltoall) return add_alltoall(traffic_, ranks, algorithm);
    return is_pattern(ranks.operation) ? add_pattern(traffic_, ranks)
                                       : add_sendrecv(traffic_, ranks);
  }

  void index_loads() {
    const FlowProblem& problem = traffic_.problem;
    starts_.assign(problem.resources() + 2, 0);
    for (const Demand& demand : problem.demands) ++starts_[demand.resource + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    loads_.resize(problem.demands.size());
    for (std::uint32_t flow = 0; flow < problem.flows(); ++flow) {
      for (const Demand& demand : problem.demands_of(flow)) {
        loads_[starts_[demand.resource + 1]++] = {flow, demand.weight};
      }
    }
  }

  /// For how long a resource would be full with all that crosses it until `end`. A flow that runs
  /// past then is taken at its mean rate.
  [[nodiscard]] double busy_time(std::uint32_t resource, double end) {
    if (end >= latest_) return whole_times_[resource];
    if (starts_.empty()) index_loads();
    const FlowProblem& problem = traffic_.problem;
    double sent = 0;
    for (std::uint32_t place = starts_[resource]; place < starts_[resource + 1]; ++place) {
      const auto [flow, weight] = loads_[place];
      sent += weight * problem.sizes[flow] * std::min(1.0, end / times[flow]);
    }
    return sent / problem.capacities[resource];
  }

  Traffic traffic_;
  double latest_ = 0;                  ///< When the last flow ends.
  std::vector<std::uint32_t> starts_;  ///< By resource, into loads_.
  std::vector<Load> loads_;
  std::vector<double> whole_times_;     ///< By resource: for all that crosses it.
  std::vector<std::uint32_t> seen_by_;  ///< By resource: the end of the last job that listed it.
};

}  // namespace

std::vector<JobTrial> run_trial(const RoutedFabric& fabric, const TrafficRules& rules,
                                const std::vector<JobVariant>& variants, const Control& control) {
  SolvedJobs solved(fabric, rules, variants, control);
  std::uint32_t end = 0;
  for (std::size_t index = 0; index < variants.size(); ++index) {
    JobTrial& trial = solved.trials[index];
    const std::uint32_t first = std::exchange(end, trial.schedule.stages.back().end_flow);
    solved.name_bottlenecks(first, end, trial);
    if (is_pattern(variants[index].ranks->operation))
      trial.flow_ns_per_byte.assign(solved.times.begin() + first, solved.times.begin() + end);
    if (trial.schedule.method_why.empty()) {
      trial.schedule.method_why = "every transfer was routed and solved";
      if (solved.times.size() > crowd_of_flows) {
        trial.schedule.method_why +=
            ", with rates held until a few percent of the flows have ended";
      } else if (!solved.exact) {
        trial.schedule.method_why +=
            fmt::format(", with rates held for {}% of the time run", 100 * coarse_grain);
      }
    } else if (rules.routing == Routing::ecmp) {
      trial.schedule.method_why += "; the hash's imbalance is drawn for each link";
    }
  }
  return std::move(solved.trials);
}

JobTrial run_in_step(const RoutedFabric& fabric, const TrafficRules& rules,
                     const std::vector<Ranks>& groups, Algorithm algorithm,
                     const Control& control) {
  std::vector<JobVariant> variants;
  variants.reserve(groups.size());
  for (const Ranks& ranks : groups) variants.push_back({&ranks, algorithm});
  SolvedJobs solved(fabric, rules, variants, control);
  JobTrial slowest = solved.trials.front();
  for (const JobTrial& trial : solved.trials) {
    if (!slowest.unjoined) slowest.unjoined = trial.unjoined;
    for (std::size_t index = 0; index < trial.schedule.stages.size(); ++index) {
      for (const auto figure : {&Stage::fill_us, &Stage::chain_us, &Stage::ns_per_byte}) {
        double& most = slowest.schedule.stages[index].*figure;
        most = std::max(most, trial.schedule.stages[index].*figure);
      }
    }
  }
  solved.name_bottlenecks(0, static_cast<std::uint32_t>(solved.times.size()), slowest);
  return slowest;
}

}  // namespace railwright
