// Finds a thing in a design, and words the reasons for it.

#include "evaluate/explanation/explain.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "model/figures/bill.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

using Found = std::optional<Explanation>;

/// In any letter case, since an edited name may have capitals.
template <typename Row>
auto find_named(const Table<Row>& table, const std::string& name) {
  const std::string wanted = lower(name);
  return std::ranges::find_if(table, [&](const Row& row) {
    return row.name.size() == wanted.size() && lower(row.name) == wanted;
  });
}

std::string whereabouts(const Design& design, DeviceId id) {
  const Device& device = design.devices[id];
  if (!device.rack) return rack_text(design, device);
  return design.racks[device.rack].name + (device.u > 0 ? " " : ", ") +
         in_rack_text(design, device);
}

Found explain_part(const Design& design, const std::string& thing) {
  const Catalog& catalog = design.catalog;
  const PartId exact = catalog.find_part(thing);
  const EntryId entry = catalog.find(thing);
  if (!entry) return std::nullopt;
  const bool one_part = exact && lower(thing) != catalog.entries[entry].id;
  Explanation explanation{one_part ? catalog.parts[exact].number : catalog.entries[entry].id,
                          "part"};
  for (const BomLine& line : design.bom) {
    const Part& part = catalog.parts[line.part];
    if (one_part ? line.part != exact : part.entry != entry) continue;
    explanation.lines.push_back(fmt::format("{}: {}. Order {}.", part.number, part.description,
                                            number_text(line.quantity)));
    for (const Term& term : line.terms)
      explanation.lines.push_back(
          fmt::format("{:>9}  {}", number_text(term.count), term_text(line, term)));
  }
  for (const Fabric fabric : design.fabrics()) {
    const FabricRationale& chosen = design.rationale.of(fabric);
    const std::string& id = catalog.entries[entry].id;
    if (explanation.lines.empty() || (chosen.leaf != id && chosen.spine != id)) continue;
    explanation.lines.push_back(fmt::format("The {} fabric: {}", title_of(fabric),
                                            join(reason_texts(chosen.reasons), " ")));
  }
  if (!explanation.lines.empty() && catalog.entries[entry].section == Section::arrays)
    explanation.lines.push_back("The count follows from " + design.rationale.storage.why + ".");
  if (explanation.lines.empty()) {
    const bool built_in = catalog.entries[entry].section == Section::adapters &&
                          std::ranges::all_of(design.groups, [&](const NodeGroup& group) {
                            return design.platform_of(group).slots.empty();
                          });
    explanation.lines.push_back(
        fmt::format("{} is not on this bill{}.", explanation.thing,
                    built_in ? ": the platform's adapters are built in" : ""));
  }
  return explanation;
}

Found explain_device(const Design& design, const std::string& thing) {
  const auto device = find_named(design.devices, thing);
  if (device == design.devices.end()) return std::nullopt;
  const DeviceId id(static_cast<std::size_t>(device - design.devices.begin()));
  Explanation explanation{device->name, "device"};
  std::vector<std::string>& lines = explanation.lines;
  lines.push_back(fmt::format("{}: {}, {}; {}; up to {} W.", device->name, name_of(device->role),
                              design.catalog.entry_of(device->model).name, whereabouts(design, id),
                              decimal(to_watts(device->max_power), 0)));
  if (device->included_in)
    lines.push_back("It comes inside " + design.catalog.parts[device->included_in].number +
                    " and is not bought again.");
  if (device->role == Role::pdu)
    lines.push_back(
        fmt::format("It is on feed {}. Each feed gets the PDUs for its outlets, and for its load "
                    "with another feed lost.",
                    feed_name(device->feed)));
  if (device->role == Role::storage)
    lines.push_back("The count follows from " + design.rationale.storage.why + ".");
  for (const SubnetManager& manager : design.managers) {
    if (manager.primary != id && manager.standby != id) continue;
    lines.push_back(fmt::format("It runs the {} subnet manager of the {} fabric.",
                                manager.primary == id ? "primary" : "standby",
                                title_of(manager.fabric)));
  }
  if (is_switch(device->role))
    std::ranges::copy(reason_texts(design.rationale.of(device->fabric).reasons),
                      std::back_inserter(lines));
  std::map<std::string, Count> classes;
  for (const Link& link : design.links) {
    if (link.a.device == id && !is_switch(device->role)) {
      lines.push_back(fmt::format("  {:<10} {:>4}G {:<8} {}", port_name(design, link.a), link.gbps,
                                  name_of(link.fabric), end_name(design, link.z)));
    } else if (link.a.device == id || link.z.device == id) {
      ++classes[fmt::format("{} {} at {}G", title_of(link.fabric),
                            title_of(link_class(design, link)), link.gbps)];
    }
  }
  for (const auto& [what, count] : classes) lines.push_back(fmt::format("{:>9}  {}", count, what));
  return explanation;
}

