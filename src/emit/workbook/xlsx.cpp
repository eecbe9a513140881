// Writes the rows of a workbook's sheets. A large design has millions of cells, so a cell is as
// short as the format allows: it has no address, and follows from the one before.

#include "emit/workbook/xlsx.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/compile.h>

#include "support/diagnostics/diagnostics.hpp"
#include "support/enum_names.hpp"
#include "support/scanner.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

constexpr std::size_t widest_column = 80;

/// Of a number, with room for three decimals and the separators of thousands.
std::size_t characters_for(double value) {
  std::size_t digits = 5;
  for (auto size = static_cast<Count>(std::min(std::abs(value) + 1, 1e18)); size >= 10; size /= 10)
    ++digits;
  return digits + (digits / 3);
}

void require_fits_a_cell(std::string_view text) {
  constexpr Count most = 32'767;
  if (std::ssize(text) <= most || std::cmp_less_equal(character_count(text), most)) return;
  refuse(Code::output_failed,
         Message("cannot write the workbook: a cell holds {limit} characters, and {text} has more",
                 as_number(most), as_quoted(text)),
         "Shorten that text. Nothing was changed.");
}

}  // namespace

SheetRows::SheetRows(Book& book, std::string name, std::vector<std::string_view> headings)
    : book_(&book), name_(std::move(name)), headings_(std::move(headings)) {
  constexpr std::size_t filter_button = 3;
  for (const std::string_view heading : headings_)
    widths_.push_back(heading.size() + filter_button);
  open_sheet();
}

void SheetRows::open_sheet() {
  book_->sheets_.emplace_back(++sheets_ == 1 ? name_ : fmt::format("{} {}", name_, sheets_),
                              book_->sheets_.size() + 1);
  row_ = 0;
  for (const std::string_view heading : headings_) text(heading, CellStyle::heading);
  end_row();
}

void SheetRows::end_filter() {
  if (SheetPart& sheet = book_->sheets_.back(); sheet.filtered_rows == 0)
    sheet.filtered_rows = row_;
}

void SheetRows::close_sheet() {
  end_filter();
  SheetPart& sheet = book_->sheets_.back();
  sheet.xml.append(rows_xml_);
  rows_xml_.clear();
  sheet.rows = row_;
  for (const std::size_t width : widths_)
    sheet.widths.push_back(std::min(width + 2, widest_column));
}

void SheetRows::next_cell(std::size_t characters) {
  if (row_ >= book_->sheet_rows_) {
    close_sheet();
    open_sheet();
  }
  std::size_t& width = widths_.at(column_++);
  width = std::max(width, characters);
}

void SheetRows::open_cell(CellStyle look, std::string_view rest_of_tag) {
  for (; written_ + 1 < column_; ++written_) cells_ += "<c/>";
  written_ = column_;
  cells_ += "<c";
  if (look != CellStyle::plain) cells_ += fmt::format(R"( s="{}")", index_of(look));
  cells_ += rest_of_tag;
}

void SheetRows::end_row() {
  ++row_;
  if (!cells_.empty()) {
    rows_xml_.append(R"(<row r=")").append(fmt::format_int(row_).c_str());
    // Not every spreadsheet makes room for wrapped text when it opens a file.
    constexpr std::size_t line_points = 15;
    constexpr std::size_t highest_row = 409;
    if (lines_ > 1)
      rows_xml_ +=
          fmt::format(R"(" customHeight="1" ht="{})", std::min(line_points * lines_, highest_row));
    rows_xml_.append(R"(">)").append(cells_).append("</row>");
  }
  cells_.clear();
  lines_ = 1;
  column_ = written_ = 0;
  if (rows_xml_.size() > std::size_t{4} << 20U) {
    book_->sheets_.back().xml.append(rows_xml_);
    rows_xml_.clear();
  }
  // Nothing reaches the sink until the end, so an empty piece lets its owner stop a long run.
  if (row_ % 4096 == 0) (*book_->sink_)("");
}

SheetRows& SheetRows::text(std::string_view value, CellStyle look) {
  next_cell(value.size());
  if (value.empty()) return *this;
  require_fits_a_cell(value);
  if (look == CellStyle::prose) lines_ = std::max(lines_, 1 + (value.size() / (widest_column + 4)));
  const bool is_padded = static_cast<unsigned char>(value.front()) <= ' ' ||
                         static_cast<unsigned char>(value.back()) <= ' ';
  open_cell(look, is_padded ? std::string_view(R"( t="inlineStr"><is><t xml:space="preserve">)")
                            : std::string_view(R"( t="inlineStr"><is><t>)"));
  append_cell_text(cells_, value);
  cells_ += "</t></is></c>";
  return *this;
}

SheetRows& SheetRows::amount(std::optional<double> value, CellStyle look) {
  next_cell(characters_for(value.value_or(0)));
  open_cell(look, value ? "><v>" : "/>");
  if (value) cells_.append(fmt::format(FMT_COMPILE("{}"), *value)).append("</v></c>");
  return *this;
}

void SheetRows::write_formula(std::string_view text, std::string_view result, bool is_text,
                              CellStyle look) {
  open_cell(look, is_text ? R"( t="str"><f>)" : "><f>");
  append_cell_text(cells_, text.substr(1));  // A file leaves out the "=".
  cells_ += "</f><v>";
  append_cell_text(cells_, result);
  cells_ += "</v></c>";
}

SheetRows& SheetRows::formula(const std::string& text, std::optional<double> result,
                              CellStyle look) {
  constexpr std::size_t room_for_billions = 17;
  next_cell(room_for_billions);
  write_formula(text, result ? fmt::to_string(*result) : "", !result, look);
  return *this;
}

SheetRows& SheetRows::phrase(const std::string& text, const std::string& result) {
  next_cell(0);
  write_formula(text, result, true, CellStyle::note);
  return *this;
}

SheetRows& SheetRows::figure(std::string_view value, CellStyle look) {
  const std::optional<double> parsed = real_of(value);
  return parsed ? amount(parsed, look) : text(value, look);
}

RowWriter& SheetRows::number(Count value) {
  next_cell(characters_for(static_cast<double>(value)));
  open_cell(CellStyle::plain, "><v>");
  const fmt::format_int digits(value);
  cells_.append(digits.data(), digits.size()).append("</v></c>");
  return *this;
}

RowWriter& SheetRows::milli(std::int64_t value) {
  return amount(quotient(value, 1000), CellStyle::plain);
}

void Book::add_sheet(std::string name, std::vector<std::string_view> headings,
                     const std::function<void(SheetRows&)>& write) {
  SheetRows rows(*this, std::move(name), std::move(headings));
  write(rows);
  rows.close_sheet();
}

OutputFile xlsx_file(std::string name, std::function<void(Book&)> write, std::uint32_t sheet_rows) {
  return {std::move(name), [write = std::move(write), sheet_rows](const ByteSink& sink) {
            Book book(sink, sheet_rows);
            write(book);
            write_zip(workbook_entries(std::move(book.sheets_)), sink);
          }};
}

}  // namespace railwright
