#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "evaluate/simulation/simulate.hpp"
#include "helpers/installation.hpp"
#include "helpers/sheet.hpp"
#include "model/figures/site.hpp"
#include "model/loss.hpp"
#include "model/network_index.hpp"

namespace railwright::test {
namespace {

/// 64 H100 nodes in two buildings, a unit of 32 in each.
std::string two_buildings(const std::string& route = "length_m: 600",
                          const std::string& more = "") {
  return "platform: dgx-h100\nnodes: 64\nreference: none\n" + more +
         "site:\n  rows: 2\n  racks_per_row: 8\n"
         "  halls: [{name: east, building: a}, {name: west, building: b}]\n"
         "  routes: [{from: a, to: b, " +
         route + "}]\n";
}

std::vector<Count> gpus_by_hall(const Design& design) {
  std::vector<Count> gpus;
  for (const HallFigures& hall : hall_figures(design)) gpus.push_back(hall.gpus);
  return gpus;
}

std::vector<LinkId> compute_links_between_buildings(const Design& design) {
  std::vector<LinkId> links;
  for (const LinkId id : design.links.ids()) {
    if (design.links[id].fabric == Fabric::compute && design.joins_buildings(design.links[id]))
      links.push_back(id);
  }
  return links;
}

TEST(RouteMap, TakesTheShortestWayThroughOtherHalls) {
  const RouteMap map(4, {{0, 1, 100}, {1, 2, 50}, {0, 2, 400}});
  EXPECT_EQ(map.distance(2, 0), 150);
  EXPECT_THAT(map.way(2, 0), ElementsAre(0, 1));
  EXPECT_EQ(map.distance(0, 3), std::nullopt);
}

TEST(Campus, EachBuildingHasItsSpinesAndOnlyTheirUplinksCross) {
  const Design design = design_of(two_buildings());
  expect_installable(design);
  EXPECT_THAT(gpus_by_hall(design), ElementsAre(256, 256));
  // A building's 8 leaves send 256 links up, which take 8 spines at 32 down and 32 up.
  EXPECT_THAT(switches_of(design), ElementsAre(16, 16, 8));
  // Every core stands in one of the two buildings, so half of the 512 uplinks leave theirs.
  const std::vector<LinkId> crossing = compute_links_between_buildings(design);
  EXPECT_EQ(crossing.size(), 256);
  for (const LinkId id : crossing) {
    // 600 m is past the 500 m of DR4, so these are FR4, with its budget of 4 dB.
    EXPECT_EQ(design.catalog.parts[design.links[id].a.module].number, "MMS4X50-NM");
    EXPECT_THAT(link_loss_db(design, id).value(),
                AllOf(::testing::Gt((0.6 * 0.5) + 0.7), ::testing::Le(4)));
  }
  EXPECT_THAT(codes_of(check_files(pack_of(design)), Severity::error), IsEmpty());
}

TEST(Campus, ATaperSendsFewerLinksAcross) {
  const Design design =
      design_of(two_buildings("length_m: 600", "compute: {core_oversubscription: 4}\n"));
  // Each building's 256 links up become 64 above its spines, and half of those cross.
  EXPECT_EQ(compute_links_between_buildings(design).size(), 64);
  EXPECT_EQ(fabric_of(design).core_oversubscription, 4);
}

TEST(Campus, FibresAreCountedAndHeldToTheRoute) {
  const std::string alone = "storage: {technology: none}\ncompute: {core_oversubscription: 4}\n";
  const auto compute_fibres = [&](const std::string& route, int for_each_other_link) {
    const Design design = design_of(two_buildings(route, alone));
    const RouteLoad load = route_loads(design).at(0);
    return load.fibres - ((load.links - 64) * for_each_other_link);
  };
  // The in-band links are 100G on two fibres. DR4 lights eight, and FR4 two.
  EXPECT_EQ(compute_fibres("length_m: 100", 2), 64 * 8);
  EXPECT_EQ(compute_fibres("length_m: 600", 2), 64 * 2);
  const Count needed = route_loads(design_of(two_buildings())).at(0).fibres;
  EXPECT_THAT(refusal_of(two_buildings(fmt::format("length_m: 600, fibres: {}", needed))),
              IsEmpty());
  const std::vector<Diagnostic> refusal =
      refusal_of(two_buildings(fmt::format("length_m: 600, fibres: {}", needed - 1)));
  EXPECT_EQ(exit_status(refusal), 1);
  const Diagnostic& full = diagnostic_of(refusal, Code::route_full);
  EXPECT_THAT(full.fix, HasSubstr(fmt::format("fibres: {}", needed)));
  EXPECT_EQ(full.where.line, 8);
}

TEST(Campus, TheUnusedFibresOfTrunksAreWarnedOf) {
  const RouteLoad load =
      route_loads(design_of(two_buildings("length_m: 600, fibres: 100000"))).at(0);
  const Count laid = load.fibres + load.dark_fibres;
  // Each trunk has 144 fibres.
  EXPECT_EQ(laid % 144, 0);
  const auto warnings = [](Count fibres) {
    return codes_of(
        design_of(two_buildings(fmt::format("length_m: 600, fibres: {}", fibres))).diagnostics,
        Severity::warning);
  };
  EXPECT_THAT(warnings(laid - 1), Contains("ROUTE_FULL"));
  EXPECT_THAT(warnings(laid), Not(Contains("ROUTE_FULL")));
}

TEST(Campus, ARouteMustHoldTheFinalSize) {
  const auto spec = [](const std::string& route) {
    return replace_all(two_buildings(route), "nodes: 64", "nodes: 40\ngrow_to: {nodes: 64}");
  };
  const Count at_last =
      route_loads(design_of(two_buildings("length_m: 600", "compute: {whole_units: true}\n")))
          .at(0)
          .fibres;
  EXPECT_THAT(codes_of(refusal_of(spec(fmt::format("length_m: 600, fibres: {}", at_last - 8)))),
              Contains("ROUTE_FULL"));
}

TEST(Campus, BothBuildingsHaveCores) {
  const Design design = design_of(two_buildings());
  std::set<int> halls;
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].tier == 3 && design.devices[id].fabric == Fabric::compute)
      halls.insert(design.hall_index(id));
  }
  EXPECT_THAT(halls, ElementsAre(0, 1));
}

