// Groups devices and links into the blocks that are drawn.

#include "emit/drawings/topology.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "model/network_index.hpp"
#include "model/slots.hpp"
#include "support/disjoint_sets.hpp"

namespace railwright {
namespace {

void find_positions(Topology& topology, DisjointSets& blocks) {
  const Design& design = topology.design;
  const NetworkIndex index(design);
  for (const Link& link : design.links) {
    const Role role = design.devices[link.a.device].role;
    SwitchPosition& upper = topology.positions[link.z.device];
    upper.plane = static_cast<unsigned char>(link.plane);
    if (link.kind == LinkKind::peer) {
      (design.is_side_uplink(link) ? topology.side_uplinks
                                   : topology.peer_links.at(index_of(link.fabric)))
          .add(link.gbps);
      continue;
    }
    if (link.kind == LinkKind::uplink) {
      SwitchPosition& lower = topology.positions[link.a.device];
      ++lower.up;
      lower.slowest_up_gbps = std::min<int>(lower.slowest_up_gbps, link.gbps);
      lower.fastest_up_gbps = std::max<int>(lower.fastest_up_gbps, link.gbps);
      lower.plane = upper.plane;
      lower.above = link.z.device;

    } else if (role == Role::node) {
      upper.serves_nodes = true;
      if (link.fabric == Fabric::compute) {
        blocks.unite(link.a.device.index(), link.z.device.index());
        topology.node_links.at(static_cast<std::size_t>(upper.plane) % max_planes).add(link.gbps);
        upper.rails.set(static_cast<std::size_t>(link.rail) % max_rails);
      }
    }
    // A leaf's other hosts are on no rail.
    if (link.kind == LinkKind::access && link.rail == no_index &&
        design.devices[link.z.device].fabric == Fabric::compute) {
      upper.down += role == Role::ufm ? 0 : 1;
      continue;
    }
    upper.rail = upper.down++ == 0 || upper.rail == link.rail ? link.rail : no_index;
  }
  for (const DeviceId id : design.devices.ids()) {
    const Role role = design.devices[id].role;
    if (role != Role::spine && role != Role::core) continue;
    SwitchPosition& position = topology.positions[id];
    position.group = (role == Role::spine ? index.pod_of(id) : index.subnet_of(id)).index();
    topology.groups[{role, position.group}].push_back(id);
  }
}

void find_blocks(Topology& topology, DisjointSets& sets) {
  const Design& design = topology.design;
  std::map<std::uint32_t, std::size_t> places;
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role != Role::node) continue;
    const auto [place, fresh] = places.emplace(sets.find(id.index()), topology.blocks.size());
    if (fresh) topology.blocks.push_back({.first = id});
    NodeBlock& block = topology.blocks[place->second];
    ++block.nodes;
    block.last = id;
  }
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role != Role::leaf) continue;
    if (const auto place = places.find(sets.find(id.index())); place != places.end())
      topology.blocks[place->second].leaves.push_back(id);
    else if (design.devices[id].fabric == Fabric::compute && !design.devices[id].unit)
      topology.other_leaves.push_back(id);
  }
}

/// Returns the pool of each leaf.
PerRow<Device, std::uint32_t> find_pools(Topology& topology) {
  const Design& design = topology.design;
  PerRow<Device, std::uint32_t> pool_of(design.devices);
  std::map<std::tuple<Fabric, ModelId, bool>, std::uint32_t> known;
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role != Role::leaf) continue;
    std::vector<LeafPool>& pools = topology.pools.at(index_of(device.fabric));
    const bool apart = device.fabric == Fabric::oob ? static_cast<bool>(device.included_in)
                                                    : topology.positions[id].serves_nodes;
    const auto [pool, fresh] = known.emplace(std::tuple(device.fabric, device.model, apart),
                                             static_cast<std::uint32_t>(pools.size()));
    if (fresh) pools.emplace_back();
    pools[pool->second].leaves.push_back(id);
    pool_of[id] = pool->second;
  }
  return pool_of;
}

void find_attachments(Topology& topology, const PerRow<Device, std::uint32_t>& pool_of) {
  const Design& design = topology.design;
  PerRow<Device, std::array<bool, 4>> seen(design.devices);
  for (const Link& link : design.links) {
    if (link.kind != LinkKind::access) continue;
    const std::size_t fabric = index_of(link.fabric);
    const Role role = design.devices[link.a.device].role;
    Attachment& attachment = topology.attachments.at(fabric)[is_switch(role) ? Role::leaf : role];
    if (!attachment.first) {
      attachment.first = link.a.device;
      attachment.pools.resize(topology.pools_of(link.fabric).size());
    }
    if (!std::exchange(seen[link.a.device].at(fabric), true)) ++attachment.devices;
    attachment.links.add(link.gbps);
    if (role == Role::node)
      topology.group_gbps[design.devices[link.a.device].group].at(fabric) += link.gbps;
    const Device& leaf = design.devices[link.z.device];
    if (leaf.tier == 1 && leaf.fabric == topology.leaves_of(link.fabric))
      attachment.pools[pool_of[link.z.device]] = true;
  }
}

}  // namespace

void LinkTally::add(int speed, Count more) {
  slowest = links == 0 ? speed : std::min(slowest, speed);
  fastest = std::max(fastest, speed);
  links += more;
  gbps += more * speed;
}

std::string LinkTally::text() const {
  return slowest == fastest ? fmt::format("{} × {}G", number_text(links), fastest)
                            : fmt::format("{} × {}–{}G", number_text(links), slowest, fastest);
}

Topology::Topology(const Design& source)
    : design(source), positions(source.devices), group_gbps(source.groups) {
  DisjointSets node_blocks(source.devices.size());
  find_positions(*this, node_blocks);
  find_blocks(*this, node_blocks);
  find_attachments(*this, find_pools(*this));
}

Fabric Topology::leaves_of(Fabric fabric) const {
  return pools.at(index_of(fabric)).empty() ? design.carrier_of(fabric) : fabric;
}

std::string count_text(Count number, Role role) {
  constexpr std::array<std::string_view, 15> names{
      "GPU node",    "leaf",     "spine",        "core",        "UFM",
      "server",      "array",    "other device", "PDU",         "NVLink tray",
      "edge router", "home NFS", "CDU",          "patch panel", "cable manager"};
  const std::string_view one = names.at(index_of(role));
  return count_text(number, one, role == Role::leaf ? "leaves" : role == Role::nfs ? one : "");
}

std::string host_count_text(Count number, Role role) {
  return role == Role::leaf ? count_text(number, "switch", "switches") : count_text(number, role);
}

}  // namespace railwright
