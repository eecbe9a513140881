// Finds what a name, or the text on a label, stands for.

#include <map>

#include "api/operations/row_filter.hpp"
#include "model/names.hpp"

namespace railwright {

Json search_operation(const Design& design, const std::string& query) {
  constexpr std::size_t max_of_a_kind = 6;
  const std::string text = lower(trim(query));
  const auto holds = [&](const std::string& name) {
    return lower(name).find(text) != std::string::npos;
  };
  std::vector<Json> matches;
  std::map<std::string, std::size_t> counts;
  const auto offer = [&](const std::string& name, const char* kind, const std::string& detail) {
    const bool exact = lower(name) == text;
    if (!exact && ++counts[kind] > max_of_a_kind) return;
    const Json match{{"name", name}, {"kind", kind}, {"detail", detail}};
    matches.insert(exact ? matches.begin() : matches.end(), match);
  };
  for (const Rack& rack : design.racks) {
    if (holds(rack.name)) offer(rack.name, "rack", kilowatt_text(rack.load));
  }
  for (const Device& device : design.devices) {
    if (holds(device.name)) offer(device.name, "device", rack_text(design, device));
  }
  for (const BomLine& line : design.bom) {
    const Part& part = design.catalog.parts[line.part];
    if (holds(part.number)) offer(part.number, "part", part.description);
  }
  const RowFilter wanted(design, {.query = query});
  for (const CableId id : design.cables.ids()) {
    if (counts["cable"] > 100 * max_of_a_kind) break;
    if (!wanted(id)) continue;
    const Cable& cable = design.cables[id];
    offer(cable_label(design, id), "cable",
          "to " + design.devices[design.legs_of(cable).front().device].name);
  }
  // An import knows links whose cables it does not.
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    if (link.cable || counts["link"] > max_of_a_kind || !wanted(id)) continue;
    offer(end_name(design, link.a), "link", "to " + end_name(design, link.z));
  }
  return json_document({{"matches", matches}});
}

}  // namespace railwright
