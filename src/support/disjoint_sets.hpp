// Union-find.

#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "support/ids.hpp"

namespace railwright {

/// Union-find with path halving. A set's representative is its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parent_(filled_rows<std::uint32_t>(size)) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  std::uint32_t find(std::uint32_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  void unite(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace railwright
