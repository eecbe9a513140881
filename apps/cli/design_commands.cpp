// The commands that make, check and compare a design.

#include <fmt/format.h>

#include "api/operations/design.hpp"
#include "api/operations/reference.hpp"
#include "api/save.hpp"
#include "cli/commands.hpp"
#include "cli/run.hpp"
#include "options/requests.hpp"

namespace railwright::cli {

namespace {

int run_design(const Arguments& arguments, Run& run) {
  const std::optional<std::string> out = arguments.value("out");
  const DesignRequest request{source_of(arguments.spec(), arguments), arguments.has("strict")};
  const DesignResult result =
      run.with_progress([&](Context& context) { return design_operation(request, context); });
  if (out && result.status() == 0) run.save_pack(result.design, *out);
  if (arguments.json) {
    run.print_json(result.json());
  } else {
    print(result.text({style_for(stdout)}, arguments.has("bom"), arguments.has("assumptions")));
  }
  if (result.status() != 0) {
    print_message(fmt::format("--strict: failed on {}{}.\n",
                              count_text(result.failing_warnings, "warning"),
                              out ? ", and wrote no pack" : ""));
  } else if (out) {
    print_message(fmt::format("Wrote the pack to {}\n", *out));
  }
  return result.status();
}

int run_init(const Arguments& arguments, Run& run) {
  print(starter_spec(arguments.overrides, run.context));
  return 0;
}

int run_explain(const Arguments& arguments, Run& run) {
  const DesignSource source =
      source_of(arguments.operands.size() == 2 ? arguments.spec() : "", arguments);
  return run.show(run.with_progress([&](Context& context) {
    return explain_operation(source, arguments.operands.back(), context);
  }));
}

int run_check(const Arguments& arguments, Run& run) {
  return run.show(run.with_progress(
      [&](Context& context) { return check_operation(arguments.spec(), context); }));
}

int run_diff(const Arguments& arguments, Run& run) {
  const DesignSource before = source_of(arguments.operands.front(), arguments);
  const DesignSource after = source_of(arguments.operands.back(), arguments);
  const DiffResult result =
      run.with_progress([&](Context& context) { return diff_operation(before, after, context); });
  if (const auto out = arguments.value("out"))
    run.saving([&](Context& context) {
      save_files(result.files(), *out, IfPresent::refuse, {}, context);
    });
  return run.show(result);
}

int run_catalog(const Arguments& arguments, Run& run) {
  if (arguments.has("template")) {
    print(catalog_template(arguments.operands.empty() ? "platforms" : arguments.spec()));
    return 0;
  }
  return run.show(catalog_operation({arguments.values("catalog"), arguments.spec()}, run.context));
}

int run_schema(const Arguments& /*arguments*/, Run& /*run*/) {
  print(spec_schema(load_catalog()));
  return 0;
}

}  // namespace

Command design_command() {
  return {"design",
          "Design a cluster and print it",
          run_design,
          spec_operand(),
          Overrides::all,
          {{"out", "DIR", "Write the pack into this directory"},
           workbook_option(),
           {"bom", "", "Add the bill of materials"},
           {"assumptions", "", "Add the defaults used and the unconfirmed facts"},
           {"strict", "", "Fail on warnings, and write no pack"}}};
}

Command init_command() {
  return {"init", "Print a commented starter spec", run_init, {}, Overrides::all, {}, false};
}

Command explain_command() {
  return {"explain",
          "Say why a part, cable, device or diagnostic code is there",
          run_explain,
          {"SPEC_AND_THING",
           "The spec, then a part, device, rack, cable, port, fabric, spec key or code", 1, 2},
          Overrides::all};
}

Command check_command() {
  return {"check",
          "Prove that a pack, edited or not, can be built",
          run_check,
          {"DIR", "The pack's directory", 1, 1}};
}

Command diff_command() {
  return {"diff",
          "List the work and the bill that turn one design into another",
          run_diff,
          {"OLD_AND_NEW", "Two specs or packs", 2, 2},
          Overrides::none,
          {{"out", "DIR", "Write work.csv and bom-change.csv into this directory"},
           {"all", "", "Print the whole work list"}}};
}

Command catalog_command() {
  return {"catalog",
          "List the hardware, or show one entry with its sources",
          run_catalog,
          {"ID", "An ID, name or ordering number; with --template, a kind of entry such as switch",
           0, 1},
          Overrides::none,
          {{"catalog", "FILE", "Lay your own catalog file over the built-in one",
            Option::Takes::one_each_time},
           {"template", "",
            "Print a commented entry to fill in from a datasheet; a platform unless ID says "
            "otherwise"}}};
}

Command schema_command() {
  return {
      "schema", "Print the JSON Schema of a spec, for editors", run_schema, {}, Overrides::none, {},
      false};
}

}  // namespace railwright::cli
