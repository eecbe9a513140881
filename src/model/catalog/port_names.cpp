// Fills in the patterns of port names.

#include "model/catalog/port_names.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace railwright {
namespace {

std::optional<int> field_value(std::string_view field, int cage, int port, int split) {
  const int lane = port * lanes_in_a_cage / split;
  const int per_half = std::max(split / 2, 1);
  if (field == "cage") return cage;
  if (field == "cage0") return cage - 1;
  if (field == "port") return port + 1;
  if (field == "port0") return port;
  if (field == "lane") return lane + 1;
  if (field == "first_lane") return ((cage - 1) * lanes_in_a_cage) + lane;
  if (field == "half") return (port / per_half) + 1;
  if (field == "half_port") return (port % per_half) + 1;
  return std::nullopt;
}

std::string system_port_name(const System& system, int cage, int port, int split) {
  std::string_view pattern = split == 1   ? system.whole
                             : split == 4 ? system.split_four
                                          : system.split;
  std::string name;
  while (true) {
    const std::size_t open = pattern.find('{');
    const std::size_t close = pattern.find('}', open);
    if (close == std::string_view::npos) return name.append(pattern);
    const std::optional<int> value =
        field_value(pattern.substr(open + 1, close - open - 1), cage, port, split);
    name.append(pattern.substr(0, value ? open : close + 1));
    if (value) name += fmt::format_int(*value).c_str();
    pattern.remove_prefix(close + 1);
  }
}

}  // namespace

std::string port_name(const Catalog& catalog, const Cage& cage, SystemId system, int port,
                      int split) {
  if (system && cage.number > 0)
    return system_port_name(catalog.systems[system], cage.number, port, split);
  return split == 1 ? cage.name : cage.name + 'P' + static_cast<char>('1' + port);
}

std::string sonic_alias(const SonicPlatform& platform, int cage, int port, int split) {
  if (platform.alias == "Eth")
    return fmt::format("Eth{}/{}", cage, (port * lanes_in_a_cage / split) + 1);
  return fmt::format("etp{}{}", cage,
                     split > 1 ? std::string(1, static_cast<char>('a' + port)) : "");
}

bool names_ports_apart(const System& system) {
  for (const int split : {1, 2, 4, 8}) {
    std::set<std::string> names;
    for (int i = 0; i < 2 * split; ++i) {
      if (!names.insert(system_port_name(system, 1 + (i / split), i % split, split)).second)
        return false;
    }
  }
  return true;
}

std::string host_port_name(const Cage& cage, int adapter) {
  return cage.adapters == 1 ? cage.name : cage.name + 'P' + static_cast<char>('1' + adapter);
}

const PortIdentity& identity_of(const DeviceModel& model, HostPort port) {
  static const PortIdentity unknown;
  const auto found = model.port_map.find(host_port_name(model.cages[port.cage], port.adapter));
  return found != model.port_map.end() ? found->second : unknown;
}

std::vector<HostPort> host_ports(const DeviceModel& model, Use use) {
  std::vector<HostPort> ports;
  for (int cage = 0; cage < std::ssize(model.cages); ++cage) {
    if (model.cages[cage].use != use) continue;
    for (int adapter = 0; adapter < model.cages[cage].adapters; ++adapter)
      ports.push_back({cage, adapter});
  }
  if (use == Use::compute) {
    std::ranges::stable_sort(
        ports, {}, [&](HostPort port) { return identity_of(model, port).gpu.value_or(0); });
  }
  return ports;
}

}  // namespace railwright
