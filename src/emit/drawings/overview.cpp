// Draws all the fabrics on one sheet.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "emit/document/table.hpp"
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

/// A scale-up domain, or in a cluster of several groups one for each.
struct ShownDomain {
  GroupId group;
  std::string title;
  Box box;
};

/// "400 Gb/s a GPU", or "50–400 Gb/s a GPU" where the groups differ. Empty if none has any.
template <typename Rate>
std::string rate_range(const Summary& summary, const Rate& rate_of) {
  std::set<double> rates;
  for (std::size_t i = 0; i < summary.groups.size(); ++i) {
    if (summary.groups[i].gpus > 0) rates.insert(rate_of(GroupId(i), summary.groups[i]));
  }
  if (rates.empty() || *rates.rbegin() == 0) return {};
  return (rates.size() > 1 ? figure_text(*rates.begin()) + "–" : "") +
         figure_text(*rates.rbegin(), "Gb/s a GPU");
}

Markup traffic_bands(const Topology& topology, const Summary& summary, const std::string& noun) {
  const auto through = [&](std::initializer_list<Fabric> fabrics) {
    return rate_range(summary, [&](GroupId id, const GroupFigures& group) {
      Count gbps = 0;
      for (const Fabric fabric : fabrics) gbps += topology.group_gbps[id].at(index_of(fabric));
      return quotient(gbps, group.gpus);
    });
  };
  const bool is_known = std::ranges::all_of(
      summary.groups, [](const GroupFigures& group) { return group.scale_up_gb_s.has_value(); });
  const std::string inside = rate_range(summary, [](GroupId /*id*/, const GroupFigures& group) {
    return group.scale_up_gb_s.value_or(0) * 8 / 2;
  });
  return traffic_band(1, 96, {"East-west", "between " + noun + "s", through({Fabric::compute})}) +
         traffic_band(105, 128, {"Scale-up", "inside a " + noun, is_known ? inside : ""}) +
         traffic_band(
             241, 138,
             {"North-south", "storage and management", through({Fabric::storage, Fabric::inband})});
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

std::string compute_outline(const Design& design, bool mixed) {
  if (design.network_of(Fabric::compute) == nullptr) return "no collective leaves its node";
  return fmt::format("{}, {}{}{}: {}", name_of(design.layout()), mixed ? "up to " : "",
                     count_text(design.rails(), "rail"),
                     design.planes() > 1 ? fmt::format(" on {} planes", design.planes()) : "",
                     switch_counts(design, Fabric::compute));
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

Markup north_south(const Topology& topology, double lane, const std::vector<ShownDomain>& shown) {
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
    std::vector<Box> domains;
    for (const ShownDomain& domain : shown) {
      if (topology.group_gbps[domain.group].at(index_of(fabric)) > 0) domains.push_back(domain.box);
    }
    double x = box.centre().x;
    for (const Box& domain : domains) {
      if (std::abs(domain.centre().x - box.centre().x) < 100) x = domain.centre().x + shift;
    }
    if (!domains.empty()) {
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
  constexpr Count most_shown = 3;
  const Design& design = topology.design;
  const auto noun_of = [&](GroupId id) {
    return design.platform_of(design.groups[id]).rack ? "rack" : "node";
  };
  std::vector<GroupId> groups;
  for (const GroupId id : design.groups.ids()) {
    if (summary.groups[id.index()].nodes > 0) groups.push_back(id);
  }
  const bool mixed = groups.size() > 1;
  const std::string noun = groups.size() == 1 ? noun_of(groups.front()) : "node";
  Drawing drawing{.title = "Three kinds of traffic",
                  .caption =
                      "Rates are those of the ports, in one direction. An adapter with two ports "
                      "may carry less than their sum.",
                  .height = 380,
                  .body = traffic_bands(topology, summary, noun)};
  if (groups.empty()) return drawing;
  if (mixed) drawing.caption += " One of each group is drawn.";
  if (std::ranges::any_of(summary.groups, &GroupFigures::own_fabric))
    drawing.caption += " A group with a compute fabric of its own shares none of those switches.";

  const Count all = mixed ? std::ssize(groups) : summary.groups[groups.front().index()].domains;
  std::vector<ShownDomain> shown;
  for (const Box& column :
       columns(static_cast<std::size_t>(std::min(all, most_shown)), 300, all > most_shown)) {
    const Box box{column.x, 117, column.w, 104};
    if (std::ssize(shown) == most_shown) {
      drawing.body += card(box,
                           {"+ " + number_text(all - most_shown),
                            "more " + (mixed ? "group" : noun) + (all > most_shown + 1 ? "s" : "")},
                           "ghost");
      break;
    }
    const GroupId id = groups[mixed ? shown.size() : 0];
    const GroupFigures& group = summary.groups[id.index()];
    shown.push_back({id,
                     mixed ? group.name + ": " + count_text(group.domains, noun_of(id))
                           : fmt::format("{} {}", capitalised(noun), shown.size() + 1),
                     box});
  }
  const Box fabric{gutter, 14, tier_room, 48};
  for (const auto& [id, title, box] : shown) {
    const GroupFigures& group = summary.groups[id.index()];
    const double pitch = std::min((box.w - 16) / std::max(group.rails, 1), 40.0);
    for (int rail = 0; rail < group.rails; ++rail) {
      const double x = box.centre().x + (pitch * quotient((2 * rail) + 1 - group.rails, 2));
      drawing.body += wire({{x, fabric.bottom()}, {x, box.y}}, colour_of(Fabric::compute, rail));
    }
    drawing.body += domain_card(box, title, group.domain_gpus,
                                group.scale_up.empty() ? "the node's own bus" : group.scale_up);
  }
  drawing.body +=
      card(fabric,
           {"Compute · " + protocols_text(design, Fabric::compute), compute_outline(design, mixed)},
           "chip compute") +
      north_south(topology, 241, shown);
  return drawing;
}

}  // namespace railwright
