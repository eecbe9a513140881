// Reduces a flow problem before it is solved.

#include "evaluate/flows/presolve.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "support/disjoint_sets.hpp"

namespace railwright {
namespace {

constexpr std::uint32_t unnumbered = std::numeric_limits<std::uint32_t>::max();

/// The resources that every flow seen so far on one resource loads at least as much.
struct TighterResources {
  std::array<std::uint32_t, 7> resources{};
  std::uint32_t count = unnumbered;
};

/// Whether `rival` takes at least as large a part of its resource as `own` does.
bool outweighs(const FlowProblem& problem, const Demand& rival, const Demand& own) {
  const double theirs = rival.weight * problem.capacities[own.resource];
  const double ours = own.weight * problem.capacities[rival.resource];
  return theirs >= ours && rival.resource != own.resource;
}

/// A flow with very many demands is compared only with its heaviest, which keeps this linear.
std::span<const Demand> contenders(const FlowProblem& problem, std::span<const Demand> demands) {
  if (demands.size() <= TighterResources().resources.size() + 1) return demands;
  return {&*std::ranges::max_element(demands, {},
                                     [&](const Demand& demand) {
                                       return demand.weight / problem.capacities[demand.resource];
                                     }),
          1};
}

void narrow(TighterResources& tighter, const FlowProblem& problem, const Demand& own,
            std::span<const Demand> others) {
  if (tighter.count == unnumbered) {
    tighter.count = 0;
    for (const Demand& other : others) {
      if (outweighs(problem, other, own)) tighter.resources.at(tighter.count++) = other.resource;
    }
    return;
  }
  const std::span known(tighter.resources.data(), std::exchange(tighter.count, 0));
  for (const std::uint32_t rival : known) {
    const auto other = std::ranges::find(others, rival, &Demand::resource);
    if (other != others.end() && outweighs(problem, *other, own)) known[tighter.count++] = rival;
  }
}

/// A resource is dropped if a rival of it is still kept at its turn. That rival either stays or
/// falls to one that outweighs both.
std::vector<std::uint8_t> needed_resources(const FlowProblem& problem) {
  std::vector<TighterResources> tighter(problem.resources());
  for (std::uint32_t flow = 0; flow < problem.flows(); ++flow) {
    const std::span<const Demand> others = contenders(problem, problem.demands_of(flow));
    for (const Demand& own : problem.demands_of(flow)) {
      if (tighter[own.resource].count != 0) narrow(tighter[own.resource], problem, own, others);
    }
  }
  std::vector<std::uint8_t> needed(problem.resources(), 1);
  for (std::uint32_t resource = 0; resource < problem.resources(); ++resource) {
    const TighterResources& own = tighter[resource];
    if (own.count == unnumbered ||
        std::ranges::any_of(std::span(own.resources.data(), own.count),
                            [&](std::uint32_t rival) { return needed[rival] != 0; }))
      needed[resource] = 0;
  }
  return needed;
}

}  // namespace

std::vector<FlowComponent> presolve(const FlowProblem& problem) {
  const std::vector<std::uint8_t> needed = needed_resources(problem);
  DisjointSets joined(problem.resources());
  std::vector<std::uint32_t> anchors(problem.flows(), unnumbered);
  for (std::uint32_t flow = 0; flow < problem.flows(); ++flow) {
    for (const Demand& demand : problem.demands_of(flow)) {
      if (needed[demand.resource] == 0) continue;
      if (anchors[flow] != unnumbered) joined.unite(anchors[flow], demand.resource);
      anchors[flow] = demand.resource;
    }
  }

  std::vector<FlowComponent> components;
  std::vector<std::uint32_t> component_of(problem.resources(), unnumbered);
  std::vector<std::uint32_t> numbers(problem.resources(), unnumbered);
  for (std::uint32_t resource = 0; resource < problem.resources(); ++resource) {
    if (needed[resource] == 0) continue;
    std::uint32_t& component = component_of[joined.find(resource)];
    if (component == unnumbered) {
      component = static_cast<std::uint32_t>(components.size());
      components.emplace_back();
    }
    component_of[resource] = component;
    numbers[resource] = components[component].problem.resources();
    components[component].problem.capacities.push_back(problem.capacities[resource]);
  }
  // Growing one large component a step at a time would cost more than solving it.
  if (components.size() == 1) {
    components[0].flows.reserve(problem.flows());
    components[0].problem.sizes.reserve(problem.flows());
    components[0].problem.starts.reserve(problem.flows() + 1);
    components[0].problem.demands.reserve(problem.demands.size());
  }
  for (std::uint32_t flow = 0; flow < problem.flows(); ++flow) {
    FlowComponent& component = components[component_of[anchors[flow]]];
    for (const Demand& demand : problem.demands_of(flow)) {
      if (numbers[demand.resource] != unnumbered)
        component.problem.demands.push_back({numbers[demand.resource], demand.weight});
    }
    component.problem.end_flow(problem.sizes[flow]);
    component.flows.push_back(flow);
  }
  return components;
}

}  // namespace railwright
