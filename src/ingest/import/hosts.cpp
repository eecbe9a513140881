// Gives each kind of host a model, and each of its ports a cage and a rail.

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "ingest/captures/port_keys.hpp"
#include "ingest/import/host_kinds.hpp"
#include "ingest/import/unknown_hardware.hpp"
#include "model/names.hpp"
#include "support/tally.hpp"

namespace railwright {
namespace {

/// A kind's compute ports, by plane and then by rail.
using RailSlots = std::vector<std::vector<HostSlot>>;

/// How a kind's ports sit on a model.
struct HostFit {
  ModelId model;
  std::map<HostSlot, LinkEnd> ends;
  std::map<HostSlot, int> rail_of;
  std::vector<HostPort> rails;
  bool by_order = false;  ///< The names said nothing.
};

/// Whether the catalog knows an adapter port by this key.
bool is_called(const DeviceModel& model, HostPort port, const std::string& key) {
  const PortIdentity& identity = identity_of(model, port);
  const Cage& cage = model.cages[port.cage];
  return !key.empty() && (key == port_key(host_port_name(cage, port.adapter)) ||
                          key == port_key(identity.rdma) || key == port_key(identity.pci));
}

/// The place among `ports` of each slot: by name if all have one of theirs, otherwise in order.
/// Empty if the slots are too many.
std::optional<std::vector<std::size_t>> places_among(const DeviceModel& model,
                                                     const std::vector<HostPort>& ports,
                                                     const std::vector<HostSlot>& slots,
                                                     bool& by_order) {
  if (slots.size() > ports.size()) return std::nullopt;
  std::vector<std::size_t> places;
  for (const HostSlot& slot : slots) {
    const auto named = std::ranges::find_if(
        ports, [&](HostPort port) { return is_called(model, port, slot.key); });
    const auto place = static_cast<std::size_t>(named - ports.begin());
    if (named != ports.end() && std::ranges::count(places, place) == 0) places.push_back(place);
  }
  if (places.size() == slots.size()) return places;
  by_order = true;
  places.resize(slots.size());
  std::iota(places.begin(), places.end(), 0);
  return places;
}

std::vector<HostSlot> slots_on(const HostKind& kind, Fabric fabric, int plane = 0) {
  std::vector<HostSlot> slots;
  for (const HostSlot& slot : kind.slots | std::views::keys) {
    if (slot.fabric == fabric && (fabric != Fabric::compute || slot.plane == plane))
      slots.push_back(slot);
  }
  std::ranges::stable_sort(slots, [](const HostSlot& a, const HostSlot& b) {
    return a.rail != b.rail ? a.rail < b.rail : natural_less(a.key, b.key);
  });
  return slots;
}

class HostFinder {
 public:
  HostFinder(Design& design, Survey& survey, const ImportHints& hints)
      : design_(design),
        catalog_(design.catalog),
        survey_(survey),
        hints_(hints),
        sorted_(sort_hosts(design, survey)),
        leaf_rails_(design.devices, no_index) {}

  void run() {
    Count others = 0;
    for (const HostKind& kind : sorted_.kinds) {
      const RailSlots rails = rail_slots(kind);
      std::optional<HostFit> fit = kind.are_nodes ? fit_a_platform(kind, rails) : std::nullopt;
      if (!fit) fit = fit_unknown(kind, rails);
      adopt(kind, *fit, static_cast<int>(rails.size()));
      others += kind.are_nodes ? 0 : std::ssize(kind.hosts);
    }
    if (design_.groups.empty()) {
      design_.groups.add(
          {"nodes",
           add_unknown_hardware(catalog_, {Section::platforms, "", {{"port", Use::unused}}, {1}})});
    }
    if (others > 0)
      survey_.infer(Message("by their few ports or their names, {hosts} taken not to be GPU nodes",
                            as_count(others, "host is", "hosts are")),
                    "A table's column role can say gpu or storage of any.");
  }

