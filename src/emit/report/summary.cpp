// The report's summary and diagnostics.

#include <algorithm>

#include <fmt/format.h>

#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "emit/results/design.hpp"
#include "evaluate/cost/prices.hpp"
#include "model/figures/storage_reach.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

Markup verdict(const Design& design) {
  const auto count = [&](Severity severity) {
    return std::ranges::count(design.diagnostics, severity, &Diagnostic::severity);
  };
  const Count errors = count(Severity::error);
  const Count warnings = count(Severity::warning);
  const bool is_imported = !design.imported.sources.empty();
  const std::string fine = is_imported ? "No fault in what is known" : "Can be built";
  const bool fails_check =
      std::ranges::count(design.diagnostics, Code::pack_fails_check, &Diagnostic::code) > 0;
  const std::string title =
      fails_check ? "Fails its check"
      : errors > 0
          ? (is_imported ? "Fails its check: " : "Cannot be built: ") + count_text(errors, "error")
      : warnings > 0
          ? (is_imported ? "Reviewed" : fine) + ", with " + count_text(warnings, "warning")
          : fine;
  std::vector<std::string> counts{count_text(std::ssize(design.links), "link")};
  if (!design.cables.empty()) counts.push_back(count_text(std::ssize(design.cables), "cable"));
  if (!design.racks.empty()) counts.push_back(count_text(std::ssize(design.racks), "rack"));
  const std::string checked =
      fmt::format("Checked: {}. {} ", list_text(counts),
                  is_imported ? "What its sources do not show is unknown, and was not checked."
                              : "This is a design, not a vendor's certification.");
  return classed(
      "div",
      errors > 0 || fails_check ? "verdict error"
      : warnings > 0            ? "verdict warning"
                                : "verdict pass",
      tag("strong", title) +
          tag("p", checked + tag("a", {Attribute("href", "#diagnostics")}, "Warnings and notes")));
}

/// Its large figure is the narrower of the two tiers'.
Markup fabric_tile(const FabricFigures& compute) {
  const double spines = compute.core_oversubscription.value_or(1);
  std::string detail =
      count_text(compute.depth, "tier") + ", " + count_text(compute.planes, "plane");
  if (spines > 1)
    detail += fmt::format("; leaves {}, spines {}", ratio_text(compute.oversubscription),
                          ratio_text(spines));
  return tile("Compute fabric", ratio_text(std::max(compute.oversubscription, spines)), detail);
}

Markup cable_tile(const Summary& summary) {
  if (summary.unknown_cables == 0)
    return tile("Cables", number_text(summary.cables),
                figure_text(to_metres(summary.length_mm()) / 1000, "km"));
  const std::string links = "for " + count_text(summary.unknown_cables, "link");
  return summary.cables == 0 ? tile("Cables", "Unknown", links)
                             : tile("Cables", number_text(summary.cables), "unknown " + links);
}

Markup headline_tiles(const ReportData& data) {
  const Summary& summary = data.summary;
  const FabricFigures& compute = data.fabrics.front();

  const Design& design = data.design;
  const Count unknown_cables = summary.unknown_cables;
  const Count unrated = unrated_devices(design);
  return classed(
      "div", "tiles",
      tile("GPUs", number_text(summary.gpus), count_text(summary.nodes, "node")) +
          (design.racks.empty() ? tile("Racks", "Unknown", "")
                                : tile("Racks", number_text(summary.racks),
                                       number_text(summary.compute_racks) + " compute")) +
          tile("Maximum load", summary.total.max > 0 ? kilowatt_text(summary.total.max) : "Unknown",
               unrated > 0 ? "without " + count_text(unrated, "device")
                           : kilowatt_text(summary.network.max) + " network") +
          (compute.depth == 0 ? tile("Compute fabric", "None", "") : fabric_tile(compute)) +
          tile("Switches", number_text(summary.switches),
               summary.modules == 0 && unknown_cables > 0 ? "modules unknown"
                                                          : count_text(summary.modules, "module")) +
          cable_tile(summary));
}

