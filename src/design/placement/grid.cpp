// Shapes each hall's rows, and stands the racks along them.

#include "design/placement/grid.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

namespace railwright {
namespace {

std::span<const RackPlan> plans_in(std::span<const RackPlan> plans, int hall) {
  const auto found = std::ranges::equal_range(plans, hall, {}, &RackPlan::hall);
  return {found.begin(), found.end()};
}

Grid grid_for(const Catalog& catalog, const SiteSpec& site, std::span<const RackPlan> plans) {
  const FloorSpec& floor = site.floor;
  Grid grid;
  std::map<Zone, Count> in_zone;
  std::map<int, Count> in_hall;
  Count fullest = 1;
  for (const RackPlan& plan : plans) {
    grid.pitch = std::max(grid.pitch, catalog.racks[plan.model].width);
    grid.depth = std::max(grid.depth, catalog.racks[plan.model].depth);
    if (!is_central(plan.zone)) grid.segment = std::max(grid.segment, ++in_zone[plan.zone]);
    fullest = std::max(fullest, ++in_hall[plan.hall]);
  }
  if (plans.empty())
    std::tie(grid.pitch, grid.depth) =
        std::tie(catalog.racks[site.rack].width, catalog.racks[site.rack].depth);
  if (floor.pitch && floor.pitch < grid.pitch) {
    refuse(Code::floor_full,
           Message("the racks are {width_m} wide, and their positions only {pitch_m} apart",
                   as_metres(grid.pitch), as_metres(floor.pitch.value_or(0))),
           fmt::format("Raise {0}rack_pitch_m, or choose a narrower {0}rack.", site.keys),
           site.keys + "rack_pitch_m");
  }
  grid.pitch = floor.pitch.value_or(grid.pitch);
  if (floor.positions || floor.rows) {
    grid.segment = floor.positions.value_or(ceil_div(fullest, floor.rows.value_or(1)));
    return grid;
  }
  // The central racks form a band across the middle, so the longest run is the hall's width plus
  // half its length. That is least in a hall twice as long as it is wide.
  grid.gap = site.aisle;
  const double span = grid.edge(grid.segment);
  const double area =
      static_cast<double>(ceil_div(fullest, grid.segment)) * span * (grid.depth + site.aisle);
  grid.segments = std::max<Count>(1, std::llround(std::sqrt(area / 2) / span));
  return grid;
}

/// Stands one hall's racks along its rows, each row running back the way the last came. With
/// `aligned`, a unit's racks start a new run unless they fit the rest of the present one.
std::vector<RackSite> fill_rows(std::span<const RackPlan> plans, const Grid& grid,
                                const std::set<Tile>& skipped, bool aligned) {
  std::vector<RackSite> sites;
  Count slot = 0;
  for (auto plan = plans.begin(); plan != plans.end(); ++plan) {
    if (aligned && !is_central(plan->zone) &&
        (plan == plans.begin() || plan->zone != (plan - 1)->zone)) {
      const Count racks =
          std::find_if(plan, plans.end(),
                       [&](const RackPlan& other) { return other.zone != plan->zone; }) -
          plan;
      if (racks <= grid.segment && (slot % grid.segment) + racks > grid.segment)
        slot = round_up(slot, grid.segment);
    }
    while (true) {
      const Count row = slot / grid.positions();
      const Count along = slot++ % grid.positions();
      const Tile tile{plan->hall, static_cast<int>(row),
                      static_cast<int>(row % 2 == 0 ? along : grid.positions() - 1 - along)};
      if (skipped.contains(tile)) continue;
      sites.push_back({tile, tile});
      break;
    }
  }
  return sites;
}

/// Moves each rack that stands on an obstacle to the nearest free position. A wide one needs its
/// neighbours free too, so that it pushes none aside. False if one finds no position.
bool step_aside(std::vector<RackSite>& sites, const Grid& grid, const FloorSpec& floor,
                const std::vector<bool>& wide) {
  std::set<Tile> taken;
  for (const RackSite& site : sites) taken.insert(site.tile);
  for (const Tile& obstacle : floor.obstacles) {
    const auto moved = std::ranges::find(sites, obstacle, &RackSite::tile);
    if (moved == sites.end()) continue;
    const int beside = !wide.empty() && wide[moved - sites.begin()] ? 1 : 0;
    std::optional<std::pair<int, Tile>> nearest;
    for (int row = 0; row < floor.rows.value_or(taken.rbegin()->row + 2); ++row) {
      for (int position = 0; position < grid.positions(); ++position) {
        const Tile tile{obstacle.hall, row, position};
        if (floor.blocked.contains(tile) || taken.contains(tile) ||
            taken.contains({tile.hall, row, position - beside}) ||
            taken.contains({tile.hall, row, position + beside}))
          continue;
        const std::pair own(steps_between(obstacle, tile), tile);
        nearest = std::min(nearest.value_or(own), own);
      }
    }
    if (!nearest) return false;
    moved->tile = nearest->second;
    for (int side = -beside; side <= beside; ++side)
      taken.insert({obstacle.hall, moved->tile.row, moved->tile.position + side});
  }
  return true;
}

[[noreturn]] void refuse_positions(const Spec& spec, int hall, std::span<const RackPlan> plans,
                                   int rows) {
  const SiteSpec& site = spec.hall(hall);
  const Count own = std::ssize(plans_in(plans, hall));
  const Count positions = site.floor.free_positions().value_or(0);
  Count in_all = 0;
  for (const SiteSpec& other : spec.halls)
    in_all += other.floor.free_positions().value_or(std::ssize(plans));
  Message cause("the design needs {racks}, and the hall has {positions}",
                as_count(own, "rack position"), as_number(positions));
  if (spec.halls.size() > 1 && in_all < std::ssize(plans)) {
    cause = Message("the design needs {racks}, and the {halls} have {positions}",
                    as_count(std::ssize(plans), "rack position"),
                    as_count(std::ssize(spec.halls), "hall"), as_number(in_all));
    const Count row =
        site.floor.positions.value_or(1) * (site.keys == "site." ? std::ssize(spec.halls) : 1);
    // The halls are filled evenly only to within a unit.
    rows = site.floor.rows.value_or(0) +
           static_cast<int>(ceil_div(std::ssize(plans) - in_all + (std::ssize(plans) / 50), row));
  } else if (spec.halls.size() > 1) {
    cause = Message(
        "with each hall filled to its limits, {racks} of the {all_racks} racks fall to hall "
        "{hall}, which has {positions} positions",
        own, plans.size(), site.keys == "site." ? std::to_string(hall + 1) : site.name, positions);
  }
  for (const Message& unfit : spec.unfit_halls) cause = Message("{}. {}", cause, unfit);
  const bool could_be_denser = std::ranges::any_of(spec.groups, [&](const GroupSpec& group) {
    return group.density.limit == DensityLimit::power &&
           std::ranges::count(group.shares(), hall, &HallShare::hall) > 0;
  });
  Diagnostic refusal(
      Code::floor_full, cause,
      fmt::format(
          "Set {}rows: {}, {}.", site.keys, rows,
          could_be_denser
              ? fmt::format("add a hall, or put more nodes in a rack with a higher {}rack_kw",
                            site.keys)
              : "or add a hall"),
      site.keys + "rows");
  refusal.changes = {{site.keys + "rows", std::to_string(rows)}};
  refusal.alternatives =
      spec.smaller_by(std::min(quotient(in_all, std::ssize(plans)), quotient(positions, own)));
  throw Refusal({std::move(refusal)});
}

}  // namespace

std::vector<Grid> grids_for(const Catalog& catalog, const Spec& spec,
                            std::span<const RackPlan> plans) {
  if (spec.routes.empty()) return {spec.halls.size(), grid_for(catalog, spec.halls.front(), plans)};
  std::vector<Grid> grids;
  grids.reserve(spec.halls.size());
  for (int hall = 0; hall < std::ssize(spec.halls); ++hall)
    grids.push_back(grid_for(catalog, spec.hall(hall), plans_in(plans, hall)));
  return grids;
}

std::vector<RackSite> sites_for(const Spec& spec, const std::vector<Grid>& grids,
                                std::span<const RackPlan> plans, const std::vector<bool>& wide) {
  std::vector<RackSite> all;
  while (all.size() < plans.size()) {
    const int hall = plans[all.size()].hall;
    const std::span<const RackPlan> own = plans_in(plans, hall);
    const FloorSpec& floor = spec.hall(hall).floor;
    if (floor.table) {
      for (const RackPlan& plan : own) all.push_back({plan.position->tile, plan.position->tile});
      continue;
    }
    std::set<Tile> shape = floor.blocked;
    for (const Tile& obstacle : floor.obstacles) shape.erase(obstacle);
    const std::vector<bool> own_wide(wide.begin() + (wide.empty() ? 0 : std::ssize(all)),
                                     wide.end());
    std::vector<RackSite> sites;
    const auto fits = [&](const std::set<Tile>& skipped, bool aligned) {
      sites = fill_rows(own, grids[hall], skipped, aligned);
      const int rows = sites.back().tile.row + 1;
      return rows <= floor.rows.value_or(rows) && step_aside(sites, grids[hall], floor, own_wide);
    };
    const bool around_obstacles = spec.site.displaces && (fits(shape, true) || fits(shape, false));
    if (!around_obstacles && !fits(floor.blocked, true) && !fits(floor.blocked, false))
      refuse_positions(spec, hall, plans, sites.back().tile.row + 1);
    all.insert(all.end(), sites.begin(), sites.end());
  }
  return all;
}

}  // namespace railwright
