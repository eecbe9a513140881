// Sizes pools of leaves for the fewest switches.

#include "design/sizing/pools.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "design/sizing/switch_ports.hpp"

namespace railwright {
namespace {

/// The downlink bandwidth that a leaf with `up` uplinks may carry.
Count bandwidth_budget(const Pool& pool, const Side& up_side, int up) {
  return pool.ratio ? floor_of(*pool.ratio * up * up_side.mode.gbps)
                    : std::numeric_limits<int>::max();
}

/// A number of leaves that the pool cannot do with fewer than; 0 if no number would do.
Count min_leaves(const Pool& pool, const std::vector<Count>& per_side, const Side& up_side, int up,
                 std::optional<int> max_down) {
  const Count budget = bandwidth_budget(pool, up_side, up);
  Count leaves = std::max<Count>(2, max_down ? ceil_div(std::ssize(pool.endpoints), *max_down) : 0);
  Count bandwidth = 0;
  double share_of_ports = 0;
  for (std::size_t i = 0; i < pool.sides.size(); ++i) {
    const Side& side = pool.sides[i];
    const Count ports = ports_left(side, up_side, up);
    const Count room = std::min(ports, budget / side.mode.gbps);
    if (room <= 0) return 0;
    leaves = std::max(leaves, ceil_div(per_side[i], room));
    bandwidth += per_side[i] * side.mode.gbps;
    if (side.bank.first == pool.sides.front().bank.first)
      share_of_ports += quotient(per_side[i], ports);
  }
  return std::max({leaves, ceil_div(bandwidth, budget), ceil_of(share_of_ports)});
}

/// Every uplink count worth trying, each with a lower bound on its leaves.
std::vector<PoolShape> first_candidates(const std::vector<Pool>& pools, const UplinkModes& trunk,
                                        const TreeRequest& request, const FabricSpec& fabric) {
  std::vector<std::vector<Count>> per_side;
  for (const Pool& pool : pools) {
    per_side.emplace_back(pool.sides.size());
    for (const Pool::Endpoint& endpoint : pool.endpoints) ++per_side.back()[endpoint.side];
  }
  const Pool& first = pools.front();
  const Side& usual =
      first.sides[std::ranges::max_element(per_side.front()) - per_side.front().begin()];
  // A pinned downlink count must be usable in full, where there are that many endpoints.
  const Count pinned = fabric.leaf_down.value_or(0);
  const Count wanted =
      fabric.leaf_up ? 0 : std::min(pinned, ceil_div(std::ssize(first.endpoints), 2));
  std::vector<PoolShape> candidates;
  for (int up = fabric.leaf_up.value_or(2); up <= fabric.leaf_up.value_or(trunk.lower.ports());
       ++up) {
    if (ports_left(usual, trunk.lower, up) < pinned ||
        bandwidth_budget(first, trunk.lower, up) < wanted * usual.mode.gbps)
      continue;
    PoolShape shape{.request = request};
    shape.request.main.up = up;
    for (std::size_t i = 0; i < pools.size(); ++i) {
      shape.leaves.push_back(min_leaves(pools[i], per_side[i], trunk.lower, up, fabric.leaf_down));
      shape.request.main.leaves += shape.leaves.back();
    }
    if (std::ranges::count(shape.leaves, 0) == 0) candidates.push_back(std::move(shape));
  }
  return candidates;
}

/// Sizes the candidate's tree. False if it has none.
bool grow_tree(PoolShape& shape) {
  const std::optional<Tree> tree = size_tree(shape.request);
  shape.tree = tree.value_or(Tree());
  return tree.has_value();
}

}  // namespace

std::optional<std::vector<std::uint32_t>> assign_leaves(const Pool& pool, Count leaves,
                                                        const Side& up_side, int up,
                                                        std::optional<int> max_down) {
  struct Leaf {
    SwitchPorts ports;
    int links = 0;
    Count gbps = 0;
  };
  const Count budget = bandwidth_budget(pool, up_side, up);
  std::vector<Leaf> all(static_cast<std::size_t>(leaves), {SwitchPorts(up_side, up)});
  std::vector<std::uint32_t> leaf_of;
  leaf_of.reserve(pool.endpoints.size());
  std::size_t first = 0;
  for (std::size_t i = 0; i < pool.endpoints.size(); ++i) {
    const Side& side = pool.sides[pool.endpoints[i].side];
    const bool same_host = i > 0 && pool.endpoints[i - 1].host == pool.endpoints[i].host;
    Leaf* chosen = nullptr;
    while (chosen == nullptr) {
      if (first == all.size()) return std::nullopt;
      const std::size_t end = first + 3 >= all.size() ? all.size() : first + 2;
      for (std::size_t index = first; index < end; ++index) {
        Leaf& leaf = all[index];
        const bool has_room = leaf.links < max_down.value_or(leaf.links + 1) &&
                              leaf.gbps + side.mode.gbps <= budget && leaf.ports.peek(side);
        if (has_room && (!same_host || leaf_of.back() != index) &&
            (chosen == nullptr || leaf.links < chosen->links))
          chosen = &leaf;
      }
      if (chosen == nullptr) first = end;
    }
    chosen->ports.take(side);
    ++chosen->links;
    chosen->gbps += side.mode.gbps;
    leaf_of.push_back(static_cast<std::uint32_t>(chosen - all.data()));
  }
  return leaf_of;
}

void require_spines(const FabricSpec& fabric) {
  if (fabric.tiers != 1) return;
  refuse(
      Code::fabric_too_large,
      Message(
          "the {fabric} fabric's hosts stand in several halls, whose leaves one tier cannot join",
          title_of(fabric.fabric)),
      {fmt::format("Remove {}.", fabric.key("tiers")), {{fabric.key("tiers"), "null"}}},
      fabric.key("tiers"));
}

TreeRequest tree_request(const Catalog& catalog, const UplinkModes& trunk,
                         const FabricSpec& fabric) {
  return {.main = {0, 0, trunk.upper},
          .core = core_side(catalog, trunk.upper, fabric.protocol),
          .core_ratio = fabric.core_ratio,
          .spines = fabric.spines,
          .tiers = fabric.tiers};
}

void follow_buildings(TreeRequest& request, std::set<int> buildings) {
  for (const LeafSet& guests : request.guests) {
    for (const auto& own : guests.in_building) buildings.insert(own.first);
  }
  request.regrouped =
      buildings.size() > 1 && request.core && request.tiers.value_or(3) == 3 && !request.spines;
  if (request.regrouped) request.tiers = 3;
}

void refuse_tree(const Catalog& catalog, const TreeRequest& request, const FabricSpec& fabric) {
  blame_pins(request, fabric, 1);
  refuse(
      Code::fabric_too_large,
      Message("the {fabric} fabric needs {leaves}, which is more than {tiers} of {model} can join",
              title_of(fabric.fabric), as_count(request.main.leaves, "leaf", "leaves"),
              as_count(fabric.tiers.value_or(3), "tier"), catalog.id_of(fabric.spine)),
      fmt::format("Give {} more ports, raise {}, or remove pins.", fabric.key("spine_switch"),
                  fabric.key("oversubscription")),
      fabric.key("switch"));
}

PoolShape size_pools(const Catalog& catalog, const std::vector<Pool>& pools,
                     const UplinkModes& trunk, const TreeRequest& request,
                     const FabricSpec& fabric) {
  std::vector<PoolShape> candidates = first_candidates(pools, trunk, request, fabric);
  if (candidates.empty()) {
    const Side& down = pools.front().sides.front();
    refuse(Code::ports_exceeded,
           Message("no split of {model} meets the {fabric} pins and ratio: it has {down_ports} "
                   "ports at {down_gbps}G for hosts or {up_ports} at {up_gbps}G for uplinks",
                   catalog.id_of(fabric.leaf), title_of(fabric.fabric), down.ports(),
                   down.mode.gbps, trunk.lower.ports(), trunk.lower.mode.gbps),
           fmt::format("Lower {} or {}, or raise {}.", fabric.key("leaf_down"),
                       fabric.key("leaf_up"), fabric.key("oversubscription")),
           fabric.key(fabric.leaf_down ? "leaf_down" : "leaf_up"));
  }
  TreeRequest nearest = std::ranges::min(candidates, {}, [](const PoolShape& c) {
                          return c.request.main.leaves;
                        }).request;
  std::erase_if(candidates, [](PoolShape& candidate) { return !grow_tree(candidate); });

  // The bounds ignore part-used cages, so the cheapest candidate may turn out to need more leaves.
  while (!candidates.empty()) {
    const auto best = std::ranges::min_element(candidates, {}, [&](const PoolShape& c) {
      TreeCost cost = cost_of(c.request, c.tree);
      // Fat-tree routing takes unequal spine groups as badly as uneven striping.
      const bool unequal =
          fabric.protocol == Protocol::infiniband && c.request.main.leaves % c.tree.groups != 0;
      std::get<bool>(cost) = std::get<bool>(cost) || unequal;
      return cost;
    });
    const std::size_t pool = best->leaf_of.size();
    if (pool == pools.size()) return std::move(*best);
    if (auto leaf_of = assign_leaves(pools[pool], best->leaves[pool], trunk.lower,
                                     best->request.main.up, fabric.leaf_down)) {
      best->leaf_of.push_back(std::move(*leaf_of));
      continue;
    }
    const Count more = 1 + (best->leaves[pool] / 500);
    best->leaves[pool] += more;
    best->request.main.leaves += more;
    nearest = best->request;
    if (!grow_tree(*best)) candidates.erase(best);
  }
  refuse_tree(catalog, nearest, fabric);
}

}  // namespace railwright
