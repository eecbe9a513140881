// Where each cable runs, in a form that two designs can be compared by.

#pragma once

#include <string>
#include <vector>

#include "model/design.hpp"

namespace railwright {

/// "a:port - z:port". The two ends of a pair's link are in the order of their names.
std::string link_run(const Design& design, const Link& link);

/// For each cable, what it joins, in order and independent of row order: "a:port - z:port" for
/// each link, or the panel ports where it is one segment of a link.
PerRow<Cable, std::vector<std::string>> cable_runs(const Design& design);

}  // namespace railwright
