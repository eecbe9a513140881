// The columns and rows of the tables that hold the model.

#include "emit/pack/tables.hpp"

#include <algorithm>
#include <iterator>

#include "model/figures/bill_words.hpp"
#include "model/figures/site.hpp"
#include "model/loss.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

std::string_view part_number(const Design& design, PartId part) {
  if (part.is_unknown()) return unknown_cell;
  return part ? std::string_view(design.catalog.parts[part].number) : "";
}

/// A number from 0, or an empty cell where it does not apply.
RowWriter& index_cell(RowWriter& out, int index) {
  return index == no_index ? out.blank() : out.number(index);
}

template <typename Row>
std::string_view name_in(const Table<Row>& table, Id<Row> id) {
  return id ? std::string_view(table[id].name) : "";
}

void device_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  const Catalog& catalog = design.catalog;
  for (const Device& device : design.devices) {
    const DeviceModel& model = catalog.models[device.model];
    out.text(device.name).text(name_of(device.role)).text(catalog.id_of(device.model));
    out.text(part_number(design, device.part))
        .text(part_number(design, device.included_in))
        .text(name_of(device.fabric));
    out.text(device.rack.is_unknown() ? unknown_cell : name_in(design.racks, device.rack));
    index_cell(out, device.u > 0 ? device.u : no_index)
        .number(model.height_u)
        .milli(device.max_power)
        .milli(device.typical_power);
    index_cell(out, device.unit ? design.units[device.unit].number + 1 : no_index)
        .text(device.feed == no_index ? "" : feed_name(device.feed));
    out.text(device.system ? catalog.id_of(device.system) : "");
    for (const int slot : device.slots) index_cell(out, slot);
    index_cell(out, device.tier > 0 ? device.tier : no_index)
        .text(name_in(design.networks, device.network))
        .text(name_in(design.groups, device.group));
    index_cell(out, device.domain ? design.domains[device.domain].number + 1 : no_index);
    out.text(device.face == Face::unknown ? "" : name_of(device.face));
    out.text(device.found ? "yes" : "").end_row();
  }
}

void rack_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  const PerRow<Rack, RackRole> roles = rack_roles(design);
  for (const RackId id : design.racks.ids()) {
    const Rack& rack = design.racks[id];
    out.text(rack.name)
        .text(part_number(design, design.catalog.racks[rack.model].part))
        .milli(rack.x)
        .milli(rack.y)
        .number(rack.height_u);
    out.milli(ceil_div(rack.load, watt)).milli(ceil_div(rack.limit, watt)).milli(rack.weight);
    out.number(rack.tile.hall + 1).number(rack.tile.row + 1);
    index_cell(out, rack.tile.position == no_index ? no_index : rack.tile.position + 1)
        .text(name_in(design.devices, rack.cdu));
    out.text(name_of(roles[id]))
        .text(design.hall_of(id).name)
        .text(design.hall_of(id).building)
        .end_row();
  }
}

/// The loss of a fibre link and the least that its modules allow; empty cells for other links.
void loss_cells(const Design& design, LinkId id, RowWriter& out) {
  const Link& link = design.links[id];
  const std::optional<double> loss = link_loss_db(design, id);
  if (!loss) {
    out.blank(2);
    return;
  }
  const Module& near = *design.optics_at(link.a);
  const Module& far = *design.optics_at(link.z);
  out.milli(thousandths(*loss));
  if (near.loss_budget_db && far.loss_budget_db) {
    out.milli(thousandths(std::min(*near.loss_budget_db, *far.loss_budget_db)));
  } else {
    out.blank();
  }
}

void link_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    out.text(link_name(design, id)).text(name_of(link.fabric)).number(link.plane);
    index_cell(out, link.rail)
        .number(link.gbps)
        .text(link.cable ? cable_label(design, link.cable) : std::string(unknown_cell));
    for (const LinkEnd* end : {&link.a, &link.z}) {
      out.text(design.devices[end->device].name)
          .text(port_name(design, *end))
          .text(design.cage_of(*end).name)
          .text(part_number(design, end->module));
    }
    if (is_switch(design.devices[link.a.device].role)) {
      out.blank(4);
    } else {
      const PortIdentity& identity =
          identity_of(design.model_of(link.a.device), host_port_of(design, link.a));
      index_cell(out.text(design.cage_of(link.a).adapter).text(identity.pci),
                 identity.gpu.value_or(no_index))
          .text(rdma_name(design, link.a));
    }
    loss_cells(design, id, out.number(link.a.split).number(link.z.split));
    out.end_row();
  }
}

