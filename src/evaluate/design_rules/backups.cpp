// Good practice: what backs another up stands in another rack, and a hall can lose a CDU.

#include <algorithm>
#include <map>
#include <set>

#include "evaluate/design_rules/findings.hpp"
#include "model/figures/heat.hpp"
#include "model/network_index.hpp"
#include "model/slots.hpp"

namespace railwright {
namespace {

/// Some devices, as far as it matters whether they share a rack.
struct Company {
  DeviceId first;
  DeviceId second;  ///< Unset while there is only one.
  bool apart = false;

  void add(const Design& design, DeviceId id) {
    if (!first) first = id;
    if (id == first) return;
    if (!second) second = id;
    apart =
        apart || !design.devices[id].rack || design.devices[id].rack != design.devices[first].rack;
  }
};

class BackupChecker {
 public:
  explicit BackupChecker(Findings& findings) : findings_(findings), design_(findings.design) {}

  /// The spines over the same leaves, and the switches of each higher tier of a network.
  void check_upper_tiers() {
    const NetworkIndex index(design_);
    for (const Link& link : design_.links) {
      if (design_.joins_a_pair(link))
        report("the two switches of a pair,", pair_of(link.a.device, link.z.device));
    }
    std::map<std::pair<int, std::size_t>, Company> tiers;
    for (const DeviceId id : design_.devices.ids()) {
      const Device& device = design_.devices[id];
      if (device.tier < 2) continue;
      tiers[{device.tier,
             device.tier == 2 ? index.siblings_of(id).index() : device.network.index()}]
          .add(design_, id);
    }
    for (const auto& [tier, company] : tiers)
      report(tier.first == 2 ? "all the spines over some leaves, among them"
                             : "all the cores of a network, among them",
             company);
    PerRow<Device, Company> above(design_.devices);
    for (const Link& link : design_.links) {
      if (link.kind == LinkKind::uplink && design_.devices[link.a.device].tier == 1)
        above[link.a.device].add(design_, link.z.device);
    }
    for (const DeviceId id : design_.devices.ids()) {
      const Company& own = above[id];
      if (own.second && design_.devices[own.first].rack != design_.devices[id].rack &&
          tiers[{2, index.siblings_of(own.first).index()}].apart)
        report("all the spines of a leaf,", own);
    }
  }

  /// A host's leaves for storage and for in-band, and the leaves of its first rail on each plane.
  void check_leaves() {
    PerRow<Device, std::array<Company, 3>> leaves(design_.devices);
    for (const Link& link : design_.links) {
      if (link.kind != LinkKind::access || link.fabric == Fabric::oob ||
          (link.fabric == Fabric::compute && link.rail != 0) ||
          design_.devices[link.a.device].role == Role::ufm)
        continue;
      leaves[link.a.device].at(index_of(link.fabric)).add(design_, link.z.device);
    }
    for (const DeviceId id : design_.devices.ids()) {
      const Device& host = design_.devices[id];
      for (const Company& company : leaves[id]) {
        // A host is lost with its own rack, wherever its leaves are.
        if (!company.second || design_.devices[company.first].rack == host.rack) continue;
        report(design_.model_of(id).customers ? "the leaves to the customer's network, among them"
                                              : "all of a host's leaves on one fabric, among them",
               company);
      }
    }
  }

  void check_servers() {
    Company nodes;
    for (const DeviceId id : design_.devices.ids()) {
      if (design_.devices[id].role == Role::node) nodes.add(design_, id);
    }
    for (const SubnetManager& manager : design_.managers) {
      // With the only rack of nodes goes all that there was to manage.
      if (design_.devices[manager.primary].role == Role::node && !nodes.apart) continue;
      report("both managers of a subnet,", pair_of(manager.primary, manager.standby));
    }
    // Where the number of head nodes is not known, all servers count.
    const std::vector<DeviceId> heads = head_nodes(design_);
    Company servers;
    for (const DeviceId id : design_.devices.ids()) {
      if (design_.devices[id].role == Role::server &&
          (heads.empty() || std::ranges::count(heads, id) > 0))
        servers.add(design_, id);
    }
    report(
        heads.empty() ? "all the management servers, among them" : "all the head nodes, among them",
        servers);
  }

