// Sizes the spines and cores above a set of leaves.

#include "design/sizing/tree.hpp"

#include <algorithm>

namespace railwright {
namespace {

/// Whether each of `spines` spines has the cages for its share of one of `groups` groups.
bool group_fits(const TreeRequest& request, Count groups, Count spines, Count cages_up) {
  const LeafSet& main = request.main;
  const Count group_leaves =
      groups == 1 ? main.leaves
                  : ceil_div(main.leaves / request.families, groups / request.families);
  Count cages = main.spine_side.cages_for(ceil_div(group_leaves * main.up, spines));
  Count other_cages = 0;
  for (const LeafSet& guests : request.guests) {
    const Side& side = guests.spine_side;
    const Count leaves = ceil_div(guests.leaves, groups);
    const Count links = guests.up >= spines
                            ? ceil_div(leaves * guests.up, spines)
                            : std::min(leaves, guests.up * ceil_div(leaves, spines));
    const bool same_bank = side.bank.first == main.spine_side.bank.first;
    Count& used = same_bank ? cages : other_cages;
    if (links > 0) used = round_up(used, side.stride()) + side.cages_for(links);
    if (!same_bank && used > side.bank.cages) return false;
  }
  return cages + cages_up <= main.spine_side.bank.cages;
}

std::optional<Count> fewest_spines(const TreeRequest& request, Count groups, Count cages_up) {
  const int up = request.main.up;
  if (request.spines) {
    const Count spines = *request.spines / groups;
    const bool fits = spines > 0 && *request.spines % groups == 0 && spines <= up &&
                      group_fits(request, groups, spines, cages_up);
    return fits ? std::optional(spines) : std::nullopt;
  }
  if (!group_fits(request, groups, up, cages_up)) return std::nullopt;
  const int multiple = up % request.rule.spine_multiple == 0 ? request.rule.spine_multiple : 1;
  for (int spines = std::max(multiple, 2); spines <= up / 2; spines += multiple) {
    if (up % spines == 0 && group_fits(request, groups, spines, cages_up)) return spines;
  }
  return up;
}

/// Sets the spine's uplinks and the cores over each rank: the fewest cores, then the fewest
/// uplinks.
void size_cores(Tree& tree, double least_up, int most_up, int core_ports) {
  tree.group_cores = 0;
  for (int up = static_cast<int>(std::max<Count>(ceil_of(least_up), 1)); up <= most_up; ++up) {
    Count cores = ceil_div(tree.groups * up, core_ports);
    if (tree.group_cores > 0 && cores >= tree.group_cores) break;
    while (up % cores != 0) ++cores;
    if (tree.group_cores == 0 || cores < tree.group_cores) {
      tree.group_cores = cores;
      tree.spine_up = up;
    }
  }
}

std::optional<Tree> three_tiers(const TreeRequest& request) {
  if (!request.core) return std::nullopt;
  if (const std::optional<Count> pods = request.pods) {
    if (request.main.leaves < *pods) return std::nullopt;
    SpineGroup pod{ceil_div(request.main.leaves, *pods)};
    for (const LeafSet& guests : request.guests)
      pod.guests.push_back(ceil_div(guests.leaves, *pods));
    return size_groups(request, std::vector(static_cast<std::size_t>(*pods), pod));
  }
  const Side& core = *request.core;
  const UnitRule& rule = request.rule;
  const int half = rule.spine_up > 0 ? rule.spine_up : core.ports_in(core.bank.cages / 2);
  const Count cages_up = core.cages_for(half);
  const Count room = rule.group_leaves > 0
                         ? rule.group_leaves
                         : request.main.spine_side.ports_in(core.bank.cages - cages_up);
  if (half == 0 || room <= 0) return std::nullopt;

  Tree tree{.tiers = 3,
            .groups = request.families * ceil_div(request.main.leaves / request.families, room)};
  while (tree.groups <= core.ports() &&
         !group_fits(request, tree.groups, request.main.up, cages_up)) {
    tree.groups += request.families;
  }
  if (tree.groups > core.ports()) return std::nullopt;
  TreeRequest shaped = request;
  if (!shaped.spines && rule.group_spines > 0) shaped.spines = rule.group_spines * tree.groups;
  const std::optional<Count> spines = fewest_spines(shaped, tree.groups, cages_up);
  if (!spines) return std::nullopt;
  tree.group_spines = *spines;
  size_cores(tree, half / request.core_ratio, half, core.ports());
  return tree;
}

}  // namespace

bool raise_to(std::map<int, Count>& counts, const std::map<int, Count>& needed) {
  bool raised = false;
  for (const auto& [building, count] : needed) {
    raised = raised || count > counts[building];
    counts[building] = std::max(counts[building], count);
  }
  return raised;
}

std::optional<Tree> size_groups(const TreeRequest& request, std::span<const SpineGroup> groups) {
  if (!request.core || std::ssize(groups) > request.core->ports()) return std::nullopt;
  const Side& core = *request.core;
  const LeafSet& main = request.main;
  TreeRequest one = request;
  const auto all_fit = [&](Count spines, int up) {
    return std::ranges::all_of(groups, [&](const SpineGroup& group) {
      one.main.leaves = group.leaves;
      for (std::size_t i = 0; i < one.guests.size(); ++i) one.guests[i].leaves = group.guests[i];
      return group_fits(one, 1, spines, core.cages_for(up));
    });
  };
  const Count largest = std::ranges::max(groups, {}, &SpineGroup::leaves).leaves;
  for (int spines = std::min(main.up, 2); spines <= main.up; ++spines) {
    if (main.up % spines != 0) continue;
    const double needed =
        quotient(largest * (main.up / spines) * main.spine_side.mode.gbps, core.mode.gbps) /
        request.core_ratio;
    const auto least = static_cast<int>(std::max<Count>(ceil_of(needed), 1));
    if (least > core.ports() || !all_fit(spines, least)) continue;
    int most = least;
    while (most < core.ports() && all_fit(spines, most + 1)) ++most;
    Tree tree{.tiers = 3, .groups = std::ssize(groups), .group_spines = spines};
    size_cores(tree, least, most, core.ports());
    return tree;
  }
  return std::nullopt;
}

std::optional<Tree> size_tree(const TreeRequest& request) {
  if (request.tiers == 1) return std::nullopt;
  std::optional<Tree> tree;
  if (request.tiers == 3 || (!request.tiers && !group_fits(request, 1, request.main.up, 0))) {
    tree = three_tiers(request);
  } else if (const std::optional<Count> spines = fewest_spines(request, 1, 0)) {
    tree = Tree{.tiers = 2, .groups = 1, .group_spines = *spines};
  }
  if (tree) tree->even = request.main.up % tree->group_spines == 0;
  return tree;
}

TreeCost cost_of(const TreeRequest& request, const Tree& tree) {
  return {tree.tiers, !tree.even, request.main.leaves + tree.spines() + tree.cores(),
          request.main.leaves * request.main.up};
}

}  // namespace railwright
