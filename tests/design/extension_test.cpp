// Growth in place: what is installed stays, whatever is added.

#include <fmt/format.h>

#include "api/operations/change.hpp"
#include "emit/formats/format.hpp"
#include "helpers/random_spec.hpp"
#include "helpers/sheet.hpp"
#include "model/figures/storage_reach.hpp"

namespace railwright::test {
namespace {

ChangeResult added_to(const Files& pack, ExtendRequest request) {
  Context context{resolver_for(pack)};
  std::tie(request.pack.path, request.pack.is_pack) = std::pair("pack", true);
  return extend_operation(request, context);
}

std::set<std::string> addresses_of(const Files& pack) {
  const Design design = opened(pack);
  Diagnostics none;
  std::set<std::string> lines;
  collect(none, [&] {
    for (const std::string& line :
         split(bytes_of(export_files(find_format("addresses"), {design}, none).front()), '\n'))
      lines.insert(line);
  });
  return lines;
}

/// Reads the tables themselves, and not what diff makes of them.
void expect_installed_rows_kept(const Files& before, const Files& after) {
  const std::map<std::string, Words> columns{
      {"devices.csv", {"name", "part", "rack", "u"}},
      {"racks.csv", {"rack", "x_m", "y_m"}},
      {"links.csv",
       {"link", "a_device", "a_port", "a_module", "z_device", "z_port", "z_module", "cable"}},
      {"cords.csv", {"device", "supply", "pdu", "outlet"}}};
  for (const auto& table : columns) {
    const std::string& file = table.first;
    const auto rows_of = [&](const Files& pack) {
      std::set<std::string> rows;
      for (const Row& row : Sheet(pack.at(file)).rows) {
        std::string cells;
        for (const std::string& name : table.second) cells += row.at(name) + ",";
        rows.insert(cells);
      }
      return rows;
    };
    Words lost;
    std::ranges::set_difference(rows_of(before), rows_of(after), std::back_inserter(lost));
    EXPECT_THAT(lost, IsEmpty()) << file;
  }
  Words readdressed;
  std::ranges::set_difference(addresses_of(before), addresses_of(after),
                              std::back_inserter(readdressed));
  EXPECT_THAT(readdressed, IsEmpty());
  EXPECT_THAT(codes_of(check_files(after), Severity::error), IsEmpty());
}

TEST(Extension, APairGainsPeerLinksWhileThatIsEnough) {
  const Files pack = pack_of(design_of("{platform: hgx-h200, nodes: 11}"));
  ASSERT_THAT(switches_of(opened(pack), Fabric::inband), ElementsAre(2));
  const Design few = added_to(pack, {.additions = {{"hgx-h200", 4}}}).design;
  expect_installed_rows_kept(pack, pack_of(few));
  EXPECT_THAT(switches_of(few, Fabric::inband), ElementsAre(2));
  EXPECT_LE(fabric_of(few, Fabric::inband).oversubscription, (4.0 / 3) + 1e-9);
  // Two leaves of 64 cages cannot take 211 nodes, so they keep their ports for spines.
  const Design many = added_to(pack, {.additions = {{"hgx-h200", 200}}}).design;
  EXPECT_EQ(switches_of(many, Fabric::inband).size(), 2);
  EXPECT_EQ(fabric_of(many, Fabric::inband).peer_links,
            fabric_of(opened(pack), Fabric::inband).peer_links);
}

TEST(Extension, AChoiceCostsWhatIsBoughtWithNoCreditForWhatComesOut) {
  const Files prices{{"p.csv", "part,price\nmca4j80,100\nmcp4y10,100\nqm9700,1000\n"}};
  Files pack = pack_of(design_of("{platform: hgx-h200, nodes: 16, prices: p.csv}", prices));
  pack.insert(prices.begin(), prices.end());
  const ChangeResult grown =
      added_to(pack, {.additions = {{"hgx-h200", 4}}, .when_full = WhenFull::restripe});
  std::map<std::string, Count> change;
  for (const auto& [files, sign] : {std::pair(pack, -1), std::pair(pack_of(grown.design), 1)}) {
    for (const Row& row : Sheet(files.at("bom.csv")).rows)
      change[row.at("part")] += sign * std::stoll(row.at("quantity"));
  }
  Count cost = 0;
  Count returned = 0;
  for (const auto& [part, count] : change) {
    const bool is_copper = part.starts_with("MCA4J80") || part.starts_with("MCP4Y10");
    (count > 0 ? cost : returned) += count * (is_copper                     ? 100
                                              : part.starts_with("MQM9700") ? 1000
                                                                            : 0);
  }
  ASSERT_LT(returned, 0);
  EXPECT_EQ(grown.choices.at(2).cost, number_text(cost) + ".00 or more");
}

TEST(Extension, AFullSuperPodTakesAnotherGeneration) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 127}"));
  const ChangeResult blackwell = added_to(pack, {.additions = {{"dgx-b200", 32}}});
  expect_installed_rows_kept(pack, pack_of(blackwell.design));
  EXPECT_EQ(summarise(blackwell.design).gpus, (127 + 32) * 8);
  ASSERT_EQ(blackwell.choices.size(), 3);
  // Sixteen spines are full, so a fifth unit frees its ports from the 32 installed leaves' uplinks.
  EXPECT_EQ(blackwell.choices[0].disturbed_cables, 0);
  EXPECT_GE(blackwell.choices[2].disturbed_cables, 32 * 32 / 5);
  EXPECT_EQ(blackwell.choices[2].oversubscription, 1);

