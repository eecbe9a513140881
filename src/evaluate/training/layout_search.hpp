// The search for the fastest layout.

#pragma once

#include <limits>
#include <vector>

#include "evaluate/training/fabric_timer.hpp"
#include "evaluate/training/layout_space.hpp"

namespace railwright {

struct TimedLayout {
  ParallelLayout layout;
  double step_s = 0;
};

/// The shortest step of any layout, if the exchanges over the fabric took no time, and if all did.
struct IdealSteps {
  double free_fabric_s = std::numeric_limits<double>::infinity();
  double free_exchanges_s = std::numeric_limits<double>::infinity();

  /// Takes in one more layout. It uses up the times of the work's exchanges.
  void lower_to(const TrainingConstants& constants, StepWork& work);
};

struct ScreenedLayouts {
  std::vector<TimedLayout> layouts;
  IdealSteps ideal;
};

struct LayoutSearch {
  std::vector<TimedLayout> fastest;  ///< A few that were timed on the real links, the best first.
  Count screened = 0;                ///< The layouts that divide and fit.
  Count routed = 0;                  ///< Those of them that were timed on the real links.
  /// How much faster an untried layout could be, as a share. 0 unless the search ran out of effort.
  double gap = 0;
  IdealSteps ideal;
};

/// Each layout that divides and fits, with its time on a fabric that never blocks. If there is
/// none, it refuses with the cause and the nearest layout that would do.
ScreenedLayouts screen_layouts(const LayoutSpace& space, const FabricTimer& timer,
                               const Control& control);

/// Screens the space, and then routes the layouts in order until none that is left can win.
LayoutSearch search_layouts(const LayoutSpace& space, FabricTimer& timer, const Control& control);

/// The work of a layout that divides, with its exchanges not yet timed.
StepWork work_of(const TrainingRun& run, const ParallelLayout& layout);

}  // namespace railwright
