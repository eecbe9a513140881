// How many nodes a cluster of one platform is laid out for.

#pragma once

#include <optional>

#include "design/pipeline.hpp"
#include "design/placement/device_plan.hpp"

namespace railwright {

struct Room {
  Count nodes = 0;                 ///< Of the first group.
  std::optional<DevicePlan> plan;  ///< For that many, where one has been made.
};

/// The most nodes of a spec in the short form that its headroom, its pins and its site allow.
/// `sizing` must outlive the result.
Room room_for(const Sizing& sizing, const Control& control);

}  // namespace railwright
