// The equipment and placement stages together: every device with its rack, and no link.

#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "design/equipment/equipment.hpp"
#include "design/placement/placement.hpp"

namespace railwright {

/// Its parts refer to one another.
struct DevicePlan {
  std::unique_ptr<Spec> spec;  ///< With its nodes allotted to halls.
  std::vector<ComputeShape> compute;
  Equipment equipment;
  std::optional<Placement> placement;
  Diagnostics diagnostics;

  [[nodiscard]] Placement& placed() {
    if (!placement) throw std::logic_error("the devices were planned without their racks");
    return *placement;
  }
};

/// `empty` must outlive the result. Refuses racks that the floor does not hold.
DevicePlan plan_devices(const Design& empty, const Spec& spec, const Control& control);

}  // namespace railwright
