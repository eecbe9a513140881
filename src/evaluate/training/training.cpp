// Puts a prediction together: the run, its GPUs, the layout, and what follows from the step.

#include "evaluate/training/training.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "evaluate/simulation/review.hpp"

namespace railwright {
namespace {

/// What clusters on ECMP are usually tuned to.
constexpr int usual_queue_pairs = 4;
/// A checkpoint holds each weight in 16 bits, and the optimizer's three values of 32.
constexpr double checkpoint_bytes_per_weight = 14;

void require_workload(const Workload& workload) {
  Diagnostics missing;
  const auto need = [&](bool given, const char* key, const char* example) {
    if (given) return;
    missing.add({Code::missing_key, Message("the workload has no {key}", key),
                 fmt::format("Give one, such as {}.", example), fmt::format("workload.{}", key)});
  };
  need(!workload.model.empty(), "model", "llama3-70b or a config.json");
  need(workload.batch.has_value(), "batch", "256 sequences for each step");
  need(workload.sequence.has_value(), "sequence", "8192 tokens");
  missing.stop_on_errors();
}

TrainingConstants constants_for_gpu(const Catalog& catalog, const std::string& gpu) {
  for (const std::string& wanted : {match_key(gpu), std::string()}) {
    for (const TrainingConstants& entry : catalog.training) {
      if (match_key(entry.gpu) == wanted) return entry;
    }
  }
  refuse(Code::missing_key, Message("the catalog has no constants for training on {gpu}", gpu),
         "Add an entry under training in a catalog file.");
}

void describe_step(const RoutedFabric& fabric, FabricTimer& timer, Training& training) {
  StepWork work = work_of(training.run, training.layout);
  timer.route(work);
  for (const Exchange& exchange : work.exchanges) {
    const FabricTimer::Route route = timer.route_of(training.layout, exchange);
    if (const auto& ends = route.trial->unjoined)
      refuse(Code::job_partitioned,
             Message("the job is partitioned: GPU {from} has no path to GPU {to}",
                     fabric.name_of_gpu(ends->first), fabric.name_of_gpu(ends->second)),
             "It would fail, not slow down. Give it the nodes of one part.");
    const std::vector<Bottleneck>& busiest = route.trial->bottlenecks;
    training.exchanges.push_back(
        {exchange, route.algorithm, busiest.empty() ? "" : busiest.front().name});
  }
  training.memory =
      memory_of(training.run, training.layout, LayerShare(training.run, training.layout));
  training.time = time_step(training.run.constants, work);
  IdealSteps ideal = training.search.ideal;
  ideal.lower_to(training.run.constants, work);
  training.network_share = 1 - (ideal.free_fabric_s / training.time.total());
  training.communication_share = 1 - (ideal.free_exchanges_s / training.time.total());
}

std::vector<DeviceId> nodes_in_use(const RoutedFabric& fabric, const GpuAllocation& allocation,
                                   const ParallelLayout& layout) {
  std::set<DeviceId> nodes;
  for (const std::uint32_t gpu : allocation.place(layout.gpus(), allocation.block_for(layout)))
    nodes.insert(fabric.ports.nodes[gpu / fabric.ports.gpus]);
  return {nodes.begin(), nodes.end()};
}

void add_caveats(const Design& design, const GpuAllocation& allocation, const TrainingJob& job,
                 Training& training) {
  const auto note = [&](const Message& message, const std::string& fix) {
    training.diagnostics.emplace_back(Code::prediction_caveat, message, fix);
  };
  if (allocation.drained_nodes > 0)
    note(
        Message(
            "the job leaves out {nodes} with no power, no storage or a GPU cut off from the fabric",
            as_count(allocation.drained_nodes, "node")),
        "A job that was running on them would stop, and start again on the rest.");
  if (allocation.parted_nodes > 0)
    note(
        Message("the fabric is partitioned, so the job leaves out {nodes} with no path to the rest",
                as_count(allocation.parted_nodes, "node")),
        "A job that was running across the parts would stop.");
  if (!training.failed.empty() && training.interruptions.checkpoints)
    note("the time of a checkpoint takes no account of the failures",
         "If storage has lost bandwidth, give the time of a checkpoint.");
  if (const Count idle = allocation.gpus - training.layout.gpus(); idle > 0)
    note(Message("the layout leaves {idle_gpus} of the job's {gpus} idle", as_number(idle),
                 as_count(allocation.gpus, "GPU")),
         "A batch that more counts of GPUs divide may use them.");
  const Count all_nodes = std::ranges::count(design.devices, Role::node, &Device::role);
  const Count others = all_nodes - allocation.drained_nodes - allocation.parted_nodes -
                       (allocation.gpus / allocation.node_gpus);
  if (others > 0 && job.listed.nodes.empty() && !job.nodes)
    note(Message(
             "the job runs on the group {group}, and leaves out {nodes} that cannot train with it",
             design.groups[job.group].name, as_count(others, "node")),
         "For another group, give its name as the job.");
  if (!training.run.constants.calibrated)
    note(Message("no measured training run stands behind the constants for {gpu}", training.gpu),
         "Compare networks with it, and take the absolute figures from a trial.");
  if (training.search.gap > 0)
    note(Message("the search stopped early, and an untried layout could be up to {percent}% faster",
                 as_decimal(std::ceil(100 * training.search.gap))),
         "Give some of the degrees, to narrow it.");
}

}  // namespace

TrainingRun training_run(const Design& design, const NodeGroup& group, const Workload& workload,
                         const Catalog& models) {
  require_workload(workload);
  const PlatformFacts platform = rated_platform(design, group);
  const std::string& id = design.catalog.id_of(group.platform);
  const auto fact = [&](const std::optional<double>& value, const char* key) {
    if (value.value_or(0) > 0) return value.value_or(0);
    refuse(Code::missing_key,
           Message("training cannot be predicted without the {fact} of {platform}", key, id),
           design.catalog.models[group.platform].unknown
               ? "Import the cluster again, and name its platform."
               : fmt::format("Give platforms.{}.{} in a catalog file.", id, key));
  };
  const EntryId model = models.require(workload.model, {Section::models}, "workload.model");
  TrainingRun run{.model = models.transformers[models.row_of<Transformer>(model)],
                  .batch = workload.batch.value_or(1),
                  .sequence = workload.sequence.value_or(1),
                  .precision = workload.precision.value_or(Precision::bf16),
                  .constants = constants_for_gpu(design.catalog, platform.gpu)};
  const PeakRates& rates = platform.tflops;
  run.bf16_flops = 1e12 * fact(rates.bf16, "tflops.bf16");
  // The formats that scale small blocks came with those of four bits.
  const std::array<std::optional<double>, 4> peaks{rates.bf16, rates.fp8,
                                                   rates.fp4 ? rates.fp8 : std::nullopt, rates.fp4};
  run.peak_flops = 1e12 * peaks.at(index_of(run.precision)).value_or(0);
  if (run.peak_flops == 0)
    refuse(Code::bad_value,
           Message("the catalog has no rate for {precision} on the GPUs of {platform}",
                   name_of(run.precision), id),
           fmt::format("Choose {}, or give platforms.{}.tflops in a catalog file if they have it.",
                       rates.fp8 ? "fp8 or bf16" : "bf16", id),
           "workload.precision");
  run.memory_bytes_s =
      1e12 * fact(platform.gpu_memory_tb_s, "gpu_memory_tb_s") * run.constants.memory_efficiency;
  run.usable_bytes =
      gpu_gigabyte * (fact(platform.gpu_memory_gb, "gpu_memory_gb") - run.constants.reserved_gb);
  if (platform.gpus > 1) fact(platform.scale_up_gb_s, "scale_up_gb_s");
  return run;
}

Training predict_training(const Design& design, const Workload& workload, const Catalog& models,
                          const Control& control) {
  require_workload(workload);
  const TrainingJob job(design, workload.job);
  const NodeGroup& group = design.groups[job.group];
  Training training{.run = training_run(design, group, workload, models),
                    .tokens = workload.tokens};
  const TrainingRun& run = training.run;
  training.model_id = models.entries[run.model.entry].id;
  training.model_name = models.entries[run.model.entry].name;
  training.size = size_of(run.model, run.sequence);
  training.gpu = design.platform_of(group).gpu;
  training.group = design.groups.size() > 1 ? group.name : "";
  training.constants_id = design.catalog.entries[run.constants.entry].id;

  const Outage outage = outage_of(design, workload.fail, control);
  training.failed = outage.causes;
  control.begin("routing");
  const RoutedFabric fabric(design, outage, job.group);
  const GpuAllocation allocation = allocate_gpus(fabric, outage, job);
  training.job_gpus = allocation.gpus;
  Simulation settings{.platform = group.platform};
  if (fabric.network != nullptr && !group.rails.empty()) {
    const SimulationRequest request{.routing = workload.routing};
    choose_routing(design, group, request, settings);
    choose_reduction(fabric, request, settings);
    training.routing = settings.routing;
    training.routing_why = settings.routing_why;
    training.diagnostics = settings.diagnostics;
  }
  training.queue_pairs = static_cast<int>(workload.queue_pairs.value_or(usual_queue_pairs));

  FabricTimer timer(fabric, allocation, {settings.routing, training.queue_pairs}, settings.sharp,
                    control);
  training.search =
      search_layouts({run, allocation, workload.degrees, workload.recompute}, timer, control);
  training.layout = training.search.fastest.front().layout;
  describe_step(fabric, timer, training);
  const std::vector<DeviceId> nodes = nodes_in_use(fabric, allocation, training.layout);
  training.nodes = std::ssize(nodes);
  training.interruptions = predict_interruptions(
      design, nodes, workload, checkpoint_bytes_per_weight * training.size.parameters);
  training.ownership = ownership_of(design);
  add_caveats(design, allocation, job, training);
  return training;
}

OwnTraining predict_own_workload(const Design& design, const Control& control) {
  OwnTraining own;
  if (design.workload.model.empty()) return own;
  Diagnostics refused;
  collect(refused, [&] {
    own.training = predict_training(design, design.workload, design.catalog, control);
  });
  if (!own.training)
    own.obstacle = refused.all().front().message + ". " + refused.all().front().fix;
  return own;
}

std::optional<double> Training::cost_per_million_tokens() const {
  if (!ownership || !ownership->working_hours) return std::nullopt;
  return 1e6 * ownership->total() / (sustained_tokens_per_s() * 3600 * *ownership->working_hours);
}

}  // namespace railwright
