// Adds a network's spines and cores, and walks the nodes' ports on it.

#include "design/equipment/network_plan.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace railwright {

namespace {

/// What like switches of an upper tier have in common.
struct SwitchSet {
  Role role = Role::spine;
  Count number = 0;
  Count switches = 0;
  SwitchPorts ports;
  Count links = 0;          ///< Of each, where it has no guests.
  std::optional<int> hall;  ///< Without one, each goes to the emptiest hall of `building`.
  int building = no_index;
};

void add_switch_set(Draft& draft, NetworkPlan& network, const SwitchSet& set) {
  const ModelId model = network.fabric->spine;
  const std::string stem = network.tree.tiers == 3
                               ? fmt::format("{}-g{:02}", network.prefix, set.number + 1)
                               : network.prefix;
  const int plane = network.fabric->fabric == Fabric::compute ? network.plane : no_index;
  for (Count i = 1; i <= set.switches; ++i) {
    const int hall =
        set.hall ? *set.hall
                 : draft.emptiest_hall(model, 1, set.building).value_or(draft.spec.home_hall());
    FloorSpot spot = draft.central(hall, model, plane);
    if (set.role == Role::core || network.request.guests.empty())
      spot.cable_ends = static_cast<int>(set.links) + other_cable_ends;
    const DeviceId id = draft.add_switch(fmt::format("{}-{}{:02}", stem, name_of(set.role), i),
                                         model, set.role, spot, *network.fabric, network.id);
    (set.role == Role::spine ? network.spines : network.cores)
        .push_back({id, set.ports, network.rail});
  }
}

/// A group stands with its leaves if they are in one hall, and otherwise in their building.
SwitchSet spines_of(Draft& draft, const NetworkPlan& network, Count group,
                    const std::vector<int>& leaf_halls) {
  const Tree& tree = network.tree;
  const Spec& spec = draft.spec;
  const LeafSet& main = network.request.main;
  const Count leaves = network.leaves.empty() ? main.leaves : std::ssize(leaf_halls);
  SwitchSet set{.number = group,
                .switches = tree.group_spines,
                .links = ceil_div(leaves * main.up, tree.group_spines) + tree.spine_up};
  const auto all_share = [&](const auto& place) {
    return !leaf_halls.empty() && std::ranges::all_of(leaf_halls, [&](int hall) {
      return place(hall) == place(leaf_halls.front());
    });
  };
  if (!network.group_buildings.empty()) {
    set.building = network.group_buildings[group];
  } else if (all_share([&](int hall) { return spec.building_of(hall); })) {
    set.building = spec.building_of(leaf_halls.front());
  }
  const std::optional<int> emptiest =
      draft.emptiest_hall(network.fabric->spine, set.switches, set.building);
  const bool with_leaves = all_share(std::identity()) &&
                           std::ssize(spec.central_shares) > leaf_halls.front() &&
                           spec.central_shares[leaf_halls.front()] > 0;
  if (with_leaves || (!emptiest && !leaf_halls.empty())) {
    set.hall = leaf_halls.front();
  } else if (tree.tiers == 3) {
    set.hall = emptiest.value_or(std::max(set.building, 0));
  }
  return set;
}

}  // namespace

void add_upper_tiers(Draft& draft, NetworkPlan& network) {
  const Tree& tree = network.tree;
  if (tree.tiers == 1) return;
  const Side core = network.core_side();
  std::vector<std::vector<int>> leaf_halls(static_cast<std::size_t>(tree.groups));
  for (std::size_t leaf = 0; leaf < network.leaves.size(); ++leaf)
    leaf_halls[network.leaf_groups[leaf]].push_back(draft.hall_of(network.leaves[leaf].id));
  for (Count group = 0; group < tree.groups; ++group) {
    SwitchSet set = spines_of(draft, network, group, leaf_halls[group]);
    if (tree.tiers == 3) set.ports = SwitchPorts(core, tree.spine_up);
    add_switch_set(draft, network, set);
  }
  // The cores of a rank stand together, so that the uplinks of a spine all run one way.
  for (Count rank = 0; rank < tree.group_spines && tree.tiers == 3; ++rank) {
    add_switch_set(
        draft, network,
        {.role = Role::core,
         .number = rank,
         .switches = tree.group_cores,
         .links = ceil_div(tree.groups * tree.spine_up, tree.group_cores),
         .hall = draft.emptiest_hall(network.fabric->spine, tree.group_cores, no_index)});
  }
}

