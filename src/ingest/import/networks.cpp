// Finds the networks of a survey, and what each is for.
//
// Switches that are joined are an island. Islands that give the same hosts the same number of ports
// at one speed are a family: the planes of a fabric or, with one port each, its rails. Where no cut
// sheet names the purposes, an island of management ports is out-of-band, the family with the most
// bandwidth to hosts is the compute fabric, and the others are storage or in-band.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "ingest/captures/port_keys.hpp"
#include "ingest/captures/tiers.hpp"
#include "ingest/import/import.hpp"
#include "model/names.hpp"
#include "model/structure.hpp"
#include "support/disjoint_sets.hpp"
#include "support/scanner.hpp"
#include "support/tally.hpp"

namespace railwright {
namespace {

struct Island {
  std::vector<DeviceId> switches;
  std::map<DeviceId, int> hosts;  ///< With their data ports on it.
  Tally<Protocol> protocols;
  Tally<int> speeds;
  Tally<Fabric> stated;
  Tally<int> planes;
  std::string first_port;  ///< Of its first host.
  Count data_gbps = 0;
  Fabric fabric = Fabric::none;

  [[nodiscard]] Protocol protocol() const {
    return protocols.total() > 0 ? protocols.usual() : Protocol::ethernet;
  }
  [[nodiscard]] int ports_each() const {
    Tally<int> counts;
    for (const auto& [host, ports] : hosts) counts.add(ports);
    return counts.usual();
  }
  [[nodiscard]] bool shares_hosts_with(const Island& other) const {
    const Count shared = std::ranges::count_if(
        hosts, [&](const auto& host) { return other.hosts.contains(host.first); });
    return 2 * shared > std::ssize(hosts);
  }
};

struct Family {
  std::vector<Island*> islands;
  Count data_gbps = 0;
};

std::optional<Protocol> protocol_by_name(const std::string& port) {
  const std::string key = port_key(port);
  if (key.starts_with("swp") || key.starts_with("eth") || key.starts_with("et-") ||
      contains(key, "gig"))
    return Protocol::ethernet;
  if (panel_port_number(port) || whole_of(key) || contains(key, "/u")) return Protocol::infiniband;
  return std::nullopt;
}

class NetworkFinder {
 public:
  NetworkFinder(Design& design, Survey& survey, const ImportHints& hints)
      : design_(design), survey_(survey), hints_(hints), wires_(survey.topology.links) {}

  void run() {
    add_rows();
    mark_management_leaves();
    gather_islands();
    std::vector<Family> families = gather_families();
    name_purposes(families);
    for (Family& family : families) add_networks(family);
    for (const LinkId id : design_.links.ids()) settle(id);
  }

 private:
  /// Whether traffic is switched at this end.
  [[nodiscard]] bool forwards(const WireEnd& end) const {
    return survey_.is_switch(end.box) && !is_management_port(end.port, true);
  }
  [[nodiscard]] bool is_managed(const WireEnd& end) const {
    return is_management_port(end.port, survey_.is_switch(end.box));
  }

  void add_rows() {
    // For the tiers, a switch's management port stands for a host.
    Table<CapturedDevice> boxes = survey_.topology.devices;
    const CapturedDeviceId any_host = boxes.add({.kind = DeviceKind::host});
    std::vector<CapturedLink> graph;
    for (CapturedLink& wire : wires_) {
      if (forwards(wire.a) && !forwards(wire.z)) std::swap(wire.a, wire.z);
      graph.push_back(
          {{forwards(wire.a) ? wire.a.box : any_host}, {forwards(wire.z) ? wire.z.box : any_host}});
      const double unstated = is_managed(wire.a) ? 1 : hints_.gbps.value_or(assumed_gbps);
      const double gbps = wire.rate.gbps() > 0 ? wire.rate.gbps() : unstated;
      design_.links.add({.a = {DeviceId(wire.a.box.index())},
                         .z = {DeviceId(wire.z.box.index())},
                         .cable = CableId::unknown(),
                         .gbps = static_cast<std::uint16_t>(std::clamp(gbps, 1.0, 6400.0))});
    }
    const PerRow<CapturedDevice, int> tiers = find_tiers(boxes, graph);
    for (const CapturedDeviceId id : survey_.topology.devices.ids()) {
      Device device{.name = survey_.of(id).name,
                    .part = PartId::unknown(),
                    .rack = RackId::unknown(),
                    .role = Role::equipment,
                    .found = true};
      if (survey_.is_switch(id)) {
        device.tier = std::clamp(tiers[id], 1, max_tier);
        device.role =
            std::array{Role::leaf, Role::spine, Role::core}.at(std::min(device.tier, 3) - 1);
      }
      design_.devices.add(std::move(device));
    }
  }

