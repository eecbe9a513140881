// The report's sections on assumptions and sources.

#include <algorithm>
#include <set>

#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "model/figures/provenance.hpp"

namespace railwright {
namespace {

/// A user's catalog may give any text as an address, so only a web address becomes a link.
Markup source_title(const Source& source) {
  if (!source.url.starts_with("https://") && !source.url.starts_with("http://"))
    return source.title + tag("small", source.url);
  return source.title +
         tag("small", tag("a", {{"href", source.url}, {"rel", "noreferrer"}, {"target", "_blank"}},
                          source.url));
}

Markup unconfirmed_table(const Design& design) {
  const std::vector<Unconfirmed> entries = unconfirmed_facts(design);
  if (entries.empty()) return {};
  DataTable table({"Catalog entry", "~Facts for which no source was found"}, "Unconfirmed facts");
  for (const Unconfirmed& entry : entries) {
    std::vector<std::string> facts;
    facts.reserve(entry.facts.size());
    for (const Fact& fact : entry.facts) facts.push_back(fact.path);
    table.add({tag("code", entry.entry),
               entry.generic ? "All: it is a generic entry." : join(facts, ", ")});
  }
  return tag("h3", "To confirm before ordering") + table.html();
}

}  // namespace

Markup assumptions_section(const ReportData& data, const Control& /*control*/) {
  const Design& design = data.design;
  if (design.rationale.assumptions.empty())
    return remark("It was not designed from a spec. The notes say what was taken for granted.");
  DataTable table({"Key", "~Value", "~Why"}, "Assumptions");
  for (const Assumption& assumption : design.rationale.assumptions) {
    // The app links a key to its field. One inside a list, such as halls[0].rows, has none.
    const std::string key = assumption.path.find('[') == std::string::npos ? assumption.path : "";
    table.add({tag("a", {Attribute("data-key", key)}, tag("code", assumption.path)),
               assumption.value, assumption.why});
  }
  return remark("What the spec does not say, and the value that the design took for it.") +
         table.html();
}

Markup sources_section(const ReportData& data, const Control& /*control*/) {
  const Catalog& catalog = data.design.catalog;
  std::map<std::pair<Grade, std::string>, std::set<std::string>> cited;
  for (const EntryId id : entries_used(data.design)) {
    for (const Fact& fact : facts_of(catalog.entries[id])) {
      const Grade grade = catalog.sources.at(fact.source).grade;
      if (grade != Grade::unconfirmed) cited[{grade, fact.source}].insert(catalog.entries[id].id);
    }
  }
  DataTable table({"Grade", "~Source", "~For facts of"}, "Sources");
  for (const auto& [source, entries] : cited) {
    table.add({capitalised(name_of(source.first)), source_title(catalog.sources.at(source.second)),
               join({entries.begin(), entries.end()}, ", ")});
  }
  return table.html() + unconfirmed_table(data.design);
}

}  // namespace railwright
