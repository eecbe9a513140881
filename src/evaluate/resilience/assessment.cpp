// Works out what an outage does to each fabric, node and GPU.

#include <map>
#include <numeric>
#include <set>

#include "evaluate/resilience/impact.hpp"

namespace railwright {
namespace {

std::vector<OutageReport::FabricLoss> losses_by_fabric(const Design& design,
                                                       const std::vector<bool>& live) {
  std::map<Fabric, OutageReport::FabricLoss> losses;
  for (const LinkId id : design.links.ids()) {
    OutageReport::FabricLoss& loss = losses[design.links[id].fabric];
    ++loss.links;
    loss.links_down += live[id.index()] ? 0 : 1;
  }
  std::vector<OutageReport::FabricLoss> all;
  all.reserve(losses.size());
  for (const auto& [fabric, loss] : losses) all.push_back({fabric, loss.links, loss.links_down});
  return all;
}

/// `drain` has the GPUs that are cut off from the compute fabric. Other losses take a whole node.
std::vector<DrainedNode> with_whole_nodes(const Design& design, const OutageReport& report,
                                          std::map<DeviceId, DrainedNode> drain) {
  const auto whole = [&](DeviceId node) -> std::vector<std::string>& {
    DrainedNode& row = drain[node];
    row.node = node;
    row.gpus.resize(static_cast<std::size_t>(design.model_of(node).platform.gpus));
    std::iota(row.gpus.begin(), row.gpus.end(), 0);
    return row.why;
  };
  for (const LostService& service : report.services) {
    if (!service.stops_jobs) continue;
    for (const DeviceId node : service.nodes) whole(node).push_back(service.name);
  }
  for (const DeviceId id : report.devices_down) {
    if (design.devices[id].role == Role::node) whole(id) = {"stopped"};
  }
  std::vector<DrainedNode> all;
  all.reserve(drain.size());
  for (auto& [node, row] : drain) {
    std::ranges::sort(row.gpus);
    all.push_back(std::move(row));
  }
  return all;
}

}  // namespace

OutageReport assess_outage(const Design& design, const std::vector<std::string>& things,
                           const Control& control) {
  const Outage outage = outage_of(design, things, control);
  const std::set<DeviceId> down(outage.devices.begin(), outage.devices.end());
  OutageReport report{outage.causes, {down.begin(), down.end()}};
  const std::vector<bool> live = live_links(design, outage);
  for (const LinkId link : design.links.ids()) {
    if (!live[link.index()]) report.links_down.push_back(link);
  }
  report.services = lost_services(design, live, down);
  report.fabrics = losses_by_fabric(design, live);
  report.uncooled = outage.uncooled;

  control.poll();
  ImpactMeter meter(design);
  const GpuPorts& ports = meter.ports;
  std::map<DeviceId, Impact> nodes;
  std::map<DeviceId, DrainedNode> cut_off;
  report.impact =
      meter.measure(outage.links, outage.devices, [&](std::uint32_t endpoint, double share) {
        const std::size_t index = endpoint / ports.per_node;
        const DeviceId id = ports.nodes[index];
        Impact& node = nodes[id];
        node.gpus_hit += ports.gpus_of(endpoint);
        node.gpus_cut_off += share == 0 ? ports.gpus_of(endpoint) : 0;
        node.worst_gpu_share = std::min(node.worst_gpu_share, share);
        node.bandwidth_left -= (1 - share) / ports.shapes[index].endpoints;
        for (std::uint32_t i = 0; share == 0 && i < ports.gpus_of(endpoint); ++i)
          cut_off.try_emplace(id, DrainedNode{id, {}, {"compute"}})
              .first->second.gpus.push_back(
                  static_cast<int>((ports.first_gpu(endpoint) % ports.gpus) + i));
      });
  for (const auto& [node, impact] : nodes) report.nodes.push_back({node, impact});
  report.drain = with_whole_nodes(design, report, std::move(cut_off));
  return report;
}

}  // namespace railwright
