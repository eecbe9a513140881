// Writes the labels for the ends of each cable.

#include "evaluate/cabling/labels.hpp"

#include <algorithm>

#include "emit/formats/text_file.hpp"
#include "emit/formats/writers.hpp"
#include "evaluate/operations/selection.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// A cable and one link that it carries.
using Carried = std::pair<CableId, LinkId>;

void write_labels(const Design& design, std::span<const Carried> carried, RowWriter& out) {
  const CableId id = carried.front().first;
  std::vector<LinkId> links;
  for (const Carried& each : carried) links.push_back(each.second);
  const std::string label = cable_label(design, id);
  const Part& part = design.catalog.parts[design.cables[id].part];
  const auto row = [&](const CableEnd& end, const std::string& far) {
    out.text(label).text(end.side).text(end.line()).text(far);
    out.text(end.rack).figure(end.u).text(end.device).text(end.cage).text(end.ports);
    out.text(name_of(design.links[links.front()].fabric))
        .text(part.number)
        .milli(part.length)
        .end_row();
  };
  const std::vector<CableEnd> ends = ends_of(design, id, links);
  const std::span<const CableEnd> legs = std::span(ends).subspan(1);
  std::vector<std::string> lines;
  for (const CableEnd& leg : legs) lines.push_back(leg.line());
  row(ends.front(), join(lines, "; "));
  for (const CableEnd& leg : legs) row(leg, ends.front().line());
}

}  // namespace

std::vector<OutputFile> label_files(const ExportRequest& request, Diagnostics& /*diagnostics*/) {
  const Design& design = request.design;
  std::vector<Carried> carried;
  for (const LinkId id : select_links(request, chosen_fabrics(request)).links) {
    const std::span<const Segment> segments = design.segments_of(id);
    if (segments.empty() && design.links[id].cable)
      carried.emplace_back(design.links[id].cable, id);
    for (const Segment& segment : segments) carried.emplace_back(segment.cable, id);
  }
  std::ranges::sort(carried);
  if (carried.empty())
    refuse(Code::format_not_applicable, "labels are for cables, and the pack knows none of these",
           "List them in cables.csv. The workbook's cut sheet has both ends of every link.");
  return {csv_file("labels.csv",
                   {"cable", "end", "this_end", "other_end", "rack", "u", "device", "cage", "port",
                    "fabric", "part", "length_m"},
                   [&design, carried = std::move(carried)](RowWriter& out) {
                     for (auto first = carried.begin(); first != carried.end();) {
                       const auto last = std::find_if(first, carried.end(), [&](const Carried& c) {
                         return c.first != first->first;
                       });
                       write_labels(design, {first, last}, out);
                       first = last;
                     }
                   })};
}

}  // namespace railwright
