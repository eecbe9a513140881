// The fault of an ID that names no row, and the memory of large tables.

#include "support/ids.hpp"

#include <memory>
#include <stdexcept>

#include <sys/mman.h>

namespace railwright {

void throw_no_such_row() {
  throw std::out_of_range("an ID names no row of its table");
}

void prefer_huge_pages(void* block, std::size_t bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  if (std::align(huge_page, huge_page, block, bytes) != nullptr)
    madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace railwright
