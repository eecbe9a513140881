// Parses and prints numbers with units.

#include "support/quantity.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "support/text.hpp"

namespace railwright {
namespace {

struct Suffix {
  Unit unit;
  std::string_view spellings;  ///< Separated by "|". The first of a unit is its symbol.
  double factor;
};

constexpr double day = 86400;
constexpr std::array suffixes{
    Suffix{Unit::rack_units, "U|RU", 1},
    Suffix{Unit::watts, "W|watt|watts", 1},
    Suffix{Unit::watts, "kW", 1e3},
    Suffix{Unit::kilowatts, "kW|kilowatt|kilowatts", 1},
    Suffix{Unit::kilowatts, "W|watt|watts", 1e-3},
    Suffix{Unit::kilowatts, "MW", 1e3},
    Suffix{Unit::metres, "m|metre|metres|meter|meters", 1},
    Suffix{Unit::volts, "V|VAC|volts", 1},
    Suffix{Unit::amps, "A|amps", 1},
    Suffix{Unit::metres, "cm", 1e-2},
    Suffix{Unit::metres, "mm", 1e-3},
    Suffix{Unit::metres, "km", 1e3},
    Suffix{Unit::metres, "ft|feet", 0.3048},
    Suffix{Unit::kilograms, "kg", 1},
    Suffix{Unit::kilograms, "lb|lbs", 0.45359237},
    Suffix{Unit::gbps, "Gb/s|G|Gbps|Gb|GbE|Gbit/s", 1},
    Suffix{Unit::gbps, "Tb/s|T|Tbps", 1e3},
    Suffix{Unit::gb_per_s, "GB/s", 1},
    Suffix{Unit::gb_per_s, "TB/s", 1e3},
    Suffix{Unit::gb_per_s, "MB/s", 1e-3},
    Suffix{Unit::gb_per_s, "GiB/s", 1.073741824},
    Suffix{Unit::terabytes, "TB", 1},
    Suffix{Unit::terabytes, "GB", 1e-3},
    Suffix{Unit::terabytes, "PB", 1e3},
    Suffix{Unit::terabytes, "GiB", 1.073741824e-3},
    Suffix{Unit::terabytes, "TiB", 1.099511627776},
    Suffix{Unit::terabytes, "PiB", 1125.899906842624},
    Suffix{Unit::seconds, "s|sec|second|seconds", 1},
    Suffix{Unit::seconds, "min|mins|minute|minutes", 60},
    Suffix{Unit::seconds, "h|hr|hour|hours", 3600},
    Suffix{Unit::seconds, "d|day|days", day},
    Suffix{Unit::seconds, "w|week|weeks", 7 * day},
    Suffix{Unit::seconds, "month|months", 30 * day},
    Suffix{Unit::seconds, "y|year|years", 365 * day},
    Suffix{Unit::percent, "%|percent", 1},
};

/// Reads one value, with the context that its errors need.
struct QuantityReader {
  std::string_view whole;
  Unit unit;
  const std::string& path;
  const Location& where;

  [[noreturn]] void fail(const Message& cause, std::string fix) const {
    refuse(Code::bad_value, Message("{key}: {given} {}", path, as_quoted(whole), cause),
           std::move(fix), path, where);
  }

  [[noreturn]] void not_a_number() const {
    const std::string_view symbol = symbol_of(unit);
    fail("is not a number", unit == Unit::ratio ? "Write a ratio such as 2 or 2:1."
                                                : fmt::format("Write a number such as 16{}{}.",
                                                              symbol.empty() ? "" : " ", symbol));
  }

  /// Whether `digits` is groups of three after a first group of one to three (or lakhs: 1,00,000).
  static bool in_thousands(std::string_view digits, char separator) {
    const std::vector<std::string> groups = split(digits, separator);
    if (groups.size() < 2 || groups[0].empty() || groups[0].size() > 3) return false;
    return groups[0][0] != '0' && groups.back().size() == 3 &&
           std::all_of(groups.begin() + 1, groups.end(),
                       [](const std::string& g) { return g.size() == 3 || g.size() == 2; });
  }

  /// Removes thousands separators and leaves "." as the decimal mark.
  [[nodiscard]] std::string without_separators(std::string digits, bool comma_groups) const {
    const auto drop = [&](char separator) {
      const std::size_t mark = digits.find_first_of(separator == '.'   ? ","
                                                    : separator == ',' ? "."
                                                                       : ".,");
      if (!in_thousands(digits.substr(0, mark), separator)) not_a_number();
      if (digits.find(separator, mark) != std::string::npos) not_a_number();
      std::erase(digits, separator);
    };
    for (const char separator : {' ', '_', '\''}) {
      if (digits.find(separator) != std::string::npos) drop(separator);
    }
    const auto commas = std::ranges::count(digits, ',');
    const auto dots = std::ranges::count(digits, '.');
    if (commas > 0 && dots > 0) {
      drop(digits.rfind(',') > digits.rfind('.') ? '.' : ',');
    } else if (commas > 1 || dots > 1) {
      drop(commas > 1 ? ',' : '.');
    } else if (in_thousands(digits, ',') && comma_groups) {
      drop(',');
    } else if (in_thousands(digits, ',') || (is_whole(unit) && in_thousands(digits, '.'))) {
      const std::string fraction = replace_all(digits, ",", ".");
      const std::string thousands = replace_all(fraction, ".", "");
      fail(
          Message("is ambiguous: it could be {as_thousands} or {as_fraction}", thousands, fraction),
          is_whole(unit) ? fmt::format("Write {}.", thousands)
                         : fmt::format("Write {} or {}.", thousands, fraction));
    }
    std::ranges::replace(digits, ',', '.');
    return digits;
  }

