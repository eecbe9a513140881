// Time and peak memory of each stage of a design, for a range of sizes.

#include <chrono>
#include <map>
#include <string>
#include <tuple>

#include <benchmark/benchmark.h>
#include <malloc.h>

#include "api/design_spec.hpp"
#include "emit/results/design.hpp"
#include "peak_memory.hpp"
#include "support/files/yaml.hpp"

namespace {

using Clock = std::chrono::steady_clock;

/// Books the time and memory between one stage's start and the next to the first.
class StageMeter {
 public:
  explicit StageMeter(benchmark::State& state) : state_(&state) {}

  void begin(std::string_view stage) {
    const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    const double peak = peak_megabytes();
    if (!stage_.empty()) {
      benchmark::Counter& time = state_->counters[stage_ + "_ms"];
      time = {time.value + (1000 * seconds), benchmark::Counter::kAvgIterations};
      state_->counters[stage_ + "_MB"] = peak;
    }
    stage_ = stage;
    start_ = Clock::now();
  }

 private:
  benchmark::State* state_;
  std::string stage_;
  Clock::time_point start_;
};

void design(benchmark::State& state, const std::string& yaml) {
  const railwright::Settings settings =
      railwright::read_settings(railwright::parse_yaml(yaml, "benchmark"));
  std::ignore = malloc_trim(0);
  StageMeter meter(state);
  const railwright::Control control{{}, [&](std::string_view stage) { meter.begin(stage); }};
  while (state.KeepRunning()) {
    const railwright::Design result =
        railwright::design_cluster(settings, railwright::read_local_file, control);
    meter.begin("json");
    benchmark::DoNotOptimize(railwright::json_text(railwright::design_json(result)));
    meter.begin("");
    state.counters["links"] = static_cast<double>(result.links.size());
  }
}

}  // namespace

int main(int argc, char** argv) {
  for (const char* yaml :
       {"{platform: dgx-h100, gpus: 1024}", "{platform: dgx-h100, gpus: 16384}",
        "{platform: dgx-b300, gpus: 52224}", "{platform: dgx-b300, gpus: 524288}",
        "{platform: dgx-b300, gpus: 1048576, compute.layout: rail-only}"}) {
    benchmark::RegisterBenchmark(yaml, design, yaml)->Unit(benchmark::kMillisecond);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
