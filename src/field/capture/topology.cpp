#include "field/capture/topology.hpp"

#include <utility>

#include <fmt/format.h>

#include "field/capture/scanner.hpp"

namespace railwright {

std::string CapturedTopology::name_of(const WireEnd& end) const {
  const std::string& box = boxes[end.box].name;
  if (end.port.empty()) return box;
  return fmt::format("{} {}{}", box, whole_of(end.port) ? "port " : "", end.port);
}

CapturedTopology topology_of(const std::vector<const Capture*>& captures) {
  CapturedTopology topology;
  for (const Capture* capture : captures) {
    topology.files.push_back(capture->reading.file());
    topology.complete = topology.complete && capture->reading.complete();
  }
  add_subnets(topology, captures);
  add_neighbours(topology, captures);
  for (Wire& wire : topology.wires) {
    if (topology.boxes[wire.z.box].kind == BoxKind::host ||
        (topology.boxes[wire.a.box].kind == BoxKind::network_switch &&
         topology.boxes[wire.z.box].kind == BoxKind::unknown))
      std::swap(wire.a, wire.z);
  }
  return topology;
}

}  // namespace railwright
