// Finds the free rack units under crowded devices.

#include "design/cabling/cable_managers.hpp"

#include <fmt/format.h>

#include "model/figures/site.hpp"
#include "model/names.hpp"

namespace railwright {

void add_cable_managers(Design& design, const Spec& spec, std::size_t first) {
  constexpr int fewest_cables = 24;
  if (!spec.site.second_edition) return;

  PerRow<Rack, UnitMask> taken(design.racks);
  for (const Device& device : design.devices) {
    if (device.rack && device.u > 0)
      taken[device.rack] |= units_from(device.u, design.catalog.models[device.model].height_u);
  }
  const PerRow<Device, int> ends = cable_ends(design);
  for (const DeviceId id : design.devices.ids()) {
    const Device& above = design.devices[id];
    if (id.index() < first || ends[id] < fewest_cables || !above.rack || above.included_in ||
        (!is_switch(above.role) && above.role != Role::panel))
      continue;
    const RackId rack_id = above.rack;
    const Rack& rack = design.racks[rack_id];
    const ModelId model = spec.hall(rack.tile.hall).cable_manager;
    if (!model) continue;
    const int height = design.catalog.models[model].height_u;
    const int u = above.u - height;
    const FloorPosition* position = design.hall_of(rack_id).position_at(rack.tile);
    if (u < 1 ||
        (units_from(u, height) & (taken[rack_id] | (position != nullptr ? position->used_u : 0)))
            .any())
      continue;
    design.devices.add({.name = fmt::format("{}-manager-u{}", slug_of(rack.name), u),
                        .model = model,
                        .part = design.catalog.models[model].part,
                        .rack = rack_id,
                        .u = u,
                        .role = Role::cable_manager,
                        .face = above.face});
  }
}

}  // namespace railwright
