// Rule: each port exists, and runs a mode that its cage has.

#include <algorithm>
#include <tuple>

#include "evaluate/design_rules/findings.hpp"

namespace railwright {
namespace {

struct CageUse {
  LinkId first;
  std::uint16_t gbps = 0;  ///< Of that link.
  std::uint8_t split = 0;
  std::uint8_t ports = 0;  ///< A bit for each port in use.
};

/// A type of cage with a split, a speed and a network.
using CageMode = std::tuple<CageTypeId, int, int, NetworkId>;

/// Returns whether the cage has just that mode, and speaks the protocol in it.
bool check_mode(Findings& findings, LinkId id, const LinkEnd& end) {
  const Design& design = findings.design;
  const Link& link = design.links[id];
  const CageType& type = design.catalog.type_of(design.cage_of(end));
  const Protocol protocol = design.protocol_of(link);
  const Mode* mode = type.mode(end.split, link.gbps);
  // A link that was found may have trained to less than its cage's speed.
  const bool found = design.was_found(link);
  for (const Mode& faster : type.modes) {
    if (found && mode == nullptr && std::cmp_equal(faster.ports, end.split) &&
        std::cmp_greater(faster.gbps, link.gbps))
      mode = &faster;
  }
  if (!type.protocols.has(protocol) || (mode != nullptr && !mode->protocols.has(protocol))) {
    findings.error(
        Code::protocol_mismatch, findings.at(id),
        Message("{port} does not speak {protocol}{}", end_name(design, end), title_of(protocol),
                type.protocols.has(protocol)
                    ? Message(" as {ports} x {gbps}G", end.split, link.gbps)
                    : ""),
        "Use an adapter or switch that speaks the fabric's protocol.");
  }
  if (mode == nullptr) {
    findings.error(Code::port_conflict, findings.at(id),
                   Message("the cage of {port} cannot run as {ports} x {gbps}G",
                           end_name(design, end), end.split, link.gbps),
                   "Use a speed and a split that the cage has; 'railwright catalog' lists them.");
  }
  return type.protocols.has(protocol) && type.runs(end.split, link.gbps, protocol);
}

/// `sound` is the last mode that passed at this end of a link. Neighbouring links are mostly alike.
void check_end(Findings& findings, std::vector<CageUse>& uses, LinkId id, const LinkEnd& end,
               CageMode& sound) {
  const Design& design = findings.design;
  const Link& link = design.links[id];
  const CageMode mode(findings.cages.cage_of(end).type, end.split, link.gbps, link.network);
  if (mode != sound && check_mode(findings, id, end)) sound = mode;
  CageUse& use = uses[findings.cages(end)];
  if (!use.first) use = {id, link.gbps, end.split};
  if ((use.gbps != link.gbps && !design.was_found(link)) || use.split != end.split) {
    findings.error(Code::port_conflict, findings.at(id),
                   Message("{link} shares a cage with {other_link}, which runs it in another mode",
                           link_name(design, id), link_name(design, use.first)),
                   "Move one link to a free cage.");
  }
  use.ports = static_cast<std::uint8_t>(use.ports | (1 << end.port));
}

/// Some splits work only in the first cage of a pair, and disable the second.
void check_neighbours(Findings& findings, const std::vector<CageUse>& uses, DeviceId id) {
  const Design& design = findings.design;
  for (const Bank& bank : design.model_of(id).banks) {
    const CageType& type = design.catalog.cage_types[bank.type];
    if (std::ranges::none_of(type.modes, &Mode::blocks_next)) continue;
    for (int i = 0; i < bank.cages; ++i) {
      const LinkEnd cage{id, static_cast<std::uint16_t>(bank.first + i)};
      const CageUse& use = uses[findings.cages(cage)];
      const Mode* mode = type.mode(use.split, use.gbps);
      if (mode == nullptr || !mode->blocks_next ||
          (i % 2 == 0 && i + 1 < bank.cages && !uses[findings.cages(cage) + 1].first))
        continue;
      findings.error(Code::port_conflict, findings.at(use.first),
                     Message("cage {cage} of {device} is split {ports} ways, which needs an odd "
                             "cage with the next one empty",
                             design.cage_of(cage).name, findings.name(id), mode->ports),
                     "Move the links, or those in the next cage.");
    }
  }
}

/// Where storage shares a network, nodes and servers reach it by their other ports. A node's
/// compute ports are judged by its rails.
bool needs_a_link(const Design& design, Role role, Use use) {
  if (!is_data_port(use) || design.network_of(fabric_for(use)) == nullptr) return false;
  if (use == Use::compute) return role != Role::node;
  return use == Use::inband || design.carrier_of(Fabric::storage) == Fabric::storage ||
         (role != Role::node && role != Role::server);
}

void check_all_cabled(Findings& findings, const std::vector<CageUse>& uses, DeviceId id) {
  const Design& design = findings.design;
  const std::vector<Cage>& cages = design.model_of(id).cages;
  const std::uint32_t first = findings.cages(Plug{id, 0});
  const bool found = design.devices[id].found;
  for (std::size_t i = 0; i < cages.size() && !found; ++i) {
    if (uses[first + i].ports != 0) continue;
    if (cages[i].use == Use::oob && design.network_of(Fabric::oob) != nullptr) {
      findings.error(Code::management_uncabled, findings.at(id),
                     Message("the management port {port} of {device} has no link", cages[i].name,
                             findings.name(id)),
                     "Link it to a free port of an out-of-band leaf.");
    } else if (needs_a_link(design, design.devices[id].role, cages[i].use)) {
      findings.error(Code::port_uncabled, findings.at(id),
                     Message("{port} of {device} has no link", cages[i].name, findings.name(id)),
                     "Link it to a free port of a leaf.");
    }
  }
  if (design.devices[id].role != Role::node) return;
  const int planes = design.group_of(id).planes;
  for (const HostPort port : design.group_of(id).rails) {
    const int all_planes = ((1 << planes) - 1) << (port.adapter * planes);
    if ((uses[first + port.cage].ports & all_planes) == all_planes) continue;
    findings.wiring_fault(found, Code::port_uncabled, findings.at(id),
                          Message("the compute port {port} of {device} has no link{}",
                                  host_port_name(cages[port.cage], port.adapter), findings.name(id),
                                  planes > 1 ? " to one plane" : ""),
                          "Link it to its rail's leaf.");
  }
}

}  // namespace

void check_ports(Findings& findings) {
  const Design& design = findings.design;
  std::vector uses = filled_rows<CageUse>(findings.cages.size());
  CageMode at_a;
  CageMode at_z;
  for (const LinkId id : design.links.ids()) {
    check_end(findings, uses, id, design.links[id].a, at_a);
    check_end(findings, uses, id, design.links[id].z, at_z);
  }
  for (const DeviceId id : design.devices.ids()) {
    check_neighbours(findings, uses, id);
    check_all_cabled(findings, uses, id);
  }
}

}  // namespace railwright