  const ChangeResult racks = added_to(pack, {{.overrides = {{"site.cooling", "liquid"}}},
                                             {{"gb300-nvl72", 8, true}},
                                             WhenFull::separate,
                                             "wet"});
  expect_installed_rows_kept(pack, pack_of(racks.design));
  EXPECT_EQ(summarise(racks.design).gpus, (127 * 8) + (8 * 72));
  EXPECT_TRUE(racks.design.halls[HallId(1)].liquid);
}

TEST(Extension, ARestripingMovesCablesOnlyToSwitchesThatStand) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 31}"));
  const ChangeResult larger =
      added_to(pack, {.additions = {{"dgx-h100", 32}}, .when_full = WhenFull::restripe});
  EXPECT_THAT(codes_of(check_files(pack_of(larger.design)), Severity::error), IsEmpty());
  // Twice the leaves need twice the spines, so half of the 8 x 32 uplinks go to the new ones.
  EXPECT_EQ(larger.difference.cables.moved + larger.difference.cables.removed, 128);
  const std::vector<WorkItem>& work = larger.difference.work;
  const auto first_move = std::ranges::find(work, Action::move, &WorkItem::action);
  EXPECT_EQ(std::find_if(first_move, work.end(),
                         [](const WorkItem& job) { return job.kind == "device"; }),
            work.end());
}

TEST(Extension, KeepsOwnColumnsAndBillLines) {
  Workbook book(pack_of(design_of("{platform: dgx-h100, nodes: 4}")));
  book["devices"].headings.emplace_back("asset_tag");
  for (Row& row : book["devices"].rows) row["asset_tag"] = "T-" + row["name"];
  Row& line = book["bom"].rows.emplace_back(book["bom"].rows.back());
  for (auto& cell : line) cell.second.clear();
  std::tie(line["part"], line["description"], line["quantity"]) =
      std::tuple("SVC-1", "Installation", "1");
  const Files larger = pack_of(added_to(book.saved(), {.additions = {{"dgx-h100", 2}}}).design);
  Sheet devices(larger.at("devices.csv"));
  EXPECT_EQ(devices.row("name", "gpu0004")["asset_tag"], "T-gpu0004");
  EXPECT_EQ(devices.row("name", "gpu0006")["asset_tag"], "");
  EXPECT_EQ(Sheet(larger.at("bom.csv")).row("part", "SVC-1")["description"], "Installation");
}

TEST(Extension, RefusesWhatTheHallCannotCoolAndAChoiceThatCannotBeMade) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 8}"));
  EXPECT_THAT(
      refusal_by([&] { added_to(pack, {.additions = {{"gb300-nvl72", 1, true}}}); }).at(0).fix,
      HasSubstr("--hall"));
  const Files three_tiers =
      pack_of(design_of("{platform: dgx-h100, nodes: 256, compute: {active_ports: 4, tiers: 3}}"));
  EXPECT_THAT(codes_of(refusal_by([&] {
                added_to(three_tiers,
                         {.additions = {{"dgx-h100", 900}}, .when_full = WhenFull::ratio});
              })),
              Contains("FABRIC_FULL"));
}

TEST(Extension, SaysThatStorageIsNotResized) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 4}"));
  EXPECT_THAT(
      codes_of(added_to(pack, {.additions = {{"dgx-b200", 2}}}).design.diagnostics, Severity::note),
      Contains("NOT_RESIZED"));
}

