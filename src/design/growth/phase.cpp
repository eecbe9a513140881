// Cuts a design of the final size down to its present phase.
//
// It marks the devices that the phase is for, and then whatever a marked device's ports lead up to,
// tier by tier. A leaf so keeps all its final spines, and the striping never changes. Then each
// table drops its unmarked rows and renumbers the IDs in the rest. A new table, or a new column
// that holds an ID, must be added to that step; check_structure() finds one that was not.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "design/growth/growth.hpp"
#include "model/dependence.hpp"

namespace railwright {
namespace {

/// The devices that the present phase is for.
std::vector<DeviceId> wanted_devices(const Design& design, const Spec& spec,
                                     const StoragePlan& present) {
  std::map<ModelId, Count> arrays;
  for (const HostGroup& group : present.arrays) arrays[group.model] = group.count;
  std::vector<DeviceId> wanted;
  PerRow<NodeGroup, Count> nodes(design.groups);
  PerRow<ScalableUnit, bool> started(design.units);
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role != Role::node ||
        nodes[device.group]++ >= spec.groups[device.group.index()].installed)
      continue;
    if (device.unit) started[device.unit] = true;
    wanted.push_back(id);
  }
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    const bool unit_leaf = device.role == Role::leaf && device.unit && started[device.unit];
    if (is_fixed(device.role) || unit_leaf ||
        (device.role == Role::storage && arrays[device.model]-- > 0))
      wanted.push_back(id);
  }
  for (const SubnetManager& manager : design.managers)
    wanted.insert(wanted.end(), {manager.primary, manager.standby});
  return wanted;
}

/// Drops the units or domains that no device is in.
template <typename Row>
void keep_sets(Design& design, Table<Row>& table, Id<Row> Device::* member) {
  PerRow<Row, bool> used(table);
  for (const Device& device : design.devices) {
    if (device.*member) used[device.*member] = true;
  }
  const auto kept = compact(table, [&](Id<Row> id) { return used[id]; });
  for (Device& device : design.devices) {
    if (device.*member) device.*member = kept[device.*member];
  }
}

void keep_wiring(Design& design, const PerRow<Device, DeviceId>& devices) {
  const auto links =
      compact(design.links, [&](LinkId id) { return devices[design.links[id].a.device]; });
  std::erase_if(design.segments, [&](const Segment& segment) { return !links[segment.link]; });
  PerRow<Cable, LinkId> first_link(design.cables);
  const auto carry = [&](CableId cable, LinkId link) {
    first_link[cable] = std::min(first_link[cable], link);
  };
  for (const LinkId id : design.links.ids()) carry(design.links[id].cable, id);
  for (Segment& segment : design.segments) carry(segment.cable, segment.link = links[segment.link]);
  for (const CableId id : design.cables.ids()) design.cables[id].first_link = first_link[id];
  const auto cables =
      compact(design.cables, [&](CableId id) { return static_cast<bool>(first_link[id]); });

  // A splitter keeps only the legs whose links are installed.
  std::vector<bool> plugged(design.legs.size());
  for (Link& link : design.links) {
    link.cable = cables[link.cable];
    const Cable& cable = design.cables[link.cable];
    const Plug tail = plug_of(plug_of(link.a) == cable.head ? link.z : link.a);
    for (std::uint32_t leg = cable.first_leg; leg < cable.first_leg + cable.legs; ++leg)
      plugged[leg] = plugged[leg] || design.legs[leg] == tail;
    link.a.device = devices[link.a.device];
    link.z.device = devices[link.z.device];
  }
  for (Segment& segment : design.segments) segment.cable = cables[segment.cable];
  std::vector<Plug> legs;
  for (Cable& cable : design.cables) {
    const auto first = static_cast<std::uint32_t>(legs.size());
    for (std::uint32_t leg = cable.first_leg; leg < cable.first_leg + cable.legs; ++leg) {
      if (plugged[leg] || cable.legs == 1)
        legs.push_back({devices[design.legs[leg].device], design.legs[leg].cage});
    }
    cable.head.device = devices[cable.head.device];
    cable.first_leg = first;
    cable.legs = static_cast<std::uint8_t>(legs.size() - first);
  }
  design.legs = std::move(legs);
}

}  // namespace

PerRow<Device, bool> present_phase(const Design& design, const Spec& spec,
                                   const StoragePlan& present) {
  PerRow<Device, bool> needed(design.devices);
  for (const DeviceId id : in_order_of_need(design, wanted_devices(design, spec, present)))
    needed[id] = true;
  // A cable manager comes with the device above it.
  std::set<std::pair<RackId, int>> mounted;
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role == Role::cable_manager) {
      needed[id] = mounted.contains({device.rack, device.u + design.model_of(id).height_u});
    } else if (needed[id] && (is_switch(device.role) || device.role == Role::panel)) {
      mounted.emplace(device.rack, device.u);
    }
  }
  return needed;
}

void keep_devices(Design& design, const PerRow<Device, bool>& needed) {
  const auto devices = compact(design.devices, [&](DeviceId id) { return needed[id]; });
  PerRow<Rack, bool> occupied(design.racks);
  for (const Device& device : design.devices) {
    if (device.rack) occupied[device.rack] = true;
  }
  const auto racks = compact(design.racks, [&](RackId id) { return occupied[id]; });
  for (Device& device : design.devices) {
    if (device.rack) device.rack = racks[device.rack];
  }
  for (Rack& rack : design.racks) {
    if (rack.cdu) rack.cdu = devices[rack.cdu];
  }
  keep_sets(design, design.units, &Device::unit);
  keep_sets(design, design.domains, &Device::domain);
  keep_wiring(design, devices);
  std::erase_if(design.cords, [&](const Cord& cord) { return !devices[cord.device]; });
  for (Cord& cord : design.cords)
    std::tie(cord.device, cord.pdu) = std::pair(devices[cord.device], devices[cord.pdu]);
  for (SubnetManager& manager : design.managers)
    std::tie(manager.primary, manager.standby) =
        std::pair(devices[manager.primary], devices[manager.standby]);
}

}  // namespace railwright
