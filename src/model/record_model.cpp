// The fields of model.yaml.

#include "model/catalog/adapters.hpp"
#include "model/record.hpp"
#include "support/files/yaml_archive.hpp"

namespace railwright {

namespace {

constexpr Range in_kilowatts{0, 1e9, kilowatt};
constexpr Range in_kilograms{0, 1e9, 1000};
constexpr Range in_metres{0, 1e5, metre};
constexpr Range an_index{no_index, 1e6};
constexpr std::array<Fabric, 3> slotted_fabrics{Fabric::compute, Fabric::storage, Fabric::inband};

// The file names catalog entries and ports where the model has their IDs.

struct GroupRecord {
  NodeGroup group;
  std::string platform;
  std::array<std::string, 3> adapters;  ///< As slotted_fabrics.
  std::optional<int> compute_ports;     ///< In slots, where fewer than they take.
  std::vector<std::string> rails;
  Location where;
};

struct HallRecord {
  Hall hall;
  std::vector<Tile> blocked;
};

struct RouteRecord {
  Route route;
  std::string from;
  std::string to;
};

struct ModelRecord {
  std::string name;
  Document document;
  ImportRecord imported;
  std::vector<GroupRecord> groups;
  std::vector<Network> networks;
  std::vector<HallRecord> halls;
  std::vector<RouteRecord> routes;
  Requirements requirements;
  std::string reference;
  std::string storage_level;
  std::vector<std::string> licences;
  Workload workload;
  CostTerms cost_terms;
  Location where;
};

template <typename Archive>
void group_fields(Archive& a, GroupRecord& record) {
  constexpr Range nodes{0, max_gpus};
  auto& group = record.group;
  a.place(record.where);
  a.field("name", group.name);
  a.field("platform", record.platform);
  for (std::size_t i = 0; i < slotted_fabrics.size(); ++i)
    a.field(name_of(slotted_fabrics.at(i)) + "_adapter", record.adapters.at(i));
  a.field("compute_ports", record.compute_ports, {1, 32});
  a.field("rails", record.rails);
  a.field("planes", group.planes, {1, 8});
  a.field("ordered_nodes", group.ordered_nodes, nodes);
  a.field("planned_nodes", group.planned_nodes, nodes);
  a.field("laid_out_nodes", group.laid_out_nodes, nodes);
  a.field("nodes_per_rack", group.density.nodes, nodes);
  a.field("racks_limited_by", group.density.limit);
  a.field("racks_limited_why", group.density.why);
}

template <typename Archive>
void network_fields(Archive& a, Network& network) {
  a.field("name", network.name);
  a.field("technology", network.protocol);
  a.field("carries", network.fabrics);
  a.field("group", network.group);
  a.field("plane", network.plane, {0, 7});
  a.field("rail", network.rail, an_index);
  a.field("layout", network.layout);
  a.field("peer_links", network.peer_links);
}

template <typename Archive>
void hall_fields(Archive& a, HallRecord& record) {
  auto& hall = record.hall;
  a.field("name", hall.name);
  a.field("building", hall.building);
  a.field("rows", hall.rows, {1, 1e5});
  a.field("racks_per_row", hall.positions, {1, 1e5});
  a.field("rack_pitch_m", hall.pitch, {0.1, 100, metre});
  a.rows("blocked", record.blocked, [](Archive& row, Tile& tile) {
    row.field("row", tile.row, {1, 1e5});
    row.field("position", tile.position, {1, 1e5});
  });
  a.field("distance_m", hall.distance, in_metres);
  a.field("hall_kw", hall.power_limit, in_kilowatts);
  a.field("hall_kg", hall.weight_limit, in_kilograms);
  a.field("rack_kw", hall.rack_power, in_kilowatts);
  a.field("rack_u", hall.rack_u, {0, 1000});
  a.field("rack_kg", hall.rack_weight, in_kilograms);
  a.field("rack_cable_ends", hall.rack_cable_ends, {100, 1e4});
  a.field("feeds", hall.feeds, {1, 12});
  a.field("feed_volts", hall.feed_volts);
  a.field("feed_phases", hall.feed_phases, {1, 3});
  a.field("circuit_kw", hall.circuit, in_kilowatts);
  a.field("liquid", hall.liquid);
  a.field("coolant_c", hall.coolant_c, {0, 100});
  a.field("airflow", hall.airflow);
  a.field("tray_height_m", hall.tray_height, in_metres);
  a.field("tray_width_m", hall.tray_width, {0.01, 100, metre});
  a.field("tray_depth_m", hall.tray_depth, {0.01, 100, metre});
}

template <typename Archive>
void route_fields(Archive& a, RouteRecord& record) {
  a.place(record.route.where);
  a.field("from", record.from);
  a.field("to", record.to);
  a.field("length_m", record.route.length, {0, 20'000, metre});
  a.field("fibres", record.route.fibres);
}

template <typename Archive>
void address_fields(Archive& a, AddressSpec& addresses) {
  constexpr Range asn{0, 4'294'967'294};
  a.field("loopbacks", addresses.loopbacks.prefix);
  a.field("edge", addresses.edge.prefix);
  for (const Fabric fabric : all_fabrics)
    a.field(name_of(fabric), addresses.hosts.at(index_of(fabric)).prefix);
  a.field("tenants", addresses.tenants.prefix);
  a.field("admin", addresses.admin);
  a.field("dns", addresses.dns);
  a.field("ntp", addresses.ntp);
  a.field("head_nodes", addresses.head_nodes, {0, 1000});
  a.field("first_asn", addresses.first_asn, asn);
  a.field("last_asn", addresses.last_asn, asn);
  a.field("edge_asn", addresses.edge_asn, asn);
  a.field("first_rails", addresses.first_rails, {1, 1024});
  a.field("first_planes", addresses.first_planes, {1, 8});
  for (const auto& [name, ids] :
       {std::pair("inband", &addresses.inband), std::pair("oob", &addresses.oob)}) {
    a.field(name + std::string("_vlan"), ids->vlan, {0, 4094});
    a.field(name + std::string("_vni"), ids->vni, {0, 16'777'215});
  }
  a.field("tenant_vlan", addresses.first_tenant.vlan, {2, 4095 - tenant_id_span});
  a.field("tenant_vni", addresses.first_tenant.vni, {1, 16'777'215 - tenant_id_span});
}

template <typename Archive>
void infiniband_fields(Archive& a, InfinibandSpec& infiniband) {
  a.field("routing", infiniband.routing);
  a.field("opensm_has_extensions", infiniband.nvidia_opensm);
  a.field("adaptive_routing", infiniband.adaptive_routing);
  a.field("congestion_control", infiniband.congestion_control);
  a.field("sharp", infiniband.sharp);
  a.rows("partitions", infiniband.partitions, [](Archive& row, PartitionSpec& partition) {
    row.place(partition.at);
    row.field("name", partition.name);
    row.field("pkey", partition.pkey, {1, 0x7ffe});
    row.field("fabric", partition.fabric);
    row.field("hosts", partition.hosts);
  });
}

template <typename Archive>
void requirement_fields(Archive& a, Requirements& required) {
  for (const Fabric fabric : all_fabrics) {
    a.section(name_of(fabric), [&](Archive& rules) {
      rules.field("max_oversubscription",
                  required.fabrics.at(index_of(fabric)).max_oversubscription);
      rules.field("media", required.fabrics.at(index_of(fabric)).media);
    });
  }
  a.section("cabling", [&](Archive& rules) {
    rules.field("slack_percent", required.cabling.slack_percent, {0, 1000});
    rules.field("service_loop_m", required.cabling.service_loop, in_metres);
    rules.field("connector_loss_db", required.cabling.connector_loss_db, {0, 100});
    rules.field("host_length_m", required.cabling.host_length, in_metres);
    rules.field("uplink_length_m", required.cabling.uplink_length, in_metres);
    rules.field("edge_length_m", required.cabling.edge_length, in_metres);
  });
  a.section("spares_percent", [&](Archive& spares) {
    for (std::size_t i = 0; i < names_of<Category>().size(); ++i)
      spares.field(names_of<Category>()[i], required.spares_percent[static_cast<Category>(i)],
                   {0, 1000});
  });
  a.section("addresses",
            [&](Archive& inner) { address_fields(inner, required.operations.addresses); });
  a.section("infiniband",
            [&](Archive& inner) { infiniband_fields(inner, required.operations.infiniband); });
  a.section("ethernet", [&](Archive& inner) {
    inner.field("multihoming", required.operations.ethernet.multihoming);
    inner.field("adaptive_routing", required.operations.ethernet.adaptive_routing);
  });
  a.rows("tenants", required.operations.tenants, [](Archive& row, TenantSpec& tenant) {
    row.place(tenant.at);
    row.field("name", tenant.name);
    row.field("id", tenant.id, {1, max_tenant_id});
    row.field("hosts", tenant.hosts);
  });
}

template <typename Archive>
void workload_fields(Archive& a, Workload& workload) {
  constexpr Range a_count{1, 1 << 24};
  a.field("model", workload.model);
  a.field("batch", workload.batch, a_count);
  a.field("sequence", workload.sequence, a_count);
  a.field("precision", workload.precision);
  for (std::size_t index = 0; index < degree_names.size(); ++index) {
    const auto degree = decltype(workload.degrees)::all().at(index);
    a.field(degree_names.at(index), workload.degrees.*degree,
            {degree == &decltype(workload.degrees)::fsdp ? 0.0 : 1.0, max_gpus});
  }
  a.field("recompute", workload.recompute);
  a.field("tokens", workload.tokens, {1, 1e18});
  a.field("job", workload.job);
  a.field("routing", workload.routing);
  a.field("qps", workload.queue_pairs, {1, 128});
  a.field("fail", workload.fail);
  a.field("checkpoint_s", workload.checkpoint_s, {0.001, 1e6});
  a.field("restart_s", workload.restart_s, {0, 1e6});
}

template <typename Archive>
void cost_fields(Archive& a, CostTerms& terms) {
  for (const CostFigure& figure : cost_figures)
    a.field(figure.key, terms.*figure.field, {figure.least, figure.most});
  a.rows("extras", terms.extras, [](Archive& row, ExtraCost& extra) {
    row.field("name", extra.name);
    row.field("amount", extra.amount, {0, max_cost_amount});
    row.field("per_year", extra.per_year, {0, max_cost_amount});
  });
}

template <typename Archive>
void model_fields(Archive& a, ModelRecord& record) {
  a.place(record.where);
  a.field("name", record.name);
  a.section("document", [&](Archive& inner) {
    inner.field("customer", record.document.customer);
    inner.field("author", record.document.author);
    inner.field("revision", record.document.revision);
    inner.field("date", record.document.date);
    inner.field("exclusions", record.document.exclusions);
  });
  a.field("imported_from", record.imported.sources);
  // NOLINTNEXTLINE(misc-const-correctness): a reader sets it.
  std::optional<bool> incomplete = record.imported.incomplete ? std::optional(true) : std::nullopt;
  a.field("incomplete", incomplete);
  record.imported.incomplete = incomplete.value_or(false);
  a.rows("groups", record.groups, group_fields<Archive>);
  a.rows("networks", record.networks, network_fields<Archive>);
  a.rows("halls", record.halls, hall_fields<Archive>);
  a.rows("routes", record.routes, route_fields<Archive>);
  a.field("reference", record.reference);
  a.field("storage_level", record.storage_level);
  a.field("licences", record.licences);
  requirement_fields(a, record.requirements);
  a.section("workload", [&](Archive& inner) { workload_fields(inner, record.workload); });
  a.section("cost", [&](Archive& inner) { cost_fields(inner, record.cost_terms); });
}

GroupRecord record_of(const Catalog& catalog, const NodeGroup& group) {
  const DeviceModel& node = catalog.models[group.platform];
  GroupRecord record{group, catalog.id_of(group.platform)};
  for (const FittedCards& cards : node.platform.cards) {
    record.adapters.at(index_of(cards.fabric)) =
        catalog.entries[catalog.adapters[cards.adapter].entry].id;
    if (cards.fabric == Fabric::compute) record.compute_ports = cards.ports;
  }
  for (const HostPort port : group.rails)
    record.rails.push_back(host_port_name(node.cages[port.cage], port.adapter));
  return record;
}

/// Slots for which the record names no adapter stay empty.
std::vector<FittedCards> cards_of(const GroupRecord& record, ModelId platform,
                                  const Catalog& catalog) {
  std::vector<FittedCards> cards;
  for (const Slots& slots : catalog.models[platform].platform.slots) {
    const std::string& name = record.adapters.at(index_of(slots.fabric));
    if (name.empty()) continue;
    const EntryId adapter =
        catalog.require(name, {Section::adapters},
                        fmt::format("groups.{}_adapter", name_of(slots.fabric)), record.where);
    const int wanted =
        slots.fabric == Fabric::compute ? record.compute_ports.value_or(slots.ports) : slots.ports;
    cards.push_back(
        {slots.fabric, catalog.row_of<Adapter>(adapter), std::min(wanted, slots.ports)});
  }
  return cards;
}

NodeGroup group_from(const GroupRecord& record, Catalog& catalog) {
  NodeGroup group = record.group;
  group.platform = catalog.row_of<DeviceModel>(
      catalog.require(record.platform, {Section::platforms}, "groups.platform", record.where));
  group.platform =
      fitted_platform(catalog, group.platform, cards_of(record, group.platform, catalog));
  const DeviceModel& node = catalog.models[group.platform];
  const std::vector<HostPort> ports = host_ports(node, Use::compute);
  for (const std::string& name : record.rails) {
    const auto port = std::ranges::find(
        ports, name, [&](HostPort p) { return host_port_name(node.cages[p.cage], p.adapter); });
    if (port == ports.end() || std::ranges::count(record.rails, name) > 1) {
      refuse(Code::bad_value,
             Message("groups.rails: {port} is not a compute port of {platform}, or is listed twice",
                     as_quoted(name), record.platform),
             "List each active port once, by its name on the faceplate.", "groups.rails",
             record.where);
    }
    group.rails.push_back(*port);
  }
  return group;
}

RouteMap routes_from(const ModelRecord& record, const Table<Hall>& halls) {
  if (halls.size() > max_halls)
    refuse(Code::limit_exceeded, Message("halls is over the limit of {limit}", max_halls),
           "List fewer.", "halls", record.where);
  std::vector<Route> routes;
  for (const auto& [route, from, to] : record.routes) {
    const auto index = [&, &where = route.where](const std::string& name) {
      const auto found = std::ranges::find(halls, name, &Hall::name);
      if (found == halls.end())
        refuse(Code::unknown_reference, Message("routes: there is no hall {hall}", as_quoted(name)),
               "Name one of those under halls.", "routes", where);
      return static_cast<int>(found - halls.begin());
    };
    routes.push_back({index(from), index(to), route.length, route.fibres, route.where});
  }
  return {halls.size(), std::move(routes)};
}

}  // namespace

YamlValue model_document(const Design& design) {
  const Catalog& catalog = design.catalog;
  const Requirements& required = design.requirements;
  ModelRecord record{.name = design.name,
                     .document = design.document,
                     .imported = design.imported,
                     .networks = {design.networks.begin(), design.networks.end()},
                     .requirements = required,
                     .workload = design.workload,
                     .cost_terms = design.cost_terms};
  for (const NodeGroup& group : design.groups) record.groups.push_back(record_of(catalog, group));
  for (const Hall& hall : design.halls) {
    std::vector<Tile>& blocked = record.halls.emplace_back(HallRecord{hall}).blocked;
    for (const Tile& tile : hall.blocked) blocked.push_back({0, tile.row + 1, tile.position + 1});
  }
  for (const Route& route : design.routes.all())
    record.routes.push_back(
        {route, design.halls[HallId(route.from)].name, design.halls[HallId(route.to)].name});
  if (required.reference)
    record.reference = catalog.entries[catalog.references[required.reference].entry].id;
  if (required.storage_level)
    record.storage_level = catalog.entries[catalog.levels[required.storage_level].entry].id;
  for (const Id<Licence> id : required.licences)
    record.licences.push_back(catalog.entries[catalog.licences[id].entry].id);
  YamlWriter writer;
  model_fields(writer, record);
  return writer.map;
}

void read_model_document(const YamlValue& document, Design& design) {
  ModelRecord record;
  YamlReader::read(document, "", [&](YamlReader& reader) { model_fields(reader, record); });
  Catalog& catalog = design.catalog;
  design.name = record.name;
  design.document = record.document;
  design.imported = record.imported;
  design.workload = record.workload;
  design.cost_terms = record.cost_terms;
  for (const GroupRecord& group : record.groups) design.groups.add(group_from(group, catalog));
  for (const Network& network : record.networks) design.networks.add(network);
  for (auto& [hall, blocked] : record.halls) {
    for (const Tile& tile : blocked)
      hall.blocked.insert({static_cast<int>(design.halls.size()), tile.row - 1, tile.position - 1});
    wire_pdus_for(catalog, hall.feed_phases);
    design.halls.add(std::move(hall));
  }
  design.routes = routes_from(record, design.halls);
  Requirements& required = design.requirements = record.requirements;
  const auto entry = [&](const std::string& id, Section section, const char* path) {
    return catalog.require(id, {section}, path, record.where);
  };
  if (!record.reference.empty())
    required.reference =
        catalog.row_of<Reference>(entry(record.reference, Section::references, "reference"));
  if (!record.storage_level.empty())
    required.storage_level =
        catalog.row_of<Level>(entry(record.storage_level, Section::levels, "storage_level"));
  for (const std::string& id : record.licences)
    required.licences.push_back(catalog.row_of<Licence>(entry(id, Section::licences, "licences")));
  require_sound_tenants(required.operations);
  const std::string& routing = required.operations.infiniband.routing;
  if (std::ranges::count(routing_engines(), routing) == 0)
    refuse(Code::bad_value,
           Message("infiniband.routing: {given} is not an engine", as_quoted(routing)),
           suggest(routing, routing_engines()), "infiniband.routing", record.where);
}

}  // namespace railwright
