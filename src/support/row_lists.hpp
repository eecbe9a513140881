// A list for each row of a table, all in one block.

#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "support/ids.hpp"

namespace railwright {

/// For where a vector for each row would cost a million allocations.
template <typename Row, typename Value>
class RowLists {
 public:
  /// Each list has its values in the order of `entries`.
  RowLists(const Table<Row>& table, const std::vector<std::pair<Id<Row>, Value>>& entries)
      : starts_(table.size() + 2), values_(filled_rows<Value>(entries.size())) {
    // A counting sort. Filling a list moves its start up to that of the next, one place on.
    for (const auto& entry : entries) ++starts_.at(entry.first.index() + std::size_t{2});
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [row, value] : entries) values_[starts_[row.index() + 1]++] = value;
  }

  std::span<const Value> operator[](Id<Row> id) const {
    const std::uint32_t end = starts_.at(id.index() + std::size_t{1});
    return {values_.data() + starts_[id.index()], values_.data() + end};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Value> values_;
};

}  // namespace railwright
