// An analysis and an outage as JSON.

#include <cmath>

#include "emit/results/predictions.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

Json with_impact(Json json, const Impact& impact) {
  json.update(impact_json(impact));
  return json;
}

Json fabric_analysis_json(const Design& design, const FabricAnalysis& fabric) {
  Json paths = Json::array();
  for (const LongestPath& path : fabric.paths) {
    const bool exists = path.switches > 0;
    paths.push_back(
        {{"kind", name_of(path.kind)},
         {"switch_hops", exists ? Json(path.switches) : Json()},
         {"cable_us", exists ? json_rounded(path.cable_ns / 1000, 3) : Json()},
         {"latency_us", path.latency_ns ? json_rounded(*path.latency_ns / 1000, 3) : Json()},
         {"from", exists ? Json(link_name(design, path.from)) : Json()},
         {"to", exists ? Json(link_name(design, path.to)) : Json()}});
  }
  Json json{{"name", name_of(fabric.fabric)},
            {"hosts", fabric.hosts},
            {"separate_fabrics", fabric.separate_fabrics}};
  json.update(bisection_json(fabric.bisection));
  json.update({{"max_switch_hops", fabric.max_switch_hops},
               {"paths", paths},
               {"paths_sampled", !fabric.every_leaf_tried}});
  return json;
}

Json failure_json(const FailureAnalysis& failure) {
  Json json = with_impact({{"kind", name_of(failure.kind)}}, failure.impact);
  Json& cases = json["cases"] = Json::array();
  for (const FailureCase& one : failure.cases) {
    cases.push_back(with_impact({{"where", one.what},
                                 {"count", one.count},
                                 {"worst", one.worst.name},
                                 {"note", one.worst.note}},
                                one.worst.impact));
    if (one.weakest)
      cases.back()["weakest"] = with_impact(
          {{"name", one.weakest->name}, {"note", one.weakest->note}}, one.weakest->impact);
  }
  return json;
}

}  // namespace

Json bisection_json(const Bisection& bisection) {
  return {{"bisection_tbps", json_number(quotient(bisection.gbps, 1000))},
          {"bisection_exact", bisection.exact()},
          {"bisection_at_least_tbps", json_number(quotient(bisection.at_least_gbps, 1000))}};
}

Json impact_json(const Impact& impact) {
  return {{"gpus_hit", impact.gpus_hit},
          {"gpus_cut_off", impact.gpus_cut_off},
          {"worst_gpu_share", json_rounded(impact.worst_gpu_share, 6)},
          {"bandwidth_left", json_rounded(impact.bandwidth_left, 8)}};
}

Json analysis_json(const Design& design, const Analysis& analysis, const OutageReport* report) {
  Json body{{"gpus", analysis.gpus}, {"fabrics", Json::array()}, {"failures", Json::array()}};
  for (const FabricAnalysis& fabric : analysis.fabrics)
    body["fabrics"].push_back(fabric_analysis_json(design, fabric));
  for (const FailureAnalysis& failure : analysis.failures)
    body["failures"].push_back(failure_json(failure));
  if (report != nullptr) body["outage"] = outage_json(design, *report);
  return json_document(body, analysis.diagnostics);
}

Json outage_json(const Design& design, const OutageReport& report) {
  Json json = with_impact({{"failed", report.causes}, {"links_down", report.links_down.size()}},
                          report.impact);
  json["devices_down"] = Json::array();
  for (const DeviceId id : report.devices_down)
    json["devices_down"].push_back(design.devices[id].name);
  Json& services = json["services_lost"] = Json::array();
  for (const LostService& service : report.services)
    services.push_back({{"name", service.name}, {"nodes", service.nodes.size()}});
  Json& fabrics = json["fabrics"] = Json::array();
  for (const OutageReport::FabricLoss& loss : report.fabrics)
    fabrics.push_back(
        {{"name", name_of(loss.fabric)}, {"links", loss.links}, {"links_down", loss.links_down}});
  json["racks_uncooled"] = Json::array();
  for (const RackId id : report.uncooled) json["racks_uncooled"].push_back(design.racks[id].name);
  json["drain_hosts"] = drained_hosts(design, report);
  Json& drain = json["drain"] = Json::array();
  for (const DrainedNode& node : report.drain)
    drain.push_back(
        {{"name", design.devices[node.node].name}, {"gpus", node.gpus}, {"why", node.why}});
  Json& nodes = json["nodes"] = Json::array();
  for (const OutageReport::HitNode& node : report.nodes)
    nodes.push_back(with_impact({{"name", design.devices[node.node].name}}, node.impact));
  return json;
}

}  // namespace railwright
