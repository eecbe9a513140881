// Tries ways of filling a floor table, from the tidiest to the tightest.

#include "design/placement/seating.hpp"

#include <algorithm>
#include <map>

#include "design/placement/packing.hpp"
#include "design/sizing/density.hpp"

namespace railwright {
namespace {

/// The order in which devices choose their racks.
enum class SeatingOrder : std::uint8_t { by_zone, nodes_first, nodes_evenly, nodes_last };

/// Packers by the rules of a position. Positions with the same limits share one.
class PositionPackers {
 public:
  PositionPackers(const Catalog& catalog, const SiteSpec& hall) : catalog_(catalog), hall_(hall) {}

  RackPacker& at(const FloorPosition& position, int feeds) {
    const RackRules rules = hall_.rules_at(position);
    return packers_
        .try_emplace({rules.rack_power, rules.rack_u, rules.used_u.to_ullong(), rules.rack, feeds},
                     catalog_, rules, feeds)
        .first->second;
  }

 private:
  const Catalog& catalog_;
  const SiteSpec& hall_;
  std::map<std::tuple<Milliwatts, int, unsigned long long, RackModelId, int>, RackPacker> packers_;
};

struct Seat {
  const FloorPosition* position = nullptr;
  RackPlan plan;
  PackedRack load;
  int feeds = 0;
  bool closed = false;  ///< A rack system, which takes nothing else.

  [[nodiscard]] bool empty() const { return plan.devices.empty(); }
};

class Seater {
 public:
  /// With `over_blocked`, racks are seated as if nothing were blocked, and then moved off.
  Seater(const Draft& draft, const SiteSpec& hall, PositionPackers& packers, bool over_blocked)
      : draft_(draft), hall_(hall), packers_(packers) {
    for (const FloorPosition& position : *hall.floor.table) {
      if (over_blocked || !position.blocked) seats_.push_back({&position});
    }
    // Each row runs back the way the last came.
    std::ranges::sort(seats_, {}, [](const Seat& seat) {
      const Tile& tile = seat.position->tile;
      return std::pair(tile.row, tile.row % 2 == 0 ? tile.position : -tile.position);
    });
  }

  bool seat(const std::vector<ZoneContents>& zones, SeatingOrder order) {
    const bool all =
        order == SeatingOrder::by_zone
            ? std::ranges::all_of(zones, [&](const ZoneContents& zone) { return seat_zone(zone); })
            : seat_anywhere(zones, order);
    return all && std::ranges::all_of(seats_, [&](Seat& own) {
             return own.empty() || !own.position->blocked || move_off(own);
           });
  }

  std::vector<SeatedRack> racks() {
    std::vector<SeatedRack> racks;
    for (Seat& seat : seats_) {
      if (seat.empty()) continue;
      seat.plan.position = seat.position;
      seat.plan.hall = seat.position->tile.hall;
      seat.plan.panel_u = seat.load.panel_u;
      if (!seat.closed) seat.plan.model = hall_.rules_at(*seat.position).rack;
      racks.push_back({std::move(seat.plan), seat.load.pdus, seat.feeds});
    }
    return racks;
  }

  [[nodiscard]] Count nodes_seated() const {
    Count nodes = 0;
    for (const Seat& seat : seats_) nodes += draft_.nodes_in(seat.plan);
    return nodes;
  }

  /// Why the last device found no rack.
  Diagnostic shortage() {
    const Message what("{device} ({model})", draft_.devices[unseated_].name,
                       draft_.catalog.id_of(draft_.devices[unseated_].model));
    const Seat* nearest = nullptr;
    for (const Seat& seat : seats_) {
      if (seat.closed || draft_.devices[unseated_].included_in || !fit_in(seat).limit) continue;
      if (nearest == nullptr || power_left(seat) > power_left(*nearest)) nearest = &seat;
    }
    if (nearest != nullptr) return no_room_on_floor(what, *nearest->position, fit_in(*nearest));
    return {Code::floor_full,
            Message("the floor table has no position left for {}, among its {positions}", what,
                    as_number(std::ssize(seats_))),
            "Add empty positions to the table.", "site.floor", hall_.floor.table->front().where};
  }

