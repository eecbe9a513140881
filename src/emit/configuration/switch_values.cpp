// Turns the neutral model of a switch into text for the templates.

#include "emit/configuration/switch_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evaluate/configuration/roce.hpp"

namespace railwright {
namespace {

constexpr int rule_step = 10;

std::string route_target(int vni, int asn = route_target_as) {
  return fmt::format("{}:{}", asn, vni);
}

void describe_port(const PortConfig& port, TemplateValues& values) {
  constexpr std::array uses{"unused", "peering", "routed", "access", "bonded", "edge"};
  values.text("name", port.name).flag(uses.at(index_of(port.use)), true).number("gbps", port.gbps);
  values.number("mtu", port.mtu).text("description", port.description).text("vrf", port.vrf);
  values.number("bond", port.bond).text("filter", port.filter).flag("lossless", port.lossless);
  if (port.use == PortUse::access) values.number("vlan", port.vlan);
  if (port.address != 0) values.text("address", prefix_text({port.address, 31}));
}

void describe_segment(const SwitchSegment& segment, TemplateValues& values) {
  values.text("name", segment.title)
      .number("vlan", segment.ids.vlan)
      .number("vni", segment.ids.vni);
  values.text("target", route_target(segment.ids.vni)).text("vrf", segment.vrf);
  values.list("other_targets", segment.other_targets, [&](int asn, TemplateValues& other) {
    other.text("item", route_target(segment.ids.vni, asn));
  });
  if (segment.address == 0) return;
  values.text("address", address_text(segment.address)).number("length", segment.prefix.length);
  values.text("gateway", address_text(segment.prefix.at(1)));
}

/// The sessions with the far end of the edge links that are in one VRF.
void add_edge_peers(const SwitchConfig& config, const std::string& vrf, const char* name,
                    TemplateValues& values) {
  std::vector<TemplateValues> peers;
  for (const PortConfig& port : config.ports) {
    if (port.use == PortUse::edge && port.vrf == vrf)
      peers.emplace_back().text("peer", address_text(port.peer_address()));
  }
  values.list(name, std::move(peers));
}

void describe_vrf(const SwitchConfig& config, const SwitchVrf& vrf, TemplateValues& values) {
  values.text("name", vrf.name).number("vlan", vrf.ids.vlan).number("vni", vrf.ids.vni);
  values.text("target", route_target(vrf.ids.vni));
  values.text("import_policy", vrf.import_policy).text("export_policy", vrf.export_policy);
  values.list("imports", vrf.imports, [&](const std::string& name, TemplateValues& source) {
    const int vni = std::ranges::find(config.vrfs, name, &SwitchVrf::name)->ids.vni;
    source.text("source", name).text("source_target", route_target(vni));
  });
  values.list("blackholes", vrf.blackholes, [](const Prefix& prefix, TemplateValues& route) {
    route.text("prefix", prefix_text(prefix));
  });
  add_edge_peers(config, vrf.name, "vrf_edge_peers", values);
}

void describe_policy(const RoutePolicy& policy, TemplateValues& values) {
  int number = 0;
  values.text("name", policy.name);
  values.list("rules", policy.rules, [&](const PrefixRule& rule, TemplateValues& own) {
    own.number("number", number += rule_step).text("action", rule.permit ? "permit" : "deny");
    own.text("prefix", prefix_text(rule.prefix));
    own.flag("or_longer", rule.or_longer && rule.prefix.length < 32);
  });
}

void describe_filter(const PacketFilter& filter, TemplateValues& values) {
  int number = 0;
  values.text("name", filter.name);
  values.list("rules", filter.rules, [&](const FilterRule& rule, TemplateValues& own) {
    own.number("number", number += rule_step).text("action", rule.permit ? "permit" : "deny");
    add_match(rule, own);
  });
  values.number("last_number", number + rule_step);
  values.flag("open_ended", filter.rules.back().destination.length > 0);
}

}  // namespace

std::vector<std::string> address_texts(const std::vector<Prefix>& servers) {
  std::vector<std::string> texts;
  texts.reserve(servers.size());
  for (const Prefix& server : servers) texts.push_back(address_text(server.first));
  return texts;
}

void add_match(const FilterRule& rule, TemplateValues& values) {
  values.text("source", rule.source.length > 0 ? prefix_text(rule.source) : "");
  values.text("destination", rule.destination.length > 0 ? prefix_text(rule.destination) : "");
  values.number("udp_port", rule.udp_port);
}

void add_roce_values(TemplateValues& values) {
  values.number("roce_dscp", roce_dscp).number("roce_priority", roce_priority);
  values.number("cnp_dscp", cnp_dscp).number("cnp_priority", cnp_priority);
  values.number("roce_traffic_class", roce_traffic_class).number("host_mtu", host_mtu);
  std::array<int, 8> paused{};
  paused[roce_priority] = 1;
  values.text("paused_priorities", fmt::format("{}", fmt::join(paused, ",")));
}

TemplateValues switch_values(const EthernetPlan& plan, const SwitchConfig& config,
                             std::string_view what, PortSpeller spell) {
  const Design& design = plan.design;
  const AddressSpec& spec = plan.addresses.spec;
  const Device& device = design.devices[config.device];
  TemplateValues values;
  values.text("title", banner(design, device.name + std::string(what)))
      .text("hostname", device.name);
  values.text("loopback", config.loopback != 0 ? address_text(config.loopback) : "");
  values.number("asn", config.asn).number("edge_asn", spec.edge_asn).number("paths", config.paths);
  values.flag("evpn", config.evpn).flag("tunnels", config.ends_tunnels());
  values.flag("symmetric", device.network && plan.networks[device.network].symmetric);
  values.flag("multihoming", config.multihoming).flag("central_gateway", config.central_gateway);
  values.flag("roce", config.lossless).flag("adaptive_routing", config.adaptive);
  values.flag("gateways", std::ranges::any_of(config.segments, [](const SwitchSegment& segment) {
                return segment.address != 0;
              }));
  values.text("gateway_mac", std::string(gateway_mac))
      .text("lacp_mac", std::string(lacp_system_mac));
  values.texts("dns", address_texts(spec.dns)).texts("ntp", address_texts(spec.ntp));
  add_roce_values(values);
  if (config.management) {
    TemplateValues port;
    port.text("name", config.management->name)
        .text("address", prefix_text(config.management->address));
    if (config.management->gateway != 0)
      port.text("gateway", address_text(config.management->gateway));
    values.section("management", std::move(port));
  }
  values.list("ports", config.ports, [&](const PortConfig& port, TemplateValues& own) {
    describe_port(port, own);
    if (spell != nullptr) spell(design, port, own);
  });
  values.list("breakouts", config.breakouts, [](const Breakout& cage, TemplateValues& own) {
    own.text("name", cage.name).number("ways", cage.ports).number("lanes", cage.lanes);
  });
  values.list("bonds", config.bonds, [](const SwitchBond& bond, TemplateValues& own) {
    own.number("number", bond.number)
        .number("vlan", bond.vlan)
        .text("description", bond.description);
    own.text("filter", bond.filter).texts("members", bond.members);
    const auto number = static_cast<unsigned>(bond.number);
    own.text("number_in_hex", fmt::format("{:04x}:{:04x}", number >> 16U, number & 0xFFFFU));
    own.text("number_in_bytes", fmt::format("{:02x}:{:02x}:{:02x}", number >> 16U,
                                            (number >> 8U) & 255U, number & 255U));
  });
  values.list("segments", config.segments, describe_segment);
  values.list("vrfs", config.vrfs,
              [&](const SwitchVrf& vrf, TemplateValues& own) { describe_vrf(config, vrf, own); });
  values.list("policies", config.policies, describe_policy);
  values.list("filters", config.filters, describe_filter);
  add_edge_peers(config, "", "edge_peers", values);
  return values;
}

}  // namespace railwright
