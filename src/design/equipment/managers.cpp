// Adds the subnet managers of an InfiniBand fabric.

#include <algorithm>

#include <fmt/format.h>

#include "design/equipment/equipment.hpp"
#include "model/catalog/ratings.hpp"

namespace railwright {
namespace {

/// A pair of appliances and the leaf port for each of their links.
struct UfmPlan {
  ModelId model;
  Side side;
  std::vector<HostPort> ports;      ///< Of one appliance.
  std::vector<std::size_t> leaves;  ///< For the links of both, alternating between them.
};

/// Leaves of one hall with a free port, one port from each before a second from any.
std::vector<std::size_t> free_ports(const Draft& draft, const NetworkPlan& subnet,
                                    const PortsLeft& left, const Side& side, int hall,
                                    std::size_t wanted) {
  std::vector<std::pair<std::size_t, SwitchPorts>> trial;
  for (std::size_t leaf = 0; leaf < left.size(); ++leaf) {
    if (draft.hall_of(subnet.leaves[leaf].id) == hall && left[leaf].peek(side))
      trial.emplace_back(leaf, left[leaf]);
  }
  // The earliest units come first, since a growing cluster installs those first.
  std::ranges::stable_sort(trial, {}, [&](const auto& leaf) {
    return draft.devices[subnet.leaves[leaf.first].id].unit;
  });
  std::vector<std::size_t> found;
  for (std::size_t round = 0; round < wanted; ++round) {
    for (auto& [leaf, ports] : trial) {
      if (found.size() == wanted || !ports.peek(side)) continue;
      ports.take(side);
      found.push_back(leaf);
    }
  }
  found.resize(found.size() / 2 * 2);
  return found;
}

/// The first appliance that links to the leaves, on their own manager ports if they have any.
std::optional<UfmPlan> plan_ufm(const Draft& draft, const NetworkPlan& subnet,
                                const PortsLeft& left) {
  const Catalog& catalog = draft.catalog;
  FabricSpec fabric = *subnet.fabric;
  const std::string& wanted = catalog.models[fabric.leaf].manager_appliance;
  fabric.gbps.reset();
  for (const ModelId id : catalog.models.ids()) {
    const DeviceModel& model = catalog.models[id];
    if (model.category != Category::appliance || model.current == Current::dc ||
        (!wanted.empty() && id != catalog.model(wanted)))
      continue;
    UfmPlan plan{.model = variant_for(catalog, id, draft.spec.site.power)};
    plan.ports = host_ports(catalog.models[plan.model], Use::manager);
    for (const Use use : {Use::manager, Use::down}) {
      const std::optional<Side> side =
          plan.ports.empty()
              ? std::nullopt
              : find_host_side(catalog, catalog.models[plan.model].cages[plan.ports[0].cage], 1,
                               fabric.leaf, fabric, use);
      if (!side) continue;
      plan.side = *side;
      for (int hall = 0; hall < std::ssize(draft.spec.halls); ++hall) {
        std::vector<std::size_t> leaves =
            free_ports(draft, subnet, left, *side, hall, 2 * plan.ports.size());
        if (leaves.size() > plan.leaves.size()) plan.leaves = std::move(leaves);
      }
      if (!plan.leaves.empty()) return plan;
    }
  }
  return std::nullopt;
}

std::vector<DeviceId> add_ufm_pair(Draft& draft, NetworkPlan& subnet, const UfmPlan& plan) {
  std::vector<DeviceId> pair;
  for (std::size_t i = 0; i < plan.leaves.size(); ++i) {
    const PlannedSwitch& leaf = subnet.leaves[plan.leaves[i]];
    if (i < 2) {
      pair.push_back(draft.add(fmt::format("{}-ufm{}", subnet.prefix, i + 1), plan.model, Role::ufm,
                               {draft.spot(leaf.id).zone}, subnet.fabric->fabric));
    }
    subnet.manager_ports.push_back(
        {{pair[i % 2], static_cast<std::uint16_t>(plan.ports[i / 2].cage)},
         plan.leaves[i],
         plan.side,
         subnet.rail});
  }
  return pair;
}

/// Switches that can manage this subnet themselves, spines first.
std::vector<DeviceId> managed_switches(const Draft& draft, const NetworkPlan& subnet) {
  Count ports = std::ssize(subnet.ports);
  if (subnet.shape != nullptr) {
    for (const LeafBlock& block : subnet.shape->blocks) ports += block.nodes * block.rails;
  }
  std::vector<DeviceId> found;
  for (const std::vector<PlannedSwitch>* tier : {&subnet.spines, &subnet.leaves}) {
    for (const PlannedSwitch& candidate : *tier) {
      if (found.size() < 2 && draft.model_of(candidate.id).managed_hosts >= ports)
        found.push_back(candidate.id);
    }
  }
  return found;
}

/// The two ways out of having no port for UFM.
Fix ufm_remedies(const Draft& draft, const NetworkPlan& subnet, const PortsLeft& left,
                 const FabricSpec& fabric) {
  const DeviceModel& leaf = draft.catalog.models[fabric.leaf];
  const bool has_free_port = std::ranges::any_of(left, [&](const SwitchPorts& ports) {
    const Bank& bank = leaf.banks.front();
    return ports.peek({bank, draft.catalog.cage_types[bank.type].modes.front()}).has_value();
  });
  const GroupSpec& group =
      draft.spec.groups[subnet.shape != nullptr ? subnet.shape->blocks.back().group : 0];
  const bool one_node_frees_a_pair = subnet.rail == no_index && group.rails.size() > 1;
  const Count give_up = draft.catalog.models[group.platform].platform.rack ? group.density.nodes
                        : one_node_frees_a_pair                            ? 1
                                                                           : 2;
  const bool gives_up =
      !has_free_port && subnet.shape != nullptr && subnet.ports.empty() && group.nodes > give_up;
  const std::string nodes_key = group.nodes_key();
  const std::string for_ufm =
      has_free_port ? "add a catalog appliance that links to " + draft.catalog.id_of(fabric.leaf)
      : gives_up    ? fmt::format("give up {} ({}: {}) to free leaf ports",
                                  count_text(give_up, "node"), nodes_key, group.nodes - give_up)
                    : fmt::format("lower {} to free leaf ports", fabric.key("leaf_down"));
  Fix fix(fmt::format("For a UFM pair, {}. To keep the design as it is, set {}: host.", for_ufm,
                      fabric.key("manager")));
  if (gives_up) fix.changes.push_back({nodes_key, std::to_string(group.nodes - give_up)});
  fix.changes.push_back({fabric.key("manager"), "host"});
  return fix;
}

}  // namespace

SubnetManager add_manager(Draft& draft, NetworkPlan& subnet, const PortsLeft& left,
                          Diagnostics& diagnostics) {
  const FabricSpec& fabric = *subnet.fabric;
  const std::string path = fabric.key("manager");
  SubnetManager manager{fabric.fabric, subnet.plane, subnet.rail, fabric.manager};
  manager.group = fabric.group;
  std::vector<DeviceId> places;
  if (fabric.manager == ManagerKind::automatic || fabric.manager == ManagerKind::ufm) {
    const std::optional<UfmPlan> plan = plan_ufm(draft, subnet, left);
    const Message cause("no {fabric} leaf has a free port for UFM", title_of(fabric.fabric));
    if (!plan && fabric.manager == ManagerKind::ufm)
      refuse(Code::manager_unavailable, cause, ufm_remedies(draft, subnet, left, fabric), path);
    if (!plan)
      diagnostics.add({Code::manager_on_hosts,
                       Message("{}, so the subnet manager runs on hosts", cause),
                       ufm_remedies(draft, subnet, left, fabric), path});
    if (plan) places = add_ufm_pair(draft, subnet, *plan);
    manager.kind = plan ? ManagerKind::ufm : ManagerKind::host;
  }
  const std::vector<DeviceId> switches = managed_switches(draft, subnet);
  if (manager.kind == ManagerKind::embedded) {
    const Fix other_manager(fmt::format("Set {} to auto or host.", path),
                            {{path, "auto"}, {path, "host"}});
    if (switches.empty()) {
      refuse(
          Code::manager_unavailable,
          Message("no {fabric} switch has a subnet manager of its own that holds this many ports",
                  title_of(fabric.fabric)),
          other_manager, path);
    }
    diagnostics.add({Code::embedded_manager,
                     Message("the {fabric} fabric's embedded subnet manager has no adaptive "
                             "routing, SHARP or congestion control",
                             title_of(fabric.fabric)),
                     other_manager, path});
    places = switches;
  }
  // The standby may be of another kind, where there is only one switch or one host.
  places.insert(places.end(), subnet.hosts.begin(), subnet.hosts.end());
  if (manager.kind == ManagerKind::host)
    places.insert(places.end(), switches.begin(), switches.end());
  if (places.size() < 2) {
    refuse(Code::manager_unavailable,
           Message("the {fabric} fabric has nowhere to run a standby subnet manager",
                   title_of(fabric.fabric)),
           "Install a second node, or free leaf ports for a UFM pair.", path);
  }
  manager.primary = places[0];
  manager.standby = places[1];
  return manager;
}

}  // namespace railwright
