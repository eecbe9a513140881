// The catalog: all the hardware and rules that a design can use.

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/catalog/entries.hpp"
#include "model/catalog/hardware.hpp"
#include "model/catalog/switch_image.hpp"
#include "model/catalog/training.hpp"

namespace railwright {

/// Hardware and reference architectures, typed. Tables are in order of preference.
struct Catalog {
  std::map<std::string, Source> sources;
  Table<Entry> entries;
  Table<Part> parts;
  Table<CageType> cage_types;
  Table<DeviceModel> models;  ///< Platforms, switches, devices, arrays, PDUs, CDUs and panels.
  Table<RackModel> racks;
  Table<Adapter> adapters;
  Table<Module> modules;
  Table<CableType> cables;  ///< Assemblies and fibres.
  Table<CordType> cords;
  Table<System> systems;
  Table<SwitchImage> images;
  Table<Licence> licences;
  Table<Level> levels;
  Table<Reference> references;
  Table<Collectives> collectives;
  Table<Transformer> transformers;  ///< The section `models`.
  Table<TrainingConstants> training;
  Table<FailureRates> failures;
  std::unordered_map<std::string, PartId> part_numbers;  ///< By lower-case number.

  /// The entry with this ID, name, alias or ordering number, in any letter case and punctuation,
  /// in one of `sections` (all, if there are none). Unset if there is no such entry.
  [[nodiscard]] EntryId find(std::string_view name,
                             const std::vector<Section>& sections = {}) const;

  /// As find, but refuses an unknown name, giving the nearest and blaming `path`.
  [[nodiscard]] EntryId require(std::string_view name, const std::vector<Section>& sections,
                                const std::string& path = {}, const Location& where = {}) const;

  /// The device model with this ID. Refuses if there is none.
  [[nodiscard]] ModelId model(std::string_view id) const;

  [[nodiscard]] PartId find_part(std::string_view number) const;

  /// What that system is on that switch: the image that names the switch, or else one that names
  /// none. Null if no configuration can be written for it.
  [[nodiscard]] const SwitchImage* image_for(ModelId model, SystemId system) const;

  /// The cord that is bought for such an outlet.
  [[nodiscard]] const CordType& cord_for(Outlet outlet) const;

  /// The row of this type of cage, which is added if it is new.
  CageTypeId intern(const CageType& type);
  /// The type of a management port: 1 Gb/s on twisted pair.
  CageTypeId management_cage() { return intern({.forms = {"rj45"}, .modes = {{1, 1}}}); }

  /// The entry's row in the table of its section.
  template <typename Row>
  [[nodiscard]] Id<Row> row_of(EntryId entry) const {
    return Id<Row>(entries[entry].row);
  }

  [[nodiscard]] const Entry& entry_of(ModelId id) const { return entries[models[id].entry]; }
  [[nodiscard]] const std::string& id_of(ModelId id) const { return entry_of(id).id; }
  [[nodiscard]] const std::string& id_of(SystemId id) const {
    return entries[systems[id].entry].id;
  }
  [[nodiscard]] const CageType& type_of(const Cage& cage) const { return cage_types[cage.type]; }
};

/// The sections whose entries are rows of Catalog::models.
const std::vector<Section>& device_sections();

/// Types the built-in catalog with the user's catalog files laid over it. Refuses bad entries.
///
/// A pack's catalog file also has the devices that its spec describes in place. They are skipped,
/// since resolving the spec makes them anew, unless `keep_derived` is set.
Catalog load_catalog(const std::vector<YamlValue>& user_files = {}, bool keep_derived = false);

/// Marks a pack's catalog file as whole: an entry with a name and a source then replaces the
/// built-in one, and takes none of the facts that a later release has added to that.
YamlValue as_whole_catalog(YamlValue file);

/// Adds those entries of a catalog file whose IDs the catalog lacks. Refuses a bad file.
void add_new_entries(Catalog& catalog, const YamlValue& file);

/// Types one more entry. Refuses if it is bad.
EntryId add_entry(Catalog& catalog, Entry entry);

/// On feeds of one phase, every PDU is wired with one.
void wire_pdus_for(Catalog& catalog, int feed_phases);

/// The optics of a co-packaged cage; null for any other.
const Module* built_in_optics(const Catalog& catalog, const CageType& cage);

}  // namespace railwright
