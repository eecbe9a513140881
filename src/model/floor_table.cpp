// Reads a floor table's cells, and sorts its positions into halls.

#include "model/floor_table.hpp"

#include <algorithm>
#include <map>
#include <regex>

#include <fmt/format.h>

#include "model/names.hpp"
#include "model/route_map.hpp"
#include "support/files/table_reader.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

constexpr const char* floor_key = "site.floor";
constexpr std::size_t max_floor_rows = 50'000;
constexpr int max_row_or_position = 1000;

[[noreturn]] void refuse_cell(const TableRow& row, std::string_view column, const Message& cause,
                              std::string fix) {
  refuse(Code::bad_value,
         Message("{column}: {given} {}", column, as_quoted(row.text(column)), cause),
         std::move(fix), floor_key, row.where());
}

/// Empty for a heading that is none of ours.
std::string floor_column_of(const std::string& heading) {
  static const std::map<std::string, std::vector<std::string_view>> spellings{
      {"rack", {"rack", "rackname", "rackid", "cabinet", "cabinetid", "cabinetname"}},
      {"hall", {"hall", "datahall", "room"}},
      {"row", {"row"}},
      {"position", {"position", "pos"}},
      {"kw", {"kw", "limitkw", "rackkw", "maxkw", "powerkw", "capacitykw", "kwlimit"}},
      {"height_u", {"heightu", "height", "racku", "uheight"}},
      {"used_u", {"usedu", "uused", "usedunits", "occupiedu"}},
      {"used_kw", {"usedkw", "kwused", "usedpowerkw"}},
      {"blocked", {"blocked"}}};
  for (const auto& [column, words] : spellings) {
    if (std::ranges::count(words, match_key(heading)) > 0) return column;
  }
  return {};
}

/// A row or position: "3", "R03", "Row 3", "C" or "row C".
int number_of_label(const TableRow& row, const std::string& column) {
  static const std::regex numbered("(?:[a-z]+[ _-]?)?([0-9]{1,4})(?:[.,]0+)?");
  static const std::regex lettered("(?:row[ _-]?)?([a-z]{1,2})");
  const std::string text = lower(row.text(column).substr(0, 40));
  std::smatch match;
  int number = max_row_or_position + 1;
  if (std::regex_match(text, match, numbered)) {
    number = std::stoi(match[1]);
  } else if (std::regex_match(text, match, lettered)) {
    number = 0;
    for (const char letter : match[1].str()) number = (number * 26) + (letter - 'a' + 1);
  }
  if (number > max_row_or_position)
    refuse_cell(row, column, "is neither a number up to 1,000 nor a letter",
                "Give each rack its row and its position in that row.");
  return number;
}

/// "1-12, 20, U30 to U42".
UnitMask units_in(const TableRow& row) {
  static const std::regex run(
      "[\\s,;+]*u?\\s*([0-9]{1,3})(?![0-9])(?:\\s*(?:-|–|—|\\.\\.|to)\\s*u?\\s*([0-9]{1,3})(?![0-9]"
      "))?");
  const std::string text = lower(row.text("used_u").substr(0, 400));
  UnitMask units;
  if (text == "0" || text == "-" || text == "none") return units;
  std::smatch match;
  for (auto at = text.begin(); at != text.end(); at = match[0].second) {
    if (!std::regex_search(at, text.end(), match, run, std::regex_constants::match_continuous)) {
      refuse_cell(row, "used_u", "is not a list of rack units",
                  "Write ranges, as U1-U12, U40-U42. A spreadsheet turns a bare 1-12 into a date.");
    }
    const int first = std::stoi(match[1]);
    const auto [low, high] = std::minmax({first, match[2].matched ? std::stoi(match[2]) : first});
    if (low < 1 || high > max_rack_u)
      refuse_cell(row, "used_u", Message("is outside U1 to U{limit}", max_rack_u),
                  "Count rack units from 1, at the bottom.");
    for (int u = low; u <= high; ++u) {
      if (units[u - 1])
        refuse_cell(row, "used_u", Message("has U{u} in two ranges, which overlap", u),
                    "Give each rack unit once.");
      units.set(u - 1);
    }
  }
  return units;
}

