// Writes the table of spec keys as a JSON Schema.

#include <algorithm>

#include "api/operations/reference.hpp"
#include "emit/document/json.hpp"

namespace railwright {
namespace {

Json object_schema(const Catalog& catalog, const std::vector<Key>& keys);

/// Any text passes, since a user's catalog adds IDs. The built-in ones are offered for completion.
Json id_schema(const Catalog& catalog, const Key& key) {
  std::vector<std::string> ids = key.choices;
  for (const Entry& entry : catalog.entries) {
    if (std::ranges::count(key.sections, entry.section) > 0 && !entry.is_what_if())
      ids.push_back(entry.id);
  }
  return {{"type", "string"}, {"examples", ids}};
}

/// A choice that is a number may be written with or without quotes.
Json choices_of(const Key& key) {
  Json choices = key.choices;
  for (const std::string& choice : key.choices) {
    if (choice.find_first_not_of("0123456789") == std::string::npos)
      choices.push_back(std::stoi(choice));
  }
  return choices;
}

Json either(const Json& one, const Json& other) {
  return {{"anyOf", Json::array({one, other})}};
}

Json list_of(const Json& item) {
  return {{"type", "array"}, {"items", item}};
}

Json number_schema(const Measure& measure) {
  // As text a number may carry separators and a unit: "1,024", "25 kW", "2:1".
  return {{"type", Json::array({is_whole(measure.unit) ? "integer" : "number", "string"})},
          {"pattern", "^\\s*[0-9.]"},
          {"minimum", json_number(measure.least)},
          {"maximum", json_number(measure.most)}};
}

Json value_schema(const Catalog& catalog, const Key& key) {
  Json text{{"type", "string"}};
  switch (key.type) {
    case KeyType::number:
      return number_schema(key.measure);
    case KeyType::flag:
      return {{"type", "boolean"}};
    case KeyType::choice:
      return {{"enum", choices_of(key)}};
    case KeyType::id:
      return id_schema(catalog, key);
    case KeyType::ids:
      return either(id_schema(catalog, key), list_of(id_schema(catalog, key)));
    case KeyType::switch_id:
      return either(id_schema(catalog, key), object_schema(catalog, what_if_keys()));
    case KeyType::paths:
    case KeyType::texts:
      return either(text, list_of(text));
    case KeyType::numbers:
      return list_of(number_schema(key.measure));
    case KeyType::ports:
      return either({{"type", "integer"}, {"minimum", 1}},
                    list_of({{"type", Json::array({"integer", "string"})}}));
    case KeyType::records:
      return list_of(object_schema(catalog, key.fields));
    case KeyType::count_or_records:
      return either(number_schema(key.measure), list_of(object_schema(catalog, key.fields)));
    default:
      return text;
  }
}

Json object_schema(const Catalog& catalog, const std::vector<Key>& keys) {
  const Json empty{
      {"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
  Json root = empty;
  for (const Key& key : keys) {
    Json* node = &root;
    for (const std::string& word : split(key.path, '.')) {
      Json& properties = (*node)["properties"];
      if (!properties.contains(word)) properties[word] = empty;
      node = &properties[word];
    }
    *node = {{"description", key.doc}};
    node->update(value_schema(catalog, key));
  }
  return root;
}

}  // namespace

std::string spec_schema(const Catalog& catalog) {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Railwright spec"}};
  schema.update(object_schema(catalog, spec_keys()));
  Json& spares = schema["properties"]["spares"];
  spares = either(Json(spares["properties"]["media"]), Json(spares));
  return schema.dump(2) + "\n";
}

}  // namespace railwright
