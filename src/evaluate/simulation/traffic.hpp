// The flow problem of a set of transfers.

#pragma once

#include <map>
#include <optional>
#include <vector>

#include "evaluate/flows/problem.hpp"
#include "evaluate/simulation/routed_fabric.hpp"
#include "evaluate/simulation/simulate.hpp"

namespace railwright {

/// What the jobs of one run of the solver share.
struct TrafficRules {
  Routing routing = Routing::fixed;
  int queue_pairs = 1;
  std::uint64_t hash_seed = 1;
  std::uint64_t pattern_seed = 1;
  Count jobs = 1;  ///< That run at once. They share the budget for an alltoall's connections.
  /// Of an alltoall's data, what crosses the fabric: less than all where a domain gets one copy of
  /// what several of its GPUs need.
  double alltoall_share = 1;
};

/// Routes transfers over a fabric and collects them as the solver's flows.
///
/// A flow is a set of transfers that move in step, as the links of a ring do, or the planes and
/// queue pairs of one connection. Each transfer runs at its `weight` times the flow's rate.
/// The problem has only the resources that are used, so a small job on a large fabric costs little.
class Traffic {
 public:
  Traffic(const RoutedFabric& over, const TrafficRules& given);

  /// Adds a transfer between endpoints, in equal parts over the lanes that join them.
  void send(std::uint32_t from, std::uint32_t to, double weight);

  /// The same, for one of very many alike: it stands for `connections` of them. Only static routes
  /// are walked. Otherwise they spread evenly, and ECMP's imbalance is drawn for each link.
  void send_among_many(std::uint32_t from, std::uint32_t to, double weight, double connections);

  /// Adds a transfer between GPUs: inside their domain, over the fabric, or, in a rail-only layout,
  /// to the right rail inside the node and then over the fabric.
  void send_between_gpus(std::uint32_t from, std::uint32_t to, double weight);

  /// Adds one copy from each endpoint up a tree of switches that reduce them, and one back down.
  void reduce_in_switches(const std::vector<std::uint32_t>& endpoints);

  /// The endpoint by which a node sends to `to`: in a rail-only layout, the one on its rail.
  [[nodiscard]] std::uint32_t exit_toward(std::uint32_t from, std::uint32_t to) const;

  /// Loads one of the fabric's resources.
  [[gnu::always_inline]] void take(std::uint32_t resource, double weight) {
    if (loads_[resource] == 0) touched_.push_back(resource);
    loads_[resource] += weight;
  }

  /// Makes a flow of the transfers added since the last one, if there are any. Its size is in the
  /// job's message sizes.
  void end_flow(double size);

  /// Of one of the problem's resources.
  [[nodiscard]] std::string name_of_resource(std::uint32_t own) const;

  const RoutedFabric& fabric;
  TrafficRules rules;
  FlowProblem problem;
  std::vector<std::uint32_t> resources;  ///< The fabric's number for each of the problem's.
  /// The first two GPUs that a transfer found no path between. That transfer is left out.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> unjoined;

 private:
  template <typename OnLane>
  void each_lane(std::uint32_t from, std::uint32_t to, double weight, const OnLane& on_lane);
  void walk_adaptively(std::uint32_t from, std::uint32_t leaf, double weight);
  void add_resource(std::uint32_t resource, double capacity);
  void spread_over(std::uint32_t arc, double load);
  void spread_class(std::uint32_t group);
  void settle_spread();

  bool rails_apart_;
  std::uint64_t seed_;
  std::uint64_t connections_ = 0;
  std::vector<std::uint32_t>
      numbers_;                ///< The problem's number for each of the fabric's resources.
  std::vector<double> loads_;  ///< Of the flow so far, on the fabric's resources.
  double lane_share_;
  std::vector<std::uint32_t> touched_;

  /// Under adaptive routing, the resource for those uplinks of a leaf that lead to a class, where
  /// not all do; and the pool that each such resource is a part of.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> narrowed_;
  std::vector<std::uint32_t> narrowed_pools_;

  // What send_among_many has put off until the flow ends.
  std::vector<std::vector<double>> leaving_;  ///< By the destination's class, then by switch.
  std::vector<double> arriving_;              ///< By leaf.
  std::vector<double> on_arcs_;
  std::vector<std::uint32_t> loaded_arcs_;
  double hashed_weight_ = 0;  ///< The most that one hash decides.
};

}  // namespace railwright
