// Holds designs to constraints, and finds the Pareto front.

#include "api/search/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "api/search/outline.hpp"

namespace railwright {
namespace {

/// Less is better in each.
std::vector<double> objectives_of(const Metrics& metrics, bool power_counts) {
  const Summary& summary = metrics.summary;
  const auto real = [](Count count) { return static_cast<double>(count); };
  const auto steady = [](double value) { return std::round(value * 1e6); };
  const double bill = real(metrics.costs ? metrics.costs->total.amount : summary.switches);
  // Speeds within half a percent of one another are mostly equal here.
  const double speed = std::round(200 * std::log1p(metrics.tokens_per_s()));
  return {-real(summary.gpus),
          metrics.costs && metrics.ownership ? metrics.ownership->total() : bill,
          real(metrics.costs ? 0 : summary.modules),
          real(metrics.costs && !power_counts ? 0 : summary.network.max),
          metrics.training ? -speed : -real(metrics.bisection.at_least_gbps),
          metrics.training ? 0 : -steady(metrics.gpu_gbps),
          -std::round(metrics.switch_failure.worst_gpu_share * 100)};
}

/// Designs with unpriced parts come after the others, since their costs do not compare.
auto place_of(const Metrics& metrics, bool power_counts) {
  return std::tuple(!metrics.unpriced.empty(), metrics.training && metrics.tokens_per_s() == 0,
                    metrics.cost_for_speed().value_or(-metrics.tokens_per_s()),
                    objectives_of(metrics, power_counts));
}

bool needs_no_more_unpriced(const Metrics& a, const Metrics& b) {
  return std::ranges::all_of(a.unpriced, [&](const auto& line) {
    const auto other = b.unpriced.find(line.first);
    return other != b.unpriced.end() && line.second <= other->second;
  });
}

bool is_as_good(const Metrics& a, const Metrics& b, bool power_counts) {
  return is_nowhere_worse(objectives_of(a, power_counts), objectives_of(b, power_counts)) &&
         needs_no_more_unpriced(a, b);
}

}  // namespace

ConstraintField broken_constraint(const Metrics& metrics, const Constraints& constraints) {
  const auto over = [](auto value, std::optional<double> most) {
    return most && static_cast<double>(value) > *most + 1e-9;
  };
  const Summary& summary = metrics.summary;
  if (over(to_kilowatts(summary.total.max), constraints.max_kw)) return &Constraints::max_kw;
  if (over(to_kilowatts(summary.network.max), constraints.max_network_kw))
    return &Constraints::max_network_kw;
  if (metrics.costs && over(to_currency(metrics.costs->total.amount), constraints.max_cost))
    return &Constraints::max_cost;
  if (over(summary.switches, constraints.max_switches)) return &Constraints::max_switches;
  if (over(summary.racks, constraints.max_racks)) return &Constraints::max_racks;
  if (over(std::max(metrics.oversubscription, metrics.core_oversubscription.value_or(1)),
           constraints.max_oversubscription))
    return &Constraints::max_oversubscription;
  if (over(metrics.switch_failure.gpus_cut_off, constraints.max_cut_off))
    return &Constraints::max_cut_off;
  return over(constraints.min_bisection_tbps.value_or(0),
              quotient(metrics.bisection.at_least_gbps, 1000))
             ? &Constraints::min_bisection_tbps
             : nullptr;
}

std::vector<RankedDesign> front_of(std::vector<RankedDesign> contenders, bool power_counts) {
  const auto matches = [&](const RankedDesign& a, const RankedDesign& b) {
    return is_as_good(a.card.metrics, b.card.metrics, power_counts);
  };
  std::vector<RankedDesign> front;
  for (RankedDesign& next : contenders) {
    if (std::ranges::any_of(front, [&](const RankedDesign& kept) { return matches(kept, next); }))
      continue;
    std::erase_if(front, [&](const RankedDesign& kept) { return matches(next, kept); });
    front.push_back(std::move(next));
  }
  std::ranges::stable_sort(
      front, {}, [&](const RankedDesign& one) { return place_of(one.card.metrics, power_counts); });
  return front;
}

std::string option_of(ConstraintField constraint) {
  return std::string("--") +
         std::ranges::find(constraint_keys, constraint, &ConstraintKey::field)->option;
}

}  // namespace railwright
