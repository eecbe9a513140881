// Escapes text and builds tags.

#include "emit/document/markup.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "support/text.hpp"

namespace railwright {
namespace {

std::string opening(std::string_view name, const std::vector<Attribute>& attributes) {
  std::string bytes = "<" + std::string(name);
  for (const Attribute& attribute : attributes) {
    if (attribute.value.empty()) continue;
    bytes.append(" ").append(attribute.name).append("=\"");
    bytes.append(attribute.value.str()).append("\"");
  }
  return bytes;
}

}  // namespace

Markup::Markup(std::string_view text) {
  bytes_.reserve(text.size());
  for (const char letter : text) {
    switch (letter) {
      case '&':
        bytes_ += "&amp;";
        break;
      case '<':
        bytes_ += "&lt;";
        break;
      case '>':
        bytes_ += "&gt;";
        break;
      case '"':
        bytes_ += "&quot;";
        break;
      default:
        // XML has no way to write a control character.
        bytes_ += static_cast<unsigned char>(letter) < ' ' && letter != '\n' ? ' ' : letter;
    }
  }
  // Nor has it U+FFFE or U+FFFF.
  if (bytes_.find('\xEF') == std::string::npos) return;
  for (const char* forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    bytes_ = replace_all(std::move(bytes_), forbidden, "\xEF\xBF\xBD");
}

Markup Markup::trusted(std::string bytes) {
  Markup markup;
  markup.bytes_ = std::move(bytes);
  return markup;
}

Markup& Markup::operator+=(const Markup& more) {
  bytes_ += more.bytes_;
  return *this;
}

Markup operator+(Markup first, const Markup& second) {
  first += second;
  return first;
}

Attribute::Attribute(std::string_view key, double number) : name(key), value(decimal(number, 1)) {}

Markup tag(std::string_view name, const std::vector<Attribute>& attributes, const Markup& inner) {
  std::string bytes = opening(name, attributes);
  bytes.append(">").append(inner.str()).append("</").append(name).append(">");
  return Markup::trusted(std::move(bytes));
}

Markup tag(std::string_view name, const Markup& inner) {
  return tag(name, {}, inner);
}

Markup classed(std::string_view name, std::string_view classes, const Markup& inner) {
  return tag(name, {Attribute("class", classes)}, inner);
}

Markup empty_tag(std::string_view name, const std::vector<Attribute>& attributes) {
  return Markup::trusted(opening(name, attributes) + "/>");
}

Markup meter(double share, std::string_view text) {
  const std::vector<Attribute> bar{Attribute("value", decimal(std::clamp(share, 0.0, 1.0), 2)),
                                   Attribute("aria-hidden", "true")};
  return classed("span", "meter", tag("progress", bar, {}) + tag("span", text));
}

}  // namespace railwright
