// Draws racks from the front and from the rear.

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "emit/drawings/drawings.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

constexpr double view_width = 205;
constexpr double elevation_width = 465;
constexpr double heading_height = 14;
constexpr double unit_height = 11.5;

std::string device_classes(const Device& device) {
  if (device.role == Role::node) return "host";
  if (device.role == Role::cable_manager) return "cage";
  if (device.role == Role::nvlink) return "chip scale";
  if (device.role == Role::pdu) return "chip power";
  return "chip " + colour_of(is_switch(device.role) ? device.fabric : Fabric::none);
}

/// The names of the first few racks of a kind.
std::string some_names(const Design& design, const std::vector<RackId>& racks) {
  const std::string& first = design.racks[racks.front()].name;
  if (racks.size() == 1) return first;
  return first + " and " +
         (racks.size() == 2 ? design.racks[racks.back()].name
                            : number_text(std::ssize(racks) - 1) + " like it");
}

/// The units of a rack that hold equipment which is not the design's.
UnitMask units_in_use(const Design& design, RackId id) {
  const FloorPosition* position = design.hall_of(id).position_at(design.racks[id].tile);
  return position != nullptr ? position->used_u : UnitMask();
}

/// `stem` is what the names of the rack's own parts start with.
Markup mounted_device(const Design& design, const std::string& stem, DeviceId id, const Box& box,
                      Face side) {
  const Device& device = design.devices[id];
  const bool turned_away = device.face != Face::unknown && device.face != side;
  const bool is_manager = device.role == Role::cable_manager;
  if (turned_away && is_manager) return {};
  const std::string& model = design.catalog.id_of(device.model);
  // Inside its own rack a device needs only the end of its name.
  const std::string name =
      device.name.starts_with(stem) ? device.name.substr(stem.size()) : device.name;
  const double y = box.centre().y;
  Markup shape = rect(box, turned_away ? "group" : device_classes(device), 1.5);
  if (is_manager) {
    shape += label({box.x + 4, y}, "cable manager", "tiny muted");
  } else if (box.h > 30) {
    shape += label_lines(box.centre(), {name, model}, "mid", box.w - 6);
  } else {
    shape += label({box.x + 4, y}, name, turned_away ? "tiny muted" : "tiny", box.w - 8);
    if (text_width(name + model, 9.5) < box.w - 14)
      shape += label({box.right() - 4, y}, model, "tiny muted end");
  }
  return shape_of(
      device.name,
      fmt::format("{}: {}, U{}", device.name, design.catalog.entry_of(device.model).name, device.u),
      shape);
}

double top_of_unit(const Box& frame, int u) {
  return frame.bottom() - 3 - (unit_height * u);
}

Markup rack_view(const Design& design, const RackKind& kind, const Box& frame, Face side) {
  const Rack& rack = design.racks[kind.racks.front()];
  const auto units_box = [&](int lowest, int units) {
    return Box{frame.x + 3, top_of_unit(frame, lowest + units - 1) + 0.5, frame.w - 6,
               (unit_height * units) - 1};
  };
  Markup view =
      label({frame.centre().x, frame.y - 7}, capitalised(name_of(side)), "tiny muted mid") +
      shape_of(rack.name, rack.name, rect(frame, "frame", 3));
  const UnitMask used = units_in_use(design, kind.racks.front()) & units_from(1, rack.height_u);
  for (const auto& [lowest, highest] : unit_runs(used)) {
    const Box box = units_box(lowest, highest - lowest + 1);
    view += rect(box, "ghost", 1.5) + label(box.centre(), "in use", "tiny muted mid");
  }
  const std::string stem = slug_of(rack.name) + "-";
  for (const DeviceId id : kind.devices) {
    if (const int u = design.devices[id].u; u != 0)
      view += mounted_device(design, stem, id, units_box(u, design.model_of(id).height_u), side);
  }
  return view;
}

}  // namespace

std::vector<RackKind> rack_kinds(const Design& design) {
  PerRow<Rack, std::vector<DeviceId>> contents(design.racks);
  for (const DeviceId id : design.devices.ids()) {
    if (const RackId rack = design.devices[id].rack) contents[rack].push_back(id);
  }
  using Mount = std::tuple<int, ModelId, Role, Fabric, Face>;
  std::map<std::tuple<RackModelId, int, Milliwatts, unsigned long long, std::vector<Mount>>,
           std::size_t>
      known;
  std::vector<RackKind> kinds;
  for (const RackId id : design.racks.ids()) {
    std::vector<Mount> mounts;
    for (const DeviceId held : contents[id]) {
      const Device& device = design.devices[held];
      mounts.emplace_back(device.u, device.model, device.role, device.fabric, device.face);
    }
    std::ranges::sort(mounts);
    const Rack& rack = design.racks[id];
    const auto [kind, fresh] =
        known.emplace(std::tuple(rack.model, rack.height_u, rack.limit,
                                 units_in_use(design, id).to_ullong(), std::move(mounts)),
                      kinds.size());
    if (fresh) kinds.push_back({.devices = std::move(contents[id])});
    kinds[kind->second].racks.push_back(id);
  }
  std::ranges::stable_sort(kinds, std::greater(), [&](const RackKind& kind) {
    return std::pair(
        std::ranges::any_of(kind.devices,
                            [&](DeviceId id) { return design.devices[id].role == Role::node; }),
        kind.racks.size());
  });
  return kinds;
}

RackKind rack_alone(const Design& design, RackId id) {
  RackKind kind{{id}};
  for (const DeviceId device : design.devices.ids()) {
    if (design.devices[device].rack == id) kind.devices.push_back(device);
  }
  return kind;
}

Drawing draw_elevation(const Design& design, const RackKind& kind) {
  const Rack& rack = design.racks[kind.racks.front()];
  Milliwatts load = 0;
  for (const RackId id : kind.racks) load = std::max(load, design.racks[id].load);
  const auto upright =
      std::ranges::count_if(kind.devices, [&](DeviceId id) { return design.devices[id].u == 0; });
  const double strip = std::min(7.0, 28.0 / std::max(static_cast<double>(upright), 1.0));
  const Box front{19, heading_height, view_width, (unit_height * rack.height_u) + 6};
  const Box rear{front.right() + 6, front.y, view_width, front.h};
  const RackModel& model = design.catalog.racks[rack.model];
  Drawing drawing{
      .title = some_names(design, kind.racks),
      .caption = fmt::format("{}{} of {}; {}", kind.racks.size() > 1 ? "Up to " : "",
                             kilowatt_text(load), kilowatt_text(rack.limit),
                             model.customers ? "standing" : metre_text(model.width) + " wide"),
      .width = elevation_width,
      .height = front.bottom() + 2,
      .body =
          rack_view(design, kind, front, Face::front) + rack_view(design, kind, rear, Face::rear)};
  for (int u = 1; u <= rack.height_u; ++u) {
    if (u == 1 || u % 4 == 0 || rack.height_u < 8)
      drawing.body += label({15, top_of_unit(front, u) + (unit_height / 2)}, std::to_string(u),
                            "tiny muted end");
  }
  double side = rear.right() + 2;
  for (const DeviceId id : kind.devices) {
    const Device& device = design.devices[id];
    if (device.u != 0) continue;
    drawing.body += shape_of(
        device.name, device.name + ", upright",
        rect({side, rear.y + (rear.h * 0.1), strip - 2, rear.h * 0.8}, device_classes(device), 1));
    side += strip;
  }
  if (rack.weight > 0)
    drawing.caption += fmt::format("; {} kg", number_text(std::llround(to_kilograms(rack.weight))));

  return drawing;
}

}  // namespace railwright
