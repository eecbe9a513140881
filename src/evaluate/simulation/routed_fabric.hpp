// The compute fabric as resources that flows share.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "evaluate/resilience/gpu_ports.hpp"
#include "evaluate/resilience/next_hops.hpp"

namespace railwright {

/// The compute fabric and the scale-up links that an outage leaves, as numbered resources with
/// capacities in GB/s of payload. The arcs of the graph come first, under their own numbers.
class RoutedFabric {
 public:
  /// It holds the nodes that are built like the group `like`; with none given, every node.
  RoutedFabric(const Design& of, const Outage& outage, GroupId like = {});
  RoutedFabric(const RoutedFabric&) = delete;
  RoutedFabric& operator=(const RoutedFabric&) = delete;
  ~RoutedFabric() = default;

  enum Way : std::uint8_t { out, in };

  [[nodiscard]] std::uint32_t lane_resource(std::uint32_t lane, Way way) const {
    return first_lane_ + (2 * lane) + way;
  }
  [[nodiscard]] std::uint32_t gpu_resource(std::uint32_t gpu, Way way) const {
    return first_gpu_ + (2 * gpu) + way;
  }

  /// What adaptive routing treats as one link: all that join a leaf or a pod to the tier above.
  [[nodiscard]] std::uint32_t pool_of(std::uint32_t arc) const;

  [[nodiscard]] std::string name_of_resource(std::uint32_t resource) const;

  /// "gpu0001:3".
  [[nodiscard]] std::string name_of_gpu(std::uint32_t gpu) const;

  /// Whether one lane has a path to another.
  [[nodiscard]] bool joins(std::uint32_t from, std::uint32_t to) const {
    return lane_subnets_[from] != nowhere && lane_subnets_[from] == lane_subnets_[to];
  }

  /// The arc from a switch toward a leaf. `pick(count)` chooses among those that are equally short.
  template <typename Pick>
  [[nodiscard]] std::uint32_t step(std::uint32_t from, std::uint32_t leaf, const Pick& pick) const {
    const std::span<const std::uint32_t> choices = hops.toward(hops.class_of(leaf), from);
    if (!choices.empty()) return choices[pick(static_cast<std::uint32_t>(choices.size()))];
    const std::span<const SwitchGraph::Arc> last = hops.last_hop(from, leaf);
    return static_cast<std::uint32_t>(last.data() - graph.arcs.data()) +
           pick(static_cast<std::uint32_t>(last.size()));
  }

  /// The step that a switch's static table gives for a lane.
  [[nodiscard]] std::uint32_t static_step(std::uint32_t from, std::uint32_t lane) const {
    return step(from, ports.lanes[lane].leaf,
                [&](std::uint32_t count) { return addresses_[lane] / strides_[from] % count; });
  }

  /// One way between two endpoints, in cables and in the switches whose delay is known.
  [[nodiscard]] double delay_us(std::uint32_t from, std::uint32_t to) const;

  [[nodiscard]] double gb_s_of(std::uint16_t gbps) const {
    return gbps / 8.0 * constants.fabric_efficiency;
  }

  const Design& design;
  const NodeGroup& group;
  const Network* network;  ///< Null if the group has no compute fabric.
  Collectives constants;
  SwitchGraph graph;
  GpuPorts ports;
  NextHops hops;
  std::vector<double> capacities;
  std::vector<bool> stopped;  ///< By node: it is down, or so is all of its scale-up link.

 private:
  void add_scale_up(const Outage& outage);
  void number_destinations();

  std::uint32_t first_lane_;
  std::uint32_t first_gpu_;
  std::uint32_t first_pool_;
  /// The peer links from one switch to another are a pool too. These follow the other pools.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> peer_pools_;
  std::vector<std::uint32_t> lane_subnets_;  ///< Nowhere for a lane that is down.
  std::vector<std::uint32_t> addresses_;     ///< By lane.
  std::vector<std::uint32_t> strides_;       ///< By switch.
};

}  // namespace railwright
