// Trims, splits, joins and formats text.

#include "support/text.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace railwright {
namespace {

/// Levenshtein distance in which swapping two neighbours costs one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower_char);
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return result;
}

std::size_t character_count(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

std::string match_key(std::string_view text) {
  std::string result;
  for (const char original : text) {
    const char c = lower_char(original);
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) result += c;
  }
  return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.emplace_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string list_text(const std::vector<std::string>& parts, std::string_view last) {
  if (parts.size() < 2) return join(parts, "");
  return fmt::format("{} {} {}", fmt::join(parts.begin(), parts.end() - 1, ", "), last,
                     parts.back());
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::size_t at = text.find(from);
  if (at == std::string::npos) return text;
  std::string result;
  std::size_t copied = 0;
  for (; at != std::string::npos; at = text.find(from, copied)) {
    result.append(text, copied, at - copied).append(to);
    copied = at + from.size();
  }
  return result.append(text, copied);
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string wanted = match_key(word.substr(0, 64));
  std::string best;
  std::size_t least = std::string::npos;
  for (const std::string& candidate : candidates) {
    const std::string folded = match_key(candidate);
    // A word that is part of a name ("h100") is nearer to it than its length suggests.
    const bool inside = wanted.size() > 2 && folded.find(wanted) != std::string::npos;
    const std::size_t edits = edit_distance(wanted, folded);
    const std::size_t distance = inside ? edits : 4 * edits;
    const bool close = inside || edits <= std::max<std::size_t>(wanted.size() / 3, 1);
    if (close && distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggest(std::string_view word, const std::vector<std::string>& candidates) {
  constexpr std::size_t max_listed = 10;
  if (const std::string close = nearest(word, candidates); !close.empty())
    return fmt::format("Did you mean '{}'?", close);
  if (candidates.empty() || candidates.size() > max_listed) return "No name is close to it.";
  return fmt::format("Choose {}.", list_text(candidates, "or"));
}

std::string_view start_of(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && continues_character(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string quote(std::string_view text) {
  std::string shown(start_of(text, 80));
  std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, shown.size() < text.size() ? "..." : "");
}

std::string number_text(Count number) {
  std::string text = std::to_string(number);
  const std::size_t sign = number < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string decimal(double number, int places) {
  std::string text = fmt::format("{:.{}f}", number, places);
  if (places > 0) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
  }
  return text;
}

std::string count_text(Count number, std::string_view one, std::string_view many) {
  if (number == 1) return fmt::format("1 {}", one);
  if (many.empty()) return fmt::format("{} {}s", number_text(number), one);
  return fmt::format("{} {}", number_text(number), many);
}

std::string ratio_text(double ratio) {
  return decimal(ratio, 2) + ":1";
}

std::string kilowatt_text(Milliwatts power) {
  const double kw = to_kilowatts(power);
  return (kw >= 100 ? number_text(std::llround(kw)) : decimal(kw, 1)) + " kW";
}

std::string metre_text(std::int64_t length_mm) {
  return decimal(to_metres(length_mm), 2) + " m";
}

std::string capitalised(std::string_view text) {
  return text.empty() ? "" : upper(text.substr(0, 1)).append(text.substr(1));
}

}  // namespace railwright
