// Finds how many nodes a rack holds in each hall, and what limits it.

#include "design/sizing/density.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "design/sizing/compute.hpp"
#include "design/sizing/racks.hpp"
#include "model/catalog/ratings.hpp"

namespace railwright {
namespace {

Density size_rack_system(const Catalog& catalog, const GroupSpec& group, const RackRules& site) {
  const RackModel& rack = catalog.racks[catalog.models[group.platform].platform.rack];
  const auto over = [&](const std::string& path, const Message& needs, const Message& limit) {
    refuse(Code::rack_limit,
           Message("a {platform} rack needs {}, and the limit is {}", catalog.id_of(group.platform),
                   needs, limit),
           {fmt::format(
                "The rack comes whole. Raise {} to {}, or choose a platform of separate nodes.",
                path, needs.text()),
            {{path, needs.text()}}},
           path);
  };
  if (rack.rating > site.rack_power)
    over("site.rack_kw", Message("{needed_kw}", as_kilowatts(rack.rating)),
         Message("{limit_kw}", as_kilowatts(site.rack_power)));
  if (rack.height_u > site.rack_u)
    over("site.rack_u", Message("{needed_u}U", rack.height_u), Message("{limit_u}U", site.rack_u));
  if (site.rack_weight && rack.weight > site.rack_weight) {
    over("site.rack_kg",
         Message("{needed_kg} kg", as_decimal(to_kilograms(rack.weight.value_or(0)))),
         Message("{limit_kg} kg", as_decimal(to_kilograms(*site.rack_weight))));
  }
  const int trays = count_in(rack, catalog.id_of(group.platform));
  if (group.nodes_per_rack.value_or(trays) < trays)
    over(group.density_key(), Message("{needed}", trays),
         Message("{limit}", group.nodes_per_rack.value_or(0)));
  return {trays, DensityLimit::rack_system,
          fmt::format("the rack system, which comes whole at {}", kilowatt_text(rack.rating))};
}

/// The nodes that fit a rack, up to `most` and one more, and how the next would not.
std::pair<int, RackFit> fill_with_nodes(const Catalog& catalog, const Spec& spec,
                                        const GroupSpec& group, const RackRules& rules, int most) {
  const RackLoad one = load_of(catalog, rules, group.platform, rules.feeds);
  const bool with_leaves = leaves_in_node_racks(catalog, spec, group);
  const RackLoad leaf = with_leaves
                            ? load_of(catalog, rules, spec.fabric_of(group)->leaf, rules.feeds) *
                                  spec.fabric_of(group)->planes
                            : RackLoad();
  const Count per_leaf = with_leaves ? nodes_per_rack_leaf(catalog, spec, group) : 1;
  for (int nodes = 1;; ++nodes) {
    RackFit fit = fit_in_rack(catalog, rules,
                              one * nodes + leaf * static_cast<int>(ceil_div(nodes, per_leaf)),
                              rules.feeds, catalog.models[group.platform].current);
    if (fit.limit || nodes > most) return {nodes - 1, std::move(fit)};
  }
}

Density density_from(const GroupSpec& group, const SiteSpec& hall, int nodes, const RackFit& next) {
  if (next.limit)
    return {nodes, *next.limit,
            fmt::format("{}: one more would need {}", name_of(*next.limit), next.why.text())};
  if (nodes == group.nodes_per_rack) return {nodes, DensityLimit::pin, group.density_key()};
  if (nodes == hall.nodes_per_rack) return {nodes, DensityLimit::pin, hall.keys + "nodes_per_rack"};
  return {nodes, DensityLimit::density, "the maker's advice on density"};
}

HallDensity density_on_floor(const Catalog& catalog, const Spec& spec, const GroupSpec& group,
                             const SiteSpec& hall) {
  const RackModelId system = catalog.models[group.platform].platform.rack;
  HallDensity offer{.nodes = 0};
  const FloorPosition* roomiest = nullptr;
  std::map<std::tuple<Milliwatts, int, unsigned long long>, Density> known;
  for (const FloorPosition& position : *hall.floor.table) {
    if (position.blocked || (system && position.in_use())) continue;
    const RackRules rules = hall.rules_at(position);
    if (roomiest == nullptr || rules.rack_power > roomiest->power_left(hall.rack_power))
      roomiest = &position;
    const auto [density, fresh] =
        known.try_emplace({rules.rack_power, rules.rack_u, rules.used_u.to_ullong()});
    Diagnostics too_small;
    if (fresh && system) {
      collect(too_small,
              [&, &own = density->second] { own = size_rack_system(catalog, group, rules); });
    } else if (fresh) {
      const auto [nodes, next] =
          fill_with_nodes(catalog, spec, group, rules, max_nodes_in_rack(catalog, group, hall));
      density->second = density_from(group, hall, nodes, next);
    }
    *offer.nodes += density->second.nodes;
    if (density->second.nodes > offer.density.nodes) offer.density = density->second;
  }
  if (offer.density.nodes > 0) return offer;
  const std::string& platform = catalog.id_of(group.platform);
  if (roomiest == nullptr || system) {
    refuse(Code::floor_full,
           system ? Message("a {platform} rack needs an empty position of {needed_kw} and "
                            "{needed_u}U, and the floor table has none",
                            platform, as_kilowatts(catalog.racks[system].rating),
                            catalog.racks[system].height_u)
                  : Message("every position of the floor table is blocked"),
           "Add such positions to the table.", "site.floor", hall.floor.table->front().where);
  }
  throw Refusal({no_room_on_floor(
      Message("one {platform}", platform), *roomiest,
      fill_with_nodes(catalog, spec, group, hall.rules_at(*roomiest), 1).second)});
}

/// A refusal of one listed hall names it, and its keys.
Diagnostic in_hall(Diagnostic refusal, const SiteSpec& hall) {
  if (hall.keys == "site.") return refusal;
  refusal.reword(Message("hall {hall}: {}", hall.name, refusal.what()));
  if (refusal.path == "site.floor") return refusal;
  refusal.fix = replace_all(refusal.fix, "site.", hall.keys);
  refusal.path = replace_all(refusal.path, "site.", hall.keys);
  for (KeyChange& change : refusal.changes)
    change.key = replace_all(change.key, "site.", hall.keys);
  return refusal;
}

}  // namespace

bool leaves_in_node_racks(const Catalog& catalog, const Spec& spec, const GroupSpec& group) {
  const DeviceModel& node = catalog.models[group.platform];
  return group.fabric && spec.fabric_of(group)->layout == Layout::top_of_rack &&
         !node.platform.rack && catalog.models[spec.fabric_of(group)->leaf].current == node.current;
}

int max_nodes_in_rack(const Catalog& catalog, const GroupSpec& group, const SiteSpec& hall) {
  return std::min({catalog.models[group.platform].platform.max_per_rack.value_or(max_rack_u),
                   group.nodes_per_rack.value_or(max_rack_u),
                   hall.nodes_per_rack.value_or(max_rack_u)});
}

HallDensity density_in(const Catalog& catalog, const Spec& spec, const GroupSpec& group,
                       const SiteSpec& hall) {
  const DeviceModel& node = catalog.models[group.platform];
  if (node.liquid && !hall.liquid) {
    refuse(
        Code::cooling_mismatch,
        Message("{platform} is liquid-cooled, and the hall has only air",
                catalog.id_of(group.platform)),
        set_key("site.cooling", "liquid", ", or choose an air-cooled platform such as dgx-b300."),
        "site.cooling");
  }
  if (!node.platform.rack) require_current(catalog, hall, group.platform);
  if (hall.floor.table) return density_on_floor(catalog, spec, group, hall);
  if (node.platform.rack) return {size_rack_system(catalog, group, hall)};
  const auto [nodes, next] =
      fill_with_nodes(catalog, spec, group, hall, max_nodes_in_rack(catalog, group, hall));
  if (nodes == 0) refuse_misfit(catalog, group.platform, next);
  return {density_from(group, hall, nodes, next)};
}

Density size_node_rack(const Catalog& catalog, const Spec& spec, const GroupSpec& group) {
  const FabricSpec* fabric = spec.fabric_of(group);
  const bool unit_is_rack = fabric != nullptr && fabric->layout == Layout::top_of_rack;
  std::optional<Density> chosen;
  Diagnostics refusals;
  for (int index = 0; index < std::ssize(spec.halls) && (!chosen || unit_is_rack); ++index) {
    if (group.hall.value_or(index) != index) continue;
    try {
      const Density own = density_in(catalog, spec, group, spec.hall(index)).density;
      if (!chosen || own.nodes < chosen->nodes) chosen = own;
    } catch (const Refusal& refusal) {
      refusals.add(in_hall(refusal.diagnostics().front(), spec.hall(index)));
    }
  }
  if (!chosen) throw Refusal(refusals.all());
  return *chosen;
}

}  // namespace railwright
