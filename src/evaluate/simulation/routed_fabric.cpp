// Numbers a fabric's resources and destinations, and names them.

#include "evaluate/simulation/routed_fabric.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evaluate/resilience/paths.hpp"
#include "evaluate/simulation/simulate.hpp"
#include "model/names.hpp"
#include "model/structure.hpp"

namespace railwright {
namespace {

Collectives constants_for(const Design& design, const PlatformFacts& platform) {
  Collectives best;
  int most = -1;
  for (const Collectives& entry : design.catalog.collectives) {
    const int tests = (entry.scale_up.empty() ? 0 : 1) + (entry.scale_up_gb_s ? 1 : 0);
    if (tests <= most ||
        (!entry.scale_up.empty() && match_key(entry.scale_up) != match_key(platform.scale_up)) ||
        (entry.scale_up_gb_s && entry.scale_up_gb_s != platform.scale_up_gb_s))
      continue;
    best = entry;
    most = tests;
  }
  return best;
}

const LinkEnd& end_on(const Design& design, LinkId link, DeviceId device) {
  return design.links[link].a.device == device ? design.links[link].a : design.links[link].z;
}

}  // namespace

RoutedFabric::RoutedFabric(const Design& of, const Outage& outage, GroupId like)
    : design(of),
      group(like ? of.groups[like] : of.groups.front()),
      network(of.network_of(group)),
      constants(constants_for(of, of.platform_of(group))),
      graph(of, Fabric::compute, outage),
      ports(of, graph, like),
      hops(graph),
      first_lane_(static_cast<std::uint32_t>(graph.arcs.size())),
      first_gpu_(lane_resource(static_cast<std::uint32_t>(ports.lanes.size()), out)),
      first_pool_(gpu_resource(static_cast<std::uint32_t>(ports.nodes.size()) * ports.gpus, out)) {
  capacities.resize(first_pool_ + (2 * (std::size_t{graph.size()} + graph.pods)));
  for (std::uint32_t arc = 0; arc < first_lane_; ++arc) {
    capacities[arc] = gb_s_of(graph.arcs[arc].gbps);
    if (const SwitchGraph::Arc& own = graph.arcs[arc];
        own.peer && peer_pools_.try_emplace({graph.from(own), own.to}, capacities.size()).second)
      capacities.push_back(0);
    capacities[pool_of(arc)] += capacities[arc];
  }
  for (std::uint32_t lane = 0; lane < ports.lanes.size(); ++lane) {
    const LinkId link = ports.lanes[lane].link;
    lane_subnets_.push_back(link ? graph.vertices[ports.lanes[lane].leaf].subnet : nowhere);
    if (link)
      capacities[lane_resource(lane, out)] = capacities[lane_resource(lane, in)] =
          gb_s_of(design.links[link].gbps);
  }
  add_scale_up(outage);
  number_destinations();
}

/// A rack's switch trays each carry an equal part of every GPU's scale-up link.
void RoutedFabric::add_scale_up(const Outage& outage) {
  PerRow<Device, bool> down(design.devices);
  for (const DeviceId id : outage.devices) down[id] = true;
  PerRow<Rack, std::array<Count, 2>> trays(design.racks);
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role == Role::nvlink && device.rack) ++trays[device.rack].at(down[id] ? 1 : 0);
  }
  constexpr double no_limit = 1e9;
  const double whole = design.platform_of(group).scale_up_gb_s.value_or(no_limit) / 2 *
                       constants.scale_up_efficiency;
  for (std::uint32_t node = 0; node < ports.nodes.size(); ++node) {
    const RackId rack = design.devices[ports.nodes[node]].rack;
    const auto [working, failed] = rack ? trays[rack] : std::array<Count, 2>();
    const double share = failed > 0 ? quotient(working, working + failed) : 1;
    stopped.push_back(down[ports.nodes[node]] || share == 0);
    std::fill_n(capacities.begin() + gpu_resource(node * ports.gpus, out), 2 * ports.gpus,
                whole * share);
  }
}

// Fat-tree routing (Zahavi and others, 2010) numbers the destinations leaf by leaf, leaving gaps
// for missing hosts, and deals them out over a switch's links in turn. A switch above sees every
// n-th of them, where n is the count of switches that the tier below chooses among.
void RoutedFabric::number_destinations() {
  std::vector<std::uint32_t> hosts(graph.size());
  addresses_.resize(ports.lanes.size());
  for (std::uint32_t lane = 0; lane < ports.lanes.size(); ++lane) {
    if (ports.lanes[lane].link) addresses_[lane] = hosts[ports.lanes[lane].leaf]++;
  }
  const std::uint32_t max_hosts = hosts.empty() ? 0 : std::ranges::max(hosts);
  std::vector<std::uint32_t> ranks(graph.size());
  std::vector<std::uint32_t> ranked(graph.subnets);
  for (const std::vector<std::uint32_t>& leaves : hops.leaves) {
    for (const std::uint32_t leaf : leaves) ranks[leaf] = ranked[graph.vertices[leaf].subnet]++;
  }
  for (std::uint32_t lane = 0; lane < ports.lanes.size(); ++lane) {
    if (ports.lanes[lane].link) addresses_[lane] += ranks[ports.lanes[lane].leaf] * max_hosts;
  }

  strides_.assign(graph.size(), 1);
  for (int tier = 1; tier < max_tier; ++tier) {
    for (std::uint32_t lower = 0; lower < graph.size(); ++lower) {
      if (graph.vertices[lower].tier != tier) continue;
      std::vector<std::uint32_t> uppers;
      for (const SwitchGraph::Arc& arc : graph.uplinks_of(lower)) {
        if (uppers.empty() || uppers.back() != arc.to) uppers.push_back(arc.to);
      }
      for (const std::uint32_t upper : uppers)
        strides_[upper] =
            std::max(strides_[upper], strides_[lower] * static_cast<std::uint32_t>(uppers.size()));
    }
  }
}

