// Counts the fibre frames, and fills them with the panels of the trunks between buildings.

#include "design/cabling/campus_trunks.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "design/cabling/media.hpp"
#include "design/cabling/routes.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// The catalog's panels for straight fibre.
std::vector<ModelId> patch_panels(const Catalog& catalog) {
  std::vector<ModelId> panels;
  for (const ModelId id : catalog.models.ids()) {
    const DeviceModel& model = catalog.models[id];
    if (model.category == Category::panel && !model.shuffle && !model.cages.empty())
      panels.push_back(id);
  }
  return panels;
}

/// Each has a unit under it for a cable manager. Its ends are its ports, and one trunk for twelve.
int panels_in_frame(const Catalog& catalog, int height_u, int cable_ends) {
  int most = max_rack_u;
  for (const ModelId id : patch_panels(catalog)) {
    const DeviceModel& panel = catalog.models[id];
    const auto ports = static_cast<int>(panel.cages.size());
    most = std::min({most, height_u / (panel.height_u + 1), cable_ends / (ports + (ports / 12))});
  }
  return std::max(most, 1);
}

}  // namespace

FibreFrames frames_needed(const Design& design, const Spec& spec) {
  FibreFrames frames(spec.halls.size());
  if (spec.routes.empty()) return frames;
  std::map<std::pair<int, int>, Count> links;
  for (const Link& link : design.links) {
    if (link.kind == LinkKind::access || !design.joins_buildings(link)) continue;
    const int a = design.hall_index(link.a.device);
    const int z = design.hall_index(link.z.device);
    ++links[{a, z}];
    ++links[{z, a}];
  }
  const std::vector<ModelId> kinds = patch_panels(design.catalog);
  Count ports = std::numeric_limits<int>::max();
  for (const ModelId id : kinds)
    ports = std::min(ports, std::ssize(design.catalog.models[id].cages));
  std::vector<Count> panels(spec.halls.size());
  // Each kind of connector may leave a panel part-filled.
  for (const auto& [halls, count] : links)
    panels[halls.first] += (count / ports) + std::min(count, std::ssize(kinds));
  for (std::size_t hall = 0; hall < frames.size(); ++hall) {
    const SiteSpec& site = spec.halls[hall];
    int height_u = std::min(site.rack_u, design.catalog.racks[site.rack].height_u);
    for (const FloorPosition& position : design.halls[HallId(hall)].floor)
      height_u = std::min(height_u, position.height_u.value_or(height_u));
    frames[hall].resize(
        ceil_div(panels[hall], panels_in_frame(design.catalog, height_u, site.cable_ends)));
  }
  return frames;
}

CampusTrunks::CampusTrunks(Design& design, const Spec& spec, FibreFrames frames)
    : design_(design),
      spec_(spec),
      frames_(std::move(frames)),
      reaches_(frames_.size()),
      fillings_(frames_.size()) {
  const Catalog& catalog = design.catalog;
  for (const ModelId id : patch_panels(catalog))
    families_.try_emplace(catalog.type_of(catalog.models[id].cages.front()).forms.front(),
                          Family{.panel = id});
  for (const CableType& cable : catalog.cables) {
    const auto family = families_.find(cable.head.form);
    if (family == families_.end() || cable.kind != CableKind::smf || cable.legs > 1 ||
        cable.tail.form != cable.head.form)
      continue;
    const std::size_t ports = catalog.models[family->second.panel].cages.size();
    const CableType*& slot = cable.trunk ? family->second.trunk : family->second.patch;
    if (slot == nullptr && ports % static_cast<std::size_t>(cable.links) == 0) slot = &cable;
  }
  std::erase_if(families_, [](const auto& own) {
    return own.second.patch == nullptr || own.second.trunk == nullptr;
  });
  for (std::size_t hall = 0; hall < frames_.size(); ++hall) {
    for (const Rack& frame : frames_[hall])
      reaches_[hall] = std::max(reaches_[hall], way_to_exit(design.halls[HallId(hall)], frame));
  }
}

bool CampusTrunks::takes(const Module& head, const Module& tail) const {
  return head.fibre == CableKind::smf && head.connector == tail.connector &&
         families_.contains(head.connector);
}

