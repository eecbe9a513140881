// Builds tiles, lists, figures and links.

#include "emit/report/parts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "emit/drawings/assets.hpp"

namespace railwright {

Markup tile(std::string_view name, std::string_view value, std::string_view detail) {
  return classed("div", "tile",
                 classed("span", "name", name) + tag("strong", value) + tag("small", detail));
}

Markup fact_list(const std::vector<std::pair<std::string, Markup>>& facts) {
  Markup list;
  for (const auto& [term, said] : facts) {
    if (!said.empty()) list += tag("div", tag("dt", term) + tag("dd", said));
  }
  return classed("dl", "facts", list);
}

Markup bullets(const std::vector<std::string>& sentences) {
  Markup items;
  for (const std::string& text : sentences) items += tag("li", text);
  return sentences.empty() ? Markup() : classed("ul", "reasons", items);
}

Markup figure(const Drawing& drawing, bool titled) {
  const Markup picture = classed("div", "scroll", inline_svg(drawing));
  if (!titled) return tag("figure", picture + tag("figcaption", drawing.caption)) + "\n";
  return classed(
             "figure", "titled",
             tag("figcaption", tag("strong", drawing.title) + " " + drawing.caption) + picture) +
         "\n";
}

Markup thing_link(std::string_view name) {
  return tag("a", {Attribute("data-thing", name)}, name);
}

Markup remark(const Markup& text) {
  return classed("p", "remark", text);
}

std::string sentence(std::string_view text) {
  const std::size_t after = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  const bool starts_with_word =
      after == std::string_view::npos || text[after] == ' ' || text[after] == ',';
  return (starts_with_word ? capitalised(text) : std::string(text)) +
         (text.empty() || text.ends_with('.') ? "" : ".");
}

std::string page_html(const std::string& title, const Markup& body, std::string_view own_sheet) {
  std::string css;
  for (const char* sheet : {"page.css", "drawing.css", "report.css"}) css += style_sheet(sheet);
  if (!own_sheet.empty()) css += style_sheet(own_sheet);
  const Markup head =
      empty_tag("meta", {Attribute("charset", "utf-8")}) +
      empty_tag("meta",
                {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}}) +
      empty_tag("meta",
                {{"http-equiv", "Content-Security-Policy"},
                 {"content", "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}}) +
      empty_tag("link", {{"rel", "icon"}, {"href", "data:,"}}) + tag("title", title) +
      tag("style", Markup::trusted(std::move(css)));
  return "<!DOCTYPE html>\n" +
         tag("html", {Attribute("lang", "en")}, tag("head", head) + tag("body", body)).str() + "\n";
}

}  // namespace railwright
