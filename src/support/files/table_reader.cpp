// Finds a table's headings and rows in CSV or a workbook.

#include "support/files/table_reader.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <ranges>
#include <utility>

#include <csv.h>
#include <fmt/format.h>

#include "support/files/csv_writer.hpp"
#include "support/files/encoding.hpp"
#include "support/files/fields.hpp"
#include "support/files/workbook_reader.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

/// Splits text into records with libcsv, one physical line at a time so that lines are known.
class RecordSplitter {
 public:
  RecordSplitter(std::string_view text, char separator) : text_(text), separator_(separator) {
    csv_init(&parser_, CSV_STRICT);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  }
  RecordSplitter(const RecordSplitter&) = delete;
  RecordSplitter& operator=(const RecordSplitter&) = delete;
  ~RecordSplitter() { csv_free(&parser_); }

  /// Fills `cells` with the next record. False at the end of the text or at broken quoting.
  bool next(std::vector<std::string>& cells) {
    cells_ = &cells;
    filled_ = 0;
    complete_ = false;
    first_line_ = 0;
    while (!complete_ && !text_.empty()) {
      const std::string_view line =
          text_.substr(0, std::min(text_.find('\n'), text_.size() - 1) + 1);
      text_.remove_prefix(line.size());
      ++lines_;
      if (first_line_ == 0 && !trim(line).empty()) {
        first_line_ = lines_;
        if (take_unquoted(line)) break;
      }
      if (csv_parse(&parser_, line.data(), line.size(), on_cell, on_end, this) != line.size())
        break;
    }
    cells.resize(filled_);
    broken_ = !complete_ && first_line_ != 0;
    return complete_;
  }

  [[nodiscard]] int line() const { return first_line_; }
  [[nodiscard]] int lines() const { return lines_; }
  [[nodiscard]] std::size_t bytes_left() const { return text_.size(); }
  [[nodiscard]] bool broken() const { return broken_; }

 private:
  /// A whole line without quotes is a record. Cutting it takes a third of the library's time.
  bool take_unquoted(std::string_view line) {
    if (!line.ends_with('\n') || line.find('"') != std::string_view::npos) return false;
    const char* start = line.data();
    for (const char& c : line) {
      if (c != separator_ && c != '\n') continue;
      add_cell({start, &c});
      start = &c + 1;
    }
    complete_ = true;
    return true;
  }

  /// The strings of the last record are used again.
  void add_cell(std::string_view cell) {
    if (!cell.empty() && (cell.front() <= ' ' || cell.back() <= ' ')) cell = trim(cell);
    if (cell.starts_with('\'') && looks_like_formula(cell)) cell.remove_prefix(1);
    // Data frames write whole numbers as "7.0", also where the number is a cage's name.
    if (cell.ends_with(".0") && cell.find_first_not_of("0123456789") == cell.size() - 2 &&
        cell.size() > 2)
      cell.remove_suffix(2);
    if (filled_ == cells_->size()) cells_->emplace_back();
    std::string& kept = (*cells_)[filled_++];
    kept.clear();
    kept.append(cell.data(), cell.size());
  }

  static void on_cell(void* data, std::size_t size, void* self) {
    static_cast<RecordSplitter*>(self)->add_cell(
        size == 0 ? "" : std::string_view(static_cast<const char*>(data), size));
  }
  static void on_end(int /*terminator*/, void* self) {
    static_cast<RecordSplitter*>(self)->complete_ = true;
  }

  csv_parser parser_{};
  std::string_view text_;
  char separator_;
  std::vector<std::string>* cells_ = nullptr;
  std::size_t filled_ = 0;
  int lines_ = 0;
  int first_line_ = 0;
  bool complete_ = false;
  bool broken_ = false;
};

}  // namespace

/// Finds a table's heading row, in text or in one sheet, then hands out its rows.
class TableParser {
 public:
  using OnRow = std::function<void(const TableRow&)>;

  TableParser(const TableLayout& layout, std::string file) : layout_(&layout) {
    row_.file_ = std::move(file);
    missing_ = layout.name_columns(row_.headings_);
  }

  void read_text(std::string_view text, const OnRow& on_row) {
    if (!find_headings(text)) refuse_missing_columns();
    refuse_repeated_heading();
    const int lines_before = row_.line_;
    RecordSplitter records(text, row_.separator_);
    while (records.next(row_.cells_)) hand_out(lines_before + records.line(), on_row);
    if (records.broken()) {
      refuse(Code::bad_syntax, "a quote is misplaced or never closed",
             "Put quotes around the whole cell and double those inside it.", {},
             {row_.file_, lines_before + records.line(), 0});
    }
  }

  bool find_headings(const Worksheet& sheet) {
    return std::ranges::any_of(
        sheet.rows | std::views::take(max_title_rows),
        [&](const WorksheetRow& row) { return try_headings(row.cells, row.line); });
  }

