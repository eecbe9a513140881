// The commands that judge captures, quotes and logs.

#include <algorithm>

#include <fmt/format.h>

#include "api/operations/field.hpp"
#include "api/save.hpp"
#include "cli/commands.hpp"
#include "cli/run.hpp"
#include "options/requests.hpp"

namespace railwright::cli {

namespace {

void save_result(const OutputFile& file, const std::string& path,
                 const std::vector<std::string>& inputs, Run& run) {
  run.saving([&](Context& context) { save_file(file, path, inputs, context); });
  print_message(fmt::format("Wrote {}\n", path));
}

int run_inspect(const Arguments& arguments, Run& run) {
  const InspectResult result =
      inspect_operation(read_inputs(arguments.operands), sheet_options(arguments));
  const int status = run.show(result);
  if (!arguments.json || status == 2)
    print_message(diagnostics_text(result.inspection.diagnostics, style_for(stderr)));
  return status;
}

/// The design that --plan names; empty if it names cut sheets.
std::optional<Design> planned_design(const Arguments& arguments, Run& run) {
  const std::vector<std::string> paths = arguments.values("plan");
  if (paths.empty() && arguments.overrides.empty())
    refuse(Code::usage, "no plan was given",
           "Add --plan with a spec, a pack's directory or a cut sheet.");
  if (paths.empty() || std::ranges::any_of(paths, is_spec_or_pack)) {
    if (paths.size() > 1)
      refuse(Code::usage, "a spec or a pack is a whole plan, and cannot be joined with another",
             "Give it alone, or give only cut sheets.");
    return run.open(paths.empty() ? "" : paths.front());
  }
  if (!arguments.overrides.empty())
    refuse(Code::usage, "a cut sheet has no keys to override",
           "Leave out --set and the options of size.");
  return std::nullopt;
}

int run_verify(const Arguments& arguments, Run& run) {
  VerifyRequest request = verify_request(arguments);
  const std::optional<Design> design = planned_design(arguments, run);
  if (design) {
    request.design = &*design;
  } else {
    request.cut_sheets = read_inputs(arguments.values("plan"));
  }
  const VerifyResult result =
      run.with_progress([&](Context& context) { return verify_operation(request, context); });

  const std::optional<std::string> csv = arguments.value("csv");
  if (csv && *csv != "-") {
    std::vector<std::string> inputs = arguments.values("plan");
    for (const std::string& map : arguments.values("map")) inputs.push_back(map);
    for (const InputFile& file : request.observed) inputs.push_back(file.name);
    save_result(result.punch_list(), *csv, inputs, run);
  }
  if (arguments.json || csv != "-") return run.show(result);
  result.punch_list().fill(print);
  return result.status();
}

int run_audit(const Arguments& arguments, Run& run) {
  const AuditRequest request =
      audit_request(source_of(arguments.operands.size() > 1 ? arguments.spec() : "", arguments),
                    arguments.operands.back(), arguments);
  const AuditResult result = run.with_progress([&](Context& context) {
    return audit_operation(open_design(request.source, context), request, context);
  });
  const std::optional<std::string> csv = arguments.value("csv");
  if (csv && *csv != "-") save_result(result.findings(), *csv, arguments.operands, run);
  if (arguments.json || csv != "-") return run.show(result, "lines");
  result.findings().fill(print);
  return result.status();
}

int run_accept(const Arguments& arguments, Run& run) {
  const bool stands_in = std::ranges::count(arguments.overrides, "platform", &KeyChange::key) > 0;
  const bool has_spec = !stands_in || is_spec_or_pack(arguments.spec());
  const std::vector<std::string> paths(arguments.operands.begin() + (has_spec ? 1 : 0),
                                       arguments.operands.end());
  if (paths.empty())
    refuse(Code::usage, "no logs were given", "Give the spec, then the logs or their directory.");
  const Design design = run.open(has_spec ? arguments.spec() : "");
  const std::vector<InputFile> logs = read_inputs(paths);
  const AcceptResult result = run.with_progress([&](Context& context) {
    return accept_operation(design, logs, context, arguments.value("group").value_or(""));
  });

  if (const std::optional<std::string> out = arguments.value("out")) {
    std::vector<std::string> inputs{arguments.spec()};
    for (const InputFile& log : logs) inputs.push_back(log.name);
    const bool one_file = out->ends_with(".json");
    for (const OutputFile& file : result.files()) {
      save_result(file, one_file ? *out : *out + "/" + file.name, inputs, run);
      if (one_file) break;
    }
  }
  return run.show(result);
}

Option sheet_option() {
  return {"sheet", "NAME", "Read only this sheet of a workbook", Option::Takes::one_each_time};
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Say what a capture, a log or a cut sheet holds, and what stands out in it",
          run_inspect,
          {"FILE", "Captures, logs or cut sheets; a directory stands for its files", 1, any_number},
          Overrides::none,
          {column_option(), sheet_option(), {"all", "", "Print every finding"}}};
}

Command verify_command() {
  using Takes = Option::Takes;
  return {"verify",
          "Compare built cabling with a plan, and list what to put right",
          run_verify,
          {},
          Overrides::all,
          {{"plan", "FILE", "A spec, a pack's directory, or cut sheets (CSV, xlsx, NDT, dot, topo)",
            Takes::several},
           {"observed", "FILE", "Captures; DEVICE=FILE says where an LLDP capture was taken",
            Takes::several, true},
           {"fabric", "NAME", "Only this fabric. By default, those that the captures touch"},
           {"map", "FILE", "A table of GUIDs, MAC addresses or names, and their devices and ports",
            Takes::one_each_time},
           column_option(),
           sheet_option(),
           {"gbps", "N", "The speed to expect of every link, in place of the plan's"},
           {"csv", "PATH", "Write the punch list as CSV; - prints it"},
           {"all", "", "Print the whole punch list"}}};
}

Command audit_command() {
  return {
      "audit",
      "Check whether somebody else's bill can build the design",
      run_audit,
      {"SPEC_AND_QUOTE",
       "A spec or a pack, unless options stand in for it; then the quote, as CSV or xlsx", 1, 2},
      Overrides::all,
      {{"lines", "", "Show every finding, and how each line was understood"},
       {"csv", "PATH", "Write the findings as a table for the vendor; - prints it"},
       {"without", "CATEGORY", "Categories that are bought elsewhere, such as rack,pdu",
        Option::Takes::one_each_time},
       {"sheet", "NAME", "Read this sheet of a workbook", Option::Takes::one_each_time}}};
}

Command accept_command() {
  return {
      "accept",
      "Judge the logs of an acceptance test against the design",
      run_accept,
      {"SPEC_AND_LOGS",
       "A spec or a pack, unless options stand in for it; then logs, captures or their directories",
       1, any_number},
      Overrides::all,
      {{"out", "PATH", "Write the evidence record into this directory, or to this .json file"},
       {"group", "NAME", "Judge this group's test, where the groups are not all alike"},
       {"all", "", "Print every finding"}}};
}

}  // namespace railwright::cli
