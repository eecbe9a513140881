#pragma once

#include "export/format.hpp"

namespace railwright {

// The functions behind the list of formats. Each is a Format::make.
using FormatWriter = std::vector<OutputFile>(const ExportRequest& request,
                                             Diagnostics& diagnostics);

FormatWriter ibsim_files;
FormatWriter topo_files;

}  // namespace railwright
