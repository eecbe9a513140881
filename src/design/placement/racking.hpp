// Decides what every rack holds.

#pragma once

#include <map>
#include <vector>

#include "design/equipment/management.hpp"
#include "design/placement/seating.hpp"

namespace railwright {

struct Racking {
  /// Out-of-band leaves that were bought for one hall, and the racks whose ports they serve.
  struct HallSpan {
    std::size_t first_leaf = 0;
    std::vector<std::size_t> racks;  ///< Zone by zone: nodes, then CDUs, then the others.
  };

  std::vector<RackPlan> racks;  ///< All of them, in floor order.
  std::vector<DeviceId> oob_leaves;
  Count spare_oob_ports = 0;  ///< On those leaves.
  std::vector<HallSpan> halls;
  /// By hall: why its floor table does not hold its share. Its racks are then as on an open floor.
  std::map<int, Shortage> shortages;
};

/// Walks the zones in floor order. In each it packs the devices that have no rack into racks with
/// PDUs, adding as many out-of-band leaves as the management ports so far need.
Racking fill_racks(Draft& draft, const Management& management);

}  // namespace railwright
