// Fills each group's slots with adapters, and chooses the ports that are its rails.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "design/sizing/cabled_ports.hpp"
#include "design/spec/values.hpp"
#include "model/catalog/adapters.hpp"

namespace railwright {
namespace {

/// The cards' ports are named by rule, and a platform's own cage may already have such a name.
void require_distinct_cages(const Catalog& catalog, ModelId platform) {
  std::set<std::string> names;
  for (const Cage& cage : catalog.models[platform].cages) {
    if (names.insert(lower(cage.name)).second) continue;
    refuse(Code::duplicate_key,
           Message("{platform} has a cage named {cage}, which is also the name of a card's port",
                   catalog.id_of(platform), as_quoted(cage.name)),
           "Give the cage another name. Cards take NIC1, Storage1, Inband1 and so on.", {},
           catalog.entry_of(platform).facts->key_at);
  }
}

/// The adapter for `ports` of these slots. The default gives way to the first of its maker that
/// needs no more cards than the platform states.
AdapterId resolve_adapter(Values& values, const GroupSpec& group, const Slots& slots, int ports,
                          Protocol protocol, Diagnostics& diagnostics) {
  const Catalog& catalog = values.catalog;
  const std::string path = name_of(slots.fabric) + ".adapter";
  const auto usual = values.row<Adapter>(path);
  if (!usual)
    values.reject(Code::missing_key, path, Message("no rule gives {key}", path),
                  "Name an adapter.");
  const auto enough = [&](const Adapter& card) {
    return slots.cards == 0 || card.cages * slots.cards >= ports;
  };
  if (enough(catalog.adapters[usual])) return usual;

  const auto wider = std::ranges::find_if(catalog.adapters, [&](const Adapter& card) {
    return enough(card) && catalog.cage_types[card.type].protocols.has(protocol) &&
           catalog.entries[card.entry].vendor ==
               catalog.entries[catalog.adapters[usual].entry].vendor;
  });
  if (wider != catalog.adapters.end())
    values.amend(path, catalog.entries[wider->entry].id,
                 "the first with enough ports for the platform's cards");
  const auto chosen = values.row<Adapter>(path);
  if (const Adapter& card = catalog.adapters[chosen]; !enough(card)) {
    diagnostics.add(
        {Code::excess_adapters,
         Message("{platform} takes {cards} for its {fabric} ports, and {adapter} needs {needed}",
                 catalog.id_of(group.platform), as_count(slots.cards, "card"),
                 title_of(slots.fabric), catalog.entries[card.entry].id,
                 ceil_div(ports, card.cages)),
         "Name an adapter with more ports, or confirm that the server has the slots.",
         group.keys + path});
  }
  return chosen;
}

/// The ports of these slots that are to be cabled.
int ports_wanted(Values& values, const Spec& spec, const DeviceModel& node, const Slots& slots) {
  if (slots.fabric == Fabric::inband) return slots.ports;
  if (slots.fabric == Fabric::storage) {
    const auto inband = std::ranges::find(node.platform.slots, Fabric::inband, &Slots::fabric);
    return storage_ports_cabled(
        spec, Role::node, slots.ports,
        inband != node.platform.slots.end()
            ? inband->ports
            : static_cast<int>(std::ranges::count(node.cages, Use::inband, &Cage::use)));
  }
  const YamlValue* active = values.find("compute.active_ports");
  if (values.flag("compute.fill_slots") || active == nullptr ||
      !active->is(YamlValue::Kind::scalar))
    return slots.ports;
  return std::min(slots.ports, static_cast<int>(number_in(*active)));
}

void fit_adapters(Values& values, const Spec& spec, GroupSpec& group, Diagnostics& diagnostics) {
  const DeviceModel& node = values.catalog.models[group.platform];
  std::vector<FittedCards> cards;
  for (const Fabric fabric : {Fabric::compute, Fabric::storage, Fabric::inband}) {
    const std::string path = name_of(fabric) + ".adapter";
    const auto slots = std::ranges::find(node.platform.slots, fabric, &Slots::fabric);
    const FabricSpec* network =
        fabric == Fabric::compute ? spec.fabric_of(group) : &spec.fabric(fabric);
    if (slots == node.platform.slots.end()) {
      // In a mixed cluster the spec's own key is for the groups that have slots.
      if (!values.given(path) || spec.groups.size() > 1) continue;
      values.reject(Code::conflicting_keys, path,
                    Message("the {fabric} adapters of {platform} are built in", title_of(fabric),
                            values.catalog.id_of(group.platform)),
                    "Remove the key, or use a platform with slots, such as hgx-h100.");
    }
    const int ports = network != nullptr ? ports_wanted(values, spec, node, *slots) : 0;
    if (ports > 0)
      cards.push_back(
          {fabric, resolve_adapter(values, group, *slots, ports, network->protocol, diagnostics),
           ports});
  }
  if (node.platform.slots.empty()) return;
  group.platform = fitted_platform(values.catalog, group.platform, std::move(cards));
  require_distinct_cages(values.catalog, group.platform);
}

std::vector<HostPort> resolve_rails(Values& values, const DeviceModel& node) {
  const std::string path = "compute.active_ports";
  std::vector<HostPort> all = host_ports(node, Use::compute);
  const YamlValue& wish = values.assume(path, std::to_string(all.size()));
  if (wish.is(YamlValue::Kind::scalar)) {
    if (number_in(wish) > static_cast<double>(all.size())) {
      values.reject(
          Code::bad_value, path,
          Message("{key}: the node has {ports}", path, as_count(std::ssize(all), "compute port")),
          fmt::format("Give a count from 1 to {}.", all.size()));
    }
    all.resize(static_cast<std::size_t>(number_in(wish)));
    return all;
  }
  std::vector<std::string> names;
  std::vector<HostPort> chosen;
  std::vector<std::string> unmatched;
  unmatched.reserve(wish.items.size());
  for (const YamlValue& item : wish.items) unmatched.push_back(match_key(item.text));
  for (std::size_t rail = 0; rail < all.size(); ++rail) {
    names.push_back(host_port_name(node.cages[all[rail].cage], all[rail].adapter));
    const std::size_t matches = std::erase_if(unmatched, [&](const std::string& word) {
      return word == std::to_string(rail) || word == match_key(names.back()) ||
             (!word.empty() && word == match_key(identity_of(node, all[rail]).rdma));
    });
    if (matches > 1)
      values.reject(Code::bad_value, path, Message("{key} lists {port} twice", path, names.back()),
                    "List each port once.");
    if (matches == 1) chosen.push_back(all[rail]);
  }
  if (!unmatched.empty() || chosen.empty()) {
    values.reject(Code::bad_value, path,
                  unmatched.empty() ? Message("{key} lists no port", path)
                                    : Message("{key}: {port} is not a compute port", path,
                                              as_quoted(unmatched.front())),
                  fmt::format("Use rail numbers from 0 to {}, or the names {}.", all.size() - 1,
                              list_text(names, "or")));
  }
  return chosen;
}

void check_adapters(const Catalog& catalog, const Spec& spec, const GroupSpec& group,
                    Diagnostics& diagnostics) {
  const DeviceModel& node = catalog.models[group.platform];
  const auto check = [&](const Cage& cage, const FabricSpec& fabric) {
    if (catalog.type_of(cage).protocols.has(fabric.protocol)) return;
    const Protocol other =
        fabric.protocol == Protocol::infiniband ? Protocol::ethernet : Protocol::infiniband;
    Diagnostic mismatch(
        Code::protocol_mismatch,
        Message("the adapter {} is {speaks} only, and the {fabric} fabric is {protocol}",
                cage.adapter.empty() ? Message("of {platform}", catalog.id_of(group.platform))
                                     : Message("{adapter}", cage.adapter),
                title_of(other), title_of(fabric.fabric), title_of(fabric.protocol)),
        fmt::format("Choose an adapter that speaks {}{}.", title_of(fabric.protocol),
                    is_lossless(fabric.carrier)
                        ? fmt::format(", or set {}: {}", fabric.key("technology"), name_of(other))
                        : ""),
        group.keys + name_of(fabric.fabric) + ".adapter");
    if (is_lossless(fabric.carrier))
      mismatch.changes = {{fabric.key("technology"), name_of(other)}};
    if (fabric.fabric == Fabric::compute && spec.groups.size() > 1 && !group.own_fabric) {
      mismatch.reword(Message("group {group} cannot share the compute fabric: {}", group.name,
                              mismatch.what()));
      mismatch.alternatives = {{group.keys + "compute.technology", name_of(other)},
                               {fabric.key("technology"), name_of(other)}};
    }
    diagnostics.add(std::move(mismatch));
  };
  for (const HostPort port : group.rails) check(node.cages[port.cage], *spec.fabric_of(group));
  for (const Fabric carrier : {Fabric::compute, Fabric::storage, Fabric::inband}) {
    for (const CabledPort& port : cabled_ports(spec, node, Role::node, carrier))
      check(node.cages[port.port.cage], spec.fabric(port.purpose));
  }
  for (const auto& [use, loss] :
       {std::pair(Use::oob, "no management port, so it cannot be powered or reset from afar"),
        std::pair(Use::inband, "no in-band port, so the head nodes cannot provision it")}) {
    if (std::ranges::count(node.cages, use, &Cage::use) > 0) continue;
    diagnostics.add(
        {Code::host_unmanaged, Message("{platform} has {}", catalog.id_of(group.platform), loss),
         use == Use::oob
             ? "Give it management_ports in its catalog entry."
             : "Give it cages with 'use: inband', or slots.inband, in its catalog entry.",
         group.keys + "platform"});
  }
}

}  // namespace

void resolve_nodes(Values& values, Spec& spec, Diagnostics& diagnostics) {
  for (GroupSpec& group : spec.groups) {
    values.for_group(group, [&](Values& own) {
      if (group.fabric) own.flag("compute.fill_slots");
      fit_adapters(own, spec, group, diagnostics);
      const DeviceModel& node = own.catalog.models[group.platform];
      if (group.fabric) {
        group.rails = resolve_rails(own, node);
        group.gbps = own.whole("compute.gbps");
      }
      // The racks' limit follows the hungriest group, which must not make the others denser.
      const std::optional<int> usual = node.platform.usual_per_rack;
      if (spec.groups.size() > 1 && usual && !values.given("site.rack_kw"))
        own.amend("site.nodes_per_rack", std::to_string(*usual), "the platform's usual density");
      group.nodes_per_rack = own.whole("site.nodes_per_rack");
    });
    check_adapters(values.catalog, spec, group, diagnostics);
  }
}

}  // namespace railwright
