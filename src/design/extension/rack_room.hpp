// Mounts new devices: in racks that have the units, power and outlets, or else in new ones.

#pragma once

#include <set>

#include "design/extension/fresh_names.hpp"
#include "design/sizing/racks.hpp"

namespace railwright {

/// Where a device would best stand.
struct Wish {
  RackId near;                  ///< Unset for anywhere.
  std::set<RackId> rather_not;  ///< The racks of its backups.
};

/// The racks of one hall. Devices are added to the design with their cords, and new racks with
/// their PDUs.
class RackRoom {
 public:
  RackRoom(Design& design, const SiteSpec& site, int hall, FreshNames& names);

  /// Beside other nodes, up to `per_rack` of its kind.
  DeviceId add_node(Device node, int per_rack);
  /// Any other device.
  DeviceId add(const Device& device, const Wish& wish);
  /// An empty rack system or CDU cabinet.
  RackId add_system(RackModelId model, const std::string& stem, RackId near);

 private:
  struct Space {
    RackId id;
    RackRules rules;
    UnitMask taken;
    Milliwatts power = 0;
    Milliwatts on_feed = 0;
    Grams weight = 0;
    int cable_ends = 0;
    std::map<ModelId, int> nodes;
    bool has_hosts = false;  ///< Arrays, servers or other equipment.
    bool is_new = false;
    std::vector<std::vector<DeviceId>> feeds;
    std::vector<std::vector<TakenOutlet>> outlets;  ///< By feed.
    std::set<ModelId> refused;
  };

  void survey();
  void count(Space& space, const Device& device) const;
  [[nodiscard]] bool has_room(const Space& space, const Device& device, const RackLoad& load) const;
  [[nodiscard]] std::optional<int> free_unit(const Space& space, int height, bool high) const;
  [[nodiscard]] std::optional<std::vector<Cord>> cords_for(const Space& space, const Device& device,
                                                           const RackLoad& load) const;
  DeviceId try_add(Space& space, const Device& device);
  bool add_pdus(Space& space, ModelId model, int feeds);
  DeviceId add_in_new_rack(const Device& device, int alike, RackId near);
  [[nodiscard]] Tile tile_near(RackId near) const;
  [[noreturn]] void refuse_floor(const std::string& what) const;

  Design& design_;
  const SiteSpec& site_;
  int hall_;
  FreshNames& names_;
  std::vector<Space> spaces_;
  RackId last_;  ///< The rack that was opened last.
};

}  // namespace railwright