 private:
  /// Ports that go to the leaves of an earlier kind are put in the order of those leaves' rails.
  [[nodiscard]] RailSlots rail_slots(const HostKind& kind) const {
    RailSlots planes;
    for (const HostSlot& slot : kind.slots | std::views::keys) {
      while (slot.fabric == Fabric::compute && std::ssize(planes) <= slot.plane)
        planes.push_back(slots_on(kind, Fabric::compute, static_cast<int>(planes.size())));
    }
    std::map<HostSlot, Tally<int>> rails;
    for (const CapturedDeviceId id : kind.hosts) {
      for (const auto& [slot, end] : sorted_.ends[id])
        rails[slot].add(leaf_rails_[design_.links[LinkId(end / 2)].z.device]);
    }
    for (std::vector<HostSlot>& slots : planes) {
      if (std::ranges::all_of(
              slots, [&](const HostSlot& slot) { return rails[slot].usual() != no_index; }))
        std::ranges::stable_sort(slots, {},
                                 [&](const HostSlot& slot) { return rails[slot].usual(); });
    }
    return planes;
  }

  [[nodiscard]] std::optional<HostFit> fit_on(ModelId id, const HostKind& kind,
                                              const RailSlots& planes) const {
    const DeviceModel& model = catalog_.models[id];
    HostFit fit{id};
    const std::vector<HostPort> ports = host_ports(model, Use::compute);
    const std::vector<HostSlot> widest =
        planes.empty() ? std::vector<HostSlot>() : std::ranges::max(planes, {}, std::ranges::size);
    const auto places = places_among(model, ports, widest, fit.by_order);
    if (!places) return std::nullopt;
    // Where each rail is a network, those keep their order. Otherwise the GPUs give it.
    std::vector<std::size_t> active = *places;
    if (!widest.empty() && widest.front().rail == no_index) std::ranges::sort(active);
    for (const std::size_t place : active) fit.rails.push_back(ports[place]);
    for (const std::vector<HostSlot>& slots : planes) {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        const HostPort port = ports[(*places)[i]];
        const auto split = static_cast<int>(model.cages[port.cage].adapters * planes.size());
        if (std::ranges::count(catalog_.type_of(model.cages[port.cage]).modes, split,
                               &Mode::ports) == 0)
          return std::nullopt;
        fit.ends[slots[i]] = {
            {},
            static_cast<std::uint16_t>(port.cage),
            static_cast<std::uint8_t>((port.adapter * planes.size()) + slots[i].plane),
            static_cast<std::uint8_t>(split)};
        fit.rail_of[slots[i]] =
            static_cast<int>(std::ranges::find(active, (*places)[i]) - active.begin());
      }
    }
    for (const Fabric fabric : {Fabric::storage, Fabric::inband, Fabric::oob}) {
      std::vector<HostPort> own = host_ports(model, use_on(fabric));
      const std::vector<HostSlot> slots = slots_on(kind, fabric);
      // On a converged network, storage ports serve as in-band ports.
      if (fabric == Fabric::inband && slots_on(kind, Fabric::storage).empty())
        std::ranges::copy(host_ports(model, Use::storage), std::back_inserter(own));
      bool by_order = false;
      const auto found = places_among(model, own, slots, by_order);
      if (!found) return std::nullopt;
      for (std::size_t i = 0; i < slots.size(); ++i)
        fit.ends[slots[i]] = {{}, static_cast<std::uint16_t>(own[(*found)[i]].cage)};
    }
    return runs_its_links(kind, fit) ? std::optional(fit) : std::nullopt;
  }

  [[nodiscard]] bool runs_its_links(const HostKind& kind, const HostFit& fit) const {
    return std::ranges::all_of(sorted_.ends[kind.hosts.front()], [&](const auto& port) {
      const Link& link = design_.links[LinkId(port.second / 2)];
      const LinkEnd& end = fit.ends.at(port.first);
      const CageType& type = catalog_.type_of(catalog_.models[fit.model].cages[end.cage]);
      const bool rated = survey_.topology.links[port.second / 2].rate.gbps() > 0;
      return (!link.network || type.protocols.has(design_.protocol_of(link))) &&
             std::ranges::any_of(type.modes, [&](const Mode& mode) {
               return std::cmp_equal(mode.ports, end.split) &&
                      (!rated || std::cmp_greater_equal(mode.gbps, link.gbps));
             });
    });
  }

