// Writes both models' tables as cells, and compares them column by column.

#include "emit/pack/edited_cells.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "emit/pack/tables.hpp"

namespace railwright {

namespace {

using Cells = std::vector<std::string>;

class CellRows final : public RowWriter {
 public:
  RowWriter& text(std::string_view value) override {
    row_.emplace_back(value);
    return *this;
  }
  RowWriter& figure(std::string_view value) override { return text(value); }
  RowWriter& number(Count value) override { return text(std::to_string(value)); }
  RowWriter& milli(std::int64_t value) override { return number(value); }
  void end_row() override { rows.push_back(std::exchange(row_, {})); }

  std::vector<Cells> rows;

 private:
  Cells row_;
};

std::vector<Cells> cells_of_table(const PackTable& table, const PackView& view) {
  CellRows cells;
  table.write_rows(view, cells);
  return std::move(cells.rows);
}

std::vector<Cells> sorted_rows(const PackTable& table, const PackView& view) {
  std::vector<Cells> rows = cells_of_table(table, view);
  std::ranges::sort(rows);
  return rows;
}

/// The place of the first row that starts with each run of `width` cells.
std::map<Cells, std::size_t> places_by_start(const std::vector<Cells>& rows, std::size_t width) {
  std::map<Cells, std::size_t> places;
  for (std::size_t place = 0; place < rows.size(); ++place)
    places.try_emplace(
        {rows[place].begin(), rows[place].begin() + static_cast<std::ptrdiff_t>(width)}, place);
  return places;
}

OwnColumns in_new_order(const OwnColumns& own, const std::vector<Cells>& before,
                        const std::vector<Cells>& after, std::size_t columns) {
  std::size_t width = 1;
  while (width < columns && places_by_start(after, width).size() < after.size()) ++width;
  const std::map<Cells, std::size_t> places = places_by_start(after, width);
  OwnColumns moved{own.headings, std::vector<Cells>(after.size())};
  for (const auto& [start, place] : places_by_start(before, width)) {
    if (places.contains(start) && place < own.rows.size())
      moved.rows[places.at(start)] = own.rows[place];
  }
  return moved;
}

}  // namespace

std::vector<std::string> differing_columns(const Design& a, const Design& b) {
  const PackView view_a{a, bundle_cables(a)};
  const PackView view_b{b, bundle_cables(b)};
  std::vector<std::string> places;
  for (const PackTable& table : model_tables()) {
    if (table.file == "bom.csv" || table.file == "observed.csv") continue;
    const std::vector<Cells> rows_a = sorted_rows(table, view_a);
    const std::vector<Cells> rows_b = sorted_rows(table, view_b);
    if (rows_a.size() != rows_b.size()) {
      places.push_back(fmt::format("rows of {}", table.file));
      continue;
    }
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      const auto cell = [&](const Cells& row) -> const std::string& { return row.at(column); };
      // Bundles are numbered in the order of the rows.
      if (table.columns[column] != "bundle" && !std::ranges::equal(rows_a, rows_b, {}, cell, cell))
        places.push_back(fmt::format("{} in {}", table.columns[column], table.file));
    }
  }
  return places;
}

void carry_own_cells(const Design& installed, Design& larger) {
  const Origin& origin = installed.origin;
  larger.origin.own_bill_lines = origin.own_bill_lines;
  larger.origin.own_columns = origin.own_columns;
  if (origin.own_columns.empty()) return;
  for (const PartId part : origin.billed_parts)
    larger.origin.billed_parts.push_back(
        larger.catalog.find_part(installed.catalog.parts[part].number));
  const PackView before{installed, bundle_cables(installed)};
  const PackView after{larger, bundle_cables(larger)};
  for (const PackTable& table : pack_tables()) {
    const auto own = larger.origin.own_columns.find(std::string(table.file));
    if (own == larger.origin.own_columns.end() || table.file == "bom.csv") continue;
    own->second = in_new_order(own->second, cells_of_table(table, before),
                               cells_of_table(table, after), table.columns.size());
  }
}

}  // namespace railwright
