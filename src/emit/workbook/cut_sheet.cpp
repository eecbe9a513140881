// Writes where each cable goes, so that an installer needs no other sheet.

#include "emit/workbook/cut_sheet.hpp"

#include "model/names.hpp"

namespace railwright {
namespace {

/// `leg` counts on from the first port of a trunk.
void write_cable_end(const Design& design, const Link& link, const Plug& plug, int leg,
                     RowWriter& out) {
  const LinkEnd* own = plug == plug_of(link.a) ? &link.a : nullptr;
  if (plug == plug_of(link.z)) own = &link.z;
  place_cells(design, plug.device, out);
  out.text(own != nullptr ? port_name(design, *own) : std::to_string(plug.cage + leg + 1));
  out.text(own != nullptr && own->module ? design.catalog.parts[own->module].number : "");
}

std::string cable_words(const CableType& type) {
  constexpr std::array kinds{"twisted pair",   "copper",          "active copper",
                             "active optical", "multimode fibre", "single-mode fibre"};
  return kinds.at(index_of(type.kind)) + std::string(type.trunk      ? " trunk"
                                                     : type.legs > 1 ? " splitter"
                                                                     : "");
}

void write_cut(const Design& design, LinkId id, const Segment& segment, bool whole,
               RowWriter& out) {
  const Link& link = design.links[id];
  const Cable* cable = segment.cable ? &design.cables[segment.cable] : nullptr;
  out.text(cable != nullptr ? cable_label(design, segment.cable) : link_name(design, id));
  out.text(name_of(link.fabric));
  const bool direct = whole || cable == nullptr;
  write_cable_end(design, link, direct ? plug_of(link.a) : cable->head, segment.leg, out);
  write_cable_end(design, link, direct ? plug_of(link.z) : design.legs_of(*cable).front(),
                  segment.leg, out);
  if (cable != nullptr) {
    const Part& part = design.catalog.parts[cable->part];
    out.text(part.number).text(cable_words(design.type_of(*cable))).milli(part.length);
  } else {
    out.text(unknown_cell).blank(2);
  }
  out.number(link.gbps).end_row();
}

}  // namespace

RowWriter& place_cells(const Design& design, DeviceId id, RowWriter& out) {
  const Device& device = design.devices[id];
  out.text(device.rack ? design.racks[device.rack].name : "");
  return (device.u > 0 ? out.number(device.u) : out.blank()).text(device.name);
}

void add_cut_sheet(Book& book, const Design& design) {
  book.add_sheet("Cut sheet",
                 {"Cable label", "Fabric", "From rack", "From U", "From device", "From port",
                  "From module", "To rack", "To U", "To device", "To port", "To module",
                  "Cable part", "Kind of cable", "Length (m)", "Speed (Gb/s)"},
                 [&](SheetRows& out) {
                   for (const LinkId id : design.links.ids()) {
                     const std::span<const Segment> segments = design.segments_of(id);
                     if (segments.empty())
                       write_cut(design, id, {id, design.links[id].cable}, true, out);
                     for (const Segment& segment : segments)
                       write_cut(design, id, segment, false, out);
                   }
                 });
}

}  // namespace railwright
