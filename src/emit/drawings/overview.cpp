// Draws all the fabrics on one sheet.

#include <algorithm>

#include <fmt/format.h>

#include "emit/drawings/drawings.hpp"
#include "emit/drawings/tiers.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

Markup traffic_band(double y, double height, const std::vector<std::string>& lines) {
  return rect({1, y, sheet_width - 2, height}, "band", 8) +
         label_lines({14, y + (height / 2)}, lines, "", gutter - 14);
}

/// "32 leaves, 16 spines".
std::string switch_counts(const Design& design, Fabric fabric) {
  std::map<Role, Count> counts;
  for (const Device& device : design.devices) {
    if (device.fabric == fabric && is_switch(device.role)) ++counts[device.role];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [role, count] : counts) parts.push_back(count_text(count, role));
  return join(parts, ", ");
}

Count node_gbps(const Topology& topology, Fabric fabric) {
  const auto& attachments = topology.attachments.at(index_of(fabric));
  const auto nodes = attachments.find(Role::node);
  return nodes == attachments.end() ? 0 : nodes->second.links.gbps;
}

/// One scale-up domain: its GPUs, all on one bar.
Markup domain_card(const Box& box, const std::string& title, Count gpus, const std::string& kind) {
  const Count slots = std::min<Count>(gpus, 8);
  const double pitch = std::min((box.w - 16) / static_cast<double>(slots), 40.0);
  const Box bar{box.x + 9, box.bottom() - 29, box.w - 18, 20};
  Markup body = rect(box, "host") + label({box.centre().x, box.y + 16}, title, "strong mid", box.w);
  for (Count i = 0; i < slots; ++i) {
    const double x = box.centre().x + (pitch * quotient((2 * i) + 1 - slots, 2));
    const Box chip{x - (pitch / 2) + 2, box.y + 32, pitch - 4, 22};
    if (slots < gpus && i + 2 == slots) {
      body += label(chip.centre(), "…", "muted mid");
      continue;
    }
    body += wire({{x, chip.bottom()}, {x, bar.y}}, "bus scale") + rect(chip, "chip plain", 3) +
            label(chip.centre(), std::to_string(i + 1 == slots ? gpus - 1 : i), "tiny mid");
  }
  return body + rect(bar, "chip scale", 3) +
         label(bar.centre(), fmt::format("{} on {}", count_text(gpus, "GPU"), kind), "small mid",
               bar.w);
}

std::string other_hosts(const Topology& topology, Fabric fabric) {
  std::vector<std::pair<Role, Count>> hosts;
  for (const auto& [role, attachment] : topology.attachments.at(index_of(fabric))) {
    if (role != Role::node) hosts.emplace_back(role, attachment.devices);
  }
  // What the fabric is there for comes first.
  std::ranges::stable_partition(hosts, [&](const auto& host) {
    return host.first == (fabric == Fabric::storage ? Role::storage : Role::edge);
  });
  std::vector<std::string> parts;
  for (const auto& [role, count] : hosts) {
    parts.push_back(host_count_text(count, role));
    if (text_width(join(parts, ", "), 11) < 165) continue;
    parts.back() = "and more";
    break;
  }
  return parts.empty() ? "only the GPU nodes" : join(parts, ", ");
}

Markup north_south(const Topology& topology, double lane, const std::vector<Box>& domains) {
  const Design& design = topology.design;
  const std::vector<Box> boxes = columns(3, 300, false);
  constexpr std::array<std::string_view, 3> dashes{"", " long-dashes", " dots"};
  Markup body;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const Fabric fabric = all_fabrics.at(i + 1);
    const std::string shade = colour_of(fabric);
    const std::string line = shade + std::string(dashes.at(i));
    const double y = lane + 18 + (13 * static_cast<double>(i));
    const double shift = 16 * (static_cast<double>(i) - 1);
    const Box box{boxes[i].x, lane + 68, boxes[i].w, 58};
    double x = box.centre().x;
    for (const Box& domain : domains) {
      if (std::abs(domain.centre().x - box.centre().x) < 100) x = domain.centre().x + shift;
    }
    if (node_gbps(topology, fabric) > 0) {
      for (const Box& domain : domains) {
        const double from = domain.centre().x + shift;
        body += wire({{from, domain.bottom()}, {from, y}}, line) + joint({from, y}, shade);
      }
      body += wire({{std::min(x, domains.front().centre().x + shift), y},
                    {std::max(x, domains.back().centre().x + shift), y}},
                   line) +
              wire({{x, y}, {x, box.y}}, line) + joint({x, y}, shade);
    }
    if (fabric == Fabric::storage && design.network_of(fabric) != nullptr &&
        design.carrier_of(fabric) == Fabric::inband)
      body +=
          wire({{box.right(), box.centre().y}, {boxes[i + 1].x, box.centre().y}}, "bus " + shade);
    std::string switches = switch_counts(design, fabric);
    if (const Fabric carrier = design.carrier_of(fabric); carrier != fabric)
      switches +=
          fmt::format("{}{} {}", switches.empty() ? "on the " : ", ", title_of(carrier),
                      switches.empty() || topology.side_uplinks.links > 0 ? "switches" : "spines");
    body +=
        card(box,
             {fmt::format("{} · {}", capitalised(title_of(fabric)), protocols_text(design, fabric)),
              switches,
              design.network_of(fabric) != nullptr ? "to " + other_hosts(topology, fabric) : ""},
             "chip " + shade);
  }
  return body;
}

}  // namespace

