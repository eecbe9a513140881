// Reads and writes IPv4 addresses and prefixes.

#include "support/ipv4.hpp"

#include <algorithm>
#include <utility>

#include <arpa/inet.h>
#include <fmt/format.h>

#include "support/scanner.hpp"
#include "support/text.hpp"

namespace railwright {

std::string address_text(std::uint32_t address) {
  return fmt::format("{}.{}.{}.{}", address >> 24U, (address >> 16U) & 255U, (address >> 8U) & 255U,
                     address & 255U);
}

std::string prefix_text(const Prefix& prefix) {
  return fmt::format("{}/{}", address_text(prefix.first), prefix.length);
}

std::vector<Prefix> merged_prefixes(std::vector<Prefix> prefixes) {
  std::ranges::sort(prefixes, {}, [](const Prefix& p) { return std::pair(p.first, p.length); });
  std::vector<Prefix> merged;
  for (Prefix next : prefixes) {
    if (!merged.empty() && merged.back().holds(next)) continue;
    while (!merged.empty() && merged.back().length == next.length &&
           std::cmp_equal(merged.back().first ^ next.first, next.size())) {
      next = {merged.back().first, next.length - 1};
      merged.pop_back();
    }
    merged.push_back(next);
  }
  return merged;
}

std::optional<Prefix> parse_prefix(std::string_view text) {
  const std::vector<std::string> halves = split(text, '/');
  in_addr address{};
  if (halves.size() > 2 || inet_pton(AF_INET, halves.front().c_str(), &address) != 1)
    return std::nullopt;
  Prefix prefix{ntohl(address.s_addr)};
  if (halves.size() == 1) return prefix;
  const std::optional<std::int64_t> length = whole_of(halves.back());
  if (!length || *length > 32) return std::nullopt;
  prefix.length = static_cast<int>(*length);
  return prefix;
}

}  // namespace railwright
