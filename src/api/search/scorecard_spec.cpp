// Writes a resolved spec as YAML and as JSON.

#include "api/search/scorecard_spec.hpp"

#include <algorithm>
#include <filesystem>

#include "model/catalog/model_config.hpp"
#include "support/files/format_version.hpp"

namespace railwright {

namespace {

/// The resolved spec, with its files as the reader of the first spec saw them.
YamlValue complete_spec(const Spec& spec) {
  Settings settings = spec.resolved;
  settings["format"] = YamlValue::scalar(std::to_string(current_format(FileKind::spec)));
  const auto from_here = [](YamlValue& path) { path.text = relative_to(path.at.file, path.text); };
  if (const auto files = spec.given.find("catalog"); files != spec.given.end())
    std::ranges::for_each((settings["catalog"] = files->second).items, from_here);
  for (const auto& [key, value] : spec.given) {
    if (names_a_file(key, value.text)) from_here(settings[key] = value);
  }
  return spec_document(settings);
}

/// A spec's value. `is_text` keeps a name such as "2024" from becoming a number.
Json spec_json(const YamlValue& node, const std::string& path, bool is_text) {
  if (node.is(YamlValue::Kind::null)) return {};
  if (node.is(YamlValue::Kind::scalar)) {
    const Json typed = Json::parse(node.text, nullptr, false);
    return !is_text && (typed.is_number() || typed.is_boolean()) ? typed : Json(node.text);
  }
  Json json = node.is(YamlValue::Kind::map) ? Json::object() : Json::array();
  for (const YamlValue& item : node.items) {
    if (node.is(YamlValue::Kind::list)) {
      json.push_back(spec_json(item, path, is_text));
      continue;
    }
    const std::string own = path.empty() ? item.key : path + "." + item.key;
    const Key* key = find_key(own);
    json[item.key] =
        spec_json(item, own,
                  key != nullptr ? key->type == KeyType::text || key->type == KeyType::paths
                                 : item.key == "name");
  }
  return json;
}

}  // namespace

Scorecard with_spec(Scorecard card, const Spec& spec) {
  card.spec = complete_spec(spec);
  card.spec_json = spec_json(card.spec, "", false);
  return card;
}

void make_paths_absolute(Scorecard& card) {
  const auto anchor = [](YamlValue& path) {
    path.text = std::filesystem::absolute(path.text).lexically_normal().string();
  };
  for (const char* key : file_keys) {
    if (YamlValue* file = card.spec.find_path(key)) anchor(*file);
  }
  if (YamlValue* model = card.spec.find_path("workload.model");
      model != nullptr && is_model_config(model->text))
    anchor(*model);
  if (YamlValue* files = card.spec.find("catalog")) std::ranges::for_each(files->items, anchor);
  card.spec_json = spec_json(card.spec, "", false);
}

}  // namespace railwright
