// Puts new nodes on a compute fabric with their rails aligned.
//
// A leaf set is the leaves that one node uses: one for each rail of each plane. Nodes fill the sets
// that have ports, within the fabric's ratio. Each further set is a copy of an installed one.

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "design/extension/worksite.hpp"
#include "model/names.hpp"

namespace railwright {
namespace {

/// By plane, and then by rail.
using RailLeaves = std::vector<std::vector<DeviceId>>;

class RailJoiner {
 public:
  RailJoiner(Worksite& site, const std::vector<DeviceId>& nodes)
      : site_(site),
        design_(site.design),
        nodes_(nodes),
        group_(design_.devices[nodes.front()].group),
        own_(design_.groups[group_]),
        first_network_(
            static_cast<std::size_t>(design_.network_of(own_) - &design_.networks.front())),
        ceiling_(site.ceiling_of(first_network_, Fabric::compute)) {}

  void run() {
    const std::vector<RailLeaves> sets = installed_sets();
    if (sets.empty()) throw NetworkFull(first_network_, true);
    const bool spared = site_.tactics.spared.contains(first_network_);
    for (const RailLeaves& set : sets) {
      const int hall = design_.hall_index(set.front().front());
      while (!spared && (hall == site_.hall || hall == no_index) && next_ < nodes_.size() &&
             (has_room(set) || (widen(set) && has_room(set))))
        join(set);
    }
    // The set with the most uplinks has lost none.
    const RailLeaves& pattern = *std::ranges::max_element(sets, {}, [&](const RailLeaves& set) {
      Count least = std::numeric_limits<Count>::max();
      for (const DeviceId leaf : set | std::views::join)
        least = std::min(least, site_.ports.load(leaf).up_gbps);
      return least;
    });
    while (next_ < nodes_.size()) add_set(pattern);
    if (!copies_.empty()) mirror_uplinks(site_, copies_);
  }

 private:
  [[nodiscard]] bool is_ours(DeviceId leaf) const {
    const Device& device = design_.devices[leaf];
    return device.tier == 1 && device.fabric == Fabric::compute &&
           !design_.model_of(leaf).unknown &&
           design_.networks[device.network].group == design_.networks[first_network_].group;
  }

  /// Those of the installed nodes, and of the units that have none yet.
  [[nodiscard]] std::vector<RailLeaves> installed_sets() const {
    const RailLeaves empty(static_cast<std::size_t>(own_.planes),
                           std::vector<DeviceId>(own_.rails.size()));
    std::map<DeviceId, RailLeaves> of_nodes;
    std::map<UnitId, RailLeaves> of_units;
    std::map<DeviceId, int> leaf_rails;
    for (const Link& link : design_.links) {
      if (link.kind == LinkKind::uplink && is_ours(link.a.device))
        leaf_rails[link.a.device] = link.rail;
    }
    for (const Link& link : design_.links) {
      if (link.fabric != Fabric::compute || link.rail < 0 || link.rail >= std::ssize(own_.rails) ||
          link.plane >= own_.planes)
        continue;
      if (link.kind == LinkKind::access && design_.devices[link.a.device].role == Role::node &&
          is_ours(link.z.device)) {
        // A node that is off its rail is no pattern.
        const auto served = leaf_rails.find(link.z.device);
        if (served == leaf_rails.end() || served->second == no_index || served->second == link.rail)
          of_nodes.try_emplace(link.a.device, empty).first->second[link.plane][link.rail] =
              link.z.device;
      } else if (const UnitId unit = design_.devices[link.a.device].unit;
                 unit && is_ours(link.a.device) && site_.ports.load(link.a.device).down_gbps == 0) {
        of_units.try_emplace(unit, empty).first->second[link.plane][link.rail] = link.a.device;
      }
    }
    std::map<RailLeaves, Count> uses;
    for (const RailLeaves& set : of_nodes | std::views::values) ++uses[set];
    for (const RailLeaves& set : of_units | std::views::values) uses[set];
    std::vector<RailLeaves> sets;
    std::ranges::copy(uses | std::views::keys, std::back_inserter(sets));
    std::ranges::stable_sort(sets, std::greater(),
                             [&](const RailLeaves& set) { return uses.at(set); });
    // A leaf is in the set that most of its nodes use.
    std::set<DeviceId> claimed;
    std::erase_if(sets, [&](const RailLeaves& set) {
      const auto leaves = set | std::views::join;
      if (std::ranges::any_of(leaves,
                              [&](DeviceId leaf) { return !leaf || claimed.contains(leaf); }))
        return true;
      claimed.insert(leaves.begin(), leaves.end());
      return false;
    });
    return sets;
  }

