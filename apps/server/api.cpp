// The calls. Each only translates between JSON and an operation of src/api.

#include "server/api.hpp"

#include <algorithm>

#include "api/operations/browse.hpp"
#include "api/operations/choices.hpp"
#include "api/operations/design.hpp"
#include "api/operations/export.hpp"
#include "api/operations/field.hpp"
#include "api/operations/predictions.hpp"
#include "api/operations/train.hpp"
#include "server/archive.hpp"
#include "support/quantity.hpp"

namespace railwright::server {

namespace {

constexpr std::size_t max_variations = 16;

std::optional<Fabric> fabric_in(const Call& call) {
  std::optional<Fabric> fabric;
  Diagnostics unknown;
  const std::string name = call.text("fabric");
  collect(unknown, [&] { fabric = fabric_named(name); });
  if (unknown.has(Severity::error)) refuse_field("fabric", "compute, storage, inband or oob");
  return fabric;
}

std::vector<InputFile> inputs_in(const Call& call, const std::string& field) {
  std::vector<InputFile> inputs;
  for (auto& [name, bytes] : call.uploads(field)) inputs.push_back({name, std::move(bytes)});
  if (inputs.empty()) refuse_field(field, "an object with a file in it");
  return inputs;
}

Constraints constraints_in(const Call& call) {
  Constraints constraints;
  for (const auto& given : call.object("constraints").items()) {
    const auto* const limit = std::ranges::find(
        constraint_keys, given.key(),
        [](const ConstraintKey& key) { return replace_all(key.option, "-", "_"); });
    const Json& value = given.value();
    if (limit == constraint_keys.end() || !value.is_primitive())
      refuse_field("constraints", "limits such as max_kw, each with a number");
    constraints.*limit->field =
        parse_quantity(value.is_string() ? value.get<std::string>() : value.dump(), {limit->unit},
                       given.key(), {});
  }
  return constraints;
}

Reply answer_design(Call& call, DesignCache& cache) {
  return json_reply(design_json(cache.report_data_of(call)->design));
}

Reply answer_explain(Call& call, DesignCache& cache) {
  return json_reply(
      explain_operation(cache.report_data_of(call)->design, call.required_text("thing")).json());
}

Reply answer_sections(Call& call, DesignCache& cache) {
  return json_reply(
      sections_operation(*cache.report_data_of(call), call.texts("sections"), call.context));
}

Reply answer_thing(Call& call, DesignCache& cache) {
  return json_reply(
      thing_operation(cache.report_data_of(call)->design, call.required_text("thing")));
}

Reply answer_search(Call& call, DesignCache& cache) {
  return json_reply(
      search_operation(cache.report_data_of(call)->design, call.required_text("query")));
}

Reply answer_rows(Call& call, DesignCache& cache) {
  const Page page = call.page();
  const RowsRequest request{call.text("table"), call.text("part"),  call.text("term"),
                            fabric_in(call),    call.text("query"), page.offset,
                            page.limit};
  return json_reply(rows_operation(cache.report_data_of(call)->design, request));
}

Reply answer_analyze(Call& call, DesignCache& cache) {
  return json_reply(analyze_operation(cache.report_data_of(call)->design, {}, call.context).json());
}

Reply answer_outage(Call& call, DesignCache& cache) {
  return json_reply(analyze_operation(cache.report_data_of(call)->design,
                                      {call.texts("fail"), true}, call.context)
                        .json());
}

Reply answer_simulate(Call& call, DesignCache& cache) {
  const auto given = [&](const std::string& field) {
    return call.has(field) ? std::optional(call.text(field)) : std::nullopt;
  };
  SimulateRequest request{given("op"),      call.texts("sizes"), given("algorithm"),
                          given("routing"), call.texts("jobs"),  call.texts("fail")};
  if (call.has("stride")) request.stride = call.whole("stride", 1, max_gpus);
  return json_reply(
      simulate_operation(cache.report_data_of(call)->design, request, call.context).json());
}

Reply answer_train(Call& call, DesignCache& cache) {
  TrainRequest request;
  for (const auto& given : call.object("workload").items()) {
    for (const Json& value :
         given.value().is_array() ? given.value() : Json::array({given.value()})) {
      if (!value.is_string() && !value.is_number())
        refuse_field("workload", "keys such as model and batch, each with a text or a number");
      request.workload[given.key()].push_back(value.is_string() ? value.get<std::string>()
                                                                : value.dump());
    }
  }
  return json_reply(
      train_operation(cache.report_data_of(call)->design, request, call.context).json());
}

VerifyResult verification_of(Call& call, DesignCache& cache) {
  VerifyRequest request{.observed = inputs_in(call, "observed"), .fabric = call.text("fabric")};
  const auto data = cache.report_data_of(call);
  request.design = &data->design;
  return verify_operation(request, call.context);
}

Reply answer_verify(Call& call, DesignCache& cache) {
  const Page page = call.page();
  return json_reply(verification_of(call, cache).page_json(page.offset, page.limit));
}

Reply answer_punch_list(Call& call, DesignCache& cache) {
  const OutputFile file = verification_of(call, cache).punch_list();
  return {bytes_of(file), "text/csv; charset=utf-8", file.name};
}

Reply answer_audit(Call& call, DesignCache& cache) {
  const std::vector<InputFile> quotes = inputs_in(call, "quote");
  if (quotes.size() > 1) refuse_field("quote", "one file");
  const AuditRequest request{
      .source = call.source(), .quote = quotes.front(), .without = call.texts("without")};
  for (const std::string& name : request.without) {
    if (!parse_enum<Category>(name))
      refuse_field("without", "among " + list_text(names_of<Category>()));
  }
  return json_reply(
      audit_operation(cache.report_data_of(call)->design, request, call.context).json());
}

Reply answer_compare(Call& call, DesignCache& /*cache*/) {
  const Json& specs = call.object("specs");
  if (specs.empty() || !std::ranges::all_of(specs, &Json::is_string))
    refuse_field("specs", "an object of names, each with a spec's text");
  CompareRequest request{.vary = call.texts("vary"), .max_designs = max_variations};
  for (const auto& spec : specs.items())
    request.sources.push_back({spec.key(),
                               {.path = spec.key().empty() ? spec_name : spec.key(),
                                .text = spec.value().get<std::string>()}});
  return json_reply(compare_operation(request, call.context).json());
}

Reply answer_explore(Call& call, DesignCache& /*cache*/) {
  const std::string size = call.text("size", "spec");
  if (size != "spec" && size != "budget") refuse_field("size", "spec or budget");
  const ExploreResult result = explore_operation({.source = call.source(),
                                                  .vary = call.texts("vary"),
                                                  .constraints = constraints_in(call),
                                                  .ignore_size = size == "budget",
                                                  .max_variations = max_variations},
                                                 call.context);
  Json document = result.json();
  const std::vector<OutputFile> specs = result.files();
  for (std::size_t i = 0; i < specs.size(); ++i)
    document["designs"][i]["spec_yaml"] = bytes_of(specs[i]);
  return json_reply(document);
}

Reply answer_pack(Call& call, DesignCache& cache) {
  const auto data = cache.report_data_of(call);
  return archive_of(pack_operation(data->design, call.context), cluster_slug(data->design),
                    call.context.control);
}

Reply answer_report(Call& call, DesignCache& cache) {
  return {report_html(*cache.report_data_of(call), call.context.control),
          "text/html; charset=utf-8", "report.html"};
}

Reply answer_export(Call& call, DesignCache& cache) {
  const Format& format = find_format(call.required_text("format"));
  const auto data = cache.report_data_of(call);
  const ExportResult result =
      export_operation(data->design, {format.name, fabric_in(call)}, call.context);
  const Control& control = call.context.control;
  Reply reply =
      format.directory
          ? archive_of(result.files, cluster_slug(data->design) + "-" + format.name, control)
          : Reply{bytes_of(result.files.front(), control), "application/octet-stream",
                  result.files.front().name};
  reply.diagnostics = result.diagnostics;
  return reply;
}

}  // namespace

const std::vector<Endpoint>& endpoints() {
  static const std::vector<Endpoint> all{
      {"start", {"files"}, answer_start},
      {"spec", {"spec", "set"}, answer_spec},
      {"design", {"spec", "files"}, answer_design},
      {"explain", {"spec", "files", "thing"}, answer_explain},
      {"sections", {"spec", "files", "sections"}, answer_sections},
      {"thing", {"spec", "files", "thing"}, answer_thing},
      {"search", {"spec", "files", "query"}, answer_search},
      {"rows",
       {"spec", "files", "table", "part", "term", "fabric", "query", "offset", "limit"},
       answer_rows},
      {"analyze", {"spec", "files"}, answer_analyze},
      {"outage", {"spec", "files", "fail"}, answer_outage},
      {"simulate",
       {"spec", "files", "op", "sizes", "algorithm", "routing", "jobs", "fail", "stride"},
       answer_simulate},
      {"train", {"spec", "files", "workload"}, answer_train},
      {"verify", {"spec", "files", "observed", "fabric", "offset", "limit"}, answer_verify},
      {"punch-list", {"spec", "files", "observed", "fabric"}, answer_punch_list},
      {"audit", {"spec", "files", "quote", "without"}, answer_audit},
      {"compare", {"specs", "files", "vary"}, answer_compare},
      {"explore", {"spec", "files", "vary", "constraints", "size"}, answer_explore},
      {"pack", {"spec", "files"}, answer_pack},
      {"report", {"spec", "files"}, answer_report},
      {"export", {"spec", "files", "format", "fabric"}, answer_export},
  };
  return all;
}

}  // namespace railwright::server
