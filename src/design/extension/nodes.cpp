// Adds GPU nodes to a cluster, with the rack systems that hold them and the CDUs that cool them.

#include <algorithm>

#include <fmt/format.h>

#include "design/equipment/draft.hpp"
#include "design/extension/worksite.hpp"
#include "model/figures/heat.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// The network of the leaves that come in a rack system, which is added if the cluster has none.
NetworkId management_network(Design& design) {
  for (const NetworkId id : design.networks.ids()) {
    if (design.networks[id].carries(Fabric::oob)) return id;
  }
  return design.networks.add({name_of(Fabric::oob), Protocol::ethernet, {Fabric::oob}});
}

/// Its contents hang from the top, in their order. `next_node` gives each tray.
void add_rack_system(Worksite& site, GroupId group, const std::function<Device()>& next_node,
                     std::vector<DeviceId>& nodes) {
  Design& design = site.design;
  const Catalog& catalog = design.catalog;
  const SiteSpec& hall = site.spec.hall(site.hall);
  const RackModelId model = design.platform_of(design.groups[group]).rack;
  const RackId rack = site.racks.add_system(model, "gpu-rack", {});
  const std::string stem = slug_of(design.racks[rack].name);
  const DomainId domain = design.domains.add({next_number(design.domains), group});
  std::map<Category, int> counts;
  int top = design.racks[rack].height_u + 1;
  for (const RackModel::Contents& row : catalog.racks[model].contents) {
    const ModelId own = catalog.model(row.model);
    const Category category = catalog.models[own].category;
    for (int i = 0; i < row.count; ++i) {
      const int count = ++counts[category];
      Device device;
      if (category == Category::node) {
        (device = next_node()).domain = domain;
      } else if (category == Category::network_switch) {
        device = device_for(catalog, hall, own, Role::leaf);
        device.name = site.names.like(fmt::format("{}-oob-leaf{}", stem, count));
        std::tie(device.fabric, device.tier, device.network, device.system) =
            std::tuple(Fabric::oob, 1, management_network(design), system_for(catalog, own, {}));
      } else if (category == Category::pdu) {
        device = device_for(catalog, hall, own, Role::pdu);
        device.feed = (count - 1) % hall.feeds;
        device.name = site.names.like(pdu_name(stem, device.feed, ((count - 1) / hall.feeds) + 1));
      } else {
        device = device_for(catalog, hall, own, Role::nvlink);
        device.name = site.names.like(fmt::format("{}-nvlink{}", stem, count));
      }
      top -= catalog.models[own].height_u;
      std::tie(device.rack, device.u, device.included_in) =
          std::tuple(rack, top, catalog.racks[model].part);
      const DeviceId id = design.devices.add(std::move(device));
      if (category == Category::node) nodes.push_back(id);
    }
  }
}

/// Puts each new rack on a CDU of its hall that has room. The hall's last idle one stays its spare.
void cool_new_racks(Worksite& site, const std::vector<DeviceId>& nodes, int per_rack) {
  struct Duty {
    int racks = 0;
    Milliwatts heat = 0;
  };
  Design& design = site.design;
  const SiteSpec& hall = site.spec.hall(site.hall);
  const DeviceModel& node = design.model_of(nodes.front());
  const Milliwatts draw = node.platform.rack ? design.catalog.racks[node.platform.rack].rating
                                             : node.max_power.value_or(0) * per_rack;
  const Milliwatts heat = ceil_of(static_cast<double>(draw) * node.platform.liquid_share);
  std::map<DeviceId, Duty> duties;
  const PerRow<Rack, Heat> heats = heat_by_rack(design);
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role == Role::cdu && design.hall_index(id) == site.hall) duties[id];
  }
  for (const RackId id : design.racks.ids()) {
    if (const auto duty = duties.find(design.racks[id].cdu); duty != duties.end())
      duty->second = {duty->second.racks + 1, duty->second.heat + heats[id].to_liquid};
  }
  const auto add_cdu = [&](const std::string& name, RackId near) {
    const RackModelId cabinet = design.catalog.models[hall.cdu].cdu.cabinet;
    Device cdu = device_for(design.catalog, hall, hall.cdu, Role::cdu);
    cdu.name = name;
    cdu.rack = site.racks.add_system(cabinet, "cdu-rack", near);
    cdu.u = design.racks[cdu.rack].height_u + 1 - design.catalog.models[hall.cdu].height_u;
    cdu.included_in = design.catalog.racks[cabinet].part;
    return duties.try_emplace(design.devices.add(std::move(cdu))).first;
  };
  for (const DeviceId id : nodes) {
    const RackId rack = design.devices[id].rack;
    if (design.racks[rack].cdu) continue;
    auto duty = std::ranges::find_if(duties, [&](const auto& own) {
      const CduFacts& cdu = design.model_of(own.first).cdu;
      return own.second.racks > 0 && own.second.racks < cdu.racks &&
             own.second.heat + heat <= cdu.capacity;
    });
    if (duty == duties.end()) duty = add_cdu(site.names.numbered("cdu", 3), rack);
    duty->second = {duty->second.racks + 1, duty->second.heat + heat};
    design.racks[rack].cdu = duty->first;
  }
  while (std::ranges::count(duties | std::views::values, 0, &Duty::racks) < hall.spare_cdus)
    add_cdu(site.names.numbered("cdu-spare", 2), design.devices[nodes.front()].rack);
}

}  // namespace

std::vector<DeviceId> add_nodes_in_place(Worksite& site, GroupId group, Count count, int per_rack) {
  Design& design = site.design;
  const NodeGroup& own = design.groups[group];
  std::string last;
  for (const Device& device : design.devices) {
    if (device.group == group && !device.found) last = device.name;
  }
  const std::string stem = node_name_stem(own.name);
  const auto next_node = [&] {
    Device node = device_for(design.catalog, site.spec.hall(site.hall), own.platform, Role::node);
    node.name = last.empty() ? site.names.numbered(stem, 4) : site.names.after(last);
    node.group = group;
    return node;
  };
  std::vector<DeviceId> nodes;
  while (std::ssize(nodes) < count) {
    if (design.platform_of(own).rack) {
      add_rack_system(site, group, next_node, nodes);
    } else {
      nodes.push_back(site.racks.add_node(next_node(), per_rack));
    }
  }
  if (design.catalog.models[own.platform].liquid) cool_new_racks(site, nodes, per_rack);
  return nodes;
}

}  // namespace railwright