 private:
  [[nodiscard]] Company pair_of(DeviceId a, DeviceId b) const {
    Company pair;
    for (const DeviceId id : {a, b}) pair.add(design_, id);
    return pair;
  }

  void report(const char* what, const Company& company) {
    if (!company.second || company.apart ||
        !reported_.insert(std::minmax(company.first, company.second)).second)
      return;
    findings_.report(
        Severity::warning,
        {Code::backups_together,
         Message("{rack} holds {} {first} and {second}",
                 design_.racks[design_.devices[company.first].rack].name, what,
                 findings_.name(company.first), findings_.name(company.second)),
         "They would be lost together. Move some to another rack, which may mean adding one.",
         {},
         findings_.at(company.second)});
  }

  Findings& findings_;
  const Design& design_;
  std::set<std::pair<DeviceId, DeviceId>> reported_;
};

/// What a hall's CDUs can take, and what its racks ask of them.
struct HallCooling {
  Count cdus = 0;
  DeviceId largest;
  Milliwatts capacity = 0;
  Count places = 0;
  Milliwatts heat = 0;
  Count racks = 0;
};

void check_cdu_loads(Findings& findings, const PerRow<Rack, Heat>& heats) {
  const Design& design = findings.design;
  std::map<DeviceId, HallCooling> loads;
  for (const RackId id : design.racks.ids()) {
    const Rack& rack = design.racks[id];
    if (!rack.cdu || !design.devices[rack.cdu].rack) continue;
    HallCooling& load = loads[rack.cdu];
    load.heat += heats[id].to_liquid;
    const CduFacts& cdu = design.model_of(rack.cdu).cdu;
    const bool is_over = ++load.racks > cdu.racks || load.heat > cdu.capacity;
    if (!is_over && design.hall_index(rack.cdu) == rack.tile.hall) continue;
    findings.report(
        Severity::warning,
        {Code::cooling_mismatch,
         Message("{rack} is cooled by {cdu}, which {}", rack.name, findings.name(rack.cdu),
                 is_over ? "is full without it" : "stands in another hall"),
         "Name a CDU of its own hall that has room, in the column cdu.",
         {},
         findings.at(id)});
  }
}

void check_spare_cdus(Findings& findings) {
  const Design& design = findings.design;
  std::map<int, HallCooling> halls;
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role != Role::cdu || !design.devices[id].rack) continue;
    HallCooling& hall = halls[design.racks[design.devices[id].rack].tile.hall];
    const CduFacts& cdu = design.model_of(id).cdu;
    ++hall.cdus;
    hall.capacity += cdu.capacity;
    hall.places += cdu.racks;
    if (!hall.largest || cdu.capacity > design.model_of(hall.largest).cdu.capacity)
      hall.largest = id;
  }
  if (halls.empty()) return;
  const PerRow<Rack, Heat> heats = heat_by_rack(design);
  check_cdu_loads(findings, heats);
  for (const RackId id : design.racks.ids()) {
    const auto hall = halls.find(design.racks[id].tile.hall);
    if (!design.racks[id].cdu || hall == halls.end()) continue;
    hall->second.heat += heats[id].to_liquid;
    ++hall->second.racks;
  }
  for (const auto& [index, hall] : halls) {
    const CduFacts& lost = design.model_of(hall.largest).cdu;
    if (hall.capacity - lost.capacity >= hall.heat && hall.places - lost.racks >= hall.racks)
      continue;
    findings.report(Severity::warning,
                    {Code::no_spare_cdu,
                     Message("hall {hall} has {cdus} for {racks} and {heat_kw}, and none to spare",
                             index + 1, as_count(hall.cdus, "CDU"),
                             as_count(hall.racks, "liquid-cooled rack"), as_kilowatts(hall.heat)),
                     "Add one, so that no rack stops when a CDU does: site.spare_cdus.",
                     {},
                     findings.at(hall.largest)});
  }
}

}  // namespace

void check_backups(Findings& findings) {
  BackupChecker checker(findings);
  checker.check_upper_tiers();
  checker.check_leaves();
  checker.check_servers();
  check_spare_cdus(findings);
}

}  // namespace railwright
