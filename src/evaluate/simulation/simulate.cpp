// Runs each job's variants and sizes, and keeps the best.

#include "evaluate/simulation/simulate.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "evaluate/simulation/review.hpp"
#include "evaluate/simulation/trial.hpp"
#include "support/parallel.hpp"

namespace railwright {

RAILWRIGHT_NAMES(Operation, "all_reduce", "all_gather", "reduce_scatter", "broadcast", "alltoall",
                 "permutation", "incast", "flows", "sendrecv")
RAILWRIGHT_NAMES(Algorithm, "ring", "tree", "hierarchical", "direct", "sharp")

namespace {

using JobMix = std::vector<JobVariant>;

/// Runs each lineup of jobs once for every seed, and remembers the results.
class TrialCache {
 public:
  TrialCache(const RoutedFabric& fabric, const SimulationRequest& request, Routing routing,
             const Control& control)
      : fabric_(fabric), request_(request), routing_(routing), control_(control) {}

  void run(const std::vector<JobMix>& mixes, bool every_seed) {
    const std::size_t seeds = routing_ == Routing::ecmp && every_seed ? request_.seeds : 1;
    std::vector<std::pair<decltype(trials_)::iterator, std::size_t>> fresh;
    for (const JobMix& mix : mixes) {
      const auto place = trials_.try_emplace(mix).first;
      for (; place->second.size() < seeds; place->second.emplace_back())
        fresh.emplace_back(place, place->second.size());
    }
    // A thread costs more than a small trial, and each holds a copy of a large fabric's resources.
    const std::size_t resources = fabric_.capacities.size();
    const std::size_t threads = resources < 4096 ? 1 : resources < 1'000'000 ? 8 : 2;
    in_parallel(
        fresh.size(),
        [&](std::size_t index) {
          const std::size_t seed = fresh[index].second;
          auto& [mix, by_seed] = *fresh[index].first;
          const TrafficRules rules{routing_, request_.queue_pairs, request_.seed + seed,
                                   request_.seed, std::ssize(request_.jobs)};
          by_seed[seed] = run_trial(fabric_, rules, mix, control_);
        },
        threads);
  }

  /// One job's trials, the fastest at this size first.
  [[nodiscard]] std::vector<const JobTrial*> ranked(const JobMix& mix, std::size_t job,
                                                    Count bytes) const {
    std::vector<const JobTrial*> trials;
    for (const std::vector<JobTrial>& jobs : trials_.at(mix)) trials.push_back(&jobs[job]);
    std::ranges::stable_sort(trials, {},
                             [&](const JobTrial* trial) { return trial->time_us(bytes); });
    return trials;
  }

  [[nodiscard]] const JobTrial& median_alone(const JobVariant& variant, Count bytes) const {
    const std::vector<const JobTrial*> trials = ranked({variant}, 0, bytes);
    return *trials[trials.size() / 2];
  }

