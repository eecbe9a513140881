#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "helpers/installation.hpp"
#include "helpers/random_spec.hpp"
#include "helpers/support.hpp"

namespace railwright::test {
namespace {

void expect_sound(const Design& design, int nodes) {
  EXPECT_GE(summarise(design).nodes, nodes);
  expect_installable(design);
  Count endpoints = 0;
  for (const GroupFigures& group : summarise(design).groups)
    endpoints += group.protocol ? group.nodes * group.rails * group.planes : 0;
  EXPECT_EQ(links_from(design, Fabric::compute, Role::node), endpoints);
  for (const BomLine& line : design.bom) {
    EXPECT_EQ(std::accumulate(line.terms.begin(), line.terms.end(), Count{0},
                              [](Count sum, const Term& t) { return sum + t.count; }),
              line.quantity);
  }
  for (const FabricFigures& fabric : count_fabrics(design)) {
    const std::optional<double> ratio = design.requirements.of(fabric.fabric).max_oversubscription;
    if (!ratio || design.rationale.given.contains(name_of(fabric.fabric) + ".leaf_up")) continue;
    EXPECT_LE(fabric.oversubscription, std::max(*ratio, 1.0) + 1e-9) << name_of(fabric.fabric);
  }
  const auto pinned = [](const auto& given) {
    return given.first.ends_with(".spines") || given.first.ends_with(".leaf_up") ||
           (given.first == "edge.border" && given.second.value == "true");
  };
  if (std::ranges::none_of(design.rationale.given, pinned)) {
    EXPECT_THAT(codes_of(design.diagnostics), Not(Contains("UNEVEN_STRIPING")));
  }
}

/// The pack passes `check` from its files, and its own spec writes the same tables again.
void expect_round_trip(const Design& design) {
  Files pack = pack_of(design);
  const std::vector<Diagnostic> findings = check_files(pack);
  EXPECT_THAT(codes_of(findings, Severity::error), IsEmpty()) << findings.front().message;
  EXPECT_THAT(codes_of(findings), Not(Contains("TABLES_DISAGREE")));
  Files again = pack_of(design_of(pack.at("spec.yaml"), pack));
  for (const auto& [name, text] : pack) {
    // The assumptions in these have become the spec's own keys, and the manifest has their hashes.
    if (name == "design.json" || name == "reasons.yaml" || name == "manifest.json") continue;
    EXPECT_TRUE(again[name] == text) << name;
  }
}

class RandomSpecs : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomSpecs, PassCheckOrAreRefusedWithAReason) {
  const std::set<Code> reasons{
      Code::no_medium,        Code::out_of_reach,       Code::ports_exceeded,
      Code::fabric_too_large, Code::planes_unsupported, Code::manager_unavailable,
      Code::rack_limit,       Code::conflicting_keys,   Code::protocol_mismatch,
      Code::floor_full,       Code::hall_limit,         Code::pdu_shortage};
  SpecDice dice(moved_seed(GetParam()));
  constexpr int specs = 50;
  int built = 0;
  std::set<int> depths;
  for (int i = 0; i < specs; ++i) {
    const int nodes = dice.between(1, i % 10 == 0 ? 300 : i % 2 == 0 ? 70 : 12);
    const std::string yaml = dice.options() + "nodes: " + std::to_string(nodes) + "\n";
    SCOPED_TRACE(yaml);
    const std::vector<Diagnostic> refusal = refusal_by([&] {
      const Design design = design_of(yaml);
      expect_sound(design, nodes);
      if (i % 6 == 1) expect_round_trip(design);
      depths.insert(fabric_of(design).depth);
      ++built;
    });
    for (const Diagnostic& diagnostic : refusal) {
      EXPECT_TRUE(reasons.contains(diagnostic.code))
          << describe(diagnostic.code).name << ": " << diagnostic.message;
      EXPECT_THAT(diagnostic.fix, Not(IsEmpty()));
      EXPECT_THAT(diagnostic.path, Not(IsEmpty())) << diagnostic.message;
    }
  }
  EXPECT_GT(built, specs / 2);
  EXPECT_GE(depths.size(), 2);
}

TEST_P(RandomSpecs, WithinTheStatedLimitsAreBuilt) {
  SpecDice dice(moved_seed(GetParam()));
  for (int i = 0; i < 20; ++i) {
    const std::string yaml = dice.cluster();
    SCOPED_TRACE(yaml);
    const std::vector<Diagnostic> refusal = refusal_by([&] {
      const Design design = design_of(yaml);
      expect_sound(design, 1);
      if (i % 4 == 1) expect_round_trip(design);
    });
    EXPECT_TRUE(refusal.empty()) << refusal.front().message;
  }
}

TEST_P(RandomSpecs, AreBuiltOverUnlikeHallsAndBuildings) {
  SpecDice dice(moved_seed(GetParam()));
  int in_several = 0;
  for (int i = 0; i < 6; ++i) {
    std::string yaml = dice.cluster();
    yaml += dice.site();
    SCOPED_TRACE(yaml);
    const std::vector<Diagnostic> refusal = refusal_by([&] {
      const Design design = design_of(yaml);
      expect_sound(design, 1);
      if (i % 3 == 1) expect_round_trip(design);
      in_several += std::ranges::any_of(design.racks,
                                        [&](const Rack& rack) {
                                          return rack.tile.hall != design.racks.front().tile.hall;
                                        })
                        ? 1
                        : 0;
    });
    EXPECT_TRUE(refusal.empty()) << refusal.front().message;
  }
  EXPECT_GT(in_several, 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomSpecs, ::testing::Range(1U, 9U));

TEST(EveryPlatform, BuildsInEveryLayoutAndTierCount) {
  for (const std::string platform : {"dgx-h100", "dgx-h200", "dgx-b200", "dgx-b300", "gb200-nvl72",
                                     "gb300-nvl72", "hgx-h100", "mi300x", "mi300x-xeon"}) {
    for (const std::string& layout : names_of<Layout>()) {
      for (const int tiers : {1, 2, 3}) {
        // One QM9700 cannot hold the 72 ports of a rack system, so that case uses a larger switch.
        const std::string yaml = fmt::format(
            "{{platform: {}, nodes: {}, reference: none, compute: {{layout: {}, tiers: {}{}}}}}",
            platform, tiers == 1 ? 2 : 18, layout, tiers,
            platform == "gb200-nvl72" && tiers == 1 ? ", switch: sn5600" : "");
        EXPECT_EQ(fabric_of(design_of(yaml)).depth, tiers) << yaml;
      }
    }
  }
}

}  // namespace
}  // namespace railwright::test