  void read_sheet(Worksheet& sheet, const OnRow& on_row) {
    refuse_repeated_heading();
    for (WorksheetRow& row : sheet.rows) {
      if (row.line <= heading_line_) continue;
      row_.cells_ = std::move(row.cells);
      row_.cells_.resize(std::min(row_.cells_.size(), row_.headings_.size()));
      row_.numeric_ = std::move(row.numeric);
      hand_out(row.line, on_row);
    }
  }

  /// The columns that the layout knows, or less than none by those that it misses.
  [[nodiscard]] std::ptrdiff_t fit() const {
    if (!missing_.empty()) return -std::ssize(missing_);
    return std::ssize(row_.headings_) - std::ranges::count(row_.headings_, "");
  }

  [[noreturn]] void refuse_missing_columns() const {
    refuse(Code::missing_key, Message("the table has no column {columns}", as_list(missing_, "or")),
           layout_->fix, {}, {row_.file_, heading_line_, 0});
  }

 private:
  static constexpr int max_title_rows = 50;
  static constexpr std::size_t max_heading_bytes = 16384;

  /// Moves `text` past the headings, and leaves their last line in the row.
  bool find_headings(std::string_view& text) {
    std::vector<std::string> cells;
    for (int line = 1; line <= max_title_rows && !text.empty(); ++line) {
      const std::string_view start = text.substr(0, max_heading_bytes);
      for (const char separator : {',', ';', '\t', '|'}) {
        RecordSplitter records(start, separator);
        if (!records.next(cells) || records.line() != 1 || !try_headings(cells, line)) continue;
        text.remove_prefix(start.size() - records.bytes_left());
        row_.separator_ = separator;
        row_.line_ = line + records.lines() - 1;
        return true;
      }
      text.remove_prefix(text.find('\n') + 1);
    }
    return false;
  }

  bool try_headings(const std::vector<std::string>& cells, int line) {
    written_.clear();
    for (const std::string& cell : cells)
      written_.push_back(canonical_key(replace_all(cell, "\n", " ")));
    row_.headings_ = written_;
    row_.typed_headings_ = cells;
    std::vector<std::string> missing = layout_->name_columns(row_.headings_);
    if (missing.size() < missing_.size()) {
      missing_ = std::move(missing);
      heading_line_ = line;
    }
    return missing_.empty();
  }

  void hand_out(int line, const OnRow& on_row) {
    row_.line_ = line;
    while (!row_.cells_.empty() && row_.cells_.back().empty()) row_.cells_.pop_back();
    if (row_.cells_.empty() || repeats_headings()) return;
    if (row_.cells_.size() > row_.headings_.size() && !layout_->ragged) {
      refuse(Code::bad_syntax,
             Message("the row has {cells} cells under {headings} headings", row_.cells_.size(),
                     row_.headings_.size()),
             "Put quotes around a cell that holds the separator.", {}, row_.where());
    }
    on_row(row_);
  }

  void refuse_repeated_heading() const {
    std::map<std::string_view, std::string_view> seen;
    for (std::size_t i = 0; i < written_.size(); ++i) {
      if (row_.headings_[i].empty()) continue;
      const auto [first, fresh] = seen.emplace(row_.headings_[i], written_[i]);
      if (fresh) continue;
      refuse(Code::duplicate_key,
             first->second == written_[i]
                 ? Message("two columns are headed {heading}", as_quoted(written_[i]))
                 : Message("the columns {first} and {second} could both be {column}",
                           as_quoted(first->second), as_quoted(written_[i]), first->first),
             "Rename or remove one.", {}, {row_.file_, heading_line_, 0});
    }
  }

  [[nodiscard]] bool repeats_headings() const {
    return row_.cells_.size() > 1 && row_.cells_.size() <= written_.size() &&
           std::equal(row_.cells_.begin(), row_.cells_.end(), written_.begin(),
                      [](const std::string& cell, const std::string& heading) {
                        return cell.size() == heading.size() && canonical_key(cell) == heading;
                      });
  }

  const TableLayout* layout_;
  TableRow row_;
  std::vector<std::string> written_;  ///< The headings before the layout named them.
  std::vector<std::string> missing_;  ///< From the row that came nearest.
  int heading_line_ = 1;
};

namespace {

void keep_named_sheets(std::vector<Worksheet>& sheets, const std::vector<std::string>& wanted,
                       const std::string& file) {
  std::vector<Worksheet> kept;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(
        sheets, lower(trim(name)), [](const Worksheet& sheet) { return lower(trim(sheet.name)); });
    if (found == sheets.end()) {
      refuse(Code::unknown_id, Message("the workbook has no sheet {sheet}", as_quoted(name)),
             "Name each of its visible sheets at most once.", {}, {file, 0, 0});
    }
    kept.push_back(std::move(*found));
    sheets.erase(found);
  }
  sheets = std::move(kept);
}

