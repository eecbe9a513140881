// Brings the ratings and the bill of a changed cluster up to date, and keeps what was typed into
// them.

#pragma once

#include "model/design.hpp"

namespace railwright {

/// `changed` has the devices and racks of `before` in their places, and may have more. A draw or a
/// weight that differs from the catalog's keeps that difference, and a count of spares that the
/// requirements did not give stays. Names that follow from ports are made unique.
void recount_after_change(const Design& before, Design& changed, Diagnostics& diagnostics);

/// Numbers each link name and label that follows from a port and that another row has as its own.
void keep_labels_apart(Design& design);

/// The lines of the bill whose spares are not what the requirements ask for.
std::vector<BomLine> lines_with_given_spares(const Design& design);

}  // namespace railwright
