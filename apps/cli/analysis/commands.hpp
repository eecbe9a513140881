#pragma once

#include "cli/commands.hpp"

namespace railwright::cli {

Command analyze_command();
Command simulate_command();

inline Option fail_option() {
  return {
      "fail", "THING",
      "A device, rack, cable label, DEVICE:PORT, module:DEVICE:CAGE, plane:N or feed:A. Repeatable",
      Option::Takes::one_each_time};
}

}  // namespace railwright::cli
