// Gives racks and fibre frames their coordinates, and lays the cross trays.

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "design/placement/grid.hpp"
#include "design/placement/placement.hpp"

namespace railwright {
namespace {

void apply_moves(const Design& design, const Spec& spec, std::vector<RackSite>& sites) {
  for (const auto& [name, tile] : spec.moves) {
    const auto moved = std::ranges::find(design.racks, name, &Rack::name);
    if (moved == design.racks.end()) {
      std::vector<std::string> names;
      for (const Rack& rack : design.racks) names.push_back(rack.name);
      refuse(Code::unknown_id,
             Message("site.moves: the design has no rack {rack}", as_quoted(name)),
             suggest(name, names), "site.moves");
    }
    RackSite& own = sites[moved - design.racks.begin()];
    if (const auto in_the_way = std::ranges::find(sites, tile, &RackSite::tile);
        in_the_way != sites.end())
      *in_the_way = {own.tile, own.tile};
    own = {tile, tile};
  }
}

/// Lays out one hall. A rack that is wider than its position pushes the rest of its run along.
class HallFloor {
 public:
  HallFloor(const Catalog& catalog, const SiteSpec& hall, int index, const Grid& grid)
      : catalog_(catalog), hall_(hall), index_(index), grid_(grid) {}

  void add(Rack& rack, const RackSite& site) {
    rack.tile = site.tile;
    racks_.push_back(&rack);
    taken_.insert({site.tile, site.home});
    rows_ = std::max(rows_, site.tile.row + 1);
    if (const Millimetres width = catalog_.racks[rack.model].width; width > grid_.pitch)
      extra_[site.home] = width - grid_.pitch;
  }

  /// Stands frames on the free positions nearest to the exit, which is at the last row in use. The
  /// rest stand in rows past the hall's.
  void add_frames(std::vector<Rack>& frames) {
    if (frames.empty()) return;
    const Tile exit{index_, rows_ - 1, 0};
    const int rows = hall_.floor.rows.value_or(
        rows_ + static_cast<int>(ceil_div(std::ssize(frames), grid_.positions())));
    std::vector<Tile> free;
    for (Tile tile{index_, 0, 0}; tile.row < rows; ++tile.row) {
      for (tile.position = 0; tile.position < grid_.positions(); ++tile.position) {
        const FloorPosition* listed = position_at(tile);
        const bool usable = hall_.floor.table
                                ? listed != nullptr && !listed->blocked && !listed->in_use()
                                : !hall_.floor.blocked.contains(tile);
        if (usable && !taken_.contains(tile)) free.push_back(tile);
      }
    }
    std::ranges::stable_sort(free, {}, [&](const Tile& tile) { return steps_between(exit, tile); });
    for (int beyond = 0; free.size() < frames.size(); ++beyond)
      free.push_back({index_, rows + (beyond / static_cast<int>(grid_.positions())),
                      beyond % static_cast<int>(grid_.positions())});
    for (std::size_t i = 0; i < frames.size(); ++i) {
      const FloorPosition* listed = position_at(free[i]);
      const RackRules rules = hall_.rules_at(listed);
      Rack& frame = frames[i];
      frame.name =
          listed != nullptr ? listed->rack : fmt::format("{}-fibre-rack{:03}", hall_.name, i + 1);
      frame.model =
          rules.rack == hall_.rack && hall_.network_rack ? hall_.network_rack : rules.rack;
      frame.height_u = std::min(catalog_.racks[frame.model].height_u, rules.rack_u);
      frame.limit = rules.rack_power;
      add(frame, {free[i], free[i]});
    }
  }

  [[nodiscard]] int rows_in_use() const { return rows_; }
  [[nodiscard]] Count row_pitch() const { return grid_.depth + hall_.aisle; }

