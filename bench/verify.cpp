// Time and peak memory of verify and of import, from a capture's bytes on, for a range of sizes.

#include "evaluate/cabling/verify.hpp"

#include <iterator>
#include <tuple>

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include "api/operations/import.hpp"
#include "peak_memory.hpp"

namespace {

using railwright::InputFile;

constexpr int half = 32;

struct Fabric {
  InputFile plan{"plan.csv", "a_device,a_port,z_device,z_port,gbps\n"};
  InputFile capture{"capture.txt"};
};

/// Leaves of 32 adapters and 32 uplinks, eight to a unit of 32 hosts, and 32 spines to 64 leaves.
/// A design that large would pass InfiniBand's limit of addresses, so the files are made here.
Fabric fabric_of(int links, bool switches_named) {
  const int leaves = links / (2 * half);
  Fabric fabric;
  std::vector<std::string> spines(static_cast<std::size_t>((leaves + 63) / 64 * half));
  std::string adapters;
  std::string& text = fabric.capture.bytes;
  const auto node = [](char kind, int tier, int index) {
    return fmt::format("\"{}-0a{:02x}{:012x}\"", kind, tier, index);
  };
  const auto named = [&](const char* tier, int index) {
    return switches_named ? fmt::format("\"MF0;{}{}:MQM9700/U1\"", tier, index)
                          : "\"Quantum-2 Mellanox Technologies\"";
  };
  for (int leaf = 0; leaf < leaves; ++leaf) {
    text += fmt::format("\nSwitch\t65 {}\t\t# {} base port 0 lid 1 lmc 0\n", node('S', 1, leaf),
                        named("leaf", leaf));
    const std::string to_leaf = fmt::format("\t\t# {} lid 1 4xNDR\n", named("leaf", leaf));
    for (int port = 1; port <= half; ++port) {
      const std::string adapter = node('H', 0, (leaf * half) + port);
      const int host = (leaf / 8 * half) + port;
      const int spine = (leaf / 64 * half) + port - 1;
      const std::string description = fmt::format("\"gpu{} mlx5_{}\"", host, leaf % 8);
      text += fmt::format("[{}]\t{}[1]\t\t# {} lid 1 4xNDR\n", port, adapter, description);
      text += fmt::format("[{}]\t{}[{}]\t\t# {} lid 1 4xNDR\n", half + port, node('S', 2, spine),
                          (leaf % 64) + 1, named("spine", spine));
      adapters += fmt::format("\nCa\t1 {}\t\t# {}\n[1]\t{}[{}]{}", adapter, description,
                              node('S', 1, leaf), port, to_leaf);
      spines[spine] +=
          fmt::format("[{}]\t{}[{}]{}", (leaf % 64) + 1, node('S', 1, leaf), half + port, to_leaf);
      // On every hundredth leaf the plan has two hosts the other way round.
      const int planned = leaf % 100 == 0 && port <= 2 ? 3 - port : port;
      fmt::format_to(std::back_inserter(fabric.plan.bytes),
                     "gpu{},mlx5_{},leaf{},{},400\nleaf{},{},spine{},{},400\n", host, leaf % 8,
                     leaf, planned, leaf, half + port, spine, (leaf % 64) + 1);
    }
  }
  for (int spine = 0; spine < std::ssize(spines); ++spine)
    text += fmt::format("\nSwitch\t65 {}\t\t# {} base port 0 lid 1 lmc 0\n{}", node('S', 2, spine),
                        named("spine", spine), spines[spine]);
  text += adapters;
  return fabric;
}

void forget_peak_memory() {
  std::ignore = malloc_trim(0);
  peak_megabytes();
}

void verify(benchmark::State& state) {
  const auto links = static_cast<int>(state.range(0));
  const Fabric fabric = fabric_of(links, state.range(1) != 0);
  const std::vector observed{fabric.capture};
  forget_peak_memory();
  while (state.KeepRunning()) {
    railwright::CablePlan plan;
    railwright::read_plan_file(plan, fabric.plan);
    const railwright::LinkCounts counts = railwright::verify_cabling(plan, observed).counts;
    const int planted = 2 * (((links / (2 * half)) + 99) / 100);
    if (counts.miswired != planted || counts.correct != links - planted)
      state.SkipWithError("the counts are wrong");
  }
  state.counters["peak_MB"] = peak_megabytes();
}

void import_capture(benchmark::State& state) {
  const auto links = static_cast<int>(state.range(0));
  const railwright::ImportRequest request{{fabric_of(links, true).capture}};
  forget_peak_memory();
  while (state.KeepRunning()) {
    railwright::Context context;
    if (std::ssize(railwright::import_operation(request, context).design.links) != links)
      state.SkipWithError("the count is wrong");
  }
  state.counters["peak_MB"] = peak_megabytes();
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::RegisterBenchmark("verify", verify)
      ->ArgNames({"links", "switches_named"})
      ->ArgsProduct({{25'600, 102'400, 409'600}, {1, 0}})
      ->Unit(benchmark::kMillisecond);
  benchmark::RegisterBenchmark("import", import_capture)
      ->ArgName("links")
      ->Arg(25'600)
      ->Arg(102'400)
      ->Arg(409'600)
      ->Unit(benchmark::kMillisecond);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
