// An inspection as text and JSON.

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "emit/results/design.hpp"
#include "emit/results/field.hpp"
#include "evaluate/inspection/inspect.hpp"

namespace railwright {
namespace {

std::string tier_role(std::size_t index) {
  return index == 0   ? "leaf"
         : index == 1 ? "spine"
         : index == 2 ? "core"
                      : fmt::format("tier {}", index + 1);
}

Json shape_json(const Shape& shape) {
  Json json{{"rails", shape.rails}, {"tiers", Json::array()}, {"findings", Json::array()}};

  for (const ShapeTier& tier : shape.tiers) {
    Json row{{"role", tier_role(json["tiers"].size())},
             {"count", tier.switches},
             {"down", tier.max_down},
             {"up", tier.max_up}};
    if (tier.oversubscription > 0) row["oversubscription"] = json_rounded(tier.oversubscription, 2);
    json["tiers"].push_back(row);
  }
  if (!shape.tiers.empty() && shape.tiers.front().oversubscription > 0)
    json["oversubscription"] = json_rounded(shape.tiers.front().oversubscription, 2);
  for (const Diagnostic& finding : shape.findings)
    json["findings"].push_back(finding_json(finding));
  return json;
}

std::string fact_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_integer()) return number_text(value.get<Count>());
  if (value.is_number()) return decimal(value.get<double>(), 4);
  std::vector<std::string> parts;
  for (const auto& [name, count] : value.items())
    parts.push_back(fmt::format("{} at {}", fact_text(count), name));
  return join(parts, ", ");
}

std::string facts_text(const Json& facts) {
  static const std::map<std::string, std::string> labels{
      {"aggregation_links", ""},
      {"links", ""},
      {"switch_links", ""},
      {"op", "collective"},
      {"chassis_links", "links inside chassis"},
      {"own_functions", "of the host itself"},
      {"peak_busbw_gb_s", "peak bus GB/s"},
      {"printed_average_gb_s", "printed average GB/s"},
      {"peak_gbps", "peak Gb/s"},
      {"read_gb_s", "read GB/s"},
      {"write_gb_s", "write GB/s"},
      {"wrong", "wrong values"}};
  std::string text;
  for (const auto& [key, value] : facts.items()) {
    const std::string label = labels.contains(key) ? labels.at(key) : replace_all(key, "_", " ");
    const bool nothing =
        value.empty() || (value == 0 && key != "cables" && key != "wrong" && key != "rows");
    if (label.empty() || nothing || value.is_array() || value.is_boolean()) continue;
    text += wrapped(fmt::format("  {:<22}", label), fact_text(value), 24, 24);
  }
  return text;
}

/// Each run of a log that has several.
std::string runs_text(const Json& runs, const Style& style) {
  DataTable table({"  Run", ">Rows", ">Peak", "Result"});
  for (const Json& run : runs) {
    const bool collective = run.contains("op");
    const char* peak = collective ? "peak_busbw_gb_s" : "peak_gbps";
    table.add({"  " + fact_text(run[collective ? "op" : "device"]), fact_text(run["rows"]),
               run.contains(peak) ? fact_text(run[peak]) + (collective ? " GB/s" : " Gb/s") : "-",
               run.contains("failure") || run.value("wrong", 0.0) > 0 ? "failed" : ""});
  }
  return fmt::format("  {:<22}{}\n\n{}", "runs", runs.size(), table.text(style));
}

std::string shape_text(const Shape& shape, const Style& style, bool all) {
  constexpr Count shown_of_a_code = 5;
  std::string text;
  if (shape.rails > 0) text += fmt::format("  {:<22}{}\n", "rails", shape.rails);
  DataTable table({"  Tier", ">Switches", ">Most down", ">Most up", ">Worst ratio"});
  for (std::size_t i = 0; i < shape.tiers.size(); ++i) {
    const ShapeTier& tier = shape.tiers[i];
    table.add({"  " + tier_role(i), number_text(tier.switches), number_text(tier.max_down),
               number_text(tier.max_up),
               tier.oversubscription > 0 ? ratio_text(tier.oversubscription) : "-"});
  }
  if (!shape.tiers.empty()) text += '\n' + table.text(style);
  std::map<Code, Count> seen;
  std::vector<Diagnostic> shown;
  for (const Diagnostic& finding : shape.findings) {
    if (++seen[finding.code] <= shown_of_a_code || all) shown.push_back(finding);
  }
  if (!shown.empty()) text += '\n' + diagnostics_text(shown, style);
  for (const auto& [code, count] : seen) {
    if (count > shown_of_a_code && !all)
      text += fmt::format("{} more {}: --all lists them.\n", number_text(count - shown_of_a_code),
                          describe(code).name);
  }
  return text;
}

}  // namespace

Json inspection_json(const Inspection& inspection) {
  Json body{{"files", Json::array()}};
  for (const FileSummary& file : inspection.files) {
    Json json{{"file", file.file}, {"kind", file.kind}};
    json.update(file.facts);
    if (file.shape) json.update(shape_json(*file.shape));
    body["files"].push_back(std::move(json));
  }
  if (inspection.joined) {
    body["joined"] = {{"hosts", inspection.joined->hosts}, {"cables", inspection.joined_cables}};
    body["joined"].update(shape_json(*inspection.joined));
  }
  return json_document(body, inspection.diagnostics);
}

std::string inspection_text(const Inspection& inspection, const Style& style, bool all) {
  std::vector<std::string> sections;
  sections.reserve(inspection.files.size() + 1);
  for (const FileSummary& file : inspection.files) {
    sections.push_back(fmt::format(
        "{}: {}\n{}{}{}", style.paint(Colour::bold, file.file), file.kind, facts_text(file.facts),
        file.facts.contains("runs") ? runs_text(file.facts["runs"], style) : "",
        file.shape ? shape_text(*file.shape, style, all) : ""));
  }
  if (inspection.joined) {
    sections.push_back(fmt::format(
        "{}\n{}{}", style.paint(Colour::bold, "The LLDP captures together"),
        facts_text({{"hosts", inspection.joined->hosts}, {"cables", inspection.joined_cables}}),
        shape_text(*inspection.joined, style, all)));
  }
  return join(sections, "\n");
}

}  // namespace railwright
