// Lays out rows of switches and the links between them.

#include "emit/drawings/tiers.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace railwright {
namespace {

constexpr double chip_height = 22;
constexpr double widest_chip = 64;
constexpr double group_height = 56;
constexpr double lane_pitch = 9;

/// Up to this many pairs of switches are drawn link by link.
constexpr std::size_t max_pairs = 32;

Role below(Role role) {
  return role == Role::core ? Role::spine : Role::leaf;
}

/// `x`, or a little beside it, so that a line there runs on into no stub that is not `own`.
double clear_of(const std::vector<Stub>& all, const std::vector<Stub>& own, double x) {
  constexpr double gap = 7;
  for (const double shift : {0.0, gap, -gap, 2 * gap, -2 * gap}) {
    if (std::ranges::none_of(all, [&](const Stub& stub) {
          return std::abs(stub.x - x - shift) < gap &&
                 std::ranges::count(own, stub.id, &Stub::id) == 0;
        }))
      return x + shift;
  }
  return x;
}

}  // namespace

std::vector<Box> columns(std::size_t count, double widest, bool more) {
  const double gap = count > 6 ? 6 : 12;
  const double rest = more ? 96 + gap : 0;
  const auto number = static_cast<double>(count);
  const double width = std::min(widest, (tier_room - rest - (gap * (number - 1))) / number);
  double x = gutter + ((tier_room - rest - (width * number) - (gap * (number - 1))) / 2);
  std::vector<Box> boxes;
  while (boxes.size() < count) {
    boxes.push_back({x, 0, width, 0});
    x += width + gap;
  }
  if (more) boxes.push_back({x, 0, rest - gap, 0});
  return boxes;
}

TierStack::TierStack(const Topology& topology, Fabric fabric, int plane, double direction)
    : topology_(&topology), fabric_(fabric), plane_(plane), direction_(direction) {}

void TierStack::skip(double room, const std::vector<std::string>& note) {
  std::vector<std::string> lines{""};
  lines.insert(lines.end(), note.begin(), note.end());
  body += label_lines({14, y(room / 2)}, lines, "", gutter - 18);
  extent_ += room;
}

Box TierStack::in_row(Box column, double height) const {
  column.y = std::min(y(), y(height));
  column.h = height;
  return column;
}

std::string TierStack::colour(DeviceId id) const {
  return colour_of(topology_->design.devices[id].fabric, topology_->positions[id].rail);
}

std::vector<Stub> TierStack::add_switches(const Box& box, const std::string& title,
                                          const std::vector<DeviceId>& switches) {
  const Design& design = topology_->design;
  const double top = box.bottom() - chip_height - 7;
  // Each plane has corners of its own, as well as its name.
  const double radius = plane_ == 0 ? 3 : chip_height / 2;
  const auto fit = static_cast<std::size_t>((box.w - 8) / (switches.size() > 99 ? 34 : 22));
  const double needed = std::max((widest_chip * static_cast<double>(switches.size())) + 8,
                                 text_width(title, 11) + 20);
  const double spare = std::max(box.w - needed, 0.0);
  body += rect({box.x + (spare / 2), box.y, box.w - spare, box.h}, "group");
  if (!title.empty()) body += label({box.centre().x, box.y + 14}, title, "small mid", box.w - 4);
  if (switches.size() > fit && fit < 4) {
    const Box chip{box.x + 6, top, box.w - 12, chip_height};
    const std::string& first = design.devices[switches.front()].name;
    body +=
        shape_of(first, first + " to " + design.devices[switches.back()].name,
                 rect(chip, "chip " + colour(switches.front()), radius) +
                     label(chip.centre(), "× " + number_text(std::ssize(switches)), "small mid"));
    return {{switches.front(), box.centre().x}};
  }
  const std::size_t slots =
      switches.size() > fit ? std::min<std::size_t>(fit, 12) : switches.size();
  const double pitch = std::min((box.w - 8) / static_cast<double>(slots), widest_chip);
  std::vector<Stub> stubs;
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const double x = box.centre().x +
                     (pitch * (static_cast<double>(slot) - (static_cast<double>(slots - 1) / 2)));
    if (slots < switches.size() && slot + 2 == slots) {
      body += label({x, top + (chip_height / 2)}, "…", "muted mid");
      continue;
    }
    const std::size_t index = slot + 1 == slots ? switches.size() - 1 : slot;
    const Device& device = design.devices[switches[index]];
    const SwitchPosition& position = topology_->positions[switches[index]];
    const double width = pitch - (pitch > 30 ? 6 : 2);
    const Box chip{x - (width / 2), top, width, chip_height};
    const std::string text = device.role == Role::leaf && position.rail != no_index
                                 ? fmt::format("R{}", position.rail)
                             : switches.size() == 1 && title.empty() ? "Leaf"
                                                                     : std::to_string(index + 1);
    body += shape_of(device.name,
                     fmt::format("{}: {}, {} downlinks, {} uplinks", device.name,
                                 design.catalog.id_of(device.model), position.down, position.up),
                     rect(chip, "chip " + colour(switches[index]), radius) +
                         label(chip.centre(), text, width < 26 ? "tiny mid" : "small mid"));
    stubs.push_back({switches[index], x});
  }
  return stubs;
}

std::vector<DeviceId> TierStack::members(Role role) const {
  const Design& design = topology_->design;
  const Fabric owner =
      role == Role::leaf ? topology_->leaves_of(fabric_) : design.carrier_of(fabric_);
  std::vector<DeviceId> found;
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role == role && device.fabric == owner && topology_->positions[id].plane == plane_)
      found.push_back(id);
  }
  return found;
}

