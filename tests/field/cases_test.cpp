// Inputs as people send them, each run as a user would. tests/field/cases has the files.

#include <fmt/ranges.h>

#include "field/field_support.hpp"

namespace railwright::test {
namespace {

struct ReadingCase {
  std::string folder;
  std::string command;
  int status = 0;
  Words said;  ///< In the output, whose white space is squeezed.
  Words unsaid;
};

/// The quotes are for the pack h100-16 of the first release.
std::vector<ReadingCase> reading_cases() {
  const std::string audit = "audit \"$PACK\" quote.csv";
  const std::string verify = "verify --plan plan.csv --observed fabric.txt";
  return {
      {"quote-accessory", audit, 1, {"QUOTE_SHORT", "has 3, so it is 3 short"}},
      {"quote-number-in-brackets", audit, 1, {"QUOTE_NO_REACH", "is 3 m"}},
      {"quote-number-in-brackets",
       "audit \"$PACK\" unidentified.csv",
       0,
       {"0 faults and 0 warnings"}},
      {"quote-odd-quantity", audit, 0, {"has the quantity 'Varies'", "1 warning"}},
      {"quote-unknown-line-excuses-all", audit, 1, {"MMA4Z00-NS"}, {"find out whether"}},
      {"quote-plain-words", audit, 0, {"gives no length"}},
      {"quote-redesign",
       "audit spec.yaml quote.csv",
       1,
       {"MSN2201"},
       {"in-band spines; ", "spine_switch"}},
      {"lldp-two-devices", "verify --plan plan.csv --observed session.txt", 1, {"leaf2"}},
      {"lldp-dialects", "inspect nvue/leaf1.txt", 0, {"neighbours 2"}},
      {"lldp-dialects", "inspect junos/leaf1.txt", 0, {"neighbours 2"}},
      {"ethernet-port-spelling",
       "verify --plan plan.csv --observed leaf1.txt",
       0,
       {"Passed: 2 correct."}},
      {"nccl-failed-run-hidden", "inspect two-runs.log", 0, {"the alltoall run failed"}},
      {"nccl-prefix-inside-row",
       "inspect openmpi.log",
       0,
       {"rows 3 peak bus GB/s 470"},
       {"warning"}},
      {"nccl-dated-prefix", "inspect logger.log", 0, {"rows 3 peak bus GB/s 470"}, {"warning"}},
      {"perftest-several-adapters",
       "accept spec.yaml logs",
       1,
       {"95 Gb/s", "on rail 1", "mlx5_3"},
       {"on rail 0"}},
      {"accept-pass-on-slow-run",
       "accept spec.yaml logs",
       1,
       {"pairs inconclusive", "units inconclusive", "cluster fail"}},
      {"ib-lone-slow-link", "inspect fabric.txt", 0, {"warning LINK_DEGRADED: head mlx5_0"}},
      {"ib-chassis-by-description",
       "inspect ports.txt",
       0,
       {"switch chips 3 switches 1", "cables 2 links inside chassis 2"}},
      {"sheet-rack-and-location", verify, 1, {"r200 U40"}, {"u11"}},
      {"sheet-speed-exponent", verify, 1, {"LINK_DEGRADED", "400"}},
      {"sheet-p2p-named-port",
       "verify --plan plan.xlsx --observed fabric.txt",
       3,
       {"4 correct and 1 unverified"}},
      {"sheet-placeholders", verify, 0, {"2 rows are left out as undecided", "4 correct"}},
      {"sheet-slot-and-port", "inspect plan.csv", 0, {"cables 3 devices 4"}},
      {"sheet-headings", "inspect netbox.csv", 0, {"cables 1"}},
      {"sheet-headings", "inspect avd.csv", 0, {"cables 1"}},
      {"prices-vendor-list", "design spec.yaml --set prices=prices.csv --bom", 0, {"21,000.00"}},
      {"spec-json-escapes", "design spec.json", 0, {"Hall 2 \U0001F680"}}};
}

TEST(ReadingCases, EachGivesItsRightResult) {
  const Scratch scratch;
  ASSERT_EQ(
      shell("tar -xf " + source_path("tests/compatibility/3d7323e/packs.tar.xz"), scratch / "")
          .status,
      0);
  std::set<std::string> folders;
  for (const ReadingCase& own : reading_cases()) {
    folders.insert(own.folder);
    const Outcome outcome = shell(
        fmt::format("PACK=$(find '{}' -name h100-16); railwright {}", scratch / "", own.command),
        source_path("tests/field/cases/" + own.folder));
    const std::string lines = replace_all(outcome.out + outcome.err, "\n", " ");
    const std::string text = fmt::format("{}", fmt::join(words_of(lines), " "));
    EXPECT_EQ(outcome.status, own.status) << own.folder << ": " << text;
    for (const std::string& words : own.said) EXPECT_THAT(text, HasSubstr(words)) << own.folder;
    for (const std::string& words : own.unsaid)
      EXPECT_THAT(text, Not(HasSubstr(words))) << own.folder;
  }
  EXPECT_EQ(folders.size(), 24);
}

}  // namespace
}  // namespace railwright::test
