// The format sonic: config_db.json for each switch that runs community SONiC.
//
// The database has no way to announce a VRF's routes over EVPN. So a switch with VRFs is told to
// keep the frr.conf that it is given, and gets one.

#include "emit/configuration/sonic.hpp"

#include <fmt/format.h>

#include "emit/configuration/switch_export.hpp"
#include "emit/configuration/switch_values.hpp"
#include "emit/formats/writers.hpp"
#include "model/loss.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

const std::string& hwsku_for(const SonicPlatform& platform, const SwitchConfig& config) {
  std::map<int, int> cages;
  for (const PortConfig& port : config.ports) cages[port.end.split] += port.end.port == 0 ? 1 : 0;
  const auto usual = platform.hwskus.find(
      std::ranges::max_element(cages, {}, &std::pair<const int, int>::second)->first);
  return usual != platform.hwskus.end() ? usual->second : platform.hwskus.at(1);
}

void add_system(const EthernetPlan& plan, const SwitchConfig& config, ConfigDb& db) {
  const Device& device = plan.design.devices[config.device];
  const SonicPlatform& platform = plan.images[config.device]->sonic;
  db["VERSIONS"]["DATABASE"]["VERSION"] = "version_202605_01";
  db["DEVICE_METADATA"]["localhost"] = {
      {"hostname", device.name},
      {"type", "LeafRouter"},  // The others start services that need settings of their own.
      {"platform", platform.name},
      {"hwsku", hwsku_for(platform, config)},
      {"bgp_asn", std::to_string(config.asn)},
      {"buffer_model", platform.headroom.empty() && config.lossless ? "dynamic" : "traditional"},
      {"docker_routing_config_mode",
       plan.networks[device.network].symmetric ? "split-unified" : "unified"},
      {"frr_mgmt_framework_config", "true"}};
  if (!config.management) return;
  // SONiC calls the port eth0 whatever the faceplate says, and requires a gateway.
  const Prefix& own = config.management->address;
  db["MGMT_PORT"]["eth0"] = {{"alias", config.management->name}, {"admin_status", "up"}};
  db["MGMT_INTERFACE"]["eth0|" + prefix_text(own)]["gwaddr"] =
      address_text(plan.addresses.oob.gateway());
  db["MGMT_VRF_CONFIG"]["vrf_global"]["mgmtVrfEnabled"] = "true";
  for (const std::string& server : address_texts(plan.addresses.spec.dns))
    db["DNS_NAMESERVER"][server] = ConfigDb::object();
  for (const std::string& server : address_texts(plan.addresses.spec.ntp)) {
    db["NTP"]["global"] = {{"vrf", "mgmt"}, {"src_intf", "eth0"}, {"admin_state", "enabled"}};
    db["NTP_SERVER"][server] = {{"association_type", "server"}, {"admin_state", "enabled"}};
  }
}

std::string config_db_text(const EthernetPlan& plan, DeviceId id) {
  const SwitchConfig config = switch_config(plan, id);
  const SonicPlatform& platform = plan.images[id]->sonic;
  ConfigDb db;
  add_system(plan, config, db);
  add_sonic_interfaces(plan.design, config, platform, db);
  if (!plan.networks[plan.design.devices[id].network].symmetric) add_sonic_routing(config, db);
  if (config.lossless) add_sonic_roce(config, platform, db);
  return db.dump(2) + "\n";
}

/// SONiC does not put a connected route that BGP has leaked into the chip, so each gets a static
/// route too.
std::vector<TemplateValues> static_leaks(const SwitchConfig& config) {
  std::vector<TemplateValues> routes;
  for (const SwitchVrf& vrf : config.vrfs) {
    const auto leak = [&](const std::string& source, const Prefix& prefix, const std::string& way) {
      if (std::ranges::count(vrf.imports, source) == 0) return;
      routes.emplace_back()
          .text("prefix", prefix_text(prefix))
          .text("way", way)
          .text("source", source)
          .text("vrf", vrf.name);
    };
    for (const PortConfig& port : config.ports) {
      if (port.use == PortUse::routed) leak(port.vrf, {port.address, 31}, port.name);
    }
    for (const SwitchSegment& segment : config.segments)
      leak(segment.vrf, segment.prefix, fmt::format("Vlan{}", segment.ids.vlan));
  }
  return routes;
}

std::string sonic_frr_text(const EthernetPlan& plan, DeviceId id) {
  const SwitchConfig config = switch_config(plan, id);
  return switch_values(plan, config, ", for " + plan.images[id]->release)
      .list("static_leaks", static_leaks(config))
      .render("frr.conf");
}

void review_platform(const EthernetPlan& plan, DeviceId id, Diagnostics& diagnostics) {
  const Design& design = plan.design;
  const SwitchImage& image = *plan.images[id];
  const std::vector<Cage>& cages = design.model_of(id).cages;
  const auto is_unlisted = [&](const Cage& cage) {
    return cage.use != Use::oob &&
           (cage.number == 0 || (!image.sonic.first_lanes.empty() &&
                                 cage.number > std::ssize(image.sonic.first_lanes)));
  };
  if (std::ranges::any_of(cages, is_unlisted)) {
    refuse(Code::missing_key,
           Message("the image {image} does not give the lanes of every cage of {model}",
                   design.catalog.entries[image.entry].id,
                   design.catalog.id_of(design.devices[id].model)),
           "Count the cages, and list each one's first lane in first_lanes.", "catalog");
  }
  if (image.sonic.headroom.empty() || !plan.networks[design.devices[id].network].lossless) return;
  for (const LinkId own : plan.links[id]) {
    const Link& link = design.links[own];
    const auto length = static_cast<Millimetres>(link.cable ? fibre_run(design, own).length_mm : 0);
    if (headroom_for(image.sonic, link.gbps, length) != nullptr) continue;
    const Diagnostic shortfall(
        Code::system_lacks_feature,
        Message("{link} is {length_m} at {gbps}G, more than the pause headroom of {device} is "
                "known for",
                link_name(design, own), as_metres(length), link.gbps, design.devices[id].name),
        "It gets the largest that is known, and may drop packets. Add a row to headroom in the "
        "image.");
    diagnostics.merge(shortfall.as(Severity::warning));
    return;
  }
}

}  // namespace

std::vector<OutputFile> sonic_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const SwitchExport chosen = switches_for(ConfigFormat::sonic, request, diagnostics);
  std::vector<OutputFile> files;
  for (const DeviceId id : chosen.switches) {
    review_platform(*chosen.plan, id, diagnostics);
    const Device& device = request.design.devices[id];
    files.push_back(
        {device.name + "/config_db.json",
         [plan = chosen.plan, id](const ByteSink& sink) { sink(config_db_text(*plan, id)); }});
    if (!chosen.plan->networks[device.network].symmetric) continue;
    files.push_back({device.name + "/frr.conf", [plan = chosen.plan, id](const ByteSink& sink) {
                       sink(sonic_frr_text(*plan, id));
                     }});
  }
  return files;
}

}  // namespace railwright
