// The commands. Each only translates between the command line and an operation of src/api.

#pragma once

#include <vector>

#include "cli/arguments.hpp"

namespace railwright::cli {

Command design_command();
Command init_command();
Command explain_command();
Command check_command();
Command diff_command();
Command import_command();
Command extend_command();
Command rename_command();
Command revise_command();
Command render_command();
Command catalog_command();
Command schema_command();
Command analyze_command();
Command simulate_command();
Command train_command();
Command compare_command();
Command explore_command();
Command export_command();
Command inspect_command();
Command verify_command();
Command audit_command();
Command accept_command();
Command serve_command();
Command manual_command();
Command completion_command();

/// Every command, in the order of the help.
inline std::vector<Command> all_commands() {
  return {design_command(),    init_command(),     explain_command(), check_command(),
          diff_command(),      import_command(),   extend_command(),  rename_command(),
          revise_command(),    render_command(),   catalog_command(), schema_command(),
          analyze_command(),   simulate_command(), train_command(),   compare_command(),
          explore_command(),   export_command(),   inspect_command(), verify_command(),
          audit_command(),     accept_command(),   serve_command(),   manual_command(),
          completion_command()};
}

}  // namespace railwright::cli
