// Multiplies a design's counts by the catalog's failure rates.

#include "evaluate/resilience/interruptions.hpp"

#include <algorithm>
#include <cmath>

#include "model/figures/storage_reach.hpp"
#include "model/structure.hpp"

namespace railwright {

RAILWRIGHT_NAMES(StopCause, "gpus", "hosts", "adapters", "host_links", "leaves", "uplinks",
                 "upper_switches")

namespace {

constexpr double seconds_in_week = 7 * 86'400.0;

class FailureTally {
 public:
  void add(StopCause cause, Count count, double rate, bool stops_job) {
    const auto same = std::ranges::find_if(sources, [&](const FailureSource& source) {
      return source.cause == cause && source.stops_job == stops_job;
    });
    if (same != sources.end()) {
      same->count += count;
    } else if (count > 0) {
      sources.push_back({cause, count, rate, stops_job});
    }
  }

  std::vector<FailureSource> sources;
};

/// A job inside one scale-up domain does not need the fabric.
bool spans_domains(const Design& design, const std::vector<DeviceId>& nodes) {
  return std::ranges::any_of(nodes | std::views::drop(1), [&](DeviceId node) {
    const DomainId domain = design.devices[node].domain;
    return !domain || domain != design.devices[nodes.front()].domain;
  });
}

/// A host's link or leaf stops the job unless its GPU has another plane. Above the leaves there is
/// always another path.
void add_fabric_sources(const Design& design, const PerRow<Device, bool>& in_job,
                        const FailureRates& rates, FailureTally& tally) {
  PerRow<Device, bool> used(design.devices);
  for (const Link& link : design.links) {
    if (link.kind != LinkKind::access || link.rail == no_index || !in_job[link.a.device]) continue;
    const bool stops = design.group_of(link.a.device).planes == 1;
    tally.add(StopCause::host_links, 1, rates.link, stops);
    if (!used[link.z.device]) tally.add(StopCause::leaves, 1, rates.network_switch, stops);
    used[link.z.device] = true;
  }
  for (int tier = 1; tier < max_tier; ++tier) {
    bool rose = false;
    for (const Link& link : design.links) {
      if (link.kind != LinkKind::uplink || !used[link.a.device] ||
          design.devices[link.a.device].tier != tier)
        continue;
      tally.add(StopCause::uplinks, 1, rates.link, false);
      if (!used[link.z.device])
        tally.add(StopCause::upper_switches, 1, rates.network_switch, false);
      used[link.z.device] = rose = true;
    }
    if (!rose) return;
  }
}

std::vector<FailureSource> failure_sources(const Design& design, const std::vector<DeviceId>& nodes,
                                           const FailureRates& rates) {
  FailureTally tally;
  PerRow<Device, bool> in_job(design.devices);
  const bool on_fabric = spans_domains(design, nodes);
  for (const DeviceId node : nodes) {
    const NodeGroup& group = design.group_of(node);
    in_job[node] = true;
    tally.add(StopCause::gpus, design.platform_of(group).gpus, rates.gpu, true);
    tally.add(StopCause::hosts, design.platform_of(group).gpus, rates.host, true);
    if (on_fabric) tally.add(StopCause::adapters, std::ssize(group.rails), rates.adapter, true);
  }
  if (on_fabric) add_fabric_sources(design, in_job, rates, tally);
  std::ranges::stable_sort(tally.sources, {}, &FailureSource::cause);
  return tally.sources;
}

/// A year's failures follow Poisson's distribution.
SpareCover cover_of(const Part& part, const BomLine& line, double rate) {
  SpareCover cover{part.number, part.description, line.installed, line.spare,
                   static_cast<double>(line.installed) * rate};
  double at_most = 0;
  double log_term = -cover.expected;
  for (Count failures = 0;
       at_most < spares_confidence || (failures <= cover.spares && at_most < 1 - 1e-9);
       ++failures) {
    if (at_most < spares_confidence) cover.needed = failures;
    at_most += std::exp(log_term);
    if (failures <= cover.spares) cover.chance = std::min(at_most, 1.0);
    log_term += std::log(cover.expected / static_cast<double>(failures + 1));
  }
  return cover;
}

std::vector<SpareCover> spare_covers(const Design& design, const FailureRates& rates) {
  std::vector<SpareCover> covers;
  for (const BomLine& line : design.bom) {
    const Part& part = design.catalog.parts[line.part];
    const double rate = part.category == Category::module           ? rates.module
                        : part.category == Category::network_switch ? rates.network_switch
                        : part.category == Category::adapter        ? rates.adapter
                                                                    : 0;
    if (rate > 0 && line.installed > 0) covers.push_back(cover_of(part, line, rate));
  }
  return covers;
}

}  // namespace

// A stretch of work W with its checkpoint C is tried until no stop falls in it. With a mean time M
// between stops and a restart R, it takes M e^(R/M) (e^((W+C)/M) - 1) on average (Daly, 2006).
double Checkpoints::goodput_at(double work) const {
  const double mean = mean_between_stops;
  return work / (mean * std::exp(restart / mean) * std::expm1((work + write) / mean));
}

// That is best where W/M = 1 - e^(-(W+C)/M), which has one root below M.
Checkpoints best_checkpoints(double mean_between_stops, double write, double restart) {
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 60; ++halving) {
    const double share = (low + high) / 2;
    (share < -std::expm1(-share - (write / mean_between_stops)) ? low : high) = share;
  }
  Checkpoints best{mean_between_stops, write, restart, high * mean_between_stops};
  best.goodput = best.goodput_at(best.interval);
  return best;
}

double Interruptions::stops_per_week() const {
  double stops = 0;
  for (const FailureSource& source : sources) stops += source.stops_job ? source.per_week() : 0;
  return stops;
}

Interruptions predict_interruptions(const Design& design, const std::vector<DeviceId>& nodes,
                                    const Workload& workload,
                                    std::optional<double> checkpoint_bytes) {
  const FailureRates& rates = design.catalog.failures.front();
  Interruptions result{.rates_id = design.catalog.entries[rates.entry].id,
                       .sources = failure_sources(design, nodes, rates),
                       .checkpoint_bytes = checkpoint_bytes,
                       .spares = spare_covers(design, rates)};
  std::optional<double> write = workload.checkpoint_s;
  double read = 0;
  if (checkpoint_bytes) {
    const StorageReach reach = storage_reach(design);
    if (!write && reach.all_write.gb_s > 0) write = *checkpoint_bytes / 1e9 / reach.all_write.gb_s;
    if (reach.all_read.gb_s > 0) read = *checkpoint_bytes / 1e9 / reach.all_read.gb_s;
  }
  if (write && result.stops_per_week() > 0)
    result.checkpoints = best_checkpoints(seconds_in_week / result.stops_per_week(), *write,
                                          workload.restart_s.value_or(rates.restart_s + read));
  return result;
}

}  // namespace railwright
