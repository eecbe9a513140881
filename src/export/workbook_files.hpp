#pragma once

#include <vector>

#include "export/xlsx.hpp"
#include "model/design.hpp"

namespace railwright {

/// The pack's workbook, design.xlsx, with at most `sheet_rows` rows on a sheet.
std::vector<OutputFile> workbook_files(const Design& design, std::uint32_t sheet_rows = excel_rows);

/// The part of the workbook whose formulas refer to one another: the summary and the bill.
void add_summary_and_bill(Book& book, const Design& design);

}  // namespace railwright
