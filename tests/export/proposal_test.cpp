// The proposal, and a design without its prices.

#include "api/revisable_keys.hpp"
#include "evaluate/cost/ownership.hpp"
#include "export/exported.hpp"

namespace railwright::test {
namespace {

constexpr const char* bid =
    "{platform: dgx-h200, nodes: 4, prices: p.csv, document: {customer: R&D <Ltd>, logo: l.png, "
    "exclusions: [rigging]}, cost: {discount: 25%, margin: 40%, years: 2, support: 10%}}";

Files bid_files() {
  return {{"p.csv", "part,price,currency,note\ndgx-h200,200000.01,USD,haggle\n"},
          {"l.png", "\x89PNG"}};
}

std::string body_of(const std::string& page) {
  return page.substr(page.find("<body>"));
}

TEST(Proposal, ShowsSellingPricesAndNothingOfTheAuthors) {
  const Exported proposal = exported(bid, "proposal", bid_files());
  const std::string body = body_of(proposal.text());
  // 200,000.01 x 0.75 / 0.6 = 250,000.0125, to the cent. Four of those; and 10% of that, twice.
  for (const char* wanted :
       {"250,000.01", "1,000,000.04 USD", "at least 1,200,000 USD over 2 years",
        "R&amp;D &lt;Ltd&gt;", "Rigging.", "Not priced", "data:image/png;base64,iVBORw=="})
    EXPECT_THAT(body, HasSubstr(wanted));
  for (const char* secret : {"200,000.01", "800,000", "150,000", "haggle", "margin", "discount",
                             "--", "Fix", "ailwright", "<script", "http"})
    EXPECT_THAT(replace_all(body, "http://www.w3.org/2000/svg", ""), Not(HasSubstr(secret)));
  EXPECT_THAT(codes_of(proposal.diagnostics), Contains("PRICES_INCOMPLETE"));
  EXPECT_THAT(codes_of(proposal.diagnostics), Not(Contains("NO_MARGIN")));
}

TEST(Proposal, SaysThatTheComputeNetworkIsInParts) {
  const std::string groups =
      "{groups: [{name: a, platform: hgx-h200, nodes: 16}, {name: b, platform: hgx-h200, nodes: 2, "
      "own_fabric: true}], equipment: [{name: gateway, count: 3}]}";
  // 16 nodes fill four leaves of 32 downlinks, and the other two have a switch with no uplink.
  EXPECT_THAT(exported(groups, "proposal").text(),
              AllOf(HasSubstr("On its own: b (2 nodes)."), HasSubstr("32 each from 4 leaves"),
                    HasSubstr("3 × gateway."), HasSubstr("Storage fabric")));
  EXPECT_THAT(exported(bid, "proposal", bid_files()).text(), Not(HasSubstr("Separate fabrics")));
}

TEST(Proposal, TellsItsAuthorOfNoMarginAndOfWarnings) {
  EXPECT_THAT(
      codes_of(exported("{platform: dgx-h100, nodes: 64, prices: p.csv}", "proposal", bid_files())
                   .diagnostics),
      AllOf(Contains("NO_MARGIN"), Contains("WARNINGS_NOT_SHOWN")));
  EXPECT_THAT(
      exported(bid, "proposal", {{"p.csv", "part,price\ndgx-h200,1\n"}, {"l.png", "\x89PNG"}})
          .diagnostics,
      Contains(::testing::Field(&Diagnostic::message, HasSubstr("no currency"))));
  EXPECT_THAT(codes_of(refusal_of(bid, {{"p.csv", "part,price\nx,1\n"}, {"l.png", "GIF89a"}})),
              ElementsAre("UNKNOWN_FORMAT"));
}

TEST(Proposal, IsTheSameFromAPackWhichCanTakeOtherTerms) {
  const Design design = design_of(bid, bid_files());
  Design pack = opened(pack_of(design));
  EXPECT_EQ(exported({pack}, "proposal").text(), exported({design}, "proposal").text());
  const Files files{{"new.csv", "part,price\ndgx-h200,90\n"}};
  set_revisable_keys(pack,
                     {{"prices", "new.csv"},
                      {"cost.margin", "50%"},
                      {"cost.discount", "null"},
                      {"document.logo", "null"},
                      {"workload.tokens", "15T"},
                      {"workload.restart_time", "5 min"}},
                     {resolver_for(files)});
  set_revisable_keys(pack, {{"name", "Again"}}, {});
  const Design revised = opened(pack_of(pack));
  EXPECT_THAT(exported({revised}, "proposal").text(),
              AllOf(HasSubstr(">720.00<"), HasSubstr("over 2 years"), Not(HasSubstr("<img"))));
  EXPECT_EQ(revised.workload.tokens, 15e12);
  EXPECT_EQ(revised.workload.restart_s, 300);
}

TEST(Prices, CanBeLeftOutOfAWholePack) {
  const Files pack = pack_of(without_prices(design_of(bid, bid_files())));
  for (const auto& [name, bytes] : pack) {
    for (const char* secret : {"haggle", "200000.0", "margin", "discount", "prices"})
      EXPECT_THAT(bytes, Not(HasSubstr(secret))) << name;
  }
  EXPECT_THAT(codes_of(check_files(pack), Severity::error), IsEmpty());
  EXPECT_EQ(design_of(pack.at("spec.yaml"), pack).devices.size(), opened(pack).devices.size());
}

TEST(Proposal, ItsPriceIsTheCapitalOfTheCostOfOwnership) {
  // Four at 250,000.01, where the unrounded price would give 1,000,000.05.
  const Ownership owned = ownership_of(design_of(bid, bid_files())).value_or(Ownership());
  EXPECT_NEAR(owned.amounts.at(index_of(CostKind::capital)).value_or(0), 1'000'000.04, 1e-4);
}

TEST(Proposal, CountsRackSystemsInRacksAndNamesOnlyRealOversubscription) {
  EXPECT_THAT(exported("{platform: gb200-nvl72, racks: 2}", "proposal").text(),
              AllOf(HasSubstr("2 racks of NVIDIA GB200 NVL72 (36 nodes)"),
                    HasSubstr("not oversubscribed"), Not(HasSubstr("oversubscribed 1:1"))));
}

}  // namespace
}  // namespace railwright::test
