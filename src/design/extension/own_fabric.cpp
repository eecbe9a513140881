// Copies a compute fabric that was designed for the new nodes alone, and racks it where they stand.

#include <algorithm>

#include "design/equipment/draft.hpp"
#include "design/extension/worksite.hpp"

namespace railwright {
namespace {

/// "cmp-spine01" of the group "train" is "cmp-train-spine01".
std::string with_group(const std::string& name, const std::string& group) {
  const std::size_t dash = std::min(name.find('-'), name.size());
  return name.substr(0, dash) + "-" + group + name.substr(dash);
}

void copy_links_and_managers(Worksite& site, const Design& pattern,
                             const PerRow<Device, DeviceId>& copies, const std::string& name) {
  Design& design = site.design;
  for (Link link : pattern.links) {
    if (link.fabric != Fabric::compute) continue;
    for (LinkEnd* end : {&link.a, &link.z})
      *end = {copies[end->device], end->cage, end->port, end->split};
    link.cable = {};
    classify(design, link);
    design.links.add(link);
  }
  site.ports.recount();
  for (SubnetManager manager : pattern.managers) {
    if (manager.fabric != Fabric::compute) continue;
    std::tie(manager.primary, manager.standby, manager.group) =
        std::tuple(copies[manager.primary], copies[manager.standby], name);
    design.managers.push_back(std::move(manager));
  }
}

}  // namespace

void add_own_fabric(Worksite& site, const std::vector<DeviceId>& nodes, const Design& pattern) {
  Design& design = site.design;
  const GroupId group = design.devices[nodes.front()].group;
  const std::string name = design.groups[group].name;
  PerRow<Network, NetworkId> networks(pattern.networks);
  for (const NetworkId id : pattern.networks.ids()) {
    Network network = pattern.networks[id];
    if (network.carrier() != Fabric::compute) continue;
    std::tie(network.name, network.group) = std::pair(with_group(network.name, name), name);
    networks[id] = design.networks.add(std::move(network));
  }
  int number = next_number(design.units);
  PerRow<ScalableUnit, UnitId> units(pattern.units);
  for (const UnitId id : pattern.units.ids()) units[id] = design.units.add({number++, group});

  PerRow<Device, DeviceId> copies(pattern.devices);
  PerRow<Device, std::vector<DeviceId>> below(pattern.devices);
  auto node = nodes.begin();
  for (const DeviceId id : pattern.devices.ids()) {
    if (pattern.devices[id].role == Role::node) copies[id] = *node++;
  }
  for (const Link& link : pattern.links) {
    if (link.fabric == Fabric::compute && copies[link.a.device])
      below[link.z.device].push_back(copies[link.a.device]);
  }
  // By network, role and tier: the racks that hold such a device, and how many each has.
  std::map<std::tuple<NetworkId, Role, int>, std::map<RackId, Count>> company;
  std::set<RackId> of_first_plane;
  for (const DeviceId id : pattern.devices.ids()) {
    const Device& own = pattern.devices[id];
    if (own.fabric != Fabric::compute) continue;
    const std::vector<DeviceId>& hosts = below[id].empty() ? nodes : below[id];
    const bool on_first_plane = !own.network || pattern.networks[own.network].plane == 0;
    Wish wish{design.devices[hosts[hosts.size() / 2]].rack,
              on_first_plane ? std::set<RackId>() : of_first_plane};
    const Count alike = std::ranges::count_if(pattern.devices, [&](const Device& other) {
      return std::tie(other.network, other.role, other.fabric) ==
             std::tie(own.network, own.role, own.fabric);
    });
    std::map<RackId, Count>& racks = company[{own.network, own.role, own.tier}];
    for (const auto& [rack, count] : racks) {
      if (2 * count >= alike && (own.tier != 1 || alike == 2)) wish.rather_not.insert(rack);
    }
    Device copy = device_for(design.catalog, site.spec.hall(site.hall), own.model, own.role);
    copy.name = site.names.like(with_group(own.name, name));
    std::tie(copy.fabric, copy.tier, copy.system) = std::tie(own.fabric, own.tier, own.system);
    if (own.network) copy.network = networks[own.network];
    const RackId rack = design.devices[copies[id] = site.racks.add(copy, wish)].rack;
    ++racks[rack];
    if (on_first_plane && own.tier == 1) of_first_plane.insert(rack);
  }
  for (const DeviceId id : pattern.devices.ids()) {
    if (copies[id] && pattern.devices[id].unit)
      design.devices[copies[id]].unit = units[pattern.devices[id].unit];
  }
  copy_links_and_managers(site, pattern, copies, name);
}

}  // namespace railwright