TEST(Campus, TheDelayOfTheRouteEntersThePredictions) {
  const auto microseconds = [](const std::string& route) {
    const SimulationRequest request{.jobs = {{Operation::sendrecv}}, .sizes = {1024}};
    return simulate(design_of(two_buildings(route)), request).jobs.front().results.front().time_us;
  };
  // 1,000 m more, with a tenth of slack, at 4.9 ns a metre. Trunks come in steps of 25 m.
  EXPECT_NEAR(microseconds("length_m: 1600") - microseconds("length_m: 600"), 5.39, 0.3);
}

TEST(Campus, BadRoutesNameTheKeyAndTheCause) {
  const std::string start =
      "platform: dgx-h100\nnodes: 4\nsite:\n  halls:\n  - {name: east, building: a}\n  - {name: "
      "west, building: b}\n";
  const std::vector<std::tuple<std::string, Code, std::string, int>> cases{
      {"", Code::no_route, "no route reaches hall west", 6},
      {"  routes: [{from: east, to: wets, length_m: 5}]", Code::unknown_id,
       "no hall or building 'wets'", 7},
      {"  routes: [{from: east, to: a, length_m: 5}]", Code::conflicting_keys,
       "ends where it starts", 7},
      {"  routes: [{from: east, to: west}]", Code::missing_key, "no 'length_m'", 7},
      {"  - {name: East}", Code::duplicate_key, "two halls are named 'east'", 7}};
  for (const auto& [more, code, says, line] : cases) {
    const std::vector<Diagnostic> refusal = refusal_of(start + more);
    EXPECT_THAT(diagnostic_of(refusal, code).message, HasSubstr(says));
    EXPECT_EQ(diagnostic_of(refusal, code).where.line, line) << more;
  }
}

TEST(Campus, PinnedTiersAndEditsAreWarnedOf) {
  EXPECT_THAT(
      codes_of(design_of(two_buildings("length_m: 100", "compute: {tiers: 2}\n")).diagnostics),
      Contains("BUILDING_CROSSING"));
  Workbook pack(pack_of(design_of(two_buildings())));
  pack["racks"].row("rack", "gpu-rack001")["hall"] = "2";
  EXPECT_THAT(codes_of(check_files(pack.saved())), Contains("HOST_LEAVES_HALL"));
}

TEST(Campus, FramesThatFindNoPositionAreNoted) {
  Count racks = 0;
  const Design roomy = design_of(two_buildings());
  const PerRow<Rack, RackRole> roles = rack_roles(roomy);
  for (const RackId id : roomy.racks.ids())
    racks += roles[id] != RackRole::fibre && roomy.racks[id].tile.hall == 0 ? 1 : 0;
  const Design tight = design_of(replace_all(two_buildings(), "rows: 2\n  racks_per_row: 8",
                                             fmt::format("rows: 1\n  racks_per_row: {}", racks)));
  EXPECT_THAT(codes_of(tight.diagnostics, Severity::note), Contains("FRAMES_OUTSIDE"));
  EXPECT_THAT(codes_of(check_files(pack_of(tight)), Severity::error), IsEmpty());
}

TEST(Campus, MetasShapeIsEightPodsAtSevenToOne) {
  const Design design = example("eight-pods");
  // Meta: 16 GPUs under each rack's switch, and 192 racks, or 3,072 GPUs, to a pod.
  EXPECT_EQ(summarise(design).compute_racks, 8 * 192);
  EXPECT_EQ(switches_of(design).front(), 8 * 192);
  const NetworkIndex index(design);
  std::map<DeviceId, Count> gpus_in_pod;
  for (const Link& link : design.links) {
    if (link.fabric == Fabric::compute && link.kind == LinkKind::access)
      ++gpus_in_pod[index.pod_of(link.z.device)];
  }
  EXPECT_EQ(gpus_in_pod.size(), 8);
  for (const auto& pod : gpus_in_pod) EXPECT_EQ(pod.second, 3072);
  EXPECT_EQ(fabric_of(design).oversubscription, 1);
  // 192 links down over 28 up: the most taper within 7:1.
  EXPECT_NEAR(fabric_of(design).core_oversubscription.value(), 192.0 / 28, 1e-9);
}

