// Packs each zone into racks, and counts the out-of-band leaves that they need.

#include "design/placement/racking.hpp"

#include <map>

#include <fmt/format.h>

#include "design/equipment/hosts.hpp"
#include "design/placement/halls.hpp"
#include "design/placement/packing.hpp"
#include "design/placement/seating.hpp"

namespace railwright {

namespace {

class ZoneWalker {
 public:
  ZoneWalker(Draft& draft, const Management& management)
      : draft_(draft),
        management_(management),
        filler_(draft),
        management_ports_(draft.catalog.models) {
    for (const ModelId id : draft.catalog.models.ids())
      management_ports_[id] = std::ssize(host_ports(draft.catalog.models[id], Use::oob));
  }

  void walk_hall(int hall, std::vector<ZoneContents> zones) {
    const SiteSpec& site = draft_.spec.hall(hall);
    enter(hall);
    if (site.floor.table && seat(zones)) return;
    packer_.emplace(draft_.catalog, site, service_feeds(site));
    for (ZoneContents& zone : zones) walk(zone);
  }

  Racking result;

 private:
  /// Copper leads do not reach between halls, so the last hall's free ports stay behind.
  void enter(int hall, std::optional<std::size_t> first_leaf = {}) {
    hall_ = hall;
    result.halls.push_back({first_leaf.value_or(result.oob_leaves.size())});
    ports_taken_ =
        static_cast<Count>(result.halls.back().first_leaf) * management_.bought.downlinks;
  }

  [[nodiscard]] const SiteSpec& site() const { return draft_.spec.hall(hall_); }

  /// A hall's spares stand with its first CDU.
  void add_spare_cdus(ZoneContents& zone, std::size_t working) {
    while (working > 0 && hall_with_cdus_ != hall_ &&
           zone.cdu_racks.size() < working + site().spare_cdus)
      zone.cdu_racks.push_back(
          add_cdu_rack(draft_, fmt::format("cdu-spare{:02}", ++spare_cdus_), zone.zone));
  }

  DeviceId add_leaf(Zone zone) {
    result.spare_oob_ports += management_.bought.downlinks;
    return result.oob_leaves.emplace_back(draft_.add_switch(
        fmt::format("oob-leaf{:02}", result.oob_leaves.size() + 1), management_.bought.model,
        Role::leaf, {zone}, *management_.oob.fabric, management_.oob.id));
  }

  void walk(ZoneContents& zone) {
    const std::span<const RackPlan> node_racks = zone.node_racks;
    const std::size_t working_cdus = zone.cdu_racks.size();
    const std::size_t earlier_leaves = result.oob_leaves.size();
    add_spare_cdus(zone, working_cdus);
    std::vector<PackedRack> packed = pack_with_leaves(zone);
    if (!site().second_edition) {
      if (filler_.moves_on(node_racks, zone.cdu_racks, packed)) {
        enter(filler_.hall(), earlier_leaves);
        add_spare_cdus(zone, working_cdus);
        packed = pack_with_leaves(zone);
      }
      filler_.admit(node_racks, zone.cdu_racks, packed);
    }
    if (working_cdus > 0) hall_with_cdus_ = hall_;

    // The zone's own racks stand in the middle of its node racks, which keeps cables short.
    const std::size_t half = (node_racks.size() + 1) / 2;
    std::vector<std::size_t>& served = result.halls.back().racks;
    std::vector<std::size_t> own;
    for (const RackPlan& rack : node_racks.first(half)) served.push_back(stand(rack));
    for (const PackedRack& rack : packed) {
      RackPlan plan{.zone = zone.zone, .model = site().rack, .panel_u = rack.panel_u};
      for (const std::size_t device : rack.devices) plan.devices.push_back(zone.loose[device]);
      draft_.add_pdus(plan, rack.pdus, service_feeds(site()));
      own.push_back(stand(std::move(plan)));
    }
    for (const RackPlan& rack : node_racks.subspan(half)) served.push_back(stand(rack));
    for (const RackPlan& rack : zone.cdu_racks) served.push_back(stand(rack));
    served.insert(served.end(), own.begin(), own.end());
  }

