// Counts the nodes, leaves and links that each reason speaks of.
#include "design/reasons.hpp"

#include <algorithm>
#include <set>

namespace railwright {
namespace {

using F = ReasonFigure;

/// The present links of each switch.
struct Tallies {
  Tallies(const Design& design, const PerRow<Device, bool>& present)
      : hosts(design.devices),
        guests(design.devices),
        up(design.devices),
        peers(design.devices),
        above(design.devices) {
    for (const Link& link : design.links) {
      if (!present[link.a.device]) continue;
      const Role role = design.devices[link.a.device].role;
      if (link.kind == LinkKind::uplink) {
        ++up[link.a.device];
        std::vector<DeviceId>& own = above[link.a.device];
        if (own.empty() || own.back() != link.z.device) own.push_back(link.z.device);
      } else if (link.kind == LinkKind::peer) {
        if (!design.is_side_uplink(link)) ++peers[link.a.device];
      } else if (role != Role::ufm) {
        ++hosts[link.z.device];
        if (role != Role::node || link.fabric != Fabric::compute) ++guests[link.z.device];
      }
    }
  }

  PerRow<Device, Count> hosts;
  PerRow<Device, Count> guests;
  PerRow<Device, Count> up;
  PerRow<Device, Count> peers;
  PerRow<Device, std::vector<DeviceId>> above;
};

Reason counted(Reason reason, const std::vector<DeviceId>& devices, const Design& design,
               const Tallies& tallies) {
  const auto sum = [&](const PerRow<Device, Count>& each) {
    Count total = 0;
    for (const DeviceId id : devices) total += each[id];
    return total;
  };
  const auto those = [&](const auto& test) {
    return std::ranges::count_if(
        devices, [&](DeviceId id) { return static_cast<bool>(test(design.devices[id])); });
  };
  PerRow<Device, bool> is_above(design.devices);
  Count spines = 0;
  std::set<UnitId> units;
  for (const DeviceId id : devices) {
    for (const DeviceId spine : tallies.above[id])
      spines += std::exchange(is_above[spine], true) ? 0 : 1;
    units.insert(units.end(), design.devices[id].unit);
  }
  switch (reason.kind) {
    case ReasonKind::endpoints:
      return reason.with(F::nodes, devices.size());
    case ReasonKind::units:
      return reason.with(F::units, units.size()).with(F::leaves, devices.size());
    case ReasonKind::pool:
    case ReasonKind::array_pool:
      return reason.with(F::ports, sum(tallies.hosts)).with(F::leaves, devices.size());
    case ReasonKind::border:
      return reason.with(F::ports, sum(tallies.hosts))
          .with(F::leaves, devices.size())
          .with(F::links, sum(tallies.up));
    case ReasonKind::spines:
      return reason.with(F::leaves, devices.size())
          .with(F::links, sum(tallies.up))
          .with(F::spines, spines);
    case ReasonKind::pair:
      return reason.with(F::ports, sum(tallies.hosts)).with(F::links, sum(tallies.peers));
    case ReasonKind::other_hosts:
      return reason.with(F::ports, sum(tallies.guests))
          .with(F::leaves, spines == 0 ? 0 : those([](const Device& d) { return !d.unit; }));
    case ReasonKind::management_ports:
      return reason.with(F::leaves, those([](const Device& d) { return !d.included_in; }))
          .with(F::built_in, those([](const Device& d) { return d.included_in; }));
    case ReasonKind::shared_spines:
      return reason.with(F::spines, spines);
    default:
      return reason;
  }
}

}  // namespace

void count_reasons(Design& design, const Spec& spec, const PlannedReasons& planned,
                   const PerRow<Device, bool>& present) {
  const Tallies tallies(design, present);
  for (const Fabric fabric : all_fabrics) {
    std::vector<Reason>& reasons = design.rationale.of(fabric).reasons;
    for (const PlannedReason& plan : planned.at(index_of(fabric))) {
      std::vector<DeviceId> devices = plan.devices;
      std::erase_if(devices, [&](DeviceId id) { return !present[id]; });
      if (!devices.empty() || plan.devices.empty())
        reasons.push_back(counted(plan.reason, devices, design, tallies));
    }
    const Count nodes = spec.total(&GroupSpec::nodes);
    const Count installed = spec.total(&GroupSpec::installed);
    const bool has_switches = !reasons.empty() && reasons.front().kind != ReasonKind::rides;
    if (installed < nodes && has_switches && (fabric != Fabric::compute || spec.grows()))
      reasons.push_back(
          Reason{ReasonKind::present_phase}.with(F::nodes, nodes).with(F::installed, installed));
  }
}

}  // namespace railwright