FloorPosition position_from(const TableRow& row) {
  static const std::vector<std::string_view> denials{"", "no", "n", "false", "0", "free"};
  const auto kilowatts = [&](const char* column) -> std::optional<Milliwatts> {
    const std::optional<double> kw = row.number(column, {Unit::kilowatts, 0, 2000});
    return kw ? std::optional(thousandths(*kw * 1000)) : std::nullopt;
  };
  FloorPosition position{
      .rack = row.text("rack"),
      .power = kilowatts("kw"),
      .used_u = units_in(row),
      .used_power = kilowatts("used_kw").value_or(0),
      .blocked = std::ranges::count(denials, match_key(row.text("blocked"))) == 0,
      .where = row.where()};
  if (const std::optional<double> height =
          row.number("height_u", {Unit::rack_units, 1, max_rack_u}))
    position.height_u = static_cast<int>(*height);
  if (position.height_u && (position.used_u >> *position.height_u).any())
    refuse_cell(row, "used_u", Message("goes past the rack's {height_u}U", *position.height_u),
                "Correct used_u or height_u.");
  if (position.power && position.used_power > *position.power)
    refuse_cell(row, "used_kw",
                Message("is over the rack's {limit_kw}", as_kilowatts(*position.power)),
                "Correct used_kw or kw. If the rack is full, mark it blocked.");
  if (slug_of(position.rack).empty() && !position.rack.empty())
    refuse_cell(row, "rack", "has no Latin letter or digit",
                "Its PDUs are named after it, so add one.");
  return position;
}

/// The number that a hall's cell holds, as in "2" or "Hall 2"; 0 if it is a name.
int hall_number(const std::string& cell) {
  static const std::regex numbered("(?:hall)?([0-9]{1,2})");
  const std::string key = match_key(cell.substr(0, 40));
  std::smatch match;
  return std::regex_match(key, match, numbered) ? std::stoi(match[1]) : 0;
}

std::size_t hall_of_row(const FloorTable::Row& row, const std::vector<std::string>& halls) {
  for (std::size_t hall = 0; hall < halls.size(); ++hall) {
    if (slug_of(halls[hall]) == slug_of(row.hall)) return hall;
  }
  if (row.hall.empty() && halls.size() == 1) return 0;
  if (const int number = hall_number(row.hall); number > 0 && number <= std::ssize(halls))
    return static_cast<std::size_t>(number - 1);
  refuse(Code::unknown_id,
         row.hall.empty() ? Message("the row names no hall, and the site has several")
                          : Message("the site has no hall {hall}", as_quoted(row.hall)),
         suggest(row.hall, halls), floor_key, row.position.where);
}

[[noreturn]] void refuse_twice(const Message& what, const FloorPosition& first,
                               const FloorPosition& second) {
  refuse(Code::duplicate_key,
         Message("{} is given twice, first in row {first_line}", what, first.where.line),
         "Give each rack one row, with a name and a position of its own.", floor_key, second.where);
}

}  // namespace

FloorTable read_floor_table(std::string bytes, const std::string& file) {
  const TableLayout layout{
      .name_columns =
          [](std::vector<std::string>& headings) {
            std::ranges::transform(headings, headings.begin(), floor_column_of);
            const auto ours = std::ssize(headings) - std::ranges::count(headings, "");
            return std::ranges::count(headings, "rack") > 0 && (ours > 1 || headings.size() == 1)
                       ? std::vector<std::string>()
                       : std::vector<std::string>{"rack"};
          },
      .fix = "Head the floor table's columns rack, hall, row and position."};
  FloorTable table;
  Diagnostics faults;
  std::map<std::pair<std::string, int>, int> in_row;
  std::size_t rows = 0;
  read_laid_out_table(std::move(bytes), file, layout, [&](const TableRow& row) {
    const std::string name = match_key(row.text("rack"));
    if (name == "total" || name == "totals" ||
        ((name.empty() || name.starts_with("total")) && row.text("position").empty()))
      return;
    if (++rows > max_floor_rows)
      refuse(
          Code::limit_exceeded,
          Message("the floor table is over the limit of {limit} rows", as_number(max_floor_rows)),
          "Describe like rows with site.rows and site.racks_per_row.", floor_key, row.where());
    for (std::size_t i = 0; rows == 1 && i < row.headings().size(); ++i) {
      if (row.headings()[i].empty() && !row.typed_headings()[i].empty())
        table.unread.push_back(row.typed_headings()[i]);
    }
    table.gives_use = row.has("used_u") && row.has("used_kw");
    collect(faults, [&] {
      FloorTable::Row read{row.text("hall"), position_from(row)};
      Tile& tile = read.position.tile;
      tile.row = row.has("row") ? number_of_label(row, "row") : 1;
      tile.position =
          row.has("position") ? number_of_label(row, "position") : ++in_row[{read.hall, tile.row}];
      const std::string& used = row.text("used_u");
      if (read.position.used_u.count() == 1 && used != "1" &&
          used.find_first_not_of("0123456789") == std::string::npos)
        read.lone_unit = std::stoi(used);
      table.rows.push_back(std::move(read));
    });
  });
  faults.stop_on_errors();
  if (table.rows.empty())
    refuse(Code::missing_key, "the floor table has no racks",
           "Give it a row for each rack position.", floor_key, {file});
  // A table counts from 1, unless it has a 0.
  for (int Tile::* along : {&Tile::row, &Tile::position}) {
    const auto is_zero = [&](const FloorTable::Row& row) { return row.position.tile.*along == 0; };
    const int first = std::ranges::any_of(table.rows, is_zero) ? 0 : 1;
    for (FloorTable::Row& row : table.rows) row.position.tile.*along -= first;
  }
  return table;
}

