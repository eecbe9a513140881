// Imports of real captures, and of captures that were made from designs.

#include "api/operations/import.hpp"

#include <set>

#include "api/open_pack.hpp"
#include "api/operations/change.hpp"
#include "api/operations/predictions.hpp"
#include "design/revision/recabling.hpp"
#include "emit/formats/format.hpp"
#include "field/field_support.hpp"
#include "helpers/random_spec.hpp"
#include "helpers/sheet.hpp"
#include "support/scanner.hpp"

namespace railwright::test {
namespace {

/// As a later command would open it.
Design imported(const ImportRequest& request) {
  Context context;
  return opened(pack_of(import_operation(request, context).design));
}

Count switches_in_tier(const Design& design, int tier) {
  return std::ranges::count(design.devices, tier, &Device::tier);
}

std::string verified_against(const Design& design, const std::vector<InputFile>& captures) {
  return outcome_of(verify_operation({.design = &design, .observed = captures}, {}).verification);
}

TEST(Import, ALinkThatIsSlowerThanItsPeersIsWarnedOf) {
  const Design design =
      imported({{{"fabric.txt", file_text(source_path("examples/takeover/ibnetdiscover.txt"))}}});
  EXPECT_THAT(diagnostic_of(design.diagnostics, Code::link_degraded).message, HasSubstr("2xNDR"));
}

TEST(Import, RestripingReplacesUnknownUplinksOneAtATimeOnceTheSpinesStand) {
  Diagnostics none;
  const Design built = design_of("{platform: dgx-h100, nodes: 64, compute: {manager: host}}");
  const std::string capture =
      bytes_of(export_files(find_format("ibsim"), {built, Fabric::compute}, none).front());
  std::string places = "name,rack,u\n";
  for (const Device& device : built.devices) {
    if (device.role == Role::node || device.fabric == Fabric::compute)
      places += fmt::format("{},{},{}\n", device.name, built.racks[device.rack].name, device.u);
  }
  const Files pack = pack_of(imported({.files = {{"fabric.txt", capture}, {"racks.csv", places}},
                                       .overrides = {{"platform", "dgx-h100"}}}));
  Context context{resolver_for(pack)};
  const std::vector<WorkItem> work =
      extend_operation({{.path = "pack", .is_pack = true}, {{"dgx-h100", 32}}, WhenFull::restripe},
                       context)
          .difference.work;
  Count removed = 0;
  for (std::size_t i = 0; i < work.size(); ++i) {
    EXPECT_TRUE(removed == 0 || work[i].kind == "cable") << work[i].name;
    if (work[i].action != Action::remove) continue;
    ++removed;
    EXPECT_EQ(work.at(i + 1).action, Action::add) << work[i].name;
  }
  EXPECT_GT(removed, 0);
}

// The counts are those of SOURCES.md, less the links inside a chassis and to aggregation nodes.
TEST(Import, PublicCapturesGiveTheirLinksAndVerify) {
  RAILWRIGHT_NEEDS_SHARED_FILES();
  const std::vector<std::tuple<std::string, Count, Count>> captures{
      {"ibnetdiscover/dgx-ndr-qm9701.txt", 40, 1114 - 40},
      {"ibnetdiscover/loginoff.txt", 8, 192},
      {"ibnetdiscover/ufm-lab-small.txt", 2, 16 - 1},
      {"ibnetdiscover/ibtopotool-1.txt", 2, 7},
      {"ibnetdiscover-ports/plafrim.txt", 9, 201},
      {"iblinkinfo-replayed/loginoff.txt", 8, 192},
      {"ibnetdiscover/selene-storage-hdr.txt", 160, 3286}};
  for (const auto& [name, switches, links] : captures) {
    SCOPED_TRACE(name);
    const Design design = imported({{shared_file(name)}});
    EXPECT_EQ(std::ssize(design.devices) - switches_in_tier(design, 0), switches);
    EXPECT_EQ(verified_against(design, {shared_file(name)}),
              "pass: " + number_text(links) + " correct");
  }
}

TEST(Import, TheDgxCaptureHasTheTiersThatItsNamesSay) {
  RAILWRIGHT_NEEDS_SHARED_FILES();
  const Design design = imported({{shared_file("ibnetdiscover/dgx-ndr-qm9701.txt")}});
  for (const Device& device : design.devices)
    EXPECT_EQ(device.tier, contains(device.name, "IBSPINE")  ? 2
                           : contains(device.name, "IBLEAF") ? 1
                                                             : 0)
        << device.name;
  EXPECT_EQ(design.rails(), 4);
  EXPECT_THAT(codes_of(design.diagnostics, Severity::note), Contains("INFERRED"));
  EXPECT_EQ(simulate_operation(design, {.sizes = {"1G"}}, {}).status(), 0);
}

TEST(Import, TraysShareTheirRackSystemsRating) {
  const Design built = design_of("{platform: gb200-nvl72, racks: 2}");
  const Design found = imported({{capture_of(built)}, {}, {{"platform", "gb200-nvl72"}}});
  EXPECT_NEAR(
      to_kilowatts(summarise(found).compute.max),
      to_kilowatts(2 * built.catalog.racks[built.platform_of(built.groups.front()).rack].rating),
      0.01);
}

TEST(Import, ACutOffCaptureSaysSoEverywhere) {
  const Scratch scratch;
  const std::string whole = capture_of(design_of("{platform: dgx-h100, nodes: 16}")).bytes;
  write_file(scratch / "cut.txt", whole.substr(0, whole.size() / 3));
  const auto run = [&](const std::string& words) {
    return shell("railwright " + words, scratch / "");
  };
  EXPECT_THAT(run("import cut.txt --out p").out, HasSubstr("incomplete"));
  EXPECT_EQ(run("check p").status, 3);
  for (const char* command : {"analyze p", "simulate p --size 1G", "diff p p", "render p",
                              "export p --format netbox --out n"})
    EXPECT_THAT(run(command).err, HasSubstr("CAPTURE_INCOMPLETE")) << command;
  EXPECT_THAT(run("export p --format slurm").out, HasSubstr("incomplete"));
  EXPECT_THAT(file_text(scratch / "p/report.html"), HasSubstr("incomplete"));
  EXPECT_THAT(file_text(scratch / "p/design.json"), HasSubstr("\"complete\": false"));
}

InputFile rack_table_of(const Design& design) {
  InputFile table{"racks.csv", "Hostname,Rack,U\n"};
  for (const Device& device : design.devices) {
    if (device.role == Role::node || (device.fabric == Fabric::compute && device.rack))
      table.bytes +=
          fmt::format("{},{},{}\n", device.name, design.racks[device.rack].name, device.u);
  }
  return table;
}

TEST(Import, ACaptureWithARackTableGrowsInPlace) {
  const Design built = design_of("{platform: dgx-h100, nodes: 20, compute: {whole_units: true}}");
  const Design found =
      imported({{capture_of(built), rack_table_of(built)}, {}, {{"platform", "dgx-h100"}}});
  EXPECT_EQ(summarise(found).gpus, 160);
  const Files pack = pack_of(found);
  Context context{resolver_for(pack)};
  const ChangeResult grown =
      extend_operation({{.path = "pack", .is_pack = true}, {{"dgx-b200", 4}}}, context);
  EXPECT_THAT(grown.difference.work,
              ::testing::Each(::testing::Field(&WorkItem::action, Action::add)));
  // The eight leaves of a unit of 32 have free ports.
  EXPECT_EQ(switches_of(grown.design), switches_of(built));
  EXPECT_THAT(codes_of(check_files(pack_of(grown.design)), Severity::error), IsEmpty());
}

TEST(Import, FreePortsAreUsedBeforeNewLeavesEvenIfTheyNeedUplinks) {
  const InputFile capture{"capture.txt",
                          file_text(source_path("examples/takeover/ibnetdiscover.txt"))};
  const Files pack = pack_of(imported({{capture}, {}, {{"platform", "dgx-h100"}}}));
  Context context{resolver_for(pack)};
  const Design grown =
      extend_operation({{.path = "pack", .is_pack = true}, {{"dgx-h100", 4}}}, context).design;
  EXPECT_THAT(switches_of(grown), ElementsAre(2, 2));
  // Each of two leaves gets four hosts, and as many uplinks.
  EXPECT_EQ(grown.links.size(), 32 + (2 * (4 + 4)));
}

TEST(Import, TheCaptureOutranksACutSheetThatDisagrees) {
  Design built = design_of("{platform: dgx-h100, nodes: 12}");
  InputFile sheet{"links.csv", pack_of(built).at("links.csv")};
  std::swap(link_at(built, "gpu0003:OSFP1P1").z, link_at(built, "gpu0004:OSFP1P1").z);
  const Design design = imported({{capture_of(built), sheet}});
  EXPECT_THAT(codes_of(design.diagnostics), Contains("SOURCES_DISAGREE"));
  EXPECT_THAT(verified_against(design, {capture_of(built)}),
              AllOf(HasSubstr("pass"), Not(HasSubstr("miswired"))));
  EXPECT_NE(design.network_of(Fabric::inband), nullptr);
}

TEST(Import, OurOwnWorkbookGivesEachLinkOnceThoughItCrossesPanels) {
  const Scratch scratch;
  const Design built = design_of("{platform: dgx-h100, nodes: 32, cabling: {structured: true}}");
  write_pack(built, scratch / "p");
  EXPECT_EQ(plan_from({{"design.xlsx", file_text(scratch / "p/design.xlsx")}}).links.size(),
            built.links.size());
}

TEST(Import, RefusesFilesThatShowNoCable) {
  EXPECT_THAT(codes_of(refusal_by([] { imported({{{"racks.csv", "device,rack\na,r1\n"}}}); })),
              ElementsAre("UNKNOWN_FORMAT"));
}

/// What each compute switch would print of its neighbours.
std::vector<InputFile> lldp_of(const Design& design) {
  std::map<std::string, Json> tables;
  for (const Link& link : design.links) {
    for (const auto& [own, far] : {std::pair(&link.a, &link.z), {&link.z, &link.a}}) {
      if (link.fabric != Fabric::compute || !design.forwards(*own)) continue;
      tables[design.devices[own->device].name]["lldpNeighbors"].push_back(
          {{"port", port_name(design, *own)},
           {"neighborDevice", design.devices[far->device].name},
           {"neighborPort", port_name(design, *far)}});
    }
  }
  std::vector<InputFile> files;
  files.reserve(tables.size());
  for (const auto& [name, table] : tables) files.push_back({name + ".json", table.dump(), name});
  return files;
}

/// By "host or lower switch, upper switch, their tiers": the rails of the links between them.
std::map<std::string, std::vector<int>> graph_of(const Design& design) {
  std::map<std::string, std::vector<int>> graph;
  for (const Link& link : design.links) {
    const Device& a = design.devices[link.a.device];
    const Device& z = design.devices[link.z.device];
    if (link.fabric == Fabric::compute)
      graph[fmt::format("{} {} {} {}", a.name, z.name, a.tier, z.tier)].push_back(
          a.group ? link.rail : no_index);
  }
  return graph;
}

void damage(Design& design, SpecDice& dice) {
  for (const DeviceId id : design.devices.ids())
    design.devices[id].name = fmt::format("x{}y{}z", dice.between(100, 999), id.index());
  std::set<LinkId> lost;
  for (const LinkId id : design.links.ids()) {
    if (design.links[id].fabric == Fabric::compute &&
        design.devices[design.links[id].a.device].role != Role::ufm && dice.between(1, 50) == 1)
      lost.insert(id);
  }
  Recabling(design).remove(lost);
}

class RoundTrip : public ::testing::TestWithParam<unsigned> {};

TEST_P(RoundTrip, GivesTheSameGraphTiersRailsAndBisection) {
  SpecDice dice(GetParam());
  for (int i = 0; i < 6; ++i) {
    const bool is_ethernet = i % 2 == 1;
    const std::string platform = dice.one_of({"dgx-h100", "dgx-b200", "hgx-h200"});
    const std::string spec = fmt::format(
        "{{platform: {}, nodes: {}, reference: none, compute: {{technology: {}, manager: host, "
        "active_ports: {}, tiers: {}}}}}",
        platform, dice.between(33, 80), is_ethernet ? "ethernet" : "infiniband",
        dice.one_of({"4", "8"}), dice.one_of({"2", "2", "3"}));
    SCOPED_TRACE(spec);
    Design design = design_of(is_ethernet ? replace_all(spec, "manager: host, ", "") : spec);
    if (i >= 2) damage(design, dice);
    const Design found =
        imported({.files = is_ethernet ? lldp_of(design) : std::vector{capture_of(design)},
                  .gbps = is_ethernet ? std::optional(400.0) : std::nullopt});
    const auto expected = graph_of(design);
    const auto graph = graph_of(found);
    ASSERT_EQ(graph.size(), expected.size());
    // Rails may be numbered otherwise, but each must be one rail.
    std::set<std::pair<int, int>> rails;
    for (const auto& [ends, links] : expected) {
      ASSERT_TRUE(graph.contains(ends)) << ends;
      ASSERT_EQ(graph.at(ends).size(), links.size()) << ends;
      if (links.size() == 1 && links[0] != no_index) rails.emplace(links[0], graph.at(ends)[0]);
    }
    EXPECT_EQ(found.rails(), design.rails());
    EXPECT_LE(std::ssize(rails), design.rails());
    EXPECT_EQ(analyze(found).fabrics.front().bisection.gbps,
              analyze(design).fabrics.front().bisection.gbps);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RoundTrip, ::testing::Range(1U, 5U));

TEST(Import, TakesAFabricByItsTitleAndItsReportSaysWhatIsUnknown) {
  const Scratch scratch;
  const std::string import = "railwright import " + source_path("examples/takeover/cut-sheet.csv") +
                             " --technology ethernet --gbps 1 --json --fabric ";
  const Outcome by_title = shell(import + "out-of-band");
  EXPECT_EQ(by_title.status, 0) << by_title.err;
  EXPECT_EQ(by_title.out, shell(import + "oob").out);
  shell("railwright import examples/takeover/ibnetdiscover.txt --out " +
        std::string(scratch / "p"));
  EXPECT_THAT(
      file_text(scratch / "p/report.html"),
      AllOf(HasSubstr("Checked: 32 links."), HasSubstr("cables whose lengths are unknown")));
}

}  // namespace
}  // namespace railwright::test
