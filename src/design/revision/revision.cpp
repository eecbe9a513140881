// Moves racks, and gives their cables the lengths that they then need.

#include "design/revision/revision.hpp"

#include <algorithm>

#include "design/cabling/cage_group.hpp"
#include "design/cabling/routes.hpp"
#include "design/extension/free_floor.hpp"
#include "design/revision/recabling.hpp"
#include "design/revision/recount.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

Tile tile_named(const Design& design, const std::string& place, int usual_hall) {
  for (const Hall& hall : design.halls) {
    for (const FloorPosition& position : hall.floor) {
      if (lower(position.rack) == lower(place)) return position.tile;
    }
  }
  const std::vector<std::string> parts = split(place, ',');
  constexpr Count most = 1000;
  const auto number = [&](std::size_t from_end) {
    const Count value = parts.size() == 2 || parts.size() == 3
                            ? whole_of(trim(parts[parts.size() - from_end])).value_or(0)
                            : 0;
    if (value < 1 || value > most)
      refuse(Code::bad_value, Message("{given} is not a place on the floor", as_quoted(place)),
             "Write ROW,POSITION or HALL,ROW,POSITION, counting from 1, or a position's name in "
             "the floor table.");
    return static_cast<int>(value) - 1;
  };
  Tile tile{usual_hall, number(2), number(1)};
  if (parts.size() == 2) return tile;
  const std::string hall = lower(trim(parts.front()));
  for (const HallId id : design.halls.ids()) {
    tile.hall = static_cast<int>(id.index());
    if (lower(design.halls[id].name) == hall || std::to_string(tile.hall + 1) == hall) return tile;
  }
  refuse(Code::unknown_id, Message("the pack has no hall {name}", as_quoted(hall)),
         "Use a name or a number from its model.yaml.");
}

/// False, changing nothing, if the rack cannot stand there.
bool stand_rack(Design& design, RackId id, const Tile& tile) {
  Rack& rack = design.racks[id];
  const std::optional<FloorPlace> place =
      FreeFloor(design, tile.hall, id).at(tile, design.catalog.racks[rack.model]);
  if (!place) return false;
  const Hall& hall = design.halls[HallId(tile.hall)];
  const FloorPosition* listed = hall.position_at(tile);
  if (listed != nullptr) rack.name = listed->rack;
  if (listed != nullptr || tile.hall != rack.tile.hall) {
    rack.limit = hall.power_at(tile);
    if (design.catalog.racks[rack.model].customers) rack.height_u = hall.height_at(tile);
  }
  std::tie(rack.tile, rack.x, rack.y) = std::tie(tile, place->x, place->y);
  join_rows(design, tile.hall);
  return true;
}

RackId rack_named(const Design& design, const std::string& name) {
  const auto rack =
      std::ranges::find(design.racks, lower(name), [](const Rack& own) { return lower(own.name); });
  if (rack == design.racks.end())
    refuse(Code::unknown_id, Message("the pack has no rack {name}", as_quoted(name)),
           "Use a name in racks.csv.");
  return RackId(static_cast<std::size_t>(rack - design.racks.begin()));
}

/// Two racks of one model in one hall trade places if each is sent to the other's. The positions of
/// a floor table keep their names and limits. Returns the two, or nothing.
std::vector<RackId> trade_places(Design& design, const RackMove& one, const RackMove& other) {
  std::vector ids{rack_named(design, one.rack), rack_named(design, other.rack)};
  Rack& a = design.racks[ids.front()];
  Rack& b = design.racks[ids.back()];
  if (a.model != b.model || a.tile.hall != b.tile.hall ||
      tile_named(design, one.place, a.tile.hall) != b.tile ||
      tile_named(design, other.place, b.tile.hall) != a.tile)
    return {};
  std::swap(a.tile, b.tile);
  std::swap(a.x, b.x);
  std::swap(a.y, b.y);
  if (!design.hall_of(ids.front()).floor.empty()) {
    std::swap(a.name, b.name);
    std::swap(a.limit, b.limit);
    std::swap(a.height_u, b.height_u);
  }
  return ids;
}

RackId move_rack(Design& design, const RackMove& move) {
  const RackId id = rack_named(design, move.rack);
  const Tile tile = tile_named(design, move.place, design.racks[id].tile.hall);
  if (tile == design.racks[id].tile || stand_rack(design, id, tile)) return id;
  const auto there = std::ranges::find(design.racks, tile, &Rack::tile);
  refuse(Code::floor_full,
         Message("{rack} cannot stand in row {row}, position {position}: {}", design.racks[id].name,
                 tile.row + 1, tile.position + 1,
                 there != design.racks.end()
                     ? Message("{other} is there", there->name)
                     : Message("it is blocked, too narrow or outside the hall")),
         "Choose a free position, or move the rack that is there first.");
}

void warn_of_unknown_cables(const Design& design, const std::set<RackId>& moved,
                            Diagnostics& diagnostics) {
  const Count links = std::ranges::count_if(design.links, [&](const Link& link) {
    const RackId a = design.devices[link.a.device].rack;
    const RackId z = design.devices[link.z.device].rack;
    return link.cable.is_unknown() && a != z && (moved.contains(a) || moved.contains(z));
  });
  if (links > 0)
    diagnostics.add({Code::unknown_fact,
                     Message("the cables of {links} that leave what is moved are unknown. They may "
                             "not reach, and are in neither the work nor the bill",
                             as_count(links, "link")),
                     "Measure those cables before the move."});
}

