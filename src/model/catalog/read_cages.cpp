// Reads a device's cages.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/catalog/entry_reader.hpp"

namespace railwright {
namespace {

constexpr int max_cages = 1024;

/// Cage names stand inside labels and lists, so they keep to a plain alphabet.
void require_plain_name(Fields& fields, const std::string& key, const std::string& name) {
  if (name.size() > 32 || lower(name).find_first_not_of(
                              "abcdefghijklmnopqrstuvwxyz0123456789-_/.") != std::string::npos) {
    fields.reject(key, Message("{given} is not a usable cage name", as_quoted(name)),
                  "Use up to 32 letters, digits, '-', '_', '.' or '/'.");
  }
}

void add_bank(DeviceModel& model, const std::vector<Cage>& cages) {
  if (cages.empty()) return;
  model.banks.push_back({static_cast<int>(model.cages.size()), static_cast<int>(cages.size()),
                         cages.front().type, cages.front().use});
  model.cages.insert(model.cages.end(), cages.begin(), cages.end());
}

void read_bank(EntryReader& reader, const YamlValue& node, DeviceModel& model) {
  Fields fields(node, reader.fields.path_of("cages." + node.key));
  const bool is_switch = reader.entry().section == Section::switches;
  if (!is_switch) fields.require("use");
  Cage cage{.type = reader.cage_type(fields), .use = read_enum(fields, "use", Use::any)};
  const bool faces = cage.use == Use::any || cage.use == Use::down || cage.use == Use::up;
  if (is_switch ? is_data_port(cage.use) : faces) {
    fields.reject("use",
                  Message("'{use}' is for a {}", name_of(cage.use), is_switch ? "host" : "switch"),
                  is_switch ? "Use any, down, up, manager, oob or unused."
                            : "Use compute, storage, inband, oob, manager or unused.");
  }
  cage.adapters =
      fields.whole("adapters", {Unit::count, 1, cage.use == Use::compute ? 8.0 : 1.0}).value_or(1);
  cage.adapter = fields.text("adapter");

  std::vector<Cage> cages;
  for (const std::string& name : fields.texts("names")) {
    require_plain_name(fields, "names", name);
    cages.emplace_back(cage).name = name;
  }
  int number = 0;
  for (const Cage& earlier : model.cages) number = std::max(number, earlier.number);
  const Measure how_many{Unit::count, 0, max_cages};
  const int count = cages.empty() ? fields.required_whole("count", how_many) : 0;
  for (int i = 1; i <= count; ++i) {
    Cage& added = cages.emplace_back(cage);
    added.number = is_switch ? number + i : 0;
    added.name =
        is_switch ? std::to_string(added.number) : fmt::format("{}{}", match_key(node.key), i);
  }
  fields.finish();
  add_bank(model, cages);
}

void read_port_map(Fields& fields, DeviceModel& model) {
  const YamlValue* map = fields.find("port_map");
  if (map == nullptr) return;
  const Fields must_be_a_map(*map, fields.path_of("port_map"));
  for (const YamlValue& item : map->items) {
    if (item.is(YamlValue::Kind::null)) continue;
    Fields port(item, fields.path_of("port_map." + item.key));
    model.port_map[item.key] = {port.whole("gpu", {Unit::count, 0, 255}), port.text("pci"),
                                port.text("rdma")};
    port.finish();
  }
}

}  // namespace

void read_cages(EntryReader& reader, DeviceModel& model) {
  Fields& fields = reader.fields;
  if (const YamlValue* groups = fields.find("cages")) {
    const Fields must_be_a_map(*groups, fields.path_of("cages"));
    for (const YamlValue& group : groups->items) {
      if (!group.is(YamlValue::Kind::null)) read_bank(reader, group, model);
    }
  }
  std::vector<Cage> management;
  for (const std::string& name : fields.texts("management_ports")) {
    require_plain_name(fields, "management_ports", name);
    management.push_back({.name = name, .type = reader.catalog.management_cage(), .use = Use::oob});
  }
  add_bank(model, management);

  std::set<std::string> names;
  for (Cage& cage : model.cages) {
    cage.maker = reader.id;
    if (!names.insert(lower(cage.name)).second) {
      fields.reject("cages", Message("two cages are named {cage}", as_quoted(cage.name)),
                    "Give each cage its own name.");
    }
  }
  if (model.cages.size() > max_cages + 16)
    fields.reject("cages", "there are over 1,040", "List fewer.");
  read_port_map(fields, model);
}

}  // namespace railwright
