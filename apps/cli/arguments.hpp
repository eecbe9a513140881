// The grammar of a command, and a parsed command line.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "options/named_options.hpp"

namespace railwright::cli {

struct Arguments;
class Run;

/// An option of one command. With no `value` it is a flag.
struct Option {
  enum class Takes : std::uint8_t { one, one_each_time, several };

  std::string name;   ///< Without dashes.
  std::string value;  ///< What the help calls its value: "FILE".
  std::string help;
  Takes takes = Takes::one;
  bool required = false;
};

struct Operands {
  std::string name;
  std::string help;
  int least = 0;
  int most = 0;
};

constexpr int any_number = 1 << 20;

/// Which of a spec's keys a command takes as options.
enum class Overrides : std::uint8_t { none, size, all };

/// One command's grammar. The parser, the help, the manual page and completion are made from it.
struct Command {
  std::string name;
  std::string help;
  int (*run)(const Arguments&, Run&) = nullptr;  ///< Returns the exit status, or throws a Refusal.
  Operands operands;
  Overrides overrides = Overrides::none;
  std::vector<Option> options;
  bool json = true;  ///< Whether it takes --json.
};

/// All the options of a command, those of `json` and `overrides` first.
std::vector<Option> options_of(const Command& command);

constexpr const char* purpose =
    "Designs the network of an AI cluster: fabrics, racks, power, cables and a bill of materials.";
constexpr const char* exit_statuses =
    "0 done, 1 cannot be built or a check failed, 2 bad input or usage, 3 too little evidence.";

/// The operand of a command that takes one spec, or the overrides in its place.
Operands spec_operand();

/// Of each command that writes a pack.
Option workbook_option();

/// Of each command that reads cut sheets.
Option column_option();

/// The command line, parsed.
struct Arguments : NamedOptions {
  int (*run)(const Arguments&,
             Run&) = nullptr;  ///< Null after --help or --version, which set `text`.
  std::string text;

  std::vector<std::string> operands;
  bool json = false;

  /// The first operand; empty if there is none.
  [[nodiscard]] std::string spec() const { return operands.empty() ? "" : operands.front(); }
};

/// Refuses a command line that no command takes.
Arguments parse_arguments(std::vector<std::string> words);

}  // namespace railwright::cli
