// Links the storage, in-band and management ports of new devices: to the nearest leaves that have
// room, and the rest to new leaves.

#include <algorithm>

#include "design/cabling/routes.hpp"
#include "design/extension/worksite.hpp"
#include "design/sizing/cabled_ports.hpp"
#include "model/catalog/fit.hpp"
#include "support/tally.hpp"

namespace railwright {
namespace {

/// A switch that has no spines keeps these for the day that it needs them.
constexpr int kept_cages = 2;

/// The longest cable or fibre that could join two such cages.
Millimetres reach_between(const Catalog& catalog, const Socket& a, const Socket& z,
                          Protocol protocol) {
  Millimetres reach = 0;
  for (const CableType& cable : catalog.cables) {
    const bool joins =
        (head_fits(catalog, cable, a, protocol) && tail_fits(catalog, cable, z, protocol)) ||
        (head_fits(catalog, cable, z, protocol) && tail_fits(catalog, cable, a, protocol));
    if (joins) reach = std::max(reach, catalog.parts[cable.lengths.back()].length);
  }
  // Any modules reach as far as multimode does.
  constexpr Millimetres multimode = 45 * metre;
  return reach < multimode && can_link(catalog, a, z, protocol, true) &&
                 catalog.cage_types[a.type].forms.front() != "rj45"
             ? multimode
             : reach;
}

/// Host ports of one kind of cage, for one network.
class PortBatch {
 public:
  /// `leaf_fabric` is that of the leaves that may take them.
  PortBatch(Worksite& site, NetworkId network, Fabric leaf_fabric, std::vector<Link> links)
      : site_(site),
        design_(site.design),
        network_(network),
        fabric_(leaf_fabric),
        links_(std::move(links)),
        cage_(design_.cage_of(links_.front().a)),
        kind_(kind_of_cage(cage_.type, 1)),
        ceiling_(site.ceiling_of(network, leaf_fabric)) {
    for (const Link& link : design_.links) {
      if (link.kind == LinkKind::access && link.network == network &&
          link.fabric == links_.front().fabric)
        gbps_ = std::max<int>(gbps_.value_or(0), link.gbps);
    }
  }

  void join() {
    std::vector<DeviceId> leaves = site_.switches_in(network_, 1);
    std::erase_if(leaves, [&](DeviceId id) { return design_.devices[id].fabric != fabric_; });
    const bool has_several = leaves.size() > 1;
    std::vector<DeviceId> open = leaves;
    std::erase_if(open, [&](DeviceId id) {
      const int hall = design_.hall_index(id);
      return (hall != site_.hall && hall != no_index) || !side_on(design_.devices[id].model) ||
             (site_.tactics.spared.contains(network_) && !site_.is_new(id) &&
              fabric_ != Fabric::oob);
    });
    std::vector<Link> left;
    for (const Link& link : links_) {
      if (!join_one_of(link, open, has_several)) left.push_back(link);
    }
    if (left.empty()) return;
    if (std::ranges::any_of(leaves, [&](DeviceId id) { return may_widen_pair(id); }))
      throw PairOutgrown(network_);
    if (!has_several && !leaves.empty() && !site_.tactics.spared.contains(network_) &&
        fabric_ != Fabric::oob)
      throw NetworkFull(network_, false);
    add_leaves(left, leaves);
  }

 private:
  /// No faster than the network's other hosts, unless there is no such way.
  const std::optional<Side>& side_on(ModelId leaf) {
    const auto [side, fresh] = sides_.try_emplace(leaf);
    for (const std::optional<int> gbps : {gbps_, std::optional<int>()}) {
      if (fresh && !side->second)
        side->second =
            find_host_side(design_.catalog, cage_, 1, leaf, {.protocol = protocol(), .gbps = gbps});
    }
    return side->second;
  }

  [[nodiscard]] Protocol protocol() const { return design_.networks[network_].protocol; }

  [[nodiscard]] bool may_widen_pair(DeviceId leaf) const {
    const SwitchLoad& load = site_.ports.load(leaf);
    return load.up_gbps == 0 && load.peer_gbps > 0 && fabric_ != Fabric::oob &&
           !site_.tactics.outgrown.contains(network_);
  }

  /// Adds a cage of links between a leaf and its peer. False if that would leave either too few
  /// ports for as many uplinks, once it needs spines.
  bool widen_pair(DeviceId leaf) {
    const auto found = std::ranges::find_if(design_.links, [&](const Link& link) {
      return design_.joins_a_pair(link) && (link.a.device == leaf || link.z.device == leaf);
    });
    const DeviceId one = found->a.device;
    const DeviceId other = found->z.device;
    const std::optional<UplinkModes> modes =
        site_.modes_of(one, LinkId(static_cast<std::size_t>(found - design_.links.begin())));
    if (!modes) return false;
    const int links = modes->lower.mode.ports;
    const auto [own, far] = site_.room_between(one, other, *modes);
    const Count uplinks =
        ceil_div(site_.ports.load(leaf).peer_gbps, modes->lower.mode.gbps) + links;
    if (std::min(own, far) < uplinks + (Count{kept_cages + 1} * links)) return false;
    site_.link_up(one, other, *modes, links, no_index);
    return true;
  }