void TierStack::end_row(Role role, double height) {
  const Design& design = topology_->design;
  const std::vector<DeviceId> switches = members(role);
  std::set<ModelId> models;
  for (const DeviceId id : switches) models.insert(design.devices[id].model);
  std::vector<std::string> names;
  names.reserve(models.size());
  for (const ModelId model : models) names.push_back(design.catalog.id_of(model));
  std::vector<std::string> lines = broken_to(join(names, ", "), 11, gutter - 18);
  lines.insert(lines.begin(), count_text(std::ssize(switches), role));
  if (!switches.empty() && design.devices[switches.front()].fabric != fabric_)
    lines.push_back(fmt::format("of the {} fabric", title_of(design.carrier_of(fabric_))));
  body += label_lines({14, y(height / 2)}, lines, "", gutter - 18);
  extent_ += height;
}

std::vector<std::string> TierStack::uplink_note(Role lower) const {
  LinkTally tally;
  std::set<int> each;
  Count linked = 0;
  const std::vector<DeviceId> switches = members(lower);
  for (const DeviceId id : switches) {
    const SwitchPosition& position = topology_->positions[id];
    if (position.up == 0) continue;
    ++linked;
    tally.add(position.slowest_up_gbps, 1);
    tally.add(position.fastest_up_gbps, position.up - 1);
    each.insert(position.up);
  }
  if (each.empty()) return {};
  return {tally.text(),
          fmt::format("{}{} {}", each.size() > 1 ? fmt::format("{}–", *each.begin()) : "",
                      *each.rbegin(),
                      linked < std::ssize(switches) ? "each from " + count_text(linked, lower)
                                                    : "from each " + name_of(lower))};
}

void TierStack::add_every_link(const std::vector<Stub>& lower, const std::vector<Stub>& upper,
                               double from) {
  std::set<std::pair<DeviceId, DeviceId>> drawn;
  for (const Link& link : topology_->design.links) {
    if (link.fabric != topology_->leaves_of(fabric_)) continue;
    const auto a = std::ranges::find(lower, link.a.device, &Stub::id);
    const auto z = std::ranges::find(upper, link.z.device, &Stub::id);
    if (a != lower.end() && z != upper.end() && drawn.emplace(a->id, z->id).second)
      body += wire({{a->x, from}, {z->x, y()}}, "thin " + colour(a->id));
  }
}

std::vector<Stub> TierStack::add_tier(Role role, const std::vector<Stub>& lower) {
  const auto& positions = topology_->positions;
  std::map<std::uint32_t, std::vector<Stub>> cabled;
  for (const Stub& stub : lower) {
    if (const DeviceId above = positions[stub.id].above;
        above && topology_->design.devices[above].role == role)
      cabled[positions[above].group].push_back(stub);
  }
  if (cabled.empty()) return {};
  const std::vector<DeviceId> all = members(role);
  std::set<std::uint32_t> groups;
  for (const DeviceId id : all) groups.insert(positions[id].group);
  const Count more = std::ssize(groups) - std::ssize(cabled);
  const std::vector<Box> boxes = columns(cabled.size(), tier_room, more > 0);
  const bool every_link = role == Role::spine && groups.size() == 1 && all.size() <= 16 &&
                          members(Role::leaf).size() == lower.size() &&
                          lower.size() * all.size() <= max_pairs;
  const double from = y();
  skip(every_link ? 76 : 44 + (lane_pitch * static_cast<double>(cabled.size())),
       uplink_note(below(role)));

  std::vector<Stub> next;
  for (const auto& [group, stubs] : cabled) {
    const std::vector<DeviceId>& switches = topology_->groups.at({role, group});
    const Box box = in_row(boxes[next.size()], group_height);
    const int rail = positions[switches.front()].rail;
    const std::string title =
        groups.size() == 1 ? capitalised(name_of(role)) + (all.size() > 1 ? "s" : "")
        : rail != no_index
            ? fmt::format("Rail {}", rail)
            : fmt::format("Group {}", std::distance(groups.begin(), groups.find(group)) + 1);
    std::vector<Stub> upper = add_switches(box, title, switches);
    const double lane =
        from + (direction_ * (26 + (lane_pitch * static_cast<double>(next.size()))));
    next.push_back({switches.front(), box.centre().x});
    if (every_link) {
      add_every_link(stubs, upper, from);
      continue;
    }
    if (cabled.size() > 1) upper = {{switches.front(), clear_of(lower, stubs, box.centre().x)}};
    const std::string shade = colour(switches.front());
    body += wire({{std::min(stubs.front().x, upper.front().x), lane},
                  {std::max(stubs.back().x, upper.back().x), lane}},
                 cabled.size() > 1 ? shade : "bus " + shade);
    for (const Stub& stub : stubs)
      body +=
          wire({{stub.x, from}, {stub.x, lane}}, colour(stub.id)) + joint({stub.x, lane}, shade);
    for (const Stub& stub : upper)
      body += wire({{stub.x, lane}, {stub.x, y()}}, shade) + joint({stub.x, lane}, shade);
  }
  if (more > 0) {
    body += card(in_row(boxes.back(), group_height),
                 {"+ " + number_text(more), more == 1 ? "more group" : "more groups"}, "ghost");
  }
  end_row(role, group_height);
  std::ranges::sort(next, {}, &Stub::x);
  return next;
}

void TierStack::finish(std::vector<Stub> leaves, double leaf_height) {
  end_row(Role::leaf, leaf_height);
  std::ranges::sort(leaves, {}, &Stub::x);
  add_tier(Role::core, add_tier(Role::spine, leaves));
}

}  // namespace railwright
