// A simulation as text and JSON.

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "emit/results/design.hpp"
#include "emit/results/predictions.hpp"
#include "evaluate/simulation/request.hpp"

namespace railwright {
namespace {

std::string flow_end_name(const Design& design, const FlowEnd& end) {
  return design.devices[end.node].name + (end.gpu ? fmt::format(":{}", *end.gpu) : "");
}

std::string size_table(const JobResult& job, bool with_spread, const Style& style) {
  std::vector<std::string> headings{">size (B)",  ">size",         "algorithm",
                                    ">time (us)", ">algbw (GB/s)", ">busbw (GB/s)"};
  if (with_spread) headings.emplace_back(">over the seeds");
  headings.emplace_back(">range");
  DataTable table(headings);
  for (const SizeResult& row : job.results) {
    std::vector<Cell> cells{std::to_string(row.bytes),
                            bytes_text(row.bytes),
                            name_of(row.algorithm),
                            fmt::format("{:.1f}", row.time_us),
                            fmt::format("{:.2f}", row.algbw_gb_s),
                            fmt::format("{:.2f}", row.busbw_gb_s)};
    if (with_spread)
      cells.emplace_back(fmt::format("{:.2f} to {:.2f}", row.min_busbw_gb_s, row.max_busbw_gb_s));
    const int places = row.high_busbw_gb_s < 10 ? 2 : 0;
    cells.emplace_back(
        fmt::format("{:.{}f} to {:.{}f}", row.low_busbw_gb_s, places, row.high_busbw_gb_s, places));
    table.add(std::move(cells));
  }
  return table.text(style);
}

std::string slowest_flows(const Design& design, const Job& asked, const JobResult& job,
                          const Style& style) {
  constexpr std::size_t max_shown = 10;
  std::vector<std::size_t> order(job.flow_times_us.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t flow) { return job.flow_times_us[flow]; });
  DataTable table(
      {order.size() > max_shown ? "Last to end" : "From", "To", ">size", ">time (us)", ">GB/s"});
  for (const std::size_t index : order | std::views::take(max_shown)) {
    const ListedFlow& flow = asked.flows[index];
    const double time_us = job.flow_times_us[index];
    table.add({flow_end_name(design, flow.from), flow_end_name(design, flow.to),
               bytes_text(flow.bytes), fmt::format("{:.1f}", time_us),
               fmt::format("{:.2f}", static_cast<double>(flow.bytes) / time_us / 1000)});
  }
  return table.text(style);
}

std::string limit_text(const JobResult& job) {
  std::string text;
  for (const Bottleneck& bottleneck : job.bottlenecks) {
    text += labelled(text.empty() ? "Bottleneck" : "",
                     fmt::format("{} ({} busy)", bottleneck.name,
                                 percent_text(std::round(100 * bottleneck.busy) / 100)));
  }
  if (const Count more = job.equally_busy - std::ssize(job.bottlenecks); more > 0)
    text += labelled("", fmt::format("and {} more within 1% of these", number_text(more)));
  if (job.mean_flow_gb_s)
    text += labelled("Flows", fmt::format("{:.2f} GB/s on average; the time is the slowest one's",
                                          *job.mean_flow_gb_s));
  return text + labelled("Method", job.method + ": " + job.method_why);
}

std::string assumed_text(const Design& design, const SimulationRequest& request,
                         const Simulation& simulation) {
  const Collectives& constants = simulation.constants;
  const std::string& named_link = design.catalog.models[simulation.platform].platform.scale_up;
  const std::string link = named_link.empty() ? "the scale-up link" : named_link;
  const std::string hashing =
      fmt::format(", {} a connection, the median of {}",
                  count_text(request.queue_pairs, "queue pair"), count_text(request.seeds, "seed"));
  return (simulation.failed.empty() ? "" : labelled("Failed", list_text(simulation.failed))) +
         labelled("Routing", fmt::format("{}{} ({})", name_of(simulation.routing),
                                         simulation.routing == Routing::ecmp ? hashing : "",
                                         simulation.routing_why)) +
         labelled("Assumed",
                  fmt::format("efficiencies of {} on the fabric and {} on {}{}; {} us a step and "
                              "{} a message; {} in the fabric's switches (catalog entry {})",
                              percent_text(constants.fabric_efficiency),
                              percent_text(constants.scale_up_efficiency), link,
                              constants.reduction_efficiency
                                  ? fmt::format(", or {} where its switch reduces",
                                                percent_text(*constants.reduction_efficiency))
                                  : "",
                              decimal(constants.step_us), decimal(constants.message_us),
                              simulation.sharp ? "SHARP" : "no reduction",
                              design.catalog.entries[constants.entry].id)) +
         "This is a prediction, not a measurement. Published runs on sound clusters fall in or "
         "near the range.\n";
}

Json job_json(const Design& design, const Job& asked, const JobResult& job) {
  Json json{{"op", name_of(job.operation)},
            {"nodes", job.nodes},
            {"gpus", job.gpus},
            {"scale_up_domains", job.domains},
            {"partitioned", job.partitioned},
            {"results", Json::array()},
            {"bottlenecks", Json::array()},
            {"equally_busy", job.equally_busy},
            {"method", job.partitioned ? Json() : Json(job.method)},
            {"method_why", job.method_why}};
  for (const SizeResult& row : job.results) {
    json["results"].push_back({{"bytes", row.bytes},
                               {"algorithm", name_of(row.algorithm)},
                               {"time_us", json_rounded(row.time_us, 3)},
                               {"algbw_gb_s", json_rounded(row.algbw_gb_s, 6)},
                               {"busbw_gb_s", json_rounded(row.busbw_gb_s, 6)},
                               {"busbw_min_gb_s", json_rounded(row.min_busbw_gb_s, 6)},
                               {"busbw_max_gb_s", json_rounded(row.max_busbw_gb_s, 6)},
                               {"busbw_low_gb_s", json_rounded(row.low_busbw_gb_s, 6)},
                               {"busbw_high_gb_s", json_rounded(row.high_busbw_gb_s, 6)}});
  }
  for (const Bottleneck& bottleneck : job.bottlenecks)
    json["bottlenecks"].push_back(
        {{"name", bottleneck.name}, {"busy", json_rounded(bottleneck.busy, 3)}});
  if (job.mean_flow_gb_s) json["mean_flow_gb_s"] = json_rounded(*job.mean_flow_gb_s, 3);
  for (std::size_t index = 0; index < job.flow_times_us.size(); ++index) {
    const ListedFlow& flow = asked.flows[index];
    json["flows"].push_back({{"src", flow_end_name(design, flow.from)},
                             {"dst", flow_end_name(design, flow.to)},
                             {"bytes", flow.bytes},
                             {"time_us", json_rounded(job.flow_times_us[index], 3)}});
  }
  return json;
}

}  // namespace

