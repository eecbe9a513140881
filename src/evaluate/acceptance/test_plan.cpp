// Chooses the pairs, groups and sizes to test.

#include "evaluate/acceptance/test_plan.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "evaluate/configuration/host_config.hpp"
#include "evaluate/operations/adaptive_routing.hpp"
#include "evaluate/operations/scheduler_groups.hpp"
#include "evaluate/resilience/gpu_ports.hpp"
#include "model/figures/summary.hpp"
#include "model/names.hpp"

namespace railwright {

RAILWRIGHT_NAMES(TestStep, "links", "discovery", "paths", "counters", "pairs", "rails", "units",
                 "cluster", "storage", "drill")

namespace {

void find_adapters(TestPlan& plan) {
  const Design& design = plan.design;
  const int gpus = plan.gpus;
  const NodeGroup& group = design.group_of(plan.nodes.front());
  std::map<std::tuple<int, int, int>, int> index_of_port;
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    if (link.fabric != Fabric::compute || design.devices[link.a.device].role != Role::node ||
        !run_together(design, group, design.group_of(link.a.device)))
      continue;
    const HostPort port = host_port_of(design, link.a);
    const auto [known, fresh] = index_of_port.emplace(
        std::tuple(port.cage, port.adapter, link.plane), plan.adapters.size());
    if (fresh) {
      const PortIdentity& identity = identity_of(design.model_of(link.a.device), port);
      const int rail = std::max<int>(link.rail, 0);
      plan.adapters.push_back(
          {plan.planes > 1 ? "" : identity.rdma,
           plan.protocol() == Protocol::ethernet ? rail_name(group, rail, link.plane) : "",
           plan.planes > 1 ? port_name(design, link.a)
                           : host_port_name(design.cage_of(link.a), port.adapter),
           rail,
           identity.gpu.value_or(rail * gpus /
                                 std::max(static_cast<int>(group.rails.size()), rail + 1))});
      plan.rails = std::max(plan.rails, rail + 1);
    }
    plan.links[link.a.device].emplace_back(known->second, id);
  }
  // An edited pack may leave a node short, so each adapter's speed is the most that any node has.
  for (const DeviceId node : plan.nodes) {
    std::map<int, int> gbps;
    for (const auto& [adapter, link] : plan.links[node])
      plan.adapters[adapter].gbps =
          std::max(plan.adapters[adapter].gbps, gbps[adapter] += design.links[link].gbps);
  }
}

void find_units_and_pairs(TestPlan& plan) {
  std::map<int, std::vector<DeviceId>> units;
  for (const DeviceId id : plan.nodes) units[plan.design.unit_of(id)].push_back(id);
  for (auto& [number, members] : units) {
    if (plan.units.empty() || (members.size() > 1 && plan.units.back().size() > 1))
      plan.units.emplace_back();
    plan.units.back().insert(plan.units.back().end(), members.begin(), members.end());
  }
  for (const int round : {0, 1}) {
    for (const std::vector<DeviceId>& unit : plan.units) {
      const bool closes = round == 1 && unit.size() % 2 == 0 && unit.size() > 2;
      for (std::size_t i = round; i + (closes ? 0 : 1) < unit.size(); i += 2)
        plan.pairs.push_back({round, unit[i], unit[(i + 1) % unit.size()]});
    }
  }
}

void find_permutation(TestPlan& plan, const NodeGroup& group) {
  if (plan.units.size() < 2 || !adapts_on_ethernet(plan.design, group)) return;
  const std::size_t nodes = plan.nodes.size();
  for (std::size_t i = 0; i < nodes; ++i)
    plan.permutation.push_back({0, plan.nodes[(i + (nodes / 2)) % nodes], plan.nodes[i]});
}

/// Each rail is traced across the whole cluster, and a sample of units on one rail each.
void find_routes(TestPlan& plan) {
  constexpr std::size_t max_units = 64;
  const Design& design = plan.design;
  PerRow<Device, std::vector<DeviceId>> next(design.devices);
  for (const Link& link : design.links) {
    if (link.fabric != Fabric::compute || !is_switch(design.devices[link.a.device].role)) continue;
    next[link.a.device].push_back(link.z.device);
    next[link.z.device].push_back(link.a.device);
  }
  const auto leaf_of = [&](DeviceId node, int adapter) {
    const auto found = std::ranges::find(plan.links[node], adapter, &std::pair<int, LinkId>::first);
    return found != plan.links[node].end() ? design.links[found->second].z.device : DeviceId();
  };
  std::set<std::tuple<DeviceId, DeviceId, int>> seen;
  const auto add = [&](DeviceId from, DeviceId to, int adapter) {
    const DeviceId start = leaf_of(from, adapter);
    const DeviceId goal = leaf_of(to, adapter);
    if (from == to || !start || !goal || !seen.emplace(from, to, adapter).second) return;
    PerRow<Device, int> depth(design.devices);
    depth[start] = 1;
    std::vector<DeviceId> queue{start};
    for (std::size_t i = 0; i < queue.size() && depth[goal] == 0; ++i) {
      for (const DeviceId far : next[queue[i]]) {
        if (depth[far] != 0) continue;
        depth[far] = depth[queue[i]] + 1;
        queue.push_back(far);
      }
    }
    if (depth[goal] > 0) plan.routes.push_back({from, to, adapter, depth[goal]});
  };
  const auto adapters = static_cast<int>(plan.adapters.size());
  for (int adapter = 0; adapter < adapters; ++adapter)
    add(plan.nodes.front(), plan.nodes.back(), adapter);
  const std::size_t stride = 1 + (plan.units.size() / max_units);
  for (std::size_t i = 0; i < plan.units.size() && adapters > 0; i += stride)
    add(plan.units[i].back(), plan.units[(i + 1) % plan.units.size()].front(),
        static_cast<int>(i / stride) % adapters);
}

void find_storage_need(TestPlan& plan) {
  const Design& design = plan.design;
  if (std::ranges::count(design.links, Fabric::storage, &Link::fabric) == 0) return;
  plan.fabrics.push_back(Fabric::storage);
  // The need is that of all groups together.
  const double share = quotient(std::ssize(plan.nodes) * plan.gpus, summarise(design).gpus);
  plan.read_gb_s = design.rationale.storage.read_gb_s * share;
  plan.write_gb_s = design.rationale.storage.write_gb_s * share;
}

void find_what_to_capture(TestPlan& plan) {
  const Design& design = plan.design;
  for (const auto& [adapter, id] : plan.links[plan.nodes.front()]) {
    const Link& link = design.links[id];
    const std::string name =
        fmt::format("compute{}{}", plan.planes > 1 ? fmt::format("-p{}", link.plane) : "",
                    plan.rail_only() ? fmt::format("-r{}", link.rail) : "");
    if (plan.protocol() == Protocol::infiniband &&
        std::ranges::count(plan.subnets, name, &TestSubnet::name) == 0)
      plan.subnets.push_back({name, adapter});
  }
  const bool has_storage = std::ranges::count(plan.fabrics, Fabric::storage) > 0;
  const Protocol storage = design.protocol_of(Fabric::storage);
  if (has_storage && storage == Protocol::infiniband &&
      design.carrier_of(Fabric::storage) == Fabric::storage)
    plan.subnets.push_back({"storage"});
  if ((plan.adapters.empty() || plan.protocol() != Protocol::ethernet) &&
      (!has_storage || storage != Protocol::ethernet))
    return;
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (is_switch(device.role) && device.fabric != Fabric::oob &&
        design.networks[device.network].protocol == Protocol::ethernet)
      plan.lldp_switches.push_back(id);
  }
}

}  // namespace

