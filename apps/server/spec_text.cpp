// Finds a key in a spec however it is spelled there, and sets it.

#include "server/spec_text.hpp"

#include <algorithm>
#include <span>

#include "server/call.hpp"
#include "server/yaml_edit.hpp"
#include "support/files/encoding.hpp"
#include "support/files/fields.hpp"
#include "support/files/yaml.hpp"
#include "support/scanner.hpp"

namespace railwright::server {
namespace {

using Keys = std::vector<Key>;
using Spelling = std::vector<std::string>;  ///< A value's keys as typed, from the top down.

/// One value of a document, or of a record in it.
struct Given {
  std::string path;
  std::string shown;
  Spelling keys;
  const YamlValue* value = nullptr;
};

const Key* key_among(const Keys& keys, const std::string& path) {
  const auto found = std::ranges::find(keys, path, &Key::path);
  return found != keys.end() ? &*found : nullptr;
}

/// The spec's own reader knows the other spellings of keys and choices.
void respell(Given& given) {
  Diagnostics bad_value;
  collect(bad_value, [&] {
    YamlValue alone;
    alone.set(join(given.keys, "."), *given.value);
    for (const auto& [path, value] : read_settings(alone)) {
      given.path = path;
      const KeyType type = find_key(path)->type;
      if (type == KeyType::choice || type == KeyType::flag) given.shown = value.text;
    }
  });
}

void add_values(const YamlValue& map, const Keys& known, const Spelling& above,
                std::vector<Given>& values) {
  constexpr std::size_t max_values = 400;
  for (const YamlValue& item : map.items) {
    if (values.size() >= max_values) return;
    Given given{.shown = item.is(YamlValue::Kind::null) ? "" : item.inline_text(),
                .keys = above,
                .value = &item};
    given.keys.push_back(item.key);
    given.path = canonical_key(join(given.keys, "."));
    if (given.path == "spares" && item.is(YamlValue::Kind::scalar)) given.path = "spares.media";
    if (given.path == "supplies" && item.is(YamlValue::Kind::scalar)) given.path = "supplies.count";
    if (item.is(YamlValue::Kind::map) && key_among(known, given.path) == nullptr) {
      add_values(item, known, given.keys, values);
      continue;
    }
    if (&known == &spec_keys()) respell(given);
    values.push_back(std::move(given));
  }
}

std::vector<Given> values_in(const YamlValue& map, const Keys& known) {
  std::vector<Given> values;
  if (map.is(YamlValue::Kind::map)) add_values(map, known, {}, values);
  return values;
}

YamlValue parse_spec(const std::string& text) {
  YamlValue document = parse_yaml(text, spec_name);
  if (!document.is(YamlValue::Kind::null)) const Fields must_be_a_map(document, "");
  return document;
}

/// A list's items. A single record stands for a list of one, and a count for none.
std::vector<const YamlValue*> records_of(const YamlValue& value) {
  return value.items.empty() ? std::vector<const YamlValue*>() : elements_of(value);
}

void list_values(const YamlValue& map, const Keys& known, const std::string& prefix,
                 std::map<std::string, std::string>& values) {
  for (const Given& given : values_in(map, known)) {
    values[prefix + given.path] = given.shown;
    const Key* key = key_among(known, given.path);
    if (key == nullptr || (key->fields.empty() && !given.value->is(YamlValue::Kind::list)))
      continue;
    std::size_t index = 0;
    for (const YamlValue* record : records_of(*given.value)) {
      const std::string item = prefix + given.path + "[" + std::to_string(index++) + "]";
      values[item] = record->inline_text();
      list_values(*record, key->fields, item + ".", values);
    }
  }
}

/// The keys under which a value is or would go: the document's own spellings as far as it has them.
Spelling spelling_of(const YamlValue& document, const Keys& known, const std::string& path) {
  const std::vector<Given> values = values_in(document, known);
  if (const auto given = std::ranges::find(values, path, &Given::path); given != values.end())
    return given->keys;
  Spelling keys = split(path, '.');
  const YamlValue* map = &document;
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
    const auto found = std::ranges::find(
        map->items, keys[i], [](const YamlValue& item) { return canonical_key(item.key); });
    if (found == map->items.end()) break;
    if (found->is(YamlValue::Kind::scalar)) {
      // As in `spares: 3%`. The new key stands beside it, dotted.
      keys[i] = join({keys.begin() + static_cast<std::ptrdiff_t>(i), keys.end()}, ".");
      keys.resize(i + 1);
      break;
    }
    keys[i] = found->key;
    map = &*found;
  }
  return keys;
}

/// Calls `change` on the value under `keys`, which is null if there is none. What it leaves null or
/// empty is removed, with the maps that held only that.
template <typename Change>
void change_under(YamlValue& map, std::span<const std::string> keys, const Change& change) {
  const bool was_absent = map.find(keys.front()) == nullptr;
  YamlValue& value = was_absent ? map.set(keys.front(), YamlValue()) : *map.find(keys.front());
  if (keys.size() > 1) {
    change_under(value, keys.subspan(1), change);
  } else {
    change(value);
  }
  if (!value.is(YamlValue::Kind::scalar) && value.items.empty()) map.erase(keys.front());
}

/// Gives the key of another size the name of this one, so that it keeps its line.
void take_over_size(YamlValue& map, const Keys& known, const std::string& path) {
  const std::size_t last = path.starts_with("grow_to.") ? path.find('.') + 1 : 0;
  constexpr std::array sizes{"gpus", "nodes", "racks"};
  if (std::ranges::count(sizes, path.substr(last)) == 0) return;
  for (const char* size : sizes) {
    const std::vector<Given> values = values_in(map, known);
    const auto other = std::ranges::find(values, path.substr(0, last) + size, &Given::path);
    if (other == values.end() || other->path == path) continue;
    const bool is_given = std::ranges::count(values, path, &Given::path) > 0;
    YamlValue* value = &map;
    for (const std::string& key : other->keys) value = value->find(key);
    if (is_given) {
      change_under(map, other->keys, [](YamlValue& gone) { gone = {.key = gone.key}; });
    } else {
      value->key = value->key.substr(0, value->key.rfind('.') + 1) + path.substr(last);
    }
  }
}

[[noreturn]] void refuse_path(const std::string& path) {
  refuse(Code::unknown_key, Message("unknown key {key}", as_quoted(path)),
         "docs/spec.md lists the keys.");
}

void set_in(YamlValue& map, const Keys& known, const std::string& path, YamlValue value) {
  const std::size_t open = path.find('[');
  const Key* key = key_among(known, path.substr(0, open));
  if (key == nullptr) refuse_path(path);
  if (!value.is(YamlValue::Kind::null)) take_over_size(map, known, path);
  change_under(map, spelling_of(map, known, key->path), [&](YamlValue& old) {
    if (open == std::string::npos) {
      value.key = old.key;
      old = std::move(value);
      return;
    }
    const std::size_t close = path.find(']');
    const std::optional<Count> index =
        whole_of(std::string_view(path).substr(open + 1, close - open - 1));
    if (!index || *index < 0 || close == std::string::npos || key->fields.empty())
      refuse_path(path);
    YamlValue list{.kind = YamlValue::Kind::list, .key = old.key};
    for (const YamlValue* record : records_of(old)) list.items.emplace_back(*record).key.clear();
    // A place past the end adds an item.
    const Count at = std::min(*index, std::ssize(list.items));
    if (at == std::ssize(list.items)) list.items.push_back(YamlValue::map());
    if (close + 1 < path.size()) {
      set_in(list.items[at], key->fields, path.substr(close + 2), std::move(value));
    } else if (value.is(YamlValue::Kind::null)) {
      list.items.erase(list.items.begin() + at);
    } else {
      list.items[at] = std::move(value);
    }
    old = std::move(list);
  });
}

/// "groups.train.nodes" as "groups[0].nodes", and the same for a hall. Any other path stays.
std::string by_place(const YamlValue& document, const std::string& path) {
  for (const Given& given : values_in(document, spec_keys())) {
    if (given.path != "groups" && given.path != "site.halls") continue;
    const std::vector<const YamlValue*> records = records_of(*given.value);
    for (std::size_t i = 0; i < records.size(); ++i) {
      const std::string start =
          given.path + "." +
          (given.path == "groups" ? group_name(*records[i]) : hall_name(*records[i], i)) + ".";
      if (path.starts_with(start))
        return given.path + "[" + std::to_string(i) + "]." + path.substr(start.size());
    }
  }
  return path;
}

std::ptrdiff_t rank_of(const YamlValue& item) {
  const std::string section = canonical_key(item.key.substr(0, item.key.find('.')));
  return std::ranges::find(spec_keys(), section,
                           [](const Key& k) { return k.path.substr(0, k.path.find('.')); }) -
         spec_keys().begin();
}

}  // namespace

