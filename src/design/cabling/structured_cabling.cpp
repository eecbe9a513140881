// Gives a link its patch cables, panel ports and trunk.

#include "design/cabling/structured_cabling.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>

#include <fmt/format.h>

#include "design/cabling/media.hpp"
#include "design/cabling/routes.hpp"
#include "model/names.hpp"

namespace railwright {

StructuredCabling::StructuredCabling(Design& design, ModelId panel)
    : design_(&design), panel_(panel), fillings_(design.racks) {
  const Catalog& catalog = design.catalog;
  if (!panel_) return;
  connector_ = catalog.type_of(catalog.models[panel_].cages.front()).forms.front();
  for (const CableType& cable : catalog.cables) {
    if (!is_fibre(cable.kind) || cable.legs > 1 || cable.head.form != connector_ ||
        cable.tail.form != connector_)
      continue;
    Family& own = families_.at(cable.kind == CableKind::mmf ? 0 : 1);
    const CableType*& slot = cable.trunk ? own.trunk : own.patch;
    if (slot == nullptr) slot = &cable;
  }
}

bool StructuredCabling::applies(const Link& link) const {
  if (connector_.empty() || link.gbps < 200) return false;
  const Device& a = design_->devices[link.a.device];
  const Device& z = design_->devices[link.z.device];
  return is_switch(a.role) && a.rack != z.rack && link.a.split <= 2 && link.z.split <= 2 &&
         design_->racks[a.rack].panel_u > 0 && design_->racks[z.rack].panel_u > 0;
}

bool StructuredCabling::takes(const Module& head, const Module& tail) const {
  const Family& own = family(head.fibre);
  return head.connector == connector_ && tail.connector == connector_ && own.patch != nullptr &&
         own.trunk != nullptr;
}

std::optional<Channel> StructuredCabling::plan(const Link& link, CableKind fibre) const {
  const Design& design = *design_;
  const Family& own = family(fibre);
  if (own.patch == nullptr || own.trunk == nullptr) return std::nullopt;
  // Which panel a link gets is not yet known, so each cable is cut for the farthest.
  const auto panel = [&](DeviceId device, bool lowest) {
    const RackId rack = design.devices[device].rack;
    return anchor_at(
        rack, design.racks[rack].height_u - (lowest ? design.racks[rack].panel_u - 1 : 0), 1);
  };
  return cut_channel(
      design.catalog, *own.patch, *own.trunk,
      {route(design, anchor_of(design, link.a.device), panel(link.a.device, false)),
       route(design, panel(link.a.device, true), panel(link.z.device, true)),
       route(design, anchor_of(design, link.z.device), panel(link.z.device, false))});
}

Plug StructuredCabling::next_port(RackId rack_id) {
  Design& design = *design_;
  const ModelId model_id = panel_;
  const DeviceModel& model = design.catalog.models[model_id];
  Filling& filling = fillings_[rack_id];
  if (!filling.panel || filling.used == model.cages.size()) {
    const Rack& rack = design.racks[rack_id];
    const int taken = ++filling.panels * model.height_u;
    if (taken > rack.panel_u)
      throw std::logic_error("a rack needs more panels than packing kept room for");
    filling.panel =
        design.devices.add({.name = fmt::format("{}-panel{}", slug_of(rack.name), filling.panels),
                            .model = model_id,
                            .part = model.part,
                            .rack = rack_id,
                            .u = rack.height_u + 1 - taken,
                            .role = Role::panel});
    filling.used = 0;
  }
  return {filling.panel, static_cast<std::uint16_t>(filling.used++)};
}

void StructuredCabling::build() {
  Design& design = *design_;
  const auto key = [&](const std::pair<LinkId, Channel>& entry) {
    const Link& link = design.links[entry.first];
    return std::tuple(design.devices[link.a.device].rack, design.devices[link.z.device].rack,
                      link.fabric, entry.second.parts[1]);
  };
  std::ranges::stable_sort(pending_, {}, key);
  CableId trunk;
  int leg = 0;
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    const auto& [id, channel] = pending_[i];
    const Plug near = next_port(std::get<0>(key(pending_[i])));
    const Plug far = next_port(std::get<1>(key(pending_[i])));
    // A trunk's plugs sit side by side on one panel at each end.
    const bool continues = i > 0 && key(pending_[i]) == key(pending_[i - 1]) && near.cage > 0 &&
                           far.cage > 0 && leg + 1 < design.type_of(design.cables[trunk]).links;
    leg = continues ? leg + 1 : 0;
    if (!continues)
      trunk = add_straight_cable(design, id, channel.parts[1], channel.routes[1], near, far);
    Link& link = design.links[id];
    link.cable =
        add_straight_cable(design, id, channel.parts[0], channel.routes[0], plug_of(link.a), near);
    design.segments.push_back({id, link.cable});
    design.segments.push_back({id, trunk, leg});
    design.segments.push_back({id, add_straight_cable(design, id, channel.parts[2],
                                                      channel.routes[2], plug_of(link.z), far)});
  }
  if (!std::ranges::is_sorted(design.segments, {}, &Segment::link))
    std::ranges::stable_sort(design.segments, {}, &Segment::link);
}

}  // namespace railwright
