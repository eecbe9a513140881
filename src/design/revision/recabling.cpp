// Removes rows with what a pack keeps beside them, and chooses media next to installed modules.

#include "design/revision/recabling.hpp"

#include <algorithm>

#include "design/cabling/cage_group.hpp"
#include "design/cabling/routes.hpp"
#include "design/spec/settings.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// Drops the marked rows of a list that may be shorter than the marks.
template <typename Value>
void drop_marked(std::vector<Value>& values, const std::vector<bool>& marked) {
  std::size_t index = 0;
  std::vector<Value> kept;
  for (Value& value : values) {
    if (!marked[index++]) kept.push_back(std::move(value));
  }
  values = std::move(kept);
}

std::vector<std::vector<std::string>>* own_rows(Origin& origin, const std::string& file) {
  const auto found = origin.own_columns.find(file);
  return found != origin.own_columns.end() ? &found->second.rows : nullptr;
}

/// The modules and fibres that a fabric has already, as the parts to prefer.
std::vector<EntryId> optics_in_use(const Design& design, Fabric fabric) {
  std::set<EntryId> entries;
  for (const Link& link : design.links) {
    for (const LinkEnd* end : {&link.a, &link.z}) {
      const EntryId entry = end->module ? design.catalog.parts[end->module].entry : EntryId();
      if (link.fabric == fabric && entry && design.catalog.entries[entry].only_when_named)
        entries.insert(entry);
    }
  }
  return {entries.begin(), entries.end()};
}

/// The media of each fabric and protocol, under its policy and under none.
class MediaByFabric {
 public:
  explicit MediaByFabric(const Design& design) : design_(design) {}

  Media& of(const Link& link, bool with_policy) {
    const Protocol protocol = design_.protocol_of(link);
    const auto [fabric, fresh] = fabrics_.try_emplace({link.fabric, protocol});
    if (fresh)
      fabric->second = {.fabric = link.fabric,
                        .protocol = protocol,
                        .parts = optics_in_use(design_, link.fabric)};
    MediaPolicy policy =
        with_policy ? design_.requirements.of(link.fabric).media : MediaPolicy::any;
    if (policy == MediaPolicy::copper_in_rack)
      policy = design_.devices[link.a.device].rack == design_.devices[link.z.device].rack
                   ? MediaPolicy::any
                   : MediaPolicy::optical;

    return media_
        .try_emplace({&fabric->second, policy}, design_.catalog, fabric->second, policy,
                     static_cast<int>(default_number("cabling.rules")))
        .first->second;
  }

 private:
  const Design& design_;
  std::map<std::pair<Fabric, Protocol>, FabricSpec> fabrics_;
  std::map<std::pair<const FabricSpec*, MediaPolicy>, Media> media_;
};

bool has_an_unknown_end(const Design& design, const Link& link) {
  return std::ranges::any_of(std::array{link.a.device, link.z.device}, [&](DeviceId id) {
    return design.devices[id].rack.is_unknown() || design.model_of(id).unknown;
  });
}

}  // namespace

void Recabling::unplug(const std::set<LinkId>& links) {
  Design& design = design_;
  std::vector<bool> out(design.cables.size());
  for (const LinkId id : links) {
    if (!design.segments_of(id).empty())
      refuse(Code::fabric_full,
             Message("{link} would have to be laid again, and runs through panels",
                     link_name(design, id)),
             "Change its rows of cables.csv and segments.csv by hand.");
    if (const CableId cable = design.links[id].cable) out[cable.index()] = true;
    if (design.links[id].cable.is_unknown()) design.links[id].cable = {};
  }
  std::vector<std::vector<std::string>>* own = own_rows(design.origin, "cables.csv");
  for (const CableId id : design.cables.ids()) {
    if (!out[id.index()]) continue;
    unplugged_[design.cables[id].first_link] = {design.cables[id].part, cable_label(design, id),
                                                own != nullptr && id.index() < own->size()
                                                    ? (*own)[id.index()]
                                                    : std::vector<std::string>()};
  }
  const PerRow<Cable, CableId> ids =
      compact(design.cables, [&](CableId id) { return !out[id.index()]; });
  drop_marked(design.origin.cable_labels, out);
  drop_marked(design.origin.cable_lines, out);
  if (own != nullptr) drop_marked(*own, out);
  for (Segment& segment : design.segments) segment.cable = ids[segment.cable];
  for (Link& link : design.links) {
    if (link.cable) link.cable = ids[link.cable];
    if (!link.cable && !link.cable.is_unknown()) link.a.module = link.z.module = {};
  }
}

