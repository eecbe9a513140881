#include "evaluate/quotes/audit.hpp"

#include "evaluate/quotes/supply.hpp"
#include "field/field_support.hpp"
#include "helpers/sheet.hpp"

namespace railwright::test {
namespace {

constexpr const char* one_unit_spec = "platform: dgx-h100\nnodes: 24\n";

const Design& one_unit() {
  static const Design design = design_of(one_unit_spec + std::string("cabling.media: optical"));
  return design;
}

InputFile bill_of(const Design& design) {
  std::string csv = "Part number,Qty\n";
  for (const BomLine& line : design.bom)
    csv += fmt::format("{},{}\n", design.catalog.parts[line.part].number, line.quantity);
  return {"quote.csv", csv};
}

InputFile bill_with(const std::string& lines) {
  return {"quote.csv", bill_of(one_unit()).bytes + lines};
}

/// The verdict, then each error and warning with its part.
Words judged(const InputFile& quote, const Design& design = one_unit()) {
  const QuoteAudit audit = audit_quote(design, quote, {designer_of(design)});
  Words said{name_of(audit.verdict)};
  for (const QuoteFinding& found : audit.findings) {
    if (found.finding.severity != Severity::note)
      said.push_back(fmt::format("{} {}", describe(found.finding.code).name, found.part));
  }
  return said;
}

TEST(Audit, PassesOurOwnBillsWithNothingToSay) {
  for (const char* more : {"platform: gb200-nvl72\nracks: 2\n", "platform: dgx-b300\nnodes: 8\n",
                           "platform: mi300x\nnodes: 8\n",
                           "platform: dgx-b300\nnodes: 8\ncabling: {host_length_m: 100}\n",
                           "platform: dgx-h100\nnodes: 24\ncabling: {structured: true}\n",
                           "platform: dgx-h200\nnodes: 4\nspares: 0\n"}) {
    const Design design = design_of(more);
    EXPECT_THAT(judged({"bom.csv", pack_of(design).at("bom.csv")}, design), ElementsAre("pass"))
        << more;
  }
}

TEST(Audit, AnotherWorkableChoiceIsNoFault) {
  const std::string optical = "cabling.media: optical\n";
  for (const std::string& choice :
       Words{"cabling: {media: single-mode}", optical + "inband: {switch: Nexus 93600CD-GX}",
             optical + "site: {airflow: c2p}", optical + "storage: {array: ddn-ai400x2}"})
    EXPECT_THAT(judged(bill_of(design_of(one_unit_spec + choice))), ElementsAre("pass")) << choice;
  const InputFile unmanaged = edited(bill_of(one_unit()), "MQM9700-NS2F", "MQM9790-NS2F");
  EXPECT_EQ(audit_quote(one_unit(), unmanaged).findings.at(0).finding.code, Code::quote_differs);
  EXPECT_THAT(judged(unmanaged), ElementsAre("pass"));
}

TEST(Audit, KnowsBothStylesOfNumberAndDescriptions) {
  InputFile quote = edited(bill_of(one_unit()), "MMA4Z00-NS-FLT", "980-9I51A-00NS00");
  quote = edited(quote, "MQM9700-NS2F", "920-9b210-00fn-0m0");
  quote = edited(quote, "MFP7E10-N010", "980-9I570-00N030");
  quote = edited(quote, "MMA4Z00-NS,",
                 "\"NVIDIA twin port transceiver, 800Gbps, 2xNDR, OSFP, 2xMPO12 APC, 850nm MMF, up "
                 "to 50m, finned\",");
  quote = edited(quote, "dgx-h100",
                 "NVIDIA DGX H100 640GB system with 8 ConnectX-7 adapters and 3 years of support");
  quote = edited(quote, "management-server", "1U management server");
  EXPECT_THAT(judged(quote), ElementsAre("pass"));
}

TEST(Audit, NamesEachKindOfFault) {
  const InputFile bill = bill_of(one_unit());
  EXPECT_THAT(judged(edited(bill, "dgx-h100,24", "dgx-h100,23")),
              ElementsAre("fail", "QUOTE_SHORT dgx-h100"));
  EXPECT_THAT(judged(edited(bill, "MMA4Z00-NS-FLT", "MMA4Z00-NS")),
              ElementsAre("fail", "QUOTE_MISSING MMA4Z00-NS-FLT", "QUOTE_NO_FIT MMA4Z00-NS"));
  EXPECT_THAT(judged(edited(bill, "MMA4Z00-NS,", "MMA4Z00-NS-T,")),
              ElementsAre("fail", "QUOTE_MISSING MMA4Z00-NS", "QUOTE_NO_FIT MMA4Z00-NS-T"));
  EXPECT_THAT(judged(edited(bill, "MFP7E10-N010", "MFP7E10-N003")),
              ElementsAre("fail", "QUOTE_NO_REACH MFP7E10-N003"));
  EXPECT_THAT(judged(bill_with("MCX75310AAS-NEAT,192\n")),
              ElementsAre("pass", "QUOTE_BUILT_IN MCX75310AAS-NEAT"));
  EXPECT_THAT(judged(bill_with("MMA4Z00-NS,500\n")),
              ElementsAre("pass", "QUOTE_SURPLUS MMA4Z00-NS"));
  EXPECT_THAT(judged(bill_with("XQ-77,3\n")), ElementsAre("pass", "QUOTE_UNIDENTIFIED XQ-77"));
}

TEST(Audit, AShortageThatAnUnknownLineCouldFillIsInconclusive) {
  EXPECT_EQ(judged(edited(bill_of(one_unit()), "dgx-h100,24", "dgx-h100,")).front(),
            "inconclusive");
  EXPECT_THAT(
      judged(edited(bill_of(one_unit()), "MMA4Z00-NS-FLT", "XQ-77")),
      ElementsAre("inconclusive", "QUOTE_MISSING MMA4Z00-NS-FLT", "QUOTE_UNIDENTIFIED XQ-77"));
}

TEST(Audit, TraysAndSwitchesOfARackSystemAreBuiltIn) {
  const Design design = design_of("platform: gb200-nvl72\nracks: 2\n");
  EXPECT_THAT(judged({"q", bill_of(design).bytes + "nvlink-switch-tray,18\n"}, design),
              ElementsAre("pass", "QUOTE_BUILT_IN nvlink-switch-tray"));
}

TEST(Audit, ReadsAQuoteAsTextAndAsAWorkbookAlike) {
  for (const char* name : {"quote.csv", "quote.xlsx"}) {
    Words lines;
    for (const AuditedLine& line : audit_quote(one_unit(), fixture(name)).lines)
      lines.push_back(fmt::format("{} {} {}", line.line.where.line, line.taken_as,
                                  line.line.quantity.value_or(0)));
    EXPECT_THAT(lines, ElementsAre("3  0", "4 MMA4Z00-NS 1024", "5 any such fibre 512", "6  1"))
        << name;
  }
}

TEST(Audit, AnOddQuantityIsAWarningAndACreditCounts) {
  for (const std::string quantity : {"many", "2.5", "TBD", "2 x 32"})
    EXPECT_THAT(judged(bill_with("MMA4Z00-NS," + quantity + "\n")),
                ElementsAre("pass", "QUOTE_UNIDENTIFIED MMA4Z00-NS"));
  for (const std::string quantity : {"-2", "(2)"})
    EXPECT_THAT(judged(bill_with("dgx-h100," + quantity + "\n")),
                ElementsAre("fail", "QUOTE_SHORT dgx-h100"));
}

/// The design's bill without one part, and with these lines of a number, a description and a
/// quantity.
InputFile bill_without(const std::string& number, const std::string& lines) {
  std::string csv = "Part number,Description,Qty\n";
  for (const BomLine& line : one_unit().bom) {
    const Part& part = one_unit().catalog.parts[line.part];
    if (part.number != number) csv += fmt::format("{},,{}\n", part.number, line.quantity);
  }
  return {"quote.csv", csv + lines};
}

std::string verdict_with(const std::string& number, const std::string& own_number,
                         const std::string& description) {
  return name_of(audit_quote(one_unit(), bill_without(number, fmt::format("{},\"{}\",999\n",
                                                                          own_number, description)))
                     .verdict);
}

const Words& accessories() {
  static const Words lines{"QM9700 PSU 2000W AC",
                           "Power supply for MQM9700-NS2F",
                           "QM9700 switch fan tray",
                           "Spare fan, QM9700",
                           "QM9700, spare PSU",
                           "Rail kit (MQM9700-NS2F)",
                           "QM9700 3 year support",
                           "3Y NBD support, MQM9700-NS2F",
                           "DGX H100 bezel",
                           "DGX H100 installation",
                           "Rack shelf",
                           "PDU mounting bracket",
                           "Server rails",
                           "Dust caps for MMA4Z00-NS",
                           "Cable labels",
                           "Transceiver cleaning kit",
                           "Storage support renewal"};
  return lines;
}

TEST(Audit, CountsADeviceThatListsItsFittings) {
  const char* as_listed =
      "NVIDIA Quantum-2 based NDR InfiniBand Switch QM9700, 64 NDR ports, 32 OSFP ports, 2 Power "
      "Supplies (AC), Standard depth, Managed, P2C airflow, Rail Kit";
  for (const char* description : {as_listed, "QM9700 switch 64 ports 2 PSUs 6 fans rail kit",
                                  "QM9700 with rail kit and 3 years of support",
                                  "Switch for the compute fabric (MQM9700-NS2F)",
                                  "Leaf/spine [920-9B210-00FN-0M0]", "NVIDIA QM9700"})
    EXPECT_EQ(verdict_with("MQM9700-NS2F", "", description), "pass") << description;
}

TEST(Audit, NeverCountsWhatMayBeAnAccessory) {
  for (const std::string& description : accessories()) {
    EXPECT_EQ(verdict_with("MQM9700-NS2F", "X-1", description), "fail") << description;
  }
  for (const char* description :
       {"QM9700 plenum", "Plenum QM9700", "QM9700 switch, rail kit", "Optional QM9700 switch"})
    EXPECT_EQ(verdict_with("MQM9700-NS2F", "", description), "inconclusive") << description;
  EXPECT_EQ(verdict_with("MQM9700-NS2F", "QM9700", "Power supply"), "fail");
  EXPECT_EQ(verdict_with("MQM9700-NS2F", "MQM9700-NS2F", "Support renewal"), "inconclusive");
  for (const char* description : {"Rack for DGX H100", "DGX H100 rack", "DGX H100 storage"})
    EXPECT_NE(verdict_with("dgx-h100", "", description), "pass") << description;
}

TEST(Audit, CountsNothingThatMayNotBeDelivered) {
  const std::string number = "MQM9700-NS2F";
  for (const char* description : {"OPTIONAL: more switches", "QM9700 switch (optional)",
                                  "Switch (customer supplied)", "Trade-in switch"})
    EXPECT_EQ(verdict_with(number, number, description), "inconclusive") << description;
  EXPECT_EQ(verdict_with(number, number, "Switch, 64 ports, cords not included"), "pass");
  const std::string title = ",OPTIONAL ITEMS (not included in total),\n";
  EXPECT_EQ(judged(bill_without(number, title + ",Switches,\n" + number + ",,99\n")).front(),
            "inconclusive");
  EXPECT_EQ(judged(bill_without(number, title + ",Subtotal,\n" + number + ",,99\n")).front(),
            "pass");
  const InputFile marked = bill_without(number, number + ",,99,Yes\n");
  EXPECT_EQ(judged(edited(marked, "Qty\n", "Qty,Optional\n")).front(), "inconclusive");
}

TEST(Audit, NoCreditIsPassedOver) {
  for (const std::string line : {"dgx-h100,,2-", "dgx-h100,,\u22122", "dgx-h100,Credit,2",
                                 "RMA-1,Credit for returned DGX H100 servers,-2"})
    EXPECT_EQ(judged(bill_without("", line + "\n")).front(), "fail") << line;
  for (const std::string line : {"RMA-1,,-2", "dgx-h100,Credit,some"})
    EXPECT_EQ(judged(bill_without("", line + "\n")).front(), "inconclusive") << line;
  EXPECT_EQ(judged(bill_without("", "D-1,Discount,-1\n")).front(), "pass");
}

TEST(Audit, HoldsADescriptionToAllThatItSays) {
  const std::string fibre = "MFP7E10-N010";
  for (const char* fits : {"MTP-12 APC female OM4 Type B 15m (49ft)", "MPO-12 APC OM4 fibre, 50'"})
    EXPECT_EQ(verdict_with(fibre, "X", fits), "pass") << fits;
  for (const char* other :
       {"MPO-16 APC OM4 fibre, 15 m", "MPO-12 APC male OM4 fibre, 15 m",
        "MPO-12 APC OM4 fibre coupler", "MPO-12 APC OM4 fibre, 300 cm", "MPO-12 APC OM4 fibre, 10'",
        "MPO-12 APC OM4 fibre, 100 m", "MPO-12 APC OM4 fibre, reach up to 50m, length 3m"})
    EXPECT_NE(verdict_with(fibre, "X", other), "pass") << other;
  EXPECT_EQ(verdict_with(fibre, fibre, "MPO-12 APC fibre, 3 m"), "fail");
  EXPECT_EQ(verdict_with(fibre, "CBL-MFP7E10-N003", "MPO-12 APC OM4 fibre"), "fail");
  for (const char* other : {"Windows Server 2022", "Serial console server", "Server with 8 GPUs"})
    EXPECT_NE(verdict_with("management-server", "X", other), "pass") << other;
  EXPECT_EQ(verdict_with("dgx-h100", "X", "Server with NVIDIA DGX H100 8-GPU"), "pass");
  EXPECT_EQ(verdict_with("dgx-h100", "X", "DGX H100 4-GPU server"), "inconclusive");
  for (const BomLine& line : one_unit().bom) {
    const Part& part = one_unit().catalog.parts[line.part];
    if (part.category != Category::rack && part.category != Category::pdu) continue;
    const bool is_rack = part.category == Category::rack;
    EXPECT_EQ(verdict_with(part.number, "X", is_rack ? "12U rack" : "PDU 120V 15A"), "fail");
    EXPECT_EQ(verdict_with(part.number, "X", is_rack ? "52U rack" : "PDU 415V 60A"), "pass");
  }
}

TEST(Audit, OneLineIsNotBothFinnedAndFlat) {
  const InputFile quote = bill_without("MMA4Z00-NS", "X,800G OSFP multimode transceiver,999\n");
  EXPECT_EQ(judged(quote).front(), "pass");
  EXPECT_EQ(judged(edited(quote, "MMA4Z00-NS-FLT,,", ",Thank you,")).front(), "inconclusive");
}

TEST(Audit, CopperReachesNoFurtherThanItIsMade) {
  const Design design = design_of("{platform: dgx-h100, nodes: 16}");
  EXPECT_EQ(judged(edited(bill_of(design), "MCA4J80-N005", "MCP4Y10-N005"), design).front(),
            "fail");
}

TEST(Audit, AnUnidentifiedLineExcusesOnlyWhatItCouldBeAndOnlyOnce) {
  EXPECT_EQ(verdict_with("MMA4Z00-NS", "ZZ-8", "800G OSFP thing"), "inconclusive");
  EXPECT_EQ(verdict_with("MMA4Z00-NS", "ZZ-8", "10G SFP+ transceiver"), "fail");
  EXPECT_EQ(verdict_with("MMA4Z00-NS", "", "Sundries"), "fail");
  EXPECT_EQ(audit_quote(one_unit(), edited(bill_without("MMA4Z00-NS", "ZZ-8,,999\n"),
                                           "dgx-h100,,24", "dgx-h100,,23"))
                .verdict,
            Verdict::fail);
}

TEST(Audit, AShortageIsFoundWhateverSurroundsItAndWhateverIsTakenAway) {
  SpecDice dice(18);
  const Design& design = one_unit();
  for (const BomLine& short_line : design.bom) {
    const Part& part = design.catalog.parts[short_line.part];
    // Those that nothing else on the bill can stand in for.
    if (part.category >= Category::storage || part.cable) continue;
    Words lines{fmt::format("{},,{}", part.number, short_line.installed - 1)};
    for (int count = dice.between(1, 8); count > 0; --count) {
      lines.push_back(fmt::format("ACC-{},\"{}\",{}", count, accessories()[dice.between(0, 16)],
                                  dice.between(1, 500)));
      lines.push_back(fmt::format(",\"{}\",{}",
                                  dice.one_of({"Thank you", "Section 2", "***", "Valid 30 days"}),
                                  dice.one_of({"", "1", "500"})));
    }
    const InputFile quote = bill_without(part.number, join(lines, "\n") + "\n");
    EXPECT_THAT(judged(quote), AllOf(Contains("fail"), Contains(HasSubstr(" " + part.number))))
        << quote.bytes;
    Words fewer = split(quote.bytes, '\n');
    fewer.erase(fewer.begin() + dice.between(1, static_cast<int>(fewer.size()) - 1));
    EXPECT_NE(audit_quote(design, {"q", join(fewer, "\n")}).verdict, Verdict::pass);
  }
}

TEST(Supply, FindsAnAllotmentWhereTakingTheFirstThatFitsDoesNot) {
  Supply supply({1, 1});
  ASSERT_TRUE(supply.add(supply.kind_of({0, 1})));
  EXPECT_TRUE(supply.add(supply.kind_of({0})));
  EXPECT_FALSE(supply.add(supply.kind_of({0, 1})));

  // The first takes a pair of modules or copper, the second copper or an active cable, the third
  // only modules.
  Supply shelf({2, 1, 1});
  const std::vector<Supply::Kind> modules(2, shelf.kind_of({0}));
  const std::vector<Supply::Kind> copper{shelf.kind_of({1})};
  std::vector<WayDemand> demands{
      {{modules, copper}, 1}, {{copper, {shelf.kind_of({2})}}, 1}, {{modules}, 1}};
  meet_demands(shelf, demands);
  EXPECT_THAT(demands[0].made, ElementsAre(0, 1));
  EXPECT_THAT(demands[1].made, ElementsAre(0, 1));
  EXPECT_THAT(demands[2].made, ElementsAre(1));
}

TEST(Audit, LeadsWithItsSummaryAndWritesATableForTheVendor) {
  const QuoteAudit audit = audit_quote(
      one_unit(),
      edited(bill_without("MMA4Z00-NS-FLT", "=1+1,,1\n"), "dgx-h100,,24", "dgx-h100,,22"));
  // 24 nodes have four twin-port modules each.
  EXPECT_THAT(audit_text(audit, {}, false),
              ::testing::ContainsRegex("^Failed: [^\n]*\n  Short of +2 nodes and 96 modules\n"));
  const std::string csv = audit_csv(audit);
  Sheet table(csv);
  const Row& worst = table.row("item", "1");
  EXPECT_THAT((Words{worst.at("part"), worst.at("needed"), worst.at("quoted")}),
              ElementsAre("dgx-h100", "24", "22"));
  EXPECT_THAT(csv, Not(HasSubstr(",=1+1")));
}

}  // namespace
}  // namespace railwright::test
