// Striping: how the uplinks of one tier are spread over the next.
//
// A switch with U uplinks under S switches gives each of them U / S links. The U mod S left over go
// one each to consecutive switches, and each lower switch starts where the last one stopped, so
// that the upper ones fill evenly.
//
// With three tiers the spines form groups. A leaf is striped over one group, and the i-th spines of
// all groups over the i-th set of cores. Any two leaves then meet within two steps up, by as many
// paths as the tree has.

#include "design/wiring/striping.hpp"

#include <algorithm>
#include <map>

#include "design/sizing/collapse.hpp"

namespace railwright {

namespace {

LinkEnd end_at(DeviceId device, const SwitchPort& port) {
  return {device, static_cast<std::uint16_t>(port.cage), static_cast<std::uint8_t>(port.port),
          static_cast<std::uint8_t>(port.mode.ports)};
}

/// Joins one switch to every switch of `upper` with equal numbers of links. The links left over go
/// one each to the switches from `first_extra` on, wrapping round.
void stripe(Design& design, const PlannedSwitch& lower, std::span<PlannedSwitch> upper,
            const Side& upper_side, Count first_extra, Link link) {
  const Count count = std::ssize(upper);
  const Count each = lower.ports.uplinks() / count;
  const Count extra = lower.ports.uplinks() % count;
  link.gbps = static_cast<std::uint16_t>(upper_side.mode.gbps);
  link.rail = static_cast<std::int16_t>(lower.rail);
  link.kind = LinkKind::uplink;
  int uplink = 0;
  first_extra %= count;
  for (Count i = 0; i < count; ++i) {
    PlannedSwitch& target = upper[static_cast<std::size_t>(i)];
    const bool gets_extra = i - first_extra + (i < first_extra ? count : 0) < extra;
    for (Count parallel = each + (gets_extra ? 1 : 0); parallel > 0; --parallel) {
      link.a = end_at(lower.id, lower.ports.uplink(uplink++));
      link.z = end_at(target.id, target.ports.take(upper_side));
      design.links.add(link);
    }
  }
}

/// Gives a leaf that has fewer uplinks than there are spines one to each of some, starting at
/// `first`. They stand in different racks while such spines have ports.
void link_apart(Design& design, const PlannedSwitch& leaf, std::span<PlannedSwitch> spines,
                const Side& side, Count first, Link link) {
  link.gbps = static_cast<std::uint16_t>(side.mode.gbps);
  link.kind = LinkKind::uplink;
  std::vector<DeviceId> taken;
  for (int uplink = 0; uplink < leaf.ports.uplinks(); ++uplink) {
    const Count start = first + (uplink * std::ssize(spines) / leaf.ports.uplinks());
    const auto spine_at = [&](Count step) -> PlannedSwitch& {
      return spines[static_cast<std::size_t>((start + step) % std::ssize(spines))];
    };
    PlannedSwitch& target = spine_at(
        std::ranges::min(std::views::iota(Count{0}, std::ssize(spines)), {}, [&](Count step) {
          const PlannedSwitch& spine = spine_at(step);
          return std::tuple(
              !spine.ports.peek(side), std::ranges::count(taken, spine.id),
              std::ranges::count(taken, design.devices[spine.id].rack,
                                 [&](DeviceId id) { return design.devices[id].rack; }));
        }));
    taken.push_back(target.id);
    link.a = end_at(leaf.id, leaf.ports.uplink(uplink));
    link.z = end_at(target.id, target.ports.take(side));
    design.links.add(link);
  }
}

void link_peers(Design& design, const NetworkPlan& network) {
  design.networks[network.id].peer_links = true;
  Link link = link_on(network);
  link.kind = LinkKind::peer;
  link.gbps = static_cast<std::uint16_t>(network.peer.mode.gbps);
  link.rail = static_cast<std::int16_t>(network.rail);
  for (int i = 0; i < network.leaves[0].ports.uplinks(); ++i) {
    link.a = end_at(network.leaves[0].id, network.leaves[0].ports.uplink(i));
    link.z = end_at(network.leaves[1].id, network.leaves[1].ports.uplink(i));
    design.links.add(link);
  }
}

/// Hangs leaves from a network that has no spines.
void link_beside(Design& design, NetworkPlan& network, std::span<const PlannedSwitch> guests,
                 const Side& side, Fabric fabric) {
  if (!guests.empty()) design.networks[network.id].peer_links = true;
  Link link{.network = network.id,
            .gbps = static_cast<std::uint16_t>(side.mode.gbps),
            .fabric = fabric,
            .kind = LinkKind::peer};
  for (Count i = 0; i < std::ssize(guests); ++i) {
    const PlannedSwitch& guest = guests[static_cast<std::size_t>(i)];
    for (int uplink = 0; uplink < guest.ports.uplinks(); ++uplink) {
      PlannedSwitch& target = network.leaves[side_uplink_target(i, uplink, network.leaves.size())];
      link.a = end_at(guest.id, guest.ports.uplink(uplink));
      link.z = end_at(target.id, target.ports.take(side));
      design.links.add(link);
    }
  }
}

std::span<PlannedSwitch> spine_group(NetworkPlan& network, Count group) {
  const auto size = static_cast<std::size_t>(network.tree.group_spines);
  return std::span(network.spines).subspan(static_cast<std::size_t>(group) * size, size);
}

}  // namespace

Link link_on(const NetworkPlan& network) {
  return {.network = network.id,
          .plane = static_cast<std::int8_t>(network.plane),
          .fabric = network.fabric->fabric};
}

void link_host(Design& design, const PlannedPort& port, std::span<PlannedSwitch> leaves,
               Link like) {
  PlannedSwitch& leaf = leaves[port.leaf];
  if (port.purpose != Fabric::none) like.fabric = port.purpose;
  like.a = port.host;
  like.z = end_at(leaf.id, leaf.ports.take(port.side));
  like.gbps = static_cast<std::uint16_t>(port.side.mode.gbps);
  like.rail = static_cast<std::int16_t>(port.rail);
  design.links.add(like);
}

void link_tiers(Design& design, NetworkPlan& network) {
  const Tree& tree = network.tree;
  if (network.is_pair()) link_peers(design, network);
  if (tree.tiers == 1) return;
  for (Count i = 0; i < std::ssize(network.leaves); ++i) {
    const PlannedSwitch& leaf = network.leaves[static_cast<std::size_t>(i)];
    stripe(design, leaf, spine_group(network, network.leaf_groups[i]),
           network.request.main.spine_side, i * (leaf.ports.uplinks() % tree.group_spines),
           link_on(network));
  }
  const Side core = network.core_side();
  const auto cores_each = static_cast<std::size_t>(tree.group_cores);
  for (std::size_t rank = 0; rank * cores_each < network.cores.size(); ++rank) {
    const std::span cores = std::span(network.cores).subspan(rank * cores_each, cores_each);
    for (Count group = 0; group < tree.groups; ++group)
      stripe(design, spine_group(network, group)[rank], cores, core, 0, link_on(network));
  }
}

void link_guests(Design& design, NetworkPlan& network, std::span<const PlannedSwitch> guests,
                 const Side& spine_side, Fabric fabric, bool apart) {
  if (network.tree.tiers == 1) {
    link_beside(design, network, guests, spine_side, fabric);
    return;
  }
  const Count spines = network.tree.group_spines;
  // The guests of a building are spread over its own groups, where the groups follow the buildings.
  const std::vector<int>& buildings = network.group_buildings;
  std::map<int, std::vector<const PlannedSwitch*>> in_building;
  for (const PlannedSwitch& guest : guests)
    in_building[buildings.empty() ? 0 : guest.building].push_back(&guest);
  for (const auto& [building, own] : in_building) {
    const auto groups = std::ranges::equal_range(buildings, building);
    const Count first = groups.empty() ? 0 : groups.begin() - buildings.begin();
    const Count count = groups.empty() ? network.tree.groups : std::ssize(groups);
    for (Count i = 0; i < std::ssize(own); ++i) {
      const PlannedSwitch& guest = *own[i];
      const std::span group = spine_group(network, first + (i * count / std::ssize(own)));
      if (apart && guest.ports.uplinks() < spines && !network.leaves.empty()) {
        link_apart(design, guest, group, spine_side, i, {.network = network.id, .fabric = fabric});
        continue;
      }
      // With fewer uplinks than spines, neighbours overlap by one spine, so the guests stay joined
      // to one another without help from the main leaves.
      const Count step = guest.ports.uplinks() < spines ? 1 : guest.ports.uplinks() % spines;
      stripe(design, guest, group, spine_side, i * step, {.network = network.id, .fabric = fabric});
    }
  }
}

}  // namespace railwright
