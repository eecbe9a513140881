// The installer's sheet of a workbook.

#pragma once

#include "emit/workbook/xlsx.hpp"
#include "model/design.hpp"

namespace railwright {

/// Three cells: the rack, the unit and the name.
RowWriter& place_cells(const Design& design, DeviceId id, RowWriter& out);

/// A row for each cable of each link, with both its ends in plain words.
void add_cut_sheet(Book& book, const Design& design);

}  // namespace railwright
