// Words a cable's ends, and finds a cable from those words.

#include "evaluate/cabling/labels.hpp"

#include <algorithm>
#include <set>

#include "evaluate/resilience/outage.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

std::vector<std::string> label_words(std::string text) {
  std::ranges::replace_if(
      text,
      [](char c) { return std::string_view("\t\r\n;,|+:").find(c) != std::string_view::npos; },
      ' ');
  std::vector<std::string> words = split(lower(text), ' ');
  std::erase(words, "");
  return words;
}

/// The cables that end on a device or in a rack that the words name, or whose label is among them.
std::vector<CableId> cables_near(const Design& design, const std::vector<std::string>& words) {
  std::set<std::string> names(words.begin(), words.end());
  for (const std::string& word : words) names.insert(word.substr(0, word.rfind('.')));
  PerRow<Device, bool> named(design.devices);
  bool any = false;
  for (const DeviceId id : design.devices.ids()) {
    named[id] = names.contains(lower(design.devices[id].name));
    any = any || named[id];
  }
  for (const DeviceId id : design.devices.ids()) {
    const RackId rack = design.devices[id].rack;
    if (!any && rack) named[id] = names.contains(lower(design.racks[rack].name));
  }
  std::vector<CableId> near;
  for (const CableId id : design.cables.ids()) {
    const Cable& cable = design.cables[id];
    if (named[cable.head.device] ||
        std::ranges::any_of(design.legs_of(cable),
                            [&](const Plug& leg) { return named[leg.device]; }) ||
        (!design.origin.cable_labels.empty() && names.contains(lower(cable_label(design, id)))))
      near.push_back(id);
  }
  return near;
}

enum class LabelMatch : std::uint8_t { none, begun, all_words, port };

LabelMatch match_of(const Design& design, CableId id, const std::vector<CableEnd>& ends,
                    const std::vector<std::string>& words) {
  const Cable& cable = design.cables[id];
  std::string text = join({cable_label(design, id), design.catalog.parts[cable.part].number,
                           name_of(design.links[cable.first_link].fabric)},
                          " ");
  bool names_a_port = false;
  for (const CableEnd& end : ends) {
    text += " " + end.side + " " + end.line() + " " + end.cage;
    const auto device = std::ranges::find(words, lower(end.device));
    names_a_port = names_a_port || (words.end() - device > 1 &&
                                    std::ranges::count(label_words(end.ports), *(device + 1)) > 0);
  }
  const std::vector<std::string> own = label_words(text);
  const auto is_own = [&](const std::string& word) { return std::ranges::count(own, word) > 0; };
  if (!std::all_of(words.begin(), words.end() - 1, is_own)) return LabelMatch::none;
  if (is_own(words.back())) return names_a_port ? LabelMatch::port : LabelMatch::all_words;
  return std::ranges::any_of(
             own, [&](const std::string& word) { return word.starts_with(words.back()); })
             ? LabelMatch::begun
             : LabelMatch::none;
}

}  // namespace

std::string CableEnd::line() const {
  return (rack.empty() ? "" : rack + " ") + (u.empty() ? "" : "U" + u + " ") + device + " " + ports;
}

std::vector<CableEnd> ends_of(const Design& design, CableId id, std::span<const LinkId> carried) {
  const Cable& cable = design.cables[id];
  std::vector<CableEnd> ends;
  const auto add = [&](std::string side, const Plug& plug) {
    const Device& device = design.devices[plug.device];
    CableEnd end{std::move(side),
                 plug,
                 device.rack ? design.racks[device.rack].name : "",
                 device.u > 0 ? std::to_string(device.u) : "",
                 device.name,
                 design.cage_of(plug).name};
    for (const LinkId link : carried) {
      for (const LinkEnd& own : {design.links[link].a, design.links[link].z}) {
        if (plug_of(own) != plug) continue;
        end.ports += (end.ports.empty() ? "" : "+") + port_name(design, own);
        end.module = own.module;
      }
    }
    if (end.ports.empty()) end.ports = end.cage;
    ends.push_back(std::move(end));
  };
  add("A", cable.head);
  for (const Plug& leg : design.legs_of(cable))
    add(design.type_of(cable).legs > 1 ? "Z" + std::to_string(ends.size()) : "Z", leg);
  return ends;
}

std::map<CableId, std::vector<LinkId>> links_over(const Design& design,
                                                  const std::vector<CableId>& cables) {
  std::map<CableId, std::vector<LinkId>> carried;
  if (cables.empty()) return carried;
  PerRow<Cable, bool> wanted(design.cables);
  for (const CableId id : cables) {
    wanted[id] = true;
    carried[id];
  }
  for (const LinkId link : design.links.ids()) {
    each_cable_of(design, link, [&](CableId id) {
      if (wanted[id]) carried[id].push_back(link);
    });
  }
  return carried;
}

std::vector<CableId> cables_labelled(const Design& design, const std::string& text) {
  const std::vector<std::string> words = label_words(text);
  if (words.size() < 2) return {};
  LabelMatch best = LabelMatch::begun;
  std::vector<CableId> found;
  for (const auto& [id, carried] : links_over(design, cables_near(design, words))) {
    const LabelMatch match = match_of(design, id, ends_of(design, id, carried), words);
    if (match > best) found.clear();
    if (match >= best) found.push_back(id);
    best = std::max(best, match);
  }
  return found;
}

}  // namespace railwright
