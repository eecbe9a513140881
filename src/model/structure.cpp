// Proves that every ID of a model resolves, and that nothing is there twice.

#include "model/structure.hpp"

#include <set>
#include <tuple>
#include <unordered_set>

#include <fmt/format.h>

#include "model/cage_index.hpp"
#include "model/names.hpp"
#include "support/text.hpp"

namespace railwright {

namespace {

/// Finds the IDs that name nothing. It follows none of them, so it is safe on any tables.
class References {
 public:
  References(const Design& design, Diagnostics& sink) : design_(design), sink_(sink) {}

  bool resolve() {
    check_sets();
    for (const RackId id : design_.racks.ids()) check(id);
    for (const DeviceId id : design_.devices.ids()) check(id);
    if (!sound_) return false;
    for (const LinkId id : design_.links.ids()) check(id);
    for (const CableId id : design_.cables.ids()) check(id);
    check_lists();
    return sound_;
  }

 private:
  void require(bool holds, std::string_view owner, std::string_view what, const Location& where) {
    if (holds) return;
    sound_ = false;
    sink_.merge({Code::unknown_reference,
                 Message("{owner} has no {missing}", owner, what),
                 fmt::format("Give it a {} that the model holds.", what),
                 {},
                 where});
  }

  template <typename Row>
  static bool unset_or_in(const Table<Row>& table, Id<Row> id) {
    return !id || table.has(id);
  }

  [[nodiscard]] bool exists(const Plug& plug) const {
    return design_.devices.has(plug.device) &&
           plug.cage < design_.model_of(plug.device).cages.size();
  }

  [[nodiscard]] bool exists(const LinkEnd& end) const {
    const Table<Part>& parts = design_.catalog.parts;
    return exists(plug_of(end)) && end.port < end.split && end.split <= 8 &&
           (!end.module || (parts.has(end.module) && parts[end.module].module));
  }

  void check_sets() {
    const Location where = design_.origin.row("model.yaml");
    require(!design_.groups.empty(), "the model", "group of nodes", where);
    require(!design_.halls.empty(), "the model", "hall", where);
    for (const Network& network : design_.networks) {
      require(!network.fabrics.empty() && !network.carries(Fabric::none),
              "the network " + network.name, "purpose", where);
    }
    for (const NodeGroup& group : design_.groups) {
      const std::string owner = "the group " + group.name;
      const Table<DeviceModel>& models = design_.catalog.models;
      const bool known =
          models.has(group.platform) && models[group.platform].category == Category::node;
      require(known, owner, "platform", where);
      require(group.planes >= 1 && group.planes <= max_planes, owner, "count of planes", where);
      for (const HostPort port : group.rails) {
        require(!known || std::cmp_less(port.cage, models[group.platform].cages.size()), owner,
                "compute port", where);
      }
    }
  }

  void check(RackId id) {
    const Rack& rack = design_.racks[id];
    const Location where = design_.origin.at(id);
    require(design_.catalog.racks.has(rack.model), rack.name, "cabinet", where);
    require(rack.tile.hall >= 0 && std::cmp_less(rack.tile.hall, design_.halls.size()), rack.name,
            "known hall", where);
    require(unset_or_in(design_.devices, rack.cdu), rack.name, "CDU", where);
  }

  void check(DeviceId id) {
    const Device& device = design_.devices[id];
    const Catalog& catalog = design_.catalog;
    const auto need = [&](bool holds, std::string_view what) {
      if (!holds) require(false, device.name, what, design_.origin.at(id));
    };
    need(catalog.models.has(device.model), "model");
    need(unset_or_in(catalog.parts, device.part) && unset_or_in(catalog.parts, device.included_in),
         "part");
    need(unset_or_in(design_.racks, device.rack) && (device.rack || !device.included_in), "rack");
    need(unset_or_in(design_.units, device.unit), "unit");
    need(unset_or_in(design_.domains, device.domain), "scale-up domain");
    need(device.role != Role::pdu || (device.feed >= 0 && device.feed < 26), "feed");
    need(device.role != Role::node || (design_.groups.has(device.group) &&
                                       design_.groups[device.group].platform == device.model),
         "group of its platform");
    need(is_switch(device.role) ? device.tier >= 1 && device.tier <= max_tier &&
                                      (device.role == Role::leaf) == (device.tier == 1)
                                : device.tier == 0,
         "tier for its role");
    need(!is_switch(device.role) ||
             (design_.networks.has(device.network) && device.fabric != Fabric::none),
         "network");
  }

