// One rack, device or cable, as the app's side panel shows it.

#include <algorithm>

#include <fmt/format.h>

#include "api/operations/browse.hpp"
#include "emit/report/parts.hpp"
#include "evaluate/cabling/labels.hpp"
#include "evaluate/explanation/explain.hpp"
#include "model/figures/bill.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

constexpr double panel_width = 420;

Json panel(const std::string& name, std::string_view kind, const Markup& html) {
  return json_document({{"thing", name}, {"kind", kind}, {"html", html.str()}});
}

Markup part_link(const Design& design, PartId id) {
  if (!id) return {};
  const std::string& number = design.catalog.parts[id].number;
  return tag("a", {Attribute("data-part", number)}, tag("code", number));
}

Markup place_of(const Design& design, const Device& device) {
  if (!device.rack) return capitalised(rack_text(design, device));
  return thing_link(design.racks[device.rack].name) + (", " + in_rack_text(design, device));
}

Json rack_panel(const Design& design, RackId id) {
  const Rack& rack = design.racks[id];
  return panel(
      rack.name, "rack",
      fact_list(
          {{"Place", fmt::format("Hall {}, row {}, position {}", rack.tile.hall + 1,
                                 rack.tile.row + 1, rack.tile.position + 1)},
           {"Part", part_link(design, design.catalog.racks[rack.model].part)},
           {"Cooled by", rack.cdu ? thing_link(design.devices[rack.cdu].name) : Markup()},
           {"Cables", tag("a", {Attribute("data-query", rack.name)}, "Those that end here")}}) +
          classed("div", "elevation", figure(draw_elevation(design, rack_alone(design, id)))));
}

Markup link_table(const Design& design, DeviceId id) {
  std::map<std::pair<int, int>, std::vector<Cell>> rows;
  for (const Link& link : design.links) {
    if (link.a.device != id && link.z.device != id) continue;
    const LinkEnd& near = link.a.device == id ? link.a : link.z;
    const LinkEnd& far = link.a.device == id ? link.z : link.a;
    rows[{near.cage, near.port}] = {
        tag("a", {Attribute("data-thing", end_name(design, near))}, port_name(design, near)),
        thing_link(design.devices[far.device].name) + " " + port_name(design, far),
        fmt::format("{}G", link.gbps)};
  }
  DataTable table({"Port", "~Far end", ">Speed"}, "Links");
  for (const auto& [port, cells] : rows) table.add(cells);
  return rows.empty() ? Markup() : table.html();
}

Markup cord_table(const Design& design, DeviceId id) {
  DataTable table({"~Powered", ">Supply", "~From", ">Outlet"}, "Power cords");
  bool any = false;
  for (const Cord& cord : design.cords) {
    if (cord.device != id && cord.pdu != id) continue;
    any = true;
    table.add({thing_link(design.devices[cord.device].name), std::to_string(cord.supply + 1),
               thing_link(design.devices[cord.pdu].name), std::to_string(cord.outlet + 1)});
  }
  return any ? table.html() : Markup();
}

Json device_panel(const Design& design, DeviceId id) {
  const Device& device = design.devices[id];
  Markup html = fact_list(
      {{"Model", design.catalog.entry_of(device.model).name},
       {"Place", place_of(design, device)},
       {"Part", device.included_in ? "Inside " + part_link(design, device.included_in)
                                   : part_link(design, device.part)},
       {"Feed", device.feed != no_index ? feed_name(device.feed) : ""},
       {"Draw",
        device.max_power > 0 ? "Up to " + figure_text(to_watts(device.max_power), "W") : ""}});
  if (!design.model_of(id).cages.empty() && device.role != Role::panel)
    html += figure(draw_faceplate(design, id, panel_width));
  return panel(device.name, "device", html + link_table(design, id) + cord_table(design, id));
}

Markup end_card(const Design& design, std::string_view side, DeviceId id, const std::string& port,
                PartId module) {
  const Device& device = design.devices[id];
  return classed("div", "end",
                 tag("small", side) + tag("strong", thing_link(device.name)) +
                     tag("div", "Port " + port) + tag("div", place_of(design, device)) +
                     tag("div", part_link(design, module)));
}

