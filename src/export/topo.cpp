#include <algorithm>
#include <memory>

#include "export/infiniband.hpp"
#include "export/text_file.hpp"
#include "export/writers.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// The system type by which the reader finds an IBNL definition: for a switch its ordering number
/// up to the first '-' (MQM9700) where that starts with a letter, otherwise its catalog ID.
std::string system_type(const Design& design, const IbNode& node) {
  if (!node.is_switch()) return "HCA";
  const Device& device = design.devices[node.device];
  const std::string& id = design.catalog.id_of(device.model);
  const std::string& number = device.part ? design.catalog.parts[device.part].number : id;
  const bool lettered = number != id && number[0] >= 'A' && number[0] <= 'Z';
  std::string type =
      replace_all(slug_of(lettered ? number.substr(0, number.find('-')) : id), "-", "_");
  for (char& c : type) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return type;
}

std::string topo_port(const IbNode& node, int number) {
  return node.is_switch() ? fmt::format("P{}", number) : node.adapter + "/P1";
}

}  // namespace

std::vector<OutputFile> topo_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  const auto fabric = std::make_shared<const IbFabric>(
      infiniband_fabric(request, one_fabric(request, Protocol::infiniband, "topo"), "IBDM"));
  warn_of_unnamed_adapters(design, *fabric, diagnostics);
  return {text_file(name_of(fabric->fabric) + ".topo", [&design, fabric](Lines& out) {
    out.add("# {}", banner(design, fmt::format("the {} fabric", title_of(fabric->fabric))));
    for (const IbNode& node : fabric->nodes) {
      if (!node.is_switch()) continue;
      out.add("\n{} {}", system_type(design, node), design.devices[node.device].name);
      for (const IbPort& port : node.ports) {
        const IbNode& peer = fabric->nodes[port.peer];
        out.add("   {} -> {} {} {}", topo_port(node, port.number), system_type(design, peer),
                design.devices[peer.device].name, topo_port(peer, port.peer_number));
      }
    }
  })};
}

}  // namespace railwright
