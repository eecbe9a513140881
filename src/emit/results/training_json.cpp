// A prediction of training as JSON.

#include "emit/document/json.hpp"
#include "emit/results/training.hpp"

namespace railwright {
namespace {

Json exchanges_json(const Training& training) {
  Json list = Json::array();
  for (const auto& [exchange, algorithm, bottleneck] : training.exchanges) {
    list.push_back({{"group", name_of(exchange.cause)},
                    {"op", name_of(exchange.operation)},
                    {"algorithm", name_of(algorithm)},
                    {"gpus", exchange.groups.size},
                    {"crosses_fabric", exchange.crosses_fabric},
                    {"calls", json_rounded(exchange.calls, 3)},
                    {"bytes", json_rounded(exchange.bytes, 0)},
                    {"sent_bytes_per_gpu", json_rounded(exchange.sent_bytes(), 0)},
                    {"call_s", json_rounded(exchange.call_s, 9)},
                    {"bottleneck", bottleneck}});
  }
  return list;
}

Json search_json(const LayoutSearch& search) {
  Json fastest = Json::array();
  for (const auto& [layout, step_s] : search.fastest) {
    if (std::isfinite(step_s))
      fastest.push_back({{"layout", layout_json(layout)}, {"step_s", json_rounded(step_s, 6)}});
  }
  return {{"screened", search.screened}, {"routed", search.routed}, {"fastest", fastest}};
}

}  // namespace

Json layout_json(const ParallelLayout& layout) {
  Json json;
  for (std::size_t index = 0; index < degree_names.size(); ++index)
    json[degree_names.at(index)] = layout.*ParallelLayout::all().at(index);
  json["dp"] = layout.dp;
  json["recompute"] = name_of(layout.recompute);
  return json;
}

Json training_json(const Training& training) {
  const TrainingRun& run = training.run;
  const GpuMemory& memory = training.memory;
  const auto gb = [](double bytes) { return json_rounded(bytes / gpu_gigabyte, 6); };
  Json times;
  for (std::size_t cause = 0; cause < training.time.by_cause.size(); ++cause)
    times[names_of<StepCause>()[cause]] = json_rounded(training.time.by_cause.at(cause), 9);
  Json layout = layout_json(training.layout);
  layout.update(
      {{"batch", run.batch}, {"sequence", run.sequence}, {"precision", name_of(run.precision)}});
  return json_document(
      {{"prediction", true},
       {"model",
        {{"id", training.model_id},
         {"name", training.model_name},
         {"parameters", json_rounded(training.size.parameters, 0)},
         {"active_parameters", json_rounded(training.size.active_parameters, 0)},
         {"flops_per_token", json_rounded(training.size.flops_per_token, 0)}}},
       {"gpus", training.layout.gpus()},
       {"idle_gpus", training.job_gpus - training.layout.gpus()},
       {"nodes", training.nodes},
       {"layout", layout},
       {"step_s", json_rounded(training.time.total(), 9)},
       {"tokens_per_s", json_rounded(training.tokens_per_s(), 3)},
       {"tokens_per_s_per_gpu", json_rounded(training.tokens_per_s_per_gpu(), 3)},
       {"tflops_per_gpu", json_rounded(training.tflops_per_gpu(), 3)},
       {"utilization", json_rounded(training.utilization(), 4)},
       {"network_share", json_rounded(training.network_share, 4)},
       {"communication_share", json_rounded(training.communication_share, 4)},
       {"time_s", times},
       {"memory_gb", gb(memory.total())},
       {"memory",
        {{"weights_gb", gb(memory.weights)},
         {"gradients_gb", gb(memory.gradients)},
         {"optimizer_gb", gb(memory.optimizer)},
         {"activations_gb", gb(memory.activations)},
         {"usable_gb", gb(run.usable_bytes)},
         {"recomputed_layers", memory.recomputed_layers}}},
       {"exchanges", exchanges_json(training)},
       {"days", json_rounded(training.days(training.sustained_tokens_per_s()), 4)},
       {"days_uninterrupted", json_rounded(training.days(training.tokens_per_s()), 4)},
       {"interruptions", interruptions_json(training.interruptions)},
       {"ownership", training.ownership ? ownership_json(*training.ownership) : Json()},
       {"cost_per_million_tokens", json_rounded(training.cost_per_million_tokens(), 8)},
       {"routing", training.routing ? Json(name_of(*training.routing)) : Json()},
       {"failed", training.failed},
       {"search", search_json(training.search)}},
      training.diagnostics);
}

}  // namespace railwright
