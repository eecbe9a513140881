// Reads a pack's racks, devices, cords and purchases.

#include <algorithm>
#include <limits>

#include "ingest/pack/reader.hpp"
#include "model/names.hpp"
#include "model/slots.hpp"

namespace railwright {
namespace {

constexpr Measure floor_position{Unit::metres, -100'000, 100'000};
constexpr Measure any_count{Unit::count, -1e12, 1e12};

bool suits(Role role, const DeviceModel& model) {
  if (role == Role::node) return model.category == Category::node;
  return is_switch(role) == (model.category == Category::network_switch) &&
         (role == Role::pdu) == (model.category == Category::pdu) &&
         (role == Role::cable_manager) == model.cable_manager && model.category != Category::node;
}

/// What the rows of devices.csv have named so far.
struct DeviceLookups {
  std::unordered_map<std::string, EntryId> models;
  std::map<int, UnitId> units;
  std::map<int, DomainId> domains;
};

/// The row of model.yaml that a cell names; unset if the cell is empty.
template <typename Row>
Id<Row> row_named(const Table<Row>& table, const TableRow& row, std::string_view column) {
  const std::string& name = row.text(column);
  if (name.empty()) return {};
  const auto found =
      std::ranges::find(table, lower(name), [](const Row& own) { return lower(own.name); });
  if (found == table.end())
    PackReader::unknown(row, Message("model.yaml has no {column} {name}", column, as_quoted(name)));
  return Id<Row>(static_cast<std::size_t>(found - table.begin()));
}

/// The unit or domain with this number, which is added when it is first named.
template <typename Row>
Id<Row> numbered(Table<Row>& table, std::map<int, Id<Row>>& known, int number, GroupId group) {
  const auto [found, fresh] = known.try_emplace(number);
  if (fresh) found->second = table.add({number, group});
  if (group) table[found->second].group = group;
  return found->second;
}

/// A cell that is empty, as all of these are in format 1, follows from the model and the role.
void read_membership(PackReader& reader, const TableRow& row, DeviceLookups& known,
                     Device& device) {
  Design& design = reader.design;
  const auto number = [&](const char* column) {
    return static_cast<int>(row.number(column, {Unit::count, 1, 1e9}).value_or(0)) - 1;
  };
  if (is_switch(device.role)) {
    device.tier =
        std::max(usual_tier(device.role), device.role == Role::core ? number("tier") + 1 : 0);
    reader.expect(row, "tier", std::to_string(device.tier), Severity::warning);
    device.network = row_named(design.networks, row, "network");
  }
  if (device.role == Role::node) {
    device.group = row_named(design.groups, row, "group");
    const auto like = std::ranges::find(design.groups, device.model, &NodeGroup::platform);
    if (!device.group && like != design.groups.end())
      device.group = GroupId(static_cast<std::size_t>(like - design.groups.begin()));
    // Groups of one platform may have different adapters.
    if (device.group && design.catalog.id_of(design.groups[device.group].platform) ==
                            design.catalog.id_of(device.model))
      device.model = design.groups[device.group].platform;
    if (!device.group || design.groups[device.group].platform != device.model) {
      refuse(Code::tables_disagree,
             Message("{device} is a {model}, which is not the platform of its group",
                     as_quoted(row.text("name")), design.catalog.id_of(device.model)),
             "Name a group of that platform, and list the group in model.yaml.", {}, row.where());
    }
    const bool in_rack_system = design.catalog.models[device.model].platform.rack && device.rack;
    const int domain = row.has("domain") || !in_rack_system ? number("domain")
                                                            : static_cast<int>(device.rack.index());
    if (domain != no_index)
      device.domain = numbered(design.domains, known.domains, domain, device.group);
  }
  if (const int unit = number("unit"); unit != no_index)
    device.unit = numbered(design.units, known.units, unit, device.group);
}

/// The CDU that stands nearest to a rack; unset if there is none.
DeviceId nearest_cdu(const Design& design, const Rack& rack) {
  DeviceId nearest;
  Count least = std::numeric_limits<Count>::max();
  for (const DeviceId id : design.devices.ids()) {
    if (design.devices[id].role != Role::cdu || !design.devices[id].rack) continue;
    const Rack& other = design.racks[design.devices[id].rack];
    const Count distance = Count{std::abs(other.x - rack.x)} + std::abs(other.y - rack.y);
    if (distance < least) std::tie(nearest, least) = std::pair(id, distance);
  }
  return nearest;
}

/// items.csv does not say which slots an adapter is for. A node's rows follow its platform's.
Fabric fabric_of_adapter(const Design& design, const Item& item) {
  std::size_t earlier = 0;
  for (auto other = design.items.rbegin();
       other != design.items.rend() && other->device == item.device; ++other)
    earlier += other->part == item.part ? 1 : 0;
  for (const FittedCards& cards : design.model_of(item.device).platform.cards) {
    if (design.catalog.adapters[cards.adapter].part == item.part && earlier-- == 0)
      return cards.fabric;
  }
  return Fabric::none;
}

void read_device(PackReader& reader, const TableRow& row, DeviceLookups& lookups) {
  Design& design = reader.design;
  const Catalog& catalog = design.catalog;
  const auto [known, fresh] = lookups.models.try_emplace(row.text("model"));
  if (fresh) known->second = catalog.find(row.text("model"), device_sections());
  if (!known->second)
    PackReader::unknown(row,
                        Message("the catalog has no model {model}", as_quoted(row.text("model"))));

  Device device{.model = catalog.row_of<DeviceModel>(known->second),
                .part = reader.part(row, "part"),
                .included_in = reader.part(row, "included_in")};
  const DeviceModel& model = catalog.models[device.model];
  device.role = PackReader::word<Role>(row, "role");
  device.fabric = PackReader::word<Fabric>(row, "fabric");
  const bool own_part = device.part ? catalog.parts[device.part].entry == model.entry
                                    : model.customers || device.part.is_unknown();
  if (!own_part || !suits(device.role, model) ||
      (is_switch(device.role) && device.fabric == Fabric::none)) {
    refuse(Code::tables_disagree,
           Message("the part, role or fabric of {device} does not go with its model, {model}",
                   as_quoted(row.text("name")), catalog.id_of(device.model)),
           "Change the model and the part together.", {}, row.where());
  }
  if (const std::string& rack = row.text("rack"); !rack.empty()) {
    const RackId found = reader.racks.find(rack);
    if (!found && lower(rack) != unknown_cell)
      PackReader::unknown(row, Message("racks.csv has no rack {rack}", as_quoted(rack)));
    device.rack = found ? found : RackId::unknown();
  }
  device.u = static_cast<int>(row.number("u", {Unit::rack_units, -1e6, 1e6}).value_or(0));
  device.max_power = thousandths(row.number("max_w", {Unit::watts, 0, 1e9}).value_or(0));
  device.typical_power = thousandths(row.number("typical_w", {Unit::watts, 0, 1e9}).value_or(0));
  if (!row.text("ports_face").empty()) device.face = PackReader::word<Face>(row, "ports_face");
  device.found = !row.text("found").empty() && match_key(row.text("found")) != "no";
  read_membership(reader, row, lookups, device);
  for (std::size_t i = 0; i < slot_columns.size(); ++i) {
    device.slots.at(i) =
        static_cast<int>(row.number(slot_columns.at(i), {Unit::count, 0, 1e8}).value_or(no_index));
  }
  if (device.role == Role::pdu) {
    const std::string feed = match_key(row.text("feed"));
    if (feed.size() != 1 || feed[0] < 'a')
      refuse(Code::bad_value, "a PDU's feed must be one letter", "Write A, B, C and so on.", {},
             row.where());
    device.feed = feed[0] - 'a';
  }
  if (const std::string& system = row.text("os"); !system.empty()) {
    const EntryId entry = catalog.find(system, {Section::systems});
    if (!entry)
      PackReader::unknown(row,
                          Message("the catalog has no operating system {os}", as_quoted(system)));
    device.system = catalog.row_of<System>(entry);
  }
  if (row.number("height_u", {Unit::rack_units, 0, 1e6}) != model.height_u)
    reader.expect(row, "height_u", std::to_string(model.height_u), Severity::error);
  device.name = reader.claim(reader.devices, row, "name", DeviceId(design.devices.size()));
  design.devices.add(std::move(device));
  design.origin.device_lines.push_back(row.line());
}

}  // namespace

void read_racks(PackReader& reader) {
  Design& design = reader.design;
  reader.each_row(
      "racks.csv", {"rack", "part", "x_m", "y_m", "height_u", "max_kw", "limit_kw", "kg"},
      [&](const TableRow& row) {
        constexpr Measure kilowatts{Unit::kilowatts, 0, 1e6};
        const auto model = std::ranges::find(design.catalog.racks,
                                             reader.required_part(row, "part"), &RackModel::part);
        if (model == design.catalog.racks.end())
          PackReader::unknown(row, Message("{part} is not a rack", as_quoted(row.text("part"))));
        Rack rack{
            .model = RackModelId(static_cast<std::size_t>(model - design.catalog.racks.begin())),
            .x = from_metres(row.required_number("x_m", floor_position)),
            .y = from_metres(row.required_number("y_m", floor_position)),
            .height_u =
                static_cast<int>(row.required_number("height_u", {Unit::rack_units, 0, 1000})),
            .load = thousandths(row.required_number("max_kw", kilowatts)) * watt,
            .limit = thousandths(row.required_number("limit_kw", kilowatts)) * watt,
            .weight = thousandths(row.number("kg", {Unit::kilograms, 0, 1e9}).value_or(0))};
        const auto index = [&](const char* column) {
          return static_cast<int>(row.number(column, {Unit::count, 1, 1e9}).value_or(1)) - 1;
        };
        rack.tile = {index("hall"), index("row"),
                     row.text("position").empty() ? no_index : index("position")};
        rack.name = reader.claim(reader.racks, row, "rack", RackId(design.racks.size()));
        design.racks.add(std::move(rack));
        design.origin.rack_lines.push_back(row.line());
        reader.cdu_names.push_back(row.text("cdu"));
      });
  reader.each_row("cross_trays.csv", {"tray", "x_m"}, [&](const TableRow& row) {
    // A tray of no hall runs through them all.
    const std::optional<double> own =
        row.number("hall", {Unit::count, 1, static_cast<double>(design.halls.size())});
    for (const HallId id : design.halls.ids()) {
      if (own && *own != id.index() + 1) continue;
      Hall& hall = design.halls[id];
      const Millimetres x = from_metres(row.required_number("x_m", floor_position));
      if (std::ranges::count(hall.cross_trays, x) > 0)
        reader.diagnostics.merge({Code::duplicate_name,
                                  Message("a second tray crosses the hall at {x_m}", as_metres(x)),
                                  "Keep one row for each tray.",
                                  {},
                                  row.where()});
      hall.cross_trays.push_back(x);
      if (const std::optional<double> exit = row.number("exit_y_m", floor_position))
        hall.exit_y = from_metres(*exit);
    }
  });
  for (Hall& hall : design.halls) std::ranges::sort(hall.cross_trays);
}

void read_devices(PackReader& reader) {
  DeviceLookups lookups;
  reader.each_row("devices.csv",
                  {"name", "role", "model", "part", "included_in", "fabric", "rack", "u",
                   "height_u", "max_w", "feed", "os"},
                  [&](const TableRow& row) { read_device(reader, row, lookups); });
  Design& design = reader.design;
  reader.each_row("cords.csv", {"device", "supply", "pdu", "outlet"}, [&](const TableRow& row) {
    const Cord cord{
        reader.device(row, row.text("device")), reader.device(row, row.text("pdu")),
        static_cast<std::uint8_t>(row.required_number("supply", {Unit::count, 1, 255}) - 1),
        static_cast<std::uint16_t>(row.required_number("outlet", {Unit::count, 1, 65535}) - 1)};
    if (design.devices[cord.pdu].role != Role::pdu)
      PackReader::unknown(row, Message("{pdu} is not a PDU", as_quoted(row.text("pdu"))));
    reader.expect(row, "feed", feed_name(design.devices[cord.pdu].feed), Severity::warning);
    const PduFacts& pdu = design.model_of(cord.pdu).pdu;
    reader.expect(row, "kind", name_of(pdu.kind_of(cord.outlet)), Severity::warning);
    reader.expect(row, "phase", "L" + std::to_string(pdu.phase_of(cord.outlet) + 1),
                  Severity::warning);
    design.cords.push_back(cord);
    design.origin.cord_lines.push_back(row.line());
  });
}

void read_cooling(PackReader& reader) {
  Design& design = reader.design;
  if (reader.manifest.format == 1) {
    // There only this report has the CDUs, and it was never required to be kept up to date.
    Diagnostics unreadable;
    collect(unreadable, [&] {
      reader.each_row("cooling.csv", {"rack", "cdu"}, [&](const TableRow& row) {
        if (const RackId rack = reader.racks.find(row.text("rack")))
          reader.cdu_names[rack.index()] = row.text("cdu");
      });
    });
  }
  PerRow<Rack, Milliwatts> loads(design.racks);
  PerRow<Rack, bool> liquid(design.racks);
  for (const Device& device : design.devices) {
    if (!device.rack) continue;
    loads[device.rack] += device.max_power;
    if (device.role == Role::node && design.catalog.models[device.model].liquid)
      liquid[device.rack] = true;
  }
  for (const RackId id : design.racks.ids()) {
    Rack& rack = design.racks[id];
    // The table rounds a rack's load up to watts.
    if (round_up(loads[id], watt) == rack.load) rack.load = loads[id];
    const DeviceId cdu = reader.devices.find(reader.cdu_names[id.index()]);
    if (cdu && design.devices[cdu].role == Role::cdu) {
      rack.cdu = cdu;
    } else if (liquid[id]) {
      rack.cdu = nearest_cdu(design, rack);
    }
  }
}

void read_purchases(PackReader& reader) {
  Design& design = reader.design;
  reader.each_row("items.csv", {"part", "for", "count"}, [&](const TableRow& row) {
    Item item{.part = reader.required_part(row, "part"),
              .count = static_cast<Count>(row.required_number("count", {Unit::count, 0, 1e9}))};
    const std::optional<Fabric> fabric = match_key(row.text("for")) == "cluster"
                                             ? Fabric::none
                                             : parse_enum<Fabric>(row.text("for"));
    if (fabric && !reader.devices.find(row.text("for"))) {
      item.fabric = *fabric;
    } else {
      item.device = reader.device(row, row.text("for"));
      item.fabric = fabric_of_adapter(design, item);
    }
    design.items.push_back(item);
  });
  reader.each_row("bom.csv", {"part", "installed", "spare", "quantity"}, [&](const TableRow& row) {
    // A line of the user's own, for something that the tables do not hold, is none of the check's
    // business.
    if (row.number("installed", any_count).value_or(0) == 0 &&
        !design.catalog.find(row.text("part"))) {
      std::map<std::string, std::string>& cells = design.origin.own_bill_lines.emplace_back();
      for (const std::string& heading : row.headings()) cells[heading] = row.text(heading);
      return;
    }
    design.bom.push_back(
        {.part = reader.required_part(row, "part"),
         .installed = static_cast<Count>(row.required_number("installed", any_count)),
         .spare = static_cast<Count>(row.number("spare", any_count).value_or(0)),
         .quantity = static_cast<Count>(row.required_number("quantity", any_count))});
    design.origin.bom_lines.push_back(row.line());
    design.origin.billed_parts.push_back(design.bom.back().part);
  });
}

}  // namespace railwright