std::string simulation_text(const Design& design, const SimulationRequest& request,
                            const Simulation& simulation, const Style& style) {
  std::vector<std::string> sections;
  for (std::size_t index = 0; index < simulation.jobs.size(); ++index) {
    const JobResult& job = simulation.jobs[index];
    std::string text =
        style.paint(
            Colour::bold,
            fmt::format("{}{} on {} in {}",
                        simulation.jobs.size() > 1 ? fmt::format("Job {}: ", index + 1) : "",
                        name_of(job.operation), count_text(job.gpus, "GPU"),
                        count_text(job.nodes, "node"))) +
        (job.partitioned ? ": partitioned\n" : ", predicted\n");
    if (!job.partitioned) {
      text +=
          size_table(job, simulation.routing == Routing::ecmp && request.seeds > 1, style) + "\n";
      if (!job.flow_times_us.empty())
        text += slowest_flows(design, request.jobs[index], job, style) + "\n";
      text += limit_text(job);
    }
    sections.push_back(std::move(text));
  }
  if (!std::ranges::all_of(simulation.jobs, &JobResult::partitioned))
    sections.back() +=
        (sections.size() > 1 ? "\n" : "") + assumed_text(design, request, simulation);
  if (!simulation.diagnostics.empty())
    sections.push_back(diagnostics_text(simulation.diagnostics, style));
  return join(sections, "\n");
}

Json simulation_json(const Design& design, const SimulationRequest& request,
                     const Simulation& simulation) {
  const Collectives& constants = simulation.constants;
  Json body{{"prediction", true}};
  body.update(job_json(design, request.jobs.front(), simulation.jobs.front()));
  for (std::size_t index = 0; simulation.jobs.size() > 1 && index < simulation.jobs.size(); ++index)
    body["jobs"].push_back(job_json(design, request.jobs[index], simulation.jobs[index]));
  body["routing"] = name_of(simulation.routing);
  body["routing_why"] = simulation.routing_why;
  if (simulation.routing == Routing::ecmp)
    body.update({{"queue_pairs", request.queue_pairs}, {"seeds", request.seeds}});
  body["failed"] = simulation.failed;
  body["assumed"] = {
      {"entry", design.catalog.entries[constants.entry].id},
      {"fabric_efficiency", constants.fabric_efficiency},
      {"scale_up_efficiency", constants.scale_up_efficiency},
      {"reduction_efficiency",
       constants.reduction_efficiency ? Json(*constants.reduction_efficiency) : Json()},
      {"step_us", constants.step_us},
      {"message_us", constants.message_us},
      {"sharp", simulation.sharp}};
  return json_document(body, simulation.diagnostics);
}

}  // namespace railwright
