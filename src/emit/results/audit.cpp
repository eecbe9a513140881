// A quote's audit, as text, JSON and a table for the vendor.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "emit/formats/text_file.hpp"
#include "emit/results/field.hpp"

namespace railwright {

namespace {

/// What the faults come to.
struct Shortages {
  std::vector<std::string> short_of;  ///< "989 modules".
  std::vector<std::string> unsuited;
};

Shortages shortages_of(const QuoteAudit& audit) {
  std::map<Category, Count> lacking;
  std::vector<std::string> unfit;
  for (const QuoteFinding& found : audit.findings) {
    if (found.finding.severity != Severity::error) continue;
    if (found.finding.code == Code::quote_no_fit || found.finding.code == Code::quote_no_reach) {
      if (std::ranges::count(unfit, found.part) == 0) unfit.push_back(found.part);
    } else if (found.category) {
      lacking[*found.category] += found.needed.value_or(0) - found.quoted.value_or(0);
    }
  }
  std::vector<std::string> kinds;
  kinds.reserve(lacking.size());
  for (const auto& [category, count] : lacking) {
    const std::string one = category == Category::storage     ? "array"
                            : category == Category::equipment ? "other device"
                            : category == Category::pdu       ? "PDU"
                            : category == Category::cdu       ? "CDU"
                                                              : name_of(category);
    kinds.push_back(count_text(count, one, category == Category::network_switch ? "switches" : ""));
  }
  return {kinds, unfit};
}

std::string shortage_summary(const QuoteAudit& audit) {
  const auto [kinds, unfit] = shortages_of(audit);
  return (kinds.empty() ? "" : wrapped("  Short of   ", list_text(kinds), 13, 13)) +
         (unfit.empty() ? "" : wrapped("  Unsuited   ", some_of(unfit), 13, 13));
}

}  // namespace

Json audit_json(const QuoteAudit& audit) {
  Json body{
      {"verdict", name_of(audit.verdict)}, {"findings", Json::array()}, {"lines", Json::array()}};
  const Shortages shortages = shortages_of(audit);
  body["summary"] = {{"short_of", shortages.short_of}, {"unsuited", shortages.unsuited}};
  for (const QuoteFinding& found : audit.findings) {
    Json json = finding_json(found.finding);
    json["kind"] = replace_all(json["kind"].get<std::string>(), "quote_", "");
    if (!found.part.empty()) json["part"] = found.part;
    if (found.category) json["category"] = name_of(*found.category);
    if (found.needed) json["needed"] = *found.needed;
    if (found.quoted) json["quoted"] = *found.quoted;
    body["findings"].push_back(std::move(json));
  }
  for (const AuditedLine& line : audit.lines) {
    body["lines"].push_back({{"line", line.line.where.line},
                             {"name", line.line.name()},
                             {"quantity", line.line.quantity.value_or(0)},
                             {"taken_as", line.taken_as},
                             {"matched_by", line.matched_by},
                             {"used", line.used}});
  }
  return json_document(body);
}

std::string audit_csv(const QuoteAudit& audit) {
  const auto rows = [&](RowWriter& out) {
    Count number = 0;
    const auto figure = [&](std::optional<Count> value) {
      value ? out.number(*value) : out.blank();
    };
    for (const QuoteFinding& found : audit.findings) {
      const Diagnostic& finding = found.finding;
      out.number(++number).text(name_of(finding.severity)).text(describe(finding.code).name);
      figure(finding.where.line > 0 ? std::optional<Count>(finding.where.line) : std::nullopt);
      out.text(found.part).text(found.category ? name_of(*found.category) : "");
      figure(found.needed);
      figure(found.quoted);
      out.text(finding.message).text(finding.fix).end_row();
    }
  };
  return csv_text({"item", "severity", "code", "quote_line", "part", "category", "needed", "quoted",
                   "finding", "action"},
                  rows);
}

std::string audit_text(const QuoteAudit& audit, const Style& style, bool lines) {
  constexpr std::size_t first_findings = 25;
  DataTable table({">Line", ">Quoted", ">Used", "Taken as", "By", "Written"});
  for (const AuditedLine& line : audit.lines) {
    table.add({std::to_string(line.line.where.line), number_text(line.line.quantity.value_or(0)),
               number_text(line.used), line.taken_as.empty() ? "-" : line.taken_as, line.matched_by,
               line.line.name()});
  }
  std::vector<Diagnostic> findings;
  findings.reserve(audit.findings.size());
  for (const QuoteFinding& found : audit.findings) findings.push_back(found.finding);
  const auto count = [&](Severity severity) {
    return std::ranges::count(findings, severity, &Diagnostic::severity);
  };
  std::string verdict = fmt::format(
      "{} {} read, with {} and {}.\n", verdict_text(audit.verdict, style),
      count_text(std::ssize(audit.lines), "line"), count_text(count(Severity::error), "fault"),
      count_text(count(Severity::warning), "warning"));
  if (findings.empty() && !lines) return verdict;
  const std::size_t hidden =
      lines ? 0 : findings.size() - std::min(findings.size(), first_findings);
  findings.erase(findings.end() - static_cast<std::ptrdiff_t>(hidden), findings.end());
  return verdict + shortage_summary(audit) + '\n' + findings_text(findings, style) +
         (hidden > 0 ? fmt::format("     and {} more: --lines lists them.\n\n",
                                   number_text(static_cast<Count>(hidden)))
                     : "") +
         (lines ? table.text(style) + '\n' : "") + verdict;
}

}  // namespace railwright
