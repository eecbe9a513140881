// The order of an import's steps, and the speeds that no source gives.

#include "ingest/import/import.hpp"

#include <algorithm>

#include "model/names.hpp"
#include "model/slots.hpp"

namespace railwright {
namespace {

/// The fastest that both cages run, where the catalog knows either; otherwise 0.
int speed_by_cages(const Design& design, const Link& link) {
  int gbps = 0;
  for (const LinkEnd* end : {&link.a, &link.z}) {
    int own = 0;
    for (const Mode& mode : design.catalog.type_of(design.cage_of(*end)).modes) {
      if (std::cmp_equal(mode.ports, end->split) && !design.model_of(end->device).unknown)
        own = std::max(own, mode.gbps);
    }
    if (own > 0) gbps = gbps == 0 ? own : std::min(gbps, own);
  }
  return gbps;
}

void settle_speeds(Design& design, Survey& survey, const ImportHints& hints) {
  Count assumed = 0;
  for (const LinkId id : design.links.ids()) {
    Link& link = design.links[id];
    if (survey.topology.links[id.index()].rate.gbps() > 0 || link.fabric == Fabric::oob ||
        hints.gbps)
      continue;
    ++assumed;
    if (const int gbps = speed_by_cages(design, link); gbps > 0)
      link.gbps = static_cast<std::uint16_t>(gbps);
  }
  if (assumed == 0) return;
  survey.findings.add(
      Diagnostic(Code::unknown_fact,
                 Message("no source gives the speed of {links}. They are taken to run as fast as "
                         "their cages can, or at {gbps}G on unknown hardware, and all bandwidths "
                         "rest on that",
                         as_count(assumed, "link"), assumed_gbps),
                 "Import again with --gbps, or with a cut sheet that has the speeds.")
          .as(Severity::warning));
}

void keep_observed(Design& design, const Survey& survey) {
  for (const CapturedDeviceId id : survey.topology.devices.ids()) {
    const CapturedDevice& box = survey.topology.devices[id];
    for (std::size_t i = 0; i < box.addresses.size() && (i < box.chips.size() || !box.named); ++i)
      design.observed.push_back({.device = DeviceId(id.index()),
                                 .name = i < box.chips.size() ? box.chips[i] : "",
                                 .guid = box.addresses[i]});
  }
  for (const LinkId id : design.links.ids()) {
    const CapturedLink& wire = survey.topology.links[id.index()];
    const Link& link = design.links[id];
    for (const auto& [seen, end] : {std::pair(&wire.a, &link.a), {&wire.z, &link.z}}) {
      const bool is_plain =
          survey.is_switch(seen->box) && (seen->port == port_name(design, *end) ||
                                          !survey.topology.devices[seen->box].chips.empty());
      if (is_plain) continue;
      design.observed.push_back({end->device, end->cage, end->port, seen->port,
                                 seen->port_address != 0 ? seen->port_address : seen->address});
    }
  }
  std::ranges::stable_sort(design.observed, {}, &Observed::place);
}

/// A label that several links have, as a splitter's does, gets a number after it.
void keep_labels(Design& design, const Survey& survey) {
  std::map<std::string, int> uses;
  for (const LinkListing& link : survey.links) {
    const int use = link.label.empty() ? 0 : ++uses[lower(link.label)];
    design.origin.link_names.push_back(use > 1 ? link.label + "/" + std::to_string(use)
                                               : link.label);
  }
}

}  // namespace

SurveyEnds::SurveyEnds(const Survey& surveyed) : survey(&surveyed), of(surveyed.topology.devices) {
  for (std::uint32_t end = 0; end < 2 * surveyed.topology.links.size(); ++end)
    of[seen(end).box].push_back(end);
}

void import_survey(Design& design, Survey& survey, const ImportHints& hints) {
  settle_devices(survey);
  infer_networks(design, survey, hints);
  infer_switches(design, survey, hints);
  infer_hosts(design, survey, hints);
  settle_speeds(design, survey, hints);
  keep_observed(design, survey);
  keep_labels(design, survey);
  for (Link& link : design.links) classify(design, link);
  infer_racks(design, survey);
  infer_units(design, survey);
  assign_slots(design);
}

}  // namespace railwright
