// Comparisons and searches as JSON.

#include <algorithm>

#include "emit/results/design.hpp"
#include "emit/results/predictions.hpp"
#include "emit/results/training.hpp"

namespace railwright {
namespace {

Json training_figures_json(const Scorecard& one) {
  if (!one.metrics.training) return {};
  const std::optional<Training>& training = one.metrics.training->training;
  if (!training) return {{"tokens_per_s", nullptr}, {"obstacle", one.metrics.training->obstacle}};
  return {{"tokens_per_s", json_rounded(training->tokens_per_s(), 3)},
          {"tokens_per_s_per_gpu", json_rounded(training->tokens_per_s_per_gpu(), 3)},
          {"step_s", json_rounded(training->time.total(), 9)},
          {"network_share", json_rounded(training->network_share, 4)},
          {"cost_per_million_tokens", json_rounded(training->cost_per_million_tokens(), 8)},
          {"gpus", training->layout.gpus()},
          {"layout", layout_json(training->layout)}};
}

Json scorecard_json(const Scorecard& one) {
  const Metrics& metrics = one.metrics;
  Json worst{{"name", json_unless_empty(one.worst_failure)}};
  worst.update(impact_json(one.worst_impact));
  Json cost;
  if (metrics.costs) {
    cost = {{"currency", json_unless_empty(metrics.costs->currency)},
            {"total", json_number(to_currency(metrics.costs->total.amount))},
            {"network", json_number(to_currency(metrics.costs->network.amount))},
            {"per_gpu", json_number(to_currency(metrics.costs->per_gpu))},
            {"unpriced", metrics.unpriced.size()},
            {"unpriced_parts", Json::array()}};
    for (const auto& [part, count] : metrics.unpriced) cost["unpriced_parts"].push_back(part);
  }
  Json json{{"name", one.name},
            {"spec", one.spec_json},
            {"training", training_figures_json(one)},
            {"ownership", metrics.ownership ? ownership_json(*metrics.ownership) : Json()},
            {"summary", summary_json(metrics.summary)},
            {"platforms", one.platform},
            {"switches", metrics.summary.switches},
            {"modules", metrics.summary.modules},
            {"cost", cost},
            {"compute",
             {{"technology", name_of(one.protocol)},
              {"switch", one.leaf},
              {"layout", name_of(one.layout)},
              {"planes", one.planes},
              {"oversubscription", json_rounded(metrics.oversubscription, 3)},
              {"core_oversubscription", json_rounded(metrics.core_oversubscription, 3)},
              {"media", name_of(one.media)},
              {"adapters", one.adapters},
              {"leaves", one.tiers[0]},
              {"spines", one.tiers[1]},
              {"cores", one.tiers[2]},
              {"routing", json_unless_empty(one.routing)}}}};
  json.update(bisection_json(metrics.bisection));
  json.update({{"any_to_any_gbps", json_rounded(metrics.gpu_gbps, 1)},
               {"max_switch_hops", one.predicted ? Json(one.max_switch_hops) : Json()},
               {"latency_us", one.latency_ns ? json_rounded(*one.latency_ns / 1000, 3) : Json()},
               {"all_reduce_gb_s", json_rounded(one.all_reduce_gb_s, 2)},
               {"alltoall_gb_s", json_rounded(one.alltoall_gb_s, 2)},
               {"strided_groups", one.strided_gb_s ? Json(one.strided_groups) : Json()},
               {"strided_all_reduce_gb_s", json_rounded(one.strided_gb_s, 2)},
               {"switch_failure", impact_json(metrics.switch_failure)},
               {"worst_failure", one.predicted ? worst : Json()},
               {"warnings", one.warnings}});
  return json;
}

Json designs_json(const std::vector<Scorecard>& designs) {
  Json json{
      {"prediction", true}, {"designs", Json::array()}, {"predicted_at_bytes", scorecard_bytes}};
  for (const Scorecard& one : designs) json["designs"].push_back(scorecard_json(one));
  return json;
}

}  // namespace

Json comparison_json(const std::vector<Scorecard>& designs) {
  return json_document(designs_json(designs));
}

Json exploration_json(const Exploration& exploration) {
  Json json = designs_json(exploration.designs);
  for (std::size_t i = 0; i < exploration.designs.size(); ++i) {
    Json& changes = json["designs"][i]["changes"] = Json::object();
    for (const KeyChange& change : exploration.designs[i].changes)
      changes[change.key] = change.value;
  }
  Json axes = Json::object();
  for (const Axis& axis : exploration.axes) axes[axis.key] = axis.values;
  json["search"] = {{"axes", axes},
                    {"by_cost", exploration.by_cost},
                    {"by_budget", exploration.by_budget},
                    {"candidates", exploration.candidates},
                    {"unbuildable", exploration.unbuildable},
                    {"repeated", exploration.repeated},
                    {"outside_constraints", exploration.outside_constraints},
                    {"beaten_on_sizing", exploration.beaten_on_sizing},
                    {"built", exploration.built}};
  return json_document(json, exploration.diagnostics);
}

}  // namespace railwright
