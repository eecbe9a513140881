// Groups alike links, and lists the media that could serve each group.

#include "evaluate/quotes/ways.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "model/cage_index.hpp"
#include "support/disjoint_sets.hpp"

namespace railwright {
namespace {

/// Its route, or less where the spec fixes a shorter length.
Millimetres span_of(const Design& design, CableId id) {
  const Cable& cable = design.cables[id];
  return std::min(cable.routed, design.catalog.parts[cable.part].length);
}

Millimetres span_of(const Design& design, const Link& link) {
  return link.cable ? span_of(design, link.cable) : 0;
}

auto optics_of(const Module& module) {
  return std::tie(module.fibre, module.connector, module.connectors, module.lanes,
                  module.optical_gbps);
}

struct GroupCage {
  const Link* link = nullptr;
  const LinkEnd* end = nullptr;
  Socket socket;
  std::size_t links = 0;
  Millimetres span = 0;
};

class WayFinder {
 public:
  WayFinder(const Design& design, const LinkGroup& group, const std::vector<ModuleId>& modules)
      : design_(design),
        catalog_(design.catalog),
        group_(group),
        modules_(modules),
        protocol_(design.protocol_of(design.links[group.links.front()])) {
    for (const LinkId id : group.links) {
      const Link& link = design.links[id];
      for (const LinkEnd* end : {&link.a, &link.z}) {
        GroupCage& cage =
            cages_.try_emplace(plug_of(*end), GroupCage{&link, end, socket_at(design, link, *end)})
                .first->second;
        ++cage.links;
        cage.span = std::max(cage.span, span_of(design, link));
        chosen_.try_emplace(cage.socket);
      }
    }
  }

  std::vector<CablingWay> find() {
    add_assembly();
    choose_optics(chosen_.begin());
    return std::move(ways_);
  }

 private:
  /// An assembly's head carries every link of the group.
  void add_assembly() {
    MediumNeed need{.link = &design_.links[group_.links.front()]};
    for (const auto& [plug, head] : cages_) {
      if (head.links != group_.links.size()) continue;
      need.length = head.span;
      for (const CableTypeId id : catalog_.cables.ids()) {
        const CableType& cable = catalog_.cables[id];
        if (cable.legs + 1 >= std::ssize(cages_) &&
            head_fits(catalog_, cable, head.socket, protocol_) &&
            std::ranges::all_of(cages_, [&, &first = head](const auto& other) {
              return &other.second == &first ||
                     tail_fits(catalog_, cable, other.second.socket, protocol_);
            }))
          need.kinds.push_back({{}, id});
      }
    }
    if (!need.kinds.empty()) ways_.push_back({std::move(need)});
  }

  /// Tries each kind of optics in each kind of socket.
  void choose_optics(std::map<Socket, std::vector<MediumKind>>::iterator at) {
    if (at == chosen_.end()) {
      add_optics();
      return;
    }
    std::vector<ModuleId> fitting;
    std::ranges::copy_if(modules_, std::back_inserter(fitting), [&](ModuleId id) {
      return links_per_connector(catalog_, catalog_.modules[id], at->first, protocol_) > 0;
    });
    while (!fitting.empty()) {
      const Module& first = catalog_.modules[fitting.front()];
      at->second.clear();
      std::erase_if(fitting, [&](ModuleId id) {
        const bool alike = optics_of(catalog_.modules[id]) == optics_of(first);
        if (alike) at->second.push_back({id});
        return alike;
      });
      choose_optics(std::next(at));
    }
  }

  void add_optics() {
    CablingWay way;
    std::map<std::pair<Plug, int>, std::size_t> fibres;
    for (const LinkId id : group_.links) {
      const Link& link = design_.links[id];
      const auto optic = [&](const LinkEnd& end) {
        const Socket socket = socket_at(design_, link, end);
        const Module& module = catalog_.modules[chosen_.at(socket).front().module];
        return std::tuple(links_per_connector(catalog_, module, socket, protocol_), &module, &end);
      };
      auto head = optic(link.a);
      auto tail = optic(link.z);
      if (std::get<0>(tail) > 1) std::swap(head, tail);
      const auto [links, module, end] = head;
      if (links == 0) return;
      const auto [fibre, fresh] =
          fibres.emplace(std::pair(plug_of(*end), end->port / links), way.size());
      if (fresh) way.push_back({.link = &link});
      MediumNeed& need = way[fibre->second];
      need.length = std::max(need.length, span_of(design_, link));
      need.kinds.clear();
      for (const CableTypeId type : catalog_.cables.ids()) {
        if (fibre_joins(catalog_.cables[type], *module, links, *std::get<1>(tail),
                        std::get<0>(tail)))
          need.kinds.push_back({{}, type});
      }
      if (need.kinds.empty()) return;
    }
    for (const auto& [plug, cage] : cages_)
      way.push_back({chosen_.at(cage.socket), cage.span, cage.link, cage.end});
    ways_.push_back(std::move(way));
  }

  const Design& design_;
  const Catalog& catalog_;
  const LinkGroup& group_;
  const std::vector<ModuleId>& modules_;
  Protocol protocol_;
  std::map<Plug, GroupCage> cages_;
  std::map<Socket, std::vector<MediumKind>> chosen_;
  std::vector<CablingWay> ways_;
};

}  // namespace

Socket socket_at(const Design& design, const Link& link, const LinkEnd& end) {
  return {design.cage_of(end).type, end.split, link.gbps};
}

std::vector<LinkGroup> link_groups(const Design& design) {
  const CageIndex cages(design);
  DisjointSets joined(cages.size());
  for (const Link& link : design.links) joined.unite(cages(link.a), cages(link.z));
  std::vector<LinkGroup> groups;
  std::vector<std::size_t> group_at(cages.size());
  std::vector<bool> has_module(cages.size());
  const auto group_of = [&](const Link& link) -> LinkGroup& {
    std::size_t& number = group_at[joined.find(cages(link.a))];
    if (number == 0) {
      groups.emplace_back();
      number = groups.size();
    }
    return groups[number - 1];
  };
  for (const LinkId id : design.links.ids()) {
    const Link& link = design.links[id];
    LinkGroup& group = group_of(link);
    group.links.push_back(id);
    for (const LinkEnd* end : {&link.a, &link.z}) {
      if (!end->module || has_module[cages(*end)]) continue;
      has_module[cages(*end)] = true;
      group.as_designed.push_back({{{design.catalog.parts[end->module].module}}, 0, &link, end});
    }
  }
  for (const CableId id : design.cables.ids()) {
    const Link& link = design.links[design.cables[id].first_link];
    group_of(link).as_designed.push_back(
        {{{{}, design.catalog.parts[design.cables[id].part].cable}}, span_of(design, id), &link});
  }
  return groups;
}

std::vector<CablingWay> ways_to_cable(const Design& design, const LinkGroup& group,
                                      const std::vector<ModuleId>& modules) {
  // Panels, trunks and co-packaged optics settle the kind of fibre.
  const auto is_settled = [&](LinkId id) {
    return !design.segments_of(id).empty() ||
           design.catalog.type_of(design.cage_of(design.links[id].z)).co_packaged;
  };
  if (std::ranges::any_of(group.links, is_settled)) return {};
  return WayFinder(design, group, modules).find();
}

}  // namespace railwright
