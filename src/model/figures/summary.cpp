// Counts a design's totals and its fabrics' tiers.

#include "model/figures/summary.hpp"

#include <algorithm>
#include <map>

#include "model/cage_index.hpp"
#include "model/catalog/ratings.hpp"
#include "model/figures/site.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

struct SwitchUse {
  int down = 0;
  int up = 0;
  int peers = 0;
  Count host_gbps = 0;
  Count below_gbps = 0;  ///< From the switches of its own fabric.
  Count up_gbps = 0;
  Count peer_gbps = 0;
  bool has_arrays = false;
};

/// Of a switch's data cages.
struct SwitchPorts {
  Count count = 0;
  bool mixed_splits = false;
};

/// `splits` is 0 for an empty cage.
SwitchPorts ports_of(const Catalog& catalog, const DeviceModel& model,
                     std::span<const std::uint8_t> splits) {
  SwitchPorts ports;
  for (const Bank& bank : model.banks) {
    if (bank.use != Use::any && bank.use != Use::down && bank.use != Use::up) continue;
    const CageType& type = catalog.cage_types[bank.type];
    std::array<int, 9> cages{};
    for (const std::uint8_t split :
         splits.subspan(static_cast<std::size_t>(bank.first), static_cast<std::size_t>(bank.cages)))
      ++cages.at(split);
    int usual = type.modes.front().ports;
    int most = 0;
    for (int split = 1; split <= 8; ++split) {
      const int used = cages.at(static_cast<std::size_t>(split));
      const bool blocks = std::ranges::any_of(
          type.modes, [&](const Mode& m) { return m.ports == split && m.blocks_next; });
      ports.count += Count{split} * used;
      ports.mixed_splits = ports.mixed_splits || (used > 0 && most > 0);
      if (blocks) cages[0] -= used;
      if (!blocks && used > most) std::tie(usual, most) = std::pair(split, used);
    }
    ports.count += Count{usual} * cages[0];
  }
  return ports;
}

void add_switch(FabricFigures& fabric, const Device& device, const SwitchUse& use,
                SwitchPorts ports) {
  auto tier = std::ranges::find_if(fabric.tiers, [&](const TierFigures& t) {
    return t.tier == device.tier && t.model == device.model;
  });
  if (tier == fabric.tiers.end())
    tier = fabric.tiers.insert(tier, {device.role, device.model, device.tier});
  ++tier->count;
  tier->included += device.included_in ? 1 : 0;
  tier->links_down += use.down;
  tier->links_up += use.up;
  tier->peer_ports += use.peers;
  tier->down = std::max(tier->down, use.down);
  tier->up = std::max(tier->up, use.up);
  tier->ports += ports.count;
  tier->mixed_splits = tier->mixed_splits || ports.mixed_splits;
  fabric.depth = std::max(fabric.depth, device.tier);
  if (device.tier == 2 && use.up_gbps > 0)
    fabric.core_oversubscription =
        std::max(fabric.core_oversubscription.value_or(1), quotient(use.below_gbps, use.up_gbps));
  // In a pair, the peer links are the way out.
  const Count out_gbps = use.up_gbps > 0 ? use.up_gbps : use.peer_gbps;
  const double ratio = out_gbps > 0 ? std::max(quotient(use.host_gbps, out_gbps), 1.0) : 1;
  fabric.oversubscription = std::max(fabric.oversubscription, ratio);
  if (use.has_arrays)
    fabric.array_oversubscription = std::max(fabric.array_oversubscription.value_or(1), ratio);
}

void add_total(std::optional<double>& total, std::optional<double> each, Count count) {
  total =
      total && each ? std::optional(*total + (*each * static_cast<double>(count))) : std::nullopt;
}

