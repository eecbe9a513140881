// Adds switches and links, and answers questions about those that stand.

#include "design/extension/worksite.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "design/equipment/draft.hpp"

namespace railwright {

Worksite::Worksite(Design& grown, const Spec& wanted, int in_hall, const Tactics& how)
    : design(grown),
      spec(wanted),
      hall(in_hall),
      tactics(how),
      first_new(grown.devices.size()),
      names(grown),
      racks(grown, wanted.hall(in_hall), in_hall, names),
      ports(grown, how.half_cages),
      cables(grown) {}

DeviceId Worksite::add_switch(std::string name, ModelId model, const Device& pattern,
                              const Wish& wish) {
  Device device = device_for(design.catalog, spec.hall(hall), model, pattern.role);
  device.name = std::move(name);
  device.fabric = pattern.fabric;
  device.network = pattern.network;
  device.tier = pattern.tier;
  device.system = system_for(design.catalog, model, pattern.system);
  return racks.add(device, wish);
}

std::string Worksite::switch_name(const Device& pattern) {
  const Network& network = design.networks[pattern.network];
  // "compute-train-p1" has the switches "cmp-train-p1-spine01".
  const std::size_t dash =
      pattern.fabric == Fabric::compute ? network.name.find('-') : std::string::npos;
  return names.numbered(fmt::format("{}{}-{}", prefix_of(pattern.fabric),
                                    dash == std::string::npos ? "" : network.name.substr(dash),
                                    name_of(pattern.role)),
                        2);
}

void Worksite::link_host(Link link, DeviceId leaf, const Side& side) {
  link.z = ports.take(leaf, side, kind_of_cage(design.cage_of(link.a).type, link.a.split), false);
  link.gbps = static_cast<std::uint16_t>(side.mode.gbps);
  link.plane = static_cast<std::int8_t>(design.networks[design.devices[leaf].network].plane);
  ports.add(link);
}

std::pair<int, int> Worksite::room_between(DeviceId lower, DeviceId upper,
                                           const UplinkModes& modes) const {
  return {
      ports.count(lower, modes.lower, kind_of_cage(modes.upper.bank.type, modes.upper.mode.ports)),
      ports.count(upper, modes.upper, kind_of_cage(modes.lower.bank.type, modes.lower.mode.ports))};
}

void Worksite::link_up(DeviceId lower, DeviceId upper, const UplinkModes& modes, int links,
                       int rail) {
  Network& network = design.networks[design.devices[lower].network];
  if (design.devices[lower].tier == design.devices[upper].tier) network.peer_links = true;
  for (int i = 0; i < links; ++i) {
    ports.add({.a = ports.take(lower, modes.lower,
                               kind_of_cage(modes.upper.bank.type, modes.upper.mode.ports), true),
               .z = ports.take(upper, modes.upper,
                               kind_of_cage(modes.lower.bank.type, modes.lower.mode.ports), false),
               .gbps = static_cast<std::uint16_t>(modes.lower.mode.gbps),
               .rail = static_cast<std::int16_t>(rail),
               .plane = static_cast<std::int8_t>(network.plane),
               .fabric = design.devices[lower].fabric});
  }
}

std::vector<DeviceId> Worksite::switches_in(NetworkId network, int tier) const {
  std::vector<DeviceId> found;
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].network == network && design.devices[id].tier == tier)
      found.push_back(id);
  }
  return found;
}

std::map<DeviceId, int> Worksite::parents_of(DeviceId id) const {
  std::map<DeviceId, int> parents;
  for (const LinkId uplink : ports.load(id).uplinks) {
    const Link& link = design.links[uplink];
    ++parents[link.a.device == id ? link.z.device : link.a.device];
  }
  return parents;
}

std::optional<UplinkModes> Worksite::modes_of(DeviceId lower, LinkId uplink) const {
  const Link& link = design.links[uplink];
  std::array<Side, 2> sides;
  for (const LinkEnd* end : {&link.a, &link.z}) {
    const Mode* mode = design.catalog.type_of(design.cage_of(*end)).mode(end->split, link.gbps);
    if (mode == nullptr || design.model_of(end->device).unknown) return std::nullopt;
    const Bank& bank =
        *std::ranges::find_if(design.model_of(end->device).banks,
                              [&](const Bank& own) { return end->cage < own.first + own.cages; });
    sides.at(end->device == lower ? 0 : 1) = {bank, *mode};
  }
  return UplinkModes{sides[0], sides[1]};
}

double Worksite::ceiling_of(NetworkId network, Fabric fabric) const {
  if (const std::optional<double> stated = design.requirements.of(fabric).max_oversubscription)
    return std::max(*stated, 1.0);
  double worst = 1;
  for (const DeviceId id : switches_in(network, 1)) {
    const SwitchLoad& load = ports.load(id);
    if (!is_new(id) && load.way_out_gbps() > 0 && design.devices[id].fabric == fabric)
      worst = std::max(worst, quotient(load.down_gbps, load.way_out_gbps()));
  }
  return worst;
}

Count Worksite::distance(DeviceId a, DeviceId z) const {
  constexpr Count far = Count{1000} * metre;
  const int a_hall = design.hall_index(a);
  const int z_hall = design.hall_index(z);
  if (a_hall == no_index || z_hall == no_index) return far;
  const Rack& from = design.racks[design.devices[a].rack];
  const Rack& to = design.racks[design.devices[z].rack];
  const bool same_building =
      design.halls[HallId(a_hall)].building == design.halls[HallId(z_hall)].building;
  return std::abs(from.x - to.x) + std::abs(from.y - to.y) + (a_hall == z_hall ? 0 : far) +
         (same_building ? 0 : 100 * far);
}

}  // namespace railwright
