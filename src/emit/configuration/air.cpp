// The format air: the Ethernet fabrics as a topology for NVIDIA Air.

#include <nlohmann/json.hpp>

#include "emit/formats/writers.hpp"
#include "evaluate/configuration/host_config.hpp"
#include "evaluate/configuration/switch_config.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

constexpr const char* air_host_os = "generic/ubuntu2404";

std::string air_topology(const EthernetPlan& plan) {
  const Design& design = plan.design;
  const auto is_plant = [&](DeviceId id) {
    return design.devices[id].role == Role::pdu || design.devices[id].role == Role::cdu;
  };
  nlohmann::json nodes;
  for (const DeviceId id : plan.selection.devices) {
    if (is_plant(id)) continue;
    const SwitchImage* image = plan.images[id];
    const bool is_known = image != nullptr && !image->air_os.empty();
    nodes[design.devices[id].name] = {{"os", is_known ? image->air_os : air_host_os},
                                      {"cpu", is_known ? 2 : 1},
                                      {"memory", is_known ? 4096 : 1024},
                                      {"storage", is_known ? 20 : 10}};
  }
  const PerRow<Link, std::string> names = host_interface_names(plan);
  nlohmann::json links = nlohmann::json::array();
  for (const LinkId id : plan.selection.links) {
    const Link& link = design.links[id];
    if (is_plant(link.a.device)) continue;
    const auto end = [&](const LinkEnd& own, const std::string& name) {
      return nlohmann::json{{"node", design.devices[own.device].name},
                            {"interface", name.empty() ? linux_name(design, own) : name}};
    };
    links.push_back(nlohmann::json::array({end(link.a, names[id]), end(link.z, "")}));
  }
  // Air takes every eth0 for a management network of its own, unless the topology has one.
  const bool has_oob = std::ranges::count(plan.selection.fabrics, Fabric::oob) > 0;
  const nlohmann::json topology{
      {"format", "JSON"},
      {"title", cluster_slug(design)},
      {"ztp", nullptr},
      {"content", {{"nodes", std::move(nodes)}, {"links", std::move(links)}, {"oob", !has_oob}}}};
  return topology.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace

std::vector<OutputFile> air_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  const std::shared_ptr<const EthernetPlan> plan = plan_ethernet(
      request, chosen_fabrics(request, Protocol::ethernet, "air"), Runner::linux_kernel);
  require_device_names(design, plan->selection.devices, {"Air", 63});
  for (const LinkId id : plan->selection.links) {
    for (const LinkEnd& end : {design.links[id].a, design.links[id].z}) linux_name(design, end);
  }
  for (const DeviceId id : plan->routers) {
    if (plan->images[id] != nullptr && !plan->images[id]->air_os.empty()) continue;
    diagnostics.add({Code::not_rendered,
                     Message("Air has no image for {model}, so each is a Linux host",
                             design.catalog.id_of(design.devices[id].model)),
                     "Configure them with --format frr."});
  }
  return {{"topology.json", [plan](const ByteSink& sink) { sink(air_topology(*plan)); }}};
}

}  // namespace railwright
