// Writes OpenSM's configuration.

#include <algorithm>
#include <charconv>
#include <map>
#include <memory>

#include <fmt/ranges.h>

#include "emit/formats/text_file.hpp"
#include "emit/formats/writers.hpp"
#include "evaluate/operations/subnet_plan.hpp"
#include "model/names.hpp"
#include "support/files/table_reader.hpp"

namespace railwright {
namespace {

/// GUIDs by subnet, device and adapter, in lower case.
using GuidTable = std::map<std::array<std::string, 3>, std::uint64_t>;

GuidTable read_guids(const std::vector<InputFile>& files) {
  GuidTable table;
  for (const InputFile& file : files) {
    read_table(
        file.bytes, file.name, {"subnet", "device", "adapter", "guid"}, [&](const TableRow& row) {
          std::string digits = replace_all(lower(row.text("guid")), ":", "");
          if (digits.empty()) return;
          if (digits.starts_with("0x")) digits.erase(0, 2);
          std::uint64_t guid = 0;
          const char* end = digits.data() + digits.size();
          if (const auto parsed = std::from_chars(digits.data(), end, guid, 16);
              parsed.ptr != end || parsed.ec != std::errc() || guid == 0) {
            refuse(Code::bad_value, Message("{given} is not a GUID", as_quoted(row.text("guid"))),
                   "Write it as ibstat does: 0x and 16 hexadecimal digits.", {}, row.where());
          }
          table[{lower(row.text("subnet")), lower(row.text("device")),
                 lower(row.text("adapter"))}] = guid;
        });
  }
  return table;
}

/// One fabric's subnets with all that their managers are told.
struct ManagedFabric {
  const Design& design;
  IbFabric fabric;
  InfinibandSpec spec;
  std::vector<PartitionPlan> partitions;
  PerRow<Device, bool> shared;            ///< The hosts that every tenant reaches.
  std::shared_ptr<const GuidTable> real;  ///< Empty unless the user gave the real GUIDs.

  [[nodiscard]] bool is_real(IbNodeId id) const { return !real->empty() || fabric.nodes[id].real; }
  [[nodiscard]] bool are_real(const std::vector<IbNodeId>& ids) const {
    return std::ranges::all_of(ids, [&](IbNodeId id) { return is_real(id); });
  }

