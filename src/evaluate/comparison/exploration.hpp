// What a search over specs found. api/search/explore.hpp runs one.

#pragma once

#include <string>
#include <vector>

#include "evaluate/comparison/scorecard.hpp"

namespace railwright {

/// A spec key and the values to try, each as YAML. "null" leaves the key to its default.
struct Axis {
  std::string key;
  std::vector<std::string> values;

  [[nodiscard]] std::string title() const {
    return key.starts_with("compute.") ? key.substr(8) : key;
  }
};

struct Exploration {
  std::vector<Axis> axes;
  bool by_cost = false;    ///< Otherwise by switches, modules and power.
  bool by_budget = false;  ///< Then each design has the most GPUs that fit.

  // What became of the candidates.
  Count candidates = 0;
  Count unbuildable = 0;
  Count repeated = 0;  ///< The same network as an earlier one.
  Count beaten_on_sizing = 0;
  Count outside_constraints = 0;
  Count built = 0;

  /// Those that no other beats, in the order of front_of. Each passed its check.
  std::vector<Scorecard> designs;
  std::vector<Diagnostic> diagnostics;  ///< With an error if there are no designs.
};

}  // namespace railwright
