// The table of formats.

#include <algorithm>

#include <fmt/format.h>

#include "emit/acceptance/kit.hpp"
#include "emit/formats/writers.hpp"

namespace railwright {
namespace {

/// What a format is and takes, as bits.
enum Trait : std::uint8_t { several_files = 1, by_fabric = 2, by_plane = 4, with_evidence = 8 };

Format format_row(std::string name, FormatWriter* make, unsigned traits, std::string description) {
  return {std::move(name),
          std::move(description),
          make,
          (traits & several_files) != 0,
          (traits & by_fabric) != 0,
          (traits & by_plane) != 0,
          (traits & with_evidence) != 0};
}

std::vector<Format> list_formats() {
  constexpr unsigned by_network = by_fabric | by_plane;
  return {
      format_row("xlsx", xlsx_files, 0,
                 "The workbook for procurement: summary, priced bill, racks, power and cables"),
      format_row(
          "proposal", proposal_files, 0,
          "A page for the customer: summary, drawings, the bill at selling prices and terms"),
      format_row("labels", label_files, by_network,
                 "A label for each end of each cable, as CSV for a label printer"),
      format_row("netbox", netbox_files, several_files,
                 "NetBox bulk-import files, numbered in the order of import"),
      format_row("slurm", slurm_tree_files, 0, "topology.conf for Slurm's tree plugin"),
      format_row("slurm-block", slurm_block_files, 0,
                 "topology.conf for Slurm's block plugin: a block for each NVLink domain"),
      format_row("slurm-yaml", slurm_yaml_files, 0,
                 "topology.yaml for Slurm 25.05 and later: the tree and the NVLink domains"),
      format_row("kubernetes", kubernetes_files, 0,
                 "Node labels for topology-aware scheduling, to apply with kubectl"),
      format_row("kueue", kueue_files, 0, "Kueue's Topology object over those labels"),
      format_row("nccl-env", nccl_env_files, 0,
                 "Shell variables that give NCCL the compute adapters and the fabric's settings"),
      format_row("ibsim", ibsim_files, by_network,
                 "An InfiniBand fabric as ibnetdiscover prints it, to simulate with ibsim"),
      format_row("topo", topo_files, by_network,
                 "An InfiniBand fabric as an IBDM topology, for ibdiagnet, UFM and CVT"),
      format_row("opensm", opensm_files, by_network | several_files | with_evidence,
                 "The configuration of each InfiniBand subnet's manager and its standby"),
      format_row("cvt", cvt_files, by_network,
                 "The point-to-point workbook for NVIDIA's Cable Validation Tool, to 1.6"),
      format_row("cvt-1.7", cvt_unified_files, by_network,
                 "The unified topology workbook for that tool, from 1.7"),
      format_row("addresses", address_files, by_network,
                 "Loopbacks, host and management addresses, AS numbers, VLANs and VNIs, as CSV"),
      format_row("nvue", nvue_files, by_network | several_files,
                 "startup.yaml for each switch that runs Cumulus Linux 5"),
      format_row("sonic", sonic_files, by_network | several_files,
                 "config_db.json for each switch that runs SONiC"),
      format_row("eos", eos_files, by_network | several_files,
                 "startup-config for each switch that runs Arista EOS"),
      format_row("frr", frr_files, by_network | several_files,
                 "Every Ethernet switch as a Linux host with FRR, for labs"),
      format_row("netplan", netplan_files, several_files | with_evidence,
                 "Each host's interfaces and routing tables, and its adapters' RoCE settings"),
      format_row("dhcp", dhcp_files, several_files | with_evidence,
                 "DHCP and DNS entries for the management ports, for dnsmasq"),
      format_row("ansible", ansible_files, 0, "An Ansible inventory of the switches and hosts"),
      format_row("air", air_files, by_network,
                 "The Ethernet fabrics as a JSON topology for NVIDIA Air"),
      format_row("dot", dot_files, by_network,
                 "The Ethernet cabling as topology.dot, for PTM, NVIDIA Air and CVT"),
      format_row("containerlab", containerlab_files, by_network,
                 "The Ethernet fabrics as a lab of configured FRR containers"),
      format_row("acceptance", acceptance_files, several_files,
                 "A test plan for the built cluster: Slurm scripts, host lists and thresholds"),
      format_row("handover", handover_files, several_files | with_evidence,
                 "What operators take over: maps, configuration, recovery, spares and evidence"),
  };
}

void require_taken(const Format& format, bool given, bool Format::* takes, const char* option) {
  if (!given || format.*takes) return;
  std::vector<std::string> takers;
  for (const Format& other : export_formats()) {
    if (other.*takes) takers.push_back(other.name);
  }
  refuse(Code::usage, Message("the format {format} does not take --{option}", format.name, option),
         fmt::format("Leave it out. It is for {}.", list_text(takers)));
}

}  // namespace

const std::vector<Format>& export_formats() {
  static const std::vector<Format> formats = list_formats();
  return formats;
}

const Format& find_format(std::string_view name) {
  std::vector<std::string> names;
  for (const Format& format : export_formats()) {
    if (match_key(format.name) == match_key(name)) return format;
    names.push_back(format.name);
  }
  refuse(Code::usage, Message("unknown format {given}", as_quoted(name)),
         suggest(name, names) + " 'railwright export --list' says what each is for.");
}

std::vector<OutputFile> export_files(const Format& format, const ExportRequest& request,
                                     Diagnostics& diagnostics) {
  require_taken(format, request.fabric.has_value(), &Format::takes_fabric, "fabric");
  require_taken(format, request.plane.has_value(), &Format::takes_plane, "plane");
  require_taken(format, !request.evidence.empty(), &Format::takes_evidence, "evidence");
  request.control.begin("exporting");
  std::vector<OutputFile> files = format.make(request, diagnostics);
  diagnostics.stop_on_errors();
  return files;
}

}  // namespace railwright
