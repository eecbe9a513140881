// Plots of figures: bars and a curve.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "emit/drawings/svg.hpp"

namespace railwright {

struct ChartBar {
  std::string name;
  /// Its parts, each with its class in drawing.css.
  std::vector<std::pair<std::string, double>> parts;
  std::string value;
};

/// Bars on one scale, under a key to their colours. `chart` gives the title and the caption.
Drawing draw_bars(Drawing chart, const std::vector<ChartBar>& bars,
                  const std::vector<std::pair<std::string, std::string>>& key);

/// A share from 0 to 1, against a quantity on a scale that doubles at each tick.
struct ShareCurve {
  std::function<double(double)> share_at;
  std::function<std::string(double)> tick_text;
  double marked = 1;  ///< The point that is marked, in the middle of the scale.
};

Drawing draw_curve(Drawing chart, const ShareCurve& curve);

}  // namespace railwright
