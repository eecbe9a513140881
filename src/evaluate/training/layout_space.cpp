// Lists the values of each degree, and walks their combinations.

#include "evaluate/training/layout_space.hpp"

#include <algorithm>

namespace railwright {
namespace {

constexpr Count max_micro_batch = 16;
constexpr Count max_virtual_stages = 16;
/// A sequence is not cut among GPUs into parts shorter than this.
constexpr Count min_context_tokens = 512;

/// In rising order, up to `most`.
std::vector<Count> divisors_of(Count number, Count most) {
  std::vector<Count> divisors;
  for (Count small = 1; small * small <= number; ++small) {
    if (number % small != 0) continue;
    divisors.push_back(small);
    if (small * small < number) divisors.push_back(number / small);
  }
  std::erase_if(divisors, [&](Count divisor) { return divisor > most; });
  std::ranges::sort(divisors);
  return divisors;
}

class LayoutWalk {
 public:
  LayoutWalk(const LayoutSpace& space, const LayoutVisitor& visit)
      : space_(space),
        run_(space.run),
        visit_(visit),
        gpus_(space.allocation.gpus),
        layers_(run_.model.trained_layers()),
        batch_divisors_(divisors_of(run_.batch, gpus_)),
        depths_(values_of(&Given::pp, usual_depths())) {}

  NearMiss walk(const Control& control) {
    const Transformer& model = run_.model;
    const Count domain = space_.allocation.domain_sizes.rbegin()->first;
    const std::vector<Count> contexts = values_of(
        &Given::cp, divisors_of(std::max<Count>(run_.sequence / 2, 1),
                                std::clamp<Count>(run_.sequence / min_context_tokens, 1, gpus_)));
    ParallelLayout layout;
    for (const Count tp : values_of(&Given::tp, divisors_of(model.heads, domain))) {
      for (const Count cp : contexts) {
        control.poll();
        for (const Count ep :
             values_of(&Given::ep, divisors_of(std::max(model.experts, 1), gpus_))) {
          for (const Count size :
               values_of(&Given::micro_batch, divisors_of(run_.batch, max_micro_batch))) {
            layout.tp = tp;
            layout.cp = cp;
            layout.ep = ep;
            layout.micro_batch = size;
            walk_pipelines(layout, LayerShare(run_, layout));
          }
        }
      }
    }
    return miss_;
  }

 private:
  using Given = Degrees<std::optional<Count>>;

  [[nodiscard]] std::vector<Count> values_of(std::optional<Count> Given::* degree,
                                             std::vector<Count> usual) const {
    if (const std::optional<Count>& given = space_.given.*degree) return {*given};
    const std::optional<Count>& also = space_.also.*degree;
    if (also && std::ranges::count(usual, *also) == 0) usual.push_back(*also);
    return usual;
  }

  /// Those that divide the GPUs, and each that first lightens the fullest rank.
  [[nodiscard]] std::vector<Count> usual_depths() const {
    std::vector<Count> depths;
    for (Count pp = 1; pp <= std::min(layers_, gpus_); ++pp) {
      if (gpus_ % pp == 0 || ceil_div(layers_, pp) < ceil_div(layers_, pp - 1))
        depths.push_back(pp);
    }
    return depths;
  }

  /// Each count of virtual stages that first shortens the longest.
  [[nodiscard]] std::vector<Count> usual_interleavings(Count pp) const {
    std::vector<Count> counts{1};
    const Count most = ceil_div(layers_, pp);
    for (Count vp = 2; pp > 1 && vp <= std::min((layers_ + 2) / pp, max_virtual_stages); ++vp) {
      if (ceil_div(most, vp) < ceil_div(most, vp - 1)) counts.push_back(vp);
    }
    return counts;
  }

  /// Weights are sharded in place of a pipeline, not beside one.
  [[nodiscard]] static std::vector<Count> usual_shardings(const ParallelLayout& layout) {
    if (layout.pp > 1 || layout.dp == 0) return {0};
    std::vector<Count> counts = divisors_of(layout.replicas().size, max_gpus);
    counts.front() = 0;
    return counts;
  }

  /// The most replicas that divide the batch on whole nodes. Failing that, as many as the GPUs
  /// make, and 0 if they make no whole number.
  [[nodiscard]] Count replicas_for(ParallelLayout layout) const {
    const Given& given = space_.given;
    const Count replica = layout.tp * layout.cp * layout.pp;
    const Count exact = gpus_ % replica == 0 ? gpus_ / replica : 0;
    const Count fixed = given.tp.value_or(1) * given.cp.value_or(1) * given.pp.value_or(1);
    if (!space_.allows_idle() || (!space_.allocation.is_loose && gpus_ % fixed != 0)) return exact;
    const auto end = std::ranges::upper_bound(batch_divisors_, gpus_ / replica);
    for (const Count dp : std::span(batch_divisors_.begin(), end) | std::views::reverse) {
      layout.dp = dp;
      if (run_.batch % (dp * layout.micro_batch) == 0 && layout.stage_gpus() % layout.ep == 0 &&
          layout.replicas().size % std::max<Count>(given.fsdp.value_or(1), 1) == 0 &&
          (dp == exact || layout.gpus() % space_.allocation.node_gpus == 0))
        return dp;
    }
    return exact;
  }

  void walk_pipelines(ParallelLayout layout, const LayerShare& layer) {
    for (const Count pp : depths_) {
      layout.pp = pp;
      layout.dp = replicas_for(layout);
      const std::vector<Count> interleavings = values_of(&Given::vp, usual_interleavings(pp));
      for (const Count fsdp : values_of(&Given::fsdp, usual_shardings(layout))) {
        layout.fsdp = fsdp;
        for (const Count vp : interleavings) {
          layout.vp = vp;
          try_layout(layout, layer);
        }
      }
    }
  }

  void try_layout(ParallelLayout layout, const LayerShare& layer) {
    if (const LayoutFault fault = division_fault(run_, layout); fault != LayoutFault::none) {
      if (fault > miss_.fault || miss_.layout.tp == 0) miss_ = {fault, layout};
      return;
    }
    layout.recompute = space_.recompute.value_or(Recompute::none);
    GpuMemory memory = memory_of(run_, layout, layer);
    if (!space_.recompute && memory.total() > run_.usable_bytes) {
      layout.recompute = Recompute::selective;
      memory = memory_of(run_, layout, layer);
      if (memory.recomputed_layers == ceil_div(layers_, layout.pp))
        layout.recompute = Recompute::full;
    }
    if (memory.total() <= run_.usable_bytes) {
      visit_(layout, layer, memory);
    } else if (miss_.fault < LayoutFault::memory || memory.total() < miss_.bytes) {
      miss_ = {LayoutFault::memory, layout, memory.total()};
    }
  }

  const LayoutSpace& space_;
  const TrainingRun& run_;
  const LayoutVisitor& visit_;
  Count gpus_;
  Count layers_;
  std::vector<Count> batch_divisors_;
  std::vector<Count> depths_;
  NearMiss miss_;
};

}  // namespace

NearMiss each_layout(const LayoutSpace& space, const Control& control, const LayoutVisitor& visit) {
  return LayoutWalk(space, visit).walk(control);
}

}  // namespace railwright
