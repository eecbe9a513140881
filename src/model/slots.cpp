// Numbers devices and ports for addressing.

#include "model/slots.hpp"

#include <algorithm>
#include <map>

#include "model/dependence.hpp"
#include "support/parallel.hpp"

namespace railwright {
namespace {

/// How many slots a device needs, by Sequence.
using SlotNeeds = std::array<int, all_sequences.size()>;

PerRow<Device, SlotNeeds> slots_needed(const Design& design) {
  PerRow<Device, SlotNeeds> needed(design.devices);
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role == Role::node) needed[id][index_of(Sequence::nodes)] = 1;
    if (is_switch(device.role) && design.networks[device.network].protocol == Protocol::ethernet)
      needed[id][index_of(Sequence::switches)] = 1;
  }
  PerRow<Device, bool> bonded(design.devices);
  for (const Link& link : design.links) {
    if (link.kind != LinkKind::access) continue;
    const Sequence sequence = sequence_of(design, link);
    const Role role = design.devices[link.a.device].role;
    const bool has_no_address = role == Role::edge || (sequence == Sequence::nodes &&
                                                       (role == Role::node || role == Role::ufm));
    if (has_no_address ||
        (link.fabric == Fabric::inband && std::exchange(bonded[link.a.device], true)))
      continue;
    ++needed[link.a.device].at(index_of(sequence));
  }
  return needed;
}

SlotTable slot_table(const Design& design, const PerRow<Device, SlotNeeds>& needs,
                     Sequence sequence) {
  SlotTable table{PerRow<Device, int>(design.devices, no_index)};
  std::vector<bool> taken;
  for (const DeviceId id : design.devices.ids()) {
    const int needed = needs[id].at(index_of(sequence));
    if (needed == 0) continue;
    const int first = design.devices[id].slots.at(slot_index(sequence));
    if (first == no_index) continue;
    taken.resize(std::max<std::size_t>(taken.size(), first + needed));
    const auto own = taken.begin() + first;
    if (std::find(own, own + needed, true) != own + needed) continue;
    std::fill(own, own + needed, true);
    table.first[id] = first;
  }
  table.length = static_cast<int>(taken.size());
  for (const DeviceId id : design.devices.ids()) {
    const int needed = needs[id].at(index_of(sequence));
    if (needed == 0 || table.first[id] != no_index) continue;
    table.first[id] = table.length;
    table.length += needed;
  }
  return table;
}

/// Every device: the fixed ones, then the nodes with the arrays spread among them, then the rest.
std::vector<DeviceId> in_order_of_growth(const Design& design) {
  std::map<ModelId, std::pair<Count, Count>> seen_and_all;
  for (const Device& device : design.devices) ++seen_and_all[device.model].second;
  std::vector<std::pair<double, DeviceId>> places;
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    auto& [seen, all] = seen_and_all[device.model];
    const bool grows = device.role == Role::node || device.role == Role::storage;
    places.emplace_back(is_fixed(device.role)      ? -1
                        : grows                    ? quotient(seen++, all)
                        : device.role == Role::ufm ? 0
                                                   : 1,
                        id);
  }
  std::ranges::sort(places);
  std::vector<DeviceId> order;
  order.reserve(places.size());
  for (const auto& place : places) order.push_back(place.second);
  return order;
}

}  // namespace

Sequence sequence_of(const Design& design, const Link& link) {
  if (link.fabric == Fabric::oob) return Sequence::oob_ports;
  if (link.fabric == Fabric::compute) return Sequence::nodes;
  const Network& network = design.networks[link.network];
  if (link.fabric == Fabric::inband || network.carries(Fabric::inband))
    return Sequence::inband_hosts;
  return network.carries(Fabric::compute) ? Sequence::nodes : Sequence::storage_ports;
}

SlotTables slots_of(const Design& design) {
  const PerRow<Device, SlotNeeds> needs = slots_needed(design);
  SlotTables tables;
  for (const Sequence sequence : all_sequences)
    tables.at(index_of(sequence)) = slot_table(design, needs, sequence);
  return tables;
}

void assign_slots(Design& design) {
  std::vector<DeviceId> order;
  PerRow<Device, SlotNeeds> needs;
  side_by_side(
      design.links.size(), [&] { order = in_order_of_need(design, in_order_of_growth(design)); },
      [&] { needs = slots_needed(design); });
  for (const DeviceId id : order) {
    for (const Sequence sequence : all_sequences) {
      const int needed = needs[id].at(index_of(sequence));
      int& length = design.rationale.slots.at(index_of(sequence));
      if (needed > 0) design.devices[id].slots.at(slot_index(sequence)) = length;
      length += needed;
    }
  }
}

std::vector<DeviceId> head_nodes(const Design& design) {
  std::vector<DeviceId> servers;
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role == Role::server) servers.push_back(id);
  }
  std::ranges::stable_sort(servers, {}, [&](DeviceId id) {
    const int slot = design.devices[id].slots[slot_index(Sequence::inband_hosts)];
    return std::pair(slot == no_index, slot);
  });
  const Count heads = design.requirements.operations.addresses.head_nodes;
  if (heads < std::ssize(servers)) servers.resize(static_cast<std::size_t>(heads));
  return servers;
}

}  // namespace railwright
