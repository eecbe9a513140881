// Colours and wraps text.

#include "emit/document/terminal.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/text.hpp"

namespace railwright {

std::string Style::paint(Colour ink, std::string_view text) const {
  constexpr std::array codes{"1", "1;31", "1;33", "36", "1;32"};
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(ink)), text)
                : std::string(text);
}

std::string wrapped(std::string_view lead, std::string_view text, std::size_t indent,
                    std::size_t lead_width) {
  std::string result(lead);
  std::size_t column = lead_width;
  bool first = true;
  for (const std::string& word : split(text, ' ')) {
    if (!first && column + 1 + character_count(word) > screen_width) {
      result += '\n' + std::string(indent, ' ');
      column = indent;
    } else if (!first) {
      result += ' ';
      ++column;
    }
    result += word;
    column += character_count(word);
    first = false;
  }
  result.erase(result.find_last_not_of(' ') + 1);
  return result + '\n';
}

std::string labelled(std::string_view label, std::string_view text) {
  constexpr std::size_t width = 12;
  return wrapped(fmt::format("{:{}}", label, width), text, width, width);
}

}  // namespace railwright
