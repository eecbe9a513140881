#include "cli/commands.hpp"

namespace railwright::cli {

std::vector<Command> all_commands() {
  std::vector<Command> commands{design_command(),  init_command(),  explain_command(),
                                check_command(),   diff_command(),  extend_command(),
                                catalog_command(), schema_command()};
  for (const auto& group :
       {analysis_commands(), export_commands(), field_commands(), web_commands()})
    commands.insert(commands.end(), group.begin(), group.end());
  commands.insert(commands.end(), {manual_command(), completion_command()});
  return commands;
}

}  // namespace railwright::cli
