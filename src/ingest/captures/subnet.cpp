// Collects the chips and links that a capture shows.

#include "ingest/captures/subnet.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "support/scanner.hpp"
#include "support/text.hpp"

namespace railwright {
namespace {

struct Generation {
  std::string_view name;
  double nominal;
  double signalled;
};

constexpr std::array<Generation, 9> generations{{{"SDR", 2.5, 2.5},
                                                 {"DDR", 5, 5},
                                                 {"QDR", 10, 10},
                                                 {"FDR10", 10, 10.3125},
                                                 {"FDR", 14, 14.0625},
                                                 {"EDR", 25, 25.78125},
                                                 {"HDR", 50, 53.125},
                                                 {"NDR", 100, 106.25},
                                                 {"XDR", 200, 212.5}}};

std::uint64_t port_code(const ChipPort& port) {
  return (std::uint64_t{port.chip.index()} << 24) + static_cast<std::uint64_t>(port.number);
}

void complete_port(ChipPort& port, const ChipPort& again) {
  if (port.guid == 0) port.guid = again.guid;
  if (port.label.empty()) port.label = again.label;
}

}  // namespace

std::string Rate::name() const {
  return fmt::format("{}x{}", lanes, generation.empty() ? "???" : generation);
}

Rate rate_of(int lanes, std::string_view speed) {
  const double gbps = is_digit(speed.empty() ? ' ' : speed[0]) ? real_of(speed).value_or(0) : 0;
  for (const Generation& generation : generations) {
    if (speed == generation.name || gbps == generation.nominal || gbps == generation.signalled)
      return {lanes, generation.name, generation.nominal};
  }
  return {lanes};
}

ChipKind guess_chip_kind(std::string_view description, int port) {
  const bool is_switch = description.starts_with("MF0;") || port > 4 ||
                         contains(description, "Quantum") || contains(description, "Switch");
  return is_switch ? ChipKind::switch_chip : ChipKind::adapter;
}

ChipId SubnetBuilder::mention(std::uint64_t guid, ChipKind kind, std::string_view description) {
  const auto [found, fresh] = by_guid_.try_emplace(guid);
  if (fresh) found->second = subnet_.chips.add({guid, kind, std::string(description)});
  return found->second;
}

ChipId SubnetBuilder::list(std::uint64_t guid, ChipKind kind, std::string_view description) {
  last_listed_ = mention(guid, kind, description);
  Chip& chip = subnet_.chips[last_listed_];
  chip.kind = kind;
  chip.whole = true;
  if (!description.empty()) chip.description = description;
  return last_listed_;
}

void SubnetBuilder::add(SubnetLink link) {
  const std::uint64_t a = port_code(link.a);
  const std::uint64_t z = port_code(link.z);
  const std::uint64_t key = (std::min(a, z) * 0x9E3779B97F4A7C15U) + std::max(a, z);
  for (auto [at, end] = by_ends_.equal_range(key); at != end; ++at) {
    SubnetLink& earlier = subnet_.links[at->second];
    if (port_code(earlier.a) == a && port_code(earlier.z) == z) {
      ++earlier.repeats;
    } else if (port_code(earlier.a) == z && port_code(earlier.z) == a) {
      earlier.from_both_ends = true;
      complete_port(earlier.a, link.z);
      complete_port(earlier.z, link.a);
    } else {
      continue;
    }
    earlier.active = earlier.active && link.active;
    // The ends agree unless the link retrained during the sweep. The lower rate is the news.
    if (link.rate.gbps() > 0 &&
        (link.rate.gbps() < earlier.rate.gbps() || earlier.rate.gbps() == 0))
      earlier.rate = link.rate;
    return;
  }
  by_ends_.emplace(key, subnet_.links.size());
  const SubnetLink& added = subnet_.links.emplace_back(std::move(link));
  for (const ChipPort* port : {&added.a, &added.z})
    occupy(*port, subnet_.links.size() - 1, added.line);
}

void SubnetBuilder::add_down_port(const ChipPort& port, int line) {
  ++subnet_.down_ports;
  occupy(port, down, line);
}

void SubnetBuilder::occupy(const ChipPort& port, std::size_t link, int line) {
  const std::size_t earlier = by_port_.emplace(port_code(port), link).first->second;
  if (earlier == link || port.number == 0) return;
  for (const std::size_t each : {earlier, link}) {
    if (each != down) subnet_.links[each].disputed = true;
  }
  reading_->incomplete(
      line, Message("the capture contradicts itself: port {port} of {device} {}", port.number,
                    as_quoted(subnet_.chips[port.chip].description),
                    earlier == down || link == down ? "is both up and down" : "has two far ends"));
}

void SubnetBuilder::skip(int line, std::string_view text, std::string_view what) {
  reading_->skip(line, text, what);
  if (last_listed_) doubted_.push_back(last_listed_);
}

Subnet SubnetBuilder::finish(Listing listing) {
  const bool twice = std::ranges::any_of(subnet_.links, &SubnetLink::from_both_ends);
  const auto once = std::ranges::find(subnet_.links, 0, &SubnetLink::repeats);
  if (once != subnet_.links.end() && listing == Listing::both_ends &&
      2 * std::ranges::count(subnet_.links, 0, &SubnetLink::repeats) <= std::ssize(subnet_.links))
    reading_->incomplete(once->line, "the file holds several sweeps, and this link is in only one");
  Count one_sided = 0;
  int first_line = 0;
  for (const SubnetLink& link : subnet_.links) {
    Chip& far = subnet_.chips[link.z.chip];
    if (link.from_both_ends || (listing == Listing::once_or_twice && !twice) ||
        (listing == Listing::switches_only && far.kind != ChipKind::switch_chip))
      continue;
    far.whole = false;
    if (one_sided++ == 0) first_line = link.line;
  }
  if (one_sided > 0) {
    reading_->incomplete(first_line,
                         Message("the capture is cut short: it lists {links} from one end only",
                                 as_count(one_sided, "link")));
  }
  if (!reading_->complete() && last_listed_) doubted_.push_back(last_listed_);
  for (const ChipId id : doubted_) subnet_.chips[id].whole = false;
  // A list of links says nothing of where one chip's ports end.
  if (listing == Listing::once_or_twice) {
    const bool complete = reading_->complete();
    for (Chip& chip : subnet_.chips) chip.whole = complete;
  }
  return std::move(subnet_);
}

}  // namespace railwright
