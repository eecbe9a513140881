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

void supply_pages(void* block, std::size_t bytes) {
  constexpr std::size_t step = 2 << 20;
  constexpr int populate_write = 23;  // MADV_POPULATE_WRITE, which older headers lack.
  // In small steps, since each call holds up the other threads' calls for memory.
  for (; std::align(step, step, block, bytes) != nullptr; bytes -= step) {
    madvise(block, step, populate_write);
    block = static_cast<char*>(block) + step;
  }
}

}  // namespace railwright
