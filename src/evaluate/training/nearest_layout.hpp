// What is said of a layout that cannot run.

#pragma once

#include "evaluate/training/fabric_timer.hpp"
#include "evaluate/training/layout_space.hpp"

namespace railwright {

/// Refuses with the cause of the miss, and with the layout that runs and differs least from what
/// was given. If the job is too small for any, with a size that would do.
[[noreturn]] void refuse_layout(const LayoutSpace& space, const NearMiss& miss,
                                const FabricTimer& timer, const Control& control);

}  // namespace railwright
