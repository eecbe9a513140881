#include <random>

#include "field/field_support.hpp"

namespace railwright::test {
namespace {

const Design& two_units() {
  static const Design design = design_of(
      "platform: dgx-h100\nnodes: 12\nreference: superpod\ncompute: {nodes_per_unit: 6, leaf_up: "
      "8, manager: host}\n");
  return design;
}

Words item_codes(const Verification& result) {
  Words codes;
  for (const PunchItem& item : result.items) codes.emplace_back(describe(item.finding.code).name);
  return codes;
}

/// Gives every node whose description starts with `start` the description `alike`.
InputFile with_names_alike(InputFile capture, const std::string& start, const std::string& alike) {
  for (std::size_t at = 0; (at = capture.bytes.find('"' + start, at)) != std::string::npos; ++at)
    capture.bytes.replace(at + 1, capture.bytes.find('"', at + 1) - at - 1, alike);
  return capture;
}

void drop_link(Design& design, const std::string& port) {
  link_at(design, port) = *(design.links.end() - 1);
  design.links.truncate(design.links.size() - 1);
}

// 12 nodes x 8 rails, and 16 leaves x 8 uplinks, are 224 links.
TEST(Verify, FindsExactlyWhatWasPlantedWithOrWithoutSwitchNames) {
  Design built = two_units();
  std::swap(link_at(built, "gpu0002:OSFP4P2").z, link_at(built, "gpu0002:OSFP3P2").z);
  std::swap(link_at(built, "gpu0003:OSFP1P1").z, link_at(built, "gpu0004:OSFP1P1").z);
  link_at(built, "gpu0005:OSFP2P1").gbps = 200;
  drop_link(built, "gpu0009:OSFP2P2");
  const InputFile named = capture_of(built);
  for (const InputFile& capture :
       {named, with_names_alike(named, "cmp-", "Quantum-2 Mellanox Technologies"),
        with_names_alike(named, "cmp-", "MF0;switch:MQM9700/U1")}) {
    const Verification result = verify_cabling(plan_of(two_units()), {capture});
    EXPECT_EQ(outcome_of(result), "fail: 218 correct, 4 miswired, 1 missing and 1 degraded");
    ASSERT_THAT(item_codes(result),
                ElementsAre("WRONG_RAIL", "LINK_MISSING", "LINK_DEGRADED", "WRONG_PORT"));
    const PunchItem& swap = result.items[0];
    EXPECT_EQ(std::tie(swap.kind, swap.rack, swap.u, swap.device, swap.port),
              std::tie("swapped", "gpu-rack001", "9", "gpu0002", "OSFP4P2; OSFP3P2"));
    EXPECT_EQ(result.items[1].cable, "gpu0009.OSFP2P2");
    EXPECT_EQ(codes_of(result.diagnostics, Severity::note).front(),
              capture.bytes == named.bytes ? "NOT_EXAMINED" : "MATCHED_BY_PLACE");
  }
}

TEST(Verify, AnySwapIsOneItemEvenWithNoNameInCommon) {
  const CablePlan plan = plan_of(two_units());
  std::vector<LinkId> compute;
  for (const LinkId id : two_units().links.ids()) {
    if (two_units().links[id].fabric == Fabric::compute) compute.push_back(id);
  }
  for (unsigned seed = 1; seed <= 8; ++seed) {
    std::vector<LinkId> pair;
    std::ranges::sample(compute, std::back_inserter(pair), 2, std::mt19937(seed));
    Design built = two_units();
    std::swap(built.links[pair[0]].z, built.links[pair[1]].z);
    const Verification result = verify_cabling(
        plan, {edited(with_names_alike(capture_of(built), "cmp-", "Quantum Mellanox Technologies"),
                      "\"gpu", "\"host")});
    EXPECT_EQ(outcome_of(result), "fail: 222 correct and 2 miswired") << seed;
    EXPECT_EQ(result.items.size(), 1) << seed;
  }
}

TEST(Verify, AMoveToAFreePortNamesTheFaceplateAndAnotherUnitIsAnotherDevice) {
  Design built = two_units();
  link_at(built, "gpu0001:OSFP4P2").z.cage = 9;
  std::swap(link_at(built, "gpu0002:OSFP4P1").z, link_at(built, "gpu0008:OSFP4P1").z);
  const Verification result = verify_cabling(plan_of(two_units()), {capture_of(built)});
  ASSERT_THAT(item_codes(result), ElementsAre("WRONG_DEVICE", "WRONG_PORT"));
  EXPECT_EQ(result.items[1].found, "cmp-u01-r0-leaf1 IB1/10/1");
  EXPECT_THAT(punch_list_csv(result),
              HasSubstr("\n2,WRONG_PORT,miswired,1,gpu-rack001,1,gpu0001,OSFP4P2,gpu0001.OSFP4P2,"
                        "cmp-u01-r0-leaf1 IB1/1/1,"));
}

TEST(Verify, ATruncatedCaptureNeverPassesAndBlamesNoCable) {
  const CablePlan plan = plan_of(two_units());
  const InputFile whole = capture_of(two_units());
  EXPECT_EQ(outcome_of(verify_cabling(plan, {whole})), "pass: 224 correct");
  for (std::size_t cut = 2; cut < whole.bytes.size() - 400; cut = (cut * 3 / 2) + 1) {
    const Verification result =
        verify_cabling(plan, {{"cut", whole.bytes.substr(0, whole.bytes.size() - cut)}});
    EXPECT_EQ(result.verdict, Verdict::inconclusive) << cut << " " << outcome_of(result);
  }
}

TEST(Verify, APlaneThatWasNotCapturedIsUnverifiedAndACableToItIsWorst) {
  const CablePlan plan = plan_from(
      {{"p",
        "a_device,a_port,z_device,z_port,plane\nada,mlx5_0,leaf1,1,0\nbea,mlx5_0,leaf2,1,1\n"}});
  EXPECT_EQ(outcome_of(verify_cabling(plan, {edited(fixture("ports.txt"), " 79 ", " 1 ")})),
            "inconclusive: 1 correct and 1 unverified");
  EXPECT_THAT(item_codes(verify_cabling(plan, {edited(fixture("ports.txt"), "leaf1", "leaf2")})),
              ElementsAre("WRONG_PLANE", "LINK_MISSING"));
}

TEST(Verify, AnUnnamedAdapterIsUnverifiedUntilItIsMapped) {
  const InputFile capture = edited(fixture("ibnetdiscover.txt"), "2xNDR", "4xNDR");
  EXPECT_THAT(item_codes(verify_cabling(plan_from({fixture("cut_sheet.ndt")}), {capture})),
              ElementsAre("LINK_UNPLANNED"));
  const CablePlan plan = plan_from(
      {edited(fixture("cut_sheet.ndt"), "BEA,BEA", "CLEO,CLEO mlx5_0,LEAF1,Port 3\nBEA,BEA")});
  EXPECT_THAT(item_codes(verify_cabling(plan, {capture})), ElementsAre("LINK_UNVERIFIED"));
  VerifyOptions options;
  read_identities(options.identities, fixture("identities.csv"));
  EXPECT_EQ(outcome_of(verify_cabling(plan, {capture}, options)), "pass: 4 correct");
}

TEST(Verify, Report11AMacAddressIsNeverCalledMiswired) {
  const CablePlan plan = plan_from({fixture("dot.dot")});
  const InputFile capture = fixture("lldp_json-several.json", "leaf1");
  EXPECT_EQ(outcome_of(verify_cabling(plan, {capture})),
            "inconclusive: 2 correct and 1 unverified");
  VerifyOptions options;
  read_identities(options.identities, fixture("identities.csv"));
  EXPECT_EQ(outcome_of(verify_cabling(plan, {capture}, options)), "pass: 3 correct");
  EXPECT_EQ(
      outcome_of(verify_cabling(plan, {edited(capture, "\"descr\": \"eth1\"", "\"ttl\": 1")})),
      "inconclusive: 1 correct and 2 unverified");
}

TEST(Verify, Report12ABondOrASilentHostIsUnverified) {
  const CablePlan plan = plan_from({fixture("dot.dot")});
  EXPECT_EQ(outcome_of(verify_cabling(
                plan, {edited(fixture("lldp_json-one.json", "leaf1"), "eth1", "bond0")})),
            "inconclusive: 0 correct and 3 unverified");
  // A host that is asked and hears nothing has no cable.
  EXPECT_EQ(outcome_of(verify_cabling(
                plan, {fixture("lldp_json-one.json", "leaf1"), {"bea.json", "{\"lldp\": {}}"}})),
            "fail: 1 correct, 1 missing and 1 unverified");
}

TEST(Verify, LearnsWhatHostsCallThePlansPorts) {
  Design built = two_units();
  std::swap(link_at(built, "gpu0002:OSFP4P2").z, link_at(built, "gpu0002:OSFP3P2").z);
  EXPECT_EQ(outcome_of(
                verify_cabling(plan_of(two_units()), {edited(capture_of(built), " mlx5_", " ib")})),
            "fail: 222 correct and 2 miswired");
}

TEST(CutSheets, AreReadByTheirHeadingsOrByAChoiceOfColumns) {
  const std::string rows = "ada,mlx5_0,leaf1,79\n";
  for (const char* headings :
       {"A-Node,A-Port,Z-Node,Z-Port",
        "Source Device,Source Port,Destination Device,Destination Port",
        "From,From port,To,To port", "Name,HCA/Port,Name,Port",
        "Server,Server port,Switch,Switch port", "Device A,Port A,Device B,Port B",
        "side_a_device,side_a_name,side_b_device,side_b_name"}) {
    EXPECT_EQ(outcome_of(verify_cabling(
                  plan_from({{"p", fmt::format("Hall 2\n\n{}\n{}", headings, rows)}}),
                  {fixture("ports.txt")})),
              "pass: 1 correct")
        << headings;
  }
  const InputFile german{"p", "Von,Buchse,Nach,Anschluss\n" + rows};
  EXPECT_THAT(diagnostic_of(refusal_by([&] { plan_from({german}); }), Code::missing_key).fix,
              HasSubstr("--column"));
  EXPECT_EQ(plan_from({german}, {{{"a_device", "Von"},
                                  {"a_port", "Buchse"},
                                  {"z_device", "Nach"},
                                  {"z_port", "Anschluss"}}})
                .links.size(),
            1);
  EXPECT_EQ(
      outcome_of(verify_cabling(plan_from({fixture("topo.topo")}), {fixture("iblinkinfo.txt")})),
      "fail: 1 correct and 1 degraded");
}

TEST(CutSheets, NameTheLineOfAnAmbiguity) {
  const std::string start = "a_device,a_port,z_device,z_port\nada,eth1,leaf1,1\n";
  EXPECT_EQ(
      diagnostic_of(refusal_by([&] { plan_from({{"p", start + "bea,eth1,leaf1,Port 1\n"}}); }),
                    Code::plan_conflict)
          .where.line,
      3);
  EXPECT_THAT(
      diagnostic_of(refusal_by([&] { plan_from({{"p", start + "bea,eth1,leaf1,3-Jan\n"}}); }),
                    Code::bad_value)
          .message,
      HasSubstr("date"));
  EXPECT_FALSE(plan_from({{"p", start + "bea,eth1,leaf1,\n"}}).complete);
}

TEST(Inspect, InfersTheDesignAndWhatStandsOut) {
  const Json sound = inspected(capture_of(two_units()));
  EXPECT_EQ(sound["rails"], 8);
  EXPECT_EQ(sound["tiers"][0],
            Json::parse(
                R"({"role": "leaf", "count": 16, "down": 6, "up": 8, "oversubscription": 0.75})"));
  EXPECT_THAT(sound["findings"], IsEmpty());

  Design built = two_units();
  std::swap(link_at(built, "gpu0002:OSFP4P2").z, link_at(built, "gpu0002:OSFP3P2").z);
  std::vector<std::string> uplinks;
  for (const Link& link : built.links) {
    if (link.fabric == Fabric::compute && built.devices[link.a.device].name == "cmp-u02-r5-leaf1")
      uplinks.push_back(end_name(built, link.a));
  }
  Link& loop = link_at(built, uplinks[0]);
  loop.z = link_at(built, uplinks[1]).a;
  drop_link(built, uplinks[1]);
  drop_link(built, uplinks[2]);
  const Json findings = inspected(capture_of(built))["findings"];
  EXPECT_THAT(codes_in(findings), ::testing::IsSupersetOf({"OVERSUBSCRIBED", "UNEVEN_STRIPING",
                                                           "HOST_UNLIKE_PEERS", "LINK_LOOPED"}));
  EXPECT_THAT(findings.dump(),
              AllOf(HasSubstr("1.2:1 at cmp-u02-r5-leaf1"), HasSubstr("gpu0002 has mlx5_")));
}

TEST(VerifyCommand, GivesEachVerdictItsStatus) {
  const std::string folder = source_path("tests/field/fixtures");
  EXPECT_EQ(shell("railwright verify --plan dot.dot --observed leaf1=lldp_json-several.json --map "
                  "identities.csv",
                  folder)
                .status,
            0);
  EXPECT_EQ(shell("railwright verify --plan topo.topo --observed iblinkinfo.txt", folder).status,
            1);
  EXPECT_EQ(shell("railwright verify --plan topo.topo --observed perftest.log", folder).status, 2);
  const Outcome unsure =
      shell("railwright verify --json --plan dot.dot --observed leaf1=lldp_json-one.json", folder);
  EXPECT_EQ(unsure.status, 3);
  EXPECT_EQ(Json::parse(unsure.out)["counts"]["unverified"], 2);
}

}  // namespace
}  // namespace railwright::test