  /// Whether the leaf's uplinks or peer links carry one more host, or can be made to.
  bool carries_one_more(DeviceId leaf, const Side& side) {
    const SwitchLoad& load = site_.ports.load(leaf);
    const int free = site_.ports.count(leaf, side, kind_);
    const int kept = load.up_gbps == 0 && fabric_ != Fabric::oob ? kept_cages * side.mode.ports : 0;
    if (free <= kept) return false;
    const auto down = static_cast<double>(load.down_gbps + side.mode.gbps);
    if (load.way_out_gbps() == 0 ||
        down <= (ceiling_ * static_cast<double>(load.way_out_gbps())) + 1e-6)
      return true;
    if (may_widen_pair(leaf)) return widen_pair(leaf) && carries_one_more(leaf, side);
    const std::map<DeviceId, int> parents = site_.parents_of(leaf);
    const std::optional<UplinkModes> modes =
        parents.empty() ? std::nullopt : site_.modes_of(leaf, load.uplinks.front());
    const auto has_ports = [&](const auto& parent) {
      const auto [own, far] = site_.room_between(leaf, parent.first, *modes);
      return design_.devices[parent.first].model == design_.devices[parents.begin()->first].model &&
             far > 0 && own > std::ssize(parents) + modes->lower.mode.ports;
    };
    if (!modes || fabric_ == Fabric::compute || !std::ranges::all_of(parents, has_ports))
      return false;
    for (const auto& [parent, links] : parents) site_.link_up(leaf, parent, *modes, 1, no_index);
    return site_.ports.count(leaf, side, kind_) > 0;
  }

  bool join_one_of(const Link& link, std::vector<DeviceId>& open, bool has_several) {
    const DeviceId host = link.a.device;
    const DeviceId before = fabric_ == Fabric::oob ? DeviceId() : last_leaf_[host];
    std::vector<DeviceId> choices = open;
    std::ranges::stable_sort(choices, {}, [&](DeviceId leaf) {
      const bool is_built_in = design_.devices[leaf].included_in &&
                               design_.devices[leaf].rack != design_.devices[host].rack;
      return std::tuple(before && design_.devices[leaf].rack == design_.devices[before].rack,
                        is_built_in, site_.distance(host, leaf));
    });
    for (const DeviceId leaf : choices) {
      const Side side = side_on(design_.devices[leaf].model).value_or(Side());
      if (leaf == host || (leaf == before && has_several) || !reaches(host, leaf, side)) continue;
      if (!carries_one_more(leaf, side)) {
        std::erase(open, leaf);
        continue;
      }
      site_.link_host(link, last_leaf_[host] = leaf, side);
      return true;
    }
    return false;
  }

  bool reaches(DeviceId host, DeviceId leaf, const Side& side) {
    if (!design_.devices[leaf].rack) return true;
    const auto [reach, fresh] = reaches_.try_emplace(design_.devices[leaf].model);
    if (fresh)
      reach->second = reach_between(design_.catalog, {cage_.type, 1, side.mode.gbps},
                                    {side.bank.type, side.mode.ports, side.mode.gbps}, protocol());
    return route(design_, host, leaf) <= reach->second;
  }

  /// The commonest of the installed leaves that takes such a port, or else the usual one.
  Device pattern_among(const std::vector<DeviceId>& leaves) {
    Tally<ModelId> models;
    for (const DeviceId id : leaves) {
      if (side_on(design_.devices[id].model)) models.add(design_.devices[id].model);
    }
    if (models.total() > 0)
      return design_.devices[*std::ranges::find(
          leaves, models.usual(), [&](DeviceId id) { return design_.devices[id].model; })];
    std::vector<ModelId> others{site_.spec.fabric(fabric_).leaf};
    std::ranges::copy(design_.catalog.models.ids(), std::back_inserter(others));
    for (const ModelId model : others) {
      if (model && design_.catalog.models[model].category == Category::network_switch &&
          side_on(model))
        return {
            .model = model, .role = Role::leaf, .fabric = fabric_, .tier = 1, .network = network_};
    }
    refuse(Code::no_medium,
           Message("no switch of the catalog takes {cage} of {device} on the {network} network, "
                   "which is {protocol}",
                   cage_.name, design_.devices[links_.front().a.device].name,
                   design_.networks[network_].name, title_of(protocol())),
           "Choose another adapter with --set, or add the switch or medium in a catalog file.");
  }

  /// The hosts that a leaf takes, beside the uplinks that they need.
  [[nodiscard]] Count capacity_of(ModelId leaf, const Side& side) const {
    if (side.bank.use == Use::down) return side.ports();
    Count hosts = side.ports();
    const std::optional<UplinkModes> up =
        find_uplink_modes(design_.catalog, leaf, leaf, protocol(), {});
    // Some cages are spare, since uplinks come in equal numbers to each spine.
    constexpr int spare_cages = 2;
    while (up && hosts > 1 &&
           side.cages_for(hosts) + spare_cages +
                   up->lower.cages_for(
                       ceil_of(quotient(hosts * side.mode.gbps, up->lower.mode.gbps) / ceiling_)) >
               side.bank.cages)
      --hosts;
    return hosts;
  }

