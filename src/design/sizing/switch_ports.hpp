// The free ports of a switch.

#pragma once

#include <optional>
#include <vector>

#include "design/sizing/link_modes.hpp"

namespace railwright {

/// A logical port of a switch.
struct SwitchPort {
  int cage = 0;
  int port = 0;
  Mode mode;
};

/// Hands out one switch's ports. Downlinks fill a bank from its first cage; uplinks take the end
/// of a bank that both share. A cage runs in one mode, so unlike links never share one.
class SwitchPorts {
 public:
  SwitchPorts() = default;
  SwitchPorts(const Side& up, int uplinks);

  /// The next free downlink in this mode; empty if there is none.
  [[nodiscard]] std::optional<SwitchPort> peek(const Side& side) const;
  /// Takes what peek returns. Throws std::logic_error if that is nothing.
  SwitchPort take(const Side& side);

  [[nodiscard]] SwitchPort uplink(int index) const;
  [[nodiscard]] int uplinks() const { return uplinks_; }

 private:
  struct Filling {
    int bank = 0;
    SwitchPort last;
  };

  Side up_;
  int uplinks_ = 0;
  int first_uplink_ = 0;  ///< Counted in ports of `up_`.
  SwitchPort first_up_;
  std::vector<Filling> fillings_;
};

}  // namespace railwright
