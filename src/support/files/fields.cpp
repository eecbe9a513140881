// Reads and checks the values of a YAML map.

#include "support/files/fields.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "support/text.hpp"

namespace railwright {

namespace {

char canonical_char(char c) {
  return c == '-' || c == ' ' ? '_' : lower_char(c);
}

}  // namespace

std::string canonical_key(std::string_view key) {
  std::string result(trim(key));
  std::ranges::transform(result, result.begin(), canonical_char);
  return result;
}

std::string text_of(const YamlValue& node, const std::string& path) {
  if (node.is(YamlValue::Kind::list) || node.is(YamlValue::Kind::map)) {
    refuse(Code::bad_value,
           Message("{key} takes one value, not a {}", path,
                   node.is(YamlValue::Kind::map) ? "map" : "list"),
           "Write one value after the colon.", path, node.at);
  }
  if (trim(node.text).empty()) {
    refuse(Code::bad_value, Message("{key} has no value", path),
           "Write a value after the colon, or remove the key.", path, node.at);
  }
  std::string text(trim(node.text));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

double number_of(const YamlValue& node, const Measure& measure, const std::string& path) {
  return parse_quantity(text_of(node, path), measure, path, node.at);
}

bool flag_of(const YamlValue& node, const std::string& path) {
  const std::string word = match_key(text_of(node, path));
  if (word == "yes" || word == "on") return true;
  if (word == "no" || word == "off") return false;
  return choice_of(node, {"false", "true"}, path) == 1;
}

std::size_t choice_of(const YamlValue& node, const std::vector<std::string>& choices,
                      const std::string& path) {
  const std::string text = text_of(node, path);
  const auto found = std::ranges::find(choices, match_key(text),
                                       [](const std::string& c) { return match_key(c); });
  if (found == choices.end()) {
    refuse(Code::bad_value,
           Message("{key}: {given} is not one of {choices}", path, as_quoted(text),
                   as_list(choices, "or")),
           suggest(text, choices), path, node.at);
  }
  return static_cast<std::size_t>(found - choices.begin());
}

std::vector<const YamlValue*> elements_of(const YamlValue& node) {
  if (!node.is(YamlValue::Kind::list)) return {&node};
  std::vector<const YamlValue*> elements;
  elements.reserve(node.items.size());
  for (const YamlValue& item : node.items) elements.push_back(&item);
  return elements;
}

Fields::Fields(const YamlValue& node, std::string path) : node_(&node), path_(std::move(path)) {
  if (!node.is(YamlValue::Kind::map)) {
    refuse(Code::bad_value,
           Message("{} must be a map of keys and values",
                   path_.empty() ? "the file" : Message("{key}", path_)),
           "Write each setting as 'key: value', with a space after the colon.", path_, node.at);
  }
}

const YamlValue* Fields::find(const std::string& key) {
  asked_.push_back(key);
  const YamlValue* found = nullptr;
  for (const YamlValue& item : node_->items) {
    if (!std::ranges::equal(item.key, key, {}, canonical_char)) continue;
    if (found != nullptr) {
      refuse(Code::duplicate_key, Message("duplicate key {key}", as_quoted(path_of(key))),
             "Keep one of the two.", path_of(key), item.key_at);
    }
    found = &item;
  }
  return found != nullptr && !found->is(YamlValue::Kind::null) ? found : nullptr;
}

const YamlValue& Fields::require(const std::string& key) {
  if (const YamlValue* node = find(key)) return *node;
  // A misspelling of the key is the likelier fault, so point at it if there is one.
  for (const YamlValue& item : node_->items) {
    if (std::ranges::count(asked_, canonical_key(item.key)) == 0 && item.key.size() > 2 &&
        std::ranges::is_permutation(match_key(item.key), match_key(key))) {
      refuse(Code::unknown_key, Message("unknown key {key}", as_quoted(path_of(item.key))),
             suggest(item.key, {key}), path_of(item.key), item.key_at);
    }
  }
  refuse(Code::missing_key, Message("{key} is missing", path_of(key)),
         fmt::format("Add '{}'.", key), path_of(key),
         node_->key_at.line > 0 ? node_->key_at : node_->at);
}

std::string Fields::text(const std::string& key, const std::string& fallback) {
  const YamlValue* node = find(key);
  return node != nullptr ? text_of(*node, path_of(key)) : fallback;
}

std::string Fields::required_text(const std::string& key) {
  return text_of(require(key), path_of(key));
}

std::vector<std::string> Fields::texts(const std::string& key) {
  std::vector<std::string> result;
  if (const YamlValue* node = find(key)) {
    for (const YamlValue* item : elements_of(*node)) result.push_back(text_of(*item, path_of(key)));
  }
  return result;
}

std::optional<double> Fields::number(const std::string& key, const Measure& measure) {
  const YamlValue* node = find(key);
  if (node == nullptr) return std::nullopt;
  return number_of(*node, measure, path_of(key));
}

double Fields::required_number(const std::string& key, const Measure& measure) {
  return number_of(require(key), measure, path_of(key));
}

std::optional<int> Fields::whole(const std::string& key, const Measure& measure) {
  const std::optional<double> value = number(key, measure);
  if (!value) return std::nullopt;
  return static_cast<int>(*value);
}

int Fields::required_whole(const std::string& key, const Measure& measure) {
  return static_cast<int>(required_number(key, measure));
}

std::vector<double> Fields::numbers(const std::string& key, const Measure& measure) {
  std::vector<double> result;
  if (const YamlValue* node = find(key)) {
    for (const YamlValue* item : elements_of(*node))
      result.push_back(number_of(*item, measure, path_of(key)));
  }
  return result;
}

bool Fields::flag(const std::string& key, bool fallback) {
  const YamlValue* node = find(key);
  return node != nullptr ? flag_of(*node, path_of(key)) : fallback;
}

std::optional<std::size_t> Fields::choice(const std::string& key,
                                          const std::vector<std::string>& choices) {
  const YamlValue* node = find(key);
  if (node == nullptr) return std::nullopt;
  return choice_of(*node, choices, path_of(key));
}

void Fields::finish() const {
  for (const YamlValue& item : node_->items) {
    if (std::ranges::find(asked_, item.key) != asked_.end() ||
        std::ranges::count(asked_, canonical_key(item.key)) > 0)
      continue;
    refuse(Code::unknown_key, Message("unknown key {key}", as_quoted(path_of(item.key))),
           suggest(item.key, asked_), path_of(item.key), item.key_at);
  }
}

void Fields::reject(const std::string& key, const Message& cause, const std::string& fix) {
  const YamlValue* node = find(key);
  refuse(Code::bad_value, Message("{key}: {}", path_of(key), cause), fix, path_of(key),
         node != nullptr ? node->at : node_->at);
}

std::string Fields::path_of(const std::string& key) const {
  return path_.empty() ? key : path_ + "." + key;
}

}  // namespace railwright
