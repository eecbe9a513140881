// Settles the management networks and the racks, which depend on one another, and notes the result.

#include "design/placement/placement.hpp"

#include <algorithm>
#include <map>

#include "design/sizing/density.hpp"

namespace railwright {

Placement plan_placement(Draft equipped, Diagnostics& diagnostics, const Control& control) {
  Placement placement{std::move(equipped)};
  const Draft::Mark start = placement.draft.mark();
  const Spec& spec = placement.draft.spec;
  for (std::map<int, Count> assumed{{spec.building_of(spec.home_hall()), 1}};;) {
    control.poll();
    placement.draft.undo_since(start);
    Diagnostics found;
    placement.management = add_management(placement.draft, assumed, found);
    placement.racking = fill_racks(placement.draft, placement.management);
    std::map<int, Count> leaves;
    for (const DeviceId id : placement.racking.oob_leaves)
      ++leaves[spec.building_of(placement.draft.hall_of(id))];
    if (raise_to(assumed, leaves)) continue;
    review_out_of_band(placement.draft, placement.management, placement.racking.oob_leaves, found);
    for (const Diagnostic& diagnostic : found.all()) diagnostics.add(diagnostic);
    return placement;
  }
}

void note_densities(Design& design, const Placement& placement) {
  const Draft& draft = placement.draft;
  if (draft.spec.routes.empty() && !draft.spec.halls.front().floor.table) return;
  PerRow<NodeGroup, std::pair<int, bool>> fullest(design.groups);
  for (const RackPlan& rack : placement.racking.racks) {
    std::map<GroupId, int> nodes;
    for (const DeviceId id : rack.devices) {
      if (const GroupId group = draft.devices[id].group) ++nodes[group];
    }
    for (const auto& [group, count] : nodes)
      fullest[group] = {std::max(fullest[group].first, count),
                        fullest[group].second || rack.position != nullptr};
  }
  for (const GroupId id : design.groups.ids()) {
    Density& density = design.groups[id].density;
    const auto [nodes, on_table] = fullest[id];
    const auto differs = [&](const HallShare& share) {
      return share.nodes_per_rack != density.nodes;
    };
    if (density.limit == DensityLimit::rack_system ||
        (!on_table && std::ranges::none_of(draft.spec.groups[id.index()].shares(), differs)))
      continue;
    density.nodes = nodes;
    density.why = on_table ? density_on_floor_table : "each hall's own limits";
  }
}

void note_standing_racks(const Design& design, Diagnostics& diagnostics) {
  const Count standing = std::ranges::count_if(
      design.racks, [&](const Rack& rack) { return design.catalog.racks[rack.model].customers; });
  if (standing == 0) return;
  diagnostics.add(
      {Code::racks_standing,
       Message("{racks} already, so none is bought there. Each gets PDUs of its own, on circuits "
               "of its own",
               as_count(standing, "cabinet stands", "cabinets stand")),
       "Confirm that each is 1.2 m deep, bears the weight, and has room and feeds for those PDUs.",
       "site.floor"});
}

}  // namespace railwright
