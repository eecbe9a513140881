// Builds the catalog from its entries, and looks names up.

#include "model/catalog/catalog.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "model/catalog/entry_reader.hpp"
#include "model/catalog/templates.hpp"

namespace railwright {
namespace {

bool is_among(Section section, const std::vector<Section>& sections) {
  return sections.empty() || std::ranges::count(sections, section) > 0;
}

/// Refuses a name that one entry gives for another, if there is no such entry.
void check_references(const Catalog& catalog, const Entry& entry) {
  const auto check = [&](const YamlValue* value, const std::string& key,
                         const std::vector<Section>& in) {
    if (value == nullptr || value->is(YamlValue::Kind::null)) return;
    for (const YamlValue* name : elements_of(*value)) {
      const std::string path = fmt::format("{}.{}.{}", name_of(entry.section), entry.id, key);
      static_cast<void>(catalog.require(name->text, in, path, name->at));
    }
  };
  check(entry.facts->find("dc_variant"), "dc_variant", {entry.section});
  check(entry.facts->find("systems"), "systems", {Section::systems});
  check(entry.facts->find("switches"), "switches", {Section::switches});
  check(entry.facts->find("licence"), "licence", {Section::licences});
  check(entry.facts->find("companion"), "companion", {Section::arrays});
  check(entry.facts->find("smaller"), "smaller", {Section::arrays});
  check(entry.facts->find("manager_appliance"), "manager_appliance", {Section::devices});
  const YamlValue* system = entry.facts->find("rack_system");
  if (const YamlValue* contents = system != nullptr ? system->find("contents") : nullptr) {
    for (const YamlValue& item : contents->items) {
      const YamlValue* model = item.find("model");
      if (model != nullptr && model->text != "self")
        check(model, "rack_system.contents", device_sections());
    }
  }
}

Catalog typed_catalog(const std::vector<YamlValue>& user_files, bool keep_derived) {
  Diagnostics diagnostics;
  EntrySet set = builtin_entries();
  set.keeps_derived = keep_derived;
  for (const YamlValue& file : user_files) {
    collect(diagnostics, [&] { merge_catalog(set, file, true, diagnostics); });
  }
  // Derived entries stand last and are nobody's file, as when a spec adds them.
  for (Entry& entry : std::ranges::stable_partition(set.entries, [](const Entry& other) {
         return other.facts->find("from_spec") == nullptr;
       }))
    entry.from_user = entry.added = false;

  Catalog catalog;
  catalog.sources = std::move(set.sources);
  for (Entry& entry : set.entries) {
    try {
      add_entry(catalog, std::move(entry));
    } catch (const Refusal& refusal) {
      for (const Diagnostic& error : refusal.diagnostics()) diagnostics.add(error);
      const EntryId failed(catalog.entries.size() - 1);
      for (const Diagnostic& error : errors_in(catalog.entries[failed])) diagnostics.add(error);
    }
  }
  for (const Entry& entry : catalog.entries)
    collect(diagnostics, [&] { check_references(catalog, entry); });
  diagnostics.stop_on_errors();
  return catalog;
}

}  // namespace

const Mode* CageType::mode(int ports, int gbps) const {
  const auto found = std::ranges::find_if(
      modes, [&](const Mode& m) { return m.ports == ports && m.gbps == gbps; });
  return found != modes.end() ? &*found : nullptr;
}

bool CageType::runs(int ports, int gbps, Protocol protocol) const {
  const Mode* found = mode(ports, gbps);
  return found != nullptr && found->protocols.has(protocol);
}

const std::vector<Section>& device_sections() {
  static const std::vector sections{Section::platforms, Section::switches, Section::devices,
                                    Section::arrays,    Section::pdus,     Section::cdus,
                                    Section::panels};
  return sections;
}

EntryId Catalog::find(std::string_view name, const std::vector<Section>& sections) const {
  for (const EntryId id : entries.ids()) {
    if (entries[id].id == name && is_among(entries[id].section, sections)) return id;
  }
  const std::string wanted = match_key(name);
  if (wanted.empty()) return {};
  EntryId by_other_name;
  for (const EntryId id : entries.ids()) {
    const Entry& entry = entries[id];
    if (!is_among(entry.section, sections)) continue;
    const std::string folded = match_key(entry.id);
    if (folded == wanted) return id;
    const bool matches =
        match_key(entry.name) == wanted || match_key(entry.vendor) + folded == wanted ||
        std::ranges::any_of(entry.aliases,
                            [&](const std::string& a) { return match_key(a) == wanted; });
    if (matches && !by_other_name) by_other_name = id;
  }
  // An ordering number outranks an alias, which an older catalog file may have wrong.
  const PartId part = find_part(name);
  return part && is_among(entries[parts[part].entry].section, sections) ? parts[part].entry
                                                                        : by_other_name;
}

EntryId Catalog::require(std::string_view name, const std::vector<Section>& sections,
                         const std::string& path, const Location& where) const {
  if (const EntryId id = find(name, sections)) return id;
  std::vector<std::string> known;
  for (const Entry& entry : entries) {
    if (is_among(entry.section, sections)) known.push_back(entry.id);
  }
  refuse(
      Code::unknown_id,
      Message("{}{given} is not among the catalog's {}",
              path.empty() ? "" : Message("{key}: ", path), as_quoted(name),
              sections.size() == 1 ? Message("{section}", name_of(sections.front())) : "entries"),
      suggest(name, known) + " 'railwright catalog' lists them all.", path, where);
}

ModelId Catalog::model(std::string_view id) const {
  return row_of<DeviceModel>(require(id, device_sections()));
}

PartId Catalog::find_part(std::string_view number) const {
  const auto found = part_numbers.find(lower(trim(number)));
  return found != part_numbers.end() ? found->second : PartId();
}

const SwitchImage* Catalog::image_for(ModelId model, SystemId system) const {
  if (!system) return nullptr;
  const SwitchImage* general = nullptr;
  for (const SwitchImage& image : images) {
    if (std::ranges::count(image.systems, id_of(system)) == 0) continue;
    if (std::ranges::count(image.switches, id_of(model)) > 0) return &image;
    if (image.switches.empty() && general == nullptr) general = &image;
  }
  return general;
}

const CordType& Catalog::cord_for(Outlet outlet) const {
  const auto found = std::ranges::find(cords, outlet, &CordType::outlet);
  if (found == cords.end())
    refuse(Code::missing_key,
           Message("the catalog has no cord for a {outlet} outlet", name_of(outlet)),
           "Add one under 'cords'.");
  return *found;
}

CageTypeId Catalog::intern(const CageType& type) {
  for (const CageTypeId known : cage_types.ids()) {
    if (cage_types[known] == type) return known;
  }
  return cage_types.add(type);
}

EntryId add_entry(Catalog& catalog, Entry entry) {
  const EntryId id = catalog.entries.add(std::move(entry));
  EntryReader reader(catalog, id);
  const std::uint32_t row = [&] {
    switch (catalog.entries[id].section) {
      case Section::racks:
        return read_rack(reader).index();
      case Section::adapters:
        return read_adapter(reader).index();
      case Section::modules:
        return read_module(reader).index();
      case Section::cables:
        return read_assembly(reader).index();
      case Section::fibres:
        return read_fibre(reader).index();
      case Section::cords:
        return read_cord(reader).index();
      case Section::systems:
        return read_system(reader).index();
      case Section::images:
        return read_image(reader).index();
      case Section::licences:
        return read_licence(reader).index();
      case Section::levels:
        return read_level(reader).index();
      case Section::references:
        return read_reference(reader).index();
      case Section::collectives:
        return read_collectives(reader).index();
      case Section::models:
        return read_transformer(reader).index();
      case Section::training:
        return read_training_constants(reader).index();
      case Section::failures:
        return read_failure_rates(reader).index();
      default:
        return read_device(reader).index();
    }
  }();
  reader.fields.finish();
  catalog.entries[id].row = row;
  return id;
}

Catalog load_catalog(const std::vector<YamlValue>& user_files, bool keep_derived) {
  if (!user_files.empty()) return typed_catalog(user_files, keep_derived);
  static const auto* const builtin = new Catalog(typed_catalog({}, false));  // Outlives main.
  return *builtin;
}

void add_new_entries(Catalog& catalog, const YamlValue& file) {
  const Catalog with_file = load_catalog({file});
  catalog.sources.insert(with_file.sources.begin(), with_file.sources.end());
  for (const Entry& entry : with_file.entries) {
    if (std::ranges::count(catalog.entries, entry.id, &Entry::id) == 0) add_entry(catalog, entry);
  }
}

const Module* built_in_optics(const Catalog& catalog, const CageType& cage) {
  if (!cage.co_packaged) return nullptr;
  const auto found = std::ranges::find_if(catalog.modules, [&](const Module& module) {
    return module.built_in && std::ranges::count(cage.forms, module.shell.form) > 0;
  });
  return found != catalog.modules.end() ? &*found : nullptr;
}

void wire_pdus_for(Catalog& catalog, int feed_phases) {
  for (DeviceModel& model : catalog.models)
    model.pdu.phases = std::min(model.pdu.phases, feed_phases);
}

YamlValue as_whole_catalog(YamlValue file) {
  if (file.is(YamlValue::Kind::map)) file.set("whole", YamlValue::scalar("true"));
  return file;
}

}  // namespace railwright
