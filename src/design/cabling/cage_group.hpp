// The choice of media for links that share cages.

#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "design/cabling/campus_trunks.hpp"
#include "design/cabling/media.hpp"
#include "design/cabling/structured_cabling.hpp"
#include "model/cage_index.hpp"

namespace railwright {

/// Links with those that share cages next to one another, and where each such run starts.
struct CageGroups {
  std::vector<LinkId> links;
  std::vector<std::uint32_t> starts;

  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  [[nodiscard]] std::span<const LinkId> operator[](std::size_t group) const {
    return between(group, group + 1);
  }
  /// The links of the groups from `first`, and before `last`.
  [[nodiscard]] std::span<const LinkId> between(std::size_t first, std::size_t last) const {
    return {links.data() + starts[first], starts[last] - starts[first]};
  }
};

CageGroups group_by_cage(const Design& design, const CageIndex& cages);

/// Chooses the media for links that are tied together by the cages that they share.
///
/// A cage holds one module or one cable end, so all the links in it must agree, and so must the
/// links in the cages at their far ends. Such a set is usually one link, a splitter's star, or four
/// links among four twin-port cages.
class CageGroup {
 public:
  /// Without `structure` or `campus`, those links are single cables. A link's end that has a module
  /// already keeps it.
  CageGroup(Design& design, const CageIndex& cages, const PerRow<Link, Millimetres>& routes,
            StructuredCabling* structure, CampusTrunks* campus);

  /// Sets the links' modules and adds their cables. False, changing nothing, if no medium fits.
  bool cable(std::span<const LinkId> links, Media& media);

  /// From now on new cables go to these, and a link's cable is a row of `cables`.
  void collect_in(Table<Cable>& cables, std::vector<Plug>& legs) {
    cables_ = &cables;
    legs_ = &legs;
  }

  /// Whether the last links given would have had a medium but for their loss.
  [[nodiscard]] bool too_lossy() const { return too_lossy_; }

  /// Whether any medium would fit the last links given, were they short enough.
  bool fits_at_any_length(Media& media);

  /// The longest of the last links given, with the length that it needs.
  [[nodiscard]] std::pair<LinkId, Millimetres> longest() const;

 private:
  struct Member {
    Plug plug;
    Port port;
    Millimetres needed = 0;  ///< By its longest link.
    Fitting fitting;
    PartId installed;
  };
  struct Run {
    LinkId link;
    std::uint32_t a = 0;  ///< Into `members_`.
    std::uint32_t z = 0;
    Millimetres routed = 0;
    Millimetres needed = 0;  ///< The route, or the length that the spec fixes.
    bool structured = false;
    bool between_buildings = false;
  };
  /// One cable to be: the runs that leave one connector of its head.
  struct Strand {
    std::uint32_t head = 0;
    int connector = 0;
    std::uint32_t run = 0;
    PartId part;  ///< Set on the first run of each cable.
    std::optional<Channel> channel;
  };

  /// What choose() left behind for one kind of group.
  struct Choice {
    bool found = false;
    bool too_lossy = false;
    std::vector<Fitting> fittings;  ///< As `members_`.
    std::vector<Strand> strands;
  };
  struct Choices {
    std::unordered_map<std::u32string, Choice> known;
    std::pair<const std::u32string, Choice>* last = nullptr;  ///< Neighbours are mostly alike.
  };

  std::uint32_t member_for(const LinkEnd& end, int gbps, Millimetres needed);
  std::size_t step_of(Millimetres length);
  void describe();
  bool recall_or_choose(Media& media);
  bool choose(Media& media);
  const CableType* best_assembly(Media& media, std::uint32_t head, int& rank) const;
  [[nodiscard]] int rank_of_optics(const Media& media) const;
  [[nodiscard]] bool reaches_between_buildings(const Module& module) const;
  bool choose_between_buildings(Media& media);
  bool plan_optics(Media& media, const Optic& optic);
  bool plan_fibre(Media& media, std::span<Strand> strands);
  bool within_budget(const Module& head, const Module& tail, Millimetres length, int mated_pairs);
  void commit();

  Design* design_;
  const CageIndex* cages_;
  const PerRow<Link, Millimetres>* routes_;
  StructuredCabling* structure_;
  CampusTrunks* campus_;
  bool too_lossy_ = false;
  Table<Cable>* cables_;
  std::vector<Plug>* legs_;
  std::map<Plug, std::uint32_t> later_members_;  ///< Those that are too many to search.
  std::vector<Member> members_;
  std::vector<Run> runs_;
  std::vector<Strand> strands_;
  /// Every length at which a cable ends or a module's reach does, ascending.
  std::vector<Millimetres> steps_;
  std::size_t step_ = 0;  ///< That of the last length.
  std::u32string description_;
  std::map<const Media*, Choices> choices_;
};

}  // namespace railwright
