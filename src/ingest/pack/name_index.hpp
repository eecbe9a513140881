// Finds the rows of a pack's table by their names, in any letter case.

#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/ids.hpp"
#include "support/text.hpp"

namespace railwright {

/// An open-addressed table over one buffer of names. With a node for each name, as a standard map
/// has, a third of the time of reading a large pack goes to cache misses.
template <typename Row>
class NameIndex {
 public:
  /// False, and nothing changes, if the name is taken.
  bool add(std::string_view name, Id<Row> id) {
    if (2 * ++count_ > slots_.size()) grow();
    const std::uint32_t hash = hash_of(name);
    Slot& slot = slots_[place_of(hash)];
    if (slot.id) return false;
    slot = {hash, id, static_cast<std::uint32_t>(text_.size()),
            static_cast<std::uint32_t>(key_.size())};
    text_ += key_;
    return true;
  }

  /// Unset if no row has the name. Only one thread at a time may ask.
  [[nodiscard]] Id<Row> find(std::string_view name) const {
    return slots_[place_of(hash_of(name))].id;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Id<Row> id;
    std::uint32_t start = 0;  ///< In `text_`.
    std::uint32_t size = 0;
  };

  /// Leaves the name in `key_`, in lower case.
  std::uint32_t hash_of(std::string_view name) const {
    key_.resize(name.size());
    std::ranges::transform(name, key_.begin(), lower_char);
    return static_cast<std::uint32_t>(std::hash<std::string>()(key_));
  }

  /// That of `key_`, or the free place where it would go.
  [[nodiscard]] std::size_t place_of(std::uint32_t hash) const {
    for (std::size_t step = hash;; ++step) {
      const std::size_t place = step & (slots_.size() - 1);
      const Slot& slot = slots_[place];
      if (!slot.id ||
          (slot.hash == hash && std::string_view(text_).substr(slot.start, slot.size) == key_))
        return place;
    }
  }

  void grow() {
    std::vector larger = filled_rows<Slot>(4 * slots_.size());
    for (const Slot& slot : slots_) {
      if (!slot.id) continue;
      std::size_t step = slot.hash;
      while (larger[step & (larger.size() - 1)].id) ++step;
      larger[step & (larger.size() - 1)] = slot;
    }
    slots_ = std::move(larger);
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);  ///< A power of two, at most half full.
  std::size_t count_ = 0;
  std::string text_;
  mutable std::string key_;
};

}  // namespace railwright