  /// A leaf is out-of-band if a third of its ports go to management ports. A host's may have any
  /// name.
  void mark_management_leaves() {
    PerRow<Device, std::array<int, 2>> ports(design_.devices);
    for (std::size_t i = 0; i < wires_.size(); ++i) {
      if (forwards(wires_[i].a) || !forwards(wires_[i].z)) continue;
      const Fabric stated = survey_.links[i].fabric;
      const bool managed = stated == Fabric::none ? is_managed(wires_[i].a) : stated == Fabric::oob;
      ++ports[DeviceId(wires_[i].z.box.index())].at(managed ? 1 : 0);
    }
    for (const DeviceId id : design_.devices.ids()) {
      if (ports[id][1] > 0 && 2 * ports[id][1] >= ports[id][0])
        design_.devices[id].fabric = Fabric::oob;
    }
  }

  void gather_islands() {
    DisjointSets joined(design_.devices.size());
    for (const CapturedLink& wire : wires_) {
      if (forwards(wire.a) && forwards(wire.z))
        joined.unite(wire.a.box.index(), wire.z.box.index());
    }
    for (const DeviceId id : design_.devices.ids()) {
      if (is_switch(design_.devices[id].role))
        islands_[joined.find(id.index())].switches.push_back(id);
    }
    for (const LinkId id : design_.links.ids()) {
      const CapturedLink& wire = wires_[id.index()];
      if (!forwards(wire.z)) continue;
      const Link& link = design_.links[id];
      const LinkListing& listed = survey_.links[id.index()];
      Island& island = islands_.at(joined.find(wire.z.box.index()));
      std::optional<Protocol> protocol = listed.protocol ? listed.protocol : hints_.protocol;
      if (!protocol) protocol = protocol_by_name(wire.z.port);
      if (protocol) island.protocols.add(*protocol);
      if (forwards(wire.a) || design_.devices[link.z.device].fabric == Fabric::oob) continue;
      if (listed.fabric != Fabric::none) island.stated.add(listed.fabric);
      if (listed.plane != no_index) island.planes.add(listed.plane);
      ++island.hosts[link.a.device];
      if (island.hosts.begin()->first == link.a.device &&
          (island.hosts.begin()->second == 1 || natural_less(wire.a.port, island.first_port)))
        island.first_port = wire.a.port;
      island.speeds.add(link.gbps);
      island.data_gbps += link.gbps;
    }
  }

  /// The one with the most bandwidth comes first.
  std::vector<Family> gather_families() {
    std::vector<Family> families;
    std::map<std::tuple<Protocol, int, int, Fabric>, std::vector<std::size_t>> alike;
    for (auto& [root, island] : islands_) {
      std::vector<std::size_t>& candidates =
          alike[{island.protocol(), island.speeds.usual(), island.ports_each(),
                 island.stated.total() > 0 ? island.stated.usual() : Fabric::none}];
      auto found = std::ranges::find_if(candidates, [&, &own = island](std::size_t family) {
        return own.shares_hosts_with(*families[family].islands.front());
      });
      if (found == candidates.end()) {
        found = candidates.insert(found, families.size());
        families.emplace_back();
      }
      families[*found].islands.push_back(&island);
      families[*found].data_gbps += island.data_gbps;
    }
    for (Family& family : families) {
      std::ranges::stable_sort(family.islands, [](const Island* a, const Island* b) {
        return a->planes.usual() != b->planes.usual() ? a->planes.usual() < b->planes.usual()
                                                      : natural_less(a->first_port, b->first_port);
      });
    }
    std::ranges::stable_sort(families, std::greater(), &Family::data_gbps);
    return families;
  }

  [[nodiscard]] static Fabric carrier_among(const Tally<Fabric>& purposes) {
    constexpr std::array order{Fabric::compute, Fabric::inband, Fabric::storage, Fabric::oob};
    return *std::ranges::find_if(order,
                                 [&](Fabric fabric) { return purposes.counts().contains(fabric); });
  }

