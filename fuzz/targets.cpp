// One libFuzzer target for each parser. A refusal is a right answer; anything else that escapes is
// a fault. A target's seeds are the files of tests/field/fixtures that start with its name.

#include <cstdint>
#include <cstdlib>
#include <map>

#include "api/design_spec.hpp"
#include "api/open_pack.hpp"
#include "api/operations/import.hpp"
#include "emit/formats/format.hpp"
#include "emit/pack/pack.hpp"
#include "emit/results/design.hpp"
#include "evaluate/configuration/mac_table.hpp"
#include "evaluate/simulation/request.hpp"
#include "evaluate/training/layer.hpp"
#include "field/workbook_builder.hpp"
#include "ingest/captures/topology.hpp"
#include "ingest/captures/transcript.hpp"
#include "ingest/cut_sheets/plan.hpp"
#include "ingest/import/survey.hpp"
#include "ingest/quotes/quote.hpp"
#include "model/catalog/model_config.hpp"
#include "support/files/encoding.hpp"
#include "support/files/table_reader.hpp"
#include "support/files/workbook_reader.hpp"
#include "support/files/yaml.hpp"

namespace railwright {
namespace {

using Target = void (*)(const InputFile&, Reading&);

std::map<std::string, Target>& targets() {
  static std::map<std::string, Target> by_name;
  return by_name;
}

const Design& small_design() {
  static const Design design = design_cluster(
      read_settings(
          parse_yaml("{platform: dgx-h100, nodes: 1, reference: basepod, storage: {level: none}}",
                     "spec.yaml")),
      read_local_file);
  return design;
}

/// The small design's pack with one file replaced: the input's first line names it.
std::map<std::string, std::string> pack_with(const std::string& input) {
  static const std::map<std::string, std::string> sound = [] {
    std::map<std::string, std::string> files;
    for (const OutputFile& file : pack_files(small_design())) files[file.name] = bytes_of(file);
    return files;
  }();
  std::map<std::string, std::string> files = sound;
  const std::size_t end = input.find('\n');
  files[input.substr(0, end)] = input.substr(end + 1);
  return files;
}

void assemble(Subnet subnet) {
  const Capture capture{.subnet = std::move(subnet)};
  topology_of({&capture, &capture});
}

void assemble(Neighbours table) {
  Capture capture{.kind = CaptureKind::lldp, .neighbours = std::move(table)};
  Capture peer = capture;
  capture.neighbours.device = "leaf1";
  peer.neighbours.device = "ada";
  topology_of({&capture, &peer});
}

void read_counts(const std::string& bytes) {
  read_table(bytes, "input", {"part"}, [](const TableRow& row) {
    static_cast<void>(row.number("count", {Unit::count}));
    static_cast<void>(row.number("metres", {Unit::metres}));
  });
}

}  // namespace

#define FUZZ(name)                                                                            \
  static void target_##name(const InputFile& file, Reading& reading);                         \
  [[maybe_unused]] const bool listed_##name = targets().emplace(#name, target_##name).second; \
  static void target_##name(const InputFile& file, [[maybe_unused]] Reading& reading)

FUZZ(any_capture) {
  const std::vector<Capture> captures = read_captures(file);
  std::vector<const Capture*> all;
  all.reserve(captures.size());
  for (const Capture& capture : captures) all.push_back(&capture);
  topology_of(all);
}
FUZZ(ibnetdiscover) {
  assemble(read_ibnetdiscover(file.bytes, reading));
}
FUZZ(ports) {
  assemble(read_ibnetdiscover_ports(file.bytes, reading));
}
FUZZ(iblinkinfo) {
  assemble(read_iblinkinfo(file.bytes, reading));
}
FUZZ(net_dump) {
  assemble(read_net_dump(file.bytes, reading));
}
FUZZ(lst) {
  assemble(read_link_list(file.bytes, reading));
}
FUZZ(lldp_json) {
  assemble(read_lldp_json(file.bytes, reading));
}
FUZZ(lldp_text) {
  assemble(read_lldp_text(file.bytes, reading));
}
FUZZ(nccl) {
  read_nccl_log(file.bytes, reading);
}
FUZZ(nccl_json) {
  read_nccl_json(file.bytes, reading);
}
FUZZ(perftest) {
  read_perftest(file.bytes, reading);
}
FUZZ(counters) {
  read_counters(file.bytes, reading);
}
FUZZ(traces) {
  read_traces(file.bytes, reading);
}
FUZZ(fio) {
  read_fio_json(file.bytes, reading);
}
FUZZ(cut_sheet) {
  CablePlan plan;
  read_plan_file(plan, file);
}
FUZZ(dot) {
  CablePlan plan;
  read_dot(plan, file.bytes, file.name);
}
FUZZ(air) {
  CablePlan plan;
  read_air(plan, file.bytes, file.name);
}
FUZZ(transcript) {
  by_device({file.bytes}, file.name, false);
  for (const Transcript& log : without_prefixes(file.bytes, file.name))
    by_device(log, file.name, true);
}
FUZZ(prices) {
  read_price_list(file.bytes, file.name);
}
FUZZ(topo) {
  CablePlan plan;
  read_topo(plan, file.bytes, file.name);
}
FUZZ(identities) {
  IdentityMap map;
  read_identities(map, file);
}
FUZZ(quote) {
  for (const QuoteLine& line : read_quote(file)) traits_of(line.description);
}
FUZZ(table) {
  read_counts(file.bytes);
}
// A mutated archive fails its checksums, so the XML inside one has a target of its own.
FUZZ(sheet) {
  read_counts(test::workbook_of({file.bytes}));
}
FUZZ(floor) {
  const FloorTable table = read_floor_table(file.bytes, file.name);
  positions_by_hall(table, table.hall_names());
}
FUZZ(inventory) {
  Inventory inventory;
  read_inventory(inventory, file);
}
FUZZ(import) {
  Context context;
  import_operation({{file}}, context);
}
FUZZ(yaml) {
  parse_yaml(file.bytes, file.name);
}
FUZZ(spec) {
  static const SpecFiles catalog{{load_catalog()}};
  size_with(catalog, read_settings(parse_yaml(file.bytes, file.name)));
}
// Whatever passes the gate must be safe to use.
FUZZ(pack) {
  const std::map<std::string, std::string> files = pack_with(file.bytes);
  Context context{files_in_memory(files, "")};
  const Design design = open_pack("pack", context);
  for (const OutputFile& table : pack_files(design)) bytes_of(table);
}
FUZZ(macs) {
  read_macs({small_design(), {}, {}, {file}});
}
FUZZ(model_config) {
  Catalog catalog;
  add_new_entries(catalog, catalog_of_model_config(file.bytes, file.name));
  size_of(catalog.transformers.front(), 4096);
}
FUZZ(jobs) {
  parse_jobs(small_design(), {file.bytes}, Operation::all_reduce);
}

}  // namespace railwright

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace railwright;
  const char* name = std::getenv("RAILWRIGHT_FUZZ_TARGET");
  const Target parse = targets().at(name != nullptr ? name : "any_capture");
  Reading reading("input");
  Diagnostics refused;
  collect(refused, [&] { parse({"input", {reinterpret_cast<const char*>(data), size}}, reading); });
  return 0;
}
