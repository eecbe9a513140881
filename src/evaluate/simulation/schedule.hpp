// What a job sends, stage by stage.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "evaluate/simulation/traffic.hpp"

namespace railwright {

/// A job's GPUs, grouped by scale-up domain in the order of their first rank.
struct Ranks {
  struct Domain {
    std::vector<std::uint32_t> gpus;
    std::vector<std::uint32_t> endpoints;
    std::vector<std::uint32_t> sharers;  ///< By endpoint: how many of these GPUs use it.
  };

  /// Any set of the fabric's GPUs, in rank order.
  Ranks(const RoutedFabric& fabric, Operation what, const std::vector<std::uint32_t>& members);
  Ranks(const RoutedFabric& fabric, const Job& job);

  /// Whether it spans several scale-up domains, and several nodes of one.
  [[nodiscard]] bool crosses_racks() const {
    return domains.size() > 1 && nodes.size() > domains.size();
  }

  Operation operation;
  std::span<const ListedFlow> flows;
  bool whole_nodes = true;  ///< It has every GPU of each of its nodes.
  std::vector<Domain> domains;
  std::vector<std::uint32_t> nodes;
  std::uint32_t gpus = 0;
  std::uint32_t largest = 0;  ///< The GPUs of the largest domain.
  std::uint32_t channels =
      0;  ///< The endpoints of the smallest, which is how many rings there are.
};

/// A part of an operation that starts when the one before has ended.
struct Stage {
  std::uint32_t end_flow = 0;  ///< Its flows follow those of the stage before, up to this one.
  double fill_us = 0;          ///< For a first piece to cross its pipeline.
  double chain_us = 0;         ///< For all its steps that wait on one another, with no data.
  double ns_per_byte = 0;      ///< Of the message, from the solver.

  /// Data that takes W crosses a pipeline of depth L in pieces. The best size of piece gives
  /// (sqrt(L) + sqrt(W))^2. A chain of steps overlaps with that, and they add as squares.
  [[nodiscard]] double time_us(double bytes, double step_factor = 1) const;
};

struct Schedule {
  std::vector<Stage> stages;
  std::string method = "exact";
  std::string method_why;

  [[nodiscard]] double time_us(double bytes, double step_factor = 1) const;
};

// Each adds a job's flows to the traffic, for a message of size 1.
Schedule add_collective(Traffic& traffic, const Ranks& ranks, Algorithm algorithm);
Schedule add_alltoall(Traffic& traffic, const Ranks& ranks, Algorithm algorithm);
Schedule add_sendrecv(Traffic& traffic, const Ranks& ranks);
Schedule add_pattern(Traffic& traffic, const Ranks& ranks);

/// Adds a flow for each domain, in which each GPU sends `size(GPUs of the domain)` to the others.
template <typename Size>
void add_inside_domains(Traffic& traffic, const Ranks& ranks, const Size& size) {
  for (const Ranks::Domain& domain : ranks.domains) {
    if (domain.gpus.size() == 1) continue;
    for (const std::uint32_t gpu : domain.gpus)
      traffic.take(traffic.fabric.gpu_resource(gpu, RoutedFabric::out), 1);
    traffic.end_flow(size(static_cast<double>(domain.gpus.size())));
  }
}

/// Whether the library would take this algorithm by itself, if it were the fastest.
bool is_usual(const RoutedFabric& fabric, const Ranks& ranks, Algorithm algorithm);

/// One step over the fabric, from the first domain to the given one. 0 if there is one domain.
double fabric_step_us(const RoutedFabric& fabric, const Ranks& ranks, std::size_t domain);
/// A step of a ring. Where routes join halls it is the mean of all, since a few are far longer.
double ring_step_us(const RoutedFabric& fabric, const Ranks& ranks);
/// The step to the last domain, or to the farthest hall.
double farthest_step_us(const RoutedFabric& fabric, const Ranks& ranks);

/// The time in which the GPUs of the largest domain all hear from one another: in steps that double
/// what each knows or, if it takes longer, as each sends `messages` to every other.
double barrier_us(const RoutedFabric& fabric, const Ranks& ranks, int messages);

}  // namespace railwright
