// Reads a pack's cables, links and segments.

#include <algorithm>
#include <charconv>
#include <map>

#include "ingest/pack/reader.hpp"
#include "model/loss.hpp"
#include "model/names.hpp"
#include "support/parallel.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

/// The columns of one end of a link or cable.
struct EndColumns {
  explicit EndColumns(const std::string& prefix)
      : device(prefix + "device"),
        port(prefix + "port"),
        cage(prefix + "cage"),
        module(prefix + "module"),
        split(prefix + "split"),
        rack(prefix + "rack"),
        u(prefix + "u") {}

  std::string device, port, cage, module, split, rack, u;
};

/// The ports that a name can stand for on each kind of device: one for each split that has it.
class PortFinder {
 public:
  explicit PortFinder(const Catalog& catalog) : catalog_(&catalog) {}

  const std::vector<LinkEnd>& find(const Device& device, const std::string& name) {
    const auto [known, fresh] = by_kind_.try_emplace({device.model, device.system});
    const std::vector<Cage>& cages = catalog_->models[device.model].cages;
    for (std::size_t cage = 0; fresh && cage < cages.size(); ++cage) {
      for (const Mode& mode : catalog_->type_of(cages[cage]).modes) {
        for (int port = 0; port < mode.ports; ++port) {
          known->second[lower(port_name(*catalog_, cages[cage], device.system, port, mode.ports))]
              .push_back({{},
                          static_cast<std::uint16_t>(cage),
                          static_cast<std::uint8_t>(port),
                          static_cast<std::uint8_t>(mode.ports)});
        }
      }
    }
    return known->second[lower(name)];
  }

 private:
  const Catalog* catalog_;
  std::map<std::pair<ModelId, SystemId>, std::unordered_map<std::string, std::vector<LinkEnd>>>
      by_kind_;
};

/// The first item of a cell that lists one for each leg, which it removes.
std::string_view take_leg(std::string_view& list) {
  const std::string_view item = list.substr(0, list.find(';'));
  list.remove_prefix(std::min(item.size() + 1, list.size()));
  return trim(item);
}

/// Replaces `plugs` with those of one end.
void read_plugs(const PackReader& reader, const TableRow& row, const EndColumns& columns,
                std::vector<Plug>& plugs) {
  const Design& design = reader.design;
  std::string_view devices = row.text(columns.device);
  std::string_view cages = row.text(columns.cage);
  const Count legs = std::ranges::count(devices, ';') + 1;
  if (legs != std::ranges::count(cages, ';') + 1 || legs > 64) {
    refuse(Code::bad_value,
           Message("{device_column} and {cage_column} list different numbers of legs",
                   columns.device, columns.cage),
           "List one cage for each device, separated by ';'.", {}, row.where());
  }
  plugs.clear();
  std::string racks;
  std::string units;
  for (Count leg = 0; leg < legs; ++leg) {
    const DeviceId id = reader.device(row, take_leg(devices));
    const Device& device = design.devices[id];
    const std::string_view name = take_leg(cages);
    const std::vector<Cage>& own = design.model_of(id).cages;
    auto cage = std::ranges::find(own, name, &Cage::name);
    if (cage == own.end())
      cage = std::ranges::find(own, lower(name), [](const Cage& c) { return lower(c.name); });
    if (cage == own.end())
      PackReader::unknown(row,
                          Message("{device} has no cage {cage}", device.name, as_quoted(name)));
    plugs.push_back({id, static_cast<std::uint16_t>(cage - own.begin())});
    if (leg > 0) {
      racks += ';';
      units += ';';
    }
    if (device.rack) racks += design.racks[device.rack].name;
    if (device.u > 0) units += fmt::format_int(device.u).c_str();
  }
  reader.expect(row, columns.rack, racks, Severity::warning);
  reader.expect(row, columns.u, units, Severity::warning);
}

