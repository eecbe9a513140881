// Draws the floor plan.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "emit/drawings/drawings.hpp"
#include "model/figures/site.hpp"
#include "model/figures/trays.hpp"

namespace railwright {
namespace {

constexpr int power_steps = 5;

/// How much of the aisle beside a hall's first and last rows is drawn.
constexpr double outer_aisle = 600;

/// Past this many racks, neighbours of one shade are drawn as one shape.
constexpr std::size_t max_single_racks = 6000;

/// Maps the site's millimetres onto the sheet, with the run between two halls cut short.
class FloorScale {
 public:
  explicit FloorScale(const Design& design) {
    const double cut =
        std::max(design.halls[HallId(design.halls.size() - 1)].distance - (2.0 * metre), 0.0);
    double left = 0;
    double right = 0;
    for (const Rack& rack : design.racks) {
      const RackModel& model = design.catalog.racks[rack.model];
      const Hall& hall = design.halls[HallId(rack.tile.hall)];
      left = std::min({left, rack.x - (model.width / 2.0), 1.0 * hall.exit_x()});
      right = std::max({right, rack.x + (model.width / 2.0),
                        hall.cross_trays.empty() ? 0.0 : hall.cross_trays.back()});
      depth_ = std::max<double>(depth_, model.depth);
      rows_[rack.y] = rack.y - (rack.tile.hall * cut);
      if (!design.routes.empty()) rows_[hall.exit_y] = hall.exit_y;
    }
    const double first = rows_.begin()->second - (depth_ / 2) - outer_aisle;
    const double across = rows_.rbegin()->second + (depth_ / 2) + outer_aisle - first;
    const double along = right - left;
    turned = across > along && rows_.size() > 2;
    const double wide = turned ? across : along;
    const double tall = turned ? along : across;
    scale_ = std::min({(sheet_width - (turned ? 8 : 160)) / wide, 760 / tall, 0.06});
    corner = {(sheet_width - size(wide)) / 2, turned ? 32.0 : 4.0};
    origin_ = {left, first};
    height = corner.y + size(tall);
  }

  [[nodiscard]] double size(double millimetres) const { return millimetres * scale_; }

  /// The middle of a rack's place.
  [[nodiscard]] Point at(double x, Millimetres row) const { return place(x, rows_.at(row)); }

  /// The floor between two rows, or beside the first or last of a hall, from `left` to `right`.
  /// `depth` is signed, from the face of the row's racks.
  [[nodiscard]] Box aisle(double left, double right, Millimetres row, double depth) const {
    const double face = rows_.at(row) + std::copysign(depth_ / 2, depth);
    const Point from = place(left, std::min(face, face + depth));
    const Point to = place(right, std::max(face, face + depth));
    return {from.x, from.y, to.x - from.x, to.y - from.y};
  }
  [[nodiscard]] double rack_depth() const { return depth_; }

  /// A row's tray is drawn beside it, so that it hides no rack.
  [[nodiscard]] Point tray_at(double x, Millimetres row) const {
    return place(x, rows_.at(row) - (depth_ / 2) - tray_offset);
  }

  bool turned = false;  ///< The rows run down the sheet, as suits a long, narrow site.
  Point corner;
  double height = 0;

 private:
  static constexpr double tray_offset = 230;

  [[nodiscard]] Point place(double x, double y) const {
    const Point offset{size(x - origin_.x), size(y - origin_.y)};
    return {corner.x + (turned ? offset.y : offset.x), corner.y + (turned ? offset.x : offset.y)};
  }

