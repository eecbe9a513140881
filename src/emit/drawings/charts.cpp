// Draws bars and a curve.

#include "emit/drawings/charts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace railwright {

Drawing draw_bars(Drawing chart, const std::vector<ChartBar>& bars,
                  const std::vector<std::pair<std::string, std::string>>& key) {
  constexpr double left = 170;
  constexpr double room = 640;
  constexpr double pitch = 24;
  double longest = 0;
  for (const ChartBar& bar : bars) {
    double sum = 0;
    for (const auto& part : bar.parts) sum += part.second;
    longest = std::max(longest, sum);
  }
  chart.body = legend({left, 14}, key);
  double y = 42;
  for (const ChartBar& bar : bars) {
    chart.body += label({left - 10, y}, bar.name, "end", left - 14);
    double x = left;
    for (const auto& [classes, amount] : bar.parts) {
      if (amount <= 0) continue;
      const double width = std::max(room * amount / longest, 1.0);
      chart.body += rect({std::exchange(x, x + width), y - 8, width, 16}, classes, 0);
    }
    chart.body += label({x + 8, y}, bar.value, "small muted", chart.width - x - 12);
    y += pitch;
  }
  chart.height = y - 6;
  return chart;
}

Drawing draw_curve(Drawing chart, const ShareCurve& curve) {
  constexpr Box frame{70, 14, 830, 170};
  constexpr int doublings = 4;
  constexpr int points_between_ticks = 8;
  const auto share_after = [&](double power) {
    return curve.share_at(curve.marked * std::exp2(power));
  };
  // The scale ends at 100%, and has four steps of a round size.
  const double loss = 1 - std::min(share_after(-doublings), share_after(doublings));
  double step = 0.25;
  for (const double round : {0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001})
    step = 4 * round >= loss ? round : step;
  const auto point = [&](double power, double share) {
    return Point{frame.centre().x + (frame.w * power / doublings / 2),
                 frame.y + (frame.h * (1 - share) / step / 4)};
  };
  for (int line = 0; line <= 4; ++line) {
    const double share = 1 - (line * step);
    const Point start = point(-doublings, share);
    chart.body += wire({start, point(doublings, share)}, "plain fine") +
                  label({start.x - 8, start.y}, decimal(100 * share, 1) + "%", "small muted end");
  }
  for (int power = -doublings; power <= doublings; ++power)
    chart.body += label({point(power, 1).x, frame.bottom() + 16},
                        curve.tick_text(curve.marked * std::exp2(power)), "small muted mid");
  std::vector<Point> line;
  for (int index = -doublings * points_between_ticks; index <= doublings * points_between_ticks;
       ++index) {
    const double power = quotient(index, points_between_ticks);
    line.push_back(point(power, share_after(power)));
  }
  chart.body += wire(line, "compute") + joint(point(0, share_after(0)), "compute");
  chart.height = frame.bottom() + 30;
  return chart;
}

}  // namespace railwright
