// Finds the modes that both cages of a link can run.

#include "design/sizing/link_modes.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "model/catalog/fit.hpp"

namespace railwright {
namespace {

Socket socket_of(const Side& side) {
  return {side.bank.type, side.mode.ports, side.mode.gbps};
}

/// Every mode of the banks that may face `way`.
std::vector<Side> sides_facing(const Catalog& catalog, ModelId model, Use way) {
  std::vector<Side> sides;
  for (const Bank& bank : catalog.models[model].banks) {
    const bool either = bank.use == Use::any && way != Use::manager;
    const bool data = bank.use == Use::down || bank.use == Use::up;
    if (bank.use != way && !either && (way != Use::any || !data)) continue;
    for (const Mode& mode : catalog.cage_types[bank.type].modes) {
      if (const Side side{bank, mode}; side.ports() > 0) sides.push_back(side);
    }
  }
  return sides;
}

/// The first of `options` that has a medium, preferring any whose medium can leave the rack.
template <typename Option, typename Links>
std::optional<Option> first_linkable(const std::vector<Option>& options, const Links& links) {
  for (const bool beyond_rack : {true, false}) {
    for (const Option& option : options) {
      if (links(option, beyond_rack)) return option;
    }
  }
  return std::nullopt;
}

std::optional<UplinkModes> best_trunk(const Catalog& catalog, std::vector<UplinkModes> options,
                                      Protocol protocol) {
  std::ranges::stable_sort(options, std::greater(), [](const UplinkModes& t) {
    return std::tuple(t.upper.bank.cages, t.lower.bank.cages, t.upper.ports() * t.upper.mode.gbps,
                      t.lower.ports() * t.lower.mode.gbps, t.upper.mode.gbps);
  });
  return first_linkable(options, [&](const UplinkModes& t, bool beyond_rack) {
    return t.lower.mode.gbps == t.upper.mode.gbps && t.lower.mode.protocols.has(protocol) &&
           t.upper.mode.protocols.has(protocol) &&
           can_link(catalog, socket_of(t.lower), socket_of(t.upper), protocol, beyond_rack);
  });
}

/// How many links share each fibre between two sockets; 0 unless the fabric's shuffle takes them.
int links_through_a_shuffle(const Catalog& catalog, const Socket& a, const Socket& z,
                            const FabricSpec& fabric) {
  if (!fabric.shuffle) return 0;
  const DeviceModel& shuffle = catalog.models[fabric.shuffle];
  const int links = links_sharing_a_fibre(catalog, a, z, fabric.protocol,
                                          catalog.type_of(shuffle.cages.front()).forms.front());
  return std::cmp_less_equal(2 * links, shuffle.cages.size()) ? links : 0;
}

}  // namespace

int ports_left(const Side& down, const Side& up, int uplinks) {
  if (uplinks > up.ports()) return up.ports() - uplinks;
  if (down.bank.first != up.bank.first) return down.ports();
  if (down.mode == up.mode) return down.ports() - uplinks;
  return down.ports_in(up.cages_for(up.ports()) - up.cages_for(uplinks));
}

std::optional<Side> find_host_side(const Catalog& catalog, const Cage& cage, int split,
                                   ModelId leaf, const FabricSpec& fabric, Use leaf_use) {
  std::vector<Side> options = sides_facing(catalog, leaf, leaf_use);
  const int planes = split / cage.adapters;
  for (Side& side : options) {
    const int shared = planes > 1
                           ? links_through_a_shuffle(catalog, {cage.type, split, side.mode.gbps},
                                                     socket_of(side), fabric)
                           : 0;
    if (shared > 0 && planes % shared == 0) side.mode.per_connector = shared;
  }
  std::ranges::stable_sort(options, std::greater(), [](const Side& side) {
    return std::tuple(side.bank.cages, side.mode.gbps, side.ports());
  });
  return first_linkable(options, [&](const Side& side, bool beyond_rack) {
    const int gbps = side.mode.gbps;
    return gbps <= fabric.gbps.value_or(gbps) &&
           catalog.type_of(cage).runs(split, gbps, fabric.protocol) &&
           side.mode.protocols.has(fabric.protocol) &&
           (side.mode.per_connector > 1 || can_link(catalog, {cage.type, split, gbps},
                                                    socket_of(side), fabric.protocol, beyond_rack));
  });
}

Side host_side(const Catalog& catalog, ModelId host, const Cage& cage, int split, ModelId leaf,
               const FabricSpec& fabric) {
  if (const std::optional<Side> side = find_host_side(catalog, cage, split, leaf, fabric))
    return *side;
  std::vector<std::string> others;
  for (const ModelId id : catalog.models.ids()) {
    if (catalog.models[id].category == Category::network_switch && others.size() < 4 &&
        !catalog.entry_of(id).is_what_if() && catalog.entry_of(id).withdrawn.empty() &&
        find_host_side(catalog, cage, split, id, fabric)) {
      others.push_back(catalog.id_of(id));
    }
  }
  std::vector<std::string> modes;
  for (const Mode& mode : catalog.type_of(cage).modes)
    modes.push_back(fmt::format("{}x{}", mode.ports, mode.gbps));
  Diagnostic refusal(
      catalog.type_of(cage).protocols.has(fabric.protocol) ? Code::no_medium
                                                           : Code::protocol_mismatch,
      Message("nothing in the catalog links {cage} of {host} to {model} over {protocol}{}; that "
              "cage takes {forms} and runs as {modes}",
              cage.name, catalog.id_of(host), catalog.id_of(leaf), title_of(fabric.protocol),
              fabric.gbps ? Message(" at {max_gbps}G or less", *fabric.gbps) : "",
              as_list(catalog.type_of(cage).forms, "or"), as_list(modes, "or")),
      fmt::format("{}, or add the module or cable in a catalog file.",
                  others.empty()
                      ? "Change the device or the speed"
                      : fmt::format("Use {} as {}", list_text(others, "or"), fabric.key("switch"))),
      fabric.key(fabric.gbps ? "gbps" : "switch"));
  if (fabric.rides()) {
    refusal.reword(Message("the {carrier} network cannot carry {fabric} traffic: {}",
                           title_of(fabric.carrier), title_of(fabric.fabric), refusal.what()));
    refusal.alternatives.push_back({name_of(fabric.fabric) + ".shares", "none"});
    if (fabric.fabric == Fabric::storage && fabric.carrier == Fabric::compute)
      refusal.alternatives.push_back({"storage.shares", "inband"});
  }
  throw Refusal({std::move(refusal)});
}

std::optional<UplinkModes> find_uplink_modes(const Catalog& catalog, ModelId leaf, ModelId spine,
                                             Protocol protocol, std::optional<int> gbps) {
  std::vector<UplinkModes> options;
  for (const Side& lower : sides_facing(catalog, leaf, Use::up)) {
    for (const Side& upper : sides_facing(catalog, spine, Use::any)) {
      if (lower.mode.gbps == gbps.value_or(lower.mode.gbps)) options.push_back({lower, upper});
    }
  }
  return best_trunk(catalog, options, protocol);
}

std::optional<Side> peer_side(const Catalog& catalog, const FabricSpec& fabric) {
  std::vector<UplinkModes> options;
  for (const Side& side : sides_facing(catalog, fabric.leaf, Use::up)) {
    if (side.mode.gbps == fabric.uplink_gbps.value_or(side.mode.gbps))
      options.push_back({side, side});
  }
  const std::optional<UplinkModes> best = best_trunk(catalog, options, fabric.protocol);
  return best ? std::optional(best->lower) : std::nullopt;
}

std::vector<UplinkModes> shuffled_uplinks(const Catalog& catalog, const FabricSpec& fabric) {
  std::vector<UplinkModes> found;
  for (Side lower : sides_facing(catalog, fabric.leaf, Use::up)) {
    for (Side upper : sides_facing(catalog, fabric.spine, Use::any)) {
      if (lower.mode.gbps != upper.mode.gbps ||
          lower.mode.gbps != fabric.uplink_gbps.value_or(lower.mode.gbps) ||
          !lower.mode.protocols.has(fabric.protocol) || !upper.mode.protocols.has(fabric.protocol))
        continue;
      const int shared =
          links_through_a_shuffle(catalog, socket_of(lower), socket_of(upper), fabric);
      lower.mode.per_connector = upper.mode.per_connector = shared;
      if (shared > 0) found.push_back({lower, upper});
    }
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const UplinkModes& t) { return t.lower.mode.gbps; });
  return found;
}

