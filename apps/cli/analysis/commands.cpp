#include "cli/analysis/commands.hpp"

namespace railwright::cli {

std::vector<Command> analysis_commands() {
  return {analyze_command(), simulate_command()};
}

}  // namespace railwright::cli
