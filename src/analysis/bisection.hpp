#pragma once

#include "analysis/analysis.hpp"
#include "analysis/graph.hpp"

namespace railwright {

/// Sets the hosts and the bisection.
void measure_bisection(const Design& design, const SwitchGraph& graph, FabricAnalysis& analysis);

}  // namespace railwright
