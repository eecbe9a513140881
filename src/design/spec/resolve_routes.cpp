// Resolves the routes between halls, and refuses a hall that none reaches.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "design/spec/values.hpp"

namespace railwright {
namespace {

constexpr const char* routes_key = "site.routes";

const YamlValue& route_field(const YamlValue& record, const char* field) {
  if (const YamlValue* value = record.find(field)) return *value;
  refuse(Code::missing_key, Message("an item of site.routes has no '{field}'", field),
         "Write it as {from: east, to: west, length_m: 400}.", routes_key, record.at);
}

/// A hall by its name, a building by its first hall, or a hall by its number.
int route_end(const Spec& spec, const YamlValue& value) {
  const std::string name = host_name_stem(value.text);
  auto found = std::ranges::find(spec.halls, name, &SiteSpec::name);
  if (found == spec.halls.end())
    found = std::ranges::find(spec.halls, lower(value.text),
                              [](const SiteSpec& hall) { return lower(hall.building); });
  if (found != spec.halls.end()) return static_cast<int>(found - spec.halls.begin());
  std::set<std::string> known;
  for (int hall = 0; hall < std::ssize(spec.halls); ++hall) {
    if (name == std::to_string(hall + 1)) return hall;
    known.insert({spec.hall(hall).name, spec.hall(hall).building});
  }
  known.erase("");
  refuse(Code::unknown_id,
         Message("site.routes: the site has no hall or building {name}", as_quoted(value.text)),
         suggest(value.text, {known.begin(), known.end()}), routes_key, value.at);
}

void add_given_routes(const YamlValue& list, Spec& spec) {
  for (const YamlValue& record : list.items) {
    Route route{.from = route_end(spec, route_field(record, "from")),
                .to = route_end(spec, route_field(record, "to")),
                .length = from_metres(number_in(route_field(record, "length_m"))),
                .where = record.at};
    if (const YamlValue* fibres = record.find("fibres"))
      route.fibres = static_cast<Count>(number_in(*fibres));
    const bool again = std::ranges::any_of(spec.routes, [&](const Route& other) {
      return std::minmax(other.from, other.to) == std::minmax(route.from, route.to);
    });
    if (route.from == route.to || again) {
      refuse(Code::conflicting_keys,
             Message("site.routes: the route from {from} to {to} {}", spec.hall(route.from).name,
                     spec.hall(route.to).name, again ? "is given twice" : "ends where it starts"),
             "Give one route for a pair of halls. Where there are two ducts, give the longer, with "
             "the fibres of both.",
             routes_key, record.at);
    }
    spec.routes.push_back(std::move(route));
  }
}

/// The halls of a building follow one another, unless the spec has a route inside it.
void add_routes_inside_buildings(Values& values, Spec& spec) {
  std::set<int> routed;
  for (const Route& route : spec.routes) {
    if (spec.building_of(route.from) == spec.building_of(route.to))
      routed.insert(spec.building_of(route.from));
  }
  std::map<int, int> last_in_building;
  for (int hall = 0; hall < std::ssize(spec.halls); ++hall) {
    const auto [last, fresh] = last_in_building.try_emplace(spec.building_of(hall), hall);
    if (fresh || routed.contains(last->first)) continue;
    const std::optional<Millimetres> own = spec.hall(hall).floor.hall_distance;
    spec.routes.push_back({std::exchange(last->second, hall), hall,
                           own ? *own : values.length("site.hall_distance_m").value_or(0)});
  }
}

}  // namespace

void resolve_routes(Values& values, Spec& spec, bool listed) {
  const YamlValue* given = values.find(routes_key);
  if (given == nullptr && !listed) {
    for (SiteSpec& hall : spec.halls | std::views::drop(1))
      hall.floor.hall_distance = values.length("site.hall_distance_m").value_or(0);
    return;
  }
  if (given != nullptr) add_given_routes(*given, spec);
  add_routes_inside_buildings(values, spec);
  const RouteMap map(spec.halls.size(), spec.routes);
  for (int hall = 0; hall < std::ssize(spec.halls); ++hall) {
    spec.halls[hall].floor.hall_distance = 0;
    if (map.distance(0, hall)) continue;
    const std::string& first = spec.halls.front().name;
    values.reject(
        Code::no_route, given != nullptr ? routes_key : spec.hall(hall).keys + "building",
        Message("no route reaches hall {hall} from hall {first}", spec.hall(hall).name, first),
        fmt::format("Add {{from: {}, to: {}, length_m: ...}} to site.routes.", first,
                    spec.hall(hall).name));
  }
}

}  // namespace railwright
