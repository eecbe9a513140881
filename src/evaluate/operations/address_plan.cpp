// Cuts subnets and addresses from the pools.

#include "evaluate/operations/address_plan.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "model/network_index.hpp"
#include "model/slots.hpp"

namespace railwright {
namespace {

int bits_for(Count count) {
  return static_cast<int>(
      std::bit_width(static_cast<std::uint64_t>(std::max<Count>(count, 1) - 1)));
}

LinkUse use_of(const Design& design, const Link& link) {
  if (design.protocol_of(link) != Protocol::ethernet) return LinkUse::none;
  if (link.kind != LinkKind::access) return LinkUse::peering;
  if (design.devices[link.a.device].role == Role::edge) return LinkUse::edge;
  const Sequence sequence = sequence_of(design, link);
  return sequence == Sequence::inband_hosts || sequence == Sequence::oob_ports ? LinkUse::bridged
                                                                               : LinkUse::routed;
}

/// Fixed, so that one later group does not readdress another.
constexpr Count later_prefixes = 64;

class AddressAssigner {
 public:
  explicit AddressAssigner(const Design& design) : design_(design) {
    plan.spec = design.requirements.operations.addresses;
    plan.tenancy = plan_tenancy(design);
    plan.switches = PerRow<Device, SwitchAddresses>(design.devices);
    plan.uses = PerRow<Link, LinkUse>(design.links);
    plan.a_ends = PerRow<Link, std::uint32_t>(design.links);
    for (const LinkId id : design.links.ids()) {
      const LinkUse use = plan.uses[id] = use_of(design, design.links[id]);
      if (use == LinkUse::edge) edge_links_.push_back(id);
      if (use == LinkUse::routed || use == LinkUse::bridged)
        access_.at(index_of(sequence_of(design, design.links[id]))).push_back(id);
    }
    // In the order of a device's ports, whatever the order of a pack's rows.
    const auto port = [&](LinkId id) {
      const LinkEnd& end = design.links[id].a;
      return std::tuple(end.device, design.links[id].fabric != Fabric::inband, end.cage, end.port);
    };
    std::ranges::sort(edge_links_, {}, port);
    for (std::vector<LinkId>& links : access_) std::ranges::sort(links, {}, port);

    assign_to_switches();
    assign_to_edge();
    assign_to_rails();
    assign_to_storage();
    plan.inband = assign_to_segment(Fabric::inband, Sequence::inband_hosts, plan.spec.inband);
    plan.oob = assign_to_segment(Fabric::oob, Sequence::oob_ports, plan.spec.oob);
    admit_head_nodes();
    assign_to_tenants();
    faults_.stop_on_errors();
  }

  AddressPlan plan;

 private:
  [[nodiscard]] bool grows() const { return design_.grows(); }

  /// The slots, with the length that a pool must cover.
  [[nodiscard]] SlotTable slots(Sequence sequence) const {
    SlotTable table = slots_.at(index_of(sequence));
    if (grows())
      table.length = std::max(table.length, design_.rationale.slots.at(index_of(sequence)));
    return table;
  }

  void fault(Code code, const std::string& key, const Message& message, std::string fix) {
    faults_.add({code, message, std::move(fix), key, design_.rationale.place_of(key)});
  }

  /// Takes a pool into use.
  void draw_on(const AddressPool& pool, Count needed, const std::string& what) {
    for (const AddressPool& other : pools_) {
      if (!pool.prefix.overlaps(other.prefix)) continue;
      fault(Code::conflicting_keys,
            design_.rationale.given.contains(pool.key) ? pool.key : other.key,
            Message("{key} ({prefix}) overlaps {other_key} ({other_prefix})", pool.key,
                    prefix_text(pool.prefix), other.key, prefix_text(other.prefix)),
            "Set both, to prefixes that are apart.");
    }
    pools_.push_back(pool);
    if (needed <= pool.prefix.size()) return;
    fault(Code::pool_exhausted, pool.key,
          Message("{key}: {prefix} has {addresses}, and {} need {needed}{}", pool.key,
                  prefix_text(pool.prefix), as_count(pool.prefix.size(), "address", "addresses"),
                  what, as_number(needed), grows() ? " at the final size" : ""),
          fmt::format("Give it a /{} or larger.", 32 - bits_for(needed)));
  }

