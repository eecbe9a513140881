// Adds GPU nodes, CDUs, servers, arrays and other hosts to the draft.
#include "design/equipment/hosts.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "design/sizing/racks.hpp"

namespace railwright {
namespace {

/// The nodes of a zone: one unit, unless that makes a very short or a very long row.
Count nodes_in_zone(Count unit, Count per_rack, Count max_racks) {
  constexpr Count fewest_racks = 6;
  const Count racks = ceil_div(unit, per_rack);
  if (racks > max_racks) return ceil_div(unit, ceil_div(racks, max_racks));
  return racks < fewest_racks
             ? unit * std::min(ceil_div(8 * per_rack, unit), max_racks * per_rack / unit)
             : unit;
}

void fill_rack_system(Draft& draft, RackPlan& rack, const std::function<void()>& add_tray) {
  const RackModel& system = draft.catalog.racks[rack.model];
  const std::string& name = rack.stem = fmt::format("gpu-rack{:03}", draft.node_racks.size() + 1);
  const FloorSpot spot{.zone = rack.zone, .racked = true};
  std::map<Category, int> counts;
  for (const RackModel::Contents& row : system.contents) {
    const ModelId model = draft.catalog.model(row.model);
    const Category category = draft.catalog.models[model].category;
    for (int i = 0; i < row.count; ++i) {
      const int number = ++counts[category];
      if (category == Category::node) {
        add_tray();
      } else if (category == Category::network_switch) {
        rack.devices.push_back(draft.add_switch(fmt::format("{}-oob-leaf{}", name, number), model,
                                                Role::leaf, spot, draft.spec.fabric(Fabric::oob),
                                                draft.network_of(Fabric::oob)));
      } else if (category == Category::pdu) {
        rack.devices.push_back(draft.add({}, model, Role::pdu, spot));
        draft.devices[rack.devices.back()].feed = (number - 1) % draft.spec.hall(rack.hall).feeds;
      } else {
        rack.devices.push_back(
            draft.add(fmt::format("{}-nvlink{}", name, number), model, Role::nvlink, spot));
      }
      draft.devices[rack.devices.back()].included_in = system.part;
    }
  }
}

/// The blocks of a group, in the order of its nodes. It has none without a compute fabric.
std::vector<LeafBlock> blocks_of(const Spec& spec, const std::vector<ComputeShape>& compute,
                                 std::size_t group) {
  std::vector<LeafBlock> blocks;
  if (const std::optional<std::size_t> fabric = spec.groups[group].fabric)
    std::ranges::copy_if(compute[*fabric].blocks, std::back_inserter(blocks),
                         [&](const LeafBlock& block) { return block.group == group; });
  return blocks;
}

/// The zone of each node rack. A group starts a zone in each of its halls, unless all its racks
/// there fit into the last one.
std::vector<Zone> zones_of_racks(Draft& draft, const std::vector<ComputeShape>& compute) {
  const Count short_row = std::min<Count>(12, draft.max_racks_in_zone);
  std::vector<Zone> zones;
  for (std::size_t i = 0; i < draft.spec.groups.size(); ++i) {
    const GroupSpec& group = draft.spec.groups[i];
    const std::vector<LeafBlock> blocks = blocks_of(draft.spec, compute, i);
    const bool is_large = draft.spec.site.second_edition &&
                          std::cmp_greater(group.nodes / group.density.nodes, many_node_racks);
    for (const auto& [hall, nodes, per_rack] : group.shares()) {
      const auto own = std::ranges::find(blocks, hall, &LeafBlock::hall);
      const Count unit =
          blocks.empty() ? per_rack : (own != blocks.end() ? *own : blocks.front()).nodes_per_unit;
      const Count most = draft.max_racks_in_zone * per_rack;
      const Count per_zone = is_large && unit <= most
                                 ? most / unit * unit
                                 : nodes_in_zone(unit, per_rack, draft.max_racks_in_zone);
      int& count = draft.node_zones[hall];
      const Zone next = first_zone_of(hall) + count;
      const bool joins =
          count > 0 && std::ranges::count(zones, next - 1) + ceil_div(nodes, per_rack) <= short_row;
      for (Count first = 0; first < nodes; first += per_rack)
        zones.push_back(joins ? next - 1 : next + static_cast<Zone>(first / per_zone));
      if (!joins) count += static_cast<int>(ceil_div(nodes, per_zone));
    }
  }
  for (Zone& zone : zones)
    zone += zone % zones_in_hall < ceil_div(draft.node_zones[hall_of(zone)], 2)
                ? 0
                : after_central_zones;
  return zones;
}

void add_group_nodes(Draft& draft, std::size_t index, const std::vector<LeafBlock>& blocks,
                     const std::vector<Zone>& zones) {
  const GroupSpec& group = draft.spec.groups[index];
  const RackModelId system = draft.catalog.models[group.platform].platform.rack;
  const std::string stem = node_name_stem(group.name);
  draft.starts.push_back({draft.hosts.size(), draft.node_racks.size()});
  UnitId unit;
  Count added = 0;
  const std::vector<HallShare> shares = group.shares();
  auto share = shares.begin();
  Count end_of_share = share->nodes;
  while (added < group.nodes) {
    if (added == end_of_share) end_of_share += (++share)->nodes;
    RackPlan rack{.zone = zones[draft.node_racks.size()],
                  .model = system ? system : draft.spec.hall(share->hall).rack,
                  .holds_nodes = true,
                  .hall = share->hall};
    const DomainId domain =
        system ? draft.domains.add({static_cast<int>(draft.domains.size()), GroupId(index)})
               : DomainId();
    const auto add_node = [&] {
      for (const LeafBlock& block : blocks) {
        const Count place = added - block.first_node;
        if (place >= 0 && place < block.nodes && place % block.nodes_per_unit == 0)
          unit = draft.units.add({static_cast<int>(draft.units.size()), GroupId(index)});
      }
      const DeviceId id = draft.add(fmt::format("{}{:04}", stem, ++added), group.platform,
                                    Role::node, {.zone = rack.zone, .racked = true});
      Device& node = draft.devices[id];
      std::tie(node.group, node.unit, node.domain) = std::tuple(GroupId(index), unit, domain);
      draft.hosts.push_back(id);
      draft.rack_of_node.push_back(draft.node_racks.size());
      rack.devices.push_back(id);
    };
    const Count end = std::min<Count>(added + share->nodes_per_rack, end_of_share);
    if (system) fill_rack_system(draft, rack, add_node);
    while (added < end) add_node();
    draft.node_racks.push_back(std::move(rack));
  }
}

std::span<RackPlan> racks_of(Draft& draft, std::size_t group) {
  const std::size_t end =
      group + 1 < draft.starts.size() ? draft.starts[group + 1].rack : draft.node_racks.size();
  return std::span(draft.node_racks).first(end).subspan(draft.starts[group].rack);
}

}  // namespace

void add_nodes(Draft& draft, const std::vector<ComputeShape>& compute) {
  const std::vector<Zone> zones = zones_of_racks(draft, compute);
  for (std::size_t group = 0; group < draft.spec.groups.size(); ++group)
    add_group_nodes(draft, group, blocks_of(draft.spec, compute, group), zones);
}

void power_node_racks(Draft& draft) {
  for (std::size_t index = 0; index < draft.spec.groups.size(); ++index) {
    const GroupSpec& group = draft.spec.groups[index];
    const DeviceModel& node = draft.catalog.models[group.platform];
    if (node.platform.rack) continue;
    const std::span<RackPlan> racks = racks_of(draft, index);
    for (const HallShare& share : group.shares()) {
      const SiteSpec& site = draft.spec.hall(share.hall);
      // The racks of a floor table get their PDUs when their contents are known.
      if (site.floor.table) continue;
      // A part-filled rack gets the PDUs of a full one, so that filling it later changes nothing.
      RackLoad load =
          load_of(draft.catalog, site, group.platform, site.feeds) * share.nodes_per_rack;
      for (const DeviceId id : std::ranges::find(racks, share.hall, &RackPlan::hall)->devices) {
        const Device& device = draft.devices[id];
        if (device.role == Role::leaf)
          load = load + load_of(draft.catalog, site, device.model, site.feeds);
      }
      const RackFit fit = fit_in_rack(draft.catalog, site, load, site.feeds, node.current);
      for (RackPlan& rack : racks) {
        if (rack.hall != share.hall) continue;
        rack.panel_u = fit.panel_u;
        draft.add_pdus(rack, fit.pdus, site.feeds);
      }
    }
  }
}

RackPlan add_cdu_rack(Draft& draft, std::string name, Zone zone) {
  const ModelId model = draft.spec.hall(hall_of(zone)).cdu;
  const RackModelId cabinet = draft.catalog.models[model].cdu.cabinet;
  const DeviceId id = draft.add(std::move(name), model, Role::cdu, {.zone = zone, .racked = true});
  draft.devices[id].included_in = draft.catalog.racks[cabinet].part;
  return {.zone = zone, .model = cabinet, .devices = {id}, .hall = hall_of(zone)};
}

void add_cdus(Draft& draft) {
  const Catalog& catalog = draft.catalog;
  // Each rack with its heat, hall by hall.
  std::vector<std::pair<RackPlan*, double>> liquid;
  for (std::size_t index = 0; index < draft.spec.groups.size(); ++index) {
    const GroupSpec& group = draft.spec.groups[index];
    const DeviceModel& node = catalog.models[group.platform];
    if (!node.liquid) continue;
    const std::vector<HallShare> shares = group.shares();
    for (RackPlan& rack : racks_of(draft, index)) {
      const int nodes = std::ranges::find(shares, rack.hall, &HallShare::hall)->nodes_per_rack;
      const Milliwatts draw = node.platform.rack ? catalog.racks[node.platform.rack].rating
                                                 : node.max_power.value_or(0) * nodes;
      liquid.emplace_back(&rack, static_cast<double>(draw) * node.platform.liquid_share);
    }
  }
  std::ranges::stable_sort(liquid, {}, [](const auto& rack) { return rack.first->hall; });
  Count racks = 0;
  double heat = 0;
  for (const auto& [rack, own] : liquid) {
    const ModelId model = draft.spec.hall(rack->hall).cdu;
    const CduFacts& cdu = catalog.models[model].cdu;
    if (own > static_cast<double>(cdu.capacity)) {
      refuse(Code::cooling_mismatch,
             Message("{model} removes {capacity_kw}, less than one rack gives off",
                     catalog.id_of(model), as_kilowatts(cdu.capacity)),
             "Choose a larger site.cdu.", "site.cdu");
    }
    const bool is_near =
        !draft.cdu_racks.empty() &&
        (draft.spec.site.second_edition ? draft.cdu_racks.back().hall == rack->hall
                                        : draft.cdu_racks.back().zone == rack->zone);
    if (!is_near || racks == cdu.racks || heat + own > static_cast<double>(cdu.capacity)) {
      draft.cdu_racks.push_back(
          add_cdu_rack(draft, fmt::format("cdu{:03}", draft.cdu_racks.size() + 1), rack->zone));
      racks = 0;
      heat = 0;
    }
    rack->cdu = draft.cdu_racks.back().devices.front();
    ++racks;
    heat += own;
  }
}

void add_central_hosts(Draft& draft, const std::vector<HostGroup>& arrays) {
  for (const HostRun& run : hosts_of(draft.spec, arrays)) {
    for (Count i = 1; i <= run.count && run.role != Role::node; ++i) {
      draft.hosts.push_back(
          draft.add(is_customers(run.role)
                        ? run.name
                        : fmt::format("{}{}{:02}", run.name, run.role == Role::equipment ? "-" : "",
                                      run.before + i),
                    run.model, run.role, draft.central(run.hall, run.model)));
    }
  }
}

}  // namespace railwright
