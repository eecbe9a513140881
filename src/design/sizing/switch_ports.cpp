// Hands out a switch's logical ports, cage by cage.

#include "design/sizing/switch_ports.hpp"

#include <algorithm>
#include <stdexcept>

namespace railwright {

SwitchPorts::SwitchPorts(const Side& up, int uplinks)
    : up_(up),
      uplinks_(uplinks),
      first_uplink_(up.bank.use == Use::up ? 0 : up.ports() - uplinks),
      first_up_(uplinks > 0 ? uplink(0) : SwitchPort()) {}

SwitchPort SwitchPorts::uplink(int index) const {
  const int port = first_uplink_ + index;
  return {up_.bank.first + (port / up_.mode.ports * up_.stride()), port % up_.mode.ports, up_.mode};
}

std::optional<SwitchPort> SwitchPorts::peek(const Side& side) const {
  SwitchPort next{side.bank.first, 0, side.mode};
  for (const Filling& filling : fillings_) {
    if (filling.bank != side.bank.first) continue;
    if (filling.last.mode == side.mode && filling.last.port + 1 < side.mode.ports) {
      next = {filling.last.cage, filling.last.port + 1, side.mode};
      break;
    }
    next.cage = std::max(next.cage, filling.last.cage + (filling.last.mode.blocks_next ? 2 : 1));
  }
  if (side.mode.blocks_next) next.cage += (next.cage - side.bank.first) % 2;
  const int last_cage = next.cage + side.stride() - 1;
  if (last_cage >= side.bank.first + side.bank.cages) return std::nullopt;
  if (uplinks_ == 0 || side.bank.first != up_.bank.first) return next;
  const bool shares_cage =
      next.cage == first_up_.cage && side.mode == up_.mode && next.port < first_up_.port;
  return last_cage < first_up_.cage || shares_cage ? std::optional(next) : std::nullopt;
}

SwitchPort SwitchPorts::take(const Side& side) {
  const std::optional<SwitchPort> next = peek(side);
  if (!next) throw std::logic_error("a switch has fewer ports than sizing counted on");
  const auto filling = std::ranges::find_if(fillings_, [&](const Filling& f) {
    return f.bank == side.bank.first && f.last.mode == side.mode;
  });
  if (filling == fillings_.end()) {
    fillings_.push_back({side.bank.first, *next});
  } else {
    filling->last = *next;
  }
  return *next;
}

}  // namespace railwright
