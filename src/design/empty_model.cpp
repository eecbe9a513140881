// Fills a model's tables of groups, networks and halls, and its requirements, from a spec.

#include "design/empty_model.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "design/sizing/density.hpp"
#include "design/spec/workload.hpp"
#include "model/catalog/model_config.hpp"
#include "support/files/format_version.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

namespace {

/// A size in racks needs the nodes per rack, which need the resolved spec. It is resolved at one
/// node a rack to learn that number.
std::vector<Count> nodes_per_rack(SpecFiles catalog, const Settings& settings) {
  Diagnostics found;
  const Spec spec = resolve_spec(settings, catalog, catalog.floor.get(), {}, found);
  std::vector<Count> nodes;
  nodes.reserve(spec.groups.size());
  // The real pass reports the errors.
  for (const GroupSpec& group : spec.groups)
    nodes.push_back(found.has(Severity::error) ? 1 : size_node_rack(catalog, spec, group).nodes);
  return nodes;
}

/// The compute networks come first: fabric by fabric, plane by plane, and then rail by rail.
void add_networks(const Spec& spec, Design& model) {
  for (const FabricSpec& fabric : spec.compute) {
    const bool rail_only = fabric.layout == Layout::rail_only;
    const GroupSpec& first = *std::ranges::find(
        spec.groups, &fabric, [&](const GroupSpec& group) { return spec.fabric_of(group); });
    for (int plane = 0; plane < fabric.planes; ++plane) {
      for (int rail = 0; rail < (rail_only ? std::ssize(first.rails) : 1); ++rail) {
        model.networks.add({.name = name_of(Fabric::compute) +
                                    (fabric.group.empty() ? "" : "-" + fabric.group) +
                                    (fabric.planes > 1 ? fmt::format("-p{}", plane) : "") +
                                    (rail_only ? fmt::format("-r{}", rail) : ""),
                            .protocol = fabric.protocol,
                            .fabrics = {Fabric::compute},
                            .plane = plane,
                            .rail = rail_only ? rail : no_index,
                            .layout = fabric.layout,
                            .group = fabric.group});
      }
    }
  }
  for (const Fabric fabric : {Fabric::storage, Fabric::inband, Fabric::oob}) {
    if (spec.fabric(fabric).carrier == fabric)
      model.networks.add({name_of(fabric), spec.fabric(fabric).protocol, {fabric}});
  }
  for (const Fabric fabric : {Fabric::storage, Fabric::inband, Fabric::oob}) {
    if (spec.fabric(fabric).rides())
      std::ranges::find(model.networks, spec.fabric(fabric).carrier, &Network::carrier)
          ->fabrics.push_back(fabric);
  }
}

/// What the model holds a purpose to. Of several compute fabrics, that is what all of them meet.
FabricRules rules_of(const Spec& spec, Fabric which) {
  const FabricSpec& first = spec.fabric(which);
  FabricRules rules{first.ratio, first.media};
  if (which != Fabric::compute) return rules;
  for (const FabricSpec& fabric : spec.compute) {
    if (rules.max_oversubscription)
      rules.max_oversubscription =
          fabric.ratio ? std::max(fabric.ratio, rules.max_oversubscription) : std::nullopt;
    if (fabric.media != rules.media) rules.media = MediaPolicy::any;
  }
  return rules;
}

void add_given_keys(const Spec& spec, Rationale& rationale) {
  for (const auto& [key, value] : spec.given) {
    // Hardware goes by its ID, however it was typed.
    const KeyType type = find_key(key)->type;
    const bool is_id =
        (type == KeyType::id || type == KeyType::switch_id) && spec.resolved.contains(key);
    rationale.given[key] = {(is_id ? spec.resolved.at(key) : value).inline_text(), value.key_at};
    for (std::size_t i = 0; key == "site.halls" && i < value.items.size(); ++i) {
      for (const YamlValue& own : value.items[i].items)
        rationale.given["site.halls." + hall_name(value.items[i], i) + "." + own.key] = {
            own.inline_text(), own.key_at};
    }
    if (key != "groups") continue;
    for (const YamlValue& record : value.items) {
      for (const auto& [field, own] : group_settings(record))
        rationale.given["groups." + group_name(record) + "." + field] = {own.inline_text(),
                                                                         own.key_at};
    }
  }
}

void add_halls(const Spec& spec, Design& model) {
  for (const SiteSpec& site : spec.halls) {
    const FloorSpec& floor = site.floor;
    Hall hall{.name = site.name,
              .building = site.building,
              .rows = floor.rows,
              .positions = floor.positions,
              .pitch = floor.pitch,
              .blocked = floor.blocked,
              .distance = floor.hall_distance.value_or(0),
              .power_limit = floor.hall_power,
              .weight_limit = floor.hall_weight,
              .rack_power = site.rack_power,
              .rack_u = site.rack_u,
              .rack_weight = site.rack_weight,
              .rack_cable_ends = site.cable_ends,
              .feeds = site.feeds,
              .feed_volts = site.feed_volts,
              .feed_phases = site.feed_phases,
              .circuit = site.circuit,
              .liquid = site.liquid,
              .coolant_c = site.coolant_c,
              .airflow = site.airflow,
              .tray_height = site.tray_height,
              .tray_width = floor.tray_width,
              .tray_depth = floor.tray_depth};
    if (floor.table) hall.floor = *floor.table;
    model.halls.add(std::move(hall));
  }
  model.routes = RouteMap(spec.halls.size(), spec.routes);
}

}  // namespace