  /// The AS numbers of the range in order, without the customer's and the two reserved ones.
  [[nodiscard]] Count asn_at(int slot) const {
    Count asn = plan.spec.first_asn + slot;
    for (const Count taken : std::set<Count>{23456, 65535, plan.spec.edge_asn})
      asn += taken >= plan.spec.first_asn && taken <= asn ? 1 : 0;
    return asn;
  }

  void assign_to_switches() {
    const SlotTable table = slots(Sequence::switches);
    draw_on(plan.spec.loopbacks, table.length + 1, "the Ethernet switches");
    if (const Count last = asn_at(table.length - 1); last > plan.spec.last_asn) {
      fault(Code::pool_exhausted, "addresses.asns",
            Message("addresses.asns: {first_asn}-{last_asn} is too few AS numbers for {switches}",
                    plan.spec.first_asn, plan.spec.last_asn,
                    as_count(table.length, "Ethernet switch", "Ethernet switches")),
            fmt::format("End the range at {} or later.", last));
    }
    for (const DeviceId id : design_.devices.ids()) {
      if (const int slot = table.first[id]; slot != no_index)
        plan.switches[id] = {plan.spec.loopbacks.prefix.at(slot + 1), asn_at(slot)};
    }
    const NetworkIndex index(design_);
    for (int tier = 2; tier <= index.tiers(); ++tier) share_asns(index, tier);
  }

  /// Switches of one tier that all serve the same switches below share an AS number, so that no
  /// path goes down and up again (RFC 7938). The management fabrics need such paths, since their
  /// small leaves reach only some of the spines.
  void share_asns(const NetworkIndex& index, int tier) {
    PerRow<Device, std::set<DeviceId>> below(design_.devices);
    for (const LinkId id : design_.links.ids()) {
      const Link& link = design_.links[id];
      const Device& upper = design_.devices[link.z.device];
      if (plan.uses[id] == LinkUse::peering && link.kind == LinkKind::uplink &&
          upper.tier == tier &&
          std::ranges::none_of(design_.networks[link.network].fabrics, is_management))
        below[link.z.device].insert(link.a.device);
    }
    std::map<DeviceId, std::vector<DeviceId>> members;
    for (const DeviceId id : design_.devices.ids()) {
      if (!below[id].empty()) members[index.siblings_of(id)].push_back(id);
    }
    for (const auto& group : members) {
      const std::vector<DeviceId>& ids = group.second;
      if (std::ranges::any_of(ids, [&](DeviceId id) { return below[id] != below[ids.front()]; }))
        continue;
      const Count asn =
          plan.switches[std::ranges::min(ids, {},
                                         [&](DeviceId id) { return plan.switches[id].asn; })]
              .asn;
      for (const DeviceId id : ids) plan.switches[id].asn = asn;
    }
  }

  void assign_to_edge() {
    if (edge_links_.empty()) return;
    draw_on(plan.spec.edge, 2 * std::ssize(edge_links_), "the links to the customer's router");
    int number = 0;
    for (const LinkId id : edge_links_) {
      int& border = plan.switches[design_.links[id].z.device].border;
      if (border == no_index) border = number;
      plan.a_ends[id] = plan.spec.edge.prefix.at((Count{2} * number++) + 1);
    }
  }

