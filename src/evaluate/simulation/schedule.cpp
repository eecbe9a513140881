// Collects a job's stages and flows.

#include "evaluate/simulation/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace railwright {

namespace {

std::vector<std::uint32_t> gpus_of_job(const GpuPorts& ports, const Job& job) {
  std::set<DeviceId> ends;
  for (const ListedFlow& flow : job.flows) ends.insert({flow.from.node, flow.to.node});
  const std::vector<DeviceId> named =
      ends.empty() ? job.nodes : std::vector(ends.begin(), ends.end());
  std::vector<std::uint32_t> gpus;
  const auto add = [&](const FlowEnd& end) {
    for (std::uint32_t gpu = 0; gpu < ports.gpus; ++gpu) {
      if (!end.gpu || std::cmp_equal(*end.gpu, gpu))
        gpus.push_back((ports.node_of[end.node] * ports.gpus) + gpu);
    }
  };
  std::ranges::for_each(job.gpus, add);
  if (!gpus.empty()) return gpus;
  for (const DeviceId id : named.empty() ? ports.nodes : named) add({id});
  return gpus;
}

}  // namespace

Ranks::Ranks(const RoutedFabric& fabric, Operation what, const std::vector<std::uint32_t>& members)
    : operation(what), gpus(static_cast<std::uint32_t>(members.size())), channels(gpus) {
  const GpuPorts& ports = fabric.ports;
  std::map<std::uint32_t, std::size_t> places;
  std::set<std::uint32_t> seen;
  std::uint32_t last_node = nowhere;
  std::size_t place = 0;
  for (const std::uint32_t gpu : members) {
    if (const std::uint32_t node = gpu / ports.gpus; node != std::exchange(last_node, node)) {
      place = places.try_emplace(ports.domains[node], domains.size()).first->second;
      if (place == domains.size()) domains.emplace_back();
      if (seen.insert(node).second) nodes.push_back(node);
    }
    Domain& domain = domains[place];
    domain.gpus.push_back(gpu);
    const std::uint32_t endpoint = ports.endpoint_of(gpu);
    const auto own = std::ranges::find(domain.endpoints, endpoint) - domain.endpoints.begin();
    if (own == std::ssize(domain.endpoints)) {
      domain.endpoints.push_back(endpoint);
      domain.sharers.push_back(0);
    }
    ++domain.sharers[own];
  }
  whole_nodes = gpus == nodes.size() * ports.gpus;
  for (const Domain& domain : domains) {
    largest = std::max(largest, static_cast<std::uint32_t>(domain.gpus.size()));
    channels = std::min(channels, static_cast<std::uint32_t>(domain.endpoints.size()));
  }
}

Ranks::Ranks(const RoutedFabric& fabric, const Job& job)
    : Ranks(fabric, job.operation, gpus_of_job(fabric.ports, job)) {
  flows = job.flows;
}

double Stage::time_us(double bytes, double step_factor) const {
  const double root = std::sqrt(fill_us * step_factor) + std::sqrt(ns_per_byte * bytes / 1000);
  return std::hypot(chain_us * step_factor, root * root);
}

double Schedule::time_us(double bytes, double step_factor) const {
  double total = 0;
  for (const Stage& stage : stages) total += stage.time_us(bytes, step_factor);
  return total;
}

bool is_usual(const RoutedFabric& fabric, const Ranks& ranks, Algorithm algorithm) {
  const std::optional<int> most = fabric.constants.reduction_racks;
  return ranks.operation != Operation::all_reduce || algorithm != Algorithm::hierarchical ||
         !ranks.crosses_racks() || !most || std::ssize(ranks.domains) <= *most;
}

double fabric_step_us(const RoutedFabric& fabric, const Ranks& ranks, std::size_t domain) {
  if (ranks.domains.size() == 1) return 0;
  return fabric.constants.step_us + fabric.delay_us(ranks.domains.front().endpoints.front(),
                                                    ranks.domains[domain].endpoints.front());
}

double ring_step_us(const RoutedFabric& fabric, const Ranks& ranks) {
  const double first = fabric_step_us(fabric, ranks, 1);
  const std::size_t count = ranks.domains.size();
  if (fabric.design.routes.empty() || count == 1) return first;
  double sum = 0;
  for (std::size_t from = 0; from < count; ++from)
    sum += fabric.delay_us(ranks.domains[from].endpoints.front(),
                           ranks.domains[(from + 1) % count].endpoints.front());
  return fabric.constants.step_us + (sum / static_cast<double>(count));
}

double farthest_step_us(const RoutedFabric& fabric, const Ranks& ranks) {
  double longest = fabric_step_us(fabric, ranks, ranks.domains.size() - 1);
  std::set<int> halls;
  for (std::size_t domain = 0; !fabric.design.routes.empty() && domain < ranks.domains.size();
       ++domain) {
    const DeviceId node =
        fabric.ports.nodes[ranks.domains[domain].endpoints.front() / fabric.ports.per_node];
    if (halls.insert(fabric.design.hall_index(node)).second && domain > 0)
      longest = std::max(longest, fabric_step_us(fabric, ranks, domain));
  }
  return longest;
}

double barrier_us(const RoutedFabric& fabric, const Ranks& ranks, int messages) {
  return std::max(fabric.constants.step_us * std::log2(ranks.largest),
                  fabric.constants.message_us * messages * (ranks.largest - 1));
}

}  // namespace railwright
