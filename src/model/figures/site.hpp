// What each rack is for, what each hall holds, and what each route carries.

#pragma once

#include <vector>

#include "model/design.hpp"

namespace railwright {

/// What a rack's contents make it. A rack with switches and hosts counts by its hosts.
enum class RackRole : std::uint8_t { empty, fibre, network, management, storage, cooling, compute };
template <>
const std::vector<std::string>& names_of<RackRole>();

PerRow<Rack, RackRole> rack_roles(const Design& design);

/// The ends of data cables at each device.
PerRow<Device, int> cable_ends(const Design& design);

/// Rows stand face to face in pairs, with a cold aisle between them. So the first row's fronts, and
/// every second row's, are toward the next row.
constexpr bool faces_next_row(const Tile& tile) {
  return tile.row % 2 == 0;
}

struct HallFigures {
  Count racks = 0;                 ///< On its positions.
  std::optional<Count> positions;  ///< That are not blocked; absent where its floor is generated.
  Count gpus = 0;
  Milliwatts power = 0;
};

/// As Design::halls.
std::vector<HallFigures> hall_figures(const Design& design);

struct RouteLoad {
  Count links = 0;
  Count gbps = 0;
  Count fibres = 0;       ///< Those that are lit.
  Count dark_fibres = 0;  ///< At least so many more are in the unused legs of its trunks.
};

/// As RouteMap::all(). Each link takes the shortest way.
std::vector<RouteLoad> route_loads(const Design& design);

}  // namespace railwright
