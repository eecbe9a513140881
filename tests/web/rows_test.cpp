// The app's lists against the pack's own tables.

#include <filesystem>

#include "api/operations/browse.hpp"
#include "helpers/support.hpp"

namespace railwright::test {
namespace {

Count listed(const Design& design, RowsRequest request) {
  request.limit = 0;
  const Json page = rows_operation(design, request);
  return page.value("pieces", page["total"].get<Count>());
}

/// The lines of a table, less its heading.
Count rows_in(const std::string& table) {
  return std::ranges::count(table, '\n') - 1;
}

void expect_the_bills_counts(const Design& design, const Json& bill) {
  const std::map<std::string, std::string> tables{
      {"module", "modules"}, {"adapter", "items"}, {"cord", "items"}, {"licence", "items"}};
  for (const Json& line : bill) {
    const std::string category = line["category"];
    const std::string table = tables.contains(category) ? tables.at(category) : "";
    EXPECT_EQ(listed(design, {.table = table, .part = line["part"]}), line["installed"])
        << line["part"];
    if (category != "module" && category != "cable" && category != "fibre") continue;
    for (std::size_t i = 0; i + (line["spare"] > 0 ? 1 : 0) < line["terms"].size(); ++i) {
      const Json& term = line["terms"][i];
      EXPECT_EQ(listed(design, {.table = table, .part = line["part"], .term = term["why"]}),
                term["count"])
          << line["part"] << term["why"];
    }
  }
}

void expect_a_racks_own_cables(const Design& design, const Rack& rack) {
  Count cables = 0;
  for (const Cable& cable : design.cables) {
    const auto is_here = [&](const Plug& plug) {
      return design.devices[plug.device].rack &&
             &design.racks[design.devices[plug.device].rack] == &rack;
    };
    cables += is_here(cable.head) || std::ranges::any_of(design.legs_of(cable), is_here) ? 1 : 0;
  }
  EXPECT_EQ(listed(design, {.query = rack.name}), cables) << rack.name;
}

void expect_the_packs_counts(const Design& design) {
  const Files pack = pack_of(design);
  for (const std::string table : {"cables", "links", "devices", "racks"})
    EXPECT_EQ(listed(design, {.table = table}), rows_in(pack.at(table + ".csv"))) << table;
  expect_the_bills_counts(design, Json::parse(pack.at("design.json"))["bom"]);
  for (const std::size_t share : {0, 1, 2, 3})
    expect_a_racks_own_cables(design, design.racks[RackId((design.racks.size() - 1) * share / 3)]);
}

TEST(EveryExample, ListsWhatItsPackCounts) {
  for (const auto& file : std::filesystem::directory_iterator(source_path("examples"))) {
    if (file.path().extension() != ".yaml") continue;
    SCOPED_TRACE(file.path().stem());
    expect_the_packs_counts(example(file.path().stem()));
  }
}

TEST(Rows, CountTrunksAndPatchCablesApart) {
  expect_the_packs_counts(design_of("{platform: dgx-h100, nodes: 40, cabling.structured: true}"));
}

TEST(Rows, AWholeNameIsNoPieceOfALongerOne) {
  const Design design = design_of("{platform: dgx-h100, nodes: 12, names.node: 'n{n}'}");
  EXPECT_EQ(listed(design, {.table = "devices", .query = "N1"}), 1);
  EXPECT_EQ(listed(design, {.fabric = Fabric::compute, .query = "n1"}), 8);
  EXPECT_EQ(listed(design, {.table = "devices", .query = "dgx-h1"}), 12);
}

}  // namespace
}  // namespace railwright::test
