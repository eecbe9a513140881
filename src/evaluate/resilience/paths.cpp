// Finds the longest paths, and their delay.

#include "evaluate/resilience/paths.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "model/loss.hpp"

namespace railwright {

RAILWRIGHT_NAMES(PathKind, "in_unit", "between_units", "between_rails", "same_leaf",
                 "between_leaves")

namespace {

/// The hosts' ports on one leaf that have one unit and rail, with the two longest of their cables.
struct LeafPorts {
  struct Slowest {
    double ns = -1;
    LinkId link;
  };

  std::uint32_t leaf = 0;
  int unit = no_index;
  int rail = no_index;
  std::array<Slowest, 2> slowest;
};

std::vector<LeafPorts> port_groups_of(const Design& design, const SwitchGraph& graph,
                                      bool by_rail) {
  std::map<std::tuple<std::uint32_t, int, int>, LeafPorts> port_groups;
  for (const SwitchGraph::Port& port : graph.ports) {
    const int unit = by_rail ? design.unit_of(port.host) : no_index;
    const int rail = by_rail ? design.links[port.link].rail : no_index;
    LeafPorts& group =
        port_groups.try_emplace({port.leaf, unit, rail}, LeafPorts{port.leaf, unit, rail})
            .first->second;
    LeafPorts::Slowest own{cable_delay_ns(design, port.link), port.link};
    for (LeafPorts::Slowest& kept : group.slowest) {
      if (own.ns > kept.ns) std::swap(own, kept);
    }
  }
  const auto values = port_groups | std::views::values;
  return {values.begin(), values.end()};
}

/// The slowest of the shortest paths from one leaf to a switch.
struct Reach {
  int switches = 0;
  bool known = true;
  double cable_ns = 0;
  double switch_ns = 0;
};

class PathSearch {
 public:
  PathSearch(const Design& design, const SwitchGraph& graph) : graph_(graph) {
    for (const SwitchGraph::Arc& arc : graph.arcs)
      arc_ns_.push_back(cable_delay_ns(design, arc.link));
    for (const SwitchGraph::Vertex& vertex : graph.vertices)
      switch_ns_.push_back(design.model_of(vertex.device).latency_ns);
  }

  [[nodiscard]] std::vector<Reach> from(std::uint32_t leaf) const {
    std::vector<Reach> reach(graph_.size());
    reach[leaf] = entering({}, leaf, 0);
    std::vector<std::uint32_t> queue{leaf};
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const SwitchGraph::Vertex& vertex = graph_.vertices[queue[head]];
      const Reach here = reach[queue[head]];
      for (std::uint32_t arc = vertex.first_arc; arc < vertex.end_arc; ++arc) {
        const std::uint32_t to = graph_.arcs[arc].to;
        Reach& there = reach[to];
        if (there.switches == 0) queue.push_back(to);
        if (there.switches != 0 && there.switches <= here.switches) continue;
        const Reach offered = entering(here, to, arc_ns_[arc]);
        if (offered.cable_ns + offered.switch_ns >= there.cable_ns + there.switch_ns)
          there = offered;
      }
    }
    return reach;
  }

 private:
  [[nodiscard]] Reach entering(const Reach& before, std::uint32_t vertex, double cable_ns) const {
    return {before.switches + 1, before.known && switch_ns_[vertex], before.cable_ns + cable_ns,
            before.switch_ns + switch_ns_[vertex].value_or(0)};
  }

  const SwitchGraph& graph_;
  std::vector<double> arc_ns_;
  std::vector<std::optional<double>> switch_ns_;
};

PathKind kind_between(const LeafPorts& a, const LeafPorts& b) {
  if (a.rail == no_index) return a.leaf == b.leaf ? PathKind::same_leaf : PathKind::between_leaves;
  if (a.rail != b.rail) return PathKind::between_rails;
  return a.unit == b.unit ? PathKind::in_unit : PathKind::between_units;
}

void keep_longer(std::map<PathKind, LongestPath>& longest, const LeafPorts& a, const LeafPorts& b,
                 const Reach& reach) {
  const LeafPorts::Slowest& far = b.slowest.at(&a == &b ? 1 : 0);
  if (!far.link) return;
  const PathKind kind = kind_between(a, b);
  LongestPath& kept = longest.try_emplace(kind, LongestPath{kind}).first->second;
  if (reach.switches == 0) return;
  const double cable_ns = a.slowest[0].ns + reach.cable_ns + far.ns;
  const std::optional<double> latency =
      reach.known ? std::optional(cable_ns + reach.switch_ns) : std::nullopt;
  if (std::pair(reach.switches, latency.value_or(cable_ns)) >
      std::pair(kept.switches, kept.latency_ns.value_or(kept.cable_ns)))
    kept = {kind, reach.switches, cable_ns, latency, a.slowest[0].link, far.link};
}

}  // namespace

double cable_delay_ns(const Design& design, LinkId link) {
  // Light in glass, whose group index is 1.47. Signals in copper are within a tenth of that.
  constexpr double ns_per_metre = 4.9;
  return design.links[link].cable ? ns_per_metre * to_metres(fibre_run(design, link).length_mm) : 0;
}

void measure_paths(const Design& design, const SwitchGraph& graph, FabricAnalysis& analysis) {
  const std::vector<LeafPorts> port_groups =
      port_groups_of(design, graph, analysis.fabric == Fabric::compute);
  const PathSearch search(design, graph);
  // Each start costs a walk over the graph and the port groups. The ends of the order are the
  // farthest apart on the floor, so a sample keeps them.
  constexpr std::size_t steps_allowed = 10'000'000;
  const std::size_t starts = std::min(
      port_groups.size(),
      std::max<std::size_t>(steps_allowed / (graph.arcs.size() + (8 * port_groups.size()) + 1), 8));
  analysis.every_leaf_tried = starts == port_groups.size();

  std::map<PathKind, LongestPath> longest;
  for (std::size_t start = 0; start < starts; ++start) {
    const LeafPorts& group =
        port_groups[start * (port_groups.size() - 1) / std::max<std::size_t>(starts - 1, 1)];
    const std::vector<Reach> reach = search.from(group.leaf);
    for (const LeafPorts& other : port_groups)
      keep_longer(longest, group, other, reach[other.leaf]);
  }
  for (const auto& [kind, path] : longest) {
    analysis.paths.push_back(path);
    analysis.max_switch_hops = std::max(analysis.max_switch_hops, path.switches);
  }
}

}  // namespace railwright
