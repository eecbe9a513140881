// The proposal: the design as its buyer sees it. It is made from the model at selling prices, and
// takes nothing from the rationale or the diagnostics, which are for the author.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "emit/formats/writers.hpp"
#include "emit/proposal/terms.hpp"
#include "emit/report/parts.hpp"
#include "emit/results/training.hpp"
#include "evaluate/cost/prices.hpp"
#include "model/figures/storage_reach.hpp"
#include "model/names.hpp"
#include "support/base64.hpp"

namespace railwright {
namespace {

Markup proposal_heading(const ReportData& data) {
  const Document& document = data.design.document;
  Markup block;
  // A browser runs no script of an image that a page shows this way, and fetches nothing for it.
  if (document.logo)
    block =
        empty_tag("img", {{"class", "logo"},
                          {"alt", "Logo"},
                          {"src", fmt::format("data:{};base64,{}", document.logo->kind.media_type,
                                              to_base64(document.logo->bytes))}});
  return tag("header", block + classed("p", "kicker", "Proposal") + tag("h1", design_title(data)) +
                           fact_list({{"Prepared for", document.customer},
                                      {"Prepared by", document.author},
                                      {"Revision", document.revision},
                                      {"Date", document.date}}));
}

std::string oversubscription_text(const FabricFigures& fabric) {
  std::vector<std::string> places;
  if (fabric.oversubscription > 1)
    places.push_back(fmt::format("{} {} the leaves", ratio_text(fabric.oversubscription),
                                 fabric.depth > 1 ? "at" : "between"));
  if (const double spines = fabric.core_oversubscription.value_or(1); spines > 1)
    places.push_back(ratio_text(spines) + " at the spines");
  return places.empty() ? "not oversubscribed" : "oversubscribed " + list_text(places);
}

std::string network_fact(const Design& design, const FabricFigures& fabric) {
  if (design.network_of(fabric.fabric) == nullptr) return "";
  if (fabric.carrier != fabric.fabric && fabric.tiers.empty())
    return fmt::format("Shares the {} network.", title_of(fabric.carrier));
  Count switches = 0;
  for (const TierFigures& tier : fabric.tiers) switches += tier.count;
  const std::string start = fmt::format("{}, with {}", protocols_text(design, fabric.fabric),
                                        count_text(switches, "switch", "switches"));
  if (fabric.fabric == Fabric::oob) return start + ".";
  return fmt::format("{} in {}{}, {}.", start, count_text(fabric.depth, "tier"),
                     fabric.planes > 1 ? fmt::format(" on {} planes", fabric.planes) : "",
                     oversubscription_text(fabric));
}

std::string separate_fabrics_fact(const Design& design, const Summary& summary) {
  std::vector<std::string> apart;
  for (const GroupId id : design.groups.ids()) {
    const GroupFigures& figures = summary.groups[id.index()];
    if (figures.own_fabric)
      apart.push_back(
          fmt::format("{} ({})", design.groups[id].name, count_text(figures.nodes, "node")));
  }
  if (apart.empty() || design.groups.size() == 1) return "";
  return fmt::format(
      "The compute network is in separate parts, and no job can span two. On its own: {}.",
      list_text(apart));
}

std::string equipment_fact(const Design& design) {
  std::map<ModelId, Count> counts;
  for (const Device& device : design.devices) {
    if (device.role == Role::equipment) ++counts[device.model];
  }
  std::vector<std::string> kinds;
  kinds.reserve(counts.size());
  for (const auto& [model, count] : counts)
    kinds.push_back(
        fmt::format("{} × {}", number_text(count), design.catalog.entry_of(model).name));
  return kinds.empty() ? "" : join(kinds, "; ") + ".";
}

/// A rack system is bought by the rack.
std::string group_fact(const Design& design, const NodeGroup& group, const GroupFigures& figures) {
  const std::string& name = design.catalog.entry_of(group.platform).name;
  const std::string nodes = count_text(figures.nodes, "node");
  return design.platform_of(group).rack
             ? fmt::format("{} of {} ({})", count_text(figures.domains, "rack"), name, nodes)
             : fmt::format("{} of {}", nodes, name);
}

Markup proposal_summary(const ReportData& data, const std::optional<Costs>& costs) {
  const Design& design = data.design;
  const Summary& summary = data.summary;
  Markup tiles = tile("GPUs", number_text(summary.gpus), count_text(summary.nodes, "node"));
  if (!design.racks.empty())
    tiles += tile("Racks", number_text(summary.racks),
                  number_text(summary.compute_racks) + " of them for nodes");
  if (summary.total.max > 0)
    tiles += tile("Maximum load", kilowatt_text(summary.total.max),
                  kilowatt_text(summary.total.typical) + " typical");
  if (costs)
    tiles += tile("Price", money_text(costs->total.amount, costs->currency),
                  costs->total.unpriced > 0 ? omission_text(costs->total) : "for the whole bill");
  std::vector<std::string> groups;
  groups.reserve(summary.groups.size());
  for (const GroupFigures& group : summary.groups)
    groups.push_back(group_fact(design, design.groups[GroupId(groups.size())], group));
  std::vector<std::pair<std::string, Markup>> facts{{"GPU nodes", join(groups, "; ") + "."}};
  facts.emplace_back("Further equipment", equipment_fact(design));
  for (const FabricFigures& fabric : data.fabrics)
    facts.emplace_back(capitalised(title_of(fabric.fabric)) + " network",
                       network_fact(design, fabric));
  facts.emplace_back("Separate fabrics", separate_fabrics_fact(design, summary));
  std::vector<std::string> arrays;
  for (const ArrayCount& own : count_arrays(design))
    arrays.push_back(fmt::format("{} of {}", count_text(own.count, "array"),
                                 design.catalog.entry_of(own.model).name));
  if (!arrays.empty()) {
    const std::optional<double> capacity = storage_reach(design).capacity_tb;
    facts.emplace_back(
        "Storage",
        list_text(arrays) + (capacity ? "; " + figure_text(*capacity, "TB") + " in all." : "."));
  }
  if (summary.laid_out_nodes > summary.nodes && !design.rationale.spec.empty())
    facts.emplace_back("Growth", count_text(summary.laid_out_nodes - summary.nodes, "node") +
                                     " can be added without recabling.");
  return classed("div", "tiles", tiles) + fact_list(facts) +
         figure(draw_overview(data.topology, summary));
}

Markup proposal_networks(const ReportData& data) {
  Markup body;
  for (const FabricFigures& fabric : data.fabrics) {
    if (fabric.tiers.empty() && data.topology.attachments.at(index_of(fabric.fabric)).empty())
      continue;
    const Drawing drawing = draw_fabric(data.topology, fabric.fabric);
    body += classed("div", "together",
                    tag("h3", drawing.title) + figure(drawing) +
                        (fabric.tiers.empty() ? Markup() : tier_table(data.design, fabric)));
  }
  return body;
}

Markup proposal_site(const Design& design) {
  if (design.racks.empty()) return {};
  // The two most common kinds with GPU nodes, and the two most common without.
  std::array<int, 2> drawn{};
  Markup racks;
  const std::vector<RackKind> kinds = rack_kinds(design);
  bool are_all = true;
  for (const RackKind& kind : kinds) {
    const bool has_nodes = std::ranges::any_of(
        kind.devices, [&](DeviceId id) { return design.devices[id].role == Role::node; });
    const bool has_room = drawn.at(has_nodes ? 1 : 0)++ < 2;
    if (has_room) racks += figure(draw_elevation(design, kind), true);
    are_all = are_all && has_room;
  }
  return figure(draw_floor(design)) + tag("h3", are_all ? "The racks" : "The most common racks") +
         classed("div", "elevations", racks);
}

Markup proposal_bill(const Design& design, const std::optional<Costs>& costs) {
  if (design.bom.empty()) return {};
  std::vector<std::string> headings{"Part", "~Description", ">Quantity", ">Of them spare"};
  if (costs)
    headings.insert(headings.end(),
                    {">Unit price", ">" + std::string(trim("Amount " + costs->currency))});
  DataTable table(headings, "Bill");
  std::optional<Category> category;
  for (std::size_t i = 0; i < design.bom.size(); ++i) {
    const BomLine& line = design.bom[i];
    const Part& part = design.catalog.parts[line.part];
    if (std::exchange(category, part.category) != part.category)
      table.add_group(heading_of(part.category));
    std::vector<Cell> cells{tag("code", part.number), part.description, number_text(line.quantity),
                            line.spare > 0 ? number_text(line.spare) : "–"};
    if (costs) {
      const LineCost& cost = costs->lines[i];
      cells.emplace_back(cost.unit_price ? money_text(*cost.unit_price) : "–");
      cells.emplace_back(cost.cost ? money_text(*cost.cost) : "Not priced");
    }
    table.add(cells);
  }
  if (costs)
    table.add({"Total", capitalised(omission_text(costs->total)), "", "", "",
               money_text(costs->total.amount)},
              "total");
  return table.html();
}

Markup proposal_ownership(const Design& design) {
  const std::optional<Ownership> owned = ownership_of(design);
  if (!owned || owned->total() == 0) return {};
  std::vector<std::string> notes;
  for (const ExtraCost& extra : design.cost_terms.extras) {
    std::vector<std::string> amounts;
    if (extra.amount > 0) amounts.push_back(amount_text(extra.amount, owned->currency) + " once");
    if (extra.per_year > 0)
      amounts.push_back(amount_text(extra.per_year, owned->currency) + " a year");
    if (!amounts.empty())
      notes.push_back(fmt::format("Extras include {}: {}.", extra.name, list_text(amounts)));
  }
  for (const std::string& caveat : owned->caveats) notes.push_back(sentence(caveat));
  notes.emplace_back(
      "Each amount is rounded by itself, so a total may differ a little from its parts.");
  return tag("p", "In all, " + ownership_text(*owned) + ".") + ownership_table(*owned).html() +
         bullets(notes);
}

/// What the author should know before sending it.
void review_proposal(const Design& design, Diagnostics& diagnostics) {
  if (design.catalog.prices && !design.cost_terms.margin)
    diagnostics.add(
        {Code::no_margin,
         "there is no margin, so the customer sees the price list's prices, less any discount",
         "Give cost.margin. If the list has the customer's prices, give 0.", "cost.margin"});
  if (design.catalog.prices && costs_at(design, *design.catalog.prices).currency.empty()) {
    const Diagnostic no_currency(Code::prices_incomplete,
                                 "the prices name no currency, so the proposal shows none",
                                 "Give the currency with the prices.", "prices");
    diagnostics.add(no_currency.as(Severity::warning));
  }
  for (const Diagnostic& each : design.diagnostics) {
    if (each.code == Code::prices_incomplete) diagnostics.add(each.as(Severity::warning));
  }
  std::vector<std::string> codes;
  for (const Diagnostic& each : design.diagnostics) {
    const std::string name(describe(each.code).name);
    if (each.severity != Severity::note && std::ranges::count(codes, name) == 0)
      codes.push_back(name);
  }
  if (!codes.empty())
    diagnostics.add(
        {Code::warnings_not_shown,
         Message("the proposal does not show the design's warnings: {codes}", as_list(codes)),
         "Mend them, or tell the customer in document.exclusions."});
}

}  // namespace

std::vector<OutputFile> proposal_files(const ExportRequest& request, Diagnostics& diagnostics) {
  review_proposal(request.design, diagnostics);
  const Design design = at_selling_prices(request.design);
  const ReportData data(design);
  const std::optional<Costs> costs = costs_of(design);
  Markup sections;
  const auto add = [&](std::string_view id, std::string_view title, const Markup& body) {
    request.control.poll();
    if (!body.empty())
      sections += tag("section", {Attribute("id", id)}, tag("h2", title) + body) + "\n";
  };
  add("summary", "Summary", proposal_summary(data, costs));
  add("fabrics", "Networks", proposal_networks(data));
  add("floor", "Floor and racks", proposal_site(design));
  add("bill", "Bill of materials", proposal_bill(design, costs));
  add("ownership", "Cost of ownership", proposal_ownership(design));
  add("assumptions", "Assumptions", bullets(proposal_assumptions(data)));
  add("exclusions", "Exclusions", bullets(proposal_exclusions(design)));
  return {fixed_file("proposal.html",
                     page_html(design_title(data) + ": proposal",
                               proposal_heading(data) + tag("main", sections), "proposal.css"))};
}

}  // namespace railwright
