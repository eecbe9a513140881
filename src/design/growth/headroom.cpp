// Counts the nodes that a cluster has room for.
//
// The room is the least of what these hold: the compute leaves' free ports, the halls' power and
// weight, and, where no switch may be bought, the out-of-band leaves' free ports. The devices are
// then planned for that size, and that plan is the one that is built. If it needs a switch or a
// rack that the counts did not foresee, as for one more array, the room is halved until it does
// not.

#include "design/growth/headroom.hpp"

#include <algorithm>

#include "design/placement/halls.hpp"

namespace railwright {

namespace {

Count leaf_room(const Catalog& catalog, const Spec& spec, const ComputeShape& shape) {
  const FabricSpec& fabric = spec.fabric(Fabric::compute);
  const GroupSpec& group = spec.groups.front();
  const LeafBlock& block = shape.blocks.front();
  if (shape.blocks.size() > 1 || shape.peers > 0) return group.nodes;
  const DeviceModel& node = catalog.models[group.platform];
  const bool own_port =
      std::ranges::count(catalog.models[fabric.leaf].banks, Use::manager, &Bank::use) > 0;
  const bool wants_ports =
      fabric.protocol == Protocol::infiniband && !own_port &&
      (fabric.manager == ManagerKind::automatic || fabric.manager == ManagerKind::ufm);
  constexpr Count ufm_links = 4;
  Count nodes = block.units() * block.nodes_per_unit;
  if (shape.tree.tiers == 1 && block.nodes_per_unit == group.nodes &&
      fabric.layout != Layout::top_of_rack) {
    nodes = (std::min(block.down.ports(), fabric.leaf_down.value_or(block.down.ports())) -
             (wants_ports ? ufm_links : 0)) /
            block.rails;
  } else if (wants_ports) {
    const int room = shape.tree.tiers == 1
                         ? block.down.ports()
                         : ports_left(block.down, shape.trunk.lower, shape.request.main.up);
    const Count spare = (room * block.leaves()) - (nodes * block.rails);
    nodes -= ceil_div(std::max<Count>(ufm_links - spare, 0), block.rails);
  }
  nodes = std::min(nodes, max_gpus / node.platform.gpus);
  return std::max(group.nodes,
                  node.platform.rack ? nodes / group.density.nodes * group.density.nodes : nodes);
}

/// The most nodes that the compute leaves hold without displacing a UFM pair.
Count room_on_leaves(const Catalog& catalog, Spec spec, ComputeShape shape) {
  // A fuller cluster may be split another way and have room again. Going on until it has none
  // gives every size on the way the same layout.
  Diagnostics unused;
  collect(unused, [&] {
    while (true) {
      Spec fuller = spec;
      const Count nodes = fuller.groups.front().nodes = leaf_room(catalog, spec, shape);
      if (nodes == spec.groups.front().nodes) return;
      shape = size_compute(catalog, fuller, guests_of(catalog, fuller, {}), unused).front();
      spec = std::move(fuller);
    }
  });
  return spec.groups.front().nodes;
}

/// The most nodes that what is left beside a plan could serve, if each took no more than one in the
/// plan's fullest rack.
Count room_beside(const Placement& placement) {
  const Draft& draft = placement.draft;
  const Spec& spec = draft.spec;
  const Racking& racking = placement.racking;
  const auto nodes_in = [&](const RackPlan& rack) { return draft.nodes_in(rack); };
  const RackPlan& fullest = *std::ranges::max_element(racking.racks, {}, nodes_in);
  const Count per_rack = std::max<Count>(nodes_in(fullest), spec.groups.front().density.nodes);
  Count most = max_gpus;
  const auto limit_by = [&](Count spare, const auto& taken_by) {
    if (taken_by(fullest) == 0) return;
    for (const RackPlan& rack : racking.racks) spare += rack.holds_nodes ? taken_by(rack) : 0;
    most = std::min(most, spare * per_rack / taken_by(fullest));
  };
  if (spec.headroom == Headroom::free)
    limit_by(racking.spare_oob_ports, [](const RackPlan& rack) { return rack.oob_ports; });

  const std::vector<HallLoad> loads = hall_loads(draft, racking.racks);
  for (const auto& [limit, load] : {std::pair(&FloorSpec::hall_power, &HallLoad::power),
                                    std::pair(&FloorSpec::hall_weight, &HallLoad::weight)}) {
    if (!std::ranges::all_of(spec.halls,
                             [&](const SiteSpec& hall) { return (hall.floor.*limit).has_value(); }))
      continue;
    Count spare = 0;
    for (std::size_t hall = 0; hall < loads.size(); ++hall)
      spare += (spec.halls[hall].floor.*limit).value_or(0) - loads[hall].*load;
    limit_by(spare, [&](const RackPlan& rack) {
      HallLoad own;
      add_rack(draft, rack, own);
      return own.*load;
    });
  }
  return most;
}

/// Empty if the pins or the site do not hold so many nodes.
std::optional<DevicePlan> plan_for(const Sizing& sizing, Count nodes, const Control& control) {
  Spec spec = sizing.spec;
  spec.groups.front().nodes = nodes;
  try {
    return plan_devices(sizing.model, spec, control);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

/// The switches that are bought, and the racks without nodes.
std::array<Count, 2> overhead_of(const Placement& placement) {
  return {
      std::ranges::count_if(placement.draft.devices,
                            [](const Device& d) { return is_switch(d.role) && !d.included_in; }),
      std::ranges::count(placement.racking.racks, false, &RackPlan::holds_nodes)};
}

}  // namespace

Room room_for(const Sizing& sizing, const Control& control) {
  const Spec& spec = sizing.spec;
  const GroupSpec& group = spec.groups.front();
  Room room{group.nodes};
  if (spec.headroom == Headroom::none || sizing.compute.empty() ||
      !sizing.compute.front().guest_leaf.empty())
    return room;
  const Catalog& catalog = sizing.model.catalog;
  const Count step = catalog.models[group.platform].platform.rack ? group.density.nodes : 1;
  Count most = room_on_leaves(catalog, spec, sizing.compute.front());
  if (most == group.nodes) return room;

  std::optional<std::array<Count, 2>> allowed;
  if (spec.headroom == Headroom::free ||
      std::ranges::all_of(spec.halls, &SiteSpec::has_load_limits)) {
    if (std::optional<DevicePlan> plan = plan_for(sizing, group.nodes, control))
      room.plan.emplace(std::move(*plan));
    if (room.plan) most = std::min(most, room_beside(room.plan->placed()) / step * step);
    if (room.plan && spec.headroom == Headroom::free) allowed = overhead_of(room.plan->placed());
  }
  const auto holds = [&](Count nodes) {
    std::optional<DevicePlan> plan = plan_for(sizing, nodes, control);
    if (!plan) return false;
    const Placement& placement = plan->placed();
    if (!halls_surely_hold(placement.draft, placement.racking.racks) ||
        (allowed && !std::ranges::equal(overhead_of(placement), *allowed, std::less_equal())))
      return false;
    room.plan.emplace(std::move(*plan));
    return true;
  };
  if (most > group.nodes)
    room.nodes = holds(most) ? most : largest_passing(group.nodes, most, step, holds);
  return room;
}

}  // namespace railwright
