#pragma once

#include <string>

#include "cli/arguments.hpp"
#include "model/design.hpp"

namespace railwright::cli {

/// The spec in a file, a pack's directory or standard input ("-"), with the command line's
/// overrides. With an empty `source` the overrides are the whole spec.
Settings load_settings(const std::string& source, const Arguments& arguments);

/// Designs from load_settings, showing progress.
Design load_design(const std::string& source, const Arguments& arguments);

/// As load_design, but a pack with no overrides is read from its tables, so that
/// edited names and wiring count.
Design load_as_built(const std::string& source, const Arguments& arguments);

/// The same for a command's first operand.
Design load_as_built(const Arguments& arguments);

}  // namespace railwright::cli
