// Works a position's coordinates out from the racks around it.

#include "design/extension/free_floor.hpp"

#include <algorithm>
#include <limits>

namespace railwright {
namespace {

constexpr Millimetres usual_rack_width = 600;
constexpr Millimetres usual_row_pitch = 2420;
constexpr Millimetres least_aisle = 900;

}  // namespace

FreeFloor::FreeFloor(const Design& design, int hall, RackId ignored)
    : design_(design),
      hall_(design.halls[HallId(hall)]),
      index_(hall),
      ignored_(ignored),
      pitch_(hall_.pitch.value_or(usual_rack_width)),
      row_pitch_(usual_row_pitch),
      last_y_(std::numeric_limits<Millimetres>::max()) {
  std::optional<Millimetres> edge;
  Millimetres before = -usual_row_pitch / 2;
  for (const RackId id : design.racks.ids()) {
    const Rack& rack = design.racks[id];
    if (rack.tile.hall < hall) before = std::max(before, rack.y);
    if (rack.tile.hall > hall) last_y_ = std::min(last_y_, rack.y);
    if (rack.tile.hall != hall || rack.tile.position == no_index) continue;
    rows_.emplace(rack.tile.row, rack.y);
    const Millimetres own = rack.x -
                            (std::max(design.catalog.racks[rack.model].width, pitch_) / 2) -
                            (rack.tile.position * pitch_);
    edge = std::min(edge.value_or(own), own);
    if (id != ignored) standing_.emplace(rack.tile, id);
  }
  first_edge_ = edge.value_or(0);
  first_y_ = std::max(before + usual_row_pitch + hall_.distance, hall_.exit_y);
  if (rows_.size() > 1)
    row_pitch_ = (rows_.rbegin()->second - rows_.begin()->second) /
                 (rows_.rbegin()->first - rows_.begin()->first);
}

bool FreeFloor::is_open(const Tile& tile) const {
  if (standing_.contains(tile) || hall_.blocked.contains(tile)) return false;
  if (!hall_.floor.empty()) {
    const FloorPosition* listed = hall_.position_at(tile);
    return listed != nullptr && !listed->blocked;
  }
  return tile.row < hall_.rows.value_or(tile.row + 1) &&
         tile.position < hall_.positions.value_or(tile.position + 1);
}

Millimetres FreeFloor::y_of(int row) const {
  if (rows_.empty()) return first_y_ + (row * row_pitch_);
  const auto known = rows_.contains(row) ? rows_.find(row) : rows_.begin();
  return known->second + ((row - known->first) * row_pitch_);
}

/// Going on from the rack before it in its row, and going back from the one after.
std::vector<Millimetres> FreeFloor::xs_for(const Tile& tile, Millimetres width) const {
  std::vector<Millimetres> xs;
  const auto beside = [&](std::map<Tile, RackId>::const_iterator other) {
    if (other->first.row != tile.row) return;
    const Rack& rack = design_.racks[other->second];
    const int steps = tile.position - other->first.position;
    const Millimetres halves =
        (std::max(design_.catalog.racks[rack.model].width, pitch_) + std::max(width, pitch_)) / 2;
    xs.push_back(rack.x + ((steps > 0 ? 1 : -1) * (halves + ((std::abs(steps) - 1) * pitch_))));
  };
  const auto next = standing_.upper_bound(tile);
  if (next != standing_.begin()) beside(std::prev(next));
  if (next != standing_.end()) beside(next);
  if (xs.empty())
    xs.push_back(first_edge_ + (tile.position * pitch_) + (std::max(width, pitch_) / 2));
  return xs;
}

std::optional<FloorPlace> FreeFloor::at(const Tile& tile, const RackModel& cabinet) const {
  const Millimetres y = y_of(tile.row);
  if (!is_open(tile) || (y >= last_y_ && !rows_.contains(tile.row))) return std::nullopt;
  for (const Millimetres x : xs_for(tile, cabinet.width)) {
    const auto is_in_the_way = [&](RackId id) {
      const Rack& rack = design_.racks[id];
      const RackModel& other = design_.catalog.racks[rack.model];
      return id != ignored_ && 2 * std::abs(rack.x - x) < cabinet.width + other.width &&
             2 * (std::abs(rack.y - y) - least_aisle) < cabinet.depth + other.depth;
    };
    if (std::ranges::none_of(design_.racks.ids(), is_in_the_way)) return FloorPlace{x, y};
  }
  return std::nullopt;
}

std::vector<Tile> FreeFloor::around(const Tile& near) const {
  constexpr int shortest_row = 12;
  constexpr int further_positions = 4;
  int in_use = shortest_row;
  for (const Tile& tile : standing_ | std::views::keys)
    in_use = std::max(in_use, tile.position + 1);
  std::vector<Tile> tiles;
  tiles.reserve(hall_.floor.size());
  for (const FloorPosition& position : hall_.floor) tiles.push_back(position.tile);
  const int rows = hall_.rows.value_or((rows_.empty() ? 0 : rows_.rbegin()->first) + 2);
  for (int row = 0; row < rows && hall_.floor.empty(); ++row) {
    for (int position = 0; position < hall_.positions.value_or(in_use + further_positions);
         ++position)
      tiles.push_back({index_, row, position});
  }
  std::erase_if(tiles, [&](const Tile& tile) { return !is_open(tile); });
  // Rows grow longer only when nothing else is left.
  std::ranges::stable_sort(tiles, {}, [&](const Tile& tile) {
    return std::pair(hall_.floor.empty() && !hall_.positions && tile.position >= in_use,
                     steps_between(near, tile));
  });
  return tiles;
}

void join_rows(Design& design, int hall) {
  if (!design.halls[HallId(hall)].cross_trays.empty()) return;
  // Halls that no routes join share their trays.
  for (Hall& each : design.halls) {
    if (each.cross_trays.empty()) each.cross_trays = {0};
  }
}

}  // namespace railwright