void Recabling::remove(const std::set<LinkId>& links) {
  unplug(links);
  Design& design = design_;
  std::vector<bool> out(design.links.size());
  for (const LinkId id : links) out[id.index()] = true;
  const PerRow<Link, LinkId> ids =
      compact(design.links, [&](LinkId id) { return !out[id.index()]; });
  drop_marked(design.origin.link_names, out);
  drop_marked(design.origin.link_lines, out);
  if (auto* own = own_rows(design.origin, "links.csv")) drop_marked(*own, out);
  for (Cable& cable : design.cables) cable.first_link = ids[cable.first_link];
  for (Segment& segment : design.segments) segment.link = ids[segment.link];
  for (auto& [link, was] : std::exchange(unplugged_, {})) {
    if (ids[link]) unplugged_[ids[link]] = std::move(was);
  }
}

void Recabling::restore(LinkId link) {
  Design& design = design_;
  const auto was = unplugged_.find(link);
  const CableId id = design.links[link].cable;
  if (was == unplugged_.end() || !id || design.cables[id].first_link != link) return;
  Cable& cable = design.cables[id];
  const Part& old = design.catalog.parts[was->second.part];
  const Module* optics = design.optics_at(design.links[link].a);
  const Module* far = design.optics_at(design.links[link].z);
  if (old.cable == design.catalog.parts[cable.part].cable && old.length >= cable.routed &&
      (optics == nullptr || far == nullptr || old.length <= std::min(optics->reach, far->reach)))
    cable.part = was->second.part;
  design.origin.cable_labels.resize(design.cables.size());
  design.origin.cable_labels[id.index()] = was->second.label;
  if (auto* own = own_rows(design.origin, "cables.csv")) {
    own->resize(design.cables.size());
    (*own)[id.index()] = was->second.own_cells;
  }
}

void Recabling::plug_in(Diagnostics& diagnostics) {
  Design& design = design_;
  const CageIndex cages(design);
  const std::vector<PartId> installed = modules_by_cage(design, cages);
  const CageGroups groups = group_by_cage(design, cages);
  const PerRow<Link, Millimetres> routes = route_links(design);
  CageGroup cage_group(design, cages, routes, nullptr, nullptr);
  MediaByFabric media(design);
  RepeatedDiagnostic left_open;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::vector<LinkId> links;
    for (const LinkId id : groups[group]) {
      Link& link = design.links[id];
      if (link.cable || link.cable.is_unknown()) continue;
      if (has_an_unknown_end(design, link)) link.cable = CableId::unknown();
      if (link.cable.is_unknown()) continue;
      for (LinkEnd* end : {&link.a, &link.z}) end->module = installed[cages(*end)];
      links.push_back(id);
    }
    if (links.empty()) continue;
    const Link& first = design.links[links.front()];
    if (cage_group.cable(links, media.of(first, true)) ||
        cage_group.cable(links, media.of(first, false)))
      continue;
    const auto [id, needed] = cage_group.longest();
    const Link& link = design.links[id];
    Diagnostic fault(
        Code::out_of_reach,
        Message("no medium fits the {gbps}G link from {from} to {to}, which runs {route_m}",
                link.gbps, end_name(design, link.a), end_name(design, link.z), as_metres(needed)),
        "Add a medium with more reach in a catalog file, or use a nearer position or hall.");
    if (!design.joins_buildings(link)) throw Refusal({std::move(fault)});
    fault.severity = Severity::warning;
    fault.fix =
        "Its cable is left unknown, and off the bill: trunks between buildings are planned only "
        "for a new design.";
    left_open.add(diagnostics, [&] { return fault; });
    for (const LinkId each : links) design.links[each].cable = CableId::unknown();
  }
  for (const auto& [link, was] : unplugged_) restore(link);
  unplugged_.clear();
}

}  // namespace railwright
