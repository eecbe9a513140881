#include <algorithm>

#include <fmt/format.h>

#include "api/operations/change.hpp"
#include "helpers/random_spec.hpp"
#include "helpers/sheet.hpp"
#include "support/files/yaml.hpp"

namespace railwright::test {
namespace {

void expect_only_additions(const Difference& difference) {
  for (const WorkItem& job : difference.work) {
    ASSERT_TRUE(job.action == Action::add || job.action == Action::plug)
        << name_of(job.action) << " " << job.name << ": " << job.from << " -> " << job.to;
  }
  for (const BillChange& line : difference.bill) EXPECT_GT(line.after, line.before) << line.part;
}

TEST(Growth, SixteenRacksOfSixtyFourBuyAllTheSpines) {
  const Design first = example("gb300-growth");
  EXPECT_THAT(switches_of(first), ElementsAre(16, 36));
  EXPECT_EQ(billed(first, "gb300-nvl72"), 16);
  EXPECT_THAT(diagnostic_of(first.diagnostics, Code::bought_early).message,
              HasSubstr("36 spines where this size alone needs 8"));
  const Design last = design_of("{platform: gb300-nvl72, racks: 64}");
  const Difference difference = diff_designs(first, last);
  expect_only_additions(difference);
  EXPECT_EQ(difference.devices.added, last.devices.size() - first.devices.size());
  EXPECT_EQ(difference.cables.added, last.cables.size() - first.cables.size());
}

TEST(Growth, TwoTiersGrowingToThreeBuyTheCoreEarly) {
  const Design first = design_of("{platform: dgx-h100, nodes: 64, grow_to: {nodes: 288}}");
  EXPECT_THAT(switches_of(first), ElementsAre(16, 128, 64));
  EXPECT_THAT(diagnostic_of(first.diagnostics, Code::bought_early).message,
              HasSubstr("64 cores where this size alone needs 0"));
  expect_only_additions(diff_designs(first, design_of("{platform: dgx-h100, nodes: 288}")));
}

TEST(Growth, WithoutAPlanTheMovesAreShown) {
  const Difference difference = diff_designs(design_of("{platform: dgx-h100, nodes: 32}"),
                                             design_of("{platform: dgx-h100, nodes: 64}"));
  // Four spines become eight, so at least half of the first unit's 256 uplinks go elsewhere.
  const auto uplinks = std::ranges::count_if(difference.work, [](const WorkItem& job) {
    return job.kind == "cable" && job.action != Action::add && job.from.starts_with("cmp-u01") &&
           job.from.find("spine") != std::string::npos;
  });
  EXPECT_GE(uplinks, 128);
  EXPECT_GT(difference.cables.moved + difference.cables.removed, 0);
}

TEST(Growth, HeadroomIsWhatTheLeavesHoldBesideUfm) {
  const auto laid_out = [](const std::string& yaml) {
    return design_of(yaml).groups.front().laid_out_nodes;
  };
  EXPECT_EQ(laid_out("{platform: dgx-h100, nodes: 100}"), 127);
  EXPECT_EQ(laid_out("{platform: dgx-h100, nodes: 100, compute: {manager: host}}"), 128);
  EXPECT_EQ(laid_out("{platform: dgx-h100, nodes: 128}"), 128);
  EXPECT_EQ(laid_out("{platform: dgx-h100, nodes: 4, compute: {manager: ufm}}"), 7);
  EXPECT_EQ(laid_out("{platform: gb200-nvl72, racks: 3, reference: superpod}"), 144);
  // 100 nodes take 1,147 kW, and each further one 10.2 kW and its modules.
  EXPECT_EQ(laid_out("{platform: dgx-h100, nodes: 100, site: {hall_kw: 1200}}"), 105);
}

/// The sizes whose devices were planned, and the designs that were wired, on the way to one.
std::pair<Count, Count> plans_and_builds(const std::string& yaml) {
  Words stages;
  design_cluster(read_settings(parse_yaml(yaml, "spec.yaml")), resolver_for({}),
                 {.progress = [&](std::string_view stage) { stages.emplace_back(stage); }});
  return {std::ranges::count(stages, "equipment"), std::ranges::count(stages, "wiring")};
}

TEST(Growth, HeadroomIsCountedAndThenPlannedOnce) {
  EXPECT_EQ(plans_and_builds("{platform: dgx-h100, nodes: 100}"), std::pair(1L, 1L));
  EXPECT_EQ(plans_and_builds("{platform: hgx-h200, nodes: 290}"), std::pair(2L, 1L));
  EXPECT_EQ(plans_and_builds("{platform: hgx-h200, nodes: 37}"), std::pair(1L, 1L));
}

TEST(Growth, FreeHeadroomIsTheLastSizeThatBuysNoSwitchOrServiceRack) {
  const auto overhead = [](Count nodes) {
    const Summary summary = summarise(
        design_of(fmt::format("{{platform: hgx-h200, nodes: {}, headroom: none}}", nodes)));
    return std::pair(summary.switches, summary.racks - summary.compute_racks);
  };
  for (const Count nodes : {3, 37, 70, 290}) {
    const Count room = design_of(fmt::format("{{platform: hgx-h200, nodes: {}}}", nodes))
                           .groups.front()
                           .laid_out_nodes;
    EXPECT_EQ(overhead(room), overhead(nodes)) << nodes;
    EXPECT_GT(overhead(room + 1), overhead(nodes)) << nodes;
  }
}

ChangeResult extended(const Files& pack, const std::string& nodes) {
  Context context{resolver_for(pack)};
  return extend_operation({{.path = "pack", .overrides = {{"nodes", nodes}}, .is_pack = true}},
                          context);
}

TEST(Growth, ExtendKeepsAnInstalledPacksCablesAndNames) {
  Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 40}"));
  for (auto& [name, text] : pack)
    text = replace_all(replace_all(text, "gpu0002.OSFP1P1", "L-0001"), "gpu0001", "hopper-a");
  const ChangeResult extension = extended(pack, "63");
  expect_only_additions(extension.difference);
  const Files larger = pack_of(extension.design);
  EXPECT_THAT(codes_of(check_files(larger)), IsEmpty());
  EXPECT_THAT(larger.at("links.csv"), AllOf(HasSubstr("hopper-a:OSFP4P2"), HasSubstr("L-0001"),
                                            HasSubstr("gpu0063"), Not(HasSubstr("gpu0001"))));
  EXPECT_THAT(codes_of(refusal_by([&] { extended(pack, "39"); })), ElementsAre("NO_HEADROOM"));

