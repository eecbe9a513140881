// The length of the route between two devices.

#pragma once

#include "model/design.hpp"

namespace railwright {

/// A height in a rack.
struct Anchor {
  RackId rack;
  Millimetres height = 0;
  bool at_front = false;  ///< Hosts and panels are taken to be cabled from the rear.
};

/// The middle of a device. A vertical PDU is reached half way up its rack.
Anchor anchor_of(const Design& design, DeviceId id);
Anchor anchor_at(RackId rack, int u, int height_u);

/// Along the trays, from above a rack to where the routes leave its hall.
Millimetres way_to_exit(const Hall& hall, const Rack& rack);

/// The cable for a path: with its slack and its service loops, to a whole centimetre.
Millimetres with_slack(const Design& design, Count path, int service_loops = 2);

/// The length of cable between two places, with slack.
///
/// Inside a rack a cable goes to the side, up or down, and back. Between racks it rises to the
/// tray over its row, follows the row, changes rows at its crossing, and drops. To another hall it
/// goes by the exits of both, and the shortest routes between them. From a front to a rear it also
/// runs the depth of a rack.
Millimetres route(const Design& design, const Anchor& from, const Anchor& to);

/// The same between devices. The customer's own are at the distance that the spec gives.
Millimetres route(const Design& design, DeviceId from, DeviceId to);

/// The same for every link.
PerRow<Link, Millimetres> route_links(const Design& design);

/// The length that a link's cable needs: its route, or the length that the spec fixes.
Millimetres length_needed(const Design& design, const Link& link, Millimetres routed);

}  // namespace railwright
