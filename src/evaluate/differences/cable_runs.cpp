// Describes each cable by its links.

#include "evaluate/differences/cable_runs.hpp"

#include <algorithm>

#include "model/names.hpp"

namespace railwright {

std::string link_run(const Design& design, const Link& link) {
  std::array ends{end_name(design, link.a), end_name(design, link.z)};
  if (design.joins_a_pair(link)) std::ranges::sort(ends);
  return ends[0] + " - " + ends[1];
}

PerRow<Cable, std::vector<std::string>> cable_runs(const Design& design) {
  PerRow<Cable, std::vector<std::string>> runs(design.cables);
  const auto port = [&](const LinkEnd& end) { return end_name(design, end); };
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    const std::span<const Segment> segments = design.segments_of(id);
    if (segments.empty() && link.cable) runs[link.cable].push_back(link_run(design, link));
    for (const Segment& segment : segments) {
      const Cable& cable = design.cables[segment.cable];
      const auto name = [&](const Plug& plug) {
        if (plug == plug_of(link.a) || plug == plug_of(link.z))
          return port(plug == plug_of(link.a) ? link.a : link.z);
        return design.devices[plug.device].name + ":" + std::to_string(plug.cage + segment.leg + 1);
      };
      runs[segment.cable].push_back(name(cable.head) + " - " + name(design.legs_of(cable).front()));
    }
  }
  for (const CableId id : design.cables.ids()) std::ranges::sort(runs[id]);
  return runs;
}

}  // namespace railwright