Markup cost_tiles(const Design& design) {
  const std::optional<Costs> costs = costs_of(design);
  if (!costs) return {};
  const auto cost_tile = [&](std::string_view name, Money amount, const Subtotal& part) {
    return tile(name, money_text(amount, costs->currency),
                part.unpriced > 0 ? omission_text(part) : "every line is priced");
  };
  return classed(
      "div", "tiles",
      cost_tile(design.cost_terms.discount ? "Cost before your discount" : "Cost at your prices",
                costs->total.amount, costs->total) +
          cost_tile("For each GPU", costs->per_gpu, costs->total) +
          cost_tile("Of the four fabrics", costs->network.amount, costs->network));
}

std::string groups_fact(const Summary& summary) {
  std::vector<std::string> groups;
  groups.reserve(summary.groups.size());
  for (const GroupFigures& group : summary.groups) {
    groups.push_back(fmt::format(
        "{}: {} of {}, with {}{}", group.name, count_text(group.nodes, "node"), group.platform,
        count_text(group.rails, "rail"), group.own_fabric ? " on a fabric of its own" : ""));
  }
  return groups.size() > 1 ? join(groups, "; ") + "." : "";
}

std::string reference_fact(const Design& design) {
  if (const Id<Reference> reference = design.requirements.reference)
    return design.catalog.entries[design.catalog.references[reference].entry].name;
  return design.imported.sources.empty() ? "None: the general rules apply." : "";
}

std::string storage_fact(const Design& design) {
  if (design.network_of(Fabric::storage) == nullptr)
    return design.imported.sources.empty() ? "There is no storage fabric."
                                           : "No source shows a storage fabric.";
  const StorageReach reach = storage_reach(design);
  const std::string alone =
      fmt::format("One node reads {} (limit: {}).", figure_text(reach.node_read.gb_s, "GB/s"),
                  reach.node_read.bottleneck);
  if (count_arrays(design).empty()) return "No array is bought. " + alone;
  return fmt::format("{}{}. All nodes read {} and write {} ({}). {}", arrays_text(design),
                     reach.capacity_tb ? ", " + figure_text(*reach.capacity_tb, "TB") : "",
                     figure_text(reach.all_read.gb_s, "GB/s"),
                     figure_text(reach.all_write.gb_s, "GB/s"), limits_text(reach), alone);
}

}  // namespace

Markup summary_section(const ReportData& data, const Control& /*control*/) {
  const Design& design = data.design;
  const Summary& summary = data.summary;

  const std::string density = density_text(summary);
  const std::string growth =
      summary.laid_out_nodes == summary.nodes
          ? "No room is laid out for more nodes."
          : fmt::format("{} can be added without recabling, to {}.",
                        count_text(summary.laid_out_nodes - summary.nodes, "node"),
                        number_text(summary.laid_out_nodes));
  return verdict(design) + headline_tiles(data) + cost_tiles(design) +
         figure(draw_overview(data.topology, data.summary)) +
         fact_list({{"Platform", platforms_text(design)},
                    {"Groups", groups_fact(summary)},
                    {"Reference", reference_fact(design)},
                    {"Density", density.empty() ? "" : density + "."},
                    {"Storage", storage_fact(design)},
                    {"Growth", design.rationale.spec.empty()
                                   ? Markup()
                                   : growth + bullets(design.rationale.bought_early)}});
}

Markup diagnostics_section(const ReportData& data, const Control& /*control*/) {
  if (data.design.diagnostics.empty()) return remark("There are none.");
  Markup items;
  for (const Diagnostic& diagnostic : data.design.diagnostics) {
    const std::string more = diagnostic.count > 1 ? fmt::format(" And {} more like it.",
                                                                number_text(diagnostic.count - 1))
                                                  : "";
    Markup heading = classed("span", "badge", capitalised(name_of(diagnostic.severity))) + " " +
                     tag("code", describe(diagnostic.code).name);
    if (!diagnostic.path.empty())
      heading +=
          " " + tag("a", {Attribute("data-key", diagnostic.path)}, tag("code", diagnostic.path));
    items += classed("li", name_of(diagnostic.severity),
                     tag("div", heading) + tag("p", sentence(diagnostic.message) + more) +
                         classed("p", "fix", tag("strong", "Fix: ") + diagnostic.fix));
  }
  return classed("ul", "diagnostics", items);
}

}  // namespace railwright
