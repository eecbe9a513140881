// The three renderers of a table.

#include "emit/document/table.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "support/enum_names.hpp"
#include "support/text.hpp"

namespace railwright {

std::string markdown_text(std::string_view text) {
  constexpr std::string_view marks = "\\`*[]<>|#&";
  std::string result;
  for (const char c : text) {
    if (marks.find(c) != std::string_view::npos) result += '\\';
    result += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return result;
}

Cell Cell::code(const std::string& words) {
  Cell cell(words, tag("code", words));
  cell.is_code = true;
  return cell;
}

DataTable::DataTable(const std::vector<std::string>& headings, std::string name)
    : name_(std::move(name)), rows_(1) {
  for (const std::string& heading : headings) {
    Kind kind = heading.starts_with('>') ? Kind::number : Kind::plain;
    if (heading.starts_with('~')) kind = Kind::prose;
    kinds_.push_back(kind);
    rows_.front().cells.emplace_back(heading.substr(kind == Kind::plain ? 0 : 1));
  }
}

void DataTable::add(std::vector<Cell> cells, std::string_view classes) {
  cells.resize(kinds_.size(), "");
  rows_.push_back({std::move(cells), std::string(classes)});
}

void DataTable::add_group(std::string_view title) {
  add({title}, "group");
  rows_.back().is_group = true;
}

std::string DataTable::text(const Style& style) const {
  std::vector<std::size_t> widths(kinds_.size());
  for (const Row& row : rows_) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], character_count(row.cells[i].text));
  }
  const std::size_t padded = kinds_.size() - (kinds_.back() == Kind::number ? 0 : 1);
  std::string lines;
  for (const Row& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < padded; ++i) {
      const std::string& words = row.cells[i].text;
      const std::string gap(widths[i] - character_count(words), ' ');
      line += (kinds_[i] == Kind::number ? gap + words : words + gap) + "  ";
    }
    line = wrapped(line, padded < kinds_.size() ? row.cells.back().text : "", character_count(line),
                   character_count(line));
    line.pop_back();
    lines += (&row == rows_.data() || row.is_group ? style.paint(Colour::bold, line) : line) + '\n';
  }
  return lines;
}

Markup DataTable::html() const {
  constexpr std::array<std::string_view, 3> classes{"", "number", "prose"};
  Markup head;
  for (std::size_t i = 0; i < kinds_.size(); ++i)
    head += tag("th", {{"scope", "col"}, {"class", classes.at(index_of(kinds_[i]))}},
                rows_.front().cells[i].text);
  Markup body;
  for (const Row& row : std::span(rows_).subspan(1)) {
    if (row.is_group) {
      body += classed(
          "tr", row.classes,
          tag("th", {{"colspan", static_cast<double>(kinds_.size())}, {"scope", "rowgroup"}},
              row.cells.front().text));
      continue;
    }
    Markup cells;
    for (std::size_t i = 0; i < kinds_.size(); ++i)
      cells += classed("td", classes.at(index_of(kinds_[i])),
                       row.cells[i].html.value_or(row.cells[i].text));
    body += classed("tr", row.classes, cells) + "\n";
  }
  return classed("div", "scroll",
                 tag("table", {Attribute("aria-label", name_)},
                     tag("thead", tag("tr", head)) + tag("tbody", body)));
}

std::string DataTable::markdown() const {
  std::string lines;
  for (const Row& row : rows_) {
    for (const Cell& cell : row.cells)
      lines += "| " + (cell.is_code ? '`' + cell.text + '`' : markdown_text(cell.text)) + " ";
    lines += "|\n";
    if (&row != rows_.data()) continue;
    for (std::size_t i = 0; i < kinds_.size(); ++i) lines += "|---";
    lines += "|\n";
  }
  return lines;
}

std::string figure_text(double value, std::string_view unit) {
  return (value >= 100 ? number_text(std::llround(value)) : decimal(value, 1)) +
         (unit.empty() ? "" : " ") + std::string(unit);
}

}  // namespace railwright