std::vector<GroupId> kinds_of_node(const Design& design) {
  std::vector<GroupId> kinds;
  for (const GroupId id : design.groups.ids()) {
    const auto alike = [&](GroupId kind) {
      return run_together(design, design.groups[kind], design.groups[id]);
    };
    if (std::ranges::none_of(kinds, alike)) kinds.push_back(id);
  }
  return kinds;
}

TestPlan::TestPlan(const Design& planned, Control stopper, GroupId group)
    : design(planned),
      control(std::move(stopper)),
      nodes(gpu_nodes(planned)),
      links(planned.devices),
      uplink_gbps(planned.devices) {
  if (nodes.empty())
    refuse(Code::format_not_applicable, "the design has no GPU nodes to test",
           "Check the pack's devices.csv.");
  if (const std::vector<GroupId> kinds = kinds_of_node(design); !group && kinds.size() > 1) {
    std::vector<std::string> names;
    names.reserve(kinds.size());
    for (const GroupId kind : kinds) names.push_back(design.groups[kind].name);
    refuse(Code::usage,
           "the groups differ in their GPUs, rails or fabric, and each has an acceptance test of "
           "its own",
           fmt::format("Name one with --group: {}.", list_text(names, "or")));
  }
  const NodeGroup& first = group ? design.groups[group] : design.group_of(nodes.front());
  std::erase_if(nodes,
                [&](DeviceId id) { return !run_together(design, first, design.group_of(id)); });
  if (nodes.empty())
    refuse(Code::format_not_applicable,
           Message("the group {group} has no nodes to test", first.name),
           "Check the pack's devices.csv.");
  network = design.network_of(first);
  planes = first.planes;
  gpus = design.platform_of(first).gpus;
  for (const Link& link : design.links) {
    if (link.kind == LinkKind::uplink) uplink_gbps[link.a.device] += link.gbps;
  }
  find_adapters(*this);
  find_units_and_pairs(*this);
  find_permutation(*this, first);
  find_routes(*this);
  if (!adapters.empty()) fabrics.push_back(Fabric::compute);
  find_storage_need(*this);
  find_what_to_capture(*this);
  const auto spine = std::ranges::find_if(design.devices, [&](const Device& d) {
    return d.role == Role::spine && d.fabric == Fabric::compute && network != nullptr &&
           design.networks[d.network].group == network->group;
  });
  if (spine != design.devices.end()) {
    drill_target = spine->name;
  } else if (!links[nodes.front()].empty()) {
    drill_target = link_name(design, links[nodes.front()].front().second);
  }
}

