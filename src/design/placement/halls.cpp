// Adds up what halls hold, and fills like halls within their limits.

#include "design/placement/halls.hpp"

#include <algorithm>

namespace railwright {

namespace {

bool within_limits(const FloorSpec& floor, const HallLoad& load) {
  return load.power <= floor.hall_power.value_or(load.power) &&
         load.weight <= floor.hall_weight.value_or(load.weight);
}

}  // namespace

void add_rack(const Draft& draft, const RackPlan& rack, HallLoad& total) {
  const RackModel& model = draft.catalog.racks[rack.model];
  ++total.racks;
  total.power += model.rating;
  total.weight += model.weight.value_or(0);
  for (const DeviceId id : rack.devices) {
    if (model.rating == 0) total.power += draft.reserved_power(id);
    if (model.contents.empty()) total.weight += draft.model_of(id).weight.value_or(0);
  }
}

std::vector<HallLoad> hall_loads(const Draft& draft, const std::vector<RackPlan>& racks) {
  std::vector<HallLoad> loads(draft.spec.halls.size());
  for (const RackPlan& rack : racks) add_rack(draft, rack, loads[rack.hall]);
  return loads;
}

bool halls_surely_hold(const Draft& draft, const std::vector<RackPlan>& racks) {
  const std::vector<SiteSpec>& halls = draft.spec.halls;

  return std::ranges::none_of(halls, &SiteSpec::has_load_limits) ||
         std::ranges::equal(halls, hall_loads(draft, racks), within_limits, &SiteSpec::floor);
}

HallFiller::HallFiller(const Draft& draft) : draft_(&draft) {}

HallLoad HallFiller::with(std::span<const RackPlan> node_racks, std::span<const RackPlan> cdu_racks,
                          const std::vector<PackedRack>& packed) const {
  const Catalog& catalog = draft_->catalog;
  const SiteSpec& site = draft_->spec.site;
  HallLoad total = used_;
  total.racks += std::ssize(packed);
  for (const std::span<const RackPlan> racks : {node_racks, cdu_racks}) {
    for (const RackPlan& rack : racks) add_rack(*draft_, rack, total);
  }
  for (const PackedRack& rack : packed) {
    total.power += rack.power;
    total.weight += rack.weight + catalog.racks[site.rack].weight.value_or(0);
    for (const ModelId pdu : rack.pdus)
      total.weight += catalog.models[pdu].weight.value_or(0) * service_feeds(site);
  }
  return total;
}

bool HallFiller::moves_on(std::span<const RackPlan> node_racks, std::span<const RackPlan> cdu_racks,
                          const std::vector<PackedRack>& packed) {
  const FloorSpec& floor = draft_->spec.hall(hall_).floor;
  if (hall_ + 1 == std::ssize(draft_->spec.halls) || used_.racks == 0) return false;
  const HallLoad total = with(node_racks, cdu_racks, packed);
  if (total.racks <= floor.free_positions().value_or(total.racks) && within_limits(floor, total))
    return false;
  ++hall_;
  used_ = {};
  return true;
}

void HallFiller::admit(std::span<const RackPlan> node_racks, std::span<const RackPlan> cdu_racks,
                       const std::vector<PackedRack>& packed) {
  if (hall_ + 1 < std::ssize(draft_->spec.halls)) used_ = with(node_racks, cdu_racks, packed);
}

}  // namespace railwright
