// Packing fills one rack after another, so like devices end up together. This takes each set of
// backups in turn, and while a rack holds over half of it, finds one of those devices another rack
// nearby: one with room for it, or one that can give a device in exchange. No step crowds
// another set, so one pass is enough.

#include "design/placement/spreading.hpp"

#include <algorithm>
#include <map>

#include "design/placement/packing.hpp"

namespace railwright {

namespace {

/// How far along the floor a device may go. It is about 15 m, which in-band cables still reach.
constexpr std::size_t max_racks_away = 24;

class Spreader {
 public:
  Spreader(Placement& placement, const std::vector<Backups>& sets)
      : draft_(placement.draft),
        racks_(placement.racking.racks),
        rack_of_(draft_.devices, racks_.size()),
        sets_of_(draft_.devices) {
    for (std::size_t rack = 0; rack < racks_.size(); ++rack) {
      for (const DeviceId id : racks_[rack].devices) rack_of_[id] = rack;
    }
    for (const Backups& set : sets) {
      for (const DeviceId id : set) sets_of_[id].push_back(&set);
    }
  }

  void spread(const Backups& set) {
    std::size_t stuck = racks_.size();
    for (const DeviceId id : set | std::views::reverse) {
      const std::size_t from = rack_of_[id];
      if (draft_.spot(id).racked || from == stuck || count_in_rack(set, from) <= half_of(set))
        continue;
      if (std::ranges::none_of(racks_near(id, set.size() == 2),
                               [&](std::size_t to) { return move(id, to) || exchange(id, to); }))
        stuck = from;
    }
  }

  std::vector<DeviceId> moved;

 private:
  static Count half_of(const Backups& set) { return ceil_div(std::ssize(set), 2); }

  [[nodiscard]] Count count_in_rack(const Backups& set, std::size_t rack) const {
    return std::ranges::count(set, rack, [&](DeviceId id) { return rack_of_[id]; });
  }

  /// Whether a rack of zone `to` is installed by the time that a device of zone `from` is needed.
  /// Central devices may bring an earlier zone's rack forward.
  static bool comes_in_time(Zone from, Zone to) { return is_central(to) || to <= from; }

  [[nodiscard]] bool has_hosts(std::size_t rack) const {
    return std::ranges::any_of(racks_[rack].devices, [&](DeviceId id) {
      return is_service_host(draft_.devices[id].role);
    });
  }

  /// Service racks, the nearest first: those of the device's own kind before the others, and last
  /// those that growth would have to buy early. After them, one of a pair may stand in the first
  /// node rack of a zone, and any device in a rack of a floor table.
  [[nodiscard]] std::vector<std::size_t> racks_near(DeviceId id, bool of_a_pair) const {
    const std::size_t from = rack_of_[id];
    std::vector<std::size_t> found;
    std::vector<std::size_t> with_nodes;
    for (std::size_t away = 1; away <= max_racks_away; ++away) {
      for (const std::size_t to : {from + away, from - away}) {
        if (to >= racks_.size() || racks_[to].hall != racks_[from].hall ||
            !draft_.catalog.racks[racks_[to].model].contents.empty())
          continue;
        const bool starts_zone = to == 0 || racks_[to - 1].zone != racks_[to].zone;
        if (!racks_[to].holds_nodes) {
          found.push_back(to);
        } else if (racks_[to].position != nullptr ||
                   (of_a_pair && starts_zone &&
                    comes_in_time(racks_[from].zone, racks_[to].zone))) {
          with_nodes.push_back(to);
        }
      }
    }
    std::ranges::stable_partition(found, [&](std::size_t to) {
      return has_hosts(to) == is_service_host(draft_.devices[id].role);
    });
    std::ranges::stable_partition(
        found, [&](std::size_t to) { return comes_in_time(racks_[from].zone, racks_[to].zone); });
    found.insert(found.end(), with_nodes.begin(), with_nodes.end());
    return found;
  }

  /// Whether the rack could take the device for all that its backups and its plane care, were
  /// `leaving` to go.
  [[nodiscard]] bool welcomes(std::size_t rack, DeviceId id, DeviceId leaving) const {
    const int plane = draft_.spot(id).plane;
    const auto is_of_another_plane = [&](DeviceId other) {
      const int its = draft_.spot(other).plane;
      return other != leaving && plane != no_index && its != no_index && its != plane;
    };
    return std::ranges::none_of(racks_[rack].devices, is_of_another_plane) &&
           std::ranges::all_of(sets_of_[id], [&](const Backups* set) {
             return std::ranges::count(*set, leaving) == 0 &&
                    count_in_rack(*set, rack) < half_of(*set);
           });
  }

