// Resolves each fabric's technology, switches, ratio and media.

#include <algorithm>

#include <fmt/format.h>

#include "design/spec/values.hpp"
#include "model/catalog/ratings.hpp"

namespace railwright {
namespace {

ModelId what_if_switch(Values& values, const YamlValue& wish, const std::string& path) {
  Catalog& catalog = values.catalog;
  const YamlValue* ports = wish.find("ports");
  const YamlValue* gbps = wish.find("gbps");
  if (ports == nullptr || gbps == nullptr) {
    values.reject(Code::missing_key, path,
                  Message("{key}: a what-if switch needs 'ports' and 'gbps'", path),
                  "Write it as {ports: 48, gbps: 400}.");
  }
  const EntryId base = catalog.find("what-if-" + gbps->text, {Section::switches});
  if (!base) {
    values.reject(Code::bad_value, path,
                  Message("{key}: there is no what-if switch with {gbps}G ports", path, gbps->text),
                  "Use 100, 200, 400 or 800, or describe the switch in a catalog file.");
  }
  std::string id = fmt::format("what-if-{}x{}", ports->text, gbps->text);
  YamlValue changes;
  changes.set("name",
              YamlValue::scalar(fmt::format("What-if switch, {} x {}G", ports->text, gbps->text)));
  changes.set_path("cages.data.count", *ports);
  for (const YamlValue& item : wish.items) {
    if (&item == ports || &item == gbps) continue;
    changes.set(item.key, item);
    id += "-" + item.text + item.key.substr(item.key.rfind('_') + 1);
  }
  assume_supplies(values, wish, changes);
  return derive_model(catalog, base, id, changes);
}

/// Unset if nothing names a switch. A default takes its DC variant on a busbar.
ModelId resolve_switch(Values& values, const std::string& path, Current power) {
  const YamlValue* value = values.find(path);
  if (value == nullptr) return {};
  if (value->is(YamlValue::Kind::map)) return what_if_switch(values, *value, path);
  const auto named_model = values.row<DeviceModel>(path);
  const ModelId variant = variant_for(values.catalog, named_model, power);
  if (variant != named_model)
    values.amend(path, values.catalog.id_of(variant), "the DC model of the default, for a busbar");
  return values.row<DeviceModel>(path);
}

bool speaks(const Catalog& catalog, ModelId model, Protocol protocol) {
  return std::ranges::any_of(catalog.models[model].banks, [&](const Bank& bank) {
    return bank.use != Use::oob && catalog.cage_types[bank.type].protocols.has(protocol);
  });
}

void check_system(Values& values, const FabricSpec& fabric) {
  if (!fabric.system) return;
  const Catalog& catalog = values.catalog;
  const std::string& wanted = catalog.id_of(fabric.system);
  const std::vector<std::string>& systems = catalog.models[fabric.leaf].systems;
  if (std::ranges::count(systems, wanted) > 0) return;
  values.reject(Code::bad_value, name_of(fabric.fabric) + ".os",
                Message("{model} does not run {os}", catalog.id_of(fabric.leaf), wanted),
                systems.empty() ? "Remove the key." : "Use " + list_text(systems, "or") + ".");
}

void check_protocols(const Catalog& catalog, const FabricSpec& fabric, Diagnostics& diagnostics) {
  const auto mismatch = [&](const std::string& what, std::string_view key, std::string_view kind) {
    const Protocol other =
        fabric.protocol == Protocol::infiniband ? Protocol::ethernet : Protocol::infiniband;
    const bool can_change = fabric.fabric == Fabric::compute || fabric.fabric == Fabric::storage;
    diagnostics.add(
        {Code::protocol_mismatch,
         Message("{} is {speaks} only, and the {fabric} fabric is {protocol}", what,
                 title_of(other), title_of(fabric.fabric), title_of(fabric.protocol)),
         can_change
             ? Fix(fmt::format("Choose {} that speaks {}, or set {}: {}.", kind,
                               title_of(fabric.protocol), fabric.key("technology"), name_of(other)),
                   {{fabric.key("technology"), name_of(other)}})
             : Fix(fmt::format("Choose {} that speaks {}.", kind, title_of(fabric.protocol))),
         fabric.key(key)});
  };
  if (!speaks(catalog, fabric.leaf, fabric.protocol))
    mismatch(catalog.id_of(fabric.leaf), "switch", "a switch");
  if (fabric.spine != fabric.leaf && !speaks(catalog, fabric.spine, fabric.protocol))
    mismatch(catalog.id_of(fabric.spine), "spine_switch", "a switch");
  for (const EntryId id : fabric.parts) {
    const Entry& entry = catalog.entries[id];
    const bool is_module = entry.section == Section::modules;
    const Protocols protocols = is_module ? catalog.modules[catalog.row_of<Module>(id)].protocols
                                          : catalog.cables[catalog.row_of<CableType>(id)].protocols;
    if (protocols.has(fabric.protocol)) continue;
    mismatch(is_module ? catalog.parts[catalog.modules[catalog.row_of<Module>(id)].part].number
                       : entry.id,
             "parts", "a part");
  }
}

/// What every fabric with leaves of its own has.
void resolve_leaves(Values& values, FabricSpec& fabric, Current power) {
  const std::string keys = name_of(fabric.fabric) + ".";
  fabric.leaf = resolve_switch(values, keys + "switch", power);
  if (!fabric.leaf)
    values.reject(Code::missing_key, keys + "switch", Message("no rule gives {}switch", keys),
                  "Name a switch.");
  fabric.system = values.row<System>(keys + "os");
  fabric.leaf_down = values.whole(keys + "leaf_down");
  fabric.leaf_up = values.whole(keys + "leaf_up");
  fabric.uplink_gbps = values.whole(keys + "uplink_gbps");
  const bool settled = fabric.leaf_up && (fabric.leaf_down || fabric.fabric == Fabric::compute ||
                                          fabric.fabric == Fabric::oob);
  if (!settled || values.given(keys + "oversubscription"))
    fabric.ratio = values.number(keys + "oversubscription");
  fabric.media = values.choice<MediaPolicy>(
      values.find(keys + "media") != nullptr ? keys + "media" : "cabling.media");
  fabric.parts = values.entries(keys + "parts");
  check_system(values, fabric);
}

void resolve_collapse(Values& values, FabricSpec& fabric) {
  const std::string keys = name_of(fabric.fabric) + ".";
  if (fabric.tiers != 1 && values.any_given(keys, {"spines", "tiers", "leaf_up", "leaf_down",
                                                   "spine_switch", "uplink_gbps"}))
    values.amend(keys + "collapse", "never", "the spec shapes its leaves and spines");
  fabric.collapse = values.choice<Collapse>(keys + "collapse");
}

}  // namespace

void follow_named_switch(Values& values, const std::string& fabric) {
  for (const char* key : {".spine_switch", ".switch"}) {
    const auto model =
        values.given(fabric + key) ? values.row<DeviceModel>(fabric + key) : ModelId();
    if (!model) continue;
    const bool infiniband = speaks(values.catalog, model, Protocol::infiniband);
    if (infiniband != speaks(values.catalog, model, Protocol::ethernet)) {
      values.amend(fabric + ".technology", infiniband ? "infiniband" : "ethernet",
                   "what the named switch speaks");
    }
  }
}

FabricSpec resolve_fabric(Values& values, Fabric which, const std::string& keys, Current power,
                          Diagnostics& diagnostics) {
  const std::string own = name_of(which) + ".";
  FabricSpec fabric{.fabric = which, .carrier = which, .keys = keys};
  if (is_lossless(which)) {
    if (values.text(own + "technology") == "none") return {.fabric = which, .keys = keys};
    fabric.protocol = values.choice<Protocol>(own + "technology");
  }
  resolve_leaves(values, fabric, power);
  fabric.spine = resolve_switch(values, own + "spine_switch", power);
  if (!fabric.spine) fabric.spine = fabric.leaf;
  fabric.core_ratio = values.number(own + "core_oversubscription").value_or(1);
  fabric.spines = values.whole(own + "spines");
  fabric.tiers = values.whole(own + "tiers");
  if (which != Fabric::oob) {
    fabric.gbps = values.whole(own + "gbps");
    resolve_collapse(values, fabric);
  }
  if (fabric.protocol == Protocol::infiniband)
    fabric.manager = values.choice<ManagerKind>(own + "manager");
  check_protocols(values.catalog, fabric, diagnostics);
  return fabric;
}

FabricSpec resolve_oob_leaves(Values& values, const FabricSpec& upper, Current power,
                              Diagnostics& diagnostics) {
  for (const std::string name : {"spine_switch", "spines", "tiers", "core_oversubscription"}) {
    if (!values.given("oob." + name)) continue;
    values.reject(
        Code::conflicting_keys, "oob." + name,
        Message("oob.{} has no effect where out-of-band shares the in-band spines", name),
        {"Remove it, or set oob.shares: none.", {{"oob." + name, "null"}, {"oob.shares", "none"}}});
  }
  FabricSpec fabric{.fabric = Fabric::oob, .carrier = upper.carrier, .keys = "oob."};
  resolve_leaves(values, fabric, power);
  fabric.spine = upper.spine;
  check_protocols(values.catalog, fabric, diagnostics);
  return fabric;
}

}  // namespace railwright
