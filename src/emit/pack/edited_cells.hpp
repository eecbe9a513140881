// Where the tables of two models differ.

#pragma once

#include <string>
#include <vector>

#include "model/design.hpp"

namespace railwright {

/// Each difference as "routed_m in cables.csv" or "rows of items.csv", whatever the order of the
/// rows. It leaves out the bill, which is counted from the others.
std::vector<std::string> differing_columns(const Design& a, const Design& b);

/// Gives `larger` the user's own columns and bill lines of `installed`, whose rows it holds in any
/// order. A row is known by as many of its first cells as tell the rows apart.
void carry_own_cells(const Design& installed, Design& larger);

}  // namespace railwright
