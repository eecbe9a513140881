// The user's figures for what it costs to own a cluster.

#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace railwright {

struct ExtraCost {
  std::string name;
  double amount = 0;  ///< Paid once, at the start.
  double per_year = 0;
};

/// Amounts are in the price list's currency, and shares in percent. Nothing has a default.
struct CostTerms {
  std::optional<double> years;
  std::optional<double> pue;
  std::optional<double> energy_per_kwh;
  std::optional<double> utilization;  ///< Of the hours.
  std::optional<double> idle_load;    ///< Of the typical draw, in the other hours.
  std::optional<double> rack_per_month;
  std::optional<double> support;   ///< Of the capital, each year.
  std::optional<double> discount;  ///< Off the listed prices.
  std::optional<double> margin;    ///< Of the selling price.
  std::vector<ExtraCost> extras;

  [[nodiscard]] bool empty() const;
};

/// A figure's key, in a spec and in a pack, and the values that it may have.
struct CostFigure {
  const char* key;
  std::optional<double> CostTerms::* field;
  double least;
  double most;
};

constexpr double max_cost_amount = 1e13;
inline constexpr auto cost_figures = std::to_array<CostFigure>({
    {"years", &CostTerms::years, 0.1, 30},
    {"pue", &CostTerms::pue, 1, 5},
    {"energy_per_kwh", &CostTerms::energy_per_kwh, 0, 1e5},
    {"utilization", &CostTerms::utilization, 1, 100},
    {"idle_load", &CostTerms::idle_load, 0, 100},
    {"rack_per_month", &CostTerms::rack_per_month, 0, 1e9},
    {"support", &CostTerms::support, 0, 100},
    {"discount", &CostTerms::discount, 0, 99},
    {"margin", &CostTerms::margin, 0, 99},
});

inline bool CostTerms::empty() const {
  return extras.empty() && std::ranges::none_of(cost_figures, [&](const CostFigure& figure) {
           return (this->*figure.field).has_value();
         });
}

}  // namespace railwright
