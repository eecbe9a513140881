// A design's networks, summarised for drawing.

#pragma once

#include <array>
#include <bitset>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "model/design.hpp"
#include "model/structure.hpp"

namespace railwright {

constexpr std::size_t max_rails = 64;

/// Where a switch stands in its fabric.
struct SwitchPosition {
  int plane = 0;
  int rail = no_index;           ///< Set if all its downlinks are on one rail.
  std::bitset<max_rails> rails;  ///< Those of a compute leaf's nodes.
  int down = 0;
  int up = 0;
  int slowest_up_gbps = std::numeric_limits<int>::max();
  int fastest_up_gbps = 0;
  DeviceId above;  ///< One of the switches that its uplinks go to.
  /// Equal for spines that share leaves, and for cores of one connected network.
  std::uint32_t group = 0;

  bool serves_nodes = false;
};

/// A count of links and the range of their speeds.
struct LinkTally {
  Count links = 0;
  int slowest = 0;
  int fastest = 0;
  Count gbps = 0;  ///< Of all together.

  void add(int speed, Count more = 1);
  /// "256 × 400G".
  [[nodiscard]] std::string text() const;
};

/// The devices of one role on one fabric. Switches, which have management ports, count as leaves.
struct Attachment {
  Count devices = 0;
  DeviceId first;
  LinkTally links;
  std::vector<bool> pools;  ///< Those of the fabric that it is cabled to.
};

/// Like leaves of a storage or management fabric.
struct LeafPool {
  std::vector<DeviceId> leaves;
};

/// GPU nodes that share compute leaves: a scalable unit, or a rack.
struct NodeBlock {
  std::vector<DeviceId> leaves;  ///< Of every plane.
  Count nodes = 0;
  DeviceId first;
  DeviceId last;
};

/// A design's links, reduced to the groups that drawings show. Made in time linear in the links.
struct Topology {
  explicit Topology(const Design& source);

  /// The fabric whose leaves this one's hosts are on: itself, unless it has none and shares a
  /// network.
  [[nodiscard]] Fabric leaves_of(Fabric fabric) const;
  [[nodiscard]] const std::vector<LeafPool>& pools_of(Fabric fabric) const {
    return pools.at(index_of(leaves_of(fabric)));
  }

  const Design& design;
  PerRow<Device, SwitchPosition> positions;
  std::array<std::map<Role, Attachment>, 4> attachments;  ///< By Fabric.
  PerRow<NodeGroup, std::array<Count, 4>> group_gbps;     ///< Of all its nodes' ports, by Fabric.
  std::array<std::vector<LeafPool>, 4> pools;
  std::array<LinkTally, 4> peer_links;
  LinkTally side_uplinks;
  std::array<LinkTally, max_planes> node_links;  ///< Of the compute fabric, by plane.
  std::vector<NodeBlock> blocks;
  std::vector<DeviceId> other_leaves;  ///< Compute leaves with no node's rail on them.
  /// The spines, and the cores, of each group.
  std::map<std::pair<Role, std::uint32_t>, std::vector<DeviceId>> groups;
};

/// "128 GPU nodes", "1 spine".
std::string count_text(Count number, Role role);

/// The same for an attachment, whose switches are of every tier.
std::string host_count_text(Count number, Role role);

}  // namespace railwright
