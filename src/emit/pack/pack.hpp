// The files of a pack. Each refers to the design, which must outlive it.

#pragma once

#include <vector>

#include "ingest/pack/manifest.hpp"
#include "model/design.hpp"
#include "support/files/output_file.hpp"

namespace railwright {

enum class Workbook : std::uint8_t { written, left_out };

/// The design's record and tables, then `views` of it, then the manifest. The manifest holds the
/// hashes of the others, so it must be filled last.
std::vector<OutputFile> pack_files(const Design& design, std::vector<OutputFile> views = {});

/// The same with the report, the drawings and the workbook.
std::vector<OutputFile> whole_pack(const Design& design, const Control& control = {},
                                   Workbook workbook = Workbook::written);

/// Whether the model is read from this file of a pack. The others are made from it.
bool holds_the_model(const std::string& file);

/// Only those others, and a manifest that still lists the rest as `earlier` does.
std::vector<OutputFile> rendered_files(const Design& design, Manifest earlier,
                                       const Control& control = {},
                                       Workbook workbook = Workbook::written);

}  // namespace railwright