UplinkModes uplink_modes(const Catalog& catalog, ModelId leaf, const FabricSpec& fabric,
                         std::optional<int> gbps) {
  if (const auto trunk = find_uplink_modes(catalog, leaf, fabric.spine, fabric.protocol, gbps))
    return *trunk;
  refuse(Code::no_medium,
         Message("nothing in the catalog links the uplinks of {leaf} to {spine}{}",
                 catalog.id_of(leaf), catalog.id_of(fabric.spine),
                 gbps ? Message(" at {gbps}G", *gbps) : ""),
         gbps ? "Choose a speed that both switches have, or remove the pin."
              : "Choose a spine with the leaf's kind of cage, or add the module or cable in a "
                "catalog file.",
         fabric.key(gbps ? "uplink_gbps" : "spine_switch"));
}

std::optional<Side> core_side(const Catalog& catalog, const Side& spine_down, Protocol protocol) {
  std::vector<UplinkModes> options;
  for (const Mode& mode : catalog.cage_types[spine_down.bank.type].modes) {
    options.push_back({{spine_down.bank, mode}, {spine_down.bank, mode}});
  }
  const std::optional<UplinkModes> trunk = best_trunk(catalog, options, protocol);
  return trunk ? std::optional(trunk->upper) : std::nullopt;
}

}  // namespace railwright
