// The commands that start from a cluster that exists, and change its pack.

#include <filesystem>

#include "api/open_pack.hpp"
#include "api/operations/change.hpp"
#include "api/operations/import.hpp"
#include "api/save.hpp"
#include "cli/commands.hpp"
#include "cli/run.hpp"
#include "options/requests.hpp"
#include "support/scanner.hpp"

namespace railwright::cli {

namespace {

/// Without `out`, the change is only shown.
template <typename Result>
int finish_change(const Result& result, const std::optional<std::string>& out, Run& run) {
  if (out) run.save_pack(result.design, *out);
  const int status = run.show(result);
  print_message(out ? "Wrote the pack to " + *out + "\n"
                    : "Nothing was written. Add --out DIR for the pack.\n");
  return status;
}

/// The installed pack is the record that the work list starts from.
std::optional<std::string> other_directory(const Arguments& arguments) {
  std::optional<std::string> out = arguments.value("out");
  std::error_code absent;
  if (out && std::filesystem::equivalent(arguments.spec(), *out, absent))
    refuse(Code::usage, "--out names the installed pack",
           "Write the changed pack elsewhere: 'railwright diff' makes the change order from both.");
  return out;
}

int run_import(const Arguments& arguments, Run& run) {
  const ImportRequest request = import_request(arguments.operands, arguments);
  const DesignResult result =
      run.with_progress([&](Context& context) { return import_operation(request, context); });
  return finish_change(result, arguments.value("out"), run);
}

int run_extend(const Arguments& arguments, Run& run) {
  const std::optional<std::string> out = other_directory(arguments);
  const ExtendRequest request = extend_request(source_of(arguments.spec(), arguments), arguments);
  return finish_change(
      run.with_progress([&](Context& context) { return extend_operation(request, context); }), out,
      run);
}

int run_rename(const Arguments& arguments, Run& run) {
  const InputFile map = read_inputs(arguments.values("map")).front();
  return finish_change(run.with_progress([&](Context& context) {
    return rename_operation(arguments.spec(), map, context);
  }),
                       arguments.value("out").value_or(arguments.spec()), run);
}

int run_revise(const Arguments& arguments, Run& run) {
  const std::optional<std::string> out = other_directory(arguments);
  const ReviseRequest request = revise_request(source_of(arguments.spec(), arguments), arguments);
  return finish_change(
      run.with_progress([&](Context& context) { return revise_operation(request, context); }), out,
      run);
}

int run_render(const Arguments& arguments, Run& run) {
  const Design design =
      run.with_progress([&](Context& context) { return open_pack(arguments.spec(), context); });
  run.saving([&](Context& context) { write_rendered(design, context, run.workbook()); });
  print_message(fmt::format("Wrote the report, drawings{} and JSON of {}\n",
                            run.workbook() == Workbook::written ? ", workbook" : "",
                            arguments.spec()));
  return 0;
}

Operands pack_operand() {
  return {"DIR", "The pack's directory", 1, 1};
}

Option catalog_option() {
  return {"catalog", "FILE", "A catalog file with hardware of your own",
          Option::Takes::one_each_time};
}

}  // namespace

Command import_command() {
  using Takes = Option::Takes;
  return {
      "import",
      "Make a pack of a cluster that exists, from captures and tables",
      run_import,
      {"FILE",
       "Captures, cut sheets, NetBox's exports, and tables of devices and racks; DEVICE=FILE says "
       "where an LLDP capture was taken",
       1, any_number},
      Overrides::none,
      {{"out", "DIR", "Write the pack into this directory"},
       workbook_option(),
       {"platform", "ID", "The GPU nodes' platform, where the files do not show it"},
       {"switch", "ID", "The switches' model, where the files do not show it"},
       {"fabric", "NAME", "What the largest network is for: compute, storage, inband or oob"},
       {"technology", "NAME", "infiniband or ethernet, for links that only a cut sheet has"},
       {"gbps", "N", "The speed of links that no file gives one for"},
       {"set", "KEY=VALUE", "Set name, or a key of site, document, addresses, ... Repeatable",
        Takes::one_each_time},
       catalog_option(),
       column_option(),
       {"sheet", "NAME", "Read only this sheet of a workbook of cables", Takes::one_each_time}}};
}

Command extend_command() {
  using Takes = Option::Takes;
  return {"extend",
          "Add nodes, storage or equipment to a pack, leaving what is installed",
          run_extend,
          pack_operand(),
          Overrides::size,
          {{"add", "PLATFORM=NODES",
            "Add nodes of a platform or group, arrays or devices; or racks, as gb300-nvl72=8racks. "
            "Repeatable",
            Takes::one_each_time},
           {"when-full", "CHOICE",
            "For a full compute fabric: separate (the default for --add), ratio or restripe"},
           {"hall", "NAME", "The hall for what is added. A new name adds a hall"},
           {"set", "KEY=VALUE",
            "Set a group's size, as groups.train.nodes=8, or a key of site or compute for what is "
            "added. Repeatable",
            Takes::one_each_time},
           catalog_option(),
           {"out", "DIR", "Write the extended pack into this directory"},
           workbook_option(),
           {"all", "", "Print the whole work list"}}};
}

Command rename_command() {
  return {"rename",
          "Rename a pack's devices and racks from a table",
          run_rename,
          pack_operand(),
          Overrides::none,
          {{"map", "FILE", "A table with the columns old and new", Option::Takes::one, true},
           {"out", "DIR", "Write the renamed pack here, and leave this one"},
           workbook_option(),
           {"all", "", "Print the whole work list"}}};
}

Command revise_command() {
  using Takes = Option::Takes;
  return {"revise",
          "Move a rack, block a position or substitute a part in a pack",
          run_revise,
          pack_operand(),
          Overrides::none,
          {{"move", "RACK=PLACE", "Move a rack to ROW,POSITION or HALL,ROW,POSITION. Repeatable",
            Takes::one_each_time},
           {"block", "PLACE", "Block a position. Its rack goes to the nearest free one. Repeatable",
            Takes::one_each_time},
           {"substitute", "OLD=NEW", "Use another module, cable or device for a part. Repeatable",
            Takes::one_each_time},
           {"reroute", "", "Measure every cable again, after places were edited in the tables"},
           {"set", "KEY=VALUE",
            "Set name, prices, tenants, or a key of document, cost or workload. Repeatable",
            Takes::one_each_time},
           catalog_option(),
           {"out", "DIR", "Write the revised pack into this directory"},
           workbook_option(),
           {"all", "", "Print the whole work list"}}};
}

Command render_command() {
  return {"render",
          "Issue a pack's report, drawings, workbook and JSON again from its tables",
          run_render,
          pack_operand(),
          Overrides::none,
          {workbook_option()},
          false};
}

}  // namespace railwright::cli
