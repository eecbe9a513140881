// Plans devices and racks until the halls and the compute fabric hold them.

#include "design/placement/device_plan.hpp"

#include "design/placement/allotment.hpp"

namespace railwright {

namespace {

/// Plans for the halls as the spec has them allotted.
///
/// Where the out-of-band leaves hang from the compute fabric, its size depends on their number and
/// that on its switches. The number is then raised until it holds.
void plan_in_halls(DevicePlan& plan, const Design& empty, const StoragePlan& storage,
                   const Control& control) {
  const Spec& spec = *plan.spec;
  Guests guests = guests_of(empty.catalog, spec, storage.arrays);
  while (true) {
    control.begin("equipment");
    Diagnostics of_this_size;
    plan.diagnostics = {};
    plan.placement.reset();
    plan.compute = size_compute(empty.catalog, spec, guests, of_this_size);
    Draft draft(empty, spec);
    plan.equipment = add_equipment(draft, plan.compute, guests, storage, plan.diagnostics, control);
    control.begin("placement");
    std::vector<LeafSet> leaves =
        plan.placement.emplace(plan_placement(std::move(draft), plan.diagnostics, control))
            .management.oob_leaves;
    if (spec.fabric(Fabric::oob).carrier != Fabric::compute) return;
    if (!guests.oob_leaves.empty()) {
      LeafSet bought = guests.oob_leaves.front();
      if (!raise_to(bought.in_building, leaves.front().in_building)) return;
      bought.leaves = 0;
      for (const auto& building : bought.in_building) bought.leaves += building.second;
      leaves.front() = std::move(bought);
    }
    guests.oob_leaves = std::move(leaves);
  }
}

}  // namespace

DevicePlan plan_devices(const Design& empty, const Spec& spec, const Control& control) {
  Diagnostics of_this_size;
  const StoragePlan storage = size_storage(empty.catalog, spec, of_this_size);
  DevicePlan plan{std::make_unique<Spec>(spec)};
  allot_halls(empty.catalog, *plan.spec, [&] {
    plan_in_halls(plan, empty, storage, control);
    return HallTrial{&plan.compute, &plan.placed()};
  });
  require_floor_holds(empty.catalog, *plan.spec, plan.placed().racking);
  return plan;
}

}  // namespace railwright
