// Estimates an exchange in closed form, or runs its groups through the solver.

#include "evaluate/training/fabric_timer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/parallel.hpp"

namespace railwright {
namespace {

constexpr std::size_t hashes_tried = 3;

std::vector<Ranks> groups_on(const RoutedFabric& fabric, const std::vector<std::uint32_t>& order,
                             Operation operation, const RankGroups& groups) {
  std::vector<Ranks> all;
  all.reserve(order.size() / static_cast<std::size_t>(groups.size));
  std::vector<std::uint32_t> members(static_cast<std::size_t>(groups.size));
  for (Count span = 0; span < std::ssize(order); span += groups.stride * groups.size) {
    for (Count first = span; first < span + groups.stride; ++first) {
      for (Count member = 0; member < groups.size; ++member)
        members[member] = order[first + (member * groups.stride)];
      all.emplace_back(fabric, operation, members);
    }
  }
  return all;
}

}  // namespace

FabricTimer::FabricTimer(const RoutedFabric& fabric, const GpuAllocation& allocation,
                         const TrafficRules& rules, bool sharp, const Control& control)
    : fabric_(fabric), allocation_(allocation), rules_(rules), sharp_(sharp), control_(control) {
  for (const std::vector<std::uint32_t>& domain : allocation.domains) {
    const std::uint32_t gpu = domain.front();
    double gb_s = 0;
    for (const GpuPorts::Lane& lane : fabric.ports.lanes_of(fabric.ports.endpoint_of(gpu)))
      gb_s += fabric.gb_s_of(lane.gbps);
    endpoint_gb_s_ = std::max(endpoint_gb_s_, gb_s);
    scale_up_gb_s_ =
        std::max(scale_up_gb_s_, fabric.capacities[fabric.gpu_resource(gpu, RoutedFabric::out)]);
  }
}

Count FabricTimer::Pattern::members_in_domain() const {
  const Count span = groups.stride * groups.size;
  if (span > block) return std::max<Count>(block / groups.stride, 1);
  return block % span == 0 ? groups.size : ceil_div(groups.size, 2);
}

// A token goes to a domain with a share p of the experts unless all of its k choices miss it.
double FabricTimer::Pattern::fabric_share() const {
  const double near = quotient(members_in_domain(), groups.size);
  return copies > 1 ? (1 - std::pow(1 - near, copies)) / (copies * near) : 1;
}

FabricTimer::Pattern FabricTimer::pattern_of(const ParallelLayout& layout, Count block,
                                             const Exchange& exchange) {
  return {layout.gpus(), block, exchange.operation, exchange.groups, exchange.copies};
}

double FabricTimer::estimate_us(const Pattern& pattern, double bytes) const {
  const auto size = static_cast<double>(pattern.groups.size);
  const auto near = static_cast<double>(pattern.members_in_domain());
  const double domains = size / near;
  const double step_us = fabric_.constants.step_us;
  const double message_us = fabric_.constants.message_us;
  // In nanoseconds for a byte from each GPU.
  const double inside = 1 / scale_up_gb_s_;
  const double across =
      domains > 1 ? quotient(fabric_.ports.gpus, fabric_.ports.per_node) / endpoint_gb_s_ : 0;
  const auto stage_us = [&](double fill_us, double chain_us, double ns_per_byte) {
    return Stage{0, fill_us, chain_us, ns_per_byte}.time_us(bytes);
  };
  if (pattern.operation == Operation::sendrecv)
    return stage_us(0, step_us, domains > 1 ? across : inside);
  if (pattern.operation == Operation::alltoall)
    return stage_us(step_us * std::log2(size), message_us * (near + domains - 2),
                    std::max((1 - (1 / domains)) * pattern.fabric_share() * across,
                             (near - 1) / size * inside));
  const double passes = pattern.operation == Operation::all_reduce ? 2 : 1;
  const double ring_us =
      stage_us(step_us, passes * step_us * (size - 1),
               passes * (1 - (1 / size)) * std::max(across / near, near > 1 ? inside : 0));
  const double staged_us =
      stage_us(step_us * std::log2(domains), 0, (1 - (1 / domains)) * across / near) +
      stage_us(std::max(step_us * std::log2(near), message_us * (near - 1)), 0,
               (1 - (1 / near)) * inside);
  return std::min(ring_us, passes * staged_us);
}

void FabricTimer::estimate(StepWork& work) const {
  const Count block = allocation_.block_for(work.layout);
  for (Exchange& exchange : work.exchanges) {
    const Pattern pattern = pattern_of(work.layout, block, exchange);
    exchange.call_s = estimate_us(pattern, exchange.bytes) / 1e6;
    exchange.crosses_fabric = pattern.members_in_domain() < exchange.groups.size;
  }
}

bool FabricTimer::recall(StepWork& work) const {
  estimate(work);
  const Count block = allocation_.block_for(work.layout);
  bool known = true;
  for (Exchange& exchange : work.exchanges) {
    const auto found = routed_.find(pattern_of(work.layout, block, exchange));
    if (found == routed_.end()) {
      known = false;
      continue;
    }
    exchange.call_s = fastest(found->second, exchange.bytes).call_s;
    exchange.crosses_fabric = found->second.crosses_fabric;
  }
  return known;
}

void FabricTimer::route(StepWork& work) {
  const Count block = allocation_.block_for(work.layout);
  for (const Exchange& exchange : work.exchanges) {
    const Pattern pattern = pattern_of(work.layout, block, exchange);
    if (!routed_.contains(pattern)) routed_.emplace(pattern, solve(pattern));
  }
  recall(work);
}

FabricTimer::Route FabricTimer::route_of(const ParallelLayout& layout,
                                         const Exchange& exchange) const {
  return fastest(routed_.at(pattern_of(layout, allocation_.block_for(layout), exchange)),
                 exchange.bytes);
}

FabricTimer::Route FabricTimer::fastest(const Routed& routed, double bytes) {
  Route best;
  for (const auto& [algorithm, trials] : routed.trials) {
    std::vector<Route> by_hash;
    for (const JobTrial& trial : trials)
      by_hash.push_back({algorithm, &trial,
                         trial.unjoined ? std::numeric_limits<double>::infinity()
                                        : trial.schedule.time_us(bytes) / 1e6});
    std::ranges::stable_sort(by_hash, {}, &Route::call_s);
    const Route& median = by_hash[by_hash.size() / 2];
    if (best.trial == nullptr || median.call_s < best.call_s) best = median;
  }
  return best;
}

FabricTimer::Routed FabricTimer::solve(const Pattern& pattern) {
  const std::vector<Ranks> groups = groups_on(
      fabric_, allocation_.place(pattern.ranks, pattern.block), pattern.operation, pattern.groups);
  Routed routed{
      std::ranges::any_of(groups, [](const Ranks& one) { return one.domains.size() > 1; })};
  const std::size_t hashes =
      routed.crosses_fabric && rules_.routing == Routing::ecmp ? hashes_tried : 1;
  std::vector<Algorithm> algorithms = algorithms_of(pattern.operation);
  std::erase_if(algorithms, [&](Algorithm algorithm) {
    return (algorithm == Algorithm::sharp && !sharp_) ||
           !is_usual(fabric_, groups.front(), algorithm);
  });
  for (const Algorithm algorithm : algorithms) routed.trials[algorithm].resize(hashes);
  in_parallel(
      algorithms.size() * hashes,
      [&](std::size_t index) {
        TrafficRules rules = rules_;
        rules.hash_seed += index % hashes;
        rules.jobs = std::ssize(groups);
        rules.alltoall_share = pattern.fabric_share();
        const Algorithm algorithm = algorithms[index / hashes];
        routed.trials.at(algorithm)[index % hashes] =
            run_in_step(fabric_, rules, groups, algorithm, control_);
      },
      threads_for(4 * static_cast<std::size_t>(pattern.ranks), 4));
  routed_gpus_ += pattern.ranks * static_cast<Count>(algorithms.size() * hashes);
  return routed;
}

}  // namespace railwright
