#include "field/verdict.hpp"

#include <fmt/format.h>

namespace railwright {

RAILWRIGHT_NAMES(Verdict, "pass", "inconclusive", "fail")

int exit_status(Verdict verdict) {
  return verdict == Verdict::pass ? 0 : verdict == Verdict::fail ? 1 : 3;
}

std::string verdict_text(Verdict verdict, const Style& style) {
  if (verdict == Verdict::pass) return style.paint(Ink::green, "Passed:");
  return verdict == Verdict::fail ? style.paint(Ink::red, "Failed:")
                                  : style.paint(Ink::yellow, "Inconclusive:");
}

Json finding_json(const Diagnostic& finding) {
  Json json{{"code", describe(finding.code).name},
            {"kind", lower(describe(finding.code).name)},
            {"severity", name_of(finding.severity)},
            {"message", finding.message},
            {"fix", finding.fix}};
  if (!finding.where.file.empty()) json["file"] = finding.where.file;
  if (finding.where.line > 0) json["line"] = finding.where.line;
  if (finding.count > 1) json["count"] = finding.count;
  return json;
}

std::string some_of(const std::vector<std::string>& names, std::size_t shown) {
  if (names.size() <= shown + 1) return listed(names);
  return fmt::format(
      "{} and {} more",
      fmt::join(names.begin(), names.begin() + static_cast<std::ptrdiff_t>(shown), ", "),
      grouped(static_cast<Count>(names.size() - shown)));
}

}  // namespace railwright
