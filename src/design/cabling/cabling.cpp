// Groups the links by the cages that they share, and cables each group.

#include "design/cabling/cabling.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <fmt/format.h>

#include "design/cabling/cage_group.hpp"
#include "design/cabling/routes.hpp"
#include "design/cabling/shared_fibres.hpp"
#include "model/names.hpp"
#include "support/parallel.hpp"

namespace railwright {
namespace {

/// The media of one fabric: between racks, inside one, between buildings, and with no policy; and
/// what they left unserved.
struct FabricMedia {
  FabricMedia(const Catalog& catalog, const FabricSpec& own, int rules)
      : between(catalog, own,
                own.media == MediaPolicy::copper_in_rack ? MediaPolicy::optical : own.media, rules),
        inside(catalog, own,
               own.media == MediaPolicy::copper_in_rack ? MediaPolicy::any : own.media, rules),
        single_mode(catalog, own, MediaPolicy::single_mode, rules),
        any(catalog, own, MediaPolicy::any, rules) {}

  Media between;
  Media inside;
  Media single_mode;
  Media any;

  RepeatedDiagnostic shuffled;
  RepeatedDiagnostic waived;
  std::map<Code, RepeatedDiagnostic> unserved;
};

/// The fabric whose keys say how a link is cabled.
const FabricSpec& fabric_of(const Design& design, const Spec& spec, const Link& link) {
  const Network& network = design.networks[link.network];
  if (link.fabric == Fabric::oob || network.carrier() != Fabric::compute)
    return spec.fabric(link.fabric == Fabric::oob ? Fabric::oob : network.carrier());
  return *std::ranges::find(spec.compute, network.group, &FabricSpec::group);
}

std::string media_key(const Design& design, const FabricSpec& fabric) {
  return design.rationale.given.contains(fabric.key("media")) ? fabric.key("media")
                                                              : "cabling.media";
}

/// Why the last links given to a group have no medium.
struct Unserved {
  Code code;
  std::pair<LinkId, Millimetres> longest;
};

Unserved why_unserved(CageGroup& cage_group, Media& media) {
  const std::pair longest = cage_group.longest();
  if (cage_group.too_lossy()) return {Code::loss_budget, longest};
  return {cage_group.fits_at_any_length(media) ? Code::out_of_reach : Code::no_medium, longest};
}

Diagnostic no_medium_for(const Design& design, const FabricSpec& fabric, const Unserved& cause) {
  const auto [id, needed] = cause.longest;
  const Link& link = design.links[id];
  const Message ends("the {gbps}G link from {from} to {to}", link.gbps, end_name(design, link.a),
                     end_name(design, link.z));
  const std::string path = media_key(design, fabric);
  const bool narrowed =
      fabric.media == MediaPolicy::multimode || fabric.media == MediaPolicy::single_mode;
  const std::string relax = narrowed ? fmt::format("Set {}: auto, or add", path) : "Add";
  const auto relaxed = narrowed ? std::vector<KeyChange>{{path, "auto"}} : std::vector<KeyChange>();
  if (cause.code == Code::loss_budget) {
    return {
        Code::loss_budget,
        Message("{} would lose more light than any allowed module that reaches it can spare", ends),
        {"Lower cabling.connector_loss_db with better connectors, allow single mode, or set "
         "cabling.structured: false.",
         {{"cabling.structured", "false"}}},
        "cabling.connector_loss_db"};
  }
  if (cause.code == Code::out_of_reach && design.joins_buildings(link)) {
    return {Code::out_of_reach,
            Message("{} runs {route_m} between buildings. With its patch cables, that is farther "
                    "than any single-mode medium that fits it",
                    ends, as_metres(needed)),
            "Add modules and a trunk with more reach in a catalog file, or shorten the route.",
            "site.routes"};
  }
  if (cause.code == Code::no_medium) {
    return {Code::no_medium,
            Message("no allowed cable or pair of modules fits {}", ends),
            {relax + " one in a catalog file.", relaxed},
            path};
  }
  return {
      Code::out_of_reach,
      Message("{} runs {route_m}, farther than any allowed medium that fits it", ends,
              as_metres(needed)),
      {relax + " a medium with more reach in a catalog file; or shorten the run with denser racks, "
               "shorter rows or nearer halls; or use a switch with single-mode optics.",
       relaxed},
      path};
}

void warn_of_unused_parts(const Design& design, const Spec& spec, const FabricSpec& fabric,
                          Diagnostics& diagnostics) {
  if (fabric.parts.empty()) return;
  std::set<EntryId> unused(fabric.parts.begin(), fabric.parts.end());
  for (const Link& link : design.links) {
    for (const PartId part : {link.a.module, link.z.module, design.cables[link.cable].part}) {
      if (part && &fabric_of(design, spec, link) == &fabric)
        unused.erase(design.catalog.parts[part].entry);
    }
  }
  for (const EntryId entry : unused) {
    diagnostics.add(
        {Code::part_not_used,
         Message("{entry} fits no {fabric} link at its length, so other parts are used",
                 design.catalog.entries[entry].id, title_of(fabric.fabric)),
         "Remove it from the list. 'railwright explain' says why each cable was chosen.",
         fabric.key("parts")});
  }
}

Diagnostic waiver(const Design& design, const Link& link, const std::string& path) {
  return {
      Code::media_policy_waived,
      Message("the link from {from} to {to} has no medium within the policy, and uses {part}",
              end_name(design, link.a), end_name(design, link.z),
              design.catalog.parts[link.a.module ? link.a.module : design.cables[link.cable].part]
                  .number),
      "Add a medium that fits in a catalog file, if the policy must hold.", path};
}

Diagnostic no_shared_fibre(const Design& design, const FabricSpec& fabric, const Link& link) {
  Diagnostic refusal(
      Code::out_of_reach,
      Message("no allowed module carries the link from {from} to {to} that far through its shuffle",
              end_name(design, link.a), end_name(design, link.z)),
      "Allow single mode, lower cabling.connector_loss_db, or shorten the run.",
      fabric.key("shuffles"));
  refusal.alternatives = {{fabric.key("media"), "auto"}, {fabric.key("shuffles"), "false"}};
  return refusal;
}

/// What one thread needs to cable groups of links, and remembers of the media.
class GroupCabler {
 public:
  GroupCabler(Design& design, const Spec& spec, CageGroup group, ShuffleSets shuffles)
      : design_(design),
        spec_(spec),
        group_(std::move(group)),
        shared_(design, std::move(shuffles)) {}

