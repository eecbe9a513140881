// One hall as a grid of positions.

#include <algorithm>

#include "api/operations/browse.hpp"
#include "model/figures/site.hpp"

namespace railwright {

Json floor_operation(const Design& design, Count hall) {
  const HallId id(static_cast<std::size_t>(std::min<Count>(hall, std::ssize(design.halls) - 1)));
  const Hall& own = design.halls[id];
  Tile last;
  const auto tile_json = [&](const Tile& tile) {
    last = {0, std::max(last.row, tile.row), std::max(last.position, tile.position)};
    return Json{{"row", tile.row + 1}, {"position", tile.position + 1}};
  };
  Json racks = Json::array();
  const PerRow<Rack, RackRole> roles = rack_roles(design);
  for (const RackId rack : design.racks.ids()) {
    const Rack& row = design.racks[rack];
    if (HallId(row.tile.hall) != id) continue;
    racks.push_back(tile_json(row.tile));
    racks.back().update({{"name", row.name},
                         {"role", name_of(roles[rack])},
                         {"max_kw", json_rounded(to_kilowatts(row.load), 1)},
                         {"limit_kw", json_rounded(to_kilowatts(row.limit), 1)}});
  }
  Json blocked = Json::array();
  for (const Tile& tile : own.blocked) blocked.push_back(tile_json(tile));
  Json listed = Json::array();
  for (const FloorPosition& position : own.floor) {
    if (position.blocked) blocked.push_back(tile_json(position.tile));
    listed.push_back(tile_json(position.tile));
    listed.back().update({{"name", position.rack}, {"in_use", position.in_use()}});
  }
  std::vector<std::string> names;
  for (const Hall& each : design.halls) names.push_back(each.name);
  return json_document({{"halls", names},
                        {"hall", id.index() + 1},
                        {"rows", std::max(own.rows.value_or(0), last.row + 1)},
                        {"positions", std::max(own.positions.value_or(0), last.position + 1)},
                        {"rows_given", own.rows || !own.floor.empty()},
                        {"positions_given", own.positions || !own.floor.empty()},
                        {"racks", racks},
                        {"blocked", blocked},
                        {"floor_table", listed}});
}

}  // namespace railwright
