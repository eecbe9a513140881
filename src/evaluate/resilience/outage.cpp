// Finds what a name stands for, and what stops with it.

#include "evaluate/resilience/outage.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fnmatch.h>

#include "model/figures/rack_supply.hpp"
#include "model/names.hpp"
#include "support/hostlist.hpp"

namespace railwright {
namespace {

/// Finds what one name means, and adds it to an outage. Each method says whether it matched.
class Finder {
 public:
  Finder(const Design& design, Outage& outage) : design_(design), outage_(outage) {}

  void find(std::string_view thing) {
    const std::string whole = lower(trim(thing));
    const std::size_t colon = whole.find(':');
    const std::string kind = whole.substr(0, colon);
    const std::string rest = colon == std::string::npos ? "" : whole.substr(colon + 1);
    const bool found = device(whole) || devices_like(whole) || rack(whole) || link(whole) ||
                       module(whole) || cable(whole) || plane(whole) || feed(whole) ||
                       (kind == "module" && module(rest)) || (kind == "link" && link(rest)) ||
                       (kind == "cable" && cable(rest)) || (kind == "rack" && rack(rest)) ||
                       ((kind == "device" || kind == "switch" || kind == "node") && device(rest));
    if (!found) reject(thing, kind);
  }

  /// Adds the links that cross a patch panel that is down.
  void follow_panels() {
    PerRow<Device, bool> lost(design_.devices);
    bool any = false;
    for (const DeviceId id : outage_.devices) {
      lost[id] = design_.devices[id].role == Role::panel;
      any = any || lost[id];
    }
    if (!any) return;
    add_cables([&](CableId crossed) {
      const Cable& own = design_.cables[crossed];
      return lost[own.head.device] ||
             std::ranges::any_of(design_.legs_of(own),
                                 [&](const Plug& leg) { return lost[leg.device]; });
    });
  }

  std::vector<DeviceId> pdus;

 private:
  [[nodiscard]] DeviceId device_named(std::string_view name) const {
    for (const DeviceId id : design_.devices.ids()) {
      const std::string& own = design_.devices[id].name;
      if (own.size() == name.size() && lower(own) == name) return id;
    }
    return {};
  }

  template <typename Test>
  bool add_links(const Test& is_hit) {
    const std::size_t before = outage_.links.size();
    for (const LinkId id : design_.links.ids()) {
      if (is_hit(id, design_.links[id])) outage_.links.push_back(id);
    }
    return outage_.links.size() > before;
  }

  template <typename Test>
  bool add_cables(const Test& is_hit) {
    return add_links([&](LinkId id, const Link&) {
      bool hit = false;
      each_cable_of(design_, id, [&](CableId crossed) { hit = hit || is_hit(crossed); });
      return hit;
    });
  }

  bool add_cause(std::string cause) {
    outage_.causes.push_back(std::move(cause));
    return true;
  }

  bool device(const std::string& name) {
    const DeviceId id = device_named(name);
    if (!id) return false;
    add_device(id);
    return add_cause(name_of(design_.devices[id].role) + " " + design_.devices[id].name);
  }

  void add_device(DeviceId id) {
    (design_.devices[id].role == Role::pdu ? pdus : outage_.devices).push_back(id);
  }

  bool devices_like(const std::string& pattern) {
    if (pattern.find('*') == std::string::npos) return false;
    Count count = 0;
    for (const DeviceId id : design_.devices.ids()) {
      if (fnmatch(pattern.c_str(), lower(design_.devices[id].name).c_str(), 0) != 0) continue;
      add_device(id);
      ++count;
    }
    return count > 0 && add_cause(count_text(count, "device") + " named " + pattern);
  }

  bool rack(const std::string& name) {
    for (const RackId id : design_.racks.ids()) {
      if (lower(design_.racks[id].name) != name) continue;
      for (const DeviceId inside : design_.devices.ids()) {
        if (design_.devices[inside].rack == id) outage_.devices.push_back(inside);
      }
      return add_cause("rack " + design_.racks[id].name);
    }
    return false;
  }

  /// Adds the links with an end on the device before the colon that passes the test.
  template <typename Test>
  const LinkEnd* add_ends(const std::string& name, const Test& is_hit) {
    const std::size_t colon = name.find(':');
    const DeviceId id =
        colon == std::string::npos ? DeviceId() : device_named(name.substr(0, colon));
    const LinkEnd* found = nullptr;
    if (!id) return found;
    add_links([&](LinkId, const Link& row) {
      const LinkEnd& end = row.a.device == id ? row.a : row.z;
      const bool hit = end.device == id && is_hit(end, name.substr(colon + 1));
      if (hit) found = &end;
      return hit;
    });
    return found;
  }

  bool link(const std::string& name) {
    const LinkEnd* end = add_ends(name, [&](const LinkEnd& own, const std::string& port) {
      return lower(port_name(design_, own)) == port;
    });
    return end != nullptr && add_cause("link " + end_name(design_, *end));
  }

  bool module(const std::string& name) {
    const LinkEnd* end = add_ends(name, [&](const LinkEnd& own, const std::string& cage) {
      return lower(design_.cage_of(own).name) == cage;
    });
    return end != nullptr &&
           add_cause(replace_all(module_name(design_, *end), "module:", "module "));
  }

