// Writes the columns and bill lines that a user added, beside our own.

#include <algorithm>

#include "emit/pack/tables.hpp"
#include "support/files/fields.hpp"

namespace railwright {
namespace {

/// Passes cells on, and adds the user's at the end of each row.
class RowsWithOwnCells final : public RowWriter {
 public:
  /// `places` gives each row's place among the user's. If it is empty, they are in one order.
  RowsWithOwnCells(RowWriter& out, const OwnColumns& own, std::vector<std::size_t> places)
      : out_(out), own_(own), places_(std::move(places)) {}

  RowWriter& text(std::string_view value) override { return passed(out_.text(value)); }
  RowWriter& figure(std::string_view value) override { return passed(out_.figure(value)); }
  RowWriter& number(Count value) override { return passed(out_.number(value)); }
  RowWriter& milli(std::int64_t value) override { return passed(out_.milli(value)); }
  void end_row() override {
    const std::size_t place = places_.empty() ? row_ : places_.at(row_);
    ++row_;
    for (std::size_t i = 0; i < own_.headings.size(); ++i)
      out_.text(place < own_.rows.size() && i < own_.rows[place].size() ? own_.rows[place][i] : "");
    out_.end_row();
  }

 private:
  RowWriter& passed(RowWriter& /*inner*/) { return *this; }

  RowWriter& out_;
  const OwnColumns& own_;
  std::vector<std::size_t> places_;
  std::size_t row_ = 0;
};

const OwnColumns* own_columns_of(const PackTable& table, const Design& design) {
  const auto found = design.origin.own_columns.find(std::string(table.file));
  return found != design.origin.own_columns.end() ? &found->second : nullptr;
}

}  // namespace

std::vector<std::string_view> headings_of(const PackTable& table, const Design& design) {
  std::vector<std::string_view> headings = table.columns;
  if (const OwnColumns* own = own_columns_of(table, design))
    headings.insert(headings.end(), own->headings.begin(), own->headings.end());
  return headings;
}

void write_own_bill_lines(const Design& design, RowWriter& out) {
  const std::vector<std::string_view> headings = headings_of(pack_table("bom.csv"), design);
  for (const std::map<std::string, std::string>& line : design.origin.own_bill_lines) {
    for (const std::string_view heading : headings) {
      const auto cell = line.find(canonical_key(heading));
      out.figure(cell != line.end() ? cell->second : "");
    }
    out.end_row();
  }
}

void write_table(const PackTable& table, const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  const bool is_bill = table.file == "bom.csv";
  if (const OwnColumns* own = own_columns_of(table, design)) {
    const std::vector<PartId>& parts = design.origin.billed_parts;
    std::vector<std::size_t> places;
    for (std::size_t row = 0; is_bill && row < design.bom.size(); ++row)
      places.push_back(
          static_cast<std::size_t>(std::ranges::find(parts, design.bom[row].part) - parts.begin()));
    RowsWithOwnCells rows(out, *own, std::move(places));
    table.write_rows(view, rows);
  } else {
    table.write_rows(view, out);
  }
  if (is_bill) write_own_bill_lines(design, out);
}

}  // namespace railwright
