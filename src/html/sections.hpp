#pragma once

#include <span>
#include <string_view>

#include "drawing/drawings.hpp"

namespace railwright {

/// A design, with what several sections need worked out once. The design must outlive it.
struct Subject {
  explicit Subject(const Design& source)
      : design(source),
        summary(summarise(source)),
        fabrics(count_fabrics(source)),
        topology(source) {}

  const Design& design;
  Summary summary;
  std::vector<FabricFigures> fabrics;
  Topology topology;
};

/// One part of the report. The app's views are made of the same parts.
struct ReportSection {
  std::string_view id;
  std::string_view title;
  Markup (*render)(const Subject&);
};

/// In the order of the report.
std::span<const ReportSection> report_sections();

/// The section under its heading.
Markup section_html(const ReportSection& section, const Subject& subject);

/// The whole report: one page, with no script, that asks for no other file.
std::string report_html(const Subject& subject);

/// The spec's name, or else "1,024 GPUs of NVIDIA DGX H100".
std::string design_title(const Subject& subject);

/// The elevations of the most common kinds of rack, and a sentence on any that are left out.
std::pair<std::vector<Drawing>, std::string> common_elevations(const Design& design);

Markup summary_section(const Subject& subject);
Markup diagnostics_section(const Subject& subject);
Markup fabrics_section(const Subject& subject);
Markup segments_section(const Subject& subject);
Markup faceplates_section(const Subject& subject);
Markup floor_section(const Subject& subject);
Markup racks_section(const Subject& subject);
Markup power_section(const Subject& subject);
Markup bill_section(const Subject& subject);
Markup choices_section(const Subject& subject);
Markup bandwidth_section(const Subject& subject);
Markup failures_section(const Subject& subject);
Markup assumptions_section(const Subject& subject);
Markup sources_section(const Subject& subject);

}  // namespace railwright
