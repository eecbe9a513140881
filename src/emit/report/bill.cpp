// The report's sections on the bill and the choice of parts.

#include "model/figures/bill.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "evaluate/cost/prices.hpp"
#include "evaluate/explanation/explain.hpp"
#include "model/figures/bill_words.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

std::string_view medium_name(CableKind kind) {
  constexpr std::array<std::string_view, 6> names{"Twisted pair",  "Passive copper",
                                                  "Active copper", "Active optical",
                                                  "Multimode",     "Single mode"};
  return names.at(index_of(kind));
}

/// A count that the app opens as the rows behind it.
Markup count_link(const Part& part, Count count, std::string_view term = {}) {
  return tag("a", {{"data-part", part.number}, {"data-term", term}}, number_text(count));
}

Markup term_list(const Part& part, const BomLine& line) {
  Markup terms;
  for (const Term& term : line.terms) {
    const bool of_links = (part.cable || part.module) && !term.is_spare();
    terms += tag("li", tag("b", of_links ? count_link(part, term.count, term_text(line, term))
                                         : number_text(term.count)) +
                           " " + tag("span", term_text(line, term)));
  }
  return classed("ul", "terms", terms);
}

Markup cost_table(const Costs& costs) {
  std::vector<std::string> headings{"~At your prices",
                                    ">" + capitalised(trim("cost " + costs.currency))};
  if (costs.total.unpriced > 0) headings.emplace_back("~Left out");
  DataTable table(headings, "Cost");
  const auto parts = cost_breakdown(costs);
  for (const auto& part : parts) {
    const auto& [name, subtotal] = part;
    table.add({capitalised(name),
               subtotal.amount == 0 && subtotal.unpriced > 0 ? "–" : money_text(subtotal.amount),
               subtotal.unpriced > 0 ? count_text(subtotal.unpriced, "unpriced line") : ""},
              &part == &parts.back() ? "total" : "");
  }
  table.add({"For each GPU", money_text(costs.per_gpu), "The same"});
  return table.html();
}

/// Where the choice of a fabric's switch came from.
std::string why_switch(const Design& design, Fabric fabric, const TierFigures& tier) {
  const std::string& leaf = design.rationale.of(fabric).leaf;
  if (tier.included == tier.count) return "It comes inside the rack system.";
  if (leaf.empty()) return "Why it was chosen is not recorded.";
  const bool border = tier.role == Role::leaf && design.catalog.id_of(tier.model) != leaf;
  const std::string key =
      border ? "edge.border_switch"
             : name_of(fabric) + (tier.role == Role::leaf ? ".switch" : ".spine_switch");
  if (design.rationale.given.contains(key)) return fmt::format("The spec sets {}.", key);
  const auto assumed = std::ranges::find(design.rationale.assumptions, key, &Assumption::path);
  if (assumed == design.rationale.assumptions.end()) return "The same as the leaves.";
  return fmt::format("{} Set {} to change it.", sentence(assumed->why), key);
}

std::string how_it_fits(const Design& design, Fabric fabric, const TierFigures& tier) {
  return fmt::format("It speaks {}, and its cages fit the far ends of up to {} down{}.",
                     title_of(design.protocol_of(fabric)), count_text(tier.down, "link"),
                     tier.up > 0 ? fmt::format(" and {} up", tier.up) : "");
}

struct MediumUse {
  Count cables = 0;
  Millimetres shortest = 0;
  Millimetres longest = 0;
  CableId example;
};

