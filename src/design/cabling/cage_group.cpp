// Chooses the media of one group of links.

#include "design/cabling/cage_group.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

#include "design/cabling/routes.hpp"
#include "model/loss.hpp"
#include "support/disjoint_sets.hpp"

namespace railwright {

CageGroups group_by_cage(const Design& design, const CageIndex& cages) {
  DisjointSets sets(design.links.size());
  {
    std::vector first_in_cage = filled_rows<LinkId>(cages.size());
    for (const LinkId id : design.links.ids()) {
      for (const LinkEnd* end : {&design.links[id].a, &design.links[id].z}) {
        LinkId& first = first_in_cage[cages(*end)];
        if (first) sets.unite(first.index(), id.index());
        if (!first) first = id;
      }
    }
  }
  // A counting sort by each set's first link.
  std::vector next = filled_rows<std::uint32_t>(design.links.size() + 1);
  for (const LinkId id : design.links.ids()) ++next[sets.find(id.index()) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  CageGroups cage_groups{filled_rows<LinkId>(design.links.size()), {}};
  std::ranges::unique_copy(next, std::back_inserter(cage_groups.starts));
  for (const LinkId id : design.links.ids()) cage_groups.links[next[sets.find(id.index())]++] = id;
  return cage_groups;
}

CageGroup::CageGroup(Design& design, const CageIndex& cages,
                     const PerRow<Link, Millimetres>& routes, StructuredCabling* structure,
                     CampusTrunks* campus)
    : design_(&design),
      cages_(&cages),
      routes_(&routes),
      structure_(structure),
      campus_(campus),
      cables_(&design.cables),
      legs_(&design.legs) {
  std::set<Millimetres> steps;
  for (const Part& part : design.catalog.parts) steps.insert(part.length);
  for (const Module& module : design.catalog.modules) steps.insert(module.reach);
  steps_.assign(steps.begin(), steps.end());
}

std::uint32_t CageGroup::member_for(const LinkEnd& end, int gbps, Millimetres needed) {
  constexpr std::size_t searched = 16;
  const auto count = static_cast<std::uint32_t>(members_.size());
  std::uint32_t index = 0;
  while (index < count && index < searched && members_[index].plug != plug_of(end)) ++index;
  if (index == searched) index = later_members_.try_emplace(plug_of(end), count).first->second;
  if (index == count) {
    const Cage& cage = cages_->cage_of(end);
    Member& member = members_.emplace_back();
    member.plug = plug_of(end);
    member.port = {{cage.type, end.split, gbps}, cage.maker};
  }
  if (end.module) members_[index].installed = end.module;
  members_[index].needed = std::max(members_[index].needed, needed);
  return index;
}

bool CageGroup::cable(std::span<const LinkId> links, Media& media) {
  members_.clear();
  later_members_.clear();
  runs_.clear();
  for (const LinkId id : links) {
    const Link& link = design_->links[id];
    const Millimetres routed = (*routes_)[id];
    const Millimetres needed = length_needed(*design_, link, routed);
    const bool between_buildings = campus_ != nullptr && link.kind != LinkKind::access &&
                                   !design_->routes.empty() && design_->joins_buildings(link);
    const bool structured =
        structure_ != nullptr && !between_buildings && structure_->applies(link);
    const std::uint32_t a = member_for(link.a, link.gbps, needed);
    runs_.push_back({id, a, member_for(link.z, link.gbps, needed), routed, needed, structured,
                     between_buildings});
  }
  too_lossy_ = false;
  if (!recall_or_choose(media)) return false;
  commit();
  return true;
}

bool CageGroup::fits_at_any_length(Media& media) {
  for (Member& member : members_) member.needed = 0;
  for (Run& run : runs_)
    std::tie(run.needed, run.structured, run.between_buildings) = std::tuple(0, false, false);
  return recall_or_choose(media);
}

std::size_t CageGroup::step_of(Millimetres length) {
  const auto fits = [&] {
    return (step_ == steps_.size() || length <= steps_[step_]) &&
           (step_ == 0 || length > steps_[step_ - 1]);
  };
  if (!fits()) step_ = std::ranges::lower_bound(steps_, length) - steps_.begin();
  return step_;
}

/// Writes down all that a choice depends on. A length counts only by the step that it comes under.
void CageGroup::describe() {
  description_.resize(1 + (5 * members_.size()) + (4 * runs_.size()));
  auto add = [next = description_.data()](auto... numbers) mutable {
    ((*next++ = static_cast<char32_t>(numbers)), ...);
  };
  add(members_.size());
  for (const Member& member : members_) {
    const Socket& socket = member.port.socket;
    add(socket.type.index(), socket.split, socket.gbps, member.port.maker.index(),
        member.installed.index());
  }
  for (const Run& run : runs_) {
    const Link& link = design_->links[run.link];
    add(run.a, run.z, (link.a.port << 8) | link.z.port, step_of(run.needed));
  }
}

/// A million groups are of a few hundred kinds, so each kind is worked out once. Channels through
/// panels depend on their racks, and are not remembered.
bool CageGroup::recall_or_choose(Media& media) {
  if (std::ranges::any_of(runs_, &Run::between_buildings)) return choose_between_buildings(media);
  if (std::ranges::any_of(runs_, &Run::structured)) return choose(media);
  describe();
  Choices& choices = choices_[&media];
  bool fresh = false;
  if (choices.last == nullptr || choices.last->first != description_) {
    const auto found = choices.known.try_emplace(description_);
    choices.last = &*found.first;
    fresh = found.second;
  }
  Choice& choice = choices.last->second;
  if (fresh) {
    too_lossy_ = false;
    choice.found = choose(media);
    choice.too_lossy = too_lossy_;
    for (const Member& member : members_) choice.fittings.push_back(member.fitting);
    choice.strands = strands_;
  }
  too_lossy_ = choice.too_lossy;
  for (std::size_t i = 0; i < members_.size(); ++i) members_[i].fitting = choice.fittings[i];
  strands_ = choice.strands;
  return choice.found;
}

std::pair<LinkId, Millimetres> CageGroup::longest() const {
  const Run& run = *std::ranges::max_element(runs_, {}, &Run::needed);
  return {run.link, run.needed};
}

/// The preferred assembly that has its head in member `head` and serves every run, if it ranks
/// before `rank`, which it then becomes.
const CableType* CageGroup::best_assembly(Media& media, std::uint32_t head, int& rank) const {
  const auto is_empty = [](const Member& member) { return !member.installed; };
  if (!std::ranges::all_of(runs_, [&](const Run& run) { return run.a == head || run.z == head; }) ||
      !std::ranges::all_of(members_, is_empty))
    return nullptr;
  const auto far = [&](const Run& run) -> const Port& {
    return members_[run.a == head ? run.z : run.a].port;
  };
  const Port& port = members_[head].port;
  const CableType* best = nullptr;
  for (const CableType* cable : media.assemblies(port, far(runs_.front()))) {
    constexpr int kinds = 8;
    const int own = (media.rank(cable->entry, members_[runs_.front().z].port.maker) * kinds) +
                    static_cast<int>(cable->kind);
    const bool shape_fits = members_.size() == (cable->legs == 1 ? 2 : runs_.size() + 1);
    if (own >= rank || !shape_fits || !cut(design_->catalog, *cable, members_[head].needed))
      continue;
    if (std::ranges::all_of(runs_, [&](const Run& run) {
          return std::ranges::count(media.assemblies(port, far(run)), cable) > 0;
        })) {
      best = cable;
      rank = own;
    }
  }
  return best;
}

bool CageGroup::within_budget(const Module& head, const Module& tail, Millimetres length,
                              int mated_pairs) {
  if (length > std::min(head.reach, tail.reach)) return false;
  const double loss = channel_loss_db(head.fibre, length, mated_pairs,
                                      design_->requirements.cabling.connector_loss_db);
  const bool within =
      loss <=
      std::min(head.loss_budget_db.value_or(loss), tail.loss_budget_db.value_or(loss)) + 1e-9;
  too_lossy_ = too_lossy_ || !within;
  return within;
}

bool CageGroup::plan_fibre(Media& media, std::span<Strand> strands) {
  const Member& head = members_[strands.front().head];
  Millimetres needed = 0;
  const auto tail_of = [&](const Strand& strand) -> const Fitting& {
    const Run& run = runs_[strand.run];
    return members_[run.a == strand.head ? run.z : run.a].fitting;
  };
  for (const Strand& strand : strands) needed = std::max(needed, runs_[strand.run].needed);
  const Run& first = runs_[strands.front().run];
  const Module& far = *tail_of(strands.front()).module;
  const bool through_panels =
      first.between_buildings ? campus_->takes(*head.fitting.module, far)
                              : first.structured && structure_->takes(*head.fitting.module, far);
  if (through_panels && head.fitting.links_per_connector == 1) {
    const Link& link = design_->links[first.link];
    const std::optional<Channel> channel =
        first.between_buildings ? campus_->plan(link, far) : structure_->plan(link, far.fibre);
    strands.front().channel = channel;
    if (channel) strands.front().part = channel->parts[1];
    return channel && within_budget(*head.fitting.module, far, channel->length, 2);
  }
  for (const CableType* fibre : media.fibres(head.fitting, tail_of(strands.front()))) {
    const PartId part = cut(design_->catalog, *fibre, needed);
    const bool suits_all =
        part && std::ranges::all_of(strands, [&](const Strand& strand) {
          return (&strand == strands.data() ||
                  std::ranges::count(media.fibres(head.fitting, tail_of(strand)), fibre) > 0) &&
                 within_budget(*head.fitting.module, *tail_of(strand).module,
                               design_->catalog.parts[part].length, 0);
        });
    if (!suits_all) continue;
    strands.front().part = part;
    return true;
  }
  return false;
}

/// Whether the module spans each whole channel that it would have between buildings.
bool CageGroup::reaches_between_buildings(const Module& module) const {
  return std::ranges::all_of(runs_, [&](const Run& run) {
    if (!run.between_buildings || !campus_->takes(module, module)) return true;
    const std::optional<Channel> channel = campus_->plan(design_->links[run.link], module);
    return channel && channel->length <= module.reach;
  });
}

bool CageGroup::plan_optics(Media& media, const Optic& optic) {
  // A channel is longer than its route, and its modules must reach the whole of it.
  Millimetres longest_channel = 0;
  for (const Run& run : runs_) {
    const std::optional<Channel> channel =
        run.structured ? structure_->plan(design_->links[run.link], optic.fibre) : std::nullopt;
    if (channel) longest_channel = std::max(longest_channel, channel->length);
  }
  for (Member& member : members_) {
    const std::vector<Fitting>& options = media.modules(member.port, optic);
    const auto fitting = std::ranges::find_if(options, [&](const Fitting& f) {
      return f.module->reach >= std::max(member.needed, longest_channel) &&
             (!member.installed || f.module->part == member.installed) &&
             reaches_between_buildings(*f.module);
    });
    if (fitting == options.end()) return false;
    member.fitting = *fitting;
  }
  strands_.clear();
  for (std::uint32_t i = 0; i < runs_.size(); ++i) {
    const Run& run = runs_[i];
    const Link& link = design_->links[run.link];
    const bool splits_at_z = members_[run.z].fitting.links_per_connector > 1;
    const std::uint32_t head = splits_at_z ? run.z : run.a;
    strands_.push_back(
        {head, (splits_at_z ? link.z : link.a).port / members_[head].fitting.links_per_connector,
         i});
  }
  std::ranges::sort(strands_, {},
                    [](const Strand& s) { return std::tuple(s.head, s.connector, s.run); });
  for (auto first = strands_.begin(); first != strands_.end();) {
    const auto last = std::find_if(first, strands_.end(), [&](const Strand& s) {
      return s.head != first->head || s.connector != first->connector;
    });
    if (!plan_fibre(media, {first, last})) return false;
    first = last;
  }
  return true;
}

/// The class of what plan_optics() last found.
int CageGroup::rank_of_optics(const Media& media) const {
  const auto is_named = [&](const Member& member) {
    return media.rank(member.fitting.module->entry, {}) == 0;
  };
  if (media.rank(design_->catalog.parts[strands_.front().part].entry, {}) == 0 ||
      std::ranges::any_of(members_, is_named))
    return 0;
  const Member& upper = members_[runs_.front().z];
  return media.rank(upper.fitting.module->entry, upper.port.maker);
}

/// Light that can share a trunk comes before light that cannot. Where a route's fibres are limited,
/// light on one pair comes before light on several. Then comes the better class.
bool CageGroup::choose_between_buildings(Media& media) {
  const bool fibres_limited = std::ranges::any_of(
      design_->routes.all(), [](const Route& route) { return route.fibres.has_value(); });
  std::optional<std::tuple<bool, bool, int>> best;
  const Optic* chosen = nullptr;
  for (const Optic& optic : media.optics()) {
    if (!plan_optics(media, optic)) continue;
    const std::tuple own(
        std::ranges::none_of(strands_,
                             [](const Strand& strand) { return strand.channel.has_value(); }),
        fibres_limited && members_.front().fitting.module->is_parallel() &&
            rank_of_optics(media) > 0,
        rank_of_optics(media));
    if (own <= std::tuple(false, false, media.names_parts() ? 0 : 1)) return true;
    if (!best || own < *best) std::tie(best, chosen) = std::pair(own, &optic);
  }
  return chosen != nullptr && plan_optics(media, *chosen);
}

// Media::rank puts each part in a class. The best assembly is found first, with its head at
// either end: by class, and within a class from copper to optical. Modules and fibre, tried from
// the shortest reach up, replace it only if they are of a strictly better class, since an assembly
// of the same class has fewer parts and draws less.
bool CageGroup::choose(Media& media) {
  int rank = std::numeric_limits<int>::max();
  const CableType* assembly = nullptr;
  std::uint32_t head = 0;
  for (const std::uint32_t end : {runs_.front().a, runs_.front().z}) {
    if (const CableType* cable = best_assembly(media, end, rank)) {
      assembly = cable;
      head = end;
    }
  }
  const EntryId maker = members_[runs_.front().z].port.maker;
  const int to_beat = assembly != nullptr ? media.rank(assembly->entry, maker) : rank;
  for (const Optic& optic : media.optics()) {
    if (to_beat <= (media.names_parts() ? 0 : 1)) break;
    if (plan_optics(media, optic) && rank_of_optics(media) < to_beat) return true;
  }
  if (assembly == nullptr) return false;
  for (Member& member : members_) member.fitting = {};
  strands_.clear();
  for (std::uint32_t i = 0; i < runs_.size(); ++i) strands_.push_back({head, 0, i});
  strands_.front().part = cut(design_->catalog, *assembly, members_[head].needed);
  return true;
}

void CageGroup::commit() {
  Design& design = *design_;
  CableId id;
  for (const Strand& strand : strands_) {
    const Run& run = runs_[strand.run];
    Link& link = design.links[run.link];
    link.a.module = members_[run.a].fitting.bought();
    link.z.module = members_[run.z].fitting.bought();
    if (strand.channel) {
      if (run.between_buildings) campus_->add(run.link, *strand.channel);
      if (!run.between_buildings) structure_->add(run.link, *strand.channel);
      continue;
    }
    if (strand.part) {
      id = cables_->add({.part = strand.part,
                         .head = members_[strand.head].plug,
                         .first_leg = static_cast<std::uint32_t>(legs_->size()),
                         .first_link = run.link});
    }
    Cable& cable = (*cables_)[id];
    const Plug& tail = members_[run.a == strand.head ? run.z : run.a].plug;
    if (cable.legs == 0 || design.type_of(cable).legs > 1) {
      legs_->push_back(tail);
      ++cable.legs;
    }
    cable.routed = std::max(cable.routed, run.routed);
    link.cable = id;
  }
}

}  // namespace railwright
