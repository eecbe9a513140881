// A verification as text, JSON and a punch list.

#include <array>

#include <fmt/format.h>

#include "emit/formats/text_file.hpp"
#include "emit/results/design.hpp"
#include "emit/results/field.hpp"
#include "evaluate/cabling/verify.hpp"

namespace railwright {
namespace {

std::string item_text(const PunchItem& item, std::size_t number, const Style& style) {
  std::vector<std::string> place;
  if (!item.rack.empty()) place.push_back(item.rack);
  if (!item.u.empty()) place.push_back("U" + replace_all(item.u, "; ", "; U"));
  if (!item.cable.empty()) place.push_back("cable " + item.cable);
  return finding_text(item.finding, number, join(place, ", "), style);
}

}  // namespace

Json verification_json(const Verification& verification) {
  Json body{{"verdict", name_of(verification.verdict)}, {"fabrics", verification.fabrics}};
  for (const auto& [name, count] : named_counts(verification.counts)) body["counts"][name] = count;
  Json& findings = body["findings"] = Json::array();
  for (const PunchItem& item : verification.items) {
    Json json = finding_json(item.finding);
    json.update({{"kind", item.kind},
                 {"links", item.links},
                 {"rack", item.rack},
                 {"u", item.u},
                 {"device", item.device},
                 {"port", item.port},
                 {"cable", item.cable},
                 {"expected", item.expected},
                 {"found", item.found},
                 {"action", item.finding.fix}});
    findings.push_back(std::move(json));
  }
  return json_document(body, verification.diagnostics);
}

std::string punch_list_csv(const Verification& verification) {
  const auto rows = [&](RowWriter& out) {
    Count number = 0;
    for (const PunchItem& item : verification.items) {
      out.number(++number)
          .text(describe(item.finding.code).name)
          .text(item.kind)
          .number(item.links);
      out.text(item.rack).text(item.u).text(item.device).text(item.port).text(item.cable);
      out.text(item.expected).text(item.found).text(item.finding.fix).end_row();
    }
  };
  return csv_text({"item", "code", "kind", "links", "rack", "u", "device", "port", "cable",
                   "expected", "found", "action"},
                  rows);
}

std::string verification_text(const Verification& verification, const Style& style,
                              std::size_t max_items) {
  std::string text;
  const std::size_t shown = std::min(max_items, verification.items.size());
  for (std::size_t i = 0; i < shown; ++i) text += item_text(verification.items[i], i + 1, style);
  if (shown < verification.items.size())
    text += fmt::format("     and {} more: --all lists them.\n",
                        number_text(static_cast<Count>(verification.items.size() - shown)));
  if (shown > 0) text += '\n';
  if (!verification.diagnostics.empty())
    text += diagnostics_text(verification.diagnostics, style) + '\n';
  return text +
         fmt::format("{} {}{}.\n", verdict_text(verification.verdict, style),
                     counts_text(verification.counts),
                     verification.fabrics.empty() ? "" : " in " + list_text(verification.fabrics));
}

}  // namespace railwright
