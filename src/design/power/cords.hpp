// The stage that adds power cords.

#pragma once

#include "design/spec/spec.hpp"
#include "model/design.hpp"

namespace railwright {

/// Gives every AC supply a cord to an outlet of its rack. A device's supplies take the feeds in
/// turn.
void add_cords(Design& design, const Spec& spec, Diagnostics& diagnostics);

}  // namespace railwright