void block_position(Design& design, const Tile& tile) {
  Hall& hall = design.halls[HallId(tile.hall)];
  const auto listed = std::ranges::find(hall.floor, tile, &FloorPosition::tile);
  if (listed != hall.floor.end()) {
    listed->blocked = true;
  } else if (hall.floor.empty()) {
    if (tile.row >= hall.rows.value_or(tile.row + 1) ||
        tile.position >= hall.positions.value_or(tile.position + 1))
      refuse(Code::bad_value,
             Message("row {row}, position {position} is outside hall {hall}", tile.row + 1,
                     tile.position + 1, hall.name),
             "Name a position inside it, counting from 1.");
    hall.blocked.insert(tile);
  } else {
    refuse(Code::bad_value,
           Message("the floor table has no position {position} in row {row}", tile.position + 1,
                   tile.row + 1),
           "Give the position's name in floor.csv.");
  }
  design.origin.record_edited = true;
}

void move_aside(Design& design, RackId id) {
  const Rack& rack = design.racks[id];
  const Hall& hall = design.hall_of(id);
  UnitMask taken;
  for (const Device& device : design.devices) {
    if (device.rack == id && device.u > 0)
      taken |= units_from(device.u, design.catalog.models[device.model].height_u);
  }
  for (const Tile& tile : FreeFloor(design, rack.tile.hall, id).around(rack.tile)) {
    const FloorPosition* listed = hall.position_at(tile);
    const bool suits =
        listed == nullptr || ((design.catalog.racks[rack.model].customers || !listed->in_use()) &&
                              (listed->used_u & taken).none() && hall.power_at(tile) >= rack.load &&
                              (taken >> hall.height_at(tile)).none());
    if (suits && stand_rack(design, id, tile)) return;
  }
  refuse(
      Code::floor_full,
      Message(
          "{rack} stands on a position that is to be blocked, and hall {hall} has no other for it",
          rack.name, hall.name),
      design.halls.size() > 1 ? "Move it to another hall first."
                              : "Free a position that has the room and the power for it.");
}

/// Gives a cable its route, and if it is too short for that, a longer one of its type. False if
/// there is none that its modules reach over.
bool lengthen(Design& design, Cable& cable) {
  const Link& link = design.links[cable.first_link];
  cable.routed = 0;
  for (const Plug& leg : design.legs_of(cable))
    cable.routed = std::max(cable.routed, route(design, cable.head.device, leg.device));
  if (design.catalog.parts[cable.part].length >= cable.routed) return true;
  const PartId longer = cut(design.catalog, design.type_of(cable), cable.routed);
  const auto reaches = [&](const LinkEnd& end) {
    const Module* optics = design.optics_at(end);
    return optics == nullptr || optics->reach >= design.catalog.parts[longer].length;
  };
  if (!longer || !reaches(link.a) || !reaches(link.z)) return false;
  cable.part = longer;
  return true;
}

void reroute_cables(Design& design, const std::set<RackId>& moved, bool all,
                    Diagnostics& diagnostics) {
  PerRow<Cable, bool> too_short(design.cables);
  for (const CableId id : design.cables.ids()) {
    Cable& cable = design.cables[id];
    const RackId head = design.devices[cable.head.device].rack;
    const auto is_changed = [&](const Plug& leg) {
      const RackId tail = design.devices[leg.device].rack;
      return head && tail &&
             (all || (head != tail && (moved.contains(head) || moved.contains(tail))));
    };
    if (std::ranges::any_of(design.legs_of(cable), is_changed))
      too_short[id] = !lengthen(design, cable);
  }
  // Another medium means other modules, so all the links that share their cages are laid again.
  const CageGroups groups = group_by_cage(design, CageIndex(design));
  std::set<LinkId> links;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    const auto needs_another = [&](LinkId id) {
      return design.links[id].cable && too_short[design.links[id].cable];
    };
    if (std::ranges::any_of(groups[group], needs_another))
      links.insert(groups[group].begin(), groups[group].end());
  }
  Recabling cables(design);
  cables.unplug(links);
  cables.plug_in(diagnostics);
}

}  // namespace

void revise(Design& design, const Revision& revision, Diagnostics& diagnostics) {
  const Design before = design;
  std::set<Tile> blocked;
  for (const std::string& place : revision.blocked) blocked.insert(tile_named(design, place, 0));
  for (const Tile& tile : blocked) block_position(design, tile);
  std::set<RackId> moved;
  const std::vector<RackMove>& moves = revision.moves;
  std::set<std::size_t> traded;
  for (std::size_t one = 0; one < moves.size(); ++one) {
    for (std::size_t other = one + 1; other < moves.size() && !traded.contains(one); ++other) {
      if (traded.contains(other)) continue;
      for (const RackId id : trade_places(design, moves[one], moves[other])) {
        moved.insert(id);
        traded.insert({one, other});
      }
    }
  }
  for (std::size_t one = 0; one < moves.size(); ++one) {
    if (!traded.contains(one)) moved.insert(move_rack(design, moves[one]));
  }
  for (const RackId id : design.racks.ids()) {
    if (!blocked.contains(design.racks[id].tile)) continue;
    move_aside(design, id);
    moved.insert(id);
  }
  for (const Substitution& substitution : revision.substitutions) substitute(design, substitution);
  if (moved.empty() && !revision.reroute && revision.substitutions.empty()) return;
  warn_of_unknown_cables(design, moved, diagnostics);
  reroute_cables(design, moved, revision.reroute, diagnostics);
  Diagnostics known_already;
  recount_after_change(before, design, known_already);
}

}  // namespace railwright