  /// The pool is cut into equal prefixes, one for each rail of each plane. Other hosts' ports are
  /// in the first. A group that was added later with more rails or planes than that divides the
  /// upper half of the last prefix in the same way, so that no earlier address changes.
  void assign_to_rails() {
    const std::vector<LinkId>& links = access_.at(index_of(Sequence::nodes));
    if (links.empty()) return;
    const AddressPool& pool = plan.spec.hosts.at(index_of(Fabric::compute));
    const SlotTable table = slots(Sequence::nodes);
    const Count rails = plan.spec.first_rails.value_or(design_.rails());
    const Count planes = plan.spec.first_planes.value_or(design_.planes());
    const int bits = bits_for(rails * planes);
    const bool has_later = design_.rails() > rails || design_.planes() > planes;
    const int later_bits = has_later ? 1 + bits_for(later_prefixes) : 0;
    draw_on(pool, (Count{2} * table.length) << (bits + later_bits),
            fmt::format("{}, with a /31 on each of {},", count_text(table.length, "node"),
                        count_text(rails * planes, "rail")));
    plan.rail_length = pool.prefix.length + bits;
    const Count each = pool.prefix.size() >> bits;
    if (has_later && plan.rail_length + later_bits < 32) {
      plan.later_rails = {pool.prefix.at(pool.prefix.size() - (each / 2)), plan.rail_length + 1};
      plan.later_rail_length = plan.rail_length + later_bits;
    }
    each_port(Sequence::nodes, table, [&](LinkId id, Count own_slot) {
      const Link& link = design_.links[id];
      if (design_.devices[link.a.device].role != Role::node) {
        plan.a_ends[id] = pool.prefix.at((2 * own_slot) + 1);
        return;
      }
      const int slot = table.first[link.a.device];
      if (slot == no_index || link.rail < 0 || link.rail >= design_.rails() ||
          link.plane >= design_.planes()) {
        refuse(Code::format_not_applicable,
               Message("{device} has a compute link on no rail of its group",
                       design_.devices[link.a.device].name),
               "'railwright check' shows what is wrong with the pack.");
      }
      const NodeGroup& group = design_.group_of(link.a.device);
      const Count first = std::ssize(group.rails) > rails || group.planes > planes
                              ? pool.prefix.size() - (each / 2) +
                                    (((link.plane * std::ssize(group.rails)) + link.rail) %
                                     later_prefixes * (each >> later_bits))
                              : ((link.plane * rails) + link.rail) * each;
      plan.a_ends[id] = pool.prefix.at(first + (Count{2} * slot) + 1);
    });
  }

  /// Each tenant drops what is for the rest of the pool.
  void keep_outsiders_out_of(const AddressPool& pool) {
    for (const auto& [key, prefixes] :
         {std::pair("addresses.admin", &plan.spec.admin),
          std::pair("addresses.dns", &plan.spec.dns), std::pair("addresses.ntp", &plan.spec.ntp)}) {
      for (const Prefix& prefix : *prefixes) {
        if (!pool.prefix.holds(prefix)) continue;
        fault(Code::conflicting_keys, key,
              Message("{key} has {prefix}, which is inside {other_key} ({other_prefix}), so no "
                      "tenant would reach it",
                      key, prefix_text(prefix), pool.key, prefix_text(pool.prefix)),
              fmt::format("Set {} to a prefix that your own network does not use.", pool.key));
      }
    }
  }

  /// A tenant's segment is as large as the shared one, and a host has the same place in either. So
  /// neither growth nor another tenant changes an address.
  void assign_to_tenants() {
    const std::vector<Tenant>& tenants = plan.tenancy.tenants;
    if (tenants.empty()) return;
    const Prefix& shared = plan.inband.prefix;
    const int segments = std::ranges::max(tenants, {}, &Tenant::id).id + 1;
    draw_on(plan.spec.tenants, segments * shared.size(),
            fmt::format("the tenants' ids from 0 to {}, with a /{} each as addresses.inband has,",
                        segments - 1, shared.length));
    keep_outsiders_out_of(plan.spec.tenants);
    plan.inband.has_gateway = true;
    const SegmentIds first = plan.spec.first_tenant;
    for (const Tenant& tenant : tenants) {
      plan.tenant_segments.push_back(
          {Fabric::inband,
           {plan.spec.tenants.prefix.at(tenant.id * shared.size()), shared.length},
           {first.vlan + tenant.id, first.vni + tenant.id},
           true,
           tenant.name});
    }
    for (const LinkId id : access_.at(index_of(Sequence::inband_hosts)))
      plan.a_ends[id] += plan.segment(design_.links[id]).prefix.first - shared.first;
  }

