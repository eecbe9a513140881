// Screens layouts by an estimate, and routes the best first.

#include "evaluate/training/layout_search.hpp"

#include <algorithm>

#include "evaluate/training/nearest_layout.hpp"

// The estimate ignores all contention, so it is about a lower bound. The layout with the least
// bound is routed next, unless what is already routed of its groups raises that bound above
// another's. The search ends when a routed layout is as fast as the least bound that is left.

namespace railwright {
namespace {

/// Layouts within this of one another count as equally fast.
constexpr double search_tolerance = 0.005;
/// A layout that leaves GPUs idle must win by this much.
constexpr double idle_handicap = 0.05;
constexpr Count routing_budget_gpus = 1'500'000;
constexpr Count max_routed_layouts = 2000;
constexpr std::size_t max_kept_layouts = 4;

}  // namespace

StepWork work_of(const TrainingRun& run, const ParallelLayout& layout) {
  const LayerShare layer(run, layout);
  return {run, layout, layer, memory_of(run, layout, layer)};
}

void IdealSteps::lower_to(const TrainingConstants& constants, StepWork& work) {
  for (Exchange& exchange : work.exchanges) exchange.call_s *= exchange.crosses_fabric ? 0 : 1;
  free_fabric_s = std::min(free_fabric_s, time_step(constants, work).total());
  work.exchanges.clear();
  free_exchanges_s = std::min(free_exchanges_s, time_step(constants, work).total());
}

ScreenedLayouts screen_layouts(const LayoutSpace& space, const FabricTimer& timer,
                               const Control& control) {
  ScreenedLayouts all;
  const NearMiss miss = each_layout(
      space, control,
      [&](const ParallelLayout& layout, const LayerShare& layer, const GpuMemory& memory) {
        StepWork work(space.run, layout, layer, memory);
        timer.estimate(work);
        all.layouts.push_back({layout, time_step(space.run.constants, work).total()});
        all.ideal.lower_to(space.run.constants, work);
      });
  if (all.layouts.empty()) refuse_layout(space, miss, timer, control);
  return all;
}

LayoutSearch search_layouts(const LayoutSpace& space, FabricTimer& timer, const Control& control) {
  control.begin("screening layouts");
  ScreenedLayouts screened = screen_layouts(space, timer, control);
  std::vector<TimedLayout>& waiting = screened.layouts;
  LayoutSearch search{.screened = std::ssize(waiting), .ideal = screened.ideal};
  const auto merit = [&](const TimedLayout& one) {
    const bool idles = !space.allocation.is_loose && one.layout.gpus() < space.allocation.gpus;
    return one.step_s * (idles ? 1 + idle_handicap : 1);
  };
  const auto lead = [&] {
    return search.fastest.empty() ? 1
                                  : 1 - (merit(waiting.front()) / merit(search.fastest.front()));
  };

  control.begin("routing layouts");
  std::ranges::make_heap(waiting, std::greater(), merit);
  while (!waiting.empty() && lead() > search_tolerance) {
    control.poll();
    const double gap = lead();
    std::ranges::pop_heap(waiting, std::greater(), merit);
    TimedLayout& next = waiting.back();
    StepWork work = work_of(space.run, next.layout);
    if (!timer.recall(work)) {
      const double bound_s = time_step(space.run.constants, work).total();
      if (bound_s > next.step_s) {
        next.step_s = bound_s;
        std::ranges::push_heap(waiting, std::greater(), merit);
        continue;
      }
      if (timer.routed_gpus() > routing_budget_gpus || search.routed > max_routed_layouts) {
        search.gap = std::max(search.gap, gap);
        waiting.pop_back();
        continue;
      }
      timer.route(work);
    }
    next.step_s = time_step(space.run.constants, work).total();
    ++search.routed;
    search.fastest.insert(std::ranges::upper_bound(search.fastest, merit(next), {}, merit), next);
    search.fastest.resize(std::min(search.fastest.size(), max_kept_layouts));
    waiting.pop_back();
  }
  return search;
}

}  // namespace railwright
