// The style sheets that the report and the drawings embed.

#pragma once

#include <vector>

#include "support/files/embedded_file.hpp"

namespace railwright {

/// The files of web/styles/, which drawings, the report and the app share. The build generates the
/// definition.
std::vector<EmbeddedFile> embedded_styles();

/// One of them, such as "drawing.css".
std::string_view style_sheet(std::string_view name);

}  // namespace railwright
