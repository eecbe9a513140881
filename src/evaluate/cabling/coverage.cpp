// Tells a planned link that is missing from one that no capture would show.

#include <algorithm>

#include "evaluate/cabling/comparison.hpp"
#include "support/disjoint_sets.hpp"

namespace railwright {

Coverage::Coverage(const Matching& matching) : m_(&matching), evidence_(matching.plan.devices) {
  for (const PlanDeviceId id : m_->plan.devices.ids())
    evidence_[id].is_switch = m_->ports.kind_of(id) == DeviceKind::network_switch;
  for (const CapturedDeviceId id : m_->topology.devices.ids()) {
    if (!m_->device_of[id]) continue;
    const CapturedDevice& box = m_->topology.devices[id];
    Evidence& evidence = evidence_[m_->device_of[id]];
    evidence.seen = true;
    evidence.speaks = evidence.speaks || box.by_lldp;
    (box.by_lldp ? evidence.asked : evidence.swept) |= box.surveyed;
    if (box.kind != DeviceKind::unknown)
      evidence.is_switch = box.kind == DeviceKind::network_switch;
  }
  if (m_->topology.complete) find_reachable();
}

/// A sweep reaches every switch that the plan joins to a swept one. A plan's other islands are
/// other subnets, except for a lone switch of which nothing at all is seen, in a plan that names no
/// fabrics: that is a part of this one that was never built.
void Coverage::find_reachable() {
  const CablePlan& plan = m_->plan;
  DisjointSets islands(plan.devices.size());
  for (std::size_t i = 0; i < plan.links.size(); ++i) {
    const PlanLink& link = plan.links[i];
    const auto end = static_cast<EndIndex>(2 * i);
    if (evidence_[link.a.device].is_switch && evidence_[link.z.device].is_switch &&
        m_->ports.is_numbered(end) && m_->ports.is_numbered(opposite(end)))
      islands.unite(link.a.device.index(), link.z.device.index());
  }
  std::vector<int> switches(plan.devices.size());
  std::vector<bool> swept(plan.devices.size());
  for (const PlanDeviceId id : plan.devices.ids()) {
    ++switches[islands.find(id.index())];
    if (evidence_[id].swept) swept[islands.find(id.index())] = true;
  }
  const bool one_subnet =
      plan.networks == std::vector<PlanNetwork>(1) && std::ranges::count(swept, true) == 1;
  for (const PlanDeviceId id : plan.devices.ids()) {
    const std::uint32_t island = islands.find(id.index());
    const bool never_built = one_subnet && switches[island] == 1 &&
                             std::ranges::none_of(m_->ports.ends_of(id), [&](EndIndex end) {
                               return evidence_[m_->ports[opposite(end)].device].seen;
                             });
    evidence_[id].reachable = evidence_[id].is_switch && (swept[island] || never_built);
  }
}

LinkState Coverage::of_absent(std::size_t link) const {
  LinkState state = LinkState::uncovered;
  for (const auto end : {static_cast<EndIndex>(2 * link), static_cast<EndIndex>((2 * link) + 1)}) {
    const Evidence& near = evidence_[m_->ports[end].device];
    if ((near.swept || near.reachable) && m_->ports.is_numbered(end)) return LinkState::missing;
    if (near.asked && evidence_[m_->ports[opposite(end)].device].speaks) return LinkState::missing;
    if (near.asked) state = LinkState::silent;
  }
  return state;
}

}  // namespace railwright