  [[nodiscard]] LinkEnd port_of(DeviceId node, std::size_t plane, std::size_t rail) const {
    const HostPort port = own_.rails[rail];
    const int adapters = design_.catalog.models[own_.platform].cages[port.cage].adapters;
    return {node, static_cast<std::uint16_t>(port.cage),
            static_cast<std::uint8_t>((port.adapter * own_.planes) + static_cast<int>(plane)),
            static_cast<std::uint8_t>(adapters * own_.planes)};
  }

  const Side& side_of(DeviceId leaf) {
    const ModelId model = design_.devices[leaf].model;
    if (!sides_.contains(model)) {
      const LinkEnd port = port_of(nodes_.front(), 0, 0);
      const std::optional<Side> side = find_host_side(
          design_.catalog, design_.cage_of(port), port.split, model,
          {.protocol = design_.networks[first_network_].protocol, .gbps = usual_gbps()});
      if (!side) throw NetworkFull(first_network_, true);
      sides_[model] = *side;
    }
    return sides_.at(model);
  }

  /// That of the group's installed nodes, or else what the spec of the new ones allows.
  [[nodiscard]] std::optional<int> usual_gbps() const {
    std::optional<int> most;
    for (const Link& link : design_.links) {
      if (link.rail != no_index && link.kind == LinkKind::access &&
          design_.devices[link.a.device].group == group_)
        most = std::max<int>(most.value_or(0), link.gbps);
    }
    return most ? most : site_.spec.groups.front().gbps;
  }

  /// The uplinks that a copy of this leaf will have.
  [[nodiscard]] Count planned_gbps(DeviceId leaf) const {
    const auto copy = std::ranges::find(copies_, leaf, &std::pair<DeviceId, DeviceId>::first);
    return site_.ports.load(copy != copies_.end() ? copy->second : leaf).up_gbps;
  }

  bool has_room(const RailLeaves& set) {
    std::map<DeviceId, int> wanted;
    for (const DeviceId leaf : set | std::views::join) ++wanted[leaf];
    const LinkEnd port = port_of(nodes_.front(), 0, 0);
    return std::ranges::all_of(wanted, [&](const auto& entry) {
      const auto& [leaf, links] = entry;
      const Side& side = side_of(leaf);
      const SwitchLoad& load = site_.ports.load(leaf);
      const Count down = load.down_gbps + (Count{links} * side.mode.gbps);
      Count out = load.way_out_gbps();
      Count kept = 0;
      if (site_.is_new(leaf)) {
        // Over switches that have no spines yet, a copy keeps the ports that the ratio calls for.
        out = planned_gbps(leaf) > 0 ? planned_gbps(leaf)
                                     : ceil_of(static_cast<double>(down) / ceiling_);
        kept = round_up(ceil_div(out, side.mode.gbps), side.mode.ports);
      }
      const bool any_ratio =
          out == 0 || (site_.tactics.when_full == WhenFull::ratio && !site_.is_new(leaf));
      return site_.ports.count(leaf, side, kind_of_cage(design_.cage_of(port).type, port.split)) >=
                 links + kept &&
             (any_ratio ||
              static_cast<double>(down) <= (ceiling_ * static_cast<double>(out)) + 1e-6);
    });
  }

