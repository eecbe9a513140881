// Typed IDs, and the tables that they index.

#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <limits>
#include <ranges>
#include <utility>
#include <vector>

namespace railwright {

/// The index of a row in a Table<Row>. A default ID says that there is no such row, and unknown()
/// that there is one but nobody knows which. Both are false.
template <typename Row>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

  static constexpr Id unknown() { return Id(unknown_index); }

  [[nodiscard]] constexpr std::uint32_t index() const { return index_; }
  [[nodiscard]] constexpr bool is_unknown() const { return index_ == unknown_index; }
  constexpr explicit operator bool() const { return index_ < unknown_index; }
  constexpr auto operator<=>(const Id&) const = default;

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t unknown_index = none - 1;
  std::uint32_t index_ = none;
};

[[noreturn]] [[gnu::cold]] void throw_no_such_row();

/// Asks the system to back a large, untouched block with huge pages. Page faults are otherwise a
/// sixth of the time of a large design.
void prefer_huge_pages(void* block, std::size_t bytes);

/// Has the system supply a block's pages now, so that the thread that fills it need not wait.
void supply_pages(void* block, std::size_t bytes);

template <typename Row>
void reserve_rows(std::vector<Row>& rows, std::size_t count) {
  rows.reserve(count);
  prefer_huge_pages(static_cast<void*>(rows.data()), count * sizeof(Row));
}

/// `count` rows of one value.
template <typename Row>
std::vector<Row> filled_rows(std::size_t count, const Row& value = {}) {
  std::vector<Row> rows;
  reserve_rows(rows, count);
  rows.resize(count, value);
  return rows;
}

/// `rows.at(index)` for inner loops. Comparing bytes saves dividing by the size of a row. g++ stops
/// inlining in a large unit, so this and the accessors over it ask for that.
template <typename Rows>
[[gnu::always_inline]] inline auto& checked_row(Rows& rows, std::size_t index) {
  if (index * sizeof(rows[0]) >= rows.size() * sizeof(rows[0])) throw_no_such_row();
  return rows[index];
}

/// Contiguous rows addressed only by their own kind of ID. One that names no row is a fault of the
/// engine, and throws std::out_of_range.
template <typename Row>
class Table {
 public:
  Id<Row> add(Row row) {
    rows_.push_back(std::move(row));
    return Id<Row>(rows_.size() - 1);
  }
  [[gnu::always_inline]] Row& operator[](Id<Row> id) { return checked_row(rows_, id.index()); }
  [[gnu::always_inline]] const Row& operator[](Id<Row> id) const {
    return checked_row(rows_, id.index());
  }
  [[nodiscard]] bool has(Id<Row> id) const { return id.index() < rows_.size(); }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] const Row& front() const { return rows_.at(0); }
  void reserve(std::size_t rows) { reserve_rows(rows_, rows); }
  /// A function for other threads, that readies the memory of some of the rows that are reserved.
  [[nodiscard]] auto readier() {
    return [block = rows_.data(), most = rows_.capacity()](std::size_t first, std::size_t count) {
      if (first < most) supply_pages(block + first, std::min(count, most - first) * sizeof(Row));
    };
  }
  /// Drops the rows added since the table had `rows` of them.
  void truncate(std::size_t rows) { rows_.resize(rows); }

  [[nodiscard]] auto begin() { return rows_.begin(); }
  [[nodiscard]] auto end() { return rows_.end(); }
  [[nodiscard]] auto begin() const { return rows_.begin(); }
  [[nodiscard]] auto end() const { return rows_.end(); }

  /// The IDs of the rows that are there now.
  [[nodiscard]] auto ids() const {
    return std::views::iota(std::uint32_t{0}, static_cast<std::uint32_t>(rows_.size())) |
           std::views::transform([](std::uint32_t index) { return Id<Row>(index); });
  }

 private:
  std::vector<Row> rows_;
};

/// One value for each row of a Table<Row>, kept outside it.
template <typename Row, typename Value>
class PerRow {
 public:
  PerRow() = default;
  explicit PerRow(const Table<Row>& table, const Value& initial = {})
      : cells_(filled_rows(table.size(), Cell{initial})) {}

  [[gnu::always_inline]] Value& operator[](Id<Row> id) {
    return checked_row(cells_, id.index()).value;
  }
  [[gnu::always_inline]] const Value& operator[](Id<Row> id) const {
    return checked_row(cells_, id.index()).value;
  }

 private:
  /// Keeps a bool from being packed into bits.
  struct Cell {
    Value value;
  };
  std::vector<Cell> cells_;
};

/// Drops the rows whose IDs `keep` refuses. Returns each old row's new ID, unset if it is gone.
template <typename Row, typename Keep>
PerRow<Row, Id<Row>> compact(Table<Row>& table, const Keep& keep) {
  PerRow<Row, Id<Row>> renumbered(table);
  std::size_t kept = 0;
  for (const Id<Row> id : table.ids()) {
    if (!keep(id)) continue;
    renumbered[id] = Id<Row>(kept++);
    if (renumbered[id] != id) table[renumbered[id]] = std::move(table[id]);
  }
  table.truncate(kept);
  return renumbered;
}

}  // namespace railwright
