// Holds cut sheets against captures as verify does, and keeps what each adds.

#include "evaluate/cabling/merge.hpp"

#include "evaluate/cabling/comparison.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

LinkListing listing_of(const CablePlan& plan, const PlanLink& link) {
  const PlanNetwork& network = plan.networks[link.network];
  return {.fabric = parse_fabric(network.fabric).value_or(Fabric::none),
          .plane = static_cast<int>(whole_of(network.plane).value_or(no_index)),
          .label = link.cable};
}

class SourceMerger {
 public:
  SourceMerger(Survey& survey, const CablePlan& plan, const Matching& matching)
      : survey_(survey), plan_(plan), matching_(matching), boxes_(plan.devices) {
    for (const CapturedDeviceId id : matching.topology.devices.ids()) {
      const PlanDeviceId planned = matching.device_of[id];
      if (!planned) continue;
      CapturedDevice& box = survey.topology.devices[id];
      survey.of(id).rack = plan.devices[planned].rack;
      if (!box.named) survey.of(id).name = plan.devices[planned].name;
      if (box.kind == DeviceKind::unknown) box.kind = matching.ports.kind_of(planned);
      // A host's adapters may have been captured as several hosts with no names.
      if (!boxes_[planned] || box.named) boxes_[planned] = id;
    }
    for (EndIndex side = 0; side < matching.spots.size(); ++side) join_to_its_host(side);
  }

  void take(std::size_t index, const LinkOutcome& outcome) {
    const PlanLink& link = plan_.links[index];
    if (outcome.side != no_end) {
      CapturedLink& wire = survey_.topology.links[outcome.side / 2];
      LinkListing& listed = survey_.links[outcome.side / 2];
      const std::optional<Protocol> protocol = listed.protocol;
      listed = listing_of(plan_, link);
      listed.protocol = protocol;
      if (wire.rate.gbps() == 0) wire.rate = {1, {}, link.gbps};
    } else if (outcome.state != LinkState::missing && outcome.state != LinkState::miswired) {
      survey_.topology.links.push_back({{box_of(link.a.device), link.a.port},
                                        {box_of(link.z.device), link.z.port},
                                        {1, {}, link.gbps}});
      survey_.links.push_back(listing_of(plan_, link));
    }
    for (const PlanEnd* end : {&link.a, &link.z}) {
      const Count u = whole_of(end->u).value_or(0);
      if (boxes_[end->device] && u <= max_rack_u && u > 0)
        survey_.of(boxes_[end->device]).u = static_cast<int>(u);
    }
  }

 private:
  void join_to_its_host(EndIndex side) {
    const PlanSpot& spot = matching_.spots[side];
    if (!spot.device) return;
    CapturedLink& wire = survey_.topology.links[side / 2];
    WireEnd& end = side % 2 == 0 ? wire.a : wire.z;
    end.box = boxes_[spot.device];
    survey_.topology.devices[end.box].named = true;
    if (end.port.empty() && spot.end != no_end) end.port = matching_.ports[spot.end].port;
  }

  CapturedDeviceId box_of(PlanDeviceId id) {
    if (boxes_[id]) return boxes_[id];
    const PlanDevice& device = plan_.devices[id];
    survey_.devices.push_back({device.name, device.rack});
    return boxes_[id] =
               survey_.topology.devices.add({device.name, matching_.ports.kind_of(id), true});
  }

  Survey& survey_;
  const CablePlan& plan_;
  const Matching& matching_;
  PerRow<PlanDevice, CapturedDeviceId> boxes_;
};

/// Drops the hosts whose links have all gone to another.
void drop_uncabled_hosts(Survey& survey) {
  PerRow<CapturedDevice, bool> cabled(survey.topology.devices);
  for (const CapturedLink& wire : survey.topology.links)
    cabled[wire.a.box] = cabled[wire.z.box] = true;
  PerRow<CapturedDevice, CapturedDeviceId> kept_as(survey.topology.devices);
  Table<CapturedDevice> boxes;
  std::vector<DeviceListing> listings;
  for (const CapturedDeviceId id : survey.topology.devices.ids()) {
    if (!cabled[id] && !survey.is_switch(id)) continue;
    kept_as[id] = boxes.add(std::move(survey.topology.devices[id]));
    listings.push_back(std::move(survey.of(id)));
  }
  for (CapturedLink& wire : survey.topology.links) {
    for (WireEnd* end : {&wire.a, &wire.z}) end->box = kept_as[end->box];
  }
  survey.topology.devices = std::move(boxes);
  survey.devices = std::move(listings);
}

}  // namespace

Survey merge_sources(const std::vector<const Capture*>& captures, const CablePlan& plan) {
  Survey survey{topology_of(captures)};
  for (const CapturedDevice& box : survey.topology.devices) survey.devices.push_back({box.name});
  for (const CapturedLink& wire : survey.topology.links)
    survey.links.push_back({captures[wire.file]->kind == CaptureKind::lldp ? Protocol::ethernet
                                                                           : Protocol::infiniband});
  for (const Diagnostic& diagnostic : survey.topology.diagnostics) survey.findings.add(diagnostic);
  if (!plan.links.empty()) {
    const CapturedTopology captured = survey.topology;
    const Matching matching(plan, captured, {});
    const Comparison comparison = compare_links(matching, {});
    SourceMerger merger(survey, plan, matching);
    for (std::size_t link = 0; link < plan.links.size(); ++link)
      merger.take(link, comparison.links[link]);
    for (const PunchItem& item : punch_list(matching, comparison)) {
      if (item.kind == "unverified") continue;
      survey.findings.merge(
          {Code::sources_disagree, item.finding.what(),
           "The pack follows the capture. 'railwright verify' lists each such link."});
    }
  }
  drop_uncabled_hosts(survey);
  return survey;
}

}  // namespace railwright