bool TestPlan::applies(TestStep step) const {
  if (step == TestStep::storage) return read_gb_s + write_gb_s > 0;
  // Without a compute fabric no collective leaves its node.
  if ((step == TestStep::units || step == TestStep::cluster) && network == nullptr) return false;
  if (step == TestStep::paths) return !routes.empty();
  if (step == TestStep::pairs || step == TestStep::rails || step == TestStep::drill)
    return nodes.size() > 1 && !adapters.empty();
  return step >= TestStep::units || !fabrics.empty();
}

Count TestPlan::logs_of(TestStep step, Count collectives) const {
  constexpr Count drill_phases = 3;
  const bool has_node_counters = protocol() == Protocol::ethernet && !adapters.empty();
  switch (step) {
    case TestStep::links:
      return std::ssize(subnets) + (lldp_switches.empty() ? 0 : std::ssize(nodes));
    case TestStep::discovery:
      return std::ssize(subnets) + std::ssize(lldp_switches);
    case TestStep::paths:
      return std::ssize(routes);
    case TestStep::counters:
      return 2 * (std::ssize(subnets) + (has_node_counters ? 1 : 0));
    case TestStep::pairs:
      return std::ssize(adapters) * (std::ssize(pairs) + std::ssize(permutation));
    case TestStep::rails:
      return rails * std::ssize(units);
    case TestStep::units:
      return collectives * std::ssize(units);
    case TestStep::cluster:
      return collectives;
    case TestStep::storage:
      return 2 * std::ssize(nodes);
    case TestStep::drill:
      break;
  }
  return drill_phases;
}

std::vector<std::string> TestPlan::host_names(const std::vector<DeviceId>& members) const {
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const DeviceId id : members) names.push_back(design.devices[id].name);
  return names;
}

}  // namespace railwright
