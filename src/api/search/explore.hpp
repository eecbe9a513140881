// The search over what a spec leaves open.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design/spec/spec.hpp"
#include "evaluate/comparison/exploration.hpp"
#include "evaluate/comparison/scorecard.hpp"
#include "support/files/files.hpp"

namespace railwright {

/// Reads "compute.planes=2,4". Refuses an unknown key or a bad value.
Axis parse_axis(const std::string& text);

struct Variant {
  std::string name;  ///< The values that make it.
  Settings settings;
};

/// Every combination of the axes' values, laid over a spec. Refuses more than 20,000.
std::vector<Variant> variants_of(const Settings& settings, const std::vector<Axis>& axes);

/// What a design must meet. Those that are absent do not apply.
struct Constraints {
  std::optional<double>
      max_kw;  ///< Of the whole cluster. It is the budget if the spec has no size.
  std::optional<double> max_network_kw;
  std::optional<double> max_cost;  ///< In the price list's currency.
  std::optional<double> max_switches;
  std::optional<double> max_racks;
  std::optional<double> max_oversubscription;
  std::optional<double> max_cut_off;  ///< GPUs, when one switch fails.
  std::optional<double> min_bisection_tbps;
};

using ConstraintField = std::optional<double> Constraints::*;

/// How a user names each constraint.
struct ConstraintKey {
  const char* option;
  const char* value;
  const char* help;
  Unit unit;
  ConstraintField field;
};

inline constexpr std::array<ConstraintKey, 8> constraint_keys{{
    {"max-kw", "KW",
     "The whole cluster's power. With no size in the spec, find the most GPUs that fit",
     Unit::kilowatts, &Constraints::max_kw},
    {"max-network-kw", "KW", "The network's power", Unit::kilowatts, &Constraints::max_network_kw},
    {"max-cost", "AMOUNT", "The cost of the priced lines", Unit::number, &Constraints::max_cost},
    {"max-switches", "N", "Switches of all fabrics", Unit::count, &Constraints::max_switches},
    {"max-racks", "N", "Racks of all kinds", Unit::count, &Constraints::max_racks},
    {"max-oversubscription", "RATIO", "At the compute leaves, and at the spines", Unit::ratio,
     &Constraints::max_oversubscription},
    {"max-cut-off", "N", "GPUs that one lost switch may cut off", Unit::count,
     &Constraints::max_cut_off},
    {"min-bisection", "TBPS", "The compute fabric's, in Tb/s", Unit::number,
     &Constraints::min_bisection_tbps},
}};

struct SearchRequest {
  Settings settings;
  std::vector<Axis>
      axes;  ///< In place of the usual values of these keys, or beside the usual keys.
  Constraints constraints;
  bool exhaustive = false;  ///< Build every candidate.
  /// Estimates prune only where the candidates together have more links than this.
  Count links_worth_building = 3'000'000;
};

/// The results of a larger search have no predictions, which would take longer than the search.
constexpr Count max_gpus_predicted = 4096;

/// Searches what a spec leaves open of the compute fabric. Refuses bad input. The result does not
/// depend on the count of threads. Progress may be told from any of them, one at a time.
Exploration explore(const SearchRequest& request, const FileResolver& read,
                    const Control& control = {});

}  // namespace railwright
