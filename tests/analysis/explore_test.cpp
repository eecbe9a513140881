#include "api/search/explore.hpp"

#include <nlohmann/json.hpp>

#include "api/search/space.hpp"
#include "helpers/support.hpp"
#include "support/files/yaml.hpp"

namespace railwright::test {
namespace {

SearchRequest search_of(const std::string& yaml, const Words& varied = {}) {
  SearchRequest request{read_settings(parse_yaml(yaml, "spec.yaml"))};
  for (const std::string& text : varied) request.axes.push_back(parse_axis(text));
  return request;
}

Words specs_found(const SearchRequest& request, const Files& files = {}) {
  Words specs;
  for (const Scorecard& one : explore(request, resolver_for(files)).designs)
    specs.push_back(to_yaml(one.spec));
  return specs;
}

TEST(Explore, FindsTheSameFrontAsBuildingEveryCandidate) {
  SearchRequest request =
      search_of("{platform: dgx-h100, nodes: 12, reference: none, compute: {switch: qm9700}}",
                {"compute.tiers=null"});
  const Exploration pruned = explore(request, resolver_for({}));
  EXPECT_LT(pruned.built * 2, pruned.candidates);
  const Words front = specs_found(request);
  EXPECT_GT(front.size(), 1);
  request.exhaustive = true;
  EXPECT_EQ(specs_found(request), front);
}

TEST(Explore, PruningByEstimateKeepsTheFrontWhereEveryLinkHasModules) {
  SearchRequest request = search_of(
      "{platform: dgx-h100, nodes: 20, reference: none, cabling: {media: multimode}, "
      "compute: {switch: qm9700, layout: rail-optimized}}");
  request.links_worth_building = 0;
  EXPECT_GT(explore(request, resolver_for({})).beaten_on_sizing, 0);
  const Words front = specs_found(request);
  request.exhaustive = true;
  EXPECT_EQ(specs_found(request), front);
}

TEST(Explore, ALeafInEachRackIsKeptWhereItSavesModulesAndASwitchOnlyWhileItIsSold) {
  SearchRequest request = search_of(
      "{platform: dgx-h100, nodes: 64, compute: {technology: infiniband, oversubscription: 2, "
      "media: auto, switch: qm9790}}",
      {"compute.tiers=null"});
  request.links_worth_building = 0;
  EXPECT_THAT(specs_found(request), Contains(HasSubstr("top-of-rack")));

  const Settings settings = search_of("{platform: dgx-b300, nodes: 8}").settings;
  const Words switches =
      open_space(catalog_for(settings, resolver_for({})), {settings}).axes.front().values;
  EXPECT_THAT(switches, AllOf(Contains("sn5610"), Not(Contains("sn5600"))));
}

TEST(Explore, EachResultIsASpecThatReproducesItAndPassesCheck) {
  const Outcome run = shell(
      "railwright explore --platform dgx-b300 --nodes 8 --set compute.switch=sn5610 "
      "--set compute.layout=rail-optimized --set compute.tiers=2 --set name=2026 --max-cut-off 0 "
      "--json");
  ASSERT_EQ(run.status, 0) << run.err;
  const nlohmann::json designs = nlohmann::json::parse(run.out)["designs"];
  ASSERT_THAT(designs, Not(IsEmpty()));
  for (const nlohmann::json& one : designs) {
    EXPECT_EQ(one["spec"]["name"], "2026");
    EXPECT_GE(one["spec"]["compute"]["planes"], 2);
    const Design design = design_of(one["spec"].dump());
    EXPECT_EQ(summarise(design).switches, one["switches"]);
    EXPECT_EQ(summarise(design).modules, one["modules"]);
    EXPECT_EQ(exit_status(check_files(pack_of(design))), 0);
  }
}

TEST(Explore, PricesDecideBetweenTwinsAndAMissingPriceIsNotASaving) {
  const SearchRequest request = search_of(
      "{platform: dgx-h100, nodes: 4, prices: prices.csv, compute: {layout: rail-optimized, tiers: "
      "1, oversubscription: 1, media: auto}}",
      {"compute.switch=qm9700,qm9790"});
  // Every part but the two switches is given away, so that only they differ.
  std::string list = "family,price\n";
  for (const Entry& entry : load_catalog().entries) {
    if (entry.section < Section::systems && !entry.id.starts_with("qm97"))
      list += entry.id + ",0\n";
  }
  const auto winners = [&](const std::string& rows) {
    Words leaves;
    for (const Scorecard& one :
         explore(request, resolver_for({{"prices.csv", list + rows}})).designs)
      leaves.push_back(one.leaf);
    return leaves;
  };
  EXPECT_THAT(winners("qm9700,30000\nqm9790,20000\n"), ElementsAre("qm9790"));
  EXPECT_THAT(winners("qm9700,20000\nqm9790,30000\n"), ElementsAre("qm9700"));
  EXPECT_THAT(winners("qm9700,20000\n"), ElementsAre("qm9790", "qm9700"));
}

TEST(Explore, ABudgetGetsTheMostNodesThatFit) {
  SearchRequest request = search_of(
      "{platform: dgx-h100, compute: {switch: qm9700, layout: rail-optimized, media: auto}}",
      {"compute.tiers=null"});
  request.constraints.max_kw = 250;
  const Exploration found = explore(request, resolver_for({}));
  ASSERT_THAT(found.designs, Not(IsEmpty()));
  for (const Scorecard& one : found.designs) {
    EXPECT_LE(one.metrics.summary.total.max, 250 * kilowatt);
    YamlValue larger = one.spec;
    larger.set("nodes", YamlValue::scalar(std::to_string(one.metrics.summary.nodes + 1)));
    EXPECT_GT(summarise(design_of(to_yaml(larger))).total.max, 250 * kilowatt);
  }
}

TEST(Explore, NamesTheConstraintThatNothingMeets) {
  const Outcome run = shell(
      "railwright explore --platform dgx-h100 --nodes 4 --set compute.switch=qm9700 "
      "--min-bisection 100");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("NO_DESIGN_FOUND"), HasSubstr("Relax --min-bisection")));
  for (const char* options : {"--nodes 4 --max-cost 5", "--nodes 4 --vary compute.plane=2",
                              "--nodes 4 --vary compute.planes", ""})
    EXPECT_EQ(shell(std::string("railwright explore --platform dgx-h100 ") + options).status, 2)
        << options;
}

