// The positions of a hall on which one more rack could stand.

#pragma once

#include <vector>

#include "model/design.hpp"

namespace railwright {

struct FloorPlace {
  Millimetres x = 0;
  Millimetres y = 0;
};

/// Knows a hall by its limits and the racks that stand in it, none of which is ever pushed aside.
class FreeFloor {
 public:
  /// It does not see `ignored`, and must be made anew when a rack is added.
  FreeFloor(const Design& design, int hall, RackId ignored = {});

  /// Where a cabinet on this position would stand. Empty if the position is taken, blocked or
  /// outside the hall, or its neighbours leave too little room.
  [[nodiscard]] std::optional<FloorPlace> at(const Tile& tile, const RackModel& cabinet) const;

  /// The positions that are not taken or blocked, the nearest to `near` first. Where the hall sets
  /// no limit, they go one row, and some positions, past those in use.
  [[nodiscard]] std::vector<Tile> around(const Tile& near) const;

 private:
  [[nodiscard]] bool is_open(const Tile& tile) const;
  [[nodiscard]] Millimetres y_of(int row) const;
  [[nodiscard]] std::vector<Millimetres> xs_for(const Tile& tile, Millimetres width) const;

  const Design& design_;
  const Hall& hall_;
  int index_;
  RackId ignored_;
  std::map<Tile, RackId> standing_;
  std::map<int, Millimetres> rows_;  ///< The y of each that has a rack.
  Millimetres pitch_ = 0;
  Millimetres row_pitch_ = 0;
  Millimetres first_edge_ = 0;  ///< Of position 0.
  Millimetres first_y_ = 0;     ///< Of row 0, in an empty hall.
  Millimetres last_y_ = 0;      ///< Where the next hall begins.
};

/// Lets cables change rows. If this hall has no cross tray, every hall without one gets one.
void join_rows(Design& design, int hall);

}  // namespace railwright
