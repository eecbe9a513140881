#include "cli/commands.hpp"

namespace railwright::cli {

std::vector<Command> analysis_commands() {
  return {};
}

}  // namespace railwright::cli