std::uint32_t RoutedFabric::pool_of(std::uint32_t arc) const {
  const SwitchGraph::Arc& own = graph.arcs[arc];
  if (own.peer) return peer_pools_.at({graph.from(own), own.to});
  const std::uint32_t lower = own.up ? graph.from(own) : own.to;
  const SwitchGraph::Vertex& vertex = graph.vertices[lower];
  return first_pool_ + (2 * (vertex.tier == 1 ? lower : graph.size() + vertex.pod)) +
         (own.up ? out : in);
}

std::string RoutedFabric::name_of_gpu(std::uint32_t gpu) const {
  return fmt::format("{}:{}", design.devices[ports.nodes[gpu / ports.gpus]].name, gpu % ports.gpus);
}

std::string RoutedFabric::name_of_resource(std::uint32_t resource) const {
  const auto link_from = [&](LinkId link, bool from_a) {
    const Link& row = design.links[link];
    return end_name(design, from_a ? row.a : row.z) + " -> " +
           end_name(design, from_a ? row.z : row.a);
  };
  if (resource < first_lane_) {
    const SwitchGraph::Arc& arc = graph.arcs[resource];
    return link_from(arc.link, design.links[arc.link].z.device == graph.vertices[arc.to].device);
  }
  const bool outward = (resource - first_lane_) % 2 == out;
  if (resource < first_gpu_)
    return link_from(ports.lanes[(resource - first_lane_) / 2].link, outward);
  if (resource < first_pool_) {
    const std::string& link = design.platform_of(group).scale_up;
    return fmt::format("{} {} GPU {}", link.empty() ? "the scale-up link" : link,
                       outward ? "out of" : "into", name_of_gpu((resource - first_gpu_) / 2));
  }
  for (const auto& [ends, pool] : peer_pools_) {
    if (pool != resource) continue;
    return fmt::format("the peer links from {} to {}",
                       design.devices[graph.vertices[ends.first].device].name,
                       design.devices[graph.vertices[ends.second].device].name);
  }
  const std::uint32_t owner = (resource - first_pool_) / 2;
  if (owner < graph.size()) {
    return fmt::format(
        "the {} {} {}", count_text(std::ssize(graph.uplinks_of(owner)), "spine link"),
        outward ? "out of" : "into", design.devices[graph.vertices[owner].device].name);
  }
  const auto spine = std::ranges::find_if(graph.vertices, [&](const SwitchGraph::Vertex& vertex) {
    return vertex.tier > 1 && vertex.pod == owner - graph.size();
  });
  return fmt::format("the core links {} the group of {}", outward ? "out of" : "into",
                     design.devices[spine->device].name);
}

double RoutedFabric::delay_us(std::uint32_t from, std::uint32_t to) const {
  const auto switch_ns = [&](std::uint32_t vertex) {
    return design.model_of(graph.vertices[vertex].device).latency_ns.value_or(0);
  };
  for (std::uint32_t lane = 0; lane < ports.per_endpoint; ++lane) {
    const GpuPorts::Lane& near = ports.lanes_of(from)[lane];
    const GpuPorts::Lane& far = ports.lanes_of(to)[lane];
    if (!joins((from * ports.per_endpoint) + lane, (to * ports.per_endpoint) + lane)) continue;
    double ns =
        cable_delay_ns(design, near.link) + switch_ns(near.leaf) + cable_delay_ns(design, far.link);
    for (std::uint32_t at = near.leaf; at != far.leaf;) {
      const SwitchGraph::Arc& arc = graph.arcs[static_step(at, (to * ports.per_endpoint) + lane)];
      at = arc.to;
      ns += cable_delay_ns(design, arc.link) + switch_ns(at);
    }
    return ns / 1000;
  }
  return 0;
}

void write_static_loads(const Design& design, const std::vector<std::string>& fail,
                        const ByteSink& sink) {
  const RoutedFabric fabric(design, outage_of(design, fail));
  const SwitchGraph& graph = fabric.graph;
  std::vector<Count> destinations(graph.arcs.size());
  for (std::uint32_t lane = 0; lane < fabric.ports.lanes.size(); ++lane) {
    const std::uint32_t leaf = fabric.ports.lanes[lane].leaf;
    if (leaf == nowhere) continue;
    for (const std::uint32_t from : fabric.hops.subnets[graph.vertices[leaf].subnet]) {
      if (from != leaf) ++destinations[fabric.static_step(from, lane)];
    }
  }
  CsvWriter out(sink, {"switch", "port", "to", "destinations"});
  for (std::size_t index = 0; index < graph.arcs.size(); ++index) {
    const SwitchGraph::Arc& arc = graph.arcs[index];
    const DeviceId from = graph.vertices[graph.from(arc)].device;
    out.text(design.devices[from].name)
        .text(port_name(design, end_on(design, arc.link, from)))
        .text(design.devices[graph.vertices[arc.to].device].name)
        .number(destinations[index])
        .end_row();
  }
  out.finish();
}

}  // namespace railwright