std::map<std::string, std::string> spec_values(const std::string& text) {
  std::map<std::string, std::string> values;
  list_values(parse_spec(text), spec_keys(), "", values);
  return values;
}

YamlValue with_key(YamlValue document, const std::string& path, const YamlValue& value) {
  const std::size_t sections = document.items.size();
  set_in(document, spec_keys(), by_place(document, path), value);
  std::vector<YamlValue>& items = document.items;
  if (items.size() > sections) {
    // A new section goes after the last that the table of keys has before it.
    const auto before = std::find_if(items.rbegin() + 1, items.rend(), [&](const YamlValue& item) {
      return rank_of(item) <= rank_of(items.back());
    });
    std::rotate(before.base(), items.end() - 1, items.end());
  }
  return document;
}

std::string with_value(const std::string& text, const std::string& path, const YamlValue& value) {
  const YamlValue before = parse_spec(text);
  return edited_yaml(decode_text(text, spec_name), before, with_key(before, path, value));
}

std::string without_key(const std::string& text, const std::string& path) {
  std::string plain = decode_text(text, spec_name);
  const YamlValue document = parse_spec(plain);
  for (const Given& given : values_in(document, spec_keys())) {
    if (given.path == path)
      return with_value(without_comment(std::move(plain), given.value->key_at.line), path, {});
  }
  return text;
}

}  // namespace railwright::server
