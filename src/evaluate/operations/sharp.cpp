// Finds what stands in the way of SHARP: the protocol, a switch or the subnet manager.

#include "evaluate/operations/sharp.hpp"

#include <fmt/format.h>

namespace railwright {

std::string obstacle_to_sharp(const Design& design, const Network& network) {
  if (network.protocol != Protocol::infiniband) return "SHARP needs InfiniBand";
  for (const Device& device : design.devices) {
    if (is_switch(device.role) && device.fabric == Fabric::compute &&
        design.networks[device.network].group == network.group &&
        !design.catalog.models[device.model].sharp)
      return fmt::format("the catalog lists no SHARP for {}", design.catalog.id_of(device.model));
  }
  for (const SubnetManager& manager : design.managers) {
    if (manager.fabric == Fabric::compute && manager.group == network.group &&
        !manager.is_nvidias(design.requirements.operations.infiniband))
      return "SHARP needs UFM or infiniband.opensm: nvidia";
  }
  return {};
}

}  // namespace railwright
