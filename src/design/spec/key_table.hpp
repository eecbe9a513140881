// What the files of the key table share: a way to write each type of key.

#pragma once

#include <utility>

#include "design/spec/keys.hpp"

namespace railwright::key_table {

inline Key number(std::string path, Measure measure, std::string doc, std::string fallback = {},
                  std::string why = {}) {
  return {.path = std::move(path),
          .type = KeyType::number,
          .doc = std::move(doc),
          .measure = measure,
          .fallback = std::move(fallback),
          .why = std::move(why)};
}

inline Key count(std::string path, double least, double most, std::string doc,
                 std::string fallback = {}, std::string why = {}) {
  return number(std::move(path), {Unit::count, least, most}, std::move(doc), std::move(fallback),
                std::move(why));
}

inline Key choice(std::string path, std::vector<std::string> choices, std::string doc,
                  std::string fallback = {}, std::string why = {}) {
  return {.path = std::move(path),
          .type = KeyType::choice,
          .doc = std::move(doc),
          .choices = std::move(choices),
          .fallback = std::move(fallback),
          .why = std::move(why)};
}

inline Key typed(std::string path, KeyType type, std::string doc,
                 std::vector<Section> sections = {}, std::string why = {}) {
  return {.path = std::move(path),
          .type = type,
          .doc = std::move(doc),
          .sections = std::move(sections),
          .why = std::move(why)};
}

inline Key flag(std::string path, std::string doc, std::string fallback, std::string why) {
  return {.path = std::move(path),
          .type = KeyType::flag,
          .doc = std::move(doc),
          .fallback = std::move(fallback),
          .why = std::move(why)};
}

inline Key with_default(Key key, std::string fallback) {
  key.fallback = std::move(fallback);
  return key;
}

inline void add(std::vector<Key>& keys, const std::vector<Key>& more,
                const std::string& prefix = {}) {
  for (const Key& key : more) keys.emplace_back(key).path = prefix + key.path;
}

/// Those that configure software, and change nothing that is bought.
std::vector<Key> operation_keys();

/// Each without its prefix.
std::vector<Key> workload_keys();
std::vector<Key> cost_keys();
std::vector<Key> site_keys();

}  // namespace railwright::key_table
