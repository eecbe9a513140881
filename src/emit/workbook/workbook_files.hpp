// The design as a workbook.

#pragma once

#include <limits>
#include <vector>

#include "emit/workbook/xlsx.hpp"
#include "model/design.hpp"

namespace railwright {

struct WorkbookLimits {
  std::uint32_t sheet_rows = excel_rows;
  /// With more links than this, a note stands in for the tables of cables and links.
  std::size_t links = std::numeric_limits<std::size_t>::max();
};

OutputFile workbook_file(const Design& design, WorkbookLimits limits = {});

/// The pack's workbook, design.xlsx. It holds up to two sheets of links: more would take a minute
/// and half a gigabyte, for rows that the pack has as CSV.
std::vector<OutputFile> workbook_files(const Design& design);

/// The part of the workbook whose formulas refer to one another: the summary and the bill.
void add_summary_and_bill(Book& book, const Design& design);

}  // namespace railwright
