// Reads tables as people save them.

#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/quantity.hpp"

namespace railwright {

/// One data row of a table. Columns are named by their canonical heading.
class TableRow {
 public:
  /// The trimmed cell; empty if the table has no such column.
  [[nodiscard]] const std::string& text(std::string_view column) const;

  [[nodiscard]] bool has(std::string_view column) const;
  [[nodiscard]] const std::vector<std::string>& headings() const { return headings_; }

  /// As the file spells them, whatever the layout made of them.
  [[nodiscard]] const std::vector<std::string>& typed_headings() const { return typed_headings_; }
  /// Empty for an empty cell. Refuses anything else that is not a number of this measure.
  [[nodiscard]] std::optional<double> number(std::string_view column, const Measure& measure) const;
  [[nodiscard]] double required_number(std::string_view column, const Measure& measure) const;

  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] Location where() const { return {file_, line_, 0}; }

 private:
  friend class TableParser;

  std::string file_;
  std::vector<std::string> headings_;
  std::vector<std::string> typed_headings_;
  std::vector<std::string> cells_;
  std::vector<bool> numeric_;  ///< By cell, in a workbook.
  /// Where a column was last found, by a hash of its name: every row asks for the same ones.
  mutable std::array<std::uint16_t, 256> places_{};
  std::string absent_;
  int line_ = 0;
  char separator_ = ',';
};

/// How to find a table whose headings are not ours.
struct TableLayout {
  /// Gets a row's cells as canonical keys. Replaces each with the name of the column that it heads,
  /// or empties it, and returns the required columns that the row lacks.
  std::function<std::vector<std::string>(std::vector<std::string>& headings)> name_columns;
  std::string fix = "Restore the heading row.";  ///< For a table with no such row.
  bool ragged = false;              ///< Whether cells to the right of the headings are ignored.
  bool every_sheet = false;         ///< Whether the table may go on over several sheets.
  std::vector<std::string> sheets;  ///< The sheets to read; if empty, the one that fits best.
  /// How the names of two sheets start, of which the second is not read where the first is there.
  std::pair<std::string, std::string> preferred_sheet;
};

/// Calls `on_row` for each data row of a table as people save it: an xlsx workbook, or text with
/// commas, semicolons or tabs in any encoding of decode_text; title rows, empty rows and repeated
/// headings; headings in any case and order. The heading row is the first that holds every
/// `required` column. Refuses a workbook in which several sheets fit equally well.
void read_table(std::string bytes, const std::string& file,
                const std::vector<std::string_view>& required,
                const std::function<void(const TableRow&)>& on_row);

/// As read_table, with the heading row found by `layout`.
void read_laid_out_table(std::string bytes, const std::string& file, const TableLayout& layout,
                         const std::function<void(const TableRow&)>& on_row);

}  // namespace railwright