LinkEnd read_link_end(const PackReader& reader, PortFinder& finder, const TableRow& row,
                      const EndColumns& columns, int gbps) {
  const Design& design = reader.design;
  const DeviceId id = reader.device(row, row.text(columns.device));
  const std::vector<LinkEnd>& ports = finder.find(design.devices[id], row.text(columns.port));
  if (ports.empty())
    PackReader::unknown(row, Message("{device} has no port {port}", design.devices[id].name,
                                     as_quoted(row.text(columns.port))));
  const std::optional<double> stated = row.number(columns.split, {Unit::count, 1, 8});
  LinkEnd end = *std::ranges::max_element(ports, {}, [&](const LinkEnd& port) {
    const CageType& type = design.catalog.type_of(design.model_of(id).cages[port.cage]);
    return std::pair(stated == port.split, type.mode(port.split, gbps) != nullptr);
  });
  end.device = id;
  end.module = reader.part(row, columns.module, {Category::module});
  reader.expect(row, columns.cage, design.cage_of(end).name, Severity::error);
  return end;
}

void compare_identity(const PackReader& reader, const TableRow& row, const Link& link) {
  const Design& design = reader.design;
  const Catalog& catalog = design.catalog;
  const std::string& adapter = design.cage_of(link.a).adapter;
  const Protocol protocol =
      link.network ? design.protocol_of(link) : design.protocol_of(link.fabric);
  if (const EntryId other = row.text("adapter") == adapter
                                ? EntryId()
                                : catalog.find(row.text("adapter"), {Section::adapters});
      other &&
      !catalog.cage_types[catalog.adapters[catalog.row_of<Adapter>(other)].type].protocols.has(
          protocol)) {
    reader.diagnostics.merge({Code::protocol_mismatch,
                              Message("the adapter {adapter} does not speak {protocol}",
                                      row.text("adapter"), title_of(protocol)),
                              "Use an adapter or switch that speaks the fabric's protocol.",
                              {},
                              row.where()});
  } else {
    reader.expect(row, "adapter", adapter, Severity::error);
  }
  const PortIdentity& identity =
      identity_of(design.model_of(link.a.device), host_port_of(design, link.a));
  if (identity.gpu) reader.expect(row, "gpu", std::to_string(*identity.gpu), Severity::warning);
  if (!identity.rdma.empty() && !design.devices[link.a.device].found)
    reader.expect(row, "rdma", identity.rdma, Severity::warning);
}

int read_plane(const TableRow& row) {
  return static_cast<int>(row.number("plane", {Unit::count, 0, 127}).value_or(0));
}

int read_rail(const TableRow& row) {
  return static_cast<int>(row.number("rail", {Unit::count, 0, 32767}).value_or(no_index));
}

Fabric read_fabric(const TableRow& row) {
  const auto fabric = PackReader::word<Fabric>(row, "fabric");
  if (fabric == Fabric::none)
    refuse(Code::bad_value, "fabric is empty", "Write compute, storage, inband or oob.", {},
           row.where());
  return fabric;
}

/// Negative where the row states none. A decimal comma is taken for a point: no loss has thousands.
float stated_loss(const TableRow& row) {
  std::string text = row.text("loss_db");
  std::ranges::replace(text, ',', '.');
  float loss = -1;
  std::from_chars(text.data(), text.data() + text.size(), loss);
  return loss;
}

void compare_losses(const PackReader& reader, const std::vector<float>& stated) {
  const Design& design = reader.design;
  for (const LinkId id : design.links.ids()) {
    const std::optional<double> loss = link_loss_db(design, id);
    if (stated[id.index()] < 0 || !loss || std::abs(*loss - stated[id.index()]) < 0.006) continue;
    reader.diagnostics.merge(
        Diagnostic(
            Code::tables_disagree,
            Message("loss_db says {listed_db}, and the cables of {link} lose {loss_db} dB",
                    as_decimal(stated[id.index()]), link_name(design, id), as_decimal(*loss)),
            "Correct loss_db, or empty it. The check uses the cables.", {}, design.origin.at(id))
            .as(Severity::warning));
  }
}

