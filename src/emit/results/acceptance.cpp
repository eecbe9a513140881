// An acceptance as text, Markdown and JSON.

#include <algorithm>
#include <cmath>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "emit/results/field.hpp"
#include "evaluate/acceptance/accept.hpp"

namespace railwright {
namespace {

std::string step_verdict(const StepOutcome& step) {
  return step.applies || step.verdict != Verdict::pass ? name_of(step.verdict) : "not applicable";
}

std::string utc_text(Count seconds) {
  constexpr Count last_year = 253'402'300'799;
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}",
                     fmt::gmtime(static_cast<std::time_t>(std::min(seconds, last_year))));
}

/// The step's measurement that is nearest to its threshold, or furthest under it.
std::string worst_text(const Acceptance& acceptance, TestStep step) {
  const Measurement* worst = nullptr;
  for (const Measurement& m : acceptance.measurements) {
    if (m.step == step &&
        (worst == nullptr || m.measured * worst->threshold < worst->measured * m.threshold))
      worst = &m;
  }
  if (worst == nullptr) return {};
  return fmt::format("{} {}, for at least {}: {}", decimal(worst->measured, 1), worst->unit,
                     decimal(worst->threshold, 1), worst->what);
}

DataTable steps_table(const Acceptance& acceptance) {
  DataTable table({"Step", "Verdict", ">Files", "Worst result"});
  for (const StepOutcome& step : acceptance.steps)
    table.add({name_of(step.step), step_verdict(step), number_text(step.files),
               worst_text(acceptance, step.step)});
  return table;
}

DataTable evidence_table(const Acceptance& acceptance) {
  const auto figure = [](const std::optional<Count>& value) {
    return value ? std::to_string(*value) : "";
  };
  DataTable table({"File", "Step", "Started", ">Seconds", ">At once", "SHA-256"});
  for (const EvidenceEntry& entry : acceptance.evidence) {
    table.add({entry.file, entry.step ? name_of(*entry.step) : "",
               entry.started ? utc_text(*entry.started) : "", figure(entry.seconds),
               figure(entry.concurrent), Cell::code(entry.sha256)});
  }
  return table;
}

Json evidence_json(const EvidenceEntry& entry) {
  Json json{{"file", entry.file}, {"bytes", entry.bytes}, {"sha256", entry.sha256}};
  if (!entry.kind.empty()) json["kind"] = entry.kind;
  if (entry.step) json["step"] = name_of(*entry.step);
  if (entry.started) json["started"] = utc_text(*entry.started);
  if (entry.seconds) json["duration_s"] = *entry.seconds;
  if (entry.concurrent) json["concurrent"] = *entry.concurrent;
  return json;
}

}  // namespace

Json acceptance_json(const Acceptance& acceptance) {
  Json body{{"verdict", name_of(acceptance.verdict)},
            {"cluster", acceptance.cluster},
            {"group", json_unless_empty(acceptance.group)},
            {"railwright", RAILWRIGHT_VERSION},
            {"design_sha256", acceptance.design_sha256},
            {"steps", Json::array()},
            {"findings", Json::array()},
            {"measurements", Json::array()},
            {"versions", acceptance.versions},
            {"evidence", Json::array()}};
  for (const StepOutcome& step : acceptance.steps)
    body["steps"].push_back(
        {{"step", name_of(step.step)}, {"verdict", step_verdict(step)}, {"files", step.files}});
  for (const StepFinding& found : acceptance.findings) {
    Json json = finding_json(found.finding);
    if (found.step) json["step"] = name_of(*found.step);
    if (!found.suspects.empty()) json["suspects"] = found.suspects;
    body["findings"].push_back(std::move(json));
  }

  for (const Measurement& m : acceptance.measurements) {
    body["measurements"].push_back({{"step", name_of(m.step)},
                                    {"file", m.file},
                                    {"what", m.what},
                                    {"bytes", m.bytes},
                                    {"unit", m.unit},
                                    {"measured", json_rounded(m.measured, 2)},
                                    {"predicted", json_rounded(m.predicted, 2)},
                                    {"threshold", json_rounded(m.threshold, 2)},
                                    {"passed", m.measured >= m.threshold}});
  }
  for (const EvidenceEntry& entry : acceptance.evidence)
    body["evidence"].push_back(evidence_json(entry));
  return json_document(body);
}

std::string acceptance_markdown(const Acceptance& acceptance) {
  std::string text = fmt::format(
      "# Acceptance record for {}\n\nVerdict: **{}**\n\nSHA-256 of the wiring that was judged: "
      "`{}`\n\n{}",
      markdown_text(acceptance.cluster), name_of(acceptance.verdict), acceptance.design_sha256,
      steps_table(acceptance).markdown());
  text += acceptance.findings.empty() ? "" : "\n## Findings\n\n";
  for (const StepFinding& found : acceptance.findings)
    text += fmt::format("- `{}` {}\n", describe(found.finding.code).name,
                        markdown_text(found.finding.message));
  text +=
      acceptance.versions.empty() ? "\n## Versions\n\nNone were recorded.\n" : "\n## Versions\n\n";
  for (const auto& [name, values] : acceptance.versions)
    text += fmt::format("- {}: {}\n", markdown_text(name),
                        markdown_text(list_text({values.begin(), values.end()})));
  return text + "\n## Evidence\n\n" + evidence_table(acceptance).markdown();
}

std::string acceptance_text(const Acceptance& acceptance, const Style& style,
                            std::size_t max_findings) {
  std::map<Verdict, Count> steps;
  for (const StepOutcome& step : acceptance.steps) steps[step.verdict] += step.applies ? 1 : 0;
  std::vector<Diagnostic> shown;
  for (const StepFinding& found : acceptance.findings) {
    if (shown.size() < max_findings) shown.push_back(found.finding);
  }
  const auto hidden = static_cast<Count>(acceptance.findings.size() - shown.size());
  return fmt::format(
      "{}\n{}{}{} {} passed, {} failed and {} inconclusive.\n", steps_table(acceptance).text(style),
      findings_text(shown, style),
      hidden > 0 ? fmt::format("{}: --all lists them.\n\n", count_text(hidden, "more finding"))
                 : "",
      verdict_text(acceptance.verdict, style), count_text(steps[Verdict::pass], "step"),
      steps[Verdict::fail], steps[Verdict::inconclusive]);
}

}  // namespace railwright