std::string link_text(const Design& design, const Link& link) {
  return fmt::format("One of the {} {}, at {}G{}", title_of(link.fabric),
                     title_of(link_class(design, link)), link.gbps,
                     link.rail == no_index ? "" : fmt::format(", rail {}", link.rail));
}

/// A link whose cable is not known.
Json link_panel(const Design& design, LinkId id) {
  const Link& link = design.links[id];
  return panel(
      end_name(design, link.a), "link",
      classed(
          "div", "ends",
          end_card(design, "A end", link.a.device, port_name(design, link.a), link.a.module) +
              end_card(design, "Z end", link.z.device, port_name(design, link.z), link.z.module)) +
          remark(link_text(design, link) + ". Its cable is not known."));
}

Markup carried_list(const Design& design, const std::vector<LinkId>& links) {
  Markup items;
  for (const LinkId id : links) {
    const Link& link = design.links[id];
    Markup pieces;
    for (const Segment& segment : design.segments_of(id))
      pieces +=
          (pieces.empty() ? ". Over " : ", then ") + thing_link(cable_label(design, segment.cable));
    items +=
        tag("li", thing_link(design.devices[link.a.device].name) + " " + port_name(design, link.a) +
                      " to " + thing_link(design.devices[link.z.device].name) + " " +
                      port_name(design, link.z) + tag("small", link_text(design, link) + pieces));
  }
  return tag("h3", "It carries " + count_text(std::ssize(links), "link")) +
         classed("ul", "carried", items);
}

/// The cable's own ends, as on its labels. `from` is the device whose port was asked for.
Json cable_panel(const Design& design, CableId id, DeviceId from = {}) {
  const Cable& cable = design.cables[id];
  const Part& part = design.catalog.parts[cable.part];
  const std::vector<LinkId> carried = links_over(design, {id}).at(id);
  Markup ends;
  for (const CableEnd& end : ends_of(design, id, carried))
    ends += end_card(design, end.side + (end.plug.device == from ? " end, here" : " end"),
                     end.plug.device, end.ports, end.module);
  return panel(
      cable_label(design, id), "cable",
      classed("div", "ends", ends) +
          fact_list({{"Part", part_link(design, cable.part) + tag("small", part.description)},
                     {"Length", fmt::format("{}, for a route of {} with slack",
                                            metre_text(part.length), metre_text(cable.routed))},
                     {"Why", why_this_medium(design, cable)}}) +
          carried_list(design, carried));
}

}  // namespace

Json thing_operation(const Design& design, const std::string& thing) {
  const std::string name = lower(trim(thing));
  for (const RackId id : design.racks.ids()) {
    if (lower(design.racks[id].name) == name) return rack_panel(design, id);
  }
  PerRow<Device, bool> begins_it(design.devices);
  for (const DeviceId id : design.devices.ids()) {
    const std::string device = lower(design.devices[id].name);
    if (device == name) return device_panel(design, id);
    begins_it[id] = name.starts_with(device);
  }
  for (const CableId id : design.cables.ids()) {
    const Link& link = design.links[design.cables[id].first_link];
    if ((!design.origin.cable_labels.empty() || begins_it[design.cables[id].head.device] ||
         begins_it[link.a.device] || begins_it[link.z.device]) &&
        lower(cable_label(design, id)) == name)
      return cable_panel(design, id);
  }
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    for (const LinkEnd* end : {&link.a, &link.z}) {
      if (!begins_it[end->device] || lower(end_name(design, *end)) != name) continue;
      if (!link.cable) return link_panel(design, id);
      const std::span<const Segment> segments = design.segments_of(id);
      return cable_panel(design,
                         end == &link.z && !segments.empty() ? segments.back().cable : link.cable,
                         end->device);
    }
  }
  refuse(Code::unknown_id,
         Message("this design has no rack, device, port or cable {name}", as_quoted(thing)),
         "Search for it by a part of its name.");
}

}  // namespace railwright
