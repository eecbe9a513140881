// The lists and settings that the acceptance scripts read.

#include "emit/acceptance/kit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "emit/formats/text_file.hpp"
#include "evaluate/configuration/roce.hpp"
#include "evaluate/operations/selection.hpp"
#include "model/names.hpp"
#include "support/hostlist.hpp"
#include "support/scanner.hpp"

namespace railwright {
namespace {

std::string lines_text(const std::vector<std::string>& lines) {
  return lines.empty() ? "" : join(lines, "\n") + '\n';
}

std::string unit_label(std::size_t index) {
  return fmt::format("unit{:02}", index + 1);
}

std::string shell_word(const std::string& text) {
  return '\'' + replace_all(text, "'", "'\\''") + '\'';
}

template <typename Field>
std::string shell_array(const TestPlan& plan, const Field& field) {
  std::vector<std::string> words;
  words.reserve(plan.adapters.size());
  for (const NodeAdapter& adapter : plan.adapters)
    words.push_back(shell_word(fmt::format("{}", std::invoke(field, adapter))));
  return '(' + join(words, " ") + ')';
}

std::string storage_adapter(const TestPlan& plan) {
  const auto link = std::ranges::find_if(plan.design.links, [&](const Link& l) {
    return l.fabric == Fabric::storage && l.a.device == plan.nodes.front();
  });
  return link != plan.design.links.end() ? rdma_name(plan.design, link->a) : "";
}

/// perftest's option for the GPUs' memory.
std::string_view gpu_memory_option(const TestPlan& plan) {
  const std::string& gpu = plan.design.model_of(plan.nodes.front()).platform.gpu;
  return starts_with_any(gpu, {"MI", "AMD", "Instinct"}) ? "--use_rocm" : "--use_cuda";
}

std::string site_settings(const TestPlan& plan) {
  const auto name = [](const NodeAdapter& own) {
    return own.rdma.empty() ? own.interface : own.rdma;
  };
  return fmt::format(R"sh(# shellcheck shell=bash disable=SC2034
# What differs from site to site. Edit this before the first run.

# A node's compute ports, by the RDMA names that ibdev2netdev -v prints or by their interfaces, in
# the order of:
# {}
ADAPTERS={}
STORAGE_ADAPTER={}

: "${{NCCL_TESTS:=}}"                      # The folder of all_reduce_perf, unless it is on the path.
: "${{SRUN_OPTIONS:=--mpi=pmix}}"          # For the collectives; add a container here.
: "${{GPU_MEMORY={}}}"            # Empty for a perftest that can use only the host's memory.
: "${{PERFTEST_OPTIONS:=}}"                # Further ones, in which GPU becomes the adapter's own.
: "${{RUN_MINUTES:=30}}"                   # After which a collective counts as hung.
: "${{SERVER_START_SECONDS:=3}}"
: "${{AS_ROOT=sudo -n}}"                   # Before the fabric's diagnostics.
: "${{SSH:=ssh -o BatchMode=yes}}"         # To an Ethernet switch.
: "${{STORAGE_DIRECTORY:=}}"               # Empty, and on the shared storage.
: "${{FIO_FILE_SIZE:=16G}}"                # Eight such files are written from each node.
)sh",
                     shell_array(plan, &NodeAdapter::port), shell_array(plan, name),
                     shell_word(storage_adapter(plan)), gpu_memory_option(plan));
}

std::string design_settings(const TestPlan& plan, Thresholds& thresholds) {
  const Design& design = plan.design;
  const Operation drill = thresholds.drill_operation();
  return lines_text(
      {"# shellcheck shell=bash disable=SC2034",
       "# " + banner(design, "what the acceptance scripts know of the design"),
       "PROTOCOL=" + name_of(plan.protocol()), fmt::format("NODES={}", plan.nodes.size()),
       fmt::format("GPUS_PER_NODE={}", plan.gpus),
       "ALL_HOSTS=" + shell_word(hostlist_of(plan.host_names(plan.nodes))),
       "FIRST_HOST=" + shell_word(design.devices[plan.nodes.front()].name),
       plan.protocol() == Protocol::ethernet
           ? fmt::format("TRAFFIC_CLASS=--tclass={}", roce_traffic_class)
           : "TRAFFIC_CLASS=''",
       fmt::format("RAILS={}", plan.rails),
       "ADAPTER_RAILS=" + shell_array(plan, &NodeAdapter::rail),
       "ADAPTER_GPUS=" + shell_array(plan, &NodeAdapter::gpu),
       fmt::format("OPERATIONS=(all_reduce{})", drill == Operation::alltoall ? " alltoall" : ""),
       "DRILL_OPERATION=" + name_of(drill), "DRILL_TARGET=" + shell_word(plan.drill_target)});
}

std::vector<std::string> subnet_list(const TestPlan& plan) {
  std::vector<std::string> lines;
  lines.reserve(plan.subnets.size());
  for (const TestSubnet& subnet : plan.subnets)
    lines.push_back(
        fmt::format("{} {} {}", subnet.name, plan.design.devices[plan.nodes.front()].name,
                    subnet.adapter == no_index ? "storage" : std::to_string(subnet.adapter)));
  return lines;
}

/// A pack of an earlier release has systems without the command, which the built-in ones have.
std::string lldp_command(const Catalog& catalog, SystemId system) {
  std::string command = system ? catalog.systems[system].lldp_command : "";
  if (system && command.empty()) {
    static const Catalog built_in = load_catalog();
    if (const EntryId known = built_in.find(catalog.id_of(system), {Section::systems}))
      command = built_in.systems[built_in.row_of<System>(known)].lldp_command;
  }
  return command.empty() ? "sudo lldpctl -f json0" : command;
}

std::vector<std::string> switch_list(const TestPlan& plan) {
  std::vector<std::string> lines;
  lines.reserve(plan.lldp_switches.size());
  for (const DeviceId id : plan.lldp_switches) {
    const Device& device = plan.design.devices[id];
    lines.push_back(device.name + ' ' + lldp_command(plan.design.catalog, device.system));
  }
  return lines;
}

void threshold_rows(const TestPlan& plan, Thresholds& thresholds, RowWriter& out) {
  const auto row = [&](TestStep step, std::string_view test, std::string_view on,
                       std::string_view unit, const SizeThreshold& value) {
    if (!plan.applies(step)) return;
    out.text(name_of(step)).text(test).text(on).number(value.bytes).text(unit);
    out.milli(std::llround(value.predicted * 10) * 100)
        .milli(std::llround(value.least * 10) * 100)
        .end_row();
  };
  for (int i = 0; i < std::ssize(plan.adapters) && plan.applies(TestStep::pairs); ++i)
    row(TestStep::pairs, "ib_write_bw", plan.adapters[i].port, "Gb/s",
        {pair_test_bytes, thresholds.pair_gbps(i), pair_share * thresholds.pair_gbps(i)});
  for (int i = 0; i < std::ssize(plan.adapters) && !plan.permutation.empty(); ++i) {
    const double gbps = thresholds.permutation_gbps(i);
    row(TestStep::pairs, "permutation", plan.adapters[i].port, "Gb/s",
        {pair_test_bytes, gbps, permutation_share * gbps});
  }
  for (std::size_t unit = 0; unit < plan.units.size(); ++unit) {
    for (int rail = 0; rail < plan.rails; ++rail) {
      for (const SizeThreshold& value : thresholds.rail(rail, plan.units[unit], test_sizes()))
        row(TestStep::rails, "all_reduce", fmt::format("{} rail {}", unit_label(unit), rail),
            "GB/s", value);
    }
  }
  for (std::size_t unit = 0; unit <= plan.units.size(); ++unit) {
    const bool whole = unit == plan.units.size();
    for (const Operation op : {Operation::all_reduce, Operation::alltoall}) {
      for (const SizeThreshold& value :
           thresholds.collective(op, whole ? plan.nodes : plan.units[unit], test_sizes()))
        row(whole ? TestStep::cluster : TestStep::units, name_of(op),
            whole ? "all" : unit_label(unit), "GB/s", value);
    }
  }
  row(TestStep::storage, "read", "all", "GB/s", {1 << 20, plan.read_gb_s, plan.read_gb_s});
  row(TestStep::storage, "write", "all", "GB/s", {1 << 20, plan.write_gb_s, plan.write_gb_s});
  if (plan.applies(TestStep::drill)) {
    const Operation op = thresholds.drill_operation();
    const double kept = 100 * thresholds.share_kept(op, largest_test_bytes);
    row(TestStep::drill, name_of(op), "during", "% of before",
        {largest_test_bytes, kept, drill_share * kept});
    row(TestStep::drill, name_of(op), "after", "% of before",
        {largest_test_bytes, 100, 100 * recovery_share});
  }
}

std::vector<OutputFile> kit_for(const TestPlan& plan, Diagnostics& diagnostics) {
  const Design& design = plan.design;
  Thresholds thresholds(plan);
  std::vector<DeviceId> named = plan.nodes;
  named.insert(named.end(), plan.lldp_switches.begin(), plan.lldp_switches.end());
  require_device_names(design, named, {"Slurm and the shell", 63});
  for (const NodeAdapter& adapter : plan.adapters)
    require_name(replace_all(adapter.port, "/", "-"), {"a shell"}, "port name", "catalog");

  if (plan.fabrics.empty()) {
    diagnostics.merge(
        {Code::step_missing,
         "the kit tests the compute and storage fabrics, and these nodes have neither",
         "Check their in-band and edge links with 'railwright verify --fabric inband'."});
  }
  std::vector<OutputFile> files = acceptance_scripts(plan);
  files.insert(files.begin(), fixed_file("README.md", plan_document(plan, thresholds)));
  const auto add = [&](std::string name, std::string text) {
    files.push_back(fixed_file(std::move(name), std::move(text)));
  };
  add("site.env", site_settings(plan));
  add("design.env", design_settings(plan, thresholds));
  if (plan.network != nullptr)
    add("nccl.env", bytes_of(export_files(find_format("nccl-env"), {design}, diagnostics).front()));
  add("thresholds.csv", csv_text({"step", "test", "on", "bytes", "unit", "predicted", "threshold"},
                                 [&](RowWriter& out) { threshold_rows(plan, thresholds, out); }));
  add("subnets.txt", lines_text(subnet_list(plan)));
  add("switches.txt", lines_text(switch_list(plan)));
  add("hosts/all.txt", lines_text(plan.host_names(plan.nodes)));
  std::vector<std::string> units;
  for (const std::vector<DeviceId>& unit : plan.units) {
    const std::string label = unit_label(units.size());
    add("hosts/" + label + ".txt", lines_text(plan.host_names(unit)));
    units.push_back(
        fmt::format("{} {} {}", label, unit.size(), hostlist_of(plan.host_names(unit))));
  }
  add("units.txt", lines_text(units));
  std::array<std::vector<std::string>, 2> rounds;
  for (const NodePair& pair : plan.pairs)
    rounds.at(pair.round).push_back(join(plan.host_names({pair.server, pair.client}), " "));
  add("pairs-1.txt", lines_text(rounds[0]));
  add("pairs-2.txt", lines_text(rounds[1]));
  std::vector<std::string> flows;
  flows.reserve(plan.permutation.size());
  for (const NodePair& pair : plan.permutation)
    flows.push_back(join(plan.host_names({pair.server, pair.client}), " "));
  add("permutation.txt", lines_text(flows));
  std::vector<std::string> routes;
  routes.reserve(plan.routes.size());
  for (const TestRoute& route : plan.routes)
    routes.push_back(fmt::format("{} {} {}", join(plan.host_names({route.from, route.to}), " "),
                                 route.adapter, route.switches));
  add("routes.txt", lines_text(routes));
  return files;
}

}  // namespace

