// Lists a step's exchanges, and overlaps them with its arithmetic.

#include "evaluate/training/step.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace railwright {

RAILWRIGHT_NAMES(StepCause, "compute", "recompute", "bubble", "tensor", "context", "expert",
                 "pipeline", "sharding", "data", "optimizer", "stragglers")

namespace {

/// Activations, weights and gradients are sent in 16 bits.
constexpr double wire_bytes = 2;
/// Adam reads and writes three values of 32 bits, reads a gradient and writes a weight.
constexpr double optimizer_traffic_bytes = 28;

/// Megatron's size for a bucket of gradients, in weights.
double bucket_of(const RankGroups& copies) {
  return std::max(40e6, 1e6 * static_cast<double>(copies.size));
}

void add_exchange(StepWork& work, const Exchange& exchange) {
  if (exchange.groups.size > 1 && exchange.bytes > 0 && exchange.calls > 0)
    work.exchanges.push_back(exchange);
}

/// Sharded weights are gathered for each pass, and their gradients scattered, in every layer of
/// every micro-batch. Whole ones are scattered and gathered once a step, in buckets.
void add_weight_exchanges(StepWork& work, const RankGroups& copies, double weights, double layers) {
  const Count shards = work.layout.shards_among(copies);
  add_exchange(work, {StepCause::sharding,
                      Operation::all_gather,
                      {copies.stride, shards},
                      wire_bytes * weights / layers,
                      3 * layers * work.micro_batches});
  const RankGroups rest{copies.stride * shards, copies.size / shards};
  const double own = weights / static_cast<double>(shards);
  const double buckets = std::ceil(own / bucket_of(rest));
  const bool sharded = work.layout.fsdp > 1;
  if (buckets > 0)
    add_exchange(work, {StepCause::data, sharded ? Operation::all_reduce : Operation::all_gather,
                        rest, wire_bytes * own / buckets, (sharded ? 1 : 2) * buckets});
}

/// The share of an exchange that its framework can hide behind arithmetic.
double overlap_of(const TrainingConstants& constants, const ParallelLayout& layout,
                  const Exchange& exchange) {
  switch (exchange.cause) {
    case StepCause::tensor:  // It is fused with the multiplies, through the peers' memory.
      return exchange.crosses_fabric ? 0 : constants.blocking_overlap;
    case StepCause::expert:  // It needs another micro-batch's pass to run beside.
      return layout.vp > 1 || layout.pp == 1 ? constants.blocking_overlap : 0;
    case StepCause::pipeline:
      return layout.vp > 1 ? constants.background_overlap : 0;
    default:
      return constants.background_overlap;
  }
}

}  // namespace

