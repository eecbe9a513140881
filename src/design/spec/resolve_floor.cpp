// Resolves a hall's rows, positions and trays.

#include <algorithm>

#include <fmt/format.h>

#include "design/spec/values.hpp"

namespace railwright {
namespace {

/// The number, from 0, under one key of a record of site.blocked or site.moves.
int place_in(const YamlValue& record, const std::string& field, std::optional<int> most,
             const std::string& path) {
  const YamlValue* value = record.find(field);
  if (value == nullptr && field == "hall") return 0;
  if (value == nullptr)
    refuse(Code::missing_key, Message("an item of {key} has no '{field}'", path, field),
           "Write it as {row: 2, position: 5}.", path, record.at);
  const auto number = static_cast<int>(number_in(*value));
  if (number > most.value_or(number)) {
    refuse(Code::bad_value,
           Message("{key}: {field} {asked} is outside the site, which has {limit}", path, field,
                   number, most.value_or(0)),
           "Name a position inside the site.", path, value->at);
  }
  return number - 1;
}

Tile tile_in(const YamlValue& record, int hall, const FloorSpec& floor, const std::string& path) {
  return {hall, place_in(record, "row", floor.rows, path),
          place_in(record, "position", floor.positions, path)};
}

void add_blocked(const YamlValue& record, int hall, FloorSpec& floor) {
  const std::string path = "site.blocked";
  if (floor.table)
    refuse(Code::conflicting_keys, "site.blocked names a hall that has a floor table",
           "Mark the position in the table's column blocked.", path, record.at);
  // Rows that are only as long as their racks need have no position to spare.
  if (floor.rows && !floor.positions)
    refuse(Code::missing_key, Message("{key} needs the length of a row", path),
           "Add site.racks_per_row.", path, record.at);
  Tile tile = tile_in(record, hall, floor, path);
  const int last =
      record.find("to") != nullptr ? place_in(record, "to", floor.positions, path) : tile.position;
  if (last < tile.position)
    refuse(Code::bad_value, "site.blocked: 'to' comes before 'position'",
           "Give the lower position first.", path, record.at);
  constexpr int widest_obstacle = 4;
  const bool is_obstacle = last - tile.position < widest_obstacle;
  for (; tile.position <= last; ++tile.position) {
    if (floor.blocked.insert(tile).second && is_obstacle) floor.obstacles.push_back(tile);
  }
}

void add_move(const YamlValue& record, Spec& spec) {
  const std::string path = "site.moves";
  const YamlValue* rack = record.find("rack");
  if (rack == nullptr)
    refuse(Code::missing_key, "an item of site.moves has no 'rack'",
           "Name the rack as racks.csv does.", path, record.at);
  const int hall = place_in(record, "hall", static_cast<int>(spec.halls.size()), path);
  const FloorSpec& floor = spec.hall(hall).floor;
  if (std::ranges::any_of(spec.halls,
                          [](const SiteSpec& own) { return own.floor.table != nullptr; }))
    refuse(Code::conflicting_keys, "site.moves cannot move the racks of a floor table",
           "Change the table, or mark a position blocked.", path, record.at);
  const Tile tile = tile_in(record, hall, floor, path);
  const bool taken = std::ranges::any_of(spec.moves, [&](const auto& move) {
    return move.second == tile || move.first == lower(rack->text);
  });
  if (taken || floor.blocked.contains(tile)) {
    refuse(
        Code::conflicting_keys,
        Message("site.moves: {rack} goes to a position that is blocked or taken, or is moved twice",
                as_quoted(rack->text)),
        "Give each rack one free position.", path, record.at);
  }
  spec.moves.emplace_back(lower(rack->text), tile);
}

void resolve_cross_trays(Values& values, FloorSpec& floor) {
  const std::string path = "site.cross_trays";
  const YamlValue* list = values.find(path);
  if (list == nullptr) return;
  if (!floor.positions)
    values.reject(Code::missing_key, path, Message("{key} needs the length of a row", path),
                  "Add site.racks_per_row.");
  std::set<int> trays;
  for (const YamlValue& item : list->items) trays.insert(static_cast<int>(number_in(item)));
  floor.cross_trays.assign(trays.begin(), trays.end());
  if (trays.empty() || floor.cross_trays.back() > floor.positions) {
    values.reject(Code::bad_value, path,
                  "site.cross_trays needs at least one tray, and all within the row",
                  fmt::format("List positions from 0 to {}.", floor.positions.value_or(0)));
  }
}

}  // namespace

FloorSpec resolve_floor(Values& values, int hall,
                        std::shared_ptr<const std::vector<FloorPosition>> table) {
  FloorSpec floor{.pitch = values.length("site.rack_pitch_m"),
                  .table = std::move(table),
                  .tray_width = values.length("site.tray_width_m"),
                  .tray_depth = values.length("site.tray_depth_m").value_or(0)};
  if (const std::optional<double> kw = values.number("site.hall_kw"))
    floor.hall_power = thousandths(*kw * 1000);
  if (const std::optional<double> kg = values.number("site.hall_kg"))
    floor.hall_weight = thousandths(*kg);
  if (floor.table) {
    for (const FloorPosition& position : *floor.table) {
      floor.rows = std::max(floor.rows.value_or(0), position.tile.row + 1);
      floor.positions = std::max(floor.positions.value_or(0), position.tile.position + 1);
    }
    floor.buy_racks = values.given("site.buy_racks")
                          ? values.flag("site.buy_racks")
                          : std::ranges::none_of(*floor.table, &FloorPosition::in_use);
  } else {
    floor.rows = values.whole("site.rows");
    floor.positions = values.whole("site.racks_per_row");
  }
  resolve_cross_trays(values, floor);
  if (const YamlValue* own = values.find("site.blocked"); own != nullptr && values.is_of_a_hall()) {
    for (const YamlValue& record : own->items) add_blocked(record, hall, floor);
  }
  return floor;
}

void resolve_positions(Values& values, Spec& spec) {
  if (const YamlValue* list = values.find("site.blocked")) {
    for (const YamlValue& record : list->items) {
      const int hall =
          place_in(record, "hall", static_cast<int>(spec.halls.size()), "site.blocked");
      add_blocked(record, hall, spec.halls[hall].floor);
    }
  }
  if (const YamlValue* list = values.find("site.moves")) {
    for (const YamlValue& record : list->items) add_move(record, spec);
  }
}

}  // namespace railwright