/// Puts each switch that names no network on that of its first link, and then each link on that of
/// its upper end.
void settle_networks(Design& design) {
  const auto first_for = [&](Fabric fabric, const Link* link) {
    for (const NetworkId id : design.networks.ids()) {
      const Network& network = design.networks[id];
      if (network.carries(fabric) &&
          (link == nullptr || (network.plane == link->plane &&
                               (network.rail == no_index || network.rail == link->rail))))
        return id;
    }
    return NetworkId();
  };
  for (const Link& link : design.links) {
    for (const LinkEnd* end : {&link.a, &link.z}) {
      Device& device = design.devices[end->device];
      if (!device.network && design.forwards(*end))
        device.network = first_for(device.fabric, &link);
    }
  }
  for (Device& device : design.devices) {
    if (!device.network && is_switch(device.role))
      device.network = first_for(device.fabric, nullptr);
  }
  for (Link& link : design.links) classify(design, link);
}

void read_cables(PackReader& reader) {
  Design& design = reader.design;
  const EndColumns a("a_");
  const EndColumns z("z_");
  std::vector<Plug> head;
  std::vector<Plug> legs;
  reader.each_row(
      "cables.csv", {"cable", "part", "routed_m", "length_m", a.device, a.cage, z.device, z.cage},
      [&](const TableRow& row) {
        constexpr Measure metres{Unit::metres, 0, 1e6};
        read_plugs(reader, row, a, head);
        read_plugs(reader, row, z, legs);
        if (head.size() != 1)
          refuse(Code::bad_value, "a_device lists several devices",
                 "Put a splitter's head at A and its legs at Z.", {}, row.where());
        const Cable cable{
            .part = reader.required_part(row, "part", {Category::cable, Category::fibre}),
            .routed = from_metres(row.number("routed_m", metres).value_or(0)),
            .head = head.front(),
            .first_leg = static_cast<std::uint32_t>(design.legs.size()),
            .legs = static_cast<std::uint8_t>(legs.size())};
        const Part& part = design.catalog.parts[cable.part];
        if (const Millimetres length = from_metres(row.required_number("length_m", metres));
            length != part.length) {
          reader.diagnostics.merge(
              {Code::tables_disagree,
               Message("length_m says {listed_m}, and {part} is {length_m} long", as_metres(length),
                       part.number, as_metres(part.length)),
               "Change the part and its length together.",
               {},
               row.where()});
        }
        reader.expect(row, "kind", name_of(design.type_of(cable).kind), Severity::error);
        design.origin.cable_labels.push_back(
            reader.claim(reader.cables, row, "cable", CableId(design.cables.size())));
        design.origin.cable_lines.push_back(row.line());
        design.legs.insert(design.legs.end(), legs.begin(), legs.end());
        design.cables.add(cable);
      });
}

/// What the rows of links.csv hold besides the links.
struct LinkCells {
  NameIndex<Link> names;
  std::vector<std::string> cables;
  std::vector<float> losses;
};

LinkCells read_links(PackReader& reader) {
  Design& design = reader.design;
  const EndColumns a("a_");
  const EndColumns z("z_");
  PortFinder finder(design.catalog);
  LinkCells cells;
  reader.each_row("links.csv",
                  {"link", "fabric", "plane", "rail", "gbps", "cable", a.device, a.port, a.module,
                   z.device, z.port, z.module},
                  [&](const TableRow& row) {
                    const auto gbps =
                        static_cast<int>(row.required_number("gbps", {Unit::gbps, 1, 65535}));
                    Link link{.a = read_link_end(reader, finder, row, a, gbps),
                              .z = read_link_end(reader, finder, row, z, gbps),
                              .gbps = static_cast<std::uint16_t>(gbps),
                              .rail = static_cast<std::int16_t>(read_rail(row)),
                              .plane = static_cast<std::int8_t>(read_plane(row)),
                              .fabric = read_fabric(row)};
                    classify(design, link);
                    compare_identity(reader, row, link);
                    const LinkId id(design.links.size());
                    design.origin.link_names.push_back(reader.claim(cells.names, row, "link", id));
                    design.origin.link_lines.push_back(row.line());
                    cells.cables.push_back(row.text("cable"));
                    cells.losses.push_back(stated_loss(row));
                    design.links.add(link);
                  });
  return cells;
}

void give_links_their_cables(const PackReader& reader, const std::vector<std::string>& labels) {
  Design& design = reader.design;
  for (const LinkId id : design.links.ids()) {
    const std::string& label = labels[id.index()];
    CableId& cable = design.links[id].cable;
    cable = reader.cables.find(label);
    if (cable && !design.cables[cable].first_link) design.cables[cable].first_link = id;
    if (!cable && lower(label) == unknown_cell) cable = CableId::unknown();
  }
}

