// A spec as the user gave it.

#pragma once

#include <map>
#include <optional>
#include <string>

#include "design/spec/keys.hpp"
#include "support/files/yaml_value.hpp"

namespace railwright {

/// What the user gave, by dotted key. Numbers are in their key's unit and choices in their one
/// spelling; catalog IDs are still as typed.
using Settings = std::map<std::string, YamlValue>;

inline bool gives_size(const Settings::value_type& setting) {
  return setting.first == "gpus" || setting.first == "nodes" || setting.first == "racks";
}

/// Reads a spec document. Refuses with every unknown key, duplicate and bad value that it finds.
Settings read_settings(const YamlValue& document);

/// Applies one `key=value` from the command line. A size replaces any other, and null removes.
/// `groups.NAME.key` is a key of one group, and `site.halls.NAME.key` of one hall.
void override_setting(Settings& settings, const std::string& key, const std::string& yaml_value);

/// A value in its canonical form. Refuses a bad one, blaming `path`.
YamlValue normalise(const Key& key, const YamlValue& value, const std::string& path);

/// The number in a canonical value.
double number_in(const YamlValue& value);

/// The default of a key, as the table of keys has it.
double default_number(std::string_view path);

/// The settings as a spec document, in the order of the key table.
YamlValue spec_document(const Settings& settings);

/// Where the spec gives `path`; failing that, its nearest relative; failing that, the size.
Location locate(const Settings& settings, const std::string& path);

/// "CPU nodes" as "cpu-nodes": what a host name may hold.
std::string host_name_stem(std::string_view text);

/// The parts of a path such as `groups.train.compute.switch`.
struct GroupKey {
  std::string group;
  std::string key;
};
/// Empty for a path that is not inside a group.
std::optional<GroupKey> group_key(std::string_view path);

/// The name of the n-th item of `site.halls`; empty if it has one that cannot be used.
std::string hall_name(const YamlValue& record, std::size_t index);

/// The name of an item of `groups`; empty if it has none that can be used.
std::string group_name(const YamlValue& record);
/// Such an item by dotted key, and back.
Settings group_settings(const YamlValue& record);
YamlValue group_record(const Settings& own);

}  // namespace railwright
