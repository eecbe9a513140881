// Pairs rows in passes, from the surest evidence to the weakest.

#include "evaluate/differences/same_things.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace railwright {
namespace {

template <typename Row>
class RowPairs {
 public:
  RowPairs(const Design& before, const Design& after, const Table<Row> Design::* table)
      : earlier(after.*table),
        before_(before),
        after_(after),
        table_(table),
        paired_(before.*table) {}

  /// Pairs the rows that are left and have the same key. An empty key says nothing.
  template <typename KeyOf>
  void pair_by(const KeyOf& key_of) {
    std::unordered_map<std::string, std::vector<Id<Row>>> waiting;
    for (const Id<Row> id : (before_.*table_).ids()) {
      if (!paired_[id]) waiting[key_of(before_, id)].push_back(id);
    }
    waiting.erase("");
    for (const Id<Row> id : (after_.*table_).ids()) {
      if (earlier[id] || waiting.empty()) continue;
      const auto found = waiting.find(key_of(after_, id));
      if (found == waiting.end()) continue;
      const auto old = std::ranges::find_if(
          found->second, [&](Id<Row> was) { return !paired_[was] && is_alike(was, id); });
      if (old == found->second.end()) continue;
      earlier[id] = *old;
      paired_[*old] = true;
    }
  }

  [[nodiscard]] bool is_paired(Id<Row> old) const { return paired_[old]; }

  PerRow<Row, Id<Row>> earlier;

 private:
  [[nodiscard]] bool is_alike(DeviceId was, DeviceId is) const {
    const Device& old = before_.devices[was];
    const Device& now = after_.devices[is];
    if (old.part && now.part)
      return before_.catalog.parts[old.part].number == after_.catalog.parts[now.part].number;
    return before_.model_of(was).unknown || after_.model_of(is).unknown
               ? (old.tier > 0) == (now.tier > 0)
               : before_.catalog.id_of(old.model) == after_.catalog.id_of(now.model);
  }
  [[nodiscard]] bool is_alike(RackId was, RackId is) const {
    const RackModel& old = before_.catalog.racks[before_.racks[was].model];
    const RackModel& now = after_.catalog.racks[after_.racks[is].model];
    return old.customers || now.customers ||
           before_.catalog.entries[old.entry].id == after_.catalog.entries[now.entry].id;
  }

  const Design& before_;
  const Design& after_;
  const Table<Row> Design::* table_;
  PerRow<Row, bool> paired_;
};

std::string spot_key(const Design& design, RackId id) {
  return fmt::format("{},{}", design.racks[id].x, design.racks[id].y);
}

std::string place_key(const Design& design, DeviceId id) {
  const Device& device = design.devices[id];
  return device.rack ? fmt::format("{},{},{}", spot_key(design, device.rack), device.u, device.feed)
                     : "";
}

/// Each device's links as numbers: its own port, the far device as `known_as` gives it, and that
/// port.
using Wiring = PerRow<Device, std::vector<std::array<std::size_t, 3>>>;

template <typename KnownAs>
Wiring wiring_of(const Design& design, const KnownAs& known_as, bool upwards_only = false) {
  Wiring wiring(design.devices);
  const auto port = [](const LinkEnd& end) { return (std::size_t{end.cage} << 8) | end.port; };
  for (const Link& link : design.links) {
    for (const auto& [own, far] : {std::pair(&link.a, &link.z), {&link.z, &link.a}}) {
      if (const DeviceId other = known_as(far->device))
        wiring[own->device].push_back({port(*own), other.index(), port(*far)});
      if (upwards_only) break;
    }
  }
  for (const DeviceId id : design.devices.ids()) std::ranges::sort(wiring[id]);
  return wiring;
}

}  // namespace

PerRow<Rack, RackId> same_racks(const Design& before, const Design& after,
                                const PerRow<Device, DeviceId>& earlier) {
  RowPairs pairs(before, after, &Design::racks);
  pairs.pair_by([](const Design& design, RackId id) {
    return fmt::format("{} {}", id.index(), spot_key(design, id));
  });
  pairs.pair_by([](const Design& design, RackId id) { return design.racks[id].name; });
  // A rack with a new name and a new place is known by what it holds. A cabinet that stood before
  // the cluster stays where it is.
  PerRow<Rack, std::set<RackId>> came_from(after.racks);
  for (const DeviceId id : after.devices.ids()) {
    if (earlier[id] && after.devices[id].rack)
      came_from[after.devices[id].rack].insert(before.devices[earlier[id]].rack);
  }
  pairs.pair_by([&](const Design& design, RackId id) -> std::string {
    if (design.catalog.racks[design.racks[id].model].customers) return "";
    if (&design == &before) return std::to_string(id.index());
    return came_from[id].size() == 1 ? std::to_string(came_from[id].begin()->index()) : "";
  });
  pairs.pair_by(spot_key);
  return pairs.earlier;
}

PerRow<Device, DeviceId> same_devices(const Design& before, const Design& after) {
  RowPairs pairs(before, after, &Design::devices);
  const auto name = [](const Design& design, DeviceId id) { return design.devices[id].name; };
  const auto pair_by_wiring = [&](const Wiring& old, const Wiring& now, bool with_row) {
    pairs.pair_by([&](const Design& design, DeviceId id) {
      const auto& links = (&design == &before ? old : now)[id];
      const Device& device = design.devices[id];
      if (with_row)
        return fmt::format("{} {} {} {} {}", id.index(), device.rack.index(), device.u, device.feed,
                           links);
      return links.empty() ? std::string() : fmt::format("{} {}", place_key(design, id), links);
    });
  };
  // A pack that is renamed or revised keeps its rows, which tells even two devices that have traded
  // names, or one that was renamed and moved to where another stood.
  if (before.devices.size() == after.devices.size())
    pair_by_wiring(wiring_of(before, std::identity()), wiring_of(after, std::identity()), true);
  pairs.pair_by(name);
  pairs.pair_by([](const Design& design, DeviceId id) {
    const auto first = std::ranges::lower_bound(design.observed, id, {}, &Observed::device);
    return first != design.observed.end() && first->device == id && first->guid != 0
               ? std::to_string(first->guid)
               : "";
  });
  // So does one that grows in place, where the switches gain links from below.
  if (before.devices.size() < after.devices.size())
    pair_by_wiring(wiring_of(before, std::identity(), true),
                   wiring_of(after, std::identity(), true), true);
  pairs.pair_by(place_key);
  if (std::ranges::any_of(after.devices,
                          [](const Device& device) { return device.rack.is_unknown(); }))
    pair_by_wiring(
        wiring_of(before, [&](DeviceId id) { return pairs.is_paired(id) ? id : DeviceId(); }),
        wiring_of(after, [&](DeviceId id) { return pairs.earlier[id]; }), false);
  return pairs.earlier;
}

bool has_moved(const Design& before, DeviceId was, const Design& after, DeviceId is) {
  const Device& old = before.devices[was];
  const Device& now = after.devices[is];
  return old.rack && now.rack &&
         (old.u != now.u || spot_key(before, old.rack) != spot_key(after, now.rack));
}

}  // namespace railwright
