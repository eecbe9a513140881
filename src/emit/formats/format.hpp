// The formats that a design is exported in.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "evaluate/operations/selection.hpp"
#include "model/design.hpp"
#include "support/files/input_file.hpp"
#include "support/files/output_file.hpp"

namespace railwright {

/// One way to write a design for another program or another trade.
struct Format {
  std::string name;
  std::string description;  ///< What it is for, in one line without a full stop.
  /// Throws a Refusal for whatever stands in the way, so that filling a file cannot fail halfway.
  /// The files may refer to the design, but not to the request. Their names may have folders.
  std::vector<OutputFile> (*make)(const ExportRequest& request, Diagnostics& diagnostics) = nullptr;
  bool directory = false;  ///< Whether it is a set of files. Otherwise it is exactly one.
  bool takes_fabric = false;
  bool takes_plane = false;
  bool takes_evidence = false;
};

/// Every format, in the order in which they are listed.
const std::vector<Format>& export_formats();

/// The format with this name, in any letter case and punctuation. Refuses if there is none.
const Format& find_format(std::string_view name);

/// The files of one format. Warnings and notes go to `diagnostics`. Refuses a choice that the
/// format does not take, and a design that it does not apply to (Code::format_not_applicable).
std::vector<OutputFile> export_files(const Format& format, const ExportRequest& request,
                                     Diagnostics& diagnostics);

}  // namespace railwright