 private:
  [[nodiscard]] int feeds_for(const Seat& seat, DeviceId id) const {
    if (!seat.empty()) return seat.feeds;
    return draft_.devices[id].role == Role::node ? hall_.feeds : service_feeds(hall_);
  }

  [[nodiscard]] Milliwatts power_left(const Seat& seat) const {
    return seat.position->power_left(hall_.rack_power) - seat.load.power;
  }

  const RackFit& fit_in(const Seat& seat) {
    return packers_.at(*seat.position, feeds_for(seat, unseated_))
        .fit_with(seat.load, unracked(draft_, unseated_));
  }

  bool try_add(Seat& seat, DeviceId id, MorePdus more, bool any_plane = false) {
    const Device& device = draft_.devices[id];
    const bool is_node = device.role == Role::node;
    const int feeds = feeds_for(seat, id);
    if (seat.closed || (is_node && feeds != hall_.feeds)) return false;
    if (is_node &&
        std::ranges::count(seat.plan.devices, device.model, [&](DeviceId other) {
          return draft_.devices[other].model;
        }) >= max_nodes_in_rack(draft_.catalog, draft_.spec.groups[device.group.index()], hall_))
      return false;
    UnrackedDevice wanted = unracked(draft_, id);
    if (any_plane) wanted.plane = no_index;
    if (!packers_.at(*seat.position, feeds).try_add(seat.load, wanted, more)) return false;
    if (seat.empty()) seat.plan.zone = draft_.spot(id).zone;
    seat.feeds = feeds;
    seat.plan.devices.push_back(id);
    seat.plan.holds_nodes = seat.plan.holds_nodes || is_node;
    return true;
  }

  /// Gives an empty seat all of a rack's contents, or none.
  bool try_whole(Seat& seat, const RackPlan& rack) {
    if (!seat.empty()) return false;
    Seat filled{seat.position};
    const RackModel& model = draft_.catalog.racks[rack.model];
    if (model.contents.empty()) {
      if (!std::ranges::all_of(rack.devices, [&](DeviceId id) {
            return try_add(filled, id, MorePdus::allowed, true);
          }))
        return false;
    } else {
      const RackRules rules = hall_.rules_at(*seat.position);
      if (seat.position->in_use() ||
          (rack.holds_nodes && (rules.rack_power < model.rating || rules.rack_u < model.height_u)))
        return false;
      filled.closed = true;
    }
    filled.plan = rack;
    seat = std::move(filled);
    return true;
  }

  /// Offers the seats to `takes`, the nearest to `centre` first. Null if none will do.
  template <typename Takes>
  Seat* around(std::size_t centre, const Takes& takes) {
    for (std::size_t away = 0; away <= seats_.size(); ++away) {
      for (const std::size_t index : {centre + away, centre - away - 1}) {
        if (index < seats_.size() && takes(seats_[index])) return &seats_[index];
      }
    }
    return nullptr;
  }

  /// The same from where the seats in use end.
  template <typename Takes>
  Seat* nearest(const Takes& takes) {
    Seat* seat = around(next_, takes);
    if (seat != nullptr)
      next_ = std::max(next_, static_cast<std::size_t>(seat - seats_.data()) + 1);
    return seat;
  }

  /// Rack systems, liquid-cooled racks and racks with their own leaves are not taken apart.
  [[nodiscard]] bool stays_whole(const RackPlan& rack) const {
    return rack.cdu || std::ranges::any_of(rack.devices, [&](DeviceId id) {
             return draft_.devices[id].role != Role::node || draft_.devices[id].included_in;
           });
  }

  bool seat_whole(const RackPlan& rack) {
    const auto node = std::ranges::find(rack.devices, Role::node,
                                        [&](DeviceId id) { return draft_.devices[id].role; });
    unseated_ = node != rack.devices.end() ? *node : rack.devices.front();
    return nearest([&](Seat& seat) { return try_whole(seat, rack); }) != nullptr;
  }

