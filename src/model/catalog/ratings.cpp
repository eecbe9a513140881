// Derives ratings from an entry's facts.

#include "model/catalog/ratings.hpp"

#include <algorithm>

namespace railwright {
namespace {

Milliwatts hungriest_end(const Catalog& catalog, const CageType& cage) {
  if (cage.module_limit) return *cage.module_limit;
  Milliwatts most = 0;
  const auto consider = [&](const Shell& shell, std::optional<Milliwatts> draw) {
    if (draw > most && std::ranges::count(cage.forms, shell.form) > 0 &&
        (cage.lane_gbps.empty() || std::ranges::count(cage.lane_gbps, shell.lane_gbps) > 0)) {
      most = std::max(most, draw.value_or(0));
    }
  };
  for (const Module& module : catalog.modules) {
    consider(module.shell, module.max_power ? module.max_power : module.typical_power);
  }
  for (const CableType& cable : catalog.cables) {
    consider(cable.head, cable.end_power);
    consider(cable.tail, cable.end_power);
  }
  return most;
}

}  // namespace

Milliwatts reserved_power(const Catalog& catalog, const DeviceModel& model) {
  if (model.max_power && model.max_includes_modules) return *model.max_power;
  Milliwatts power = model.max_power.value_or(model.typical_power.value_or(0));
  PerRow<CageType, int> cages(catalog.cage_types);
  for (const Cage& cage : model.cages) ++cages[cage.type];
  for (const CageTypeId type : catalog.cage_types.ids()) {
    if (cages[type] > 0) power += cages[type] * hungriest_end(catalog, catalog.cage_types[type]);
  }
  return power;
}

bool rides_through(const Supplies& supplies, int feeds) {
  return supplies.count - ceil_div(supplies.count, feeds) >= supplies.needed;
}

bool is_made_for(const PduFacts& pdu, int volts, int phases, std::optional<double> amps) {
  const auto near = [](std::optional<double> rated, std::optional<double> given) {
    return !rated || !given || 10 * std::abs(*rated - *given) <= *rated;
  };
  return pdu.made_for_phases == phases && near(pdu.volts, volts) && near(pdu.amps, amps);
}

int count_in(const RackModel& rack, const std::string& model) {
  int count = 0;
  for (const RackModel::Contents& row : rack.contents) count += row.model == model ? row.count : 0;
  return count;
}

ModelId variant_for(const Catalog& catalog, ModelId model, Current site) {
  const std::string& variant = catalog.models[model].dc_variant;
  return site == Current::dc && !variant.empty() ? catalog.model(variant) : model;
}

}  // namespace railwright
