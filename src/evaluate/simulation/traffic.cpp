// Turns transfers between GPUs into demands on resources.

#include "evaluate/simulation/traffic.hpp"

#include <algorithm>
#include <set>

#include "evaluate/simulation/random.hpp"

namespace railwright {

Traffic::Traffic(const RoutedFabric& over, const TrafficRules& given)
    : fabric(over),
      rules(given),
      rails_apart_(over.network != nullptr && over.network->layout == Layout::rail_only),
      seed_(scramble(0, given.hash_seed)),
      numbers_(over.capacities.size(), nowhere),
      loads_(over.capacities.size()),
      lane_share_(1.0 / over.ports.per_endpoint) {
  // Room that is never written costs nothing, and growing into it would.
  for (std::vector<std::uint32_t>* list : {&resources, &touched_, &loaded_arcs_})
    list->reserve(loads_.size());
  problem.capacities.reserve(loads_.size());
  problem.demands.reserve(loads_.size());
}

void Traffic::add_resource(std::uint32_t resource, double capacity) {
  numbers_[resource] = problem.resources();
  problem.capacities.push_back(capacity);
  resources.push_back(resource);
}

/// Loads the two hosts' links, and calls `on_lane(from leaf, to lane, weight)` where leaves differ.
template <typename OnLane>
void Traffic::each_lane(std::uint32_t from, std::uint32_t to, double weight,
                        const OnLane& on_lane) {
  const std::uint32_t lanes = fabric.ports.per_endpoint;
  const std::span<const GpuPorts::Lane> near = fabric.ports.lanes_of(from);
  const std::span<const GpuPorts::Lane> far = fabric.ports.lanes_of(to);
  int joined = 0;
  for (std::uint32_t lane = 0; lane < lanes; ++lane)
    joined += fabric.joins((from * lanes) + lane, (to * lanes) + lane) ? 1 : 0;
  if (joined == 0 && !unjoined)
    unjoined = {fabric.ports.first_gpu(from), fabric.ports.first_gpu(to)};
  const double part =
      std::cmp_equal(joined, lanes) ? weight * lane_share_ : weight / std::max(joined, 1);
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    if (std::cmp_less(joined, lanes) && !fabric.joins((from * lanes) + lane, (to * lanes) + lane))
      continue;
    if (part > 0) {
      take(fabric.lane_resource((from * lanes) + lane, RoutedFabric::out), part);
      take(fabric.lane_resource((to * lanes) + lane, RoutedFabric::in), part);
    }
    if (near[lane].leaf != far[lane].leaf) on_lane(near[lane].leaf, (to * lanes) + lane, part);
  }
}

void Traffic::send(std::uint32_t from, std::uint32_t to, double weight) {
  each_lane(from, to, weight, [&](std::uint32_t start, std::uint32_t lane, double part) {
    const std::uint32_t leaf = fabric.ports.lanes[lane].leaf;
    if (rules.routing == Routing::adaptive) {
      walk_adaptively(start, leaf, part);
      return;
    }
    const int pairs = rules.routing == Routing::ecmp ? rules.queue_pairs : 1;
    for (int pair = 0; pair < pairs; ++pair) {
      const std::uint64_t header = scramble(seed_, connections_++);
      for (std::uint32_t at = start; at != leaf;) {
        const auto hash = [&](std::uint32_t count) {
          return draw_below(scramble(header, at), count);
        };
        const std::uint32_t arc = rules.routing == Routing::ecmp ? fabric.step(at, leaf, hash)
                                                                 : fabric.static_step(at, lane);
        take(arc, part / pairs);
        at = fabric.graph.arcs[arc].to;
      }
    }
  });
}

void Traffic::walk_adaptively(std::uint32_t from, std::uint32_t leaf, double weight) {
  const std::uint32_t group = fabric.hops.class_of(leaf);
  const std::span<const std::uint32_t> choices = fabric.hops.toward(group, from);
  if (!choices.empty() && choices.size() < fabric.graph.uplinks_of(from).size()) {
    const auto [found, fresh] = narrowed_.try_emplace({from, group}, numbers_.size());
    if (fresh) {
      double capacity = 0;
      for (const std::uint32_t arc : choices) capacity += fabric.capacities[arc];
      numbers_.push_back(nowhere);
      loads_.push_back(0);
      add_resource(found->second, capacity);
      narrowed_pools_.push_back(fabric.pool_of(choices.front()));
    }
    take(found->second, weight);
  }
  for (std::uint32_t at = from; at != leaf;) {
    const std::uint32_t arc = fabric.step(at, leaf, [](std::uint32_t) { return 0U; });
    take(fabric.pool_of(arc), weight);
    at = fabric.graph.arcs[arc].to;
  }
}

// The tree of a lane is the static routes to its first member, each link of them taken once.
void Traffic::reduce_in_switches(const std::vector<std::uint32_t>& endpoints) {
  const GpuPorts& ports = fabric.ports;
  const std::uint32_t root = endpoints.front();
  std::set<std::uint32_t> reached;
  for (const std::uint32_t member : endpoints | std::views::drop(1)) {
    each_lane(member, root, 0, [&](std::uint32_t start, std::uint32_t lane, double /*part*/) {
      for (std::uint32_t at = start; at != ports.lanes[lane].leaf && reached.insert(at).second;) {
        const std::uint32_t arc = fabric.static_step(at, lane);
        for (const std::uint32_t way : {arc, fabric.graph.arcs[arc].reverse})
          take(rules.routing == Routing::adaptive ? fabric.pool_of(way) : way,
               1.0 / ports.per_endpoint);
        at = fabric.graph.arcs[arc].to;
      }
    });
  }
  for (const std::uint32_t member : endpoints) send(member, member, 1);
}

