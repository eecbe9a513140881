// Numbers the GPUs, their endpoints and their lanes.

#include "evaluate/resilience/gpu_ports.hpp"

#include <algorithm>

namespace railwright {

bool are_built_alike(const NodeGroup& a, const NodeGroup& b) {
  return a.platform == b.platform && a.rails.size() == b.rails.size() && a.planes == b.planes;
}

bool run_together(const Design& design, const NodeGroup& a, const NodeGroup& b) {
  return are_built_alike(a, b) && design.network_of(a) == design.network_of(b);
}

GpuPorts::GpuPorts(const Design& design, const SwitchGraph& graph, GroupId like)
    : node_of(design.devices, nowhere) {
  const auto planes =
      static_cast<std::uint32_t>(like ? design.groups[like].planes : design.planes());
  const auto ports_each = [](const NodeGroup& group, const NodeShape& shape) {
    return std::max(
        (static_cast<std::uint32_t>(group.rails.size()) + shape.endpoints - 1) / shape.endpoints,
        1U);
  };
  for (const DeviceId id : design.devices.ids()) {
    const Device& device = design.devices[id];
    if (device.role != Role::node ||
        (like && !are_built_alike(design.group_of(id), design.groups[like])))
      continue;
    const NodeGroup& group = design.group_of(id);
    const auto own_gpus = static_cast<std::uint32_t>(design.platform_of(group).gpus);
    const NodeShape& shape = shapes.emplace_back(NodeShape{
        own_gpus, std::clamp(static_cast<std::uint32_t>(group.rails.size()), 1U, own_gpus)});
    node_of[id] = static_cast<std::uint32_t>(nodes.size());
    domains.push_back(device.domain
                          ? device.domain.index()
                          : static_cast<std::uint32_t>(design.domains.size()) + node_of[id]);
    nodes.push_back(id);
    gpus = std::max(gpus, shape.gpus);
    per_node = std::max(per_node, shape.endpoints);
    per_endpoint = std::max(per_endpoint, ports_each(group, shape) * planes);
  }

  lanes.resize(std::size_t{endpoints()} * per_endpoint);
  for (const SwitchGraph::Port& port : graph.ports) {
    const std::uint32_t node = node_of[port.host];
    if (node == nowhere) continue;
    const Link& link = design.links[port.link];
    const NodeGroup& group = design.group_of(port.host);
    const auto rails = static_cast<std::uint32_t>(group.rails.size());
    const auto rail = static_cast<std::uint32_t>(link.rail);
    const auto plane = static_cast<std::uint32_t>(std::max<int>(link.plane, 0));
    if (rail >= rails || plane >= planes) continue;
    const std::size_t endpoint = (node * per_node) + (rail * shapes[node].endpoints / rails);
    lanes[(endpoint * per_endpoint) +
          (std::size_t{rail % ports_each(group, shapes[node])} * planes) + plane] = {
        port.link, port.leaf, link.gbps};
  }
}

}  // namespace railwright
