#include "cli/analysis/commands.hpp"

namespace railwright::cli {

std::vector<Command> analysis_commands() {
  return {analyze_command(), simulate_command(), compare_command(), explore_command()};
}

std::vector<Axis> axes_of(const Arguments& arguments) {
  std::vector<Axis> axes;
  for (const std::string& text : arguments.values("vary")) axes.push_back(parse_axis(text));
  return axes;
}

}  // namespace railwright::cli
