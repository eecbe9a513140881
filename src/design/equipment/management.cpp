// Sizes and adds the switches of the two management networks.

#include "design/equipment/management.hpp"

#include <set>

#include "design/equipment/equipment.hpp"
#include "design/sizing/pools.hpp"
#include "support/text.hpp"

namespace railwright {

namespace {

/// How management ports link to this leaf. They must all link the same way.
Side management_side(const Draft& draft, ModelId leaf) {
  const Catalog& catalog = draft.catalog;
  std::set<ModelId> models{leaf};
  for (const SiteSpec& hall : draft.spec.halls) models.insert(hall.pdu);
  for (const Device& device : draft.devices) models.insert(device.model);
  std::optional<Side> common;
  for (const ModelId model : models) {
    for (const HostPort port : host_ports(catalog.models[model], Use::oob)) {
      const Cage& cage = catalog.models[model].cages[port.cage];
      const Side side = host_side(catalog, model, cage, 1, leaf, draft.spec.fabric(Fabric::oob));
      if (common && (common->bank.first != side.bank.first || common->mode != side.mode)) {
        refuse(Code::no_medium,
               Message("{cage} of {model} is unlike the other management ports", cage.name,
                       catalog.id_of(model)),
               "Give it the form and speed of the others, or move it to the in-band fabric.",
               "oob.switch");
      }
      common = side;
    }
  }
  if (!common)
    refuse(Code::no_medium, "no device has a management port",
           "Give the devices their management_ports.", "oob.switch");
  return *common;
}

/// Refuses if the model cannot take management ports or reach the spines, or the pins do not fit.
OobLeafKind oob_leaf_kind(const Draft& draft, ModelId model) {
  const Catalog& catalog = draft.catalog;
  const FabricSpec& fabric = draft.spec.fabric(Fabric::oob);
  OobLeafKind kind{.model = model,
                   .down = management_side(draft, model),
                   .trunk = uplink_modes(catalog, model, fabric, fabric.uplink_gbps)};
  const Count gbps = Count{fabric.leaf_down.value_or(kind.down.ports())} * kind.down.mode.gbps;
  const double needed = quotient(gbps, kind.trunk.lower.mode.gbps) / fabric.ratio.value_or(1);
  kind.up = fabric.leaf_up.value_or(std::max<Count>(ceil_of(needed), 2));
  const int room = ports_left(kind.down, kind.trunk.lower, kind.up);
  kind.downlinks = fabric.leaf_down.value_or(room);
  // A leaf must serve more ports than it brings: its own, and those of the PDUs of its rack.
  constexpr int fewest_downlinks = 8;
  if (kind.downlinks > room || kind.downlinks < fewest_downlinks) {
    refuse(Code::ports_exceeded,
           Message("an out-of-band leaf needs at least {needed} down, and {model} has {down_ports} "
                   "ports for management and {up_ports} for uplinks",
                   fewest_downlinks, catalog.id_of(model), kind.down.ports(),
                   kind.trunk.lower.ports()),
           "Keep oob.leaf_down and oob.leaf_up within those.",
           fabric.leaf_down ? "oob.leaf_down" : "oob.leaf_up");
  }
  return kind;
}

}  // namespace

Management add_management(Draft& draft, const std::map<int, Count>& leaves_in_building,
                          Diagnostics& diagnostics) {
  Count oob_leaves = 0;
  std::set<int> buildings;
  for (const auto& [building, leaves] : leaves_in_building) {
    oob_leaves += leaves;
    buildings.insert(building);
  }
  const FabricSpec& fabric = draft.spec.fabric(Fabric::oob);
  Management management{.oob = {draft.network_of(Fabric::oob), &fabric, prefix_of(Fabric::oob)},
                        .bought = oob_leaf_kind(draft, fabric.leaf)};
  management.built_in = management.bought;
  std::map<int, Count> built_in;
  for (const DeviceId id : draft.devices.ids()) {
    if (draft.devices[id].fabric != Fabric::oob) continue;
    if (management.built_in_leaves++ == 0)
      management.built_in = oob_leaf_kind(draft, draft.devices[id].model);
    ++built_in[draft.spec.building_of(draft.hall_of(id))];
  }
  std::vector<LeafSet>& sets = management.oob_leaves = {
      {oob_leaves, management.bought.up, management.bought.trunk.upper, leaves_in_building}};
  if (management.built_in_leaves > 0)
    sets.push_back({management.built_in_leaves, management.built_in.up,
                    management.built_in.trunk.upper, built_in});

  const bool shared = fabric.rides();
  management.inband = add_pooled_network(draft, Fabric::inband,
                                         shared ? sets : std::vector<LeafSet>(), diagnostics);
  if (fabric.carrier == Fabric::inband && management.inband.leaves.empty()) {
    refuse(Code::conflicting_keys, "there is no in-band fabric for out-of-band to share",
           set_key("oob.shares", "none"), "oob.shares");
  }
  management.oob_uplinks = shared || oob_leaves + management.built_in_leaves > 1 ||
                           fabric.tiers.value_or(fabric.spines || fabric.leaf_up ? 2 : 1) > 1;
  if (shared || !management.oob_uplinks) return management;

  TreeRequest& request = management.oob.request =
      tree_request(draft.catalog, management.bought.trunk, fabric);
  request.main = sets.front();
  request.guests.assign(sets.begin() + 1, sets.end());
  follow_buildings(request, std::move(buildings));
  const std::optional<Tree> tree = size_tree(request);
  if (!tree) refuse_tree(draft.catalog, request, fabric);
  management.oob.tree = *tree;
  group_leaves(draft, management.oob, diagnostics);
  add_upper_tiers(draft, management.oob);
  return management;
}

void review_out_of_band(Draft& draft, const Management& management,
                        const std::vector<DeviceId>& leaves, Diagnostics& diagnostics) {
  std::vector<PlannedReason>& reasons = draft.reasons.at(index_of(Fabric::oob));
  PlannedReason all{
      Reason{ReasonKind::management_ports}.with(ReasonFigure::down, management.bought.downlinks)};
  for (const DeviceId id : draft.devices.ids()) {
    if (draft.devices[id].fabric == Fabric::oob && draft.devices[id].role == Role::leaf)
      all.devices.push_back(id);
  }
  reasons = {all};
  if (management.oob.fabric->rides()) {
    reasons.push_back(
        {Reason{ReasonKind::shared_spines}.with(ReasonFigure::up, management.bought.up), leaves});
    return;
  }
  review_tree(management.oob.request, management.oob.tree, *management.oob.fabric, 1, diagnostics);
  for (PlannedReason& reason : tree_reasons({&management.oob, 1})) {
    reason.devices = all.devices;
    reasons.push_back(std::move(reason));
  }
}

}  // namespace railwright
