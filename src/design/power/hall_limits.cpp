// Adds up each hall's racks and refuses one that is overloaded.

#include "design/power/hall_limits.hpp"

#include <map>

#include <fmt/format.h>

#include "model/figures/site.hpp"
#include "support/text.hpp"

namespace railwright {

void require_routes_hold(const Design& design) {
  const std::vector<RouteLoad> loads = route_loads(design);
  for (std::size_t i = 0; i < loads.size(); ++i) {
    const Route& route = design.routes.all()[i];
    if (loads[i].fibres <= route.fibres.value_or(loads[i].fibres)) continue;
    refuse(Code::route_full,
           Message("the route from {from} to {to} has {fibres}, and the final size needs {needed}",
                   design.halls[HallId(route.from)].name, design.halls[HallId(route.to)].name,
                   as_count(route.fibres.value_or(0), "fibre"), as_number(loads[i].fibres)),
           fmt::format("Set its fibres: {}, or send fewer links with a higher "
                       "core_oversubscription.",
                       loads[i].fibres),
           "site.routes", route.where);
  }
}

void require_halls_hold(const Design& design, const Spec& spec) {
  std::map<int, std::pair<Milliwatts, Grams>> halls;
  for (const Rack& rack : design.racks) {
    halls[rack.tile.hall].first += rack.load;
    halls[rack.tile.hall].second += rack.weight;
  }
  for (const auto& [hall, total] : halls) {
    const SiteSpec& site = spec.hall(hall);
    const FloorSpec& floor = site.floor;
    const MessagePart number =
        site.keys == "site." ? MessagePart(hall + 1) : MessagePart(site.name);
    const auto hold = [&](Count burden, std::optional<Count> limit, Count per_unit,
                          const std::string& path) {
      if (!limit || burden <= *limit) return;
      const Count nodes =
          floor_of(static_cast<double>(spec.total(&GroupSpec::nodes)) * quotient(*limit, burden));
      const MessagePart taken = as_number(ceil_div(burden, per_unit));
      const MessagePart most = as_number(*limit / per_unit);
      const char* when = spec.grows() ? " at the final size" : "";
      refuse(Code::hall_limit,
             per_unit == kilowatt
                 ? Message("hall {hall} takes {load_kw} kW{}, and its limit is {limit_kw} kW",
                           number, taken, when, most)
                 : Message("hall {hall} takes {kg} kg{}, and its limit is {limit_kg} kg", number,
                           taken, when, most),
             set_key(path, std::to_string(ceil_div(burden, per_unit)),
                     fmt::format(", or add a hall with site.halls{}.",
                                 spec.halls.size() == 1 && nodes > 0
                                     ? fmt::format(". The limit holds no more than about {}",
                                                   count_text(nodes, "node"))
                                     : "")),
             path);
    };
    hold(total.first, floor.hall_power, kilowatt, site.keys + "hall_kw");
    hold(total.second, floor.hall_weight, 1000, site.keys + "hall_kg");
  }
}

}  // namespace railwright
