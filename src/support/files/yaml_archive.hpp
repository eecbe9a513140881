// Reads and writes a struct as a YAML map from one description of its fields:
//
//   template <typename Archive> void fields(Archive& a, Hall& hall) { a.field("name", hall.name); }
//
// so that what is written and what is read cannot drift apart.

#pragma once

#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "support/enum_names.hpp"
#include "support/files/fields.hpp"
#include "support/ipv4.hpp"
#include "support/scanner.hpp"

namespace railwright {

/// The values that a number may have in a file, and how many of the program's units one of them is.
struct Range {
  double least = 0;
  double most = 1e12;
  double scale = 1;
};

/// Leaves out what is absent or empty.
class YamlWriter {
 public:
  template <typename Value>
  void field(const std::string& key, const Value& value, const Range& range = {}) {
    YamlValue item = encoded(value, range);
    if (!item.text.empty() || !item.items.empty()) map.set(key, std::move(item));
  }

  template <typename Describe>
  void section(const std::string& key, const Describe& describe) {
    YamlWriter inner;
    describe(inner);
    if (!inner.map.items.empty()) map.set(key, std::move(inner.map));
  }

  template <typename Row, typename Describe>
  void rows(const std::string& key, std::vector<Row>& list, const Describe& describe) {
    YamlValue items = YamlValue::list();
    for (Row& row : list) {
      YamlWriter inner;
      describe(inner, row);
      items.items.push_back(std::move(inner.map));
    }
    if (!list.empty()) map.set(key, std::move(items));
  }

  void place(Location& /*where*/) const {}

  YamlValue map = YamlValue::map();

 private:
  template <typename Value>
  static YamlValue encoded(const Value& value, const Range& range) {
    if constexpr (std::is_same_v<Value, bool>) {
      return YamlValue::scalar(value ? "true" : "false");
    } else if constexpr (std::is_enum_v<Value>) {
      return YamlValue::scalar(name_of(value));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      return YamlValue::scalar(fmt::format("{}", static_cast<double>(value) / range.scale));
    } else if constexpr (std::is_same_v<Value, Prefix>) {
      return YamlValue::scalar(prefix_text(value));
    } else if constexpr (std::is_same_v<Value, std::string>) {
      return YamlValue::scalar(value);
    } else if constexpr (requires { value.has_value(); }) {
      return value ? encoded(*value, range) : YamlValue();
    } else {
      YamlValue list = YamlValue::list();
      for (const auto& item : value) list.items.push_back(encoded(item, range));
      return list;
    }
  }
};

/// A key that is absent leaves its value as it is. Refuses bad values and unknown keys.
class YamlReader {
 public:
  /// Calls `describe` with a reader of `map`, which `path` names in messages.
  template <typename Describe>
  static void read(const YamlValue& map, const std::string& path, const Describe& describe) {
    YamlReader reader(map, path);
    describe(reader);
    reader.fields_.finish();
  }

  template <typename Value>
  void field(const std::string& key, Value& value, const Range& range = {}) {
    if (const YamlValue* item = fields_.find(key))
      decode(*item, fields_.path_of(key), value, range);
  }

  template <typename Describe>
  void section(const std::string& key, const Describe& describe) {
    if (const YamlValue* item = fields_.find(key)) read(*item, fields_.path_of(key), describe);
  }

  template <typename Row, typename Describe>
  void rows(const std::string& key, std::vector<Row>& list, const Describe& describe) {
    const YamlValue* items = fields_.find(key);
    if (items == nullptr) return;
    for (const YamlValue* item : elements_of(*items))
      read(*item, fields_.path_of(key),
           [&](YamlReader& inner) { describe(inner, list.emplace_back()); });
  }

  /// Gives the place of this map in its file.
  void place(Location& where) const { where = where_; }

 private:
  YamlReader(const YamlValue& map, const std::string& path) : fields_(map, path), where_(map.at) {}

  /// Only as the writer spells it, since "1.024" must not be taken for a thousand and more.
  static double number_in(const YamlValue& item, const std::string& path, const Range& range) {
    const std::string text = text_of(item, path);
    const std::optional<double> number = real_of(text);
    if (!number || *number < range.least || *number > range.most) {
      refuse(Code::bad_value,
             Message("{key}: {given} is not a number from {min} to {max}", path, as_quoted(text),
                     range.least, range.most),
             "Write it with digits and a decimal point, and no unit.", path, item.at);
    }
    return *number * range.scale;
  }

  template <typename Value>
  static void decode(const YamlValue& item, const std::string& path, Value& value,
                     const Range& range) {
    if constexpr (std::is_same_v<Value, bool>) {
      value = flag_of(item, path);
    } else if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(choice_of(item, names_of<Value>(), path));
    } else if constexpr (std::is_integral_v<Value>) {
      const double most = std::min(
          range.most, static_cast<double>(std::numeric_limits<Value>::max()) / range.scale);
      value =
          static_cast<Value>(std::llround(number_in(item, path, {range.least, most, range.scale})));
    } else if constexpr (std::is_floating_point_v<Value>) {
      value = number_in(item, path, range);
    } else if constexpr (std::is_same_v<Value, Prefix>) {
      const std::optional<Prefix> prefix = parse_prefix(text_of(item, path));
      if (!prefix || prefix->first % prefix->size() != 0)
        refuse(Code::bad_value,
               Message("{key}: {given} is not an IPv4 prefix", path, as_quoted(item.text)),
               "Write one as 10.20.0.0/16.", path, item.at);
      value = *prefix;
    } else if constexpr (std::is_same_v<Value, std::string>) {
      value = text_of(item, path);
    } else if constexpr (requires { value.has_value(); }) {
      decode(item, path, value.emplace(), range);
    } else {
      value.clear();
      for (const YamlValue* element : elements_of(item))
        decode(*element, path, value.emplace_back(), range);
    }
  }

  Fields fields_;
  Location where_;
};

}  // namespace railwright
