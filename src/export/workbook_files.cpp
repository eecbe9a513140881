#include "export/workbook_files.hpp"

namespace railwright {

std::vector<OutputFile> workbook_files(const Design& /*design*/) {
  return {};
}

}  // namespace railwright
