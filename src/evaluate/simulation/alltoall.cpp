// The flows of an alltoall.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "evaluate/simulation/random.hpp"
#include "evaluate/simulation/schedule.hpp"

// Each endpoint sends to the one 1, 2, 3, ... places on. Those shifts are the unit of sampling:
// each keeps every sender and receiver equally busy, so a sample adds no imbalance of its own.

namespace railwright {
namespace {

constexpr Count max_separate_flows = 16'384;
constexpr Count max_separate_flows_in_all = 4 * max_separate_flows;
constexpr Count max_connections = 1 << 20;
constexpr Count min_shifts = 16;

}  // namespace

Schedule add_alltoall(Traffic& traffic, const Ranks& ranks, Algorithm algorithm) {
  const GpuPorts& ports = traffic.fabric.ports;
  // The hierarchical form first moves data to the GPU on its destination's rail, inside the node.
  // It needs whole nodes. Parts of nodes change rail only where the fabric leaves no choice.
  const bool by_rail = algorithm == Algorithm::hierarchical && ranks.whole_nodes;
  const bool relays = algorithm == Algorithm::hierarchical && !by_rail;
  struct Sender {
    std::uint32_t endpoint;
    std::uint32_t domain;
    double gpus;
  };
  std::vector<Sender> senders;
  for (std::uint32_t domain = 0; domain < ranks.domains.size(); ++domain) {
    const Ranks::Domain& own = ranks.domains[domain];
    for (std::size_t place = 0; place < own.endpoints.size(); ++place)
      senders.push_back({own.endpoints[place], domain, static_cast<double>(own.sharers[place])});
  }
  const Count count = std::ssize(senders);
  const Count stride = by_rail ? ports.per_node : 1;
  const Count shifts = ranks.domains.size() > 1 ? (count / stride) - 1 : 0;
  const Count jobs = traffic.rules.jobs;
  // Where it must sample, half the sample moves the result about as much as another hash does.
  const bool is_hashed = traffic.rules.routing == Routing::ecmp && count * shifts > max_connections;
  const Count budget = max_connections / jobs / (is_hashed ? 2 : 1);
  const Count sampled = std::min(shifts, std::max(budget / count, min_shifts));
  const bool separate =
      count * shifts <= std::min(max_separate_flows, max_separate_flows_in_all / jobs);
  const double size = 1.0 / ranks.gpus;
  const double across = size * traffic.rules.alltoall_share;

  for (Count sample = 0; sample < sampled && !traffic.unjoined; ++sample) {
    const Count first = sample * shifts / sampled;
    const Count width = ((sample + 1) * shifts / sampled) - first;
    const Count shift =
        stride * (1 + first + draw_below(scramble(0, sample), static_cast<std::uint32_t>(width)));
    for (Count index = 0; index < count; ++index) {
      const Sender& from = senders[index];
      const Sender& to = senders[index + shift - (index + shift < count ? 0 : count)];
      if (from.domain == to.domain) continue;
      const double weight = (by_rail ? ports.gpus : from.gpus) * to.gpus;
      const std::uint32_t exit =
          relays ? traffic.exit_toward(from.endpoint, to.endpoint) : from.endpoint;
      if (separate) {
        traffic.send(exit, to.endpoint, weight);
        traffic.end_flow(across);
      } else {
        traffic.send_among_many(exit, to.endpoint, weight, static_cast<double>(width));
      }
    }
  }
  traffic.end_flow(across);
  const double relayed = by_rail ? 1 - (1.0 / ports.per_node) : 0;
  add_inside_domains(traffic, ranks, [&](double gpus) {
    return (gpus - 1 + (relayed * (ranks.gpus - gpus))) * size;
  });

  const Collectives& constants = traffic.fabric.constants;
  const auto messages = static_cast<double>(by_rail ? ranks.largest - 1 + shifts : ranks.gpus - 1);
  Schedule schedule{{{traffic.problem.flows(),
                      (constants.step_us * (std::log2(ranks.gpus) + (by_rail ? 1 : 0))) +
                          farthest_step_us(traffic.fabric, ranks),
                      constants.message_us * messages}}};
  if (sampled < shifts) {
    schedule.method = "sampling";
    schedule.method_why = fmt::format(
        "the links' loads come from {} of the {} shifts of the exchange, and all flows move "
        "together",
        number_text(sampled), number_text(shifts));
  } else if (!separate) {
    schedule.method = "symmetry";
    schedule.method_why =
        "the flows are alike, so they move together at the pace of the busiest link";
  }
  return schedule;
}

}  // namespace railwright
