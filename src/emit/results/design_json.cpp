// A design as JSON.

#include <cmath>

#include "emit/document/json.hpp"
#include "emit/results/site.hpp"
#include "emit/results/training.hpp"
#include "evaluate/cost/prices.hpp"
#include "model/figures/bill_words.hpp"
#include "model/figures/provenance.hpp"
#include "model/figures/storage_reach.hpp"
#include "model/figures/summary.hpp"
#include "model/names.hpp"
#include "support/parallel.hpp"

namespace railwright {
namespace {

Json rounded(std::optional<double> value) {
  return json_rounded(value, 3);
}

Json fabric_json(const Design& design, const FabricFigures& fabric) {
  Json json{
      {"name", name_of(fabric.fabric)}, {"technology", name_of(design.protocol_of(fabric.fabric))},
      {"planes", fabric.planes},        {"rails", fabric.rails},
      {"endpoints", fabric.endpoints},  {"oversubscription", json_number(fabric.oversubscription)}};
  if (fabric.core_oversubscription)
    json["core_oversubscription"] = json_number(*fabric.core_oversubscription);
  if (fabric.fabric == Fabric::compute) json["layout"] = name_of(design.layout());
  if (fabric.array_oversubscription)
    json["array_oversubscription"] = json_number(*fabric.array_oversubscription);
  if (fabric.carrier != fabric.fabric) json["shares"] = name_of(fabric.carrier);
  json["tiers"] = Json::array();
  for (const TierFigures& tier : fabric.tiers) {
    json["tiers"].push_back({{"role", name_of(tier.role)},
                             {"tier", tier.tier},
                             {"model", design.catalog.id_of(tier.model)},
                             {"count", tier.count},
                             {"included", tier.included},
                             {"links_down", tier.links_down},
                             {"links_up", tier.links_up},
                             {"down", tier.down},
                             {"up", tier.up},
                             {"ports_used", tier.ports_used()},
                             {"ports", tier.ports}});
  }
  json["peer_links"] = fabric.peer_links;
  json["manager_links"] = fabric.manager_links;
  json["managers"] = Json::array();
  for (const SubnetManager& manager : design.managers) {
    if (manager.fabric != fabric.fabric) continue;
    json["managers"].push_back({{"plane", manager.plane},
                                {"rail", manager.rail == no_index ? Json() : Json(manager.rail)},
                                {"kind", name_of(manager.kind)},
                                {"primary", design.devices[manager.primary].name},
                                {"standby", design.devices[manager.standby].name}});
    if (!manager.group.empty()) json["managers"].back()["group"] = manager.group;
  }
  json["why"] = reason_texts(design.rationale.of(fabric.fabric).reasons);
  return json;
}

Json storage_json(const Design& design) {
  const StorageNeed& plan = design.rationale.storage;
  const std::vector<ArrayCount> arrays = count_arrays(design);
  const StorageReach reach = storage_reach(design);
  Json json{{"arrays", Json::array()},
            {"capacity_tb", rounded(reach.capacity_tb)},
            {"node_read_gb_s", rounded(reach.node_read.gb_s)},
            {"node_bottleneck", reach.node_read.bottleneck},
            {"read_gb_s", rounded(reach.all_read.gb_s)},
            {"read_bottleneck", reach.all_read.bottleneck},
            {"write_gb_s", rounded(reach.all_write.gb_s)},
            {"write_bottleneck", reach.all_write.bottleneck},
            {"tiers", Json::array()}};
  for (const char* figure : {"read_gb_s", "read_bottleneck", "write_gb_s", "write_bottleneck"}) {
    if (arrays.empty()) json[figure] = nullptr;
  }
  for (const ArrayCount& group : arrays)
    json["arrays"].push_back(
        {{"model", design.catalog.id_of(group.model)}, {"count", group.count}});
  for (const StorageTier& tier : plan.tiers) {
    json["tiers"].push_back({{"name", tier.name},
                             {"capacity_tb", rounded(tier.capacity_tb)},
                             {"read_gb_s", rounded(tier.read_gb_s)},
                             {"write_gb_s", rounded(tier.write_gb_s)},
                             {"provided_by", tier.provided_by},
                             {"why", reason_texts(tier.reasons)}});
  }
  return json;
}

Json money_json(std::optional<Money> amount) {
  return amount ? json_number(to_currency(*amount)) : Json();
}

Json subtotal_json(const Subtotal& subtotal) {
  return {{"total", money_json(subtotal.amount)}, {"unpriced_lines", subtotal.unpriced}};
}

Json cost_json(const Costs& costs) {
  Json json{
      {"currency", json_unless_empty(costs.currency)}, {"total", money_json(costs.total.amount)},
      {"per_gpu", money_json(costs.per_gpu)},          {"complete", costs.total.unpriced == 0},
      {"unpriced_lines", costs.total.unpriced},        {"network", subtotal_json(costs.network)}};
  for (const Fabric fabric : all_fabrics)
    json["fabrics"][name_of(fabric)] = subtotal_json(costs.fabrics.at(index_of(fabric)));
  json["other"] = subtotal_json(costs.other);
  json["spares"] = subtotal_json(costs.spares);
  return json;
}

Json bom_json(const Design& design, const std::optional<Costs>& costs) {
  Json lines = Json::array();
  for (const BomLine& line : design.bom) {
    const Part& part = design.catalog.parts[line.part];
    Json terms = Json::array();
    for (const Term& term : line.terms)
      terms.push_back({{"count", term.count}, {"why", term_text(line, term)}});
    lines.push_back({{"part", part.number},
                     {"category", name_of(part.category)},
                     {"description", part.description},
                     {"installed", line.installed},
                     {"spare", line.spare},
                     {"quantity", line.quantity},
                     {"terms", terms}});
    if (!costs) continue;
    const LineCost& cost = costs->lines[lines.size() - 1];
    lines.back()["unit_price"] = money_json(cost.unit_price);
    lines.back()["cost"] = money_json(cost.cost);
  }
  return lines;
}

}  // namespace

Json summary_json(const Summary& summary) {
  // Where groups differ, these are of the first. `groups` has each.
  const GroupFigures& first = summary.groups.front();
  const auto kw = [](Milliwatts power) { return rounded(to_kilowatts(power)); };
  const auto metres = [&](CableKind kind) { return rounded(to_metres(summary.length_mm(kind))); };
  return {{"name", summary.name},
          {"platform", first.platform},
          {"reference", summary.reference},
          {"gpus", summary.gpus},
          {"nodes", summary.nodes},
          {"racks", summary.racks},
          {"compute_racks", summary.compute_racks},
          {"nodes_per_rack", first.density.nodes},
          {"racks_limited_by", name_of(first.density.limit)},
          {"max_kw", kw(summary.total.max)},
          {"typical_kw", kw(summary.total.typical)},
          {"compute_kw", kw(summary.compute.max)},
          {"network_kw", kw(summary.network.max)},
          {"network_typical_kw", kw(summary.network.typical)},
          {"other_kw", kw(summary.other.max)},
          {"unknown_ratings", summary.omissions},
          {"heat_air_kw", kw(summary.heat.to_air)},
          {"heat_liquid_kw", kw(summary.heat.to_liquid)},
          {"airflow_cfm", ceil_of(summary.heat.cfm)},
          {"coolant_l_min", rounded(summary.heat.coolant_l_min)},
          {"cdus", summary.cdus},
          {"kg", rounded(to_kilograms(summary.weight))},
          {"switches", summary.switches},
          {"modules", summary.modules},
          {"links", summary.links},
          {"cables", summary.cables},
          {"cable_m",
           {{"copper", rounded(to_metres(summary.copper_mm()))},
            {"active_optical", metres(CableKind::aoc)},
            {"multimode", metres(CableKind::mmf)},
            {"single_mode", metres(CableKind::smf)}}},
          {"gpu_memory_gb", rounded(summary.gpu_memory_gb)},
          {"cpus", rounded(summary.cpus)},
          {"memory_gb", rounded(summary.memory_gb)},
          {"local_nvme_tb", rounded(summary.local_nvme_tb)},
          {"scale_up",
           {{"kind", first.scale_up},
            {"gpus", first.domain_gpus},
            {"domains", first.domains},
            {"gb_s_per_gpu", rounded(first.scale_up_gb_s)}}}};
}

Json design_json(const Design& design, Places places) {
  Summary summary;
  std::vector<FabricFigures> fabrics;
  Json storage;
  side_by_side(
      design.links.size(), [&] { storage = storage_json(design); },
      [&] { fabrics = count_fabrics(design); }, [&] { summary = summarise(design); });
  const std::optional<Costs> costs = costs_of(design);
  Json json{{"summary", summary_json(summary)},
            {"groups", Json::array()},
            {"assumptions", Json::array()},
            {"fabrics", Json::array()},
            {"growth",
             {{"laid_out_nodes", summary.laid_out_nodes},
              {"headroom_nodes", summary.laid_out_nodes - summary.nodes},
              {"bought_early", design.rationale.bought_early}}},
            {"site", site_json(design)},
            {"storage", std::move(storage)},
            {"bom", bom_json(design, costs)},
            {"unconfirmed", Json::array()}};
  if (costs) json["cost"] = cost_json(*costs);
  if (const std::optional<Ownership> owned = ownership_of(design))
    json["ownership"] = ownership_json(*owned);
  if (const Document& own = design.document; !revision_text(own).empty())
    json["document"] = {{"customer", own.customer},
                        {"author", own.author},
                        {"revision", own.revision},
                        {"date", own.date}};
  if (!design.imported.sources.empty())
    json["import"] = {{"sources", design.imported.sources},
                      {"complete", !design.imported.incomplete}};
  for (const GroupFigures& group : summary.groups)
    json["groups"].push_back({{"name", group.name},
                              {"platform", group.platform},
                              {"nodes", group.nodes},
                              {"gpus", group.gpus},
                              {"rails", group.rails},
                              {"planes", group.planes},
                              {"technology", group.protocol ? name_of(*group.protocol) : "none"},
                              {"own_fabric", group.own_fabric},
                              {"nodes_per_rack", group.density.nodes}});
  for (const Assumption& assumption : design.rationale.assumptions)
    json["assumptions"].push_back(
        {{"path", assumption.path}, {"value", assumption.value}, {"why", assumption.why}});
  for (const FabricFigures& fabric : fabrics) {
    if (design.network_of(fabric.fabric) != nullptr)
      json["fabrics"].push_back(fabric_json(design, fabric));
  }
  for (const Unconfirmed& entry : unconfirmed_facts(design)) {
    for (const Fact& fact : entry.facts)
      json["unconfirmed"].push_back(
          {{"entry", entry.entry}, {"fact", fact.path}, {"value", fact.value}});
  }
  return json_document(json, design.diagnostics, places);
}

}  // namespace railwright
