// The report's sections on fabrics, segments and faceplates.

#include <algorithm>

#include <fmt/format.h>

#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

Markup fabric_outline(const Design& design, const FabricFigures& fabric) {
  std::vector<std::string> parts{
      protocols_text(design, fabric.fabric), count_text(fabric.endpoints, "endpoint"),
      count_text(fabric.depth, "tier"), ratio_text(fabric.oversubscription) + " at the leaves"};
  if (const double spines = fabric.core_oversubscription.value_or(1); spines > 1)
    parts.push_back(ratio_text(spines) + " at the spines");
  if (fabric.fabric == Fabric::compute) {
    parts.push_back(name_of(design.layout()));
    parts.push_back(fmt::format("{} on {}", count_text(fabric.rails, "rail"),
                                count_text(fabric.planes, "plane")));
  }
  Markup outline = join(parts, " · ");
  const auto subnets = std::ranges::count(design.managers, fabric.fabric, &SubnetManager::fabric);
  if (subnets > 0) {
    const SubnetManager& first =
        *std::ranges::find(design.managers, fabric.fabric, &SubnetManager::fabric);
    outline += (subnets > 1 ? fmt::format(" · {} subnets, the first managed on ", subnets)
                            : " · subnet manager on ") +
               thing_link(design.devices[first.primary].name) + ", standby " +
               thing_link(design.devices[first.standby].name);
  }
  return remark(outline);
}

Markup storage_tier_table(const StorageNeed& plan) {
  DataTable table({"Storage tier", ">Capacity", ">Read", ">Write", "~From, and why"},
                  "Storage tiers");
  const auto known = [](double value, std::string_view unit) {
    return value > 0 ? figure_text(value, unit) : "–";
  };
  for (const StorageTier& tier : plan.tiers) {
    table.add({tier.name, known(tier.capacity_tb, "TB"), known(tier.read_gb_s, "GB/s"),
               known(tier.write_gb_s, "GB/s"),
               tier.provided_by + tag("small", sentence(join(reason_texts(tier.reasons), "; ")))});
  }
  return plan.tiers.empty() ? Markup() : tag("h3", "What storage must provide") + table.html();
}

}  // namespace

Markup tier_table(const Design& design, const FabricFigures& fabric) {
  DataTable table({"Tier", "~Switch", ">Count", ">Downlinks", ">Uplinks", ">Ports used"},
                  capitalised(title_of(fabric.fabric)) + " switches");
  for (const TierFigures& tier : fabric.tiers) {
    const Count used = tier.ports_used();
    std::string name = design.catalog.entry_of(tier.model).name;
    if (tier.included > 0)
      name += fmt::format("; {} come in the racks", number_text(tier.included));
    if (tier.peer_ports > 0) name += "; joined by " + count_text(tier.peer_ports / 2, "peer link");
    if (tier.mixed_splits) name += "; slower links split cages into more ports";
    table.add({capitalised(name_of(tier.role)), name, number_text(tier.count),
               number_text(tier.down), tier.up > 0 ? number_text(tier.up) : "–",
               meter(quotient(used, std::max<Count>(tier.ports, 1)),
                     fmt::format("{} of {}", number_text(used), number_text(tier.ports)))});
  }
  return fabric.tiers.empty() ? Markup() : table.html();
}

Markup fabrics_section(const ReportData& data, const Control& /*control*/) {
  Markup body;
  for (const FabricFigures& fabric : data.fabrics) {
    if (data.design.network_of(fabric.fabric) == nullptr) continue;
    const Drawing drawing = draw_fabric(data.topology, fabric.fabric);
    body +=
        classed("div", "together",
                tag("h3", drawing.title) + fabric_outline(data.design, fabric) + figure(drawing)) +
        tier_table(data.design, fabric) +
        bullets(reason_texts(data.design.rationale.of(fabric.fabric).reasons));
  }
  return body;
}

Markup segments_section(const ReportData& data, const Control& /*control*/) {
  const std::vector<Fabric> fabrics = data.design.fabrics();
  if (std::ranges::count(fabrics, Fabric::compute) == std::ssize(fabrics))
    return remark("No storage or management network is known.") + tenants_part(data.design);
  return figure(draw_segments(data.topology)) + tenants_part(data.design) +
         storage_tier_table(data.design.rationale.storage);
}

Markup faceplates_section(const ReportData& data, const Control& /*control*/) {
  Markup body = remark(faceplates_caption);
  for (const Drawing& drawing : draw_faceplates(data.design)) body += figure(drawing, true);
  return body;
}

}  // namespace railwright
