// Output files that are made of lines or rows.

#pragma once

#include <functional>
#include <iterator>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "support/files/output_file.hpp"
#include "support/files/row_writer.hpp"

namespace railwright {

/// Streams lines of text to a sink in large pieces.
class Lines {
 public:
  explicit Lines(const ByteSink& sink) : sink_(&sink) {}

  /// Adds the formatted text and a newline.
  template <typename... Values>
  void add(fmt::format_string<Values...> pattern, Values&&... values) {
    fmt::format_to(std::back_inserter(buffer_), pattern, std::forward<Values>(values)...);
    buffer_ += '\n';
    if (buffer_.size() > (1U << 20U)) flush();
  }

  void flush() {
    (*sink_)(buffer_);
    buffer_.clear();
  }

 private:
  const ByteSink* sink_;
  std::string buffer_;
};

inline OutputFile text_file(std::string name, std::function<void(Lines&)> write) {
  return {std::move(name), [write = std::move(write)](const ByteSink& sink) {
            Lines out(sink);
            write(out);
            out.flush();
          }};
}

inline OutputFile csv_file(std::string name, std::vector<std::string_view> headings,
                           std::function<void(RowWriter&)> write) {
  return {std::move(name),
          [headings = std::move(headings), write = std::move(write)](const ByteSink& sink) {
            CsvRows out(sink, headings);
            write(out);
            out.finish();
          }};
}

inline std::string csv_text(std::vector<std::string_view> headings,
                            std::function<void(RowWriter&)> write) {
  return bytes_of(csv_file("", std::move(headings), std::move(write)));
}

}  // namespace railwright
