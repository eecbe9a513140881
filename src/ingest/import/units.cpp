// Finds which nodes share their leaves, which leaves serve one rail, and which share a rack system.

#include <algorithm>
#include <map>
#include <set>

#include "ingest/import/import.hpp"
#include "model/catalog/ratings.hpp"
#include "support/disjoint_sets.hpp"
#include "support/tally.hpp"

namespace railwright {
namespace {

/// By node: its compute leaves, sorted, with one entry for each link.
using LeavesOfNodes = PerRow<Device, std::vector<DeviceId>>;

/// A leaf serves a rail if two thirds of its nodes' links are on it.
void find_rails(Design& design, const LeavesOfNodes& leaves) {
  PerRow<Device, Tally<int>> rails(design.devices);
  for (const Link& link : design.links) {
    if (link.rail != no_index) rails[link.z.device].add(link.rail);
  }
  PerRow<Network, Tally<bool>> on_one_leaf(design.networks);
  for (Link& link : design.links) {
    const Device& lower = design.devices[link.a.device];
    const Tally<int>& own = rails[link.a.device];
    if (link.kind == LinkKind::uplink && link.fabric == Fabric::compute) {
      const bool has_rail = lower.tier == 1 && own.agrees(1) && design.rails() > 1;
      link.rail =
          static_cast<std::int16_t>(has_rail ? own.usual() : design.networks[link.network].rail);
    } else if (link.rail != no_index && design.group_of(link.a.device).rails.size() > 1) {
      on_one_leaf[link.network].add(std::ranges::count(leaves[link.a.device], link.z.device) ==
                                    std::ssize(design.group_of(link.a.device).rails));
    }
  }
  for (const NetworkId id : design.networks.ids()) {
    if (on_one_leaf[id].usual() && std::ranges::count(design.devices, id, &Device::network) > 1)
      design.networks[id].layout = Layout::top_of_rack;
  }
}

/// Each leaf is joined with those that most of its nodes also use. A node that strays has no unit.
void find_units(Design& design, const LeavesOfNodes& leaves) {
  PerRow<Device, Tally<std::vector<DeviceId>>> company(design.devices);
  for (const DeviceId id : design.devices.ids()) {
    for (const DeviceId leaf : leaves[id]) company[leaf].add(leaves[id]);
  }
  DisjointSets joined(design.devices.size());
  for (const DeviceId id : design.devices.ids()) {
    for (const DeviceId other : company[id].usual()) joined.unite(id.index(), other.index());
  }
  std::map<std::uint32_t, UnitId> units;
  for (const DeviceId id : design.devices.ids()) {
    Device& node = design.devices[id];
    if (leaves[id].empty()) continue;
    const std::uint32_t root = joined.find(leaves[id].front().index());
    if (std::ranges::any_of(leaves[id],
                            [&](DeviceId leaf) { return joined.find(leaf.index()) != root; }))
      continue;
    UnitId& unit = units[root];
    if (!unit) unit = design.units.add({static_cast<int>(design.units.size()), node.group});
    design.units[unit].group = node.group;
    node.unit = unit;
    for (const DeviceId leaf : leaves[id]) {
      if (design.devices[leaf].tier == 1) design.devices[leaf].unit = unit;
    }
  }
}

/// The trays of a rack system share a rack, or else a name but for its last number, or else a unit.
void find_domains(Design& design, Survey& survey, GroupId group) {
  const ModelId platform = design.groups[group].platform;
  const RackModelId system = design.catalog.models[platform].platform.rack;
  if (!system) return;
  const int trays = count_in(design.catalog.racks[system], design.catalog.id_of(platform));
  using Key = std::string (*)(const Device&);
  const std::array<std::pair<const char*, Key>, 3> ways{
      {{"racks", [](const Device& d) { return d.rack ? std::to_string(d.rack.index()) : ""; }},
       {"names",
        [](const Device& d) {
          return d.name.substr(0, d.name.find_last_not_of("0123456789") + 1);
        }},
       {"leaves", [](const Device& d) { return std::to_string(d.unit.index()); }}}};
  for (const auto& [by, key_of] : ways) {
    std::map<std::string, std::vector<DeviceId>> sets;
    for (const DeviceId id : design.devices.ids()) {
      if (design.devices[id].group == group) sets[key_of(design.devices[id])].push_back(id);
    }
    if (std::ranges::any_of(sets, [&](const auto& set) {
          return set.first.empty() || std::ssize(set.second) > trays;
        }))
      continue;
    for (const auto& [key, nodes] : sets) {
      const DomainId domain = design.domains.add({static_cast<int>(design.domains.size()), group});
      for (const DeviceId id : nodes) design.devices[id].domain = domain;
    }
    survey.infer(Message("by their {}, the nodes of {group} are taken to form {domains}", by,
                         design.groups[group].name, as_count(std::ssize(sets), "scale-up domain")),
                 "The column domain of devices.csv says otherwise.");
    return;
  }
  survey.findings.add(
      {Code::unknown_fact,
       Message("no source says which nodes of {group} share a scale-up domain, so each "
               "counts as its own",
               design.groups[group].name),
       "Import again with a rack table, or fill in the column domain of devices.csv."});
}

}  // namespace

void infer_units(Design& design, Survey& survey) {
  LeavesOfNodes leaves(design.devices);
  for (const Link& link : design.links) {
    if (link.rail != no_index && design.forwards(link.z))
      leaves[link.a.device].push_back(link.z.device);
  }
  for (const DeviceId id : design.devices.ids()) std::ranges::sort(leaves[id]);
  find_rails(design, leaves);
  find_units(design, leaves);
  for (const GroupId id : design.groups.ids()) find_domains(design, survey, id);
  if (design.units.empty()) return;
  int tiers = 0;
  for (const Device& device : design.devices) {
    if (device.fabric == Fabric::compute) tiers = std::max(tiers, device.tier);
  }
  survey.infer(
      Message("by its wiring, the compute fabric is {layout}, with {tiers}, {rails}, {planes} and "
              "{units}",
              name_of(design.layout()), as_count(tiers, "tier"), as_count(design.rails(), "rail"),
              as_count(design.planes(), "plane"), as_count(std::ssize(design.units), "unit")),
      "If that is wrong, correct the pack's devices.csv and links.csv.");
}

}  // namespace railwright