  /// The height kept for panels, if the rack and the PDUs that it has hold its devices.
  std::optional<int> holds(const RackPlan& rack) {
    Contents contents{{rack.hall, rack.position, rack.holds_nodes}, {}};
    for (const DeviceId id : rack.devices) {
      const Device& device = draft_.devices[id];
      contents.second.emplace_back(device.model, device.role, device.feed,
                                   draft_.spot(id).cable_ends);
    }
    const auto [known, fresh] = fits_.try_emplace(std::move(contents));
    if (fresh) known->second = fit_of(rack);
    return known->second;
  }

  [[nodiscard]] std::optional<int> fit_of(const RackPlan& rack) const {
    const SiteSpec& hall = draft_.spec.hall(rack.hall);
    const RackRules site = hall.rules_at(rack.position);
    const int feeds = rack.holds_nodes ? site.feeds : service_feeds(site);
    RackLoad load;
    int hosts = 0;
    std::vector<ModelId> pdus;
    for (const DeviceId id : rack.devices) {
      const Device& device = draft_.devices[id];
      if (device.role != Role::pdu)
        load = load + load_of(draft_.catalog, site, unracked(draft_, id), feeds);
      hosts += device.role == Role::storage ? max_servers_among_switches + 1
                                            : static_cast<int>(device.role == Role::server);
      if (device.feed == 0) pdus.push_back(device.model);
    }
    if (site.second_edition && hosts > max_servers_among_switches &&
        2 * load.cable_ends > site.cable_ends)
      return std::nullopt;
    const RackFit fit = fit_in_rack(draft_.catalog, site, load, feeds,
                                    draft_.catalog.models[pdus.front()].pdu.output);
    return !fit.limit && fit.pdus == pdus ? std::optional(fit.panel_u) : std::nullopt;
  }

  [[nodiscard]] bool can_power(const RackPlan& rack, DeviceId id) const {
    return std::ranges::any_of(rack.devices, [&](DeviceId other) {
      return draft_.devices[other].role == Role::pdu &&
             draft_.model_of(other).pdu.output == draft_.model_of(id).current;
    });
  }

  /// Puts a device into a rack, and `other`, if it is set, from there into its place. False, with
  /// nothing changed, if either rack would not hold the result.
  bool move(DeviceId id, std::size_t to, DeviceId other = {}) {
    const std::size_t from = rack_of_[id];
    if (!can_power(racks_[to], id) || !welcomes(to, id, other) ||
        (other && (!can_power(racks_[from], other) || !welcomes(from, other, id))))
      return false;
    RackPlan source = racks_[from];
    RackPlan target = racks_[to];
    std::erase(source.devices, id);
    std::erase(target.devices, other);
    target.devices.push_back(id);
    if (other) source.devices.push_back(other);
    if (!other || draft_.devices[other].model != draft_.devices[id].model ||
        draft_.spot(other).cable_ends != draft_.spot(id).cable_ends) {
      for (RackPlan* rack : {&target, &source}) {
        const std::optional<int> panel_u = holds(*rack);
        if (!panel_u) return false;
        rack->panel_u = *panel_u;
      }
    }
    racks_[from] = std::move(source);
    racks_[to] = std::move(target);
    rack_of_[id] = to;
    moved.push_back(id);
    if (other) {
      rack_of_[other] = from;
      moved.push_back(other);
    }
    return true;
  }

  /// The other device is of the same model, or has backups of its own. Leaves that have none stay
  /// with their hosts.
  bool exchange(DeviceId id, std::size_t to) {
    const Zone here = racks_[rack_of_[id]].zone;
    if (!comes_in_time(racks_[to].zone, here) || !comes_in_time(here, racks_[to].zone))
      return false;
    const std::vector<DeviceId> others = racks_[to].devices;
    return std::ranges::any_of(others, [&](DeviceId other) {
      const Device& device = draft_.devices[other];
      const bool may_go = !sets_of_[other].empty() ||
                          (device.model == draft_.devices[id].model && device.role != Role::leaf);
      return may_go && !draft_.spot(other).racked && move(id, to, other);
    });
  }

  /// All that a fit depends on. A large cluster has few kinds of rack.
  using Contents = std::pair<std::tuple<int, const FloorPosition*, bool>,
                             std::vector<std::tuple<ModelId, Role, int, int>>>;

  std::map<Contents, std::optional<int>> fits_;
  const Draft& draft_;
  std::vector<RackPlan>& racks_;
  PerRow<Device, std::size_t> rack_of_;  ///< Past the racks, for a device that has none.
  PerRow<Device, std::vector<const Backups*>> sets_of_;
};

}  // namespace

std::vector<DeviceId> spread_backups(Placement& placement, const std::vector<Backups>& sets) {
  Spreader spreader(placement, sets);
  for (const Backups& set : sets) spreader.spread(set);
  return spreader.moved;
}

}  // namespace railwright