  EXPECT_THAT(refusal_by([&] { extended(pack, "70"); }).at(0).fix, HasSubstr("restripe"));

  // The spec gives neither of these, so they grow in place.
  Workbook replugged(pack);
  replugged["cords"].rows[0]["outlet"] = "15";
  EXPECT_EQ(
      Sheet(pack_of(extended(replugged.saved(), "41").design).at("cords.csv")).rows[0]["outlet"],
      "15");
  Workbook recabled(pack);
  recabled.swap_far_ends("gpu0003:OSFP1P1", "gpu0004:OSFP1P1");
  expect_only_additions(extended(recabled.saved(), "41").difference);
}

TEST(Diff, CountsEachKindOfEdit) {
  const Files files = pack_of(design_of("{platform: dgx-h100, nodes: 32}"));
  Workbook edited(files);
  edited.swap_far_ends("gpu0003:OSFP1P1", "gpu0004:OSFP1P1");
  edited["devices"].row("name", "head01")["u"] = "20";
  edited.unplug([](const Row& row) { return row.at("link") == "gpu0001:BMC"; });
  const Design before = check_pack("pack", {resolver_for(files)});
  const Difference difference =
      diff_designs(before, check_pack("pack", {resolver_for(edited.saved())}));
  EXPECT_THAT(
      (std::vector{difference.cables.added, difference.cables.moved, difference.cables.removed}),
      ElementsAre(0, 2, 1));
  EXPECT_THAT(
      (std::vector{difference.devices.added, difference.devices.moved, difference.devices.removed}),
      ElementsAre(0, 1, 0));
  EXPECT_THAT(diff_designs(before, design_of("{platform: dgx-h100, nodes: 32}")).work, IsEmpty());
}

class RandomGrowth : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomGrowth, MovesRemovesAndRenamesNothing) {
  SpecDice dice(moved_seed(GetParam()));
  int compared = 0;
  for (int i = 0; i < 20; ++i) {
    // A plan to grow implies whole units, which the final size alone does not.
    const std::string options = dice.options() + "compute.whole_units: true\nheadroom: none\n";
    const int last = dice.between(3, i % 5 == 0 ? 150 : 50);
    const int first = dice.between(2, last);
    SCOPED_TRACE(fmt::format("{}nodes: {}\ngrow_to.nodes: {}", options, first, last));
    Design whole;
    if (!refusal_by([&] { whole = design_of(fmt::format("{}nodes: {}", options, last)); }).empty())
      continue;
    const Design phase =
        design_of(fmt::format("{}nodes: {}\ngrow_to.nodes: {}", options, first, last));
    expect_only_additions(diff_designs(phase, whole));
    ++compared;
  }
  EXPECT_GE(compared, 8);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomGrowth, ::testing::Range(11U, 15U));

TEST(Growth, RoomForUfmIsTakenFromTheFinalSize) {
  const Design design = design_of("{platform: dgx-h100, nodes: 40, grow_to: {nodes: 64}}");
  const KeyChange change = diagnostic_of(design.diagnostics, Code::manager_on_hosts).changes.at(0);
  EXPECT_EQ(change.key + "=" + change.value, "grow_to.nodes=63");
}

}  // namespace
}  // namespace railwright::test
