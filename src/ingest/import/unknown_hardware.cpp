// Writes such entries, and looks known hardware up by the names that captures give it.

#include "ingest/import/unknown_hardware.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "model/names.hpp"

namespace railwright {
namespace {

std::string plain_cage_name(const std::string& given, std::set<std::string>& taken) {
  constexpr std::size_t longest = 28;
  std::string stem = given.empty() ? "port" : given.substr(0, longest);
  std::ranges::replace_if(stem, [](char c) { return !is_name_character(c) && c != '/'; }, '-');
  return unused_name(stem,
                     [&](const std::string& name) { return !taken.insert(lower(name)).second; });
}

/// A bank for each run of cages that are alike.
YamlValue banks_of(const UnknownHardware& hardware) {
  YamlValue banks = YamlValue::map();
  std::set<std::string> taken;
  const UnknownCage* last = nullptr;
  for (const UnknownCage& cage : hardware.cages) {
    if (last == nullptr || last->use != cage.use || last->split != cage.split) {
      std::vector<std::string> modes;
      for (const int gbps : hardware.speeds | std::views::reverse)
        modes.push_back(fmt::format("{}x{}", cage.split, gbps));
      YamlValue& bank = banks.set(fmt::format("ports{}", banks.items.size() + 1), YamlValue::map());
      bank.set("use", YamlValue::scalar(name_of(cage.use)));
      bank.set("forms", YamlValue::list({"unknown"}));
      bank.set("modes", YamlValue::list(modes));
      bank.set("protocols", YamlValue::list({"infiniband", "ethernet"}));
      bank.set("names", YamlValue::list());
    }
    last = &cage;
    banks.items.back().items.back().items.push_back(
        YamlValue::scalar(plain_cage_name(cage.name, taken)));
  }
  return banks;
}

}  // namespace

ModelId add_unknown_hardware(Catalog& catalog, const UnknownHardware& hardware) {
  const char* kind = hardware.section == Section::switches    ? "switch"
                     : hardware.section == Section::platforms ? "node"
                                                              : "host";
  constexpr std::size_t longest_title = 40;
  const std::string title(start_of(hardware.title, longest_title));
  const std::string stem = "unknown-" + (slug_of(title).empty() ? kind : slug_of(title));
  const std::string id = unused_name(stem, [&](const std::string& own) {
    return std::ranges::count(catalog.entries, own, &Entry::id) > 0;
  });
  YamlValue facts;
  facts.set("name", YamlValue::scalar(title.empty() ? "unknown hardware" : title));
  facts.set("unknown_hardware", YamlValue::scalar("true"));
  facts.set("height_u", YamlValue::scalar(std::to_string(std::max(hardware.height_u, 1))));
  if (hardware.section == Section::platforms)
    facts.set("gpus", YamlValue::scalar(std::to_string(std::clamp(hardware.gpus, 1, 256))));
  facts.set("cages", banks_of(hardware));
  attribute(facts, "unconfirmed");
  return catalog.row_of<DeviceModel>(
      add_entry(catalog, {.id = id,
                          .section = hardware.section,
                          .facts = std::make_shared<const YamlValue>(std::move(facts)),
                          .from_user = true,
                          .added = true}));
}

EntryId entry_meant_by(const Catalog& catalog, const std::string& text, Section section) {
  if (text.empty()) return {};
  // NVIDIA's ordering numbers put an M before the model, and a variant after it.
  const std::string model = lower(text.substr(0, text.find('-')));
  for (const std::string& name : {text, model, model.starts_with('m') ? model.substr(1) : model}) {
    const EntryId entry = catalog.find(name, {section});
    if (entry && !catalog.models[catalog.row_of<DeviceModel>(entry)].unknown) return entry;
  }
  return {};
}

}  // namespace railwright
