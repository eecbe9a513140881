// A room that holds racks, with the limits that it puts on them.

#pragma once

#include <algorithm>
#include <bitset>
#include <numbers>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "model/catalog/hardware.hpp"
#include "support/ids.hpp"
#include "support/units.hpp"

namespace railwright {

/// A rack position. All three count from 0.
struct Tile {
  int hall = 0;
  int row = 0;
  int position = 0;

  auto operator<=>(const Tile&) const = default;
};

/// The way between two positions of a hall, in racks' widths. Rows are about four apart.
constexpr int steps_between(const Tile& a, const Tile& z) {
  return (4 * std::max(a.row - z.row, z.row - a.row)) +
         std::max(a.position - z.position, z.position - a.position);
}

constexpr int max_rack_u = 60;

/// A rack that has over half of the cable ends that its hall allows takes no array, and only this
/// many servers.
constexpr int max_servers_among_switches = 2;

/// Under this width a cabinet has little room for cables beside its rails.
constexpr Millimetres narrowest_network_rack = 700;

/// From one hall to the next, where nobody says.
constexpr Millimetres usual_hall_distance = 30 * metre;

/// A set of rack units. Bit 0 is U1.
using UnitMask = std::bitset<max_rack_u>;

/// `height` units, from unit `lowest` up; none for unit 0, which is no place.
inline UnitMask units_from(int lowest, int height) {
  return lowest > 0 ? ~(~UnitMask() << height) << (lowest - 1) : UnitMask();
}

/// The lowest and the highest unit of each run, from the bottom up.
inline std::vector<std::pair<int, int>> unit_runs(const UnitMask& units) {
  std::vector<std::pair<int, int>> runs;
  for (int u = 1; u <= max_rack_u; ++u) {
    if (!units[u - 1]) continue;
    if (runs.empty() || runs.back().second != u - 1) runs.emplace_back(u, u);
    runs.back().second = u;
  }
  return runs;
}

/// A row of a floor table. What is absent is as the hall has it.
struct FloorPosition {
  std::string rack;  ///< The customer's name for it.
  Tile tile;
  std::optional<Milliwatts> power;
  std::optional<int> height_u;
  UnitMask used_u;  ///< By equipment that is not part of the design.
  Milliwatts used_power = 0;
  bool blocked = false;
  Location where;

  [[nodiscard]] bool in_use() const { return used_u.any() || used_power > 0; }
  [[nodiscard]] Milliwatts power_left(Milliwatts usual) const {
    return std::max<Milliwatts>(power.value_or(usual) - used_power, 0);
  }
};

/// Null if there is none. `floor` is in the order of its tiles.
inline const FloorPosition* position_in(const std::vector<FloorPosition>& floor, const Tile& tile) {
  const auto found = std::ranges::lower_bound(floor, tile, {}, &FloorPosition::tile);
  return found != floor.end() && found->tile == tile ? &*found : nullptr;
}

/// The voltage at a PDU's outlets. They lie between two phases up to 300 V, as at 208 V, and
/// between a phase and neutral above that.
constexpr double outlet_volts(int feed_volts, int phases) {
  return phases == 3 && feed_volts > 300 ? feed_volts / std::numbers::sqrt3 : feed_volts;
}

struct Hall {
  std::string name;
  std::string building;  ///< Empty where the site has one.

  // The floor. What is absent has no limit.
  std::optional<int> rows;
  std::optional<int> positions;  ///< In a row.
  std::optional<Millimetres> pitch;
  std::set<Tile> blocked;
  std::vector<FloorPosition> floor;  ///< In the order of their tiles. Empty without a floor table.
  Millimetres distance = 0;          ///< From the hall before, where the site has no routes.
  std::optional<Milliwatts> power_limit;
  std::optional<Grams> weight_limit;

  // Each rack.
  Milliwatts rack_power = 0;
  int rack_u = 0;
  std::optional<Grams> rack_weight;
  int rack_cable_ends = 1200;
  int feeds = 2;  ///< Of a rack with GPU nodes. Others have two at most.
  int feed_volts = 0;
  int feed_phases = 3;
  Milliwatts circuit = 0;  ///< What one PDU's circuit may carry, derated.

  bool liquid = false;  ///< Whether it can take liquid-cooled racks.
  double coolant_c = 0;
  Airflow airflow = Airflow::p2c;

  std::vector<Millimetres> cross_trays;  ///< Where trays join the rows: x, ascending.
  Millimetres exit_y = 0;  ///< Routes leave from the first cross tray, at the row with this y.
  Millimetres tray_height = 0;
  std::optional<Millimetres> tray_width;  ///< Absent where trays are sized to their cables.
  Millimetres tray_depth = 100;

  /// Null where no floor table has it.
  [[nodiscard]] const FloorPosition* position_at(const Tile& tile) const {
    return position_in(floor, tile);
  }
  /// What the design's own devices may draw in a rack there.
  [[nodiscard]] Milliwatts power_at(const Tile& tile) const {
    const FloorPosition* position = position_at(tile);
    return position != nullptr ? position->power_left(rack_power) : rack_power;
  }
  [[nodiscard]] int height_at(const Tile& tile) const {
    const FloorPosition* position = position_at(tile);
    return position != nullptr ? position->height_u.value_or(rack_u) : rack_u;
  }
  [[nodiscard]] Millimetres exit_x() const { return cross_trays.empty() ? 0 : cross_trays.front(); }

  /// What a PDU may carry here: its own rating, or its circuit's if that is less.
  [[nodiscard]] Milliwatts capacity_of(const PduFacts& pdu) const {
    return std::min(pdu.capacity, circuit);
  }
};
using HallId = Id<Hall>;

}  // namespace railwright
