// The operation that gives a table of the pack as columns, for programs.

#pragma once

#include <string>
#include <vector>

#include "model/design.hpp"
#include "support/control.hpp"

namespace railwright {

/// A column whose cells are all numbers or empty has `numbers`, and any other has `texts`.
struct TableColumn {
  std::string name;
  std::vector<std::string> texts;
  std::vector<double> numbers;  ///< NaN for an empty cell.
  bool is_whole = true;         ///< It counts or numbers things, and measures nothing.
};

/// The names of a pack's CSV files, without the ending.
std::vector<std::string> table_names();

/// Refuses any other name. A table that the design's pack would not have has no rows.
std::vector<TableColumn> columns_operation(const Design& design, const std::string& table,
                                           const Control& control);

}  // namespace railwright
