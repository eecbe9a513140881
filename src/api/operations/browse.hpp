// The operations that show a design a piece at a time. Each result is a JSON document.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/context.hpp"
#include "api/operations/result.hpp"
#include "emit/drawings/assets.hpp"
#include "emit/report/sections.hpp"

namespace railwright {

struct RowsRequest {
  /// "cables", "links", "modules", "devices", "racks" or "items". By default, the cables, devices
  /// or racks that have `part`.
  std::string table;
  std::string part;
  std::string term;  ///< One of the part's terms in the bill, in its words.
  std::optional<Fabric> fabric;
  std::string query;  ///< A whole name, or else a piece of one; a part; or words from a label.
  Count offset = 0;
  Count limit = 50;
};

Json rows_operation(const Design& design, const RowsRequest& request);

/// Racks, devices, parts and cables whose names or labels hold `query`, a few of each.
Json search_operation(const Design& design, const std::string& query);

/// One rack, device, port or cable as HTML.
Json thing_operation(const Design& design, const std::string& thing);

/// The positions of one hall, from 0, with the racks on them.
Json floor_operation(const Design& design, Count hall);

/// The rows of the design's price list that can be read in one way only.
Json price_list_operation(const Design& design);

/// Sections of the report as HTML, by their IDs.
Json sections_operation(const ReportData& data, const std::vector<std::string>& ids,
                        const Context& context);

}  // namespace railwright
