// What the steps of one extension share.

#pragma once

#include <exception>
#include <functional>
#include <map>
#include <set>

#include "design/extension/extension.hpp"
#include "design/extension/free_ports.hpp"
#include "design/extension/rack_room.hpp"
#include "design/revision/recabling.hpp"

namespace railwright {

/// How one attempt goes about it. An attempt that fails is made again with less ambition.
struct Tactics {
  bool half_cages = true;
  /// The networks whose installed leaves take no host, so that their free ports can join new
  /// spines.
  std::set<NetworkId> spared;
  /// The pairs of leaves that cannot take every host, and so keep their free ports for uplinks.
  std::set<NetworkId> outgrown;
  std::optional<WhenFull> when_full;  ///< Set once the compute fabric has proved full.
  bool restripe_pairs = false;  ///< Whether a service network's peer links may give way to uplinks.
};

/// Thrown where new switches cannot be joined to a network.
struct NetworkFull : std::exception {
  NetworkFull(NetworkId full, bool of_rails) : network(full), for_rails(of_rails) {}

  NetworkId network;
  bool for_rails;
};

/// Thrown where more peer links are not enough for a pair of leaves to take every host.
struct PairOutgrown : std::exception {
  explicit PairOutgrown(NetworkId full) : network(full) {}

  NetworkId network;
};

class Worksite {
 public:
  /// `wanted` has a hall for each of the design's, and the sharing of its networks.
  Worksite(Design& grown, const Spec& wanted, int in_hall, const Tactics& how);

  /// Mounts a switch that is like `pattern` in its fabric, network, tier and system.
  DeviceId add_switch(std::string name, ModelId model, const Device& pattern, const Wish& wish);

  /// A name for a further switch of this fabric and role.
  std::string switch_name(const Device& pattern);

  /// Links a host's port to a leaf.
  void link_host(Link link, DeviceId leaf, const Side& side);
  /// Adds links from a switch to one above it, or from an out-of-band leaf to its network.
  void link_up(DeviceId lower, DeviceId upper, const UplinkModes& modes, int links, int rail);
  /// How many such links both have ports for: the lower, and the upper.
  [[nodiscard]] std::pair<int, int> room_between(DeviceId lower, DeviceId upper,
                                                 const UplinkModes& modes) const;

  /// The switches of a network in a tier, installed and new.
  [[nodiscard]] std::vector<DeviceId> switches_in(NetworkId network, int tier) const;
  /// Those above a switch, each with its count of links.
  [[nodiscard]] std::map<DeviceId, int> parents_of(DeviceId id) const;
  /// The modes of one of a switch's uplinks. Empty for one that was found at a speed that its cages
  /// do not have.
  [[nodiscard]] std::optional<UplinkModes> modes_of(DeviceId lower, LinkId uplink) const;
  /// The most that a leaf of this fabric may be oversubscribed.
  [[nodiscard]] double ceiling_of(NetworkId network, Fabric fabric) const;
  /// Along the floor. Other halls, and unknown racks, are far.
  [[nodiscard]] Count distance(DeviceId a, DeviceId z) const;
  [[nodiscard]] bool is_new(DeviceId id) const { return id.index() >= first_new; }

  Design& design;
  const Spec& spec;
  const int hall;
  const Tactics& tactics;
  const std::size_t first_new;  ///< Of the devices.
  FreshNames names;
  RackRoom racks;
  FreePorts ports;
  Recabling cables;
  Diagnostics diagnostics;
};

/// The number for one more unit or domain.
template <typename Row>
int next_number(const Table<Row>& table) {
  int number = 0;
  for (const Row& row : table) number = std::max(number, row.number + 1);
  return number;
}

/// Adds the nodes of a group with their racks, rack systems and CDUs.
std::vector<DeviceId> add_nodes_in_place(Worksite& site, GroupId group, Count count, int per_rack);

/// Links the nodes' rails to the networks of their group, with new leaves where those are needed.
void join_compute(Worksite& site, const std::vector<DeviceId>& nodes);

/// Gives the nodes a copy of the compute fabric of `pattern`, a cluster of just those nodes.
void add_own_fabric(Worksite& site, const std::vector<DeviceId>& nodes, const Design& pattern);

/// Links every other port of every new device, those of the switches that this adds among them.
void join_services(Worksite& site);

/// Joins new switches of one kind to their network, with `gbps` each if there is room for that, and
/// otherwise with less.
void join_upward(Worksite& site, const std::vector<DeviceId>& switches, Count gbps);

/// Adds switches above all of a network's switches in one tier, with up to `gbps` from each. False,
/// with nothing changed, if one of them has ports for less than `least_gbps` gives it.
bool add_tier_above(Worksite& site, NetworkId network, int tier, Count gbps,
                    const std::function<Count(DeviceId)>& least_gbps);

/// Gives each new compute leaf as many uplinks as the installed leaf that it is paired with has.
void mirror_uplinks(Worksite& site, const std::vector<std::pair<DeviceId, DeviceId>>& leaves);

}  // namespace railwright
