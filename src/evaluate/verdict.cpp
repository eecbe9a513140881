// Exit statuses and names of verdicts.

#include "evaluate/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace railwright {

RAILWRIGHT_NAMES(Verdict, "pass", "inconclusive", "fail")

int exit_status(Verdict verdict) {
  return verdict == Verdict::pass ? 0 : verdict == Verdict::fail ? 1 : 3;
}

std::string some_of(const std::vector<std::string>& names, std::size_t shown) {
  if (names.size() <= shown + 1) return list_text(names);
  return fmt::format(
      "{} and {} more",
      fmt::join(names.begin(), names.begin() + static_cast<std::ptrdiff_t>(shown), ", "),
      number_text(static_cast<Count>(names.size() - shown)));
}

}  // namespace railwright
