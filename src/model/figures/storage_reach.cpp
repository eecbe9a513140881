// Finds the bottleneck between the nodes and the arrays.

#include "model/figures/storage_reach.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/figures/storage_links.hpp"

namespace railwright {
namespace {

void narrow(Throughput& throughput, double gb_s, std::string_view part) {
  if (throughput.bottleneck.empty() || gb_s < throughput.gb_s)
    throughput = {gb_s, std::string(part)};
}

struct LeafTraffic {
  double nodes = 0;
  double arrays = 0;
  double up = 0;
  double to_core = 0;  ///< On a spine: what it takes from the leaves, and what it can pass on.
  double from_leaves = 0;
};

/// Sums of line rates in GB/s.
struct Paths {
  PerRow<Device, LeafTraffic> switches;
  std::map<ModelId, double> array_ports;
  double node_ports = 0;
  double one_node_ports = 0;
  double one_node_uplinks = 0;
};

void find_slowest_node(const Design& design, const PerRow<Link, bool>& carries, Paths& paths) {
  PerRow<Device, std::pair<double, double>> own(design.devices);
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    if (!carries[id] || design.devices[link.a.device].role != Role::node) continue;
    const LeafTraffic& leaf = paths.switches[link.z.device];
    own[link.a.device].first += link.gbps / 8.0;
    own[link.a.device].second += std::min(link.gbps / 8.0, leaf.up + leaf.arrays);
  }
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role == Role::node &&
        (paths.one_node_ports == 0 || own[id].second < paths.one_node_uplinks)) {
      std::tie(paths.one_node_ports, paths.one_node_uplinks) = own[id];
    }
  }
}

Paths trace(const Design& design) {
  Paths paths{PerRow<Device, LeafTraffic>(design.devices)};
  const PerRow<Link, bool> carries = storage_links(design);
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    // On a shared network, links between switches count under its carrier.
    const bool serves =
        link.kind == LinkKind::access
            ? carries[id]
            : design.networks[link.network].carries(Fabric::storage) && link.fabric != Fabric::oob;
    if (!serves) continue;
    if (link.kind == LinkKind::peer) {
      for (const DeviceId end : {link.a.device, link.z.device})
        paths.switches[end].up += design.devices[end].tier == 1 ? link.gbps / 8.0 : 0;
      continue;
    }
    const Device& lower = design.devices[link.a.device];
    const double rate = link.gbps / 8.0;
    LeafTraffic& upper = paths.switches[link.z.device];
    if (lower.role == Role::node) upper.nodes += rate;
    if (lower.role == Role::node) paths.node_ports += rate;
    if (lower.role == Role::storage) upper.arrays += rate;
    if (lower.role == Role::storage) paths.array_ports[lower.model] += rate;
    if (lower.role == Role::leaf) upper.from_leaves += rate;
    if (is_switch(lower.role))
      (lower.role == Role::leaf ? paths.switches[link.a.device].up
                                : paths.switches[link.a.device].to_core) += rate;
  }
  // A switch that is the whole network has no uplinks to hold anything back.
  for (const DeviceId id : design.devices.ids()) {
    LeafTraffic& leaf = paths.switches[id];
    if (leaf.up == 0 && paths.array_ports.empty()) leaf.up = leaf.nodes;
  }
  find_slowest_node(design, carries, paths);
  return paths;
}

void widen(Throughput& throughput, const Throughput& more) {
  if (!more.bottleneck.empty()) throughput = {throughput.gb_s + more.gb_s, more.bottleneck};
}

struct StorageSystem : StorageReach {
  Throughput ports;
};

/// Arrays and their companions are one system, as fast as the slower kind. Systems add up.
std::map<std::string, StorageSystem> systems_of(const Design& design, const Paths& paths) {
  std::map<std::string, StorageSystem> systems;
  for (const ArrayCount& group : count_arrays(design)) {
    const auto count = static_cast<double>(group.count);
    const ArrayFacts& array = design.catalog.models[group.model].array;
    const bool is_alone =
        array.companion.empty() &&
        std::ranges::none_of(design.catalog.models, [&](const DeviceModel& other) {
          return other.array.companion == design.catalog.id_of(group.model);
        });
    StorageSystem& system =
        systems[is_alone ? design.catalog.id_of(group.model) : "with companions"];
    if (array.read_gb_s) narrow(system.all_read, *array.read_gb_s * count, "the arrays");
    if (array.write_gb_s) narrow(system.all_write, *array.write_gb_s * count, "the arrays");
    if (array.capacity_tb && !system.capacity_tb) system.capacity_tb = *array.capacity_tb * count;
    if (paths.array_ports.contains(group.model))
      narrow(system.ports, paths.array_ports.at(group.model), "the arrays' ports");
  }
  return systems;
}

}  // namespace

StorageReach storage_reach(const Design& design) {
  const Paths paths = trace(design);
  StorageReach reach;
  Throughput fabric;
  Throughput ports;
  for (const auto& [name, system] : systems_of(design, paths)) {
    widen(reach.all_read, system.all_read);
    widen(reach.all_write, system.all_write);
    widen(ports, system.ports);
    if (system.capacity_tb) reach.capacity_tb = reach.capacity_tb.value_or(0) + *system.capacity_tb;
  }
  if (!ports.bottleneck.empty()) fabric = ports;
  narrow(fabric, paths.node_ports, "the nodes' ports");
  double into_nodes = 0;
  double out_of_arrays = 0;
  double taper = 1;
  for (const DeviceId id : design.devices.ids()) {
    const LeafTraffic& leaf = paths.switches[id];
    into_nodes += std::min(leaf.nodes, leaf.up + leaf.arrays);
    out_of_arrays += std::min(leaf.arrays, leaf.up + leaf.nodes);
    if (leaf.to_core > 0 && leaf.from_leaves > 0)
      taper = std::min(taper, leaf.to_core / leaf.from_leaves);
  }
  narrow(fabric, into_nodes, "the uplinks of the nodes' leaves");
  if (!paths.array_ports.empty())
    narrow(fabric, out_of_arrays, "the uplinks of the arrays' leaves");
  narrow(fabric,
         taper * (paths.array_ports.empty() ? into_nodes : std::min(into_nodes, out_of_arrays)),
         "the core");
  narrow(reach.all_read, fabric.gb_s, fabric.bottleneck);
  narrow(reach.all_write, fabric.gb_s, fabric.bottleneck);

  narrow(reach.node_read, paths.one_node_ports, "its ports");
  narrow(reach.node_read, paths.one_node_uplinks, "its leaves' uplinks");
  narrow(reach.node_read, reach.all_read.gb_s, reach.all_read.bottleneck);
  return reach;
}

std::vector<ArrayCount> count_arrays(const Design& design) {
  std::vector<ArrayCount> arrays;
  for (const Device& device : design.devices) {
    if (device.role != Role::storage) continue;
    const auto same = std::ranges::find(arrays, device.model, &ArrayCount::model);
    ++(same != arrays.end() ? *same : arrays.emplace_back(ArrayCount{device.model})).count;
  }
  return arrays;
}

std::string limits_text(const StorageReach& reach) {
  const std::string& read = reach.all_read.bottleneck;
  const std::string& write = reach.all_write.bottleneck;
  return read == write ? "limit: " + read : "limits: " + read + ", and " + write;
}

}  // namespace railwright