  /// Refuses if real GUIDs were given and this one is not among them.
  [[nodiscard]] std::string guid(IbNodeId id) const {
    const IbNode& node = fabric.nodes[id];
    const auto found = real->find({fabric.subnets[node.subnet].name,
                                   lower(design.devices[node.device].name), lower(node.adapter)});
    if (found == real->end() && !real->empty() && !node.real) {
      refuse(Code::missing_key,
             Message("the table of GUIDs has none for {node} in the subnet {subnet}",
                     description_of(design, node), fabric.subnets[node.subnet].name),
             "Fill in its row of guids.csv. Roots, managers and members of partitions need one.");
    }
    return fmt::format("{:#018x}", found != real->end() ? found->second : node.port_guid());
  }
};

/// Whether the manager is NVIDIA's OpenSM. Warns of what is asked for and any other lacks.
bool is_nvidias(const ManagedFabric& managed, const SubnetManager& manager,
                Diagnostics& diagnostics) {
  const InfinibandSpec& spec = managed.spec;
  if (manager.is_nvidias(spec)) return true;
  std::vector<std::string> lacking;
  if (spec.adaptive_routing) lacking.emplace_back("adaptive routing");
  if (spec.congestion_control) lacking.emplace_back("congestion control");
  if (lacking.empty()) return false;
  const bool embedded = manager.kind == ManagerKind::embedded;
  diagnostics.add(
      {Code::manager_lacks_feature,
       Message("the {fabric} fabric is managed by {}, which has no {features}",
               title_of(manager.fabric), embedded ? "a switch" : "a distribution's OpenSM",
               as_list(lacking, "or")),
       embedded ? "Set its manager to ufm, or to host with infiniband.opensm: nvidia."
                : "Install NVIDIA's OpenSM on the hosts and set infiniband.opensm: nvidia."});
  return false;
}

/// Debian's and NVIDIA's services read another file, and a host may manage several subnets.
std::string start_command(const std::string& subnet, bool primary, const std::string& guid) {
  return fmt::format(
      "\n# Turn the packaged service off, and start it with its own port, log and cache:\n"
      "#   mkdir -p /var/cache/opensm/{0}\n"
      "#   OSM_CACHE_DIR=/var/cache/opensm/{0} opensm --daemon -F /etc/opensm/{0}/opensm{1}.conf "
      "--guid {2} --log_file /var/log/opensm-{0}.log --dump_files_dir /var/cache/opensm/{0} "
      "--pidfile /run/opensm-{0}.pid\n",
      subnet, primary ? "" : "-standby", guid);
}

std::string manager_text(const ManagedFabric& managed, const IbSubnet& subnet,
                         const SubnetManager& manager, const RoutingPlan& routing, bool nvidia,
                         bool primary) {
  const Design& design = managed.design;
  const DeviceId host = primary ? manager.primary : manager.standby;
  const std::string folder = "/etc/opensm/" + subnet.name;
  const bool adaptive = nvidia && managed.spec.adaptive_routing && routing.engine != "minhop";
  std::string text =
      fmt::format("# {}\n# It runs on {} ({}). Copy this folder to {}.\nsm_priority {}\n",
                  banner(design, fmt::format("the {} manager of the subnet {}",
                                             primary ? "primary" : "standby", subnet.name)),
                  host ? design.devices[host].name : "a host of your choice", name_of(manager.kind),
                  folder, primary ? 15 : 14);
  const auto port = std::ranges::find_if(
      subnet.nodes, [&](IbNodeId id) { return managed.fabric.nodes[id].device == host; });
  if (port != subnet.nodes.end() && !managed.fabric.nodes[*port].is_switch()) {
    text += fmt::format(
        "\n# The port to manage from: {}. Without it OpenSM takes the first that is up, which may "
        "be\n# another subnet's.\n{}guid {}\n",
        description_of(design, managed.fabric.nodes[*port]), managed.is_real(*port) ? "" : "# ",
        managed.guid(*port));
  }
  if (!managed.partitions.empty()) {
    text +=
        "\n# Without secret keys, any host's root can act as a manager and undo the partitions.\n"
        "# Give both managers the same 64-bit numbers of your own.\n"
        "# m_key KEY\n# m_key_protection_level 2\n# sm_key KEY\n# sa_key KEY\n";
  }
  if (manager.kind == ManagerKind::host) {
    const bool is_named =
        port != subnet.nodes.end() &&
        !rdma_name(design, design.links[managed.fabric.nodes[*port].ports.front().link].a).empty();
    text += start_command(
        subnet.name, primary,
        port != subnet.nodes.end() && managed.is_real(*port)
            ? managed.guid(*port)
            : fmt::format("$(ibstat -p {})",
                          is_named ? managed.fabric.nodes[*port].adapter : "RDMA_DEVICE"));
  }
  std::vector<std::string> engines{routing.engine};
  if (adaptive) engines.insert(engines.begin(), "ar_" + routing.engine);
  if (routing.engine == "ftree") engines.emplace_back("updn");
  text += fmt::format("\n# {} Each engine is tried if the one before refuses.\nrouting_engine {}\n",
                      routing.why, fmt::join(engines, ","));
  // Planned GUIDs would make a real fabric fall back, so they are used only where they must be.
  text += fmt::format("{}root_guid_file {}/root-guids.conf\n",
                      !managed.are_real(routing.roots) && !routing.needs_roots ? "# " : "", folder);
  text += fmt::format("\npartition_config_file {}/partitions.conf\n", folder);
  text += adaptive ? "\n# Adaptive routing, on every service level.\nar_sl_mask 0xffff\n"
                   : "\n# Adaptive routing is off.\n";
  text += nvidia && managed.spec.congestion_control
              ? "\n# Congestion control.\nmlnx_congestion_control 2\n"
              : "\n# Congestion control is off.\n";
  return text;
}

std::string partitions_text(const ManagedFabric& managed, const IbSubnet& subnet) {
  std::string text =
      "# " + banner(managed.design, "the partitions of the subnet " + subnet.name) + "\n";
  if (managed.partitions.empty()) return text + "Default=0x7fff,ipoib : ALL=full;\n";
  const auto full_members = [&](const PerRow<Device, bool>& hosts) {
    std::vector<std::string> members;
    for (const IbNodeId id : subnet.nodes) {
      if (hosts[managed.fabric.nodes[id].device]) members.push_back(managed.guid(id) + "=full");
    }
    return join(members, ",\n  ");
  };
  const std::string shared = full_members(managed.shared);
  text += fmt::format(
      "# Limited members reach the full ones, but not one another.\n"
      "Default=0x7fff,ipoib : ALL=limited, ALL_SWITCHES=full, SELF=full{};\n",
      shared.empty() ? "" : ",\n  " + shared);
  for (const PartitionPlan& partition : managed.partitions) {
    const std::string members = full_members(partition.members);
    if (members.empty()) continue;
    // With indx0 this is the key that NCCL and MPI use unless they are told another.
    text +=
        fmt::format("\n{}={:#06x},ipoib,indx0 :\n  {};\n", partition.name, partition.pkey, members);
    if (!shared.empty())
      text += fmt::format("{}={:#06x} :\n  {};\n", partition.name, partition.pkey, shared);
  }
  return text;
}

/// The roots of a director are the chips on its spine boards.
std::string root_guids(const ManagedFabric& managed, IbNodeId id) {
  std::string lines;
  for (const Observed& chip :
       observed_at(managed.design.observed, managed.fabric.nodes[id].device)) {
    if (chip.name.starts_with('S')) lines += fmt::format("{:#018x}\n", chip.guid);
  }
  return lines.empty() ? managed.guid(id) + "\n" : lines;
}

void add_subnet_files(const ManagedFabric& managed, const IbSubnet& subnet,
                      std::vector<OutputFile>& files, Diagnostics& diagnostics) {
  // An import does not know where the manager runs.
  const SubnetManager manager =
      subnet.manager != nullptr
          ? *subnet.manager
          : SubnetManager{.fabric = managed.fabric.fabric, .kind = ManagerKind::host};
  if (subnet.manager == nullptr && managed.design.imported.sources.empty()) {
    refuse(Code::format_not_applicable, Message("the subnet {subnet} has no manager", subnet.name),
           "Restore its row of managers.csv.");
  }
  const auto add = [&](std::string_view name, std::string text) {
    files.push_back(fixed_file(fmt::format("{}/{}", subnet.name, name), std::move(text)));
  };
  const RoutingPlan routing =
      plan_routing(managed.design, managed.fabric, subnet, managed.spec.routing);
  const bool nvidia = is_nvidias(managed, manager, diagnostics);
  add("opensm.conf", manager_text(managed, subnet, manager, routing, nvidia, true));
  add("opensm-standby.conf", manager_text(managed, subnet, manager, routing, nvidia, false));
  add("partitions.conf", partitions_text(managed, subnet));
  std::string roots;
  for (const IbNodeId id : routing.roots) roots += root_guids(managed, id);
  add("root-guids.conf", roots);
  if ((routing.needs_roots && !managed.are_real(routing.roots)) ||
      (!managed.partitions.empty() && !managed.are_real(subnet.nodes))) {
    diagnostics.add(
        {Code::planned_guids,
         Message("the {fabric} fabric's {} are named by planned GUIDs, which only ibsim has",
                 title_of(managed.fabric.fabric),
                 managed.partitions.empty() ? "roots" : "partition members"),
         "Put the real ones into a copy of guids.csv, and export again with --evidence FILE."});
  }
}

}  // namespace

std::vector<OutputFile> opensm_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  const InfinibandSpec spec = design.requirements.operations.infiniband;
  for (const PartitionSpec& partition : spec.partitions) {
    if (design.protocol_of(partition.fabric) == Protocol::infiniband) continue;
    refuse(Code::conflicting_keys,
           Message("the partition {partition} is on the {fabric} fabric, which is Ethernet",
                   as_quoted(partition.name), title_of(partition.fabric)),
           "Remove it, or give it another fabric.", "infiniband.partitions", partition.at);
  }
  const auto real = std::make_shared<const GuidTable>(read_guids(request.evidence));
  if (real->empty() && !request.evidence.empty()) {
    refuse(Code::missing_key, "the table of GUIDs has none", "Fill in its column guid.", {},
           {request.evidence.front().name});
  }
  const Tenancy tenancy = plan_tenancy(design);
  PerRow<Device, bool> shared(design.devices);
  for (const DeviceId id : tenancy.shared) shared[id] = true;
  std::vector<OutputFile> files;
  std::vector<std::array<std::string, 4>> ports;
  for (const Fabric fabric : chosen_fabrics(request, Protocol::infiniband, "opensm")) {
    ManagedFabric managed{
        design, infiniband_fabric(request, fabric, "OpenSM", false), spec, {}, shared, real};
    managed.partitions = tenancy.tenants.empty()
                             ? plan_partitions(design, managed.fabric, spec.partitions)
                             : tenant_partitions(design, tenancy);
    for (const IbSubnet& subnet : managed.fabric.subnets)
      add_subnet_files(managed, subnet, files, diagnostics);
    for (const IbNode& node : managed.fabric.nodes) {
      ports.push_back({managed.fabric.subnets[node.subnet].name, design.devices[node.device].name,
                       node.adapter, node.real ? fmt::format("{:#018x}", node.guid) : ""});
    }
  }
  // The form to fill in is not written again over a filled one.
  if (!real->empty()) return files;
  files.push_back(
      csv_file("guids.csv", {"subnet", "device", "adapter", "guid"}, [ports](RowWriter& out) {
        for (const auto& port : ports)
          out.text(port[0]).text(port[1]).text(port[2]).text(port[3]).end_row();
      }));
  return files;
}

}  // namespace railwright
