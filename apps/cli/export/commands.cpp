#include "cli/commands.hpp"

namespace railwright::cli {

std::vector<Command> export_commands() {
  return {};
}

}  // namespace railwright::cli
