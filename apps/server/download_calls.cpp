// The calls that give a design as files.

#include "api/operations/export.hpp"
#include "api/revisable_keys.hpp"
#include "server/answers.hpp"
#include "server/archive.hpp"

namespace railwright::server {

namespace {

/// The call's design, without its prices if the field `prices` is false.
std::shared_ptr<const Design> design_to_send(Call& call, DesignCache& cache) {
  const auto data = cache.report_data_of(call);
  if (call.flag("prices", true)) return {data, &data->design};
  return std::make_shared<const Design>(without_prices(data->design));
}

}  // namespace

Reply answer_pack(Call& call, DesignCache& cache) {
  const auto design = design_to_send(call, cache);
  return archive_of(pack_operation(*design, call.context), cluster_slug(*design),
                    call.context.control);
}

Reply answer_report(Call& call, DesignCache& cache) {
  const auto design = design_to_send(call, cache);
  return {report_html(ReportData(*design), call.context.control), "text/html; charset=utf-8",
          "report.html"};
}

Reply answer_export(Call& call, DesignCache& cache) {
  const Format& format = find_format(call.required_text("format"));
  const auto design = design_to_send(call, cache);
  ExportChoice request{format.name, fabric_in(call)};
  if (call.has("plane")) request.plane = static_cast<int>(call.whole("plane", 0, 64));
  for (InputFile& file : call.inputs("evidence")) {
    request.evidence.push_back(file.name);
    call.add_file(file.name, std::move(file.bytes));
  }
  const ExportResult result = export_operation(*design, request, call.context);
  const Control& control = call.context.control;
  Reply reply = format.directory
                    ? archive_of(result.files, cluster_slug(*design) + "-" + format.name, control)
                    : Reply{bytes_of(result.files.front(), control), "application/octet-stream",
                            result.files.front().name};
  reply.diagnostics = result.diagnostics;
  return reply;
}

}  // namespace railwright::server
