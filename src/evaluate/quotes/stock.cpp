// Allots a quote's media to the links that need them.

#include "evaluate/quotes/stock.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evaluate/quotes/supply.hpp"
#include "model/figures/bill.hpp"
#include "model/figures/bill_words.hpp"

namespace railwright {
namespace {

std::vector<Count> stock_of(const std::vector<Offer>& offers) {
  std::vector<Count> stock;
  stock.reserve(offers.size());
  for (const Offer& offer : offers) stock.push_back(offer.left);
  return stock;
}

class Stock {
 public:
  Stock(const Design& design, std::vector<Offer>& offers)
      : design_(design), offers_(offers), supply_(stock_of(offers)) {
    std::map<PartId, Count> billed;
    for (const BomLine& line : design.bom) {
      billed[line.part] = line.quantity;
      if (const ModuleId module = design.catalog.parts[line.part].module)
        modules_.push_back(module);
    }
    for (const Offer& offer : offers) {
      if (!offer.identified()) continue;
      const Count own = std::min(billed[offer.part], offer.quantity);
      billed[offer.part] -= own;
      beyond_design_[&offer] = offer.quantity - own;
      for (const ModuleId module : offer.modules) {
        if (std::ranges::count(modules_, module) == 0) modules_.push_back(module);
      }
    }
    for (Offer& offer : offers) {
      if (offer.identified()) shelve(offer, beyond_design_.at(&offer) == offer.quantity);
    }
    // The shortest that will do leaves the most for the rest. Lines that say less are kept for
    // last.
    for (auto& [kind, shelf] : shelves_) {
      std::ranges::stable_sort(shelf, {}, [](const Shelved& item) {
        return std::pair(item.reach, kinds_of(*item.offer).size());
      });
    }
  }

  Allotment run() {
    std::vector<LinkGroup> groups = link_groups(design_);
    // Long routes first: only optics reach, and copper is then still there for the short ones.
    std::ranges::stable_sort(groups, std::greater(), [](const LinkGroup& group) {
      return group.as_designed.empty() ? 0 : group.as_designed.back().length;
    });
    std::vector<MediumNeed> met;
    std::vector<MediumNeed> open;
    for (const LinkGroup* group : cable_whole_groups(groups, met)) {
      for (MediumNeed& need : nearest_way(*group))
        (supply_.add(kind_of(need)) ? met : open).push_back(std::move(need));
    }
    for (const MediumNeed& need : met) {
      Offer& offer = offers_[supply_.remove(kind_of(need))];
      --offer.left;
      record(need, &offer, result_.served);
      if (offer.entry) continue;
      const std::vector<MediumKind> kinds = kinds_of(offer);
      result_.builds[&offer].insert(build_of(*std::ranges::find_first_of(need.kinds, kinds)));
    }
    for (MediumNeed& need : open) settle(std::move(need));
    return std::move(result_);
  }

 private:
  struct Shelved {
    Millimetres reach = 0;
    Offer* offer = nullptr;
  };

  /// The light must cross all of a fibre, however short the route.
  void shelve(Offer& offer, bool is_other_part) {
    const Catalog& catalog = design_.catalog;
    bool shelved = false;
    Millimetres furthest = 0;
    for (const MediumKind& kind : kinds_of(offer)) {
      Millimetres reach = 0;
      for (const ModuleId id : modules_) {
        if (kind.cable && catalog.modules[id].fibre == catalog.cables[kind.cable].kind)
          reach = std::max(reach, catalog.modules[id].reach);
      }
      furthest = std::max(furthest, reach);
      if (is_other_part && reach > 0 && offer.length > reach) continue;
      shelves_[kind].push_back({reach_of(catalog, offer, kind), &offer});
      shelved = true;
    }
    if (!shelved && furthest > 0) result_.too_long[&offer] = furthest;
  }

  /// What tells apart parts that one description may fit.
  [[nodiscard]] std::string build_of(const MediumKind& kind) const {
    if (kind.cable) {
      const CableType& cable = design_.catalog.cables[kind.cable];
      return is_fibre(cable.kind) ? name_of(cable.kind) : "";
    }
    const Module& module = design_.catalog.modules[kind.module];
    return fmt::format("{}{}{} {}", module.shell.top, module.shell.top.empty() ? "" : "-top ",
                       module.shell.form, name_of(module.fibre));
  }

  [[nodiscard]] const std::vector<Shelved>& shelf(const MediumKind& kind) const {
    const auto found = shelves_.find(kind);
    return found != shelves_.end() ? found->second : empty_;
  }

  Supply::Kind kind_of(const MediumNeed& need) {
    const auto [known, fresh] = kinds_.try_emplace({need.kinds, need.length});
    if (!fresh) return known->second;
    std::vector<Supply::Line> lines;
    for (const MediumKind& kind : need.kinds) {
      for (const Shelved& item : shelf(kind)) {
        const auto line = static_cast<Supply::Line>(item.offer - offers_.data());
        if (item.reach >= need.length && std::ranges::count(lines, line) == 0)
          lines.push_back(line);
      }
    }
    return known->second = supply_.kind_of(lines);
  }

  /// The design's own way is the first.
  [[nodiscard]] std::vector<CablingWay> ways_of(const LinkGroup& group, bool with_others) const {
    std::vector<CablingWay> ways;
    if (with_others) ways = ways_to_cable(design_, group, modules_);
    ways.insert(ways.begin(), group.as_designed);
    return ways;
  }

