// The long tables, a page at a time.

#include <algorithm>

#include "api/operations/row_filter.hpp"
#include "evaluate/cabling/labels.hpp"
#include "model/figures/bill.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// Counts the rows that match, and knows which of them are on the page.
class PageCounter {
 public:
  explicit PageCounter(const RowsRequest& request)
      : offset_(request.offset), limit_(request.limit) {}

  /// Counts one more. True if it is on the page.
  bool takes() {
    const Count at = total_++;
    return at >= offset_ && at < offset_ + limit_;
  }

  [[nodiscard]] Json json(const std::string& table, const Json& rows) const {
    return json_document(
        {{"table", table}, {"total", total_}, {"offset", offset_}, {"rows", rows}});
  }

 private:
  Count offset_;
  Count limit_;
  Count total_ = 0;
};

/// A device's name under `key`, and where it stands.
Json placed_json(const Design& design, DeviceId id, const char* key = "device") {
  const Device& device = design.devices[id];
  return {{key, device.name},
          {"rack", device.rack ? Json(design.racks[device.rack].name) : Json()},
          {"u", device.u > 0 ? Json(device.u) : Json()}};
}

Json port_json(const Design& design, const Plug& plug, const std::string& port) {
  Json json = placed_json(design, plug.device);
  json.update({{"cage", design.cage_of(plug).name}, {"port", port}});
  return json;
}

Json cable_rows(const Design& design, const std::vector<CableId>& cables) {
  Json rows = Json::array();
  for (const auto& [id, carried] : links_over(design, cables)) {
    const Cable& cable = design.cables[id];
    const Part& part = design.catalog.parts[cable.part];
    Json ends = Json::array();
    for (const CableEnd& end : ends_of(design, id, carried))
      ends.push_back(port_json(design, end.plug, end.ports));
    const Json head = ends.front();
    ends.erase(0);
    rows.push_back({{"cable", cable_label(design, id)},
                    {"fabric", name_of(design.links[cable.first_link].fabric)},
                    {"part", part.number},
                    {"kind", name_of(design.type_of(cable).kind)},
                    {"routed_m", json_number(to_metres(cable.routed))},
                    {"length_m", json_number(to_metres(part.length))},
                    {"a", head},
                    {"z", ends}});
  }
  return rows;
}

Json row_json(const Design& design, LinkId id) {
  const Link& link = design.links[id];
  return {{"link", link_name(design, id)},
          {"fabric", name_of(link.fabric)},
          {"gbps", link.gbps},
          {"a", port_json(design, plug_of(link.a), port_name(design, link.a))},
          {"z", port_json(design, plug_of(link.z), port_name(design, link.z))}};
}

Json row_json(const Design& design, DeviceId id) {
  const Device& device = design.devices[id];
  Json json = placed_json(design, id, "name");
  json.update({{"role", name_of(device.role)},
               {"model", design.catalog.id_of(device.model)},
               {"max_w", json_number(to_watts(device.max_power))}});
  return json;
}

Json row_json(const Design& design, RackId id) {
  const Rack& rack = design.racks[id];
  return {{"rack", rack.name},
          {"hall", rack.tile.hall + 1},
          {"row", rack.tile.row + 1},
          {"position", rack.tile.position + 1},
          {"max_kw", json_number(to_kilowatts(rack.load))},
          {"limit_kw", json_number(to_kilowatts(rack.limit))},
          {"kg", json_number(to_kilograms(rack.weight))}};
}

template <typename Row>
std::vector<Id<Row>> ids_on_page(const Table<Row>& table, const RowFilter& wanted,
                                 PageCounter& page) {
  std::vector<Id<Row>> ids;
  for (const Id<Row> id : table.ids()) {
    if (wanted(id) && page.takes()) ids.push_back(id);
  }
  return ids;
}

template <typename Row>
Json plain_rows(const Design& design, const Table<Row>& table, const RowFilter& wanted,
                PageCounter& page) {
  Json rows = Json::array();
  for (const Id<Row> id : ids_on_page(table, wanted, page)) rows.push_back(row_json(design, id));
  return rows;
}

Json module_rows(const Design& design, const RowFilter& wanted, PageCounter& page) {
  Json rows = Json::array();
  each_module(design, [&](const Link& link, const LinkEnd& end, const Purpose& purpose) {
    if (!wanted(end, purpose) || !page.takes()) return;
    rows.push_back(port_json(design, plug_of(end), port_name(design, end)));
    rows.back().update(
        {{"part", design.catalog.parts[end.module].number}, {"fabric", name_of(link.fabric)}});
  });
  return rows;
}

/// Adapters, cords and licences. A row may stand for several, and `pieces` counts those of all.
Json item_rows(const Design& design, const RowFilter& wanted, PageCounter& page, Count& pieces) {
  Json rows = Json::array();
  for (const Item& item : design.items) {
    if (!wanted(item)) continue;
    pieces += item.count;
    if (!page.takes()) continue;
    rows.push_back({{"part", design.catalog.parts[item.part].number},
                    {"for", item_purpose(design, item)},
                    {"is_device", static_cast<bool>(item.device)},
                    {"count", item.count}});
  }
  return rows;
}

/// The table whose rows have a part.
std::string table_of(const Catalog& catalog, PartId part) {
  if (!part || catalog.parts[part].cable || catalog.parts[part].module) return "cables";
  return std::ranges::count(catalog.racks, part, &RackModel::part) > 0 ? "racks" : "devices";
}

}  // namespace

Json rows_operation(const Design& design, const RowsRequest& request) {
  const RowFilter wanted(design, request);
  const std::string table =
      request.table.empty() ? table_of(design.catalog, wanted.part()) : request.table;
  PageCounter page(request);
  Json rows;
  Count pieces = 0;
  if (table == "cables") rows = cable_rows(design, ids_on_page(design.cables, wanted, page));
  if (table == "links") rows = plain_rows(design, design.links, wanted, page);
  if (table == "modules") rows = module_rows(design, wanted, page);
  if (table == "devices") rows = plain_rows(design, design.devices, wanted, page);
  if (table == "racks") rows = plain_rows(design, design.racks, wanted, page);
  if (table == "items") rows = item_rows(design, wanted, page, pieces);
  if (rows.is_null())
    refuse(Code::bad_value, Message("there is no table {table}", as_quoted(table)),
           "The tables are cables, links, modules, devices, racks and items.");
  Json document = page.json(table, rows);
  if (table == "items") document["pieces"] = pieces;
  return document;
}

}  // namespace railwright
