// The calls that show a design, predict for it, and choose among designs.

#include <algorithm>

#include "api/operations/browse.hpp"
#include "api/operations/choices.hpp"
#include "api/operations/design.hpp"
#include "api/operations/predictions.hpp"
#include "api/operations/train.hpp"
#include "server/answers.hpp"
#include "support/quantity.hpp"

namespace railwright::server {

namespace {

constexpr std::size_t max_variations = 16;

Constraints constraints_in(const Call& call) {
  Constraints constraints;
  for (const auto& given : call.object("constraints").items()) {
    const auto* const limit = std::ranges::find(
        constraint_keys, given.key(),
        [](const ConstraintKey& key) { return replace_all(key.option, "-", "_"); });
    const Json& value = given.value();
    if (limit == constraint_keys.end() || !value.is_primitive())
      refuse_field("constraints", "limits such as max_kw, each with a number");
    constraints.*limit->field = parse_quantity(text_in(value), {limit->unit}, given.key(), {});
  }
  return constraints;
}

}  // namespace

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

Reply answer_floor(Call& call, DesignCache& cache) {
  return json_reply(floor_operation(cache.report_data_of(call)->design,
                                    std::max<Count>(call.whole("hall", 1, 1000) - 1, 0)));
}

Reply answer_price_list(Call& call, DesignCache& cache) {
  return json_reply(price_list_operation(cache.report_data_of(call)->design));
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
      request.workload[given.key()].push_back(text_in(value));
    }
  }
  return json_reply(
      train_operation(cache.report_data_of(call)->design, request, call.context).json());
}

Reply answer_compare(Call& call, DesignCache& /*cache*/) {
  CompareRequest request{.vary = call.texts("vary"),
                         .max_designs = max_variations,
                         .keeps_going = call.flag("partial")};
  for (const auto& [name, text] : call.pairs("specs"))
    request.sources.push_back(
        {name,
         {.path = name.empty() ? spec_name : name, .overrides = overrides_in(call), .text = text}});
  for (const auto& pack : call.object("packs").items()) {
    if (request.sources.size() >= max_variations) refuse_field("packs", "at most 16 designs");
    request.sources.push_back(
        {pack.key(), call.add_pack(pack_name + std::to_string(request.sources.size() + 1),
                                   call.uploads_in(pack.value(), "packs"))});
  }
  if (request.sources.empty()) refuse_field("specs", "an object of names, each with a spec's text");
  return json_reply(compare_operation(request, call.context).json(), call);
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
  return json_reply(document, call);
}

}  // namespace railwright::server
