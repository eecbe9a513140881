// The order of the stages.
//
//   spec, sizing -> equipment, placement -> wiring, naming -> cabling -> power -> growth -> bill
//      (counts)      (devices and racks)       (links)
//
// A cluster is laid out at its final size, and growth then removes what its present phase does not
// need. A part-filled unit and a planned expansion are the same thing, and adding nodes later moves
// nothing.

#include "design/pipeline.hpp"

#include <algorithm>
#include <set>

#include "design/cabling/cable_managers.hpp"
#include "design/cabling/cabling.hpp"
#include "design/cabling/tray_review.hpp"
#include "design/growth/growth.hpp"
#include "design/growth/headroom.hpp"
#include "design/naming/naming.hpp"
#include "design/placement/spreading.hpp"
#include "design/power/cords.hpp"
#include "design/power/hall_limits.hpp"
#include "design/power/power.hpp"
#include "design/purchases/items.hpp"
#include "design/reasons.hpp"
#include "design/sizing/density.hpp"
#include "design/wiring/wiring.hpp"
#include "model/figures/bill.hpp"
#include "model/slots.hpp"
#include "support/parallel.hpp"

namespace railwright {

namespace {

/// What later stages need of the plan.
struct LaidOut {
  PlannedReasons reasons;
  ShuffleSets shuffles;
  FibreFrames frames;
  std::set<DeviceId> moved;  ///< Apart from their backups, or with a rack that stepped aside.
};

/// Adds the devices, racks and links of the final size.
LaidOut lay_out(Design& design, const Spec& spec, DevicePlan plan, Diagnostics& diagnostics,
                const Control& control) {
  for (const Diagnostic& diagnostic : plan.diagnostics.all()) diagnostics.add(diagnostic);
  Placement& placement = plan.placed();
  const std::vector<RackPlan>& racks = placement.racking.racks;
  LaidOut laid_out;
  if (spec.site.spread) {
    const std::vector<DeviceId> apart = spread_backups(
        placement, backups_of(placement.draft, plan.equipment, placement.management));
    laid_out.moved.insert(apart.begin(), apart.end());
  }
  note_densities(design, placement);
  design.devices = std::move(placement.draft.devices);
  design.units = placement.draft.units;
  design.domains = placement.draft.domains;
  design.managers = plan.equipment.managers;
  mount_devices(design, spec, racks);

  control.begin("wiring");
  add_links(design, plan.equipment, placement, control);
  widen_crowded_racks(design, spec);
  laid_out.frames = frames_needed(design, spec);
  for (const RackId id : lay_out_floor(design, spec, racks, laid_out.frames))
    laid_out.moved.insert(racks[id.index()].devices.begin(), racks[id.index()].devices.end());
  apply_name_patterns(design, spec.given);
  assign_slots(design);
  laid_out.reasons = std::move(placement.draft.reasons);
  laid_out.shuffles = std::move(plan.equipment.shuffles);
  return laid_out;
}

/// Thrown where a device was moved out of its cables' reach.
struct MovedTooFar : std::exception {};

void cable_links(Design& design, const Spec& spec, LaidOut& laid_out, Diagnostics& diagnostics,
                 const Control& control) {
  std::vector<LinkId> too_long;
  try {
    add_cables(design, spec, std::move(laid_out.shuffles), std::move(laid_out.frames), too_long,
               diagnostics, control);
  } catch (const Refusal&) {
    const auto has_moved_end = [&](LinkId id) {
      return laid_out.moved.contains(design.links[id].a.device) ||
             laid_out.moved.contains(design.links[id].z.device);
    };
    if (!too_long.empty() && std::ranges::all_of(too_long, has_moved_end)) throw MovedTooFar();
    throw;
  }
  add_cable_managers(design, spec);
  review_trays(design, diagnostics);
}

ResolvedSpec run_stages(const Sizing& sizing, Room room, const Control& control) {
  ResolvedSpec result{sizing.spec, sizing.model};
  Design& design = result.model;
  const Spec& spec = result.spec;
  result.spec.groups.front().nodes = design.groups[GroupId(0)].laid_out_nodes = room.nodes;
  Diagnostics diagnostics = sizing.diagnostics;
  const StoragePlan present_storage =
      size_storage(design.catalog, spec.at_present_size(), diagnostics);
  design.rationale.storage = static_cast<const StorageNeed&>(present_storage);
  LaidOut laid_out = lay_out(
      design, spec, room.plan ? std::move(*room.plan) : plan_devices(sizing.model, spec, control),
      diagnostics, control);

  control.begin("cabling");
  cable_links(design, spec, laid_out, diagnostics, control);

  control.begin("power");
  const bool phased = spec.total(&GroupSpec::installed) < spec.total(&GroupSpec::nodes);
  PerRow<Device, bool> present(design.devices, true);
  side_by_side(
      design.links.size(), [&] { add_cords(design, spec, diagnostics); },
      [&] {
        if (phased) present = present_phase(design, spec, present_storage);
        count_reasons(design, spec, laid_out.reasons, present);
      });
  if (phased) {
    Diagnostics of_the_final_size;
    add_power(design, spec.site.typical_load, of_the_final_size);
    require_halls_hold(design, spec);
    require_routes_hold(design);
    keep_devices(design, present);
    explain_early_purchases(design, spec, diagnostics);
  }
  add_power(design, spec.site.typical_load, diagnostics);
  require_halls_hold(design, spec);

  control.begin("bill");
  note_standing_racks(design, diagnostics);
  add_items(design);
  design.bom = count_bill(design);
  diagnostics.stop_on_errors();
  design.rationale.remarks = diagnostics.all();
  design.rationale.spec = pack_spec_text(spec, design.catalog);
  return result;
}

/// If a device that was moved is out of its cables' reach, all stay as they were packed, and the
/// design rules say which stand together.
ResolvedSpec design_for(const Sizing& sizing, Room room, const Control& control) {
  const Count nodes = room.nodes;
  try {
    return run_stages(sizing, std::move(room), control);
  } catch (const MovedTooFar&) {
    Sizing unmoved = sizing;
    unmoved.spec.site.spread = unmoved.spec.site.displaces = false;
    return run_stages(unmoved, {nodes}, control);
  }
}

}  // namespace

Sizing size_with(const SpecFiles& catalog, const Settings& settings, PricedCatalog spent) {
  Diagnostics diagnostics;
  Sizing sizing{resolve_model(catalog, settings, diagnostics, std::move(spent))};
  diagnostics.stop_on_errors();
  const Catalog& fitted = sizing.model.catalog;
  Spec& spec = sizing.spec;
  for (const GroupId id : sizing.model.groups.ids()) {
    GroupSpec& group = spec.groups[id.index()];
    sizing.model.groups[id].density = group.density = size_node_rack(fitted, spec, group);
  }
  Diagnostics reported_later;
  const bool with_arrays = spec.fabric(Fabric::storage).carrier == Fabric::compute;
  const Guests guests = guests_of(
      fitted, spec,
      with_arrays ? size_storage(fitted, spec, reported_later).arrays : std::vector<HostGroup>());
  sizing.compute = size_compute(fitted, spec, guests, diagnostics);
  sizing.diagnostics = std::move(diagnostics);
  return sizing;
}

ResolvedSpec run_pipeline(const SpecFiles& catalog, const Settings& settings,
                          const Control& control, std::optional<Count> laid_out) {
  control.begin("sizing");
  const Sizing sizing = size_with(catalog, settings);
  const GroupSpec& first = sizing.spec.groups.front();
  if (!first.keys.empty()) return design_for(sizing, {first.nodes}, control);
  if (laid_out) return design_for(sizing, {std::max(*laid_out, first.nodes)}, control);
  Room room = room_for(sizing, control);
  if (room.nodes == first.nodes) return design_for(sizing, std::move(room), control);
  try {
    return design_for(sizing, std::move(room), control);
  } catch (const Refusal&) {
    // Counts cannot tell whether every cable still reaches across the larger floor.
    return design_for(sizing, {first.nodes}, control);
  }
}

}  // namespace railwright
