// Catalog entries as documents, with the source of each fact.

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/catalog/vocabulary.hpp"
#include "support/files/yaml_value.hpp"

namespace railwright {

enum class Section : std::uint8_t {
  platforms,
  switches,
  devices,
  arrays,
  pdus,
  cdus,
  panels,
  cords,
  racks,
  adapters,
  modules,
  cables,
  fibres,
  systems,
  licences,
  levels,
  references,
  collectives,
  images,
  models,
  training,
  failures,
};
template <>
const std::vector<std::string>& names_of<Section>();

struct Source {
  Grade grade = Grade::user;
  std::string title;
  std::string url;
};

/// A catalog entry as written, after `extends` and overrides. Each value carries its source.
struct Entry {
  std::string id;
  Section section = Section::devices;
  /// Never null. Every design has a copy of the catalog, and the copies share these.
  std::shared_ptr<const YamlValue> facts = std::make_shared<const YamlValue>();
  bool from_user = false;  ///< A user's file added or changed it.
  bool added = false;      ///< Its ID is not built in.

  // Set when the entry is typed.
  std::uint32_t row = 0;  ///< In the catalog's table for its section.
  std::string name;
  std::string vendor;
  std::vector<std::string> aliases;
  std::string caution;    ///< What whoever buys it must be warned of.
  std::string withdrawn;  ///< What is known of its end of sale.
  // Of a module, cable or fibre: when it is chosen.
  bool stand_in = false;         ///< Only where the maker of the port has none of its own.
  bool only_when_named = false;  ///< Only where a spec lists it under `parts`.
  int since = 1;                 ///< The first `cabling.rules` that may choose it.

  /// A pattern for the switches that a spec describes by their ports. It is offered to nobody.
  [[nodiscard]] bool is_what_if() const { return id.starts_with("what-if-"); }
};

/// One fact with one source: a top-level key, or a part of one whose parts have several sources.
struct Fact {
  std::string path;
  std::string value;
  std::string source;
};

/// Catalog files laid over one another, not yet typed.
struct EntrySet {
  std::map<std::string, Source> sources;
  bool keeps_derived = false;  ///< Whether it takes the entries that a spec describes in place.
  std::vector<Entry> entries;  ///< In order of preference: the user's own come first.
};

/// The built-in catalog. Parsed once.
const EntrySet& builtin_entries();

/// Lays a catalog file over `set`: new IDs are added, and known IDs are changed key by key.
void merge_catalog(EntrySet& set, const YamlValue& document, bool from_user,
                   Diagnostics& diagnostics);

/// `facts` laid over a copy of `base`, without the keys that identify the base itself.
YamlValue extend_facts(const YamlValue& base, const YamlValue& facts);

/// Gives `source` to the node and all below it.
void attribute(YamlValue& node, const std::string& source);

std::vector<Fact> facts_of(const Entry& entry);

/// A catalog file that holds these entries whole, with their sources.
YamlValue catalog_document(const std::vector<const Entry*>& entries,
                           const std::map<std::string, Source>& sources);

}  // namespace railwright
