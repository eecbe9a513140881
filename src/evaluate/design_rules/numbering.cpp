// Rules for the numbers that other things are derived from: a node's unit, and the slots that give
// addresses.

#include "evaluate/design_rules/findings.hpp"
#include "model/slots.hpp"

namespace railwright {

namespace {

void check_slots(Findings& findings, Sequence sequence, const SlotTable& table) {
  const Design& design = findings.design;
  for (const DeviceId id : design.devices.ids()) {
    const int stated = design.devices[id].slots.at(slot_index(sequence));
    if (stated == no_index || table.first[id] == no_index || table.first[id] == stated) continue;
    findings.error(Code::tables_disagree, findings.at(id),
                   Message("{device} has the {column} {slot}, which another device takes, so both "
                           "would get one address",
                           findings.name(id), slot_columns.at(slot_index(sequence)), stated),
                   "Give it a free slot, or empty the cell to have the next.");
  }
}

void check_units(Findings& findings) {
  const Design& design = findings.design;
  for (const Link& link : design.links) {
    if (link.fabric != Fabric::compute || link.kind != LinkKind::access) continue;
    const UnitId own = design.devices[link.a.device].unit;
    const UnitId leafs = design.devices[link.z.device].unit;
    if (!own || !leafs || own == leafs) continue;
    findings.error(Code::tables_disagree, findings.at(link.a.device),
                   Message("{device} is in unit {unit}, and its leaf {leaf} in unit {leaf_unit}",
                           findings.name(link.a.device), design.units[own].number + 1,
                           findings.name(link.z.device), design.units[leafs].number + 1),
                   "Give a node and its compute leaves the same unit.");
  }
}

}  // namespace

void check_numbering(Findings& findings) {
  check_units(findings);
  const SlotTables tables = slots_of(findings.design);
  for (const Sequence sequence : all_sequences)
    check_slots(findings, sequence, tables.at(index_of(sequence)));
}

}  // namespace railwright
