// JSON values, with their keys in the order in which they were added.

#pragma once

#include <cmath>
#include <optional>

#include <nlohmann/json.hpp>

#include "support/units.hpp"

namespace railwright {

using Json = nlohmann::ordered_json;

/// A whole number stays whole, so that 45 is not written as 45.0.
inline Json json_number(double value) {
  return value == std::floor(value) && std::abs(value) < 1e15 ? Json(static_cast<Count>(value))
                                                              : Json(value);
}

/// `value` to so many decimals.
inline Json json_rounded(double value, int places) {
  const double scale = std::pow(10.0, places);
  return json_number(std::round(value * scale) / scale);
}

/// Indented, and ending in a newline.
inline std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Null where it is not known.
inline Json json_rounded(const std::optional<double>& value, int places) {
  return value ? json_rounded(*value, places) : Json();
}

/// Null for an empty text.
inline Json json_unless_empty(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

}  // namespace railwright
