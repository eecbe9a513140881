// Resolves the platform, the size and the reference, and then each part of a spec.

#include <algorithm>

#include <fmt/format.h>

#include "design/spec/first_release.hpp"
#include "design/spec/operations.hpp"
#include "design/spec/values.hpp"
#include "model/catalog/model_config.hpp"
#include "model/catalog/price_list.hpp"
#include "model/catalog/ratings.hpp"
#include "support/files/yaml.hpp"

namespace railwright {

namespace {

void resolve_cabling(Values& values, Spec& spec) {
  const bool has_panels =
      spec.site.panel ||
      std::ranges::any_of(
          spec.halls,
          [&](const SiteSpec& hall) { return hall.building != spec.halls.front().building; }) ||
      std::ranges::any_of(
          spec.compute, [](const FabricSpec& fabric) { return static_cast<bool>(fabric.shuffle); });
  spec.cabling = {
      .slack_percent = values.number("cabling.slack").value_or(0),
      .service_loop = values.length("cabling.service_loop_m").value_or(0),
      .connector_loss_db = has_panels ? values.number("cabling.connector_loss_db").value_or(0) : 0,
      .host_length = values.length("cabling.host_length_m"),
      .uplink_length = values.length("cabling.uplink_length_m"),
      .edge_length = spec.cabling.edge_length};
  spec.media_rules = values.whole("cabling.rules").value_or(0);
  for (const std::string& name : names_of<Category>()) {
    const auto category = static_cast<Category>(&name - names_of<Category>().data());

    const std::string path = spares_key(category);
    std::optional<double> share = find_key(path) != nullptr ? values.number(path) : std::nullopt;
    if (!share && is_medium(category)) share = values.number("spares.media");
    spec.spares_percent[category] = share.value_or(0);
  }
}

/// The bytes of the file that a spec names under `key`.
std::string read_named_file(const YamlValue& name, const std::string& key, std::size_t max_bytes,
                            const FileResolver& read) {
  try {
    return read(relative_to(name.at.file, name.text), max_bytes);
  } catch (const Refusal& refusal) {
    const Diagnostic& cause = refusal.diagnostics().front();
    if (cause.code != Code::file_unreadable) throw;
    refuse(cause.code, cause.what(), "Paths are relative to the spec. " + cause.fix, key, name.at);
  }
}

void resolve_headroom(Values& values, Spec& spec, Diagnostics& diagnostics) {
  const std::string& group_keys = spec.groups.front().keys;
  if (!group_keys.empty()) values.amend("headroom", "none", "a group keeps room with grow_to");
  if (!spec.routes.empty() || spec.halls.front().floor.table)
    values.amend("headroom", "none", "on a given site, grow_to says what room to keep");
  spec.headroom = values.choice<Headroom>("headroom");
  if (group_keys.empty() || spec.headroom == Headroom::none) return;
  diagnostics.add({Code::key_ignored, "headroom has no effect, since the spec has groups",
                   fmt::format("Give a group its final size, as with {}grow_to.nodes.", group_keys),
                   "headroom"});
}

}  // namespace

SpecFiles catalog_for(const Settings& settings, const FileResolver& read) {
  std::vector<YamlValue> files;
  if (const auto listed_files = settings.find("catalog"); listed_files != settings.end()) {
    for (const YamlValue& item : listed_files->second.items) {
      files.push_back(parse_yaml(read_named_file(item, "catalog", max_yaml_bytes, read),
                                 relative_to(item.at.file, item.text)));
      if (item.text == "catalog.yaml" && is_filled_in(settings))
        files.back() = as_whole_catalog(std::move(files.back()));
    }
  }
  if (const auto model = settings.find("workload.model");
      model != settings.end() && is_model_config(model->second.text)) {
    const YamlValue& item = model->second;
    files.push_back(
        catalog_of_model_config(read_named_file(item, "workload.model", max_yaml_bytes, read),
                                relative_to(item.at.file, item.text)));
  }
  SpecFiles catalog{{load_catalog(files)}};
  if (const auto prices = settings.find("prices"); prices != settings.end()) {
    const YamlValue& item = prices->second;
    catalog.prices = std::make_shared<const PriceList>(
        read_price_list(read_named_file(item, "prices", max_price_list_bytes, read),
                        relative_to(item.at.file, item.text)));
  }
  if (const auto floor = settings.find("site.floor"); floor != settings.end()) {
    const YamlValue& item = floor->second;
    catalog.floor = std::make_shared<const FloorTable>(
        read_floor_table(read_named_file(item, "site.floor", max_floor_table_bytes, read),
                         relative_to(item.at.file, item.text)));
  }
  if (const auto logo = settings.find("document.logo"); logo != settings.end()) {
    const YamlValue& item = logo->second;
    catalog.logo = read_logo(read_named_file(item, "document.logo", max_logo_bytes, read),
                             relative_to(item.at.file, item.text));
  }
  return catalog;
}

Spec resolve_spec(const Settings& settings, Catalog& catalog, const FloorTable* floor,
                  const std::vector<Count>& nodes_per_rack, Diagnostics& diagnostics) {
  Values values(settings, catalog);
  Spec spec;
  spec.name = values.text("name");
  spec.document = {values.text("document.customer"), values.text("document.author"),
                   values.text("document.revision"), values.text("document.date")};
  values.find("document.logo");
  if (const YamlValue* exclusions = values.find("document.exclusions")) {
    for (const YamlValue& item : exclusions->items) spec.document.exclusions.push_back(item.text);
  }
  resolve_groups(values, spec, nodes_per_rack, diagnostics);
  resolve_compute(values, spec, diagnostics);
  resolve_hosts(values, spec);
  resolve_sharing(values, spec, diagnostics);
  resolve_nodes(values, spec, diagnostics);
  resolve_servers(values, spec, diagnostics);
  resolve_halls(values, spec, floor, diagnostics);
  resolve_storage(values, spec);
  resolve_cabling(values, spec);
  resolve_headroom(values, spec, diagnostics);
  spec.operations = operations_of(settings);
  const auto admit = settings.find("addresses.admit_heads");
  if (admit == settings.end() || admit->second.text == "true")
    spec.operations.addresses.head_nodes = values.whole("management.head").value_or(0);
  report_ignored_keys(values, spec, diagnostics);
  values.hand_over(spec);
  return spec;
}

}  // namespace railwright
