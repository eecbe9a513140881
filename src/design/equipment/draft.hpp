// The devices of a cluster while they are being chosen: each has a zone, and as yet no link and no
// position.

#pragma once

#include <string>
#include <vector>

#include "design/equipment/rack_plan.hpp"
#include "design/spec/spec.hpp"
#include "model/design.hpp"
#include "model/reason.hpp"

namespace railwright {

/// Past this many racks of nodes, zones are made as long as they may be.
constexpr std::size_t many_node_racks = 256;

/// Where a device will stand.
struct FloorSpot {
  Zone zone = 0;
  int plane = no_index;  ///< Of a compute switch.
  bool racked = false;   ///< It has its rack already, or needs none.
  int cable_ends = 0;    ///< The most that it will have; 0 if every cage may be cabled.
};

/// A reason whose counts are still to be taken from the model, over `devices`: a group's nodes, or
/// the leaves that it speaks of.
struct PlannedReason {
  Reason reason;
  std::vector<DeviceId> devices;
};

/// Where one group's nodes and racks start in the draft's lists.
struct GroupStart {
  std::size_t node = 0;
  std::size_t rack = 0;
};

class Draft {
 public:
  /// `empty` has the catalog, groups and networks of the spec, and no devices. Both must outlive
  /// it.
  Draft(const Design& empty, const Spec& wanted);

  /// Adds a device with the ordering number for the site's airflow.
  DeviceId add(std::string name, ModelId model, Role role, FloorSpot spot,
               Fabric fabric = Fabric::none);
  /// The same for a switch, which also gets its tier and its operating system.
  DeviceId add_switch(std::string name, ModelId model, Role role, FloorSpot spot,
                      const FabricSpec& fabric, NetworkId network);
  /// Adds `pdus` for each of `feeds` feeds to a rack.
  void add_pdus(RackPlan& rack, const std::vector<ModelId>& pdus, int feeds);

  /// How far the draft had come, for placement to try again from there.
  struct Mark {
    std::size_t devices = 0;
    std::vector<double> central_racks;
    std::array<std::size_t, 4> reasons{};
  };
  [[nodiscard]] Mark mark() const;
  /// Drops the devices and reasons that were added since.
  void undo_since(const Mark& mark);

  /// A spot among a hall's central racks, for the next device of this model.
  FloorSpot central(int hall, ModelId model, int plane = no_index);
  /// The hall that is furthest below its share of the central racks, once it has `count` more of
  /// this model. Empty if `building` is set and no hall of it has a share.
  std::optional<int> emptiest_hall(ModelId model, Count count, int building);

  [[nodiscard]] int hall_of(DeviceId id) const { return railwright::hall_of(spot(id).zone); }

  [[nodiscard]] const FloorSpot& spot(DeviceId id) const { return spots_[id.index()]; }
  [[nodiscard]] const DeviceModel& model_of(DeviceId id) const {
    return catalog.models[devices[id].model];
  }
  /// The most that a device could draw, with any modules.
  [[nodiscard]] Milliwatts reserved_power(DeviceId id) const;
  [[nodiscard]] Count nodes_in(const RackPlan& rack) const;
  /// The network that a purpose rides on; for compute, its first.
  [[nodiscard]] NetworkId network_of(Fabric fabric) const;

  /// The n-th node of a group.
  [[nodiscard]] DeviceId node(std::size_t group, Count index) const {
    return hosts[starts[group].node + static_cast<std::size_t>(index)];
  }

  const Catalog& catalog;
  const Spec& spec;
  const Table<Network>& networks;
  /// The most racks that a zone should have.
  Count max_racks_in_zone;
  Table<Device> devices;
  Table<ScalableUnit> units;
  Table<ScaleUpDomain> domains;
  std::vector<DeviceId> hosts;  ///< In the order of hosts_of().
  std::vector<GroupStart> starts;
  std::vector<std::size_t> rack_of_node;              ///< As `hosts`, into `node_racks`.
  std::vector<int> node_zones;                        ///< How many each hall has.
  std::vector<RackPlan> node_racks;                   ///< Group by group.
  std::vector<RackPlan> cdu_racks;                    ///< In floor order.
  std::array<std::vector<PlannedReason>, 4> reasons;  ///< For the counts of each Fabric.

 private:
  double rack_share(int hall, ModelId model);

  std::vector<FloorSpot> spots_;
  mutable std::map<ModelId, Milliwatts> reserved_;
  std::vector<double> central_racks_;  ///< By hall.
  std::map<std::pair<int, ModelId>, double> rack_shares_;
  std::map<std::pair<ModelId, SystemId>, SystemId> systems_;  ///< By what was wanted.
};

/// "cmp", "sto", "inb" or "oob": what the names of a fabric's switches start with.
std::string prefix_of(Fabric fabric);

/// "gpu", or "h200-" for a group whose name ends in a digit. A node's number follows it.
std::string node_name_stem(const std::string& group);

/// "gpu-rack001-pdu-a1".
std::string pdu_name(const std::string& rack_stem, int feed, Count number);

/// A device with the part and the facing that suit the hall's airflow. It has no name or place.
Device device_for(const Catalog& catalog, const SiteSpec& hall, ModelId model, Role role);

/// `wanted` if the switch runs it, and otherwise its usual one.
SystemId system_for(const Catalog& catalog, ModelId model, SystemId wanted);

}  // namespace railwright