std::vector<PlannedReason> tree_reasons(std::span<const NetworkPlan> networks,
                                        const std::string& subject) {
  const NetworkPlan& first = networks.front();
  const TreeRequest& request = first.request;
  const Tree& tree = first.tree;
  std::vector<DeviceId> leaves;
  for (const NetworkPlan& network : networks) {
    for (const PlannedSwitch& leaf : network.leaves) leaves.push_back(leaf.id);
  }
  if (tree.tiers == 1)
    return {{Reason{first.is_pair() ? ReasonKind::pair : ReasonKind::one_switch, ReasonBasis::rule,
                    subject}
                 .with(ReasonFigure::networks, networks.size()),
             leaves}};

  ReasonBasis basis =
      tree.tiers == 3 && request.rule.group_spines > 0 ? ReasonBasis::reference : ReasonBasis::rule;
  if (request.regrouped) basis = ReasonBasis::rule;
  if (request.spines) basis = ReasonBasis::pin;
  std::vector<PlannedReason> reasons{
      {Reason{ReasonKind::spines, basis, subject}
           .with(ReasonFigure::groups,
                 tree.spines() * std::ssize(networks) > tree.group_spines ? tree.group_spines : 0)
           .with(ReasonFigure::up, request.main.up)
           .with(ReasonFigure::multiple, request.rule.spine_multiple),
       leaves}};
  if (const std::set buildings(first.group_buildings.begin(), first.group_buildings.end());
      buildings.size() > 1)
    reasons.push_back({Reason{ReasonKind::campus}.with(ReasonFigure::groups, buildings.size())});
  if (tree.tiers == 3)
    reasons.push_back({Reason{ReasonKind::cores}
                           .with(ReasonFigure::up, tree.spine_up)
                           .with(ReasonFigure::groups, tree.group_spines * std::ssize(networks))
                           .with(ReasonFigure::cores, tree.group_cores)});
  return reasons;
}

void each_node_port(const Draft& draft, const NetworkPlan& network,
                    const std::function<void(const PlannedPort&)>& visit) {
  const int planes = network.fabric->planes;
  for (const LeafBlock& block : network.shape->blocks) {
    const GroupSpec& group = draft.spec.groups[block.group];
    const DeviceModel& node = draft.catalog.models[group.platform];
    std::vector<int> rails;
    rails.reserve(static_cast<std::size_t>(block.rails));
    for (int rail = 0; rail < block.rails; ++rail)
      rails.push_back(network.rail != no_index ? network.rail : rail);
    if (block.rail_sets() == 1 || network.is_pair()) {
      // In cage order a twin-port cage meets one cage of the leaf, so one cable can serve both
      // links.
      std::ranges::sort(rails, {}, [&](int rail) {
        return std::pair(group.rails[rail].cage, group.rails[rail].adapter);
      });
    }
    for (Count index = 0; index < block.nodes; ++index) {
      for (const int rail : rails) {
        const HostPort port = group.rails[static_cast<std::size_t>(rail)];
        const LinkEnd host{draft.node(block.group, block.first_node + index),
                           static_cast<std::uint16_t>(port.cage),
                           static_cast<std::uint8_t>((port.adapter * planes) + network.plane),
                           static_cast<std::uint8_t>(node.cages[port.cage].adapters * planes)};
        const Count leaf = block.leaf_of(index, network.rail != no_index ? 0 : rail);
        visit({host, static_cast<std::size_t>(leaf), block.down, rail});
      }
    }
  }
}

}  // namespace railwright
