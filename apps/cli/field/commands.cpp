#include "cli/commands.hpp"

namespace railwright::cli {

std::vector<Command> field_commands() {
  return {};
}

}  // namespace railwright::cli
