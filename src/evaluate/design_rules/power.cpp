// Rule: racks, PDUs and halls are within their limits of power.

#include <algorithm>
#include <cstdlib>
#include <map>

#include "evaluate/design_rules/check.hpp"
#include "evaluate/design_rules/findings.hpp"

namespace railwright {
namespace {

void check_listed_draws(Findings& findings, const PerRow<Device, Milliwatts>& draws) {
  for (const DeviceId id : findings.design.devices.ids()) {
    const Milliwatts stated = findings.design.devices[id].max_power;
    if (draws[id] < stated + watt) continue;
    findings.report(
        Severity::warning,
        {Code::tables_disagree,
         Message("{device} is listed at {listed_w} W and is rated at {rated_w} W",
                 findings.name(id), as_decimal(to_watts(stated)), as_decimal(to_watts(draws[id]))),
         "Correct max_w. The rating is used.",
         {},
         findings.at(id)});
  }
}

/// A rack's feeds and what hangs on them.
struct RackPower {
  struct Feed {
    Milliwatts capacity = 0;
    std::array<int, 2> outlets{};
  };

  std::map<int, Feed> feeds;
  std::array<bool, 2> provides{};  ///< By Current.
  std::vector<DeviceId> loads;
  Milliwatts draw = 0;
  int built_in_shelves = 0;
  bool holds_nodes = false;
};

void check_limit(Findings& findings, RackId id, Milliwatts draw) {
  const Rack& rack = findings.design.racks[id];
  const RackModel& model = findings.design.catalog.racks[rack.model];
  if (findings.design.catalog.parts[model.part].category == Category::cdu)
    return;  // It is wired to the hall.
  const Milliwatts allowed = findings.design.hall_of(id).power_at(rack.tile);
  const Milliwatts limit = std::min(rack.limit, allowed);
  if (rack.limit > allowed + watt) {
    findings.report(
        Severity::warning,
        {Code::tables_disagree,
         Message("{rack} is listed with a limit of {listed_kw}, and its hall allows {limit_kw}",
                 rack.name, as_kilowatts(rack.limit), as_kilowatts(allowed)),
         "Correct limit_kw, or the hall's rack_kw. The check uses the lower.",
         {},
         findings.at(id)});
  }
  // The tables round to watts.
  if (const Milliwatts load = std::max(draw, rack.load); load > limit + watt) {
    findings.error(Code::rack_overload, findings.at(id),
                   Message("{rack} draws {load_kw}, over its limit of {limit_kw}", rack.name,
                           as_kilowatts(load), as_kilowatts(limit)),
                   "Move a device to a rack with power to spare.");
  } else if (std::abs(draw - rack.load) > 100 * watt) {
    findings.report(Severity::warning,
                    {Code::tables_disagree,
                     Message("{rack} is listed at {listed_kw} and holds {load_kw}", rack.name,
                             as_kilowatts(rack.load), as_kilowatts(draw)),
                     "Correct max_kw.",
                     {},
                     findings.at(id)});
  }
}

/// Why the rack does not ride through the loss of its worst feed; empty if it does.
Message feed_loss(const Findings& findings, const RackPower& power, Milliwatts left) {
  const auto feeds = static_cast<int>(power.feeds.size());
  if (feeds == 1) return "it has only one";
  for (const DeviceId id : power.loads) {
    const Supplies& supplies = findings.design.model_of(id).supplies;
    const int surviving = supplies.count - ((supplies.count + feeds - 1) / feeds);
    if (!findings.design.devices[id].included_in && supplies.count > supplies.needed &&
        surviving < supplies.needed) {
      return {
          "{device} keeps {surviving} of its {supplies} supplies and needs {needed}, so it slows "
          "down or stops",
          findings.name(id), surviving, supplies.count, supplies.needed};
    }
  }
  return left < power.draw ? Message("the other feeds carry {capacity_kw} of its {load_kw}",
                                     as_kilowatts(left), as_kilowatts(power.draw))
                           : "";
}

/// What would let the rack ride through: more feeds, or larger circuits where its shelves are
/// fixed.
std::string remedy(const Design& design, const RackPower& power, Milliwatts capacity) {
  int feeds = std::max(static_cast<int>(power.feeds.size()) + 1, 2);
  const auto need = [&](int count, int spare) {
    if (spare > 0) feeds = std::max(feeds, (count + spare - 1) / spare);
  };
  for (const DeviceId id : power.loads) {
    const Supplies& supplies = design.model_of(id).supplies;
    if (!design.devices[id].included_in) need(supplies.count, supplies.count - supplies.needed);
  }
  if (power.built_in_shelves > 0) {
    const Count spare =
        power.built_in_shelves - ceil_div(power.draw, capacity / power.built_in_shelves);
    if (spare <= 0)
      return "Its shelves are fixed, so give them larger circuits (site.feed_amps, "
             "site.feed_volts).";
    need(power.built_in_shelves, static_cast<int>(spare));
  }
  if (!power.holds_nodes && feeds > 2)
    return "A rack without GPU nodes has two feeds at most, so give its devices twice the supplies "
           "that they need.";
  return fmt::format("Give such racks {} feeds (site.feeds).", feeds);
}

void check_feeds(Findings& findings, RackId id, const RackPower& power) {
  const Design& design = findings.design;
  const std::string& rack = design.racks[id].name;
  RackPower::Feed total;
  Milliwatts largest = 0;
  for (const auto& [index, feed] : power.feeds) {
    total = {total.capacity + feed.capacity,
             {total.outlets[0] + feed.outlets[0], total.outlets[1] + feed.outlets[1]}};
    largest = std::max(largest, feed.capacity);
  }
  for (const DeviceId device : power.loads) {
    const DeviceModel& model = design.model_of(device);
    if (design.devices[device].included_in) continue;
    if (!power.provides.at(index_of(model.current))) {
      findings.error(model.current == Current::dc ? Code::no_busbar : Code::pdu_shortage,
                     findings.at(device),
                     Message("{device} takes {} power, and {rack} has none", findings.name(device),
                             model.current == Current::dc ? "DC" : "AC", rack),
                     "Move it, or give the rack PDUs or power shelves of that kind.");
      return;
    }
    // An inlet that may be of either kind is judged by its cords.
    if (model.current == Current::ac &&
        (model.supplies.inlet_stated || model.supplies.inlet == Outlet::c19))
      total.outlets.at(index_of(model.supplies.inlet)) -= std::max(model.supplies.count, 1);
  }
  if (total.capacity < power.draw || total.outlets[0] < 0 || total.outlets[1] < 0) {
    findings.report(
        Severity::error,
        {Code::pdu_shortage,
         total.capacity < power.draw
             ? Message("the PDUs of {rack} carry {capacity_kw} of its {load_kw}", rack,
                       as_kilowatts(total.capacity), as_kilowatts(power.draw))
             : Message("{rack} is short of {} outlets", rack, total.outlets[0] < 0 ? "C13" : "C19"),
         power.built_in_shelves > 0 ? "Its shelves are fixed, so give them larger circuits "
                                      "(site.feed_amps, site.feed_volts)."
                                    : "Add a PDU on each feed.",
         power.built_in_shelves > 0 ? "site.feed_amps" : "", findings.at(id)});
    return;
  }
  const Message cause = feed_loss(findings, power, total.capacity - largest);
  if (cause.empty()) return;
  const int feeds = design.hall_of(id).feeds;
  const int promised = power.holds_nodes ? feeds : std::min(feeds, 2);
  const bool as_specified =
      std::ssize(power.feeds) >= promised || std::ssize(power.feeds) == power.built_in_shelves;
  findings.report(
      as_specified ? Severity::warning : Severity::error,
      {Code::feed_loss, Message("{rack} does not ride through the loss of a feed: {}", rack, cause),
       as_specified ? remedy(design, power, total.capacity) : "Restore the rack's missing PDU.",
       "site.feeds", findings.at(id)});
}

}  // namespace

PerRow<Device, Milliwatts> device_draws(const Design& design) {
  const CageIndex cages(design);
  const Catalog& catalog = design.catalog;
  PerRow<Device, Milliwatts> draws(design.devices);
  std::vector<bool> seen(cages.size());
  for (const Link& link : design.links) {
    for (const LinkEnd* end : {&link.a, &link.z}) {
      if (seen[cages(*end)]) continue;
      seen[cages(*end)] = true;
      if (end->module) {
        draws[end->device] +=
            catalog.modules[catalog.parts[end->module].module].max_power.value_or(0);
      } else if (link.cable) {
        draws[end->device] += design.type_of(design.cables[link.cable]).end_power.value_or(0);
      }
    }
  }
  for (const DeviceId id : design.devices.ids()) {
    const DeviceModel& model = design.model_of(id);
    const Milliwatts stated = design.devices[id].max_power;
    const Milliwatts rated =
        model.max_power && model.max_includes_modules
            ? *model.max_power
            : model.max_power.value_or(model.typical_power.value_or(0)) + draws[id];
    draws[id] =
        model.customers || design.devices[id].included_in ? stated : std::max(stated, rated);
  }
  return draws;
}

void check_power(Findings& findings) {
  const Design& design = findings.design;
  const PerRow<Device, Milliwatts> draws = device_draws(design);
  check_listed_draws(findings, draws);

  PerRow<Rack, RackPower> racks(design.racks);
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (!device.rack) continue;
    RackPower& power = racks[device.rack];
    const Hall& hall = design.hall_of(device.rack);
    if (design.model_of(id).liquid && !hall.liquid) {
      findings.report(Severity::error,
                      {Code::cooling_mismatch,
                       Message("{device} is liquid-cooled, and its hall has only air", device.name),
                       set_key("site.cooling", "liquid"), "site.cooling"});
    }
    power.draw += draws[id];
    power.holds_nodes = power.holds_nodes || device.role == Role::node;
    if (device.role != Role::pdu) {
      if (!is_passive(device.role) && device.role != Role::cdu) power.loads.push_back(id);
      continue;
    }
    power.built_in_shelves += device.included_in ? 1 : 0;
    const PduFacts& pdu = design.model_of(id).pdu;
    RackPower::Feed& feed = power.feeds[device.feed];
    feed = {feed.capacity + hall.capacity_of(pdu),
            {feed.outlets[0] + pdu.outlets[0], feed.outlets[1] + pdu.outlets[1]}};
    power.provides.at(index_of(pdu.output)) = true;
  }
  std::map<int, std::pair<Milliwatts, Grams>> halls;
  for (const RackId id : design.racks.ids()) {
    racks[id].draw = std::max(racks[id].draw, design.catalog.racks[design.racks[id].model].rating);
    check_limit(findings, id, racks[id].draw);
    const auto was_found = [&](DeviceId load) { return design.devices[load].found; };
    const bool feeds_unknown =
        racks[id].feeds.empty() && std::ranges::all_of(racks[id].loads, was_found);
    if (!racks[id].loads.empty() && !feeds_unknown) check_feeds(findings, id, racks[id]);
    auto& [power, weight] = halls[design.racks[id].tile.hall];
    const Hall& hall = design.hall_of(id);
    power += racks[id].draw;
    weight += design.racks[id].weight;
    if (power <= hall.power_limit.value_or(power) && weight <= hall.weight_limit.value_or(weight))
      continue;
    const Message over =
        power > hall.power_limit.value_or(power)
            ? Message("to {load_kw}, and its limit is {limit_kw}", as_kilowatts(power),
                      as_kilowatts(hall.power_limit.value_or(0)))
            : Message("to {kg} kg, and its limit is {limit_kg} kg",
                      as_number(ceil_div(weight, 1000)),
                      as_number(hall.weight_limit.value_or(0) / 1000));
    findings.error(Code::hall_limit, findings.at(id),
                   Message("{rack} takes hall {hall} {}", design.racks[id].name,
                           design.racks[id].tile.hall + 1, over),
                   "Move racks to another hall.");
  }
}

}  // namespace railwright
