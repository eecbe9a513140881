// Keeps count of each rack's units, power, cable ends and outlets, as packing does for a new
// design.

#include "design/extension/rack_room.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "design/equipment/draft.hpp"
#include "design/extension/free_floor.hpp"
#include "model/catalog/ratings.hpp"
#include "model/names.hpp"

namespace railwright {

RackRoom::RackRoom(Design& design, const SiteSpec& site, int hall, FreshNames& names)
    : design_(design), site_(site), hall_(hall), names_(names) {
  survey();
}

void RackRoom::survey() {
  std::map<RackId, std::size_t> places;
  for (const RackId id : design_.racks.ids()) {
    const Rack& rack = design_.racks[id];
    if (rack.tile.hall != hall_ || !design_.catalog.racks[rack.model].contents.empty()) continue;
    places[id] = spaces_.size();
    Space& space =
        spaces_.emplace_back(Space{id, site_.rules_at(design_.hall_of(id).position_at(rack.tile))});
    space.taken = space.rules.used_u;
  }
  const auto space_of = [&](DeviceId id) {
    const auto found = places.find(design_.devices[id].rack);
    return found != places.end() ? &spaces_[found->second] : nullptr;
  };
  for (const DeviceId id : design_.devices.ids()) {
    const Device& device = design_.devices[id];
    Space* space = space_of(id);
    if (space == nullptr || device.role != Role::pdu) continue;
    space->feeds.resize(std::max<std::size_t>(space->feeds.size(), device.feed + 1));
    space->feeds[device.feed].push_back(id);
    space->outlets.resize(space->feeds.size());
  }
  for (const DeviceId id : design_.devices.ids()) {
    if (Space* space = space_of(id)) count(*space, design_.devices[id]);
  }
  for (const Cord& cord : design_.cords) {
    Space* space = space_of(cord.pdu);
    if (space == nullptr) continue;
    const int feed = design_.devices[cord.pdu].feed;
    const RackLoad load = load_of(design_.catalog, space->rules, design_.devices[cord.device].model,
                                  static_cast<int>(space->feeds.size()));
    const auto pdu = static_cast<std::size_t>(std::ranges::find(space->feeds[feed], cord.pdu) -
                                              space->feeds[feed].begin());
    space->outlets[feed].push_back(
        {{pdu, cord.outlet}, load.cords.empty() ? 0 : load.cords.front().power});
  }
}

void RackRoom::count(Space& space, const Device& device) const {
  const DeviceModel& model = design_.catalog.models[device.model];
  const RackLoad load = load_of(design_.catalog, space.rules, device.model,
                                std::max(static_cast<int>(space.feeds.size()), 1));
  space.taken |= units_from(device.u, model.height_u);
  space.power += std::max(load.power, device.max_power);
  space.on_feed += load.on_feed;
  space.weight += load.weight;
  space.cable_ends += load.cable_ends;
  if (device.role == Role::node) ++space.nodes[device.model];
  space.has_hosts = space.has_hosts || is_service_host(device.role);
}

bool RackRoom::has_room(const Space& space, const Device& device, const RackLoad& load) const {
  const Rack& rack = design_.racks[space.id];
  const RackModel& cabinet = design_.catalog.racks[rack.model];
  const Grams weight = space.weight + load.weight;
  // A narrow cabinet, or one with servers, takes half the cables of a wide one for switches alone.
  const bool takes_half =
      (cabinet.width < narrowest_network_rack && (!space.is_new || site_.network_rack)) ||
      space.has_hosts || is_service_host(device.role);
  return space.power + load.power <= std::min(rack.limit, space.rules.rack_power) &&
         weight <= cabinet.load_limit.value_or(weight) &&
         weight + cabinet.weight.value_or(0) <=
             space.rules.rack_weight.value_or(weight + cabinet.weight.value_or(0)) &&
         space.cable_ends + load.cable_ends <=
             std::max(space.rules.cable_ends / (takes_half ? 2 : 1), load.cable_ends + 12);
}

/// The lowest unit of the first gap from the bottom, or from the top.
std::optional<int> RackRoom::free_unit(const Space& space, int height, bool high) const {
  const int last = std::min(design_.racks[space.id].height_u, max_rack_u) - height + 1;
  for (int step = 0; step < last; ++step) {
    const int u = high ? last - step : 1 + step;
    if ((space.taken & units_from(u, height)).none()) return u;
  }
  return std::nullopt;
}

/// With no device set. Its supplies take the feeds in turn, from the one with the fewest cords.
std::optional<std::vector<Cord>> RackRoom::cords_for(const Space& space, const Device& device,
                                                     const RackLoad& load) const {
  const DeviceModel& model = design_.catalog.models[device.model];
  const auto first = static_cast<std::size_t>(
      std::ranges::min_element(space.outlets, {}, std::ranges::size) - space.outlets.begin());
  const auto supplies = static_cast<std::size_t>(std::max(model.supplies.count, 1));
  std::vector<Cord> cords(model.current == Current::ac ? supplies : 0);
  for (std::size_t turn = 0; turn < space.feeds.size(); ++turn) {
    const std::size_t feed = (first + turn) % space.feeds.size();
    std::vector<ModelId> pdus;
    Milliwatts capacity = 0;
    for (const DeviceId id : space.feeds[feed]) {
      if (design_.model_of(id).pdu.output != model.current) return std::nullopt;
      pdus.push_back(design_.devices[id].model);
      capacity += pdu_capacity(design_.model_of(id).pdu, space.rules);
    }
    if (pdus.empty() || space.on_feed + load.on_feed > capacity) return std::nullopt;
    if (turn >= cords.size()) continue;
    const std::span wanted =
        std::span(load.cords)
            .first(static_cast<std::size_t>(
                ceil_div(static_cast<Count>(supplies - turn), std::ssize(space.feeds))));
    const auto choices =
        assign_outlets(design_.catalog, space.rules, pdus, wanted, space.outlets[feed]);
    if (!choices) return std::nullopt;
    for (std::size_t i = 0; i < choices->size(); ++i) {
      const std::size_t supply = turn + (i * space.feeds.size());
      cords[supply] = {{},
                       space.feeds[feed][(*choices)[i].pdu],
                       static_cast<std::uint8_t>(supply),
                       static_cast<std::uint16_t>((*choices)[i].outlet)};
    }
  }
  return cords;
}

/// Unset, with nothing changed, if the rack does not take it.
DeviceId RackRoom::try_add(Space& space, const Device& device) {
  if (space.feeds.empty() || !space.refused.insert(device.model).second) return {};
  const RackLoad load =
      load_of(design_.catalog, space.rules, device.model, static_cast<int>(space.feeds.size()));
  // A switch keeps the unit under it for a cable manager, where there is one to keep.
  const bool high = is_switch(device.role);
  int gap = high && site_.cable_manager ? design_.catalog.models[site_.cable_manager].height_u : 0;
  if (!free_unit(space, load.height_u + gap, high)) gap = 0;
  const std::optional<int> u = free_unit(space, load.height_u + gap, high);
  const auto cords =
      u && has_room(space, device, load) ? cords_for(space, device, load) : std::nullopt;
  if (!u || !cords) return {};
  space.refused.erase(device.model);
  const DeviceId id = design_.devices.add(device);
  design_.devices[id].rack = space.id;
  design_.devices[id].u = *u + gap;
  count(space, design_.devices[id]);
  space.taken |= units_from(*u, gap);
  for (Cord cord : *cords) {
    cord.device = id;
    design_.cords.push_back(cord);
    const int feed = design_.devices[cord.pdu].feed;
    const auto pdu = static_cast<std::size_t>(std::ranges::find(space.feeds[feed], cord.pdu) -
                                              space.feeds[feed].begin());
    space.outlets[feed].push_back({{pdu, cord.outlet}, load.cords.front().power});
  }
  return id;
}

/// One on each feed. False if there are no units for them.
bool RackRoom::add_pdus(Space& space, ModelId model, int feeds) {
  const int height = design_.catalog.models[model].height_u;
  space.feeds.resize(static_cast<std::size_t>(feeds));
  space.outlets.resize(space.feeds.size());
  for (int feed = 0; feed < feeds; ++feed) {
    const std::optional<int> u = height > 0 ? free_unit(space, height, true) : 0;
    if (!u) return false;
    Device pdu = device_for(design_.catalog, site_, model, Role::pdu);
    pdu.name = names_.like(
        pdu_name(slug_of(design_.racks[space.id].name), feed, std::ssize(space.feeds[feed]) + 1));
    std::tie(pdu.rack, pdu.u, pdu.feed) = std::tuple(space.id, *u, feed);
    count(space, pdu);
    space.feeds[feed].push_back(design_.devices.add(std::move(pdu)));
  }
  return true;
}

Tile RackRoom::tile_near(RackId near) const {
  for (const RackId id : {near, last_}) {
    if (id && design_.racks[id].tile.hall == hall_) return design_.racks[id].tile;
  }
  // In the middle stand the spines.
  for (const Device& device : design_.devices) {
    if (device.tier > 1 && device.rack && design_.racks[device.rack].tile.hall == hall_)
      return design_.racks[device.rack].tile;
  }
  return {hall_, 0, 0};
}

void RackRoom::refuse_floor(const std::string& what) const {
  const Hall& hall = design_.halls[HallId(hall_)];
  refuse(Code::floor_full,
         Message("hall {hall} has no position left for a rack with {device}", hall.name, what),
         hall.floor.empty()
             ? "Give it more rows with --set site.rows=N, or name a new hall with --hall."
             : "Add positions to the pack's floor.csv, or name a new hall with --hall.");
}

/// The rack gets the PDUs for `alike` such devices, or for as many as it holds.
DeviceId RackRoom::add_in_new_rack(const Device& device, int alike, RackId near) {
  const Catalog& catalog = design_.catalog;
  const bool is_node = device.role == Role::node;
  const int feeds = is_node ? site_.feeds : service_feeds(site_);
  const auto fit_of = [&](const RackRules& rules, int count) {
    return fit_in_rack(catalog, rules, load_of(catalog, rules, device.model, feeds) * count, feeds,
                       catalog.models[device.model].current);
  };
  const FreeFloor floor(design_, hall_);
  for (const Tile& tile : floor.around(tile_near(near))) {
    const FloorPosition* listed = design_.halls[HallId(hall_)].position_at(tile);
    RackRules rules = site_.rules_at(listed);
    if (is_switch(device.role) && site_.network_rack && rules.rack == site_.rack)
      rules.rack = site_.network_rack;
    const std::optional<FloorPlace> place = floor.at(tile, catalog.racks[rules.rack]);
    int count = alike;
    while (place && count > 0 && fit_of(rules, count).limit) --count;
    if (place && count == 0 && listed == nullptr)
      refuse_misfit(catalog, device.model, fit_of(rules, 1));
    if (!place || count == 0) continue;
    last_ = design_.racks.add(
        {.name = listed != nullptr ? listed->rack
                                   : names_.numbered(is_node ? "gpu-rack" : "net-rack", 3),
         .model = rules.rack,
         .tile = tile,
         .x = place->x,
         .y = place->y,
         .height_u = std::min(catalog.racks[rules.rack].height_u, rules.rack_u),
         .limit = rules.rack_power});
    join_rows(design_, hall_);
    Space& space = spaces_.emplace_back(
        Space{.id = last_, .rules = rules, .taken = rules.used_u, .is_new = true});
    const bool powered = std::ranges::all_of(
        fit_of(rules, count).pdus, [&](ModelId pdu) { return add_pdus(space, pdu, feeds); });
    if (const DeviceId id = powered ? try_add(space, device) : DeviceId()) return id;
    break;
  }
  refuse_floor(device.name);
}

DeviceId RackRoom::add_node(Device node, int per_rack) {
  const bool liquid = design_.catalog.models[node.model].liquid;
  for (Space& space : spaces_) {
    const bool is_alike = std::ranges::all_of(space.nodes, [&](const auto& kind) {
      return design_.catalog.models[kind.first].liquid == liquid &&
             (kind.first != node.model || kind.second < per_rack);
    });
    // A rack that is cooled already was given to its CDU as it was.
    if (space.nodes.empty() || !is_alike || (liquid && !space.is_new) ||
        std::ssize(space.feeds) != site_.feeds)
      continue;
    if (const DeviceId id = try_add(space, node)) return id;
  }
  return add_in_new_rack(node, per_rack, {});
}

DeviceId RackRoom::add(const Device& device, const Wish& wish) {
  // About 20 m, which most media reach.
  constexpr int farthest = 32;
  const Tile near = tile_near(wish.near);
  std::vector<std::pair<std::tuple<bool, bool, int>, Space*>> choices;
  for (Space& space : spaces_) {  // NOLINT(misc-const-correctness): its address is kept.
    const int steps = steps_between(near, design_.racks[space.id].tile);
    const bool is_far = steps > farthest && wish.near;
    if (!is_far && (space.nodes.empty() || device.fabric == Fabric::oob ||
                    !design_.hall_of(space.id).floor.empty()))
      choices.emplace_back(
          std::tuple(wish.rather_not.contains(space.id), !space.nodes.empty(), steps), &space);
  }
  std::ranges::stable_sort(choices, {}, [](const auto& choice) { return choice.first; });
  for (const auto& [rank, space] : choices) {
    if (const DeviceId id = try_add(*space, device)) return id;
  }
  constexpr int devices_in_a_service_rack = 8;
  return add_in_new_rack(device, devices_in_a_service_rack, wish.near);
}

RackId RackRoom::add_system(RackModelId model, const std::string& stem, RackId near) {
  const RackModel& system = design_.catalog.racks[model];
  const FreeFloor floor(design_, hall_);
  for (const Tile& tile : floor.around(tile_near(near))) {
    const FloorPosition* listed = design_.halls[HallId(hall_)].position_at(tile);
    const RackRules rules = site_.rules_at(listed);
    const std::optional<FloorPlace> place = floor.at(tile, system);
    if (!place || (listed != nullptr && (listed->in_use() || rules.rack_power < system.rating)))
      continue;
    join_rows(design_, hall_);
    return last_ = design_.racks.add(
               {.name = listed != nullptr ? listed->rack : names_.numbered(stem, 3),
                .model = model,
                .tile = tile,
                .x = place->x,
                .y = place->y,
                .height_u = system.height_u,
                .limit = rules.rack_power});
  }
  refuse_floor(design_.catalog.parts[system.part].number);
}

}  // namespace railwright
