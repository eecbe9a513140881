// Rule: each cable is long enough for its route.

#include <algorithm>
#include <cstdlib>

#include "evaluate/design_rules/findings.hpp"

namespace railwright {
namespace {

/// A length that no cable between two devices can be under: no slack, and from their nearest edges.
Count min_path(const Design& design, DeviceId from, DeviceId to) {
  const Device& a = design.devices[from];
  const Device& z = design.devices[to];
  if (!a.rack || !z.rack) return 0;
  const auto top_u = [&](DeviceId id) {
    const Device& device = design.devices[id];
    return device.u == 0 ? design.racks[device.rack].height_u
                         : device.u + design.model_of(id).height_u;
  };
  const auto millimetres = [](int units) { return Count{units} * rack_unit_microns / 1000; };
  if (a.rack == z.rack) return millimetres(std::max({a.u - top_u(to), z.u - top_u(from), 0}));

  const Rack& near = design.racks[a.rack];
  const Rack& far = design.racks[z.rack];
  const Hall& hall = design.hall_of(a.rack);
  const std::vector<Millimetres>& trays = hall.cross_trays;
  Count across = std::abs(near.x - far.x) + std::abs(near.y - far.y);
  if (near.tile.hall != far.tile.hall && !design.routes.empty()) {
    const auto to_exit = [](const Rack& rack, const Hall& own) {
      return std::abs(rack.x - own.exit_x()) + std::abs(rack.y - own.exit_y);
    };
    across = design.routes.distance(near.tile.hall, far.tile.hall).value_or(0) +
             to_exit(near, hall) + to_exit(far, design.hall_of(z.rack));
  } else if (near.y != far.y && !trays.empty()) {
    // The way through a tray is shortest at the trays on either side of the midpoint.
    const auto right = std::lower_bound(trays.begin(), trays.end() - 1, (near.x + far.x) / 2);
    const auto through = [&](Count x) { return std::abs(near.x - x) + std::abs(far.x - x); };
    across = std::abs(near.y - far.y) +
             std::min(through(*right), through(right == trays.begin() ? *right : *(right - 1)));
  }
  const auto rise = [&](DeviceId id) {
    return std::max<Count>(
        design.hall_of(design.devices[id].rack).tray_height - millimetres(top_u(id) + 2), 0);
  };
  return rise(from) + across + rise(to);
}

}  // namespace

void check_lengths(Findings& findings) {
  const Design& design = findings.design;
  const CablingRules& cabling = design.requirements.cabling;
  const auto lacks_a_tray = [&](const Rack& rack) {
    return design.halls[HallId(rack.tile.hall)].cross_trays.empty() &&
           rack.y != design.racks.front().y;
  };
  if (std::ranges::any_of(design.racks, lacks_a_tray)) {
    findings.error(Code::tables_disagree, findings.design.origin.row("cross_trays.csv"),
                   "no tray joins the rows", "List at least one cross tray.");
  }
  std::pair<DeviceId, DeviceId> ends;
  Count between_them = 0;
  for (const CableId id : design.cables.ids()) {
    const Cable& cable = design.cables[id];
    const Millimetres length = design.catalog.parts[cable.part].length;
    Count route = cable.routed;
    for (const Plug& leg : design.legs_of(cable)) {
      if (const std::pair own(cable.head.device, leg.device); std::exchange(ends, own) != own)
        between_them = min_path(design, own.first, own.second);
      route = std::max(route, between_them);
    }
    if (length >= route) continue;

    const auto is_fabric_port = [&](const Plug& plug) { return design.tier_of(plug) > 0; };
    const bool uplink =
        is_fabric_port(cable.head) && std::ranges::any_of(design.legs_of(cable), is_fabric_port);
    const std::optional<Millimetres> fixed = uplink ? cabling.uplink_length : cabling.host_length;
    const char* path = uplink ? "cabling.uplink_length_m" : "cabling.host_length_m";
    const bool as_specified = fixed && length >= *fixed;
    findings.report(
        as_specified ? Severity::warning : Severity::error,
        {Code::cable_too_short,
         Message("{cable} is {length_m} long, and its route is {route_m}", cable_label(design, id),
                 as_metres(length), as_metres(route)),
         as_specified
             ? Fix(fmt::format(
                       "Remove {} before ordering, so that each cable is sized to its route.",
                       path),
                   {{path, "null"}})
             : Fix("Order a longer part, or move a device."),
         as_specified ? path : "", findings.at(id)});
  }
}

}  // namespace railwright
