// The present phase of a cluster that is laid out for more.

#pragma once

#include "design/sizing/compute.hpp"
#include "design/sizing/storage.hpp"
#include "model/design.hpp"

namespace railwright {

/// The devices of a design of the final size that its present phase needs.
///
/// The present nodes, servers and arrays are needed, with the leaves of their units. So is whatever
/// a needed device's ports lead up to, and the rack, PDUs and CDU of anything needed.
PerRow<Device, bool> present_phase(const Design& design, const Spec& spec,
                                   const StoragePlan& present);

/// Removes all but those devices. What stays keeps its name, place, ports and parts.
void keep_devices(Design& design, const PerRow<Device, bool>& needed);

/// Notes the compute switches that the present size would not need on its own.
void explain_early_purchases(Design& design, const Spec& spec, Diagnostics& diagnostics);

}  // namespace railwright
