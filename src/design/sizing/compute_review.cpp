// Warns of what a compute fabric buys idle or runs slow.
#include <algorithm>

#include <fmt/format.h>

#include "design/sizing/compute_search.hpp"

namespace railwright {
namespace {

/// "train: " where the spec has groups.
std::string whose(const GroupSpec& group) {
  return group.keys.empty() ? "" : group.name + ": ";
}

void review_block(const ComputeProblem& problem, const ComputeShape& shape, const LeafBlock& block,
                  const Catalog& catalog, const GroupSpec& group, Diagnostics& diagnostics) {
  const FabricSpec& fabric = problem.fabric;
  const int up = shape.request.main.up;
  const double ratio =
      quotient(block.downlinks() * block.down.mode.gbps, Count{up} * shape.trunk.lower.mode.gbps);
  if (fabric.ratio && ratio > *fabric.ratio + 1e-9) {
    diagnostics.add(
        {Code::ratio_exceeded,
         Message("{down} down and {up} up give {ratio}, over the ceiling of {max_ratio}",
                 block.downlinks(), up, as_ratio(ratio), as_ratio(*fabric.ratio)),
         fmt::format("Raise {}, or the ceiling.", fabric.key("leaf_up")), fabric.key("leaf_up")});
  }
  const Count in_last = block.nodes % block.nodes_per_unit;
  if (in_last == 0 || fabric.layout == Layout::top_of_rack || !problem.uniform()) return;
  diagnostics.add(
      {Code::partial_unit,
       Message(
           "{}the last unit holds {nodes} of {unit_nodes}, and keeps all its leaves and uplinks",
           whose(group), in_last, as_count(block.nodes_per_unit, "node")),
       fmt::format("The same compute switches have ports for {} GPUs{}.{}",
                   number_text(block.units() * block.nodes_per_unit *
                               catalog.models[group.platform].platform.gpus),
                   fabric.protocol == Protocol::infiniband ? ", less any that UFM takes" : "",
                   block.units() == 1 && problem.rule
                       ? " With reference: none, rails share fewer switches."
                       : ""),
       group.size_key});
}

void review_speed(const FabricSpec& fabric, const Side& down, const Catalog& catalog,
                  const GroupSpec& group, Diagnostics& diagnostics) {
  const Cage& cage = catalog.models[group.platform].cages[group.rails.front().cage];
  int full = 0;
  for (const Mode& mode : catalog.type_of(cage).modes)
    full = std::max(full, mode.ports * mode.gbps / cage.adapters);
  if (down.mode.gbps * fabric.planes >= full) return;
  diagnostics.add({Code::port_below_speed,
                   Message("{}each compute adapter runs at {gbps}G of its {max_gbps}G",
                           whose(group), down.mode.gbps * fabric.planes, full),
                   "Use a faster switch, or more planes, unless this is intended.",
                   fabric.key("switch")});
}

/// Sets the count of switches beside that of the general rules. Pinned spines and tiers have
/// warnings of their own, so they stay pinned.
void review_count(const ComputeProblem& problem, const ComputeShape& shape, const Catalog& catalog,
                  const Spec& spec, Diagnostics& diagnostics) {
  const FabricSpec& fabric = problem.fabric;
  const char* pin = fabric.nodes_per_unit ? "nodes_per_unit"
                    : fabric.leaf_down    ? "leaf_down"
                    : fabric.leaf_up      ? "leaf_up"
                                          : nullptr;
  if ((pin == nullptr && !problem.rule) || fabric.spines || fabric.tiers ||
      problem.in_several_halls)
    return;
  ComputeProblem general = problem;
  general.rule.reset();
  general.fabric.whole_units = false;
  general.fabric.nodes_per_unit = general.fabric.leaf_down = general.fabric.leaf_up = std::nullopt;
  if (!fabric.ratio) {
    const LeafBlock& block = shape.blocks.front();
    general.fabric.ratio =
        std::max(1.0, quotient(block.downlinks() * block.down.mode.gbps,
                               Count{shape.request.main.up} * shape.trunk.lower.mode.gbps));
  }
  const std::optional<ComputeShape> least = search_compute(general);
  constexpr Count noticeable = 4;
  if (!least || 2 * shape.switches() < 3 * least->switches() ||
      shape.switches() < least->switches() + noticeable)
    return;
  const std::string reference = fabric.group.empty()
                                    ? "reference"
                                    : spec.groups[problem.groups.front().group].keys + "reference";
  diagnostics.add(
      {Code::excess_switches,
       Message("{} takes {switches}, where the general rules take {usual_switches}",
               pin != nullptr
                   ? Message("{pin}", fabric.key(pin))
                   : Message("the {reference} reference",
                             catalog.entries[catalog.references[fabric.reference].entry].id),
               as_count(shape.switches(), "compute switch", "compute switches"),
               as_number(least->switches())),
       pin != nullptr
           ? Fix("Remove the pin, unless the cluster is to grow into it.",
                 {{fabric.key(pin), "null"}})
           : set_key(reference, "none",
                     ", unless the cluster must follow that design or is to grow into it."),
       pin != nullptr ? fabric.key(pin) : reference});
}

}  // namespace

void review_compute(const ComputeProblem& problem, const ComputeShape& shape,
                    const Catalog& catalog, const Spec& spec, Diagnostics& diagnostics) {
  const FabricSpec& fabric = problem.fabric;
  const Reference& reference = catalog.references[fabric.reference];
  const GroupSpec& first = spec.groups[problem.groups.front().group];
  // A reference has nothing to say of units where it asks for a pair and gets one.
  const bool as_asked = shape.peers > 0 && fabric.collapse == Collapse::pair;
  if ((!reference.rules.empty() && !problem.rule && !as_asked) ||
      first.nodes > reference.max_nodes.value_or(first.nodes)) {
    diagnostics.add({Code::beyond_reference,
                     Message("{reference} has no rule for {} on {model} in this layout, so the "
                             "general rules size the compute fabric",
                             catalog.entries[reference.entry].id,
                             problem.groups.size() > 1
                                 ? "several groups"
                                 : Message("{nodes} of {platform}", as_count(first.nodes, "node"),
                                           catalog.id_of(first.platform)),
                             catalog.id_of(fabric.leaf)),
                     set_key("reference", "none", " to make that explicit."), "reference"});
  }
  for (const GroupDemand& group : problem.groups)
    review_speed(fabric, group.down, catalog, spec.groups[group.group], diagnostics);
  if (shape.tree.tiers == 1) return;
  for (const LeafBlock& block : shape.blocks)
    review_block(problem, shape, block, catalog, spec.groups[block.group], diagnostics);
  review_tree(shape.request, shape.tree, fabric, shape.networks, diagnostics);
  review_count(problem, shape, catalog, spec, diagnostics);
}

}  // namespace railwright
