// Adds the switches of a network whose hosts share pools of leaves.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "design/equipment/equipment.hpp"
#include "design/sizing/collapse.hpp"
#include "design/sizing/host_pool.hpp"

namespace railwright {
namespace {

/// The ports on this network of the hosts that `belongs` picks, in floor order. A host is known by
/// its device ID.
template <typename Belongs>
HostPool gather(const Draft& draft, const FabricSpec& fabric, ModelId leaf, const Belongs& belongs,
                std::optional<int> hall = {}) {
  std::vector<DeviceId> hosts;
  for (const DeviceId id : draft.devices.ids()) {
    const Role role = draft.devices[id].role;
    if (!is_switch(role) && role != Role::pdu && belongs(role) &&
        hall.value_or(draft.hall_of(id)) == draft.hall_of(id))
      hosts.push_back(id);
  }
  std::ranges::stable_sort(hosts, {}, [&](DeviceId id) { return draft.spot(id).zone; });
  HostPool result(draft.catalog, draft.spec, fabric, leaf);
  for (const DeviceId id : hosts)
    result.add(id.index(), draft.devices[id].model, draft.devices[id].role, draft.hall_of(id));
  return result;
}

/// The halls that a pool's hosts stand in.
std::set<int> halls_of(const HostPool& hosts) {
  std::set<int> halls;
  for (const Pool::Endpoint& endpoint : hosts.pool.endpoints)
    halls.insert(halls.end(), endpoint.hall);
  return halls;
}

/// Adds a pool's leaves, each in the zone of the middle host that it serves, and plans their ports.
void add_pool_leaves(Draft& draft, const HostPool& hosts, const std::string& stem,
                     const std::vector<std::uint32_t>& leaf_of, Count count,
                     const SwitchPorts& free, const FabricSpec& fabric,
                     std::vector<PlannedSwitch>& leaves, std::vector<PlannedPort>& ports) {
  const std::size_t first = leaves.size();
  const std::string start = prefix_of(fabric.fabric) + "-" + stem;
  Count number = std::ranges::count_if(leaves, [&](const PlannedSwitch& leaf) {
    return draft.devices[leaf.id].name.starts_with(start);
  });
  std::vector<std::vector<Zone>> zones(static_cast<std::size_t>(count));
  ports.reserve(ports.size() + leaf_of.size());
  for (std::size_t i = 0; i < leaf_of.size(); ++i) {
    const Pool::Endpoint& endpoint = hosts.pool.endpoints[i];
    const DeviceId host(endpoint.host);
    zones[leaf_of[i]].push_back(draft.spot(host).zone);
    ports.push_back({end_of(draft, host, hosts.ports[i].port), first + leaf_of[i],
                     hosts.pool.sides[endpoint.side], no_index, hosts.ports[i].purpose});
  }
  for (const std::vector<Zone>& served : zones) {
    const Zone zone =
        served.empty() ? draft.spot(ports.back().host.device).zone : served[served.size() / 2];
    leaves.push_back({draft.add_switch(fmt::format("{}{:02}", start, ++number), hosts.leaf(),
                                       Role::leaf, {zone}, fabric, draft.network_of(fabric.fabric)),
                      free, no_index, draft.spec.building_of(hall_of(zone))});
  }
}

/// The uplinks that carry the busiest of a pool's leaves at 1:1.
Count uplinks_at_full_rate(const Pool& pool, const std::vector<std::uint32_t>& leaf_of,
                           const Side& up) {
  std::map<std::uint32_t, Count> gbps;
  Count most = 0;
  for (std::size_t i = 0; i < leaf_of.size(); ++i)
    most = std::max(most, gbps[leaf_of[i]] += pool.sides[pool.endpoints[i].side].mode.gbps);
  return ceil_div(most, up.mode.gbps);
}

/// A pair of border leaves for the customer's devices, with uplinks for all that they carry.
GuestLeaves add_border(Draft& draft, const FabricSpec& fabric, std::vector<LeafSet>& guests) {
  HostPool hosts = gather(draft, fabric, draft.spec.edge.border, is_customers);
  hosts.pool.ratio.reset();
  const UplinkModes trunk = uplink_modes(draft.catalog, hosts.leaf(), fabric, std::nullopt);
  std::vector<std::uint32_t> alternate(hosts.ports.size());
  for (std::size_t i = 0; i < alternate.size(); ++i) alternate[i] = i % 2;
  const auto up =
      static_cast<int>(round_up(uplinks_at_full_rate(hosts.pool, alternate, trunk.lower), 2));
  const auto leaf_of = up <= trunk.lower.ports()
                           ? assign_leaves(hosts.pool, 2, trunk.lower, up, std::nullopt)
                           : std::nullopt;
  if (!leaf_of) {
    refuse(Code::ports_exceeded,
           Message("two {model} cannot hold {links} and their uplinks",
                   draft.catalog.id_of(hosts.leaf()), as_count(std::ssize(hosts.ports), "link")),
           "Use fewer links, or a larger edge.border_switch.", "edge.border_switch");
  }
  guests.insert(guests.begin(),
                {2, up, trunk.upper, {{draft.spec.building_of(draft.spec.home_hall()), 2}}});
  GuestLeaves border{.spine_side = trunk.upper};
  add_pool_leaves(draft, hosts, "border", *leaf_of, 2, SwitchPorts(trunk.lower, up), fabric,
                  border.leaves, border.ports);
  return border;
}

/// The hosts of one hall that share leaves.
struct HallPool {
  HostPool hosts;
  bool of_arrays = false;
};

/// Arrays attach at 1:1 and so get leaves of their own, unless two leaves at 1:1 hold everything.
void add_pools_of_hall(const Draft& draft, const FabricSpec& fabric, const UplinkModes& trunk,
                       HostPool all, std::vector<HallPool>& pools) {
  const int hall = all.pool.endpoints.front().hall;
  const bool has_arrays = std::ranges::any_of(draft.hosts, [&](DeviceId id) {
    return draft.devices[id].role == Role::storage && draft.hall_of(id) == hall;
  });
  bool together = draft.spec.fabric(Fabric::storage).carrier != fabric.fabric || !has_arrays ||
                  fabric.ratio.value_or(2) <= 1;
  if (!together) all.pool.ratio = 1;
  for (int up = fabric.leaf_up.value_or(2);
       !together && up <= fabric.leaf_up.value_or(trunk.lower.ports()); ++up)
    together = !fabric.leaf_down && up <= trunk.lower.ports() &&
               assign_leaves(all.pool, 2, trunk.lower, up, std::nullopt);
  if (together) {
    pools.push_back({std::move(all)});
    return;
  }
  const bool border = static_cast<bool>(draft.spec.edge.border);
  const std::size_t first = pools.size();
  pools.push_back({gather(
      draft, fabric, fabric.leaf,
      [&](Role role) { return role != Role::storage && (!border || !is_customers(role)); }, hall)});
  if (pools.back().hosts.ports.empty()) pools.pop_back();
  pools.push_back(
      {gather(
           draft, fabric, fabric.leaf, [](Role role) { return role == Role::storage; }, hall),
       pools.size() > first});
  pools.back().hosts.pool.ratio = 1;
  if (pools.back().hosts.ports.empty()) pools.pop_back();
}

/// No host's cable leaves its hall, so each hall has pools of its own.
std::vector<HallPool> pools_of(const Draft& draft, const FabricSpec& fabric,
                               const UplinkModes& trunk, HostPool all) {
  std::vector<HallPool> pools;
  const std::set<int> halls = halls_of(all);
  if (halls.size() == 1) {
    add_pools_of_hall(draft, fabric, trunk, std::move(all), pools);
    return pools;
  }
  const bool border = static_cast<bool>(draft.spec.edge.border);
  for (const int hall : halls) {
    add_pools_of_hall(draft, fabric, trunk,
                      gather(
                          draft, fabric, fabric.leaf,
                          [&](Role role) { return !border || !is_customers(role); }, hall),
                      pools);
  }
  return pools;
}

/// Servers before nodes, so that a subnet manager runs on a head node where there is one.
std::vector<DeviceId> first_hosts(const Draft& draft, const Pool& pool) {
  std::vector<DeviceId> hosts;
  for (const Role role : {Role::server, Role::node}) {
    for (const Pool::Endpoint& endpoint : pool.endpoints) {
      if (hosts.size() == 2) return hosts;
      const DeviceId id(endpoint.host);
      if (draft.devices[id].role != role || (!hosts.empty() && hosts.back() == id)) continue;
      const std::size_t group = role == Role::node ? draft.devices[id].group.index() : 0;
      if (role != Role::node || id <= draft.node(group, draft.spec.groups[group].installed - 1))
        hosts.push_back(id);
    }
  }
  return hosts;
}

/// Puts all the hosts on one switch or a pair, if the spec allows it and they fit.
bool add_without_spines(Draft& draft, NetworkPlan& network, const HostPool& hosts,
                        const std::vector<LeafSet>& guests) {
  const FabricSpec& fabric = *network.fabric;
  const bool allowed =
      fabric.tiers == 1 || (fabric.collapse != Collapse::never && !fabric.tiers && !fabric.spines);
  if (halls_of(hosts).size() > 1) require_spines(fabric);
  if (!allowed || halls_of(hosts).size() > 1 || fabric.spine != fabric.leaf ||
      (fabric.fabric == Fabric::inband && draft.spec.edge.border))
    return false;
  const CollapseRequest request{.pool = &hosts.pool,
                                .side_leaves = guests,
                                .peer = peer_side(draft.catalog, fabric),
                                .max_down = fabric.leaf_down};
  for (int switches = fabric.collapse == Collapse::one ? 1 : 2; switches <= 2; ++switches) {
    const std::optional<Collapsed> collapsed = collapse_onto(switches, request);
    if (!collapsed) continue;
    network.peer = request.peer.value_or(Side());
    add_pool_leaves(draft, hosts, "leaf", collapsed->leaf_of, switches,
                    SwitchPorts(network.peer, collapsed->peers), fabric, network.leaves,
                    network.ports);
    return true;
  }
  return false;
}

void add_with_spines(Draft& draft, NetworkPlan& network, HostPool all, std::vector<LeafSet> guests,
                     Diagnostics& diagnostics) {
  const FabricSpec& fabric = *network.fabric;
  const UplinkModes trunk = uplink_modes(draft.catalog, fabric.leaf, fabric, fabric.uplink_gbps);
  std::set<int> buildings;
  for (const int hall : halls_of(all)) buildings.insert(draft.spec.building_of(hall));
  const std::vector<HallPool> pools = pools_of(draft, fabric, trunk, std::move(all));
  if (fabric.fabric == Fabric::inband && draft.spec.edge.border)
    network.border = add_border(draft, fabric, guests);
  TreeRequest request = tree_request(draft.catalog, trunk, fabric);
  request.guests = std::move(guests);
  follow_buildings(request, std::move(buildings));
  std::vector<Pool> demands;
  demands.reserve(pools.size());
  for (const HallPool& pool : pools) demands.push_back(pool.hosts.pool);
  const PoolShape shape = size_pools(draft.catalog, demands, trunk, request, fabric);
  network.request = shape.request;
  network.tree = shape.tree;

  for (std::size_t i = 0; i < pools.size(); ++i) {
    Count up = shape.request.main.up;
    // Fat-tree routing wants all leaves alike. Ethernet does not, so array leaves get what they
    // need.
    const auto& [hosts, of_arrays] = pools[i];
    if (of_arrays && fabric.protocol == Protocol::ethernet && !fabric.leaf_up && shape.tree.even &&
        !request.regrouped)
      up = round_up(uplinks_at_full_rate(hosts.pool, shape.leaf_of[i], trunk.lower),
                    shape.tree.group_spines);
    const std::size_t first = network.leaves.size();
    add_pool_leaves(draft, hosts, of_arrays ? "array-leaf" : "leaf", shape.leaf_of[i],
                    shape.leaves[i], SwitchPorts(trunk.lower, static_cast<int>(up)), fabric,
                    network.leaves, network.ports);
    PlannedReason& planned = draft.reasons.at(index_of(fabric.fabric))
                                 .emplace_back(PlannedReason{
                                     Reason{of_arrays ? ReasonKind::array_pool : ReasonKind::pool,
                                            hosts.pool.ratio ? ReasonBasis::rule : ReasonBasis::pin}
                                         .with(ReasonFigure::up, up)
                                         .with(ReasonFigure::ratio, hosts.pool.ratio.value_or(0))});
    for (const PlannedSwitch& leaf : std::span(network.leaves).subspan(first))
      planned.devices.push_back(leaf.id);
  }
  if (!network.border.leaves.empty()) {
    draft.reasons.at(index_of(fabric.fabric))
        .push_back(
            {{ReasonKind::border}, {network.border.leaves[0].id, network.border.leaves[1].id}});
  }
  review_tree(shape.request, shape.tree, fabric, 1, diagnostics);
  group_leaves(draft, network, diagnostics);
  add_upper_tiers(draft, network);
}

/// Warns where the hosts fit only a leaf's few uplink cages, and leave its many others empty.
void review_banks(const Catalog& catalog, const FabricSpec& fabric, const Pool& pool,
                  Diagnostics& diagnostics) {
  const Bank& largest =
      *std::ranges::max_element(catalog.models[fabric.leaf].banks, {}, &Bank::cages);
  if (std::ranges::any_of(pool.sides,
                          [&](const Side& side) { return side.bank.first == largest.first; }))
    return;
  diagnostics.add(
      {Code::ports_unused,
       Message("no {fabric} host links to the {cages} {form} ports of {model}, so each leaf offers "
               "only {usable_cages}",
               title_of(fabric.fabric), largest.cages,
               catalog.cage_types[largest.type].forms.front(), catalog.id_of(fabric.leaf),
               as_count(pool.sides.front().bank.cages, "cage")),
       "Choose a switch whose ports suit the hosts, or adapters that suit the switch.",
       fabric.key("switch")});
}

}  // namespace

NetworkPlan add_pooled_network(Draft& draft, Fabric fabric, std::vector<LeafSet> guests,
                               Diagnostics& diagnostics) {
  const FabricSpec& spec = draft.spec.fabric(fabric);
  NetworkPlan network{.fabric = &spec, .prefix = prefix_of(fabric)};
  std::vector<PlannedReason>& reasons = draft.reasons.at(index_of(fabric));
  if (spec.rides())
    reasons.push_back(
        {{ReasonKind::rides, ReasonBasis::rule, std::string(title_of(spec.carrier))}});
  if (spec.carrier != fabric) return network;

  network.id = draft.network_of(fabric);
  const bool border = static_cast<bool>(draft.spec.edge.border);
  HostPool hosts =
      gather(draft, spec, spec.leaf, [&](Role role) { return !border || !is_customers(role); });
  if (hosts.ports.empty()) return network;
  network.hosts = first_hosts(draft, hosts.pool);
  review_banks(draft.catalog, spec, hosts.pool, diagnostics);
  if (!add_without_spines(draft, network, hosts, guests))
    add_with_spines(draft, network, std::move(hosts), std::move(guests), diagnostics);
  std::ranges::move(tree_reasons({&network, 1}), std::back_inserter(reasons));

  const auto addresses = static_cast<Count>(network.ports.size() + network.leaves.size() +
                                            network.spines.size() + network.cores.size() + 4);
  if (spec.protocol == Protocol::infiniband && addresses > max_lids) {
    refuse(Code::lid_limit,
           Message("the storage subnet needs {needed} addresses (LIDs), and InfiniBand has {limit}",
                   as_number(addresses), as_number(max_lids)),
           set_key("storage.technology", "ethernet"), "storage.technology");
  }
  return network;
}

}  // namespace railwright
