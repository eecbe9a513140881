// Carries what was assigned to an installed cluster's devices and racks into a larger design.

#include <map>

#include "evaluate/differences/diff.hpp"
#include "model/slots.hpp"

namespace railwright {
namespace {

template <typename Row>
std::map<std::string_view, Id<Row>> by_name(const Table<Row>& table) {
  std::map<std::string_view, Id<Row>> ids;
  for (const Id<Row> id : table.ids()) ids[table[id].name] = id;
  return ids;
}

}  // namespace

void carry_assignments(const Design& installed, Design& next) {
  const auto devices = by_name(next.devices);
  const auto same_device = [&](DeviceId id) {
    const auto found = devices.find(installed.devices[id].name);
    return found != devices.end() ? found->second : DeviceId();
  };
  // A device whose cell was emptied keeps the slot that it has been given since.
  const SlotTables tables = slots_of(installed);
  for (const Sequence sequence : all_sequences) {
    const SlotTable& slots = tables.at(index_of(sequence));
    for (const DeviceId id : installed.devices.ids()) {
      if (const DeviceId same = slots.first[id] != no_index ? same_device(id) : DeviceId())
        next.devices[same].slots.at(slot_index(sequence)) = slots.first[id];
    }
  }
  for (const DeviceId id : installed.devices.ids()) {
    const SystemId system = installed.devices[id].system;
    const DeviceId same = system ? same_device(id) : DeviceId();
    if (!same) continue;
    const std::string& name = installed.catalog.id_of(system);
    next.devices[same].system =
        next.catalog.row_of<System>(next.catalog.require(name, {Section::systems}));
  }
  for (const SubnetManager& chosen : installed.managers) {
    for (SubnetManager& manager : next.managers) {
      if (std::tie(manager.fabric, manager.plane, manager.rail, manager.group) !=
              std::tie(chosen.fabric, chosen.plane, chosen.rail, chosen.group) ||
          !same_device(chosen.primary) || !same_device(chosen.standby))
        continue;
      manager.kind = chosen.kind;
      manager.primary = same_device(chosen.primary);
      manager.standby = same_device(chosen.standby);
    }
  }
  const auto racks = by_name(next.racks);
  for (const Rack& rack : installed.racks) {
    const auto same = racks.find(rack.name);
    if (same == racks.end()) continue;
    next.racks[same->second].limit = rack.limit;
    next.racks[same->second].height_u = rack.height_u;
  }
}

}  // namespace railwright
