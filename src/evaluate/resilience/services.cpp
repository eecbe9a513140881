// Follows each service's links from the nodes, with and without the outage.

#include "evaluate/resilience/services.hpp"

#include <set>

#include "model/figures/storage_links.hpp"
#include "model/network_index.hpp"
#include "model/slots.hpp"

namespace railwright {
namespace {

using NodeSet = std::set<DeviceId>;

/// Who reaches whom over the links that work.
class ServiceReach {
 public:
  ServiceReach(const Design& design, std::vector<bool> live)
      : design_(design), live_(std::move(live)), index_(design, live_) {}

  /// The nodes whose links of one kind reach a provider's links of another.
  template <typename OfNode, typename OfProvider>
  [[nodiscard]] NodeSet served(Role provider, const OfNode& of_node,
                               const OfProvider& of_provider) const {
    std::set<DeviceId> subnets;
    NodeSet nodes;
    for (const Role role : {provider, Role::node}) {
      for (const LinkId id : design_.links.ids()) {
        const Link& link = design_.links[id];
        if (!live_[id.index()] || design_.devices[link.a.device].role != role) continue;
        const DeviceId subnet = index_.subnet_of(link.z.device);
        if (role == provider && of_provider(id)) subnets.insert(subnet);
        if (role == Role::node && of_node(id) && subnets.contains(subnet))
          nodes.insert(link.a.device);
      }
    }
    return nodes;
  }

 private:
  const Design& design_;
  std::vector<bool> live_;
  NetworkIndex index_;
};

/// Each service that is reached over links, with the nodes that reach it. Storage is first.
std::vector<LostService> nodes_served(const Design& design, std::vector<bool> live) {
  const auto on = [&](Fabric fabric) {
    return [&design, fabric](LinkId id) { return design.links[id].fabric == fabric; };
  };
  NodeSet managed = ServiceReach(design, live)
                        .served(Role::server, on(Fabric::oob), on(design.carrier_of(Fabric::oob)));
  for (const LinkId id : design.links.ids()) {
    // An out-of-band leaf is no way from one switch to another.
    if (design.devices[design.links[id].a.device].fabric == Fabric::oob) live[id.index()] = false;
  }
  const ServiceReach reach(design, std::move(live));
  const PerRow<Link, bool> for_storage = storage_links(design);
  const auto stores = [&](LinkId id) -> bool { return for_storage[id]; };
  const auto inband = on(Fabric::inband);
  return {{"storage", reach.served(Role::storage, stores, stores), true},
          {"management", reach.served(Role::server, inband, inband), true},
          {"edge", reach.served(Role::edge, inband, inband)},
          {"out-of-band", std::move(managed)}};
}

/// The nodes on a subnet whose manager and standby are both down or off it.
NodeSet unmanaged_nodes(const Design& design, const std::vector<bool>& live) {
  PerRow<Network, bool> unmanaged(design.networks);
  for (const SubnetManager& manager : design.managers) {
    bool runs = false;
    for (const LinkId id : design.links.ids()) {
      const Link& link = design.links[id];
      for (const DeviceId end : {link.a.device, link.z.device}) {
        runs = runs || ((end == manager.primary || end == manager.standby) && live[id.index()] &&
                        link.network && manager.manages(design.networks[link.network]));
      }
    }
    for (const NetworkId id : design.networks.ids())
      unmanaged[id] = unmanaged[id] || (!runs && manager.manages(design.networks[id]));
  }
  NodeSet nodes;
  for (const Link& link : design.links) {
    if (link.network && unmanaged[link.network] && design.devices[link.a.device].role == Role::node)
      nodes.insert(link.a.device);
  }
  return nodes;
}

/// A rack's switch trays each carry a part of every GPU's scale-up link.
NodeSet nodes_short_of_trays(const Design& design, const NodeSet& down) {
  std::set<RackId> racks;
  for (const DeviceId id : down) {
    if (design.devices[id].role == Role::nvlink) racks.insert(design.devices[id].rack);
  }
  NodeSet nodes;
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role == Role::node && device.rack && racks.contains(device.rack)) nodes.insert(id);
  }
  return nodes;
}

/// All nodes, if no head node is left on the in-band network.
NodeSet headless_nodes(const Design& design, const std::vector<bool>& live) {
  const std::vector<DeviceId> first = head_nodes(design);
  const std::set<DeviceId> heads(first.begin(), first.end());
  NodeSet nodes;
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role == Role::node) nodes.insert(id);
  }
  bool any_was_linked = false;
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    if (link.fabric != Fabric::inband || !heads.contains(link.a.device)) continue;
    if (live[id.index()]) return {};
    any_was_linked = true;
  }
  return any_was_linked ? nodes : NodeSet();
}

/// As nodes_served, with those that reached each before and no longer do.
std::vector<LostService> nodes_parted(const Design& design, const std::vector<bool>& live) {
  std::vector<LostService> lost = nodes_served(design, std::vector<bool>(live.size(), true));
  const std::vector<LostService> after = nodes_served(design, live);
  for (std::size_t i = 0; i < lost.size(); ++i) {
    for (const DeviceId node : after[i].nodes) lost[i].nodes.erase(node);
  }
  return lost;
}

}  // namespace

std::vector<LostService> lost_services(const Design& design, const std::vector<bool>& live,
                                       const std::set<DeviceId>& down) {
  std::vector<LostService> lost = nodes_parted(design, live);
  NodeSet headless = headless_nodes(design, live);
  for (const DeviceId node : std::ranges::find(lost, "management", &LostService::name)->nodes)
    headless.erase(node);
  lost.push_back({"head", std::move(headless)});
  lost.push_back({"subnet-manager", unmanaged_nodes(design, live)});
  lost.push_back({"scale-up", nodes_short_of_trays(design, down), true});
  std::erase_if(lost, [](const LostService& service) { return service.nodes.empty(); });
  return lost;
}

std::set<DeviceId> nodes_without_storage(const Design& design, const std::vector<bool>& live) {
  return nodes_parted(design, live).front().nodes;
}

}  // namespace railwright
