// The compute links of each GPU.

#pragma once

#include <span>
#include <vector>

#include "evaluate/resilience/graph.hpp"

namespace railwright {

/// How GPUs reach the compute fabric, and which of them share a scale-up domain.
///
/// An endpoint is a GPU's way out: one link on each lane, where the lanes are the planes. Where a
/// node has fewer ports than GPUs, neighbouring GPUs share an endpoint. Where it has more, an
/// endpoint has the lanes of several ports. Endpoints and GPUs are numbered node by node, with as
/// many numbers to each node as the largest needs; a smaller node's last endpoints have no GPUs.
struct GpuPorts {
  struct Lane {
    LinkId link;  ///< Unset where it is missing or down.
    std::uint32_t leaf = nowhere;
    std::uint16_t gbps = 0;
  };

  struct NodeShape {
    std::uint32_t gpus = 1;
    std::uint32_t endpoints = 1;
  };

  /// Of every node, or of those that are built like the group `like`.
  GpuPorts(const Design& design, const SwitchGraph& graph, GroupId like = {});

  [[nodiscard]] std::uint32_t endpoints() const {
    return static_cast<std::uint32_t>(nodes.size()) * per_node;
  }
  [[nodiscard]] std::span<const Lane> lanes_of(std::uint32_t endpoint) const {
    return {lanes.data() + (std::size_t{endpoint} * per_endpoint), per_endpoint};
  }
  [[nodiscard]] std::uint32_t endpoint_of(std::uint32_t gpu) const {
    const NodeShape& shape = shapes[gpu / gpus];
    return (gpu / gpus * per_node) + (gpu % gpus * shape.endpoints / shape.gpus);
  }
  [[nodiscard]] std::uint32_t first_gpu(std::uint32_t endpoint) const {
    return (endpoint / per_node * gpus) + gpus_before(endpoint / per_node, endpoint % per_node);
  }
  [[nodiscard]] std::uint32_t gpus_of(std::uint32_t endpoint) const {
    const std::uint32_t node = endpoint / per_node;
    return gpus_before(node, (endpoint % per_node) + 1) - gpus_before(node, endpoint % per_node);
  }
  /// The GPUs of a node that use its first `endpoints` endpoints.
  [[nodiscard]] std::uint32_t gpus_before(std::uint32_t node, std::uint32_t endpoints) const {
    const NodeShape& shape = shapes[node];
    return std::min(((endpoints * shape.gpus) + shape.endpoints - 1) / shape.endpoints, shape.gpus);
  }

  std::uint32_t gpus = 1;          ///< In a node.
  std::uint32_t per_node = 1;      ///< Endpoints.
  std::uint32_t per_endpoint = 1;  ///< Lanes.
  std::vector<DeviceId> nodes;
  std::vector<NodeShape> shapes;       ///< By node.
  std::vector<std::uint32_t> domains;  ///< By node: equal for those that share a scale-up domain.
  PerRow<Device, std::uint32_t> node_of;
  std::vector<Lane> lanes;
};

/// Whether the nodes of two groups have the same GPUs and the same ways out.
bool are_built_alike(const NodeGroup& a, const NodeGroup& b);

/// Whether one job can span both: they are built alike, and on one fabric.
bool run_together(const Design& design, const NodeGroup& a, const NodeGroup& b);

}  // namespace railwright