  /// Fills the seats in `open`, and then new ones.
  bool seat_together(const std::vector<DeviceId>& devices, MorePdus more,
                     std::vector<Seat*>& open) {
    return std::ranges::all_of(devices, [&](DeviceId id) {
      unseated_ = id;
      if (std::ranges::any_of(open, [&](Seat* seat) { return try_add(*seat, id, more); }))
        return true;
      return open.emplace_back(nearest(
                 [&](Seat& seat) { return seat.empty() && try_add(seat, id, more); })) != nullptr;
    });
  }

  bool seat_zone(const ZoneContents& zone) {
    std::vector<Seat*> with_nodes;
    const auto seat_nodes = [&](const RackPlan& rack) {
      return stays_whole(rack) ? seat_whole(rack)
                               : seat_together(rack.devices, MorePdus::allowed, with_nodes);
    };
    const auto seat_services = [&](const PackedRack& rack) {
      std::vector<DeviceId> devices;
      devices.reserve(rack.devices.size());
      for (const std::size_t index : rack.devices) devices.push_back(zone.loose[index]);
      std::vector<Seat*> open;
      return seat_together(devices, MorePdus::refused, open);
    };
    std::vector<UnrackedDevice> loose;
    loose.reserve(zone.loose.size());
    for (const DeviceId id : zone.loose) loose.push_back(unracked(draft_, id));
    std::vector<PackedRack> services;
    Diagnostics too_large;
    collect(too_large, [&] {
      services = RackPacker(draft_.catalog, hall_, service_feeds(hall_)).pack(loose);
    });
    const std::span racks(zone.node_racks);
    const std::size_t half = (racks.size() + 1) / 2;
    return too_large.all().empty() && std::ranges::all_of(racks.first(half), seat_nodes) &&
           std::ranges::all_of(services, seat_services) &&
           std::ranges::all_of(racks.subspan(half), seat_nodes) &&
           std::ranges::all_of(zone.cdu_racks,
                               [&](const RackPlan& rack) { return seat_whole(rack); });
  }

  bool seat_node(DeviceId id, SeatingOrder order) {
    unseated_ = id;
    std::vector<Seat*> seats;
    seats.reserve(seats_.size());
    for (Seat& seat : seats_) seats.push_back(&seat);
    if (order == SeatingOrder::nodes_evenly)
      std::ranges::stable_sort(seats, {}, [&](const Seat* seat) { return -power_left(*seat); });
    return std::ranges::any_of(seats,
                               [&](Seat* seat) { return try_add(*seat, id, MorePdus::allowed); });
  }

  /// A rack without nodes is taken before one with, and one more PDU or another plane's rack last.
  /// Of each kind it takes the nearest to its zone's nodes.
  bool seat_service(DeviceId id) {
    unseated_ = id;
    const auto known = seat_of_zone_.find(draft_.spot(id).zone);
    const std::size_t centre = known != seat_of_zone_.end() ? known->second : seats_.size() / 2;
    const auto any_seat = [&](const auto& takes) { return around(centre, takes) != nullptr; };
    return any_seat([&](Seat& seat) {
             return !seat.empty() && !seat.plan.holds_nodes && try_add(seat, id, MorePdus::refused);
           }) ||
           any_seat(
               [&](Seat& seat) { return seat.empty() && try_add(seat, id, MorePdus::refused); }) ||
           any_seat([&](Seat& seat) { return try_add(seat, id, MorePdus::refused); }) ||
           any_seat([&](Seat& seat) { return try_add(seat, id, MorePdus::allowed); }) ||
           any_seat([&](Seat& seat) { return try_add(seat, id, MorePdus::allowed, true); });
  }

