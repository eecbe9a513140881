#pragma once

#include <vector>

#include "model/design.hpp"
#include "pack/output_file.hpp"

namespace railwright {

/// The pack's workbook, design.xlsx.
std::vector<OutputFile> workbook_files(const Design& design);

}  // namespace railwright
