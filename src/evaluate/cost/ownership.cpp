// Adds up capital, energy, space, support and extras over the years.

#include "evaluate/cost/ownership.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "evaluate/cost/prices.hpp"
#include "model/figures/summary.hpp"

namespace railwright {

RAILWRIGHT_NAMES(CostKind, "capital", "energy", "space", "support", "extras")

namespace {

constexpr double hours_in_year = 8760;

/// What the buyer pays for each unit of listed price, after the discount and with the margin.
double selling_factor(const CostTerms& terms) {
  return (100 - terms.discount.value_or(0)) / (100 - terms.margin.value_or(0));
}

/// A price that is worked out is rounded to the cent.
Money selling_price(Money listed, double factor) {
  constexpr Money cent = currency_unit / 100;
  return factor == 1 ? listed : cent * std::llround(quotient(listed, cent) * factor);
}

void add_caveats(const Design& design, const Summary& summary, Ownership& owned) {
  const CostTerms& terms = design.cost_terms;
  std::vector<std::string> absent;
  for (const CostKind kind :
       {CostKind::capital, CostKind::energy, CostKind::space, CostKind::support}) {
    if (!owned.amounts.at(index_of(kind))) absent.push_back(name_of(kind));
  }
  std::vector<std::string>& caveats = owned.caveats;
  if (!absent.empty())
    caveats.push_back(
        fmt::format("the total leaves out {}, for lack of a price", list_text(absent)));
  if (owned.unpriced_lines > 0)
    caveats.push_back("capital " + omission_text({0, owned.unpriced_lines}));
  if (terms.years && !terms.utilization)
    caveats.emplace_back("the GPUs are taken to work in every hour");
  if (!terms.energy_per_kwh) return;
  if (!terms.pue) caveats.emplace_back("with no PUE, energy leaves out cooling and losses");
  if (summary.compute.typical == summary.compute.max)
    caveats.emplace_back("energy takes the GPU nodes at their maximum, for lack of a typical load");
  if (const Count unrated = unrated_devices(design); unrated > 0)
    caveats.push_back(
        fmt::format("energy leaves out {} of unknown draw", count_text(unrated, "device")));
}

}  // namespace

double Ownership::sum_of(const Amounts& parts) {
  double sum = 0;
  for (const std::optional<double>& part : parts) sum += part.value_or(0);
  return sum;
}

std::optional<double> Ownership::per_gpu_hour() const {
  if (!working_hours || gpus == 0) return std::nullopt;
  return total() / *working_hours / static_cast<double>(gpus);
}

std::optional<Ownership> ownership_of(const Design& design) {
  const CostTerms& terms = design.cost_terms;
  if (terms.empty()) return std::nullopt;
  const Summary summary = summarise(design);
  const double working = terms.utilization.value_or(100) / 100;
  const double saved_kw = to_kilowatts(summary.compute.typical) * (1 - working) *
                          (1 - (terms.idle_load.value_or(100) / 100));
  Ownership owned{
      .years = terms.years,
      .gpus = summary.gpus,
      .mean_kw = (to_kilowatts(summary.total.typical) - saved_kw) * terms.pue.value_or(1)};

  Ownership::Amounts once;
  Ownership::Amounts yearly;
  const auto add = [](Ownership::Amounts& amounts, CostKind kind, double amount) {
    amounts.at(index_of(kind)) = amounts.at(index_of(kind)).value_or(0) + amount;
  };
  if (const std::optional<Costs> costs = costs_of(design)) {
    double capital = 0;
    for (std::size_t line = 0; line < design.bom.size(); ++line)
      capital += to_currency(selling_price(costs->lines[line].unit_price.value_or(0),
                                           selling_factor(terms))) *
                 static_cast<double>(design.bom[line].quantity);
    owned.currency = costs->currency;
    owned.unpriced_lines = costs->total.unpriced;
    add(once, CostKind::capital, capital);
    if (terms.support) add(yearly, CostKind::support, capital * *terms.support / 100);
  }
  if (terms.energy_per_kwh)
    add(yearly, CostKind::energy, owned.mean_kw * hours_in_year * *terms.energy_per_kwh);
  if (terms.rack_per_month)
    add(yearly, CostKind::space, static_cast<double>(summary.racks) * 12 * *terms.rack_per_month);
  for (const ExtraCost& extra : terms.extras) {
    add(once, CostKind::extras, extra.amount);
    add(yearly, CostKind::extras, extra.per_year);
  }

  const double years = terms.years.value_or(0);
  owned.by_year.resize(static_cast<std::size_t>(std::max<Count>(ceil_of(years), 1)));
  for (std::size_t year = 0; year < owned.by_year.size(); ++year) {
    for (std::size_t kind = 0; kind < once.size(); ++kind) {
      if (!once.at(kind) && !yearly.at(kind)) continue;
      const double amount =
          (year == 0 ? once.at(kind).value_or(0) : 0) +
          (std::min(years - static_cast<double>(year), 1.0) * yearly.at(kind).value_or(0));
      owned.by_year[year].at(kind) = amount;
      add(owned.amounts, static_cast<CostKind>(kind), amount);
    }
  }
  if (terms.years && owned.total() > 0) owned.working_hours = years * hours_in_year * working;
  add_caveats(design, summary, owned);
  return owned;
}

Design at_selling_prices(Design design) {
  const double factor = selling_factor(design.cost_terms);
  design.cost_terms.discount = design.cost_terms.margin = std::nullopt;
  if (!design.catalog.prices || factor == 1) return design;
  PriceList list{design.catalog.prices->currency, design.catalog.prices->rows};
  for (PriceRow& row : list.rows) row.price = selling_price(row.price, factor);
  design.catalog.prices = std::make_shared<const PriceList>(std::move(list));
  return design;
}

}  // namespace railwright
