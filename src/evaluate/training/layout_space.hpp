// The layouts that a workload leaves open.

#pragma once

#include <functional>
#include <optional>

#include "evaluate/training/allocation.hpp"
#include "evaluate/training/memory.hpp"

namespace railwright {

/// What is absent of `given` is open.
struct LayoutSpace {
  const TrainingRun& run;
  const GpuAllocation& allocation;
  Degrees<std::optional<Count>> given;
  std::optional<Recompute> recompute;
  /// Values to try beside the usual ones.
  Degrees<std::optional<Count>> also;

  /// Whether a layout may leave nodes idle: unless both tp and pp are given, it may.
  [[nodiscard]] bool allows_idle() const { return allocation.is_loose || !given.tp || !given.pp; }
};

/// Of the layouts that cannot run, the one that came closest.
struct NearMiss {
  LayoutFault fault = LayoutFault::heads;
  ParallelLayout layout;
  double bytes = 0;  ///< That it needs, if its fault is memory.
};

using LayoutVisitor =
    std::function<void(const ParallelLayout&, const LayerShare&, const GpuMemory&)>;

/// Calls `visit` for each layout that divides and fits, with the least recomputation that does.
NearMiss each_layout(const LayoutSpace& space, const Control& control, const LayoutVisitor& visit);

}  // namespace railwright
