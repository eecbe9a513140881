#include "explore/ranking.hpp"

#include <algorithm>
#include <cmath>

#include "explore/outline.hpp"

namespace railwright {
namespace {

/// Less is better in each.
std::vector<double> objectives_of(const Merits& merits, bool power_counts) {
  const Summary& summary = merits.summary;
  const auto real = [](Count count) { return static_cast<double>(count); };
  const auto steady = [](double value) { return std::round(value * 1e6); };
  return {-real(summary.gpus),
          real(merits.costs ? merits.costs->total.amount : summary.switches),
          real(merits.costs ? 0 : summary.modules),
          real(merits.costs && !power_counts ? 0 : summary.network.max),
          -real(merits.bisection.at_least_gbps),
          -steady(merits.gpu_gbps),

          -std::round(merits.switch_failure.worst_gpu_share * 100)};
}

bool needs_no_more_unpriced(const Merits& a, const Merits& b) {
  return std::ranges::all_of(a.unpriced, [&](const auto& line) {
    const auto other = b.unpriced.find(line.first);
    return other != b.unpriced.end() && line.second <= other->second;
  });
}

bool is_as_good(const Merits& a, const Merits& b, bool power_counts) {
  return is_nowhere_worse(objectives_of(a, power_counts), objectives_of(b, power_counts)) &&
         needs_no_more_unpriced(a, b);
}

}  // namespace

std::string broken_constraint(const Merits& merits, const Constraints& constraints) {
  const auto over = [](auto value, std::optional<double> most) {
    return most && static_cast<double>(value) > *most + 1e-9;
  };
  const Summary& summary = merits.summary;
  if (over(to_kilowatts(summary.total.max), constraints.max_kw)) return "--max-kw";
  if (over(to_kilowatts(summary.network.max), constraints.max_network_kw))
    return "--max-network-kw";
  if (merits.costs && over(to_currency(merits.costs->total.amount), constraints.max_cost))
    return "--max-cost";
  if (over(summary.switches, constraints.max_switches)) return "--max-switches";
  if (over(summary.racks, constraints.max_racks)) return "--max-racks";
  if (over(merits.oversubscription, constraints.max_oversubscription))
    return "--max-oversubscription";
  if (over(merits.switch_failure.gpus_cut_off, constraints.max_cut_off)) return "--max-cut-off";
  return over(constraints.min_bisection_tbps.value_or(0),
              quotient(merits.bisection.at_least_gbps, 1000))
             ? "--min-bisection"
             : "";
}

std::vector<Contender> front_of(std::vector<Contender> contenders, bool power_counts) {
  const auto matches = [&](const Contender& a, const Contender& b) {
    return is_as_good(a.card.merits, b.card.merits, power_counts);
  };
  std::vector<Contender> front;
  for (Contender& next : contenders) {
    if (std::ranges::any_of(front, [&](const Contender& kept) { return matches(kept, next); }))
      continue;
    std::erase_if(front, [&](const Contender& kept) { return matches(next, kept); });
    front.push_back(std::move(next));
  }
  std::ranges::stable_sort(front, {}, [&](const Contender& one) {
    return objectives_of(one.card.merits, power_counts);
  });
  return front;
}

}  // namespace railwright
