// Puts the sections into one page.

#include <array>

#include <fmt/format.h>

#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "model/names.hpp"

namespace railwright {

std::span<const ReportSection> report_sections() {
  static constexpr auto sections = std::to_array<ReportSection>({
      {"summary", "Summary", summary_section},
      {"fabrics", "Fabrics", fabrics_section},
      {"segments", "Segments, edge and storage", segments_section},
      {"faceplates", "Faceplates", faceplates_section},
      {"diagnostics", "Warnings and notes", diagnostics_section},
      {"floor", "Floor plan", floor_section},
      {"racks", "Rack elevations", racks_section},
      {"power", "Power and cooling", power_section},
      {"bill", "Bill of materials", bill_section},
      {"choices", "Why these switches and media", choices_section},
      {"bandwidth", "Predicted bandwidth", bandwidth_section},
      {"failures", "Single failures", failures_section},
      {"training", "Predicted training", training_section,
       [](const Design& design) { return !design.workload.model.empty(); }},
      {"interruptions", "Interruptions", interruptions_section},
      {"ownership", "Cost of ownership", ownership_section,
       [](const Design& design) { return !design.cost_terms.empty(); }},
      {"assumptions", "Assumptions", assumptions_section},
      {"sources", "Sources", sources_section},
  });
  return sections;
}

Markup section_html(const ReportSection& section, const ReportData& data, const Control& control) {
  control.poll();
  return tag("section", {Attribute("id", section.id)},
             tag("h2", section.title) + section.render(data, control)) +
         "\n";
}

std::string design_title(const ReportData& data) {
  const Design& design = data.design;
  if (!design.name.empty()) return design.name;
  return fmt::format("{} of {}", gpus_text(design, data.summary.gpus), platforms_text(design));
}

namespace {

Markup title_block(const ReportData& data) {
  const Design& design = data.design;
  Markup block = classed("p", "kicker",
                         design.imported.sources.empty() ? "Network design" : "Imported network") +
                 tag("h1", design_title(data));
  if (const std::string issue = revision_text(design.document); !issue.empty())
    block += tag("p", issue);
  if (design.imported.incomplete) block += tag("p", tag("strong", incomplete_import));
  return block;
}

}  // namespace

std::string report_html(const ReportData& data, const Control& control) {
  Markup contents;
  Markup sections;
  for (const ReportSection& section : report_sections()) {
    if (section.applies != nullptr && !section.applies(data.design)) continue;
    contents += tag("a", {Attribute("href", "#" + std::string(section.id))}, section.title) + " ";
    sections += section_html(section, data, control);
  }
  const Markup body =
      tag("header", title_block(data)) +
      tag("nav", {Attribute("aria-label", "Contents")}, contents) + tag("main", sections) +
      tag("footer",
          fmt::format("Made by Railwright {}. {} list every device, port and cable.",
                      RAILWRIGHT_VERSION,
                      data.design.rationale.spec.empty() || data.design.origin.edited
                          ? "The pack's tables"
                          : "The pack's spec.yaml reproduces this design, and its tables"));
  return page_html(design_title(data) + ": network design", body);
}

}  // namespace railwright
