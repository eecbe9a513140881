#include "cli/commands.hpp"

namespace railwright::cli {

std::vector<Command> web_commands() {
  return {};
}

}  // namespace railwright::cli
