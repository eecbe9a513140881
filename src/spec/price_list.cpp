#include "spec/price_list.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include <fmt/format.h>

#include "base/table_reader.hpp"
#include "base/text.hpp"

namespace railwright {
namespace {

constexpr std::array<std::string_view, 6> part_headings{"part", "part_number", "part_no",
                                                        "sku",  "pn",          "family"};
/// The first two are taken before any other.
constexpr std::array<std::string_view, 7> price_headings{
    "unit_price", "price", "unit_cost", "price_each", "net_price", "list_price", "cost"};
constexpr std::array<std::string_view, 24> heading_currencies{
    "$",   "€",   "£",   "¥",   "usd", "eur", "gbp", "jpy", "cny", "inr", "krw", "chf",
    "cad", "aud", "sgd", "hkd", "twd", "sek", "nok", "dkk", "pln", "aed", "sar", "brl"};

struct PriceColumn {
  std::string heading;
  std::string currency;
};

std::vector<TableRow> rows_naming_parts(const std::string& bytes, const std::string& file) {
  for (const std::string_view heading : part_headings) {
    std::vector<TableRow> rows;
    try {
      read_table(bytes, file, {heading}, [&](const TableRow& row) { rows.push_back(row); });
      return rows;
    } catch (const Refusal& refusal) {
      if (refusal.diagnostics().front().code != Code::missing_key) throw;
    }
  }
  refuse(Code::missing_key, "the price list has no column part or family",
         "Head its columns part and price, or family, length_m and price.", "prices", {file, 1, 0});
}

/// The columns of prices that have a value in one of `rows`, in order of preference.
std::vector<PriceColumn> filled_price_columns(std::span<const TableRow> rows) {
  std::vector<PriceColumn> found;
  const auto consider = [&](const std::string& heading, std::string_view currency) {
    if (std::ranges::any_of(rows, [&](const TableRow& row) { return !row.text(heading).empty(); }))
      found.push_back({heading, std::string(currency)});
  };
  for (const std::string_view name : price_headings) {
    consider(std::string(name), "");
    for (const std::string_view currency : heading_currencies) {
      consider(fmt::format("{}_({})", name, currency), currency);
      consider(fmt::format("{}_{}", name, currency), currency);
    }
    if (!found.empty() && (name == price_headings[0] || name == price_headings[1])) break;
  }
  return found;
}

PriceColumn price_column(std::span<const TableRow> rows, const std::string& file) {
  constexpr std::size_t sample = 2000;
  std::vector<PriceColumn> found = filled_price_columns(rows.first(std::min(sample, rows.size())));
  if (found.empty()) found = filled_price_columns(rows);
  if (found.empty()) {
    refuse(Code::missing_key, "the price list has no column price with a value in it",
           "Head the column of unit prices 'price'.", "prices", {file, 1, 0});
  }
  if (found.size() > 1) {
    refuse(Code::conflicting_keys,
           fmt::format("the price list has both {} and {}", quote(found[0].heading),
                       quote(found[1].heading)),
           "Head the one to use 'unit_price'.", "prices", {file, 1, 0});
  }
  return found.front();
}

/// A cell parted into its number and what stands around it: "US$ 1,200.50".
struct PriceCell {
  std::string digits;
  std::string currency;
};

PriceCell part_cell(std::string_view cell) {
  const std::size_t first = cell.find_first_of("0123456789.-(");
  const std::size_t last = cell.find_last_of("0123456789");
  if (last == std::string_view::npos) return {};
  return {std::string(cell.substr(first, last + 1 - first)),
          std::string(trim(cell.substr(0, first))) + std::string(trim(cell.substr(last + 1)))};
}

/// The decimal mark that a number proves its list to use; 0 if it proves nothing.
char decimal_mark_in(std::string_view digits) {
  const std::size_t last = digits.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  if (digits.find(digits[last]) != last) return digits[last] == '.' ? ',' : '.';
  const bool could_group = digits.size() - last == 4 && last > 0 && last <= 3 && digits[0] != '0';
  return could_group ? '\0' : digits[last];
}

Money price_in(std::string digits, char mark, const TableRow& row, const std::string& heading) {
  const std::size_t separator = digits.find_first_of(".,");
  if (separator != std::string::npos && decimal_mark_in(digits) == 0) {
    // Nobody writes one and a half as "1,500", but a spreadsheet may well hold 1.125.
    if (mark == 0 && digits[separator] == '.') {
      refuse(Code::bad_value,
             fmt::format("{}: {} is ambiguous: it could be {} or a fraction", heading,
                         quote(digits), replace_all(digits, ".", "")),
             fmt::format("Write {} or {}0.", replace_all(digits, ".", ""), digits), "prices",
             row.where());
    }
    digits = digits[separator] == mark ? digits + "0" : digits.erase(separator, 1);
  }
  return std::llround(parse_quantity(digits, {Unit::number, 0, 1e12}, heading, row.where()) *
                      currency_unit);
}

/// Adds what one place says of the currency to what is known, and refuses a second one.
void note_currency(std::string said, PriceList& list, const TableRow& row) {
  static const std::set<std::pair<std::string, std::string>> symbols{
      {"$", "USD"}, {"US$", "USD"}, {"$", "CAD"}, {"$", "AUD"}, {"$", "SGD"},
      {"$", "HKD"}, {"$", "TWD"},   {"€", "EUR"}, {"£", "GBP"}, {"¥", "JPY"},
      {"¥", "CNY"}, {"₹", "INR"},   {"₩", "KRW"}, {"R$", "BRL"}};
  for (char& c : said) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  if (said.empty() || said == list.currency || symbols.contains({said, list.currency})) return;
  const bool code =
      said.size() == 3 && std::ranges::all_of(said, [](char c) { return c >= 'A' && c <= 'Z'; });
  if (!code && std::ranges::none_of(symbols, [&](const auto& s) { return s.first == said; })) {
    refuse(Code::bad_value, fmt::format("{} is not a currency", quote(said)),
           "Write each price in full, for one piece, with at most a code such as USD.", "prices",
           row.where());
  }
  if (!list.currency.empty() && !symbols.contains({list.currency, said})) {
    refuse(Code::conflicting_keys,
           fmt::format("the price list has two currencies, {} and {}", list.currency, said),
           "Convert its prices to one.", "prices", row.where());
  }
  list.currency = said;
}

const std::string& name_in(const TableRow& row) {
  const auto* const heading = std::ranges::find_if(
      part_headings, [&](std::string_view each) { return !row.text(each).empty(); });
  return row.text(heading != part_headings.end() ? *heading : part_headings.front());
}

std::optional<Millimetres> length_in(const TableRow& row) {
  for (const std::string_view heading : {"length_m", "length", "length_(m)"}) {
    if (const std::optional<double> metres = row.number(heading, {Unit::metres, 0, 100'000}))
      return from_metres(*metres);
  }
  return std::nullopt;
}

}  // namespace

PriceList read_price_list(std::string bytes, const std::string& file) {
  std::vector<TableRow> rows = rows_naming_parts(bytes, file);
  std::erase_if(rows, [](const TableRow& row) { return name_in(row).empty(); });
  const PriceColumn column = price_column(rows, file);
  char mark = 0;
  for (const TableRow& row : rows) {
    if (mark == 0) mark = decimal_mark_in(part_cell(row.text(column.heading)).digits);
  }
  PriceList list{.bytes = std::move(bytes)};
  Diagnostics faults;
  note_currency(column.currency, list, rows.front());
  for (const TableRow& row : rows) {
    const PriceCell cell = part_cell(row.text(column.heading));
    if (cell.digits.empty()) continue;  // Empty, or a remark such as "on request".
    collect(faults, [&] {
      const Money price = price_in(cell.digits, mark, row, column.heading);
      note_currency(row.text("currency"), list, row);
      note_currency(cell.currency, list, row);
      list.rows.push_back({name_in(row), length_in(row), price, row.where()});
    });
  }
  faults.stop_on_errors();
  return list;
}

}  // namespace railwright
