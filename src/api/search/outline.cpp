// Estimates a candidate from its sizing, and compares estimates.

#include "api/search/outline.hpp"

#include <algorithm>

#include "model/catalog/fit.hpp"
#include "model/catalog/ratings.hpp"

namespace railwright {

namespace {

/// Whether a copper cable fits between a block's nodes and its leaves.
bool takes_copper(const Catalog& catalog, const Spec& spec, const FabricSpec& fabric,
                  const LeafBlock& block) {
  const GroupSpec& group = spec.groups[block.group];
  const Cage& cage = catalog.models[group.platform].cages[group.rails.front().cage];
  const Socket node{cage.type, cage.adapters * fabric.planes, block.down.mode.gbps};
  const Socket leaf{block.down.bank.type, block.down.mode.ports, block.down.mode.gbps};
  return std::ranges::any_of(catalog.cables, [&](const CableType& cable) {
    const auto joins = [&](const Socket& head, const Socket& tail) {
      return head_fits(catalog, cable, head, fabric.protocol) &&
             tail_fits(catalog, cable, tail, fabric.protocol);
    };
    return is_twinaxial(cable.kind) && (joins(leaf, node) || joins(node, leaf));
  });
}

/// Copper is all that a leaf in each rack can save. Without it, it competes with leaves by rail.
Layout rival_layout(const Catalog& catalog, const Spec& spec, const FabricSpec& fabric,
                    const ComputeShape& shape) {
  const auto saves = [&](const LeafBlock& block) {
    return takes_copper(catalog, spec, fabric, block);
  };
  return fabric.layout == Layout::top_of_rack && std::ranges::none_of(shape.blocks, saves)
             ? Layout::rail_optimized
             : fabric.layout;
}

}  // namespace

Outline outline_of(const Sizing& sizing, bool by_cost) {
  const Catalog& catalog = sizing.model.catalog;
  const Spec& spec = sizing.spec;
  Outline outline{.media = spec.fabric(Fabric::compute).media};
  Count trunks = 0;
  Milliwatts power = 0;
  double throughput = 1;
  for (std::size_t i = 0; i < sizing.compute.size(); ++i) {
    const FabricSpec& fabric = spec.compute[i];
    const ComputeShape& shape = sizing.compute[i];
    const Tree& tree = shape.tree;
    const Mode& trunk = shape.trunk.lower.mode;
    const Count up = tree.tiers > 1 ? shape.request.main.up : shape.peers;
    const Count own_trunks =
        tree.tiers > 1 ? (shape.request.main.leaves * up) + (tree.spines() * tree.spine_up) : up;
    const auto layout = static_cast<Count>(fabric.layout);
    outline.identity.insert(outline.identity.end(),
                            {fabric.leaf.index(), fabric.planes, layout, up, tree.groups,
                             tree.group_spines, tree.spine_up, tree.group_cores});
    outline.family.insert(outline.family.end(),
                          {by_cost ? fabric.leaf.index() : 0, static_cast<Count>(fabric.protocol),
                           layout, fabric.planes, trunk.gbps, trunk.ports});
    outline.kind.insert(outline.kind.end(),
                        {by_cost ? fabric.leaf.index() : 0,
                         static_cast<Count>(rival_layout(catalog, spec, fabric, shape))});
    outline.planes = std::max(outline.planes, fabric.planes);
    for (const LeafBlock& block : shape.blocks) {
      const Mode& down = block.down.mode;
      outline.identity.insert(outline.identity.end(),
                              {block.nodes_per_unit, block.nodes_per_leaf, block.rails_per_leaf});
      outline.links += shape.networks * block.nodes * block.rails;
      if (up > 0)
        throughput = std::min(throughput, quotient(up * trunk.gbps, block.downlinks() * down.gbps));
      if (block.first_node > 0) continue;
      outline.family.insert(outline.family.end(), {down.gbps, down.ports});
      outline.max_bisection_gbps +=
          spec.groups[block.group].installed * shape.networks * block.rails * down.gbps / 2;
    }
    constexpr Count fastest_guest_gbps = 800;
    outline.max_bisection_gbps += std::ssize(shape.guest_leaf) * fastest_guest_gbps / 2;
    outline.switches += shape.switches();
    outline.links += shape.networks * own_trunks;
    trunks += own_trunks;
    power +=
        (shape.request.main.leaves * reserved_power(catalog, catalog.models[fabric.leaf])) +
        ((tree.spines() + tree.cores()) * reserved_power(catalog, catalog.models[fabric.spine]));
  }
  outline.estimates = {static_cast<double>(outline.switches), static_cast<double>(trunks),
                       to_watts(power), -throughput};
  // A growth phase installs only some of the switches that are counted here.
  if (spec.grows()) outline.switches = 0;
  return outline;
}

bool is_ruled_out(const Outline& outline, const Constraints& constraints) {
  return (constraints.max_switches &&
          static_cast<double>(outline.switches) > *constraints.max_switches) ||
         quotient(outline.max_bisection_gbps, 1000) < constraints.min_bisection_tbps.value_or(0);
}

bool is_nowhere_worse(const std::vector<double>& a, const std::vector<double>& b) {
  return std::ranges::equal(a, b, std::less_equal());
}

bool looks_better(const Outline& a, const Outline& b) {
  return a.family == b.family && a.media == b.media && a.estimates != b.estimates &&
         is_nowhere_worse(a.estimates, b.estimates);
}

bool is_far_leaner(const Outline& a, const Outline& b) {
  return a.kind == b.kind && a.planes >= b.planes && a.links <= b.links &&
         (a.media == b.media || a.media == MediaPolicy::any) &&
         a.max_bisection_gbps >= b.max_bisection_gbps &&
         5 * a.estimates.front() <= 4 * b.estimates.front() &&
         is_nowhere_worse(a.estimates, b.estimates);
}

bool is_freer(const Outline& a, const Outline& b) {
  return a.media == MediaPolicy::any && b.media != MediaPolicy::any && a.family == b.family &&
         is_nowhere_worse(a.estimates, b.estimates);
}

}  // namespace railwright
