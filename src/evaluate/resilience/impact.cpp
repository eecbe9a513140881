// Measures what GPUs keep after an outage.

#include "evaluate/resilience/impact.hpp"

#include <algorithm>
#include <map>

#include "evaluate/resilience/bisection.hpp"
#include "support/disjoint_sets.hpp"

namespace railwright {

namespace {

/// A leaf with no uplinks reaches the rest of its fabric over its peer links.
bool depends_on_peers(const SwitchGraph::Vertex& vertex) {
  return vertex.tier == 1 && vertex.up_gbps == 0;
}

}  // namespace

double ImpactMeter::Branch::throughput() const {
  return alone || (paired && lost == up) || up - lost >= below ? 1 : quotient(up - lost, below);
}

ImpactMeter::ImpactMeter(const Design& design)
    : graph(design, Fabric::compute),
      ports(design, graph),
      places_(design.links, nowhere),
      host_links_(graph.size()),
      leaves_(graph.size()),
      pods_(graph.pods),
      fully_striped_(is_fully_striped(graph)),
      is_lost_(design.links) {
  std::vector<Count> subnet_gbps(graph.subnets);
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    const SwitchGraph::Vertex& vertex = graph.vertices[index];
    leaves_[index].below = vertex.host_gbps;
    pods_[vertex.pod].below += vertex.host_gbps;
    subnet_gbps[vertex.subnet] += vertex.host_gbps;
    (vertex.tier == 1 ? leaves_[index] : pods_[vertex.pod]).up += vertex.up_gbps;
    if (depends_on_peers(vertex)) {
      leaves_[index].up = vertex.peer_gbps;
      leaves_[index].paired = vertex.peer_gbps > 0;
    }
    for (std::uint32_t arc = vertex.first_arc; arc < vertex.end_arc; ++arc) {
      if (graph.arcs[arc].up || graph.arcs[arc].peer) places_[graph.arcs[arc].link] = arc;
    }
  }
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    const SwitchGraph::Vertex& vertex = graph.vertices[index];
    for (Branch* branch : {&leaves_[index], &pods_[vertex.pod]})
      branch->alone = branch->below == subnet_gbps[vertex.subnet] || branch->below == 0;
  }
  for (std::size_t index = 0; index < ports.lanes.size(); ++index) {
    const GpuPorts::Lane& lane = ports.lanes[index];
    if (!lane.link) continue;
    places_[lane.link] = static_cast<std::uint32_t>(graph.arcs.size() + index);
    host_links_[lane.leaf].push_back(lane.link);
  }
  form_cohorts();
}

void ImpactMeter::form_cohorts() {
  std::map<std::vector<std::uint32_t>, std::uint32_t> known;
  std::vector<std::uint32_t> key;
  for (std::uint32_t endpoint = 0; endpoint < ports.endpoints(); ++endpoint) {
    if (ports.gpus_of(endpoint) == 0) {
      cohort_of_.push_back(nowhere);
      continue;
    }
    key = {ports.gpus_of(endpoint)};
    for (const GpuPorts::Lane& lane : ports.lanes_of(endpoint))
      key.insert(key.end(), {lane.leaf, lane.gbps});
    const auto [found, fresh] = known.try_emplace(key, static_cast<std::uint32_t>(cohorts_.size()));
    if (fresh) cohorts_.push_back({.gbps = gbps_of(endpoint, false)});
    for (const GpuPorts::Lane& lane : ports.lanes_of(endpoint)) {
      if (!fresh || !lane.link) continue;
      leaves_[lane.leaf].cohorts.push_back(found->second);
      pods_[graph.vertices[lane.leaf].pod].cohorts.push_back(found->second);
    }
    Cohort& cohort = cohorts_[found->second];
    cohort.endpoints.push_back(endpoint);
    cohort.gpus += ports.gpus_of(endpoint);
    cohort_of_.push_back(found->second);
    total_gbps_ += cohort.gbps;
  }
}

