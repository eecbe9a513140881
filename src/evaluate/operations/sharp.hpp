// Whether a fabric can reduce data in its switches.

#pragma once

#include <string>

#include "model/design.hpp"

namespace railwright {

/// What keeps a compute network from using SHARP, as a clause. Empty if nothing does.
std::string obstacle_to_sharp(const Design& design, const Network& network);

}  // namespace railwright
