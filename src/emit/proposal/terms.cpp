// Words the site, the cabling and the costs that a proposal assumes, and what it excludes.

#include "emit/proposal/terms.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "emit/report/parts.hpp"
#include "emit/results/training.hpp"
#include "evaluate/cost/prices.hpp"
#include "model/figures/provenance.hpp"
#include "model/figures/site.hpp"
#include "model/figures/storage_reach.hpp"

namespace railwright {
namespace {

/// One sentence for each hall that holds racks, or one for all where they are alike.
std::vector<std::string> hall_assumptions(const Design& design) {
  const std::vector<HallFigures> figures = hall_figures(design);
  std::vector<std::string> names;
  std::vector<std::string> provided;
  for (const HallId id : design.halls.ids()) {
    const Hall& hall = design.halls[id];
    if (figures[id.index()].racks == 0) continue;
    names.push_back(hall.name);
    provided.push_back(fmt::format(
        "{}, on {} of {} V for a rack of nodes, and {}",
        hall.floor.empty() ? fmt::format("up to {} for each rack", kilowatt_text(hall.rack_power))
                           : "the power and space that its floor table gives for each rack",
        count_text(hall.feeds, hall.feed_phases == 3 ? "three-phase feed" : "single-phase feed"),
        hall.feed_volts,
        hall.liquid ? fmt::format("both air and liquid cooling, with coolant at {} °C",
                                  decimal(hall.coolant_c))
                    : "air cooling"));
  }
  if (provided.empty()) return {};
  if (std::ranges::count(provided, provided.front()) == std::ssize(provided))
    return {"The site provides " + provided.front() + "."};
  for (std::size_t i = 0; i < provided.size(); ++i)
    provided[i] = fmt::format("Hall {} provides {}.", names[i], provided[i]);
  return provided;
}

std::string length_assumption(const Design& design) {
  const CablingRules& rules = design.requirements.cabling;
  if (rules.host_length || rules.uplink_length)
    return "Some cable lengths are estimates, and will be set by a survey of the site.";
  const bool is_given = std::ranges::all_of(
      design.halls, [](const Hall& hall) { return hall.positions || !hall.floor.empty(); });
  return fmt::format("Cable lengths follow the floor plan above, with {}% of slack. {}",
                     decimal(rules.slack_percent),
                     is_given
                         ? "They change if racks or trays stand elsewhere."
                         : "That plan is a proposal, and a survey of the site may change both.");
}

std::string running_assumption(const CostTerms& terms, const std::string& currency) {
  std::vector<std::string> figures;
  if (terms.energy_per_kwh)
    figures.push_back(
        fmt::format("energy at {} a kWh", amount_text(*terms.energy_per_kwh, currency)));
  if (terms.pue) figures.push_back("a PUE of " + decimal(*terms.pue));
  if (terms.utilization)
    figures.push_back(
        fmt::format("GPUs at work for {}% of the hours", decimal(*terms.utilization)));
  if (terms.rack_per_month)
    figures.push_back(
        fmt::format("space at {} a rack each month", amount_text(*terms.rack_per_month, currency)));
  if (terms.support)
    figures.push_back(
        fmt::format("support at {}% of the price each year", decimal(*terms.support)));
  return figures.empty() ? ""
                         : fmt::format(
                               "The cost of ownership is an estimate, with {}. It has no interest, "
                               "inflation or resale value.",
                               list_text(figures));
}

/// The lines of the bill that name a kind of part, and no maker's.
Count generic_lines(const Design& design) {
  std::set<std::string> generic;
  for (const Unconfirmed& entry : unconfirmed_facts(design)) {
    if (entry.generic) generic.insert(entry.entry);
  }
  return std::ranges::count_if(design.bom, [&](const BomLine& line) {
    return generic.contains(design.catalog.entries[design.catalog.parts[line.part].entry].id);
  });
}

}  // namespace

std::vector<std::string> proposal_assumptions(const ReportData& data) {
  const Design& design = data.design;
  std::vector<std::string> all = hall_assumptions(design);
  if (std::ranges::count(design.devices, Role::pdu, &Device::role) > 0)
    all.emplace_back(
        "Each PDU or power shelf has a circuit of its own, so a rack may need several on one "
        "feed.");
  if (!design.cables.empty()) all.push_back(length_assumption(design));
  all.emplace_back(data.summary.omissions.empty()
                       ? "Power, heat and weight are the makers' ratings."
                       : "Power, heat and weight are the makers' ratings. Where a maker gives "
                         "none, the figure is estimated or left out.");
  if (const Count lines = generic_lines(design); lines > 0)
    all.push_back(
        fmt::format("The make and model for {} of the bill will be confirmed before ordering.",
                    count_text(lines, "line")));
  for (const Message& unknown : unknown_facts(design)) all.push_back(sentence(unknown.text()));
  const std::optional<Costs> costs = costs_of(design);
  all.push_back(running_assumption(design.cost_terms, costs ? costs->currency : ""));
  all.emplace_back("This is a design, and not a vendor's certification.");
  std::erase(all, "");
  return all;
}

std::vector<std::string> proposal_exclusions(const Design& design) {
  std::vector<std::string> all;
  if (const std::optional<Costs> costs = costs_of(design); costs && costs->total.unpriced > 0)
    all.push_back(fmt::format("The price of {} marked in the bill as not priced.",
                              count_text(costs->total.unpriced, "line")));
  all.emplace_back("The building, its power and cooling plant, and cable trays.");
  if (std::ranges::count(design.devices, Role::edge, &Device::role) > 0)
    all.emplace_back("The customer's own routers and servers, to which the cluster is linked.");
  if (design.network_of(Fabric::storage) != nullptr && count_arrays(design).empty())
    all.emplace_back("Storage arrays.");
  all.emplace_back("Taxes, freight, services and software, unless they are lines of the bill.");
  if (!design.cost_terms.extras.empty())
    all.emplace_back("The extras under the cost of ownership, which are not in the price.");
  for (const std::string& own : design.document.exclusions) all.push_back(sentence(own));
  return all;
}

}  // namespace railwright
