// Orders devices by when a growing cluster first needs them.

#include "model/dependence.hpp"

#include <algorithm>
#include <utility>

#include "support/row_lists.hpp"

namespace railwright {

std::vector<DeviceId> in_order_of_need(const Design& design, const std::vector<DeviceId>& wanted) {
  std::vector<std::pair<DeviceId, DeviceId>> pairs;
  reserve_rows(pairs, design.links.size());
  const auto depend = [&](DeviceId device, DeviceId on) {
    if (pairs.empty() || pairs.back() != std::pair(device, on)) pairs.emplace_back(device, on);
  };
  for (const Link& link : design.links) depend(link.a.device, link.z.device);
  for (const Segment& segment : design.segments) {
    const Cable& cable = design.cables[segment.cable];
    for (const DeviceId end : {cable.head.device, design.legs_of(cable).front().device}) {
      if (design.devices[end].role == Role::panel) depend(design.links[segment.link].a.device, end);
    }
  }
  const RowLists depends(design.devices, std::exchange(pairs, {}));
  PerRow<Rack, std::vector<DeviceId>> comes_with(design.racks);
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.rack && (device.role == Role::pdu || device.included_in))
      comes_with[device.rack].push_back(id);
  }

  PerRow<Device, bool> cools(design.devices);
  for (const Rack& rack : design.racks) {
    if (rack.cdu) cools[rack.cdu] = true;
  }
  std::vector<std::vector<DeviceId>> spare_cdus(design.halls.size());
  const auto hall_of = [&](RackId rack) {
    return static_cast<std::size_t>(design.racks[rack].tile.hall);
  };
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role == Role::cdu && device.rack && !cools[id])
      spare_cdus.at(hall_of(device.rack)).push_back(id);
  }

  PerRow<Device, bool> needed(design.devices);
  std::vector<DeviceId> order;
  const auto need = [&](DeviceId id) {
    if (!needed[id]) order.push_back(id);
    needed[id] = true;
  };
  for (const DeviceId first : wanted) {
    const std::ptrdiff_t start = std::ssize(order);
    need(first);
    for (std::size_t next = start; next < order.size(); ++next) {
      const DeviceId id = order[next];
      std::ranges::for_each(depends[id], need);
      const RackId rack = design.devices[id].rack;
      if (!rack) continue;
      std::ranges::for_each(std::exchange(comes_with[rack], {}), need);
      if (!design.racks[rack].cdu) continue;
      need(design.racks[rack].cdu);
      std::ranges::for_each(spare_cdus.at(hall_of(rack)), need);
    }
    std::sort(order.begin() + start, order.end());
  }
  return order;
}

}  // namespace railwright