void read_segments(PackReader& reader, const NameIndex<Link>& links) {
  Design& design = reader.design;
  std::vector<std::tuple<double, Segment, int>> segments;
  reader.each_row("segments.csv", {"link", "seq", "cable", "leg"}, [&](const TableRow& row) {
    const LinkId link = links.find(row.text("link"));
    const CableId cable = reader.cables.find(row.text("cable"));
    if (!link)
      PackReader::unknown(row,
                          Message("links.csv has no link {link}", as_quoted(row.text("link"))));
    if (!cable)
      PackReader::unknown(row,
                          Message("cables.csv has no cable {cable}", as_quoted(row.text("cable"))));
    const auto leg = static_cast<int>(row.number("leg", {Unit::count, 1, 1000}).value_or(1));
    segments.emplace_back(row.required_number("seq", {Unit::count, 0, 1000}),
                          Segment{link, cable, leg - 1}, row.line());
    if (!design.cables[cable].first_link) design.cables[cable].first_link = link;
  });
  std::ranges::stable_sort(segments, {}, [](const auto& entry) {
    return std::pair(std::get<1>(entry).link, std::get<0>(entry));
  });
  for (const auto& [seq, segment, line] : segments) {
    design.segments.push_back(segment);
    design.origin.segment_lines.push_back(line);
  }
}

void read_managers(PackReader& reader) {
  Design& design = reader.design;
  reader.each_row(
      "managers.csv", {"fabric", "plane", "rail", "kind", "primary", "standby"},
      [&](const TableRow& row) {
        design.managers.push_back({read_fabric(row), read_plane(row), read_rail(row),
                                   PackReader::word<ManagerKind>(row, "kind"),
                                   reader.device(row, row.text("primary")),
                                   reader.device(row, row.text("standby")), row.text("group")});
        design.origin.manager_lines.push_back(row.line());
      });
}

}  // namespace

void read_wiring(PackReader& reader) {
  // The two long tables are read side by side. A fault in the cables is told of first, and alone.
  Diagnostics of_links;
  PackReader link_reader = reader.beside(of_links);
  LinkCells cells;
  Diagnostics refusal;
  constexpr std::size_t links_of_a_device = 20;
  side_by_side(
      reader.design.devices.size() * links_of_a_device, [&] { read_cables(reader); },
      [&] { collect(refusal, [&] { cells = read_links(link_reader); }); });
  const bool links_read = refusal.all().empty();
  for (const Diagnostic& found : (links_read ? of_links : refusal).all())
    reader.diagnostics.merge(found);
  if (!links_read) reader.diagnostics.stop_on_errors();
  give_links_their_cables(reader, cells.cables);
  read_segments(reader, cells.names);
  settle_networks(reader.design);
  compare_losses(reader, cells.losses);
  read_managers(reader);
}

void read_observed(PackReader& reader) {
  Design& design = reader.design;
  reader.each_row(
      "observed.csv", {"device", "cage", "port", "name", "guid"}, [&](const TableRow& row) {
        Observed seen{.device = reader.device(row, row.text("device")),
                      .name = row.text("name"),
                      .line = row.line()};
        if (!row.text("cage").empty()) {
          std::vector<Plug> plugs;
          read_plugs(reader, row, EndColumns(""), plugs);
          seen.cage = plugs.front().cage;
          seen.port =
              static_cast<std::uint8_t>(row.number("port", {Unit::count, 1, 8}).value_or(1) - 1);
        }
        const std::optional<std::uint64_t> guid = address_of(row.text("guid"));
        if (!guid && !row.text("guid").empty())
          refuse(Code::bad_value, Message("{given} is not a GUID", as_quoted(row.text("guid"))),
                 "Write 0x and 16 hexadecimal digits, in a column formatted as text.", {},
                 row.where());
        seen.guid = guid.value_or(0);
        design.observed.push_back(std::move(seen));
      });
  std::ranges::stable_sort(design.observed, {}, &Observed::place);
}

}  // namespace railwright
