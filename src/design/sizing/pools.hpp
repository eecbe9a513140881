// The counts of a network whose hosts share pools of leaves.

#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "design/sizing/tree.hpp"

namespace railwright {

/// Endpoints that share leaves under one ceiling on oversubscription.
struct Pool {
  struct Endpoint {
    std::uint32_t host = 0;  ///< Neighbours with the same host go to different leaves.
    std::uint32_t side = 0;  ///< Into `sides`.
    int hall = 0;
  };

  std::vector<Side> sides;
  std::vector<Endpoint> endpoints;  ///< In floor order, so that a leaf serves neighbours.
  std::optional<double> ratio;      ///< Absent where pins settle it.
};

/// The leaf, from 0, of each of a pool's endpoints; empty if they do not fit on `leaves` leaves.
///
/// Leaves fill two at a time (the last three together, if their number is odd), and a host's ports
/// alternate between them.
std::optional<std::vector<std::uint32_t>> assign_leaves(const Pool& pool, Count leaves,
                                                        const Side& up_side, int up,
                                                        std::optional<int> max_down);

/// A storage or in-band fabric as counts.
struct PoolShape {
  std::vector<Count> leaves;                        ///< For each pool.
  std::vector<std::vector<std::uint32_t>> leaf_of;  ///< For each pool, from assign_leaves.
  TreeRequest request;
  Tree tree;
};

/// The split of the leaves with the fewest tiers and switches. Every pool's leaves have the same
/// uplinks, and every pool has at least two leaves. `request` gives the guests and the pins.
/// Refuses if nothing fits.
PoolShape size_pools(const Catalog& catalog, const std::vector<Pool>& pools,
                     const UplinkModes& trunk, const TreeRequest& request,
                     const FabricSpec& fabric);

/// Refuses a fabric that is pinned to one tier, for hosts that stand in several halls.
void require_spines(const FabricSpec& fabric);

/// The pins and the core of a fabric that is one network.
TreeRequest tree_request(const Catalog& catalog, const UplinkModes& trunk,
                         const FabricSpec& fabric);

/// Asks for spines in each building, if the leaves or the guests stand in several and no pin is in
/// the way. `buildings` are those of the main leaves.
void follow_buildings(TreeRequest& request, std::set<int> buildings);

/// Refuses a single-network fabric that size_tree could not fit.
[[noreturn]] void refuse_tree(const Catalog& catalog, const TreeRequest& request,
                              const FabricSpec& fabric);

}  // namespace railwright