  [[nodiscard]] double number(std::string_view text, bool comma_groups) const {
    text = trim(text);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    if (text.empty() || text.find_first_of("0123456789.") != 0) not_a_number();
    const std::string digits = without_separators(std::string(text), comma_groups);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (end != digits.data() + digits.size()) not_a_number();
    if (error == std::errc::result_out_of_range) value = HUGE_VAL;
    return negative ? -value : value;
  }

  [[nodiscard]] double factor_of(std::string_view typed) const {
    if (typed.empty() && unit != Unit::seconds) return 1;
    // A count may be followed by what it counts: "1024 GPUs" under the key "gpus".
    if (unit == Unit::count && match_key(typed).size() > 2 &&
        match_key(path).find(match_key(typed)) != std::string::npos) {
      return 1;
    }
    // The case of the "b" tells bits from bytes, and that of the "m" milli from mega.
    const bool bytes = typed.find("B/s") != std::string_view::npos || typed.ends_with("Bps");
    const bool bits = typed.find("Gb") != std::string_view::npos ||
                      (typed.ends_with("b/s") && typed != lower(typed));
    const bool misread =
        (unit == Unit::gbps && bytes) || (unit == Unit::gb_per_s && bits) || typed == "mW";
    std::vector<std::string> accepted;
    for (const Suffix& suffix : suffixes) {
      if (suffix.unit != unit) continue;
      const std::vector<std::string> spellings = split(suffix.spellings, '|');
      accepted.push_back(spellings.front());
      for (const std::string& spelling : spellings) {
        if (!misread && lower(spelling) == lower(typed)) return suffix.factor;
      }
    }
    if (unit == Unit::count && lower(typed) == "k") {
      fail("is ambiguous: k could be 1,000 or 1,024", "Write the whole number.");
    }
    fail(typed.empty() ? "has no unit" : Message("has the wrong unit, {unit}", as_quoted(typed)),
         accepted.empty() ? "Write the number alone."
                          : fmt::format("Use {}.", list_text(accepted, "or")));
  }

  [[nodiscard]] double ratio() const {
    if (match_key(whole) == "nonblocking") return 1;
    const std::size_t colon = whole.find_first_of(":/");
    if (colon == std::string_view::npos) return number(whole, false);
    const double below = number(whole.substr(colon + 1), false);
    if (below <= 0) not_a_number();
    return number(whole.substr(0, colon), false) / below;
  }

  [[nodiscard]] double value() const {
    if (unit == Unit::ratio) return ratio();
    std::size_t end = std::min(whole.find_first_not_of("0123456789.,_' +-"), whole.size());
    if (end + 1 < whole.size() && (whole[end] == 'e' || whole[end] == 'E') &&
        whole.find_first_of("0123456789+-", end + 1) == end + 1) {
      end = std::min(whole.find_first_not_of("0123456789+-", end + 1), whole.size());
    }
    const std::string_view typed = trim(whole.substr(end));
    // Nobody gives these to three decimals, so there "1,500" is fifteen hundred.
    const bool large_kilowatts = path.ends_with("hall_kw") && lower(typed) != "mw";
    const bool comma_groups = is_whole(unit) || unit == Unit::kilograms || large_kilowatts ||
                              lower(typed) == "w" || typed == "mm" ||
                              (unit == Unit::watts && typed.empty());
    const double amount = number(whole.substr(0, end), comma_groups);
    if (unit == Unit::percent && typed.empty() && amount > 0 && amount < 1) {
      fail(Message("is ambiguous: it could be {as_percent}% or {as_share}%", amount,
                   as_decimal(amount * 100)),
           "Write it with a percent sign.");
    }
    return amount * factor_of(typed);
  }
};

}  // namespace

std::string_view symbol_of(Unit unit) {
  for (const Suffix& suffix : suffixes) {
    if (suffix.unit == unit) return suffix.spellings.substr(0, suffix.spellings.find('|'));
  }
  return {};
}

bool is_whole(Unit unit) {
  return unit == Unit::count || unit == Unit::rack_units || unit == Unit::gbps;
}

double parse_quantity(std::string_view text, const Measure& measure, const std::string& path,
                      const Location& where) {
  const QuantityReader reader{trim(text), measure.unit, path, where};
  const double value = reader.value();
  if (std::isnan(value) || value < measure.least || value > measure.most) {
    const auto bound = [&](double limit) {
      const std::string_view symbol = symbol_of(measure.unit);
      return fmt::format("{}{}{}",
                         limit >= 1000 ? number_text(std::llround(limit)) : decimal(limit),
                         symbol.size() > 1 || symbol == "m" ? " " : "", symbol);
    };
    const bool over = value > measure.most;
    const double limit_met = over ? measure.most : measure.least;
    refuse(over && measure.unit == Unit::count ? Code::limit_exceeded : Code::bad_value,
           Message("{key}: {given} is {} {limit}", path, as_quoted(trim(text)),
                   over ? "over the limit of" : "below the minimum of",
                   MessagePart(bound(limit_met), {.number = limit_met})),
           fmt::format("Give a value from {} to {}.", bound(measure.least), bound(measure.most)),
           path, where);
  }
  if (is_whole(measure.unit) && value != std::floor(value)) {
    reader.fail("is not a whole number",
                fmt::format("Write {} or {}.", std::floor(value), std::ceil(value)));
  }
  return value;
}

std::string quantity_text(double value, Unit unit) {
  std::string text = fmt::format("{}", value);
  if (unit == Unit::percent) return text + "%";
  if (unit == Unit::seconds) return text + " s";
  return text;
}

}  // namespace railwright
