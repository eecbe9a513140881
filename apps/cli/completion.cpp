// Writes the script that completes commands and options in bash, zsh or fish.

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

std::string command_names() {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) names.push_back(command.name);
  return join(names, " ");
}

/// The part that bash and zsh share. It sets `offered` from `place`, `command`, `before` and
/// `typed`.
std::string choice_of_words() {
  std::string options;
  for (const Command& command : all_commands()) {
    options += fmt::format("      {}) offered=\"--help", command.name);
    for (const Option& option : options_of(command)) options += " --" + option.name;
    options += "\" ;;\n";
  }
  std::string values;
  for (const auto& [option, words] : known_values())
    values += fmt::format("      --{}) offered=\"{}\" ;;\n", option, join(words, " "));
  return fmt::format(R"sh(  if [ "$place" -eq 1 ]; then
    offered="{} --help --version"
  elif [[ $typed == -* ]]; then
    case $command in
{}    esac
  else
    case $before in
{}    esac
  fi)sh",
                     command_names(), options, values);
}

std::string bash_completion() {
  return fmt::format(
      R"sh(# Completion of railwright for bash. Where it offers no word, the shell offers files.
_railwright() {{
  local place=$COMP_CWORD command=${{COMP_WORDS[1]}} offered=""
  local before=${{COMP_WORDS[COMP_CWORD - 1]}} typed=${{COMP_WORDS[COMP_CWORD]}}
{}
  # shellcheck disable=SC2207
  COMPREPLY=($(compgen -W "$offered" -- "$typed"))
}}
complete -o default -F _railwright railwright
)sh",
      choice_of_words());
}

std::string zsh_completion() {
  return fmt::format(R"sh(#compdef railwright
_railwright() {{
  local place=$((CURRENT - 1)) command=$words[2] offered=""
  local before=$words[CURRENT-1] typed=$words[CURRENT]
{}
  compadd -- ${{=offered}} || _files
}}
if [[ $funcstack[1] == _railwright ]]; then _railwright "$@"; else compdef _railwright railwright; fi
)sh",
                     choice_of_words());
}

std::string fish_completion() {
  const auto described = [](const std::string& help) {
    return " -d '" + replace_all(replace_all(help, "\\", "\\\\"), "'", "\\'") + "'\n";
  };
  const auto values = known_values();
  std::string script = "# Completion of railwright for fish.\n";
  for (const Command& command : all_commands()) {
    script += "complete -c railwright -n __fish_use_subcommand -f -a " + command.name +
              described(command.help);
    for (const Option& option : options_of(command)) {
      script += fmt::format("complete -c railwright -n '__fish_seen_subcommand_from {}' -l {}",
                            command.name, option.name);
      if (values.contains(option.name)) {
        script += fmt::format(" -x -a '{}'", join(values.at(option.name), " "));
      } else if (!option.value.empty()) {
        script += " -r";
      }
      script += described(option.help);
    }
  }
  return script;
}

int run_completion(const Arguments& arguments, Run& /*run*/) {
  const std::map<std::string, std::string (*)()> shells{
      {"bash", bash_completion}, {"fish", fish_completion}, {"zsh", zsh_completion}};
  const std::string shell = arguments.operands.empty() ? "bash" : arguments.operands.front();
  if (!shells.contains(shell))
    refuse(Code::usage, Message("there is no completion for {shell}", as_quoted(shell)),
           "Name bash, zsh or fish.");
  print(shells.at(shell)());
  return 0;
}

}  // namespace

Command completion_command() {
  return {"completion",
          "Print the script that completes commands in a shell",
          run_completion,
          {"SHELL", "bash, which is the default, zsh or fish", 0, 1},
          Overrides::none,
          {},
          false};
}

}  // namespace railwright::cli