  /// The first servers are the head nodes. One that is a tenant's is not admitted.
  void admit_head_nodes() {
    if (!plan.oob.has_gateway) return;
    const std::vector<DeviceId> heads = head_nodes(design_);
    std::set<std::uint32_t> addresses;
    for (const LinkId id : access_.at(index_of(Sequence::inband_hosts))) {
      const Link& link = design_.links[id];
      if (link.fabric == Fabric::inband && std::ranges::find(heads, link.a.device) != heads.end() &&
          plan.tenancy.of(link.a.device) == nullptr)
        addresses.insert(plan.a_ends[id]);
    }
    for (const std::uint32_t address : addresses) {
      const Prefix head{address, 32};
      if (std::ranges::none_of(plan.spec.admin, [&](const Prefix& p) {
            return plan.inband.prefix.holds(p) && p.holds(head);
          }))
        plan.spec.admin.push_back(head);
    }
  }

  /// Calls `give` with each access link of the sequence and the slot of its port.
  template <typename Give>
  void each_port(Sequence sequence, const SlotTable& table, const Give& give) const {
    DeviceId last;
    Count slot = 0;
    for (const LinkId id : access_.at(index_of(sequence))) {
      const DeviceId host = design_.links[id].a.device;
      slot =
          host == last && design_.links[id].fabric != Fabric::inband ? slot + 1 : table.first[host];
      last = host;
      give(id, slot);
    }
  }

  void assign_to_storage() {
    if (access_.at(index_of(Sequence::storage_ports)).empty()) return;
    const AddressPool& pool = plan.spec.hosts.at(index_of(Fabric::storage));
    const SlotTable table = slots(Sequence::storage_ports);
    draw_on(pool, Count{2} * table.length, "the storage ports, with a /31 each,");
    each_port(Sequence::storage_ports, table,
              [&](LinkId id, Count slot) { plan.a_ends[id] = pool.prefix.at((2 * slot) + 1); });
  }

  BridgedSegment assign_to_segment(Fabric fabric, Sequence sequence, SegmentIds ids) {
    const AddressPool& pool = plan.spec.hosts.at(index_of(fabric));
    const SlotTable table = slots(sequence);
    // The network's address, the gateway, the border leaves and room for the user's own come first.
    const Count reserved = std::max<Count>(10, 2 + std::ssize(edge_links_));
    draw_on(pool, reserved + table.length + 1,
            fmt::format("the {} ports, with {} reserved,", title_of(fabric), reserved + 1));
    each_port(sequence, table,
              [&](LinkId id, Count slot) { plan.a_ends[id] = pool.prefix.at(reserved + slot); });
    return {
        fabric, pool.prefix, ids,
        !edge_links_.empty() && design_.carrier_of(fabric) == design_.carrier_of(Fabric::inband)};
  }

  const Design& design_;
  SlotTables slots_ = slots_of(design_);
  std::vector<LinkId> edge_links_;
  std::array<std::vector<LinkId>, 4> access_;  ///< By Sequence.
  std::vector<AddressPool> pools_;
  Diagnostics faults_;
};

}  // namespace

Prefix AddressPlan::reach_of(const Link& link, std::uint32_t address) const {
  if (link.rail == no_index) {
    const Prefix& own = spec.hosts.at(index_of(link.fabric)).prefix;
    return own.holds({address, 32}) ? own : spec.hosts.at(index_of(Fabric::compute)).prefix;
  }
  const bool is_later = later_rails && later_rails->holds({address, 32});
  const Prefix rail{address, is_later ? later_rail_length : rail_length};
  return {rail.at(-(address % rail.size())), rail.length};
}

AddressPlan plan_addresses(const Design& design) {
  return AddressAssigner(design).plan;
}

}  // namespace railwright