double ImpactMeter::gbps_of(std::uint32_t endpoint, bool own_links_count) const {
  double gbps = 0;
  for (const GpuPorts::Lane& lane : ports.lanes_of(endpoint)) {
    if (!lane.link || (own_links_count && is_lost_[lane.link]) ||
        (!islands_.empty() && islands_[lane.leaf]))
      continue;
    gbps += lane.gbps * std::min(leaves_[lane.leaf].throughput(),
                                 pods_[graph.vertices[lane.leaf].pod].throughput());
  }
  return gbps;
}

double ImpactMeter::min_gpu_gbps() const {
  std::optional<double> least;
  for (const Cohort& cohort : cohorts_) {
    const double gbps = cohort.gbps * quotient(std::ssize(cohort.endpoints), cohort.gpus);
    least = std::min(least.value_or(gbps), gbps);
  }
  return least.value_or(0);
}

void ImpactMeter::touch(std::uint32_t cohort) {
  if (!std::exchange(cohorts_[cohort].touched, true)) touched_.push_back(cohort);
}

void ImpactMeter::lose(Branch& branch, Count gbps) {
  if (branch.lost == 0) weakened_.push_back(&branch);
  branch.lost += gbps;
}

void ImpactMeter::lose(LinkId link) {
  if (!carries(link) || is_lost_[link]) return;
  is_lost_[link] = true;
  lost_.push_back(link);
  const std::uint32_t place = places_[link];
  if (place >= graph.arcs.size()) {
    apart_.push_back(static_cast<std::uint32_t>(place - graph.arcs.size()) / ports.per_endpoint);
    return;
  }
  const std::uint32_t from = graph.from(graph.arcs[place]);
  if (graph.arcs[place].peer) {
    for (const std::uint32_t end : {from, graph.arcs[place].to}) {
      if (depends_on_peers(graph.vertices[end])) lose(leaves_[end], graph.arcs[place].gbps);
    }
    return;
  }
  const SwitchGraph::Vertex& lower = graph.vertices[from];
  lose(lower.tier == 1 ? leaves_[from] : pods_[lower.pod], graph.arcs[place].gbps);
}

void ImpactMeter::find_islands() {
  DisjointSets joined(graph.size());
  for (const SwitchGraph::Arc& arc : graph.arcs) {
    if ((arc.up || arc.peer) && !is_lost_[arc.link]) joined.unite(graph.from(arc), arc.to);
  }
  std::vector<Count> hosts(graph.size());
  for (const GpuPorts::Lane& lane : ports.lanes) {
    if (lane.link && !is_lost_[lane.link]) ++hosts[joined.find(lane.leaf)];
  }
  std::vector<std::uint32_t> bulk(graph.subnets, nowhere);
  for (std::uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
    std::uint32_t& largest = bulk[graph.vertices[vertex].subnet];
    if (largest == nowhere || hosts[vertex] > hosts[largest]) largest = vertex;
  }
  islands_.resize(graph.size());
  for (std::uint32_t vertex = 0; vertex < graph.size(); ++vertex) {
    islands_[vertex] = joined.find(vertex) != bulk[graph.vertices[vertex].subnet];
    if (!islands_[vertex]) continue;
    for (const std::uint32_t cohort : leaves_[vertex].cohorts) touch(cohort);
  }
}

