// Adds devices to a draft, and spreads the central ones over zones.

#include "design/equipment/draft.hpp"

#include <algorithm>

#include "design/sizing/racks.hpp"
#include "model/catalog/ratings.hpp"
#include "model/names.hpp"
#include "support/scanner.hpp"

namespace railwright {

namespace {

/// Where halls are filled zone by zone, a zone is at most half of one, so that they fill well.
Count zone_limit(const Catalog& catalog, const Spec& spec) {
  const FloorSpec& floor = spec.halls.front().floor;
  Count racks = 48;
  if (spec.halls.size() == 1 || spec.site.second_edition) return racks / 2;
  racks = std::min(racks, floor.free_positions().value_or(racks));
  for (const GroupSpec& group : spec.groups) {
    const DeviceModel& node = catalog.models[group.platform];
    const RackModel& rack = catalog.racks[node.platform.rack ? node.platform.rack : spec.site.rack];
    const int nodes = group.density.nodes;
    if (floor.hall_power)
      racks = std::min(
          racks, *floor.hall_power / std::max(rack.rating, nodes * reserved_power(catalog, node)));
    if (floor.hall_weight)
      racks = std::min(racks, *floor.hall_weight / (rack.weight.value_or(0) +
                                                    (nodes * node.weight.value_or(0)) + 1));
  }
  return std::max<Count>(racks / 2, 1);
}

/// Roughly the share of a rack that one such device takes.
double share_of_rack(const Catalog& catalog, const SiteSpec& site, ModelId model) {
  const RackLoad load = load_of(catalog, site, model, service_feeds(site));
  const Milliwatts power =
      std::min(site.rack_power, pdu_capacity(catalog.models[site.pdu].pdu, site));
  return std::max({quotient(load.power, power), quotient(load.height_u, site.rack_u),
                   site.second_edition ? quotient(load.cable_ends, site.cable_ends) : 0});
}

}  // namespace

Device device_for(const Catalog& catalog, const SiteSpec& hall, ModelId model, Role role) {
  const DeviceModel& facts = catalog.models[model];
  const PartId for_airflow = facts.airflow_parts.at(index_of(hall.airflow));
  Device device{.model = model, .role = role};
  if (!facts.customers) device.part = for_airflow ? for_airflow : facts.part;
  if (is_switch(role) && hall.second_edition)
    device.face = face_for(airflow_of(facts, device.part).value_or(hall.airflow));
  return device;
}

SystemId system_for(const Catalog& catalog, ModelId model, SystemId wanted) {
  const std::vector<std::string>& systems = catalog.models[model].systems;
  if (systems.empty()) return {};
  const bool runs_it = wanted && std::ranges::count(systems, catalog.id_of(wanted)) > 0;
  return runs_it ? wanted
                 : catalog.row_of<System>(catalog.find(systems.front(), {Section::systems}));
}

Draft::Draft(const Design& empty, const Spec& wanted)
    : catalog(empty.catalog),
      spec(wanted),
      networks(empty.networks),
      max_racks_in_zone(zone_limit(catalog, spec)),
      node_zones(spec.halls.size()),
      central_racks_(spec.halls.size()) {
  // Room that is never written to costs nothing, and the table then seldom moves.
  constexpr Count devices_for_a_node = 8;
  devices.reserve(static_cast<std::size_t>(spec.total(&GroupSpec::nodes) * devices_for_a_node));
}

DeviceId Draft::add(std::string name, ModelId model, Role role, FloorSpot spot, Fabric fabric) {
  Device device = device_for(catalog, spec.hall(railwright::hall_of(spot.zone)), model, role);
  device.name = std::move(name);
  device.fabric = fabric;
  spot.racked = spot.racked || catalog.models[model].customers;
  spots_.push_back(spot);
  return devices.add(std::move(device));
}

DeviceId Draft::add_switch(std::string name, ModelId model, Role role, FloorSpot spot,
                           const FabricSpec& fabric, NetworkId network) {
  const DeviceId id = add(std::move(name), model, role, spot, fabric.fabric);
  Device& device = devices[id];
  device.tier = usual_tier(role);
  device.network = network;
  const auto [system, fresh] = systems_.try_emplace({model, fabric.system});
  if (fresh) system->second = system_for(catalog, model, fabric.system);
  device.system = system->second;
  return id;
}

void Draft::add_pdus(RackPlan& rack, const std::vector<ModelId>& pdus, int feeds) {
  for (const ModelId model : pdus) {
    for (int feed = 0; feed < feeds; ++feed) {
      rack.devices.push_back(add({}, model, Role::pdu, {.zone = rack.zone, .racked = true}));
      devices[rack.devices.back()].feed = feed;
    }
  }
}

Draft::Mark Draft::mark() const {
  Mark mark{devices.size(), central_racks_};
  std::ranges::transform(reasons, mark.reasons.begin(), std::ranges::size);
  return mark;
}

void Draft::undo_since(const Mark& mark) {
  devices.truncate(mark.devices);
  spots_.resize(mark.devices);
  central_racks_ = mark.central_racks;
  for (std::size_t i = 0; i < reasons.size(); ++i) reasons.at(i).resize(mark.reasons.at(i));
}

double Draft::rack_share(int hall, ModelId model) {
  const auto [share, fresh] = rack_shares_.try_emplace({hall, model});
  if (fresh) share->second = share_of_rack(catalog, spec.hall(hall), model);
  return share->second;
}

FloorSpot Draft::central(int hall, ModelId model, int plane) {
  // A zone this long keeps its management leads and its arrays' optical cables short. In a large
  // hall it is longer, so that fewer racks are left part-filled.
  const Count longest = spec.site.second_edition && node_racks.size() > many_node_racks ? 24 : 12;
  const auto racks_in_zone = static_cast<double>(std::min(longest, max_racks_in_zone));
  const auto stretch = static_cast<Zone>(central_racks_[hall] / racks_in_zone);
  central_racks_[hall] += rack_share(hall, model);
  const bool one_node_zone =
      node_zones[hall] == 1 && (spec.halls.size() == 1 || spec.site.second_edition);
  return {first_zone_of(hall) + (one_node_zone && stretch == 0 ? 0 : first_central_zone + stretch),
          plane};
}

std::optional<int> Draft::emptiest_hall(ModelId model, Count count, int building) {
  std::optional<std::pair<double, int>> best;
  for (int hall = 0; hall < std::ssize(spec.central_shares); ++hall) {
    const double share = spec.central_shares[hall];
    if (share == 0 || (building != no_index && spec.building_of(hall) != building)) continue;
    const std::pair own(
        (central_racks_[hall] + (static_cast<double>(count) * rack_share(hall, model))) / share,
        hall);
    best = std::min(best.value_or(own), own);
  }
  return best ? std::optional(best->second) : std::nullopt;
}

Milliwatts Draft::reserved_power(DeviceId id) const {
  const auto [known, fresh] = reserved_.try_emplace(devices[id].model);
  if (fresh) known->second = railwright::reserved_power(catalog, model_of(id));
  return known->second;
}

NetworkId Draft::network_of(Fabric fabric) const {
  const auto found = std::ranges::find_if(
      networks, [&](const Network& network) { return network.carries(fabric); });
  return NetworkId(static_cast<std::size_t>(found - networks.begin()));
}

std::string prefix_of(Fabric fabric) {
  constexpr std::array prefixes{"cmp", "sto", "inb", "oob"};
  return prefixes.at(index_of(fabric));
}

Count Draft::nodes_in(const RackPlan& rack) const {
  return std::ranges::count(rack.devices, Role::node,
                            [&](DeviceId id) { return devices[id].role; });
}

std::string node_name_stem(const std::string& group) {
  return group + (is_digit(group.back()) ? "-" : "");
}

std::string pdu_name(const std::string& rack_stem, int feed, Count number) {
  return fmt::format("{}-pdu-{}{}", rack_stem, lower(feed_name(feed)), number);
}

}  // namespace railwright
