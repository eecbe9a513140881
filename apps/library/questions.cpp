// The public interface: the operations that predict, judge and choose.

#include "api/operations/design.hpp"
#include "api/operations/reference.hpp"
#include "library/invocation.hpp"

namespace railwright::api {
namespace {

Result verification_of(const VerifyRequest& request, Invocation& call) {
  const VerifyResult found = verify_operation(request, call.ready());
  return call.result_of(found, {found.punch_list()});
}

}  // namespace

Result Cluster::explain(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const std::string thing = call.given.required("thing").back();
    call.ready();
    return call.result_of(explain_operation(call.design_of(*this), thing));
  });
}

Result Cluster::analyze(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const AnalyzeRequest request{call.given.values("fail")};
    return call.result_of(analyze_operation(call.design_of(*this), request, call.ready()));
  });
}

std::string Cluster::analysis_json() const {
  return analyze().json;
}

Result Cluster::simulate(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const SimulateRequest request = simulate_request(call.given);
    const SimulateResult found = simulate_operation(call.design_of(*this), request, call.ready());
    return request.with_routes ? call.result_of(found, {found.routes()}) : call.result_of(found);
  });
}

std::string Cluster::simulation_json(const std::string& operation, std::int64_t bytes,
                                     const std::vector<std::string>& fail) const {
  Options options{{"op", operation}, {"size", std::to_string(bytes)}};
  for (const std::string& thing : fail) options.emplace_back("fail", thing);
  return simulate(options).json;
}

Result Cluster::train(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const TrainRequest request = train_request(call.given);
    return call.result_of(train_operation(call.design_of(*this), request, call.ready()));
  });
}

Result Cluster::verify(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    VerifyRequest request = verify_request(call.given);
    request.design = &call.design_of(*this);
    return verification_of(request, call);
  });
}

Result verify(const Options& options, const Monitor& monitor) {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    VerifyRequest request = verify_request(call.given);
    request.cut_sheets = read_inputs(call.given.required("plan"));
    return verification_of(request, call);
  });
}

Result Cluster::audit(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const AuditRequest request = audit_request(call.source_of({.cluster = *this}),
                                               call.given.required("quote").back(), call.given);
    const bool lines = call.given.has("lines");
    const AuditResult found = audit_operation(call.design_of(*this), request, call.ready());
    return call.result_of(found, {found.findings()}, lines);
  });
}

Result Cluster::accept(const Options& options, const Monitor& monitor) const {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const std::vector<InputFile> logs = read_inputs(call.given.required("logs"));
    const std::string group = call.given.value("group").value_or("");
    const AcceptResult found = accept_operation(call.design_of(*this), logs, call.ready(), group);
    return call.result_of(found, found.files());
  });
}

Result check(const std::string& pack, const Monitor& monitor) {
  return Invocation::run({}, monitor, [&](const Invocation& call) {
    return call.result_of(check_operation(pack, call.context));
  });
}

Result compare(const std::vector<Source>& sources, const Options& options, const Monitor& monitor) {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    call.given.gather_overrides();
    CompareRequest request{.vary = call.given.values("vary")};
    for (const Source& source : sources.empty() ? std::vector<Source>(1) : sources)
      request.sources.push_back({source.name, call.source_of(source)});
    return call.result_of(compare_operation(request, call.ready()));
  });
}

Result explore(const Source& source, const Options& options, const Monitor& monitor) {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    call.given.gather_overrides();
    const ExploreRequest request = explore_request(call.source_of(source), call.given);
    const ExploreResult found = explore_operation(request, call.ready());
    return call.result_of(found, found.files());
  });
}

Result inspect(const Options& options, const Monitor& monitor) {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const std::vector<InputFile> files = read_inputs(call.given.required("files"));
    const SheetOptions sheets = sheet_options(call.given);
    call.ready();
    return call.result_of(inspect_operation(files, sheets));
  });
}

Result catalog(const Options& options, const Monitor& monitor) {
  return Invocation::run(options, monitor, [&](Invocation& call) {
    const CatalogRequest request{call.given.values("catalog"),
                                 call.given.value("entry").value_or("")};
    return call.result_of(catalog_operation(request, call.ready()));
  });
}

}  // namespace railwright::api
