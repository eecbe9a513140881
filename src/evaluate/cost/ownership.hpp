// The cost of owning a cluster, from the user's figures alone.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/design.hpp"

namespace railwright {

enum class CostKind : std::uint8_t { capital, energy, space, support, extras };
template <>
const std::vector<std::string>& names_of<CostKind>();

/// In the price list's currency. Nothing is discounted over time.
struct Ownership {
  /// By CostKind. A kind is absent where the user gave no figure for it.
  using Amounts = std::array<std::optional<double>, 5>;

  std::string currency;
  Amounts amounts;
  std::vector<Amounts> by_year;  ///< What is paid once is in the first. The last may be a part.
  std::optional<double> years;
  std::optional<double> working_hours;  ///< Of all the years.
  Count gpus = 0;
  double mean_kw = 0;  ///< Of the site, over all hours.
  Count unpriced_lines = 0;
  std::vector<std::string> caveats;  ///< What the total leaves out or assumes.

  [[nodiscard]] static double sum_of(const Amounts& parts);
  [[nodiscard]] double total() const { return sum_of(amounts); }
  /// For an hour of one GPU's work.
  [[nodiscard]] std::optional<double> per_gpu_hour() const;
  /// Whether it has the price of all that is bought.
  [[nodiscard]] bool is_fully_priced() const {
    return amounts.at(index_of(CostKind::capital)) && unpriced_lines == 0;
  }
};

/// Empty if the design has no terms of ownership.
std::optional<Ownership> ownership_of(const Design& design);

/// The design with the prices that its buyer pays, to the cent, in place of the list, the discount
/// and the margin. Nothing that is made from it can show those.
Design at_selling_prices(Design design);

}  // namespace railwright
