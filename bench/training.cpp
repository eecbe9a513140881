// The screening of training layouts, which estimates every layout that fits.

#include "evaluate/training/training.hpp"

#include <benchmark/benchmark.h>

#include "api/design_spec.hpp"
#include "support/files/yaml.hpp"

namespace railwright {
namespace {

Design cluster_for(const std::string& model) {
  return design_cluster(
      read_settings(parse_yaml(
          "{platform: dgx-h100, gpus: 16384, workload: {batch: 2048, sequence: 8192, model: " +
              model + "}}",
          "spec.yaml")),
      read_local_file);
}

void screening(benchmark::State& state, const std::string& model) {
  const Design design = cluster_for(model);
  const TrainingJob job(design, "");
  const TrainingRun run =
      training_run(design, design.groups[job.group], design.workload, design.catalog);
  const RoutedFabric fabric(design, {}, job.group);
  const GpuAllocation allocation = allocate_gpus(fabric, {}, job);
  const Control control;
  const FabricTimer timer(fabric, allocation, {}, false, control);
  double layouts = 0;
  while (state.KeepRunning())
    layouts = static_cast<double>(screen_layouts({run, allocation}, timer, control).layouts.size());
  state.counters["layouts"] = layouts;
  state.SetItemsProcessed(state.iterations() * static_cast<Count>(layouts));
}
BENCHMARK_CAPTURE(screening, dense, "llama3-405b")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(screening, experts, "deepseek-v3")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace railwright

BENCHMARK_MAIN();
