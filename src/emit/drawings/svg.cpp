// Writes SVG shapes and text.

#include "emit/drawings/svg.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "emit/drawings/assets.hpp"

namespace railwright {
namespace {

constexpr double line_height = 15;

double size_of(std::string_view classes) {
  const auto has = [&](std::string_view name) { return classes.find(name) != std::string::npos; };
  return has("tiny") ? 9.5 : has("small") ? 11 : has("large") ? 16 : has("strong") ? 13 : 12;
}

/// Cuts from the middle, since like names differ at their ends.
std::string cut_to(std::string_view text, double size, double room) {
  if (text_width(text, size) <= room) return std::string(text);
  const double half = (room - size) / 2;
  std::size_t head = 0;
  while (head < text.size() && text_width(text.substr(0, head + 1), size) <= half) ++head;
  std::size_t tail = text.size();
  while (tail > head && text_width(text.substr(tail - 1), size) <= half) --tail;
  while (tail < text.size() && continues_character(text[tail])) ++tail;
  return fmt::format("{}…{}", text.substr(0, head), text.substr(tail));
}

/// The style sheet with each light-dark(a, b) as a, which editors and office programs need.
std::string light_colours(std::string css) {
  constexpr std::string_view call = "light-dark(";
  for (std::size_t at = css.find(call); at != std::string::npos; at = css.find(call, at)) {
    const std::size_t comma = css.find(',', at);
    css.erase(comma, css.find(')', comma) + 1 - comma).erase(at, call.size());
  }
  return css;
}

Markup svg_element(const Drawing& drawing, std::string_view name_space) {
  return tag(
      "svg",
      {{"xmlns", name_space},
       {"class", "drawing"},
       {"viewBox", fmt::format("0 0 {} {}", decimal(drawing.width, 1), decimal(drawing.height, 1))},
       {"width", drawing.width},
       {"height", drawing.height},
       {"role", "group"},
       {"aria-label", drawing.title}},
      drawing.body);
}

/// Writes the title and caption at the top left, and returns their height.
double add_heading(Markup& body, const Drawing& drawing, std::string_view title_classes) {
  body += label({0, 10}, drawing.title, title_classes, drawing.width);
  double y = 29;
  for (const std::string& line : broken_to(drawing.caption, 11, drawing.width)) {
    body += label({0, y}, line, "small muted", drawing.width);
    y += line_height;
  }
  return y;
}

}  // namespace

std::string_view style_sheet(std::string_view name) {
  const std::vector<EmbeddedFile> files = embedded_styles();
  return std::ranges::find(files, name, &EmbeddedFile::name)->text;
}

Markup inline_svg(const Drawing& drawing) {
  return svg_element(drawing, "");
}

std::string svg_file(const Drawing& drawing) {
  constexpr double margin = 24;
  Markup content;
  const double top = add_heading(content, drawing, "large") + 8;
  Drawing file{.title = drawing.title,
               .width = drawing.width + (2 * margin),
               .height = drawing.height + top + (2 * margin)};
  file.body = tag("title", drawing.title) +
              tag("style", light_colours(std::string(style_sheet("drawing.css")))) +
              rect({0, 0, file.width, file.height}, "paper", 0) +
              moved({margin, margin}, content + moved({0, top}, drawing.body));
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
         svg_element(file, "http://www.w3.org/2000/svg").str() + "\n";
}

Drawing sheet_of(Drawing sheet, const std::vector<Drawing>& parts) {
  constexpr double gap = 20;
  Point at;
  for (const Drawing& part : parts) {
    if (at.x > 0 && at.x + part.width > sheet.width) at = {0, sheet.height + gap};
    Markup content;
    const double top = add_heading(content, part, "strong");
    sheet.body += moved(at, content + moved({0, top}, part.body));
    sheet.height = std::max(sheet.height, at.y + top + part.height);
    at.x += part.width + gap;
  }
  return sheet;
}

Markup rect(const Box& box, std::string_view classes, double radius) {
  std::vector<Attribute> attributes{
      {"class", classes}, {"x", box.x}, {"y", box.y}, {"width", box.w}, {"height", box.h}};
  if (radius > 0) attributes.emplace_back("rx", radius);
  return empty_tag("rect", attributes);
}

Markup wire(const std::vector<Point>& points, std::string_view classes) {
  std::string path;
  for (const Point& point : points)
    path += (path.empty() ? "M" : "L") + decimal(point.x, 1) + " " + decimal(point.y, 1);
  return empty_tag("path", {{"class", "wire " + std::string(classes)}, {"d", path}});
}

Markup joint(Point at, std::string_view classes) {
  return empty_tag(
      "circle",
      {{"class", "joint " + std::string(classes)}, {"cx", at.x}, {"cy", at.y}, {"r", 2.8}});
}

Markup moved(Point by, const Markup& inner) {
  const std::string shift = fmt::format("translate({} {})", decimal(by.x, 1), decimal(by.y, 1));
  return tag("g", {Attribute("transform", shift)}, inner);
}

Markup label(Point at, std::string_view text, std::string_view classes, double room) {
  const double size = size_of(classes);
  return tag("text", {{"class", classes}, {"x", at.x}, {"y", at.y + (0.35 * size)}},
             cut_to(text, size, room));
}

Markup label_lines(Point at, const std::vector<std::string>& lines, std::string_view classes,
                   double room) {
  const auto count = std::ssize(lines) - std::ranges::count(lines, "");
  double y = at.y - (static_cast<double>(count - 1) * line_height / 2);
  Markup text;
  for (const std::string& line : lines) {
    if (line.empty()) continue;
    const char* weight = &line == lines.data() ? "strong" : "small muted";
    text += label({at.x, y}, line, fmt::format("{} {}", weight, classes), room);
    y += line_height;
  }
  return text;
}

Markup card(const Box& box, const std::vector<std::string>& lines, std::string_view classes) {
  return rect(box, classes) + label_lines(box.centre(), lines, "mid", box.w - 6);
}

Markup shape_of(std::string_view name, std::string_view tooltip, const Markup& shape) {
  return tag("g", {Attribute("data-thing", name)}, tag("title", tooltip) + shape);
}

Markup legend(Point at, const std::vector<std::pair<std::string, std::string>>& entries) {
  Markup row;
  for (const auto& [classes, meaning] : entries) {
    row += rect({at.x, at.y - 6, 14, 12}, classes, 2) +
           label({at.x + 19, at.y}, meaning, "small muted");
    at.x += 32 + text_width(meaning, 11);
  }
  return classed("g", "legend", row);
}

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const char letter : text) {
    if (continues_character(letter)) continue;
    const auto among = [&](std::string_view set) { return set.find(letter) != std::string::npos; };
    ems += among(" .,:;'iljI()")                        ? 0.29
           : among("ftr-/")                             ? 0.38
           : among("mwMW%@")                            ? 0.9
           : static_cast<unsigned char>(letter) >= 0xE0 ? 1
           : letter >= 'A' && letter <= 'Z'             ? 0.72
                                                        : 0.58;
  }
  return ems * size;
}

std::vector<std::string> broken_to(std::string_view text, double size, double room) {
  std::vector<std::string> lines;
  const auto add = [&](const std::string& gap, const std::string& piece) {
    if (lines.empty() || text_width(lines.back() + gap + piece, size) > room) {
      lines.push_back(piece);
    } else {
      lines.back() += gap + piece;
    }
  };
  for (const std::string& word : split(text, ' ')) {
    const std::vector<std::string> pieces =
        text_width(word, size) > room ? split(word, '-') : std::vector{word};
    for (std::size_t i = 0; i < pieces.size(); ++i)
      add(i == 0 ? " " : "", pieces[i] + (i + 1 < pieces.size() ? "-" : ""));
  }
  return lines;
}

std::string colour_of(Fabric fabric, int rail) {
  return rail >= 0                ? fmt::format("rail{}", rail % 8)
         : fabric == Fabric::none ? "plain"
                                  : name_of(fabric);
}

}  // namespace railwright
