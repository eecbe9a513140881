// Tells the kind of a logo's file.

#include "model/document.hpp"

#include "support/diagnostics/diagnostics.hpp"

namespace railwright {

std::shared_ptr<const Logo> read_logo(std::string bytes, const std::string& file) {
  const std::array is_of_kind{bytes.starts_with("\x89PNG"), bytes.starts_with("\xFF\xD8\xFF"),
                              bytes.find("<svg") != std::string::npos};
  for (std::size_t i = 0; i < logo_kinds.size(); ++i) {
    if (is_of_kind.at(i))
      return std::make_shared<const Logo>(Logo{logo_kinds.at(i), std::move(bytes)});
  }
  refuse(Code::unknown_format, "the logo is not a PNG, JPEG or SVG image",
         "Save it as one of those.", "document.logo", {file});
}

}  // namespace railwright