  /// Gives the leaves the uplinks that one more node needs, equally many to each of their spines.
  /// False, with nothing changed, if any lacks the ports, or a spine has a tier above it to keep
  /// to.
  bool widen(const RailLeaves& set) {
    struct Uplinks {
      DeviceId leaf;
      DeviceId spine;
      UplinkModes modes;
      int links = 0;
      int rail = no_index;
    };
    std::map<DeviceId, int> wanted;
    for (const DeviceId leaf : set | std::views::join) ++wanted[leaf];
    std::vector<Uplinks> planned;
    std::map<DeviceId, int> on_spine;
    for (const auto& [leaf, links] : wanted) {
      const SwitchLoad& load = site_.ports.load(leaf);
      std::optional<UplinkModes> modes;
      for (const LinkId id : load.uplinks) modes = modes ? modes : site_.modes_of(leaf, id);
      if (!modes) return false;
      const std::map<DeviceId, int> spines = site_.parents_of(leaf);
      const Count needed =
          ceil_of(static_cast<double>(load.down_gbps + (Count{links} * side_of(leaf).mode.gbps)) /
                  ceiling_);
      const auto each = static_cast<int>(ceil_div(std::max<Count>(needed - load.up_gbps, 0),
                                                  modes->lower.mode.gbps * std::ssize(spines)));
      const Count taken = round_up(each * std::ssize(spines), modes->lower.mode.ports);
      for (const DeviceId spine : spines | std::views::keys) {
        const Device& upper = design_.devices[spine];
        if (upper.model != design_.devices[spines.begin()->first].model ||
            site_.ports.load(spine).up_gbps > 0)
          return false;
        const auto [own, far] = site_.room_between(leaf, spine, *modes);
        on_spine[spine] += each;
        if (own < taken + links || far < on_spine[spine]) return false;
        planned.push_back({leaf, spine, *modes, each, design_.links[load.uplinks.front()].rail});
      }
    }
    for (const Uplinks& more : planned)
      site_.link_up(more.leaf, more.spine, more.modes, more.links, more.rail);
    return true;
  }

  void join(const RailLeaves& set) {
    const DeviceId node = nodes_[next_++];
    const UnitId unit = design_.devices[set.front().front()].unit;
    const auto is_in_it = [&](DeviceId leaf) { return design_.devices[leaf].unit == unit; };
    if (unit && design_.units[unit].group == group_ &&
        std::ranges::all_of(set | std::views::join, is_in_it))
      design_.devices[node].unit = unit;
    for (std::size_t rail = 0; rail < own_.rails.size(); ++rail) {
      for (std::size_t plane = 0; plane < set.size(); ++plane) {
        const DeviceId leaf = set[plane][rail];
        site_.link_host({.a = port_of(node, plane, rail), .rail = static_cast<std::int16_t>(rail)},
                        leaf, side_of(leaf));
      }
    }
  }

  void add_set(const RailLeaves& pattern) {
    const int number = next_number(design_.units);
    const UnitId unit = design_.units.add({number, group_});
    constexpr std::size_t half_a_unit = 16;
    Wish wish{
        design_.devices[nodes_[std::min(next_ + half_a_unit, (next_ + nodes_.size()) / 2)]].rack};
    RailLeaves set = pattern;
    for (std::size_t plane = 0; plane < set.size(); ++plane) {
      std::map<DeviceId, DeviceId> copied;
      for (std::size_t rail = 0; rail < set[plane].size(); ++rail) {
        const DeviceId old = pattern[plane][rail];
        DeviceId& leaf = copied[old];
        if (!leaf) {
          const Device like = design_.devices[old];
          const std::string& network = design_.networks[like.network].name;
          const bool of_one_rail = std::ranges::count(pattern[plane], old) == 1 &&
                                   design_.networks[like.network].rail == no_index;
          const std::string stem = fmt::format(
              "cmp{}-u{:02}{}-leaf", network.substr(std::min(network.find('-'), network.size())),
              number + 1, of_one_rail ? fmt::format("-r{}", rail) : "");
          leaf = site_.add_switch(site_.names.numbered(slug_of(stem), 1), like.model, like, wish);
          design_.devices[leaf].unit = unit;
          copies_.emplace_back(leaf, old);
        }
        set[plane][rail] = leaf;
      }
      for (const DeviceId leaf : set[plane]) wish.rather_not.insert(design_.devices[leaf].rack);
    }
    if (!has_room(set)) throw NetworkFull(first_network_, true);
    while (next_ < nodes_.size() && has_room(set)) join(set);
  }

  Worksite& site_;
  Design& design_;
  const std::vector<DeviceId>& nodes_;
  GroupId group_;
  NodeGroup own_;
  NetworkId first_network_;
  double ceiling_;
  std::size_t next_ = 0;  ///< Into `nodes_`.
  std::map<ModelId, Side> sides_;
  std::vector<std::pair<DeviceId, DeviceId>>
      copies_;  ///< Each new leaf, and the one that it copies.
};

}  // namespace

void join_compute(Worksite& site, const std::vector<DeviceId>& nodes) {
  RailJoiner(site, nodes).run();
}

}  // namespace railwright