  void name_purposes(std::vector<Family>& families) {
    std::vector<const Island*> of_main;
    const Count ethernets = std::ranges::count_if(families, [](const Family& family) {
      return family.data_gbps > 0 && family.islands.front()->protocol() == Protocol::ethernet;
    });
    Count ethernets_named = 0;
    for (Family& family : families) {
      const Island& first = *family.islands.front();
      const bool is_ethernet = first.protocol() == Protocol::ethernet;
      ethernets_named += is_ethernet && family.data_gbps > 0 ? 1 : 0;
      const auto is_oob = [&](DeviceId id) { return design_.devices[id].fabric == Fabric::oob; };
      const auto shares = [&](const Island* other) { return first.shares_hosts_with(*other); };
      Fabric fabric = hints_.fabric;
      if (first.stated.total() > 0) {
        fabric = carrier_among(first.stated);
      } else if (first.hosts.empty() && std::ranges::any_of(first.switches, is_oob)) {
        fabric = Fabric::oob;
      } else if (std::ranges::any_of(of_main, shares)) {
        // The slowest Ethernet is the in-band network.
        fabric = is_ethernet && ethernets_named == ethernets ? Fabric::inband : Fabric::storage;
      }
      if (fabric == hints_.fabric) of_main.push_back(&first);
      for (Island* island : family.islands) island->fabric = fabric;
      if (first.stated.total() > 0 || first.hosts.empty()) continue;
      survey_.infer(Message("the {protocol} network of {device} is taken to be the {fabric} fabric",
                            title_of(first.protocol()),
                            design_.devices[first.switches.front()].name, title_of(fabric)),
                    "If that is wrong, import again with --fabric for the largest network, or with "
                    "a cut sheet that has a column 'fabric'.");
    }
  }

  NetworkId network_for(Fabric fabric, Protocol protocol) {
    for (const NetworkId id : design_.networks.ids()) {
      if (design_.networks[id].carrier() == fabric && design_.networks[id].protocol == protocol)
        return id;
    }
    const bool is_second = std::ranges::count(design_.networks, fabric, &Network::carrier) > 0;
    return design_.networks.add(
        {name_of(fabric) + (is_second ? "-" + name_of(protocol) : ""), protocol, {fabric}});
  }

  /// A further compute fabric is named here, and gets its group when the hosts are sorted.
  void add_networks(Family& family) {
    const Island& first = *family.islands.front();
    const auto count = static_cast<int>(family.islands.size());
    const bool of_rails = count > 1 && first.ports_each() == 1;
    const bool is_divided =
        first.fabric == Fabric::compute && count > 1 && (of_rails || count <= max_planes);
    const std::string owner = first.fabric == Fabric::compute && compute_fabrics_++ > 0
                                  ? fmt::format("fabric{}", compute_fabrics_)
                                  : "";
    NetworkId id;
    for (int i = 0; i < count; ++i) {
      if (first.fabric != Fabric::compute) {
        id = network_for(first.fabric, first.protocol());
      } else if (is_divided || i == 0) {
        id = design_.networks.add(
            {.name = fmt::format("compute{}{}", owner.empty() ? "" : "-" + owner,
                                 is_divided ? fmt::format("-{}{}", of_rails ? 'r' : 'p', i) : ""),
             .protocol = first.protocol(),
             .fabrics = {Fabric::compute},
             .plane = is_divided && !of_rails ? i : 0,
             .rail = is_divided && of_rails ? i : no_index,
             .layout = of_rails ? Layout::rail_only : Layout::rail_optimized,
             .group = owner});
      }
      for (const DeviceId member : family.islands[static_cast<std::size_t>(i)]->switches) {
        Device& device = design_.devices[member];
        device.network = id;
        if (device.fabric == Fabric::none) device.fabric = first.fabric;
      }
    }
  }

  void settle(LinkId id) {
    Link& link = design_.links[id];
    const CapturedLink& wire = wires_[id.index()];
    const LinkListing& listed = survey_.links[id.index()];
    const Device& a = design_.devices[link.a.device];
    const Device& z = design_.devices[link.z.device];
    if (!forwards(wire.z)) {
      link.fabric = listed.fabric != Fabric::none ? listed.fabric : hints_.fabric;
      if (is_managed(wire.a) || is_managed(wire.z)) link.fabric = Fabric::oob;
      if (design_.network_of(link.fabric) == nullptr)
        network_for(link.fabric, listed.protocol.value_or(Protocol::ethernet));
      return;
    }
    const bool between_switches = forwards(wire.a);
    link.fabric = listed.fabric != Fabric::none && !between_switches ? listed.fabric : z.fabric;
    if (is_managed(wire.a) || (between_switches && a.fabric == Fabric::oob))
      link.fabric = Fabric::oob;
    if (link.fabric == Fabric::oob && !between_switches && wire.rate.gbps() == 0) link.gbps = 1;
    link.network = z.network;
    Network& network = design_.networks[z.network];
    link.plane = static_cast<std::int8_t>(network.plane);
    if (!network.carries(link.fabric)) network.fabrics.push_back(link.fabric);
    if (between_switches && a.tier == z.tier) network.peer_links = true;
  }

  Design& design_;
  Survey& survey_;
  const ImportHints& hints_;
  std::vector<CapturedLink>& wires_;
  std::map<std::uint32_t, Island> islands_;
  int compute_fabrics_ = 0;
};

}  // namespace

void infer_networks(Design& design, Survey& survey, const ImportHints& hints) {
  NetworkFinder(design, survey, hints).run();
}

}  // namespace railwright
