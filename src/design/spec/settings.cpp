// Reads and normalises the keys that a user gave.

#include "design/spec/settings.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include <fmt/format.h>

#include "design/spec/first_release.hpp"
#include "model/names.hpp"
#include "support/files/fields.hpp"
#include "support/files/format_version.hpp"
#include "support/files/yaml.hpp"

namespace railwright {
namespace {

/// A key or a choice in the one spelling that the tables use, folded.
std::string respell(std::string_view word) {
  static const std::map<std::string, std::string> others{
      {"outofband", "oob"}, {"licenses", "licences"}, {"fibers", "fibres"},
      {"fiber", "fibres"},  {"fibre", "fibres"},      {"ib", "infiniband"},
      {"roce", "ethernet"}, {"eth", "ethernet"},      {"railoptimised", "railoptimized"},
      {"tor", "topofrack"}, {"dc", "busbar"},         {"dcbusbar", "busbar"},
      {"mmf", "multimode"}, {"smf", "singlemode"},    {"opensm", "host"}};
  const std::string folded = match_key(word);
  const auto found = others.find(folded);
  return found != others.end() ? found->second : folded;
}

/// Walks a document against a table of keys, flattening nested maps into dotted paths.
class SettingsReader {
 public:
  SettingsReader(const std::vector<Key>& keys, std::string prefix)
      : keys_(keys), prefix_(std::move(prefix)) {}

  Settings read(const YamlValue& map) {
    const Fields must_be_a_map(map, prefix_.substr(0, prefix_.size() - 1));
    read_map(map, "");
    diagnostics_.stop_on_errors();
    return std::move(settings_);
  }

  /// The keys that were given as null.
  [[nodiscard]] const std::vector<std::string>& cleared() const { return cleared_; }

 private:
  static std::string folded_path(std::string_view path) {
    std::vector<std::string> words = split(path, '.');
    for (std::string& word : words) word = respell(word);
    return join(words, ".");
  }

  /// Made on first need: most keys are spelled as in the table, and a search sets thousands.
  const std::map<std::string, std::string>& paths() {
    if (!paths_.empty()) return paths_;
    for (const Key& key : keys_) {
      for (std::size_t end = 0; end != std::string::npos;) {
        end = key.path.find('.', end + 1);
        paths_.emplace(folded_path(key.path.substr(0, end)), key.path.substr(0, end));
      }
    }
    return paths_;
  }

  /// The key, or group of keys, that was meant.
  std::string path_meant(const YamlValue& item, const std::string& typed) {
    const std::string group = typed + ".";
    if (std::ranges::any_of(keys_, [&](const Key& key) {
          return key.path == typed || key.path.starts_with(group);
        }))
      return typed;
    auto found = paths().find(folded_path(typed));
    if (found == paths_.end() && typed.starts_with("spares."))
      found = paths_.find(folded_path(typed + (typed.ends_with('h') ? "es" : "s")));
    if (found == paths_.end()) refuse_unknown(item, typed);
    return found->second;
  }

  void read_map(const YamlValue& map, const std::string& parent) {
    for (const YamlValue& item : map.items) {
      // A file of thousands of stray keys gets the first few named, and no search for each.
      if (diagnostics_.all().size() >= 20) return;
      collect(diagnostics_, [&] { read_item(item, parent + item.key); });
    }
  }

  [[noreturn]] void refuse_unknown(const YamlValue& item, const std::string& typed) const {
    std::vector<std::string> known;
    known.reserve(paths_.size());
    for (const auto& path : paths_) known.push_back(path.second);
    std::string fix = suggest(typed, known);
    const auto misplaced = std::ranges::find_if(
        keys_, [&](const Key& key) { return key.path.ends_with("." + canonical_key(item.key)); });
    if (misplaced != keys_.end() && typed == item.key)
      fix = fmt::format("Did you mean '{}'? Indent it under its section.", misplaced->path);
    if (item.key.find_first_not_of("0123456789") > 0 && item.is(YamlValue::Kind::null)) {
      fix = "Inside braces a comma ends the value. Write the number without one, or in quotes.";
    }
    refuse(Code::unknown_key, Message("unknown key {key}", as_quoted(prefix_ + typed)), fix,
           prefix_ + typed, item.key_at);
  }

