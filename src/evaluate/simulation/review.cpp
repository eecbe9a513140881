// Checks a request, and words the caveats of its result.

#include "evaluate/simulation/review.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "evaluate/operations/adaptive_routing.hpp"
#include "evaluate/operations/sharp.hpp"

namespace railwright {
namespace {

void require_within(Count value, Count most, std::string_view what) {
  if (value >= 1 && value <= most) return;
  refuse(Code::bad_value, Message("there cannot be {count} {}", as_number(value), what),
         fmt::format("Give from 1 to {}.", number_text(most)));
}

void require_own_nodes(const Design& design, const std::vector<Job>& jobs) {
  PerRow<Device, bool> taken(design.devices);
  std::set<std::pair<DeviceId, int>> taken_gpus;
  for (const Job& job : jobs) {
    if (jobs.size() > 1 && (job.nodes.empty() || !job.flows.empty()))
      refuse(Code::usage, "a flow list or a job on the whole cluster cannot run beside other jobs",
             "Run it alone.");
    if (job.flows.empty() == (job.operation == Operation::flows))
      refuse(Code::usage, "the operation 'flows' and a flow list go together",
             "Give the list with --flows FILE.");
    const auto take = [&](const FlowEnd& end) {
      const auto other = taken_gpus.lower_bound({end.node, 0});
      const bool is_free = end.gpu ? taken_gpus.emplace(end.node, *end.gpu).second
                                   : other == taken_gpus.end() || other->first != end.node;
      if (taken[end.node] || !is_free || design.devices[end.node].role != Role::node) {
        refuse(Code::bad_value,
               Message("{device} is not a free GPU node", design.devices[end.node].name),
               "Name each node, or each GPU of it, once and in one job.");
      }
      taken[end.node] = !end.gpu;
    };
    std::ranges::for_each(job.gpus, take);
    if (!job.gpus.empty()) continue;
    for (const DeviceId node : job.nodes) take({node});
  }
}

/// Why a job cannot run at all; empty if it can.
Message lost_gpus(const RoutedFabric& fabric, const Ranks& ranks) {
  const GpuPorts& ports = fabric.ports;
  const auto stopped =
      std::ranges::count_if(ranks.nodes, [&](std::uint32_t node) { return fabric.stopped[node]; });
  if (stopped > 0) {
    const std::uint32_t first = *std::ranges::find_if(
        ranks.nodes, [&](std::uint32_t node) { return fabric.stopped[node]; });
    return {"it has lost {nodes}, the first being {device}", as_count(stopped, "node"),
            fabric.design.devices[ports.nodes[first]].name};
  }
  if (ranks.domains.size() == 1 || ranks.operation == Operation::flows) return {};
  Count cut_off = 0;
  std::uint32_t first = nowhere;
  for (const Ranks::Domain& domain : ranks.domains) {
    for (const std::uint32_t endpoint : domain.endpoints) {
      if (std::ranges::any_of(ports.lanes_of(endpoint), [](const GpuPorts::Lane& lane) {
            return static_cast<bool>(lane.link);
          }))
        continue;
      cut_off += ports.gpus_of(endpoint);
      first = std::min(first, ports.first_gpu(endpoint));
    }
  }
  if (cut_off == 0) return {};
  return {"the fabric has no link left to {gpus}, the first being {gpu}", as_count(cut_off, "GPU"),
          fabric.name_of_gpu(first)};
}

void review_constants(const RoutedFabric& fabric, const std::vector<Ranks>& jobs,
                      Simulation& simulation) {
  const Catalog& catalog = fabric.design.catalog;
  const std::string& id = catalog.id_of(fabric.group.platform);
  if (fabric.ports.gpus > 1 && !catalog.models[fabric.group.platform].platform.scale_up_gb_s) {
    const std::string fix = fmt::format("Give platforms.{}.scale_up_gb_s in a catalog file.", id);
    if (std::ranges::any_of(jobs, [](const Ranks& ranks) { return ranks.domains.size() == 1; }))
      refuse(Code::missing_key,
             "a job inside one node needs the speed of the link between its GPUs", fix);
    simulation.diagnostics.emplace_back(
        Code::prediction_caveat,
        "the link between a node's GPUs has no known speed, and is taken to limit nothing", fix);
  } else if (fabric.ports.gpus > 1 && fabric.constants.scale_up.empty()) {
    simulation.diagnostics.emplace_back(
        Code::prediction_caveat,
        Message("no measured run stands behind the scale-up efficiency for {platform}", id),
        "Add an entry under collectives in a catalog file.");
  }
  if (std::ranges::any_of(jobs, &Ranks::crosses_racks)) {
    simulation.diagnostics.emplace_back(Code::prediction_caveat,
                                        "across rack systems published runs differ widely, for "
                                        "reasons that their sources do not give",
                                        "Plan on the range, not on one figure.");
  }
}

}  // namespace

void require_sound_request(const Design& design, const SimulationRequest& request) {
  require_within(std::ssize(request.jobs), 256, "jobs");
  require_within(std::max<Count>(std::ssize(request.sizes), 1), 256, "sizes");
  for (const Count size : request.sizes)
    require_within(size, Count{1} << 50U, "bytes in a message");
  require_within(request.queue_pairs, 128, "queue pairs");
  require_within(request.seeds, 1000, "seeds");
  require_own_nodes(design, request.jobs);
  double listed_bytes = 0;
  for (const ListedFlow& flow : request.jobs.front().flows)
    listed_bytes += static_cast<double>(flow.bytes);
  if (listed_bytes > 0x1p62)
    refuse(Code::limit_exceeded, "the flows add up to more than 4 EiB", "Scale them down.");

  const auto has_it = [&](const Job& job) {
    return std::ranges::count(algorithms_of(job.operation), request.algorithm) > 0;
  };
  if (!request.algorithm || std::ranges::any_of(request.jobs, has_it)) return;
  const Operation operation = request.jobs.front().operation;
  std::vector<std::string> names;
  for (const Algorithm algorithm : algorithms_of(operation)) names.push_back(name_of(algorithm));
  refuse(
      Code::bad_value,
      Message("{op} has no {algorithm} algorithm", name_of(operation), name_of(*request.algorithm)),
      fmt::format("Choose {}, or leave it out for the best.", list_text(names, "or")));
}

GroupId group_of_jobs(const Design& design, const std::vector<Job>& jobs) {
  GroupId first;
  const auto admit = [&](DeviceId node) {
    const GroupId group = design.devices[node].group;
    if (!first) first = group;
    const NodeGroup& one = design.groups[first];
    const NodeGroup& other = design.groups[group];
    if (other.rails.empty()) {
      refuse(Code::bad_value,
             Message("{} no compute fabric to predict a run on",
                     design.groups.size() > 1 ? Message("the group {group} has", other.name)
                                              : "the design has"),
             "Give it one with compute.technology.");
    }
    if (group == first || run_together(design, one, other)) return;
    refuse(Code::bad_value,
           Message("the groups {first} and {second} {}, and {} cannot be predicted", one.name,
                   other.name,
                   are_built_alike(one, other) ? "are on separate fabrics"
                                               : "differ in their GPUs or rails",
                   jobs.size() > 1 ? "jobs on both at once" : "a run across both"),
           fmt::format("Run on one group, as with --job {}.", one.name));
  };
  for (const Job& job : jobs) {
    std::ranges::for_each(job.nodes, admit);
    for (const ListedFlow& flow : job.flows)
      std::ranges::for_each(std::array{flow.from.node, flow.to.node}, admit);
    if (!job.nodes.empty() || !job.flows.empty()) continue;
    for (const DeviceId id : design.devices.ids()) {
      if (design.devices[id].role == Role::node) admit(id);
    }
  }
  if (!first)
    refuse(Code::bad_value, "the design has no GPU nodes to run a job on",
           "Check the pack's devices.csv.");
  return first;
}

void choose_routing(const Design& design, const NodeGroup& group, const SimulationRequest& request,
                    Simulation& simulation) {
  const Network* network = design.network_of(group);
  if (network == nullptr)
    refuse(Code::bad_value, "the model has no compute network to predict a run on",
           "Check the pack's model.yaml.");
  const std::string obstacle = obstacle_to_adapting(design, *network, simulation.platform);
  const Protocol protocol = network->protocol;
  const Routing plain = protocol == Protocol::infiniband ? Routing::fixed : Routing::ecmp;
  simulation.routing = request.routing.value_or(obstacle.empty() ? Routing::adaptive : plain);
  simulation.routing_why = request.routing    ? "as asked"
                           : obstacle.empty() ? "this fabric offers it, once it is turned on"
                                              : obstacle;
  if (simulation.routing == plain || (simulation.routing == Routing::adaptive && obstacle.empty()))
    return;
  simulation.diagnostics.emplace_back(
      Code::prediction_caveat,
      simulation.routing == Routing::adaptive
          ? Message("{}", obstacle)
          : Message("{protocol} does not use {routing} routing", title_of(protocol),
                    name_of(simulation.routing)),
      "Read the result as a what-if.");
}

void choose_reduction(const RoutedFabric& fabric, const SimulationRequest& request,
                      Simulation& simulation) {
  const bool asked = request.algorithm == Algorithm::sharp;
  if (!asked && !fabric.design.requirements.operations.infiniband.sharp.value_or(false)) return;
  const std::string obstacle = obstacle_to_sharp(fabric.design, *fabric.network);
  simulation.sharp = asked || obstacle.empty();
  if (obstacle.empty()) return;
  simulation.diagnostics.emplace_back(
      Code::prediction_caveat, Message("{}", obstacle),
      asked ? "Read the result as a what-if." : "The prediction does without it.");
}

void review_jobs(const RoutedFabric& fabric, const std::vector<Ranks>& jobs,
                 Simulation& simulation) {
  for (const Ranks& ranks : jobs) {
    if (ranks.gpus < 2)
      refuse(Code::bad_value, "a job of one GPU sends nothing", "Give it at least two.");
    simulation.jobs.push_back(
        {ranks.operation, std::ssize(ranks.nodes), ranks.gpus, std::ssize(ranks.domains)});
  }
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (const Message cause = lost_gpus(fabric, jobs[job]); !cause.empty())
      mark_partitioned(simulation, job, cause);
  }
  review_constants(fabric, jobs, simulation);
}

void mark_partitioned(Simulation& simulation, std::size_t job, const Message& cause) {
  simulation.jobs[job].partitioned = true;
  simulation.diagnostics.emplace_back(
      Code::job_partitioned,
      Message("{} is partitioned: {}",
              simulation.jobs.size() > 1 ? Message("job {job}", job + 1) : "the job", cause),
      simulation.failed.empty()
          ? "Leave out --algorithm: the hierarchical one changes rail inside the node."
          : "It would fail, not slow down. Name the nodes that are left with --job.");
}

}  // namespace railwright
