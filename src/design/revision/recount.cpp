// Rates the cluster before and after, and applies the difference.

#include "design/revision/recount.hpp"

#include <unordered_set>

#include <fmt/format.h>

#include "design/power/power.hpp"
#include "design/spec/settings.hpp"
#include "model/figures/bill.hpp"
#include "model/names.hpp"
#include "support/quantity.hpp"

namespace railwright {
namespace {

void rate_again(const Design& before, Design& changed, Diagnostics& diagnostics) {
  const auto given = before.rationale.given.find("site.typical_load");

  const double load =
      given == before.rationale.given.end()
          ? default_number("site.typical_load") / 100
          : parse_quantity(given->second.value, {Unit::percent, 0, 100}, given->first, {}) / 100;
  Design by_catalog = before;
  Diagnostics known_already;
  add_power(by_catalog, load, known_already);
  add_power(changed, load, diagnostics);
  for (const DeviceId id : before.devices.ids()) {
    Device& device = changed.devices[id];
    const Milliwatts more = before.devices[id].max_power - by_catalog.devices[id].max_power;
    device.max_power += more;
    device.typical_power += before.devices[id].typical_power - by_catalog.devices[id].typical_power;
    if (device.rack) changed.racks[device.rack].load += more;
  }
  for (const RackId id : before.racks.ids())
    changed.racks[id].weight += before.racks[id].weight - by_catalog.racks[id].weight;
}

/// The rows that have no name of their own give way to those that do.
template <typename Row, typename NameOf>
void keep_apart(const Table<Row>& table, std::vector<std::string>& own, const NameOf& name_of_row) {
  own.resize(table.size());
  std::unordered_set<std::string> taken;
  for (const std::string& name : own) taken.insert(lower(name));
  for (const Id<Row> id : table.ids()) {
    if (!own[id.index()].empty()) continue;
    const std::string usual = name_of_row(id);
    for (int copy = 1; !taken.insert(lower(name_of_row(id))).second;)
      own[id.index()] = fmt::format("{}-{}", usual, ++copy);
  }
}

}  // namespace

std::vector<BomLine> lines_with_given_spares(const Design& design) {
  std::vector<BomLine> lines = design.bom;
  std::erase_if(lines, [&](const BomLine& line) {
    return line.spare ==
           design.requirements.spares_for(design.catalog.parts[line.part].category, line.installed);
  });
  return lines;
}

void recount_after_change(const Design& before, Design& changed, Diagnostics& diagnostics) {
  rate_again(before, changed, diagnostics);
  changed.bom = lines_with_given_spares(changed);
  recount_bill(changed);
  keep_labels_apart(changed);
  changed.origin.edited = true;
}

void keep_labels_apart(Design& design) {
  Origin& origin = design.origin;
  keep_apart(design.links, origin.link_names, [&](LinkId id) { return link_name(design, id); });
  keep_apart(design.cables, origin.cable_labels,
             [&](CableId id) { return cable_label(design, id); });
}

}  // namespace railwright
