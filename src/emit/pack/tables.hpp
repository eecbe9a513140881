// The tables of a pack.

#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "model/figures/bundles.hpp"
#include "model/slots.hpp"
#include "support/files/row_writer.hpp"

namespace railwright {

/// A design with what several of its tables need worked out once.
struct PackView {
  const Design& design;
  Bundles bundles;
};

/// One CSV file of a pack.
struct PackTable {
  std::string_view file;
  std::vector<std::string_view> columns;
  void (*write_rows)(const PackView&, RowWriter&);
  bool (*applies)(const Design&) = nullptr;  ///< Null for a table that every pack has.
};

/// A table's headings, and then those of the user's own columns. They refer to the design.
std::vector<std::string_view> headings_of(const PackTable& table, const Design& design);

/// Its rows with the cells of those columns, and in the bill the user's own lines.
void write_table(const PackTable& table, const PackView& view, RowWriter& out);

/// Only those lines of the bill.
void write_own_bill_lines(const Design& design, RowWriter& out);

/// The tables of the model itself.
std::vector<PackTable> model_tables();

/// The tables for facilities and installers: power, cooling and the cable plant.
std::vector<PackTable> site_tables();

/// Both kinds.
std::vector<PackTable> pack_tables();
PackTable pack_table(std::string_view file);

}  // namespace railwright
