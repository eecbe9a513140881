#include "html/report_files.hpp"

#include <memory>

#include "html/sections.hpp"

namespace railwright {

std::vector<OutputFile> report_files(const Design& design) {
  const auto subject = std::make_shared<const Subject>(design);
  std::vector<OutputFile> files{
      {"report.html", [subject](const ByteSink& sink) { sink(report_html(*subject)); }}};
  const auto add = [&](const std::string& name,
                       const std::function<Drawing(const Subject&)>& draw) {
    files.push_back({"drawing-" + name + ".svg",
                     [subject, draw](const ByteSink& sink) { sink(svg_file(draw(*subject))); }});
  };
  add("overview", [](const Subject& s) { return draw_overview(s.topology, s.summary); });
  for (const Fabric fabric : all_fabrics)
    add(name_of(fabric), [fabric](const Subject& s) { return draw_fabric(s.topology, fabric); });
  add("segments", [](const Subject& s) { return draw_segments(s.topology); });
  add("faceplates", [](const Subject& s) {
    return sheet_of({.title = "Faceplates", .caption = std::string(faceplates_caption)},
                    draw_faceplates(s.design));
  });
  add("floor", [](const Subject& s) { return draw_floor(s.design); });
  add("elevations", [](const Subject& s) {
    const auto [elevations, caption] = common_elevations(s.design);
    return sheet_of({.title = "Rack elevations", .caption = caption}, elevations);
  });
  return files;
}

}  // namespace railwright
