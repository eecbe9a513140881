// The flows of shifts, permutations, incasts and listed flows.

#include <algorithm>
#include <map>
#include <utility>

#include "evaluate/simulation/random.hpp"
#include "evaluate/simulation/schedule.hpp"

namespace railwright {
namespace {

/// The job's GPUs by the largest things that it has several of: units, domains or GPUs.
std::vector<std::vector<std::uint32_t>> blocks_of(const RoutedFabric& fabric, const Ranks& ranks) {
  std::map<int, std::vector<std::uint32_t>> units;
  for (const Ranks::Domain& domain : ranks.domains) {
    const DeviceId node = fabric.ports.nodes[domain.gpus.front() / fabric.ports.gpus];
    std::vector<std::uint32_t>& unit = units[fabric.design.unit_of(node)];
    unit.insert(unit.end(), domain.gpus.begin(), domain.gpus.end());
  }
  std::vector<std::vector<std::uint32_t>> blocks;
  if (units.size() > 1) {
    for (auto& unit : units) blocks.push_back(std::move(unit.second));
  } else if (ranks.domains.size() > 1) {
    for (const Ranks::Domain& domain : ranks.domains) blocks.push_back(domain.gpus);
  } else {
    for (const std::uint32_t gpu : ranks.domains.front().gpus) blocks.push_back({gpu});
  }
  return blocks;
}

template <typename Item>
void shuffle_by_hash(std::vector<Item>& items, std::uint64_t& state) {
  for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left) {
    state = scramble(state, left);
    std::swap(items[left - 1], items[draw_below(state, left)]);
  }
}

/// Each GPU sends to one other, drawn at random from another block as far as their sizes allow.
void add_permutation(Traffic& traffic, const Ranks& ranks, std::uint64_t seed) {
  std::vector<std::vector<std::uint32_t>> blocks = blocks_of(traffic.fabric, ranks);
  shuffle_by_hash(blocks, seed);
  std::vector<std::uint32_t> order;
  std::size_t largest = 0;
  for (std::vector<std::uint32_t>& block : blocks) {
    shuffle_by_hash(block, seed);
    order.insert(order.end(), block.begin(), block.end());
    largest = std::max(largest, block.size());
  }
  for (std::size_t place = 0; place < order.size(); ++place) {
    traffic.send_between_gpus(order[place], order[(place + largest) % order.size()], 1);
    traffic.end_flow(1);
  }
}

void add_incast(Traffic& traffic, const Ranks& ranks) {
  const std::uint32_t target = ranks.domains.front().gpus.front();
  for (const Ranks::Domain& domain : ranks.domains) {
    for (const std::uint32_t gpu : domain.gpus) {
      if (gpu != target) traffic.send_between_gpus(gpu, target, 1);
      traffic.end_flow(1);
    }
  }
}

/// An end that is a whole node uses all its GPUs alike, each with its peer on the same rail.
void add_listed(Traffic& traffic, std::span<const ListedFlow> flows) {
  const GpuPorts& ports = traffic.fabric.ports;
  double total = 0;
  for (const ListedFlow& flow : flows) total += static_cast<double>(flow.bytes);
  for (const ListedFlow& flow : flows) {
    const std::uint32_t parts = flow.from.gpu && flow.to.gpu ? 1 : ports.gpus;
    for (std::uint32_t part = 0; part < parts; ++part) {
      const auto gpu_of = [&](const FlowEnd& end) {
        return (ports.node_of[end.node] * ports.gpus) +
               static_cast<std::uint32_t>(end.gpu.value_or(part));
      };
      traffic.send_between_gpus(gpu_of(flow.from), gpu_of(flow.to), 1.0 / parts);
    }
    traffic.end_flow(static_cast<double>(flow.bytes) / total);
  }
}

}  // namespace

Schedule add_sendrecv(Traffic& traffic, const Ranks& ranks) {
  std::uint32_t before = ranks.domains.back().gpus.back();
  for (const Ranks::Domain& domain : ranks.domains) {
    for (const std::uint32_t gpu : domain.gpus)
      traffic.send_between_gpus(std::exchange(before, gpu), gpu, 1);
  }
  traffic.end_flow(1);
  return {{{traffic.problem.flows(), 0,
            std::max(traffic.fabric.constants.step_us, farthest_step_us(traffic.fabric, ranks))}}};
}

Schedule add_pattern(Traffic& traffic, const Ranks& ranks) {
  if (ranks.operation == Operation::permutation)
    add_permutation(traffic, ranks, traffic.rules.pattern_seed);
  if (ranks.operation == Operation::incast) add_incast(traffic, ranks);
  if (ranks.operation == Operation::flows) add_listed(traffic, ranks.flows);
  return {{{traffic.problem.flows(), 0,
            std::max(traffic.fabric.constants.step_us, farthest_step_us(traffic.fabric, ranks))}}};
}

}  // namespace railwright
