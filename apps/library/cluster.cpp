// The public interface: making a cluster, reading it, changing it and writing it.

#include "api/operations/columns.hpp"
#include "api/operations/design.hpp"
#include "api/save.hpp"
#include "library/invocation.hpp"

namespace railwright::api {
namespace {

Change change_of(ChangeResult changed, Invocation& call) {
  const DiffResult order{changed.difference};
  Result work = call.result_of(changed, order.files());
  // What was said of the change is in its work. Only a fault of the pack stays with the cluster.
  const Diagnostics said = std::exchange(call.context.warnings, {});
  for (const Diagnostic& warning : said.all()) {
    if (warning.code == Code::pack_fails_check) call.context.warnings.add(warning);
  }
  return {call.cluster_of(std::move(changed.design)), std::move(work)};
}

}  // namespace

Cluster::Cluster(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Cluster Cluster::from_spec(const std::string& yaml, const Files& files) {
  return Invocation::run({}, {}, [&](Invocation& call) {
    call.context.read = files_in_memory(files, "Pass it in `files`, or use Cluster::from_file.");
    return call.cluster_of(open_design({.path = "spec.yaml", .text = yaml}, call.context));
  });
}

Cluster Cluster::from_file(const std::string& path) {
  return Invocation::run(
      {}, {}, [&](Invocation& call) { return call.cluster_of(open_design({path}, call.context)); });
}

Cluster Cluster::open(const Source& source, const Options& options, const Monitor& monitor) {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    call.given.gather_overrides();
    return call.cluster_of(open_design(call.source_of(source), call.ready()));
  });
}

Cluster Cluster::imported(const Options& options, const Monitor& monitor) {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    call.given.gather_overrides();
    const ImportRequest request = import_request(call.given.required("files"), call.given);
    return call.cluster_of(import_operation(request, call.ready()).design);
  });
}

std::string Cluster::warnings() const {
  return diagnostics_text(state_->warnings, {});
}

Totals Cluster::totals() const {
  const Summary summary = summarise(state_->design);
  return {summary.gpus,
          summary.nodes,
          summary.racks,
          summary.switches,
          summary.modules,
          static_cast<Count>(state_->design.cables.size()),
          to_kilowatts(summary.total.max)};
}

std::vector<Order> Cluster::bill() const {
  std::vector<Order> orders;
  for (const BomLine& line : state_->design.bom) {
    const Part& part = state_->design.catalog.parts[line.part];
    orders.push_back(
        {part.number, name_of(part.category), part.description, line.quantity, why_of(line)});
  }
  return orders;
}

std::vector<Column> Cluster::table(const std::string& name, const Monitor& monitor) const {
  return Invocation::run({}, monitor, [&](const Invocation& call) {
    std::vector<Column> columns;
    for (TableColumn& own : columns_operation(state_->design, name, call.context.control))
      columns.push_back({own.name, std::move(own.texts), std::move(own.numbers), own.is_whole});
    return columns;
  });
}

Result Cluster::design(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const bool bill = call.given.has("bom");
    const bool assumptions = call.given.has("assumptions");
    call.ready();
    const Design& own = call.design_of(*this);
    return call.result_of(0, railwright::design_json(own), design_text(own, {}, bill, assumptions));
  });
}

std::string Cluster::design_json() const {
  return design().json;
}

Result Cluster::diff(const Cluster& after) const {
  return Invocation::run({}, {}, [&](Invocation& call) {
    const DiffResult found = diff_operation(call.design_of(*this), call.design_of(after));
    return call.result_of(found, found.files());
  });
}

Change Cluster::extend(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    call.given.gather_overrides();
    const ExtendRequest request = extend_request(call.source_of({.cluster = *this}), call.given);
    return change_of(extend_operation(request, call.ready()), call);
  });
}

Change Cluster::rename(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const InputFile map = read_inputs(call.given.required("map")).front();
    return change_of(rename_operation(call.source_of({.cluster = *this}).path, map, call.ready()),
                     call);
  });
}

Change Cluster::revise(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    call.given.gather_overrides();
    const ReviseRequest request = revise_request(call.source_of({.cluster = *this}), call.given);
    return change_of(revise_operation(request, call.ready()), call);
  });
}

Result Cluster::export_files(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const ExportChoice request = export_request(call.given);
    const std::optional<std::string> out = call.given.value("out");
    const ExportResult found = export_operation(call.design_of(*this), request, call.ready());
    // Each file is made once, and is then both saved and returned.
    ExportResult kept{found.format, {}, found.diagnostics};
    std::vector<std::string> paths;
    for (const OutputFile& file : found.files) {
      kept.files.push_back(fixed_file(file.name, bytes_of(file, call.context.control)));
      paths.push_back(file.name);
    }
    if (out) paths = save_export(kept, *out, request.evidence, call.context);
    return call.result_of(0, kept.json(paths), diagnostics_text(kept.diagnostics, {}), kept.files);
  });
}

Files Cluster::exported(const std::string& format) const {
  return export_files({{"format", format}}).files;
}

Result Cluster::save(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const std::string out = call.given.required("out").back();
    const Workbook workbook =
        call.given.has("no-workbook") ? Workbook::left_out : Workbook::written;
    railwright::write_pack(state_->design, out, call.ready(), workbook);
    return call.result_of(0, diagnostics_json({}), "");
  });
}

void Cluster::write_pack(const std::string& directory) const {
  std::ignore = save({{"out", directory}});
}

}  // namespace railwright::api
