// Analyses and simulates.

#include "api/operations/predictions.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "emit/results/predictions.hpp"
#include "evaluate/flows/solver.hpp"
#include "evaluate/operations/scheduler_groups.hpp"
#include "evaluate/simulation/request.hpp"

namespace railwright {

namespace {

Json brief_outage_json(const Design& design, OutageReport report) {
  std::set<RackId> racks;
  for (const OutageReport::HitNode& node : report.nodes)
    racks.insert(design.devices[node.node].rack);
  for (const DrainedNode& node : report.drain) racks.insert(design.devices[node.node].rack);
  for (const DeviceId id : report.devices_down) racks.insert(design.devices[id].rack);
  Json totals{{"nodes_hit", report.nodes.size()},
              {"devices_lost", report.devices_down.size()},
              {"racks_hit", Json::array()}};
  for (const RackId rack : racks) {
    if (rack) totals["racks_hit"].push_back(design.racks[rack].name);
  }
  constexpr std::size_t max_listed = 100;
  std::ranges::stable_sort(report.nodes, {}, [](const OutageReport::HitNode& node) {
    return node.impact.worst_gpu_share;
  });
  report.nodes.resize(std::min(report.nodes.size(), max_listed));
  report.devices_down.resize(std::min(report.devices_down.size(), max_listed));
  Json outage = outage_json(design, report);
  outage.update(totals);
  return outage;
}

/// The largest group's nodes that have every rail cabled. A cluster as it was found often has odd
/// hosts and dead ports, with which no job would start.
std::vector<DeviceId> runnable_nodes(const Design& design) {
  PerRow<Device, std::set<int>> rails(design.devices);
  for (const Link& link : design.links) {
    if (link.kind == LinkKind::access && link.rail != no_index)
      rails[link.a.device].insert(link.rail);
  }
  std::vector<std::vector<DeviceId>> groups(design.groups.size() + 1);
  for (const DeviceId id : design.devices.ids()) {
    const GroupId group = design.devices[id].group;
    if (group && !rails[id].empty() && rails[id].size() == design.groups[group].rails.size())
      groups[group.index()].push_back(id);
  }
  return std::ranges::max(groups, {}, &std::vector<DeviceId>::size);
}

/// Very many flows or jobs are their own sample of the hash, so they take fewer seeds: an odd
/// count.
int usual_seeds(const Design& design, const SimulationRequest& request) {
  auto flows = std::ssize(request.jobs.front().flows);
  for (const Job& job : request.jobs) {
    if (job.operation != Operation::permutation) continue;
    for (const DeviceId node : job.nodes.empty() ? gpu_nodes(design) : job.nodes)
      flows += design.model_of(node).platform.gpus;
  }
  constexpr Count many_jobs = 16;
  flows = std::max(flows, std::ssize(request.jobs) * crowd_of_flows / many_jobs);
  const Count seeds =
      request.seeds * Count{crowd_of_flows} / std::max<Count>(flows, crowd_of_flows);
  return static_cast<int>(std::max<Count>(seeds - 1 + (seeds % 2), 1));
}

}  // namespace

AnalyzeResult analyze_operation(const Design& design, const AnalyzeRequest& request,
                                const Context& context) {
  AnalyzeResult result{&design};
  if (request.outage_only || !request.fail.empty())
    result.outage = assess_outage(design, request.fail, context.control);
  if (!request.outage_only) result.analysis = analyze(design, context.control);
  return result;
}

Json AnalyzeResult::json() const {
  if (analysis) return analysis_json(*design, *analysis, outage ? &*outage : nullptr);
  return json_document({{"outage", brief_outage_json(*design, outage.value_or(OutageReport()))}});
}

std::string AnalyzeResult::text(const TextOptions& options) const {
  return outage ? outage_text(*design, *outage)
                : analysis_text(analysis.value_or(Analysis()), options.style);
}

SimulationRequest read_simulation_request(const SimulateRequest& request, const Context& context) {
  SimulationRequest read{.sizes = parse_sizes(request.sizes), .fail = request.fail};
  Operation& operation = read.jobs.front().operation;
  operation = parse_choice<Operation>(
      request.operation.value_or(request.flows_file ? "flows" : "all_reduce"), context.field("op"));
  if (request.flows_file &&
      (operation != Operation::flows || !request.sizes.empty() || !request.jobs.empty()))
    refuse(Code::usage, Message("{field} gives its own ends and sizes", context.field("flows")),
           fmt::format("Leave out {}, {} and {}.", context.field("op"), context.field("size"),
                       context.field("job")));
  if (request.stride && (request.flows_file || request.jobs.size() > 1))
    refuse(Code::usage, Message("{field} divides one job", context.field("stride")),
           fmt::format("Give at most one {}, and no {}.", context.field("job"),
                       context.field("flows")));
  if (const auto& text = request.algorithm;
      text && match_key(*text) != "best" && match_key(*text) != "auto")
    read.algorithm = parse_choice<Algorithm>(*text, context.field("algorithm"));
  if (request.routing)
    read.routing = parse_choice<Routing>(*request.routing, context.field("routing"));
  if (request.with_routes && read.routing != Routing::fixed)
    refuse(Code::usage,
           Message("{field} lists the tables of static routing", context.field("routes")),
           fmt::format("Add {} static.", context.field("routing")));
  read.queue_pairs = request.queue_pairs.value_or(read.queue_pairs);
  read.seeds = request.seeds.value_or(read.seeds);
  read.seed = request.seed.value_or(1);
  return read;
}

SimulateResult simulate_operation(const Design& design, const SimulateRequest& request,
                                  const Context& context) {
  SimulateResult result{&design, read_simulation_request(request, context)};
  const std::optional<std::string>& list = request.flows_file;
  result.request.jobs =
      list ? std::vector{read_flow_list(design, context.read(*list, max_flow_list_bytes), *list)}
           : parse_jobs(design, request.jobs, result.request.jobs.front().operation);
  Count left_out = 0;
  if (!list && request.jobs.empty() && !design.imported.sources.empty()) {
    std::vector<DeviceId> nodes = runnable_nodes(design);
    left_out = nodes.empty() ? 0
                             : std::ranges::count(design.devices, Role::node, &Device::role) -
                                   std::ssize(nodes);
    if (left_out > 0) result.request.jobs.front().nodes = std::move(nodes);
  }
  if (request.stride)
    result.request.jobs = strided_jobs(design, result.request.jobs.front(), *request.stride);
  if (!request.seeds) result.request.seeds = usual_seeds(design, result.request);
  result.simulation = simulate(design, result.request, context.control);
  if (left_out > 0)
    result.simulation.diagnostics.emplace_back(
        Code::prediction_caveat,
        Message("the job leaves out {nodes} that lack a rail or are not of the largest group",
                as_count(left_out, "node")),
        fmt::format("Choose the nodes with {}.", context.field("job")));
  return result;
}

Json SimulateResult::json() const {
  return simulation_json(*design, request, simulation);
}

std::string SimulateResult::text(const TextOptions& options) const {
  return simulation_text(*design, request, simulation, options.style);
}

OutputFile SimulateResult::routes() const {
  return {"routes.csv",
          [this](const ByteSink& sink) { write_static_loads(*design, request.fail, sink); }};
}

}  // namespace railwright
