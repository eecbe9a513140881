// The bill, the assumptions and the catalog as text.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "emit/results/design.hpp"
#include "evaluate/cost/prices.hpp"
#include "evaluate/design_rules/check.hpp"
#include "model/figures/bill_words.hpp"
#include "model/figures/provenance.hpp"
#include "model/names.hpp"

namespace railwright {

std::string bom_text(const Design& design, const Style& style) {
  const std::optional<Costs> costs = costs_of(design);
  DataTable table({"Category", "Part", ">Quantity", "Description, and why"});
  for (std::size_t i = 0; i < design.bom.size(); ++i) {
    const BomLine& line = design.bom[i];
    const Part& part = design.catalog.parts[line.part];
    table.add({name_of(part.category), part.number, number_text(line.quantity), part.description});
    table.add({"", "", "", why_of(line)});
    if (!costs) continue;
    const std::optional<Money> each = costs->lines[i].unit_price;
    const std::optional<Money> cost = costs->lines[i].cost;
    table.add({"", "", "",
               each && cost ? fmt::format("{} at {} each", money_text(*cost, costs->currency),
                                          money_text(*each))
                            : "no price"});
  }
  return table.text(style);
}

std::string assumptions_text(const Design& design, const Style& style) {
  DataTable assumed({"Assumption", "Value, and why"});
  for (const Assumption& assumption : design.rationale.assumptions)
    assumed.add({assumption.path, assumption.why.empty()
                                      ? assumption.value
                                      : fmt::format("{} ({})", assumption.value, assumption.why)});
  const std::vector<Unconfirmed> entries = unconfirmed_facts(design);
  DataTable unconfirmed({"Unconfirmed", "Facts"});
  for (const Unconfirmed& entry : entries) {
    std::vector<std::string> facts;
    facts.reserve(entry.facts.size());
    for (const Fact& fact : entry.facts)
      facts.push_back(fact.value.size() < 40 ? fact.path + " = " + fact.value : fact.path);
    unconfirmed.add(
        {entry.entry, entry.generic ? "all: it is a generic entry" : join(facts, "; ")});
  }
  return assumed.text(style) + (entries.empty() ? "" : "\n" + unconfirmed.text(style));
}

std::string catalog_text(const Catalog& catalog, const Style& style) {
  DataTable table({"Section", "ID", "Name"});
  for (const std::string& section : names_of<Section>()) {
    bool first = true;
    for (const Entry& entry : catalog.entries) {
      if (name_of(entry.section) == section)
        table.add({std::exchange(first, false) ? section : "", entry.id, entry.name});
    }
  }
  return table.text(style);
}

std::string entry_text(const Catalog& catalog, EntryId id, const Style& style) {
  const Entry& entry = catalog.entries[id];
  std::string text = fmt::format("{}: {}\n", style.paint(Colour::bold, entry.id), entry.name);
  if (const YamlValue* note = entry.facts->find("note"); note != nullptr && !note->text.empty())
    text += wrapped("", note->text, 0, 0);
  std::vector<std::string> numbers;
  for (const Part& part : catalog.parts) {
    if (part.entry == id) numbers.push_back(part.number);
  }
  if (!numbers.empty()) text += wrapped("Order as: ", join(numbers, ", "), 10, 10);

  std::vector<std::string> cited;
  DataTable facts({"Fact", "Grade", ">Source", "Value"});
  for (const Fact& fact : facts_of(entry)) {
    if (std::ranges::count(cited, fact.source) == 0) cited.push_back(fact.source);
    facts.add({fact.path, name_of(catalog.sources.at(fact.source).grade),
               fmt::format("[{}]", std::ranges::find(cited, fact.source) - cited.begin() + 1),
               fact.value});
  }
  text += "\n" + facts.text(style) + "\n";
  for (std::size_t i = 0; i < cited.size(); ++i) {
    const Source& source = catalog.sources.at(cited[i]);
    text += wrapped(fmt::format("[{}] ", i + 1), source.title + " " + source.url, 4, 4);
  }
  return text;
}

std::string check_text(const Design& design, const Style& style) {
  const auto rows = [](const auto& table, std::string_view noun) {
    return count_text(static_cast<Count>(table.size()), noun);
  };
  return diagnostics_text(design.diagnostics, style) +
         fmt::format("{} {}, {}, {}, {} and {} checked.\n",
                     verdict_text(verdict_of_check(design), style), rows(design.racks, "rack"),
                     rows(design.devices, "device"), rows(design.links, "link"),
                     rows(design.cables, "cable"), rows(design.bom, "bill line"));
}

std::string explanation_text(const Explanation& explanation) {
  std::string text;
  for (const std::string& line : explanation.lines)
    text += line.starts_with(' ') ? line + "\n" : wrapped("", line, 2, 0);
  return text;
}

}  // namespace railwright