Impact ImpactMeter::measure(std::span<const LinkId> links, std::span<const DeviceId> devices,
                            const OnEndpoint& on_endpoint) {
  for (const LinkId link : links) lose(link);
  for (const DeviceId device : devices) {
    if (const std::uint32_t vertex = graph.vertex_of[device]; vertex != nowhere) {
      for (const SwitchGraph::Arc& arc : graph.arcs_of(vertex)) lose(arc.link);
      for (const LinkId link : host_links_[vertex]) lose(link);
    }
    if (const std::size_t node = ports.node_of[device]; node != nowhere) {
      const std::size_t lanes = std::size_t{ports.per_node} * ports.per_endpoint;
      for (const GpuPorts::Lane& lane : std::span(ports.lanes).subspan(node * lanes, lanes)) {
        if (lane.link) lose(lane.link);
      }
    }
  }
  const bool one_cause = weakened_.size() == 1 || (links.empty() && devices.size() == 1);
  Impact impact;
  if (fully_striped_ && one_cause && apart_.empty() && !on_endpoint) {
    losses_.clear();
    for (const Branch* branch : weakened_) losses_.emplace_back(branch, branch->lost);
    const auto [known, fresh] = known_.try_emplace(losses_);
    if (fresh) known->second = add_up(one_cause, on_endpoint);
    impact = known->second;
  } else {
    impact = add_up(one_cause, on_endpoint);
  }
  reset();
  return impact;
}

Impact ImpactMeter::add_up(bool one_cause, const OnEndpoint& on_endpoint) {
  // Branches that each keep over half of evenly striped uplinks still share a switch above, and
  // one that keeps none has no throughput anyway. Nor can one cause part a fully striped tree.
  bool may_be_split = false;
  for (const Branch* branch : weakened_) {
    for (const std::uint32_t cohort : branch->cohorts) touch(cohort);
    may_be_split = may_be_split || (2 * branch->lost >= branch->up &&
                                    (branch->lost < branch->up || branch->paired));
  }
  if (may_be_split && !(one_cause && fully_striped_)) find_islands();

  Impact impact;
  double lost_gbps = 0;
  const auto count = [&](const Cohort& cohort, double gbps, Count gpus) {
    const double share = cohort.gbps > 0 ? gbps / cohort.gbps : 1;
    if (share > 1 - 1e-9 || gpus == 0) return 1.0;
    impact.gpus_hit += gpus;
    impact.gpus_cut_off += share == 0 ? gpus : 0;
    impact.worst_gpu_share = std::min(impact.worst_gpu_share, share);
    lost_gbps += (cohort.gbps - gbps) * quotient(gpus * std::ssize(cohort.endpoints), cohort.gpus);
    return share;
  };
  std::ranges::sort(apart_);
  apart_.erase(std::ranges::unique(apart_).begin(), apart_.end());
  for (const std::uint32_t endpoint : apart_) {
    Cohort& cohort = cohorts_[cohort_of_[endpoint]];
    touch(cohort_of_[endpoint]);
    cohort.gpus_apart += ports.gpus_of(endpoint);
    const double share = count(cohort, gbps_of(endpoint, true), ports.gpus_of(endpoint));
    if (on_endpoint && share < 1) on_endpoint(endpoint, share);
  }
  for (const std::uint32_t index : touched_) {
    const Cohort& cohort = cohorts_[index];
    const double share =
        count(cohort, gbps_of(cohort.endpoints.front(), false), cohort.gpus - cohort.gpus_apart);
    if (!on_endpoint || share == 1) continue;
    for (const std::uint32_t endpoint : cohort.endpoints) {
      if (!std::ranges::binary_search(apart_, endpoint)) on_endpoint(endpoint, share);
    }
  }
  if (total_gbps_ > 0) impact.bandwidth_left = std::max(0.0, 1 - (lost_gbps / total_gbps_));
  return impact;
}

void ImpactMeter::reset() {
  for (const LinkId link : lost_) is_lost_[link] = false;
  for (Branch* branch : weakened_) branch->lost = 0;
  for (const std::uint32_t index : touched_) {
    cohorts_[index].touched = false;
    cohorts_[index].gpus_apart = 0;
  }
  lost_.clear();
  weakened_.clear();
  touched_.clear();
  apart_.clear();
  islands_.clear();
}

Impact worse_of(const Impact& a, const Impact& b) {
  return {std::max(a.gpus_hit, b.gpus_hit), std::max(a.gpus_cut_off, b.gpus_cut_off),
          std::min(a.worst_gpu_share, b.worst_gpu_share),
          std::min(a.bandwidth_left, b.bandwidth_left)};
}

}  // namespace railwright
