// The commands that predict performance and choose among designs.

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "api/operations/choices.hpp"
#include "api/operations/predictions.hpp"
#include "api/operations/train.hpp"
#include "api/save.hpp"
#include "cli/commands.hpp"
#include "cli/run.hpp"
#include "options/requests.hpp"
#include "support/quantity.hpp"

namespace railwright::cli {

namespace {

Option fail_option() {
  return {
      "fail", "THING",
      "A device, rack, cable label, DEVICE:PORT, module:DEVICE:CAGE, plane:N or feed:A. Repeatable",
      Option::Takes::one_each_time};
}

int run_analyze(const Arguments& arguments, Run& run) {
  const Design design = run.open(arguments.spec());
  const AnalyzeRequest request{arguments.values("fail"), arguments.has("fail") && !arguments.json};
  return run.show(run.with_progress(
      [&](Context& context) { return analyze_operation(design, request, context); }));
}

int run_simulate(const Arguments& arguments, Run& run) {
  const SimulateRequest request = simulate_request(arguments);
  std::ignore = read_simulation_request(request, run.context);
  const Design design = run.open(arguments.spec());
  const SimulateResult result = run.with_progress(
      [&](Context& context) { return simulate_operation(design, request, context); });
  if (const auto file = arguments.value("routes"))
    run.saving([&](Context& context) {
      save_file(result.routes(), *file, {arguments.spec(), request.flows_file.value_or("")},
                context);
    });
  return run.show(result);
}

int run_train(const Arguments& arguments, Run& run) {
  const TrainRequest request = train_request(arguments);
  std::ignore = read_train_request(request, run.context);
  const Design design = run.open(arguments.spec());
  return run.show(run.with_progress(
      [&](Context& context) { return train_operation(design, request, context); }));
}

/// A spec is known by its file's name, or by its path where that is not its own.
std::string short_name(const std::string& source, const std::vector<std::string>& sources) {
  const auto stem = [](const std::string& path) {
    return std::filesystem::path(path).stem().string();
  };
  return stem(source).empty() || std::ranges::count(sources, stem(source), stem) > 1 ? source
                                                                                     : stem(source);
}

int run_compare(const Arguments& arguments, Run& run) {
  const std::vector<std::string> paths =
      arguments.operands.empty() ? std::vector<std::string>{""} : arguments.operands;
  CompareRequest request{.vary = arguments.values("vary")};
  for (const std::string& path : paths)
    request.sources.push_back({short_name(path, paths), source_of(path, arguments)});
  return run.show(
      run.with_progress([&](Context& context) { return compare_operation(request, context); }));
}

int run_explore(const Arguments& arguments, Run& run) {
  const ExploreRequest request = explore_request(source_of(arguments.spec(), arguments), arguments);
  const ExploreResult result =
      run.with_progress([&](Context& context) { return explore_operation(request, context); });
  const std::vector<OutputFile> specs = result.files();
  if (const auto out = arguments.value("out"); out && !specs.empty()) {
    run.saving([&](Context& context) { save_files(specs, *out, IfPresent::refuse, {}, context); });
    print_message(fmt::format("Wrote {} to {}\n", count_text(std::ssize(specs), "spec"), *out));
  }
  return run.show(result);
}

}  // namespace

Command analyze_command() {
  return {"analyze",      "Measure bisection, hops and latency, and try every single failure",
          run_analyze,    spec_operand(),
          Overrides::all, {fail_option()}};
}

Command simulate_command() {
  constexpr auto repeatable = Option::Takes::one_each_time;
  return {
      "simulate",
      "Predict a collective or a traffic pattern",
      run_simulate,
      spec_operand(),
      Overrides::all,
      {{"op", "OP",
        "all_reduce (the default), all_gather, reduce_scatter, broadcast, alltoall, sendrecv, "
        "permutation or "
        "incast"},
       {"size", "BYTES", "As 8GiB, or a range that doubles, as 1M..8G. Repeatable", repeatable},
       {"algorithm", "NAME",
        "ring, tree, hierarchical or sharp; for alltoall, direct or hierarchical. By default the "
        "best"},
       {"routing", "NAME", "static, ecmp or adaptive. By default what the design's hardware does"},
       fail_option(),
       {"job", "[OP@]NODES",
        "A count of nodes, or a list as gpu[0001-0016] or gpu[0001-0016]:0. Repeat it for jobs "
        "that run at once",
        repeatable},
       {"stride", "N", "Deal the job's nodes in turn into N groups that run at once"},
       {"flows", "FILE", "Run the flows of a table with the columns src, dst and bytes"},
       {"qps", "N", "Queue pairs for each connection, under ECMP"},
       {"seeds", "N", "How many hashes to try, under ECMP"},
       {"seed", "N", "The first hash, and the draw of the permutation"},
       {"routes", "FILE", "Write how many destinations static routing sends over each link"}}};
}

Command train_command() {
  Command command{"train", "Predict a training run, and search what its layout leaves open",
                  run_train, spec_operand(), Overrides::all};
  for (const Key* key : train_keys()) {
    const std::string name = option_name(*key);
    const bool is_named = key->type == KeyType::choice || name == "model";
    std::string help = key->doc.substr(0, key->doc.size() - 1);
    if (key->type == KeyType::choice) help += ": " + list_text(key->choices, "or");
    command.options.push_back(name == "fail" ? fail_option()
                                             : Option{name,
                                                      is_named                  ? "NAME"
                                                      : name == "job"           ? "NODES"
                                                      : name.ends_with("-time") ? "TIME"
                                                                                : "N",
                                                      help});
  }
  return command;
}

Command compare_command() {
  return {"compare",
          "Set designs side by side",
          run_compare,
          {"SPEC", "Specs or packs", 0, any_number},
          Overrides::all,
          {{"vary", "KEY=A,B", "Design each spec once for each of these values. Repeatable",
            Option::Takes::one_each_time}}};
}

Command explore_command() {
  Command command{
      "explore",
      "Search what a spec leaves open for the designs that no other beats",
      run_explore,
      spec_operand(),
      Overrides::all,
      {{"out", "DIR", "Write each result's spec into this directory"},
       {"vary", "KEY=A,B", "Try these values of a key, in place of the usual ones. Repeatable",
        Option::Takes::one_each_time},
       {"exhaustive", "", "Build every candidate"}}};
  for (const ConstraintKey& limit : constraint_keys)
    command.options.push_back({limit.option, limit.value, limit.help});
  return command;
}

}  // namespace railwright::cli
