// All that an xlsx workbook holds besides the rows of its sheets.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/files/zip_writer.hpp"

namespace railwright {

/// A note is indented from the number on its left. Prose is too, and wraps.
enum class CellStyle : std::uint8_t {
  plain,
  heading,
  bold,
  note,
  prose,
  whole,
  money,
  bold_money,
  input
};

struct SheetPart {
  /// `number` counts the workbook's sheets from 1.
  SheetPart(std::string title, std::size_t number);

  std::string name;
  ZipEntry xml;                     ///< At first, only its rows.
  std::vector<std::size_t> widths;  ///< Of each column, in characters.
  std::uint32_t rows = 0;
  std::uint32_t filtered_rows = 0;  ///< The heading's included.
};

/// Adds text as a cell must hold it.
void append_cell_text(std::string& xml, std::string_view text);

/// The files of the workbook's archive. Each sheet has its first row frozen, filtered and repeated
/// in print, and prints one page wide.
std::vector<ZipEntry> workbook_entries(std::vector<SheetPart> sheets);

}  // namespace railwright