  std::map<Millimetres, double> rows_;
  double depth_ = 0;
  Point origin_;
  double scale_ = 1;
};

/// The kilowatts of one shade: a round number, of which five cover the heaviest rack.
Count shade_kilowatts(const Design& design) {
  Milliwatts most = 1;
  for (const Rack& rack : design.racks) most = std::max(most, rack.load);
  const Count step = ceil_div(most, power_steps * kilowatt);
  return step > 5 ? round_up(step, 5) : step;
}

Box rack_box(const Design& design, const FloorScale& scale, const Rack& rack) {
  const RackModel& model = design.catalog.racks[rack.model];
  const double wide = scale.size(scale.turned ? model.depth : model.width);
  const double tall = scale.size(scale.turned ? model.width : model.depth);
  const Point centre = scale.at(rack.x, rack.y);
  return {centre.x - (wide / 2), centre.y - (tall / 2), wide, tall};
}

/// "gpu-rack012" as "G12".
std::string short_name(const std::string& name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const std::size_t start = name.find_first_not_of('0', digits);
  if (name.find("-fibre-rack") != std::string::npos && start != std::string::npos)
    return "F" + name.substr(start);
  if (name.size() <= 3 || digits == 0 || start == std::string::npos || (name.front() & 0x80) != 0)
    return name;
  return capitalised(name.substr(0, 1)) + name.substr(start);
}

Markup rack_shapes(const Design& design, const FloorScale& scale, Count step) {
  std::vector<const Rack*> racks;
  for (const Rack& rack : design.racks) racks.push_back(&rack);
  std::ranges::sort(racks, {}, &Rack::tile);
  const auto shade = [&](const Rack* rack) {
    return std::max<Count>(ceil_div(rack->load, step * kilowatt) - 1, 0);
  };
  Markup shapes;
  for (std::size_t i = 0; i < racks.size(); ++i) {
    const Rack& rack = *racks[i];
    Box box = rack_box(design, scale, rack);
    const std::string classes = fmt::format("load{}", shade(&rack));
    std::string tooltip = rack.name + ": " + kilowatt_text(rack.load);
    while (racks.size() > max_single_racks && i + 1 < racks.size() && racks[i + 1]->y == rack.y &&
           racks[i + 1]->tile.position == racks[i]->tile.position + 1 &&
           shade(racks[i + 1]) == shade(&rack)) {
      const Box next = rack_box(design, scale, *racks[++i]);
      box = {box.x, box.y, next.right() - box.x, next.bottom() - box.y};
      tooltip = rack.name + " to " + racks[i]->name;
    }
    Markup shape = rect(box, (std::min(box.w, box.h) < 8 ? "fine " : "") + classes, 0);
    const std::string name = design.halls[HallId(rack.tile.hall)].position_at(rack.tile) != nullptr
                                 ? rack.name
                                 : short_name(rack.name);
    const std::string ink = shade(&rack) >= 3 ? " mid inverse" : " mid";
    const Point centre = box.centre();
    if (box.w >= 32 && box.h >= 32) {
      shape += label({centre.x, centre.y - 8}, name, "small bold" + ink, box.w) +
               label({centre.x, centre.y + 8}, decimal(to_kilowatts(rack.load), 0), "small" + ink);
    } else if (box.h >= 12 && text_width(name, 9.5) <= box.w) {
      shape += label(centre, name, "tiny" + ink);
    } else if (box.w >= 12 && text_width(name, 9.5) <= box.h) {
      const std::string turn =
          fmt::format("rotate(-90 {} {})", decimal(centre.x, 1), decimal(centre.y, 1));
      shape += tag("g", {Attribute("transform", turn)}, label(centre, name, "tiny" + ink));
    }
    shapes += shape_of(rack.name, tooltip, shape);
  }
  return shapes;
}

/// Marks the blocked positions of rows that hold racks.
Markup blocked_shapes(const Design& design, const FloorScale& scale) {
  Markup shapes;
  if (design.racks.size() > max_single_racks) return shapes;
  std::vector<Tile> blocked;
  for (const Hall& hall : design.halls) {
    blocked.insert(blocked.end(), hall.blocked.begin(), hall.blocked.end());
    for (const FloorPosition& position : hall.floor) {
      if (position.blocked) blocked.push_back(position.tile);
    }
  }
  for (const Tile& tile : blocked) {
    const Rack* nearest = nullptr;
    for (const Rack& rack : design.racks) {
      const auto distance = [&](const Rack& r) {
        return std::abs(r.tile.position - tile.position);
      };
      if (rack.tile.hall == tile.hall && rack.tile.row == tile.row &&
          (nearest == nullptr || distance(rack) < distance(*nearest)))
        nearest = &rack;
    }
    if (nearest == nullptr) continue;
    Box box = rack_box(design, scale, *nearest);
    const std::optional<Millimetres> pitch = design.halls[HallId(tile.hall)].pitch;
    (scale.turned ? box.y : box.x) += (tile.position - nearest->tile.position) *
                                      (pitch ? scale.size(*pitch) : std::min(box.w, box.h));
    if (box.x < 0 || box.y < 0 || box.right() > sheet_width || box.bottom() > scale.height + 1)
      continue;
    shapes += tag("g", tag("title", "Blocked position") + rect(box, "ghost", 0) +
                           wire({{box.x, box.y}, {box.right(), box.bottom()}}, "thin plain") +
                           wire({{box.right(), box.y}, {box.x, box.bottom()}}, "thin plain"));
  }
  return shapes;
}

/// Tints the floor before each row as cold, and behind it as hot, half way to the next row.
Markup aisle_shapes(const Design& design, const FloorScale& scale) {
  struct RowSpan {
    Tile tile;
    double left = 1e12;
    double right = -1e12;
  };
  std::map<Millimetres, RowSpan> rows;
  for (const Rack& rack : design.racks) {
    RowSpan& row = rows[rack.y];
    const double half = design.catalog.racks[rack.model].width / 2.0;
    row = {rack.tile, std::min(row.left, rack.x - half), std::max(row.right, rack.x + half)};
  }
  Markup shapes;
  for (auto row = rows.begin(); row != rows.end(); ++row) {
    const auto& [y, own] = *row;
    for (const int side : {-1, 1}) {
      const auto next =
          side > 0 ? std::next(row) : (row == rows.begin() ? rows.end() : std::prev(row));
      const bool adjoins = next != rows.end() && next->second.tile.hall == own.tile.hall &&
                           next->second.tile.row == own.tile.row + side;
      const double depth =
          adjoins ? (std::abs(next->first - y) - scale.rack_depth()) / 2 : outer_aisle;
      shapes += rect(scale.aisle(own.left, own.right, y, side * depth),
                     faces_next_row(own.tile) == (side > 0) ? "cold" : "hot", 0);
    }
  }
  return shapes;
}

Markup tray_shapes(const Design& design, const FloorScale& scale, Count& fullest) {
  const std::vector<TraySegment> trays = fill_trays(design);
  for (const TraySegment& tray : trays) fullest = std::max(fullest, tray.cables);
  const double widest = std::clamp(scale.size(300), 1.6, 9.0);
  Markup shapes;
  for (const TraySegment& tray : trays) {
    const double width = widest * (0.25 + (0.75 * std::sqrt(quotient(tray.cables, fullest))));
    const Point from = scale.tray_at(tray.x, tray.y);
    const Point to = scale.tray_at(tray.to_x, tray.to_y);
    const Box box{from.x - (width / 2), from.y - (width / 2), to.x - from.x + width,
                  to.y - from.y + width};
    const Markup shape = rect(box, tray.fill > max_tray_fill ? "tray over" : "tray", 0);
    shapes +=
        design.racks.size() > max_single_racks
            ? shape
            : tag("g", tag("title",
                           fmt::format("{}; {} wide, {}% full", count_text(tray.cables, "cable"),
                                       metre_text(tray.width), decimal(100 * tray.fill, 0))) +
                           shape);
  }
  return shapes;
}

Markup row_labels(const Design& design, const FloorScale& scale) {
  std::map<Millimetres, Tile> rows;
  for (const Rack& rack : design.racks) rows[rack.y] = rack.tile;
  const bool halls = rows.rbegin()->second.hall > 0;
  Markup labels;
  double last = -1;
  for (const auto& [y, tile] : rows) {
    const std::string hall = design.routes.empty()
                                 ? fmt::format("H{}", tile.hall + 1)
                                 : design.halls[HallId(tile.hall)].name.substr(0, 8);
    const std::string name =
        halls ? fmt::format("{} row {}", hall, tile.row + 1) : fmt::format("Row {}", tile.row + 1);
    const Point at = scale.at(0, y);
    const double half = scale.turned ? (text_width(name, 11) / 2) + 3 : 9;
    const double place = scale.turned ? at.x : at.y;
    if (place - half < last || place + half > sheet_width) continue;
    last = place + half;
    labels += scale.turned ? label({at.x, 12}, name, "small muted mid")
                           : label({scale.corner.x - 12, at.y}, name, "small muted end");
  }
  return labels;
}

Markup scale_bar(const FloorScale& scale, double y) {
  Count length = metre;
  for (int i = 0; scale.size(static_cast<double>(length)) < 44; ++i) length *= i % 2 == 0 ? 5 : 2;
  const double right = sheet_width - 2;
  const double left = right - scale.size(static_cast<double>(length));
  return wire({{left, y - 4}, {left, y + 2}, {right, y + 2}, {right, y - 4}}, "plain") +
         label({left - 8, y}, metre_text(length), "small muted end");
}

}  // namespace

Drawing draw_floor(const Design& design) {
  if (design.racks.empty())
    return {.title = "Floor plan",
            .height = 40,
            .body = label({2, 24}, "No rack is known. Import a table of devices and racks too.",
                          "muted")};
  const FloorScale scale(design);
  const Count step = shade_kilowatts(design);
  Count fullest = 0;
  Drawing drawing{.title = "Floor plan", .height = scale.height + 48};
  drawing.body = aisle_shapes(design, scale) + tray_shapes(design, scale, fullest);
  const Markup blocked = blocked_shapes(design, scale);
  drawing.body += blocked + rack_shapes(design, scale, step) + row_labels(design, scale) +
                  scale_bar(scale, scale.height + 32);
  std::vector<std::pair<std::string, std::string>> key;
  key.reserve(power_steps + 4);
  for (int i = 0; i < power_steps; ++i)
    key.emplace_back(fmt::format("load{}", i), fmt::format("{}–{} kW", i * step, (i + 1) * step));
  key.insert(key.end(), {{"tray", "cable tray"}, {"cold", "cold aisle"}, {"hot", "hot aisle"}});
  if (!blocked.empty()) key.emplace_back("ghost", "blocked");
  drawing.body += legend({2, scale.height + 32}, key);
  drawing.caption =
      "Racks are to scale and shaded by maximum load. Where there is room a rack shows its kW and "
      "its name, a long one as its first letter and its number.";
  if (fullest > 0)
    drawing.caption += fmt::format(
        " A tray is drawn beside its row, wider with more cables; the fullest carries {}.",
        number_text(fullest));
  if (design.halls.size() > 1) drawing.caption += " The runs between halls are not to scale.";
  return drawing;
}

}  // namespace railwright
