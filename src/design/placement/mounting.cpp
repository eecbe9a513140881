// Gives each device its rack units, and each rack its name and its width.

#include <algorithm>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

#include "design/placement/placement.hpp"
#include "design/sizing/rack_units.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// What is cabled from the trays above.
bool hangs_high(const Device& device) {
  return is_switch(device.role) || device.role == Role::panel;
}

/// Hosts stack from the bottom, heaviest first. Horizontal PDUs hang from the top, as does all of a
/// rack system, in its given order. Switches hang below them, near the trays, or in a rack of nodes
/// stand right above those. Under each is a gap for a cable manager, while there is room.
void stack_devices(Design& design, const RackPlan& plan, const SiteSpec& hall, int height_u) {
  const bool is_system = !design.catalog.racks[plan.model].contents.empty();
  const auto hangs = [&](DeviceId id) {
    const Device& device = design.devices[id];
    return is_system || device.role == Role::pdu ||
           (hall.second_edition && !plan.holds_nodes && hangs_high(device));
  };
  std::vector<DeviceId> devices = plan.devices;
  std::ranges::stable_sort(devices, std::greater(), [&](DeviceId id) {
    const Device& device = design.devices[id];
    if (!is_system && hall.second_edition && hangs_high(device)) return Grams{-1};
    return hangs(id) ? 0 : design.model_of(id).weight.value_or(0);
  });
  int spare = height_u;
  for (const DeviceId id : devices) spare -= design.model_of(id).height_u;
  const int manager_u =
      hall.cable_manager && !is_system ? design.catalog.models[hall.cable_manager].height_u : 0;
  int bottom = 1;
  int top = height_u + 1;
  for (const DeviceId id : devices) {
    const int height = design.model_of(id).height_u;
    if (height == 0) continue;
    const int gap = hangs_high(design.devices[id]) && spare >= manager_u ? manager_u : 0;
    spare -= gap;
    if (hangs(id)) {
      design.devices[id].u = top - height;
      top -= height + gap;
    } else {
      design.devices[id].u = bottom + gap;
      bottom += height + gap;
    }
  }
}

/// Each switch takes a unit more for its cable manager, if all still fit.
void fill_gaps(Design& design, const RackPlan& plan, const SiteSpec& hall, int height_u) {
  const int manager_u = hall.cable_manager ? design.catalog.models[hall.cable_manager].height_u : 0;
  for (const int gap : {manager_u, 0}) {
    const auto gap_under = [&](DeviceId id) { return hangs_high(design.devices[id]) ? gap : 0; };
    std::vector<Mounting> mountings;
    for (const DeviceId id : plan.devices) {
      const Device& device = design.devices[id];
      mountings.push_back({design.model_of(id).height_u + gap_under(id),
                           hangs_high(device) || device.role == Role::pdu});
    }
    const std::optional<std::vector<int>> units =
        units_around(plan.position->used_u, height_u, mountings);
    if (!units) continue;
    for (std::size_t i = 0; i < units->size(); ++i)
      design.devices[plan.devices[i]].u = (*units)[i] + gap_under(plan.devices[i]);
    return;
  }
  throw std::logic_error("a rack has less room than seating counted on");
}

void name_contents(Design& design, const RackPlan& plan, const std::string& stem) {
  std::map<int, int> on_feed;
  for (const DeviceId id : plan.devices) {
    Device& device = design.devices[id];
    if (device.role == Role::pdu) {
      device.name = pdu_name(stem, device.feed, ++on_feed[device.feed]);
    } else if (device.included_in && device.role != Role::node && plan.stem != stem &&
               !plan.stem.empty()) {
      device.name.replace(0, plan.stem.size(), stem);
    }
  }
}

}  // namespace

void mount_devices(Design& design, const Spec& spec, const std::vector<RackPlan>& plans) {
  std::map<std::string_view, int> counts;
  for (const RackPlan& plan : plans) {
    const SiteSpec& hall = spec.hall(plan.hall);
    const RackRules rules = hall.rules_at(plan.position);
    const RackModel& model = design.catalog.racks[plan.model];
    const bool is_system = !model.contents.empty();
    const char* stem = is_system ? "cdu-rack" : "net-rack";
    if (plan.holds_nodes) stem = "gpu-rack";
    Rack rack{.name = plan.position != nullptr ? plan.position->rack
                                               : fmt::format("{}{:03}", stem, ++counts[stem]),
              .model = plan.model,
              .tile = {plan.hall},
              .height_u = is_system ? model.height_u : std::min(model.height_u, rules.rack_u),
              .limit = rules.rack_power,
              .panel_u = plan.panel_u,
              .cdu = plan.cdu};
    if (rules.used_u.any()) {
      fill_gaps(design, plan, hall, rack.height_u);
    } else {
      stack_devices(design, plan, hall, rack.height_u - rack.panel_u);
    }
    name_contents(design, plan, plan.position != nullptr ? slug_of(rack.name) : rack.name);
    for (const DeviceId id : plan.devices) design.devices[id].rack = RackId(design.racks.size());
    design.racks.add(std::move(rack));
  }
}

void widen_crowded_racks(Design& design, const Spec& spec) {
  if (std::ranges::none_of(
          spec.halls, [](const SiteSpec& hall) { return static_cast<bool>(hall.network_rack); }))
    return;
  // Links that share a cage share its one or two cables.
  PerRow<Rack, int> ends(design.racks);
  PerRow<Rack, Grams> weights(design.racks);
  for (const Link& link : design.links) {
    for (const LinkEnd* end : {&link.a, &link.z}) {
      const bool has_own_cable = end->port == 0 || end->port == end->split / 2;
      if (const RackId rack = design.devices[end->device].rack; rack && has_own_cable) ++ends[rack];
    }
  }
  for (const Device& device : design.devices) {
    if (!device.rack) continue;
    const DeviceModel& model = design.catalog.models[device.model];
    weights[device.rack] += model.weight.value_or(0);
    if (model.shuffle) ends[device.rack] += static_cast<int>(model.cages.size());
  }
  for (const RackId id : design.racks.ids()) {
    Rack& rack = design.racks[id];
    const SiteSpec& hall = spec.hall(rack.tile.hall);
    // Through panels, a link has more than twice the ends.
    const int expected = rack.panel_u > 0 ? ends[id] * 9 / 4 : ends[id];
    if (!hall.network_rack || rack.model != hall.rack || 3 * expected <= hall.cable_ends) continue;
    const RackModel& usual = design.catalog.racks[rack.model];
    const RackModel& wide = design.catalog.racks[hall.network_rack];
    const Grams loaded = weights[id] + wide.weight.value_or(0);
    if (wide.height_u >= rack.height_u && wide.zero_u_slots >= usual.zero_u_slots &&
        wide.depth <= usual.depth && weights[id] <= wide.load_limit.value_or(weights[id]) &&
        loaded <= hall.rack_weight.value_or(loaded))
      rack.model = hall.network_rack;
  }
}

}  // namespace railwright
