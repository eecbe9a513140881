// Walks two documents together, and splices their differences into the text of the first.
//
// The parser gives where each value starts, and a short scan finds where it ends. That scan does
// not know all of YAML, so its result counts only if it reads back as the wanted document.

#include "server/yaml_edit.hpp"

#include <algorithm>

#include "support/files/yaml.hpp"
#include "support/text.hpp"

namespace railwright::server {
namespace {

using Kind = YamlValue::Kind;

bool is_same(const YamlValue& a, const YamlValue& b) {
  return a.kind == b.kind && a.text == b.text &&
         std::ranges::equal(a.items, b.items, [&](const YamlValue& x, const YamlValue& y) {
           return (a.is(Kind::list) || x.key == y.key) && is_same(x, y);
         });
}

std::string flow_text(const YamlValue& value) {
  if (value.is(Kind::null)) return "null";
  if (value.is(Kind::scalar)) {
    const std::string listed = to_yaml(YamlValue::list({value.text}));
    return listed.substr(1, listed.size() - 3);
  }
  std::vector<std::string> parts;
  parts.reserve(value.items.size());
  for (const YamlValue& item : value.items)
    parts.push_back((value.is(Kind::map) ? flow_text(YamlValue::scalar(item.key)) + ": " : "") +
                    flow_text(item));
  return value.is(Kind::map) ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

std::string line_text(const YamlValue& value) {
  return value.is(Kind::scalar) ? std::string(trim(to_yaml(value))) : flow_text(value);
}

/// The lines of one entry of a block. An item of a list takes one line.
std::string entry_text(const YamlValue& item, Kind of, const std::string& indent) {
  if (of == Kind::list) return indent + "- " + line_text(item) + "\n";
  std::string text = indent + line_text(YamlValue::scalar(item.key)) + ":";
  if (item.items.empty() || (item.is(Kind::list) && item.items.front().is(Kind::scalar)))
    return text + " " + line_text(item) + "\n";
  text += "\n";
  for (const YamlValue& inner : item.items) text += entry_text(inner, item.kind, indent + "  ");
  return text;
}

class Splicer {
 public:
  explicit Splicer(const std::string& text) : text_(text) {
    for (std::size_t at = 0; at < text.size(); at = line_end(at)) lines_.push_back(at);
  }

  /// False, changing nothing, if the value's whole entry must be written anew.
  bool change(const YamlValue& before, const YamlValue& after, bool in_flow) {
    if (is_same(before, after)) return true;
    if (before.is(Kind::null)) return false;
    const bool alike = before.kind == after.kind && !before.items.empty() && !after.items.empty();
    const std::size_t made = splices_.size();
    if (alike && (is_block(before) ? change_block(before, after) : change_flow(before, after)))
      return true;
    splices_.resize(made);
    const std::size_t from = offset(before.at);
    const std::size_t to = end_of(before, in_flow);
    if (is_block(before) || !comments_in(from, to, "").empty()) return false;
    splices_.push_back({from, to, in_flow ? flow_text(after) : line_text(after)});
    return true;
  }

  [[nodiscard]] std::string result() {
    std::ranges::stable_sort(splices_, {},
                             [](const Splice& one) { return std::pair(one.from, one.to); });
    std::string text;
    std::size_t at = 0;
    for (const Splice& splice : splices_) {
      text += text_.substr(at, std::max(at, splice.from) - at) + splice.text;
      at = std::max(at, splice.to);
    }
    return text + text_.substr(at);
  }

  /// Each on a line of its own.
  [[nodiscard]] std::string comments_in(std::size_t from, std::size_t to,
                                        const std::string& indent) const {
    std::string comments;
    for (std::size_t at = from; at < to; at = next(at)) {
      if (is_comment(at)) comments += indent + text_.substr(at, line_end(at) - at);
    }
    return comments;
  }

  void drop_comment(int line) {
    const std::size_t from = offset({"", line, 1});
    for (std::size_t at = from; at < line_end(from); at = next(at)) {
      if (is_comment(at)) splices_.push_back({at, next(at), ""});
    }
  }

 private:
  struct Splice {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string text;
  };

  [[nodiscard]] std::size_t offset(const Location& place) const {
    const auto line =
        static_cast<std::size_t>(std::clamp<Count>(place.line, 1, std::ssize(lines_)));
    return std::min(lines_[line - 1] + std::max(place.column, 1) - 1, text_.size() - 1);
  }
  [[nodiscard]] std::size_t line_start(std::size_t at) const {
    return *(std::ranges::upper_bound(lines_, at) - 1);
  }
  /// Past its newline.
  [[nodiscard]] std::size_t line_end(std::size_t at) const {
    return std::min(text_.find('\n', at), text_.size() - 1) + 1;
  }
  [[nodiscard]] bool is_comment(std::size_t at) const {
    return text_[at] == '#' && (at == 0 || trim(text_.substr(at - 1, 1)).empty());
  }
  [[nodiscard]] bool is_block(const YamlValue& value) const {
    return !value.items.empty() && text_[offset(value.at)] != '[' && text_[offset(value.at)] != '{';
  }

  /// Past the character, the quoted text or the comment that starts here.
  [[nodiscard]] std::size_t next(std::size_t at) const {
    if (is_comment(at)) return line_end(at) - 1;
    const char quote = text_[at];
    if (quote != '"' && quote != '\'') return at + 1;
    const std::size_t last = at == 0 ? std::string::npos : text_.find_last_not_of(' ', at - 1);
    if (last != std::string::npos &&
        std::string_view(":-[{,\n").find(text_[last]) == std::string_view::npos)
      return at + 1;
    for (++at; at + 1 < text_.size(); ++at) {
      const bool escapes =
          quote == '"' ? text_[at] == '\\' : text_[at] == quote && text_[at + 1] == quote;
      if (!escapes && text_[at] == quote) break;
      at += escapes ? 1 : 0;
    }
    return std::min(at + 1, text_.size());
  }

  [[nodiscard]] std::size_t end_of(const YamlValue& value, bool in_flow) const {
    if (value.is(Kind::null)) return offset(value.key.empty() ? value.at : value.key_at) + 1;
    if (is_block(value)) return end_of(value.items.back(), false);
    const bool is_scalar = value.is(Kind::scalar);
    const std::string_view ends = in_flow ? "\n,]}" : "\n";
    std::size_t end = offset(value.at);
    int depth = 0;
    for (std::size_t at = end; at < text_.size(); at = next(at)) {
      const char c = text_[at];
      if (depth == 0 && (is_comment(at) || ends.find(c) != std::string_view::npos)) break;
      if (c != ' ') end = next(at);
      if (!is_scalar && (c == '[' || c == '{')) ++depth;
      if (!is_scalar && (c == ']' || c == '}') && --depth == 0) break;
    }
    return end;
  }

  /// Entries may change and be added at the end.
  bool change_flow(const YamlValue& before, const YamlValue& after) {
    if (after.items.size() < before.items.size()) return false;
    for (std::size_t i = 0; i < before.items.size(); ++i) {
      if (before.items[i].key != after.items[i].key ||
          !change(before.items[i], after.items[i], true))
        return false;
    }
    YamlValue added = after;
    added.items.erase(added.items.begin(), added.items.begin() + std::ssize(before.items));
    const std::string text = flow_text(added);
    const std::size_t end = end_of(before.items.back(), true);
    if (!added.items.empty())
      splices_.push_back({end, end, ", " + text.substr(1, text.size() - 2)});
    return true;
  }

  bool change_block(const YamlValue& before, const YamlValue& after) {
    const std::vector<YamlValue>& old = before.items;
    const std::vector<YamlValue>& wanted = after.items;
    const bool is_map = before.is(Kind::map);
    const std::string indent(static_cast<std::size_t>(before.at.column - 1), ' ');
    const auto start_of = [&](const YamlValue& item) {
      return is_map ? offset(item.key_at)
                    : std::min(text_.rfind('-', offset(item.at) - 1), offset(item.at));
    };
    // The first key of a list's item shares its line with the dash.
    const auto has_own_line = [&](const YamlValue& item) {
      return text_.find_first_not_of(' ', line_start(start_of(item))) == start_of(item);
    };
    std::size_t at = line_start(start_of(old.front()));
    for (std::size_t i = 0, k = 0; i < old.size() || k < wanted.size();) {
      const auto spare =
          std::ssize(old) - static_cast<Count>(i) - std::ssize(wanted) + static_cast<Count>(k);
      const bool both = i < old.size() && k < wanted.size();
      const bool goes = !both    ? i < old.size()
                        : is_map ? after.find(old[i].key) == nullptr
                                 : spare > 0 && !is_same(old[i], wanted[k]);
      const bool comes =
          !both ? k < wanted.size() : is_map && before.find(wanted[k].key) == nullptr;
      if (comes && !goes) {
        if (i == 0 && !has_own_line(old.front())) return false;
        splices_.push_back({at, at, entry_text(wanted[k++], before.kind, indent)});
        continue;
      }
      const YamlValue& item = old[i++];
      const std::size_t from = line_start(start_of(item));
      at = line_end(end_of(item, false) - 1);
      const YamlValue* heir = goes && !comes ? nullptr : &wanted[k++];
      if (heir != nullptr && change(item, *heir, false)) {
        if (item.key != heir->key)
          splices_.push_back({start_of(item), text_.find(':', start_of(item)), heir->key});
        continue;
      }
      if (!has_own_line(item)) return false;
      splices_.push_back({from, at,
                          comments_in(from, at, indent) +
                              (heir != nullptr ? entry_text(*heir, before.kind, indent) : "")});
    }
    return true;
  }

  const std::string& text_;
  std::vector<std::size_t> lines_;
  std::vector<Splice> splices_;
};

}  // namespace

std::string edited_yaml(std::string text, const YamlValue& before, const YamlValue& after) {
  if (is_same(before, after)) return text;
  if (!text.ends_with('\n')) text += '\n';
  Splicer splicer(text);
  if (splicer.change(before, after, false)) {
    std::string edited = splicer.result();
    bool reads_back = false;
    Diagnostics bad_syntax;
    collect(bad_syntax, [&] { reads_back = is_same(parse_yaml(edited, ""), after); });
    if (reads_back) return edited;
  }
  std::string whole = splicer.comments_in(0, text.size(), "");
  for (const YamlValue& item : after.items) whole += entry_text(item, Kind::map, "");
  return whole;
}

std::string without_comment(std::string text, int line) {
  if (!text.ends_with('\n')) text += '\n';
  Splicer splicer(text);
  splicer.drop_comment(line);
  return splicer.result();
}

}  // namespace railwright::server
