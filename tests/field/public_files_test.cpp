// Real captures, against the counts that another parser recorded beside them.

#include "evaluate/quotes/audit.hpp"
#include "field/field_support.hpp"
#include "support/scanner.hpp"

namespace railwright::test {
namespace {

/// The number after or before a label in a row of the table of sources.
std::optional<Count> recorded(const std::string& counts, const std::string& label, bool before) {
  const std::size_t at = counts.find(label);
  if (at == std::string::npos) return std::nullopt;
  const std::size_t end = counts.find_last_of("0123456789", at);
  const std::size_t start =
      before ? counts.find_last_not_of("0123456789", end) + 1 : at + label.size();
  Scanner text(std::string_view(counts).substr(start));
  return text.at_digit() ? std::optional<Count>(text.number()) : std::nullopt;
}

TEST(PublicFiles, GiveTheirRecordedCounts) {
  RAILWRIGHT_NEEDS_SHARED_FILES();
  const std::vector<std::tuple<std::string, bool, std::string>> labels{
      {"switch chips", false, "switch_chips"},
      {"CA records", false, "adapters"},
      {", unnamed", false, "unnamed_adapters"},
      {"; named hosts", false, "hosts"},
      {"; links", false, "links"},
      {"(switch-switch", false, "switch_links"},
      {"unconnected port lines", false, "down_ports"},
      {" distinct links", true, "cables"},
      {" of them links", true, "cables"},
      {" neighbour entries", true, "neighbours"},
      {" ranks", true, "ranks"},
      {" result rows", true, "rows"},
      {" switches;", true, "switch_chips"},
      {"up port lines =", false, "links"},
      {" down", true, "down_ports"},
      {" miswired", true, "miswired"}};
  int files = 0;
  for (const std::string& row : split(file_text(shared_path("field-files/SOURCES.md")), '\n')) {
    if (!row.starts_with("| `")) continue;
    const Words cells = split(row, '|');
    const std::string name = replace_all(cells[1], "`", "");
    const std::string& counts = cells[cells.size() > 6 ? 5 : 3];
    const Json facts = inspected(shared_file(name));
    int checked = 0;
    for (const auto& [label, before, key] : labels) {
      const std::optional<Count> expected = recorded(counts, label, before);
      if (!expected) continue;
      EXPECT_EQ(facts.value(key, Json()), *expected) << name << ": " << key;
      ++checked;
    }
    if (checked == 0 || contains(row, "malformed")) {
      EXPECT_GT(facts["diagnostics"].at(0).value("line", 0), 0) << name;
    }
    ++files;
  }
  EXPECT_GE(files, 76);
}

TEST(PublicFiles, Sat11GivesTheVerdictOfUfm) {
  RAILWRIGHT_NEEDS_SHARED_FILES();
  const CablePlan plan = plan_from({shared_file("cabling/sat11-switch-to-host.ndt"),
                                    shared_file("cabling/sat11-switch-to-switch.ndt")});
  EXPECT_EQ(outcome_of(verify_cabling(plan, {shared_file("ibnetdiscover/sat11-director-hdr.txt")})),
            "fail: 5,414 correct, 2 miswired, 2 missing and 107 unplanned");
}

TEST(PublicFiles, AnNdrClusterShowsItsRailsAndUnevenUplinks) {
  RAILWRIGHT_NEEDS_SHARED_FILES();
  const Json facts = inspected(shared_file("ibnetdiscover/dgx-ndr-qm9701.txt"));
  EXPECT_EQ(facts["cables"], 1074);
  EXPECT_EQ(facts["rails"], 4);
  EXPECT_EQ(facts["tiers"][0]["count"], 31);
  EXPECT_THAT(facts["findings"].dump(), HasSubstr("from 14 to 18 uplinks"));
  EXPECT_EQ(inspected(shared_file("lldp/lldpctl-spectrumx-multiplane-host.json"))["own_functions"],
            16);
}

TEST(PublicFiles, ACalculatorsBillCannotBeBuilt) {
  RAILWRIGHT_NEEDS_SHARED_FILES();
  const QuoteAudit audit = audit_quote(
      example("dgx-h100"), {"quote.csv", file_text(shared_path("reference/sample-quote.csv"))},
      {designer_of(example("dgx-h100"))});
  EXPECT_EQ(audit.verdict, Verdict::fail);
  for (const QuoteFinding& found : audit.findings) {
    if (found.finding.code != Code::quote_short || found.part != "100G QSFP28 passive DAC")
      continue;
    EXPECT_THAT(found.finding.fix, HasSubstr("not made long enough"));
  }
  const std::vector<std::tuple<Code, std::string, std::string>> faults{
      {Code::quote_no_fit, "MCP7Y00-N001", "single-port"},
      {Code::quote_no_reach, "MCP7Y00-N001", "is 1 m"},
      {Code::quote_missing, "MMA4Z00-NS-FLT", "512"},
      {Code::quote_short, "MMA4Z00-NS", "1,214"},
      {Code::quote_short, "MPO-12 APC OM4 fibre", "1,214"},
      {Code::quote_short, "100G QSFP28 passive DAC", "uplinks"},
      {Code::quote_built_in, "MCX75310AAS-NEAT", "1,024"},
      {Code::quote_short, "PX3", "3 of its 6 supplies"},
      {Code::quote_missing, "ufm-ndr", "subnet manager"},
      {Code::quote_missing, "management-server", "4"},
      {Code::quote_missing, "ddn-ai400x3", "storage"},
      {Code::quote_missing, "smf-lc", "edge links"},
      {Code::quote_missing, "base-command-manager", "1,024"}};
  for (const auto& [code, part, words] : faults) {
    Words said;
    for (const QuoteFinding& found : audit.findings) {
      if (found.finding.code == code && found.part.starts_with(part))
        said.push_back(found.finding.message + found.finding.fix);
    }
    EXPECT_THAT(said, Contains(HasSubstr(words))) << part;
  }
}

}  // namespace
}  // namespace railwright::test
