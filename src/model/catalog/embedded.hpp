// The built-in catalog's files, embedded in the program.

#pragma once

#include <vector>

#include "support/files/embedded_file.hpp"
#include "support/files/parsed_yaml.hpp"

namespace railwright {

/// The files of catalog/, in name order. The build generates the definition.
std::vector<ParsedFile> embedded_catalog();

/// The files of templates/catalog/: one commented entry for each section that has one.
std::vector<EmbeddedFile> embedded_templates();

}  // namespace railwright