  void read_item(const YamlValue& item, const std::string& typed) {
    const std::string meant = path_meant(item, typed);
    std::string path = meant;
    if (path == "spares" && item.is(YamlValue::Kind::scalar)) path += ".media";
    if (path == "supplies" && item.is(YamlValue::Kind::scalar)) path += ".count";
    const auto key = std::ranges::find(keys_, path, &Key::path);
    if (item.is(YamlValue::Kind::null)) {
      cleared_.push_back(path);
    } else if (key == keys_.end()) {
      const Fields must_be_a_map(item, prefix_ + path);
      read_map(item, path + ".");
    } else {
      const auto [first, fresh] = settings_.emplace(path, normalise(*key, item, prefix_ + meant));
      if (!fresh) {
        refuse(Code::duplicate_key,
               Message("duplicate key {key}, first given on line {first_line}",
                       as_quoted(prefix_ + path), first->second.key_at.line),
               "Keep one of the two.", prefix_ + path, item.key_at);
      }
    }
  }

  const std::vector<Key>& keys_;
  std::string prefix_;
  std::map<std::string, std::string> paths_;  ///< Keys and the groups above them, by folded path.
  Settings settings_;
  std::vector<std::string> cleared_;
  Diagnostics diagnostics_;
};

YamlValue in_key_order(const Settings& settings, const std::vector<Key>& keys) {
  YamlValue document = YamlValue::map();
  for (const Key& key : keys) {
    const auto found = settings.find(key.path);
    if (found != settings.end()) document.set_path(key.path, found->second);
  }
  return document;
}

YamlValue normalise_record(const std::vector<Key>& keys, const YamlValue& value,
                           const std::string& path) {
  YamlValue record = in_key_order(SettingsReader(keys, path + ".").read(value), keys);
  record.at = value.at;
  return record;
}

YamlValue normalise_list(const Key& key, const YamlValue& value, const std::string& path) {
  constexpr std::size_t max_items = 256;
  YamlValue list = YamlValue::list();
  if (value.items.size() > max_items) {
    refuse(Code::limit_exceeded,
           Message("{key} is over the limit of {limit} items", path, max_items), "List fewer.",
           path, value.at);
  }
  for (const YamlValue* item : elements_of(value)) {
    if (key.type == KeyType::records || key.type == KeyType::count_or_records) {
      list.items.push_back(normalise_record(key.fields, *item, path));
    } else if (key.type == KeyType::numbers) {
      list.items.push_back(
          YamlValue::scalar(quantity_text(number_of(*item, key.measure, path), key.measure.unit)));
    } else {
      list.items.emplace_back(YamlValue::scalar(text_of(*item, path))).at = item->at;
    }
  }
  return list;
}

YamlValue normalise_choice(const Key& key, const YamlValue& value, const std::string& path) {
  const std::string word = respell(text_of(value, path));
  for (const std::string& choice : key.choices) {
    if (respell(choice) == word) return YamlValue::scalar(choice);
  }
  return YamlValue::scalar(key.choices[choice_of(value, key.choices, path)]);
}

YamlValue normalise_value(const Key& key, const YamlValue& value, const std::string& path) {
  switch (key.type) {
    case KeyType::number:
      if (key.path == "format") format_of(FileKind::spec, &value);
      return YamlValue::scalar(
          quantity_text(number_of(value, key.measure, path), key.measure.unit));
    case KeyType::flag:
      return YamlValue::scalar(flag_of(value, path) ? "true" : "false");
    case KeyType::choice:
      return normalise_choice(key, value, path);
    case KeyType::ids:
    case KeyType::paths:
    case KeyType::texts:
    case KeyType::numbers:
    case KeyType::records:
      return normalise_list(key, value, path);
    case KeyType::count_or_records:
      if (!value.is(YamlValue::Kind::scalar)) return normalise_list(key, value, path);
      return YamlValue::scalar(quantity_text(number_of(value, key.measure, path), Unit::count));
    case KeyType::ports:
      if (value.is(YamlValue::Kind::list)) return normalise_list(key, value, path);
      return YamlValue::scalar(
          quantity_text(number_of(value, {Unit::count, 1, 256}, path), Unit::count));
    case KeyType::switch_id:
      if (value.is(YamlValue::Kind::map)) return normalise_record(what_if_keys(), value, path);
      break;
    default:
      break;
  }
  constexpr std::size_t max_characters = 200;
  if (value.text.size() > max_characters) {
    refuse(Code::limit_exceeded,
           Message("{key} is over the limit of {limit} characters", path, max_characters),
           "Shorten it.", path, value.at);
  }
  return YamlValue::scalar(text_of(value, path));
}

void forget_places(YamlValue& node) {
  node.at = node.key_at = {};
  for (YamlValue& item : node.items) forget_places(item);
}

void apply_change(Settings& settings, const std::vector<Key>& keys, const std::string& prefix,
                  const std::string& key, YamlValue value) {
  YamlValue document;
  document.set(key, std::move(value));
  SettingsReader reader(keys, prefix);
  const Settings changes = reader.read(document);
  for (const std::string& path : reader.cleared()) {
    std::erase_if(settings, [&](const auto& s) {
      return s.first == path || s.first.starts_with(path + ".");
    });
  }
  const std::set<std::string> sizes{"gpus", "nodes", "racks"};
  for (const auto& [path, changed] : changes) {
    const std::size_t leaf = path.starts_with("grow_to.") ? path.find('.') + 1 : 0;
    if (sizes.contains(path.substr(leaf))) {
      for (const std::string& size : sizes) settings.erase(path.substr(0, leaf) + size);
    }
    settings[path] = changed;
  }
}

/// The parts of a path that goes on from `start` with a name and a key.
std::optional<GroupKey> key_inside(std::string_view start, std::string_view path) {
  const std::size_t dot = path.find('.', start.size());
  if (!path.starts_with(start) || dot == std::string_view::npos) return std::nullopt;
  return GroupKey{std::string(path.substr(start.size(), dot - start.size())),
                  std::string(path.substr(dot + 1))};
}

std::optional<GroupKey> hall_key(std::string_view path) {
  return key_inside("site.halls.", path);
}

void override_in_hall(Settings& settings, const GroupKey& key, YamlValue value) {
  const std::vector<Key>& fields = find_key("site.halls")->fields;
  std::vector<std::string> names;
  for (YamlValue& record : settings["site.halls"].items) {
    names.push_back(hall_name(record, names.size()));
    if (names.back() != host_name_stem(key.group)) continue;
    Settings own;
    for (const YamlValue& item : record.items) own[item.key] = item;
    apply_change(own, fields, "site.halls.", key.key, std::move(value));
    record.items = in_key_order(own, fields).items;
    return;
  }
  refuse(Code::unknown_id, Message("the spec lists no hall {hall}", as_quoted(key.group)),
         names.empty() ? "Give site.halls as a list first." : suggest(key.group, names),
         "site.halls");
}

}  // namespace

YamlValue normalise(const Key& key, const YamlValue& value, const std::string& path) {
  YamlValue result = normalise_value(key, value, path);
  result.at = value.at;
  result.key_at = value.key_at;
  return result;
}

double number_in(const YamlValue& value) {
  double number = 0;
  std::from_chars(value.text.data(), value.text.data() + value.text.size(), number);
  return number;
}

double default_number(std::string_view path) {
  const Key& key = *find_key(path);
  return parse_quantity(key.fallback, key.measure, key.path, {});
}

Settings read_settings(const YamlValue& document) {
  if (document.is(YamlValue::Kind::null)) return {};
  // A later format may have keys that this release does not know; its version is the real news.
  format_of(FileKind::spec, document.find("format"));
  Settings settings = SettingsReader(spec_keys(), "").read(document);
  keep_first_release_defaults(settings);
  return settings;
}

void override_setting(Settings& settings, const std::string& key, const std::string& yaml_value) {
  YamlValue value = parse_yaml(yaml_value, "--set " + key);
  forget_places(value);
  if (const std::optional<GroupKey> of_hall = hall_key(key)) {
    override_in_hall(settings, *of_hall, std::move(value));
    return;
  }
  const std::optional<GroupKey> inner = group_key(key);
  if (!inner) {
    apply_change(settings, spec_keys(), "", key, std::move(value));
    return;
  }

  std::vector<std::string> names;
  for (YamlValue& record : settings["groups"].items) {
    names.push_back(group_name(record));
    if (names.back() != host_name_stem(inner->group)) continue;
    Settings own = group_settings(record);
    apply_change(own, find_key("groups")->fields, "groups.", inner->key, std::move(value));
    record.items = in_key_order(own, find_key("groups")->fields).items;
    return;
  }
  refuse(Code::unknown_id, Message("the spec has no group {group}", as_quoted(inner->group)),
         names.empty() ? "Give the spec its groups first." : suggest(inner->group, names),
         "groups");
}

std::string host_name_stem(std::string_view text) {
  std::string stem = slug_of(text);
  stem.resize(std::min<std::size_t>(stem.size(), 40));
  return stem.ends_with('-') ? stem.substr(0, stem.size() - 1) : stem;
}

std::optional<GroupKey> group_key(std::string_view path) {
  return key_inside("groups.", path);
}

std::string hall_name(const YamlValue& record, std::size_t index) {
  const YamlValue* name = record.find("name");
  return name != nullptr ? host_name_stem(name->text) : fmt::format("hall{}", index + 1);
}

std::string group_name(const YamlValue& record) {
  const YamlValue* name = record.find("name");
  if (name == nullptr) name = record.find("platform");
  return name != nullptr ? host_name_stem(name->text) : "";
}

Settings group_settings(const YamlValue& record) {
  Settings own;
  for (const Key& field : find_key("groups")->fields) {
    if (const YamlValue* value = record.find_path(field.path)) own[field.path] = *value;
  }
  return own;
}

YamlValue group_record(const Settings& own) {
  return in_key_order(own, find_key("groups")->fields);
}

YamlValue spec_document(const Settings& settings) {
  return in_key_order(settings, spec_keys());
}

Location locate(const Settings& settings, const std::string& path) {
  if (const auto exact = settings.find(path); exact != settings.end()) return exact->second.key_at;
  const auto groups = settings.find("groups");
  if (const std::optional<GroupKey> inner = group_key(path); inner && groups != settings.end()) {
    for (const YamlValue& record : groups->second.items) {
      if (group_name(record) != inner->group) continue;
      const Settings own = group_settings(record);
      return own.contains(inner->key) ? own.at(inner->key).key_at : record.at;
    }
  }
  const auto halls = settings.find("site.halls");
  if (const std::optional<GroupKey> inner = hall_key(path); inner && halls != settings.end()) {
    const std::vector<YamlValue>& records = halls->second.items;
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (hall_name(records[i], i) != inner->group) continue;
      const YamlValue* own = records[i].find(inner->key);
      return own != nullptr ? own->key_at : records[i].at;
    }
  }
  const std::string group = path.substr(0, path.find('.')) + ".";
  const auto relative = settings.lower_bound(group);
  if (relative != settings.end() && relative->first.starts_with(group))
    return relative->second.key_at;
  for (const char* key : {"gpus", "nodes", "racks", "platform", "groups"}) {
    if (const auto found = settings.find(key); found != settings.end()) return found->second.key_at;
  }
  return {};
}

}  // namespace railwright
