// Measures routes up to the trays, along them and down.

#include "design/cabling/routes.hpp"

#include <algorithm>
#include <cstdlib>

#include "model/figures/trays.hpp"

namespace railwright {

Anchor anchor_at(RackId rack, int u, int height_u) {
  constexpr Millimetres plinth = 100;
  return {rack, plinth + (((2 * (u - 1)) + height_u) * rack_unit_microns / 2000)};
}

Anchor anchor_of(const Design& design, DeviceId id) {
  const Device& device = design.devices[id];
  Anchor anchor = device.u == 0 ? anchor_at(device.rack, 1, design.racks[device.rack].height_u)
                                : anchor_at(device.rack, device.u, design.model_of(id).height_u);
  anchor.at_front = device.face == Face::front;
  return anchor;
}

Millimetres way_to_exit(const Hall& hall, const Rack& rack) {
  return std::abs(rack.x - hall.exit_x()) + std::abs(rack.y - hall.exit_y);
}

Millimetres with_slack(const Design& design, Count path, int service_loops) {
  const CablingRules& cabling = design.requirements.cabling;
  constexpr Count centimetre = 10;
  const Count slackened = ceil_of(static_cast<double>(path) * (1 + (cabling.slack_percent / 100)));
  constexpr Count longest = Count{2'000'000} * metre;
  return static_cast<Millimetres>(std::min(
      round_up(slackened + (Count{service_loops} * cabling.service_loop), centimetre), longest));
}

Millimetres route(const Design& design, const Anchor& from, const Anchor& to) {
  const Rack& a = design.racks[from.rack];
  const Rack& z = design.racks[to.rack];
  Count path = (design.catalog.racks[a.model].width + design.catalog.racks[z.model].width) / 2;
  if (from.at_front != to.at_front) path += design.catalog.racks[a.model].depth;
  if (from.rack == to.rack) return with_slack(design, path + std::abs(from.height - to.height), 0);
  const Hall& near = design.hall_of(from.rack);
  const Hall& far = design.hall_of(to.rack);
  path += std::abs(near.tray_height - from.height) + std::abs(far.tray_height - to.height);
  if (&near != &far && !design.routes.empty()) {
    path += design.routes.distance(a.tile.hall, z.tile.hall).value_or(0) + way_to_exit(near, a) +
            way_to_exit(far, z);
  } else {
    const Millimetres turn = a.y == z.y ? a.x : crossing(design, a, z);
    path += std::abs(a.x - turn) + std::abs(a.y - z.y) + std::abs(z.x - turn);
  }
  return with_slack(design, path);
}

Millimetres route(const Design& design, DeviceId from, DeviceId to) {
  if (!design.devices[from].rack || !design.devices[to].rack)
    return design.requirements.cabling.edge_length;
  return route(design, anchor_of(design, from), anchor_of(design, to));
}

PerRow<Link, Millimetres> route_links(const Design& design) {
  PerRow<Device, Anchor> anchors(design.devices);
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].rack) anchors[id] = anchor_of(design, id);
  }
  PerRow<Link, Millimetres> routes(design.links, design.requirements.cabling.edge_length);
  for (const LinkId id : design.links.ids()) {
    const Anchor& a = anchors[design.links[id].a.device];
    const Anchor& z = anchors[design.links[id].z.device];
    if (a.rack && z.rack) routes[id] = route(design, a, z);
  }
  return routes;
}

Millimetres length_needed(const Design& design, const Link& link, Millimetres routed) {
  const CablingRules& cabling = design.requirements.cabling;
  const std::optional<Millimetres>& fixed =
      link.kind == LinkKind::access ? cabling.host_length : cabling.uplink_length;
  return fixed && design.devices[link.a.device].rack ? *fixed : routed;
}

}  // namespace railwright