  /// Sets the coordinates, with the first row starting at `top`.
  void settle(Count top, Hall& hall) {
    // By row and run, what the wide racks add.
    std::map<std::pair<int, Count>, Millimetres> added;
    std::map<Tile, Millimetres> up_to;
    std::vector<Count> run_starts(static_cast<std::size_t>(grid_.segments) + 1);
    for (const auto& [tile, extra] : extra_) {
      const Count run = std::min(tile.position / grid_.segment, grid_.segments - 1);
      up_to[tile] = added[{tile.row, run}] += extra;
      run_starts[run + 1] = std::max<Count>(run_starts[run + 1], up_to[tile]);
    }
    std::partial_sum(run_starts.begin(), run_starts.end(), run_starts.begin());
    const auto y_of = [&](int row) { return top + (row * row_pitch()) + (grid_.depth / 2); };
    for (Rack* rack : racks_) {
      const Tile tile = rack->tile;
      const Count run = tile.position / grid_.segment;
      Count x = grid_.edge(tile.position) + ((grid_.gap + grid_.pitch) / 2) +
                run_starts[std::min(run, grid_.segments)];
      const auto next = up_to.upper_bound(tile);
      if (const auto last = next != up_to.begin() ? std::prev(next) : up_to.end();
          last != up_to.end() && last->first.row == tile.row &&
          last->first.position / grid_.segment == run)
        x += last->second - (last->first == tile ? extra_[tile] / 2 : 0);
      constexpr Count farthest = Count{100'000} * metre;
      if (std::max(x, y_of(tile.row)) > farthest)
        refuse(Code::floor_full, "the site would be over 100 km across",
               "Use longer or more rows, or nearer halls.", "site.rows");
      rack->x = static_cast<Millimetres>(x);
      rack->y = static_cast<Millimetres>(y_of(tile.row));
      if (tile.row >= hall_.floor.rows.value_or(tile.row + 1)) rack->tile.position = no_index;
    }
    hall.exit_y = static_cast<Millimetres>(y_of(std::max(rows_ - 1, 0)));
    hall.cross_trays.clear();
    for (const Count position : tray_positions())
      hall.cross_trays.push_back(
          static_cast<Millimetres>(grid_.edge(position) + run_starts[position / grid_.segment]));
  }

 private:
  [[nodiscard]] const FloorPosition* position_at(const Tile& tile) const {
    return hall_.floor.table ? position_in(*hall_.floor.table, tile) : nullptr;
  }

  [[nodiscard]] std::vector<Count> tray_positions() const {
    constexpr Count longest_run = 24;
    std::vector<Count> positions(hall_.floor.cross_trays.begin(), hall_.floor.cross_trays.end());
    const Count runs = grid_.gap > 0 ? grid_.segments : ceil_div(grid_.segment, longest_run);
    for (Count run = 0; hall_.floor.cross_trays.empty() && run <= runs; ++run)
      positions.push_back(run * grid_.positions() / runs);
    return positions;
  }

  const Catalog& catalog_;
  const SiteSpec& hall_;
  int index_;
  Grid grid_;
  int rows_ = 0;
  std::vector<Rack*> racks_;
  std::set<Tile> taken_;
  std::map<Tile, Millimetres> extra_;
};

void note_generated_floor(Design& design, const SiteSpec& hall, const Grid& grid, int rows,
                          bool named) {
  if (hall.floor.rows && hall.floor.positions) return;
  design.rationale.assumptions.push_back(
      {"site.floor",
       fmt::format("{}{} of {} at a pitch of {}", named ? hall.name + ": " : "",
                   count_text(rows, "row"), count_text(grid.positions(), "position"),
                   metre_text(grid.pitch)),
       "generated, with each unit's switches among its racks and the spines in the middle"});
}

}  // namespace

void require_floor_holds(const Catalog& catalog, const Spec& spec, const Racking& racking) {
  if (!racking.shortages.empty()) {
    Diagnostic refusal = racking.shortages.begin()->second.cause;
    refusal.alternatives = spec.smaller_by(racking.shortages.begin()->second.share_seated);
    throw Refusal({std::move(refusal)});
  }
  sites_for(spec, grids_for(catalog, spec, racking.racks), racking.racks, {});
}

std::vector<RackId> lay_out_floor(Design& design, const Spec& spec,
                                  const std::vector<RackPlan>& plans,
                                  std::vector<std::vector<Rack>>& frames) {
  const std::vector<Grid> grids = grids_for(design.catalog, spec, plans);
  std::vector<bool> wide;
  for (const Rack& rack : design.racks)
    wide.push_back(design.catalog.racks[rack.model].width > grids[rack.tile.hall].pitch);
  std::vector<RackSite> sites = sites_for(spec, grids, plans, wide);
  apply_moves(design, spec, sites);

  std::vector<HallFloor> floors;
  floors.reserve(spec.halls.size());
  for (int hall = 0; hall < std::ssize(spec.halls); ++hall)
    floors.emplace_back(design.catalog, spec.hall(hall), hall, grids[hall]);
  std::vector<RackId> displaced;
  for (const RackId id : design.racks.ids()) {
    const RackSite& site = sites[id.index()];
    floors[site.tile.hall].add(design.racks[id], site);
    if (site.tile != site.home) displaced.push_back(id);
  }
  int most_rows = spec.halls.front().floor.rows.value_or(0);
  for (const HallFloor& floor : floors) most_rows = std::max(most_rows, floor.rows_in_use());
  // The halls lie one behind the other: at their distance, or where routes join them, just apart.
  constexpr Count apart = Count{10} * metre;
  Count top = 0;
  for (const HallId id : design.halls.ids()) {
    const SiteSpec& hall = spec.halls[id.index()];
    HallFloor& floor = floors[id.index()];
    floor.add_frames(frames[id.index()]);
    top += hall.floor.hall_distance.value_or(0);
    floor.settle(top, design.halls[id]);
    const int rows = spec.routes.empty()
                         ? most_rows
                         : std::max(floor.rows_in_use(), hall.floor.rows.value_or(1));
    top += (rows * floor.row_pitch()) + (spec.routes.empty() ? 0 : apart);
    if (spec.routes.empty() ? id.index() == 0 : floor.rows_in_use() > 0)
      note_generated_floor(design, hall, grids[id.index()], rows, !spec.routes.empty());
  }
  return displaced;
}

}  // namespace railwright
