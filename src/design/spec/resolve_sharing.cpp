// Resolves the storage, in-band and out-of-band fabrics, and which network each rides on.
#include <algorithm>

#include <fmt/format.h>

#include "design/sizing/link_modes.hpp"
#include "design/spec/values.hpp"

namespace railwright {
namespace {

[[noreturn]] void refuse_ride(const std::string& key, const Message& cause,
                              std::vector<KeyChange> others = {}) {
  Diagnostic refusal(Code::conflicting_keys, cause, set_key(key, "none"), key);
  refusal.alternatives = std::move(others);
  refusal.alternatives.push_back({key, "none"});
  throw Refusal({std::move(refusal)});
}

/// `which` on the network of `carrier`.
FabricSpec rider(Values& values, Fabric which, const FabricSpec& carrier) {
  const std::string keys = name_of(which) + ".";
  if (!carrier.present())
    refuse_ride(
        keys + "shares",
        Message("there is no compute fabric for {fabric} traffic to ride on", title_of(which)));
  if (carrier.layout == Layout::rail_only) {
    refuse_ride(
        keys + "shares",
        Message(
            "the rails of a rail-only fabric are not joined, so it cannot carry {fabric} traffic",
            title_of(which)),
        {{carrier.key("layout"), name_of(Layout::rail_optimized)}});
  }
  std::string wanted = name_of(which == Fabric::inband ? Protocol::ethernet : carrier.protocol);
  if (values.given(keys + "technology")) wanted = values.text(keys + "technology");
  if (wanted != name_of(carrier.protocol)) {
    refuse_ride(keys + "shares",
                Message("{fabric} is to be {wanted}, and the {carrier} network that would carry it "
                        "is {protocol}",
                        title_of(which),
                        title_of(parse_enum<Protocol>(wanted).value_or(Protocol::ethernet)),
                        title_of(carrier.carrier), title_of(carrier.protocol)),
                {{carrier.key("technology"), wanted}});
  }
  FabricSpec fabric = carrier;
  fabric.fabric = which;
  if (carrier.fabric == Fabric::compute || values.given(keys + "gbps"))
    fabric.gbps = values.whole(keys + "gbps");
  return fabric;
}

/// Keeps storage on its own switches by default where the spec says how either network is built.
void respect_storage_keys(Values& values) {
  const bool own_keys =
      values.any_given("storage.",
                       {"switch", "spine_switch", "os", "leaf_down", "leaf_up", "spines", "tiers",
                        "uplink_gbps", "oversubscription", "core_oversubscription", "manager",
                        "media", "parts", "adapter", "collapse"}) ||
      (values.given("storage.technology") && values.text("storage.technology") != "ethernet");
  if (own_keys) {
    values.amend("storage.shares", "none", "the spec has keys for a storage fabric");
  } else if (values.any_given("inband.",
                              {"leaf_down", "leaf_up", "spines", "gbps", "uplink_gbps"})) {
    values.amend("storage.shares", "none", "the in-band fabric is pinned");
  } else if (const auto leaf = values.given("inband.switch")
                                   ? values.row<DeviceModel>("inband.switch")
                                   : ModelId();
             leaf && !an_array_links(values, {.leaf = leaf})) {
    values.amend("storage.shares", "none", "no array links to the in-band switch");
  }
}

bool has_inband_hosts(Values& values, const Spec& spec) {
  const auto has_ports = [&](ModelId id) {
    const DeviceModel& model = values.catalog.models[id];
    return std::ranges::count(model.cages, Use::inband, &Cage::use) > 0 ||
           std::ranges::count(model.platform.slots, Fabric::inband, &Slots::fabric) > 0;
  };
  return spec.edge.router || spec.edge.home_nfs || !spec.servers.empty() ||
         std::ranges::any_of(spec.groups, has_ports, &GroupSpec::platform) ||
         std::ranges::any_of(spec.equipment, has_ports, &HostGroup::model);
}

FabricSpec resolve_out_of_band(Values& values, const Spec& spec, Diagnostics& diagnostics) {
  const FabricSpec& inband = spec.fabric(Fabric::inband);
  if (values.any_given("oob.", {"spine_switch", "spines", "tiers", "core_oversubscription"})) {
    values.amend("oob.shares", "none", "the spec gives it spines");
  } else if (!has_inband_hosts(values, spec)) {
    values.amend("oob.shares", "none", "there is no in-band fabric");
  } else if (const auto leaf = values.row<DeviceModel>("oob.switch");
             leaf && !find_uplink_modes(values.catalog, leaf, inband.spine, inband.protocol,
                                        values.whole("oob.uplink_gbps"))) {
    values.amend("oob.shares", "none", "its leaves do not link to the in-band switches");
  }
  if (values.text("oob.shares") == "inband")
    return resolve_oob_leaves(values, inband, spec.site.power, diagnostics);
  return resolve_fabric(values, Fabric::oob, "oob.", spec.site.power, diagnostics);
}

}  // namespace

void resolve_sharing(Values& values, Spec& spec, Diagnostics& diagnostics) {
  const auto set = [&](FabricSpec fabric) {
    spec.fabrics.at(index_of(fabric.fabric)) = std::move(fabric);
  };
  const FabricSpec& compute = spec.fabric(Fabric::compute);
  respect_storage_keys(values);

  if (values.text("inband.shares") == "compute") {
    if (spec.edge.border)
      refuse_ride("inband.shares",
                  "border leaves need in-band spines, and in-band has no switches of its own",
                  {{"edge.border", "false"}});
    set(rider(values, Fabric::inband, compute));
  } else {
    if (spec.edge.border)
      values.amend("inband.collapse", "never", "border leaves hang from spines");
    set(resolve_fabric(values, Fabric::inband, "inband.", spec.site.power, diagnostics));
  }

  const std::string shares = values.text("storage.shares");
  const bool absent =
      values.given("storage.technology") && values.text("storage.technology") == "none";
  if (absent && shares != "none")
    refuse_ride("storage.shares",
                "storage.technology is none, so there is no storage traffic to carry");
  set(shares == "none"
          ? resolve_fabric(values, Fabric::storage, "storage.", spec.site.power, diagnostics)
          : rider(values, Fabric::storage,
                  shares == "compute" ? compute : spec.fabric(Fabric::inband)));
  set(resolve_out_of_band(values, spec, diagnostics));
}

}  // namespace railwright