TEST(Compare, VariesAKeyOfAGroup) {
  const Outcome run =
      shell("railwright compare examples/mixed.yaml --vary groups.train.nodes=2,3 --json");
  const Json designs = Json::parse(run.out)["designs"];
  ASSERT_EQ(designs.size(), 2) << run.err;
  EXPECT_EQ(designs[1]["summary"]["nodes"], 3 + 10);
  EXPECT_EQ(designs[1]["platforms"], "hgx-h200+pcie-2-8-5");
}

TEST(Compare, GivesThePublishedCountsSideBySide) {
  const Outcome run = shell("railwright compare --platform dgx-h100 --vary nodes=31,63 --json");
  ASSERT_EQ(run.status, 0) << run.err;
  const nlohmann::json designs = nlohmann::json::parse(run.out)["designs"];
  EXPECT_EQ(designs[0]["compute"]["leaves"], 8);
  EXPECT_EQ(designs[0]["compute"]["spines"], 4);
  EXPECT_EQ(designs[1]["compute"]["leaves"], 16);
  EXPECT_EQ(designs[1]["compute"]["adapters"], 504);
  EXPECT_EQ(designs[1]["summary"]["gpus"], 504);
  EXPECT_EQ(designs[1]["bisection_tbps"], 31 * 8 * 400 / 1000.0);
  EXPECT_EQ(designs[1]["any_to_any_gbps"], 400);
}

TEST(Explore, SaysWhenTheFinalSizeAndNotTheBudgetEndsIt) {
  const auto output = [](const std::string& nodes) {
    return shell(
               "railwright explore --platform dgx-h100 --max-kw 60 --set compute.switch=qm9700 "
               "--set compute.tiers=1 --set compute.media=auto --set compute.oversubscription=1 "
               "--set compute.layout=rail-optimized --json --set grow_to.nodes=" +
               nodes)
        .out;
  };
  EXPECT_THAT(output("2"), HasSubstr("BUDGET_UNUSED"));
  EXPECT_THAT(output("8"), AllOf(HasSubstr("\"changes\""), Not(HasSubstr("BUDGET_UNUSED"))));
}

TEST(Compare, RefusesANumberWhoseCommaCouldPartTwo) {
  EXPECT_THAT(refusal_by([] { parse_axis("gpus=1,024,2,048"); }).at(0).message,
              HasSubstr("'1,024'"));
  EXPECT_THAT(parse_axis("nodes=32,256").values, ElementsAre("32", "256"));
}

}  // namespace
}  // namespace railwright::test
