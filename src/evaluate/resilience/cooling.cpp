// Finds the racks that lose their coolant.

#include <map>
#include <set>

#include "evaluate/resilience/outage.hpp"

namespace railwright {

std::vector<RackId> uncooled_without(const Design& design, const std::vector<DeviceId>& down) {
  const std::set<DeviceId> lost(down.begin(), down.end());
  std::set<DeviceId> in_use;
  for (const Rack& rack : design.racks) in_use.insert(rack.cdu);
  std::map<int, Count> spares;
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role == Role::cdu && !in_use.contains(id) && !lost.contains(id))
      ++spares[design.hall_index(id)];
  }
  std::map<DeviceId, bool> is_replaced;
  std::vector<RackId> uncooled;
  for (const RackId id : design.racks.ids()) {
    const Rack& rack = design.racks[id];
    if (!rack.cdu || !lost.contains(rack.cdu)) continue;
    const auto [replaced, fresh] = is_replaced.try_emplace(rack.cdu);
    if (fresh) replaced->second = spares[rack.tile.hall]-- > 0;
    if (!replaced->second) uncooled.push_back(id);
  }
  return uncooled;
}

}  // namespace railwright