TEST(Halls, LeavesStayWithTheirHostsInHallsFarApart) {
  const Design design = design_of(
      "{platform: gb300-nvl72, racks: 64, compute: {technology: ethernet}, site: {halls: 2, rows: "
      "5, racks_per_row: 16, hall_distance_m: 300}}");
  expect_installable(design);
  EXPECT_THAT(gpus_by_hall(design), Not(Contains(0)));
}

TEST(Halls, OneMayAdjoinTheHallBefore) {
  const Design design = design_of(
      "{platform: dgx-h100, nodes: 8, site: {halls: [{name: a}, {name: b, hall_distance_m: 0}, "
      "{name: c}]}}");
  ASSERT_EQ(design.routes.all().size(), 2);
  EXPECT_EQ(design.routes.all()[0].length, 0);
  EXPECT_EQ(design.routes.all()[1].length, 30 * metre);
}

TEST(Halls, EachHasItsOwnLimitsAndCooling) {
  const Design design = design_of(R"(
groups:
- {name: old, platform: dgx-h100, nodes: 24}
- {name: new, platform: gb200-nvl72, racks: 2}
site:
  halls:
  - {name: air, cooling: air, rack_kw: 25, rows: 2, racks_per_row: 8, feed_volts: 400, feed_amps: 32}
  - {name: wet, rows: 1, racks_per_row: 8}
)");
  expect_installable(design);
  EXPECT_THAT(gpus_by_hall(design), ElementsAre(192, 144));
  for (const Device& device : design.devices) {
    if (device.role != Role::pdu || design.racks[device.rack].tile.hall != 0) continue;
    EXPECT_EQ(design.catalog.models[device.model].pdu.amps, 32);
    EXPECT_LE(design.racks[device.rack].load, 25 * kilowatt);
  }
}

TEST(Halls, AGroupStandsInTheHallThatItNames) {
  const std::string spec =
      "groups: [{name: a, platform: hgx-h200, nodes: 3, hall: NAME}, {name: b, platform: hgx-h200, "
      "nodes: 2}]\n"
      "site: {halls: [{name: east}, {name: west}]}\n";
  const Design design = design_of(replace_all(spec, "NAME", "West"));
  EXPECT_THAT(gpus_by_hall(design), ElementsAre(16, 24));
  expect_installable(design);
  EXPECT_THAT(diagnostic_of(refusal_of(replace_all(spec, "NAME", "wets")), Code::unknown_id).fix,
              HasSubstr("'west'"));
}

TEST(Halls, OneBlockedPositionMovesOneRack) {
  const std::string spec =
      "platform: dgx-h100\nnodes: 127\nsite: {rows: 5, racks_per_row: 12, blocked: [BLOCKED]}\n";
  const Design before = design_of(replace_all(spec, "BLOCKED", ""));
  for (const Rack& victim : before.racks) {
    if (victim.tile.row > 1) break;
    const Design after = design_of(replace_all(
        spec, "BLOCKED",
        fmt::format("{{row: {}, position: {}}}", victim.tile.row + 1, victim.tile.position + 1)));
    Words moved;
    for (const RackId id : before.racks.ids()) {
      const Rack& old = before.racks[id];
      if (old.x != after.racks[id].x || old.y != after.racks[id].y) moved.push_back(old.name);
    }
    EXPECT_THAT(moved, ElementsAre(victim.name));
  }
}

TEST(Halls, ABlockOnAGeneratedFloorMovesOneRackAndKeepsTheWalkways) {
  const Design before = design_of("{platform: dgx-h100, nodes: 512}");
  const Rack& victim = *std::ranges::find(before.racks, Tile{0, 1, 3}, &Rack::tile);
  const Design after =
      design_of("{platform: dgx-h100, nodes: 512, site: {blocked: [{row: 2, position: 4}]}}");
  Words moved;
  for (const RackId id : before.racks.ids()) {
    const Rack& old = before.racks[id];
    if (old.x != after.racks[id].x || old.y != after.racks[id].y) moved.push_back(old.name);
  }
  EXPECT_THAT(moved, ElementsAre(victim.name));
  EXPECT_EQ(after.halls.front().cross_trays, before.halls.front().cross_trays);
}

TEST(Halls, AFixChangesTheHallThatItNames) {
  const Diagnostic refusal = diagnostic_of(
      refusal_of("{platform: gb200-nvl72, racks: 1, site: {halls: [{name: east, rack_kw: 100}]}}"),
      Code::rack_limit);
  EXPECT_THAT(refusal.path, HasSubstr("halls"));
  EXPECT_EQ(refusal.changes.at(0).key, refusal.path);
}

}  // namespace
}  // namespace railwright::test
