// Makes a rack of each name that the sources give, and stands it where a floor table says.

#include <algorithm>
#include <map>

#include "ingest/import/import.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

constexpr Millimetres assumed_aisle = 1220;

constexpr int assumed_racks_in_row = 12;

/// The floor table's positions by the name of their rack, with a hall for each that it names.
std::map<std::string, FloorPosition> positions_of(Design& design, const FloorTable& floor) {
  std::map<std::string, FloorPosition> positions;
  if (floor.rows.empty()) return positions;
  std::vector<std::string> names = floor.hall_names();
  if (names.empty()) names.push_back(design.halls.front().name);
  const std::vector<std::vector<FloorPosition>> halls = positions_by_hall(floor, names);
  for (std::size_t i = 0; i < halls.size(); ++i) {
    if (i > 0) design.halls[design.halls.add(design.halls.front())].distance = usual_hall_distance;
    design.halls[HallId(i)].name = names[i];
    design.halls[HallId(i)].floor = halls[i];
    for (const FloorPosition& position : halls[i]) positions[lower(position.rack)] = position;
  }
  return positions;
}

/// A table that has positions to spare is the hall's floor. One that only lists the racks sets no
/// limit. What it has in use includes the imported devices, which then speak for themselves.
void settle_floors(Design& design, bool all_listed) {
  std::map<Tile, UnitMask> imported;
  for (const Device& device : design.devices) {
    if (!device.rack) continue;
    UnitMask& units = imported[design.racks[device.rack].tile];
    if (device.u > 0) units |= units_from(device.u, design.catalog.models[device.model].height_u);
  }
  for (Hall& hall : design.halls) {
    const auto has_devices = [&](const FloorPosition& position) {
      return imported.contains(position.tile);
    };
    if (!all_listed || std::ranges::all_of(hall.floor, has_devices)) hall.floor.clear();
    for (FloorPosition& position : hall.floor) {
      if (!has_devices(position)) continue;
      position.used_u &= ~imported.at(position.tile);
      position.used_power = 0;
    }
  }
}

void give_coordinates(Design& design) {
  const RackModel& cabinet = design.catalog.racks[design.racks.front().model];
  const Millimetres row_pitch = cabinet.depth + assumed_aisle;
  Millimetres top = 0;
  Millimetres end = 0;
  for (const HallId id : design.halls.ids()) {
    top += design.halls[id].distance;
    int rows = design.halls[id].floor.empty() ? 1 : design.halls[id].floor.back().tile.row + 1;
    for (Rack& rack : design.racks) {
      if (std::cmp_not_equal(rack.tile.hall, id.index())) continue;
      rack.x = (rack.tile.position * cabinet.width) + (cabinet.width / 2);
      rack.y = top + (rack.tile.row * row_pitch) + (cabinet.depth / 2);
      rows = std::max(rows, rack.tile.row + 1);
      end = std::max(end, rack.x + (cabinet.width / 2));
    }
    top += rows * row_pitch;
  }
  for (Hall& hall : design.halls) hall.cross_trays = {0, end};
}

}  // namespace

void infer_racks(Design& design, Survey& survey) {
  std::vector<std::string> names;
  std::map<std::string, RackId> racks;
  for (const DeviceListing& device : survey.devices) {
    if (!device.rack.empty() && racks.try_emplace(lower(device.rack)).second)
      names.push_back(device.rack);
  }
  if (names.empty()) return;
  std::ranges::sort(names, natural_less);
  const std::map<std::string, FloorPosition> positions =
      positions_of(design, survey.inventory.floor);
  int first_free_row = 0;
  for (const auto& [name, position] : positions)
    first_free_row = std::max(first_free_row, position.tile.hall == 0 ? position.tile.row + 1 : 0);
  const auto cabinet = std::ranges::find(design.catalog.racks, true, &RackModel::customers);
  int unlisted = 0;
  for (const std::string& name : names) {
    Rack rack{
        .name = name,
        .model = RackModelId(static_cast<std::size_t>(cabinet - design.catalog.racks.begin()))};
    if (const auto listed = positions.find(lower(name)); listed != positions.end()) {
      rack.tile = listed->second.tile;
      rack.height_u = listed->second.height_u.value_or(0);
      rack.limit = listed->second.power.value_or(0);
    } else {
      rack.tile = {0, first_free_row + (unlisted / assumed_racks_in_row),
                   unlisted % assumed_racks_in_row};
      ++unlisted;
    }
    racks[lower(name)] = design.racks.add(std::move(rack));
  }
  for (const auto& [name, height_u] : survey.inventory.rack_heights) {
    if (racks.contains(lower(name))) design.racks[racks.at(lower(name))].height_u = height_u;
  }
  PerRow<Rack, int> tops(design.racks);
  for (const DeviceId id : design.devices.ids()) {
    const DeviceListing& listed = survey.devices[id.index()];
    if (listed.rack.empty()) continue;
    Device& device = design.devices[id];
    std::tie(device.rack, device.u) = std::pair(racks.at(lower(listed.rack)), listed.u);
    tops[device.rack] = std::max(tops[device.rack], device.u + design.model_of(id).height_u - 1);
  }
  for (const RackId id : design.racks.ids()) {
    Rack& rack = design.racks[id];
    int& usual = design.halls[HallId(rack.tile.hall)].rack_u;
    if (rack.height_u == 0) rack.height_u = std::min(std::max(usual, tops[id]), max_rack_u);
    usual = std::max(usual, rack.height_u);
  }
  settle_floors(design, unlisted == 0);
  give_coordinates(design);
  if (unlisted == 0) return;
  survey.infer(
      Message("no source says where {racks}, so they are put in rows of {row} in the order of "
              "their names. The lengths of new cables rest on that",
              as_count(unlisted, "rack stands", "racks stand"), assumed_racks_in_row),
      "Import again with a floor table: rack, row and position.");
}

}  // namespace railwright
