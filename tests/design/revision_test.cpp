// Renames, moved racks and substitutes, and what diff makes of them.

#include <fmt/format.h>

#include "api/operations/change.hpp"
#include "helpers/sheet.hpp"

namespace railwright::test {
namespace {

ChangeResult renamed_by(const Files& pack, const std::string& rows) {
  Context context{resolver_for(pack)};
  return rename_operation("pack", {"map.csv", "old,new\n" + rows}, context);
}

ChangeResult revised_by(const Files& pack, const Revision& revision) {
  Context context{resolver_for(pack)};
  return revise_operation({{.path = "pack", .is_pack = true}, revision}, context);
}

std::vector<Count> pulls_of(const Difference& difference) {
  return {difference.cables.added, difference.cables.moved, difference.cables.removed};
}

TEST(Rename, SixtyFourHostsAreSixtyFourRenamesInEveryOutput) {
  const Scratch scratch;
  write_pack(design_of("{platform: dgx-h100, nodes: 64}"), scratch / "p");
  std::string map = "Old;New\r\n";
  for (int i = 1; i <= 64; ++i) map += fmt::format("GPU{:04};oslo-{:02}\r\n", i, i);
  write_file(scratch / "map.csv", map);
  const auto run = [&](const std::string& words) { return shell(words, scratch / ""); };
  const Json change = Json::parse(run("cp -r p was && railwright rename p --map map.csv >/dev/null "
                                      "&& railwright diff was p --json")
                                      .out);
  EXPECT_EQ(change["devices"],
            Json::parse(R"({"added": 0, "moved": 0, "removed": 0, "renamed": 64})"));
  EXPECT_EQ(change["cables"], Json::parse(R"({"added": 0, "moved": 0, "removed": 0})"));
  for (const char* output : {"cat p/report.html", "railwright export p --format labels",
                             "railwright export p --format slurm"})
    EXPECT_THAT(run(output).out, AllOf(HasSubstr("oslo-"), Not(HasSubstr("gpu00")))) << output;
  EXPECT_EQ(run("railwright check p").status, 0);
}

TEST(Rename, TwoHostsMayTradeNamesAndARackMovesNothing) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 8}"));
  const Difference change =
      renamed_by(pack, "gpu0001,gpu0008\ngpu0008,gpu0001\ngpu-rack001,A01\n").difference;
  EXPECT_THAT((std::vector{change.devices.renamed, change.racks.renamed, change.devices.moved}),
              ElementsAre(2, 1, 0));
  EXPECT_THAT(pulls_of(change), ElementsAre(0, 0, 0));
}

TEST(Rename, ABadRowIsRefusedWithItsLine) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 4}"));
  for (const char* row : {"gpu0002,GPU0003", "gpu0002,a", "nobody,b", "gpu0001,b", "gpu0002,"}) {
    const std::vector<Diagnostic> refusal =
        refusal_by([&] { renamed_by(pack, fmt::format("gpu0001,a\n{}\n", row)); });
    ASSERT_EQ(refusal.size(), 1) << row;
    EXPECT_EQ(refusal[0].where.line, 3) << row;
  }
}

TEST(Revise, ABlockedPositionMovesOnlyItsRack) {
  const Design design = design_of("{platform: dgx-h100, nodes: 32}");
  const Rack& rack = *std::ranges::find(design.racks, "gpu-rack002", &Rack::name);
  const ChangeResult revised =
      revised_by(pack_of(design),
                 {.blocked = {fmt::format("{},{}", rack.tile.row + 1, rack.tile.position + 1)}});
  EXPECT_EQ(revised.difference.racks.moved, 1);
  for (const WorkItem& job : revised.difference.work) {
    if (job.kind == "device") {
      EXPECT_THAT(job.from, HasSubstr("gpu-rack002"));
    }
  }
  EXPECT_THAT(codes_of(check_files(pack_of(revised.design)), Severity::error), IsEmpty());
}

TEST(Revise, ARackThatGoesFarGetsLongerCables) {
  const Files pack = pack_of(design_of("{platform: dgx-h100, nodes: 32}"));
  const ChangeResult revised = revised_by(pack, {.moves = {{"gpu-rack001", "6,1"}}});
  EXPECT_GT(revised.difference.cables.added, 0);
  EXPECT_THAT(codes_of(check_files(pack_of(revised.design)), Severity::error), IsEmpty());
  EXPECT_THAT(codes_of(refusal_by([&] { revised_by(pack, {.moves = {{"gpu-rack001", "1,2"}}}); })),
              ElementsAre("FLOOR_FULL"));
}

TEST(Revise, TwoRacksMayTradePlaces) {
  const Design design = design_of("{platform: dgx-h100, nodes: 32}");
  const auto rack = [](const Design& of, const char* name) {
    return *std::ranges::find(of.racks, name, &Rack::name);
  };
  const auto place = [&](const char* name) {
    const Tile tile = rack(design, name).tile;
    return fmt::format("{},{}", tile.row + 1, tile.position + 1);
  };
  const ChangeResult revised = revised_by(
      pack_of(design),
      {.moves = {{"gpu-rack001", place("gpu-rack004")}, {"gpu-rack004", place("gpu-rack001")}}});
  EXPECT_EQ(rack(revised.design, "gpu-rack001").x, rack(design, "gpu-rack004").x);
  EXPECT_EQ(revised.difference.racks.moved, 2);
  EXPECT_THAT(codes_of(check_files(pack_of(revised.design)), Severity::error), IsEmpty());
}

