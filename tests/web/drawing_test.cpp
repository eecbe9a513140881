#include <set>

#include <pugixml.hpp>

#include "emit/formats/format.hpp"
#include "emit/report/report_files.hpp"
#include "emit/report/sections.hpp"
#include "helpers/random_spec.hpp"
#include "helpers/support.hpp"

namespace railwright::test {
namespace {

/// What an XPath finds in a drawing's file, read by an XML parser.
Words found_in(const std::string& file, const std::string& path) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_string(file.c_str());
  EXPECT_TRUE(parsed) << parsed.description();
  Words found;
  for (const pugi::xpath_node& node : document.select_nodes(path.c_str()))
    found.emplace_back(node.attribute().empty() ? node.node().text().get()
                                                : node.attribute().value());
  return found;
}

Words labels_of(const Drawing& drawing) {
  return found_in(svg_file(drawing), "//text");
}

Files views_of(const Design& design) {
  Files files;
  for (const OutputFile& file : report_files(design)) files[file.name] = bytes_of(file);
  return files;
}

using ::testing::IsSupersetOf;

TEST(Drawing, CountsThePublishedSuperPod) {
  const Design design = design_of("{platform: dgx-h100, gpus: 1024}");
  const Words labels = labels_of(draw_fabric(Topology(design), Fabric::compute));
  EXPECT_THAT(labels, IsSupersetOf({"32 leaves", "16 spines", "128 GPU nodes", "1,024 × 400G",
                                    "32 from each leaf", "Unit 4", "gpu0097 to gpu0128"}));
  EXPECT_EQ(std::ranges::count(labels, "R7"), 4);
}

TEST(Drawing, CountsTheComputeLinksThatItLeavesOut) {
  const Design design = design_of(
      "{platform: hgx-h200, nodes: 2, equipment: [{name: cpu, count: 3, gbps: 200, ports: "
      "{compute: 2}}]}");
  EXPECT_THAT(draw_fabric(Topology(design), Fabric::compute).caption,
              HasSubstr("Not drawn: 6 × 200G to 3 other devices."));
}

TEST(Drawing, TellsRailsAndPlanesApartWithoutColour) {
  const Design design = design_of("{platform: dgx-b300, gpus: 512}");
  const Drawing drawing = draw_fabric(Topology(design), Fabric::compute);
  const Words labels = labels_of(drawing);
  EXPECT_THAT(labels, IsSupersetOf({"Plane 0", "Plane 1"}));
  // Each plane: 64 nodes x 8 ports down, and as many up.
  EXPECT_EQ(std::ranges::count(labels, "512 × 400G"), 4);
  EXPECT_EQ(std::ranges::count(labels, "R3"), 2);
  const std::string file = svg_file(drawing);
  std::set<std::string> dashes;
  for (int rail = 1; rail < 8; ++rail) {
    const std::size_t from = file.find('{', file.find(".wire.rail" + std::to_string(rail)));
    dashes.insert(file.substr(from, file.find('}', from) - from));
  }
  EXPECT_EQ(dashes.size(), 7);
  EXPECT_THAT(file, Not(HasSubstr("light-dark")));
}

TEST(Drawing, DrawsALargeFabricByGroupAndCountsTheRest) {
  // Nine units: 72 leaves, 128 spines in 8 groups, and 64 cores.
  const Design design = design_of(
      "{platform: dgx-h100, nodes: 288, reference: none, compute: {nodes_per_unit: 32, manager: "
      "host}}");
  const Drawing drawing = draw_fabric(Topology(design), Fabric::compute);
  EXPECT_THAT(labels_of(drawing), IsSupersetOf({"72 leaves", "128 spines", "64 cores", "Rail 7",
                                                "+ 6 more", "192 nodes", "+ 48 leaves"}));
  EXPECT_LT(found_in(svg_file(drawing), "//path/@d").size(), 120);
}

TEST(Drawing, JoinsNoRailsInARailOnlyFabric) {
  const Design design =
      design_of("{platform: dgx-h100, nodes: 96, reference: none, compute.layout: rail-only}");
  const Drawing drawing = draw_fabric(Topology(design), Fabric::compute);
  EXPECT_THAT(labels_of(drawing), IsSupersetOf({"Rail 0", "Rail 7"}));
  EXPECT_THAT(found_in(svg_file(drawing), "//path[contains(@class, 'compute')]/@d"), IsEmpty());
}

TEST(Drawing, GivesEachKindOfTrafficItsRate) {
  const Design design = design_of("{platform: dgx-h100, nodes: 4}");
  const ReportData subject(design);
  // NVLink is 900 GB/s both ways together, and each GPU has one 400G port.
  EXPECT_THAT(
      labels_of(draw_overview(subject.topology, subject.summary)),
      IsSupersetOf({"Scale-up", "3,600 Gb/s a GPU", "East-west", "400 Gb/s a GPU", "North-south"}));
  EXPECT_THAT(labels_of(draw_segments(subject.topology)),
              IsSupersetOf({"1 edge router", "2 × 100G", "4 GPU nodes"}));
}

TEST(Drawing, ShowsEveryRackOnceAndIdenticalOnesTogether) {
  const Design design = example("colocation-25kw");
  const std::string floor = svg_file(draw_floor(design));
  EXPECT_EQ(found_in(floor, "//@data-thing").size(), design.racks.size());
  EXPECT_EQ(found_in(floor, "//title[. = 'Blocked position']").size(), 2);
  // 127 nodes at two a rack, and two nodes of 10.2 kW are in the top shade of five up to 25 kW.
  const std::vector<RackKind> kinds = rack_kinds(design);
  // The first rack also holds two backups, and the last has one node.
  EXPECT_EQ(std::ranges::max(kinds, {}, [](const RackKind& kind) { return kind.racks.size(); })
                .racks.size(),
            62);
  EXPECT_THAT(found_in(floor, "//g[@data-thing = 'gpu-rack001']/rect/@class"),
              ElementsAre("load4"));
  std::size_t racks = 0;
  for (const RackKind& kind : kinds) racks += kind.racks.size();
  EXPECT_EQ(racks, design.racks.size());
}

TEST(Drawing, PutsEachPortOfASwitchInItsCage) {
  const Design design = design_of("{platform: dgx-h100, nodes: 64}");
  const std::string leaf = svg_file(draw_faceplates(design).at(1));
  // A QM9700 has 32 cages of two ports, and a management port.
  EXPECT_EQ(found_in(leaf, "//rect[@class = 'cage']/@x").size(), 33);
  EXPECT_EQ(found_in(leaf, "//rect[@class = 'chip compute']/@x").size(), 32);
  EXPECT_EQ(found_in(leaf, "//rect[@class = 'solid compute']/@x").size(), 32);
}

TEST(Drawing, CutsALongNameBetweenLettersAndKeepsItsEnd) {
  EXPECT_THAT(found_in(label({}, "éééééééééééééééééééé-007", "", 100).str(), "/text"),
              ElementsAre("éééééé…éé-007"));
}

TEST(Drawing, CountsAnyDesignAsItsTablesDo) {
  SpecDice dice(8);
  int drawn = 0;
  for (int i = 0; i < 30; ++i) {
    const std::string spec = dice.options() + "nodes: " + std::to_string(dice.between(1, 150));
    SCOPED_TRACE(spec);
    refusal_by([&] {
      const Design design = design_of(spec);
      const ReportData subject(design);
      for (const FabricFigures& fabric : subject.fabrics) {
        const Words labels = labels_of(draw_fabric(subject.topology, fabric.fabric));
        std::map<Role, Count> switches;
        for (const TierFigures& tier : fabric.tiers) switches[tier.role] += tier.count;
        for (const auto& [role, count] : switches)
          EXPECT_THAT(labels, Contains(count_text(count / fabric.planes, role)));
      }
      EXPECT_EQ(found_in(svg_file(draw_floor(design)), "//@data-thing").size(),
                design.racks.size());
      ++drawn;
    });
  }
  EXPECT_GT(drawn, 10);
}

TEST(Report, KeepsAUsersTextAsText) {
  const std::string text = R"(<i a=\"b\">&'\uFFFF)";
  const Design design =
      design_of("{name: \"" + text + "\", platform: mine, nodes: 2, catalog: [mine.yaml]}",
                {{"mine.yaml", "sources: {own: {grade: user, title: \"" + text +
                                   "\", url: \"javascript:0\"}}\n"
                                   "platforms: {mine: {extends: dgx-h100, source: own, name: \"" +
                                   text + "\", scale_up: \"" + text + "\"}}"}});
  EXPECT_EQ(Markup("a\x01").str(), "a ");
  for (const auto& [name, bytes] : views_of(design)) {
    for (const char* markup : {"<i ", "\xEF\xBF\xBF", "href=\"javascript"})
      EXPECT_THAT(bytes, Not(HasSubstr(markup))) << name;
    if (name.ends_with(".svg")) {
      EXPECT_THAT(found_in(bytes, "//text"), Not(IsEmpty())) << name;
    }
  }
  EXPECT_THAT(views_of(design).at("report.html"), HasSubstr("<h1>&lt;i a=&quot;b&quot;&gt;&amp;'"));
}

TEST(Report, HoldsEveryLineWithItsReasonsAndIsTheSameEachTime) {
  const Design design = design_of("{platform: dgx-h100, nodes: 32}");
  const Files files = views_of(design);
  EXPECT_EQ(files, views_of(design_of("{platform: dgx-h100, nodes: 32}")));
  EXPECT_EQ(files.size(), 10);
  const std::string& report = files.at("report.html");
  for (const BomLine& line : design.bom) {
    EXPECT_THAT(report, HasSubstr("<code>" + design.catalog.parts[line.part].number + "</code>"));
    for (const Term& term : line.terms)
      EXPECT_THAT(report, HasSubstr(Markup(term_text(line, term)).str()));
  }
  for (const Diagnostic& diagnostic : design.diagnostics)
    EXPECT_THAT(report, HasSubstr(Markup(diagnostic.fix).str()));
  // Half of 256 ports of 400G.
  EXPECT_THAT(report, HasSubstr(">51.2 Tb/s<"));
  EXPECT_THAT(report, HasSubstr("The media policy leaves out copper."));
  EXPECT_LT(report.find("Can be built, with 1 warning"), report.find("<table"));
  for (const char* foreign : {"<script", " src=", "url(", "@import"})
    EXPECT_THAT(report, Not(HasSubstr(foreign)));
}

TEST(Drawing, TheOverviewHasEachGroupAndTheRangeOfTheirRates) {
  // One port of 400G for eight GPUs, and four.
  EXPECT_THAT(found_in(views_of(example("mixed")).at("drawing-overview.svg"), "//text"),
              IsSupersetOf({"train: 6 nodes", "infer: 10 nodes", "50–200 Gb/s a GPU"}));
}

TEST(Report, SaysWhyPortsAreMoreThanASwitchsUsualAndNamesPeerLinks) {
  EXPECT_THAT(views_of(example("mixed")).at("report.html"),
              AllOf(HasSubstr("QM9700, managed; slower links split cages"),
                    HasSubstr("joined by 14 peer links"), HasSubstr("14 peer links (solid)")));
  EXPECT_THAT(views_of(design_of("{platform: dgx-h100, nodes: 2}")).at("report.html"),
              Not(HasSubstr("whose lengths are unknown")));
}

}  // namespace
}  // namespace railwright::test
