// Draws a switch's cages and what each is used for.

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "emit/drawings/drawings.hpp"
#include "model/names.hpp"
#include "model/slots.hpp"

namespace railwright {
namespace {

constexpr double cage_height = 18;

/// A cabled port, seen from its own device.
struct UsedPort {
  const Link* link = nullptr;
  bool lower = false;  ///< The device is the link's A end.

  [[nodiscard]] const LinkEnd& near() const { return lower ? link->a : link->z; }
  [[nodiscard]] const LinkEnd& far() const { return lower ? link->z : link->a; }
};

using UsedCages = std::map<int, std::vector<UsedPort>>;

std::map<DeviceId, UsedCages> used_cages(const Design& design,
                                         const std::vector<DeviceId>& devices) {
  PerRow<Device, bool> wanted(design.devices);
  for (const DeviceId id : devices) wanted[id] = true;
  std::map<DeviceId, UsedCages> used;
  for (const Link& link : design.links) {
    if (wanted[link.a.device]) used[link.a.device][link.a.cage].push_back({&link, true});
    if (wanted[link.z.device]) used[link.z.device][link.z.cage].push_back({&link, false});
  }
  return used;
}

enum class PortWay : std::uint8_t { down, up, peer, own };

PortWay way_of(const Design& design, const UsedPort& port) {
  const Link& link = *port.link;
  if (design.joins_a_pair(link)) return PortWay::peer;
  if (!port.lower) return PortWay::down;
  return link.kind == LinkKind::access ? PortWay::own : PortWay::up;
}

Markup cage_shape(const Design& design, const Box& box, const std::vector<UsedPort>& ports) {
  Markup shape = rect(box, "cage", 2);
  for (const UsedPort& port : ports) {
    const Link& link = *port.link;
    const double width = box.w / port.near().split;
    const Box cell{box.x + (width * port.near().port) + 0.5, box.y + 0.5, width - 1, box.h - 1};
    const bool up = way_of(design, port) == PortWay::up || way_of(design, port) == PortWay::peer;
    const bool on_host = !is_switch(design.devices[port.near().device].role);
    Markup inner = rect(
        cell, (up ? "solid " : "chip ") + colour_of(link.fabric, on_host ? link.rail : no_index),
        1.5);
    if (on_host && link.rail != no_index) {
      const std::string plane = design.planes() > 1 ? fmt::format("·{}", int{link.plane}) : "";
      const std::string text = fmt::format("R{}{}", link.rail, plane);
      inner += label(cell.centre(),
                     text_width(text, 9.5) < cell.w ? text : std::to_string(link.rail), "tiny mid");
    }
    shape += shape_of(end_name(design, port.near()),
                      fmt::format("{} to {}, {}G", port_name(design, port.near()),
                                  end_name(design, port.far()), link.gbps),
                      inner);
  }
  return shape;
}

/// Cages in the catalog's order, left to right, on as many lines as they need. A switch's numbered
/// cages are in two rows with the odd ones above.
class Plate {
 public:
  Plate(const Design& design, const UsedCages& used, double width)
      : design_(&design), used_(&used), width_(width) {}

  void add_bank(const DeviceModel& model, const Bank& bank, bool is_host) {
    const Cage& first = model.cages[static_cast<std::size_t>(bank.first)];
    const bool paired = first.number > 0 && bank.cages > 2;
    const double cell = paired ? (bank.cages > 40 ? 23 : 40) : named_width(model, bank);
    const int across = paired ? (bank.cages + 1) / 2 : bank.cages;
    if (x_ > pad && x_ + (across * (cell + 3)) > width_ - pad) new_line();
    if (is_host && fabric_for(bank.use) != Fabric::none) {
      const std::string name = capitalised(title_of(fabric_for(bank.use)));
      body += label({x_, y_ + 5}, name, "small bold");
      reach_ = std::max(reach_, x_ + text_width(name, 12));
    }
    for (int i = 0; i < bank.cages; ++i) {
      const bool below = paired && i % 2 == 1;
      if (!below && x_ + cell > width_ - pad) new_line();
      const double top = y_ + (is_host ? 16 : 12) + (below ? cage_height + 3 : 0);
      const Box box{x_, top, cell, cage_height};
      const auto ports = used_->find(bank.first + i);
      body += cage_shape(*design_, box,
                         ports == used_->end() ? std::vector<UsedPort>() : ports->second);
      const Cage& cage =
          model.cages[static_cast<std::size_t>(bank.first) + static_cast<std::size_t>(i)];
      body += label({box.centre().x, below || is_host ? box.bottom() + 8 : box.y - 7},
                    cage.number > 0 ? std::to_string(cage.number) : cage.name, "tiny muted mid");
      bottom = std::max(bottom, box.bottom() + (below || is_host ? 22 : 10));
      reach_ = std::max(reach_, box.right());
      right = std::max(right, reach_);
      if (!paired || below || i + 1 == bank.cages) x_ += cell + 3;
    }
    x_ = reach_ + 14;
  }

