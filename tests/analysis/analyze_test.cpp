#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "evaluate/flows/max_flow.hpp"
#include "evaluate/resilience/analysis.hpp"
#include "evaluate/resilience/graph.hpp"
#include "helpers/support.hpp"

namespace railwright::test {
namespace {

FabricAnalysis compute_of(const std::string& yaml) {
  return analyze_fabric(design_of(yaml), Fabric::compute);
}

const LongestPath& path_of(const FabricAnalysis& fabric, PathKind kind) {
  return fabric.paths.at(std::ranges::find(fabric.paths, kind, &LongestPath::kind) -
                         fabric.paths.begin());
}

const NamedFailure& case_of(const std::vector<FailureAnalysis>& failures, FailureKind kind,
                            const std::string& what) {
  const std::vector<FailureCase>& cases = failures.at(index_of(kind)).cases;
  return cases.at(std::ranges::find(cases, what, &FailureCase::what) - cases.begin()).worst;
}

TEST(Bisection, OfANonBlockingFabricIsHalfOfItsHostLinks) {
  const FabricAnalysis one_unit = compute_of("{platform: dgx-h100, nodes: 32}");
  EXPECT_EQ(one_unit.bisection.gbps, 16 * 8 * 400);
  EXPECT_TRUE(one_unit.bisection.exact());
  const FabricAnalysis planes = compute_of("{platform: dgx-b300, nodes: 65}");
  EXPECT_EQ(planes.bisection.gbps, 32 * 8 * 800);
  EXPECT_TRUE(planes.bisection.exact());
}

TEST(Bisection, FallsWithTheRatioAndSaysWhenItIsOnlyABound) {
  const Bisection four =
      compute_of("{platform: dgx-h100, nodes: 128, compute: {oversubscription: 2}}").bisection;
  EXPECT_EQ(four.gbps, 2 * 8 * 16 * 400);
  EXPECT_TRUE(four.exact());
  // The split cuts one unit's 16 uplinks on each rail, and 16 nodes of the unit that it divides.
  const Bisection three =
      compute_of("{platform: dgx-h100, nodes: 96, compute: {oversubscription: 2}}").bisection;
  EXPECT_EQ(three.gbps, 8 * (16 + 16) * 400);
  EXPECT_EQ(three.at_least_gbps, 48 * 8 * 400 / 2);
}

/// The least flow over every way to halve the nodes, which are the first devices.
Count min_of_all_splits(const Design& design, unsigned nodes) {
  const SwitchGraph graph(design, Fabric::compute);
  Count least = std::numeric_limits<Count>::max();
  for (unsigned half = 0; half < 1U << nodes; ++half) {
    if (std::cmp_not_equal(std::popcount(half), nodes / 2)) continue;
    std::vector<Edge> edges;
    for (const SwitchGraph::Arc& arc : graph.arcs) {
      if (arc.up) edges.push_back({graph.from(arc), arc.to, arc.gbps});
    }
    std::map<DeviceId, unsigned> numbers;
    for (const SwitchGraph::Port& port : graph.ports) {
      const unsigned node = numbers.try_emplace(port.host, numbers.size()).first->second;
      edges.push_back(
          {port.leaf, graph.size() + ((half >> node) & 1U), design.links[port.link].gbps});
    }
    least = std::min(least, max_flow(graph.size() + 2, edges, graph.size(), graph.size() + 1));
  }
  return least;
}

TEST(Bisection, BoundsHoldTheLeastOfAllSplits) {
  for (const auto& [nodes, pins] :
       std::vector<std::pair<unsigned, std::string>>{{9, "oversubscription: 1"},
                                                     {11, "oversubscription: 2"},
                                                     {10, "oversubscription: 2, tiers: 3"},
                                                     {10, "leaf_down: 3, leaf_up: 3, spines: 2"},
                                                     {8, "leaf_down: 4, leaf_up: 2"}}) {
    SCOPED_TRACE(pins);
    const Design design =
        design_of(fmt::format("{{platform: hgx-h100, nodes: {}, compute: {{active_ports: 1, "
                              "manager: host, switch: {{ports: 6, gbps: 400}}, {}}}}}",
                              nodes, pins));
    const Bisection bounds = analyze_fabric(design, Fabric::compute).bisection;
    const Count least = min_of_all_splits(design, nodes);
    EXPECT_LE(bounds.at_least_gbps, least);
    EXPECT_GE(bounds.gbps, least);
    EXPECT_GT(bounds.at_least_gbps, 0);
  }
}

TEST(Paths, CrossThreeSwitchesInTwoTiersAndFiveInThree) {
  const FabricAnalysis two = compute_of("{platform: dgx-h100, nodes: 64}");
  EXPECT_EQ(two.max_switch_hops, 3);
  EXPECT_EQ(path_of(two, PathKind::in_unit).switches, 1);
  const FabricAnalysis three = compute_of("{platform: dgx-h100, nodes: 288}");
  EXPECT_EQ(three.max_switch_hops, 5);
  EXPECT_EQ(path_of(three, PathKind::between_units).switches, 3);
  EXPECT_EQ(path_of(three, PathKind::between_rails).switches, 5);
  const FabricAnalysis rails =
      compute_of("{platform: dgx-h100, nodes: 32, compute: {layout: rail-only}}");
  EXPECT_EQ(path_of(rails, PathKind::between_rails).switches, 0);
}

TEST(Paths, LatencyAddsCablesAndSwitchesAndIsUnknownWithoutADelay) {
  const Design design = design_of(
      "{platform: dgx-h100, nodes: 64, cabling: {host_length_m: 30, uplink_length_m: 50}}");
  const FabricAnalysis compute = analyze_fabric(design, Fabric::compute);
  EXPECT_NEAR(*path_of(compute, PathKind::in_unit).latency_ns, (60 * 4.9) + 330, 1e-6);
  EXPECT_NEAR(*path_of(compute, PathKind::between_units).latency_ns, (160 * 4.9) + (3 * 330), 1e-6);
  EXPECT_FALSE(analyze_fabric(design, Fabric::inband).paths.front().latency_ns);
}

TEST(Failures, TwoPlanesLeaveHalfExceptAtTheGpusOwnModule) {
  const std::vector<FailureAnalysis> failures =
      single_failures(design_of("{platform: dgx-b300, gpus: 512}"));
  for (const FailureKind kind :
       {FailureKind::cable, FailureKind::network_switch, FailureKind::plane}) {
    EXPECT_DOUBLE_EQ(failures[index_of(kind)].impact.worst_gpu_share, 0.5) << name_of(kind);
    EXPECT_EQ(failures[index_of(kind)].impact.gpus_cut_off, 0) << name_of(kind);
  }
  const NamedFailure& own = case_of(failures, FailureKind::module, "in a GPU's own cage");
  EXPECT_EQ(own.impact.gpus_cut_off, 1);
  EXPECT_THAT(own.note, HasSubstr("both planes"));
  EXPECT_EQ(case_of(failures, FailureKind::module, "in a leaf, to nodes").impact.gpus_hit, 2);
}

TEST(Failures, OnePlaneLosesALeafsGpusAndASpinesShare) {
  const std::vector<FailureAnalysis> failures =
      single_failures(design_of("{platform: dgx-h100, nodes: 128}"));
  EXPECT_EQ(case_of(failures, FailureKind::network_switch, "leaf").impact.gpus_cut_off, 32);
  const Impact spine = case_of(failures, FailureKind::network_switch, "spine").impact;
  EXPECT_EQ(spine.gpus_hit, 1024);
  EXPECT_DOUBLE_EQ(spine.worst_gpu_share, 15.0 / 16);
  EXPECT_DOUBLE_EQ(spine.bandwidth_left, 15.0 / 16);
  EXPECT_EQ(case_of(failures, FailureKind::module, "in a GPU's own cage").impact.gpus_cut_off, 2);
  EXPECT_DOUBLE_EQ(case_of(failures, FailureKind::module, "in a spine").impact.worst_gpu_share,
                   30.0 / 32);
  EXPECT_EQ(failures[index_of(FailureKind::feed)].impact.gpus_hit, 0);
}

TEST(Failures, TwoFeedsLeaveThreeOfTheFourSuppliesThatANodeNeeds) {
  const Design design = design_of("{platform: dgx-h100, nodes: 8, site: {feeds: 2}}");
  EXPECT_EQ(single_failures(design)[index_of(FailureKind::feed)].impact.gpus_cut_off, 64);
}

TEST(Failures, EachWorstCaseCanBeNamedAndGivesTheSameImpact) {
  for (const char* name :
       {"dgx-b300", "top-of-rack", "rail-only", "dgx-h200-basepod", "two-halls"}) {
    const Design design = example(name);
    std::vector<NamedFailure> rows;
    for (const FailureAnalysis& failure : single_failures(design)) {
      for (const FailureCase& one : failure.cases) {
        rows.push_back(one.worst);
        if (one.weakest) rows.push_back(*one.weakest);
      }
    }
    for (const NamedFailure& row : rows) {
      const OutageReport report = assess_outage(design, {row.name});
      EXPECT_EQ(report.impact.gpus_cut_off, row.impact.gpus_cut_off) << name << " " << row.name;
      EXPECT_EQ(report.impact.gpus_hit, row.impact.gpus_hit) << name << " " << row.name;
      EXPECT_NEAR(report.impact.bandwidth_left, row.impact.bandwidth_left, 1e-9)
          << name << " " << row.name;
      Count hit = 0;
      for (const OutageReport::HitNode& node : report.nodes) hit += node.impact.gpus_hit;
      EXPECT_EQ(hit, report.impact.gpus_hit) << name << " " << row.name;
    }
  }
}

TEST(Failures, ALeafThatSharesNoSpineWithTheRestIsCutOff) {
  const Design design =
      design_of("{platform: dgx-h100, nodes: 32, compute: {oversubscription: 16}}");
  // One leaf keeps only the first spine, and the others only the second.
  const SwitchGraph graph(design, Fabric::compute);
  Words lost;
  for (std::uint32_t leaf = 0; leaf < graph.size(); ++leaf) {
    if (graph.vertices[leaf].tier == 1)
      lost.push_back(link_name(design, graph.uplinks_of(leaf)[lost.empty() ? 1 : 0].link));
  }
  EXPECT_EQ(assess_outage(design, lost).impact.gpus_cut_off, 32);
}

TEST(Analyze, PrintsTheFieldsThatScriptsRead) {
  const Outcome run =
      shell("railwright analyze --platform dgx-h100 --nodes 32 --json --fail CMP-SPINE01");
  ASSERT_EQ(run.status, 0) << run.err;
  const nlohmann::json json = nlohmann::json::parse(run.out);
  EXPECT_EQ(json["fabrics"][0]["bisection_tbps"], 51.2);
  EXPECT_EQ(json["fabrics"][0]["max_switch_hops"], 3);
  Words kinds;
  for (const auto& failure : json["failures"]) kinds.push_back(failure["kind"]);
  EXPECT_THAT(kinds, ElementsAre("cable", "module", "switch", "plane", "rack", "feed"));
  EXPECT_EQ(json["failures"][2]["gpus_cut_off"], 32);
  EXPECT_EQ(json["outage"]["worst_gpu_share"], 0.75);
}

}  // namespace
}  // namespace railwright::test
