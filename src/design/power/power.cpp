// Adds up the power and weight of devices and racks.

#include "design/power/power.hpp"

#include <set>

#include "model/cage_index.hpp"
#include "model/catalog/ratings.hpp"

namespace railwright {
namespace {

struct Draw {
  Milliwatts max = 0;
  Milliwatts typical = 0;
};

/// What the modules and active cable ends in each device draw.
PerRow<Device, Draw> module_draws(const Design& design, std::set<EntryId>& unrated) {
  const Catalog& catalog = design.catalog;
  const CageIndex cages(design);
  std::vector<bool> counted_already(cages.size());
  PerRow<Device, Draw> draws(design.devices);
  for (const Link& link : design.links) {
    for (const LinkEnd* end : {&link.a, &link.z}) {
      if (counted_already[cages(*end)] || (!end->module && !link.cable)) continue;
      counted_already[cages(*end)] = true;
      const Part& part = catalog.parts[end->module ? end->module : design.cables[link.cable].part];
      const Module* module = part.module ? &catalog.modules[part.module] : nullptr;
      std::optional<Milliwatts> max =
          module != nullptr ? module->max_power : catalog.cables[part.cable].end_power;
      const Milliwatts typical = module != nullptr ? module->typical_power.value_or(0) : 0;
      if (!max) {
        const DeviceModel& host = design.model_of(end->device);
        const bool inside_rating =
            host.platform.rack || (host.max_power && host.max_includes_modules);
        if (!inside_rating && !host.customers) unrated.insert(part.entry);
        max = catalog.type_of(design.cage_of(*end)).module_limit.value_or(typical);
      }
      draws[end->device].max += *max;
      draws[end->device].typical += typical > 0 ? typical : *max;
    }
  }
  return draws;
}

/// A rack system has one rating. What its switches do not draw is shared among its compute trays.
void share_rack_ratings(Design& design) {
  PerRow<Rack, Count> trays(design.racks);
  PerRow<Rack, Draw> others(design.racks);
  for (const Device& device : design.devices) {
    if (!device.included_in) continue;
    trays[device.rack] += device.role == Role::node ? 1 : 0;
    if (device.role != Role::node) others[device.rack].max += device.max_power;
  }
  for (Device& device : design.devices) {
    if (!device.included_in || device.role != Role::node) continue;
    Milliwatts& taken = others[device.rack].max;
    device.max_power = (design.catalog.racks[design.racks[device.rack].model].rating - taken) /
                       trays[device.rack]--;
    device.typical_power = device.max_power;
    taken += device.max_power;
  }
}

/// An import sees a rack system's compute trays and nothing else of it, so they carry all its
/// rating.
Milliwatts share_of_rack_system(const Catalog& catalog, const DeviceModel& tray) {
  const RackModel& system = catalog.racks[tray.platform.rack];
  const Count trays = count_in(system, catalog.entries[tray.entry].id);
  return system.rating / std::max<Count>(trays, 1);
}

void add_up_racks(Design& design) {
  const Catalog& catalog = design.catalog;
  for (Rack& rack : design.racks) {
    rack.load = 0;
    rack.weight = catalog.racks[rack.model].weight.value_or(0);
  }
  for (const Device& device : design.devices) {
    if (!device.rack) continue;
    design.racks[device.rack].load += device.max_power;
    if (!device.included_in)
      design.racks[device.rack].weight += catalog.models[device.model].weight.value_or(0);
  }
}

std::string ids_of(const Catalog& catalog, const std::set<EntryId>& entries) {
  std::vector<std::string> ids;
  ids.reserve(entries.size());
  for (const EntryId entry : entries) ids.push_back(catalog.entries[entry].id);
  return list_text(ids);
}

}  // namespace

void add_power(Design& design, double typical_load, Diagnostics& diagnostics) {
  const Catalog& catalog = design.catalog;
  std::set<EntryId> unrated_modules;
  std::set<EntryId> typical_only;
  std::set<EntryId> unrated;
  std::set<EntryId> unweighed;
  std::set<EntryId> bounded;
  const PerRow<Device, Draw> modules = module_draws(design, unrated_modules);
  for (const DeviceId id : design.devices.ids()) {
    Device& device = design.devices[id];
    const DeviceModel& model = design.model_of(id);
    if (!model.customers && !model.cable_manager &&
        (!device.included_in || device.role == Role::cdu) && !model.weight)
      unweighed.insert(model.entry);
    if (model.customers || device.role == Role::pdu) continue;
    if (model.max_is_bound) bounded.insert(model.entry);
    const bool whole = model.max_power && model.max_includes_modules;
    device.max_power =
        model.max_power.value_or(model.typical_power.value_or(0)) + (whole ? 0 : modules[id].max);
    device.typical_power =
        model.typical_power ? std::min(*model.typical_power + modules[id].typical, device.max_power)
                            : device.max_power;
    if (!model.max_power && device.found && model.platform.rack) {
      device.typical_power = device.max_power = share_of_rack_system(catalog, model);
    } else if (!model.max_power && !device.included_in) {
      (model.typical_power ? typical_only : unrated).insert(model.entry);
    }
  }
  share_rack_ratings(design);
  for (Device& device : design.devices) {
    if (device.role == Role::node && !catalog.models[device.model].typical_power)
      device.typical_power = std::llround(static_cast<double>(device.max_power) * typical_load);
  }
  add_up_racks(design);

  std::vector<std::string>& gaps = design.rationale.unknown_ratings;
  gaps.clear();
  if (!unrated.empty()) gaps.push_back("power leaves out " + ids_of(catalog, unrated));
  if (!typical_only.empty())
    gaps.push_back("maximum power takes typical draw plus modules for " +
                   ids_of(catalog, typical_only));
  if (!bounded.empty())
    gaps.push_back(
        "the maker gives no maximum draw, so power takes what the supplies can deliver, for " +
        ids_of(catalog, bounded));
  if (!unrated_modules.empty())
    gaps.push_back("power counts only the cage's limit, where there is one, for " +
                   ids_of(catalog, unrated_modules));
  if (!unweighed.empty()) gaps.push_back("weight leaves out " + ids_of(catalog, unweighed));
  if (gaps.empty()) return;
  for (const auto* others : {&typical_only, &bounded, &unrated_modules, &unweighed})
    unrated.insert(others->begin(), others->end());
  std::vector<std::string> entries;
  entries.reserve(unrated.size());
  for (const EntryId id : unrated) entries.push_back(catalog.entries[id].id);
  diagnostics.add(
      {Code::unknown_rating,
       Message("some ratings are unknown: {entries}", as_summary(join(gaps, "; "), entries)),
       "Give max_w or kg for these in a catalog file."});
}

}  // namespace railwright
