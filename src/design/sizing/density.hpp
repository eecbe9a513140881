// How many GPU nodes go into a rack.

#pragma once

#include "design/spec/spec.hpp"

namespace railwright {

/// Whether the compute leaves stand in the racks of their nodes.
bool leaves_in_node_racks(const Catalog& catalog, const Spec& spec, const GroupSpec& group);

/// The most of a group's nodes that its maker and the spec allow in one rack of a hall.
int max_nodes_in_rack(const Catalog& catalog, const GroupSpec& group, const SiteSpec& hall);

/// What a hall offers a group's nodes.
struct HallDensity {
  Density density;             ///< With a floor table, that of its best position.
  std::optional<Count> nodes;  ///< What all the positions of its floor table hold.
};

/// Refuses a platform that the hall cannot hold, power or cool.
HallDensity density_in(const Catalog& catalog, const Spec& spec, const GroupSpec& group,
                       const SiteSpec& hall);

/// The density of the first hall that takes the group. Where a rack is a unit, the least of any
/// such hall. Refuses if none does.
Density size_node_rack(const Catalog& catalog, const Spec& spec, const GroupSpec& group);

/// Density::why, where a floor table decides.
constexpr const char* density_on_floor_table = "what each rack of the floor table has free";

}  // namespace railwright
