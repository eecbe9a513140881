// The command that writes a design in the format of another program.

#include <fmt/format.h>
#include <unistd.h>

#include "api/operations/export.hpp"
#include "cli/commands.hpp"
#include "cli/run.hpp"
#include "options/requests.hpp"
#include "support/quantity.hpp"

namespace railwright::cli {

namespace {

/// Where the output goes; empty for standard output.
std::string destination(const Format& format, const Arguments& arguments) {
  std::string out = arguments.value("out").value_or("");
  if (out == "-" || out == "/dev/stdout") out.clear();
  if (out.empty() && format.directory) {
    refuse(Code::usage, Message("the format {format} is a set of files", format.name),
           "Add --out DIR.");
  }
  return out;
}

int run_export(const Arguments& arguments, Run& run) {
  if (arguments.has("list")) return run.show(FormatsResult());
  if (!arguments.has("format"))
    refuse(Code::usage, "no format was given",
           "Add --format NAME. 'railwright export --list' says what each is for.");
  const Format& format = find_format(arguments.value("format").value_or(""));
  const std::string out = destination(format, arguments);
  const ExportChoice request = export_request(arguments);
  const Design design = run.open(arguments.spec());
  const ExportResult result = export_operation(design, request, run.context);

  const OutputFile& first = result.files.front();
  std::vector<std::string> paths;
  if (!out.empty()) {
    std::vector<std::string> inputs = request.evidence;
    inputs.insert(inputs.end(), {arguments.spec(), arguments.spec() + "/spec.yaml"});
    paths = run.saving([&](Context& context) { return save_export(result, out, inputs, context); });
    print_message(format.directory
                      ? fmt::format("Wrote {} to {}\n", count_text(std::ssize(paths), "file"), out)
                      : fmt::format("Wrote {}\n", paths.front()));
  } else if (first.name.ends_with(".xlsx") && (arguments.json || isatty(STDOUT_FILENO) != 0)) {
    refuse(Code::usage, Message("the format {format} is a workbook, not text", format.name),
           "Add --out " + first.name + ".");
  } else if (!arguments.json) {
    first.fill(print);
  }
  if (arguments.json) {
    run.print_json(result.json(paths));
  } else {
    print_message(diagnostics_text(result.diagnostics, style_for(stderr)));
  }
  return 0;
}

}  // namespace

Command export_command() {
  return {"export",
          "Write a design in the format of another program",
          run_export,
          spec_operand(),
          Overrides::all,
          {{"format", "NAME", "The format"},
           {"list", "", "List the formats, and what each is for"},
           {"fabric", "NAME", "Only this fabric: compute, storage, inband or oob"},
           {"plane", "N", "Only this plane of the compute fabric, from 0"},
           {"evidence", "FILE", "Further inputs, for the formats that take them",
            Option::Takes::several},
           {"out", "PATH", "The file or folder to write. A single file is printed by default"}}};
}

}  // namespace railwright::cli
