// Reads and sets single keys in a spec's text, for the app's form.

#pragma once

#include <map>
#include <string>

#include "support/files/yaml_value.hpp"

namespace railwright::server {

/// What a spec's text gives, by dotted key, bad values included. A list has its items too, as
/// "catalog[0]", and their keys, as "groups[0].nodes". Refuses only bad syntax.
std::map<std::string, std::string> spec_values(const std::string& text);

/// The document with one key set, or removed if `value` is null. A path may name an item of a list
/// by its place, and a group or a hall by its name. A size takes the place of any other. The value
/// is not checked, so that its error can show where it was typed.
YamlValue with_key(YamlValue document, const std::string& path, const YamlValue& value);

/// The same on a text. It changes as few lines as it can, and keeps the comments.
std::string with_value(const std::string& text, const std::string& path, const YamlValue& value);

/// The text without a key, and without the comment on its line, which may tell of its value.
std::string without_key(const std::string& text, const std::string& path);

}  // namespace railwright::server
