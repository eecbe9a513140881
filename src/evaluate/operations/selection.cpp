// Picks the links and devices of the chosen fabrics and planes.

#include "evaluate/operations/selection.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/names.hpp"

namespace railwright {

Selection select_links(const ExportRequest& request, std::vector<Fabric> fabrics,
                       std::optional<Protocol> protocol) {
  const Design& design = request.design;
  Selection selection{std::move(fabrics)};
  std::vector<Fabric> riders = selection.fabrics;
  for (const Device& device : design.devices) {
    if (device.tier == 1) std::erase(riders, device.fabric);
  }
  PerRow<Device, bool> linked(design.devices);
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    // A fabric with no leaves of its own needs its carrier's links between switches.
    const bool borrowed =
        link.kind != LinkKind::access && std::ranges::any_of(riders, [&](Fabric rider) {
          return design.networks[link.network].carries(rider) &&
                 link.fabric == design.carrier_of(rider);
        });
    if ((std::ranges::count(selection.fabrics, link.fabric) == 0 && !borrowed) ||
        (request.plane && link.plane != *request.plane) ||
        (protocol && design.protocol_of(link) != protocol))
      continue;
    selection.links.push_back(id);
    linked[link.a.device] = true;
    linked[link.z.device] = true;
  }
  if (selection.links.empty()) {
    refuse(Code::format_not_applicable,
           Message("the {fabric} fabric has no links{}", title_of(selection.fabrics.front()),
                   request.plane ? Message(" on plane {plane}", *request.plane) : ""),
           request.plane ? "Planes count from 0, and only the compute fabric has several."
                         : "Choose another with --fabric.");
  }
  for (const DeviceId id : design.devices.ids()) {
    if (linked[id]) selection.devices.push_back(id);
  }
  return selection;
}

std::vector<Fabric> chosen_fabrics(const ExportRequest& request) {
  if (request.fabric) return {*request.fabric};
  if (request.plane) return {Fabric::compute};
  std::vector<Fabric> fabrics;
  for (const Fabric fabric : all_fabrics) {
    if (std::ranges::find(request.design.links, fabric, &Link::fabric) !=
        request.design.links.end())
      fabrics.push_back(fabric);
  }
  return fabrics;
}

std::vector<Fabric> chosen_fabrics(const ExportRequest& request, Protocol protocol,
                                   std::string_view format) {
  const auto speaking = [&](std::vector<Fabric> fabrics) {
    const Design& design = request.design;
    if (protocol == Protocol::infiniband) {
      // A subnet is described whole, whatever rides on it.
      for (Fabric& fabric : fabrics) {
        if (design.speaks(fabric, protocol)) fabric = design.carrier_of(fabric);
      }
      fabrics.erase(std::ranges::unique(fabrics).begin(), fabrics.end());
    }
    std::erase_if(fabrics, [&](Fabric fabric) { return !design.speaks(fabric, protocol); });
    return fabrics;
  };
  const std::vector<Fabric> asked = chosen_fabrics(request);
  if (std::vector<Fabric> fabrics = speaking(asked); !fabrics.empty()) return fabrics;
  std::vector<std::string> others;
  for (const Fabric fabric : speaking(chosen_fabrics({request.design})))
    others.push_back("--fabric " + name_of(fabric));
  refuse(Code::format_not_applicable,
         Message("{format} describes {protocol}, and {}", format, title_of(protocol),
                 asked.size() == 1 ? Message("the {fabric} fabric is {speaks}", title_of(asked[0]),
                                             request.design.network_of(asked[0]) != nullptr
                                                 ? protocols_text(request.design, asked[0])
                                                 : "absent")
                                   : "this design has none"),
         others.empty() ? "'railwright export --list' says what each format is for."
                        : fmt::format("It applies to {}.", list_text(others)));
}

Fabric one_fabric(const ExportRequest& request, Protocol protocol, std::string_view format) {
  return chosen_fabrics({request.design, request.fabric.value_or(Fabric::compute)}, protocol,
                        format)
      .front();
}

void require_length(std::string_view name, const NameRule& rule, std::string_view what,
                    const std::string& key) {
  const std::size_t characters = character_count(name);
  if (characters > rule.longest) {
    refuse(
        Code::name_unfit,
        Message("the {kind} {name} has {characters} characters, and {reader} takes at most {limit}",
                what, as_quoted(name), characters, rule.reader, rule.longest),
        "Shorten it.", key);
  }
}

void require_name(std::string_view name, const NameRule& rule, std::string_view what,
                  const std::string& key) {
  require_length(name, rule, what, key);
  if (!std::ranges::all_of(name, is_name_character) || slug_of(name.substr(0, 1)).empty()) {
    refuse(
        Code::name_unfit,
        Message("the {kind} {name} has characters that {reader} does not take", what,
                as_quoted(name), rule.reader),
        std::string("Use letters, digits, '-', '_' and '.', and start with a letter or a digit.") +
            (key.empty() && what == "device name" ? " In a pack, 'railwright rename' changes it."
                                                  : ""),
        key);
  }
}

void require_device_names(const Design& design, const std::vector<DeviceId>& devices,
                          const NameRule& rule) {
  for (const DeviceId id : devices) {
    const Device& device = design.devices[id];
    const std::string key = name_pattern_key(device);
    require_name(device.name, rule, "device name", design.rationale.given.contains(key) ? key : "");
  }
}

void require_port_names(const Design& design, const std::vector<LinkId>& links) {
  const auto require = [](const std::string& name) {
    if (std::ranges::all_of(name,
                            [](char c) { return is_name_character(c) || c == '/' || c == ':'; }))
      return;
    refuse(Code::name_unfit,
           Message("the port name {port} cannot stand in a configuration file", as_quoted(name)),
           "In the catalog, name ports with letters, digits, '-', '_', '.', '/' and ':'.",
           "catalog");
  };
  for (const LinkId id : links) {
    const Link& link = design.links[id];
    require(port_name(design, link.a));
    require(port_name(design, link.z));
    if (!is_switch(design.devices[link.a.device].role)) require(rdma_name(design, link.a));
  }
}

std::string banner(const Design& design, std::string_view what) {
  const std::string revision = slug_of(design.document.revision);
  return fmt::format("{}{}: {}. Written by Railwright.{}", cluster_slug(design),
                     revision.empty() ? "" : ", revision " + revision, what,
                     design.imported.incomplete ? std::string(" ") + incomplete_import : "");
}

}  // namespace railwright
