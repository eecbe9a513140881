// Draws the management segments.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "emit/drawings/drawings.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

constexpr std::array<Fabric, 3> segment_fabrics{Fabric::storage, Fabric::inband, Fabric::oob};
constexpr double segment_row = 58;
constexpr double segment_top = 76;

double segment_x(Fabric fabric) {
  return 210 + (215 * static_cast<double>(index_of(fabric)));
}

std::string switches_note(const Topology& topology, Fabric fabric) {
  const Design& design = topology.design;
  if (design.network_of(fabric) == nullptr)
    return design.imported.sources.empty() ? "not in this cluster" : "in none of the sources";
  if (const Fabric carrier = design.carrier_of(fabric); carrier != fabric)
    return fmt::format("a segment on the {} {}", title_of(carrier),
                       topology.leaves_of(fabric) == fabric && topology.side_uplinks.links == 0
                           ? "spines"
                           : "leaves");
  // Border leaves serve the customer's devices and no other.
  PerRow<Device, std::pair<bool, bool>> customers_and_ours(design.devices);
  for (const Link& link : design.links) {
    if (link.fabric != fabric || link.kind != LinkKind::access) continue;
    auto& [customers, ours] = customers_and_ours[link.z.device];
    (design.model_of(link.a.device).customers ? customers : ours) = true;
  }
  const bool border = std::ranges::any_of(design.devices.ids(), [&](DeviceId id) {
    return customers_and_ours[id] == std::pair(true, false);
  });
  return border ? "with border leaves for the edge" : "on switches of its own";
}

Markup attached_row(const Topology& topology, Role role, double y) {
  const Design& design = topology.design;
  const Box box{1, y, 236, segment_row - 10};
  Markup wires;
  const Attachment* widest = nullptr;
  for (const Fabric fabric : segment_fabrics) {
    const auto& attachments = topology.attachments.at(index_of(fabric));
    const auto found = attachments.find(role);
    if (found == attachments.end()) continue;
    if (widest == nullptr || found->second.devices > widest->devices) widest = &found->second;
    const Point end{segment_x(fabric), y + 2 + (12 * static_cast<double>(index_of(fabric)))};
    wires += wire({{box.right(), end.y}, end}, colour_of(fabric)) +
             joint(end, "wide " + colour_of(fabric)) +
             label({end.x - 12, end.y - 9}, found->second.links.text(), "small end");
  }
  if (widest == nullptr) return {};
  const Device& first = design.devices[widest->first];
  const std::string what = design.catalog.models[first.model].customers ? "the customer's own"
                           : role == Role::leaf                         ? "their management ports"
                           : role == Role::pdu || role == Role::equipment ||
                                   (role == Role::node && design.groups.size() > 1)
                               ? ""
                               : design.catalog.id_of(first.model);
  return wires + shape_of(first.name, first.name,
                          card(box, {host_count_text(widest->devices, role), what},
                               first.rack ? "host" : "host dashed"));
}

}  // namespace

Drawing draw_segments(const Topology& topology) {
  const Design& design = topology.design;
  Markup rows;
  double y = segment_top;
  for (const Role role :
       {Role::edge, Role::nfs, Role::server, Role::node, Role::storage, Role::equipment, Role::ufm,
        Role::nvlink, Role::leaf, Role::pdu, Role::cdu}) {
    const Markup row = attached_row(topology, role, y);
    rows += row;
    y += row.empty() ? 0 : segment_row;
  }
  Drawing drawing{.title = "Segments, edge and storage",
                  .caption = "Each upright bar is one network. A device is on it only at a dot.",
                  .height = y - 6};
  if (const Fabric carrier = design.carrier_of(Fabric::storage);
      carrier != Fabric::storage && design.network_of(Fabric::storage) != nullptr)
    drawing.caption +=
        fmt::format(" The nodes reach storage by their {} ports.", title_of(carrier));
  for (const Fabric fabric : segment_fabrics) {
    const double x = segment_x(fabric);

    drawing.body += wire({{x, 59}, {x, drawing.height - 2}}, "trunk " + colour_of(fabric)) +
                    card({x - 100, 1, 200, 58},
                         {capitalised(title_of(fabric)), protocols_text(design, fabric),
                          switches_note(topology, fabric)},
                         "chip " + colour_of(fabric));
  }
  drawing.body += rows;
  return drawing;
}

}  // namespace railwright
