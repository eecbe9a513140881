// Reads catalog files, and lays one over another.

#include "model/catalog/entries.hpp"

#include <algorithm>
#include <utility>

#include "model/catalog/embedded.hpp"
#include "support/files/fields.hpp"
#include "support/files/format_version.hpp"

namespace railwright {

RAILWRIGHT_NAMES(Section, "platforms", "switches", "devices", "arrays", "pdus", "cdus", "panels",
                 "cords", "racks", "adapters", "modules", "cables", "fibres", "systems", "licences",
                 "levels", "references", "collectives", "images", "models", "training", "failures")

namespace {

void overlay(YamlValue& base, const YamlValue& top) {
  for (const YamlValue& item : top.items) {
    const auto below = std::ranges::find_if(base.items, [&](const YamlValue& other) {
      return canonical_key(other.key) == canonical_key(item.key);
    });
    if (below == base.items.end()) {
      base.items.push_back(item);
    } else if (below->is(YamlValue::Kind::map) && item.is(YamlValue::Kind::map)) {
      overlay(*below, item);
    } else {
      *below = item;
    }
  }
  base.at = top.at;
  base.key_at = top.key_at;
}

void merge_source(EntrySet& set, const YamlValue& node) {
  Fields fields(node, "sources." + node.key);
  Source source;
  source.grade =
      static_cast<Grade>(fields.choice("grade", names_of<Grade>()).value_or(index_of(Grade::user)));
  source.title = fields.required_text("title");
  source.url = fields.text("url");
  fields.finish();
  set.sources[node.key] = source;
}

std::string known_source(const EntrySet& set, const YamlValue& node, const std::string& path) {
  std::string id = text_of(node, path);
  if (set.sources.contains(id)) return id;
  std::vector<std::string> known;
  known.reserve(set.sources.size());
  for (const auto& source : set.sources) known.push_back(source.first);
  refuse(Code::unknown_id, Message("{key}: unknown source {source}", path, as_quoted(id)),
         suggest(id, known) + " Declare a new one under 'sources' at the top of the file.", path,
         node.at);
}

/// The entry's own keys, each value marked with its source.
YamlValue attributed_facts(const EntrySet& set, const YamlValue& node, Fields& fields,
                           bool from_user) {
  YamlValue facts = node;
  std::erase_if(facts.items, [](const YamlValue& item) {
    const std::string key = canonical_key(item.key);
    return key == "source" || key == "sources" || key == "extends";
  });
  const YamlValue* usual = from_user ? fields.find("source") : &fields.require("source");
  attribute(facts, usual != nullptr ? known_source(set, *usual, fields.path_of("source")) : "user");
  const YamlValue* by_fact = fields.find("sources");
  if (by_fact == nullptr) return facts;
  const std::string path = fields.path_of("sources");
  const Fields must_be_a_map(*by_fact, path);
  for (const YamlValue& item : by_fact->items) {
    YamlValue* fact = facts.find_path(item.key);
    if (fact == nullptr) {
      refuse(Code::unknown_key,
             Message("{key}: the entry has no fact {fact}", path, as_quoted(item.key)),
             "Name a key that this entry gives.", path, item.key_at);
    }
    attribute(*fact, known_source(set, item, path));
  }
  return facts;
}

Entry* find_in(EntrySet& set, std::string_view id) {
  const std::string wanted = match_key(id);
  const auto found = std::ranges::find_if(set.entries, [&](const Entry& entry) {
    return !wanted.empty() && wanted.back() == entry.id.back() && match_key(entry.id) == wanted;
  });
  return found != set.entries.end() ? &*found : nullptr;
}

void merge_entry(EntrySet& set, Section section, const YamlValue& node, bool from_user,
                 bool whole) {
  const std::string id = lower(trim(node.key));
  const std::string path = name_of(section) + "." + id;
  if (id.empty() || id.size() > 64 || match_key(id.substr(0, 1)).empty() ||
      match_key(id.substr(id.size() - 1)).empty() ||
      id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") != std::string::npos) {
    refuse(Code::bad_value, Message("{id} is not a usable ID", as_quoted(node.key)),
           "Use up to 64 letters and digits, with '-', '_' or '.' between them.", path,
           node.key_at);
  }
  Fields fields(node, path);
  if (fields.flag("from_spec") && !set.keeps_derived) return;
  YamlValue facts = attributed_facts(set, node, fields, from_user);
  if (const YamlValue* parent = fields.find("extends")) {
    const Entry* base = find_in(set, text_of(*parent, fields.path_of("extends")));
    if (base == nullptr || base->section != section) {
      std::vector<std::string> known;
      for (const Entry& entry : set.entries) {
        if (entry.section == section) known.push_back(entry.id);
      }
      refuse(Code::unknown_id,
             Message("{key}: no earlier entry {id} among the {section}", fields.path_of("extends"),
                     as_quoted(parent->text), name_of(section)),
             suggest(parent->text, known), fields.path_of("extends"), parent->at);
    }
    facts = extend_facts(*base->facts, facts);
  }
  if (Entry* known = find_in(set, id)) {
    if (known->section != section) {
      refuse(Code::duplicate_key,
             Message("{id} is already the ID of one of the {section}", as_quoted(id),
                     name_of(known->section)),
             "Choose another ID.", path, node.key_at);
    }
    YamlValue changed = *known->facts;
    if (whole && node.find("name") != nullptr && node.find("source") != nullptr) {
      changed.items.clear();
      changed.source = facts.source;
    }
    overlay(changed, facts);
    known->facts = std::make_shared<const YamlValue>(std::move(changed));
    known->from_user = from_user;
    return;
  }
  const auto place = std::ranges::find_if(
      set.entries, [&](const Entry& entry) { return from_user && !entry.added; });
  set.entries.insert(place, {.id = id,
                             .section = section,
                             .facts = std::make_shared<const YamlValue>(std::move(facts)),
                             .from_user = from_user,
                             .added = from_user});
}

bool has_one_source(const YamlValue& node, const std::string& source) {
  return node.source == source && std::ranges::all_of(node.items, [&](const YamlValue& item) {
           return has_one_source(item, source);
         });
}

void gather_facts(const YamlValue& map, const std::string& prefix, std::vector<Fact>& facts) {
  for (const YamlValue& item : map.items) {
    if (item.is(YamlValue::Kind::map) && !has_one_source(item, item.source)) {
      gather_facts(item, prefix + item.key + ".", facts);
    } else {
      facts.push_back({prefix + item.key, item.inline_text(), item.source});
    }
  }
}

}  // namespace

void attribute(YamlValue& node, const std::string& source) {
  node.source = source;
  for (YamlValue& item : node.items) attribute(item, source);
}

YamlValue extend_facts(const YamlValue& base, const YamlValue& facts) {
  YamlValue result = base;
  for (const char* own :
       {"name", "aliases", "part", "parts", "numbers", "withdrawn", "dc_variant", "smaller"})
    result.erase(own);
  overlay(result, facts);
  return result;
}

void merge_catalog(EntrySet& set, const YamlValue& document, bool from_user,
                   Diagnostics& diagnostics) {
  Fields fields(document, "");
  format_of(FileKind::catalog, fields.find("format"));
  const bool whole = fields.flag("whole");
  if (const YamlValue* sources = fields.find("sources")) {
    const Fields must_be_a_map(*sources, "sources");
    for (const YamlValue& item : sources->items)
      collect(diagnostics, [&] { merge_source(set, item); });
  }
  for (const std::string& name : names_of<Section>()) {
    const YamlValue* entries = fields.find(name);
    if (entries == nullptr) continue;
    const Fields must_be_a_map(*entries, name);
    constexpr std::size_t max_entries = 2000;
    if (set.entries.size() + entries->items.size() > max_entries) {
      refuse(Code::limit_exceeded,
             Message("the catalog is over the limit of {limit} entries", as_number(max_entries)),
             "Keep the entries that this design can use.", name, entries->key_at);
    }
    const auto section = static_cast<Section>(&name - names_of<Section>().data());
    for (const YamlValue& item : entries->items) {
      collect(diagnostics, [&] { merge_entry(set, section, item, from_user, whole); });
    }
  }
  fields.finish();
}

const EntrySet& builtin_entries() {
  // It is never freed, which would take a tenth of a small design's time.
  static const auto* const builtin = [] {
    EntrySet set;
    Diagnostics diagnostics;
    for (const ParsedFile& file : embedded_catalog())
      merge_catalog(set, document_of(file), false, diagnostics);
    diagnostics.stop_on_errors();
    return new EntrySet(std::move(set));
  }();
  return *builtin;
}

std::vector<Fact> facts_of(const Entry& entry) {
  std::vector<Fact> facts;
  gather_facts(*entry.facts, "", facts);
  // These label the entry or steer the engine; they state nothing about the hardware.
  std::erase_if(facts, [](const Fact& fact) {
    return fact.path == "name" || fact.path == "vendor" || fact.path == "note" ||
           fact.path == "family" || fact.path == "category" || fact.path == "defaults" ||
           fact.path == "aliases" || fact.path == "caution" || fact.path == "from_spec" ||
           fact.path == "since" || fact.path == "stand_in" || fact.path == "only_when_named";
  });
  return facts;
}

YamlValue catalog_document(const std::vector<const Entry*>& entries,
                           const std::map<std::string, Source>& sources) {
  YamlValue document;
  document.set("format", YamlValue::scalar(std::to_string(current_format(FileKind::catalog))));
  document.set("sources", YamlValue::map());
  const auto cite = [&](const std::string& id) {
    const Source& source = sources.at(id);
    YamlValue& node = document.find("sources")->set(id, YamlValue::map());
    node.set("grade", YamlValue::scalar(name_of(source.grade)));
    node.set("title", YamlValue::scalar(source.title));
    if (!source.url.empty()) node.set("url", YamlValue::scalar(source.url));
    return YamlValue::scalar(id);
  };
  for (const Entry* entry : entries) {
    YamlValue node = *entry->facts;
    node.set("source", cite(entry->facts->source));
    YamlValue others = YamlValue::map();
    for (const Fact& fact : facts_of(*entry)) {
      if (fact.source != entry->facts->source) others.set(fact.path, cite(fact.source));
    }
    if (!others.items.empty()) node.set("sources", others);
    const std::string& section = name_of(entry->section);
    if (document.find(section) == nullptr) document.set(section, YamlValue::map());
    document.find(section)->set(entry->id, node);
  }
  return document;
}

}  // namespace railwright
