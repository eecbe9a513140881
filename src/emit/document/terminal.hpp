// Text for a terminal.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace railwright {

constexpr std::size_t screen_width = 100;

enum class Colour : std::uint8_t { bold, red, yellow, cyan, green };

/// Colours text for a terminal, or leaves it alone.
struct Style {
  bool colour = false;

  [[nodiscard]] std::string paint(Colour ink, std::string_view text) const;
};

/// `lead` followed by `text`, broken at spaces to the screen's width. Later lines are indented.
std::string wrapped(std::string_view lead, std::string_view text, std::size_t indent,
                    std::size_t lead_width);

/// `text`, wrapped beside a column of labels.
std::string labelled(std::string_view label, std::string_view text);

}  // namespace railwright
