// Counts racks, devices, media and items into the bill's lines and terms.

#include "model/figures/bill.hpp"

#include <algorithm>
#include <tuple>

#include "model/loss.hpp"
#include "support/parallel.hpp"

namespace railwright {

namespace {

/// The terms of each part, in the order in which they were first counted.
class TermCounter {
 public:
  explicit TermCounter(const Catalog& catalog) : terms_(catalog.parts) {}

  void add(PartId part, const Purpose& purpose, Count count = 1) {
    std::vector<Term>& terms = terms_[part];
    const auto same = std::ranges::find(terms, purpose, &Term::purpose);
    (same != terms.end() ? *same : terms.emplace_back(Term{purpose})).count += count;
  }

  [[nodiscard]] BomLine line(PartId part) const {
    BomLine line{.part = part, .terms = terms_[part]};
    std::ranges::stable_sort(line.terms, {}, [](const Term& term) { return term.purpose.fabric; });
    for (const Term& term : line.terms) line.installed += term.count;
    return line;
  }

 private:
  PerRow<Part, std::vector<Term>> terms_;
};

void count_racks_and_devices(const Design& design, TermCounter& terms) {
  PerRow<Rack, RackUse> uses(design.racks, RackUse::service);
  for (const RackId id : design.racks.ids()) {
    if (!design.catalog.racks[design.racks[id].model].contents.empty()) uses[id] = RackUse::cooling;
  }
  for (const Device& device : design.devices) {
    if (device.role == Role::node && device.rack) uses[device.rack] = RackUse::compute;
  }
  for (const RackId id : design.racks.ids()) {
    if (const RackModel& model = design.catalog.racks[design.racks[id].model]; !model.customers)
      terms.add(model.part, {.kind = TermKind::racks, .rack_use = uses[id]});
  }
  for (const Device& device : design.devices) {
    if (!device.part || device.included_in) continue;
    if (device.role == Role::pdu && device.rack) {
      terms.add(device.part, {.kind = TermKind::pdus, .rack_use = uses[device.rack]});
    } else if (design.catalog.models[device.model].shuffle) {
      terms.add(device.part, {TermKind::shuffles, Fabric::compute});
    } else {
      terms.add(device.part, {TermKind::devices, device.fabric, device.role});
    }
  }
}

TermKind term_kind_of(const Design& design, const Cable& cable) {
  const CableType& type = design.type_of(cable);
  if (type.trunk) return TermKind::trunks;
  if (links_per_fibre(design, design.links[cable.first_link]) > 1) return TermKind::shared_fibres;
  if (design.devices[design.legs_of(cable).front().device].role == Role::panel)
    return TermKind::patch_cables;
  if (type.links == 1) return TermKind::cables;
  return type.links == 2 ? TermKind::twin_cables : TermKind::splitters;
}

void count_modules(const Design& design, TermCounter& terms) {
  each_module(design, [&](const Link& /*link*/, const LinkEnd& end, const Purpose& purpose) {
    terms.add(end.module, purpose);
  });
}

void count_cables(const Design& design, TermCounter& terms) {
  for (const Cable& cable : design.cables) terms.add(cable.part, purpose_of(design, cable));
}

void count_items(const Design& design, TermCounter& terms) {
  for (const Item& item : design.items) {
    const Part& part = design.catalog.parts[item.part];
    Purpose purpose{TermKind::adapters, item.fabric};
    if (part.category == Category::licence) {
      purpose.kind = TermKind::licences;
      purpose.licensed = design.catalog.licences[design.catalog.row_of<Licence>(part.entry)].per;
    } else if (part.category == Category::cord) {
      purpose = {.kind = TermKind::cords,
                 .role = item.device ? design.devices[item.device].role : Role::equipment};
    }
    terms.add(item.part, purpose, item.count);
  }
}

/// `given` holds the spares of the parts that have a line already.
std::vector<BomLine> bill_with(const Design& design, const std::map<PartId, Count>& given) {
  const Catalog& catalog = design.catalog;
  TermCounter terms(catalog);
  count_racks_and_devices(design, terms);
  // No part is both a module and a cable, so these write different rows.
  side_by_side(
      design.links.size(), [&] { count_modules(design, terms); },
      [&] { count_cables(design, terms); });
  count_items(design, terms);
  std::vector<BomLine> bill;
  for (const PartId part : catalog.parts.ids()) {
    BomLine line = terms.line(part);
    const double percent = design.requirements.spares_of(catalog.parts[part].category);
    const Count by_rule =
        design.requirements.spares_for(catalog.parts[part].category, line.installed);
    line.spare = given.contains(part) ? given.at(part) : by_rule;
    line.quantity = line.installed + line.spare;
    if (line.spare > 0)
      line.terms.push_back({{line.spare == by_rule ? TermKind::spares : TermKind::given_spares},
                            line.spare,
                            percent});
    if (line.quantity > 0) bill.push_back(std::move(line));
  }
  std::ranges::sort(bill, {}, [&](const BomLine& line) {
    const Part& part = catalog.parts[line.part];
    return std::tuple(part.category, catalog.entries[part.entry].id, part.length, line.part);
  });
  return bill;
}

}  // namespace

LinkClass link_class(const Design& design, const Link& link) {
  const Device& lower = design.devices[link.a.device];
  if (design.is_side_uplink(link)) return LinkClass::side_uplink;
  if (link.kind == LinkKind::peer) return LinkClass::peer;
  if (link.kind == LinkKind::uplink)
    return lower.tier == 1 ? LinkClass::leaf_spine : LinkClass::spine_core;
  if (design.cage_of(link.a).use == Use::oob) return LinkClass::management;
  switch (lower.role) {
    case Role::node:
      return LinkClass::node;
    case Role::ufm:
      return LinkClass::ufm;
    case Role::server:
      return LinkClass::server;
    case Role::storage:
      return LinkClass::array;
    case Role::edge:
      return LinkClass::edge;
    case Role::nfs:
      return LinkClass::home_nfs;
    default:
      return LinkClass::equipment;
  }
}

Purpose purpose_of(const Design& design, const Cable& cable) {
  const Link& link = design.links[cable.first_link];
  return {.kind = term_kind_of(design, cable),
          .fabric = link.fabric,
          .link_class = link_class(design, link)};
}

std::vector<BomLine> count_bill(const Design& design) {
  return bill_with(design, {});
}

void recount_bill(Design& design) {
  std::map<PartId, Count> spares;
  for (const BomLine& line : design.bom) spares[line.part] = std::max<Count>(line.spare, 0);
  design.bom = bill_with(design, spares);
}

}  // namespace railwright
