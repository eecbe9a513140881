// Builds names from a device, a cage and a port.

#include "model/names.hpp"

#include <fmt/format.h>

namespace railwright {

RAILWRIGHT_NAMES(Role, "node", "leaf", "spine", "core", "ufm", "server", "storage", "equipment",
                 "pdu", "nvlink", "edge", "nfs", "cdu", "panel", "cable-manager")
RAILWRIGHT_NAMES(Face, "unknown", "front", "rear")

std::string port_name(const Design& design, const LinkEnd& end) {
  return port_name(design.catalog, design.cage_of(end), design.devices[end.device].system, end.port,
                   end.split);
}

std::string end_name(const Design& design, const LinkEnd& end) {
  return design.devices[end.device].name + ':' + port_name(design, end);
}

std::string link_name(const Design& design, LinkId link) {
  const std::vector<std::string>& own = design.origin.link_names;
  if (link.index() < own.size() && !own[link.index()].empty()) return own[link.index()];
  return end_name(design, design.links[link].a);
}

std::string cable_label(const Design& design, CableId cable) {
  const std::vector<std::string>& own = design.origin.cable_labels;
  if (cable.index() < own.size() && !own[cable.index()].empty()) return own[cable.index()];
  return usual_label(design, cable);
}

std::string usual_label(const Design& design, CableId cable) {
  const Cable& row = design.cables[cable];
  const Link& link = design.links[row.first_link];
  const CableType& type = design.type_of(row);
  if (type.trunk)
    return design.devices[row.head.device].name + ".trunk" + design.cage_of(row.head).name;
  // After the first port that it could serve, so that plugging in another leg does not rename it.
  LinkEnd head = plug_of(link.a) == row.head ? link.a : link.z;
  head.port = static_cast<std::uint8_t>(head.port / type.links * type.links);
  return design.devices[head.device].name + '.' + port_name(design, head);
}

std::string revision_text(const Document& document) {
  std::vector<std::string> parts;
  if (!document.revision.empty()) parts.push_back("revision " + document.revision);
  if (!document.date.empty()) parts.push_back(document.date);
  if (!document.customer.empty()) parts.push_back("for " + document.customer);
  if (!document.author.empty()) parts.push_back("by " + document.author);
  return capitalised(join(parts, ", "));
}

bool natural_less(std::string_view a, std::string_view b) {
  const auto padded = [](std::string_view name) {
    constexpr std::size_t width = 12;
    std::string text;
    for (std::size_t at = 0; at < name.size();) {
      const std::size_t digits =
          std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
      if (digits > 0) text.append(width - std::min(digits, width), '0');
      text.append(name.substr(at, std::max<std::size_t>(digits, 1)));
      at += std::max<std::size_t>(digits, 1);
    }
    return lower(text);
  };
  return padded(a) < padded(b);
}

std::string feed_name(int feed) {
  return {static_cast<char>('A' + feed)};
}

std::string item_purpose(const Design& design, const Item& item) {
  if (item.device) return design.devices[item.device].name;
  return item.fabric == Fabric::none ? "cluster" : name_of(item.fabric);
}

bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
         c == '_' || c == '.';
}

std::string slug_of(std::string_view text) {
  std::string slug;
  for (const char c : lower(text)) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      slug += c;
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug;
}

std::string cluster_slug(const Design& design) {
  const std::string slug = slug_of(design.name);
  return slug.empty() ? "cluster" : slug;
}

std::string name_pattern_key(const Device& device) {
  if (!device.rack) return "";
  return device.role == Role::node ? "names.node"
         : is_switch(device.role)  ? "names.switch"
                                   : "names.other";
}

HostPort host_port_of(const Design& design, const LinkEnd& end) {
  return {end.cage, end.port * design.cage_of(end).adapters / end.split};
}

const std::string& rdma_name(const Design& design, const LinkEnd& end) {
  if (const Observed* seen = design.observed_port(end)) return seen->name;
  return identity_of(design.model_of(end.device), host_port_of(design, end)).rdma;
}

std::string rack_text(const Design& design, const Device& device) {
  if (device.rack) return design.racks[device.rack].name;
  return design.catalog.models[device.model].customers ? "the customer's own" : "an unknown rack";
}

std::string in_rack_text(const Design& design, const Device& device) {
  if (device.u > 0) return fmt::format("U{}", device.u);
  const DeviceModel& model = design.catalog.models[device.model];
  return model.height_u == 0 && !model.unknown ? "upright" : "at an unknown height";
}

std::string gpus_text(const Design& design, Count gpus) {
  const bool assumed = std::ranges::any_of(design.groups, [&](const NodeGroup& group) {
    return design.catalog.models[group.platform].unknown;
  });
  return count_text(gpus, assumed ? "assumed GPU" : "GPU");
}

std::string platforms_text(const Design& design) {
  std::vector<std::string> names;
  for (const NodeGroup& group : design.groups) {
    const std::string& name = design.catalog.entry_of(group.platform).name;
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return list_text(names);
}

std::string protocols_text(const Design& design, Fabric fabric) {
  std::vector<std::string> names;
  for (const Protocol protocol : {Protocol::infiniband, Protocol::ethernet}) {
    if (design.speaks(fabric, protocol)) names.emplace_back(title_of(protocol));
  }
  if (names.empty()) return design.imported.sources.empty() ? "none" : "unknown";
  return list_text(names);
}

}  // namespace railwright
