#include "model/slots.hpp"

#include <algorithm>

namespace railwright {
namespace {

/// How many slots each device needs.
PerRow<Device, int> slots_needed(const Design& design, Sequence sequence) {
  PerRow<Device, int> needed(design.devices);
  if (sequence == Sequence::nodes || sequence == Sequence::switches) {
    for (const DeviceId id : design.devices.ids()) {
      const Device& device = design.devices[id];
      const bool counts =
          sequence == Sequence::nodes
              ? device.role == Role::node
              : is_switch(device.role) &&
                    design.spec.fabric(device.fabric).protocol == Protocol::ethernet;
      needed[id] = counts ? 1 : 0;
    }
    return needed;
  }
  const auto fabric = static_cast<Fabric>(sequence);
  for (const Link& link : design.links) {
    if (link.fabric != fabric || !is_access(design, link) ||
        design.devices[link.a.device].role == Role::edge)
      continue;
    needed[link.a.device] = sequence == Sequence::inband_hosts ? 1 : needed[link.a.device] + 1;
  }
  return needed;
}

}  // namespace

bool is_access(const Design& design, const Link& link) {
  return !is_switch(design.devices[link.a.device].role) || design.cage_of(link.a).use == Use::oob;
}

SlotTable slots_in(const Design& design, Sequence sequence) {
  const PerRow<Device, int> needed = slots_needed(design, sequence);
  SlotTable table{PerRow<Device, int>(design.devices, no_index)};
  std::vector<bool> taken;
  for (const DeviceId id : design.devices.ids()) {
    const int first = design.devices[id].slots.at(slot_index(sequence));
    if (first == no_index || needed[id] == 0) continue;
    taken.resize(std::max<std::size_t>(taken.size(), first + needed[id]));
    const auto own = taken.begin() + first;
    if (std::find(own, own + needed[id], true) != own + needed[id]) continue;
    std::fill(own, own + needed[id], true);
    table.first[id] = first;
  }
  table.length = static_cast<int>(taken.size());
  for (const DeviceId id : design.devices.ids()) {
    if (needed[id] == 0 || table.first[id] != no_index) continue;
    table.first[id] = table.length;
    table.length += needed[id];
  }
  return table;
}

void deal_slots(Design& design) {
  for (const Sequence sequence : {Sequence::nodes, Sequence::storage_ports, Sequence::inband_hosts,
                                  Sequence::oob_ports, Sequence::switches}) {
    const SlotTable table = slots_in(design, sequence);
    for (const DeviceId id : design.devices.ids()) {
      if (table.first[id] != no_index)
        design.devices[id].slots.at(slot_index(sequence)) = table.first[id];
    }
    design.plans.slots.at(index_of(sequence)) = table.length;
  }
}

}  // namespace railwright
