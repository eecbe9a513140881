// The model of a cluster. It stands alone: whether it was designed from a spec, read from a pack or
// built by hand, every output is a count of these tables or a walk over them.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/bill.hpp"
#include "model/catalog/price_list.hpp"
#include "model/cost_terms.hpp"
#include "model/document.hpp"
#include "model/observed.hpp"
#include "model/origin.hpp"
#include "model/rationale.hpp"
#include "model/requirements.hpp"
#include "model/route_map.hpp"
#include "model/subnet_manager.hpp"
#include "model/workload.hpp"

namespace railwright {

/// Its readers rely on what check_structure() proves. It may still break any design rule.
struct Design {
  PricedCatalog catalog;
  std::string name;  ///< May be empty.
  Document document;

  Table<NodeGroup> groups;
  Table<Network> networks;
  Table<Hall> halls;
  RouteMap routes;
  Table<ScalableUnit> units;
  Table<ScaleUpDomain> domains;
  Table<Device> devices;
  Table<Rack> racks;
  Table<Link> links;
  Table<Cable> cables;
  std::vector<Plug> legs;
  std::vector<Segment> segments;  ///< In the order of their links.
  std::vector<Cord> cords;        ///< Those of a device are next to one another.
  std::vector<Item> items;
  std::vector<SubnetManager> managers;
  std::vector<BomLine> bom;
  std::vector<Observed> observed;  ///< In the order of their places.

  Requirements requirements;
  Workload workload;
  CostTerms cost_terms;
  Rationale rationale;
  Origin origin;
  ImportRecord imported;
  std::vector<Diagnostic> diagnostics;  ///< The rationale's remarks, and what the rules find.

  [[nodiscard, gnu::always_inline]] const DeviceModel& model_of(DeviceId id) const {
    return catalog.models[devices[id].model];
  }
  [[nodiscard, gnu::always_inline]] const Cage& cage_of(const LinkEnd& end) const {
    return model_of(end.device).cages[end.cage];
  }
  [[nodiscard, gnu::always_inline]] const Cage& cage_of(const Plug& plug) const {
    return model_of(plug.device).cages[plug.cage];
  }
  [[nodiscard, gnu::always_inline]] const CableType& type_of(const Cable& cable) const {
    return catalog.cables[catalog.parts[cable.part].cable];
  }
  [[nodiscard]] std::span<const Plug> legs_of(const Cable& cable) const {
    return {legs.data() + cable.first_leg, cable.legs};
  }
  /// Empty for a link that is one cable.
  [[nodiscard]] std::span<const Segment> segments_of(LinkId link) const {
    const auto first = std::ranges::partition_point(
        segments, [&](const Segment& segment) { return segment.link.index() < link.index(); });
    auto last = first;
    while (last != segments.end() && last->link == link) ++last;
    return {first, last};
  }
  [[nodiscard]] const Hall& hall_of(RackId id) const {
    return halls[HallId(static_cast<std::size_t>(racks[id].tile.hall))];
  }
  /// The number of a device's hall, or no_index if it is in no known rack.
  [[nodiscard]] int hall_index(DeviceId id) const {
    return devices[id].rack ? racks[devices[id].rack].tile.hall : no_index;
  }
  /// Whether both ends are in known racks, in different buildings.
  [[nodiscard]] bool joins_buildings(const Link& link) const {
    const int a = hall_index(link.a.device);
    const int z = hall_index(link.z.device);
    return a != z && a != no_index && z != no_index &&
           halls[HallId(a)].building != halls[HallId(z)].building;
  }
  [[nodiscard]] const NodeGroup& group_of(DeviceId node) const {
    return groups[devices[node].group];
  }
  [[nodiscard]] const PlatformFacts& platform_of(const NodeGroup& group) const {
    return catalog.models[group.platform].platform;
  }
  /// The number of a device's scalable unit, or no_index.
  [[nodiscard]] int unit_of(DeviceId id) const {
    return devices[id].unit ? units[devices[id].unit].number : no_index;
  }

  /// The tier that switches this end's traffic: 0 on a host, and at a switch's management port.
  [[nodiscard, gnu::always_inline]] int tier_of(const Plug& plug) const {
    const int tier = devices[plug.device].tier;
    return tier > 0 && cage_of(plug).use != Use::oob ? tier : 0;
  }
  [[nodiscard]] bool forwards(const LinkEnd& end) const { return tier_of(plug_of(end)) > 0; }
  /// The optics at a link's end: its module's, or its cage's own. Null where a cable has its own
  /// ends.
  [[nodiscard, gnu::always_inline]] const Module* optics_at(const LinkEnd& end) const {
    return end.module ? &catalog.modules[catalog.parts[end.module].module]
                      : built_in_optics(catalog, catalog.type_of(cage_of(end)));
  }
  /// Null where no source showed this port.
  [[nodiscard]] const Observed* observed_port(const LinkEnd& end) const {
    const std::span rows = observed_at(observed, end.device, end.cage, end.port);
    return rows.empty() ? nullptr : rows.data();
  }
  /// Whether an import found it. It is then known to work, however it is wired.
  [[nodiscard]] bool was_found(const Link& link) const {
    return link.cable.is_unknown() && devices[link.a.device].found && devices[link.z.device].found;
  }
  /// Whether it is an out-of-band leaf's link to a network that has no tier above its leaves.
  [[nodiscard]] bool is_side_uplink(const Link& link) const {
    return link.kind == LinkKind::peer &&
           devices[link.a.device].fabric != devices[link.z.device].fabric;
  }
  /// Whether it is any other peer link.
  [[nodiscard]] bool joins_a_pair(const Link& link) const {
    return link.kind == LinkKind::peer && !is_side_uplink(link);
  }
  [[nodiscard]] Protocol protocol_of(const Link& link) const {
    return networks[link.network].protocol;
  }

  /// The first network that a purpose rides on; null if the cluster has none for it.
  [[nodiscard]] const Network* network_of(Fabric fabric) const;
  /// The first of the group's compute networks; null if it has none.
  [[nodiscard]] const Network* network_of(const NodeGroup& group) const;
  /// Whether any of the purpose's networks speaks this protocol.
  [[nodiscard]] bool speaks(Fabric fabric, Protocol protocol) const;
  /// The purposes that the cluster has a network for.
  [[nodiscard]] std::vector<Fabric> fabrics() const;
  /// That of the purpose's first network, and Ethernet if it has none.
  [[nodiscard]] Protocol protocol_of(Fabric fabric) const;
  /// The purpose whose network this one rides on: itself, unless it shares another's.
  [[nodiscard]] Fabric carrier_of(Fabric fabric) const;

  // Of the compute fabric. Planes and rails are the most that any group has.
  [[nodiscard]] Layout layout() const;
  [[nodiscard]] int planes() const;
  [[nodiscard]] int rails() const;

  /// Whether any group is planned to have more nodes than are ordered.
  [[nodiscard]] bool grows() const;
};

/// Design::segments_of for links that are asked for in their order, without a search.
class SegmentCursor {
 public:
  explicit SegmentCursor(const Design& design) : rest_(design.segments) {}

  std::span<const Segment> of(LinkId link) {
    while (!rest_.empty() && rest_.front().link < link) rest_ = rest_.subspan(1);
    std::size_t count = 0;
    while (count < rest_.size() && rest_[count].link == link) ++count;
    return rest_.first(count);
  }

 private:
  std::span<const Segment> rest_;
};

/// Turns a link so that its lower end is A, and sets its kind and its network from its ends. A link
/// that reaches no switch takes the first network for its purpose, if there is one.
void classify(const Design& design, Link& link);

}  // namespace railwright