  bool seat_anywhere(const std::vector<ZoneContents>& zones, SeatingOrder order) {
    std::vector<DeviceId> nodes;
    std::vector<DeviceId> services;
    for (const ZoneContents& zone : zones) {
      for (const std::vector<RackPlan>* racks : {&zone.node_racks, &zone.cdu_racks}) {
        for (const RackPlan& rack : *racks) {
          if (!stays_whole(rack))
            nodes.insert(nodes.end(), rack.devices.begin(), rack.devices.end());
          if (stays_whole(rack) && !seat_whole(rack)) return false;
        }
      }
      services.insert(services.end(), zone.loose.begin(), zone.loose.end());
    }
    const auto by_height = [&](DeviceId id) { return draft_.model_of(id).height_u; };
    std::ranges::stable_sort(nodes, std::greater(), by_height);
    std::ranges::stable_sort(services, std::greater(), by_height);
    const auto seat_nodes = [&] {
      return std::ranges::all_of(nodes, [&](DeviceId id) { return seat_node(id, order); });
    };
    const auto seat_services = [&] {
      for (std::size_t index = 0; index < seats_.size(); ++index) {
        if (seats_[index].plan.holds_nodes) seat_of_zone_[seats_[index].plan.zone] = index;
      }
      return std::ranges::all_of(services, [&](DeviceId id) { return seat_service(id); });
    };
    return order == SeatingOrder::nodes_last ? seat_services() && seat_nodes()
                                             : seat_nodes() && seat_services();
  }

  /// Gives the contents of a blocked position the nearest free one that holds them. The rack keeps
  /// its place in the order, so that no other cable changes.
  bool move_off(Seat& seat) {
    const Tile from = seat.position->tile;
    std::vector<Seat*> free;
    for (Seat& other : seats_) {
      if (other.empty() && !other.position->blocked) free.push_back(&other);
    }
    std::ranges::stable_sort(
        free, {}, [&](const Seat* other) { return steps_between(from, other->position->tile); });
    RackPlan contents = seat.plan;
    if (!seat.closed) contents.model = hall_.rack;
    return std::ranges::any_of(free, [&](Seat* other) {
      if (!try_whole(*other, contents)) return false;
      seat = std::exchange(*other, Seat{seat.position});
      return true;
    });
  }

  const Draft& draft_;
  const SiteSpec& hall_;
  PositionPackers& packers_;
  std::vector<Seat> seats_;
  std::size_t next_ = 0;                      ///< The seat after the furthest that is in use.
  std::map<Zone, std::size_t> seat_of_zone_;  ///< One that has nodes of it.
  DeviceId unseated_;
};

}  // namespace

Seating seat_on_floor(const Draft& draft, const SiteSpec& hall,
                      const std::vector<ZoneContents>& zones) {
  for (const ZoneContents& zone : zones) {
    for (const DeviceId id : zone.loose)
      require_current(draft.catalog, hall, draft.devices[id].model);
  }
  const std::vector<FloorPosition>& table = *hall.floor.table;
  PositionPackers packers(draft.catalog, hall);
  // Many blocked positions are the shape of the hall, and a few are obstacles in it.
  const Count blocked = std::ranges::count(table, true, &FloorPosition::blocked);
  if (blocked > 0 && blocked <= std::max<Count>(std::ssize(table) / 10, 2) &&
      draft.spec.site.displaces) {
    if (Seater seater(draft, hall, packers, true); seater.seat(zones, SeatingOrder::by_zone))
      return {seater.racks()};
  }
  // The last orders take time quadratic in the positions, and help only where racks are few.
  constexpr std::size_t few_positions = 200;
  Count nodes = 0;
  for (const ZoneContents& zone : zones) {
    for (const RackPlan& rack : zone.node_racks) nodes += draft.nodes_in(rack);
  }
  Seating failed;
  using enum SeatingOrder;
  for (const SeatingOrder order : {by_zone, nodes_first, nodes_evenly, nodes_last}) {
    if (failed.shortage && table.size() > few_positions) break;
    Seater seater(draft, hall, packers, false);
    if (seater.seat(zones, order)) return {seater.racks()};
    if (order == nodes_first)
      failed.shortage = {seater.shortage(),
                         quotient(seater.nodes_seated(), std::max<Count>(nodes, 1))};
  }
  return failed;
}

}  // namespace railwright
