// Which designs meet the constraints, and which no other beats.

#pragma once

#include <string>
#include <vector>

#include "api/search/explore.hpp"

namespace railwright {

/// A candidate that was built, and passed its check.
struct RankedDesign {
  Settings settings;
  Scorecard card;
};

/// The first constraint that a design breaks; null if it breaks none.
ConstraintField broken_constraint(const Metrics& metrics, const Constraints& constraints);

/// "--max-kw".
std::string option_of(ConstraintField constraint);

/// Those that no other beats, the most GPUs first and then the cheapest. With a workload, the
/// cheapest for its speed is first. Of equals the first is kept.
///
/// One beats another if it is no worse in cost (or switches, modules and power), proved bisection,
/// a GPU's bandwidth, and the share of it that a lost switch leaves. A workload's speed takes the
/// place of bisection and bandwidth. Where parts are unpriced it must also need no more of each, so
/// that it is no dearer whatever they cost.
std::vector<RankedDesign> front_of(std::vector<RankedDesign> contenders, bool power_counts);

}  // namespace railwright
