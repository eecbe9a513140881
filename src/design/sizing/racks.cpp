// Finds whether a rack holds some devices, and what limits it.

#include "design/sizing/racks.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "model/catalog/ratings.hpp"

namespace railwright {
namespace {

/// The outlet for a device's supplies: the larger, where its inlet is not known and a C13 could be
/// overloaded at the site's voltage.
Outlet outlet_for(const Catalog& catalog, const RackRules& site, const Supplies& supplies,
                  Milliwatts draw) {
  if (supplies.inlet_stated || !site.second_edition) return supplies.inlet;
  const double amps = to_watts(draw) / std::max(supplies.needed, 1) /
                      outlet_volts(site.feed_volts, site.feed_phases);
  return amps > catalog.cord_for(Outlet::c13).amps ? Outlet::c19 : supplies.inlet;
}

/// The site's PDU if it can be mounted, or else the first that can: one for the site's circuits
/// before any other.
ModelId next_pdu(const Catalog& catalog, const RackRules& site, Current current,
                 bool upright_room) {
  const auto suits = [&](ModelId id) {
    const DeviceModel& model = catalog.models[id];
    return model.category == Category::pdu && model.pdu.output == current &&
           (model.height_u > 0 || upright_room);
  };
  if (suits(site.pdu)) return site.pdu;
  for (const ModelId id : catalog.models.ids()) {
    if (site.second_edition && suits(id) &&
        is_made_for(catalog.models[id].pdu, site.feed_volts, site.feed_phases, site.feed_amps))
      return id;
  }
  for (const ModelId id : catalog.models.ids()) {
    if (suits(id)) return id;
  }
  return {};
}

RackFit misfit(RackFit fit, DensityLimit limit, Message why, const char* path) {
  fit.limit = limit;
  fit.why = std::move(why);
  fit.path = path;
  return fit;
}

}  // namespace

RackLoad RackLoad::operator+(const RackLoad& other) const {
  RackLoad sum{height_u + other.height_u,     power + other.power,
               weight + other.weight,         panel_ports + other.panel_ports,
               on_feed + other.on_feed,       cords,
               cable_ends + other.cable_ends, mountings};
  sum.mountings.insert(sum.mountings.end(), other.mountings.begin(), other.mountings.end());
  sum.cords.insert(sum.cords.end(), other.cords.begin(), other.cords.end());
  return sum;
}

RackLoad RackLoad::operator*(int count) const {
  RackLoad sum;
  for (int i = 0; i < count; ++i) sum = sum + *this;
  return sum;
}

RackLoad load_of(const Catalog& catalog, const RackRules& site, ModelId model, int feeds) {
  const DeviceModel& device = catalog.models[model];
  RackLoad load{device.height_u, reserved_power(catalog, device), device.weight.value_or(0)};
  if (site.used_u.any()) load.mountings = {{device.height_u}};
  for (const Cage& cage : device.cages) {
    // A cage of 800G or more can hold a module with two connectors.
    const bool twin = std::ranges::any_of(catalog.type_of(cage).modes, [](const Mode& m) {
      return m.ports > 1 && m.ports * m.gbps >= 800;
    });
    load.cable_ends += twin && device.category != Category::panel ? 2 : 1;
  }
  if (device.category == Category::panel) return load;
  for (const Cage& cage : device.cages) {
    // A twin-port cage has two fibres. 100G and slower links do not use the panels' connectors.
    const std::vector<Mode>& modes = catalog.type_of(cage).modes;
    if (!site.panel || device.category != Category::network_switch) break;
    load.panel_ports += std::ranges::max(modes | std::views::transform([](const Mode& m) {
                                           return m.gbps >= 200 ? std::min(m.ports, 2) : 0;
                                         }));
  }
  // A busbar shares a load over all feeds. Supplies share it equally over those that have power.
  // A device with too few left may slow down, but is not trusted to.
  const Supplies supplies = device.current == Current::dc ? Supplies{feeds, 1} : device.supplies;
  const int count = std::max(supplies.count, 1);
  const auto on_one = static_cast<int>(ceil_div(count, feeds));
  const int sharing = count > on_one && (site.second_edition || rides_through(supplies, feeds))
                          ? count - on_one
                          : count;
  load.on_feed = ceil_div(load.power * on_one, sharing);
  if (device.current == Current::ac)
    load.cords.assign(
        static_cast<std::size_t>(on_one),
        {ceil_div(load.power, sharing), outlet_for(catalog, site, supplies, load.power)});
  return load;
}

RackFit fit_in_rack(const Catalog& catalog, const RackRules& site, const RackLoad& load, int feeds,
                    Current current) {
  const RackModel& rack = catalog.racks[site.rack];
  RackFit fit;
  if (load.power > site.rack_power) {
    return misfit(fit, DensityLimit::power,
                  Message("{needed_kw} against a limit of {limit_kw}", as_kilowatts(load.power),
                          as_kilowatts(site.rack_power)),
                  "site.rack_kw");
  }
  const Milliwatts phase = site.circuit / site.feed_phases;
  if (const auto heaviest = std::ranges::max_element(load.cords, {}, &CordDemand::power);
      heaviest != load.cords.end() && heaviest->power > phase) {
    return misfit(
        fit, DensityLimit::power,
        Message("{needed_kw} on one cord with a feed lost, against a phase's limit of {limit_kw}",
                as_kilowatts(heaviest->power), as_kilowatts(phase)),
        "site.feed_amps");
  }
  // A panel's port has a patch cable and its share of a trunk. Each feed's PDU has a lead.
  const int ends = load.cable_ends + load.panel_ports + (load.panel_ports / 4) + feeds;
  if (site.second_edition && ends > site.cable_ends) {
    return misfit(fit, DensityLimit::space,
                  Message("{needed} cable ends against a limit of {limit}", as_number(ends),
                          as_number(site.cable_ends)),
                  "site.rack_cable_ends");
  }
  const int height = std::min(site.rack_u, rack.height_u);
  const int usable = height - static_cast<int>(site.used_u.count());
  std::vector<Mounting> mountings = load.mountings;
  RackLoad all{load.height_u, 0, load.weight};
  if (load.panel_ports > 0) {
    const DeviceModel& panel = catalog.models[site.panel];
    const auto panels = static_cast<int>(ceil_div(load.panel_ports, std::ssize(panel.cages)));
    fit.panel_u = panels * panel.height_u;
    all = all + RackLoad{fit.panel_u, 0, panels * panel.weight.value_or(0)};
  }
  int upright = 0;
  Milliwatts capacity = 0;
  while (fit.pdus.empty() || capacity < load.on_feed ||
         !assign_outlets(catalog, site, fit.pdus, load.cords)) {
    const ModelId id = next_pdu(catalog, site, current, upright + feeds <= rack.zero_u_slots);
    if (!id) return misfit(fit, DensityLimit::space, "a PDU that the catalog lacks", "site.pdu");
    const DeviceModel& pdu = catalog.models[id];
    fit.pdus.push_back(id);
    if (site.used_u.any()) mountings.resize(mountings.size() + feeds, {pdu.height_u});
    upright += pdu.height_u == 0 ? feeds : 0;
    capacity += pdu_capacity(pdu.pdu, site);
    all = all + RackLoad{pdu.height_u * feeds, 0, pdu.weight.value_or(0) * feeds};
    if (all.height_u > usable) {
      // With several PDUs on a feed, it is the circuits that are too small.
      const bool circuits = fit.pdus.size() > 2 && site.circuit < pdu.pdu.capacity;
      return misfit(
          fit, DensityLimit::space,
          Message(
              "{needed_u}U with the PDUs of {feeds}{} against a limit of {limit_u}U", all.height_u,
              as_count(feeds, "feed"),
              circuits ? Message(" on circuits of {circuit_kw}", as_kilowatts(site.circuit)) : "",
              usable),
          circuits ? "site.feed_amps" : "site.rack_u");
    }
  }
  if (site.used_u.any() && !units_around(site.used_u, height, mountings)) {
    return misfit(fit, DensityLimit::space,
                  Message("{needed_u}U in longer gaps than its {limit_u}U of free space has",
                          all.height_u, usable),
                  "site.rack_u");
  }
  const Grams loaded = all.weight + rack.weight.value_or(0);
  const auto too_heavy = [&](Grams weight, Grams limit, const char* path) {
    return misfit(fit, DensityLimit::weight,
                  Message("{needed_kg} kg against a limit of {limit_kg} kg",
                          as_decimal(to_kilograms(weight), 0), as_decimal(to_kilograms(limit), 0)),
                  path);
  };
  if (site.rack_weight && loaded > *site.rack_weight)
    return too_heavy(loaded, *site.rack_weight, "site.rack_kg");
  if (rack.load_limit && all.weight > *rack.load_limit)
    return too_heavy(all.weight, *rack.load_limit, "site.rack");
  return fit;
}

void refuse_misfit(const Catalog& catalog, ModelId model, const RackFit& fit) {
  refuse(Code::rack_limit,
         Message("a rack with one {model} would need {}", catalog.id_of(model), fit.why),
         fmt::format("Raise {} to cover that, or choose a smaller device.", fit.path), fit.path);
}

Diagnostic no_room_on_floor(const Message& what, const FloorPosition& nearest, const RackFit& fit) {
  const bool of_the_table = fit.path == "site.rack_kw" || fit.path == "site.rack_u";
  return {
      Code::floor_full,
      Message(
          "no rack of the floor table has room for {}. The nearest to it, {rack}, would need {}",
          what, nearest.rack, fit.why),
      of_the_table ? fmt::format("Free or raise the {} of that rack, or add a rack to the table.",
                                 fit.path == "site.rack_kw" ? "power" : "space")
                   : fmt::format("Raise {}, or add a rack to the table.", fit.path),
      "site.floor", nearest.where};
}

void require_current(const Catalog& catalog, const RackRules& site, ModelId model) {
  if (catalog.models[model].current == Current::ac || site.power == Current::dc) return;
  refuse(Code::no_busbar,
         Message("{model} takes DC from a busbar, and the site has none", catalog.id_of(model)),
         set_key("site.power", "busbar", ", or choose the AC model."), "site.power");
}

}  // namespace railwright
