// The flows of ring, tree, hierarchical and SHARP collectives.

#include <bit>
#include <cmath>

#include "evaluate/simulation/schedule.hpp"

// A collective is cut into channels, one for each endpoint of a domain. A channel enters and leaves
// every domain at the same endpoint, so it stays on one rail.

namespace railwright {
namespace {

/// A member's parent in a binary tree whose root, 0, has one child and whose leaves are odd.
std::size_t parent_in_tree(std::size_t member, std::size_t members) {
  const std::size_t lowest = std::size_t{1} << static_cast<unsigned>(std::countr_zero(member));
  const std::size_t above = (member - lowest) | (lowest << 1U);
  return above < members ? above : member - lowest;
}

/// The member at a place in either of two trees. The leaves of one are the inner members of the
/// other, so with half of the data each they load all alike (Sanders, Speck and Träff, 2009).
std::size_t member_at(std::size_t place, std::size_t members, bool second) {
  if (!second) return place;
  return members % 2 == 0 ? members - 1 - place : (place + 1) % members;
}

class CollectivePlanner {
 public:
  CollectivePlanner(Traffic& traffic, const Ranks& ranks)
      : traffic_(traffic),
        ranks_(ranks),
        operation_(ranks.operation),
        domains_(ranks.domains.size()),
        channels_(domains_ > 1 ? ranks.channels : 0),
        step_us_(traffic.fabric.constants.step_us),
        near_us_(ring_step_us(traffic.fabric, ranks)),
        tree_us_(farthest_step_us(traffic.fabric, ranks) * std::ceil(std::log2(domains_))) {}

  /// One ring through every GPU. A broadcast is the same, left open.
  Schedule ring() {
    const bool open = operation_ == Operation::broadcast;
    const double volume = bus_factor(operation_, ranks_.gpus);
    add_rings(volume, open);
    // Where each GPU is the way out for one channel, that part does not cross its scale-up link.
    add_inside_domains(traffic_, ranks_, [&](double gpus) {
      return gpus == channels_ ? volume * (1 - (1 / gpus)) : volume;
    });
    const double crossings = domains_ > 1 ? static_cast<double>(domains_) : 0;
    const double step_us = step_us_ + ((near_us_ - step_us_) * crossings / ranks_.gpus);
    const double steps_us = step_us * volume * (open ? ranks_.gpus - 1 : ranks_.gpus);
    return {{open ? stage(steps_us, 0) : stage(step_us, steps_us)}};
  }

  /// Trees between the domains, or the fabric's switches in their place. Inside the domains, a
  /// chain or else a direct exchange.
  Schedule trees(Algorithm algorithm) {
    const bool chained = algorithm == Algorithm::tree;
    const int passes = operation_ == Operation::all_reduce ? 2 : 1;
    if (algorithm == Algorithm::sharp) {
      add_switch_trees();
    } else {
      add_trees();
    }
    const Collectives& constants = traffic_.fabric.constants;
    add_inside_domains(traffic_, ranks_, [&](double gpus) {
      if (chained) return static_cast<double>(passes);
      if (passes == 1) return 1.0;
      if (!constants.reduction_efficiency) return 2 * (1 - (1 / gpus));
      // The switch reduces each buffer once. A GPU's share for the fabric passes through it again.
      return (domains_ > 1 ? 1 + (1 / gpus) : 1) * constants.scale_up_efficiency /
             *constants.reduction_efficiency;
    });
    const double between_us = algorithm == Algorithm::sharp
                                  ? farthest_step_us(traffic_.fabric, ranks_)
                                  : passes * tree_us_;
    // With several domains, each pass also goes to and from the GPUs that are the ways out.
    const double inside_us =
        chained ? passes * step_us_ * (ranks_.largest - 1)
                : barrier_us(traffic_.fabric, ranks_, domains_ > 1 ? 2 * passes : passes);
    return {{stage(between_us + inside_us, 0)}};
  }