  void check(LinkId id) {
    const Link& link = design_.links[id];
    const auto need = [&](bool holds, std::string_view what) {
      if (!holds) require(false, "a link", what, design_.origin.at(id));
    };
    need(exists(link.a) && exists(link.z), "port at one end");
    need(design_.networks.has(link.network) && link.fabric != Fabric::none, "network");
    need(unset_or_in(design_.cables, link.cable), "cable");
    need(link.gbps > 0, "speed");
    if (!sound_) return;
    Link classified = link;
    classify(design_, classified);
    need(classified.kind == link.kind && classified.network == link.network &&
             classified.a.device == link.a.device,
         "kind and network of its ends");
  }

  void check(CableId id) {
    const Cable& cable = design_.cables[id];
    const Table<Part>& parts = design_.catalog.parts;
    const bool has_ends =
        exists(cable.head) && cable.legs > 0 &&
        std::size_t{cable.first_leg} + cable.legs <= design_.legs.size() &&
        std::ranges::all_of(design_.legs_of(cable), [&](const Plug& leg) { return exists(leg); });
    if (has_ends && parts.has(cable.part) && parts[cable.part].cable &&
        unset_or_in(design_.links, cable.first_link))
      return;
    require(false, "a cable", has_ends ? "part or link" : "cage at one end", design_.origin.at(id));
  }

  void check_lists() {
    const Table<Device>& devices = design_.devices;
    const Table<Part>& parts = design_.catalog.parts;
    for (const Segment& segment : design_.segments)
      require(design_.links.has(segment.link) && design_.cables.has(segment.cable), "a segment",
              "link or cable", {});
    for (const Cord& cord : design_.cords)
      require(
          devices.has(cord.device) && devices.has(cord.pdu) && devices[cord.pdu].role == Role::pdu,
          "a cord", "device or PDU", {});
    for (const Item& item : design_.items)
      require(parts.has(item.part) && unset_or_in(devices, item.device), "an item",
              "part or device", {});
    for (const SubnetManager& manager : design_.managers)
      require(devices.has(manager.primary) && devices.has(manager.standby), "a subnet manager",
              "device", {});
    for (const Observed& seen : design_.observed)
      require(devices.has(seen.device), "an observed port", "device", {});
    for (const BomLine& line : design_.bom)
      require(parts.has(line.part), "a line of the bill", "part", {});
  }