 private:
  const RoutedFabric& fabric_;
  const SimulationRequest& request_;
  Routing routing_;
  const Control& control_;
  std::map<JobMix, std::vector<std::vector<JobTrial>>> trials_;
};

std::vector<Count> sizes_of(const SimulationRequest& request) {
  Count listed_bytes = 0;
  for (const ListedFlow& flow : request.jobs.front().flows) listed_bytes += flow.bytes;
  if (listed_bytes > 0) return {listed_bytes};
  std::vector<Count> sizes = request.sizes;
  for (Count size = 1024; request.sizes.empty() && size <= Count{16} << 30U; size *= 4)
    sizes.push_back(size);
  return sizes;
}

/// A job's ways to run: the request's algorithm if its operation has it, otherwise all that it has.
JobMix variants_for(const Ranks& ranks, const SimulationRequest& request, bool sharp) {
  JobMix variants;
  for (const Algorithm algorithm : algorithms_of(ranks.operation)) {
    if (algorithm == request.algorithm) return {{&ranks, algorithm}};
    if (algorithm != Algorithm::sharp || sharp) variants.push_back({&ranks, algorithm});
  }
  return variants;
}

/// Those of one job's variants that are near enough to the best, at some size, for another hash to
/// make them win.
std::vector<JobMix> contenders_among(const RoutedFabric& fabric, const TrialCache& book,
                                     const std::vector<JobMix>& alone,
                                     const std::vector<Count>& sizes) {
  constexpr double near_enough = 1.3;
  std::vector<JobMix> contenders = alone;
  std::erase_if(contenders, [&](const JobMix& own) {
    return std::ranges::all_of(sizes, [&](Count bytes) {
      return std::ranges::any_of(alone, [&](const JobMix& other) {
        const JobVariant& rival = other.front();
        const JobTrial& trial = book.median_alone(rival, bytes);
        return !trial.unjoined && is_usual(fabric, *rival.ranks, rival.algorithm) &&
               near_enough * trial.time_us(bytes) <
                   book.median_alone(own.front(), bytes).time_us(bytes);
      });
    });
  });
  return contenders;
}

/// Each job's fastest variant with the fabric to itself. Jobs of one shape choose together, as a
/// library does that cannot see their paths.
JobMix choose_variants(const RoutedFabric& fabric, const TrialCache& book,
                       const std::map<std::size_t, JobMix>& workable, Count bytes) {
  const auto shape_of_job = [](const JobVariant& variant) {
    const Ranks& ranks = *variant.ranks;
    return std::tuple(ranks.operation, ranks.gpus, ranks.domains.size(), variant.algorithm);
  };
  std::map<decltype(shape_of_job({})), std::pair<double, int>> times;
  for (const auto& [job, variants] : workable) {
    for (const JobVariant& variant : variants) {
      auto& [sum, count] = times[shape_of_job(variant)];
      sum += book.median_alone(variant, bytes).time_us(bytes);
      ++count;
    }
  }
  JobMix mix;
  for (const auto& [job, variants] : workable) {
    mix.push_back(std::ranges::min(variants, {}, [&](const JobVariant& variant) {
      const auto [sum, count] = times.at(shape_of_job(variant));
      return std::pair(!is_usual(fabric, *variant.ranks, variant.algorithm), sum / count);
    }));
  }
  return mix;
}

/// The range of a row. At its fast end the library takes the best algorithm. At its slow end it
/// keeps to a ring, its steps are slow, and rack systems reach only their share. It is never
/// narrower than the usual error below, and the links' overhead above.
void add_range(SizeResult& row, const TrialCache& book, const JobMix& variants,
               const JobTrial& median, const Collectives& constants) {
  const Ranks& ranks = *variants.front().ranks;
  const double factor = constants.slow_step_factor;
  const double alone_us = book.median_alone({&ranks, row.algorithm}, row.bytes).time_us(row.bytes);
  double best_us = alone_us;
  double slow_us = median.time_us(row.bytes, factor);
  for (const JobVariant& variant : variants) {
    const JobTrial& trial = book.median_alone(variant, row.bytes);
    best_us = std::min(best_us, trial.time_us(row.bytes));
    if (variant.algorithm == Algorithm::ring)
      slow_us = std::max(slow_us, std::min(trial.time_us(row.bytes, factor), factor * row.time_us));
  }
  constexpr double usual_error = 0.15;
  double share = std::min(row.time_us / slow_us, 1 - usual_error);
  if (ranks.crosses_racks() && !is_pattern(ranks.operation))
    share =
        std::min(share, ranks.operation == Operation::alltoall ? constants.slow_racks_alltoall_share
                                                               : constants.slow_racks_share);
  row.low_busbw_gb_s = std::min(row.min_busbw_gb_s, row.busbw_gb_s * share);
  row.high_busbw_gb_s =
      std::max(row.max_busbw_gb_s,
               row.busbw_gb_s * std::max(alone_us / best_us, 1 / constants.fabric_efficiency));
}

void add_row(JobResult& result, const std::vector<const JobTrial*>& trials, Algorithm algorithm,
             Count bytes, bool is_largest) {
  const JobTrial& median = *trials[trials.size() / 2];
  const auto algbw = [&](const JobTrial& trial) {
    return static_cast<double>(bytes) / trial.time_us(bytes) / 1000;
  };
  const double factor = bus_factor(result.operation, result.gpus);
  result.results.push_back({bytes, algorithm, median.time_us(bytes), algbw(median),
                            factor * algbw(median), factor * algbw(*trials.back()),
                            factor * algbw(*trials.front())});
  if (!is_largest) return;
  result.bottlenecks = median.bottlenecks;
  result.equally_busy = median.equally_busy;
  result.method = median.schedule.method;
  result.method_why = median.schedule.method_why;
  std::vector<double> times;
  double rates = 0;
  for (const double ns_per_byte : median.flow_ns_per_byte) {
    Stage own = median.schedule.stages.front();
    own.ns_per_byte = ns_per_byte;
    rates += static_cast<double>(bytes) /
             times.emplace_back(own.time_us(static_cast<double>(bytes))) / 1000;
  }
  if (result.operation == Operation::flows) {
    result.flow_times_us = std::move(times);
  } else if (!times.empty()) {
    result.mean_flow_gb_s = rates / static_cast<double>(times.size());
  }
}

}  // namespace

double bus_factor(Operation operation, Count gpus) {
  if (operation == Operation::incast) return static_cast<double>(gpus - 1);
  if (operation == Operation::broadcast || operation == Operation::sendrecv ||
      is_pattern(operation))
    return 1;
  return (operation == Operation::all_reduce ? 2 : 1) * quotient(gpus - 1, gpus);
}

std::vector<Algorithm> algorithms_of(Operation operation) {
  if (operation == Operation::all_reduce)
    return {Algorithm::ring, Algorithm::tree, Algorithm::hierarchical, Algorithm::sharp};
  if (is_ring_collective(operation))
    return {Algorithm::ring, Algorithm::tree, Algorithm::hierarchical};
  if (operation == Operation::alltoall) return {Algorithm::direct, Algorithm::hierarchical};
  return {Algorithm::direct};
}

Simulation simulate(const Design& design, const SimulationRequest& request,
                    const Control& control) {
  require_sound_request(design, request);
  const Outage outage = outage_of(design, request.fail, control);
  control.begin("routing");
  const RoutedFabric fabric(design, outage, group_of_jobs(design, request.jobs));
  Simulation simulation{
      .platform = fabric.group.platform, .constants = fabric.constants, .failed = outage.causes};
  choose_routing(design, fabric.group, request, simulation);
  choose_reduction(fabric, request, simulation);
  std::vector<Ranks> jobs;
  jobs.reserve(request.jobs.size());
  for (const Job& job : request.jobs) jobs.emplace_back(fabric, job);
  review_jobs(fabric, jobs, simulation);

  // Each job takes the algorithm that is fastest with the fabric to itself. Then all run together.
  control.begin("solving");
  TrialCache book(fabric, request, simulation.routing, control);
  std::vector<JobMix> alone;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (simulation.jobs[job].partitioned) continue;
    for (const JobVariant& variant : variants_for(jobs[job], request, simulation.sharp))
      alone.push_back({variant});
  }
  const std::vector<Count> sizes = sizes_of(request);
  book.run(alone, false);
  if (jobs.size() == 1) book.run(contenders_among(fabric, book, alone, sizes), true);
  std::map<std::size_t, JobMix> workable;
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (simulation.jobs[job].partitioned) continue;
    std::pair<std::uint32_t, std::uint32_t> unjoined;
    for (const JobVariant& variant : variants_for(jobs[job], request, simulation.sharp)) {
      const JobTrial& trial = book.median_alone(variant, 1);
      if (!trial.unjoined) workable[job].push_back(variant);
      unjoined = trial.unjoined.value_or(unjoined);
    }
    if (workable.contains(job)) continue;
    mark_partitioned(
        simulation, job,
        Message("GPU {from} has no path to GPU {to}", fabric.name_of_gpu(unjoined.first),
                fabric.name_of_gpu(unjoined.second)));
  }

  for (const Count bytes : sizes) {
    const JobMix mix = choose_variants(fabric, book, workable, bytes);
    book.run({mix}, true);
    std::size_t place = 0;
    for (const auto& [job, variants] : workable) {
      const std::vector<const JobTrial*> trials = book.ranked(mix, place, bytes);
      JobResult& result = simulation.jobs[job];
      add_row(result, trials, mix[place].algorithm, bytes, bytes == std::ranges::max(sizes));
      add_range(result.results.back(), book, variants, *trials[trials.size() / 2],
                fabric.constants);
      ++place;
    }
  }
  return simulation;
}

}  // namespace railwright
