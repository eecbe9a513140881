#include "export/format.hpp"

namespace railwright {

std::vector<Format> acceptance_formats() {
  return {};
}

}  // namespace railwright
