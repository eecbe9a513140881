// Analysis of groups, pairs and clusters without a compute fabric.

#include "evaluate/resilience/analysis.hpp"
#include "helpers/support.hpp"

namespace railwright::test {
namespace {

Words services_lost(const Design& design, const Words& failed) {
  Words lost;
  for (const LostService& service : assess_outage(design, failed).services)
    lost.push_back(service.name + " " + std::to_string(service.nodes.size()));
  return lost;
}

TEST(Pair, LosingOneSwitchCutsOffOnlyItsRails) {
  const Design design = design_of("{platform: hgx-h200, nodes: 8, compute.collapse: pair}");
  const Impact impact = assess_outage(design, {"cmp-leaf01"}).impact;
  EXPECT_EQ(impact.gpus_cut_off, 32);
  EXPECT_DOUBLE_EQ(impact.bandwidth_left, 0.5);
  // Four nodes send 8 x 400G to the other four.
  EXPECT_EQ(compute_strength(design).bisection.at_least_gbps, 4 * 8 * 400);
}

TEST(Bisection, OfSeparateFabricsIsTheWeakerOnes) {
  const Design design = design_of(
      "groups: [{platform: dgx-h100, nodes: 32}, {platform: dgx-b300, nodes: 4, own_fabric: "
      "true}]");
  const FabricAnalysis analysis = analyze_fabric(design, Fabric::compute);
  EXPECT_EQ(analysis.separate_fabrics, 2);
  EXPECT_EQ(analysis.bisection.gbps, 2 * 8 * 800);
  EXPECT_TRUE(analysis.bisection.exact());
}

TEST(Bisection, OfComputeIsBetweenGpuNodes) {
  const FabricAnalysis analysis = analyze_fabric(example("mixed"), Fabric::compute);
  EXPECT_EQ(analysis.hosts, 16);
  EXPECT_EQ(analysis.bisection.gbps, 8 * 400);  // Eight servers with one port each.
}

TEST(Outage, NamesTheServicesThatNodesLose) {
  const Design design = example("inference");
  EXPECT_THAT(services_lost(design, {"inb-leaf01"}), IsEmpty());
  EXPECT_THAT(services_lost(example("dgx-h100"), {"head01"}), IsEmpty());
  EXPECT_THAT(services_lost(example("dgx-h100"), {"head01", "head02"}), ElementsAre("head 128"));
  EXPECT_THAT(services_lost(design, {"storage01"}), ElementsAre("storage 24"));
  EXPECT_THAT(services_lost(design, {"inb-leaf01", "inb-leaf02"}),
              ElementsAre("storage 24", "management 24", "edge 24", "out-of-band 24"));
}

TEST(Failures, GroupsOnOneLeafEachCountAtTheirOwnPorts) {
  // 34 ports of 400G: 24 serve two GPUs each, and ten serve eight.
  const Design design = example("mixed");
  EXPECT_DOUBLE_EQ(compute_strength(design).gpu_gbps, 400.0 / 8);
  for (const char* link : {"infer0001:NIC1", "train0001:NIC1"})
    EXPECT_NEAR(assess_outage(design, {link}).impact.bandwidth_left, 33.0 / 34, 1e-9) << link;
}

}  // namespace
}  // namespace railwright::test
