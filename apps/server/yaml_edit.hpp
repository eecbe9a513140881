// Changes a YAML text into one of another document, touching as little of it as it can.

#pragma once

#include <string>

#include "support/files/yaml_value.hpp"

namespace railwright::server {

/// `text` is decoded, and parses as `before`. The result parses as `after`, and has every comment:
/// where it stood, or above an entry that had to be written anew.
std::string edited_yaml(std::string text, const YamlValue& before, const YamlValue& after);

/// `line` counts from 1.
std::string without_comment(std::string text, int line);

}  // namespace railwright::server
