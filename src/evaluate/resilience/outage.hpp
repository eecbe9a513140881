// The devices and links that a failure takes down.

#pragma once

#include <string>
#include <vector>

#include "model/design.hpp"
#include "support/control.hpp"

namespace railwright {

/// What is out of service. A device that is down takes its links with it.
struct Outage {
  std::vector<LinkId> links;
  std::vector<DeviceId> devices;
  std::vector<std::string> causes;  ///< What was named, in words: "switch cmp-spine01".
  std::vector<RackId> uncooled;     ///< Their devices are among those that are down.
};

/// The outage from losing all of these at once, loss of power and cooling included. Each is a
/// device or several ("sto-spine*"), a rack, a cable's label, a link ("gpu0001:OSFP4P2"), a module
/// ("module:gpu0001:OSFP4"), a plane of the compute fabric ("plane:0") or a feed ("feed:A").
/// Refuses a name that matches nothing.
Outage outage_of(const Design& design, const std::vector<std::string>& things,
                 const Control& control = {});

/// The devices that stop when these PDUs or power shelves do, at their maximum draw.
std::vector<DeviceId> stopped_without(const Design& design, const std::vector<DeviceId>& pdus);

/// The liquid-cooled racks that have no CDU once these devices are down. Each spare CDU of a hall
/// that still runs takes the place of one that is lost, in the order of their racks.
std::vector<RackId> uncooled_without(const Design& design, const std::vector<DeviceId>& down);

/// The PDUs and power shelves on a feed.
std::vector<DeviceId> pdus_on(const Design& design, int feed);

/// Calls `visit(cable)` for each cable that a link crosses.
template <typename Visit>
void each_cable_of(const Design& design, LinkId link, const Visit& visit) {
  const std::span<const Segment> segments = design.segments_of(link);
  if (segments.empty() && design.links[link].cable) visit(design.links[link].cable);
  for (const Segment& segment : segments) visit(segment.cable);
}

/// "module:gpu0001:OSFP4".
std::string module_name(const Design& design, const LinkEnd& end);

/// For each link of the design, whether it still works.
std::vector<bool> live_links(const Design& design, const Outage& outage);

}  // namespace railwright
