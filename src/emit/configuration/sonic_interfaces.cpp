// SONiC's tables of ports, interfaces, VLANs, VRFs, tunnels and filters.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emit/configuration/sonic.hpp"
#include "model/catalog/port_names.hpp"

namespace railwright {
namespace {

void add_port_table(const Design& design, const SwitchConfig& config, const SonicPlatform& platform,
                    ConfigDb& table) {
  constexpr int least_pam4_gbps = 50;
  int last_cage = 0;
  for (const PortConfig& port : config.ports) {
    const int cage = last_cage = design.cage_of(port.end).number;
    const int offset = port.end.port * lanes_in_a_cage / port.end.split;
    const int first = offset + (platform.first_lanes.empty() ? (cage - 1) * lanes_in_a_cage
                                                             : platform.first_lanes[cage - 1]);
    ConfigDb& row = table[port.name] = {
        {"lanes", fmt::format("{}", fmt::join(std::views::iota(first, first + port.lanes), ","))},
        {"alias", sonic_alias(platform, cage, port.end.port, port.end.split)},
        {"index", std::to_string(cage)},
        {"subport", std::to_string(port.end.split > 1 ? port.end.port + 1 : 0)},
        {"speed", std::to_string(port.gbps * 1000)},
        {"admin_status", port.use == PortUse::unused ? "down" : "up"}};
    if (port.fec || port.gbps / port.lanes >= least_pam4_gbps) row["fec"] = "rs";
    if (port.use == PortUse::unused) continue;
    row["mtu"] = std::to_string(port.mtu);
    row["description"] = port.description;
  }
  for (const SonicPlatform::ServicePort& port : platform.service_ports) {
    ++last_cage;
    table[fmt::format("Ethernet{}", port.number)] = {
        {"lanes", std::to_string(port.lane)},
        {"alias", sonic_alias(platform, last_cage, 0, 1)},
        {"index", std::to_string(last_cage)},
        {"speed", std::to_string(port.gbps * 1000)},
        {"admin_status", "down"}};
  }
}

/// An address needs a row for its interface too.
ConfigDb& add_interface(ConfigDb& table, const std::string& name, const std::string& vrf) {
  ConfigDb& row = table[name] = ConfigDb::object();
  if (!vrf.empty()) row["vrf_name"] = vrf;
  return row;
}

ConfigDb& add_address(ConfigDb& table, const std::string& name, const Prefix& address) {
  return table[name + "|" + prefix_text(address)] = ConfigDb::object();
}

std::string add_vlan(SegmentIds ids, ConfigDb& db) {
  std::string name = fmt::format("Vlan{}", ids.vlan);
  db["VLAN"][name] = {{"vlanid", std::to_string(ids.vlan)}, {"mtu", std::to_string(host_mtu)}};
  db["VXLAN_TUNNEL_MAP"][fmt::format("vtep|map_{}_{}", ids.vni, name)] = {
      {"vlan", name}, {"vni", std::to_string(ids.vni)}};
  return name;
}

/// An interface has one MAC address. So central gateways each answer with their own, and symmetric
/// ones have only the gateway's addresses.
void add_segment(const SwitchSegment& segment, ConfigDb& db) {
  const std::string name = add_vlan(segment.ids, db);
  if (segment.address == 0) return;
  ConfigDb& table = db["VLAN_INTERFACE"];
  ConfigDb& row = add_interface(table, name, segment.vrf);
  ConfigDb& gateway = add_address(table, name, {segment.prefix.at(1), segment.prefix.length});
  if (segment.vrf.empty()) {
    gateway["secondary"] = "true";
    add_address(table, name, {segment.address, segment.prefix.length});
  } else {
    row["mac_addr"] = gateway_mac;
  }
}

void add_filter(const SwitchConfig& config, const PacketFilter& filter, ConfigDb& db) {
  constexpr int udp = 17;
  std::vector<std::string> ports;
  for (const PortConfig& port : config.ports) {
    if (port.filter == filter.name) ports.push_back(port.name);
  }
  if (ports.empty()) return;
  db["ACL_TABLE"][filter.name] = {
      {"type", "L3"}, {"stage", "ingress"}, {"policy_desc", filter.name}, {"ports", ports}};
  int priority = 10'000;
  for (const FilterRule& rule : filter.rules) {
    --priority;
    ConfigDb& row = db["ACL_RULE"][fmt::format("{}|RULE_{:03}", filter.name, 10'000 - priority)] = {
        {"PRIORITY", std::to_string(priority)},
        {"PACKET_ACTION", rule.permit ? "FORWARD" : "DROP"},
        {"IP_TYPE", "IPV4ANY"}};
    if (rule.source.length > 0) row["SRC_IP"] = prefix_text(rule.source);
    if (rule.destination.length > 0) row["DST_IP"] = prefix_text(rule.destination);
    if (rule.udp_port == 0) continue;
    row["IP_PROTOCOL"] = std::to_string(udp);
    row["L4_DST_PORT"] = std::to_string(rule.udp_port);
  }
}

}  // namespace

void add_sonic_interfaces(const Design& design, const SwitchConfig& config,
                          const SonicPlatform& platform, ConfigDb& db) {
  add_port_table(design, config, platform, db["PORT"]);
  add_interface(db["LOOPBACK_INTERFACE"], "Loopback0", "");
  add_address(db["LOOPBACK_INTERFACE"], "Loopback0", {config.loopback, 32});
  for (const PortConfig& port : config.ports) {
    if (port.use == PortUse::peering) {
      db["INTERFACE"][port.name]["ipv6_use_link_local_only"] = "enable";
    } else if (port.use == PortUse::access) {
      db["VLAN_MEMBER"][fmt::format("Vlan{}|{}", port.vlan, port.name)]["tagging_mode"] =
          "untagged";
    } else if (port.address != 0) {
      add_interface(db["INTERFACE"], port.name, port.vrf);
      add_address(db["INTERFACE"], port.name, {port.address, 31});
    }
  }
  if (config.ends_tunnels()) {
    db["VXLAN_TUNNEL"]["vtep"]["src_ip"] = address_text(config.loopback);
    db["VXLAN_EVPN_NVO"]["nvo"]["source_vtep"] = "vtep";
  }
  for (const SwitchSegment& segment : config.segments) add_segment(segment, db);
  for (const SwitchVrf& vrf : config.vrfs) {
    db["VRF"][vrf.name]["vni"] = std::to_string(vrf.ids.vni);
    add_interface(db["VLAN_INTERFACE"], add_vlan(vrf.ids, db), vrf.name);
  }
  for (const PacketFilter& filter : config.filters) add_filter(config, filter, db);
}

}  // namespace railwright
