// Builds and searches YAML values.

#include "support/files/yaml_value.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace railwright {
namespace {

template <typename Value>
Value* at_path(Value& map, std::string_view path) {
  const std::size_t dot = path.find('.');
  Value* child = map.find(path.substr(0, dot));
  return child == nullptr || dot == std::string_view::npos ? child
                                                           : at_path(*child, path.substr(dot + 1));
}

}  // namespace

YamlValue YamlValue::scalar(std::string value) {
  YamlValue node;
  node.kind = Kind::scalar;
  node.text = std::move(value);
  return node;
}

YamlValue YamlValue::list(const std::vector<std::string>& values) {
  YamlValue node;
  node.kind = Kind::list;
  for (const std::string& value : values) node.items.push_back(scalar(value));
  return node;
}

YamlValue YamlValue::map() {
  YamlValue node;
  node.kind = Kind::map;
  return node;
}

const YamlValue* YamlValue::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &YamlValue::key);
  return kind == Kind::map && found != items.end() ? &*found : nullptr;
}

YamlValue* YamlValue::find(std::string_view name) {
  const auto found = std::ranges::find(items, name, &YamlValue::key);
  return kind == Kind::map && found != items.end() ? &*found : nullptr;
}

YamlValue& YamlValue::set(const std::string& name, YamlValue value) {
  if (kind != Kind::map) items.clear();
  kind = Kind::map;
  value.key = name;
  if (YamlValue* existing = find(name)) return *existing = std::move(value);
  return items.emplace_back(std::move(value));
}

YamlValue& YamlValue::set_path(std::string_view path, YamlValue value) {
  const std::size_t dot = path.find('.');
  const std::string head(path.substr(0, dot));
  if (dot == std::string_view::npos) return set(head, std::move(value));
  YamlValue* child = find(head);
  return (child != nullptr ? *child : set(head, map()))
      .set_path(path.substr(dot + 1), std::move(value));
}

const YamlValue* YamlValue::find_path(std::string_view path) const {
  return at_path(*this, path);
}

YamlValue* YamlValue::find_path(std::string_view path) {
  return at_path(*this, path);
}

void YamlValue::erase(std::string_view name) {
  std::erase_if(items, [&](const YamlValue& item) { return item.key == name; });
}

std::string YamlValue::inline_text() const {
  if (kind == Kind::null) return "none";
  if (kind == Kind::scalar) return text;
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const YamlValue& item : items) {
    parts.push_back((kind == Kind::map ? item.key + ": " : "") + item.inline_text());
  }
  return kind == Kind::map ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

}  // namespace railwright
