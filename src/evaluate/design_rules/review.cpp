// Warnings on storage throughput, and notes on the facts behind a design.

#include "evaluate/design_rules/review.hpp"

#include <fmt/format.h>

#include "evaluate/cost/prices.hpp"
#include "model/figures/provenance.hpp"
#include "model/figures/storage_reach.hpp"
#include "model/figures/summary.hpp"
#include "model/names.hpp"
#include "support/text.hpp"

namespace railwright {

namespace {

/// Whether a mistake in such an entry's facts could change what is ordered or how much power it
/// needs.
bool could_change_the_order(const Catalog& catalog, const std::string& id) {
  const Entry& entry = catalog.entries[catalog.find(id)];
  if (entry.stand_in) return false;  // It has a note of its own.
  return entry.section == Section::platforms || entry.section == Section::switches ||
         entry.section == Section::adapters || entry.section == Section::arrays ||
         entry.section == Section::pdus || entry.section == Section::modules;
}

void review_unconfirmed(const Design& design, Diagnostics& diagnostics) {
  std::vector<std::string> names;
  Count lesser = 0;
  for (const Unconfirmed& entry : unconfirmed_facts(design)) {
    // No PDU's banks are confirmed, and the manual says so.
    const bool only_banks = std::ranges::all_of(
        entry.facts, [](const Fact& fact) { return fact.path.starts_with("bank"); });
    if (!only_banks && could_change_the_order(design.catalog, entry.entry)) {
      names.push_back(entry.entry);
    } else {
      ++lesser;
    }
  }
  if (names.empty()) return;
  std::vector<std::string> shown = names;
  if (lesser > 0) shown.push_back(count_text(lesser, "lesser part"));
  diagnostics.add({Code::unconfirmed_fact,
                   Message("the design rests on unconfirmed facts of {entries}",
                           as_summary(list_text(shown), names)),
                   "--assumptions lists each. Confirm them, or override them in a catalog file."});
}

void review_coolant(const Design& design, Diagnostics& diagnostics) {
  Count switches = 0;
  Milliwatts heat = 0;
  for (const Device& device : design.devices) {
    if (!is_switch(device.role) || !design.catalog.models[device.model].liquid || !device.rack ||
        design.racks[device.rack].cdu)
      continue;
    ++switches;
    heat += device.max_power;
  }
  if (switches == 0) return;
  diagnostics.add(
      {Code::coolant_needed,
       Message("no CDU on the bill takes the {heat_kw} kW of {switches}",
               as_decimal(to_kilowatts(heat), 1),
               as_count(switches, "liquid-cooled switch", "liquid-cooled switches")),
       "Plan coolant for their racks, which cooling.csv lists, or choose an air-cooled switch.",
       "compute.switch"});
}

void review_parts(const Design& design, Diagnostics& diagnostics) {
  std::vector<std::string> generic;
  for (const EntryId id : entries_used(design)) {
    const Entry& entry = design.catalog.entries[id];
    if (entry.stand_in ||
        (entry.section == Section::panels && design.catalog.models[ModelId(entry.row)].shuffle &&
         entry.vendor.empty()))
      generic.push_back(entry.id);
    if (!entry.caution.empty())
      diagnostics.add({Code::part_caution, Message("{entry}: {}", entry.id, entry.caution),
                       "Confirm it with the maker before ordering.",
                       entry.section == Section::platforms ? "platform" : ""});
  }
  if (generic.empty()) return;
  diagnostics.add(
      {Code::generic_part,
       Message("the bill has stand-ins with no ordering number: {entries}", as_list(generic)),
       "Ask the maker of the switch or adapter which parts it supports, and add them "
       "in a catalog file."});
}

/// A splitter's length is its longest leg's, and ordinary legs part only near their ends.
void review_splitters(const Design& design, Diagnostics& diagnostics) {
  const auto is_customers = [&](const Plug& leg) { return design.model_of(leg.device).customers; };
  for (const CableId id : design.cables.ids()) {
    const std::span<const Plug> legs = design.legs_of(design.cables[id]);
    if (legs.size() < 2 || std::ranges::none_of(legs, is_customers)) continue;
    const auto own = std::ranges::find_if_not(legs, is_customers);
    if (own == legs.end()) continue;
    diagnostics.merge({Code::splitter_spread,
                       Message("{cable} has legs to the customer's equipment and to {device}",
                               cable_label(design, id), design.devices[own->device].name),
                       "Order it with legs that part at its head, or end it on a patch panel."});
  }
}

}  // namespace

void review_storage(const Design& design, Diagnostics& diagnostics) {
  // An import does not know the arrays.
  if (design.network_of(Fabric::storage) == nullptr || !design.imported.sources.empty()) return;
  const StorageReach reach = storage_reach(design);
  for (const NodeGroup& group : design.groups) {
    const std::optional<double> least = design.platform_of(group).min_storage_gb_s;
    if (!least || reach.node_read.gb_s > *least) continue;
    diagnostics.add(
        {Code::node_storage_slow,
         Message("one node can read {read_gb_s} GB/s, held back by {bottleneck}, and {platform} "
                 "calls for more than {needed_gb_s} GB/s",
                 as_decimal(reach.node_read.gb_s, 1), reach.node_read.bottleneck,
                 design.catalog.id_of(group.platform), *least),
         "Use 400G storage links (storage.switch, storage.gbps), and arrays that deliver that "
         "much.",
         "storage.switch"});
  }
  const StorageNeed& need = design.rationale.storage;
  const bool has_arrays = !count_arrays(design).empty();
  const auto compare = [&](const Throughput& given, double needed, std::string_view verb) {
    if (!has_arrays || given.gb_s >= needed * (1 - 1e-6) ||
        diagnostics.has(Code::storage_short, "storage.arrays"))
      return;
    diagnostics.add(
        {Code::storage_short,
         Message("all nodes together can {direction} {given_gb_s} GB/s, held back by {bottleneck}, "
                 "and {needed_gb_s} GB/s is needed",
                 verb, as_decimal(given.gb_s, 1), given.bottleneck, as_decimal(needed, 1)),
         "Use faster storage links or a lower storage.oversubscription, or lower the need.",
         "storage.oversubscription"});
  };
  compare(reach.all_read, need.read_gb_s, "read");
  compare(reach.all_write, need.write_gb_s, "write");
  if (design.requirements.storage_level) {
    const double wanted = design.catalog.levels[design.requirements.storage_level].node_read;
    if (has_arrays && reach.node_read.gb_s < wanted &&
        !diagnostics.has(Code::node_storage_slow, "")) {
      diagnostics.add(
          {Code::node_storage_slow,
           Message("one node can read {read_gb_s} GB/s, held back by {bottleneck}, and its storage "
                   "level calls for {needed_gb_s} GB/s",
                   as_decimal(reach.node_read.gb_s, 1), reach.node_read.bottleneck, wanted),
           "Use faster storage links (storage.switch), or a lower storage.level.",
           "storage.level"});
    }
  }
}

void review_unknowns(const Design& design, Diagnostics& diagnostics) {
  if (design.imported.incomplete) {
    diagnostics.add({Code::capture_incomplete,
                     "the pack is imported from sources that are incomplete, so devices and links "
                     "may be missing, and ports that seem free may be in use",
                     "Capture the fabric again, and import that."});
  }
  const Message unknown = joined_clauses(unknown_facts(design));
  if (unknown.empty()) return;
  diagnostics.add(
      {Code::unknown_fact, unknown,
       "The design rules cannot judge these. To add them, edit the pack's CSV tables."});
}

void review_facts(const Design& design, Diagnostics& diagnostics) {
  review_splitters(design, diagnostics);
  const Catalog& catalog = design.catalog;
  Airflow airflow = Airflow::p2c;
  std::vector<std::string> reversed;
  for (const Device& device : design.devices) {
    if (!is_switch(device.role) || device.included_in || device.found) continue;
    const Airflow wanted =
        (device.rack ? design.hall_of(device.rack) : design.halls.front()).airflow;
    const std::array<PartId, 2>& parts = catalog.models[device.model].airflow_parts;
    if (parts.at(index_of(wanted)) || (!parts[0] && !parts[1]) ||
        std::ranges::count(reversed, catalog.id_of(device.model)) > 0)
      continue;
    reversed.push_back(catalog.id_of(device.model));
    airflow = wanted;
  }
  std::ranges::sort(reversed);
  std::vector<std::string> withdrawn;
  std::vector<std::string> with_dates;
  for (const BomLine& line : design.bom) {
    const Entry& entry = catalog.entries[catalog.parts[line.part].entry];
    if (!entry.withdrawn.empty() && std::ranges::count(withdrawn, entry.id) == 0) {
      withdrawn.push_back(entry.id);
      with_dates.push_back(fmt::format("{} ({})", entry.id, entry.withdrawn));
    }
  }
  if (!reversed.empty()) {
    diagnostics.add({Code::airflow_differs,
                     Message("the catalog has no {airflow} ordering number for {models}, so the "
                             "bill has the reverse airflow",
                             name_of(airflow), as_list(reversed)),
                     "Mount these with their ports toward the other aisle.", "site.airflow"});
  }
  if (!withdrawn.empty())
    diagnostics.add(
        {Code::end_of_sale,
         Message("may no longer be sold: {entries}", as_summary(list_text(with_dates), withdrawn)),
         "Ask the vendor before ordering."});

  review_prices(design, diagnostics);
  review_unknowns(design, diagnostics);

  review_parts(design, diagnostics);
  review_coolant(design, diagnostics);
  review_unconfirmed(design, diagnostics);
}

}  // namespace railwright