  /// Cables any group, or says why it cannot be.
  void cable(std::span<const LinkId> links, std::vector<LinkId>& too_long,
             Diagnostics& diagnostics) {
    const Link& first = design_.links[links.front()];
    const FabricSpec& fabric = fabric_of(design_, spec_, first);
    FabricMedia& own = media_of(fabric);
    Media& media = joins_buildings(links) ? own.single_mode : in_building(fabric, links);
    if (shared_.applies(first, fabric.shuffle)) {
      if (shared_.cable(links, media)) return;
      own.shuffled.add(diagnostics, [&] { return no_shared_fibre(design_, fabric, first); });
      too_long.push_back(links.front());
      return;
    }
    if (group_.cable(links, media)) return;

    // Some links have one medium only: DR1 to the customer or to a split cage, an optical cable to
    // an older port. A policy does not apply where it would leave a link with none.
    Unserved cause = why_unserved(group_, media);
    if (cause.code == Code::no_medium) {
      if (group_.cable(links, own.any)) {
        own.waived.add(diagnostics,
                       [&] { return waiver(design_, first, media_key(design_, fabric)); });
        return;
      }
      cause = why_unserved(group_, own.any);
    }
    if (cause.code != Code::no_medium) too_long.push_back(cause.longest.first);
    own.unserved[cause.code].add(diagnostics,
                                 [&] { return no_medium_for(design_, fabric, cause); });
  }

  /// Cables a group whose cables go straight from port to port, within the policy, and keeps them
  /// for hand_over(). That depends on no other group. False, changing nothing, for any other.
  bool cable_ahead(std::span<const LinkId> links, const StructuredCabling& structure) {
    const Link& first = design_.links[links.front()];
    const FabricSpec& fabric = fabric_of(design_, spec_, first);
    group_.collect_in(cables_, legs_);
    return !joins_buildings(links) && !shared_.applies(first, fabric.shuffle) &&
           std::ranges::none_of(links,
                                [&](LinkId id) { return structure.applies(design_.links[id]); }) &&
           group_.cable(links, in_building(fabric, links));
  }