void read_sheets(std::vector<Worksheet> sheets, const std::string& file, const TableLayout& layout,
                 const TableParser::OnRow& on_row) {
  const bool several = sheets.size() > 1;
  const bool named = !layout.sheets.empty();
  if (named) keep_named_sheets(sheets, layout.sheets, file);
  const auto starting = [](const std::string& start) {
    return [&start](const Worksheet& sheet) {
      return !start.empty() && sheet.name.starts_with(start);
    };
  };
  if (!named && std::ranges::any_of(sheets, starting(layout.preferred_sheet.first)))
    std::erase_if(sheets, starting(layout.preferred_sheet.second));
  if (sheets.empty()) TableParser(layout, file).refuse_missing_columns();
  std::vector<TableParser> parsers;
  for (const Worksheet& sheet : sheets) {
    parsers.emplace_back(layout, several ? fmt::format("{}[{}]", file, sheet.name) : file);
    if (!parsers.back().find_headings(sheet) && named) parsers.back().refuse_missing_columns();
  }
  const TableParser& best = *std::ranges::max_element(parsers, {}, &TableParser::fit);
  if (best.fit() < 0) best.refuse_missing_columns();
  const std::ptrdiff_t min_fit = named || layout.every_sheet ? 0 : best.fit();
  std::vector<std::string> names;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    if (parsers[i].fit() >= min_fit) names.push_back(quote(sheets[i].name));
  }
  if (names.size() > 1 && !named && !layout.every_sheet) {
    refuse(Code::conflicting_keys,
           Message("the sheets {sheets} each hold such a table", as_list(names)),
           "Name the sheets to read where the command takes --sheet, or hide the others.", {},
           {file, 0, 0});
  }
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    if (parsers[i].fit() >= min_fit) parsers[i].read_sheet(sheets[i], on_row);
  }
}

}  // namespace

bool TableRow::has(std::string_view column) const {
  return std::ranges::count(headings_, column) > 0;
}

const std::string& TableRow::text(std::string_view column) const {
  std::uint8_t hash = 0;
  for (const char c : column) hash = static_cast<std::uint8_t>((hash * 31) + c);
  std::size_t index = places_.at(hash);
  if (index >= headings_.size() || headings_[index] != column) {
    index = static_cast<std::size_t>(std::ranges::find(headings_, column) - headings_.begin());
    places_.at(hash) = static_cast<std::uint16_t>(index);
  }
  return index < headings_.size() && index < cells_.size() ? cells_[index] : absent_;
}

std::optional<double> TableRow::number(std::string_view column, const Measure& measure) const {
  const std::string& cell = text(column);
  if (cell.empty()) return std::nullopt;
  Count plain = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), plain);
  const auto value = static_cast<double>(plain);
  if (error == std::errc() && end == cell.data() + cell.size() && value >= measure.least &&
      value <= measure.most) {
    return value;
  }
  // A workbook's numbers have no separators to mistake.
  if (const auto index = static_cast<std::size_t>(&cell - cells_.data());
      index < numeric_.size() && numeric_[index] && !is_whole(measure.unit)) {
    double stored = 0;
    std::from_chars(cell.data(), cell.data() + cell.size(), stored);
    if (stored >= measure.least && stored <= measure.most) return stored;
  }
  // A spreadsheet separates with semicolons where the comma is its decimal mark. These two units
  // are written to three decimals and stay under a thousand.
  const bool decimal_comma = separator_ == ';' &&
                             (measure.unit == Unit::kilowatts || measure.unit == Unit::metres) &&
                             cell.find('.') == std::string::npos;
  return parse_quantity(decimal_comma ? replace_all(cell, ",", ".") : cell, measure,
                        std::string(column), where());
}

double TableRow::required_number(std::string_view column, const Measure& measure) const {
  if (const std::optional<double> value = number(column, measure)) return *value;
  refuse(Code::bad_value, Message("{column} is empty", column), "Fill in the cell.",
         std::string(column), where());
}

void read_table(std::string bytes, const std::string& file,
                const std::vector<std::string_view>& required,
                const std::function<void(const TableRow&)>& on_row) {
  const TableLayout layout{[&](const std::vector<std::string>& headings) {
    std::vector<std::string> missing;
    for (const std::string_view column : required) {
      if (std::ranges::count(headings, column) == 0) missing.emplace_back(column);
    }
    return missing;
  }};
  read_laid_out_table(std::move(bytes), file, layout, on_row);
}

void read_laid_out_table(std::string bytes, const std::string& file, const TableLayout& layout,
                         const std::function<void(const TableRow&)>& on_row) {
  if (is_workbook(bytes)) {
    read_sheets(read_workbook(bytes, file), file, layout, on_row);
    return;
  }
  std::string text = decode_text(std::move(bytes), file);
  if (!text.ends_with('\n')) text += '\n';
  TableParser(layout, file).read_text(text, on_row);
}

}  // namespace railwright