  static constexpr double pad = 12;
  Markup body;
  double right = 0;
  double bottom = 0;

 private:
  [[nodiscard]] double named_width(const DeviceModel& model, const Bank& bank) const {
    double width = 36;
    for (int i = bank.first; i < bank.first + bank.cages; ++i) {
      width = std::max(width, text_width(model.cages[static_cast<std::size_t>(i)].name, 9.5) + 2);
      if (const auto ports = used_->find(i); ports != used_->end())
        width = std::max(width, std::min(ports->second.front().near().split * 31.0, 124.0));
    }
    return width;
  }

  void new_line() {
    x_ = reach_ = pad;
    y_ = bottom;
  }

  const Design* design_;
  const UsedCages* used_;
  double width_;
  double x_ = pad;
  double y_ = 8;
  double reach_ = 0;  ///< The right edge of what is on this line.
};

Drawing faceplate_of(const Design& design, DeviceId id, const UsedCages& used, double width) {
  const Device& device = design.devices[id];
  const DeviceModel& model = design.model_of(id);
  Plate plate(design, used, width);
  for (const Bank& bank : model.banks) plate.add_bank(model, bank, !is_switch(device.role));
  std::map<PortWay, Count> ways;
  for (const auto& [cage, ports] : used) {
    for (const UsedPort& port : ports) ++ways[way_of(design, port)];
  }
  std::string caption =
      fmt::format("{}. {} of {} in use", design.catalog.entry_of(device.model).name, used.size(),
                  count_text(std::ssize(model.cages), "cage"));
  if (is_switch(device.role)) {
    caption += fmt::format(": {} (tinted)", count_text(ways[PortWay::down], "downlink"));
    for (const auto& [way, noun] :
         {std::pair(PortWay::up, "uplink"), {PortWay::peer, "peer link"}}) {
      if (ways[way] > 0) caption += fmt::format(", {} (solid)", count_text(ways[way], noun));
    }
  } else if (device.role == Role::node) {
    caption += design.planes() > 1 ? ". R0·1 is rail 0 on plane 1" : ". R0 is rail 0";
  }
  const std::string what = is_switch(device.role)
                               ? capitalised(title_of(device.fabric)) + " " + name_of(device.role)
                               : capitalised(count_text(1, device.role).substr(2));
  return {.title = what + " " + device.name,
          .caption = caption + ".",
          .width = plate.right + Plate::pad,
          .height = plate.bottom + 2,
          .body = rect({1, 1, plate.right + Plate::pad - 2, plate.bottom}, "frame") + plate.body};
}

}  // namespace

Drawing draw_faceplate(const Design& design, DeviceId id, double width) {
  Drawing drawing = faceplate_of(design, id, used_cages(design, {id})[id], width);
  drawing.width = width;
  return drawing;
}

std::vector<Drawing> draw_faceplates(const Design& design) {
  std::map<std::tuple<bool, Fabric, Role, ModelId>, DeviceId> firsts;
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role == Role::node || is_switch(device.role))
      firsts.try_emplace({device.role != Role::node, device.fabric, device.role, device.model}, id);
  }
  std::vector<DeviceId> devices;
  devices.reserve(firsts.size());
  for (const auto& [kind, id] : firsts) devices.push_back(id);
  std::map<DeviceId, UsedCages> used = used_cages(design, devices);
  std::vector<Drawing> drawings;
  drawings.reserve(devices.size());
  for (const DeviceId id : devices)
    drawings.push_back(faceplate_of(design, id, used[id], sheet_width));
  return drawings;
}

}  // namespace railwright
