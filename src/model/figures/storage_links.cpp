// Finds each host's best way onto the network that carries storage.

#include "model/figures/storage_links.hpp"

namespace railwright {

PerRow<Link, bool> storage_links(const Design& design) {
  PerRow<Network, bool> has_storage(design.networks);
  for (const NetworkId id : design.networks.ids())
    has_storage[id] = design.networks[id].carries(Fabric::storage);
  const auto preference = [&](const Link& link) {
    if (link.kind != LinkKind::access || !has_storage[link.network]) return 0;
    if (link.fabric == Fabric::storage) return 3;
    const Role role = design.devices[link.a.device].role;
    const bool uses_storage = role == Role::node || role == Role::server || role == Role::equipment;
    return !uses_storage || link.fabric == Fabric::oob ? 0 : link.fabric == Fabric::inband ? 2 : 1;
  };
  PerRow<Device, int> best(design.devices);
  std::vector<LinkId> ways;
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    if (preference(link) == 0) continue;
    ways.push_back(id);
    best[link.a.device] = std::max(best[link.a.device], preference(link));
  }
  PerRow<Link, bool> carries(design.links);
  for (const LinkId id : ways)
    carries[id] = preference(design.links[id]) == best[design.links[id].a.device];
  return carries;
}

}  // namespace railwright
