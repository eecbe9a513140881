// The format nccl-env: shell variables that give NCCL the compute adapters, and settings that
// agree with the switches.

#include <fmt/ranges.h>

#include "emit/formats/text_file.hpp"
#include "emit/formats/writers.hpp"
#include "evaluate/configuration/host_config.hpp"
#include "evaluate/configuration/roce.hpp"
#include "evaluate/operations/adaptive_routing.hpp"
#include "evaluate/operations/scheduler_groups.hpp"
#include "model/names.hpp"

namespace railwright {

namespace {

/// What the nodes of one group are told.
struct GroupAdapters {
  std::vector<std::string> remarks;
  std::vector<std::string> rdma_names;  ///< Empty unless all are known.
  std::vector<std::string> hosts;
  std::vector<std::string> interfaces;  ///< On Ethernet, as the format netplan names them.
  const Network* network = nullptr;
  int planes = 1;
  bool adaptive = false;
};

/// By rail: the RDMA name that an import saw. Empty where the group's nodes differ, or a capture
/// gave only a description such as HCA-1.
std::map<int, std::string> observed_names(const Design& design, const NodeGroup& group) {
  std::map<int, std::string> names;
  for (const Link& link : design.links) {
    const Device& node = design.devices[link.a.device];
    if (!node.found || !node.group || &design.groups[node.group] != &group || link.rail == no_index)
      continue;
    const std::string& name = rdma_name(design, link.a);
    std::string& known = names.try_emplace(link.rail, name).first->second;
    if (known != name || !(name.starts_with("mlx") || name.starts_with("ibp"))) known.clear();
  }
  return names;
}

GroupAdapters adapters_of(const Design& design, const NodeGroup& group, Diagnostics& diagnostics) {
  const std::map<int, std::string> observed = observed_names(design, group);
  const DeviceModel& node = design.catalog.models[group.platform];
  GroupAdapters adapters{.network = design.network_of(group), .planes = group.planes};
  const bool ethernet =
      adapters.network != nullptr && adapters.network->protocol == Protocol::ethernet;
  adapters.adaptive = adapts_on_ethernet(design, group);
  for (int port = 0; ethernet && port < std::ssize(group.rails) * group.planes; ++port)
    adapters.interfaces.push_back(rail_name(group, port / group.planes, port % group.planes));
  for (const HostPort port : group.rails) {
    PortIdentity identity = identity_of(node, port);
    if (const auto seen = observed.find(static_cast<int>(adapters.remarks.size()));
        seen != observed.end())
      identity.rdma = seen->second;
    const std::string faceplate = host_port_name(node.cages[port.cage], port.adapter);
    require_name(replace_all(faceplate, "/", "-"), {"a shell"}, "port name", "catalog");
    adapters.remarks.push_back(
        fmt::format("rail {}: {}{}{}", adapters.remarks.size(), faceplate,
                    identity.gpu ? fmt::format(", GPU {}", *identity.gpu) : "",
                    identity.rdma.empty() ? "" : ", " + identity.rdma));
    if (identity.rdma.empty()) continue;
    require_name(identity.rdma, {"NCCL", 63}, "RDMA name", "catalog");
    adapters.rdma_names.push_back(identity.rdma);
  }
  // On Ethernet each plane is an RDMA device of its own, and the catalog names only one.
  if (adapters.rdma_names.size() == std::max(group.rails.size(), adapters.interfaces.size()))
    return adapters;
  adapters.rdma_names.clear();
  diagnostics.add({Code::ports_renamed,
                   Message("the catalog has no RDMA names for {platform}, so NCCL_IB_HCA is left "
                           "unset{} and NCCL may use the storage adapters too",
                           design.catalog.id_of(group.platform),
                           ethernet ? ", unless the ports are named as by --format netplan," : ""),
                   "Give it a port_map in a catalog file, from the output of ibdev2netdev -v."});
  return adapters;
}

void add_adapters(const GroupAdapters& adapters, std::string_view indent, Lines& out) {
  for (const std::string& remark : adapters.remarks) out.add("{}# {}", indent, remark);
  if (adapters.rdma_names.empty() && !adapters.interfaces.empty()) {
    out.add("{}# Their RDMA names are found by the names that the format netplan gives them.",
            indent);
    out.add("{}railwright_hcas=$(for port in {}; do", indent, fmt::join(adapters.interfaces, " "));
    out.add(
        R"({}  ls "/sys/class/net/$port/device/infiniband" 2>/dev/null || true; done | paste -sd, -))",
        indent);
    out.add(R"({}[ -z "$railwright_hcas" ] || export NCCL_IB_HCA="=$railwright_hcas")", indent);
    return;
  }
  if (adapters.rdma_names.empty()) {
    out.add("{}# The RDMA names of these ports are unknown. List them in NCCL_IB_HCA, after an",
            indent);
    out.add("{}# equals sign. Their order does not matter: NCCL sorts them by PCI address.",
            indent);
    return;
  }
  out.add("{}# The equals sign asks for exact names: without it mlx5_1 also matches mlx5_10.",
          indent);
  out.add("{}export NCCL_IB_HCA='={}'", indent, fmt::join(adapters.rdma_names, ","));
}

void add_group(const GroupAdapters& group, std::string_view indent, Lines& out) {
  if (group.network == nullptr) {
    out.add("{}# These nodes have no compute fabric.", indent);
    return;
  }
  add_adapters(group, indent, out);
  const Layout layout = group.network->layout;
  if (layout == Layout::top_of_rack) {
    out.add(
        "\n{0}# All of a node's adapters are on one leaf, so any may talk to any.\n{0}export "
        "NCCL_CROSS_NIC=1",
        indent);
  } else if (layout == Layout::rail_only || group.planes > 1) {
    out.add(
        "\n{0}# No switch joins the {1}, so an adapter talks only to its like.\n{0}export "
        "NCCL_CROSS_NIC=0",
        indent, layout == Layout::rail_only ? "rails" : "planes");
  } else {
    out.add(
        "\n{0}# Rings and trees keep to one rail, unless crossing is faster.\n{0}export "
        "NCCL_CROSS_NIC=2",
        indent);
  }
  if (group.network->protocol != Protocol::ethernet) return;
  out.add("\n{0}# RoCE in the lossless class: DSCP {1}, with ECN.\n{0}export NCCL_IB_TC={2}",
          indent, roce_dscp, roce_traffic_class);
  if (group.adaptive) {
    out.add(
        "\n{0}# The switches route adaptively, which on RoCE NCCL must be told.\n{0}export "
        "NCCL_IB_ADAPTIVE_ROUTING=1",
        indent);
  }
  out.add(
      "\n{0}# The ranks find one another in-band, and not on a rail.\n{0}[ ! -e /sys/class/net/{1} "
      "] || export NCCL_SOCKET_IFNAME='={1}'",
      indent, bond_name);
}

void add_groups(const std::vector<GroupAdapters>& groups, Lines& out) {
  if (groups.size() == 1) {
    add_group(groups.front(), "", out);
    return;
  }
  out.add("case $(hostname -s) in");
  for (const GroupAdapters& group : groups) {
    if (group.hosts.empty()) continue;
    out.add("  {})", fmt::join(group.hosts, " | "));
    add_group(group, "    ", out);
    out.add("    ;;");
  }
  out.add("esac");
}

}  // namespace

std::vector<OutputFile> nccl_env_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  if (design.network_of(Fabric::compute) == nullptr)
    refuse(Code::format_not_applicable,
           "nccl-env describes the compute fabric, and this design has none",
           "NCCL needs no settings inside one node.");
  std::vector<GroupAdapters> groups;
  for (const NodeGroup& group : design.groups)
    groups.push_back(adapters_of(design, group, diagnostics));
  if (groups.size() > 1) {
    const std::vector<DeviceId> nodes = gpu_nodes(design);
    require_device_names(design, nodes, {"a shell"});
    for (const DeviceId id : nodes)
      groups[design.devices[id].group.index()].hosts.push_back(design.devices[id].name);
  }
  return {text_file("nccl.env", [&design, groups](Lines& out) {
    out.add("# {}\n# Source it in the job's shell.\n",
            banner(design, "NCCL's settings for the compute fabric"));
    add_groups(groups, out);
  })};
}

}  // namespace railwright
