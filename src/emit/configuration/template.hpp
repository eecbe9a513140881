// The Mustache templates of templates/configuration/, and the values that fill them.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <kainjow/mustache.hpp>

#include "support/files/embedded_file.hpp"
#include "support/units.hpp"

namespace railwright {

/// A value that is empty, zero or false is left out, so that a section on it is skipped. A name
/// that a section lacks is looked up in those around it, so inner and outer names must differ.
/// Nothing is escaped: every value must be safe in the template's language.
class TemplateValues {
 public:
  TemplateValues& text(const char* name, const std::string& value);
  TemplateValues& number(const char* name, Count value);
  TemplateValues& flag(const char* name, bool value);
  TemplateValues& section(const char* name, TemplateValues inner);
  /// Also sets the flag has_NAME, for a heading that must stand once.
  TemplateValues& list(const char* name, std::vector<TemplateValues> items);
  /// The same, for items that the template calls `item`.
  TemplateValues& texts(const char* name, const std::vector<std::string>& items);

  /// Lists what `describe` makes of each row.
  template <typename Rows, typename Describe>
  TemplateValues& list(const char* name, const Rows& rows, const Describe& describe) {
    std::vector<TemplateValues> items;
    items.reserve(rows.size());
    for (const auto& row : rows) describe(row, items.emplace_back());
    return list(name, std::move(items));
  }

  /// Fills the template NAME.mustache, and drops the empty lines. Several threads may call this.
  [[nodiscard]] std::string render(std::string_view name) const;

 private:
  kainjow::mustache::data data_;
};

/// The build generates the definition.
std::vector<EmbeddedFile> embedded_configurations();

}  // namespace railwright
