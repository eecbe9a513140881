// What an outage does beside the compute fabric, and which GPUs must be drained.

#include "evaluate/resilience/analysis.hpp"
#include "helpers/sheet.hpp"
#include "helpers/support.hpp"

namespace railwright::test {
namespace {

Count gpus_to_drain(const OutageReport& report) {
  Count gpus = 0;
  for (const DrainedNode& node : report.drain) gpus += std::ssize(node.gpus);
  return gpus;
}

Words names_of_services(const OutageReport& report) {
  Words names;
  for (const LostService& service : report.services) names.push_back(service.name);
  return names;
}

TEST(Outage, ASpareCduReplacesOneThatIsLostAndNoMore) {
  // Two CDUs for eight racks each, and a spare.
  const Design design = design_of("{platform: gb200-nvl72, racks: 16}");
  EXPECT_EQ(gpus_to_drain(assess_outage(design, {"cdu001"})), 0);
  const OutageReport two = assess_outage(design, {"cdu001", "cdu002"});
  EXPECT_EQ(two.uncooled.size(), 8);
  EXPECT_EQ(two.impact.gpus_cut_off, 8 * 72);
  EXPECT_EQ(gpus_to_drain(assess_outage(design, {"cdu001", "cdu-spare01"})), 8 * 72);
  const OutageReport all = assess_outage(design, {"CDU*"});
  EXPECT_EQ(gpus_to_drain(all), 16 * 72);
  EXPECT_THAT(all.drain.front().why, ElementsAre("stopped"));

  EXPECT_THAT(assess_outage(design, {"cmp-ufm*1"}).services, IsEmpty());
  const OutageReport managers = assess_outage(design, {"*ufm*"});
  EXPECT_THAT(names_of_services(managers), ElementsAre("subnet-manager"));
  EXPECT_THAT(managers.drain, IsEmpty());

  const OutageReport tray = assess_outage(design, {"gpu-rack002-nvlink3"});
  EXPECT_EQ(gpus_to_drain(tray), 72);
  EXPECT_THAT(tray.drain.front().why, ElementsAre("scale-up"));
  EXPECT_THAT(codes_of(refusal_by([&] { assess_outage(design, {"nothing*"}); })),
              ElementsAre("UNKNOWN_ID"));
}

TEST(Outage, DrainsOnlyTheGpusThatAreCutOff) {
  const Design design = design_of("{platform: dgx-h100, nodes: 64}");
  const OutageReport leaves =
      assess_outage(design, {"cmp-u01-r5-leaf1", "cmp-u01-r2-leaf1", "cmp-spine01"});
  ASSERT_EQ(leaves.drain.size(), 32);
  EXPECT_THAT(leaves.drain.back().gpus, ElementsAre(2, 5));
  EXPECT_THAT(names_of_services(assess_outage(design, {"oob-leaf*"})), ElementsAre("out-of-band"));
}

TEST(Outage, ARackTakesTheLinksThatCrossItsPanels) {
  const Design design = design_of("{platform: dgx-h100, nodes: 64, cabling.structured: true}");
  const auto panel = std::ranges::find(design.devices, Role::panel, &Device::role);
  const std::vector<LinkId> of_panel = assess_outage(design, {panel->name}).links_down;
  EXPECT_THAT(of_panel, Not(IsEmpty()));
  EXPECT_TRUE(std::ranges::includes(
      assess_outage(design, {design.racks[panel->rack].name}).links_down, of_panel));
}

TEST(Outage, TheHeadNodesDoNotDependOnTheOrderOfAPacksRows) {
  Workbook pack(pack_of(design_of("{platform: dgx-h100, nodes: 32}")));
  std::ranges::reverse(pack["devices"].rows);
  const Design design = opened(pack.saved());
  EXPECT_THAT(names_of_services(assess_outage(design, {"head*"})), ElementsAre("head"));
  EXPECT_THAT(names_of_services(assess_outage(design, {"login*"})), IsEmpty());
}

}  // namespace
}  // namespace railwright::test
