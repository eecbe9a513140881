// Which GPU nodes an outage parts from storage, the servers and the customer's network.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "model/design.hpp"

namespace railwright {

struct LostService {
  std::string name;  ///< "storage", "management" or "edge".
  Count nodes = 0;   ///< Those that had a way to it, and have none.
};

/// `live` says for each link whether it works. A service that no node loses is left out.
std::vector<LostService> lost_services(const Design& design, const std::vector<bool>& live);

/// The nodes that had a way to storage, and have none.
std::set<DeviceId> nodes_without_storage(const Design& design, const std::vector<bool>& live);

}  // namespace railwright
