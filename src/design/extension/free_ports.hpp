// The ports of a cluster's switches that one more link could use.

#pragma once

#include "design/sizing/link_modes.hpp"
#include "model/design.hpp"

namespace railwright {

/// What a switch's links carry.
struct SwitchLoad {
  Count down_gbps = 0;  ///< From hosts, without subnet managers.
  Count up_gbps = 0;
  Count peer_gbps = 0;
  std::vector<LinkId> uplinks;  ///< To a higher tier, or from an out-of-band leaf to its network.

  [[nodiscard]] Count way_out_gbps() const { return up_gbps > 0 ? up_gbps : peer_gbps; }
};

class FreePorts {
 public:
  /// With `half_cages`, the free connectors of installed modules count too.
  FreePorts(Design& design, bool half_cages);

  /// Reads the links again, after some were moved or removed.
  void recount();

  /// `kind` is what the links go to. Only links of one kind share a cage that is new.
  [[nodiscard]] int count(DeviceId id, const Side& side, int kind) const;
  /// Throws std::logic_error if there is none. Uplinks take the last cages, and others the first.
  LinkEnd take(DeviceId id, const Side& side, int kind, bool last);

  /// Adds a link whose ports are taken, and gives it its kind and network.
  void add(Link link);

  [[nodiscard]] const SwitchLoad& load(DeviceId id) const;

 private:
  struct CageUse {
    std::uint8_t split = 0;  ///< 0 for an empty cage.
    std::uint8_t ports = 0;  ///< A bit for each in use.
    std::uint16_t gbps = 0;
    int kind = closed;
  };
  struct Switch {
    std::vector<CageUse> cages;
    SwitchLoad load;
  };
  static constexpr int closed = -1;
  static constexpr int any_kind = -2;

  Switch& of(DeviceId id) const;
  void occupy(const LinkEnd& end, int gbps, int kind);
  void weigh(LinkId id);
  [[nodiscard]] static int room_in(const Switch& own, int cage, const Side& side, int kind);

  Design& design_;
  bool half_cages_;
  mutable std::map<DeviceId, Switch> switches_;
};

/// The kind of a link to this cage, for FreePorts.
inline int kind_of_cage(CageTypeId type, int split) {
  return static_cast<int>(type.index() * 16) + split;
}

}  // namespace railwright