  void add_leaves(const std::vector<Link>& links, const std::vector<DeviceId>& installed) {
    const Device pattern = pattern_among(installed);
    const Side side = side_on(pattern.model).value_or(Side());
    const bool is_management = fabric_ == Fabric::oob;
    // A host's ports go to the two leaves of a pair in turn. A management leaf leaves room for
    // those of the PDUs and leaves that it brings.
    const auto is_same_host = [](const Link& a, const Link& b) { return a.a.device == b.a.device; };
    const Count width =
        !is_management && std::ranges::adjacent_find(links, is_same_host) != links.end() ? 2 : 1;
    const Count capacity = capacity_of(pattern.model, side) - (is_management ? 4 : 2);
    const Count sets = ceil_div(std::ssize(links), std::max<Count>(capacity, 1) * width);
    std::vector<DeviceId> added;
    for (Count set = 0, next = 0; set < sets; ++set) {
      Count end = (set + 1) * std::ssize(links) / sets;
      end +=
          width > 1 && end < std::ssize(links) && is_same_host(links[end - 1], links[end]) ? 1 : 0;
      if (end <= next) continue;
      const DeviceId middle = links[(next + end) / 2].a.device;
      Wish wish{design_.devices[middle].rack};
      if (!is_management && last_leaf_[middle])
        wish.rather_not = {design_.devices[last_leaf_[middle]].rack};
      for (Count i = 0; i < width; ++i) {
        added.push_back(site_.add_switch(site_.switch_name(pattern), pattern.model, pattern, wish));
        wish.rather_not = {design_.devices[added.back()].rack};
      }
      for (; next < end; ++next)
        site_.link_host(links[next], added[added.size() - 1 - (next % width)], side);
    }
    Count down = 0;
    for (const DeviceId leaf : added) down = std::max(down, site_.ports.load(leaf).down_gbps);
    if (!is_management) join_upward(site_, added, ceil_of(static_cast<double>(down) / ceiling_));
  }

  Worksite& site_;
  Design& design_;
  NetworkId network_;
  Fabric fabric_;
  std::vector<Link> links_;
  Cage cage_;
  int kind_;
  double ceiling_;
  std::optional<int> gbps_;
  std::map<ModelId, std::optional<Side>> sides_;
  std::map<ModelId, Millimetres> reaches_;
  std::map<DeviceId, DeviceId> last_leaf_;  ///< By host.
};

NetworkId first_network_for(const Design& design, Fabric fabric) {
  const Network* network = design.network_of(fabric);
  return network != nullptr
             ? NetworkId(static_cast<std::size_t>(network - &design.networks.front()))
             : NetworkId();
}

void join_batches(Worksite& site, Fabric fabric, const std::vector<Link>& links) {
  std::map<CageTypeId, std::vector<Link>> batches;
  for (const Link& link : links) batches[site.design.cage_of(link.a).type].push_back(link);
  for (auto& [type, batch] : batches)
    PortBatch(site, first_network_for(site.design, fabric), fabric, std::move(batch)).join();
}

/// New leaves, and the racks that they open, bring management ports of their own.
void join_management(Worksite& site) {
  const Design& design = site.design;
  std::size_t next = site.first_new;
  while (design.network_of(Fabric::oob) != nullptr && next < design.devices.size()) {
    std::vector<Link> links;
    std::map<ModelId, std::vector<DeviceId>> leaves;
    for (; next < design.devices.size(); ++next) {
      const DeviceId id(next);
      for (const HostPort port : host_ports(design.model_of(id), Use::oob))
        links.push_back({.a = {id, static_cast<std::uint16_t>(port.cage)}, .fabric = Fabric::oob});
      if (design.devices[id].fabric == Fabric::oob && design.devices[id].tier == 1)
        leaves[design.devices[id].model].push_back(id);
    }
    std::ranges::stable_sort(links, {},
                             [&](const Link& link) { return design.devices[link.a.device].rack; });
    for (auto& [model, own] : leaves) {
      std::erase_if(own, [&](DeviceId id) { return !site.ports.load(id).uplinks.empty(); });
      constexpr Count two_uplinks = 200;
      if (!own.empty()) join_upward(site, own, two_uplinks);
    }
    join_batches(site, Fabric::oob, links);
  }
}

}  // namespace

void join_services(Worksite& site) {
  const Design& design = site.design;
  const std::size_t hosts = design.devices.size();
  for (const Fabric carrier : {Fabric::compute, Fabric::storage, Fabric::inband}) {
    std::vector<Link> links;
    for (std::size_t index = site.first_new; index < hosts; ++index) {
      const DeviceId id(index);
      for (const CabledPort& port :
           cabled_ports(site.spec, design.model_of(id), design.devices[id].role, carrier))
        links.push_back(
            {.a = {id, static_cast<std::uint16_t>(port.port.cage)}, .fabric = port.purpose});
    }
    join_batches(site, carrier, links);
  }
  join_management(site);
}

}  // namespace railwright
