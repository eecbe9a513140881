#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "helpers/generated.hpp"

namespace railwright::test {
namespace {

/// A row of a vendor's table. docs/published-designs.md cites the documents.
struct PublishedRow {
  std::string spec;
  std::vector<Count> switches;
  std::vector<Count> links;  ///< Into leaves, spines and cores; empty where none is published.
};

std::vector<PublishedRow> published_rows() {
  return {{"platform: dgx-h100, nodes: 31", {8, 4}, {252, 256}},
          {"platform: dgx-h100, nodes: 63", {16, 8}, {508, 512}},
          {"platform: dgx-h100, nodes: 95", {24, 16}, {764, 768}},
          {"platform: dgx-h100, nodes: 127", {32, 16}, {1020, 1024}},
          {"platform: dgx-h100, nodes: 128", {32, 16}, {1024, 1024}},
          {"platform: dgx-h100, nodes: 256", {64, 32}, {2048, 2048}},
          {"platform: dgx-h100, nodes: 512", {128, 128, 64}, {4096, 4096, 4096}},
          {"platform: dgx-h200, nodes: 63", {16, 8}, {508, 512}},
          {"platform: dgx-b200, nodes: 127", {32, 16}, {1020, 1024}},
          {"platform: dgx-b300, nodes: 64", {16, 8}, {1024, 1024}},
          {"platform: dgx-b300, nodes: 128", {32, 16}, {2048, 2048}},
          {"platform: dgx-b300, nodes: 512", {128, 64}, {8192, 8192}},
          {"platform: dgx-b300, nodes: 72, compute.switch: q3400", {8, 4}, {576, 576}},
          {"platform: dgx-b300, nodes: 288, compute.switch: q3400", {32, 18}, {2304, 2304}},
          {"platform: gb200-nvl72, gpus: 576", {32, 9}, {}},
          {"platform: gb200-nvl72, gpus: 1152", {64, 48, 18}, {}},
          {"platform: gb200-nvl72, gpus: 2304", {128, 96, 36}, {}},
          {"platform: gb300-nvl72, gpus: 1152", {16, 8}, {}},
          {"platform: gb300-nvl72, gpus: 2304", {32, 18}, {}},
          {"platform: gb300-nvl72, racks: 2, reference: enterprise", {8, 4}, {288, 288}},
          {"platform: gb300-nvl72, racks: 8, reference: enterprise", {32, 12}, {1152, 1152}},
          {"platform: dgx-rubin-nvl8, nodes: 72", {8, 4}, {}},
          {"platform: dgx-rubin-nvl8, nodes: 288", {32, 18}, {}},
          {"platform: vera-rubin-nvl72, racks: 3", {8, 4}, {}}};
}

std::string slashed(const std::vector<Count>& counts) {
  Words words;
  for (const Count count : counts) words.push_back(number_text(count));
  return words.empty() ? "not given" : join(words, " / ");
}

std::string switches_text(const Design& design, Fabric fabric) {
  const std::vector<Count> switches = switches_of(design, fabric);
  return switches.empty() ? fmt::format("on {}", title_of(design.carrier_of(fabric)))
                          : slashed(switches) + " " + design.rationale.of(fabric).leaf;
}

TEST(Published, EveryComputeRowComesOutOfTheRules) {
  std::vector<Words> compute{{"Spec", "Published switches", "Ours", "Published links", "Ours"}};
  std::vector<Words> others{{"Spec", "Storage", "In-band", "Out-of-band", "Racks", "kW"}};
  for (const PublishedRow& row : published_rows()) {
    const Design design = design_of("{" + row.spec + "}");
    std::vector<Count> links;
    for (const TierFigures& tier : fabric_of(design).tiers) links.push_back(tier.links_down);
    EXPECT_EQ(switches_of(design), row.switches) << row.spec;
    EXPECT_TRUE(row.links.empty() || links == row.links) << row.spec << ": " << slashed(links);
    compute.push_back({"`" + row.spec + "`", slashed(row.switches), slashed(switches_of(design)),
                       slashed(row.links), slashed(links)});
    others.push_back({"`" + row.spec + "`"});
    for (const Fabric fabric : {Fabric::storage, Fabric::inband, Fabric::oob}) {
      others.back().push_back(switches_text(design, fabric));
    }
    others.back().push_back(number_text(summarise(design).racks));
    others.back().push_back(number_text(std::llround(to_kilowatts(summarise(design).total.max))));
  }
  expect_block("docs/published-designs.md", "compute", markdown_table(compute));
  expect_block("docs/published-designs.md", "others", markdown_table(others));
}

TEST(Published, EveryConvergedRowComesOutOfTheRules) {
  struct ConvergedRow {
    std::string spec;
    std::vector<Count> compute;
    std::optional<std::vector<Count>> converged;  ///< Empty where it is on the compute switches.
  };
  const std::vector<Count> pair{2};
  const std::vector<ConvergedRow> rows{
      {"platform: pcie-2-4-3, nodes: 32, reference: enterprise", pair, std::vector<Count>{}},
      {"platform: dell-xe9680, nodes: 16, compute.switch: z9864f", {1}, std::nullopt},
      {"platform: dell-xe9680, nodes: 2, reference: enterprise", pair, pair},
      {"platform: dell-xe9680, nodes: 12, reference: enterprise", pair, pair},
      {"platform: gb300-nvl72, racks: 2, reference: enterprise", {8, 4}, pair},
      {"platform: gb300-nvl72, racks: 8, reference: enterprise", {32, 12}, {{7, 4}}}};
  std::vector<Words> table{{"Spec", "Published compute", "Ours", "Published converged", "Ours"}};
  for (const ConvergedRow& row : rows) {
    const Design design = design_of("{" + row.spec + "}");
    EXPECT_EQ(switches_of(design), row.compute) << row.spec;
    EXPECT_EQ(design.carrier_of(Fabric::storage), design.carrier_of(Fabric::inband)) << row.spec;
    std::string converged = "not given";
    if (row.converged) {
      EXPECT_EQ(switches_of(design, Fabric::inband), *row.converged) << row.spec;
      converged = row.converged->empty() ? "on compute" : slashed(*row.converged);
    }
    table.push_back({"`" + row.spec + "`", slashed(row.compute),
                     switches_text(design, Fabric::compute), converged,
                     switches_text(design, Fabric::inband)});
  }
  expect_block("docs/published-designs.md", "converged", markdown_table(table));

  const Design small = design_of("{" + rows.front().spec + "}");
  EXPECT_EQ(links_from(small, Fabric::compute, Role::node), 64);
  EXPECT_EQ(links_from(small, Fabric::storage, Role::node) +
                links_from(small, Fabric::inband, Role::node),
            64);
  EXPECT_EQ(fabric_of(design_of("{" + rows.back().spec + "}"), Fabric::inband).tiers.front().up,
            64);
}

Count in_category(const Design& design, Category category, const std::string& term = "") {
  Count count = 0;
  for (const BomLine& line : design.bom) {
    const Part& part = design.catalog.parts[line.part];
    if (part.category == category) count += billed(design, part.number + "$", term);
  }
  return count;
}

TEST(Published, ThreeBillsSideBySide) {
  using Counter = std::function<Count(const Design&)>;
  struct Line {
    std::string item, sample, nvidia;
    Counter ours;
  };
  const auto part = [](const char* prefix, const char* term = "") -> Counter {
    return [=](const Design& d) { return billed(d, prefix, term); };
  };
  const auto kind = [](Category category, const char* term = "") -> Counter {
    return [=](const Design& d) { return in_category(d, category, term); };
  };
  const std::vector<Line> lines{
      {"DGX H100", "128", "127", part("dgx-h100")},
      {"Compute adapters", "1,024", "0", kind(Category::adapter)},
      {"Compute switches", "48", "48", kind(Category::network_switch, "compute")},
      {"Storage switches", "10", "16", kind(Category::network_switch, "storage")},
      {"In-band switches", "15", "8", kind(Category::network_switch, "in-band")},
      {"Out-of-band switches", "8", "8", kind(Category::network_switch, "out-of-band")},
      {"Compute: finned twin-port modules", "1,024", "1,536", part("MMA4Z00-NS$", "compute")},
      {"Compute: flat-top twin-port modules", "0", "508", part("MMA4Z00-NS-FLT")},
      {"Compute: modules in UFM", "0", "4", part("MMA4Z00-NS400", "compute")},
      {"Compute: fibres", "1,024", "2,040 + 2", kind(Category::fibre, "compute")},
      {"Compute: copper splitters", "512", "0", kind(Category::cable, "compute")},
      {"Storage: finned twin-port modules", "154", "369", part("MMA4Z00-NS$", "storage")},
      {"Storage: modules in nodes", "0", "254", part("MMA1Z00-NS400", "storage node")},
      {"Storage: fibres", "154", "494", kind(Category::fibre, "storage")},
      {"Storage: splitter cables", "144", "48", kind(Category::cable, "storage")},
      {"In-band: cables to nodes", "256", "254", kind(Category::cable, "in-band node")},
      {"In-band: uplink cables", "0", "not given", kind(Category::cable, "in-band leaf-spine")},
      {"Out-of-band: leads", "275", "315", part("cat6a")},
      {"Out-of-band: uplinks", "24", "16",
       [](const Design& d) { return links_from(d, Fabric::oob, Role::leaf); }},
      {"UFM appliances", "0", "4", part("ufm-ndr")},
      {"Management servers", "0", "4", part("management-server")},
      {"Storage arrays", "0", "not given", kind(Category::storage)},
      {"Racks", "34", "38", kind(Category::rack)},
      {"PDUs", "68", "108", kind(Category::pdu)},
      {"Network kW", "53", "not given", [](const Design& d) {
         return Count{std::llround(to_kilowatts(summarise(d).network.max))};
       }}};
  const Design pinned = example("sample-quote");
  const Design plain = example("dgx-h100");
  const Design superpod = example("dgx-h100-127");
  std::vector<Words> table{{"Item", "Sample", "Ours, its pins", "Ours, 128 nodes",
                            "NVIDIA, 127 nodes", "Ours, 127 nodes"}};
  for (const Line& line : lines) {
    table.push_back({line.item, line.sample, number_text(line.ours(pinned)),
                     number_text(line.ours(plain)), line.nvidia, number_text(line.ours(superpod))});
  }
  expect_block("docs/bills.md", "bills", markdown_table(table));
}

}  // namespace
}  // namespace railwright::test
