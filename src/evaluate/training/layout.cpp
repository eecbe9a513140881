// The rules by which a layout must divide a model, a batch and a job.

#include "evaluate/training/layout.hpp"

#include <numeric>

#include <fmt/format.h>

namespace railwright {

Count ParallelLayout::shards_among(const RankGroups& copies) const {
  return fsdp > 1 ? std::gcd(fsdp, copies.size) : 1;
}

StageLayers::StageLayers(Count layers, Count pp)
    : most(ceil_div(layers, pp)),
      first(most - ((most * pp) - layers >= 2 ? 1 : 0)),
      last(most - (most * pp > layers ? 1 : 0)) {}

LayoutFault division_fault(const TrainingRun& run, const ParallelLayout& layout) {
  const Transformer& model = run.model;
  if (model.heads % layout.tp != 0) return LayoutFault::heads;
  if (model.kv_heads % layout.tp != 0 && layout.tp % model.kv_heads != 0)
    return LayoutFault::kv_heads;
  if (run.sequence % (layout.cp > 1 ? 2 * layout.cp : 1) != 0) return LayoutFault::sequence;
  if (std::max(model.experts, 1) % layout.ep != 0) return LayoutFault::experts;
  if (layout.pp > model.trained_layers() || layout.pp * layout.vp > model.trained_layers() + 2)
    return LayoutFault::stages;
  if (layout.vp > 1 && layout.pp == 1) return LayoutFault::virtual_stages;
  if (layout.dp == 0) return LayoutFault::gpus;
  if (run.batch % (layout.dp * layout.micro_batch) != 0) return LayoutFault::batch;
  if (layout.stage_gpus() % layout.ep != 0) return LayoutFault::expert_groups;
  if (layout.fsdp > 1 && layout.replicas().size % layout.fsdp != 0) return LayoutFault::shards;
  if (layout.vp > 1 && layout.micro_batches(run.batch) < layout.pp)
    return LayoutFault::micro_batches;
  return LayoutFault::none;
}

Message division_message(const TrainingRun& run, const ParallelLayout& layout, LayoutFault fault,
                         Count gpus) {
  const Transformer& model = run.model;
  switch (fault) {
    case LayoutFault::heads:
      return {"tp {tp} does not divide the model's {heads} attention heads", layout.tp,
              model.heads};
    case LayoutFault::kv_heads:
      return {"tp {tp} does not divide the model's {kv_heads} key and value heads", layout.tp,
              model.kv_heads};
    case LayoutFault::sequence:
      return {"cp {cp} cuts a sequence into {parts} parts, which do not divide {sequence}",
              layout.cp, 2 * layout.cp, as_count(run.sequence, "token")};
    case LayoutFault::experts:
      if (model.experts == 0) return {"ep is {ep}, and the model has no experts", layout.ep};
      return {"ep {ep} does not divide the model's {experts} experts", layout.ep, model.experts};
    case LayoutFault::stages:
      return {"pp {pp} with vp {vp} makes {stages} stages, too many for {layers}", layout.pp,
              layout.vp, layout.pp * layout.vp, as_count(model.trained_layers(), "layer")};
    case LayoutFault::virtual_stages:
      return {"vp {vp} needs a pipeline, and pp is 1", layout.vp};
    case LayoutFault::batch:
      return {"dp {dp} with micro_batch {micro_batch} does not divide the batch of {batch}",
              layout.dp, layout.micro_batch, as_count(run.batch, "sequence")};
    case LayoutFault::expert_groups:
      return {"ep {ep} does not divide the {stage_gpus} of a pipeline's stage", layout.ep,
              as_count(layout.stage_gpus(), "GPU")};
    case LayoutFault::shards:
      return {"fsdp {fsdp} does not divide the {replicas} that hold the same weights", layout.fsdp,
              as_count(layout.replicas().size, "GPU")};
    case LayoutFault::micro_batches:
      return {
          "vp {vp} needs a micro-batch for each of the {pp} ranks of the pipeline, and there "
          "are {micro_batches}",
          layout.vp, layout.pp, layout.micro_batches(run.batch)};
    default:
      return {
          "tp {tp}, cp {cp} and pp {pp} take {replica_gpus}, which do not divide the job's "
          "{gpus}",
          layout.tp,
          layout.cp,
          layout.pp,
          as_count(layout.tp * layout.cp * layout.pp, "GPU"),
          as_number(gpus)};
  }
}

std::string layout_text(const ParallelLayout& layout) {
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < degree_names.size(); ++index) {
    const auto degree = ParallelLayout::all().at(index);
    const bool is_last = degree == &ParallelLayout::micro_batch;
    if (is_last) parts.push_back(fmt::format("dp {}", layout.dp));
    if (layout.*degree > 1 || is_last)
      parts.push_back(fmt::format("{} {}", degree_names.at(index), layout.*degree));
  }
  return join(parts, ", ");
}

}  // namespace railwright
