// The cost of ownership in words, a table and JSON.

#include <algorithm>

#include <fmt/format.h>

#include "emit/results/training.hpp"

namespace railwright {
namespace {

Json amounts_json(const Ownership::Amounts& amounts) {
  Json json;
  for (std::size_t kind = 0; kind < amounts.size(); ++kind)
    json[names_of<CostKind>()[kind]] = json_rounded(amounts.at(kind), 2);
  json["total"] = json_rounded(Ownership::sum_of(amounts), 2);
  return json;
}

}  // namespace

std::string amount_text(double amount, const std::string& currency) {
  const int places =
      amount <= 0 ? 0 : std::clamp(2 - static_cast<int>(std::floor(std::log10(amount))), 2, 8);
  return (amount >= 1000 ? number_text(std::llround(amount))
                         : fmt::format("{:.{}f}", amount, places)) +
         (currency.empty() ? "" : " " + currency);
}

std::string ownership_text(const Ownership& ownership) {
  if (ownership.total() == 0) return "an unknown amount";
  std::string text = (ownership.is_fully_priced() ? "" : "at least ") +
                     amount_text(ownership.total(), ownership.currency);
  if (ownership.years)
    text +=
        fmt::format(" over {} year{}", decimal(*ownership.years), *ownership.years == 1 ? "" : "s");
  if (const std::optional<double> hour = ownership.per_gpu_hour())
    text += fmt::format(", or {} for a GPU-hour", amount_text(*hour, ownership.currency));
  return text;
}

DataTable ownership_table(const Ownership& ownership) {
  std::vector<std::string> headings{ownership.currency.empty() ? "Ownership" : ownership.currency};
  for (std::size_t kind = 0; kind < ownership.amounts.size(); ++kind) {
    if (ownership.amounts.at(kind))
      headings.push_back(">" + capitalised(names_of<CostKind>()[kind]));
  }
  headings.emplace_back(">Total");
  DataTable table(headings, "Cost of ownership");
  const auto add = [&](const std::string& name, const Ownership::Amounts& amounts,
                       std::string_view classes) {
    std::vector<Cell> cells{name};
    for (const std::optional<double>& amount : amounts) {
      if (amount) cells.emplace_back(number_text(std::llround(*amount)));
    }
    cells.emplace_back(number_text(std::llround(Ownership::sum_of(amounts))));
    table.add(std::move(cells), classes);
  };
  for (std::size_t year = 0; ownership.by_year.size() > 1 && year < ownership.by_year.size();
       ++year)
    add(fmt::format("Year {}", year + 1), ownership.by_year[year], {});
  add("In all", ownership.amounts, "total");
  return table;
}

Json ownership_json(const Ownership& ownership) {
  Json json{{"currency", json_unless_empty(ownership.currency)},
            {"years", json_rounded(ownership.years, 6)}};
  json.update(amounts_json(ownership.amounts));
  json.update({{"per_gpu_hour", json_rounded(ownership.per_gpu_hour(), 6)},
               {"mean_kw", json_rounded(ownership.mean_kw, 3)},
               {"fully_priced", ownership.is_fully_priced()},
               {"by_year", Json::array()},
               {"caveats", ownership.caveats}});
  for (const Ownership::Amounts& year : ownership.by_year)
    json["by_year"].push_back(amounts_json(year));
  return json;
}

}  // namespace railwright
