// Joins what tables say of each device with what its cables show.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "ingest/captures/port_keys.hpp"
#include "ingest/import/survey.hpp"
#include "model/names.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

void take_listing(Survey& survey, DeviceListing& own, const DeviceListing& row) {
  const auto place = [](const DeviceListing& at) {
    return at.rack + (at.u > 0 ? fmt::format(" U{}", at.u) : "");
  };
  if ((!own.rack.empty() && !row.rack.empty() && lower(own.rack) != lower(row.rack)) ||
      (own.u > 0 && row.u > 0 && own.u != row.u)) {
    survey.findings.merge({Code::sources_disagree,
                           Message("{device} is at {first} and at {second}, which is taken",
                                   row.name, place(own), place(row)),
                           "Correct the one that is wrong.",
                           {},
                           row.where});
  }
  for (const auto text : {&DeviceListing::rack, &DeviceListing::model, &DeviceListing::role}) {
    if (!(row.*text).empty()) own.*text = row.*text;
  }
  if (row.u > 0) own.u = row.u;
  if (row.height_u > 0) own.height_u = row.height_u;
  own.where = row.where;
}

void take_inventory(Survey& survey) {
  // A name with its domain, and one without it where that is unambiguous.
  std::unordered_map<std::string, CapturedDeviceId> whole;
  std::unordered_map<std::string, CapturedDeviceId> brief;
  for (const CapturedDeviceId id : survey.topology.devices.ids()) {
    whole.emplace(lower(survey.of(id).name), id);
    const auto [first, fresh] = brief.emplace(device_key(survey.of(id).name), id);
    if (!fresh) first->second = {};
  }
  std::vector<std::string> uncabled;
  for (const DeviceListing& row : survey.inventory.devices) {
    const CapturedDeviceId id =
        whole.contains(lower(row.name)) ? whole.at(lower(row.name)) : brief[device_key(row.name)];
    if (id) take_listing(survey, survey.of(id), row);
    if (!id) uncabled.push_back(row.name);
  }
  if (uncabled.empty()) return;
  const Count count = std::ssize(uncabled);
  const std::string first = uncabled.front();
  survey.findings.add(
      {Code::sources_disagree,
       Message("no capture or cut sheet has {devices} of the tables, such as {first}, so the pack "
               "leaves them out",
               as_summary(count_text(count, "device"), std::move(uncabled)), first),
       "Add the captures of their networks, or spell their names as the captures do."});
}

bool says_switch(const std::string& text) {
  constexpr std::array words{"switch", "leaf", "spine"};
  return std::ranges::any_of(words, [&](const char* word) { return contains(lower(text), word); });
}

/// What neither its ports' names nor a table tells is a switch if it has more links than a host.
void settle_kinds(Survey& survey) {
  constexpr int max_host_links = 40;
  PerRow<CapturedDevice, int> links(survey.topology.devices);
  for (const CapturedLink& wire : survey.topology.links) {
    ++links[wire.a.box];
    ++links[wire.z.box];
  }
  for (const CapturedDeviceId id : survey.topology.devices.ids()) {
    DeviceKind& kind = survey.topology.devices[id].kind;
    if (kind != DeviceKind::unknown) continue;
    const DeviceListing& own = survey.of(id);
    kind = says_switch(own.role.empty() ? own.name : own.role) || links[id] > max_host_links
               ? DeviceKind::network_switch
               : DeviceKind::host;
  }
}

/// A device with no name of its own is called after its address.
void settle_names(Survey& survey) {
  PerRow<CapturedDevice, std::uint64_t> addresses(survey.topology.devices);
  for (const CapturedLink& wire : survey.topology.links) {
    for (const WireEnd* end : {&wire.a, &wire.z}) addresses[end->box] = end->address;
  }
  std::unordered_set<std::string> taken;
  Count unnamed = 0;
  for (const CapturedDeviceId id : survey.topology.devices.ids()) {
    const CapturedDevice& box = survey.topology.devices[id];
    std::string& name = survey.of(id).name;
    if (!box.named) {
      ++unnamed;
      name = fmt::format("{}-{:016x}", survey.is_switch(id) ? "switch" : "host",
                         box.addresses.empty() ? addresses[id] : box.addresses.front());
    }
    // A pack's cells list several devices with semicolons.
    name = unused_name(replace_all(name, ";", "-"),
                       [&](const std::string& own) { return !taken.insert(lower(own)).second; });
  }
  if (unnamed == 0) return;
  survey.infer(Message("{devices} no name of their own, and go by their addresses. Each such "
                       "adapter counts as a host",
                       as_count(unnamed, "device has", "devices have")),
               "Set their node descriptions or host names and capture again, or use 'railwright "
               "rename'.");
}

}  // namespace

void settle_devices(Survey& survey) {
  // A table may know a device by the name that an earlier import gave it.
  settle_names(survey);
  take_inventory(survey);
  settle_kinds(survey);
}

}  // namespace railwright
