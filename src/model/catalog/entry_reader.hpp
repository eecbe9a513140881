// What the readers of catalog entries share.

#pragma once

#include <optional>
#include <string>

#include "model/catalog/catalog.hpp"
#include "support/files/fields.hpp"

namespace railwright {

/// The state of typing one entry, and the keys that several sections share.
struct EntryReader {
  /// Reads the keys that every entry has.
  EntryReader(Catalog& into, EntryId entry_id);

  /// Registers an orderable part of this entry. Refuses a number that is taken.
  PartId add_part(const std::string& number, const std::string& description, Category category);

  /// The entry's one part: its `part`, or its ID.
  PartId add_sole_part(Category category);

  /// Reads the keys that say what fits a cage.
  CageTypeId cage_type(Fields& from);

  [[nodiscard]] const Entry& entry() const { return catalog.entries[id]; }

  Catalog& catalog;
  EntryId id;
  Fields fields;
};

constexpr Measure port_speed{Unit::gbps, 1, 6400};

std::optional<Milliwatts> read_power(Fields& fields, const std::string& key);
std::optional<Grams> read_weight(Fields& fields, const std::string& key);
Protocols read_protocols(Fields& fields);
/// "finned", "flat" or empty.
std::string read_top(Fields& fields);
std::vector<DefaultRule> read_defaults(Fields& fields);

/// The value of an enumeration under `key`, or `fallback`.
template <typename Enum>
Enum read_enum(Fields& fields, const std::string& key, Enum fallback) {
  return static_cast<Enum>(fields.choice(key, names_of<Enum>()).value_or(index_of(fallback)));
}

// One reader for each section. Each adds a row to the catalog.
ModelId read_device(EntryReader& reader);
RackModelId read_rack(EntryReader& reader);
AdapterId read_adapter(EntryReader& reader);
ModuleId read_module(EntryReader& reader);
CableTypeId read_assembly(EntryReader& reader);
CableTypeId read_fibre(EntryReader& reader);
Id<CordType> read_cord(EntryReader& reader);
SystemId read_system(EntryReader& reader);
Id<SwitchImage> read_image(EntryReader& reader);
Id<Licence> read_licence(EntryReader& reader);
Id<Level> read_level(EntryReader& reader);
Id<Reference> read_reference(EntryReader& reader);
Id<Collectives> read_collectives(EntryReader& reader);
Id<Transformer> read_transformer(EntryReader& reader);
Id<TrainingConstants> read_training_constants(EntryReader& reader);
Id<FailureRates> read_failure_rates(EntryReader& reader);

/// The part of read_device that concerns cages and ports.
void read_cages(EntryReader& reader, DeviceModel& model);

/// The part of read_device that only a platform has.
void read_platform(EntryReader& reader, DeviceModel& model);

/// The size keys that a cabinet and a rack system share.
RackModel read_footprint(EntryReader& reader, Fields& fields);

}  // namespace railwright
