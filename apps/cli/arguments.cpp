#include "cli/arguments.hpp"

#include <algorithm>

#include <CLI/CLI.hpp>

#include "base/quantity.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "diagnostics/diagnostics.hpp"

namespace railwright::cli {
namespace {

class Grammar {
 public:
  explicit Grammar(Arguments& arguments) : arguments_(arguments) {
    app.set_version_flag("--version", "railwright " RAILWRIGHT_VERSION);
    app.require_subcommand(0, 1);
    app.footer(
        "Start with: railwright design --platform dgx-h100 --gpus 1024\n"
        "Exit status: 0 done, 1 cannot be built or a check failed, 2 bad input or usage,\n"
        "3 not enough evidence to judge.");

    for (const Command& command : all_commands()) add(command);
  }

  CLI::App app{
      "Designs the network of an AI cluster: fabrics, racks, power, cables and a bill of "
      "materials.",
      "railwright"};
  std::vector<std::string> names;

 private:
  void add(const Command& command) {
    names.push_back(command.name);
    CLI::App& to = *app.add_subcommand(command.name, command.help);
    to.callback([this, run = command.run] { arguments_.run = run; });
    if (command.json) to.add_flag("--json", arguments_.json, "Print JSON");
    if (const Operands& operands = command.operands; operands.most > 0) {
      to.add_option(operands.name, arguments_.operands, operands.help)
          ->expected(std::max(operands.least, 1), operands.most == any_number ? -1 : operands.most)
          ->required(operands.least > 0)
          ->type_name("");
    }
    if (command.overrides == Overrides::size) size_options(to);
    if (command.overrides == Overrides::all) spec_options(to);
    for (const Option& option : command.options) add(to, option);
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

  CLI::Option* key_option(CLI::App& to, const std::string& key) {
    const auto set = [this, key](const std::string& value) {
      arguments_.overrides.emplace_back(key, value);
    };
    return to.add_option_function<std::string>("--" + key, set, "Set the spec's " + key)
        ->type_name("N");
  }

  void size_options(CLI::App& to) {
    CLI::Option* gpus = key_option(to, "gpus");
    CLI::Option* nodes = key_option(to, "nodes")->excludes(gpus);
    key_option(to, "racks")->excludes(gpus)->excludes(nodes);
  }

  void spec_options(CLI::App& to) {
    key_option(to, "platform")->type_name("ID");
    size_options(to);
    const auto set_each = [this](const CLI::results_t& pairs) {
      for (const std::string& pair : pairs) {
        const std::size_t equals = pair.find('=');
        if (equals == std::string::npos)
          throw CLI::ValidationError("--set", quote(pair) + " has no '='");
        arguments_.overrides.emplace_back(pair.substr(0, equals), pair.substr(equals + 1));
      }
      return true;
    };
    to.add_option("--set", set_each, "Set any spec key, as site.rack_kw=25. Repeatable")
        ->type_name("KEY=VALUE")
        ->take_all();
  }

  Arguments& arguments_;
};

}  // namespace

std::optional<int> Arguments::whole(const std::string& option) const {
  const std::optional<std::string> typed = value(option);
  if (!typed) return std::nullopt;
  return static_cast<int>(parse_quantity(*typed, {Unit::count, 0, 2e9}, "--" + option, {}));
}

Operands spec_operand() {
  return {"SPEC", "A YAML or JSON file, - for standard input, or a pack's directory", 0, 1};
}

Arguments parse_arguments(std::vector<std::string> words) {
  Arguments arguments;
  Grammar grammar(arguments);
  const std::string first = words.empty() ? "" : words.front();
  const bool known = std::ranges::count(grammar.names, first) > 0;
  if (!known && !first.starts_with('-')) {
    refuse(Code::usage, first.empty() ? "no command was given" : "unknown command " + quote(first),
           (first.empty() ? "" : suggest(first, grammar.names) + " ") + "The commands are " +
               listed(grammar.names) + "; see 'railwright --help'.");
  }
  std::ranges::reverse(words);
  try {
    grammar.app.parse(words);
    if (arguments.run == nullptr) throw CLI::RequiredError("A command");
  } catch (const CLI::CallForVersion& version) {
    arguments.text = std::string(version.what()) + "\n";
  } catch (const CLI::CallForHelp&) {
    arguments.text = grammar.app.help();
  } catch (const CLI::ParseError& error) {
    refuse(Code::usage, error.what(), "See 'railwright " + (known ? first + " " : "") + "--help'.");
  }
  return arguments;
}

}  // namespace railwright::cli