Found explain_rack(const Design& design, const std::string& thing) {
  const auto rack = find_named(design.racks, thing);
  if (rack == design.racks.end()) return std::nullopt;
  Explanation explanation{rack->name, "rack"};
  explanation.lines.push_back(fmt::format("{}: at x {}, y {}; {} of {}; {} kg.", rack->name,
                                          metre_text(rack->x), metre_text(rack->y),
                                          kilowatt_text(rack->load), kilowatt_text(rack->limit),
                                          decimal(to_kilograms(rack->weight), 0)));
  std::vector<const Device*> devices;
  for (const Device& device : design.devices) {
    if (device.rack && &design.racks[device.rack] == &*rack) devices.push_back(&device);
  }
  std::ranges::stable_sort(devices, std::greater(), &Device::u);
  if (const auto node = std::ranges::find(devices, Role::node, &Device::role);
      node != devices.end()) {
    const Density& density = design.groups[(*node)->group].density;
    if (density.nodes > 0)
      explanation.lines.push_back(
          design.groups.size() == 1
              ? fmt::format("It takes {}, limited by {}.", count_text(density.nodes, "node"),
                            density.why)
              : fmt::format("A rack takes up to {} of the group {}, limited by {}.",
                            count_text(density.nodes, "node"), design.groups[(*node)->group].name,
                            density.why));
  }
  for (const Device* device : devices) {
    explanation.lines.push_back(fmt::format("{:>5}  {} ({})",
                                            device->u > 0 ? fmt::format("U{}", device->u) : "0U",
                                            device->name, design.catalog.id_of(device->model)));
  }
  return explanation;
}

/// The cable with this label, or that of the link or port with this name.
CableId find_cable(const Design& design, const std::string& thing) {
  const std::string wanted = lower(thing);
  for (std::size_t i = 0; i < design.origin.cable_labels.size(); ++i) {
    if (lower(design.origin.cable_labels[i]) == wanted) return CableId(i);
  }
  // A device's name may hold a dot, and a port's name may not.
  const std::string device = wanted.substr(0, std::min(wanted.find(':'), wanted.rfind('.')));
  const auto found = find_named(design.devices, device);
  for (const Segment& segment : design.segments) {
    if (lower(cable_label(design, segment.cable)) == wanted) return segment.cable;
  }
  for (const Link& link : design.links) {
    for (const LinkEnd* end : {&link.a, &link.z}) {
      if (found == design.devices.end() || &design.devices[end->device] != &*found) continue;
      if (device.size() < wanted.size() &&
          lower(port_name(design, *end)) == wanted.substr(device.size() + 1))
        return link.cable;
    }
  }
  return {};
}

Found explain_cable(const Design& design, const std::string& thing) {
  const CableId id = find_cable(design, thing);
  if (!id) return std::nullopt;
  const Cable& cable = design.cables[id];
  const Part& part = design.catalog.parts[cable.part];
  Explanation explanation{cable_label(design, id), "cable"};
  std::vector<std::string>& lines = explanation.lines;
  lines.push_back(fmt::format("{}: {} ({}).", explanation.thing, part.number, part.description));
  for (const LinkId link_id : design.links.ids()) {
    const Link& link = design.links[link_id];
    if (link.cable != id &&
        std::ranges::count(design.segments_of(link_id), id, &Segment::cable) == 0)
      continue;
    lines.push_back(fmt::format("It carries one of the {} {}, at {}G:", title_of(link.fabric),
                                title_of(link_class(design, link)), link.gbps));
    for (const LinkEnd* end : {&link.a, &link.z}) {
      lines.push_back(
          fmt::format("  {} ({}){}", end_name(design, *end), whereabouts(design, end->device),
                      end->module ? ", module " + design.catalog.parts[end->module].number : ""));
    }
  }
  for (const Segment& segment : design.segments_of(cable.first_link)) {
    const Cable& piece = design.cables[segment.cable];
    lines.push_back(fmt::format("  over {} ({})", cable_label(design, segment.cable),
                                design.catalog.parts[piece.part].number));
  }
  const bool fixed =
      design.requirements.cabling.host_length || design.requirements.cabling.uplink_length;
  lines.push_back(fmt::format(
      "Its route is {}, with slack. {} is the shortest length that can be ordered for {}.",
      metre_text(cable.routed), metre_text(part.length),
      fixed ? "the length that the spec fixes, or else for the route" : "it"));
  lines.push_back(why_this_medium(design, cable));
  return explanation;
}

