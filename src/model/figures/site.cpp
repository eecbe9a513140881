// Counts the contents of racks and halls, and the fibres on routes.

#include "model/figures/site.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace railwright {

RAILWRIGHT_NAMES(RackRole, "empty", "fibre", "network", "management", "storage", "cooling",
                 "compute")

namespace {

RackRole rack_role_for(Role role) {
  switch (role) {
    case Role::node:
      return RackRole::compute;
    case Role::cdu:
      return RackRole::cooling;
    case Role::storage:
      return RackRole::storage;
    case Role::server:
    case Role::equipment:
      return RackRole::management;
    case Role::panel:
      return RackRole::fibre;
    default:
      return is_switch(role) || role == Role::ufm ? RackRole::network : RackRole::empty;
  }
}

/// A connector for parallel lanes lights two fibres for each lane, and any other two in all. The
/// links of a cage share those of its module.
double fibres_lit(const Design& design, const Link& link) {
  std::optional<double> fewest;
  for (const LinkEnd* end : {&link.a, &link.z}) {
    const Module* optics = design.optics_at(*end);
    if (optics == nullptr) return 0;
    const double own = 2.0 * (optics->is_parallel() ? optics->lanes : 1) *
                       std::min(quotient(optics->connectors, end->split), 1.0);
    fewest = std::min(fewest.value_or(own), own);
  }
  return fewest.value_or(0);
}

}  // namespace

PerRow<Rack, RackRole> rack_roles(const Design& design) {
  PerRow<Rack, RackRole> roles(design.racks, RackRole::empty);
  for (const Device& device : design.devices) {
    if (device.rack) roles[device.rack] = std::max(roles[device.rack], rack_role_for(device.role));
  }
  return roles;
}

PerRow<Device, int> cable_ends(const Design& design) {
  PerRow<Device, int> ends(design.devices);
  for (const Cable& cable : design.cables) {
    ++ends[cable.head.device];
    for (const Plug& leg : design.legs_of(cable)) ++ends[leg.device];
  }
  return ends;
}

std::vector<HallFigures> hall_figures(const Design& design) {
  std::vector<HallFigures> halls;
  for (const Hall& hall : design.halls) {
    HallFigures& figures = halls.emplace_back();
    if (!hall.floor.empty()) {
      figures.positions = std::ranges::count(hall.floor, false, &FloorPosition::blocked);
    } else if (hall.rows && hall.positions) {
      figures.positions = (Count{*hall.rows} * *hall.positions) - std::ssize(hall.blocked);
    }
  }
  for (const Rack& rack : design.racks) {
    halls[rack.tile.hall].racks += rack.tile.position == no_index ? 0 : 1;
    halls[rack.tile.hall].power += rack.load;
  }
  for (const Device& device : design.devices) {
    if (device.rack)
      halls[design.racks[device.rack].tile.hall].gpus +=
          design.catalog.models[device.model].platform.gpus;
  }
  return halls;
}

std::vector<RouteLoad> route_loads(const Design& design) {
  std::vector<RouteLoad> loads(design.routes.all().size());
  if (loads.empty()) return loads;
  std::map<std::pair<int, int>, std::pair<RouteLoad, double>> between;
  for (const Link& link : design.links) {
    const int a = design.hall_index(link.a.device);
    const int z = design.hall_index(link.z.device);
    if (a == z || a == no_index || z == no_index) continue;
    auto& [load, fibres] = between[{std::min(a, z), std::max(a, z)}];
    ++load.links;
    load.gbps += link.gbps;
    fibres += fibres_lit(design, link);
  }
  std::map<CableId, std::pair<LinkId, std::set<int>>> trunks;
  for (const Segment& segment : design.segments) {
    if (!design.type_of(design.cables[segment.cable]).trunk) continue;
    trunks[segment.cable].first = segment.link;
    trunks[segment.cable].second.insert(segment.leg);
  }
  for (const auto& [id, use] : trunks) {
    const Cable& trunk = design.cables[id];
    const int a = design.hall_index(trunk.head.device);
    const int z = design.hall_index(design.legs_of(trunk).front().device);
    if (a == z || a == no_index || z == no_index) continue;
    between[{std::min(a, z), std::max(a, z)}].first.dark_fibres +=
        (design.type_of(trunk).links - std::ssize(use.second)) *
        floor_of(fibres_lit(design, design.links[use.first]));
  }
  for (const auto& [halls, load] : between) {
    for (const std::size_t route : design.routes.way(halls.first, halls.second)) {
      loads[route].links += load.first.links;
      loads[route].gbps += load.first.gbps;
      loads[route].dark_fibres += load.first.dark_fibres;
      loads[route].fibres += ceil_of(load.second);
    }
  }
  return loads;
}

}  // namespace railwright
