#include "html/report_files.hpp"

namespace railwright {

std::vector<OutputFile> report_files(const Design& /*design*/) {
  return {};
}

}  // namespace railwright