ResolvedSpec resolve_model(const SpecFiles& catalog, const Settings& settings,
                           Diagnostics& diagnostics, PricedCatalog spent) {
  const auto in_racks = [](const Settings& own) {
    return own.contains("racks") || own.contains("grow_to.racks");
  };
  const auto groups = settings.find("groups");
  std::vector<Count> per_rack(groups != settings.end() ? groups->second.items.size() : 1, 1);
  if (in_racks(settings) || (groups != settings.end() &&
                             std::ranges::any_of(groups->second.items, in_racks, group_settings)))
    per_rack = nodes_per_rack(catalog, settings);
  spent = static_cast<const PricedCatalog&>(catalog);
  ResolvedSpec resolved{.model = {.catalog = std::move(spent)}};
  Design& model = resolved.model;
  const Spec& spec = resolved.spec =
      resolve_spec(settings, model.catalog, catalog.floor.get(), per_rack, diagnostics);

  model.name = spec.name;
  resolved.spec.document.logo = catalog.logo;
  model.document = spec.document;
  model.workload = workload_of(settings, model.catalog);
  model.cost_terms = cost_terms_of(settings);
  for (const GroupSpec& group : spec.groups) {
    model.groups.add({group.name, group.platform, group.rails,
                      group.fabric ? spec.fabric_of(group)->planes : 1, group.installed,
                      group.planned, group.nodes});
  }
  add_networks(spec, model);
  add_halls(spec, model);
  model.requirements = {.reference = spec.reference,
                        .cabling = spec.cabling,
                        .spares_percent = spec.spares_percent,
                        .licences = spec.licences,
                        .storage_level = spec.storage.level,
                        .operations = spec.operations};
  for (const Fabric which : all_fabrics) {
    const FabricSpec& fabric = spec.fabric(which);
    if (!fabric.present()) continue;
    model.requirements.fabrics.at(index_of(which)) = rules_of(spec, which);
    model.rationale.of(which) = {model.catalog.id_of(fabric.leaf),
                                 model.catalog.id_of(fabric.spine)};
  }
  add_given_keys(spec, model.rationale);
  model.rationale.assumptions = spec.assumptions;
  return resolved;
}

std::string pack_spec_text(const Spec& spec, const PricedCatalog& catalog) {
  Settings settings = spec.resolved;
  settings["format"] = YamlValue::scalar(std::to_string(current_format(FileKind::spec)));
  settings["catalog"] = YamlValue::list({"catalog.yaml"});
  if (catalog.prices) settings["prices"] = YamlValue::scalar(catalog.prices->file_name());
  if (spec.document.logo)
    settings["document.logo"] = YamlValue::scalar(std::string(spec.document.logo->kind.file));
  if (settings.contains("site.floor")) settings["site.floor"] = YamlValue::scalar("floor.csv");
  if (const auto model = settings.find("workload.model");
      model != settings.end() && is_model_config(model->second.text))
    model->second = YamlValue::scalar(configured_model);
  return pack_spec_text(settings);
}

std::string pack_spec_text(const Settings& settings) {
  return "# The spec with its defaults filled in. It reproduces this design.\n" +
         to_yaml(spec_document(settings));
}

}  // namespace railwright