TEST(Extension, ASecondKindOfArrayAddsToTheFirst) {
  const Design design = design_of("{platform: dgx-h100, nodes: 32, storage: {array: ddn-ai400x3}}");
  const Design larger =
      added_to(pack_of(design), {.additions = {{"vast-dbox", 1}, {"vast-cbox", 1}}}).design;
  EXPECT_GT(storage_reach(larger).all_read.gb_s, storage_reach(design).all_read.gb_s);
}

TEST(Extension, APairOfLeavesKeepsItsRatioOnlyIfItIsRestriped) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 16}"));
  const ChangeResult kept = added_to(pack, {.additions = {{"dgx-h100", 2}}});
  EXPECT_THAT(diagnostic_of(kept.design.diagnostics, Code::fabric_full).fix, HasSubstr("restripe"));
  const ChangeResult restriped =
      added_to(pack, {.additions = {{"dgx-h100", 2}}, .when_full = WhenFull::restripe});
  EXPECT_LE(fabric_of(restriped.design, Fabric::inband).oversubscription, 3);
}

TEST(Extension, AKeyThatAStandingHallCannotTakeIsAnError) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 4}"));
  const std::vector<Diagnostic> refusal = refusal_by([&] {
    added_to(pack, {.pack = {.overrides = {{"site.feeds", "6"}}}, .additions = {{"dgx-b200", 2}}});
  });
  EXPECT_THAT(codes_of(refusal, Severity::error), ElementsAre("KEY_IGNORED"));
}

TEST(Extension, AGroupKeepsItsPortsOnASecondFabricAndIsToldOfItsStorage) {
  const Design installed = example("mixed");
  const Design grown = added_to(pack_of(installed), {.additions = {{"train", 30}}}).design;
  // The example's nodes use 4 of their 8 slots.
  EXPECT_EQ(billed(grown, "MCX75310AAS-NEAT") - billed(installed, "MCX75310AAS-NEAT"), 30 * 4);
  EXPECT_THAT(grown.diagnostics, Contains(::testing::Field(&Diagnostic::message,
                                                           HasSubstr("cannot reach the arrays"))));
}

TEST(Extension, OnAFloorTableTheDensityIsThatOfTheFullestRack) {
  std::string table = "rack,row,position,kw\n";
  for (int i = 1; i <= 12; ++i) table += fmt::format("P{0},1,{0},33\n", i);
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 3, site: {floor: floor.csv}}",
                                       {{"floor.csv", table}}));
  // Two nodes of 14.3 kW.
  EXPECT_EQ(summarise(added_to(pack, {.additions = {{"dgx-b200", 4}}}).design)
                .groups.back()
                .density.nodes,
            2);
}

TEST(Extension, RefusesToRestripeThroughPanels) {
  const Files pack =
      pack_of(design_of("{platform: dgx-h100, nodes: 64, cabling: {structured: true}}"));
  EXPECT_EQ(exit_status(refusal_by([&] {
              added_to(pack, {.additions = {{"dgx-h200", 40}}, .when_full = WhenFull::ratio});
            })),
            1);
}

class RandomChain : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomChain, OfAdditionsKeepsWhatIsInstalled) {
  SpecDice dice(moved_seed(GetParam()));
  const Words platforms{"dgx-h100", "dgx-b200", "hgx-h200", "dgx-b300", "pcie-2-8-5"};
  for (int chain = 0; chain < 3; ++chain) {
    std::string story = fmt::format("{{platform: {}, nodes: {}, compute: {{technology: {}}}}}",
                                    dice.one_of(platforms), dice.between(2, 40),
                                    dice.one_of({"infiniband", "ethernet"}));
    Files pack = pack_of(design_of(story));
    for (int step = 0; step < 3; ++step) {
      const bool is_array = dice.between(1, 5) == 1;
      const Addition addition{is_array ? "ddn-ai400x3" : dice.one_of(platforms),
                              dice.between(1, is_array ? 2 : 20)};
      story += fmt::format(" --add {}={}", addition.what, addition.count);
      SCOPED_TRACE(story);
      Files larger;
      const std::vector<Diagnostic> refusal =
          refusal_by([&] { larger = pack_of(added_to(pack, {.additions = {addition}}).design); });
      ASSERT_TRUE(refusal.empty()) << refusal.front().message;
      expect_installed_rows_kept(pack, larger);
      pack = std::move(larger);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomChain, ::testing::Range(1U, 5U));

}  // namespace
}  // namespace railwright::test