  [[nodiscard]] Protocol protocol_of_kind(const HostKind& kind) const {
    for (const Network& network : design_.networks) {
      if (network.carries(Fabric::compute) && network.group == kind.fabric) return network.protocol;
    }
    return Protocol::ethernet;
  }

  std::optional<HostFit> fit_a_platform(const HostKind& kind, const RailSlots& planes) {
    const MessagePart hosts = as_count(std::ssize(kind.hosts), "host");
    const std::string& first = survey_.of(kind.hosts.front()).name;
    if (const EntryId stated = kind.model.empty()
                                   ? hints_.platform
                                   : entry_meant_by(catalog_, kind.model, Section::platforms)) {
      const std::optional<HostFit> fit =
          fit_on(hints_.fit_platform(catalog_, stated, protocol_of_kind(kind)), kind, planes);
      if (!fit) {
        survey_.findings.add(
            {Code::sources_disagree,
             Message("a {platform} does not have the ports of {hosts} such as {first}, "
                     "so they are imported as unknown hardware",
                     catalog_.entries[stated].id, hosts, first),
             "Give each host its own model in a table."});
      } else if (fit->by_order) {
        survey_.infer(
            Message("the adapters of {hosts} such as {first} are taken to be the compute ports "
                    "of a {platform}, in the order of their names",
                    hosts, first, catalog_.entries[stated].id),
            "Hold the port names in links.csv against a node before you cable by them.");
      }
      return fit;
    }
    // Only a whole set of names is telling.
    std::optional<HostFit> found;
    std::vector<std::string> names;
    for (const ModelId id : catalog_.models.ids()) {
      const DeviceModel& model = catalog_.models[id];
      if (model.category != Category::node || model.port_map.empty() ||
          !model.platform.slots.empty() || !kind.model.empty())
        continue;
      const std::optional<HostFit> fit = fit_on(id, kind, planes);
      if (!fit || fit->by_order || fit->rails.size() != host_ports(model, Use::compute).size())
        continue;
      if (!found) found = fit;
      names.push_back(catalog_.id_of(id));
    }
    if (found)
      survey_.infer(
          Message("by their adapters' names, {hosts} such as {first} are taken to be {platform}{}",
                  hosts, first, names.front(),
                  names.size() > 1 ? Message(". A {others} has the same",
                                             as_list({names.begin() + 1, names.end()}, "or"))
                                   : ""),
          "If that is wrong, import again with --platform, or with a table that has a column "
          "'model'.");
    return found;
  }

  HostFit fit_unknown(const HostKind& kind, const RailSlots& planes) {
    UnknownHardware hardware{kind.are_nodes ? Section::platforms : Section::devices, kind.model};
    HostFit fit;
    const auto split = static_cast<std::uint8_t>(kind.are_nodes ? planes.size() : 1);
    for (const std::vector<HostSlot>& slots : planes) {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        const std::size_t cage = kind.are_nodes ? i : hardware.cages.size();
        if (cage == hardware.cages.size()) {
          hardware.cages.push_back(
              {split > 1 ? fmt::format("NIC{}", cage + 1) : kind.slots.at(slots[i]), Use::compute,
               split});
          fit.rails.push_back({static_cast<int>(cage)});
        }
        fit.ends[slots[i]] = {{},
                              static_cast<std::uint16_t>(cage),
                              static_cast<std::uint8_t>(split > 1 ? slots[i].plane : 0),
                              split};
        fit.rail_of[slots[i]] = static_cast<int>(i);
      }
    }
    hardware.gpus = static_cast<int>(fit.rails.size());
    for (const Fabric fabric : {Fabric::storage, Fabric::inband, Fabric::oob}) {
      for (const HostSlot& slot : slots_on(kind, fabric)) {
        fit.ends[slot] = {{}, static_cast<std::uint16_t>(hardware.cages.size())};
        hardware.cages.push_back({kind.slots.at(slot), use_on(fabric)});
      }
    }
    for (const CapturedDeviceId id : kind.hosts) {
      hardware.height_u = std::max(hardware.height_u, survey_.of(id).height_u);
      for (const auto& [slot, end] : sorted_.ends[id])
        hardware.speeds.insert(design_.links[LinkId(end / 2)].gbps);
    }
    // A speed that no source gives may yet follow from the switch's cage.
    for (const CapturedDeviceId id : kind.hosts | std::views::take(1)) {
      for (const auto& [slot, end] : sorted_.ends[id]) add_far_speeds(end, hardware.speeds);
    }
    fit.model = add_unknown_hardware(catalog_, hardware);
    if (kind.are_nodes)
      survey_.infer(
          Message("GPU nodes of unknown hardware are assumed for {hosts} such as {first}: "
                  "{platform}, with {gpus} each",
                  as_count(std::ssize(kind.hosts), "host"), survey_.of(kind.hosts.front()).name,
                  catalog_.id_of(fit.model), as_count(std::max(hardware.gpus, 1), "GPU")),
          "To name their platform, import again with --platform, or with a table that has a column "
          "'model'.");
    return fit;
  }