std::uint32_t Traffic::exit_toward(std::uint32_t from, std::uint32_t to) const {
  const std::uint32_t per_node = fabric.ports.per_node;
  return rails_apart_ ? (from / per_node * per_node) + (to % per_node) : from;
}

void Traffic::send_between_gpus(std::uint32_t from, std::uint32_t to, double weight) {
  const GpuPorts& ports = fabric.ports;
  const bool inside = ports.domains[from / ports.gpus] == ports.domains[to / ports.gpus];
  const std::uint32_t exit = exit_toward(ports.endpoint_of(from), ports.endpoint_of(to));
  if (inside || exit != ports.endpoint_of(from)) {
    take(fabric.gpu_resource(from, RoutedFabric::out), weight);
    take(fabric.gpu_resource(inside ? to : ports.first_gpu(exit), RoutedFabric::in), weight);
  }
  if (!inside) send(exit, ports.endpoint_of(to), weight);
}

void Traffic::send_among_many(std::uint32_t from, std::uint32_t to, double weight,
                              double connections) {
  if (rules.routing == Routing::fixed) {
    send(from, to, weight * connections);
    return;
  }
  if (leaving_.empty()) {
    leaving_.resize(fabric.hops.leaves.size());
    arriving_.assign(fabric.graph.size(), 0);
    hashed_weight_ = weight / fabric.ports.per_endpoint / rules.queue_pairs;
  }
  each_lane(from, to, weight * connections,
            [&](std::uint32_t start, std::uint32_t lane, double part) {
              const std::uint32_t leaf = fabric.ports.lanes[lane].leaf;
              std::vector<double>& leaving = leaving_[fabric.hops.class_of(leaf)];
              if (leaving.empty()) leaving.resize(fabric.graph.size());
              leaving[start] += part;
              arriving_[leaf] += part;
            });
}

void Traffic::spread_over(std::uint32_t arc, double load) {
  if (load == 0) return;
  if (on_arcs_[arc] == 0) loaded_arcs_.push_back(arc);
  on_arcs_[arc] += load;
}

/// Moves all that is bound for a class down its shortest paths, in equal parts at each switch.
void Traffic::spread_class(std::uint32_t group) {
  const NextHops& hops = fabric.hops;
  std::vector<double>& held = leaving_[group];
  const std::vector<std::uint32_t>& switches =
      hops.subnets[fabric.graph.vertices[hops.leaves[group].front()].subnet];
  int farthest = 0;
  for (const std::uint32_t at : switches) {
    if (held[at] > 0) farthest = std::max(farthest, hops.distance(group, at));
  }
  double arrived = 0;
  for (int distance = farthest; distance >= 0; --distance) {
    for (const std::uint32_t at : switches) {
      if (held[at] == 0 || hops.distance(group, at) != distance) continue;
      const std::span<const std::uint32_t> choices = hops.toward(group, at);
      if (choices.empty()) arrived += held[at];
      for (const std::uint32_t arc : choices) {
        const double part = held[at] / static_cast<double>(choices.size());
        spread_over(arc, part);
        held[fabric.graph.arcs[arc].to] += part;
      }
    }
  }
  for (const std::uint32_t leaf : hops.leaves[group]) {
    if (arriving_[leaf] == 0) continue;
    const std::span<const SwitchGraph::Arc> arcs = fabric.graph.arcs_of(leaf);
    for (auto first = arcs.begin(); first != arcs.end();) {
      const std::uint32_t above = first->to;
      const auto end =
          std::find_if(first, arcs.end(), [&](const auto& arc) { return arc.to != above; });
      const double part =
          arriving_[leaf] * held[above] / arrived / static_cast<double>(end - first);
      for (; first != end; ++first) spread_over(first->reverse, part);
    }
  }
}

void Traffic::settle_spread() {
  const SwitchGraph& graph = fabric.graph;
  on_arcs_.resize(graph.arcs.size());
  for (std::uint32_t group = 0; group < leaving_.size(); ++group) {
    if (!leaving_[group].empty()) spread_class(group);
  }
  leaving_.clear();
  const std::uint64_t draw = scramble(seed_, connections_++);
  for (const std::uint32_t index : loaded_arcs_) {
    const double mean = std::exchange(on_arcs_[index], 0);
    if (rules.routing == Routing::adaptive) {
      take(fabric.pool_of(index), mean);
      continue;
    }
    // The count of connections that hash onto one of c links is binomial: its variance is its mean
    // times 1 - 1/c.
    const SwitchGraph::Arc& arc = graph.arcs[index];
    const auto links =
        static_cast<double>(arc.peer ? fabric.hops.last_hop(graph.from(arc), arc.to).size()
                                     : graph.uplinks_of(arc.up ? graph.from(arc) : arc.to).size());
    const double load = mean + (draw_normal(scramble(draw, index)) *
                                std::sqrt(mean * hashed_weight_ * (1 - (1 / links))));
    if (load > hashed_weight_ / 2) take(index, load);
  }
  loaded_arcs_.clear();
}

void Traffic::end_flow(double size) {
  if (!leaving_.empty()) settle_spread();
  if (touched_.empty()) return;
  for (const std::uint32_t resource : touched_) {
    if (numbers_[resource] == nowhere) add_resource(resource, fabric.capacities[resource]);
    problem.demands.push_back(
        {numbers_[resource], static_cast<float>(std::exchange(loads_[resource], 0))});
  }
  touched_.clear();
  problem.end_flow(size);
}

std::string Traffic::name_of_resource(std::uint32_t own) const {
  const std::uint32_t resource = resources[own];
  const std::size_t usual = fabric.capacities.size();
  return resource < usual
             ? fabric.name_of_resource(resource)
             : "those that work of " + fabric.name_of_resource(narrowed_pools_[resource - usual]);
}

}  // namespace railwright