  /// Seats a hall on its floor table, with a leaf amid each stretch of its management ports. False
  /// if the table does not hold it all.
  bool seat(std::vector<ZoneContents>& zones) {
    for (ZoneContents& zone : zones) {
      add_spare_cdus(zone, zone.cdu_racks.size());
      if (!zone.cdu_racks.empty()) hall_with_cdus_ = hall_;
    }
    const Count downlinks = management_.bought.downlinks;
    while (true) {
      Seating seating = seat_on_floor(draft_, site(), zones);
      if (seating.shortage) {
        result.shortages.emplace(hall_, std::move(*seating.shortage));
        return false;
      }
      std::vector<std::pair<Count, Zone>> ports_up_to;
      Count ports = ports_taken_;
      for (const SeatedRack& rack : seating.racks) {
        ports += ports_for_bought_leaves(rack.plan) + (ports_of(rack.pdus) * rack.feeds);
        ports_up_to.emplace_back(ports, rack.plan.zone);
      }
      if (ports <= std::ssize(result.oob_leaves) * downlinks) {
        for (SeatedRack& rack : seating.racks) {
          draft_.add_pdus(rack.plan, rack.pdus, rack.feeds);
          result.halls.back().racks.push_back(stand(std::move(rack.plan)));
        }
        return true;
      }
      while (std::ssize(result.oob_leaves) * downlinks < ports) {
        const Count middle =
            std::min((std::ssize(result.oob_leaves) * downlinks) + (downlinks / 2), ports);
        const Zone zone =
            std::ranges::lower_bound(ports_up_to, middle, {}, &std::pair<Count, Zone>::first)
                ->second;
        std::ranges::find(zones, zone, &ZoneContents::zone)->loose.push_back(add_leaf(zone));
      }
    }
  }

  /// Adds a rack to the present hall, and returns its index.
  std::size_t stand(RackPlan rack) {
    rack.hall = hall_;
    rack.oob_ports = ports_for_bought_leaves(rack);
    ports_taken_ += rack.oob_ports;
    result.spare_oob_ports -= rack.oob_ports;
    result.racks.push_back(std::move(rack));
    return result.racks.size() - 1;
  }

  [[nodiscard]] Count ports_of(const std::vector<ModelId>& models) const {
    Count ports = 0;
    for (const ModelId model : models) ports += management_ports_[model];
    return ports;
  }

  /// Those that the leaves inside a rack system do not take.
  [[nodiscard]] Count ports_for_bought_leaves(const RackPlan& rack) const {
    Count ports = 0;
    for (const DeviceId id : rack.devices) {
      const Device& device = draft_.devices[id];
      ports += management_ports_[device.model];
      if (device.fabric == Fabric::oob && device.included_in)
        ports -= management_.built_in.downlinks;
    }
    return std::max<Count>(ports, 0);
  }

  /// Adds leaves to the zone until they cover its ports, and returns its racks. Each leaf brings a
  /// port of its own and may bring a rack with PDUs, so this runs to a fixed point.
  std::vector<PackedRack> pack_with_leaves(ZoneContents& zone) {
    Count fixed_ports = ports_taken_;
    for (const std::vector<RackPlan>* racks : {&zone.node_racks, &zone.cdu_racks}) {
      for (const RackPlan& rack : *racks) fixed_ports += ports_for_bought_leaves(rack);
    }
    std::vector<UnrackedDevice> devices;
    devices.reserve(zone.loose.size());
    for (const DeviceId id : zone.loose) devices.push_back(unracked(draft_, id));
    while (true) {
      if (!packer_) throw std::logic_error("a zone is packed before its hall is chosen");
      std::vector<PackedRack> racks = packer_->pack(devices);
      Count ports = fixed_ports;
      for (const UnrackedDevice& device : devices) ports += management_ports_[device.model];
      for (const PackedRack& rack : racks) ports += ports_of(rack.pdus) * service_feeds(site());
      const Count missing =
          ceil_div(ports, management_.bought.downlinks) - std::ssize(result.oob_leaves);
      if (missing <= 0) return racks;
      for (Count i = 0; i < missing; ++i)
        devices.push_back(unracked(draft_, zone.loose.emplace_back(add_leaf(zone.zone))));
    }
  }

  Draft& draft_;
  const Management& management_;
  std::optional<RackPacker> packer_;  ///< Of the present hall.
  HallFiller filler_;
  PerRow<DeviceModel, Count> management_ports_;
  int hall_ = 0;
  int hall_with_cdus_ = no_index;  ///< The last that got any.
  int spare_cdus_ = 0;
  Count ports_taken_ = 0;  ///< Among the downlinks of all the bought leaves.
};

}  // namespace

Racking fill_racks(Draft& draft, const Management& management) {
  std::map<Zone, ZoneContents> zones;
  for (const RackPlan& rack : draft.node_racks) zones[rack.zone].node_racks.push_back(rack);
  for (const RackPlan& rack : draft.cdu_racks) zones[rack.zone].cdu_racks.push_back(rack);
  for (const DeviceId id : draft.devices.ids()) {
    if (!draft.spot(id).racked) zones[draft.spot(id).zone].loose.push_back(id);
  }
  std::map<int, std::vector<ZoneContents>> halls;
  for (auto& [zone, contents] : zones)
    halls[hall_of(zone)].emplace_back(std::move(contents)).zone = zone;
  ZoneWalker walker(draft, management);
  for (auto& [hall, own] : halls) walker.walk_hall(hall, std::move(own));
  return std::move(walker.result);
}

}  // namespace railwright
