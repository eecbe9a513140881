#include <random>

#include <fmt/format.h>

#include "analysis/training_support.hpp"
#include "api/search/explore.hpp"
#include "evaluate/operations/scheduler_groups.hpp"
#include "support/files/yaml.hpp"

namespace railwright::test {
namespace {

Interruptions interruptions_of(const std::string& yaml, const Files& files = {}) {
  const Design design = design_of(yaml, files);
  return predict_interruptions(design, gpu_nodes(design), design.workload, {});
}

TEST(Interruptions, Llama3sClusterStopsAboutAsOftenAsItDid) {
  // The paper counts 419 unplanned stops in 54 days.
  EXPECT_NEAR(interruptions_of("{platform: dgx-h100, gpus: 16384}").stops_per_week() * 54 / 7, 419,
              40);
}

TEST(Interruptions, TheyFollowTheDesignsCountsAndTheUsersRates) {
  const Files rates{
      {"own.yaml",
       "failures: {failure-rates: {gpu: 0, host: 0, adapter: 0, link: 36.5%, switch: 73%}}"}};
  // 256 host links and 8 leaves. The links above them only slow the job.
  EXPECT_NEAR(interruptions_of("{platform: dgx-h100, nodes: 32, catalog: own.yaml}", rates)
                  .stops_per_week(),
              (256 * 0.007) + (8 * 0.014), 1e-9);
  EXPECT_EQ(interruptions_of("{platform: dgx-b300, nodes: 32, catalog: own.yaml}", rates)
                .stops_per_week(),
            0)
      << "a second plane takes over";
}

TEST(Interruptions, TheBestIntervalIsYoungsAndItsGoodputThatOfATrial) {
  EXPECT_NEAR(best_checkpoints(1e6, 2, 0).interval / std::sqrt(2 * 1e6 * 2), 1, 0.002);

  const Checkpoints best = best_checkpoints(3600, 60, 300);
  // NOLINTNEXTLINE(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp): tests are seeded.
  std::mt19937_64 random(1);
  std::exponential_distribution<double> until_stop(1.0 / 3600);
  double useful = 0;
  double spent = 0;
  for (int stop = 0; stop < 100'000; ++stop) {
    const double up = until_stop(random);
    spent += up;
    useful += std::floor(std::max(up - 300, 0.0) / (best.interval + 60)) * best.interval;
  }
  EXPECT_NEAR(best.goodput, useful / spent, 0.005);
  EXPECT_GT(best.goodput,
            std::max(best.goodput_at(0.9 * best.interval), best.goodput_at(1.1 * best.interval)));
}

TEST(Interruptions, SparesAreHeldAgainstPoissonsTable) {
  const Files rates{{"own.yaml", "failures: {failure-rates: {switch: 25%}}"}};
  const Interruptions found = interruptions_of(
      "{platform: dgx-h100, nodes: 32, catalog: own.yaml, storage: {technology: ethernet}, spares: "
      "{switches: 25%}}",
      rates);
  const auto leaves = std::ranges::find(found.spares, 12, &SpareCover::installed);
  ASSERT_NE(leaves, found.spares.end());
  // With a mean of 3, at most 3 fail with a chance of 0.6472, 5 with 0.9161 and 6 with 0.9665.
  EXPECT_EQ(leaves->spares, 3);
  EXPECT_NEAR(leaves->chance, 0.6472, 1e-4);
  EXPECT_EQ(leaves->needed, 6);
}

TEST(Ownership, ItIsTheArithmeticOfTheUsersFigures) {
  const std::string spec = R"(
platform: dgx-h100
nodes: 4
prices: list.csv
workload: {model: llama3-8b, batch: 64, sequence: 2048}
cost: {years: 2.5, pue: 1.2, energy_per_kwh: 0.1, utilization: 80%, rack_per_month: 100, support: 10%,
       discount: 40%, margin: 25%, extras: [{name: install, amount: 500}, {name: staff, per_year: 1000}]}
)";
  const Files files{{"list.csv", "part,price\ndgx-h100,250000\n"}};
  const Design design = design_of(spec, files);
  const Summary summary = summarise(design);
  const Training training = predict_training(design, design.workload, design.catalog);
  const Ownership owned = training.ownership.value_or(Ownership());
  const double energy = to_kilowatts(summary.total.typical) * 1.2 * 8760 * 2.5 * 0.1;
  const double space = static_cast<double>(summary.racks) * 100 * 30;
  const std::array<double, 5> expected{800'000, energy, space, 200'000, 3000};
  for (std::size_t kind = 0; kind < expected.size(); ++kind)
    EXPECT_NEAR(owned.amounts.at(kind).value_or(0), expected.at(kind), 1e-3) << kind;
  const double total = 1'003'000 + energy + space;
  EXPECT_NEAR(owned.per_gpu_hour().value_or(0), total / (32 * 8760 * 2.5 * 0.8), 1e-9);
  ASSERT_EQ(owned.by_year.size(), 3);
  EXPECT_NEAR(Ownership::sum_of(owned.by_year[2]), (total - 800'500) / 5, 1e-3);
  EXPECT_NEAR(training.cost_per_million_tokens().value_or(0),
              total / (training.sustained_tokens_per_s() * 3600 * 8760 * 2.5 * 0.8 / 1e6), 1e-9);
  EXPECT_FALSE(owned.is_fully_priced());
  EXPECT_THAT(owned.caveats, Contains(HasSubstr("unpriced lines")));
}

TEST(Ownership, NothingIsAssumed) {
  EXPECT_FALSE(ownership_of(design_of("{platform: dgx-h100, nodes: 4}")));
  const Ownership owned =
      ownership_of(design_of("{platform: dgx-h100, nodes: 4, cost: {years: 3, rack_per_month: 1}}"))
          .value_or(Ownership());
  EXPECT_THAT(owned.caveats, Contains(HasSubstr("leaves out capital, energy and support")));
  EXPECT_EQ(refusal_of("{platform: dgx-h100, nodes: 4, cost: {energy_per_kwh: 0.1}}").at(0).path,
            "cost.years");
}

TEST(Ownership, ASearchRanksByTheCostOfATokenAndUnpricedDesignsApart) {
  const std::string spec =
      "{platform: dgx-h100, nodes: 64, reference: none, cost: {years: 4}, workload: {model: "
      "qwen3-235b, batch: 512, sequence: 4096, ep: 128}, "
      "compute: {layout: top-of-rack, media: auto, tiers: 2, switch: qm9700, oversubscription: "
      "1}";
  std::string list = "part,price\n";
  const Design priced = design_of(spec + "}");
  for (const BomLine& line : priced.bom) list += priced.catalog.parts[line.part].number + ",1000\n";
  for (const CableType& cable : priced.catalog.cables)
    list += priced.catalog.entries[cable.entry].id + ",1000\n";
  const SearchRequest request{
      read_settings(parse_yaml(spec + ", prices: list.csv}", "spec.yaml")),
      {parse_axis("compute.switch=sn5610,qm9700"), parse_axis("compute.oversubscription=1,4")}};
  const std::vector<Scorecard> found = explore(request, resolver_for({{"list.csv", list}})).designs;
  ASSERT_GE(found.size(), 3);
  EXPECT_EQ(found.front().leaf, "qm9700");
  EXPECT_THAT(found.front().metrics.unpriced, IsEmpty());
  EXPECT_THAT(found.back().metrics.unpriced, Not(IsEmpty()));
  EXPECT_TRUE(std::ranges::is_sorted(found, {}, [](const Scorecard& one) {
    return std::pair(!one.metrics.unpriced.empty(),
                     one.metrics.ownership->total() / one.metrics.tokens_per_s());
  }));
}

TEST(Compare, StridedGroupsShowWhatOneAllReduceHides) {
  const auto card = [](int ratio) {
    return score(
        design_of(fmt::format(
            "{{platform: dgx-b200, nodes: 256, compute: {{oversubscription: {}}}}}", ratio)),
        "");
  };
  const Scorecard full = card(1);
  const Scorecard thin = card(8);
  EXPECT_GT(thin.all_reduce_gb_s.value_or(0), 0.9 * full.all_reduce_gb_s.value_or(0));
  EXPECT_LT(thin.strided_gb_s.value_or(1e9), 0.7 * full.strided_gb_s.value_or(0));
}

}  // namespace
}  // namespace railwright::test