void count_groups(const Design& design, Summary& summary) {
  PerRow<NodeGroup, GroupFigures> groups(design.groups);
  PerRow<ScaleUpDomain, Count> domain_gpus(design.domains);
  for (const Device& device : design.devices) {
    if (device.role != Role::node) continue;
    GroupFigures& group = groups[device.group];
    const Count gpus = design.catalog.models[device.model].platform.gpus;
    ++group.nodes;
    group.gpus += gpus;
    if (!device.domain || domain_gpus[device.domain] == 0) ++group.domains;
    group.domain_gpus =
        std::max(group.domain_gpus, device.domain ? domain_gpus[device.domain] += gpus : gpus);
  }
  for (const GroupId id : design.groups.ids()) {
    const NodeGroup& row = design.groups[id];
    const PlatformFacts& platform = design.platform_of(row);
    GroupFigures& group = summary.groups.emplace_back(groups[id]);
    group.name = row.name;
    group.platform = design.catalog.id_of(row.platform);
    if (const Network* network = design.network_of(row)) {
      group.protocol = network->protocol;
      group.own_fabric = !network->group.empty();
    }
    group.rails = static_cast<int>(row.rails.size());
    group.planes = row.planes;
    group.scale_up = platform.scale_up;
    group.scale_up_gb_s = platform.scale_up_gb_s;
    group.density = row.density;
    group.laid_out_nodes = std::max(row.laid_out_nodes, group.nodes);
    summary.nodes += group.nodes;
    summary.gpus += group.gpus;
    summary.laid_out_nodes += group.laid_out_nodes;
    add_total(summary.gpu_memory_gb, platform.gpu_memory_gb, group.gpus);
    add_total(summary.cpus, platform.cpus, group.nodes);
    add_total(summary.memory_gb, platform.memory_gb, group.nodes);
    add_total(summary.local_nvme_tb, platform.cache_tb, group.nodes);
  }
}

}  // namespace

Count unrated_devices(const Design& design) {
  return std::ranges::count_if(
      design.devices, [](const Device& device) { return device.found && device.max_power == 0; });
}

std::vector<Message> unknown_facts(const Design& design) {
  std::vector<Message> facts;
  const auto add = [&](MessagePattern<1> pattern, Count count, std::string_view noun) {
    if (count > 0) facts.emplace_back(pattern, as_count(count, noun));
  };
  add("racks, heat and weight leave out {unknown_racks} in an unknown rack",
      std::ranges::count(design.devices, RackId::unknown(), &Device::rack), "device");
  add("the bill leaves out {unknown_parts} of an unknown part",
      std::ranges::count(design.devices, PartId::unknown(), &Device::part), "device");
  add("the bill and the cables leave out {unknown_cables} with an unknown cable",
      std::ranges::count(design.links, CableId::unknown(), &Link::cable), "link");
  const auto devices_with = [&](const auto& test) {
    return std::ranges::count_if(design.devices, [&](const Device& device) {
      return device.found && test(device, design.catalog.models[device.model]);
    });
  };
  add("the GPUs are assumed, one for each compute port, in {unknown_nodes} of unknown hardware",
      devices_with([](const Device& device, const DeviceModel& model) {
        return model.unknown && device.role == Role::node;
      }),
      "node");
  add("elevations leave out {unknown_units} at an unknown height",
      devices_with([](const Device& device, const DeviceModel& model) {
        return device.rack && device.u == 0 && model.height_u > 0;
      }),
      "device");
  add("the cords of {imported_devices}, and the ports that no source shows, are unknown",
      devices_with([](const Device&, const DeviceModel&) { return true; }), "imported device");
  return facts;
}

