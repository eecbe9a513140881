// Rule: the bill agrees with the tables.

#include <algorithm>
#include <cstdlib>
#include <map>

#include "evaluate/design_rules/findings.hpp"
#include "model/figures/summary.hpp"

namespace railwright {
namespace {

PerRow<Part, Count> count_parts(const Findings& findings) {
  const Design& design = findings.design;
  PerRow<Part, Count> counts(design.catalog.parts);
  for (const Rack& rack : design.racks) {
    const RackModel& model = design.catalog.racks[rack.model];
    counts[model.part] += model.customers ? 0 : 1;
  }
  for (const Device& device : design.devices) {
    if (device.part && !device.included_in) ++counts[device.part];
  }
  for (const PartId module : modules_by_cage(design, findings.cages)) {
    if (module) ++counts[module];
  }
  for (const Cable& cable : design.cables) ++counts[cable.part];
  for (const Item& item : design.items) counts[item.part] += item.count;
  return counts;
}

/// Each node has the cards that its slots need, and nothing is bought that is built in.
void check_adapters(Findings& findings) {
  const Design& design = findings.design;
  const Catalog& catalog = design.catalog;
  PerRow<Device, std::vector<const Item*>> bought(design.devices);
  for (const Item& item : design.items) {
    if (catalog.parts[item.part].category != Category::adapter) continue;
    if (item.device) bought[item.device].push_back(&item);
    if (item.device) continue;
    findings.error(Code::tables_disagree, findings.design.origin.row("items.csv"),
                   Message("{part} is bought for no device", findings.number(item.part)),
                   "Name the device that it goes into.");
  }
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].found) continue;
    std::map<PartId, Count> surplus;
    for (const Item* item : bought[id]) surplus[item->part] += item->count;
    for (const FittedCards& cards : design.model_of(id).platform.cards)
      surplus[catalog.adapters[cards.adapter].part] -= cards.count;
    for (const auto& [part, count] : surplus) {
      if (count == 0) continue;
      findings.error(Code::tables_disagree, findings.at(id),
                     Message("items.csv has {difference} {} of {part} than {device} has slots for",
                             std::abs(count), count > 0 ? "more" : "fewer", findings.number(part),
                             findings.name(id)),
                     "List the adapters that spec.yaml names, and none that is built in.");
    }
  }
}

void check_cords_bought(Findings& findings) {
  const Design& design = findings.design;
  PerRow<Device, Count> unbought(design.devices);
  for (const Cord& cord : design.cords)
    unbought[cord.device] += design.model_of(cord.device).supplies.cords_included ? 0 : 1;
  for (const Item& item : design.items) {
    if (item.device && design.catalog.parts[item.part].category == Category::cord)
      unbought[item.device] -= item.count;
  }
  for (const DeviceId id : design.devices.ids()) {
    if (unbought[id] <= 0) continue;
    findings.error(Code::tables_disagree, findings.at(id),
                   Message("items.csv lacks {cords} of {device}", as_count(unbought[id], "cord"),
                           findings.name(id)),
                   "List a cord for each supply.");
  }
}

/// The licences that the spec and the appliances call for are bought, and the nodes are all there.
void check_scope(Findings& findings) {
  const Design& design = findings.design;
  const Catalog& catalog = design.catalog;
  const Summary summary = summarise(design);
  const Count nodes = summary.nodes;
  std::map<PartId, Count> wanted;
  for (const Id<Licence> id : design.requirements.licences) {
    const Licence& licence = catalog.licences[id];
    wanted[licence.part] = licence.per == LicenceUnit::gpu ? summary.gpus
                           : licence.per == LicenceUnit::node
                               ? nodes
                               : std::ranges::count_if(design.devices, [](const Device& d) {
                                   return is_switch(d.role) && d.fabric == Fabric::compute;
                                 });
  }
  for (const Device& device : design.devices) {
    const EntryId licence =
        device.role == Role::ufm
            ? catalog.find(catalog.models[device.model].licence, {Section::licences})
            : EntryId();
    if (licence) wanted.try_emplace(catalog.licences[catalog.row_of<Licence>(licence)].part, 1);
  }
  for (const Item& item : design.items) wanted[item.part] -= item.count;
  for (const auto& [part, missing] : wanted) {
    if (missing <= 0) continue;
    findings.error(Code::tables_disagree, findings.design.origin.row("items.csv"),
                   Message("too few of {part} are bought", findings.number(part)),
                   "Restore the licence, or remove it from management.licences.");
  }
  for (const GroupId id : design.groups.ids()) {
    const Count held = summary.groups[id.index()].nodes;
    const Count ordered = design.groups[id].ordered_nodes;
    if (ordered == 0 || held == ordered) continue;
    findings.report(Severity::warning,
                    {Code::tables_disagree,
                     Message("the tables hold {nodes} and the spec asks for {ordered_nodes}",
                             as_count(held, "node"), as_number(ordered)),
                     "Correct the size in spec.yaml.",
                     {},
                     findings.design.origin.row("devices.csv")});
  }
}

}  // namespace

void check_bill(Findings& findings) {
  const Design& design = findings.design;
  const PerRow<Part, Count> counts = count_parts(findings);
  PerRow<Part, bool> billed(design.catalog.parts);
  for (std::size_t row = 0; row < design.bom.size(); ++row) {
    const BomLine& line = design.bom[row];
    const auto wrong = [&](const Message& how) {
      findings.error(Code::bill_mismatch,
                     findings.design.origin.row("bom.csv", design.origin.bom_lines, row),
                     Message("{part}{}", findings.number(line.part), how),
                     "Make the bill agree with the tables.");
    };
    if (billed[line.part]) {
      wrong(" is on the bill twice");
    } else if (line.installed != counts[line.part]) {
      wrong(Message(": the bill installs {installed} and the tables hold {counted}",
                    as_number(line.installed), as_number(counts[line.part])));
    } else if (line.spare < 0) {
      wrong(": its spares are negative");
    } else if (line.quantity != line.installed + line.spare) {
      wrong(Message(
          ": {installed} installed and {spare} spare do not make the quantity of {quantity}",
          as_number(line.installed), as_number(line.spare), as_number(line.quantity)));
    }
    billed[line.part] = true;
  }
  for (const PartId part : design.catalog.parts.ids()) {
    if (counts[part] == 0 || billed[part]) continue;
    findings.error(Code::bill_mismatch, findings.design.origin.row("bom.csv"),
                   Message("the tables hold {installed} of {part}, which the bill lacks",
                           as_number(counts[part]), findings.number(part)),
                   "Make the bill agree with the tables.");
  }
  check_adapters(findings);
  check_cords_bought(findings);
  check_scope(findings);
}

}  // namespace railwright