StepWork::StepWork(const TrainingRun& run, const ParallelLayout& given, const LayerShare& layer,
                   const GpuMemory& memory)
    : layout(given), micro_batches(static_cast<double>(given.micro_batches(run.batch))) {
  const StageLayers stages(run.model.trained_layers(), layout.pp);
  const auto most = static_cast<double>(stages.most);
  const double whole = static_cast<double>(memory.recomputed_layers) / most;
  const double again_s = layout.recompute == Recompute::none
                             ? 0
                             : std::lerp(layer.cheap_forward_s(), layer.forward_s(), whole);
  const bool last_is_slowest =
      stages.last == stages.most || layer.output_s > layer.compute_s() + again_s;
  const auto layers = static_cast<double>(last_is_slowest ? stages.last : stages.most);
  compute_s = (layers * layer.compute_s()) + (last_is_slowest ? layer.output_s : 0);
  recompute_s = layers * again_s;
  attention_s = layers * layer.attention_s;
  bubble = static_cast<double>((layout.pp - 1) * ceil_div(stages.most, layout.vp)) / most;

  // A block is gathered before and scattered after, in each pass. Experts under ep need neither.
  exchanges.reserve(8);
  const double passes = layers * micro_batches * (2 + whole);
  const double hidden_bytes = layer.tokens * run.model.hidden * wire_bytes;
  const double routed = layout.ep > 1 ? layer.expert_share : 0;
  const int copies = run.model.active_experts;
  const auto tp = static_cast<double>(layout.tp);
  add_exchange(*this, {StepCause::tensor,
                       Operation::all_gather,
                       {1, layout.tp},
                       hidden_bytes,
                       passes * (4 - (2 * routed))});
  add_exchange(*this, {StepCause::context,
                       Operation::all_gather,
                       {layout.tp, layout.cp},
                       layer.kv_bytes,
                       passes + (layers * micro_batches)});
  add_exchange(*this, {StepCause::expert,
                       Operation::alltoall,
                       {1, layout.ep},
                       hidden_bytes / tp * copies,
                       passes * 2 * routed,
                       copies});
  add_exchange(*this, {StepCause::pipeline,
                       Operation::sendrecv,
                       {layout.stage_gpus(), layout.pp},
                       hidden_bytes / tp,
                       2 * static_cast<double>(layout.vp) * micro_batches});

  RankWeights weights;
  for (const Count rank : {Count{0}, std::min<Count>(1, layout.pp - 1), layout.pp - 1}) {
    const RankWeights own = weights_on(run, layout, layer, rank);
    if (own.dense + own.experts > weights.dense + weights.experts) weights = own;
  }
  add_weight_exchanges(*this, layout.replicas(), weights.dense, most);
  add_weight_exchanges(*this, layout.expert_replicas(), weights.experts, most);
  optimizer_s = optimized_weights(layout, weights) * optimizer_traffic_bytes / run.memory_bytes_s;
}

double StepTime::total() const {
  return std::accumulate(by_cause.begin(), by_cause.end(), 0.0);
}

// An exchange can hide only behind arithmetic that no other exchange on the same links has taken.
// The slowest of n GPUs whose times are normal lies sqrt(2 ln n) deviations above their mean.
StepTime time_step(const TrainingConstants& constants, const StepWork& work) {
  const ParallelLayout& layout = work.layout;
  StepTime time;
  time[StepCause::compute] = work.micro_batches * work.compute_s;
  time[StepCause::recompute] = work.micro_batches * work.recompute_s;
  const double arithmetic_s = time.total();
  std::array<double, 2> free_s{arithmetic_s, arithmetic_s};  // Of the scale-up link and the fabric.
  const auto overlap = [&](const Exchange& exchange, double limit_s) {
    double& window_s = free_s.at(exchange.crosses_fabric ? 1 : 0);
    const double busy_s = exchange.calls * exchange.call_s;
    const double beside_s = std::min({busy_s, window_s, limit_s});
    window_s -= beside_s;
    time[exchange.cause] += busy_s - (overlap_of(constants, layout, exchange) * beside_s);
    return beside_s;
  };
  for (const Exchange& exchange : work.exchanges) {
    if (exchange.cause == StepCause::data) continue;
    overlap(exchange, exchange.cause == StepCause::context ? work.micro_batches * work.attention_s
                                                           : arithmetic_s);
  }
  const double micro_batch_s = time.total() / work.micro_batches;
  time[StepCause::bubble] = work.bubble * micro_batch_s;

  // A chunk's gradients are ready after its last backward pass, and its weights are due by its
  // first forward one. Interleaving spreads those over more of the step.
  double slack_s = micro_batch_s * std::max(1.0, quotient(layout.pp * (layout.vp - 1), layout.vp));
  for (const Exchange& exchange : work.exchanges) {
    if (exchange.cause == StepCause::data) slack_s -= overlap(exchange, slack_s);
  }
  time[StepCause::optimizer] = work.optimizer_s;
  time[StepCause::stragglers] =
      time.total() * constants.jitter * std::sqrt(2 * std::log(static_cast<double>(layout.gpus())));
  return time;
}

}  // namespace railwright
