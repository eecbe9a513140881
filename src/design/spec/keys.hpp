// The keys of a spec.

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "model/catalog/entries.hpp"
#include "model/catalog/hardware.hpp"
#include "support/quantity.hpp"

namespace railwright {

enum class KeyType : std::uint8_t {
  text,
  number,
  flag,
  choice,
  id,         ///< One catalog entry of `sections`, or one of `choices`.
  ids,        ///< A list of such.
  switch_id,  ///< A catalog switch, or a what-if switch as a map.
  paths,
  texts,
  numbers,
  ports,    ///< A count, or a list of names or rail numbers.
  records,  ///< A list of maps with the keys in `fields`.
  count_or_records,
};

/// One spec key. The parser, the JSON Schema and the reference page all come from this table.
struct Key {
  std::string path;
  KeyType type = KeyType::text;
  std::string doc;
  Measure measure;
  std::vector<std::string> choices;
  std::vector<Section> sections;
  std::string fallback;  ///< The default where no rule of the catalog sets one; empty if none.
  std::string why;       ///< The reason for `fallback`, or how the default is found without one.
  std::vector<Key> fields;
  bool repeats =
      false;  ///< A field that is the spec key of the same path, so the manual lists it once.
};

const std::vector<Key>& spec_keys();

/// The keys whose value is the name of one file. `catalog` names several, and `workload.model` may
/// name one.
inline constexpr std::array file_keys{"prices", "site.floor", "document.logo"};
/// Whether a key has a file's path: one of those, or a model that is given by its config.json.
bool names_a_file(std::string_view key, std::string_view value);

/// The keys from which what the author pays can be told.
inline constexpr std::array private_keys{"prices", "cost.discount", "cost.margin"};

/// The key with exactly this dotted path, or null.
const Key* find_key(std::string_view path);

/// The keys of a what-if switch.
const std::vector<Key>& what_if_keys();

/// The spec key of a category's share of spares.
std::string spares_key(Category category);

}  // namespace railwright
