// Finds which racks and devices of two designs are the same things.

#pragma once

#include "model/design.hpp"

namespace railwright {

/// For each rack of `after`, the same cabinet in `before`; unset for a new one. `earlier` is what
/// same_devices gave.
PerRow<Rack, RackId> same_racks(const Design& before, const Design& after,
                                const PerRow<Device, DeviceId>& earlier);

/// The same for devices. One is known by its name, or else by its GUID, its place or its cables.
/// Two that are different hardware are never the same.
PerRow<Device, DeviceId> same_devices(const Design& before, const Design& after);

/// Whether both are known to stand somewhere, and not in the same place.
bool has_moved(const Design& before, DeviceId was, const Design& after, DeviceId is);

}  // namespace railwright
