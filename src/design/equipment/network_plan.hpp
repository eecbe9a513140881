// One network's switches, and which leaf each host port is to go to. Wiring makes the links.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "design/equipment/draft.hpp"
#include "design/sizing/compute.hpp"
#include "design/sizing/switch_ports.hpp"

namespace railwright {

/// The most cables that a switch has beside those of its tree: its own management, and UFM.
constexpr int other_cable_ends = 4;

struct PlannedSwitch {
  DeviceId id;
  SwitchPorts ports;    ///< All free, until wiring hands them out.
  int rail = no_index;  ///< The one rail that it serves, if there is one.
  int building = 0;     ///< Of a guest: see Spec::building_of.
};

/// A host's port, and the leaf that it goes to.
struct PlannedPort {
  LinkEnd host;
  std::size_t leaf = 0;
  Side side;
  int rail = no_index;
  Fabric purpose = Fabric::none;  ///< None for that of its network.
};

/// Leaves with few uplinks, which reach only some of a network's spines.
struct GuestLeaves {
  std::vector<PlannedSwitch> leaves;
  std::vector<PlannedPort> ports;
  Side spine_side;
};

struct NetworkPlan {
  NetworkId id;
  const FabricSpec* fabric = nullptr;
  std::string prefix;  ///< Of its switches' names.
  int plane = 0;
  int rail = no_index;  ///< Set where each rail is a network.
  TreeRequest request;
  Tree tree;
  Side peer;                            ///< Of a pair, whose leaves' uplinks are its peer links.
  const ComputeShape* shape = nullptr;  ///< Of a compute network.
  std::vector<PlannedSwitch> leaves;
  std::vector<Count> leaf_groups;  ///< The spine group of each leaf.
  /// Of each spine group. Empty unless the groups follow the buildings.
  std::vector<int> group_buildings;
  std::vector<PlannedSwitch> spines;  ///< Group by group.
  std::vector<PlannedSwitch>
      cores;                       ///< Those over the first spines of all groups, then the second.
  std::vector<PlannedPort> ports;  ///< But for the nodes' compute ports: see each_node_port.
  std::vector<PlannedPort> manager_ports;
  GuestLeaves border;
  std::vector<DeviceId> hosts;  ///< In order, the first few that could run a subnet manager.

  /// How spines and cores are linked. A spine's bank faces both ways, even one made for uplinks.
  [[nodiscard]] Side core_side() const {
    Side core = request.core.value_or(Side());
    core.bank.use = Use::any;
    return core;
  }
  [[nodiscard]] bool is_pair() const { return tree.tiers == 1 && leaves.size() == 2; }
};

/// The end of a link at a host's port that is not divided over planes.
inline LinkEnd end_of(const Draft& draft, DeviceId host, HostPort port) {
  return {host, static_cast<std::uint16_t>(port.cage), static_cast<std::uint8_t>(port.adapter),
          static_cast<std::uint8_t>(draft.model_of(host).cages[port.cage].adapters)};
}

/// Gives each leaf its spine group. Where groups follow buildings or pods, sizes the tree anew.
void group_leaves(const Draft& draft, NetworkPlan& network, Diagnostics& diagnostics);

/// Adds the spines and cores of `network.tree`, whose leaves have their groups.
void add_upper_tiers(Draft& draft, NetworkPlan& network);

/// The reasons for the tiers above the leaves of `networks`, which are alike, or for their absence.
std::vector<PlannedReason> tree_reasons(std::span<const NetworkPlan> networks,
                                        const std::string& subject = {});

/// Calls `visit` with each port of each node on a compute network. They are too many to list.
void each_node_port(const Draft& draft, const NetworkPlan& network,
                    const std::function<void(const PlannedPort&)>& visit);

}  // namespace railwright
