// Writes Slurm's topology files.

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "emit/formats/text_file.hpp"
#include "emit/formats/writers.hpp"
#include "evaluate/operations/scheduler_groups.hpp"
#include "evaluate/operations/selection.hpp"
#include "support/hostlist.hpp"

namespace railwright {
namespace {

constexpr NameRule slurm_names{"Slurm", 64};

std::string node_list(const Design& design, const SchedulerGroup& group) {
  std::vector<std::string> names;
  names.reserve(group.nodes.size());
  for (const DeviceId id : group.nodes) names.push_back(design.devices[id].name);
  return hostlist_of(names);
}

/// The switches of the tree, lowest first. A level that joins nothing is left out, since each level
/// slows the scheduler.
std::vector<SchedulerGroup> slurm_switches(const Design& design) {
  std::vector<std::vector<SchedulerGroup>> levels = switch_levels(design);
  for (const SchedulerGroup& group : levels.front())
    require_device_names(design, group.nodes, slurm_names);
  std::vector<SchedulerGroup> switches;
  std::map<std::string, std::string> stand_ins;
  for (std::vector<SchedulerGroup>& level : levels) {
    const bool joins_nothing = std::ranges::all_of(
        level, [](const SchedulerGroup& group) { return group.children.size() == 1; });
    for (SchedulerGroup& group : level) {
      for (std::string& child : group.children) {
        if (stand_ins.contains(child)) child = stand_ins.at(child);
      }
      if (joins_nothing) {
        stand_ins[group.name] = group.children.front();
      } else {
        switches.push_back(std::move(group));
      }
    }
  }
  return switches;
}

struct SlurmBlocks {
  std::vector<SchedulerGroup> blocks;
  std::vector<std::size_t> sizes;
};

/// Slurm joins blocks in aligned runs of a power of two, and holds a job to the smallest listed run
/// that could take it. So a run is listed only where the fabric has such a boundary, and the last
/// covers every block: without that, Slurm refuses the largest jobs on an idle cluster.
std::set<std::size_t> block_runs(const Design& design, const std::vector<SchedulerGroup>& blocks) {
  if (blocks.empty()) return {};
  std::set<std::size_t> runs{1, std::bit_ceil(blocks.size())};
  for (const std::vector<SchedulerGroup>& level : switch_levels(design)) {
    PerRow<Device, const SchedulerGroup*> groups(design.devices);
    for (const SchedulerGroup& group : level) {
      for (const DeviceId node : group.nodes) groups[node] = &group;
    }
    std::vector<std::size_t> boundaries;
    for (std::size_t block = 1; block < blocks.size(); ++block) {
      if (groups[blocks[block].nodes.front()] != groups[blocks[block - 1].nodes.front()])
        boundaries.push_back(block);
    }
    if (boundaries.empty()) continue;
    const std::size_t run = boundaries.front();
    const bool regular =
        boundaries.size() == (blocks.size() - 1) / run &&
        std::ranges::all_of(boundaries, [&](std::size_t at) { return at % run == 0; });
    if (regular && std::has_single_bit(run)) runs.insert(run);
  }
  return runs;
}

SlurmBlocks slurm_blocks(const Design& design, Diagnostics& diagnostics) {
  require_device_names(design, gpu_nodes(design), slurm_names);
  SlurmBlocks result{nvlink_domains(design)};
  std::size_t base = 0;
  for (const SchedulerGroup& block : result.blocks) base = std::max(base, block.nodes.size());
  for (const SchedulerGroup& block : result.blocks) {
    require_name(block.name, slurm_names, "rack name");
    if (block.nodes.size() == base) continue;
    diagnostics.merge({Code::short_block,
                       Message("{block} has {nodes}, and the other blocks {usual_nodes}",
                               block.name, as_count(std::ssize(block.nodes), "node"), base),
                       "Older releases of Slurm refuse a block below the base size."});
  }
  for (const std::size_t blocks : block_runs(design, result.blocks))
    result.sizes.push_back(base * blocks);
  return result;
}

}  // namespace

std::vector<OutputFile> slurm_tree_files(const ExportRequest& request,
                                         Diagnostics& /*diagnostics*/) {
  const Design& design = request.design;
  return {text_file("topology.conf", [&design, switches = slurm_switches(design)](Lines& out) {
    out.add("# {}", banner(design, "the compute fabric, for TopologyPlugin=topology/tree"));
    out.add("# Each switch here stands for all the switches that its nodes share at one tier.");
    for (const SchedulerGroup& group : switches) {
      if (group.children.empty()) {
        out.add("SwitchName={} Nodes={}", group.name, node_list(design, group));
      } else {
        out.add("SwitchName={} Switches={}", group.name, hostlist_of(group.children));
      }
    }
  })};
}

std::vector<OutputFile> slurm_block_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  const SlurmBlocks blocks = slurm_blocks(design, diagnostics);
  if (blocks.blocks.empty()) {
    refuse(Code::format_not_applicable,
           Message("slurm-block describes NVLink domains of several nodes, and on {platform} a "
                   "domain is one node",
                   design.catalog.id_of(design.groups.front().platform)),
           "Use --format slurm.");
  }
  return {text_file("topology.conf", [&design, blocks](Lines& out) {
    out.add("# {}", banner(design, "the NVLink domains, for TopologyPlugin=topology/block"));
    for (const SchedulerGroup& block : blocks.blocks)
      out.add("BlockName={} Nodes={}", block.name, node_list(design, block));
    out.add("BlockSizes={}", fmt::join(blocks.sizes, ","));
  })};
}

std::vector<OutputFile> slurm_yaml_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  return {text_file("topology.yaml", [&design, switches = slurm_switches(design),
                                      blocks = slurm_blocks(design, diagnostics)](Lines& out) {
    out.add("# {}", banner(design, "topologies for Slurm 25.05 and later"));
    out.add("- topology: fabric\n  cluster_default: {}\n  tree:\n    switches:",
            blocks.blocks.empty());
    for (const SchedulerGroup& group : switches) {
      out.add("      - switch: {}\n        {}: \"{}\"", group.name,
              group.children.empty() ? "nodes" : "children",
              group.children.empty() ? node_list(design, group) : hostlist_of(group.children));
    }
    if (blocks.blocks.empty()) return;
    out.add(
        "- topology: nvlink\n  cluster_default: true\n  block:\n    block_sizes: [{}]\n    blocks:",
        fmt::join(blocks.sizes, ", "));
    for (const SchedulerGroup& block : blocks.blocks)
      out.add("      - block: \"{}\"\n        nodes: \"{}\"", block.name, node_list(design, block));
  })};
}

}  // namespace railwright
