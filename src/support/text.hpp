// Small functions on text.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/units.hpp"

namespace railwright {

constexpr char lower_char(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) {
  return (byte & 0xC0) == 0x80;
}
std::size_t character_count(std::string_view text);

/// Lower-case letters and digits only, so that "DGX H100" and "dgx-h100" compare equal.
std::string match_key(std::string_view text);

std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "a, b and c", with `last` as the final joining word.
std::string list_text(const std::vector<std::string>& parts, std::string_view last = "and");

std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// The candidate that `word` is most likely a slip for: one that holds it, or that differs from it
/// in at most a third of its letters. Empty if none is that close.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

/// "Did you mean 'x'?" where one is close. Otherwise the candidates, if they are few.
std::string suggest(std::string_view word, const std::vector<std::string>& candidates);

/// The start of `text`, of at most so many bytes, cut between characters.
std::string_view start_of(std::string_view text, std::size_t bytes);

/// A user's text for a message: in quotes, on one line, cut to a readable length.
std::string quote(std::string_view text);

/// 1024 as "1,024".
std::string number_text(Count number);

/// At most `places` decimals, without trailing zeros or separators.
std::string decimal(double number, int places = 3);

/// "1 leaf", "1,024 leaves". The plural is `one` + "s" unless given.
std::string count_text(Count number, std::string_view one, std::string_view many = {});

/// "1.91:1".
std::string ratio_text(double ratio);

/// "40.8 kW", and from 100 kW in whole kilowatts: "1,306 kW".
std::string kilowatt_text(Milliwatts power);

/// "1.5 m".
std::string metre_text(std::int64_t length_mm);

/// The text with its first letter in upper case.
std::string capitalised(std::string_view text);

/// `stem`, or else the first of "stem-2", "stem-3" and so on that is not taken.
template <typename IsTaken>
std::string unused_name(const std::string& stem, const IsTaken& is_taken) {
  std::string name = stem;
  for (int copy = 2; is_taken(name); ++copy) name = stem + "-" + std::to_string(copy);
  return name;
}

}  // namespace railwright