Drawing draw_overview(const Topology& topology, const Summary& summary) {
  const Design& design = topology.design;
  // One group stands for all: the one with the most GPUs.
  const auto largest = std::ranges::max_element(summary.groups, {}, &GroupFigures::gpus);
  const NodeGroup& group =
      design.groups[GroupId(static_cast<std::size_t>(largest - summary.groups.begin()))];
  const PlatformFacts& platform = design.platform_of(group);
  const std::string kind = platform.scale_up.empty() ? "the node's own bus" : platform.scale_up;
  const auto per_gpu = [&](Count gbps) {
    return gbps == 0 ? ""
                     : decimal(quotient(gbps, std::max<Count>(summary.gpus, 1)), 1) + " Gb/s a GPU";
  };
  const Count front = node_gbps(topology, Fabric::storage) + node_gbps(topology, Fabric::inband);
  Drawing drawing{.title = "Three kinds of traffic",
                  .caption =
                      "Rates are those of the ports, in one direction. An adapter with two ports "
                      "may carry less than their sum.",
                  .height = 380};
  if (summary.groups.size() > 1)
    drawing.caption += fmt::format(
        " The nodes shown are of the group {}. The fabrics' rates are means over all groups.",
        group.name);
  Markup& body = drawing.body;
  body += traffic_band(1, 96,
                       {"East-west", platform.rack ? "between racks" : "between nodes",
                        per_gpu(node_gbps(topology, Fabric::compute))});
  body +=
      traffic_band(105, 128,
                   {"Scale-up", platform.rack ? "inside a rack" : "inside a node",
                    platform.scale_up_gb_s
                        ? number_text(std::llround(*platform.scale_up_gb_s * 8 / 2)) + " Gb/s a GPU"
                        : ""});
  body += traffic_band(241, 138, {"North-south", "storage and management", per_gpu(front)});

  const Count domains = largest->domains;
  if (domains == 0) return drawing;
  const std::size_t shown = std::min<std::size_t>(static_cast<std::size_t>(domains), 3);
  const std::string noun = platform.rack ? "rack" : "node";
  std::vector<Box> boxes = columns(shown, 300, domains > 3);
  const int planes = group.planes;
  const int rails = static_cast<int>(group.rails.size());
  const Box fabric{gutter, 14, tier_room, 48};
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    Box& box = boxes[i] = {boxes[i].x, 117, boxes[i].w, 104};
    const double pitch = std::min((box.w - 16) / std::max(rails, 1), 40.0);
    for (int rail = 0; rail < rails && i < shown; ++rail) {
      const double x = box.centre().x + (pitch * quotient((2 * rail) + 1 - rails, 2));
      body += wire({{x, fabric.bottom()}, {x, box.y}}, colour_of(Fabric::compute, rail));
    }
    body += i < shown
                ? domain_card(box, fmt::format("{} {}", capitalised(noun), i + 1),
                              largest->domain_gpus, kind)
                : card(box,
                       {"+ " + number_text(domains - 3), "more " + noun + (domains > 4 ? "s" : "")},
                       "ghost");
  }
  body +=
      card(fabric,
           {fmt::format("Compute · {}", protocols_text(design, Fabric::compute)),
            design.network_of(Fabric::compute) == nullptr
                ? "no collective leaves its node"
                : fmt::format("{}, {}{}: {}", name_of(design.layout()), count_text(rails, "rail"),
                              planes > 1 ? fmt::format(" on {} planes", planes) : "",
                              switch_counts(design, Fabric::compute))},
           "chip compute");
  boxes.resize(shown);
  body += north_south(topology, 241, boxes);
  return drawing;
}

}  // namespace railwright