Markup media_table(const Design& design) {
  std::map<std::tuple<Fabric, CableKind, std::string_view>, MediumUse> uses;
  for (const CableId id : design.cables.ids()) {
    const Cable& cable = design.cables[id];
    const Link& link = design.links[cable.first_link];
    MediumUse& use =
        uses[{link.fabric, design.type_of(cable).kind, title_of(link_class(design, link))}];
    if (use.cables++ == 0) use = {1, cable.routed, cable.routed, id};
    use.shortest = std::min(use.shortest, cable.routed);
    use.longest = std::max(use.longest, cable.routed);
  }
  if (uses.empty()) return remark("No cable is known.");
  DataTable table({"Medium", "Links", ">Cables", ">Routes", "~Why"}, "Media");
  std::pair previous(Fabric::none, CableKind::cat);
  for (const auto& [key, use] : uses) {
    const auto [fabric, kind, links] = key;
    if (fabric != previous.first) table.add_group(capitalised(title_of(fabric)));
    const bool fresh = std::exchange(previous, std::pair(fabric, kind)) != std::pair(fabric, kind);
    const std::string routes =
        (use.shortest == use.longest ? "" : decimal(to_metres(use.shortest), 1) + "–") +
        decimal(to_metres(use.longest), 1) + " m";
    table.add({medium_name(kind), links, number_text(use.cables), routes,
               fresh ? why_this_medium(design, design.cables[use.example]) : "As above."});
  }
  return remark(
             "Each link gets the simplest medium that fits both cages, reaches over its route with "
             "slack, and is within the media policy.") +
         table.html();
}

}  // namespace

std::string_view heading_of(Category category) {
  constexpr std::array<std::string_view, 16> names{
      "Nodes",   "Adapters", "Switches",    "Modules", "Cables",
      "Fibres",  "Servers",  "Appliances",  "Storage", "Equipment",
      "Racks",   "PDUs",     "Power cords", "CDUs",    "Patch panels and cable managers",
      "Licences"};
  return names.at(index_of(category));
}

Markup bill_section(const ReportData& data, const Control& /*control*/) {
  const Design& design = data.design;
  if (design.bom.empty())
    return remark("No ordering number is known in this cluster, so there is no bill.");
  const std::optional<Costs> costs = costs_of(design);
  std::vector<std::string> headings{"Part", "~Description, and why", ">Spare", ">Quantity"};
  if (costs) headings.insert(headings.end(), {">Unit price", ">Cost"});
  DataTable table(headings, "Bill of materials");
  std::optional<Category> category;
  for (const BomLine& line : design.bom) {
    const Part& part = design.catalog.parts[line.part];
    if (std::exchange(category, part.category) != part.category)
      table.add_group(heading_of(part.category));
    std::vector<Cell> cells{tag("code", part.number), part.description + term_list(part, line),
                            line.spare > 0 ? number_text(line.spare) : "–",
                            tag("strong", count_link(part, line.quantity))};
    if (costs) {
      const LineCost& cost = costs->lines[static_cast<std::size_t>(&line - design.bom.data())];
      cells.emplace_back(cost.unit_price ? money_text(*cost.unit_price) : "–");
      cells.emplace_back(cost.cost ? money_text(*cost.cost)
                                   : classed("span", "badge warning", "No price"));
    }
    table.add(cells);
  }
  return (costs ? cost_table(*costs) : Markup()) +
         remark(
             "Each quantity is a count of the model, and the terms under it add up to it, spares "
             "included. A part with no ordering number goes by its catalog ID.") +
         table.html();
}

Markup choices_section(const ReportData& data, const Control& /*control*/) {
  const Design& design = data.design;
  DataTable switches({"Tier", "~Switch", "~Why"}, "Switches");
  for (const FabricFigures& fabric : data.fabrics) {
    if (!fabric.tiers.empty()) switches.add_group(capitalised(title_of(fabric.fabric)));
    for (const TierFigures& tier : fabric.tiers) {
      switches.add({capitalised(name_of(tier.role)), design.catalog.entry_of(tier.model).name,
                    why_switch(design, fabric.fabric, tier) +
                        tag("small", how_it_fits(design, fabric.fabric, tier))});
    }
  }
  return tag("h3", "Switches") + switches.html() + tag("h3", "Media") + media_table(design);
}

}  // namespace railwright
