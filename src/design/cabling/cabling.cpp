// Groups the links by the cages that they share, and cables each group.

#include "design/cabling/cabling.hpp"

#include <algorithm>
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

}  // namespace

void add_cables(Design& design, const Spec& spec, ShuffleSets shuffles, FibreFrames frames,
                std::vector<LinkId>& too_long, Diagnostics& diagnostics, const Control& control) {
  const CageIndex cages(design);
  CageGroups cage_groups;
  PerRow<Link, Millimetres> routes;
  side_by_side(
      design.links.size(), [&] { cage_groups = group_by_cage(design, cages); },
      [&] { routes = route_links(design); });
  design.cables.reserve(design.links.size());
  reserve_rows(design.legs, design.links.size());

  std::map<const FabricSpec*, FabricMedia> all_media;
  StructuredCabling structure(design, spec.site.panel);
  SharedFibres shared(design, std::move(shuffles));
  CampusTrunks campus(design, spec, std::move(frames));
  CageGroup cage_group(design, cages, routes, &structure, &campus);
  for (std::size_t i = 0; i < cage_groups.size(); ++i) {
    if (i % 65536 == 0) control.poll();
    const std::span links = cage_groups[i];
    const Link& first = design.links[links.front()];
    const FabricSpec& fabric = fabric_of(design, spec, first);
    FabricMedia& own =
        all_media.try_emplace(&fabric, design.catalog, fabric, spec.media_rules).first->second;
    const bool in_one_rack =
        fabric.media == MediaPolicy::copper_in_rack && std::ranges::all_of(links, [&](LinkId id) {
          return design.devices[design.links[id].a.device].rack ==
                 design.devices[design.links[id].z.device].rack;
        });
    const bool between_buildings =
        !design.routes.empty() && std::ranges::any_of(links, [&](LinkId id) {
          return design.joins_buildings(design.links[id]);
        });
    Media& in_building = in_one_rack ? own.inside : own.between;
    Media& media = between_buildings ? own.single_mode : in_building;
    if (shared.applies(first, fabric.shuffle)) {
      if (shared.cable(links, media)) continue;
      own.shuffled.add(diagnostics, [&] { return no_shared_fibre(design, fabric, first); });
      too_long.push_back(links.front());
      continue;
    }
    if (cage_group.cable(links, media)) continue;

    // Some links have one medium only: DR1 to the customer or to a split cage, an optical cable to
    // an older port. A policy does not apply where it would leave a link with none.
    Unserved cause = why_unserved(cage_group, media);
    if (cause.code == Code::no_medium) {
      if (cage_group.cable(links, own.any)) {
        own.waived.add(diagnostics,
                       [&] { return waiver(design, first, media_key(design, fabric)); });
        continue;
      }
      cause = why_unserved(cage_group, own.any);
    }
    if (cause.code != Code::no_medium) too_long.push_back(cause.longest.first);
    own.unserved[cause.code].add(diagnostics, [&] { return no_medium_for(design, fabric, cause); });
  }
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
