// The speeds and splits of host links and uplinks.

#pragma once

#include <optional>
#include <vector>

#include "design/spec/spec.hpp"

namespace railwright {

/// A bank of a switch's cages, running in one mode.
struct Side {
  Bank bank;
  Mode mode;

  /// The cages that one split cage takes out of use.
  [[nodiscard]] int stride() const { return mode.blocks_next ? 2 : 1; }
  [[nodiscard]] int ports_in(Count cages) const {
    return static_cast<int>(cages / stride()) * mode.ports;
  }
  [[nodiscard]] int ports() const { return ports_in(bank.cages); }
  [[nodiscard]] Count cages_for(Count links) const {
    return ceil_div(links, mode.ports) * stride();
  }
};

/// How the links between two tiers run.
struct UplinkModes {
  Side lower;
  Side upper;
};

/// The ports that `down` has left once `up` holds `uplinks`; negative if even those do not fit.
int ports_left(const Side& down, const Side& up, int uplinks);

/// How a host's cage, split `split` ways, links to a leaf: on the leaf's largest bank, at the
/// highest speed for which the catalog has a medium. Empty if there is none.
std::optional<Side> find_host_side(const Catalog& catalog, const Cage& cage, int split,
                                   ModelId leaf, const FabricSpec& fabric,
                                   Use leaf_use = Use::down);

/// As find_host_side, but refuses if there is no way to link.
Side host_side(const Catalog& catalog, ModelId host, const Cage& cage, int split, ModelId leaf,
               const FabricSpec& fabric);

/// How a leaf links to a spine: on the banks that give the spine the most ports, with the most
/// bandwidth for each cage. Empty if there is no way to link.
std::optional<UplinkModes> find_uplink_modes(const Catalog& catalog, ModelId leaf, ModelId spine,
                                             Protocol protocol, std::optional<int> gbps);

/// How two of the fabric's leaves link to one another.
std::optional<Side> peer_side(const Catalog& catalog, const FabricSpec& fabric);

/// The modes in which several uplinks share a fibre, which a shuffle can spread, fastest first.
std::vector<UplinkModes> shuffled_uplinks(const Catalog& catalog, const FabricSpec& fabric);

/// As find_uplink_modes for the fabric's own spines, but refuses if there is no way to link.
UplinkModes uplink_modes(const Catalog& catalog, ModelId leaf, const FabricSpec& fabric,
                         std::optional<int> gbps);

/// How spines link to cores, which are of the same model, on the bank that faces the leaves.
std::optional<Side> core_side(const Catalog& catalog, const Side& spine_down, Protocol protocol);

}  // namespace railwright