/// The device, cage, rack and U of a cable's head, or of each of its legs.
void plug_cells(const Design& design, std::span<const Plug> plugs, RowWriter& out) {
  std::array<std::string, 4> cells;
  for (const Plug& plug : plugs) {
    const Device& device = design.devices[plug.device];
    if (&plug != plugs.data()) {
      for (std::string& cell : cells) cell += ';';
    }
    cells[0] += device.name;
    cells[1] += design.cage_of(plug).name;
    if (device.rack) cells[2] += design.racks[device.rack].name;
    if (device.u > 0) cells[3] += std::to_string(device.u);
  }
  out.text(cells[0]).text(cells[1]).text(cells[2]).figure(cells[3]);
}

void cable_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  for (const CableId id : design.cables.ids()) {
    const Cable& cable = design.cables[id];
    out.text(cable_label(design, id))
        .text(part_number(design, cable.part))
        .text(name_of(design.type_of(cable).kind));
    out.milli(cable.routed).milli(design.catalog.parts[cable.part].length);
    plug_cells(design, {&cable.head, 1}, out);
    plug_cells(design, design.legs_of(cable), out);
    out.number(view.bundles.of_cable[id] + 1).end_row();
  }
}

void segment_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  for (const Segment& segment : design.segments) {
    out.text(link_name(design, segment.link))
        .number(&segment - design.segments_of(segment.link).data() + 1);
    out.text(cable_label(design, segment.cable)).number(segment.leg + 1).end_row();
  }
}

void observed_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  for (const Observed& seen : design.observed) {
    out.text(design.devices[seen.device].name);
    if (seen.cage == Observed::chip) {
      out.blank(2);
    } else {
      out.text(design.cage_of(Plug{seen.device, seen.cage}).name).number(seen.port + 1);
    }
    out.text(seen.name).text(seen.guid != 0 ? fmt::format("{:#018x}", seen.guid) : "").end_row();
  }
}

void item_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  for (const Item& item : design.items)
    out.text(part_number(design, item.part))
        .text(item_purpose(design, item))
        .number(item.count)
        .end_row();
}

void manager_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  for (const SubnetManager& manager : design.managers) {
    index_cell(out.text(name_of(manager.fabric)).number(manager.plane), manager.rail)
        .text(name_of(manager.kind));
    out.text(design.devices[manager.primary].name)
        .text(design.devices[manager.standby].name)
        .text(manager.group)
        .end_row();
  }
}

void bom_rows(const PackView& view, RowWriter& out) {
  const Design& design = view.design;
  for (const BomLine& line : design.bom) {
    const Part& part = design.catalog.parts[line.part];
    out.text(part.number).text(name_of(part.category)).text(part.description);
    out.number(line.installed)
        .number(line.spare)
        .number(line.quantity)
        .text(why_of(line))
        .end_row();
  }
}

}  // namespace

std::vector<PackTable> model_tables() {
  return {
      {"devices.csv",
       {"name", "role",    "model",         "part",          "included_in",   "fabric",
        "rack", "u",       "height_u",      "max_w",         "typical_w",     "unit",
        "feed", "os",      slot_columns[0], slot_columns[1], slot_columns[2], slot_columns[3],
        "tier", "network", "group",         "domain",        "ports_face",    "found"},
       device_rows},
      {"racks.csv",
       {"rack", "part", "x_m", "y_m", "height_u", "max_kw", "limit_kw", "kg", "hall", "row",
        "position", "cdu", "role", "hall_name", "building"},
       rack_rows},

      {"links.csv",
       {"link",   "fabric",   "plane",    "rail",    "gbps",    "cable",    "a_device", "a_port",
        "a_cage", "a_module", "z_device", "z_port",  "z_cage",  "z_module", "adapter",  "pci",
        "gpu",    "rdma",     "a_split",  "z_split", "loss_db", "budget_db"},
       link_rows},
      {"cables.csv",
       {"cable", "part", "kind", "routed_m", "length_m", "a_device", "a_cage", "a_rack", "a_u",
        "z_device", "z_cage", "z_rack", "z_u", "bundle"},
       cable_rows},
      {"segments.csv", {"link", "seq", "cable", "leg"}, segment_rows},
      {"items.csv", {"part", "for", "count"}, item_rows},
      {"managers.csv",
       {"fabric", "plane", "rail", "kind", "primary", "standby", "group"},
       manager_rows},
      {"bom.csv",
       {"part", "category", "description", "installed", "spare", "quantity", "why"},
       bom_rows},
      {"observed.csv",
       {"device", "cage", "port", "name", "guid"},
       observed_rows,
       [](const Design& design) { return !design.observed.empty(); }}};
}

std::vector<PackTable> pack_tables() {
  std::vector<PackTable> tables = model_tables();
  std::ranges::move(site_tables(), std::back_inserter(tables));
  return tables;
}

PackTable pack_table(std::string_view file) {
  const std::vector<PackTable> tables = pack_tables();
  return *std::ranges::find(tables, file, &PackTable::file);
}

}  // namespace railwright
