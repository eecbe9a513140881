// Counts a model's tables into a bill.

#pragma once

#include <vector>

#include "model/cage_index.hpp"
#include "model/design.hpp"
#include "model/figures/bill_words.hpp"

namespace railwright {

/// A line for each part that the tables hold, with a term for each fabric and class of link, and
/// the spares that the requirements ask for. A part that is unknown has no line.
std::vector<BomLine> count_bill(const Design& design);

/// Counts the bill again, keeping the spares that its present lines have. A line with only spares
/// stays.
void recount_bill(Design& design);

LinkClass link_class(const Design& design, const Link& link);

/// The term of the bill that counts a cable.
Purpose purpose_of(const Design& design, const Cable& cable);

/// Calls `visit(link, end, purpose)` once for each module, with the first link through it.
template <typename Visit>
void each_module(const Design& design, const Visit& visit) {
  const CageIndex cages(design);
  std::vector<bool> has_module(cages.size());
  for (const Link& link : design.links) {
    for (const LinkEnd* end : {&link.a, &link.z}) {
      if (!end->module || has_module[cages(*end)]) continue;
      has_module[cages(*end)] = true;
      visit(link, *end,
            Purpose{.kind = TermKind::modules,
                    .fabric = link.fabric,
                    .link_class = link_class(design, link)});
    }
  }
}

}  // namespace railwright