  void add_far_speeds(std::uint32_t end, std::set<int>& speeds) const {
    const LinkEnd& far = design_.links[LinkId(end / 2)].z;
    if (survey_.topology.links[end / 2].rate.gbps() > 0 ||
        !is_switch(design_.devices[far.device].role))
      return;
    for (const Mode& mode : catalog_.type_of(design_.cage_of(far)).modes) speeds.insert(mode.gbps);
  }

  /// Kinds that turn out to be one platform on the same rails are one group.
  GroupId group_for(const HostKind& kind, const HostFit& fit, int planes) {
    const auto same_port = [](HostPort a, HostPort b) {
      return a.cage == b.cage && a.adapter == b.adapter;
    };
    for (const GroupId id : design_.groups.ids()) {
      const NodeGroup& group = design_.groups[id];
      if (group.platform == fit.model && fabrics_[id.index()] == kind.fabric &&
          group.planes == planes && std::ranges::equal(group.rails, fit.rails, same_port))
        return id;
    }
    const std::string stem =
        catalog_.models[fit.model].unknown ? "nodes" : catalog_.id_of(fit.model);
    const auto is_taken = [&](const std::string& name) {
      return std::ranges::count(design_.groups, name, &NodeGroup::name) > 0;
    };
    const std::string name =
        kind.fabric.empty() || is_taken(kind.fabric) ? unused_name(stem, is_taken) : kind.fabric;
    fabrics_.push_back(kind.fabric);
    return design_.groups.add({name, fit.model, fit.rails, planes});
  }

  void adopt(const HostKind& kind, const HostFit& fit, int planes) {
    const GroupId group = kind.are_nodes ? group_for(kind, fit, std::max(planes, 1)) : GroupId();
    std::map<DeviceId, Tally<int>> rails;
    for (const CapturedDeviceId id : kind.hosts) {
      Device& device = design_.devices[DeviceId(id.index())];
      device.model = fit.model;
      device.group = group;
      if (group) device.role = Role::node;
      for (const auto& [slot, end] : sorted_.ends[id]) {
        LinkEnd& own = SurveyEnds::end_at(design_, end) = fit.ends.at(slot);
        own.device = DeviceId(id.index());
        if (!group || slot.fabric != Fabric::compute) continue;
        Link& link = SurveyEnds::link_at(design_, end);
        link.rail = static_cast<std::int16_t>(fit.rail_of.at(slot));
        rails[link.z.device].add(link.rail);
      }
    }
    for (const auto& [leaf, own] : rails) {
      if (leaf_rails_[leaf] == no_index && own.agrees(1)) leaf_rails_[leaf] = own.usual();
    }
  }

  Design& design_;
  Catalog& catalog_;
  Survey& survey_;
  const ImportHints& hints_;
  HostKinds sorted_;
  PerRow<Device, int> leaf_rails_;
  std::vector<std::string> fabrics_;  ///< By group: HostKind::fabric.
};

}  // namespace

void infer_hosts(Design& design, Survey& survey, const ImportHints& hints) {
  HostFinder(design, survey, hints).run();
}

}  // namespace railwright
