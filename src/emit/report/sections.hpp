// The report and its sections.

#pragma once

#include <mutex>
#include <span>
#include <string_view>

#include "emit/drawings/drawings.hpp"
#include "evaluate/training/training.hpp"
#include "support/control.hpp"

namespace railwright {

/// A design, with what several sections need worked out once. The design must outlive it.
struct ReportData {
  explicit ReportData(const Design& source)
      : design(source),
        summary(summarise(source)),
        fabrics(count_fabrics(source)),
        topology(source) {}

  /// The design's workload, which is predicted when it is first asked for.
  [[nodiscard]] const OwnTraining& workload(const Control& control) const;

  const Design& design;
  Summary summary;
  std::vector<FabricFigures> fabrics;
  Topology topology;

 private:
  mutable std::mutex predicting_;
  mutable std::optional<OwnTraining> workload_;
};

/// One part of the report. The app's views are made of the same parts.
struct ReportSection {
  std::string_view id;
  std::string_view title;
  Markup (*render)(const ReportData&, const Control&);
  bool (*applies)(const Design&) = nullptr;  ///< Null for a section of every report.
};

/// In the order of the report.
std::span<const ReportSection> report_sections();

/// The section under its heading.
Markup section_html(const ReportSection& section, const ReportData& data,
                    const Control& control = {});

/// The whole report: one page, with no script, that asks for no other file.
std::string report_html(const ReportData& data, const Control& control = {});

/// The spec's name, or else "1,024 GPUs of NVIDIA DGX H100".
std::string design_title(const ReportData& data);

/// The elevations of the most common kinds of rack, and a sentence on any that are left out.
std::pair<std::vector<Drawing>, std::string> common_elevations(const Design& design);

/// "Switches", "Power cords".
std::string_view heading_of(Category category);

/// A fabric's switches, tier by tier.
Markup tier_table(const Design& design, const FabricFigures& fabric);

/// What keeps the tenants apart. Empty if there are none.
Markup tenants_part(const Design& design);

Markup summary_section(const ReportData& data, const Control& control);
Markup diagnostics_section(const ReportData& data, const Control& control);
Markup fabrics_section(const ReportData& data, const Control& control);
Markup segments_section(const ReportData& data, const Control& control);
Markup faceplates_section(const ReportData& data, const Control& control);
Markup floor_section(const ReportData& data, const Control& control);
Markup racks_section(const ReportData& data, const Control& control);
Markup power_section(const ReportData& data, const Control& control);
Markup bill_section(const ReportData& data, const Control& control);
Markup choices_section(const ReportData& data, const Control& control);
Markup bandwidth_section(const ReportData& data, const Control& control);
Markup failures_section(const ReportData& data, const Control& control);
Markup training_section(const ReportData& data, const Control& control);
Markup interruptions_section(const ReportData& data, const Control& control);
Markup ownership_section(const ReportData& data, const Control& control);
Markup assumptions_section(const ReportData& data, const Control& control);
Markup sources_section(const ReportData& data, const Control& control);

}  // namespace railwright
