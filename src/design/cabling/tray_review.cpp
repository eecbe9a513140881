// Finds the stretches of tray that are over half full.

#include "design/cabling/tray_review.hpp"

#include <fmt/format.h>

#include "model/figures/trays.hpp"
#include "support/text.hpp"

namespace railwright {

void review_trays(const Design& design, Diagnostics& diagnostics) {
  if (std::ranges::none_of(design.halls,
                           [](const Hall& hall) { return hall.tray_width.has_value(); }))
    return;
  std::vector<TraySegment> segments = fill_trays(design);
  std::erase_if(segments, [](const TraySegment& segment) { return segment.fill <= max_tray_fill; });
  if (segments.empty()) return;
  const TraySegment& worst = *std::ranges::max_element(segments, {}, &TraySegment::fill);
  diagnostics.add(
      {Code::tray_overfull,
       Message("{stretches} over half full; the worst, from x {x_m}, y {y_m}, is at "
               "{fill_percent}% with {cables}",
               as_count(std::ssize(segments), "stretch of tray is", "stretches of tray are"),
               as_metres(worst.x), as_metres(worst.y), as_decimal(100 * worst.fill, 0),
               as_count(worst.cables, "cable")),
       {fmt::format("Make it {} wide, add cross trays, or set cabling.structured: true. trays.csv "
                    "lists each stretch.",
                    metre_text(width_needed(worst.area_mm2, worst.depth))),
        {{"cabling.structured", "true"}}},
       "site.tray_width_m"});
}

}  // namespace railwright