Found explain_setting(const Design& design, const std::string& thing, const std::string& key_doc) {
  if (const std::optional<Fabric> fabric = parse_fabric(thing); fabric && fabric != Fabric::none) {
    Explanation explanation{name_of(*fabric), "fabric",
                            reason_texts(design.rationale.of(*fabric).reasons)};
    for (const StorageTier& tier : design.rationale.storage.tiers) {
      if (fabric == Fabric::storage)
        explanation.lines.push_back(fmt::format("The {} tier, from {}: {}.", tier.name,
                                                tier.provided_by,
                                                join(reason_texts(tier.reasons), "; ")));
    }
    return explanation;
  }
  if (key_doc.empty()) return std::nullopt;
  const auto assumed = std::ranges::find(design.rationale.assumptions, thing, &Assumption::path);
  return Explanation{
      thing,
      "assumption",
      {key_doc, assumed != design.rationale.assumptions.end()
                    ? fmt::format("It is {}: {}.", assumed->value, assumed->why)
                : design.rationale.given.contains(thing)
                    ? "The spec gives " + design.rationale.given.at(thing).value + "."
                    : "It is not set."}};
}

}  // namespace

std::string why_this_medium(const Design& design, const Cable& cable) {
  const Link& link = design.links[cable.first_link];
  const CableKind kind = design.type_of(cable).kind;
  const MediaPolicy policy = design.requirements.of(link.fabric).media;
  if (kind == CableKind::cat) return "Both ends are RJ45.";
  if (is_twinaxial(kind)) return "Copper fits both cages and reaches, and needs no modules.";
  const char* no_copper = policy == MediaPolicy::any ? "No copper fits both cages at this length."
                                                     : "The media policy leaves out copper.";
  if (kind == CableKind::aoc)
    return fmt::format("{} An optical cable with its own ends fits and reaches.", no_copper);
  if (kind == CableKind::mmf)
    return fmt::format("{} Multimode modules fit both cages and reach.", no_copper);
  return policy == MediaPolicy::single_mode ? "The media policy asks for single mode."
                                            : "Multimode does not fit these cages, or does not "
                                              "reach for this link or one that shares its modules.";
}

std::optional<Explanation> explain_code(const std::string& thing,
                                        const std::vector<Diagnostic>& diagnostics) {
  const std::optional<Code> code = code_named(thing);
  if (!code) return std::nullopt;
  const CodeInfo* info = &describe(*code);
  Explanation explanation{
      std::string(info->name), "diagnostic", {fmt::format("{}: {}", info->name, info->meaning)}};
  for (const Diagnostic& diagnostic : diagnostics) {
    if (describe(diagnostic.code).name != info->name) continue;
    explanation.lines.push_back(fmt::format(
        "Here{}: {}.",
        diagnostic.count > 1 ? fmt::format(", {} times", number_text(diagnostic.count)) : "",
        diagnostic.message));
    for (const std::string& example : diagnostic.examples)
      explanation.lines.push_back("Also: " + example + ".");
    explanation.lines.push_back("Fix: " + diagnostic.fix);
  }
  if (explanation.lines.size() == 1) explanation.lines.emplace_back("It is not raised here.");
  return explanation;
}

Explanation explain(const Design& design, const std::string& thing, const std::string& key_doc) {
  if (Found found = explain_code(thing, design.diagnostics)) return std::move(*found);
  for (const auto attempt : {explain_device, explain_rack, explain_cable}) {
    if (Found found = attempt(design, thing)) return std::move(*found);
  }
  if (Found found = explain_setting(design, thing, key_doc)) return std::move(*found);
  if (Found found = explain_part(design, thing)) return std::move(*found);
  std::vector<std::string> known;
  for (const CodeInfo& code : all_codes()) known.emplace_back(code.name);
  for (const BomLine& line : design.bom) known.push_back(design.catalog.parts[line.part].number);
  for (const Device& device : design.devices) known.push_back(device.name);
  for (const Rack& rack : design.racks) known.push_back(rack.name);
  refuse(Code::unknown_id,
         Message("{name} is no part, device, rack, cable, port, fabric, spec key or diagnostic "
                 "code of this design",
                 as_quoted(thing)),
         suggest(thing, known));
}

}  // namespace railwright
