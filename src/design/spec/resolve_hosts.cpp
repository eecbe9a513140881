// Resolves the servers, the other equipment and the edge.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "design/spec/values.hpp"

namespace railwright {
namespace {

/// The facts of a cage whose links run at `gbps` at most.
YamlValue cage_of_speed(const YamlValue& gbps, const std::string& path, bool fixed) {
  const auto most = static_cast<int>(number_in(gbps));
  if (most != 100 && most != 200 && most != 400 && (most != 25 || fixed)) {
    refuse(Code::bad_value, Message("{key}: there is no port of {gbps}G", path, most),
           fmt::format("Use {}100, 200 or 400. An 800G cage counts as two ports of 400G.",
                       fixed ? "" : "25, "),
           path, gbps.at);
  }
  std::vector<std::string> modes;
  std::vector<std::string> forms;
  for (const auto& [speed, form] :
       {std::pair(400, "qsfp112"), {200, "qsfp56"}, {100, "qsfp28"}, {25, "sfp28"}}) {
    if (speed > most || (speed != most && (fixed || speed == 25))) continue;
    modes.push_back(fmt::format("1x{}", speed));
    if (speed == 200 && most == 200) forms.emplace_back("qsfp112");
    forms.emplace_back(form);
  }
  YamlValue cage;
  cage.set("forms", YamlValue::list(forms));
  cage.set("modes", YamlValue::list(modes));
  return cage;
}

ModelId described_equipment(Values& values, const YamlValue& record, const std::string& stem) {
  Catalog& catalog = values.catalog;
  YamlValue changes;
  const YamlValue* gbps = record.find("gbps");
  if (gbps != nullptr) {
    for (const std::string use : {"storage", "inband"})
      changes.set_path("cages." + use, cage_of_speed(*gbps, "equipment.gbps", false));
  }
  if (const YamlValue* ports = record.find("ports");
      ports != nullptr && ports->find("compute") != nullptr) {
    changes.set_path(
        "cages.compute",
        cage_of_speed(gbps != nullptr ? *gbps : YamlValue::scalar("400"), "equipment.gbps", false));
    changes.set_path("cages.compute.use", YamlValue::scalar("compute"));
    changes.set_path("cages.compute.protocols", YamlValue::list({"infiniband", "ethernet"}));
  }
  changes.set_path("cages.oob.count", YamlValue::scalar("1"));
  for (const YamlValue& item : record.items) {
    if (item.key == "ports") {
      for (const YamlValue& ports : item.items)
        changes.set_path("cages." + ports.key + ".count", ports);
    } else if (item.key != "count" && item.key != "gbps") {
      changes.set(item.key, item);
    }
  }
  assume_supplies(values, record, changes);
  return derive_model(catalog, catalog.require("generic-equipment", {Section::devices}),
                      "equipment-" + stem, changes);
}

HostGroup resolve_equipment(Values& values, const YamlValue& record) {
  const YamlValue* model = record.find("model");
  const YamlValue* name = record.find("name");
  const YamlValue* count = record.find("count");
  HostGroup group{.name = host_name_stem(name != nullptr    ? name->text
                                         : model != nullptr ? model->text
                                                            : ""),
                  .count = count != nullptr ? static_cast<int>(number_in(*count)) : 1};
  if (group.name.empty()) {
    refuse(Code::missing_key, "an item of equipment has no usable name",
           "Give it a 'name' with letters or digits, or a 'model'.", "equipment", record.at);
  }
  if (model == nullptr) {
    group.model = described_equipment(values, record, group.name);
    return group;
  }
  for (const YamlValue& item : record.items) {
    if (&item == model || &item == name || &item == count) continue;
    refuse(Code::conflicting_keys,
           Message("equipment: '{key}' comes from the model {model}", item.key, model->text),
           "Remove one of the two, or change the model in a catalog file.", "equipment", record.at);
  }
  group.model = values.catalog.model(model->text);
  return group;
}

/// Ports that the spec itself gives a device are never left uncabled in silence.
void require_fabrics_for(Values& values, const Spec& spec, const HostGroup& group,
                         const YamlValue& record) {
  const auto has = [&](Use use) {
    return record.find("model") == nullptr &&
           std::ranges::count(values.catalog.models[group.model].cages, use, &Cage::use) > 0;
  };
  const bool no_storage =
      values.given("storage.technology") && values.text("storage.technology") == "none";
  for (const auto& [fabric, absent] :
       {std::pair(Fabric::compute, spec.compute.empty()), {Fabric::storage, no_storage}}) {
    if (!absent || !has(use_on(fabric))) continue;
    refuse(Code::conflicting_keys,
           Message("the equipment {equipment} has {fabric} ports, and there is no such fabric",
                   as_quoted(group.name), name_of(fabric)),
           fmt::format("Remove ports.{0}, or {0}.technology.", name_of(fabric)), "equipment",
           record.at);
  }
}

ModelId customer_device(Values& values, int links, const YamlValue* gbps, bool border,
                        const std::string& id, const std::string& name) {
  if (links == 0) return {};
  YamlValue changes;
  if (gbps != nullptr && number_in(*gbps) != 100)
    changes.set_path("cages.port", cage_of_speed(*gbps, "edge.gbps", true));
  changes.set("name", YamlValue::scalar(name));
  changes.set_path("cages.port.count", YamlValue::scalar(std::to_string(links)));
  return derive_model(
      values.catalog,
      values.catalog.require(border ? "customer-100g" : "customer-dr1", {Section::devices}), id,
      changes);
}

/// In pairs, since each goes to another switch.
int edge_links(Values& values, const Spec& spec) {
  const bool rule_applies = !values.given("edge.links") || values.given("edge.gbps_per_gpu");
  const double per_gpu = rule_applies ? values.number("edge.gbps_per_gpu").value_or(0) : 0;
  if (per_gpu > 0) {
    const double gbps =
        per_gpu * static_cast<double>(spec.gpus(values.catalog, &GroupSpec::planned));
    const Count links = round_up(ceil_of(gbps / values.number("edge.gbps").value_or(1)), 2);
    const auto most = static_cast<Count>(find_key("edge.links")->measure.most);
    values.amend("edge.links", std::to_string(std::min(links, most)),
                 fmt::format("{} Gb/s for each GPU{}", decimal(per_gpu),
                             links > most ? ", up to the limit on links" : ""));
  }
  return values.whole("edge.links").value_or(0);
}

}  // namespace

void assume_supplies(Values& values, const YamlValue& record, YamlValue& changes) {
  const YamlValue* draw = record.find("max_w");
  const YamlValue* supplies = record.find("supplies");
  if (draw == nullptr || values.whole("site.rules") == 1 ||
      (supplies != nullptr &&
       (supplies->find("count") != nullptr || supplies->find("needed") != nullptr)))
    return;
  const YamlValue* inlet = supplies != nullptr ? supplies->find("inlet") : nullptr;
  const double cord_watts =
      values.catalog.cord_for(inlet != nullptr && inlet->text == "c14" ? Outlet::c13 : Outlet::c19)
          .amps *
      outlet_volts(values.whole("site.feed_volts").value_or(0),
                   values.whole("site.feed_phases").value_or(3));
  constexpr Count max_pairs = 12;
  const Count pairs = std::min(ceil_of(number_in(*draw) / cord_watts), max_pairs);
  if (pairs < 2) return;
  changes.set_path("supplies.count", YamlValue::scalar(std::to_string(2 * pairs)));
  changes.set("caution",
              YamlValue::scalar(fmt::format("its supplies are not given, and it is taken to have "
                                            "{0} + {0}, so that no cord is overloaded",
                                            pairs)));
}

void resolve_hosts(Values& values, Spec& spec) {
  for (const std::string role : {"head", "login", "kubernetes"}) {
    const int count = values.whole("management." + role).value_or(0);
    if (count > 0) spec.servers.push_back({role, {}, count});
  }
  for (const EntryId id : values.entries("management.licences")) {
    spec.licences.push_back(values.catalog.row_of<Licence>(id));
  }

  if (const YamlValue* list = values.find("equipment")) {
    constexpr Count max_devices = 100'000;
    std::set<std::string> stems;
    Count devices = 0;
    for (const YamlValue& record : list->items) {
      const HostGroup& group = spec.equipment.emplace_back(resolve_equipment(values, record));
      if (!stems.insert(group.name).second) {
        refuse(Code::duplicate_key,
               Message("two items of equipment are named {equipment}", as_quoted(group.name)),
               "Give each its own name.", "equipment", record.at);
      }
      require_fabrics_for(values, spec, group, record);
      devices += group.count;
      if (devices > max_devices) {
        refuse(Code::limit_exceeded,
               Message("equipment is over the limit of {limit}", as_count(max_devices, "device")),
               "List fewer.", "equipment", record.at);
      }
    }
  }

  const bool border = values.text("edge.border") == "true";
  EdgeSpec& edge = spec.edge;
  const int links = edge_links(values, spec);
  edge.router = customer_device(values, links, links > 0 ? values.find("edge.gbps") : nullptr,
                                border, "customer-edge", "The customer's edge routers");
  edge.home_nfs =
      customer_device(values, values.whole("edge.home_nfs_links").value_or(0), nullptr, border,
                      "customer-nfs", "The customer's NFS for home directories");
  if (!edge.router && !edge.home_nfs) return;
  spec.cabling.edge_length = values.length("edge.length_m").value_or(0);
  if (border) edge.border = values.row<DeviceModel>("edge.border_switch");
}

void resolve_servers(Values& values, Spec& spec, Diagnostics& diagnostics) {
  for (HostGroup& group : spec.servers) group.model = values.row<DeviceModel>("management.server");
  const auto head = std::ranges::find(spec.servers, "head", &HostGroup::name);
  if (head == spec.servers.end() || spec.fabric(Fabric::oob).rides() ||
      values.catalog.models[head->model].lan_on_oob)
    return;
  diagnostics.add({Code::oob_unreachable,
                   "out-of-band is a network apart, and the head nodes have no port on it, so they "
                   "cannot reach a BMC",
                   {"Set oob.shares: inband, or management.server: management-server-oob.",
                    {{"oob.shares", "inband"}, {"management.server", "management-server-oob"}}},
                   "oob.shares"});
}

}  // namespace railwright
