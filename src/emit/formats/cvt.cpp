// The point-to-point workbook of NVIDIA's Cable Validation Tool, releases 1.4 to 1.6.

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "emit/formats/writers.hpp"
#include "emit/workbook/cut_sheet.hpp"
#include "emit/workbook/xlsx.hpp"
#include "evaluate/operations/infiniband.hpp"
#include "model/names.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

/// The tool takes host port n for mlx5_(n-1). Absent for an adapter with another kind of name.
std::optional<Count> default_hca_number(std::string_view rdma) {
  constexpr std::string_view stem = "mlx5_";
  const std::optional<Count> number =
      rdma.starts_with(stem) ? whole_of(rdma.substr(stem.size())) : std::nullopt;
  return number ? std::optional(*number + 1) : std::nullopt;
}

/// A switch port goes by its number, or by its name where that has the tool's form "sw1p1". A host
/// port goes by the number of its adapter, failing that by its place among the host's ports.
std::string cvt_port(const Design& design, const IbNode& node, int number, const LinkEnd& end) {
  if (node.is_switch()) {
    return port_name(design, {end.device}).starts_with("sw") ? port_name(design, end)
                                                             : std::to_string(number);
  }
  const HostPort own = host_port_of(design, end);
  const std::vector<HostPort> ports =
      host_ports(design.model_of(end.device), design.cage_of(end).use);
  const auto place = std::ranges::find_if(
      ports, [&](HostPort port) { return port.cage == own.cage && port.adapter == own.adapter; });
  return std::to_string(default_hca_number(node.adapter).value_or(place - ports.begin() + 1));
}

void infiniband_rows(const Design& design, const IbFabric& fabric, SheetRows& out) {
  for (const IbNode& upper : fabric.nodes) {
    for (const IbPort& port : upper.ports) {
      const Link& link = design.links[port.link];
      if (link.z.device != upper.device) continue;
      place_cells(design, link.a.device, out)
          .figure(cvt_port(design, fabric.nodes[port.peer], port.peer_number, link.a));
      place_cells(design, link.z.device, out)
          .figure(cvt_port(design, upper, port.number, link.z))
          .end_row();
    }
  }
}

/// A node's compute port is "rail3", or "rail3p1" on one of several planes.
std::string ethernet_port(const Design& design, const Link& link, const LinkEnd& end) {
  if (link.fabric != Fabric::compute || design.devices[end.device].role != Role::node)
    return port_name(design, end);
  return fmt::format("rail{}{}", link.rail,
                     design.planes() > 1 ? fmt::format("p{}", link.plane) : "");
}

void ethernet_rows(const Design& design, const std::vector<LinkId>& links, SheetRows& out) {
  for (const LinkId id : links) {
    const Link& link = design.links[id];
    for (const LinkEnd& end : {link.a, link.z}) {
      place_cells(design, end.device, out)
          .text(is_switch(design.devices[end.device].role) ? "Switch" : "Host")
          .text(ethernet_port(design, link, end));
    }
    out.end_row();
  }
}

}  // namespace

std::vector<OutputFile> cvt_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  const Fabric fabric = request.fabric.value_or(Fabric::compute);
  const std::string& name = name_of(fabric);
  if (design.protocol_of(fabric) == Protocol::ethernet) {
    Selection selection = select_links(request, {fabric});
    require_device_names(design, selection.devices, {"CVT"});
    return {xlsx_file(name + "-p2p.xlsx",
                      [&design, &name, links = std::move(selection.links)](Book& book) {
                        book.add_sheet(name,
                                       {"A-Rack", "A-U", "A-Node Name", "A-Type", "A-Port",
                                        "Z-Rack", "Z-RU", "Z-Node Name", "Z-Type", "Z-Port"},
                                       [&](SheetRows& out) { ethernet_rows(design, links, out); });
                      })};
  }
  const auto subnets = std::make_shared<const IbFabric>(infiniband_fabric(request, fabric, "CVT"));
  for (const IbNode& node : subnets->nodes) {
    if (node.is_switch() || default_hca_number(node.adapter)) continue;
    diagnostics.add({Code::ports_renamed,
                     Message("the adapters of {model} have no mlx5 names in the catalog, so they "
                             "are numbered from 1 in the order of their ports",
                             design.catalog.id_of(design.devices[node.device].model)),
                     "Give CVT an HCA mapping file, or the model a port_map in a catalog file."});
  }
  return {xlsx_file(name + "-p2p.xlsx", [&design, &name, subnets](Book& book) {
    book.add_sheet(name, {"Rack", "U", "Name", "HCA/Port", "Rack", "U", "Name", "Port"},
                   [&](SheetRows& out) { infiniband_rows(design, *subnets, out); });
  })};
}

}  // namespace railwright
