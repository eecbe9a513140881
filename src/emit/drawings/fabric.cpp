// Draws one fabric, tier by tier.

#include <algorithm>

#include <fmt/format.h>

#include "emit/drawings/drawings.hpp"
#include "emit/drawings/tiers.hpp"

namespace railwright {
namespace {

constexpr double host_height = 62;
constexpr double leaf_row_height = 36;
constexpr double plane_margin = 30;

std::string block_title(const Topology& topology, std::size_t index) {
  const Design& design = topology.design;
  const Device& first = design.devices[topology.blocks[index].first];
  const Device& last = design.devices[topology.blocks[index].last];

  if (topology.blocks.size() == 1) return "All nodes";
  if (design.groups.size() > 1 && first.group == last.group) return design.groups[first.group].name;
  if (first.rack && first.rack == last.rack) return design.racks[first.rack].name;
  return fmt::format("{} {}",
                     design.unit_of(topology.blocks.back().last) + 1 == std::ssize(topology.blocks)
                         ? "Unit"
                         : "Group",
                     index + 1);
}

Markup node_row(const Topology& topology, const std::vector<Box>& boxes, std::size_t shown) {
  const Design& design = topology.design;
  Markup row;
  for (std::size_t i = 0; i < shown; ++i) {
    const NodeBlock& block = topology.blocks[i];
    const std::string& first = design.devices[block.first].name;
    const std::string range =
        block.nodes == 1 ? first : first + " to " + design.devices[block.last].name;
    row +=
        shape_of(first, range,
                 card({boxes[i].x, 0, boxes[i].w, host_height},
                      {block_title(topology, i), count_text(block.nodes, "node"), range}, "host"));
  }
  if (boxes.size() > shown && shown == topology.blocks.size()) {
    row += card({boxes.back().x, 0, boxes.back().w, host_height}, {"Other", "hosts"}, "ghost");
  } else if (boxes.size() > shown) {
    Count nodes = 0;
    for (std::size_t i = shown; i < topology.blocks.size(); ++i) nodes += topology.blocks[i].nodes;
    row += card(
        {boxes.back().x, 0, boxes.back().w, host_height},
        {fmt::format("+ {} more", number_text(static_cast<Count>(topology.blocks.size() - shown))),
         count_text(nodes, "node")},
        "ghost");
  }
  std::vector<std::string> hosts;
  for (const auto& [role, attachment] : topology.attachments.front())
    hosts.push_back((hosts.empty() ? "" : "and ") + count_text(attachment.devices, role));
  return row + label_lines({14, host_height / 2}, hosts, "", gutter - 18);
}

/// One wire from the nodes for each rail that a leaf serves.
Markup rail_wires(const Stub& stub, const std::bitset<max_rails>& rails, double to) {
  const auto count = static_cast<double>(rails.count());
  const double pitch = std::min(56 / count, 7.0);
  double x = stub.x - (pitch * (count - 1) / 2);
  Markup wires;
  for (std::size_t rail = 0; rail < rails.size(); ++rail) {
    if (!rails[rail]) continue;
    wires += wire({{x, 0}, {x, to}}, colour_of(Fabric::compute, static_cast<int>(rail)));
    x += pitch;
  }
  return wires;
}

TierStack compute_plane(const Topology& topology, int plane, const std::vector<Box>& boxes,
                        std::size_t shown) {
  const Design& design = topology.design;
  TierStack stack(topology, Fabric::compute, plane, plane == 0 ? -1 : 1);
  stack.skip(48, {topology.node_links.at(static_cast<std::size_t>(plane)).text(),
                  (design.groups.size() > 1 ? "up to " : "") + count_text(design.rails(), "rail")});
  std::vector<Stub> leaves;
  Count hidden = 0;
  for (std::size_t i = 0; i < topology.blocks.size(); ++i) {
    std::vector<DeviceId> own = topology.blocks[i].leaves;
    std::erase_if(own, [&](DeviceId id) { return topology.positions[id].plane != plane; });
    if (i >= shown) {
      hidden += std::ssize(own);
      continue;
    }
    if (own.empty()) continue;
    for (const Stub& stub : stack.add_switches(stack.in_row(boxes[i], leaf_row_height), "", own)) {
      stack.body += rail_wires(stub, topology.positions[stub.id].rails, stack.y());
      leaves.push_back(stub);
    }
  }
  if (plane == 0) hidden += std::ssize(topology.other_leaves);
  if (hidden > 0) {
    stack.body += card(stack.in_row(boxes.back(), leaf_row_height),
                       {"", "+ " + count_text(hidden, Role::leaf)}, "ghost");
  }
  stack.finish(std::move(leaves), leaf_row_height);
  return stack;
}

Markup plane_frame(const TierStack& stack, const std::string& name, bool first) {
  const double near = first ? -6 : 6;
  const double far = stack.y(plane_margin);
  return rect({1, std::min(near, far), sheet_width - 2, std::abs(far - near)},
              first ? "band" : "band dashed", 8) +
         label({14, stack.y(plane_margin / 2)}, name, "strong accent");
}

/// Whether there are nodes on compute leaves, to draw unit by unit.
bool has_compute_blocks(const Topology& topology) {
  return topology.attachments.front().contains(Role::node) && !topology.blocks.empty() &&
         !topology.blocks.front().leaves.empty();
}

void draw_compute(const Topology& topology, Drawing& drawing) {
  const int planes = topology.design.planes();
  const std::size_t count = topology.blocks.size();
  const std::size_t shown = count <= 4 ? count : 3;
  const std::vector<Box> boxes =
      columns(shown, 520, shown < count || !topology.other_leaves.empty());
  const TierStack first = compute_plane(topology, 0, boxes, shown);
  const double top = first.extent() + (planes > 1 ? plane_margin : 0) + 2;
  Markup body = planes > 1 ? plane_frame(first, "Plane 0", true) : Markup();
  body += first.body + node_row(topology, boxes, shown);
  drawing.height = top + host_height + 2;
  if (planes > 1) {
    const TierStack second = compute_plane(topology, 1, boxes, shown);
    const std::string name =
        planes == 2 ? "Plane 1"
                    : fmt::format("Plane 1, and likewise each plane up to {}", planes - 1);
    body += moved({0, host_height}, plane_frame(second, name, false) + second.body);
    drawing.height += second.extent() + plane_margin;
  }
  drawing.body = moved({0, top}, body);
  drawing.caption = topology.positions[topology.blocks.front().leaves.front()].rail == no_index
                        ? "Rails share leaves. "
                        : "R0 is a leaf of rail 0. ";
  drawing.caption += "Each rail has its own colour and dashes. ";
  if (planes > 1) drawing.caption += "Planes share no switch and no link. ";
  for (const auto& [role, attachment] : topology.attachments.front()) {
    if (role == Role::node) continue;
    drawing.caption += fmt::format("Not drawn: {} to {}. ", attachment.links.text(),
                                   host_count_text(attachment.devices, role));
  }
}

std::string pool_title(const Topology& topology, Fabric fabric, std::size_t index) {
  const LeafPool& pool = topology.pools_of(fabric)[index];
  const Device& first = topology.design.devices[pool.leaves.front()];
  return fmt::format("{} × {}{}", number_text(std::ssize(pool.leaves)),
                     topology.design.catalog.id_of(first.model),
                     first.included_in ? ", inside the rack systems" : "");
}

/// Pools stand in the order of their first kinds of host, so that few wires cross.
std::size_t column_of(const std::map<Role, Attachment>& attachments, std::size_t pool) {
  const auto place = [&](std::size_t index) {
    const auto first = std::ranges::find_if(
        attachments, [&](const auto& hosts) { return hosts.second.pools[index]; });
    return std::pair(std::distance(attachments.begin(), first), index);
  };
  std::size_t column = 0;
  for (std::size_t other = 0; other < attachments.begin()->second.pools.size(); ++other)
    column += place(other) < place(pool) ? 1 : 0;
  return column;
}

void draw_pooled(const Topology& topology, Fabric fabric, Drawing& drawing) {
  constexpr double pool_height = 56;
  constexpr double pitch = 14;
  const auto& attachments = topology.attachments.at(index_of(fabric));
  const std::vector<LeafPool>& pools = topology.pools_of(fabric);
  const std::string shade = colour_of(fabric);
  TierStack stack(topology, fabric, 0, -1);
  LinkTally links;
  for (const auto& [role, attachment] : attachments) {
    links.add(attachment.links.slowest, attachment.links.links);
    links.add(attachment.links.fastest, 0);
  }
  stack.skip(36 + (pitch * static_cast<double>(pools.size())), {links.text()});

  const std::vector<Box> hosts = columns(attachments.size(), 190, false);
  const std::vector<Box> boxes = columns(pools.size(), tier_room, false);
  std::vector<Stub> leaves;
  for (std::size_t i = 0; i < pools.size(); ++i) {
    const Box box = stack.in_row(boxes[column_of(attachments, i)], pool_height);
    std::ranges::copy(stack.add_switches(box, pool_title(topology, fabric, i), pools[i].leaves),
                      std::back_inserter(leaves));
    const double lane = -24 - (pitch * static_cast<double>(i));
    std::vector<double> xs;
    auto host = hosts.begin();
    for (const auto& [role, attachment] : attachments) {
      const double x =
          (host++)->centre().x +
          (pitch * (static_cast<double>((2 * i) + 1) - static_cast<double>(pools.size())) / 2);
      if (!attachment.pools[i]) continue;
      xs.push_back(x);
      stack.body += wire({{x, 0}, {x, lane}}, shade) + joint({x, lane}, shade);
    }
    if (xs.empty()) continue;
    const auto near =
        std::ranges::find_if(xs, [&](double x) { return std::abs(x - box.centre().x) < 32; });
    const double x = near != xs.end() ? *near : box.centre().x;
    stack.body += wire({{std::min(xs.front(), x), lane}, {std::max(xs.back(), x), lane}}, shade) +
                  wire({{x, lane}, {x, stack.y()}}, "bus " + shade) + joint({x, lane}, shade);
  }
  stack.finish(std::move(leaves), pool_height);

  auto host = hosts.begin();
  for (const auto& [role, attachment] : attachments) {
    const std::string words = host_count_text(attachment.devices, role);
    const std::size_t space = words.find(' ');
    const Device& first = topology.design.devices[attachment.first];
    stack.body +=
        shape_of(first.name, words + ", from " + first.name,
                 card({host->x, 0, host->w, host_height},
                      {words.substr(0, space), words.substr(space + 1), attachment.links.text()},
                      first.rack ? "host" : "host dashed"));
    ++host;
  }
  stack.body += label({14, host_height / 2}, "Endpoints", "strong");
  drawing.height = stack.extent() + host_height + 4;
  drawing.body = moved({0, stack.extent() + 2}, stack.body);
}

}  // namespace

Drawing draw_fabric(const Topology& topology, Fabric fabric) {
  Drawing drawing{.title = capitalised(title_of(fabric)) + " fabric"};
  if (topology.attachments.at(index_of(fabric)).empty() || topology.pools_of(fabric).empty()) {
    drawing.height = 40;
    const Fabric carrier = topology.design.carrier_of(fabric);
    drawing.body =
        label({sheet_width / 2, 20},
              carrier != fabric
                  ? fmt::format("It rides on the {} network, and no port is cabled for it alone.",
                                title_of(carrier))
                  : "Nothing is cabled to this fabric.",
              "muted mid");
    return drawing;
  }
  if (fabric == Fabric::compute && has_compute_blocks(topology)) {
    draw_compute(topology, drawing);
  } else {
    draw_pooled(topology, fabric, drawing);
  }
  if (std::ranges::any_of(topology.design.devices, [&](const Device& device) {
        return device.role == Role::core && device.fabric == fabric;
      }))
    drawing.caption +=
        "The first spines of all groups share one set of cores, the second the next, and so on. ";
  if (const LinkTally& peers = topology.peer_links.at(index_of(topology.leaves_of(fabric)));
      peers.links > 0)
    drawing.caption +=
        fmt::format("Peer links, {}, also join switches of one tier. ", peers.text());
  if (fabric == Fabric::oob && topology.side_uplinks.links > 0)
    drawing.caption +=
        fmt::format("These leaves have {} to the {} switches. ", topology.side_uplinks.text(),
                    title_of(topology.design.carrier_of(fabric)));
  if (fabric == Fabric::storage && topology.design.carrier_of(fabric) != fabric)
    drawing.caption += fmt::format("The nodes reach these switches by their {} ports. ",
                                   title_of(topology.design.carrier_of(fabric)));
  drawing.caption +=
      "A line stands for all the links between what it joins, and lines meet only at a dot. The "
      "figures at the left count them.";
  return drawing;
}

}  // namespace railwright
