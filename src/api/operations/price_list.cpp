// The user's price list as it was understood.

#include "api/operations/browse.hpp"

namespace railwright {

Json price_list_operation(const Design& design) {
  Json rows = Json::array();
  if (!design.catalog.prices) return json_document({{"rows", rows}});
  for (const PriceRow& row : design.catalog.prices->rows) {
    if (!row.faults.empty()) continue;
    rows.push_back({{"part", row.name},
                    {"length_m", row.length ? Json(to_metres(*row.length)) : Json()},
                    {"price", to_currency(row.price)},
                    {"currency", row.currency}});
  }
  return json_document({{"rows", rows}});
}

}  // namespace railwright
