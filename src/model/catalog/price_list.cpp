// Reads a price list, and matches its rows with parts.

#include "model/catalog/price_list.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "support/files/table_reader.hpp"
#include "support/files/workbook_reader.hpp"
#include "support/scanner.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

/// Currency signs, each with a code that it may stand for.
const std::set<std::pair<std::string, std::string>>& currency_signs() {
  static const std::set<std::pair<std::string, std::string>> signs{
      {"$", "USD"}, {"US$", "USD"}, {"$", "CAD"}, {"$", "AUD"}, {"$", "SGD"},
      {"$", "HKD"}, {"$", "TWD"},   {"€", "EUR"}, {"£", "GBP"}, {"¥", "JPY"},
      {"¥", "CNY"}, {"₹", "INR"},   {"₩", "KRW"}, {"R$", "BRL"}};
  return signs;
}

/// A sign, or three capitals as in ISO 4217.
bool is_currency(const std::string& text) {
  return (text.size() == 3 &&
          std::ranges::all_of(text, [](char c) { return c >= 'A' && c <= 'Z'; })) ||
         std::ranges::any_of(currency_signs(),
                             [&](const auto& sign) { return sign.first == text; });
}

/// The currency that a heading names after `stem`, as in "price_(usd)"; empty for the bare stem.
std::optional<std::string> after_stem(std::string_view heading, std::string_view stem) {
  if (!heading.starts_with(stem)) return std::nullopt;
  std::string rest = replace_all(std::string(heading.substr(stem.size())), "_in_", "");
  std::erase_if(rest,
                [](char c) { return std::string_view("_()[],").find(c) != std::string::npos; });
  return rest.empty() || is_currency(upper(rest)) ? std::optional(rest) : std::nullopt;
}

/// What the heading of the prices says of them.
struct PriceHeading {
  std::string currency;
  bool of_one = false;  ///< Otherwise a price beside a quantity may be that of them all.
};

/// A reseller's list has the maker's number beside its own.
void prefer_makers_number(const std::vector<std::string>& headings,
                          std::vector<std::string>& names) {
  const auto makers = std::ranges::find_if(headings, [](const std::string& heading) {
    const std::string word = match_key(heading);
    return starts_with_any(word, {"mfr", "mfg", "manufacturer", "mpn"}) &&
           contains_any(word, {"part", "pn", "sku"});
  });
  if (makers == headings.end()) return;
  std::ranges::replace(names, std::string("part"), std::string("own_part"));
  names[makers - headings.begin()] = "part";
}

/// Names the columns of a row that may be the headings.
std::vector<std::string> name_price_columns(std::vector<std::string>& headings, PriceHeading& own) {
  static const std::map<std::string, std::string> others{{"part", "part"},
                                                         {"partnumber", "part"},
                                                         {"partno", "part"},
                                                         {"pn", "part"},
                                                         {"sku", "part"},
                                                         {"opn", "part"},
                                                         {"orderingnumber", "part"},
                                                         {"family", "family"},
                                                         {"length", "length_m"},
                                                         {"lengthm", "length_m"},
                                                         {"lengthft", "length_ft"},
                                                         {"currency", "currency"}};
  // A column of the first group is the price even beside one of a later group.
  static const std::vector<std::vector<std::string_view>> price_headings{
      {"net_unit_price", "unit_net_price", "discounted_unit_price"},
      {"unit_price"},
      {"price"},
      {"net_price", "discounted_price", "your_price", "sale_price", "quoted_price", "net"},
      {"unit_cost", "price_each", "price_per_unit"},
      {"list_price", "unit_list_price", "list_unit_price", "msrp", "list"},
      {"cost"}};
  std::vector<std::string> names(headings.size());
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (const auto known = others.find(match_key(headings[i])); known != others.end())
      names[i] = known->second;
  }
  prefer_makers_number(headings, names);
  const auto has = [&](const char* name) { return std::ranges::count(names, name) > 0; };
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const std::string word = match_key(headings[i]);
    if (is_any(word, {"qty", "quantity"}) && !has("quantity")) names[i] = "quantity";
    if (is_any(word, {"uom", "unit", "unitofmeasure", "per"}) && !has("unit")) names[i] = "unit";
  }
  for (const std::vector<std::string_view>& group : price_headings) {
    if (has("price")) break;
    for (std::size_t i = 0; i < headings.size() * group.size(); ++i) {
      if (const auto said = after_stem(headings[i / group.size()], group[i % group.size()])) {
        names[i / group.size()] = "price";
        own = {*said, contains_any(group[i % group.size()], {"unit", "each", "list", "msrp"})};
      }
    }
  }
  headings = names;
  std::vector<std::string> missing;
  if (!has("part") && !has("family")) missing.emplace_back("part");
  if (!has("price")) missing.emplace_back("price");
  return missing;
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