  bool cable(const std::string& name) {
    const bool by_position = design_.origin.cable_labels.empty();
    const DeviceId head = device_named(name.substr(0, name.rfind('.')));
    for (const CableId id : design_.cables.ids()) {
      if (by_position && design_.cables[id].head.device != head) continue;
      if (lower(cable_label(design_, id)) != name) continue;
      add_cables([&](CableId crossed) { return crossed == id; });
      return add_cause("cable " + cable_label(design_, id));
    }
    return false;
  }

  bool plane(const std::string& name) {
    for (int index = 0; index < design_.planes(); ++index) {
      if (match_key(name) != fmt::format("plane{}", index)) continue;
      add_links([&](LinkId, const Link& row) {
        return row.fabric == Fabric::compute && row.plane == index;
      });
      return add_cause(fmt::format("plane {}", index));
    }
    return false;
  }

  bool feed(const std::string& name) {
    const std::string word = match_key(name);
    if (word.size() != 5 || !word.starts_with("feed") || word.back() < 'a') return false;
    const std::vector<DeviceId> lost = pdus_on(design_, word.back() - 'a');
    pdus.insert(pdus.end(), lost.begin(), lost.end());
    return !lost.empty() && add_cause("feed " + feed_name(word.back() - 'a'));
  }

  [[noreturn]] void reject(std::string_view thing, const std::string& kind) const {
    std::vector<std::string> known;
    const DeviceId id = device_named(kind);
    for (const Link& row : design_.links) {
      for (const LinkEnd& end : {row.a, row.z}) {
        if (end.device == id) known.push_back(end_name(design_, end));
      }
    }
    for (const Device& row : design_.devices) {
      if (!id && row.name.size() < thing.size() + 8) known.push_back(row.name);
    }
    const std::string hint =
        match_key(kind).starts_with("plane")
            ? fmt::format("The planes are 0 to {}.", design_.planes() - 1)
        : match_key(kind).starts_with("feed")
            ? fmt::format(
                  "The feeds are A to {}.",
                  feed_name(std::ranges::max_element(design_.halls, {}, &Hall::feeds)->feeds - 1))
            : suggest(thing, known);
    refuse(Code::unknown_id,
           Message("cannot fail {name}: the design has no such thing", as_quoted(thing)),
           hint +
               " Name a device or several (cdu*), a rack, a cable's label, DEVICE:PORT, "
               "module:DEVICE:CAGE, plane:N "
               "or feed:A.");
  }

  const Design& design_;
  Outage& outage_;
};

}  // namespace

Outage outage_of(const Design& design, const std::vector<std::string>& things,
                 const Control& control) {
  Outage outage;
  Finder finder(design, outage);
  Diagnostics unknown;
  for (const std::string& thing : things) {
    control.poll();
    const auto range = thing.find('[') != std::string::npos
                           ? expand_hostlist(thing, design.devices.size(), ",")
                           : std::nullopt;
    collect(unknown, [&] {
      for (const std::string& one : range.value_or(std::vector{thing})) finder.find(one);
    });
  }
  unknown.stop_on_errors();
  if (!finder.pdus.empty()) {
    for (const DeviceId id : stopped_without(design, finder.pdus)) outage.devices.push_back(id);
  }
  finder.follow_panels();
  outage.uncooled = uncooled_without(design, outage.devices);
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role != Role::pdu && !is_passive(device.role) &&
        std::ranges::binary_search(outage.uncooled, device.rack))
      outage.devices.push_back(id);
  }
  return outage;
}

std::vector<DeviceId> pdus_on(const Design& design, int feed) {
  std::vector<DeviceId> pdus;
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role == Role::pdu && design.devices[id].feed == feed) pdus.push_back(id);
  }
  return pdus;
}

std::vector<DeviceId> stopped_without(const Design& design, const std::vector<DeviceId>& pdus) {
  PerRow<Device, bool> lost(design.devices);
  PerRow<Rack, bool> touched(design.racks);
  for (const DeviceId id : pdus) {
    lost[id] = true;
    if (design.devices[id].rack) touched[design.devices[id].rack] = true;
  }
  PerRow<Device, int> dead_supplies(design.devices);
  for (const Cord& cord : design.cords) dead_supplies[cord.device] += lost[cord.pdu] ? 1 : 0;

  std::vector<DeviceId> stopped;
  const PerRow<Rack, RackSupply> racks = supplies_by_rack(design);
  for (const RackId rack : design.racks.ids()) {
    if (!touched[rack]) continue;
    Milliwatts left = 0;
    for (const std::vector<DeviceId>& feed : racks[rack].feeds) {
      for (const DeviceId pdu : feed)
        left += lost[pdu] ? 0 : design.hall_of(rack).capacity_of(design.model_of(pdu).pdu);
    }
    // Where what is left cannot carry the rack, its breakers trip.
    const bool trips = left + watt < design.racks[rack].load;
    for (const DeviceId id : racks[rack].loads) {
      const Supplies& supplies = design.model_of(id).supplies;
      if (trips || dead_supplies[id] > supplies.count - supplies.needed) stopped.push_back(id);
    }
  }
  return stopped;
}

std::string module_name(const Design& design, const LinkEnd& end) {
  return fmt::format("module:{}:{}", design.devices[end.device].name, design.cage_of(end).name);
}

std::vector<bool> live_links(const Design& design, const Outage& outage) {
  PerRow<Device, bool> down(design.devices);
  for (const DeviceId id : outage.devices) down[id] = true;
  std::vector<bool> live;
  live.reserve(design.links.size());
  for (const Link& link : design.links)
    live.push_back(!down[link.a.device] && !down[link.z.device]);
  for (const LinkId id : outage.links) live[id.index()] = false;
  return live;
}

}  // namespace railwright
