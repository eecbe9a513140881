// Writes xlsx workbooks a row at a time.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "emit/workbook/xlsx_parts.hpp"
#include "support/files/output_file.hpp"
#include "support/files/row_writer.hpp"

namespace railwright {

constexpr std::uint32_t excel_rows = 1'048'576;

class Book;

/// Streams one table into a workbook under a frozen, filtered heading row. At the row limit it goes
/// on in "Name 2", "Name 3" and so on. Columns are as wide as their cells need.
class SheetRows final : public RowWriter {
 public:
  RowWriter& text(std::string_view value) override { return text(value, CellStyle::plain); }
  RowWriter& figure(std::string_view value) override { return figure(value, CellStyle::plain); }
  RowWriter& number(Count value) override;
  RowWriter& milli(std::int64_t value) override;
  void end_row() override;

  SheetRows& text(std::string_view value, CellStyle look);
  SheetRows& figure(std::string_view value, CellStyle look);
  /// Without a value the cell is empty, and has its look.
  SheetRows& amount(std::optional<double> value, CellStyle look);
  /// `result` is what shows until a spreadsheet recalculates; absent for empty text.
  SheetRows& formula(const std::string& text, std::optional<double> result, CellStyle look);
  /// A formula whose result is text, which may run on into empty cells to its right.
  SheetRows& phrase(const std::string& text, const std::string& result);

  /// Keeps the rows from here on, such as a total, out of the filter.
  void end_filter();

 private:
  friend class Book;

  SheetRows(Book& book, std::string name, std::vector<std::string_view> headings);
  void open_sheet();
  void close_sheet();
  /// Moves on to the next cell, which will show `characters`.
  void next_cell(std::size_t characters);
  /// Starts that cell's element, after those of the empty cells before it.
  void open_cell(CellStyle look, std::string_view rest_of_tag);
  void write_formula(std::string_view text, std::string_view result, bool is_text, CellStyle look);

  Book* book_;
  std::string name_;
  std::vector<std::string_view> headings_;
  std::vector<std::size_t> widths_;
  std::string cells_;      ///< The XML of the present row's cells.
  std::string rows_xml_;   ///< That of the rows which are not yet compressed.
  std::size_t lines_ = 1;  ///< Of the present row.
  int sheets_ = 0;
  std::uint32_t row_ = 0;
  std::size_t column_ = 0;   ///< The cells of this row so far,
  std::size_t written_ = 0;  ///< and how many of them are in `cells_`.
};

/// A workbook while it is being written. Its rows are kept compressed.
class Book {
 public:
  void add_sheet(std::string name, std::vector<std::string_view> headings,
                 const std::function<void(SheetRows&)>& write);

 private:
  friend class SheetRows;
  friend OutputFile xlsx_file(std::string name, std::function<void(Book&)> write,
                              std::uint32_t sheet_rows);

  Book(const ByteSink& sink, std::uint32_t sheet_rows) : sink_(&sink), sheet_rows_(sheet_rows) {}

  const ByteSink* sink_;
  std::uint32_t sheet_rows_;
  std::vector<SheetPart> sheets_;
};

/// A workbook whose bytes depend only on what `write` adds. `sheet_rows` includes the heading.
OutputFile xlsx_file(std::string name, std::function<void(Book&)> write,
                     std::uint32_t sheet_rows = excel_rows);

}  // namespace railwright
