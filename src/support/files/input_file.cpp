// Records the faults found while reading a file.

#include "support/files/input_file.hpp"

#include <algorithm>
#include <array>

#include "support/files/files.hpp"
#include "support/scanner.hpp"
#include "support/text.hpp"

namespace railwright {

void check_size(const InputFile& file) {
  if (file.bytes.size() > max_field_file_bytes) refuse_oversized(file.name, max_field_file_bytes);
}

void Reading::skip(int line, std::string_view text, std::string_view what) {
  diagnostics.add({Code::line_skipped,
                   Message("line {line} is not {}: {given}", line, what, as_quoted(trim(text))),
                   "Mend the line, or make the file again.",
                   {},
                   {file_, line, 0}});
}

void Reading::incomplete(int line, const Message& cause) {
  diagnostics.merge({Code::capture_incomplete,
                     cause,
                     "Run the tool again, and keep all of its output.",
                     {},
                     {file_, line, 0}});
}

void Reading::other(int line, std::string_view text) {
  constexpr std::array failures{"bad status", "timed out", "iberror", " failed"};
  if (std::ranges::any_of(failures, [&](const char* sign) { return contains(text, sign); }))
    incomplete(line, Message("the tool could not query part of the fabric: {given}",
                             as_quoted(trim(text))));
}

}  // namespace railwright
