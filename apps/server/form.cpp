// What the app's form is made from, and its edits to the spec.

#include <algorithm>

#include "api/operations/export.hpp"
#include "api/operations/reference.hpp"
#include "api/revisable_keys.hpp"
#include "server/answers.hpp"
#include "server/assets.hpp"
#include "server/spec_text.hpp"
#include "support/files/encoding.hpp"
#include "support/files/yaml.hpp"

namespace railwright::server {
namespace {

Json field_json(const Catalog& catalog, const Key& key) {
  Json choices = Json::array();
  for (const std::string& choice :
       key.type == KeyType::flag ? std::vector<std::string>{"true", "false"} : key.choices)
    choices.push_back({{"value", choice}, {"name", choice}});
  for (const Entry& entry : catalog.entries) {
    if (std::ranges::count(key.sections, entry.section) > 0 && !entry.is_what_if())
      choices.push_back(
          {{"value", entry.id}, {"name", entry.name}, {"sold", entry.withdrawn.empty()}});
  }
  constexpr std::array lists{KeyType::ids, KeyType::paths, KeyType::texts, KeyType::numbers,
                             KeyType::ports};
  Json json{{"path", key.path},
            {"doc", key.doc},
            {"unit", key.type == KeyType::number ? symbol_of(key.measure.unit) : ""},
            {"choices", choices},
            {"default", key.fallback},
            {"is_list", std::ranges::count(lists, key.type) > 0}};
  for (const Key& field : key.fields) json["fields"].push_back(field_json(catalog, field));
  return json;
}

Json examples_json() {
  const std::vector<EmbeddedFile> all = embedded_examples();
  const auto is_spec = [](const EmbeddedFile& file) {
    const std::string lines = "\n" + std::string(file.text);
    return lines.find("\nplatform:") != std::string::npos ||
           lines.find("\ngroups:") != std::string::npos;
  };
  Json examples = Json::array();
  for (const EmbeddedFile& example : all) {
    if (!is_spec(example)) continue;
    Json files = Json::object();
    for (const EmbeddedFile& file : all) {
      if (!is_spec(file) && example.text.find(file.name) != std::string_view::npos)
        files[last_part_of(file.name)] = file.text;
    }
    examples.push_back({{"name", example.name.substr(0, example.name.rfind('.'))},
                        {"spec", example.text},
                        {"files", files}});
  }
  return examples;
}

/// The last parts of the paths that a spec names.
std::vector<std::string> files_named(const std::map<std::string, std::string>& values) {
  std::vector<std::string> paths;
  for (const auto& [key, value] : values) {
    const bool is_catalog =
        key.starts_with("catalog[") || (key == "catalog" && !value.starts_with('['));
    if (is_catalog || names_a_file(key, value)) paths.push_back(value);
  }
  for (std::string& path : paths) path = std::string(trim(last_part_of(path)));
  std::erase(paths, "");
  return paths;
}

}  // namespace

Reply answer_start(Call& call, DesignCache& /*cache*/) {
  std::vector<YamlValue> catalogs;
  for (const auto& [name, bytes] : call.uploads("files"))
    catalogs.push_back(parse_yaml(bytes, name));
  const Catalog catalog = load_catalog(catalogs);
  Json keys = Json::array();
  Json lists = Json::array();
  for (const Key& key : spec_keys()) {
    const Json field = field_json(catalog, key);
    if (key.path != "format")
      (field["is_list"] || key.type == KeyType::records ? lists : keys).push_back(field);
  }
  Json models = Json::array();
  for (const Entry& entry : catalog.entries) {
    if (entry.section == Section::models)
      models.push_back({{"value", entry.id}, {"name", entry.name}});
  }
  Json formats = Json::array();
  for (const Format& format : export_formats())
    formats.push_back({{"name", format.name},
                       {"description", format.description},
                       {"by_fabric", format.takes_fabric},
                       {"by_plane", format.takes_plane},
                       {"with_evidence", format.takes_evidence}});
  return json_reply(json_document({{"version", RAILWRIGHT_VERSION},
                                   {"max_gpus", call.context.gpu_limit},
                                   {"keys", keys},
                                   {"lists", lists},
                                   {"models", models},
                                   {"examples", examples_json()},
                                   {"formats", formats}}));
}

Reply answer_spec(Call& call, DesignCache& /*cache*/) {
  std::string spec = call.required_text("spec");
  for (const Json* changes : call.objects("set")) {
    for (const auto& change : changes->items()) {
      call.context.control.poll();
      spec = with_value(spec, change.key(), yaml_of(change.value()));
    }
  }
  const std::map<std::string, std::string> values = spec_values(spec);
  std::string shareable = spec;
  std::vector<std::string> left_out;
  for (const auto& [key, value] : values) {
    if (key == "cost.extras" || std::ranges::count(private_keys, key) > 0 || key == "document.logo")
      left_out.push_back(key);
  }
  for (const std::string& key : left_out) shareable = without_key(shareable, key);
  return json_reply(json_document({{"spec", spec},
                                   {"values", values},
                                   {"files", files_named(values)},
                                   {"shareable", shareable},
                                   {"left_out", left_out}}));
}

Reply answer_upload(Call& call, DesignCache& /*cache*/) {
  Json hashes = Json::object();
  for (auto& [name, bytes] : call.uploads("files"))
    hashes[name] = {{"sha256", call.store().keep(std::move(bytes))}};
  return json_reply(json_document({{"files", hashes}}));
}

Reply answer_text(Call& call, DesignCache& /*cache*/) {
  Json texts = Json::object();
  for (auto& [name, bytes] : call.uploads("files"))
    texts[name] = decode_text(std::move(bytes), name);
  return json_reply(json_document({{"files", texts}}));
}

Reply answer_catalog(Call& call, DesignCache& /*cache*/) {
  CatalogRequest request{.entry = call.text("entry")};
  for (const auto& file : call.object("files").items()) request.files.push_back(file.key());
  return json_reply(catalog_operation(request, call.context).json());
}

}  // namespace railwright::server
