// Collects the rows of a pack's table into columns.

#include "api/operations/columns.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "emit/pack/tables.hpp"

namespace railwright {
namespace {

class ColumnCollector final : public RowWriter {
 public:
  ColumnCollector(std::vector<TableColumn>& columns, const Control& control)
      : columns_(columns), control_(control) {}

  RowWriter& text(std::string_view value) override {
    TableColumn& column = columns_.at(next_++);
    if (column.texts.empty() && value.empty()) {
      column.numbers.push_back(std::numeric_limits<double>::quiet_NaN());
      return *this;
    }
    for (const double earlier : std::exchange(column.numbers, {}))
      column.texts.push_back(std::isnan(earlier) ? "" : fmt::format("{}", earlier));
    column.texts.emplace_back(value);
    return *this;
  }
  RowWriter& figure(std::string_view value) override {
    double parsed = 0;
    const char* const end = std::to_address(value.end());
    const bool is_number =
        !value.empty() && std::from_chars(std::to_address(value.begin()), end, parsed).ptr == end &&
        std::isfinite(parsed);
    return is_number ? add(parsed, parsed == std::floor(parsed)) : text(value);
  }
  RowWriter& number(Count value) override { return add(static_cast<double>(value), true); }
  RowWriter& milli(std::int64_t value) override { return add(quotient(value, 1000), false); }
  void end_row() override {
    next_ = 0;
    control_.poll();
  }

 private:
  RowWriter& add(double value, bool is_whole) {
    TableColumn& column = columns_.at(next_);
    if (!column.texts.empty()) return text(fmt::format("{}", value));
    column.numbers.push_back(value);
    column.is_whole = column.is_whole && is_whole;
    ++next_;
    return *this;
  }

  std::vector<TableColumn>& columns_;
  const Control& control_;
  std::size_t next_ = 0;
};

}  // namespace

std::vector<std::string> table_names() {
  std::vector<std::string> names;
  for (const PackTable& table : pack_tables())
    names.emplace_back(table.file.substr(0, table.file.rfind('.')));
  return names;
}

std::vector<TableColumn> columns_operation(const Design& design, const std::string& table,
                                           const Control& control) {
  const std::vector<PackTable> tables = pack_tables();
  const auto found = std::ranges::find(tables, table + ".csv", &PackTable::file);
  if (found == tables.end())
    refuse(Code::usage, Message("there is no table {table}", as_quoted(table)),
           std::string(trim(suggest(table, table_names()) + " The tables are " +
                            list_text(table_names()) + ".")));
  std::vector<TableColumn> columns;
  for (const std::string_view heading : headings_of(*found, design))
    columns.push_back({std::string(heading)});
  ColumnCollector collector(columns, control);
  if (found->applies == nullptr || found->applies(design))
    write_table(*found, {design, bundle_cables(design)}, collector);
  return columns;
}

}  // namespace railwright
