// Which GPU nodes an outage parts from what they need beside the compute fabric.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/design.hpp"

namespace railwright {

struct LostService {
  /// "storage", "management", "edge", "out-of-band", "head", "subnet-manager" or "scale-up".
  std::string name;
  std::set<DeviceId> nodes;  ///< Those that had it, and have lost it. For scale-up, any part of it.
  bool stops_jobs = false;
};

/// `live` says for each link whether it works. A service that no node loses is left out.
std::vector<LostService> lost_services(const Design& design, const std::vector<bool>& live,
                                       const std::set<DeviceId>& down);

/// The nodes that had a way to storage, and have none.
std::set<DeviceId> nodes_without_storage(const Design& design, const std::vector<bool>& live);

}  // namespace railwright
