// The rates and finishing times of flows.

#pragma once

#include <vector>

#include "evaluate/flows/problem.hpp"
#include "support/control.hpp"

namespace railwright {

/// The max-min fair rate of each flow while all of them run: no rate can rise unless one that is no
/// higher falls. Costs O(demands + resources x log resources) in the usual case.
std::vector<double> fair_rates(const FlowProblem& problem);

/// So many running flows are a crowd, whose rates finish_times() holds for longer.
constexpr std::uint32_t crowd_of_flows = 50'000;

/// When each flow ends, if all start at time 0 and the rates are made fair again as flows end.
///
/// A `grain` of 0 is exact. Otherwise the rates found at time t are held until t x (1 + grain), so
/// that the number of solutions grows with the logarithm of the time and not with the flows. A
/// crowd's rates are held on until a few grains of it have ended, for at most a quarter of t. What
/// that leaves idle is about half of that share of the capacity.
std::vector<double> finish_times(const FlowProblem& problem, double grain = 0,
                                 const Control& control = {});

}  // namespace railwright
