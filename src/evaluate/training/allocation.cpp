// Chooses a job's nodes and places its ranks, as a scheduler that knows the topology would.

#include "evaluate/training/allocation.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "evaluate/resilience/services.hpp"
#include "evaluate/simulation/request.hpp"
#include "evaluate/simulation/review.hpp"
#include "evaluate/simulation/schedule.hpp"
#include "support/disjoint_sets.hpp"

namespace railwright {
namespace {

GroupId strongest_group(const Design& design) {
  PerRow<NodeGroup, Count> nodes(design.groups);
  for (const Device& device : design.devices) {
    if (device.role == Role::node) ++nodes[device.group];
  }
  GroupId best;
  double most = 0;
  for (const GroupId id : design.groups.ids()) {
    const NodeGroup& group = design.groups[id];
    const PlatformFacts platform = rated_platform(design, group);
    Count alike = 0;
    for (const GroupId other : design.groups.ids())
      alike += run_together(design, group, design.groups[other]) ? nodes[other] : 0;
    if (group.rails.empty()) alike = std::min<Count>(alike, 1);
    const double flops =
        static_cast<double>(alike * platform.gpus) * platform.tflops.bf16.value_or(1e-9);
    if (flops <= most) continue;
    most = flops;
    best = id;
  }
  if (!best)
    refuse(Code::bad_value, "the design has no GPU nodes to train on",
           "Check the pack's devices.csv.");
  return best;
}

bool can_train(const RoutedFabric& fabric, std::uint32_t node, bool needs_fabric) {
  const GpuPorts& ports = fabric.ports;
  for (std::uint32_t way = 0; needs_fabric && way < ports.per_node; ++way) {
    if (std::ranges::none_of(
            ports.lanes_of((node * ports.per_node) + way),
            [](const GpuPorts::Lane& lane) { return static_cast<bool>(lane.link); }))
      return false;
  }
  return !fabric.stopped[node];
}

/// Keeps the largest set of domains that reach one another on every rail. Returns the GPUs that
/// it drops.
Count keep_largest_part(const RoutedFabric& fabric, std::vector<Ranks::Domain>& domains) {
  const GpuPorts& ports = fabric.ports;
  // Subnets count as one where a GPU has a plane in each.
  DisjointSets joined(fabric.graph.subnets + 1);
  const auto part_of = [&](const Ranks::Domain& domain) {
    std::vector<std::uint32_t> part;
    for (std::uint32_t way = 0; way < ports.per_node; ++way) {
      std::uint32_t first = fabric.graph.subnets;
      for (const GpuPorts::Lane& lane :
           ports.lanes_of((domain.gpus.front() / ports.gpus * ports.per_node) + way)) {
        if (!lane.link) continue;
        const std::uint32_t subnet = fabric.graph.vertices[lane.leaf].subnet;
        if (first == fabric.graph.subnets) first = subnet;
        joined.unite(first, subnet);
      }
      part.push_back(joined.find(first));
    }
    return part;
  };
  for (const Ranks::Domain& domain : domains) part_of(domain);
  std::map<std::vector<std::uint32_t>, Count> gpus;
  for (const Ranks::Domain& domain : domains) gpus[part_of(domain)] += std::ssize(domain.gpus);
  if (gpus.size() < 2) return 0;
  const auto largest =
      std::ranges::max_element(gpus, {}, [](const auto& part) { return part.second; });
  std::erase_if(domains,
                [&](const Ranks::Domain& domain) { return part_of(domain) != largest->first; });
  Count dropped = -largest->second;
  for (const auto& part : gpus) dropped += part.second;
  return dropped;
}

}  // namespace

PlatformFacts rated_platform(const Design& design, const NodeGroup& group) {
  PlatformFacts facts = design.platform_of(group);
  if (facts.tflops.bf16 || facts.gpu.empty()) return facts;
  for (const DeviceModel& model : load_catalog().models) {
    if (model.platform.gpu != facts.gpu || !model.platform.tflops.bf16) continue;
    facts.tflops = model.platform.tflops;
    if (!facts.gpu_memory_tb_s) facts.gpu_memory_tb_s = model.platform.gpu_memory_tb_s;
    break;
  }
  return facts;
}

TrainingJob::TrainingJob(const Design& design, const std::string& text) {
  if (!text.empty()) listed = parse_jobs(design, {text}, Operation::all_gather).front();
  if (!text.empty() && trim(text).find_first_not_of("0123456789") == std::string::npos)
    nodes = std::ssize(std::exchange(listed.nodes, {}));
  if (listed.nodes.empty()) {
    group = strongest_group(design);
    return;
  }
  require_sound_request(design, {.jobs = {listed}});
  const Device& first = design.devices[listed.nodes.front()];
  const bool in_one_domain = std::ranges::all_of(
      listed.nodes | std::views::drop(1),
      [&](DeviceId node) { return first.domain && design.devices[node].domain == first.domain; });
  group = in_one_domain ? first.group : group_of_jobs(design, {listed});
}

GpuAllocation allocate_gpus(const RoutedFabric& fabric, const Outage& outage,
                            const TrainingJob& job) {
  const GpuPorts& ports = fabric.ports;
  Ranks named(fabric, job.listed);
  std::erase_if(named.domains, [&](const Ranks::Domain& domain) {
    const DeviceId node = ports.nodes[domain.gpus.front() / ports.gpus];
    return !run_together(fabric.design, fabric.group, fabric.design.group_of(node));
  });
  if (fabric.group.rails.empty()) named.domains.resize(1);
  const bool needs_fabric = named.domains.size() > 1;

  GpuAllocation allocation{.node_gpus = named.whole_nodes ? ports.gpus : 1};
  const std::set<DeviceId> without_storage =
      outage.causes.empty()
          ? std::set<DeviceId>()
          : nodes_without_storage(fabric.design, live_links(fabric.design, outage));
  Count drained = 0;
  for (Ranks::Domain& domain : named.domains) {
    drained += static_cast<Count>(std::erase_if(domain.gpus, [&](std::uint32_t gpu) {
      return !can_train(fabric, gpu / ports.gpus, needs_fabric) ||
             without_storage.contains(ports.nodes[gpu / ports.gpus]);
    }));
  }
  std::erase_if(named.domains, [](const Ranks::Domain& domain) { return domain.gpus.empty(); });
  allocation.drained_nodes = ceil_div(drained, ports.gpus);
  if (named.domains.empty())
    refuse(
        Code::job_partitioned,
        Message("each of the job's {nodes} is down, or has lost {}",
                as_count(allocation.drained_nodes, "node"),
                without_storage.empty() ? "a GPU's last link" : "its storage or a GPU's last link"),
        "It would fail, not slow down. 'railwright analyze' shows what is lost.");
  const Count parted = keep_largest_part(fabric, named.domains);
  allocation.parted_nodes = ceil_div(parted, ports.gpus);
  drained += parted;
  for (Ranks::Domain& domain : named.domains) {
    allocation.gpus += std::ssize(domain.gpus);
    ++allocation.domain_sizes[std::ssize(domain.gpus)];
    allocation.domains.push_back(std::move(domain.gpus));
  }
  if (drained == 0 && job.nodes > allocation.gpus / ports.gpus)
    refuse(Code::bad_value,
           Message("the group {group} has {nodes} that can train together", fabric.group.name,
                   as_count(allocation.gpus / ports.gpus, "node")),
           "Ask for fewer nodes, or name those of another group.");
  const Count asked = job.nodes.value_or(0) * ports.gpus;
  const bool has_all_asked = job.nodes && asked <= allocation.gpus;
  if (has_all_asked) allocation.gpus = asked;
  const bool of_racks = std::cmp_greater(allocation.domain_sizes.rbegin()->first, ports.gpus);
  allocation.is_loose = !has_all_asked && (drained > 0 || (of_racks && job.listed.nodes.empty()));
  return allocation;
}

Count GpuAllocation::block_for(const ParallelLayout& layout) const {
  const Count ranks = layout.gpus();
  const Count largest = domain_sizes.rbegin()->first;
  const auto holds_all = [&](Count block) {
    Count held = 0;
    for (const auto& [size, count] : domain_sizes) held += size / block * block * count;
    return held >= ranks;
  };
  for (const Count inner : {std::lcm(layout.tp, layout.ep), layout.tp, Count{1}}) {
    for (Count block = largest / inner * inner; block > 0; block -= inner) {
      if (ranks % block == 0 && holds_all(block)) return block;
    }
  }
  return 1;
}

std::vector<std::uint32_t> GpuAllocation::place(Count ranks, Count block) const {
  std::vector<std::uint32_t> order;
  for (const std::vector<std::uint32_t>& domain : domains) {
    const Count taken = std::min(std::ssize(domain) / block * block, ranks - std::ssize(order));
    order.insert(order.end(), domain.begin(), domain.begin() + taken);
  }
  return order;
}

}  // namespace railwright
