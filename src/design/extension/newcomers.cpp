// Writes a spec for the newcomers from the installed tables, and resolves it as any other.

#include "design/extension/newcomers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "design/empty_model.hpp"
#include "design/sizing/density.hpp"
#include "model/catalog/ratings.hpp"
#include "support/tally.hpp"

namespace railwright {
namespace {

/// The model, and for nodes of a platform that the cluster has, its last group of them.
std::pair<ModelId, GroupId> find_newcomer(const Design& design, const std::string& name) {
  const Catalog& catalog = design.catalog;
  const auto named = std::ranges::find(design.groups, lower(name),
                                       [](const NodeGroup& group) { return lower(group.name); });
  const EntryId entry =
      named != design.groups.end()
          ? catalog.models[named->platform].entry
          : catalog.require(name, {Section::platforms, Section::arrays, Section::devices});
  const ModelId model = catalog.row_of<DeviceModel>(entry);
  if (catalog.models[model].unknown || catalog.models[model].customers)
    refuse(Code::unknown_id, Message("{name} is not hardware that can be bought", as_quoted(name)),
           catalog.models[model].unknown ? "The import did not show what these are. Name their "
                                           "platform, here or in a new import."
                                         : "Name a platform, an array or a device of the catalog.");
  GroupId group;
  for (const GroupId id : design.groups.ids()) {
    const bool is_meant = named != design.groups.end()
                              ? &design.groups[id] == &*named
                              : catalog.models[design.groups[id].platform].entry == entry;
    if (is_meant) group = id;
  }
  return {group ? design.groups[group].platform : model, group};
}

void set_unless_given(Settings& settings, const std::string& key, const std::string& value) {
  if (!settings.contains(key)) override_setting(settings, key, value);
}

/// The keys that make a node's adapters suit the installed networks.
void describe_networks(const Design& design, Settings& settings) {
  const Fabric storage = design.network_of(Fabric::storage) != nullptr
                             ? design.carrier_of(Fabric::storage)
                             : Fabric::none;
  if (storage == Fabric::none || storage == Fabric::compute) {
    set_unless_given(settings, "storage.technology", "none");
  } else if (storage == Fabric::storage) {
    set_unless_given(settings, "storage.technology", name_of(design.protocol_of(Fabric::storage)));
  }
  set_unless_given(settings, "storage.shares", storage == Fabric::inband ? "inband" : "none");
  set_unless_given(settings, "inband.shares", "none");
  set_unless_given(settings, "storage.level", "none");
  set_unless_given(settings, "compute.shuffles", "false");
  set_unless_given(settings, "headroom", "none");
}

/// What a hall's own rows say outranks the defaults. The user's keys outrank both.
void describe_hall(const Hall& hall, Settings& settings) {
  set_unless_given(settings, "site.cooling", hall.liquid ? "liquid" : "air");
  set_unless_given(settings, "site.rack_kw",
                   decimal(std::max(to_kilowatts(hall.rack_power), 1.0), 6));
  set_unless_given(settings, "site.rack_u", std::to_string(std::clamp(hall.rack_u, 4, max_rack_u)));
  set_unless_given(settings, "site.feeds", std::to_string(hall.feeds));
  set_unless_given(settings, "site.feed_volts", std::to_string(hall.feed_volts));
  set_unless_given(settings, "site.feed_phases", std::to_string(hall.feed_phases));
  set_unless_given(settings, "site.airflow", name_of(hall.airflow));
  set_unless_given(settings, "site.rack_cable_ends", std::to_string(hall.rack_cable_ends));
}

/// Gives an installed hall the limits that the user's keys change.
void amend_hall(Hall& hall, const Hall& resolved, const Settings& keys) {
  std::tie(hall.liquid, hall.rack_power) = std::tie(resolved.liquid, resolved.rack_power);
  hall.rack_u = std::max(hall.rack_u, resolved.rack_u);
  if (hall.coolant_c == 0) hall.coolant_c = resolved.coolant_c;
  if (keys.contains("site.rows")) hall.rows = resolved.rows;
  if (keys.contains("site.racks_per_row")) hall.positions = resolved.positions;
  if (keys.contains("site.hall_kw")) hall.power_limit = resolved.power_limit;
  if (keys.contains("site.hall_kg")) hall.weight_limit = resolved.weight_limit;
  constexpr std::array changeable{"site.cooling",       "site.rack_kw",       "site.rack_u",
                                  "site.rows",          "site.racks_per_row", "site.hall_kw",
                                  "site.hall_kg",       "site.rack",          "site.network_rack",
                                  "site.pdu",           "site.cdu",           "site.spare_cdus",
                                  "site.cable_manager", "site.nodes_per_rack"};
  for (const std::string& key : keys | std::views::keys) {
    if (key.starts_with("site.") && std::ranges::count(changeable, key) == 0)
      refuse(Code::key_ignored,
             Message("{key} cannot change for hall {hall}, which stands", key, hall.name),
             "Name a new hall with --hall, or change the pack's model.yaml.", key);
  }
}

/// New racks get the PDUs and the cabinet that most of the hall's have.
void follow_installed_racks(const Design& design, int index, const Settings& keys, SiteSpec& site) {
  const Hall& hall = design.halls[HallId(index)];
  Tally<ModelId> pdus;
  Tally<RackModelId> cabinets;
  bool any_stands = false;
  for (const Device& device : design.devices) {
    const DeviceModel& model = design.catalog.models[device.model];
    if (device.role == Role::pdu && model.height_u == 0 && device.rack &&
        design.racks[device.rack].tile.hall == index)
      pdus.add(device.model);
  }
  for (const Rack& rack : design.racks) {
    const RackModel& model = design.catalog.racks[rack.model];
    if (rack.tile.hall != index) continue;
    any_stands = any_stands || model.customers;
    if (model.contents.empty() && !model.customers && model.width < narrowest_network_rack)
      cabinets.add(rack.model);
  }
  if (pdus.total() > 0 && !keys.contains("site.pdu")) site.pdu = pdus.usual();
  if (cabinets.total() > 0 && !keys.contains("site.rack")) site.rack = cabinets.usual();
  if (const std::optional<int> amps = design.catalog.models[site.pdu].pdu.amps)
    site.feed_amps = *amps;
  site.circuit = hall.circuit;
  site.rack_weight = hall.rack_weight;
  site.floor.buy_racks = !any_stands || hall.floor.empty();
  if (site.network_rack && (!hall.floor.empty() || design.catalog.racks[site.network_rack].width >
                                                       hall.pitch.value_or(metre)))
    site.network_rack = {};
}

/// The new hall lies behind the last, and where halls are joined by routes, one joins it to that.
void add_hall(Design& design, Hall hall, const std::string& name, const Settings& keys) {
  const Hall& last = design.halls[HallId(design.halls.size() - 1)];

  const auto given = keys.find("site.hall_distance_m");
  const Millimetres distance =
      given != keys.end() ? from_metres(number_in(given->second)) : usual_hall_distance;
  std::tie(hall.name, hall.building, hall.cross_trays) =
      std::tie(name, last.building, last.cross_trays);
  hall.distance = distance;
  hall.blocked.clear();
  std::vector<Route> routes = design.routes.all();
  if (!routes.empty()) {
    routes.push_back({static_cast<int>(design.halls.size()) - 1,
                      static_cast<int>(design.halls.size()), distance});
    for (const Rack& rack : design.racks)
      hall.exit_y = std::max(hall.exit_y, rack.y + (2 * usual_hall_distance));
    hall.exit_y = std::max(hall.exit_y, last.exit_y + (2 * usual_hall_distance));
  }
  design.halls.add(std::move(hall));
  design.routes = RouteMap(design.halls.size(), std::move(routes));
}

/// A limit that was only the default for the installed platform rises to the default for this one.
void raise_assumed_limit(const SpecFiles& catalog, const Design& design, const Hall& hall,
                         Settings& settings, Diagnostics& diagnostics) {
  const auto& given = design.rationale.given;
  if (settings.contains("site.rack_kw") || given.contains("site.rack_kw") || !hall.floor.empty() ||
      given.contains("site.halls." + hall.name + ".rack_kw"))
    return;
  Diagnostics ignored;
  const ResolvedSpec usual = resolve_model(catalog, settings, ignored);
  const DeviceModel& node = usual.model.catalog.models[usual.spec.groups.front().platform];
  const Milliwatts least = node.platform.rack ? usual.model.catalog.racks[node.platform.rack].rating
                                              : node.max_power.value_or(0);
  if (least <= hall.rack_power) return;
  override_setting(settings, "site.rack_kw", decimal(to_kilowatts(usual.spec.site.rack_power)));
  diagnostics.add(
      Diagnostic(
          Code::unknown_fact,
          Message("no limit was ever given for the racks of hall {hall}. The new ones are taken to "
                  "have {limit_kw}, "
                  "where the installed ones were planned for {earlier_kw}",
                  hall.name, as_kilowatts(usual.spec.site.rack_power),
                  as_kilowatts(hall.rack_power)),
          "Confirm that the hall delivers that, and give it with --set site.rack_kw=N.")
          .as(Severity::warning));
}

void name_installed_leaf(const Design& design, const Network& network, Settings& settings) {
  const Device* leaf = known_compute_leaf(design, network);
  if (leaf == nullptr) return;
  const Catalog& catalog = design.catalog;
  set_unless_given(settings, "compute.switch", catalog.id_of(leaf->model));
  if (leaf->system) set_unless_given(settings, "compute.os", catalog.id_of(leaf->system));
}

}  // namespace

const Device* known_compute_leaf(const Design& design, const Network& network) {
  const auto leaf = std::ranges::find_if(design.devices, [&](const Device& device) {
    return device.tier == 1 && &design.networks[device.network] == &network &&
           device.fabric == Fabric::compute;
  });
  return leaf == design.devices.end() || design.catalog.models[leaf->model].unknown ? nullptr
                                                                                    : &*leaf;
}

GroupId group_added_to(const Design& design, const std::string& what) {
  return find_newcomer(design, what).second;
}

std::vector<std::string> halls_to_try(const Design& installed, const ExtensionOptions& options) {
  if (!options.hall.empty()) return {options.hall};
  std::vector<std::string> names;
  for (const Hall& hall : installed.halls) names.push_back(hall.name);
  return names;
}

Newcomers prepare_newcomers(const Design& installed, const Addition& addition, const Settings& keys,
                            const std::string& hall) {
  Newcomers next{.design = installed, .settings = keys};
  Design& design = next.design;
  std::tie(next.model, next.group) = find_newcomer(design, addition.what);
  const bool is_node = design.catalog.models[next.model].category == Category::node;
  const auto standing = std::ranges::find(design.halls, host_name_stem(hall),
                                          [](const Hall& own) { return host_name_stem(own.name); });
  const bool is_new_hall = standing == design.halls.end();
  next.hall = static_cast<int>(standing - design.halls.begin());

  // Other devices take the site's defaults from a small air-cooled platform.
  Settings& settings = next.settings;
  override_setting(settings, "platform", is_node ? design.catalog.id_of(next.model) : "pcie-2-4-3");
  override_setting(settings, addition.in_racks ? "racks" : "nodes",
                   std::to_string(is_node ? addition.count : 2));
  describe_networks(design, settings);
  const Network* compute = next.group ? design.network_of(design.groups[next.group])
                                      : design.network_of(Fabric::compute);
  const SpecFiles catalog{design.catalog};
  if (!is_new_hall) {
    raise_assumed_limit(catalog, design, *standing, settings, next.diagnostics);
    describe_hall(*standing, settings);
  }
  next.fabric_given = keys.contains("compute.switch") || keys.contains("compute.planes") ||
                      keys.contains("compute.layout");
  // The fabric's protocol is kept if the platform speaks it, and for more of one platform its
  // switch.
  Settings with_protocol = settings;
  Diagnostics refused;
  if (compute != nullptr && !keys.contains("compute.switch")) {
    set_unless_given(with_protocol, "compute.technology", name_of(compute->protocol));
    if (next.group && !keys.contains("compute.technology"))
      name_installed_leaf(design, *compute, with_protocol);
    collect(refused, [&] { resolve_model(catalog, with_protocol, refused); });
    if (!refused.has(Severity::error)) settings = with_protocol;
  }
  // More nodes of a group use as many ports as it does, even on a fabric of their own.
  if (next.group && !design.groups[next.group].rails.empty()) {
    Settings with_rails = settings;
    set_unless_given(with_rails, "compute.active_ports",
                     std::to_string(design.groups[next.group].rails.size()));
    Diagnostics unfit;
    collect(unfit, [&] { resolve_model(catalog, with_rails, unfit); });
    if (!unfit.has(Severity::error)) settings = with_rails;
  }
  Diagnostics found;
  ResolvedSpec resolved;
  collect(found, [&] { resolved = resolve_model(catalog, settings, found); });
  for (Diagnostic diagnostic : found.all()) {
    if (diagnostic.severity == Severity::error && diagnostic.path.starts_with("site."))
      diagnostic.fix += " Give a key with --set, for this hall or for a new one that --hall names.";
    if (diagnostic.code == Code::size_rounded ||
        (diagnostic.severity == Severity::error &&
         (diagnostic.code != Code::key_ignored || resolved.spec.groups.empty())) ||
        keys.contains(diagnostic.path))
      next.diagnostics.add(diagnostic);
  }
  next.diagnostics.stop_on_errors();
  design.catalog = std::move(resolved.model.catalog);
  Spec& spec = next.spec = std::move(resolved.spec);
  if (is_new_hall) {
    add_hall(design, resolved.model.halls.front(), host_name_stem(hall), keys);
  } else {
    amend_hall(design.halls[HallId(next.hall)], resolved.model.halls.front(), keys);
    follow_installed_racks(design, next.hall, keys, spec.halls.front());
  }
  // Cable managers and cords are asked of each hall, and only this one gets any.
  spec.halls.assign(design.halls.size(), SiteSpec(spec.halls.front()));
  for (const Fabric fabric : all_fabrics) {
    const Fabric carrier =
        design.network_of(fabric) != nullptr ? design.carrier_of(fabric) : Fabric::none;
    spec.fabrics.at(index_of(fabric)).carrier = carrier;
    if (fabric == Fabric::compute && !spec.compute.empty()) spec.compute.front().carrier = carrier;
  }
  next.count = addition.count;
  if (!is_node) return next;
  GroupSpec& group = spec.groups.front();
  if (next.group) group.platform = next.model;
  next.model = group.platform;
  next.count = group.nodes;
  try {
    // The leaves of new nodes stand in racks of their own.
    Spec plain = spec;
    for (FabricSpec& fabric : plain.compute) fabric.layout = Layout::rail_optimized;
    group.density = density_in(design.catalog, plain, group, spec.hall(next.hall)).density;
  } catch (const Refusal& refusal) {
    Diagnostic cause = refusal.diagnostics().front();
    cause.reword(Message("in hall {hall}, {}", design.halls[HallId(next.hall)].name, cause.what()));
    cause.fix = fmt::format(
        "Change the hall with --set {}=VALUE, or name a new one with --hall NAME.", cause.path);
    throw Refusal({std::move(cause)});
  }
  next.per_rack = group.density.nodes;
  return next;
}

}  // namespace railwright