Money price_in(const TableRow& row, std::string digits, char mark) {
  constexpr Measure any_price{Unit::number, 0, 1e12};
  const std::size_t separator = digits.find_first_of(".,");
  const bool could_group = separator != std::string::npos && decimal_mark_in(digits) == 0;
  // "1.500" is either, unless the list shows its mark. Nobody writes one and a half as "1,500",
  // so that is in doubt only among decimal commas.
  if (could_group && mark == (digits[separator] == '.' ? '\0' : ',')) {
    const std::string whole = std::string(digits).erase(separator, 1);
    refuse(Code::bad_value,
           Message("price: {given} is ambiguous: it could be {} or a fraction", as_quoted(digits),
                   whole),
           fmt::format("Write {} or {}0.", whole, digits), "prices", row.where());
  }
  if (could_group) digits = digits[separator] == mark ? digits + '0' : digits.erase(separator, 1);
  return std::llround(parse_quantity(digits, any_price, "price", row.where()) * currency_unit);
}

std::string name_in(const TableRow& row) {
  for (const char* column : {"part", "own_part"}) {
    if (!row.text(column).empty()) return row.text(column);
  }
  return row.text("family");
}

std::string lot_in(const TableRow& row, const PriceHeading& heading) {
  if (!is_any(match_key(row.text("unit")),
              {"", "1", "ea", "each", "pc", "pcs", "piece", "unit", "stk"}))
    return row.text("unit");
  return heading.of_one || is_any(row.text("quantity"), {"", "0", "1"}) ? "" : row.text("quantity");
}

}  // namespace

void note_currency(std::string_view text, std::string& known, const Location& where) {
  const std::string said = upper(text);
  if (said.empty() || said == known || currency_signs().contains({said, known})) return;
  if (!is_currency(said)) {
    refuse(Code::bad_value, Message("{given} is not a currency", as_quoted(text)),
           "Write each price in full, for one piece, with at most a code such as USD.", "prices",
           where);
  }
  if (!known.empty() && !currency_signs().contains({known, said})) {
    refuse(Code::conflicting_keys,
           Message("the price list has two currencies, {first} and {second}", known, said),
           "Convert its prices to one.", "prices", where);
  }
  known = said;
}

PriceList read_price_list(std::string bytes, const std::string& file) {
  PriceHeading heading;
  const TableLayout layout{
      .name_columns =
          [&](std::vector<std::string>& headings) {
            PriceHeading said;
            std::vector<std::string> missing = name_price_columns(headings, said);
            if (missing.empty()) heading = said;
            return missing;
          },
      .fix = "Head the price list's columns part and price, or family, length_m and price."};
  std::vector<TableRow> rows;
  std::set<char> marks;
  read_laid_out_table(bytes, file, layout, [&](const TableRow& row) {
    const std::string digits = part_cell(row.text("price")).digits;
    // A row without a name is a total, and a price without digits a remark such as "on request".
    if (digits.empty() || name_in(row).empty()) return;
    marks.insert(decimal_mark_in(digits));
    rows.push_back(row);
  });
  marks.erase('\0');
  // A workbook's numbers are written with a point, whatever its owner sees.
  if (is_workbook(bytes)) marks = {'.'};
  const char mark = marks.size() == 1 ? *marks.begin() : '\0';

  PriceList list{.bytes = std::move(bytes)};
  Diagnostics currencies;
  for (const TableRow& row : rows) {
    PriceRow& own = list.rows.emplace_back(
        PriceRow{.name = name_in(row), .where = row.where(), .lot = lot_in(row, heading)});
    Diagnostics faults;
    collect(faults, [&] {
      if (const std::optional<double> metres = row.number("length_m", {Unit::metres, 0, 100'000}))
        own.length = from_metres(*metres);
      if (const std::optional<double> feet = row.number("length_ft", {Unit::number, 0, 100'000}))
        own.length = from_metres(*feet * 0.3048);
      const PriceCell cell = part_cell(row.text("price"));
      own.price = price_in(row, cell.digits, mark);
      for (const std::string& said : {heading.currency, row.text("currency"), cell.currency})
        note_currency(said, own.currency, own.where);
    });
    own.faults = faults.all();
    if (currencies.all().empty())
      collect(currencies, [&] { note_currency(own.currency, list.currency, own.where); });
  }
  if (!currencies.all().empty()) list.currency.clear();
  return list;
}

std::string PriceList::file_name() const {
  return is_workbook(bytes) ? "prices.xlsx" : "prices.csv";
}

}  // namespace railwright
