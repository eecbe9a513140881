// Reads what a platform has beyond any device: its GPUs, slots and rack system.

#include <algorithm>
#include <set>

#include "model/catalog/entry_reader.hpp"
#include "model/catalog/port_names.hpp"

namespace railwright {
namespace {

RackModelId read_rack_system(EntryReader& reader, const YamlValue& node, const DeviceModel& tray) {
  Fields fields(node, reader.fields.path_of("rack_system"));
  RackModel rack = read_footprint(reader, fields);
  rack.part = tray.part;
  rack.rating = thousandths(fields.required_number("max_w", {Unit::watts, 1, 2e6}));
  for (const YamlValue* item : elements_of(fields.require("contents"))) {
    Fields row(*item, fields.path_of("contents"));
    rack.contents.push_back(
        {lower(row.required_text("model")), row.required_whole("count", {Unit::count, 1, 60})});
    if (rack.contents.back().model == "self") rack.contents.back().model = reader.entry().id;
    row.finish();
  }
  if (std::ranges::count(rack.contents, reader.entry().id, &RackModel::Contents::model) == 0) {
    fields.reject("contents", "the rack holds no compute trays", "Add a row with 'model: self'.");
  }
  fields.finish();
  return reader.catalog.racks.add(rack);
}

void read_slots(Fields& fields, PlatformFacts& platform) {
  const YamlValue* node = fields.find("slots");
  if (node == nullptr) return;
  Fields by_fabric(*node, fields.path_of("slots"));
  for (const Fabric fabric : {Fabric::compute, Fabric::storage, Fabric::inband}) {
    const YamlValue* group = by_fabric.find(name_of(fabric));
    if (group == nullptr) continue;
    Fields slots(*group, by_fabric.path_of(name_of(fabric)));
    const int ports = slots.required_whole("ports", {Unit::count, 1, 32});
    platform.slots.push_back(
        {fabric, ports,
         slots.whole("cards", {Unit::count, 1, static_cast<double>(ports)}).value_or(0),
         slots.flag("managed")});
    slots.finish();
  }
  by_fabric.finish();
}

void check_port_map(Fields& fields, const DeviceModel& model) {
  std::vector<std::string> ports;
  for (const Cage& cage : model.cages) {
    for (int adapter = 0; adapter < cage.adapters; ++adapter)
      ports.push_back(host_port_name(cage, adapter));
  }
  std::set<int> gpus;
  for (const auto& [name, identity] : model.port_map) {
    // The ports of cards in slots are not known until a spec names the adapter.
    const bool in_a_slot =
        !model.platform.slots.empty() &&
        (name.starts_with("NIC") || name.starts_with("Storage") || name.starts_with("Inband"));
    if (!in_a_slot && std::ranges::count(ports, name) == 0)
      fields.reject("port_map", Message("there is no port {port}", as_quoted(name)),
                    suggest(name, ports));
    if (identity.gpu &&
        (*identity.gpu >= model.platform.gpus || !gpus.insert(*identity.gpu).second)) {
      fields.reject("port_map", Message("GPU {gpu} does not exist or has two ports", *identity.gpu),
                    "Number the GPUs from 0, and give each one port.");
    }
  }
}

}  // namespace

void read_platform(EntryReader& reader, DeviceModel& model) {
  Fields& fields = reader.fields;
  PlatformFacts& platform = model.platform;
  constexpr Measure amount{Unit::number, 0.001, 1e7};
  platform.family = fields.text("family", reader.entry().id);
  platform.gpus = fields.required_whole("gpus", {Unit::count, 1, 256});
  platform.gpu = fields.text("gpu");
  platform.gpu_memory_gb = fields.number("gpu_memory_gb", amount);
  platform.gpu_memory_tb_s = fields.number("gpu_memory_tb_s", amount);
  if (const YamlValue* rates = fields.find("tflops")) {
    Fields peak(*rates, fields.path_of("tflops"));
    platform.tflops = {peak.number("bf16", amount), peak.number("fp8", amount),
                       peak.number("fp4", amount)};
    peak.finish();
  }
  platform.cpus = fields.whole("cpus", {Unit::count, 1, 64});
  fields.text("cpu");
  platform.memory_gb = fields.number("memory_gb", amount);
  platform.cache_tb = fields.number("cache_tb", {Unit::terabytes, 0, 1e5});
  platform.scale_up = fields.text("scale_up");
  platform.scale_up_gb_s = fields.number("scale_up_gb_s", {Unit::gb_per_s, 1, 1e6});
  model.adaptive_routing = fields.flag("adaptive_routing");
  platform.max_per_rack = fields.whole("most_per_rack", {Unit::count, 1, 60});
  platform.usual_per_rack = fields.whole("usual_per_rack", {Unit::count, 1, 60});
  platform.min_storage_gb_s = fields.number("least_storage_gb_s", {Unit::gb_per_s, 0, 1e5});
  model.liquid = fields.choice("cooling", {"air", "liquid"}) == 1;
  platform.liquid_share =
      fields.number("liquid_share", {Unit::percent, 0, 100}).value_or(model.liquid ? 100 : 0) / 100;
  if (const YamlValue* flows = fields.find("coolant")) {
    for (const YamlValue* item : elements_of(*flows)) {
      Fields flow(*item, fields.path_of("coolant"));
      const double supply = flow.required_number("supply_c", {Unit::number, 0, 100});
      platform.coolant.emplace_back(supply, flow.required_number("l_min", amount));
      flow.finish();
    }
    if (platform.coolant.size() != 2 || platform.coolant[0].first >= platform.coolant[1].first) {
      fields.reject("coolant", "two flows are needed",
                    "Give them at a lower and a higher supply_c.");
    }
  }
  model.defaults = read_defaults(fields);
  read_slots(fields, platform);
  check_port_map(fields, model);
  if (model.unknown) return;
  if (const YamlValue* system = fields.find("rack_system")) {
    platform.rack = read_rack_system(reader, *system, model);
  } else if (!model.max_is_bound) {
    fields.required_number("max_w", {Unit::watts, 200, 2e6});  // Less is kilowatts typed as watts.
  }
  if (std::ranges::count(model.cages, Use::compute, &Cage::use) == 0 &&
      std::ranges::count(platform.slots, Fabric::compute, &Slots::fabric) == 0) {
    fields.reject("cages", "a platform needs compute ports",
                  "Add cages with 'use: compute', or 'slots.compute'.");
  }
}

}  // namespace railwright
