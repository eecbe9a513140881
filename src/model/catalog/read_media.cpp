// Reads the entries of modules, assemblies and fibres.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "model/catalog/entry_reader.hpp"

namespace railwright {
namespace {

constexpr Measure cable_length{Unit::metres, 0.1, 40000};

CableKind read_kind(Fields& fields, const std::string& key, const std::vector<std::string>& kinds) {
  // Retimed copper (AEC) counts as active copper.
  return parse_enum<CableKind>(kinds[choice_of(fields.require(key), kinds, fields.path_of(key))])
      .value_or(CableKind::acc);
}

Shell read_end(Fields& fields, const std::string& key, int lane_gbps) {
  Fields end(fields.require(key), fields.path_of(key));
  Shell shell{match_key(end.required_text("form")), read_top(end),
              end.whole("lane_gbps", port_speed).value_or(lane_gbps)};
  end.finish();
  return shell;
}

/// NVIDIA's length code: 030 for 30 m, 01A for 1.5 m.
std::string length_code(Millimetres length) {
  return length % metre == 0 ? fmt::format("{:03}", length / metre)
                             : fmt::format("{:02}A", length / metre);
}

std::set<Millimetres> read_lengths(Fields& fields) {
  std::set<Millimetres> lengths;
  for (const double metres : fields.numbers("lengths_m", cable_length))
    lengths.insert(from_metres(metres));
  if (const YamlValue* node = fields.find("made_to_length")) {
    Fields made(*node, fields.path_of("made_to_length"));
    const Millimetres most = from_metres(made.required_number("most_m", cable_length));
    const Millimetres step =
        from_metres(made.required_number("step_m", {Unit::metres, to_metres(most) / 1000, 40000}));
    made.finish();
    for (Millimetres length = step; length <= most; length += step) lengths.insert(length);
  }
  if (lengths.empty())
    fields.reject("lengths_m", "no length can be ordered", "List the lengths, as [1, 2, 3].");
  return lengths;
}

void read_preference(EntryReader& reader) {
  Entry& entry = reader.catalog.entries[reader.id];
  entry.stand_in = reader.fields.flag("stand_in");
  entry.only_when_named = reader.fields.flag("only_when_named");
  entry.since = reader.fields.whole("since", {Unit::count, 1, 2}).value_or(1);
}

std::map<Millimetres, std::string> read_numbers(Fields& fields, const std::string& key) {
  std::map<Millimetres, std::string> numbers;
  const YamlValue* map = fields.find(key);
  if (map == nullptr) return numbers;
  const std::string path = fields.path_of(key);
  const Fields must_be_a_map(*map, path);
  for (const YamlValue& item : map->items)
    numbers[from_metres(parse_quantity(item.key, cable_length, path, item.key_at))] =
        text_of(item, path);
  return numbers;
}

/// Adds the family with one part for each of its lengths.
CableTypeId add_family(EntryReader& reader, CableType cable) {
  Fields& fields = reader.fields;
  const std::string pattern = fields.text("part", reader.entry().id + "-{m}m");
  std::map<Millimetres, std::string> exceptions = read_numbers(fields, "parts");
  std::map<Millimetres, std::string> other_numbers = read_numbers(fields, "numbers");
  read_preference(reader);
  const std::set<Millimetres> lengths = read_lengths(fields);
  if (lengths.size() > 1 && pattern.find("{m}") == std::string::npos &&
      pattern.find("{code}") == std::string::npos) {
    fields.reject("part", "one number cannot stand for several lengths",
                  "Put {m} or {code} where the length goes.");
  }
  // NVIDIA's data centre design guide plans trays with these two diameters.

  cable.diameter_mm = fields.number("diameter_mm", {Unit::number, 0.1, 100})
                          .value_or(is_optical(cable.kind) ? 3 : 9.43);
  const CableTypeId id(reader.catalog.cables.size());
  for (const Millimetres length : lengths) {
    if (length % (metre / 2) != 0 && pattern.find("{code}") != std::string::npos &&
        !exceptions.contains(length)) {
      fields.reject("lengths_m", Message("{length_m} has no length code", as_metres(length)),
                    "Use whole or half metres, or give its number under 'parts'.");
    }
    const std::string by_pattern = replace_all(
        replace_all(pattern, "{m}", decimal(to_metres(length))), "{code}", length_code(length));
    const std::string number = exceptions.contains(length) ? exceptions[length] : by_pattern;
    const PartId part = reader.add_part(number, reader.entry().name + ", " + metre_text(length),
                                        is_fibre(cable.kind) ? Category::fibre : Category::cable);
    reader.catalog.parts[part].length = length;
    reader.catalog.parts[part].cable = id;
    cable.lengths.push_back(part);
    if (other_numbers.contains(length))
      reader.catalog.part_numbers.emplace(lower(other_numbers[length]), part);
    // A pack that was written before the number was known has the ID in its place.
    if (fields.find("part") == nullptr) reader.catalog.part_numbers.emplace(by_pattern, part);
  }
  return reader.catalog.cables.add(std::move(cable));
}

}  // namespace

ModuleId read_module(EntryReader& reader) {
  Fields& fields = reader.fields;
  Module module{.entry = reader.id, .part = reader.add_sole_part(Category::module)};
  module.optical_gbps = fields.required_whole("optical_gbps", port_speed);
  module.shell = {match_key(fields.required_text("form")), read_top(fields),
                  fields.whole("lane_gbps", port_speed).value_or(module.optical_gbps)};
  module.protocols = read_protocols(fields);
  module.fibre = read_kind(fields, "fibre", {"mmf", "smf"});
  module.connector = match_key(fields.required_text("connector"));
  module.connectors = fields.whole("connectors", {Unit::count, 1, 8}).value_or(1);
  module.lanes = fields.required_whole("lanes", {Unit::count, 1, 16});
  module.reduced_gbps = fields.whole("reduced_gbps", port_speed).value_or(0);
  module.reach = from_metres(fields.required_number("reach_m", cable_length));
  module.loss_budget_db = fields.number("loss_budget_db", {Unit::number, 0, 50});
  module.max_power = read_power(fields, "max_w");
  module.typical_power = read_power(fields, "typical_w");
  module.built_in = fields.flag("built_in");
  read_preference(reader);
  return reader.catalog.parts[module.part].module = reader.catalog.modules.add(module);
}

CableTypeId read_assembly(EntryReader& reader) {
  Fields& fields = reader.fields;
  CableType cable{.entry = reader.id,
                  .kind = read_kind(fields, "kind", {"cat", "dac", "acc", "aec", "aoc"})};
  const int lane_gbps = fields.required_whole("lane_gbps", port_speed);
  cable.head = read_end(fields, "head", lane_gbps);
  cable.tail = read_end(fields, "tail", lane_gbps);
  cable.legs = fields.whole("legs", {Unit::count, 1, 8}).value_or(1);
  cable.links = fields.whole("links", {Unit::count, 1, 8}).value_or(cable.legs);
  if (cable.legs > 1 && cable.links != cable.legs) {
    fields.reject("links", "each leg of a splitter carries one link", "Remove 'links'.");
  }
  cable.gbps = fields.required_whole("gbps", port_speed);
  cable.protocols = read_protocols(fields);
  cable.end_power = read_power(fields, "end_w");
  const bool passive = cable.kind == CableKind::dac || cable.kind == CableKind::cat;
  if (passive && !cable.end_power) cable.end_power = 0;
  return add_family(reader, cable);
}

CableTypeId read_fibre(EntryReader& reader) {
  Fields& fields = reader.fields;
  CableType cable{.entry = reader.id, .kind = read_kind(fields, "kind", {"mmf", "smf"})};
  cable.head.form = match_key(fields.required_text("connector"));
  cable.tail.form = match_key(fields.text("tail_connector", cable.head.form));
  cable.legs = fields.whole("legs", {Unit::count, 1, 8}).value_or(1);
  const std::optional<int> trunk_links = fields.whole("trunk_links", {Unit::count, 2, 96});
  if (trunk_links && cable.legs > 1)
    fields.reject("legs", "a trunk is no splitter", "Remove 'legs'.");
  cable.trunk = trunk_links.has_value();
  cable.links = trunk_links.value_or(cable.legs);
  cable.protocols = {true, true};
  return add_family(reader, cable);
}

}  // namespace railwright
