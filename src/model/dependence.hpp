// Which devices a cluster needs first.

#pragma once

#include <vector>

#include "model/design.hpp"

namespace railwright {

/// `wanted` and all that it depends on: whatever a device's ports lead up to, and the PDUs,
/// built-in devices and CDU of its rack, with that hall's spare CDUs. Each comes as early as
/// something in `wanted` first needs it.
std::vector<DeviceId> in_order_of_need(const Design& design, const std::vector<DeviceId>& wanted);

/// Whether such a device is installed from the start, whatever the number of nodes.
constexpr bool is_fixed(Role role) {
  return role == Role::server || role == Role::equipment || is_customers(role);
}

}  // namespace railwright
