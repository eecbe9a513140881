// Says why a compute fabric cannot be built, and what could be.
#include <algorithm>

#include <fmt/format.h>

#include "design/sizing/compute_search.hpp"

namespace railwright {
namespace {

/// The addresses that one subnet needs, with four for a pair of managers.
Count addresses_of(const ComputeProblem& problem, const ComputeShape& shape) {
  return problem.endpoints() + shape.request.main.leaves + shape.tree.spines() +
         shape.tree.cores() + 4;
}

bool buildable(ComputeProblem problem) {
  std::optional<ComputeShape> shape = search_compute(problem);
  problem.rule.reset();
  if (!shape) shape = search_compute(problem);
  return shape && (problem.fabric.protocol != Protocol::infiniband ||
                   addresses_of(problem, *shape) <= max_lids);
}

/// Refuses a fabric that is too large, with the changes under which its counts would fit. Whether
/// the rest of the cluster can then be built is not known here.
[[noreturn]] void refuse_size(Code code, const Message& message, const ComputeProblem& problem,
                              const Spec& spec) {
  const FabricSpec& fabric = problem.fabric;
  const auto largest = std::ranges::max_element(problem.groups, {}, &GroupDemand::nodes);
  const GroupSpec& group = spec.groups[largest->group];
  Diagnostic refusal(code, message, "Use fewer nodes, another layout or a switch with more ports.",
                     group.size_key);
  ComputeProblem other = problem;
  other.rule.reset();
  other.fabric.layout = Layout::rail_only;
  if (!problem.rail_only() && problem.uniform() && buildable(other))
    refusal.alternatives.push_back({fabric.key("layout"), name_of(Layout::rail_only)});
  other.fabric.layout = fabric.layout;
  for (const double ratio : {2, 3, 4}) {
    other.fabric.ratio = ratio;
    if (ratio <= fabric.ratio.value_or(ratio) || !buildable(other)) continue;
    refusal.alternatives.push_back({fabric.key("oversubscription"), decimal(ratio)});
    break;
  }
  other = problem;
  Count& nodes = other.groups[static_cast<std::size_t>(largest - problem.groups.begin())].nodes;
  const Count fits = largest_passing(
      0, largest->nodes, largest->rack_system ? largest->nodes_per_rack : 1, [&](Count fewer) {
        nodes = fewer;
        return buildable(other);
      });
  if (fits > 0) refusal.alternatives.push_back({group.nodes_key(), std::to_string(fits)});
  nodes = largest->nodes;
  other.fabric.protocol = Protocol::ethernet;
  if (fabric.protocol != Protocol::ethernet && buildable(other))
    refusal.alternatives.push_back({fabric.key("technology"), name_of(Protocol::ethernet)});
  if (problem.groups.size() > 1)
    refusal.alternatives.push_back({group.keys + "own_fabric", "true"});
  for (const Fabric rider : {Fabric::storage, Fabric::inband}) {
    if (spec.fabric(rider).carrier == Fabric::compute)
      refusal.alternatives.push_back({name_of(rider) + ".shares", "none"});
  }
  throw Refusal({std::move(refusal)});
}

[[noreturn]] void refuse_split(const ComputeProblem& problem, const std::string& leaf,
                               const Side& down, Count downlinks) {
  const FabricSpec& fabric = problem.fabric;
  const Side& trunk = problem.trunk.lower;
  const int up = problem.min_up(down, downlinks);
  const bool shared = down.bank.first == trunk.bank.first && down.mode == trunk.mode;
  ComputeProblem unpinned = problem;
  unpinned.fabric.leaf_down = unpinned.fabric.leaf_up = std::nullopt;
  const int most = unpinned.max_down(down);
  refuse(Code::ports_exceeded,
         shared ? Message("{down} down and {up} up need {needed} ports, and {model} has {ports}",
                          downlinks, up, downlinks + up, leaf, down.ports())
                : Message("{down} down and {up} up do not fit {model}, which has {down_ports} "
                          "ports at {down_gbps}G or {up_ports} at {up_gbps}G",
                          downlinks, up, leaf, down.ports(), down.mode.gbps, trunk.ports(),
                          trunk.mode.gbps),
         most > 0 ? fmt::format("Use at most {} down with {} up, allow more oversubscription, or "
                                "use a larger switch.",
                                most, unpinned.min_up(down, most))
                  : "Use a larger switch.",
         fabric.key(fabric.leaf_up     ? "leaf_up"
                    : fabric.leaf_down ? "leaf_down"
                                       : "switch"));
}

}  // namespace

void refuse_compute(const ComputeProblem& problem, const Catalog& catalog, const Spec& spec) {
  const FabricSpec& fabric = problem.fabric;
  const std::string& leaf = catalog.id_of(fabric.leaf);
  for (const GroupDemand& group : problem.groups) {
    const Count downlinks = std::max<Count>(
        fabric.leaf_down.value_or(problem.rule && fabric.leaf_up ? problem.rule->leaf_down : 0),
        fabric.layout == Layout::top_of_rack ? group.rails : 1);
    if (ports_left(group.down, problem.trunk.lower, problem.min_up(group.down, downlinks)) <
        downlinks)
      refuse_split(problem, leaf, group.down, downlinks);
  }
  ComputeProblem unpinned = problem;
  unpinned.fabric.spines = unpinned.fabric.tiers = unpinned.fabric.pods = std::nullopt;
  if (const std::optional<ComputeShape> shape = search_compute(unpinned)) {
    TreeRequest request = shape->request;
    if (fabric.tiers) request.tiers = fabric.tiers;
    if (fabric.spines) request.spines = *fabric.spines / shape->networks;
    if (fabric.pods) refuse_pods(*fabric.pods, request, fabric);
    if (request.main.up > 0) blame_pins(request, fabric, shape->networks);
  }
  refuse_size(
      Code::fabric_too_large,
      Message("{endpoints} endpoints in one network are more than {tiers} of {model} hold{}",
              as_number(problem.endpoints()), as_count(fabric.tiers.value_or(3), "tier"), leaf,
              fabric.leaf_down || fabric.leaf_up || fabric.spines || fabric.nodes_per_unit
                  ? " with these pins"
                  : ""),
      problem, spec);
}

void require_addresses(const ComputeProblem& problem, const ComputeShape& shape, const Spec& spec) {
  const Count addresses = addresses_of(problem, shape);
  if (problem.fabric.protocol != Protocol::infiniband || addresses <= max_lids) return;
  refuse_size(
      Code::lid_limit,
      Message("a compute subnet needs {needed} addresses (LIDs), and InfiniBand has {limit}",
              as_number(addresses), as_number(max_lids)),
      problem, spec);
}

}  // namespace railwright
