// Turns operands into the sources and files that operations take.

#pragma once

#include <string>
#include <vector>

#include "api/operations/field.hpp"
#include "api/source.hpp"
#include "options/named_options.hpp"
#include "support/files/input_file.hpp"

namespace railwright {

/// A spec's file, a pack's directory or standard input ("-"), with the overrides.
DesignSource source_of(const std::string& path, const NamedOptions& given);

/// Whether a path is a design's, and not a cut sheet's or a log's.
bool is_spec_or_pack(const std::string& path);

/// What --column and --sheet say of cut sheets.
SheetOptions sheet_options(const NamedOptions& given);

std::optional<double> gbps_option(const NamedOptions& given);

/// Reads files. A directory stands for the files below it, "-" for standard input, and DEVICE=FILE
/// names the device that an LLDP capture was taken on.
std::vector<InputFile> read_inputs(const std::vector<std::string>& paths);

}  // namespace railwright
