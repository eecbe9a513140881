// The order of an extension's steps, and what is tried when one fails.

#include "design/extension/extension.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "design/cabling/cable_managers.hpp"
#include "design/equipment/draft.hpp"
#include "design/extension/newcomers.hpp"
#include "design/extension/worksite.hpp"
#include "design/pipeline.hpp"
#include "design/purchases/items.hpp"
#include "design/revision/recount.hpp"
#include "design/sizing/density.hpp"
#include "model/slots.hpp"

namespace railwright {

RAILWRIGHT_NAMES(WhenFull, "separate", "ratio", "restripe")

namespace {

/// What one port of the nodes carries over all its planes on this leaf; 0 if it cannot be linked.
Count port_gbps_on(const Newcomers& next, ModelId leaf, Protocol protocol, int planes) {
  const Catalog& catalog = next.design.catalog;
  const GroupSpec& group = next.spec.groups.front();
  const Cage& cage = catalog.models[next.model].cages[group.rails.front().cage];
  const std::optional<Side> side = find_host_side(catalog, cage, cage.adapters * planes, leaf,
                                                  {.protocol = protocol, .gbps = group.gbps});
  return side ? Count{side->mode.gbps} * planes : 0;
}

/// Why nodes of a new group cannot join the shared compute fabric; empty if they can.
Message obstacle_to_joining(const Newcomers& next) {
  const Design& design = next.design;
  const auto shares_it = [&](const NodeGroup& group) {
    return design.network_of(group) != nullptr && design.network_of(group)->group.empty();
  };
  const auto first = std::ranges::find_if(design.groups, shares_it);
  if (first == design.groups.end()) return "the cluster has no shared compute fabric";
  const Network& network = *design.network_of(*first);
  const Device* leaf = known_compute_leaf(design, network);
  const GroupSpec& group = next.spec.groups.front();
  const FabricSpec& own = next.spec.compute.front();
  if (leaf == nullptr) return "the installed leaves are unknown hardware";
  if (next.fabric_given) return "their fabric was given";
  if (group.rails.size() > first->rails.size())
    return {"they have {rails}, and the installed fabric has {installed_rails}",
            as_count(std::ssize(group.rails), "rail"), first->rails.size()};
  const Count native = port_gbps_on(next, own.leaf, own.protocol, own.planes);
  const Count joined = port_gbps_on(next, leaf->model, network.protocol, first->planes);
  if (joined == 0) return {"nothing links them to a {model}", design.catalog.id_of(leaf->model)};
  if (joined < native)
    return {"a {model} would run their ports at {gbps}G of {native_gbps}G",
            design.catalog.id_of(leaf->model), joined, native};
  return {};
}

GroupId add_group(Design& design, const Newcomers& next, int planes) {
  const std::string name =
      unused_name(host_name_stem(design.catalog.id_of(next.model)), [&](const std::string& own) {
        return std::ranges::count(design.groups, own, &NodeGroup::name) > 0;
      });
  const GroupSpec& group = next.spec.groups.front();
  return design.groups.add({.name = name,
                            .platform = next.model,
                            .rails = group.rails,
                            .planes = planes,
                            .density = group.density});
}

/// On a floor table each position has its own limits, and the hall's do not say what a rack holds.
void note_density_on_table(Design& design, GroupId group) {
  PerRow<Rack, int> nodes(design.racks);
  int fullest = 0;
  for (const Device& device : design.devices) {
    if (device.group == group && device.rack) fullest = std::max(fullest, ++nodes[device.rack]);
  }
  Density& density = design.groups[group].density;
  if (density.limit == DensityLimit::rack_system) return;
  density.nodes = fullest;
  density.why = density_on_floor_table;
}

void add_newcomers(Worksite& site, const Newcomers& next, const Design* own_fabric) {
  Design& design = site.design;
  const DeviceModel& model = design.catalog.models[next.model];
  if (model.category != Category::node) {
    const Role role = model.category == Category::storage  ? Role::storage
                      : model.category == Category::server ? Role::server
                                                           : Role::equipment;
    const auto alike = std::ranges::find(design.devices, next.model, &Device::model);
    const std::string pattern =
        alike != design.devices.end() && role != Role::server ? alike->name : "";
    const std::string stem =
        role == Role::equipment ? design.catalog.id_of(next.model) + "-" : name_of(role);
    const Wish wish{alike != design.devices.end() ? alike->rack : RackId()};
    for (Count i = 0; i < next.count; ++i) {
      Device device = device_for(design.catalog, site.spec.hall(site.hall), next.model, role);
      device.name = pattern.empty() ? site.names.numbered(stem, 2) : site.names.after(pattern);
      site.racks.add(device, wish);
    }
    return;
  }
  GroupId group = next.group;
  if (own_fabric != nullptr) {
    group = add_group(design, next, own_fabric->planes());
    design.groups[group].platform = own_fabric->groups.front().platform;
  } else if (!group) {
    int planes = 1;
    for (const Network& network : design.networks)
      planes = std::max(planes, network.group.empty() ? network.plane + 1 : 1);
    group = add_group(design, next, planes);
  }
  const std::vector<DeviceId> nodes = add_nodes_in_place(site, group, next.count, next.per_rack);
  if (!design.halls[HallId(site.hall)].floor.empty()) note_density_on_table(design, group);
  if (own_fabric != nullptr) {
    add_own_fabric(site, nodes, *own_fabric);
  } else if (!design.groups[group].rails.empty()) {
    join_compute(site, nodes);
  }
}

/// What the spec's reasons said of the installed size no longer holds.
void settle_record(const Design& installed, Design& design, const Diagnostics& found) {
  const SlotTables tables = slots_of(design);
  for (const Sequence sequence : all_sequences) {
    const SlotTable& slots = tables.at(index_of(sequence));
    for (const DeviceId id : design.devices.ids()) {
      if (slots.first[id] != no_index)
        design.devices[id].slots.at(slot_index(sequence)) = slots.first[id];
    }
    design.rationale.slots.at(index_of(sequence)) = slots.length;
  }
  AddressSpec& addresses = design.requirements.operations.addresses;
  if (!addresses.first_rails && installed.speaks(Fabric::compute, Protocol::ethernet) &&
      (design.rails() > installed.rails() || design.planes() > installed.planes()))
    std::tie(addresses.first_rails, addresses.first_planes) =
        std::pair(std::max(installed.rails(), 1), installed.planes());
  for (const GroupId id : design.groups.ids()) {
    NodeGroup& group = design.groups[id];
    group.ordered_nodes = group.planned_nodes = group.laid_out_nodes =
        std::ranges::count(design.devices, id, &Device::group);
  }
  Rationale& rationale = design.rationale;
  for (FabricRationale& fabric : rationale.fabrics) fabric.reasons.clear();
  rationale.bought_early.clear();
  rationale.storage = {};
  rationale.spec.clear();
  std::erase_if(rationale.given, [](const auto& key) {
    return !key.first.starts_with("site.") && !key.first.starts_with("addresses.");
  });
  std::erase_if(rationale.assumptions, [](const Assumption& taken) {
    return !taken.path.starts_with("site.") && !taken.path.starts_with("cabling.");
  });
  std::erase_if(rationale.remarks, [](const Diagnostic& remark) {
    constexpr std::array lasting{
        Code::inferred,     Code::sources_disagree, Code::unknown_fact,     Code::racks_standing,
        Code::fabric_full,  Code::manager_on_hosts, Code::embedded_manager, Code::oob_unreachable,
        Code::out_of_reach, Code::link_degraded};
    return std::ranges::count(lasting, remark.code) == 0;
  });
  rationale.remarks.insert(rationale.remarks.end(), found.all().begin(), found.all().end());
  design.origin.record_edited = true;
}

void note_what_is_left(const Design& design, const Newcomers& next, Diagnostics& diagnostics) {
  const DeviceModel& model = design.catalog.models[next.model];
  std::vector<std::string> absent;
  for (const Fabric fabric : {Fabric::storage, Fabric::inband, Fabric::oob}) {
    if (design.network_of(fabric) == nullptr && !design.imported.sources.empty())
      absent.emplace_back(title_of(fabric));
  }
  if (!absent.empty())
    diagnostics.add(
        {Code::not_resized,
         Message("the pack has no {fabrics} network, so no such port of the new devices is cabled",
                 as_list(absent, "or")),
         "Import the captures of those networks too, to have them extended."});
  if (const std::string& companion = model.array.companion;
      !companion.empty() &&
      std::ranges::count(design.devices, design.catalog.model(companion), &Device::model) == 0)
    diagnostics.add({Code::not_resized,
                     Message("{array} serves no data without {companion}",
                             design.catalog.id_of(next.model), companion),
                     "Add those too, with another --add."});
  if (model.category == Category::node &&
      std::ranges::count(design.devices, Role::storage, &Device::role) > 0)
    diagnostics.add(
        {Code::not_resized, "the nodes are more, and the arrays are as they were",
         "Hold the summary's storage figures against your need. --add takes an array too."});
}

Design attempt(const Newcomers& next, const Tactics& tactics, const Design* own_fabric) {
  Design design = next.design;
  if (own_fabric != nullptr) design.catalog = own_fabric->catalog;
  Worksite site(design, next.spec, next.hall, tactics);
  site.diagnostics = next.diagnostics;
  add_newcomers(site, next, own_fabric);
  join_services(site);
  site.cables.plug_in(site.diagnostics);
  add_cable_managers(design, next.spec, site.first_new);
  add_items_from(design, site.first_new);
  recount_after_change(next.design, design, site.diagnostics);
  note_what_is_left(design, next, site.diagnostics);
  if (own_fabric != nullptr && design.network_of(Fabric::storage) != nullptr &&
      design.carrier_of(Fabric::storage) == Fabric::compute)
    site.diagnostics.add(
        {Code::node_storage_slow,
         "the new nodes cannot reach the arrays, which are on the first compute fabric",
         "Add no more nodes than that fabric holds, or design the larger cluster and see the "
         "recabling with 'railwright diff'."});
  settle_record(next.design, design, site.diagnostics);
  return design;
}

[[noreturn]] void refuse_full(const Design& design, const NetworkFull& full, WhenFull choice) {
  const std::string name =
      design.networks.has(full.network) ? design.networks[full.network].name : "oob";
  const bool is_unknown = std::ranges::any_of(design.devices, [&](const Device& device) {
    return device.network == full.network && design.catalog.models[device.model].unknown;
  });
  Diagnostic refusal(
      Code::fabric_full,
      full.for_rails
          ? Message("the {network} network cannot take the nodes by the choice {choice}, which "
                    "needs at most two tiers of known switches, every leaf under the same spines, "
                    "and a link from each leaf to each spine",
                    name, name_of(choice))
      : is_unknown
          ? Message("the {network} network has switches of unknown hardware, so nothing can be "
                    "linked to them",
                    name)
          : Message(
                "the {network} network has no free port through which new switches could join it",
                name),
      full.for_rails ? "Choose --when-full separate."
      : is_unknown
          ? "Import again with their model, in --switch or in a table."
          : "Free a cage on each of its leaves or spines, or design the larger cluster and see the "
            "recabling with 'railwright diff'.");
  throw Refusal({std::move(refusal)});
}

Extension extend_in_hall(Newcomers next, WhenFull choice, const Control& control) {
  const bool has_rails = next.design.catalog.models[next.model].category == Category::node &&
                         !next.spec.compute.empty();
  const Message obstacle = has_rails && !next.group ? obstacle_to_joining(next) : Message();
  if (!obstacle.empty())
    next.diagnostics.add(
        {Code::inferred,
         Message("the new nodes get a compute fabric of their own, since {}", obstacle),
         "No job can span both fabrics. The other networks serve both."});
  Tactics tactics{.restripe_pairs = choice == WhenFull::restripe};
  std::optional<Design> own_fabric;
  for (bool is_separate = !obstacle.empty();; control.poll()) {
    if (is_separate && !own_fabric) {
      // Only its fabric is used, so its own hall has no limits.
      Settings settings = next.settings;
      std::erase_if(settings, [](const auto& key) {
        return key.first.starts_with("site.") && key.first != "site.airflow";
      });
      override_setting(settings, "nodes", std::to_string(next.count));
      own_fabric = run_pipeline({next.design.catalog}, settings, {control.stop}).model;
      for (Diagnostic remark : own_fabric->rationale.remarks) {
        if (remark.code == Code::manager_on_hosts) {
          remark.fix =
              "For a UFM pair, add fewer nodes. To keep it so, add --set compute.manager=host.";
          remark.changes = {{"compute.manager", "host"}};
        }
        if (remark.path.starts_with("compute.")) next.diagnostics.add(remark);
      }
    }
    try {
      return {attempt(next, tactics, own_fabric ? &*own_fabric : nullptr),
              tactics.when_full.has_value()};
    } catch (const PairOutgrown& pair) {
      tactics.outgrown.insert(pair.network);
    } catch (const NetworkFull& full) {
      if (tactics.spared.insert(full.network).second) continue;
      if (!full.for_rails || tactics.when_full) refuse_full(next.design, full, choice);
      tactics = {.when_full = choice, .restripe_pairs = tactics.restripe_pairs};
      is_separate = choice == WhenFull::separate;
    } catch (const Refusal& refusal) {
      // A module that is installed may not reach as far as a new one would.
      if (refusal.diagnostics().front().code != Code::out_of_reach || !tactics.half_cages) throw;
      tactics.half_cages = false;
    }
  }
}

}  // namespace

Extension extend_in_place(const Design& installed, const Addition& addition,
                          const ExtensionOptions& options, const Control& control) {
  Diagnostics refused;
  for (const std::string& hall : halls_to_try(installed, options)) {
    std::optional<Extension> extension;
    collect(refused, [&] {
      extension = extend_in_hall(prepare_newcomers(installed, addition, options.keys, hall),
                                 options.when_full, control);
    });
    if (extension) return std::move(*extension);
  }
  throw Refusal(errors_among(refused.all()));
}

}  // namespace railwright
