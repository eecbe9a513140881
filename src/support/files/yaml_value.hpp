// A YAML value with its place in a file.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostics/diagnostics.hpp"

namespace railwright {

/// A YAML or JSON value that remembers where it was written. Maps keep their order.
struct YamlValue {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  std::string text;              ///< A scalar's text, uninterpreted.
  std::vector<YamlValue> items;  ///< A list's elements or a map's values.
  std::string key;               ///< Its key, inside a map.
  Location at;
  Location key_at;
  std::string source;  ///< In a catalog, the source of this fact.

  static YamlValue scalar(std::string value);
  static YamlValue list(const std::vector<std::string>& values = {});
  static YamlValue map();

  [[nodiscard]] bool is(Kind wanted) const { return kind == wanted; }

  /// The value under `name` in a map, or null if there is no such key.
  [[nodiscard]] const YamlValue* find(std::string_view name) const;
  [[nodiscard]] YamlValue* find(std::string_view name);

  /// As `find`, for a dotted path.
  [[nodiscard]] const YamlValue* find_path(std::string_view path) const;
  [[nodiscard]] YamlValue* find_path(std::string_view path);

  /// Adds or replaces the value under `name`, making this a map.
  YamlValue& set(const std::string& name, YamlValue value);

  /// As `set`, for a dotted path, making the maps on the way.
  YamlValue& set_path(std::string_view path, YamlValue value);

  void erase(std::string_view name);

  /// The value on one line, for messages and tables.
  [[nodiscard]] std::string inline_text() const;
};

}  // namespace railwright