  /// Gathers along each channel, by doubling or round a ring, and then inside each domain. To
  /// reduce and scatter is the same, backwards.
  Schedule in_two_stages(bool doubling) {
    Schedule schedule;
    if (doubling) {
      add_doubling();
    } else {
      add_rings(1 - (1.0 / static_cast<double>(domains_)), false);
    }
    schedule.stages.push_back(doubling
                                  ? stage(tree_us_, 0)
                                  : stage(near_us_, near_us_ * static_cast<double>(domains_ - 1)));
    add_inside_domains(traffic_, ranks_, [](double gpus) { return 1 - (1 / gpus); });
    schedule.stages.push_back(stage(barrier_us(traffic_.fabric, ranks_, 1), 0));
    return schedule;
  }

 private:
  [[nodiscard]] Stage stage(double fill_us, double chain_us) const {
    return {traffic_.problem.flows(), fill_us, chain_us};
  }

  void send(std::uint32_t channel, std::size_t from, std::size_t to, double weight = 1) {
    const std::uint32_t far = ranks_.domains[to % domains_].endpoints[channel];
    traffic_.send(traffic_.exit_toward(ranks_.domains[from].endpoints[channel], far), far, weight);
  }

  void add_switch_trees() {
    for (std::uint32_t channel = 0; channel < channels_; ++channel) {
      std::vector<std::uint32_t> members;
      members.reserve(domains_);
      for (const Ranks::Domain& domain : ranks_.domains)
        members.push_back(domain.endpoints[channel]);
      traffic_.reduce_in_switches(members);
      traffic_.end_flow(1.0 / channels_);
    }
  }

  void add_rings(double volume, bool open) {
    for (std::uint32_t channel = 0; channel < channels_; ++channel) {
      for (std::size_t from = 0; from < domains_ - (open ? 1 : 0); ++from)
        send(channel, from, from + 1);
      traffic_.end_flow(volume / channels_);
    }
  }

  /// A reduction goes up and comes down. A broadcast's source feeds the roots of trees over the
  /// rest.
  void add_trees() {
    const std::size_t first = operation_ == Operation::broadcast ? 1 : 0;
    const std::size_t members = domains_ - first;
    for (std::uint32_t tree = 0; tree < 2 * channels_; ++tree) {
      const std::uint32_t channel = tree / 2;
      const auto domain = [&](std::size_t place) {
        return first + member_at(place, members, tree % 2 == 1);
      };
      if (first == 1) send(channel, 0, domain(0));
      for (std::size_t place = 1; place < members; ++place) {
        const std::size_t parent = domain(parent_in_tree(place, members));
        send(channel, parent, domain(place));
        if (first == 0) send(channel, domain(place), parent);
      }
      traffic_.end_flow(0.5 / channels_);
    }
  }

  /// Each domain sends all that it has to the one 1, 2, 4, ... places on (Bruck and others, 1997).
  void add_doubling() {
    const auto half = static_cast<double>(domains_) / 2;
    for (std::uint32_t channel = 0; channel < channels_; ++channel) {
      for (std::size_t reach = 1; reach < domains_; reach *= 2) {
        for (std::size_t from = 0; from < domains_; ++from)
          send(channel, from, from + reach,
               static_cast<double>(std::min(reach, domains_ - reach)) / half);
      }
      traffic_.end_flow(0.5 / channels_);
    }
  }

  Traffic& traffic_;
  const Ranks& ranks_;
  Operation operation_;
  std::size_t domains_;
  std::uint32_t channels_;
  double step_us_;
  double near_us_;  ///< To the next domain.
  double tree_us_;  ///< From a tree's root to its leaves.
};

}  // namespace

Schedule add_collective(Traffic& traffic, const Ranks& ranks, Algorithm algorithm) {
  CollectivePlanner planner(traffic, ranks);
  if (algorithm == Algorithm::ring) return planner.ring();
  const Operation operation = ranks.operation;
  return operation == Operation::all_reduce || operation == Operation::broadcast
             ? planner.trees(algorithm)
             : planner.in_two_stages(algorithm == Algorithm::tree);
}

}  // namespace railwright
