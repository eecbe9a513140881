// Spells a switch's configuration for Linux.
//
// With central gateways the filters are routing rules, so that the kernel needs neither VRFs nor a
// packet filter. A rule cannot tell the interfaces of one VRF apart, so there they are iptables'.

#include "emit/configuration/linux_router.hpp"

#include <set>

#include <fmt/format.h>

#include "emit/configuration/switch_values.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

struct LinuxRule {
  std::string way_in;  ///< Empty for any.
  FilterRule rule;
};

std::vector<LinuxRule> linux_rules(const EthernetPlan& plan, const SwitchConfig& config) {
  const EthernetNetwork& network = plan.networks[plan.design.devices[config.device].network];
  std::vector<LinuxRule> rules;
  const auto apply = [&](const std::string& name, const std::string& way_in) {
    const auto filter = std::ranges::find(config.filters, name, &PacketFilter::name);
    if (filter == config.filters.end()) return;
    for (const FilterRule& rule : filter->rules) rules.push_back({way_in, rule});
  };
  for (const SwitchSegment& segment : config.segments) {
    const std::string own =
        fmt::format("{}{}", network.symmetric ? "vlan" : "br", segment.ids.vlan);
    if (segment.address != 0) {
      apply(segment.filter, own);
      apply(segment.filter, own + "-gw");
    } else if (!network.symmetric) {
      rules.push_back({own, {.permit = false}});  // It bridges this segment, and routes nothing.
    }
  }
  for (const PortConfig& port : config.ports) {
    if (port.address != 0) apply(port.filter, port.name);
  }
  if (config.central_gateway && network.guards_oob) {
    rules.push_back({"lo", {}});
    rules.push_back({"", {.permit = false, .destination = plan.addresses.oob.prefix}});
  }
  return rules;
}

void add_rules(const std::vector<LinuxRule>& rules, TemplateValues& values) {
  int preference = 100;
  values.list("kernel_rules", rules, [&](const LinuxRule& linux_rule, TemplateValues& own) {
    const FilterRule& rule = linux_rule.rule;
    own.number("preference", ++preference)
        .text("way_in", linux_rule.way_in)
        .flag("permit", rule.permit);
    add_match(rule, own);
  });
}

bool is_customers(const EthernetPlan& plan, const SwitchConfig& config) {
  return plan.design.devices[config.device].role == Role::edge;
}

TemplateValues linux_values(const EthernetPlan& plan, const SwitchConfig& config) {
  TemplateValues values =
      switch_values(plan, config, is_customers(plan, config) ? ", as an example" : "");
  values.flag("linux", true);
  return values;
}

}  // namespace

std::string frr_conf_text(const EthernetPlan& plan, const SwitchConfig& config) {
  return linux_values(plan, config)
      .render(is_customers(plan, config) ? "frr-customer.conf" : "frr.conf");
}

std::string setup_script_text(const EthernetPlan& plan, const SwitchConfig& config) {
  TemplateValues values = linux_values(plan, config);
  if (is_customers(plan, config)) return values.render("linux-setup.sh");
  add_rules(linux_rules(plan, config), values);
  // Without an address of its own a bridge takes that of a port, and changes it with its ports.
  const std::uint32_t own = config.loopback;
  values.text("bridge_mac", fmt::format("02:00:{:02x}:{:02x}:{:02x}:{:02x}", own >> 24U,
                                        (own >> 16U) & 255U, (own >> 8U) & 255U, own & 255U));
  const bool symmetric = plan.networks[plan.design.devices[config.device].network].symmetric;
  return values.render(symmetric ? "linux-setup-vrfs.sh" : "linux-setup.sh");
}

std::string filter_rules_text(const EthernetPlan& plan, const SwitchConfig& config) {
  std::vector<LinuxRule> rules = linux_rules(plan, config);
  // What the switch itself sends is not forwarded.
  std::erase_if(rules, [](const LinuxRule& rule) { return rule.way_in == "lo"; });
  TemplateValues values = linux_values(plan, config);
  add_rules(rules, values);
  return values.render("linux-filter.rules");
}

void review_linux_names(const EthernetPlan& plan, Diagnostics& diagnostics) {
  const Design& design = plan.design;
  std::set<ModelId> renamed;
  for (const DeviceId router : plan.routers) {
    for (const LinkId id : plan.links[router]) {
      const Link& link = design.links[id];
      require_device_names(design, {link.a.device, link.z.device}, {"a Linux host name", 63});
      const LinkEnd& end = link.z.device == router ? link.z : link.a;
      const std::string name = linux_name(design, end);
      if (plan.addresses.uses[id] == LinkUse::edge) linux_name(design, link.a);
      if (name == port_name(design, end) || !renamed.insert(design.devices[router].model).second)
        continue;
      diagnostics.add(
          {Code::ports_renamed,
           Message("the ports of {model} have no Linux names, so {port} is written as {written}",
                   design.catalog.id_of(design.devices[router].model),
                   as_quoted(port_name(design, end)), name),
           "The files run in a lab. For a switch that does not run FRR, translate them."});
    }
  }
}

}  // namespace railwright