TEST(Revise, RacksOfAFloorTableTradePlacesWhereEachPositionHoldsTheOther) {
  const auto pack_with = [](int second_kw) {
    std::string table = "rack,row,position,kw\n";
    for (int i = 1; i <= 8; ++i)
      table += fmt::format("P{0},1,{0},{1}\n", i, i == 2 ? second_kw : 45);
    return pack_of(design_of("{platform: dgx-h100, nodes: 12, site: {floor: floor.csv}}",
                             {{"floor.csv", table}}));
  };
  const Revision trade{.moves = {{"P1", "P2"}, {"P2", "P1"}}};
  const Design after = revised_by(pack_with(45), trade).design;
  const Rack& rack = after.racks[std::ranges::find(after.devices, "gpu0001", &Device::name)->rack];
  EXPECT_EQ(std::pair(rack.name, rack.tile.position), std::pair(std::string("P2"), 1));
  EXPECT_THAT(codes_of(check_files(pack_of(after)), Severity::error), IsEmpty());
  // Four nodes of 10.2 kW.
  EXPECT_THAT(codes_of(refusal_by([&] { revised_by(pack_with(25), trade); }), Severity::error),
              Contains("RACK_OVERLOAD"));
}

TEST(Revise, RenamedRacksThatMoveToWhereOthersStoodKeepTheirIdentity) {
  const Design issued =
      design_of("{platform: dgx-h100, nodes: 32, site: {rows: 4, racks_per_row: 8}}");
  std::string names;
  for (const Rack& rack : issued.racks) names += fmt::format("{0},x-{0}\n", rack.name);
  for (int node = 1; node <= 32; ++node) names += fmt::format("gpu{0:04},x-gpu{0:04}\n", node);
  const Tile freed = std::ranges::find(issued.racks, "gpu-rack002", &Rack::name)->tile;
  const Design moved =
      revised_by(
          pack_of(renamed_by(pack_of(issued), names).design),
          {.moves = {{"x-gpu-rack002", "4,8"},
                     {"x-gpu-rack005", fmt::format("{},{}", freed.row + 1, freed.position + 1)}}})
          .design;
  const Files pack = pack_of(moved);
  Context context{resolver_for(pack)};
  const Design grown =
      extend_operation({{.path = "pack", .is_pack = true}, {{"dgx-b200", 2}}}, context).design;
  for (const Design* after : {&moved, &grown}) {
    const Difference change = diff_designs(issued, *after);
    EXPECT_THAT((std::vector{change.racks.renamed, change.racks.moved, change.racks.removed,
                             change.devices.renamed, change.devices.removed}),
                ElementsAre(std::ssize(issued.racks), 2, 0, 32, 0));
    for (const WorkItem& job : change.work)
      EXPECT_TRUE(job.action != Action::rename || job.to == "x-" + job.from)
          << job.from << " to " << job.to;
  }
}

TEST(Revise, APositionOutsideTheHallCannotBeBlocked) {
  const Files pack =
      pack_of(design_of("{platform: dgx-h100, nodes: 4, site: {rows: 2, racks_per_row: 8}}"));
  for (const char* place : {"3,1", "1,9"})
    EXPECT_THAT(
        codes_of(refusal_by([&] { revised_by(pack, {.blocked = {place}}); }), Severity::error),
        ElementsAre("BAD_VALUE"));
}

TEST(Revise, OtherOpticsAreModuleSwaps) {
  const Files pack =
      pack_of(design_of("{platform: dgx-h100, nodes: 32, compute: {technology: ethernet}}"));
  const Difference change =
      revised_by(pack, {.substitutions = {{"MMA4Z00-NS", "osfp-2x400g-sr4"}}}).difference;
  EXPECT_EQ(change.modules.swapped,
            std::stoi(Sheet(pack.at("bom.csv")).row("part", "MMA4Z00-NS")["installed"]));
  EXPECT_THAT(pulls_of(change), ElementsAre(0, 0, 0));
  // Single-mode light does not go into the multimode fibre that is there.
  EXPECT_THAT(
      refusal_by([&] { revised_by(pack, {.substitutions = {{"MMA4Z00-NS", "MMS4X00-NS"}}}); }),
      Not(IsEmpty()));
}

TEST(Render, IssuesAnEditedPackAgainWithItsRevision) {
  const Scratch scratch;
  write_pack(design_of("{platform: dgx-h100, nodes: 2, document: {revision: A}}"), scratch / "p");
  const Outcome outcome = shell(
      "sed -i 's/gpu0001/hopper-a/g' p/devices.csv p/links.csv p/cables.csv p/cords.csv "
      "p/managers.csv && sed -i 's/revision: A/revision: B/' p/spec.yaml && "
      "cp p/devices.csv kept && railwright render p && cmp p/devices.csv kept && cat p/report.html",
      scratch / "");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("hopper-a"), HasSubstr("Revision B"))) << outcome.err;
}

}  // namespace
}  // namespace railwright::test