std::optional<Channel> CampusTrunks::plan(const Link& link, const Module& optics) const {
  const Family& family = families_.at(optics.connector);
  // From the exit to the foot of the farthest frame, and the width and depth of a rack.
  const auto to_frame = [&](DeviceId device) {
    const int hall = design_.hall_index(device);
    return Count{reaches_[hall]} + design_.halls[HallId(hall)].tray_height + (Count{3} * metre);
  };
  const auto patch = [&](DeviceId device) {
    const RackId rack = design_.devices[device].rack;
    const Hall& hall = design_.hall_of(rack);
    return with_slack(design_,
                      hall.tray_height + way_to_exit(hall, design_.racks[rack]) + to_frame(device));
  };
  const Count between =
      design_.routes.distance(design_.hall_index(link.a.device), design_.hall_index(link.z.device))
          .value_or(0);
  return cut_channel(
      design_.catalog, *family.patch, *family.trunk,
      {patch(link.a.device),
       with_slack(design_, to_frame(link.a.device) + between + to_frame(link.z.device)),
       patch(link.z.device)});
}

DeviceId CampusTrunks::add_panel(int hall, ModelId model) {
  Filling& filling = fillings_[hall];
  if (!filling.rack ||
      filling.panels == panels_in_frame(design_.catalog, design_.racks[filling.rack].height_u,
                                        spec_.hall(hall).cable_ends)) {
    filling.rack = design_.racks.add(frames_[hall].at(filling.frames++));
    filling.panels = 0;
  }
  const Rack& frame = design_.racks[filling.rack];
  const int pitch = frame.height_u / panels_in_frame(design_.catalog, frame.height_u,
                                                     std::numeric_limits<int>::max());
  const DeviceModel& panel = design_.catalog.models[model];
  const int u = frame.height_u + 1 - panel.height_u - (filling.panels++ * pitch);
  return design_.devices.add(
      {.name = fmt::format("{}-panel{}", slug_of(frame.name), filling.panels),
       .model = model,
       .part = panel.part,
       .rack = filling.rack,
       .u = u,
       .role = Role::panel});
}

CableId CampusTrunks::add_cable(LinkId link, const CableType& family, const Plug& head,
                                const Plug& tail) {
  const Millimetres routed = route(design_, head.device, tail.device);
  const PartId part = cut(design_.catalog, family, routed);
  if (!part) throw std::logic_error("a cable between buildings is longer than was planned");
  return add_straight_cable(design_, link, part, routed, head, tail);
}

void CampusTrunks::build(Diagnostics& diagnostics) {
  if (pending_.empty()) return;
  // By the two halls and the connector.
  std::map<std::tuple<int, int, std::string_view>, std::vector<LinkId>> runs;
  for (const auto& [id, channel] : pending_) {
    const int a = design_.hall_index(design_.links[id].a.device);
    const int z = design_.hall_index(design_.links[id].z.device);
    const CableType& trunk = design_.catalog.cables[design_.catalog.parts[channel.parts[1]].cable];
    runs[{std::min(a, z), std::max(a, z), trunk.head.form}].push_back(id);
  }
  for (auto& [key, links] : runs) {
    const auto& [low, high, connector] = key;
    const Family& family = families_.at(std::string(connector));
    const std::size_t ports = design_.catalog.models[family.panel].cages.size();
    std::ranges::sort(links);
    std::array<Plug, 2> at;
    CableId trunk;
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (i % ports == 0)
        at = {Plug{add_panel(low, family.panel)}, Plug{add_panel(high, family.panel)}};
      at[0].cage = at[1].cage = static_cast<std::uint16_t>(i % ports);
      const int leg = static_cast<int>(i % static_cast<std::size_t>(family.trunk->links));
      if (leg == 0) trunk = add_cable(links[i], *family.trunk, at[0], at[1]);
      Link& link = design_.links[links[i]];
      const std::size_t near = design_.hall_index(link.a.device) == low ? 0 : 1;
      link.cable = add_cable(links[i], *family.patch, plug_of(link.a), at.at(near));
      design_.segments.push_back({links[i], link.cable});
      design_.segments.push_back({links[i], trunk, leg});
      design_.segments.push_back(
          {links[i], add_cable(links[i], *family.patch, plug_of(link.z), at.at(1 - near))});
    }
  }
  for (std::size_t hall = 0; hall < frames_.size(); ++hall) {
    const Count outside =
        std::ranges::count(std::span(frames_[hall]).first(fillings_[hall].frames), no_index,
                           [](const Rack& frame) { return frame.tile.position; });
    if (outside == 0) continue;
    diagnostics.add(
        {Code::frames_outside,
         Message("hall {hall} has no positions left for {frames}, so they are planned in a room "
                 "behind its last row",
                 spec_.halls[hall].name, as_count(outside, "fibre frame")),
         "Find such a room, give the hall more rows, or taper with core_oversubscription.",
         spec_.halls[hall].keys + "rows"});
  }
}

}  // namespace railwright
