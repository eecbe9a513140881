// A table that is described once, and rendered for a terminal, a page or a Markdown file.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emit/document/markup.hpp"
#include "emit/document/terminal.hpp"

namespace railwright {

/// A user's text stays text in every medium.
struct Cell {
  Cell(std::string words) : text(std::move(words)) {}
  Cell(std::string_view words) : text(words) {}
  Cell(const char* words) : text(words) {}
  /// For a table that only a page shows.
  Cell(Markup markup) : html(std::move(markup)) {}
  /// `markup` stands for the words on a page, where it can hold a link or a bar.
  Cell(std::string words, Markup markup) : text(std::move(words)), html(std::move(markup)) {}

  /// Words in a fixed-width face.
  static Cell code(const std::string& words);

  std::string text;
  std::optional<Markup> html;
  bool is_code = false;
};

class DataTable {
 public:
  /// A heading that starts with '>' marks a column of numbers, and one with '~' a column of prose.
  /// `name` is what a screen reader calls the table.
  explicit DataTable(const std::vector<std::string>& headings, std::string name = {});

  /// `classes` style the row on a page.
  void add(std::vector<Cell> cells, std::string_view classes = {});
  /// A heading across the table, for the rows that follow.
  void add_group(std::string_view title);

  /// Aligned columns. A last column that is not of numbers wraps within the screen.
  [[nodiscard]] std::string text(const Style& style) const;
  /// It scrolls sideways where the screen is too narrow for it.
  [[nodiscard]] Markup html() const;
  [[nodiscard]] std::string markdown() const;

 private:
  enum class Kind : std::uint8_t { plain, number, prose };
  struct Row {
    std::vector<Cell> cells;
    std::string classes;
    bool is_group = false;
  };

  std::string name_;
  std::vector<Kind> kinds_;
  std::vector<Row> rows_;  ///< The headings first.
};

/// A user's text as a phrase of a Markdown page, where it can be nothing but text.
std::string markdown_text(std::string_view text);

/// A number with its unit, whole from 100 up and to one decimal below.
std::string figure_text(double value, std::string_view unit = {});

}  // namespace railwright
