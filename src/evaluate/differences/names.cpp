// Carries edited names and labels into a larger design.

#include "model/names.hpp"

#include <map>
#include <tuple>
#include <unordered_map>

#include "evaluate/differences/cable_runs.hpp"
#include "evaluate/differences/diff.hpp"
#include "support/parallel.hpp"

namespace railwright {
namespace {

using Place = std::tuple<Millimetres, Millimetres, int, Role, int, int>;

/// Each device's name by its place. Devices that take no rack unit are told apart by their order.
std::map<Place, std::string> names_by_place(const Design& design) {
  std::map<Place, std::string> names;
  for (const Device& device : design.devices) {
    const Rack nowhere;
    const Rack& rack = device.rack ? design.racks[device.rack] : nowhere;
    Place place{rack.x, rack.y, device.u, device.role, device.feed, 0};
    while (!names.emplace(place, device.name).second) ++std::get<5>(place);
  }
  return names;
}

/// The label of each cable of `next`: that of an installed one with which it has a run in common.
std::vector<std::string> labels_kept(const Design& installed, const Design& next) {
  const auto installed_runs = cable_runs(installed);
  std::unordered_map<std::string_view, CableId> by_run(installed.links.size());
  for (const CableId id : installed.cables.ids()) {
    for (const std::string& run : installed_runs[id]) by_run[run] = id;
  }
  std::vector<std::string> labels;
  const auto next_runs = cable_runs(next);
  for (const CableId id : next.cables.ids()) {
    CableId same;
    for (const std::string& run : next_runs[id]) {
      if (const auto found = by_run.find(run); found != by_run.end()) same = found->second;
    }
    labels.push_back(same ? cable_label(installed, same) : cable_label(next, id));
  }
  return labels;
}

std::vector<std::string> link_names_kept(const Design& installed, const Design& next) {
  std::unordered_map<std::string, std::string> edited;
  for (const LinkId id : installed.links.ids()) {
    std::string usual = end_name(installed, installed.links[id].a);
    if (std::string name = link_name(installed, id); name != usual)
      edited[std::move(usual)] = std::move(name);
  }
  std::vector<std::string> names;
  for (const LinkId id : next.links.ids()) {
    std::string& name = names.emplace_back(link_name(next, id));
    if (const auto found = edited.find(name); found != edited.end()) name = found->second;
  }
  return names;
}

}  // namespace

void carry_names(const Design& planned, const Design& installed, Design& next) {
  std::map<std::pair<Millimetres, Millimetres>, std::string> racks;
  for (const Rack& rack : installed.racks) racks[{rack.x, rack.y}] = rack.name;
  for (Rack& rack : next.racks) {
    if (const auto edited = racks.find({rack.x, rack.y}); edited != racks.end())
      rack.name = edited->second;
  }

  const std::map<Place, std::string> edited = names_by_place(installed);
  std::unordered_map<std::string, std::string> renamed;
  for (const auto& [place, name] : names_by_place(planned)) {
    if (edited.contains(place)) renamed[name] = edited.at(place);
  }
  for (Device& device : next.devices) {
    if (renamed.contains(device.name)) device.name = renamed.at(device.name);
  }

  Origin origin;
  side_by_side(
      next.links.size(), [&] { origin.cable_labels = labels_kept(installed, next); },
      [&] { origin.link_names = link_names_kept(installed, next); });
  next.origin = std::move(origin);
}

}  // namespace railwright
