// Warns of a wasteful or uneven tree, and blames the pins of one that cannot be built.

#include <fmt/format.h>

#include "design/sizing/tree.hpp"

namespace railwright {
namespace {

std::optional<Tree> without_spine_pin(TreeRequest request) {
  request.spines.reset();
  return size_tree(request);
}

void review_spine_pin(const TreeRequest& request, const Tree& tree, const FabricSpec& fabric,
                      Count networks, Diagnostics& diagnostics) {
  const std::string path = fabric.key("spines");
  const int up = request.main.up;
  const Count enough = without_spine_pin(request).value_or(tree).spines() * networks;
  if (!tree.even) {
    const Count fewer = up / tree.group_spines;
    diagnostics.add({Code::uneven_striping,
                     Message("the {uplinks} uplinks of each {fabric} leaf do not divide over "
                             "{spines}: some get {max_links} and some {min_links}",
                             up, title_of(fabric.fabric), as_count(tree.group_spines, "spine"),
                             as_count(fewer + 1, "link"), fewer),
                     set_key(path, std::to_string(enough),
                             fmt::format(", or make {} a multiple of {}.", fabric.key("leaf_up"),
                                         tree.group_spines)),
                     path});
  }
  if (tree.spines() * networks > enough) {
    diagnostics.add({Code::excess_spines,
                     Message("{spines} are pinned, and {needed} would carry the same uplinks",
                             as_count(tree.spines() * networks, "spine"), as_number(enough)),
                     set_key(path, std::to_string(enough), ", or remove the pin."), path});
  }
}

}  // namespace

void review_tree(const TreeRequest& request, const Tree& tree, const FabricSpec& fabric,
                 Count networks, Diagnostics& diagnostics) {
  if (tree.tiers == 1) return;
  if (request.spines) review_spine_pin(request, tree, fabric, networks, diagnostics);
  if (tree.group_spines == 1) {
    diagnostics.add({Code::single_spine,
                     Message("every {fabric} leaf depends on one spine", title_of(fabric.fabric)),
                     "Give each leaf at least two uplinks, to two spines.",
                     fabric.key(request.spines ? "spines" : "leaf_up")});
  }
  if (request.regrouped) return;
  TreeRequest flatter = request;
  flatter.tiers = 2;
  if (const std::optional<Tree> two = without_spine_pin(flatter); two && fabric.tiers == 3) {
    diagnostics.add(
        {Code::excess_tiers,
         Message("three tiers are pinned, with {switches} spines and cores; two tiers hold the "
                 "same leaves with {needed}",
                 as_number((tree.spines() + tree.cores()) * networks),
                 as_count(two->spines() * networks, "spine")),
         {fmt::format("Remove {}, unless the cluster will outgrow two tiers.", fabric.key("tiers")),
          {{fabric.key("tiers"), "null"}}},
         fabric.key("tiers")});
  }

  const LeafSet& main = request.main;
  const Count family = tree.tiers == 3 ? main.leaves / request.families : main.leaves;
  const Count splits = tree.tiers == 3 ? tree.groups / request.families : 1;
  if (family % splits != 0)
    review_groups(fabric, family / splits, ceil_div(family, splits),
                  fmt::format(", or choose a size whose units divide by {}", splits), diagnostics);
}

void review_groups(const FabricSpec& fabric, Count fewest, Count most, const std::string& otherwise,
                   Diagnostics& diagnostics) {
  if (fewest == most || fabric.protocol != Protocol::infiniband) return;
  diagnostics.add(
      {Code::unequal_groups,
       Message("the {fabric} spine groups hold {min_leaves} or {max_leaves} leaves, "
               "and OpenSM's fat-tree routing refuses unequal groups",
               title_of(fabric.fabric), fewest, most),
       fmt::format("Give the subnet manager the cores as its root switches{}.", otherwise),
       fabric.key("tiers")});
}

void refuse_pods(Count pods, const TreeRequest& request, const FabricSpec& fabric) {
  const Count leaves = ceil_div(request.main.leaves, pods);
  const bool too_large = leaves > request.main.spine_side.ports() / 2;
  refuse(Code::ports_exceeded,
         too_large
             ? Message("a pod would have {leaves}, and a spine of {ports} cannot reach them all "
                       "and its cores",
                       as_count(leaves, "leaf", "leaves"),
                       as_count(request.main.spine_side.ports(), "port"))
             : Message("{pods} cannot be made of whole units, each in one building, under cores of "
                       "{ports}",
                       as_count(pods, "pod"), as_count(request.main.spine_side.ports(), "port")),
         too_large ? fmt::format("Raise {} or {}, or give {} more ports.", fabric.key("pods"),
                                 fabric.key("core_oversubscription"), fabric.key("spine_switch"))
                   : fmt::format("Change {}, or lower {}.", fabric.key("pods"),
                                 fabric.key("nodes_per_unit")),
         fabric.key("pods"));
}

void blame_pins(const TreeRequest& request, const FabricSpec& fabric, Count networks) {
  const std::optional<Tree> free_spines = without_spine_pin(request);
  if (request.spines && free_spines) {
    const Count each = *request.spines / free_spines->groups;
    const Message cause =
        *request.spines % free_spines->groups != 0
            ? Message("they do not divide over {groups}",
                      as_count(free_spines->groups * networks, "group"))
        : each > request.main.up
            ? Message("a leaf's {uplinks} cannot reach {group_spines} spines",
                      as_count(request.main.up, "uplink"), as_number(each))
            : Message("they have too few ports for {uplinks}",
                      as_count(request.main.leaves * request.main.up * networks, "uplink"));
    refuse(Code::ports_exceeded,
           Message("{spines} cannot be wired: {}", as_count(*request.spines * networks, "spine"),
                   cause),
           set_key(fabric.key("spines"), std::to_string(free_spines->spines() * networks),
                   ", or remove the pin."),
           fabric.key("spines"));
  }
  TreeRequest free_tiers = request;
  free_tiers.tiers.reset();
  if (const std::optional<Tree> tree = without_spine_pin(free_tiers); tree && fabric.tiers) {
    refuse(
        Code::fabric_too_large,
        Message("the {fabric} fabric needs {leaves}, which {tiers} cannot join",
                title_of(fabric.fabric), as_count(request.main.leaves * networks, "leaf", "leaves"),
                as_count(*fabric.tiers, "tier")),
        set_key(fabric.key("tiers"), std::to_string(tree->tiers), ", or remove the pin."),
        fabric.key("tiers"));
  }
}

}  // namespace railwright
