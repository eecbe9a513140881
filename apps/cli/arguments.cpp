// Parses the command line from the commands' grammars.

#include "cli/arguments.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "support/diagnostics/diagnostics.hpp"
#include "support/text.hpp"

namespace railwright::cli {
namespace {

class Grammar {
 public:
  /// Of only the command `wanted`, if there is one: the rest would take a twentieth of a small run.
  Grammar(Arguments& arguments, const std::string& wanted) : arguments_(arguments) {
    app.set_version_flag("--version", "railwright " RAILWRIGHT_VERSION);
    app.require_subcommand(0, 1);
    app.footer(
        "Start with: railwright design --platform dgx-h100 --gpus 1024\n"
        "Exit status: " +
        std::string(exit_statuses));

    const std::vector<Command> commands = all_commands();
    const bool is_known = std::ranges::count(commands, wanted, &Command::name) > 0;
    for (const Command& command : commands) {
      if (!is_known || command.name == wanted) add(command);
    }
  }

  CLI::App app{purpose, "railwright"};
  std::vector<std::string> names;

 private:
  void add(const Command& command) {
    names.push_back(command.name);
    CLI::App& to = *app.add_subcommand(command.name, command.help);
    to.callback([this, run = command.run] { arguments_.run = run; });
    if (const Operands& operands = command.operands; operands.most > 0) {
      to.add_option(operands.name, arguments_.operands, operands.help)
          ->expected(std::max(operands.least, 1), operands.most == any_number ? -1 : operands.most)
          ->required(operands.least > 0)
          ->type_name("");
    }
    for (const Option& option : options_of(command)) add(to, option);
    if (command.overrides == Overrides::none) return;
    to.get_option("--nodes")->excludes("--gpus");
    to.get_option("--racks")->excludes("--gpus", "--nodes");
  }

  void add(CLI::App& to, const Option& option) {
    const std::string spelled = (option.name == "out" ? "-o,--" : "--") + option.name;
    if (option.value.empty()) {
      to.add_flag_callback(
          spelled, [this, name = option.name] { arguments_.options[name] = {""}; }, option.help);
      return;
    }
    const auto keep = [this, name = option.name](const CLI::results_t& values) {
      arguments_.options[name] = values;
      return true;
    };
    CLI::Option* added = to.add_option(spelled, keep, option.help)
                             ->type_name(option.value)
                             ->required(option.required);
    if (option.takes == Option::Takes::several) added->expected(1, -1)->allow_extra_args();
    if (option.takes != Option::Takes::one) added->take_all();
  }

  Arguments& arguments_;
};

}  // namespace

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options;
  if (command.json) options.push_back({"json", "", "Print JSON"});
  if (command.overrides == Overrides::all)
    options.push_back({"platform", "ID", "Set the spec's platform"});
  for (const std::string key : {"gpus", "nodes", "racks"}) {
    if (command.overrides != Overrides::none)
      options.push_back({key, "N", "Set the spec's " + key});
  }
  if (command.overrides == Overrides::all)
    options.push_back({"set", "KEY=VALUE", "Set any spec key, as site.rack_kw=25. Repeatable",
                       Option::Takes::one_each_time});
  options.insert(options.end(), command.options.begin(), command.options.end());
  return options;
}

Option workbook_option() {
  return {"no-workbook", "", "Leave design.xlsx, the slowest file, out of the pack"};
}

Option column_option() {
  return {"column", "NAME=HEADING",
          "Which of a cut sheet's columns is a_device, a_port, z_device, ...",
          Option::Takes::one_each_time};
}

Operands spec_operand() {
  return {"SPEC", "A YAML or JSON file, - for standard input, or a pack's directory", 0, 1};
}

Arguments parse_arguments(std::vector<std::string> words) {
  Arguments arguments;
  arguments.prefix = "--";
  const std::string first = words.empty() ? "" : words.front();
  Grammar grammar(arguments, first);
  const bool known = std::ranges::count(grammar.names, first) > 0;
  if (!known && !first.starts_with('-')) {
    refuse(Code::usage,
           first.empty() ? "no command was given"
                         : Message("unknown command {command}", as_quoted(first)),
           (first.empty() ? "" : suggest(first, grammar.names) + " ") + "The commands are " +
               list_text(grammar.names) + "; see 'railwright --help'.");
  }
  std::ranges::reverse(words);
  try {
    grammar.app.parse(words);
    if (arguments.run == nullptr) throw CLI::RequiredError("A command");
    arguments.json = arguments.has("json");
    arguments.gather_overrides();
  } catch (const CLI::CallForVersion& version) {
    arguments.text = std::string(version.what()) + "\n";
  } catch (const CLI::CallForHelp&) {
    arguments.text = grammar.app.help();
  } catch (const CLI::ParseError& error) {
    refuse(Code::usage, Message("{}", error.what()),
           "See 'railwright " + (known ? first + " " : "") + "--help'.");
  }
  return arguments;
}

}  // namespace railwright::cli
