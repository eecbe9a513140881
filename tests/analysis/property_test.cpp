#include <algorithm>

#include <fmt/format.h>

#include "evaluate/resilience/analysis.hpp"
#include "evaluate/simulation/simulate.hpp"
#include "helpers/random_spec.hpp"
#include "helpers/support.hpp"

namespace railwright::test {
namespace {

/// What one node's compute links carry, in GB/s.
double node_gb_s(const Design& design) {
  double total = 0;
  for (const Link& link : design.links) {
    if (link.fabric == Fabric::compute && design.devices[link.a.device].role == Role::node)
      total += link.gbps / 8.0;
  }
  return total / static_cast<double>(design.groups.front().ordered_nodes);
}

void expect_sound_analysis(const Design& design) {
  const Analysis analysis = analyze(design);
  const FabricAnalysis& compute = analysis.fabrics.front();
  const Count half = design.groups.front().ordered_nodes / 2;
  EXPECT_LE(static_cast<double>(compute.bisection.gbps),
            static_cast<double>(half) * node_gb_s(design) * 8);
  EXPECT_GT(compute.bisection.gbps, 0);
  EXPECT_LE(compute.max_switch_hops, (2 * fabric_of(design).depth) - 1);
  EXPECT_EQ(analysis.failures[index_of(FailureKind::plane)].impact.gpus_hit, analysis.gpus);
  for (const FailureAnalysis& failure : analysis.failures) {
    EXPECT_LE(failure.impact.gpus_cut_off, failure.impact.gpus_hit);
    EXPECT_LE(failure.impact.gpus_hit, analysis.gpus);
    EXPECT_EQ(failure.impact.gpus_cut_off > 0, failure.impact.worst_gpu_share == 0);
  }
}

/// Half of the domains must get half of an alltoall's data from the rest, through the bisection.
/// Adaptive routing is never slower than the others.
void expect_sound_predictions(const Design& design) {
  const Count bytes = Count{1} << 40U;
  const auto time_by = [&](Operation operation, Routing routing) {
    const JobResult job =
        simulate(design, {.jobs = {{operation}}, .sizes = {bytes}, .routing = routing, .seeds = 1})
            .jobs.front();
    EXPECT_FALSE(job.partitioned);
    return job.results.at(0).time_us;
  };
  for (const Operation operation :
       {Operation::all_reduce, Operation::alltoall, Operation::permutation}) {
    const double ideal = time_by(operation, Routing::adaptive);
    EXPECT_LE(ideal, 1.02 * time_by(operation, Routing::fixed)) << name_of(operation);
    EXPECT_LE(ideal, 1.02 * time_by(operation, Routing::ecmp)) << name_of(operation);
  }
  if (design.catalog.models[design.groups.front().platform].platform.rack) return;
  const Count nodes = design.groups.front().ordered_nodes;
  const Count half = nodes / 2;
  const double crossing = quotient(half * (nodes - half), nodes * nodes) *
                          static_cast<double>(summarise(design).gpus * bytes);
  const double gbps = static_cast<double>(compute_strength(design).bisection.gbps);
  EXPECT_GE(time_by(Operation::alltoall, Routing::adaptive), crossing * 8 / gbps / 1000);
}

TEST(RandomDesigns, AreAnalysedAndPredictedWithinPhysicalBounds) {
  SpecDice dice(moved_seed(0));
  int built = 0;
  for (int spec = 0; spec < 24; ++spec) {
    const std::string yaml =
        dice.options() + fmt::format("nodes: {}\n", dice.between(2, spec % 4 == 0 ? 80 : 11));
    SCOPED_TRACE(yaml);
    Design design;
    if (!refusal_by([&] { design = design_of(yaml); }).empty()) continue;
    expect_sound_analysis(design);
    expect_sound_predictions(design);
    ++built;
  }
  EXPECT_GE(built, 12);
}

}  // namespace
}  // namespace railwright::test