  /// Adds the cables that were kept to the design. `links` are all that they carry.
  void hand_over(std::span<const LinkId> links) {
    for (const LinkId id : links) {
      CableId& cable = design_.links[id].cable;
      cable = CableId(design_.cables.size() + cable.index());
    }
    for (Cable cable : cables_) {
      cable.first_leg += static_cast<std::uint32_t>(design_.legs.size());
      design_.cables.add(cable);
    }
    design_.legs.insert(design_.legs.end(), legs_.begin(), legs_.end());
    cables_.truncate(0);
    legs_.clear();
  }

 private:
  FabricMedia& media_of(const FabricSpec& fabric) {
    return media_.try_emplace(&fabric, design_.catalog, fabric, spec_.media_rules).first->second;
  }

  Media& in_building(const FabricSpec& fabric, std::span<const LinkId> links) {
    const bool in_one_rack =
        fabric.media == MediaPolicy::copper_in_rack && std::ranges::all_of(links, [&](LinkId id) {
          return design_.devices[design_.links[id].a.device].rack ==
                 design_.devices[design_.links[id].z.device].rack;
        });
    return in_one_rack ? media_of(fabric).inside : media_of(fabric).between;
  }

  [[nodiscard]] bool joins_buildings(std::span<const LinkId> links) const {
    return !design_.routes.empty() && std::ranges::any_of(links, [&](LinkId id) {
      return design_.joins_buildings(design_.links[id]);
    });
  }

  Design& design_;
  const Spec& spec_;
  CageGroup group_;
  SharedFibres shared_;
  std::map<const FabricSpec*, FabricMedia> media_;
  Table<Cable> cables_;
  std::vector<Plug> legs_;
};

}  // namespace

void add_cables(Design& design, const Spec& spec, ShuffleSets shuffles, FibreFrames frames,
                std::vector<LinkId>& too_long, Diagnostics& diagnostics, const Control& control) {
  const CageIndex cages(design);
  CageGroups groups;
  PerRow<Link, Millimetres> routes;
  side_by_side(
      design.links.size(), [&] { groups = group_by_cage(design, cages); },
      [&] { routes = route_links(design); });
  design.cables.reserve(design.links.size());
  reserve_rows(design.legs, design.links.size());

  StructuredCabling structure(design, spec.site.panel);
  CampusTrunks campus(design, spec, std::move(frames));
  GroupCabler in_turn(design, spec, {design, cages, routes, &structure, &campus},
                      std::move(shuffles));

  // Threads each cable a batch ahead, as far as they can. What is left of it is done in its turn,
  // so the cables come in the same order at any number of threads.
  constexpr std::size_t batch = 8192;
  const std::size_t threads = threads_for(design.links.size() / 20, 4);
  std::deque<GroupCabler> ahead;
  while (threads > 1 && ahead.size() < threads)
    ahead.emplace_back(design, spec, CageGroup(design, cages, routes, nullptr, nullptr),
                       ShuffleSets());
  std::vector<std::size_t> reached(threads);
  const auto ready = design.cables.readier();
  std::atomic<std::size_t> added = 0;
  const auto end_of = [&](std::size_t index) {
    return std::min((index + 1) * batch, groups.size());
  };
  in_parallel_then_in_order(
      (groups.size() + batch - 1) / batch, threads,
      [&](std::size_t thread, std::size_t index) {
        control.poll();
        std::size_t next = index * batch;
        while (threads > 1 && next < end_of(index) &&
               ahead[thread].cable_ahead(groups[next], structure))
          ++next;
        reached[thread] = next;
        if (threads > 1) ready(added, 32 * batch);
      },
      [&](std::size_t thread, std::size_t index) {
        if (threads > 1) ahead[thread].hand_over(groups.between(index * batch, reached[thread]));
        for (std::size_t next = reached[thread]; next < end_of(index); ++next)
          in_turn.cable(groups[next], too_long, diagnostics);
        added = design.cables.size();
      });
  diagnostics.stop_on_errors();
  campus.build(diagnostics);
  structure.build();
  for (const FabricSpec& fabric : spec.compute)
    warn_of_unused_parts(design, spec, fabric, diagnostics);
  for (const FabricSpec& fabric : spec.fabrics) {
    if (fabric.carrier == fabric.fabric || fabric.fabric == Fabric::oob)
      warn_of_unused_parts(design, spec, fabric, diagnostics);
  }
}

}  // namespace railwright
