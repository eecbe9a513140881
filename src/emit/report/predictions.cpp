// The report's sections on bandwidth and failures.

#include "emit/results/predictions.hpp"

#include <fmt/format.h>

#include "emit/report/parts.hpp"
#include "emit/report/sections.hpp"
#include "evaluate/acceptance/test_plan.hpp"
#include "evaluate/simulation/request.hpp"

namespace railwright {
namespace {

/// Above this size the predictions would take longer than all the rest of a pack.
constexpr Count max_predicted_gpus = 147'456;

Markup left_to(std::string_view command) {
  return remark(
      fmt::format("Above {} GPUs this is left out, to keep the report quick. For it, run ",
                  number_text(max_predicted_gpus)) +
      tag("code", fmt::format("railwright {}", command)) + " on the spec or the pack.");
}

Markup bisection_table(const Design& design, const Summary& summary, const Control& control) {
  DataTable table({"~Fabric", ">Hosts", ">Bisection", ">Most switch hops", ">Their latency"},
                  "Bisection");
  bool sampled = false;
  for (const Fabric fabric : design.fabrics()) {
    control.poll();
    const FabricAnalysis analysis = analyze_fabric(design, fabric);
    sampled = sampled || !analysis.every_leaf_tried;
    std::optional<double> latency;
    for (const LongestPath& path : analysis.paths) {
      if (path.switches == analysis.max_switch_hops) latency = std::max(latency, path.latency_ns);
    }
    table.add(
        {capitalised(title_of(fabric)), number_text(analysis.hosts),
         (analysis.bisection.exact() ? "" : "at most ") + bandwidth_text(analysis.bisection.gbps),
         number_text(analysis.max_switch_hops),
         latency ? fmt::format("{:.2f} µs", *latency / 1000) : "unknown"});
  }
  return table.html() +
         remark(fmt::format(
             "Bisection is the least bandwidth, in one direction, between two halves "
             "of the hosts: on the compute fabric of the GPU nodes, and of the weakest "
             "fabric where groups have their own. "
             "Latency is one way on an idle fabric, in cables and switches only.{}{}",
             summary.unknown_cables > 0 ? " It leaves out the cables whose lengths are unknown."
                                        : "",
             sampled ? " The paths are the longest from a sample of the leaves." : ""));
}

/// On every node, or on those of `group`.
Markup collective_table(const Design& design, GroupId group, const Control& control) {
  constexpr Count size = Count{8} << 30U;
  DataTable table({"Collective", "Algorithm", ">Time", ">Bus bandwidth", ">Range", "~Busiest"},
                  "Collectives");
  std::vector<DeviceId> nodes;
  for (const DeviceId id : design.devices.ids()) {
    if (group && design.devices[id].group == group) nodes.push_back(id);
  }
  std::string basis;
  Diagnostics caveats;
  for (const Operation operation : {Operation::all_reduce, Operation::alltoall}) {
    collect(caveats, [&] {
      const Simulation simulation =
          simulate(design, {.jobs = {Job{operation, nodes}}, .sizes = {size}}, {control.stop});
      for (const Diagnostic& diagnostic : simulation.diagnostics) caveats.add(diagnostic);
      const JobResult& job = simulation.jobs.front();
      if (job.results.empty()) return;
      const SizeResult& result = job.results.front();
      table.add({tag("code", name_of(operation)), name_of(result.algorithm),
                 figure_text(result.time_us / 1000, "ms"), figure_text(result.busbw_gb_s, "GB/s"),
                 fmt::format("{:.0f} to {:.0f}", result.low_busbw_gb_s, result.high_busbw_gb_s),
                 job.bottlenecks.empty()
                     ? Markup()
                     : job.bottlenecks.front().name +
                           (job.equally_busy > 1
                                ? tag("small", fmt::format("and {} more, as busy",
                                                           number_text(job.equally_busy - 1)))
                                : Markup())});
      basis = fmt::format(
          "For {} over all GPUs{}, with {} routing ({}) and an efficiency of {} on the fabric. "
          "These are predictions, not measurements.",
          bytes_text(size), group ? " of " + design.groups[group].name : "",
          name_of(simulation.routing), simulation.routing_why,
          percent_text(simulation.constants.fabric_efficiency));
    });
  }
  std::vector<std::string> notes;
  for (const Diagnostic& caveat : caveats.all()) notes.push_back(sentence(caveat.message));
  return (basis.empty() ? Markup() : table.html() + remark(basis)) + bullets(notes);
}

}  // namespace

Markup bandwidth_section(const ReportData& data, const Control& control) {
  if (data.summary.gpus > max_predicted_gpus) return left_to("analyze");
  const Design& design = data.design;
  const Markup bisection = bisection_table(design, data.summary, control);
  if (kinds_of_node(design).size() == 1) return bisection + collective_table(design, {}, control);
  Markup body = bisection;
  for (const GroupId group : design.groups.ids())
    body += tag("h3", "The group " + design.groups[group].name) +
            collective_table(design, group, control);
  return body;
}

Markup failures_section(const ReportData& data, const Control& control) {
  if (data.summary.gpus > max_predicted_gpus) return left_to("analyze");
  return remark(
             "The worst single failure of each kind in the compute fabric, and the bandwidth left "
             "when all GPUs send across it. A GPU that can be reached only through its neighbours "
             "is cut off.") +
         failure_table(single_failures(data.design, control)).html();
}

}  // namespace railwright
