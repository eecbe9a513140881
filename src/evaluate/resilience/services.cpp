// Follows each service's links from the nodes, with and without the outage.

#include "evaluate/resilience/services.hpp"

#include <array>
#include <set>

#include "model/figures/storage_links.hpp"
#include "model/network_index.hpp"

namespace railwright {
namespace {

struct Service {
  const char* name;
  Role provider;
};

constexpr std::array<Service, 3> services{
    {{"storage", Role::storage}, {"management", Role::server}, {"edge", Role::edge}}};

/// For each service, the nodes that reach at least one of its providers.
std::vector<std::set<DeviceId>> nodes_served(const Design& design, std::vector<bool> live) {
  for (const LinkId id : design.links.ids()) {
    // An out-of-band leaf is no way from one switch to another.
    if (design.devices[design.links[id].a.device].fabric == Fabric::oob) live[id.index()] = false;
  }
  const NetworkIndex index(design, live);
  const PerRow<Link, bool> for_storage = storage_links(design);
  std::vector<std::set<DeviceId>> served;
  for (const Service& service : services) {
    std::set<DeviceId> subnets;
    std::set<DeviceId> nodes;
    for (const Role role : {service.provider, Role::node}) {
      for (const LinkId id : design.links.ids()) {
        const Link& link = design.links[id];
        const bool carries =
            service.provider == Role::storage ? for_storage[id] : link.fabric == Fabric::inband;
        if (!carries || !live[id.index()] || design.devices[link.a.device].role != role) continue;
        const DeviceId subnet = index.subnet_of(link.z.device);
        if (role != Role::node) subnets.insert(subnet);
        if (role == Role::node && subnets.contains(subnet)) nodes.insert(link.a.device);
      }
    }
    served.push_back(std::move(nodes));
  }
  return served;
}

}  // namespace

std::vector<LostService> lost_services(const Design& design, const std::vector<bool>& live) {
  const auto before = nodes_served(design, std::vector<bool>(live.size(), true));
  const auto after = nodes_served(design, live);
  std::vector<LostService> lost;
  for (std::size_t i = 0; i < services.size(); ++i) {
    if (after[i].size() < before[i].size())
      lost.push_back({services.at(i).name, std::ssize(before[i]) - std::ssize(after[i])});
  }
  return lost;
}

std::set<DeviceId> nodes_without_storage(const Design& design, const std::vector<bool>& live) {
  std::set<DeviceId> nodes = nodes_served(design, std::vector<bool>(live.size(), true)).front();
  const auto after = nodes_served(design, live);
  for (const DeviceId node : after.front()) nodes.erase(node);
  return nodes;
}

}  // namespace railwright
