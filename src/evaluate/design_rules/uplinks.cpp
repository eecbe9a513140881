// Rule: uplinks are striped evenly, and within the ratio.

#include <algorithm>
#include <map>

#include "evaluate/design_rules/findings.hpp"

namespace railwright {
namespace {

struct Uplinks {
  std::vector<DeviceId> to;
  Count up_gbps = 0;
  Count peer_gbps = 0;
  Count down_gbps = 0;
};

/// Whether every switch in the sorted list appears equally often.
bool evenly_spread(const std::vector<DeviceId>& to) {
  const auto width = std::ranges::upper_bound(to, to.front()) - to.begin();
  for (auto run = to.begin(); run != to.end(); run += width) {
    if (std::upper_bound(run, to.end(), *run) - run != width) return false;
  }
  return true;
}

}  // namespace

void check_uplinks(Findings& findings) {
  const Design& design = findings.design;
  PerRow<Device, Uplinks> switches(design.devices);
  std::map<std::tuple<int, GroupId, std::string_view>, std::size_t> max_in_compute;
  for (const Link& link : design.links) {
    if (link.kind == LinkKind::uplink) {
      switches[link.a.device].to.push_back(link.z.device);
      switches[link.a.device].up_gbps += link.gbps;
    } else if (design.joins_a_pair(link)) {
      for (const DeviceId end : {link.a.device, link.z.device})
        switches[end].peer_gbps += link.gbps;
    } else if (link.kind == LinkKind::access && design.cage_of(link.a).use != Use::manager) {
      switches[link.z.device].down_gbps += link.gbps;
    }
  }
  // Groups may differ in their ratios, so a switch is compared with those that serve its own.
  const auto kind_of = [&](const Device& device) {
    return std::tuple(
        device.tier, device.unit ? design.units[device.unit].group : GroupId(),
        device.network ? std::string_view(design.networks[device.network].group) : "");
  };
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.fabric == Fabric::compute)
      max_in_compute[kind_of(device)] =
          std::max(max_in_compute[kind_of(device)], switches[id].to.size());
  }
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    Uplinks& own = switches[id];
    if (own.to.empty() && own.peer_gbps == 0) continue;
    std::ranges::sort(own.to);
    const std::optional<double> ceiling =
        design.requirements.of(device.fabric).max_oversubscription;
    const auto key = [&](const char* name) { return name_of(device.fabric) + "." + name; };
    const bool fewer =
        device.fabric == Fabric::compute && own.to.size() < max_in_compute[kind_of(device)];
    if (!own.to.empty() && (fewer || !evenly_spread(own.to)) &&
        !findings.already(Code::uneven_striping, key("spines"))) {
      findings.report(
          Severity::warning,
          {Code::uneven_striping,
           Message("the uplinks of {device} are not spread evenly over the tier above",
                   device.name),
           "Give every switch of a tier the same number of links to each switch above it.",
           key("spines"), findings.at(id)});
    }
    const double ratio = quotient(own.down_gbps, own.to.empty() ? own.peer_gbps : own.up_gbps);
    if (ratio > std::max(ceiling.value_or(ratio), 1.0) + 1e-9 &&
        !findings.already(Code::ratio_exceeded, key("leaf_up"))) {
      findings.report(
          Severity::warning,
          {Code::ratio_exceeded,
           Message("{device} is oversubscribed {ratio}, over the ceiling of {max_ratio}",
                   device.name, as_ratio(ratio), as_ratio(ceiling.value_or(1))),
           "Give it more uplinks, or raise the ceiling.", key("leaf_up"), findings.at(id)});
    }
  }
}

}  // namespace railwright