Summary summarise(const Design& design) {
  const Id<Reference> reference = design.requirements.reference;
  Summary summary{
      .name = design.name,
      .reference = reference ? design.catalog.entries[design.catalog.references[reference].entry].id
                             : "none",
      .racks = static_cast<Count>(design.racks.size()),
      .links = static_cast<Count>(design.links.size()),
      .cables = static_cast<Count>(design.cables.size()),
      .unknown_cables = std::ranges::count(design.links, CableId::unknown(), &Link::cable),
      .omissions = design.rationale.unknown_ratings};
  for (const Message& fact : unknown_facts(design)) summary.omissions.push_back(fact.text());
  count_groups(design, summary);

  for (const Device& device : design.devices) {
    const bool is_node = device.role == Role::node;

    summary.cdus += device.role == Role::cdu ? 1 : 0;

    summary.switches += is_switch(device.role) ? 1 : 0;
    PowerFigure& kind = is_node || (device.included_in && device.role != Role::cdu)
                            ? summary.compute
                        : is_switch(device.role) || device.role == Role::ufm ? summary.network
                                                                             : summary.other;
    for (PowerFigure* figure : {&kind, &summary.total}) {
      figure->max += device.max_power;
      figure->typical += device.typical_power;
    }
  }
  const PerRow<Rack, Heat> heats = heat_by_rack(design);
  const PerRow<Rack, RackRole> roles = rack_roles(design);
  for (const RackId id : design.racks.ids()) {
    summary.compute_racks += roles[id] == RackRole::compute ? 1 : 0;
    const Heat& heat = heats[id];
    const std::optional<double> flow = summary.heat.coolant_l_min;
    summary.heat = {
        summary.heat.to_air + heat.to_air, summary.heat.to_liquid + heat.to_liquid,
        summary.heat.cfm + heat.cfm,
        flow && heat.coolant_l_min ? std::optional(*flow + *heat.coolant_l_min) : std::nullopt};
    summary.weight += design.racks[id].weight;
  }

  for (const BomLine& line : design.bom) {
    const Part& part = design.catalog.parts[line.part];
    if (part.module) summary.modules += line.installed;
    if (part.cable)
      summary.cable_mm.at(index_of(design.catalog.cables[part.cable].kind)) +=
          line.installed * part.length;
  }
  return summary;
}

std::vector<FabricFigures> count_fabrics(const Design& design) {
  std::vector<FabricFigures> fabrics;
  fabrics.reserve(all_fabrics.size());
  for (const Fabric fabric : all_fabrics)
    fabrics.push_back({fabric, design.carrier_of(fabric), design.protocol_of(fabric)});
  fabrics.front().planes = design.planes();
  fabrics.front().rails = design.rails();

  const CageIndex cages(design);
  std::vector<std::uint8_t> splits(cages.size());
  PerRow<Device, SwitchUse> uses(design.devices);
  for (const Link& link : design.links) {
    FabricFigures& fabric = fabrics[index_of(link.fabric)];
    const Role lower = design.devices[link.a.device].role;
    const Use use = design.cage_of(link.a).use;
    SwitchUse& upper = uses[link.z.device];
    splits[cages(link.a)] = link.a.split;
    splits[cages(link.z)] = link.z.split;
    if (design.joins_a_pair(link)) {
      for (SwitchUse* end : {&uses[link.a.device], &upper}) {
        ++end->peers;
        end->peer_gbps += link.gbps;
      }
      ++fabric.peer_links;
      continue;
    }
    upper.down += design.cage_of(link.z).use == Use::manager ? 0 : 1;
    if (use == Use::manager) {
      ++fabric.manager_links;
    } else if (link.kind != LinkKind::access) {
      ++uses[link.a.device].up;
      uses[link.a.device].up_gbps += link.gbps;
      if (design.devices[link.a.device].fabric == design.devices[link.z.device].fabric)
        upper.below_gbps += link.gbps;
    } else {
      ++fabric.endpoints;
      upper.host_gbps += link.gbps;
      upper.has_arrays = upper.has_arrays || (lower == Role::storage && use == Use::storage);
    }
  }
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (!is_switch(device.role)) continue;
    add_switch(fabrics[index_of(device.fabric)], device, uses[id],
               ports_of(design.catalog, design.model_of(id),
                        std::span(splits).subspan(cages(Plug{id, 0}))));
  }
  for (FabricFigures& fabric : fabrics) {
    // Among the leaves, border leaves of another model come after the main ones.
    std::ranges::stable_sort(fabric.tiers, {}, [&](const TierFigures& t) {
      return std::pair(t.tier,
                       design.catalog.id_of(t.model) != design.rationale.of(fabric.fabric).leaf);
    });
  }
  for (FabricFigures& fabric : fabrics) {
    const FabricFigures& carrier = fabrics[index_of(fabric.carrier)];
    fabric.depth = std::max(fabric.depth, carrier.depth);
    // With no leaves of its own, it has the carrier's ratio.
    if (fabric.tiers.empty()) fabric.oversubscription = carrier.oversubscription;
  }
  return fabrics;
}

}  // namespace railwright
