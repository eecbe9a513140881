// Poses the problem of each compute fabric, and has it solved.
#include "design/sizing/compute.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "design/sizing/compute_search.hpp"

namespace railwright {
namespace {

Side side_of(const Catalog& catalog, const GroupSpec& group, FabricSpec fabric) {
  const DeviceModel& node = catalog.models[group.platform];
  const Cage& cage = node.cages[group.rails.front().cage];
  fabric.gbps = group.gbps;
  std::vector<std::string> possible;
  for (int planes = 1; planes <= 8; ++planes) {
    if (std::ranges::any_of(catalog.type_of(cage).modes, [&](const Mode& mode) {
          return mode.ports == planes * cage.adapters && mode.protocols.has(fabric.protocol);
        }))
      possible.push_back(std::to_string(planes));
  }
  if (std::ranges::count(possible, std::to_string(fabric.planes)) == 0) {
    refuse(Code::planes_unsupported,
           Message("the compute ports of {platform} cannot be divided over {planes} of {protocol}",
                   catalog.id_of(group.platform), as_count(fabric.planes, "plane"),
                   title_of(fabric.protocol)),
           possible.empty()
               ? "Give its cages a mode with one port for each adapter."
               : fmt::format("Set {} to {}. For one network on each rail, set {}: rail-only.",
                             fabric.key("planes"), list_text(possible, "or"), fabric.key("layout")),
           fabric.key("planes"));
  }
  for (const HostPort port : group.rails) {
    const Cage& other = node.cages[port.cage];
    if (other.type == cage.type && other.adapters == cage.adapters) continue;
    refuse(Code::no_medium,
           Message("the compute cages {cage} and {other_cage} differ, and all rails must be alike",
                   cage.name, other.name),
           "List ports of one kind in compute.active_ports.", group.keys + "compute.active_ports");
  }
  const int split = cage.adapters * fabric.planes;
  if (fabric.planes > 1 && !find_host_side(catalog, cage, split, fabric.leaf, fabric) &&
      find_host_side(catalog, cage, cage.adapters, fabric.leaf, fabric)) {
    refuse(Code::no_medium,
           Message("{planes} split {cage} of {platform} into {ports} ports, and nothing in the "
                   "catalog links such a port to {model} over {protocol}",
                   as_count(fabric.planes, "plane"), cage.name, catalog.id_of(group.platform),
                   split, catalog.id_of(fabric.leaf), title_of(fabric.protocol)),
           set_key(fabric.key("planes"), "1",
                   ", use a switch whose ports have that speed, or add the module or "
                   "cable in a catalog file."),
           fabric.key("planes"));
  }
  return host_side(catalog, group.platform, cage, split, fabric.leaf, fabric);
}

GroupDemand demand_of(const Catalog& catalog, const Spec& spec, const GroupSpec& group) {
  return {.group = static_cast<std::size_t>(&group - spec.groups.data()),
          .nodes = group.nodes,
          .rails = static_cast<int>(group.rails.size()),
          .down = compute_side(catalog, spec, group),
          .nodes_per_rack = group.density.nodes,
          .rack_system = static_cast<bool>(catalog.models[group.platform].platform.rack),
          .hall = group.shares().front().hall};
}

void add_trunks(const Catalog& catalog, ComputeProblem& problem) {
  const FabricSpec& fabric = problem.fabric;
  problem.shuffled = shuffled_uplinks(catalog, fabric);
  const bool only_shuffled =
      !problem.shuffled.empty() &&
      !find_uplink_modes(catalog, fabric.leaf, fabric.spine, fabric.protocol, fabric.uplink_gbps);
  problem.trunk = only_shuffled ? problem.shuffled.front()
                                : uplink_modes(catalog, fabric.leaf, fabric, fabric.uplink_gbps);
  problem.core = core_side(catalog, problem.trunk.upper, fabric.protocol);
  // An uplink slower than a host's link would cap every flow.
  const int fastest = std::ranges::max(problem.groups, {}, [](const GroupDemand& g) {
                        return g.down.mode.gbps;
                      }).down.mode.gbps;
  if (!only_shuffled)
    std::erase_if(problem.shuffled,
                  [&](const UplinkModes& t) { return t.lower.mode.gbps < fastest; });
}

std::optional<UnitRule> rule_for(const Catalog& catalog, const FabricSpec& fabric,
                                 const GroupSpec& group) {
  for (const UnitRule& rule : catalog.references[fabric.reference].rules) {
    if (fabric.layout == Layout::rail_optimized && rule.planes == fabric.planes &&
        std::ranges::count(rule.families, catalog.models[group.platform].platform.family) > 0 &&
        std::ranges::count(rule.switches, catalog.id_of(fabric.leaf)) > 0)
      return rule;
  }
  return std::nullopt;
}

void require_layout_fits(const ComputeProblem& problem, const Spec& spec) {
  const FabricSpec& fabric = problem.fabric;
  if (fabric.layout == Layout::top_of_rack && fabric.nodes_per_unit)
    refuse(Code::conflicting_keys, "in a top-of-rack layout a unit is a rack",
           "Use site.nodes_per_rack.", fabric.key("nodes_per_unit"));
  if (problem.rail_only() && !problem.uniform()) {
    Diagnostic refusal(
        Code::conflicting_keys,
        "the rails of a rail-only fabric are not joined, so it holds one group and no other hosts",
        "Use another layout.", fabric.key("layout"));
    refusal.alternatives = {{fabric.key("layout"), name_of(Layout::rail_optimized)}};
    if (problem.groups.size() > 1)
      refusal.alternatives.push_back(
          {spec.groups[problem.groups.back().group].keys + "own_fabric", "true"});
    throw Refusal({std::move(refusal)});
  }
  if (fabric.spines && *fabric.spines % problem.networks() != 0) {
    refuse(Code::ports_exceeded,
           Message("{spines} do not divide over {networks} separate networks",
                   as_count(*fabric.spines, "spine"), problem.networks()),
           fmt::format("The pin counts the spines of all planes and rails. Give a multiple of {}.",
                       problem.networks()),
           fabric.key("spines"));
  }
  for (const GroupDemand& group : problem.groups) {
    const Count unit = fabric.nodes_per_unit.value_or(0);
    if (!fabric.whole_racks || !group.rack_system || unit % group.nodes_per_rack == 0) continue;
    refuse(Code::conflicting_keys,
           Message("a unit of {unit_nodes} would cut through a rack of {rack_nodes}",
                   as_count(unit, "node"), group.nodes_per_rack),
           {fmt::format("Give a multiple of {}, or set {}: false.", group.nodes_per_rack,
                        fabric.key("whole_racks")),
            {{fabric.key("whole_racks"), "false"}}},
           fabric.key("nodes_per_unit"));
  }
}

/// Notes whether the fabric's hosts stand in several halls, or in several buildings.
void note_halls(ComputeProblem& problem, const Spec& spec) {
  std::set<int> halls;
  for (const GroupDemand& group : problem.groups) {
    for (const HallShare& share : spec.groups[group.group].shares()) halls.insert(share.hall);
  }
  for (const Pool::Endpoint& guest : problem.guests->pool.endpoints) halls.insert(guest.hall);
  problem.in_several_halls = halls.size() > 1;
  problem.in_several_buildings = std::ranges::any_of(
      halls, [&](int hall) { return spec.building_of(hall) != spec.building_of(*halls.begin()); });
  if (problem.in_several_halls) require_spines(problem.fabric);
}

/// Whether no unit of the shape has nodes in two halls.
bool keeps_units_whole(const ComputeShape& shape, const Spec& spec) {
  return std::ranges::all_of(shape.blocks, [&](const LeafBlock& block) {
    Count boundary = -block.first_node;
    return std::ranges::all_of(spec.groups[block.group].shares(), [&](const HallShare& share) {
      boundary += share.nodes;
      return boundary <= 0 || boundary >= block.nodes || boundary % block.nodes_per_unit == 0;
    });
  });
}

/// The same problem, with the nodes of each hall as a group of their own.
ComputeProblem hall_by_hall(const ComputeProblem& problem, const Spec& spec) {
  ComputeProblem divided = problem;
  divided.groups.clear();
  for (GroupDemand demand : problem.groups) {
    for (const HallShare& share : spec.groups[demand.group].shares()) {
      std::tie(demand.nodes, demand.hall, demand.nodes_per_rack) =
          std::tie(share.nodes, share.hall, share.nodes_per_rack);
      divided.groups.push_back(demand);
      demand.first_node += share.nodes;
    }
  }
  return divided;
}

/// Like units are kept where the halls fall between them.
std::optional<ComputeShape> search_over_halls(const ComputeProblem& problem, const Spec& spec) {
  if (!problem.in_several_halls) return search_compute(problem);
  if (problem.uniform()) {
    std::optional<ComputeShape> shape = search_compute(problem);
    if (!shape || keeps_units_whole(*shape, spec)) return shape;
  }
  return search_compute(hall_by_hall(problem, spec));
}

ComputeShape size_fabric(const Catalog& catalog, const Spec& spec, std::size_t index,
                         const Guests& guests, Diagnostics& diagnostics) {
  const FabricSpec& fabric = spec.compute[index];
  ComputeProblem problem{.fabric = fabric, .guests = &guests, .peer = peer_side(catalog, fabric)};
  for (const GroupSpec& group : spec.groups) {
    if (group.fabric == index) problem.groups.push_back(demand_of(catalog, spec, group));
  }
  if (problem.groups.size() == 1)
    problem.rule = rule_for(catalog, fabric, spec.groups[problem.groups.front().group]);
  require_layout_fits(problem, spec);
  note_halls(problem, spec);
  if (!without_spines(problem)) add_trunks(catalog, problem);

  std::optional<ComputeShape> shape = search_over_halls(problem, spec);
  // A reference gives way to the general rules where it runs out, but not to make room for a pin.
  ComputeProblem any_spines = problem;
  any_spines.fabric.spines.reset();
  if (!shape && problem.rule && !fabric.leaf_up && !search_compute(any_spines)) {
    problem.rule.reset();
    shape = search_over_halls(problem, spec);
  }
  if (!shape) refuse_compute(problem, catalog, spec);
  require_addresses(problem, *shape, spec);

  if (problem.rule) shape->basis = ReasonBasis::reference;
  if (fabric.nodes_per_unit || fabric.leaf_down) shape->basis = ReasonBasis::pin;
  if (fabric.layout == Layout::top_of_rack) shape->basis = ReasonBasis::rack;
  review_compute(problem, *shape, catalog, spec, diagnostics);
  return std::move(*shape);
}

}  // namespace

Guests guests_of(const Catalog& catalog, const Spec& spec, const std::vector<HostGroup>& arrays) {
  if (spec.compute.empty()) return {};
  HostPool hosts(catalog, spec, spec.compute.front(), spec.compute.front().leaf);
  std::uint32_t host = 0;
  for (const HostRun& run : hosts_of(spec, arrays)) {
    const bool has_ports =
        !cabled_ports(spec, catalog.models[run.model], run.role, Fabric::compute).empty();
    for (std::uint32_t i = 0; has_ports && std::cmp_less(i, run.count); ++i)
      hosts.add(host + i, run.model, run.role, run.hall);
    host += static_cast<std::uint32_t>(run.count);
  }
  return {std::move(hosts.pool), std::move(hosts.ports)};
}

Side compute_side(const Catalog& catalog, const Spec& spec, const GroupSpec& group) {
  const FabricSpec& fabric = *spec.fabric_of(group);
  try {
    return side_of(catalog, group, fabric);
  } catch (const Refusal& refusal) {
    if (std::ranges::count(spec.groups, group.fabric, &GroupSpec::fabric) == 1) throw;
    Diagnostic cause = refusal.diagnostics().front();
    cause.reword(
        Message("group {group} cannot share the compute fabric: {}", group.name, cause.what()));
    cause.alternatives = {{fabric.key("switch"), "null"},
                          {fabric.key("planes"), "1"},
                          {group.keys + "own_fabric", "true"}};
    throw Refusal({std::move(cause)});
  }
}

Count nodes_per_rack_leaf(const Catalog& catalog, const Spec& spec, const GroupSpec& group) {
  ComputeProblem problem{.fabric = *spec.fabric_of(group),
                         .groups = {demand_of(catalog, spec, group)}};
  add_trunks(catalog, problem);
  return std::max(problem.max_down(problem.groups.front().down) / problem.groups.front().rails, 1);
}

std::vector<ComputeShape> size_compute(const Catalog& catalog, const Spec& spec,
                                       const Guests& guests, Diagnostics& diagnostics) {
  std::vector<ComputeShape> shapes;
  shapes.reserve(spec.compute.size());
  for (std::size_t index = 0; index < spec.compute.size(); ++index) {
    const Guests none{.pool = {.ratio = spec.compute[index].ratio}};
    shapes.push_back(size_fabric(catalog, spec, index, index == 0 ? guests : none, diagnostics));
  }
  return shapes;
}

}  // namespace railwright