std::vector<OutputFile> acceptance_files(const ExportRequest& request, Diagnostics& diagnostics) {
  const Design& design = request.design;
  if (!design.requirements.operations.tenants.empty()) {
    diagnostics.add(
        {Code::step_missing, "the kit runs jobs across all nodes, which tenants would keep apart",
         "Run it on the configuration of a spec without tenants, and apply theirs afterwards."});
  }
  const std::vector<GroupId> kinds = kinds_of_node(design);
  if (kinds.size() == 1) return kit_for(TestPlan(design, request.control), diagnostics);

  std::vector<OutputFile> files;
  std::string index = fmt::format(
      "# Acceptance of {}\n\nEach kind of node has a kit of its own. Run them one after another, "
      "and judge\neach with its group:\n\n",
      cluster_slug(design));
  for (const GroupId kind : kinds) {
    const std::string name = slug_of(design.groups[kind].name);
    index += fmt::format("- `{0}/`: `railwright accept PACK {0}/logs --group {0}`\n", name);
    for (OutputFile& file : kit_for(TestPlan(design, request.control, kind), diagnostics))
      files.emplace_back(std::move(file)).name.insert(0, name + "/");
  }
  files.insert(files.begin(), fixed_file("README.md", index));
  return files;
}

}  // namespace railwright
