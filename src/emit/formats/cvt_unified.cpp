// The unified topology workbook of NVIDIA's Cable Validation Tool, from release 1.7.

#include <map>
#include <memory>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "emit/formats/writers.hpp"
#include "emit/workbook/cut_sheet.hpp"
#include "emit/workbook/xlsx.hpp"
#include "evaluate/configuration/host_config.hpp"
#include "evaluate/operations/infiniband.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

struct UnifiedTopology {
  const Design& design;
  Fabric fabric;
  std::vector<LinkId> links;
  std::vector<DeviceId> devices;
  /// The names that the tool knows each link's ends by, where they are not the ports' own.
  PerRow<Link, std::array<std::string, 2>> names;

  [[nodiscard]] std::string name_at(LinkId id, std::size_t side) const {
    const Link& link = design.links[id];
    return names[id].at(side).empty() ? port_name(design, side == 0 ? link.a : link.z)
                                      : names[id].at(side);
  }
  /// Hosts of one model share a profile, unless their groups cable them differently.
  [[nodiscard]] std::string profile_of(DeviceId id) const {
    const Device& device = design.devices[id];
    if (is_switch(device.role)) return {};
    return device.group && design.groups.size() > 1 ? slug_of(design.groups[device.group].name)
                                                    : design.catalog.id_of(device.model);
  }
};

/// A switch's port goes by its number, unless its name has the tool's form "sw1p1".
void number_infiniband_ports(const ExportRequest& request, UnifiedTopology& topology) {
  const Design& design = topology.design;
  const IbFabric fabric = infiniband_fabric(request, topology.fabric, "CVT");
  for (const IbNode& node : fabric.nodes) {
    if (!node.is_switch() || port_name(design, {node.device}).starts_with("sw")) continue;
    for (const IbPort& port : node.ports)
      topology.names[port.link].at(design.links[port.link].z.device == node.device ? 1 : 0) =
          std::to_string(port.number);
  }
}

void node_rows(const UnifiedTopology& topology, SheetRows& out) {
  const Design& design = topology.design;
  for (const DeviceId id : topology.devices) {
    const Device& device = design.devices[id];
    place_cells(design, id, out.text(name_of(topology.fabric)));
    out.text(is_switch(device.role) ? "switch" : "host");
    out.text(device.system            ? design.catalog.id_of(device.system)
             : is_switch(device.role) ? ""
                                      : "linux");
    out.text(design.catalog.id_of(device.model)).text(topology.profile_of(id));
    out.text(design.model_of(id).customers ? "no" : "yes").end_row();
  }
}

void floor_rows(const UnifiedTopology& topology, SheetRows& out) {
  const Design& design = topology.design;
  std::map<RackId, int> units;
  for (const DeviceId id : topology.devices) {
    if (!design.devices[id].rack) continue;
    int& unit = units.emplace(design.devices[id].rack, no_index).first->second;
    unit = std::max(unit, design.unit_of(id));
  }
  for (const auto& [rack, unit] : units) {
    out.text(name_of(topology.fabric)).text(design.hall_of(rack).name);
    out.text(unit == no_index ? "shared" : fmt::format("unit{:02}", unit + 1));
    out.text(design.racks[rack].name).end_row();
  }
}

void link_rows(const UnifiedTopology& topology, SheetRows& out) {
  const Design& design = topology.design;
  for (const LinkId id : topology.links) {
    const Link& link = design.links[id];
    out.text(design.devices[link.a.device].name).figure(topology.name_at(id, 0));
    out.text(design.devices[link.z.device].name).figure(topology.name_at(id, 1));
    out.text(design.protocol_of(link) == Protocol::infiniband ? "ib" : "ethernet").end_row();
  }
}

void profile_rows(const UnifiedTopology& topology, SheetRows& out) {
  const Design& design = topology.design;
  std::set<std::pair<std::string, std::string>> seen;
  for (const LinkId id : topology.links) {
    const LinkEnd& end = design.links[id].a;
    const std::string profile = topology.profile_of(end.device);
    if (profile.empty() || !seen.emplace(profile, topology.name_at(id, 0)).second) continue;
    const bool is_whole = std::cmp_equal(end.split, design.cage_of(end).adapters);
    out.text(profile).text(port_name(design, end)).text(is_whole ? rdma_name(design, end) : "");
    out.text(topology.name_at(id, 0)).text(topology.names[id][0]);
    out.text(is_whole ? identity_of(design.model_of(end.device), host_port_of(design, end)).pci
                      : "")
        .end_row();
  }
}

}  // namespace

std::vector<OutputFile> cvt_unified_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  const Fabric fabric = request.fabric.value_or(Fabric::compute);
  Selection selection = select_links(request, {fabric});
  require_device_names(design, selection.devices, {"CVT"});
  const auto topology = std::make_shared<UnifiedTopology>(
      UnifiedTopology{design, fabric, std::move(selection.links), std::move(selection.devices),
                      PerRow<Link, std::array<std::string, 2>>(design.links)});
  if (design.speaks(fabric, Protocol::infiniband)) {
    number_infiniband_ports(request, *topology);
    diagnostics.add({Code::ports_renamed,
                     "the names that the hosts' systems give their InfiniBand ports are unknown",
                     "On the sheet Server Profile, fill in NICOSName and any empty RDMAName from "
                     "the output of ibdev2netdev -v."});
  }
  if (design.speaks(fabric, Protocol::ethernet)) {
    const PerRow<Link, std::string> names =
        host_interface_names(*plan_ethernet(request, {fabric}, Runner::linux_kernel));
    for (const LinkId id : topology->links) {
      if (!names[id].empty()) topology->names[id][0] = names[id];
    }
  }
  return {xlsx_file(name_of(fabric) + "-topology.xlsx", [topology](Book& book) {
    const auto add = [&](const char* name, std::vector<std::string_view> headings,
                         void (*rows)(const UnifiedTopology&, SheetRows&)) {
      book.add_sheet(name, std::move(headings), [&](SheetRows& out) { rows(*topology, out); });
    };
    add("Nodes",
        {"FabricId", "Rack", "Unit", "NodeName", "NodeType", "NodeOs", "NodeModel", "ServerProfile",
         "Managed"},
        node_rows);
    add("DC Floor Layout", {"FabricId", "DataHall", "ScalableUnit", "Rack"}, floor_rows);
    add("Links", {"A-Node", "A-Port", "Z-Node", "Z-Port", "Protocol"}, link_rows);
    add("Server Profile",
        {"ServerProfile", "PhysicalPort", "RDMAName", "CustomNICName", "NICOSName", "PCIAddress"},
        profile_rows);
  })};
}

}  // namespace railwright
