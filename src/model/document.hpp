// Who a pack is for, and which issue of it this is.

#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace railwright {

constexpr std::size_t max_logo_bytes = std::size_t{2} << 20U;

struct ImageKind {
  std::string_view file;  ///< What a pack calls a logo of this kind.
  std::string_view media_type;
};
inline constexpr std::array<ImageKind, 3> logo_kinds{
    {{"logo.png", "image/png"}, {"logo.jpg", "image/jpeg"}, {"logo.svg", "image/svg+xml"}}};

struct Logo {
  ImageKind kind;
  std::string bytes;
};

/// Knows the kind by the bytes. Refuses any other file.
std::shared_ptr<const Logo> read_logo(std::string bytes, const std::string& file);

/// The title block of a pack's documents, and the author's own words in a proposal. Any part may be
/// empty.
struct Document {
  std::string customer;
  std::string author;
  std::string revision;
  std::string date;
  std::vector<std::string> exclusions;
  std::shared_ptr<const Logo> logo;
};

}  // namespace railwright