std::vector<std::string> FloorTable::hall_names() const {
  std::vector<std::string> names;
  for (const Row& row : rows) {
    const std::string name = slug_of(row.hall);
    if (name.empty() || std::ranges::count(names, name) > 0) continue;
    if (names.size() == max_halls)
      refuse(Code::limit_exceeded,
             Message("the floor table is over the limit of {limit} halls", max_halls),
             "Check that the column hall holds halls.", floor_key, row.position.where);
    names.push_back(name);
  }
  if (names.empty()) return {"hall1"};
  if (std::ranges::count(names, 0, hall_number) > 0) return names;
  std::ranges::sort(names, {}, hall_number);
  for (std::string& name : names) name = fmt::format("hall{}", hall_number(name));
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

std::vector<std::vector<FloorPosition>> positions_by_hall(const FloorTable& table,
                                                          const std::vector<std::string>& halls) {
  std::vector<std::vector<FloorPosition>> positions(halls.size());
  std::map<Tile, const FloorPosition*> tiles;
  std::map<std::pair<std::size_t, std::string>, const FloorPosition*> names;
  std::map<std::string, int> halls_with_name;
  Diagnostics faults;
  for (const FloorTable::Row& row : table.rows) {
    collect(faults, [&] {
      const int number = hall_number(row.hall);
      const auto by_number = std::ranges::find(halls, fmt::format("hall{}", number));
      const auto hall = by_number != halls.end()
                            ? static_cast<std::size_t>(by_number - halls.begin())
                            : hall_of_row(row, halls);
      FloorPosition position = row.position;
      position.tile.hall = static_cast<int>(hall);
      if (const auto [first, fresh] = tiles.emplace(position.tile, &row.position); !fresh)
        refuse_twice(Message("row {row}, position {position} of {hall}", position.tile.row + 1,
                             position.tile.position + 1, halls[hall]),
                     *first->second, position);
      if (position.rack.empty() && !position.blocked)
        position.rack = fmt::format("r{}-p{}", position.tile.row + 1, position.tile.position + 1);
      const std::string name = slug_of(position.rack);
      if (!position.blocked) {
        if (const auto [first, fresh] = names.emplace(std::pair(hall, name), &row.position); !fresh)
          refuse_twice(Message("the rack {rack}", as_quoted(position.rack)), *first->second,
                       position);
        ++halls_with_name[name];
      }
      positions[hall].push_back(std::move(position));
    });
  }
  faults.stop_on_errors();
  for (std::size_t hall = 0; hall < halls.size(); ++hall) {
    std::ranges::sort(positions[hall], {}, &FloorPosition::tile);
    for (FloorPosition& position : positions[hall]) {
      if (!position.blocked && halls_with_name[slug_of(position.rack)] > 1)
        position.rack = halls[hall] + "-" + position.rack;
    }
  }
  return positions;
}

std::string units_text(const UnitMask& units) {
  std::vector<std::string> runs;
  for (const auto& [lowest, highest] : unit_runs(units))
    runs.push_back(lowest == highest ? fmt::format("U{}", lowest)
                                     : fmt::format("U{}-U{}", lowest, highest));
  return join(runs, ", ");
}

}  // namespace railwright
