// Reads the fields that several calls have.

#include "support/files/fields.hpp"

#include "api/operations/export.hpp"
#include "server/answers.hpp"
#include "support/files/yaml.hpp"

namespace railwright::server {

std::optional<Fabric> fabric_in(const Call& call) {
  std::optional<Fabric> fabric;
  Diagnostics unknown;
  const std::string name = call.text("fabric");
  collect(unknown, [&] { fabric = fabric_named(name); });
  if (unknown.has(Severity::error)) refuse_field("fabric", "compute, storage, inband or oob");
  return fabric;
}

std::optional<double> gbps_in(const Call& call) {
  if (!call.has("gbps")) return std::nullopt;
  return parse_quantity(call.text("gbps"), {Unit::gbps, 1, 100'000}, "the speed of a link", {});
}

SheetOptions sheet_options_in(const Call& call) {
  SheetOptions options{.sheets = call.texts("sheets")};
  for (const auto& [name, heading] : call.pairs("columns"))
    options.columns[canonical_key(name)] = heading;
  return options;
}

std::string text_in(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

YamlValue yaml_of(const Json& value) {
  if (value.is_null()) return {};
  if (value.is_primitive()) return YamlValue::scalar(text_in(value));
  YamlValue all = value.is_array() ? YamlValue::list() : YamlValue::map();
  for (const auto& item : value.items()) {
    all.items.push_back(yaml_of(item.value()));
    all.items.back().key = value.is_array() ? "" : item.key();
  }
  return all;
}

std::vector<KeyChange> overrides_in(const Call& call) {
  std::vector<KeyChange> changes;
  for (const auto& change : call.object("set").items())
    changes.push_back({change.key(), std::string(trim(to_yaml(yaml_of(change.value()))))});
  return changes;
}

void keep_page(Json& document, const std::string& list, const Call& call) {
  const Page page = call.page();
  const Count total = std::ssize(document[list]);
  document["total_" + list] = total;
  Json& rows = document[list];
  rows.erase(rows.begin() + std::min(page.offset + page.limit, total), rows.end());
  rows.erase(rows.begin(), rows.begin() + std::min(page.offset, total));
}

}  // namespace railwright::server
