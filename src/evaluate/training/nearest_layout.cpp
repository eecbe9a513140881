// Finds the nearest layout that runs.

#include "evaluate/training/nearest_layout.hpp"

#include <cmath>
#include <tuple>

#include <fmt/format.h>

namespace railwright {
namespace {

/// What must be said differently to get a layout.
struct LayoutChanges {
  LayoutChanges(const LayoutSpace& space, const ParallelLayout& layout) {
    for (std::size_t index = 0; index < degree_names.size(); ++index) {
      const std::optional<Count>& given = space.given.*decltype(space.given)::all().at(index);
      const Count value = layout.*ParallelLayout::all().at(index);
      if (!given || std::max<Count>(*given, 1) == std::max<Count>(value, 1)) continue;
      changed.emplace_back(degree_names.at(index), value);
      distance +=
          std::abs(std::log(quotient(std::max<Count>(*given, 1), std::max<Count>(value, 1))));
    }
    if (layout.gpus() < space.allocation.gpus && !space.allocation.is_loose)
      changed.emplace_back("job", layout.gpus() / space.allocation.node_gpus);
    distance += std::log(quotient(space.allocation.gpus, layout.gpus()));
    recomputes = space.recompute && layout.recompute > *space.recompute;
  }

  std::vector<std::pair<const char*, Count>> changed;
  bool recomputes = false;
  double distance = 0;
};

std::string nearest_text(const LayoutSpace& space, const FabricTimer& timer,
                         const Control& control) {
  std::optional<ParallelLayout> nearest;
  std::tuple<std::size_t, double, double> least;
  const auto consider = [&](const ParallelLayout& layout, const LayerShare& layer,
                            const GpuMemory& memory) {
    const LayoutChanges changes(space, layout);
    const std::size_t count = changes.changed.size() + (changes.recomputes ? 1 : 0);
    if (nearest && count > std::get<0>(least)) return;
    StepWork work(space.run, layout, layer, memory);
    timer.estimate(work);
    const std::tuple own(count, std::round(changes.distance * 1000),
                         time_step(space.run.constants, work).total());
    if (nearest && own >= least) return;
    nearest = layout;
    least = own;
  };
  each_layout({space.run, space.allocation, {}, {}, space.given}, control, consider);
  if (!nearest) return {};
  const LayoutChanges changes(space, *nearest);
  std::vector<std::string> words;
  words.reserve(changes.changed.size() + 1);
  for (const auto& [key, value] : changes.changed)
    words.push_back(fmt::format("{} {}", key, value));
  if (changes.recomputes) words.push_back("recompute " + name_of(nearest->recompute));
  return fmt::format("The nearest that runs has {}: {}, on {}.", list_text(words),
                     layout_text(*nearest), count_text(nearest->gpus(), "GPU"));
}

/// Doubles the job until some layout fits.
std::string larger_job_text(const LayoutSpace& space, const Control& control) {
  GpuAllocation larger{.gpus = space.allocation.gpus, .node_gpus = space.allocation.node_gpus};
  while ((larger.gpus *= 2) <= max_gpus) {
    const Count domain = space.allocation.domain_sizes.rbegin()->first;
    larger.domain_sizes = {{domain, ceil_div(larger.gpus, domain)}};
    std::optional<ParallelLayout> smallest;
    each_layout({space.run, larger}, control,
                [&](const ParallelLayout& layout, const LayerShare&, const GpuMemory&) {
                  if (!smallest || layout.gpus() < smallest->gpus()) smallest = layout;
                });
    if (smallest)
      return fmt::format("No layout runs on {}. One does on {}: {}, recompute {}.",
                         count_text(space.allocation.gpus, "GPU"), number_text(smallest->gpus()),
                         layout_text(*smallest), name_of(smallest->recompute));
  }
  return "No layout runs on any count of these GPUs. Shorten the sequence, or raise the batch.";
}

}  // namespace

void refuse_layout(const LayoutSpace& space, const NearMiss& miss, const FabricTimer& timer,
                   const Control& control) {
  std::string fix = nearest_text(space, timer, control);
  if (fix.empty()) fix = larger_job_text(space, control);
  if (miss.fault != LayoutFault::memory)
    refuse(Code::layout_uneven,
           division_message(space.run, miss.layout, miss.fault, space.allocation.gpus), fix);
  refuse(Code::out_of_gpu_memory,
         Message("with {layout} and recompute {recompute}, a GPU needs {needed_gb} GB and can use "
                 "{usable_gb}",
                 layout_text(miss.layout), name_of(miss.layout.recompute),
                 as_decimal(miss.bytes / gpu_gigabyte, 1),
                 as_decimal(space.run.usable_bytes / gpu_gigabyte, 1)),
         fix);
}

}  // namespace railwright
