// A lab in one file: every device is a Linux container, which its `exec` commands configure once
// the links exist.

#include <fmt/ranges.h>

#include "emit/configuration/linux_router.hpp"
#include "emit/formats/text_file.hpp"
#include "emit/formats/writers.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// containerlab keeps eth0 for itself.
std::string lab_interface(const Design& design, const LinkEnd& end) {
  const std::string name = linux_name(design, end);
  return name == "eth0" ? "mgmt-eth0" : name;
}

/// Gives each host its addresses. Containers have no bonds, so in-band uses the first port.
PerRow<Device, std::vector<std::string>> host_commands(const EthernetPlan& plan) {
  const Design& design = plan.design;
  PerRow<Device, std::vector<std::string>> commands(design.devices);
  PerRow<Device, std::array<bool, 4>> seen(design.devices);
  for (const LinkId id : plan.selection.links) {
    const Link& link = design.links[id];
    const LinkUse use = plan.addresses.uses[id];
    // A router has no VRF to keep its management port apart from its routes.
    if (use == LinkUse::peering || !plan.links[link.a.device].empty()) continue;
    const bool again = std::exchange(seen[link.a.device].at(index_of(link.fabric)), true);
    if (again && link.fabric == Fabric::inband) continue;
    const std::uint32_t address = plan.addresses.a_ends[id];
    const std::string port = lab_interface(design, link.a);
    std::vector<std::string>& own = commands[link.a.device];
    own.push_back(fmt::format(
        "ip address add {} dev {}",
        prefix_text(
            {address, use == LinkUse::routed ? 31 : plan.addresses.segment(link).prefix.length}),
        port));
    if (use == LinkUse::routed && (!again || link.fabric == Fabric::compute)) {
      own.push_back(fmt::format("ip route add {} via {}",
                                prefix_text(plan.addresses.reach_of(link, address)),
                                address_text(address - 1)));
    }
    if (use != LinkUse::bridged || again || link.fabric == Fabric::oob ||
        plan.networks[link.network].tenants.empty())
      continue;
    const AddressPlan& addresses = plan.addresses;
    const bool is_shared = addresses.tenancy.of(link) == nullptr;
    own.push_back(fmt::format(
        "ip route replace {} via {}",
        prefix_text(is_shared ? addresses.spec.tenants.prefix : addresses.inband.prefix),
        address_text(addresses.segment(link).gateway())));
  }
  return commands;
}

/// Docker's own network for the containers: large enough, and apart from the cluster's pools.
Prefix management_subnet(const EthernetPlan& plan) {
  const AddressSpec& spec = plan.addresses.spec;
  int length = 24;
  while (Prefix{0, length}.size() < std::ssize(plan.selection.devices) + 3) --length;
  std::vector<AddressPool> pools{spec.hosts.begin(), spec.hosts.end()};
  pools.insert(pools.end(), {spec.loopbacks, spec.edge, spec.tenants});
  for (const char* first : {"172.24.0.0", "172.28.0.0", "192.168.0.0", "198.18.0.0"}) {
    const Prefix subnet{parse_prefix(first).value_or(Prefix()).first, length};
    if (subnet.first % subnet.size() == 0 &&
        std::ranges::none_of(pools,
                             [&](const AddressPool& pool) { return pool.prefix.overlaps(subnet); }))
      return subnet;
  }
  refuse(Code::pool_exhausted, "no private prefix is left for the lab's own management network",
         "Make the lab smaller with --fabric, or leave 172.24.0.0/13 out of the pools.");
}

void write_router(const EthernetPlan& plan, DeviceId id, Lines& out) {
  constexpr int most_paths_in_image = 64;
  SwitchConfig config = switch_config(plan, id);
  config.paths = std::min(config.paths, most_paths_in_image);
  if (!config.filters.empty() && plan.networks[plan.design.devices[id].network].symmetric)
    out.add("        - sh -c 'command -v iptables || apk add iptables'");
  for (const std::string& command : split(setup_script_text(plan, config), '\n')) {
    if (!command.empty() && !command.starts_with('#') && command != "set -e")
      out.add("        - sh -c '{}'", command);
  }
  std::vector<std::string> lines = split(frr_conf_text(plan, config), '\n');
  std::erase_if(lines,
                [](const std::string& line) { return line.empty() || line.starts_with("! "); });
  out.add("        - |-\n          sh -c 'echo \"{}\" > /etc/frr/frr.conf'",
          join(lines, "\n          "));
  out.add("        - sed -i s/^bgpd=no/bgpd=yes/ /etc/frr/daemons");
  out.add("        - sh -c '/usr/lib/frr/frrinit.sh start > /dev/null 2>&1'");
}

void write_lab(const EthernetPlan& plan, const Prefix& subnet, Lines& out) {
  const Design& design = plan.design;
  out.add("# {}", banner(design, "the Ethernet fabrics, for containerlab deploy -t FILE"));
  out.add("name: \"{0}\"\nmgmt:\n  network: \"{0}-mgmt\"\n  ipv4-subnet: {1}", cluster_slug(design),
          prefix_text(subnet));
  out.add("topology:\n  kinds:\n    linux:");
  out.add("      image: quay.io/frrouting/frr:8.4.1\n      cmd: sleep infinity\n  nodes:");
  const PerRow<Device, std::vector<std::string>> hosts = host_commands(plan);
  PerRow<Device, bool> routes(design.devices);
  for (const DeviceId id : plan.routers) routes[id] = true;
  for (const DeviceId id : plan.selection.devices) {
    const bool router = routes[id] || design.devices[id].role == Role::edge;
    out.add("    \"{}\":\n      kind: linux", design.devices[id].name);
    if (router || !hosts[id].empty()) out.add("      exec:");
    if (router) write_router(plan, id, out);
    for (const std::string& command : hosts[id]) out.add("        - {}", command);
  }
  out.add("  links:");
  for (const LinkId id : plan.selection.links) {
    std::vector<std::string> ends;
    std::string mapping;
    for (const LinkEnd& end : {design.links[id].a, design.links[id].z}) {
      const std::string name = lab_interface(design, end);
      ends.push_back(fmt::format("\"{}:{}\"", design.devices[end.device].name, name));
      if (name != port_name(design, end))
        mapping += fmt::format("  # {} is {}", name, port_name(design, end));
    }
    out.add("    - endpoints: [{}]{}", fmt::join(ends, ", "), mapping);
  }
}

}  // namespace

std::vector<OutputFile> containerlab_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  std::vector<Fabric> fabrics = chosen_fabrics(request, Protocol::ethernet, "containerlab");
  if (request.fabric) {
    // Switches that fabrics share are configured for all of them, so the lab needs them all.
    fabrics = design.fabrics();
    std::erase_if(fabrics, [&](Fabric fabric) {
      return design.carrier_of(fabric) != design.carrier_of(*request.fabric);
    });
  }
  const std::shared_ptr<const EthernetPlan> plan =
      plan_ethernet(request, fabrics, Runner::linux_kernel);
  review_linux_names(*plan, diagnostics);
  review_out_of_band(*plan, diagnostics);
  require_length(cluster_slug(design), {"containerlab", 63}, "lab name", "name");
  for (const LinkId id : plan->selection.links) lab_interface(design, design.links[id].a);
  return {text_file(
      cluster_slug(design) + ".clab.yml",
      [plan, subnet = management_subnet(*plan)](Lines& out) { write_lab(*plan, subnet, out); })};
}

}  // namespace railwright
