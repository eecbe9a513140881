// Reads the entries of devices, racks, cords and adapters.

#include <algorithm>

#include <fmt/format.h>

#include "model/catalog/entry_reader.hpp"

namespace railwright {
namespace {

Category category_of(EntryReader& reader) {
  switch (reader.entry().section) {
    case Section::platforms:
      return Category::node;
    case Section::switches:
      return Category::network_switch;
    case Section::arrays:
      return Category::storage;
    case Section::pdus:
      return Category::pdu;
    case Section::cdus:
      return Category::cdu;
    case Section::panels:
      return Category::panel;
    default: {
      constexpr std::array categories{Category::server, Category::appliance, Category::equipment};
      return categories.at(
          reader.fields.choice("category", {"server", "appliance", "equipment"}).value_or(2));
    }
  }
}

void read_parts(EntryReader& reader, DeviceModel& model) {
  if (const YamlValue* node = reader.fields.find("parts")) {
    Fields parts(*node, reader.fields.path_of("parts"));
    for (const Airflow airflow : {Airflow::c2p, Airflow::p2c}) {
      const std::string number = parts.text(name_of(airflow));
      if (number.empty()) continue;
      const char* flow = airflow == Airflow::p2c ? "power-to-connector" : "connector-to-power";
      model.part = reader.add_part(number, fmt::format("{}, {} airflow", reader.entry().name, flow),
                                   model.category);
      model.airflow_parts.at(index_of(airflow)) = model.part;
    }
    parts.finish();
  }
  // A single number, which an override may add, outranks the numbers by airflow.
  if (reader.fields.find("part") != nullptr || !model.part) {
    model.part = reader.add_sole_part(model.category);
    model.airflow_parts = {};
  }
}

void read_supplies(EntryReader& reader, DeviceModel& model) {
  Fields& fields = reader.fields;
  const YamlValue* node = fields.find("supplies");
  if (node == nullptr) return;
  Fields supplies(*node, fields.path_of("supplies"));
  const int count = supplies.required_whole("count", {Unit::count, 1, 24});
  const int needed = supplies.whole("needed", {Unit::count, 1, static_cast<double>(count)})
                         .value_or((count + 1) / 2);
  if (const std::optional<Milliwatts> rating = read_power(supplies, "w");
      rating && !model.max_power) {
    model.max_power = *rating * needed;
    model.max_is_bound = true;
  } else if (rating && *rating * needed < *model.max_power) {
    std::string& caution = reader.catalog.entries[reader.id].caution;
    caution +=
        fmt::format("{}it draws up to {}, but the {} that it is said to need can deliver {}",
                    caution.empty() ? "" : "; ", kilowatt_text(*model.max_power),
                    count_text(needed, "supply", "supplies"), kilowatt_text(*rating * needed));
  }
  // A C13 outlet is rated for 10 A, which is 2.3 kW at 230 V.
  const Milliwatts each = model.max_power.value_or(model.typical_power.value_or(0)) / needed;
  // A datasheet names the inlet, C14 or C20, and the catalog the outlet that feeds it.
  const std::optional<std::size_t> inlet = supplies.choice("inlet", {"c13", "c19", "c14", "c20"});
  const bool large = inlet ? *inlet % 2 == 1 : each > 2300 * watt;
  model.supplies = {count, needed, large ? Outlet::c19 : Outlet::c13};
  model.supplies.inlet_stated = inlet.has_value();
  model.supplies.cords_included = supplies.flag("cords_included");
  supplies.finish();
}

void read_switch(Fields& fields, DeviceModel& model) {
  model.systems = fields.texts("systems");
  model.manager_appliance = fields.text("manager_appliance");
  model.liquid = fields.choice("cooling", {"air", "liquid"}) == 1;
  model.defaults = read_defaults(fields);
  model.latency_ns = fields.number("latency_ns", {Unit::number, 1, 1e6});
  model.adaptive_routing = fields.flag("adaptive_routing");
  model.sharp = fields.flag("sharp");
  model.managed_hosts = fields.whole("embedded_manager_hosts", {Unit::count, 0, 49151}).value_or(0);
  if (std::ranges::none_of(model.banks,
                           [](const Bank& b) { return b.use == Use::any || b.use == Use::down; })) {
    fields.reject("cages", "a switch needs cages for downlinks",
                  "Add a group with 'count', 'forms' and 'modes'.");
  }
}

void read_pdu(Fields& fields, PduFacts& pdu) {
  pdu.capacity = thousandths(fields.required_number("capacity_w", {Unit::watts, 1000, 2e6}));
  pdu.output = read_enum(fields, "output", Current::ac);
  pdu.phases = pdu.made_for_phases =
      pdu.output == Current::ac && fields.choice("phases", {"3", "1"}) != 1 ? 3 : 1;
  pdu.volts = fields.whole("volts", {Unit::count, 100, 1000});
  pdu.amps = fields.whole("amps", {Unit::count, 5, 1000});
  pdu.banks = fields.whole("banks", {Unit::count, 1, 48}).value_or(0);
  if (pdu.banks > 0) pdu.bank_amps = fields.required_number("bank_amps", {Unit::amps, 1, 200});
  if (pdu.banks % pdu.phases != 0)
    fields.reject("banks", "each phase must have the same number of banks",
                  "Give a multiple of 3.");
  for (const Outlet outlet : {Outlet::c13, Outlet::c19}) {
    pdu.outlets.at(index_of(outlet)) =
        fields.whole(name_of(outlet), {Unit::count, 0, 200}).value_or(0);
  }
}

void read_array(Fields& fields, DeviceModel& model) {
  const std::vector<std::string> filesystems{"lustre", "gpfs", "weka", "nfs", "other"};
  ArrayFacts& array = model.array;
  array.filesystem = filesystems[fields.choice("filesystem", filesystems).value_or(4)];
  array.read_gb_s = fields.required_number("read_gb_s", {Unit::gb_per_s, 0.1, 1e5});
  array.write_gb_s = fields.number("write_gb_s", {Unit::gb_per_s, 0.1, 1e5});
  array.capacity_tb = fields.number("capacity_tb", {Unit::terabytes, 0.1, 1e7});
  const std::optional<double> raw = fields.number("raw_tb", {Unit::terabytes, 0.1, 1e7});
  const std::optional<double> share = fields.number("usable_share", {Unit::percent, 1, 100});
  if (raw.has_value() != share.has_value())
    fields.reject(raw ? "raw_tb" : "usable_share", "raw_tb and usable_share go together",
                  "Give both, or the usable terabytes as capacity_tb.");
  if (raw && share && !array.capacity_tb) array.capacity_tb = *raw * *share / 100;
  array.smaller = fields.texts("smaller");
  array.least = fields.whole("least", {Unit::count, 1, 1000}).value_or(1);
  array.companion = fields.text("companion");
  if (std::ranges::count(model.cages, Use::storage, &Cage::use) == 0) {
    fields.reject("cages", "an array needs cages on the storage fabric",
                  "Add a group with 'use: storage'.");
  }
}

void read_cdu(EntryReader& reader, DeviceModel& model) {
  Fields& fields = reader.fields;
  RackModel cabinet = read_footprint(reader, fields);
  cabinet.part = model.part;
  cabinet.contents = {{reader.entry().id, 1}};
  model.cdu = {thousandths(fields.required_number("capacity_w", {Unit::watts, 1000, 1e8})),
               fields.required_whole("racks", {Unit::count, 1, 100}),
               reader.catalog.racks.add(cabinet)};
}

/// A panel's ports are couplers. A patch cable goes in at the front and a trunk at the back.
void read_panel(EntryReader& reader, DeviceModel& model) {
  model.max_power = 0;
  model.cable_manager = reader.fields.flag("cable_manager");
  if (model.cable_manager) return;
  const int ports = reader.fields.required_whole("ports", {Unit::count, 1, 1024});
  const CageTypeId type = reader.catalog.intern(
      {.forms = {match_key(reader.fields.required_text("connector"))}, .modes = {{1, 1}}});
  model.shuffle = reader.fields.flag("shuffle");
  if (model.shuffle && ports < 8)
    reader.fields.reject("ports", "a shuffle has at least 8", "Count those of both its sides.");
  model.cages.clear();
  model.banks.clear();
  for (int port = 1; port <= ports; ++port)
    model.cages.push_back({.name = std::to_string(port), .type = type, .use = Use::unused});
}

}  // namespace

RackModel read_footprint(EntryReader& reader, Fields& fields) {
  RackModel rack{.entry = reader.id};
  rack.height_u = fields.required_whole("height_u", {Unit::rack_units, 4, 60});
  rack.width = from_metres(fields.required_number("width_m", {Unit::metres, 0.3, 3}));
  rack.depth = from_metres(fields.required_number("depth_m", {Unit::metres, 0.3, 3}));
  rack.weight = read_weight(fields, "kg");
  return rack;
}

ModelId read_device(EntryReader& reader) {
  Fields& fields = reader.fields;
  const Section section = reader.entry().section;
  DeviceModel model{.entry = reader.id, .category = category_of(reader)};
  read_parts(reader, model);
  model.customers = section == Section::devices && fields.flag("customers");
  model.unknown = fields.flag("unknown_hardware");
  if (!model.customers) {
    model.height_u = fields.required_whole(
        "height_u", {Unit::rack_units, section == Section::pdus ? 0.0 : 1.0, 60});
  }
  model.weight = read_weight(fields, "kg");
  model.max_power = read_power(fields, "max_w");
  model.typical_power = read_power(fields, "typical_w");
  model.max_includes_modules = fields.flag("max_includes_modules", true);
  model.heat = read_power(fields, "heat_w");
  model.cfm = fields.number("cfm", {Unit::number, 0, 1e6});
  model.current = read_enum(fields, "power", Current::ac);
  model.dc_variant = fields.text("dc_variant");
  read_supplies(reader, model);
  read_cages(reader, model);
  if (section == Section::platforms) read_platform(reader, model);
  if (section == Section::switches) read_switch(fields, model);
  if (section == Section::pdus) read_pdu(fields, model.pdu);
  if (section == Section::cdus) read_cdu(reader, model);
  if (section == Section::panels) read_panel(reader, model);
  if (section == Section::arrays) read_array(fields, model);
  if (section == Section::devices) {
    model.licence = fields.text("licence");
    model.lan_on_oob = fields.flag("lan_on_oob");
  }
  return reader.catalog.models.add(std::move(model));
}

RackModelId read_rack(EntryReader& reader) {
  RackModel rack = read_footprint(reader, reader.fields);
  rack.part = reader.add_sole_part(Category::rack);
  rack.load_limit = read_weight(reader.fields, "load_kg");
  rack.zero_u_slots = reader.fields.whole("zero_u_slots", {Unit::count, 0, 12}).value_or(0);
  rack.customers = reader.fields.flag("customers");
  return reader.catalog.racks.add(rack);
}

Id<CordType> read_cord(EntryReader& reader) {
  reader.fields.require("outlet");
  const Outlet outlet = read_enum(reader.fields, "outlet", Outlet::c13);
  // The ratings of IEC 60320, which are lower than North America's.
  const double amps =
      reader.fields.number("amps", {Unit::amps, 1, 100}).value_or(outlet == Outlet::c19 ? 16 : 10);
  return reader.catalog.cords.add({reader.id, reader.add_sole_part(Category::cord), outlet, amps});
}

AdapterId read_adapter(EntryReader& reader) {
  return reader.catalog.adapters.add(
      {.entry = reader.id,
       .part = reader.add_sole_part(Category::adapter),
       .cages = reader.fields.whole("cages", {Unit::count, 1, 4}).value_or(1),
       .type = reader.cage_type(reader.fields),
       .has_bmc = reader.fields.flag("bmc")});
}

}  // namespace railwright