  /// Adds the needs of the groups that the quote has every part for, and returns the other groups.
  /// Other ways than the design's are looked for only if that does not do.
  std::vector<const LinkGroup*> cable_whole_groups(const std::vector<LinkGroup>& groups,
                                                   std::vector<MediumNeed>& met,
                                                   bool with_others = false) {
    std::vector<WayDemand> demands;
    std::map<std::vector<std::vector<Supply::Kind>>, std::size_t> places;
    std::vector<std::size_t> demand_of;
    for (const LinkGroup& group : groups) {
      std::vector<std::vector<Supply::Kind>> ways;
      for (const CablingWay& way : ways_of(group, with_others)) {
        std::vector<Supply::Kind>& kinds = ways.emplace_back();
        for (const MediumNeed& need : way) kinds.push_back(kind_of(need));
      }
      const auto [place, fresh] = places.emplace(ways, demands.size());
      if (fresh) demands.push_back({std::move(ways)});
      ++demands[demand_of.emplace_back(place->second)].wanted;
    }
    const Supply::State untouched = supply_.state;
    meet_demands(supply_, demands);
    if (!with_others && std::ranges::any_of(demands, [](const WayDemand& own) {
          return own.made[0] < own.wanted;
        })) {
      supply_.state = untouched;
      return cable_whole_groups(groups, met, true);
    }
    std::vector<const LinkGroup*> others;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      std::vector<Count>& made = demands[demand_of[i]].made;
      const auto way = std::ranges::find_if(made, [](Count count) { return count > 0; });
      if (way == made.end()) {
        others.push_back(&groups[i]);
        continue;
      }
      --*way;
      std::ranges::move(ways_of(groups[i], way != made.begin()).at(way - made.begin()),
                        std::back_inserter(met));
    }
    return others;
  }

  [[nodiscard]] const Offer* any_offer_for(const MediumNeed& need, bool beyond_design) const {
    for (const MediumKind& kind : need.kinds) {
      for (const Shelved& item : shelf(kind)) {
        if (!beyond_design || beyond_design_.at(item.offer) == item.offer->quantity)
          return item.offer;
      }
    }
    return nullptr;
  }

  /// The way that the quote seems to intend: the design's, unless it has more of another's parts
  /// and some of those are not the design's.
  [[nodiscard]] CablingWay nearest_way(const LinkGroup& group) const {
    const auto share_quoted = [&](const CablingWay& way) {
      return quotient(
          std::ranges::count_if(
              way, [&](const MediumNeed& need) { return any_offer_for(need, false) != nullptr; }),
          std::ssize(way));
    };
    CablingWay best = group.as_designed;
    for (CablingWay& way : ways_to_cable(design_, group, modules_)) {
      if (share_quoted(way) > share_quoted(best) &&
          std::ranges::any_of(
              way, [&](const MediumNeed& need) { return any_offer_for(need, true) != nullptr; }))
        best = std::move(way);
    }
    return best;
  }

  /// A part that is too short was still meant for this, unless it is one of the design's spares.
  void settle(MediumNeed need) {
    for (const MediumKind& kind : need.kinds) {
      for (const Shelved& item : shelf(kind) | std::views::reverse) {
        if (item.offer->left == 0 || beyond_design_[item.offer] == 0) continue;
        --item.offer->left;
        --beyond_design_[item.offer];
        record(need, item.offer, result_.too_short);
        return;
      }
    }
    const Offer* offer = any_offer_for(need, false);
    count(need, offer != nullptr ? kinds_of(*offer).front() : need.kinds.front())
        .lacking.add(need.length);
    result_.unmet.push_back(std::move(need));
  }

  KindUse& count(const MediumNeed& need, const MediumKind& kind) {
    KindUse& use = result_.kinds[kind];
    ++use.needed;
    ++use.purposes[{need.link->fabric, title_of(link_class(design_, *need.link))}];
    return use;
  }

  void record(const MediumNeed& need, const Offer* offer,
              std::map<const Offer*, RouteRange>& routes) {
    count(need, offer->modules.empty() ? MediumKind{{}, offer->cables.front()}
                                       : MediumKind{offer->modules.front()});
    routes[offer].add(need.length);
  }

  const Design& design_;
  std::vector<Offer>& offers_;
  Supply supply_;
  std::map<std::pair<std::vector<MediumKind>, Millimetres>, Supply::Kind> kinds_;
  std::map<MediumKind, std::vector<Shelved>> shelves_;
  std::vector<Shelved> empty_;
  std::map<const Offer*, Count> beyond_design_;
  std::vector<ModuleId> modules_;  ///< The design's, then the quote's.
  Allotment result_;
};

}  // namespace

void RouteRange::add(Millimetres length) {
  ++count;
  shortest = std::min(shortest, length);
  longest = std::max(longest, length);
}

std::string RouteRange::text() const {
  if (shortest == longest) return metre_text(longest);
  return fmt::format("{} to {}", decimal(to_metres(shortest), 2), metre_text(longest));
}

std::vector<MediumKind> kinds_of(const Offer& offer) {
  std::vector<MediumKind> kinds;
  kinds.reserve(offer.modules.size() + offer.cables.size());
  for (const ModuleId id : offer.modules) kinds.push_back({id});
  for (const CableTypeId id : offer.cables) kinds.push_back({{}, id});
  return kinds;
}

Millimetres reach_of(const Catalog& catalog, const Offer& offer, const MediumKind& kind) {
  if (kind.module) return catalog.modules[kind.module].reach;
  const CableType& cable = catalog.cables[kind.cable];
  const Millimetres longest = catalog.parts[cable.lengths.back()].length;

  return offer.length == 0 || (is_twinaxial(cable.kind) && offer.length > longest) ? longest
                                                                                   : offer.length;
}

Allotment allot_media(const Design& design, std::vector<Offer>& offers) {
  return Stock(design, offers).run();
}

}  // namespace railwright
