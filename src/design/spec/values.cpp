// Takes each value from the user, the reference or the default, and records which.

#include "design/spec/values.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "support/files/fields.hpp"

namespace railwright {
namespace {

const Key& rule_key(const YamlValue& item) {
  if (const Key* key = find_key(item.key)) return *key;
  std::vector<std::string> known;
  for (const Key& key : spec_keys()) known.push_back(key.path);
  refuse(Code::unknown_key,
         Message("a default names the unknown spec key {key}", as_quoted(item.key)),
         suggest(item.key, known), item.key, item.key_at);
}

std::string shown_value(const Key& key, const YamlValue& value) {
  if (key.type != KeyType::number) return value.inline_text();
  const Unit unit = key.measure.unit;
  if (unit == Unit::ratio) return ratio_text(number_in(value));
  const bool joined = symbol_of(unit).empty() || unit == Unit::percent || unit == Unit::rack_units;
  return fmt::format("{}{}{}", decimal(number_in(value)), joined ? "" : " ", symbol_of(unit));
}

}  // namespace

Values::Values(const Settings& settings, Catalog& from)
    : catalog(from), given_(settings), resolved_(settings) {
  Diagnostics diagnostics;
  for (auto& setting : resolved_) {
    collect(diagnostics,
            [&] { look_up_ids(*find_key(setting.first), setting.second, setting.first); });
  }
  diagnostics.stop_on_errors();
}

bool Values::any_given(const std::string& prefix, std::initializer_list<const char*> names) const {
  return std::ranges::any_of(names, [&](const char* name) { return given(prefix + name); });
}

void Values::look_up_ids(const Key& key, YamlValue& value, const std::string& path) const {
  if (value.is(YamlValue::Kind::list)) {
    for (YamlValue& item : value.items) look_up_ids(key, item, path);
  } else if (value.is(YamlValue::Kind::map)) {
    for (const Key& field : key.fields) {
      if (YamlValue* inner = value.find(field.path))
        look_up_ids(field, *inner, path + "." + field.path);
    }
  } else if (std::ranges::count(key.choices, lower(value.text)) > 0) {
    value.text = lower(value.text);
  } else if (!key.sections.empty()) {
    value.text = catalog.entries[catalog.require(value.text, key.sections, path, value.at)].id;
  }
}

void Values::use_rules_of(ModelId platform, Count nodes) {
  const DeviceModel& node = catalog.models[platform];
  family_ = node.platform.family;
  nodes_ = nodes;
  rule_sets_ = {{node.defaults, "the default for " + catalog.id_of(platform)}};
  const auto rules_of = [&](const std::string& id) {
    return catalog.references[catalog.row_of<Reference>(catalog.require(id, {Section::references}))]
        .defaults;
  };
  const std::string reference = text("reference");
  if (reference != "none") {
    rule_sets_.insert(rule_sets_.begin(),
                      {rules_of(reference), "the default of the " + reference + " reference"});
  }
  rule_sets_.push_back({rules_of("none"), "the general default"});
  // Looking for its rules is no use of the key.
  if (const auto named = resolved_.find("compute.switch"); named != resolved_.end()) {
    if (const EntryId leaf = catalog.find(named->second.text, {Section::switches})) {
      rule_sets_.insert(rule_sets_.begin(),
                        {catalog.models[catalog.row_of<DeviceModel>(leaf)].defaults,
                         "what goes with " + catalog.entries[leaf].id});
    }
  }
  for (const RuleSet& set : rule_sets_) {
    for (const DefaultRule& rule : set.rules) std::ranges::for_each(rule.set.items, rule_key);
  }
}

bool Values::holds(const YamlValue& conditions) {
  return std::ranges::all_of(conditions.items, [&](const YamlValue& condition) {
    if (condition.key == "min_nodes" || condition.key == "max_nodes") {
      const auto bound =
          static_cast<Count>(number_of(condition, {Unit::count, 0, 1e9}, condition.key));
      return condition.key == "min_nodes" ? nodes_ >= bound : nodes_ <= bound;
    }
    if (condition.key == "given") {
      return std::ranges::any_of(elements_of(condition),
                                 [&](const YamlValue* key) { return given(key->text); });
    }
    const std::string actual = condition.key == "family" ? family_ : text(rule_key(condition).path);
    return std::ranges::any_of(elements_of(condition), [&](const YamlValue* option) {
      return !actual.empty() && match_key(option->text) == match_key(actual);
    });
  });
}

const YamlValue& Values::take(const Key& key, const YamlValue& value, const std::string& why) {
  YamlValue canonical = normalise(key, value, key.path);
  look_up_ids(key, canonical, key.path);
  reasons_[key.path] = why;
  return resolved_[key.path] = std::move(canonical);
}

const YamlValue* Values::find(const std::string& path) {
  if (given(path)) asked_.insert(path);
  if (const auto known = resolved_.find(path); known != resolved_.end()) return &known->second;
  const Key& key = *find_key(path);
  // A rule whose condition depends on the key that it sets does not hold.
  if (!in_progress_.insert(path).second) return nullptr;
  const YamlValue* result = [&]() -> const YamlValue* {
    for (const RuleSet& set : rule_sets_) {
      for (const DefaultRule& rule : set.rules) {
        const YamlValue* value = rule.set.find(path);
        if (value != nullptr && holds(rule.when)) return &take(key, *value, set.why);
      }
    }
    return key.fallback.empty() ? nullptr : &take(key, YamlValue::scalar(key.fallback), key.why);
  }();
  in_progress_.erase(path);
  return result;
}

const YamlValue& Values::assume(const std::string& path, const std::string& value) {
  if (const YamlValue* known = find(path)) return *known;
  const Key& key = *find_key(path);
  return take(key, YamlValue::scalar(value), key.why);
}

void Values::amend(const std::string& path, const std::string& value, const std::string& why) {
  if (!given(path)) take(*find_key(path), YamlValue::scalar(value), why);
}

std::optional<double> Values::number(const std::string& path) {
  const YamlValue* value = find(path);
  return value != nullptr ? std::optional(number_in(*value)) : std::nullopt;
}

std::optional<int> Values::whole(const std::string& path) {
  const std::optional<double> value = number(path);
  return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

std::optional<Millimetres> Values::length(const std::string& path) {
  const std::optional<double> value = number(path);
  return value ? std::optional(from_metres(*value)) : std::nullopt;
}

std::string Values::text(const std::string& path) {
  const YamlValue* value = find(path);
  return value != nullptr ? value->text : "";
}

EntryId Values::entry(const std::string& path) {
  return catalog.find(text(path), find_key(path)->sections);
}

std::vector<EntryId> Values::entries(const std::string& path) {
  std::vector<EntryId> ids;
  if (const YamlValue* list = find(path)) {
    for (const YamlValue& item : list->items) {
      const EntryId id = catalog.find(item.text);
      if (std::ranges::count(ids, id) == 0) ids.push_back(id);
    }
  }
  return ids;
}

std::size_t Values::choice_index(const std::string& path) {
  const std::vector<std::string>& choices = find_key(path)->choices;
  return static_cast<std::size_t>(std::ranges::find(choices, text(path)) - choices.begin());
}

void Values::reject(Code code, const std::string& path, const Message& message,
                    const Fix& fix) const {
  refuse(code, message, fix, path, locate(given_, path));
}

std::vector<std::string> Values::unread() const {
  std::vector<std::string> paths;
  for (const auto& setting : given_) {
    if (!asked_.contains(setting.first)) paths.push_back(setting.first);
  }
  for (std::size_t i = 0; given("site.halls") && i < given_.at("site.halls").items.size(); ++i) {
    const YamlValue& record = given_.at("site.halls").items[i];
    for (const YamlValue& item : record.items) {
      const std::string path = "site.halls." + hall_name(record, i) + "." + item.key;
      if (!asked_.contains(path)) paths.push_back(path);
    }
  }
  if (!given("groups")) return paths;
  for (const YamlValue& record : given_.at("groups").items) {
    for (const auto& setting : group_settings(record)) {
      const std::string path = "groups." + group_name(record) + "." + setting.first;
      if (!asked_.contains(path)) paths.push_back(path);
    }
  }
  return paths;
}

Assumption Values::assumption(const std::string& path) const {
  return {path, shown_value(*find_key(path), resolved_.at(path)), reasons_.at(path)};
}

void Values::hand_over(Spec& spec) {
  for (const Key& key : spec_keys()) {
    if (reasons_.contains(key.path)) spec.assumptions.push_back(assumption(key.path));
  }
  std::ranges::move(item_assumptions_, std::back_inserter(spec.assumptions));
  spec.given = std::move(given_);
  spec.resolved = std::move(resolved_);
}

ModelId derive_model(Catalog& catalog, EntryId base, const std::string& id, YamlValue changes) {
  if (const auto taken = std::ranges::find(catalog.entries, id, &Entry::id);
      taken != catalog.entries.end()) {
    if (taken->facts->find("from_spec") != nullptr) return ModelId(taken->row);
    refuse(Code::duplicate_key,
           Message("the ID {id} is needed for a device that the spec describes", as_quoted(id)),
           "Give the catalog entry another ID.", {}, taken->facts->key_at);
  }
  changes.set("from_spec", YamlValue::scalar("true"));
  attribute(changes, "user");
  Entry entry{.id = id,
              .section = catalog.entries[base].section,
              .facts = std::make_shared<const YamlValue>(
                  extend_facts(*catalog.entries[base].facts, changes))};
  return catalog.row_of<DeviceModel>(add_entry(catalog, std::move(entry)));
}

}  // namespace railwright
