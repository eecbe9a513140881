// Resolves the racks, feeds and cooling.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include <fmt/format.h>

#include "design/spec/values.hpp"
#include "model/catalog/ratings.hpp"

namespace railwright {
namespace {

/// A rack system's power shelves, as if they were the supplies of one device.
Supplies shelves_of(const Catalog& catalog, const RackModel& rack, Milliwatts circuit) {
  Supplies shelves;
  for (const RackModel::Contents& row : rack.contents) {
    const DeviceModel& model = catalog.models[catalog.model(row.model)];
    if (model.category != Category::pdu) continue;
    shelves.count += row.count;
    shelves.needed = static_cast<int>(ceil_div(rack.rating, std::min(model.pdu.capacity, circuit)));
  }
  return shelves;
}

/// Halls offer two feeds or three. The third is worth its PDUs if some node then keeps more of the
/// supplies that it needs when one is lost.
int usual_feeds(const Catalog& catalog, const Spec& spec, Milliwatts circuit) {
  const bool gains = std::ranges::any_of(spec.groups, [&](const GroupSpec& group) {
    const DeviceModel& node = catalog.models[group.platform];
    const Supplies supplies = node.platform.rack
                                  ? shelves_of(catalog, catalog.racks[node.platform.rack], circuit)
                                  : node.supplies;
    return !rides_through(supplies, 2) && ceil_div(supplies.count, 3) < ceil_div(supplies.count, 2);
  });
  return gains ? 3 : 2;
}

/// The usual PDU gives way to a vertical one that is made for the site's circuits.
void resolve_pdu(Values& values, SiteSpec& site) {
  const Catalog& catalog = values.catalog;
  const auto suits = [&](const DeviceModel& model) {
    return is_made_for(model.pdu, site.feed_volts, site.feed_phases, site.feed_amps);
  };
  const DeviceModel& usual = catalog.models[values.row<DeviceModel>("site.pdu")];
  if (site.second_edition && usual.pdu.output == Current::ac && !suits(usual)) {
    const auto other = std::ranges::find_if(catalog.models, [&](const DeviceModel& model) {
      return model.category == Category::pdu && model.height_u == 0 && model.pdu.amps &&
             suits(model);
    });
    if (other != catalog.models.end())
      values.amend("site.pdu", catalog.entries[other->entry].id, "made for the site's circuits");
  }
  site.pdu = values.row<DeviceModel>("site.pdu");
}

Milliwatts usual_rack_power(const Catalog& catalog, const Spec& spec, const GroupSpec& group) {
  const DeviceModel& node = catalog.models[group.platform];
  const PlatformFacts& facts = node.platform;
  if (facts.rack) return catalog.racks[facts.rack].rating;
  const int nodes =
      group.nodes_per_rack.value_or(facts.usual_per_rack.value_or(facts.max_per_rack.value_or(4)));
  const FabricSpec* fabric = spec.fabric_of(group);
  const bool with_leaf = fabric != nullptr && fabric->layout == Layout::top_of_rack;
  return (nodes * reserved_power(catalog, node)) +
         (with_leaf ? reserved_power(catalog, catalog.models[fabric->leaf]) : 0);
}

std::vector<const DeviceModel*> switches_of(const Catalog& catalog, const Spec& spec) {
  std::vector<const DeviceModel*> switches;
  for (const std::span<const FabricSpec> fabrics :
       {std::span<const FabricSpec>(spec.compute), std::span<const FabricSpec>(spec.fabrics)}) {
    for (const FabricSpec& fabric : fabrics) {
      if (fabric.present())
        switches.insert(switches.end(),
                        {&catalog.models[fabric.leaf], &catalog.models[fabric.spine]});
    }
  }
  return switches;
}

void resolve_cooling(Values& values, const Spec& spec, SiteSpec& site) {
  const Catalog& catalog = values.catalog;
  const std::vector<const DeviceModel*> switches = switches_of(catalog, spec);
  const bool liquid_nodes = std::ranges::any_of(
      spec.groups, [&](const GroupSpec& group) { return catalog.models[group.platform].liquid; });
  const auto liquid_switch = std::ranges::find_if(switches, &DeviceModel::liquid);
  const bool needed = liquid_nodes || liquid_switch != switches.end();
  site.liquid = values.assume("site.cooling", needed ? "liquid" : "air").text == "liquid";
  const YamlValue* halls = values.find("site.halls");
  const bool halls_may_differ = halls != nullptr && halls->is(YamlValue::Kind::list);
  if (!site.liquid && liquid_switch != switches.end() && !halls_may_differ) {
    values.reject(Code::cooling_mismatch, "site.cooling",
                  Message("{model} is liquid-cooled, and the hall has only air",
                          catalog.entries[(*liquid_switch)->entry].id),
                  set_key("site.cooling", "liquid", ", or choose an air-cooled switch."));
  }
  if (liquid_nodes) {
    site.cdu = values.row<DeviceModel>("site.cdu");
    site.spare_cdus = values.whole("site.spare_cdus").value_or(0);
    site.coolant_c = values.number("site.coolant_c").value_or(0);
  }
  const bool only_c2p = std::ranges::any_of(switches, [](const DeviceModel* model) {
    return model->airflow_parts.at(index_of(Airflow::c2p)) &&
           !model->airflow_parts.at(index_of(Airflow::p2c));
  });
  values.assume("site.airflow", name_of(only_c2p ? Airflow::c2p : Airflow::p2c));
  site.airflow = values.choice<Airflow>("site.airflow");
}

/// The shortest cabinet that is tall enough, or else the tallest.
std::string cabinet_for(const Catalog& catalog, int height_u) {
  const RackModel* best = nullptr;
  const auto distance = [&](const RackModel& rack) {
    return std::pair(rack.height_u < height_u, std::abs(rack.height_u - height_u));
  };
  for (const RackModel& rack : catalog.racks) {
    if (rack.contents.empty() && !rack.customers &&
        (best == nullptr || distance(rack) < distance(*best)))
      best = &rack;
  }
  return best != nullptr ? catalog.entries[best->entry].id : "";
}

}  // namespace

void resolve_network_rack(Values& values, SiteSpec& site) {
  if (!site.second_edition) return;
  const Catalog& catalog = values.catalog;
  const RackModel& usual = catalog.racks[site.rack];
  const RackModel* wide = nullptr;
  for (const RackModel& rack : catalog.racks) {
    if (rack.contents.empty() && !rack.customers && rack.height_u == usual.height_u &&
        rack.width > usual.width && (wide == nullptr || rack.width < wide->width))
      wide = &rack;
  }
  // Positions that are laid out already take no wider rack than their pitch.
  const Millimetres room = site.floor.pitch.value_or(
      site.floor.table ? usual.width : std::numeric_limits<Millimetres>::max());
  const bool suits =
      wide != nullptr && usual.width < narrowest_network_rack && !values.given("site.rack");
  values.assume("site.network_rack", suits ? catalog.entries[wide->entry].id : "none");
  site.network_rack = values.row<RackModel>("site.network_rack");
  if (site.network_rack && catalog.racks[site.network_rack].width > room) site.network_rack = {};
}

SiteSpec resolve_site(Values& values, const Spec& spec) {
  const Catalog& catalog = values.catalog;
  SiteSpec site;
  site.power = values.text("site.power") == "ac" ? Current::ac : Current::dc;
  Milliwatts usual = 15 * kilowatt;
  int tallest = 0;
  for (const GroupSpec& group : spec.groups) {
    usual = std::clamp(round_up(usual_rack_power(catalog, spec, group), 5 * kilowatt), usual,
                       2000 * kilowatt);
    if (const RackModelId system = catalog.models[group.platform].platform.rack)
      tallest = std::max(tallest, catalog.racks[system].height_u);
  }
  site.rack_power =
      thousandths(1000 * number_in(values.assume("site.rack_kw", decimal(to_kilowatts(usual)))));
  if (values.given("site.rack")) {
    const int height = catalog.racks[values.row<RackModel>("site.rack")].height_u;
    values.amend("site.rack_u", std::to_string(height), "the height of the named rack");
  }
  site.rack_u = values.whole("site.rack_u").value_or(0);
  values.assume("site.rack", cabinet_for(catalog, site.rack_u));
  site.rack = values.row<RackModel>("site.rack");
  if (const std::optional<double> kg = values.number("site.rack_kg"))
    site.rack_weight = thousandths(*kg);
  site.second_edition = values.whole("site.rules") != 1;
  site.typical_load = values.number("site.typical_load").value_or(0) / 100;
  site.cable_ends = values.whole("site.rack_cable_ends").value_or(0);
  site.spread = values.flag("site.spread");
  site.displaces = site.second_edition;
  site.feed_volts = static_cast<int>(values.number("site.feed_volts").value_or(0));
  site.feed_phases = values.whole("site.feed_phases").value_or(3);
  wire_pdus_for(values.catalog, site.feed_phases);
  site.feed_amps = values.number("site.feed_amps").value_or(0);
  resolve_pdu(values, site);
  const double amps = site.feed_amps * values.number("site.feed_derating").value_or(0) / 100;
  site.circuit =
      thousandths(site.feed_volts * amps * (site.feed_phases == 3 ? std::numbers::sqrt3 : 1));
  if (values.given("site.floor"))
    values.amend("site.feeds", "2", "a floor that exists is not taken to have a third");
  site.feeds = static_cast<int>(number_in(
      values.assume("site.feeds", std::to_string(usual_feeds(catalog, spec, site.circuit)))));
  resolve_cooling(values, spec, site);
  if (values.text("cabling.structured") == "true")
    site.panel = values.row<DeviceModel>("cabling.panel");
  if (site.second_edition) {
    site.cable_manager = values.row<DeviceModel>("site.cable_manager");
    if (site.cable_manager && !catalog.models[site.cable_manager].cable_manager)
      values.reject(Code::bad_value, "site.cable_manager",
                    Message("{model} is no cable manager", catalog.id_of(site.cable_manager)),
                    "Name a panel that has 'cable_manager: true'.");
  }
  if (site.panel && catalog.models[site.panel].cages.empty())
    values.reject(Code::bad_value, "cabling.panel",
                  Message("{model} has no ports", catalog.id_of(site.panel)),
                  "Name a patch panel.");
  if (const auto standing = std::ranges::find_if(catalog.racks, &RackModel::customers);
      standing != catalog.racks.end())
    site.standing_rack = catalog.row_of<RackModel>(standing->entry);
  site.aisle = values.length("site.aisle_m").value_or(0);
  site.tray_height = values.length("site.tray_height_m").value_or(0);
  tallest = std::max(tallest, catalog.racks[site.rack].height_u);
  if (const Count top = Count{tallest} * rack_unit_microns / 1000; site.tray_height < top) {
    values.reject(
        Code::conflicting_keys, "site.tray_height_m",
        Message("trays at {tray_height_m} would pass through {rack_u}U racks",
                as_metres(site.tray_height), tallest),
        fmt::format("Raise site.tray_height_m above {}, or lower site.rack_u.", metre_text(top)));
  }
  return site;
}

}  // namespace railwright
