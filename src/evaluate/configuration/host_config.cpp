// Works out a host's interfaces, addresses and routing tables.

#include "evaluate/configuration/host_config.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace railwright {

std::string rail_name(const NodeGroup& group, int rail, int plane) {
  return group.planes > 1 ? fmt::format("rail{}p{}", rail, plane) : fmt::format("rail{}", rail);
}

HostConfig host_config(const EthernetPlan& plan, DeviceId id) {
  constexpr int first_table = 1000;  // Clear of the kernel's own, which end at 255.
  const Design& design = plan.design;
  const AddressPlan& addresses = plan.addresses;
  const Device& device = design.devices[id];
  HostConfig config;
  std::array<int, 4> counts{};
  bool past_bmc = false;
  for (const LinkId own : plan.ports[id]) {
    const Link& link = design.links[own];
    if (link.fabric == Fabric::oob &&
        !(design.model_of(id).lan_on_oob && std::exchange(past_bmc, true)))
      continue;
    const bool on_rail = device.group && link.fabric == Fabric::compute;
    HostInterface port{
        .name = on_rail ? rail_name(design.group_of(id), link.rail, link.plane)
                        : name_of(link.fabric) + std::to_string(counts.at(index_of(link.fabric))++),
        .link = own,
        .address = {addresses.a_ends[own], 31},
        .routed = addresses.uses[own] == LinkUse::routed,
        .bonded = link.fabric == Fabric::inband,
        .lossless = plan.networks[link.network].lossless && link.fabric != Fabric::oob};
    if (port.routed) {
      port.gateway = port.address.first - 1;
      port.reach = addresses.reach_of(link, port.address.first);
    } else {
      const BridgedSegment& segment = addresses.segment(link);
      port.address.length = segment.prefix.length;
      port.gateway = segment.has_gateway ? segment.gateway() : 0;
      port.reach = segment.prefix;
    }
    if (is_lossless(link.fabric))
      port.table = first_table + static_cast<int>(config.interfaces.size());
    config.lacp = config.lacp || plan.is_multihomed(link);
    config.interfaces.push_back(std::move(port));
  }
  return config;
}

std::vector<DeviceId> configured_hosts(const EthernetPlan& plan) {
  const Design& design = plan.design;
  std::vector<DeviceId> hosts = plan.selection.devices;
  std::erase_if(hosts, [&](DeviceId id) {
    return design.model_of(id).customers || std::ranges::all_of(plan.ports[id], [&](LinkId link) {
             return design.links[link].fabric == Fabric::oob;
           });
  });
  return hosts;
}

PerRow<Link, std::string> host_interface_names(const EthernetPlan& plan) {
  PerRow<Link, std::string> names(plan.design.links);
  for (const DeviceId id : configured_hosts(plan)) {
    for (HostInterface& port : host_config(plan, id).interfaces)
      names[port.link] = std::move(port.name);
  }
  return names;
}

}  // namespace railwright