  const Design& design_;
  Diagnostics& sink_;
  bool sound_ = true;
};

/// A pack's reader finds these itself, as it looks names up.
template <typename Row>
void check_names(const Table<Row>& table, std::string_view kind, Diagnostics& diagnostics) {
  std::unordered_set<std::string> names;
  for (const Row& row : table) {
    if (names.insert(lower(row.name)).second) continue;
    diagnostics.merge({Code::duplicate_name,
                       Message("a second {kind} is named {name}", kind, as_quoted(row.name)),
                       "Give each its own name."});
  }
}

void check_managers_once(const Design& design, Diagnostics& diagnostics) {
  std::set<std::tuple<Fabric, int, int, std::string>> subnets;
  for (std::size_t row = 0; row < design.managers.size(); ++row) {
    const SubnetManager& manager = design.managers[row];
    if (subnets.emplace(manager.fabric, manager.plane, manager.rail, manager.group).second)
      continue;
    diagnostics.merge(
        {Code::duplicate_name,
         Message("a second row gives the manager of one {fabric} subnet", name_of(manager.fabric)),
         "Keep one row for each subnet.",
         {},
         design.origin.row("managers.csv", design.origin.manager_lines, row)});
  }
}

void check_ports_used_once(const Design& design, Diagnostics& diagnostics) {
  struct CageUse {
    std::uint8_t split = 0;
    std::uint8_t ports = 0;  ///< A bit for each port in use.
  };
  const CageIndex cages(design);
  std::vector<CageUse> uses(cages.size());
  for (const LinkId id : design.links.ids()) {
    for (const LinkEnd* end : {&design.links[id].a, &design.links[id].z}) {
      CageUse& use = uses[cages(*end)];
      if (use.split == 0) use.split = end->split;
      // A cage in two modes breaks a design rule, and its ports cannot be compared.
      if (use.split != end->split) continue;
      if (((use.ports >> end->port) & 1) != 0) {
        diagnostics.merge({Code::port_conflict,
                           Message("{port} is used by two links", end_name(design, *end)),
                           "Move one link to a free port.",
                           {},
                           design.origin.at(id)});
      }
      use.ports = static_cast<std::uint8_t>(use.ports | (1 << end->port));
    }
  }
}

void check_cables_match_links(const Design& design, Diagnostics& diagnostics) {
  PerRow<Cable, int> carried(design.cables);
  for (const Segment& segment : design.segments) ++carried[segment.cable];
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    if (link.cable.is_unknown()) continue;
    if (!link.cable) {
      diagnostics.merge({Code::missing_cable,
                         Message("{link} has no cable in the register", link_name(design, id)),
                         "Add its cable to cables.csv, and name it in links.csv.",
                         {},
                         design.origin.at(id)});
      continue;
    }
    // A chain of segments is followed by the design rule for channels.
    if (!design.segments_of(id).empty()) continue;
    ++carried[link.cable];
    const Cable& cable = design.cables[link.cable];
    const auto joins = [&](const LinkEnd& head, const LinkEnd& tail) {
      return plug_of(head) == cable.head &&
             std::ranges::count(design.legs_of(cable), plug_of(tail)) > 0;
    };
    if (joins(link.a, link.z) || joins(link.z, link.a)) continue;
    diagnostics.merge(
        {Code::tables_disagree,
         Message("the link joins {from} and {to}, but the register has its cable {cable} elsewhere",
                 end_name(design, link.a), end_name(design, link.z),
                 cable_label(design, link.cable)),
         "Make the ends in links.csv, cables.csv and segments.csv agree.",
         {},
         design.origin.at(id)});
  }
  for (const CableId id : design.cables.ids()) {
    const Cable& cable = design.cables[id];
    if (cable.first_link && std::cmp_greater_equal(carried[id], cable.legs)) continue;
    const bool has_label = cable.first_link || !design.origin.cable_labels.empty();
    diagnostics.merge({Code::tables_disagree,
                       Message("{cable}, or a leg of it, carries no link",
                               has_label ? cable_label(design, id) : "a cable"),
                       "Remove it from cables.csv, or add its link.",
                       {},
                       design.origin.at(id)});
  }
}

}  // namespace

bool check_structure(const Design& design, Diagnostics& diagnostics) {
  if (!References(design, diagnostics).resolve()) return false;
  check_names(design.groups, "group", diagnostics);
  check_names(design.networks, "network", diagnostics);
  if (design.origin.directory.empty()) {
    check_names(design.racks, "rack", diagnostics);
    check_names(design.devices, "device", diagnostics);
  }
  check_managers_once(design, diagnostics);
  check_ports_used_once(design, diagnostics);
  check_cables_match_links(design, diagnostics);
  const auto is_bought = [&](const Rack& rack) {
    return !design.catalog.racks[rack.model].customers;
  };
  if (design.bom.empty() && std::ranges::any_of(design.racks, is_bought)) {
    diagnostics.merge({Code::bill_mismatch,
                       "the bill has no lines",
                       "Restore its rows.",
                       {},
                       design.origin.row("bom.csv", {1})});
  }
  return true;
}

}  // namespace railwright
