// Rule: routes join the halls and have the fibres. Good practice: a host's cable stays in its hall,
// and only the links above the spines run between buildings, in single-mode trunks.

#include <algorithm>
#include <map>
#include <set>

#include "evaluate/design_rules/findings.hpp"
#include "model/figures/site.hpp"

namespace railwright {
namespace {

void check_routes(Findings& findings) {
  const Design& design = findings.design;
  if (design.routes.empty()) return;
  for (const HallId id : design.halls.ids()) {
    if (design.routes.distance(0, static_cast<int>(id.index()))) continue;
    findings.error(Code::no_route, design.origin.row("model.yaml"),
                   Message("no route reaches hall {hall} from hall {first}", design.halls[id].name,
                           design.halls.front().name),
                   "Add one under routes.");
  }
  const std::vector<RouteLoad> loads = route_loads(design);
  for (std::size_t i = 0; i < loads.size(); ++i) {
    const Route& route = design.routes.all()[i];
    const Count laid = loads[i].fibres + loads[i].dark_fibres;
    if (laid <= route.fibres.value_or(laid)) continue;
    if (loads[i].fibres <= route.fibres) {
      findings.report(
          Severity::warning,
          {Code::route_full,
           Message("the route from {from} to {to} has {fibres}. Its links light {lit}, but their "
                   "trunks hold at least {needed}",
                   design.halls[HallId(route.from)].name, design.halls[HallId(route.to)].name,
                   as_count(route.fibres.value_or(0), "fibre"), as_number(loads[i].fibres),
                   as_number(laid)),
           "Confirm that the duct takes the unused fibres too, or order smaller trunks.",
           "site.routes", route.where});
      continue;
    }
    findings.report(
        Severity::error,
        {Code::route_full,
         Message("the route from {from} to {to} has {fibres}, and its {links} need {needed}",
                 design.halls[HallId(route.from)].name, design.halls[HallId(route.to)].name,
                 as_count(route.fibres.value_or(0), "fibre"), as_count(loads[i].links, "link"),
                 as_number(loads[i].fibres)),
         fmt::format("Set its fibres: {}, or send fewer links with a higher core_oversubscription.",
                     loads[i].fibres),
         "site.routes", route.where});
  }
}

void check_cores(Findings& findings) {
  const Design& design = findings.design;
  struct Buildings {
    std::set<std::string_view> of_spines;
    std::set<std::string_view> of_cores;
    DeviceId core;
  };
  std::map<Fabric, Buildings> fabrics;
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.tier < 2 || !device.rack) continue;
    Buildings& own = fabrics[device.fabric];
    (device.tier == 2 ? own.of_spines : own.of_cores).insert(design.hall_of(device.rack).building);
    if (device.tier > 2) own.core = id;
  }
  for (const auto& [fabric, own] : fabrics) {
    // Of two buildings, the one that is left needs no core.
    if (own.of_cores.size() != 1 || own.of_spines.size() < 3) continue;
    findings.report(Severity::warning,
                    {Code::backups_together,
                     Message("building {building} holds all the {fabric} cores, and its loss parts "
                             "the others",
                             *own.of_cores.begin(), title_of(fabric)),
                     "Leave positions for cores in another building.",
                     {},
                     findings.at(own.core)});
  }
}

bool is_in_single_mode_trunk(const Design& design, LinkId id) {
  return std::ranges::any_of(design.segments_of(id), [&](const Segment& segment) {
    const CableType& type = design.type_of(design.cables[segment.cable]);
    return type.trunk && type.kind == CableKind::smf;
  });
}

}  // namespace

void check_campus(Findings& findings) {
  const Design& design = findings.design;
  if (design.halls.size() == 1) return;
  check_routes(findings);
  check_cores(findings);
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    const int a = design.hall_index(link.a.device);
    const int z = design.hall_index(link.z.device);
    if (a == z || a == no_index || z == no_index) continue;
    const auto report = [&](Code code, const char* fault, const char* fix) {
      findings.report(Severity::warning,
                      {code,
                       Message("{link} runs from {from} to {to}, and {}", link_name(design, id),
                               design.halls[HallId(a)].name, design.halls[HallId(z)].name, fault),
                       fix,
                       {},
                       findings.at(id)});
    };
    if (link.kind == LinkKind::access) {
      report(Code::host_leaves_hall, "is a host's cable", "Give the host a leaf in its own hall.");
    } else if (design.joins_buildings(link) && design.devices[link.a.device].tier == 1) {
      report(Code::building_crossing, "takes a leaf's traffic out of its building",
             "Give each building spines of its own, under cores. A design does, unless tiers or "
             "spines are pinned.");
    } else if (design.joins_buildings(link) && link.cable && !is_in_single_mode_trunk(design, id)) {
      report(Code::building_crossing, "is not in a single-mode trunk",
             "Use single-mode modules with one link to a connector, through panels at each end.");
    }
  }
}

}  // namespace railwright
