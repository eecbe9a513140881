// Writes the script that completes commands and options in bash.

#include <fmt/format.h>

#include "api/operations/export.hpp"
#include "api/operations/predictions.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace railwright::cli {
namespace {

/// The options whose values are known words.
std::map<std::string, std::vector<std::string>> known_values() {
  std::map<std::string, std::vector<std::string>> values{{"op", names_of<Operation>()},
                                                         {"algorithm", names_of<Algorithm>()},
                                                         {"routing", names_of<Routing>()},
                                                         {"precision", names_of<Precision>()},
                                                         {"recompute", names_of<Recompute>()}};
  for (const Fabric fabric : all_fabrics) values["fabric"].push_back(name_of(fabric));
  for (const Format& format : export_formats()) values["format"].push_back(format.name);
  for (const Key& key : spec_keys()) values["set"].push_back(key.path);
  for (const Entry& entry : builtin_entries().entries) {
    if (entry.section == Section::platforms) values["platform"].push_back(entry.id);
    if (entry.section == Section::models) values["model"].push_back(entry.id);
  }
  return values;
}

int run_completion(const Arguments& /*arguments*/, Run& /*run*/) {
  std::vector<std::string> names;
  std::string options;
  for (const Command& command : all_commands()) {
    names.push_back(command.name);
    options += fmt::format("      {}) words=\"--help", command.name);
    for (const Option& option : options_of(command)) options += " --" + option.name;
    options += "\" ;;\n";
  }
  std::string values;
  for (const auto& [option, words] : known_values())
    values += fmt::format("      --{}) words=\"{}\" ;;\n", option, join(words, " "));
  print(fmt::format(
      R"sh(# Completion of railwright for bash. Where it offers no word, the shell offers files.
_railwright() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=""
  if [ "$COMP_CWORD" -eq 1 ]; then
    words="{} --help --version"
  elif [[ $typed == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  else
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}    esac
  fi
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$words" -- "$typed"))
}}
complete -o default -F _railwright railwright
)sh",
      join(names, " "), options, values));
  return 0;
}

}  // namespace

Command completion_command() {
  return {"completion",
          "Print the script that completes commands in bash",
          run_completion,
          {},
          Overrides::none,
          {},
          false};
}

}  // namespace railwright::cli
