// The calls that judge captures, quotes and logs.

#include "api/operations/export.hpp"
#include "server/answers.hpp"
#include "server/archive.hpp"

namespace railwright::server {

namespace {

VerifyResult verification_of(Call& call, DesignCache& cache) {
  VerifyRequest request{.cut_sheets = call.inputs("plan"),
                        .sheet_options = sheet_options_in(call),
                        .observed = call.required_inputs("observed"),
                        .maps = call.inputs("maps"),
                        .fabric = call.text("fabric"),
                        .gbps = gbps_in(call)};
  if (!request.cut_sheets.empty() && (call.has("spec") || call.has("pack")))
    refuse_field("plan", "left out where there is a spec or a pack");
  const auto data = request.cut_sheets.empty() ? cache.report_data_of(call) : nullptr;
  if (data) request.design = &data->design;
  return verify_operation(request, call.context);
}

AuditResult audit_of(Call& call, DesignCache& cache) {
  const std::vector<InputFile> quotes = call.required_inputs("quote");
  if (quotes.size() > 1) refuse_field("quote", "one file");
  const AuditRequest request{call.source(), quotes.front(), call.texts("sheets"),
                             call.texts("without")};
  for (const std::string& name : request.without) {
    if (!parse_enum<Category>(name))
      refuse_field("without", "among " + list_text(names_of<Category>()));
  }
  return audit_operation(cache.report_data_of(call)->design, request, call.context);
}

AcceptResult acceptance_of(Call& call, DesignCache& cache) {
  const std::vector<InputFile> logs = call.required_inputs("logs");
  return accept_operation(cache.report_data_of(call)->design, logs, call.context,
                          call.text("group"));
}

Reply csv_reply(const OutputFile& file) {
  return {bytes_of(file), "text/csv; charset=utf-8", file.name};
}

}  // namespace

Reply answer_inspect(Call& call, DesignCache& /*cache*/) {
  return json_reply(
      inspect_operation(call.required_inputs("observed"), sheet_options_in(call)).json());
}

Reply answer_verify(Call& call, DesignCache& cache) {
  const Page page = call.page();
  return json_reply(verification_of(call, cache).page_json(page.offset, page.limit));
}

Reply answer_punch_list(Call& call, DesignCache& cache) {
  return csv_reply(verification_of(call, cache).punch_list());
}

Reply answer_audit(Call& call, DesignCache& cache) {
  return json_reply(audit_of(call, cache).json(), call);
}

Reply answer_audit_findings(Call& call, DesignCache& cache) {
  return csv_reply(audit_of(call, cache).findings());
}

Reply answer_accept(Call& call, DesignCache& cache) {
  return json_reply(acceptance_of(call, cache).json());
}

Reply answer_acceptance_record(Call& call, DesignCache& cache) {
  return archive_of(acceptance_of(call, cache).files(), "acceptance-record", call.context.control);
}

}  // namespace railwright::server
