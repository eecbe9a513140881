// Joins new storage, in-band and out-of-band switches to their network, and moves nothing.
//
// They go under installed spines that have a port for each, with fewer links than they want if need
// be. Failing that, new spines join them to the free ports of the installed leaves. Failing that,
// they get spines of their own, which are joined to the tier above in the same ways.

#include <algorithm>
#include <limits>

#include "design/extension/worksite.hpp"

namespace railwright {
namespace {

/// Whether it is an out-of-band leaf on another fabric's network. Such a leaf needs only two links.
bool is_guest_leaf(const Design& design, const Device& device) {
  return device.fabric == Fabric::oob && device.tier == 1 &&
         design.networks[device.network].carrier() != Fabric::oob;
}

/// As an installed switch of the same model is linked to one of `upper`'s, or else the best way.
std::optional<UplinkModes> modes_between(const Worksite& site, DeviceId lower, ModelId upper) {
  const Design& design = site.design;
  const Device& own = design.devices[lower];
  for (const DeviceId other : site.switches_in(own.network, own.tier)) {
    if (design.devices[other].model != own.model) continue;
    for (const LinkId id : site.ports.load(other).uplinks) {
      const Link& link = design.links[id];
      if (design.devices[link.a.device == other ? link.z.device : link.a.device].model != upper)
        continue;
      if (const std::optional<UplinkModes> modes = site.modes_of(other, id)) return modes;
    }
  }
  return find_uplink_modes(design.catalog, own.model, upper, design.networks[own.network].protocol,
                           {});
}

/// The sets of switches that a new one could hang from, the nearest first.
std::vector<std::vector<DeviceId>> parent_sets(const Worksite& site, DeviceId id) {
  const Design& design = site.design;
  const Device& own = design.devices[id];
  std::set<std::vector<DeviceId>> found;
  std::vector<DeviceId> beside;
  for (const DeviceId other : site.switches_in(own.network, own.tier)) {
    const bool is_guest = is_guest_leaf(design, design.devices[other]);
    std::vector<DeviceId> parents;
    std::ranges::copy(site.parents_of(other) | std::views::keys, std::back_inserter(parents));
    if (!is_guest && !parents.empty()) found.insert(std::move(parents));
    if (!is_guest) beside.push_back(other);
  }
  // Out-of-band leaves reach only some of their spines, and over a pair hang from the pair itself.
  if (own.fabric == Fabric::oob && own.tier == 1) {
    const std::vector<DeviceId> spines = site.switches_in(own.network, 2);
    found = {spines.empty() && is_guest_leaf(design, own) ? beside : spines};
  }
  std::vector<std::vector<DeviceId>> sets(found.begin(), found.end());
  std::erase_if(sets, [](const std::vector<DeviceId>& set) { return set.empty(); });
  std::ranges::stable_sort(
      sets, {}, [&](const std::vector<DeviceId>& set) { return site.distance(id, set.front()); });
  return sets;
}

/// One link to each of two parents, in different racks if it can. False if none has a port.
bool join_two_parents(Worksite& site, DeviceId id, std::vector<DeviceId> parents) {
  const Design& design = site.design;
  // On another fabric's network, its leaves will do where its spines are full.
  if (is_guest_leaf(design, design.devices[id]) && design.devices[parents.front()].tier > 1)
    std::ranges::copy_if(
        site.switches_in(design.devices[id].network, 1), std::back_inserter(parents),
        [&](DeviceId leaf) { return !is_guest_leaf(design, design.devices[leaf]); });
  std::ranges::stable_sort(parents, {}, [&](DeviceId parent) {
    return std::pair(-design.devices[parent].tier, site.distance(id, parent));
  });
  std::map<ModelId, std::optional<UplinkModes>> modes;
  DeviceId first;
  for (const int pass : {0, 1, 2}) {
    for (const DeviceId parent : parents) {
      const bool is_apart =
          !first || (pass > 0 ? pass > 1 || parent != first
                              : design.devices[parent].rack != design.devices[first].rack);
      const ModelId model = design.devices[parent].model;
      if (!modes.contains(model)) modes[model] = modes_between(site, id, model);
      const std::optional<UplinkModes>& way = modes[model];
      if (!is_apart || !way) continue;
      if (const auto [own, far] = site.room_between(id, parent, *way); own == 0 || far == 0)
        continue;
      site.link_up(id, parent, *way, 1, no_index);
      if (first) return true;
      first = parent;
    }
  }
  return static_cast<bool>(first);
}

/// Equally many links from each switch to each parent. False, with nothing changed, if that is
/// none.
bool join_all_parents(Worksite& site, const std::vector<DeviceId>& switches,
                      const std::vector<DeviceId>& parents, Count gbps) {
  std::vector<UplinkModes> ways;
  Count links = std::numeric_limits<Count>::max();
  for (const DeviceId parent : parents) {
    const std::optional<UplinkModes> way =
        modes_between(site, switches.front(), site.design.devices[parent].model);
    if (!way) return false;
    links = std::min(
        links, ceil_div(std::max<Count>(gbps, 1), way->lower.mode.gbps * std::ssize(parents)));
    for (const DeviceId id : switches) {
      const auto [own, far] = site.room_between(id, parent, *way);
      links = std::min({links, own / std::ssize(parents), far / std::ssize(switches)});
    }
    ways.push_back(*way);
  }
  for (const DeviceId id : switches) {
    for (std::size_t i = 0; i < parents.size(); ++i)
      site.link_up(id, parents[i], ways[i], static_cast<int>(links), no_index);
  }
  return links > 0;
}

/// Switches of the next tier, half of them in another rack if one has room.
std::vector<DeviceId> add_parents(Worksite& site, DeviceId child, ModelId model, Count count) {
  Device pattern = site.design.devices[child];
  pattern.role = ++pattern.tier == 2 ? Role::spine : Role::core;
  pattern.fabric = site.design.networks[pattern.network].carrier();
  Wish wish{site.design.devices[child].rack};
  std::vector<DeviceId> parents;
  while (std::ssize(parents) < count) {
    parents.push_back(site.add_switch(site.switch_name(pattern), model, pattern, wish));
    if (2 * std::ssize(parents) >= count)
      wish.rather_not = {site.design.devices[parents.front()].rack};
  }
  return parents;
}

/// That of the network's highest switch, unless that is a management leaf.
ModelId model_above(const Worksite& site, NetworkId network) {
  const Design& design = site.design;
  const Device* highest = nullptr;
  for (const Device& device : design.devices) {
    const bool could_be = device.network == network &&
                          !design.catalog.models[device.model].unknown &&
                          (device.fabric != Fabric::oob || device.tier > 1);
    if (could_be && (highest == nullptr || device.tier > highest->tier)) highest = &device;
  }
  return highest != nullptr ? highest->model : site.spec.fabric(Fabric::oob).spine;
}

void warn_of_narrow_join(Worksite& site, NetworkId network) {
  site.diagnostics.add(
      Diagnostic(
          Code::fabric_full,
          Message("the spines of the {network} network have too few free ports, so its new "
                  "leaves reach the installed ones by a narrower way than those reach one another",
                  site.design.networks[network].name),
          "Hold its ratio and the storage figures against your need, or design the larger "
          "cluster and see the recabling with 'railwright diff'.")
          .as(Severity::warning));
}

/// A pair of leaves has given most of its spare ports to the links between the two. Under spines
/// those are not needed, but they are installed, and so come out only if that is chosen.
void settle_peer_links(Worksite& site, NetworkId network) {
  std::set<LinkId> peers;
  for (const LinkId id : site.design.links.ids()) {
    const Link& link = site.design.links[id];
    if (link.network == network && site.design.joins_a_pair(link)) peers.insert(id);
  }
  if (peers.empty()) return;
  if (site.tactics.restripe_pairs) {
    site.cables.remove(peers);
    site.ports.recount();
    return;
  }
  site.diagnostics.add(
      Diagnostic(
          Code::fabric_full,
          Message("the {network} network was a pair of leaves and now needs spines, but {links} "
                  "between the two "
                  "hold the ports that their uplinks would use",
                  site.design.networks[network].name, as_count(std::ssize(peers), "link")),
          "Add --when-full restripe to take those links out, for uplinks at the full ratio.")
          .as(Severity::warning));
}

}  // namespace

bool add_tier_above(Worksite& site, NetworkId network, int tier, Count gbps,
                    const std::function<Count(DeviceId)>& least_gbps) {
  struct Child {
    DeviceId id;
    UplinkModes modes;
    Count links = 0;
  };
  const Design& design = site.design;
  const ModelId model = model_above(site, network);
  std::vector<Child> children;
  for (const DeviceId id : site.switches_in(network, tier)) {
    if (is_guest_leaf(design, design.devices[id])) continue;
    const std::optional<UplinkModes> modes = modes_between(site, id, model);
    if (!modes) return false;
    const Count free = site.room_between(id, id, {modes->lower, modes->lower}).first;
    children.push_back({id, *modes, std::min(free, ceil_div(gbps, modes->lower.mode.gbps))});
  }
  // The fewest that take every link, and at least two.
  Count parents = 2;
  const auto each_of = [&](const Child& child) {
    const Count free =
        site.room_between(child.id, child.id, {child.modes.lower, child.modes.lower}).first;
    return std::min(ceil_div(child.links, parents), free / parents);
  };
  const auto is_enough = [&] {
    Count cages = 0;
    std::map<int, std::pair<Side, Count>> kinds;
    for (const Child& child : children) {
      auto& [side, links] =
          kinds[kind_of_cage(child.modes.lower.bank.type, child.modes.lower.mode.ports)];
      std::tie(side, links) = std::pair(child.modes.upper, links + each_of(child));
    }
    for (const auto& [side, links] : kinds | std::views::values) cages += side.cages_for(links);
    return cages <= children.front().modes.upper.bank.cages;
  };
  while (!is_enough()) ++parents;
  const auto is_served = [&](const Child& child) {
    return each_of(child) > 0 &&
           each_of(child) * parents * child.modes.lower.mode.gbps >= least_gbps(child.id);
  };
  if (!std::ranges::all_of(children, is_served)) return false;
  for (Child& child : children) child.links = each_of(child);
  const std::vector<DeviceId> added = add_parents(site, children.back().id, model, parents);
  for (const Child& child : children) {
    for (const DeviceId parent : added)
      site.link_up(child.id, parent, child.modes, static_cast<int>(child.links),
                   design.networks[network].rail);
  }
  return true;
}

void join_upward(Worksite& site, const std::vector<DeviceId>& switches, Count gbps) {
  const Design& design = site.design;
  const Device first = design.devices[switches.front()];
  const std::vector<std::vector<DeviceId>> sets = parent_sets(site, switches.front());
  std::vector<DeviceId> left = switches;
  if (first.fabric == Fabric::oob && first.tier == 1 && !sets.empty()) {
    std::erase_if(left, [&](DeviceId id) { return join_two_parents(site, id, sets.front()); });
    if (left.empty()) return;
  } else if (std::ranges::any_of(sets, [&](const auto& set) {
               return join_all_parents(site, switches, set, gbps);
             })) {
    return;
  }
  const bool is_guest = is_guest_leaf(design, first);
  const bool is_top = site.switches_in(first.network, first.tier + 2).empty();
  const bool had_parents = !site.switches_in(first.network, first.tier + 1).empty();
  const auto any = [](DeviceId /*child*/) { return Count{1}; };
  if (!had_parents) {
    settle_peer_links(site, first.network);
    // The installed leaves have no uplinks yet either, and may need more than the new ones.
    for (const DeviceId id : site.switches_in(first.network, first.tier))
      gbps = std::max(gbps, ceil_of(static_cast<double>(site.ports.load(id).down_gbps) /
                                    site.ceiling_of(first.network, design.devices[id].fabric)));
  }
  if (is_top && add_tier_above(site, first.network, first.tier, gbps, any)) {
    if (had_parents && first.fabric != Fabric::oob) warn_of_narrow_join(site, first.network);
    if (is_guest) join_upward(site, left, gbps);
    return;
  }
  constexpr int highest_tier = 3;
  if (!had_parents || first.tier + 1 >= highest_tier) throw NetworkFull(first.network, false);
  const ModelId model = model_above(site, first.network);
  const std::optional<UplinkModes> modes = modes_between(site, left.front(), model);
  if (!modes) throw NetworkFull(first.network, false);
  // Half of each new spine is kept for its own uplinks.
  const Count links = ceil_div(gbps, modes->lower.mode.gbps) * std::ssize(left);
  const Count count = first.fabric == Fabric::oob
                          ? 2
                          : std::max<Count>(ceil_div(2 * links, modes->upper.ports()), 2);
  const std::vector<DeviceId> spines = add_parents(site, left.front(), model, count);
  if (!join_all_parents(site, left, spines, gbps)) throw NetworkFull(first.network, false);
  if (first.fabric != Fabric::oob) warn_of_narrow_join(site, first.network);
  join_upward(site, spines, ceil_div(gbps * std::ssize(left), count));
}

}  // namespace railwright
